// Fits a solved pose to the world (O): the feet meet the ground, the gun is raised before a wall,
// nothing enters one, and no hand jumps. A pose that needs none of that keeps its bits.
#pragma once

#include <algorithm>
#include <array>
#include <tuple>

#include "aimstep/body/detail/fit_senses.hpp"
#include "aimstep/body/detail/jointed_pose.hpp"
#include "aimstep/body/detail/limb_fitter.hpp"

namespace aimstep {
namespace detail {

/// Works outward from the hips, in component space. A turn is from the solved pose's rotation.
template <class T, class Scene>
class BodyFitter {
 public:
  BodyFitter(BodyFitState<T>& state, const BodyFitConfig<T>& config, const BodyFitInput<T>& input,
             Real<T> dt, const Skeleton<T>& rig, JointedPose<T>& pose, Scene& scene,
             BodyFitOutput<T>& out)
      : state_(state),
        config_(config),
        input_(input),
        dt_(dt),
        rig_(rig),
        pose_(pose),
        out_(out),
        room_(input.upper_body.component, input.filter, scene, out.faults) {}

  /// `gun` is as the upper body left it.
  void fit(const Transform<T>& gun) {
    const Real<T> middle = 2 * input_.half_height - input_.radius;
    if (input_.lowered == 0) room_.survey({0, 0, middle}, middle - 0.1);
    feel_for_ground();
    place_hips();
    place_trunk();
    place_right_arm(gun);
    place_left_arm(gun);
    place_leg(0);
    place_leg(1);
    out_.wedged = room_.wedged;
    state_.started = true;
  }

 private:
  Real<T> stride(Real<T> rate_deg) const {
    return state_.started ? radians(rate_deg) * dt_ : Real<T>(pi);
  }
  Real<T> shift_time() const { return state_.started ? dt_ : Real<T>(100); }

  /// From a hand, a foot or the head to its furthest joint, or to `usual` in its own frame.
  Vec3<T> to_tip(JointIndex joint, const Vec3<T>& usual) const {
    const JointIndex tip = pose_.tip_of(joint);
    return tip != no_joint ? pose_.bone(joint, tip) : pose_.facing(joint) * usual;
  }

  void feel_for_ground() {
    const Real<T> speed = config_.shift_speed + length(input_.velocity) / 2;
    for (std::size_t side = 0; side < 2; ++side) {
      const Vec3<T> ankle = pose_.source(legs_[side].foot).position;
      toes_[side] = to_tip(legs_[side].foot, {0, 0.12, 0});
      SlopeFitState<T> goal;
      if (config_.plants_feet && input_.grounded && legs_[side].knee != no_joint) {
        goal = senses_.foothold(ankle, ankle + toes_[side], config_.foot_reach);
      }
      SlopeFitState<T>& hold = state_.footholds[side];
      hold = {eased_slope(hold, goal, Real<T>(15), shift_time()).gradient,
              approach(hold.height, goal.height, speed, shift_time())};
    }
  }

  /// They sink for the lower foot, and must be in sight of the capsule's axis.
  void place_hips() {
    const Quat<T>& to_world = input_.upper_body.component.rotation;
    const Real<T> lower_foot = minimum(state_.footholds[0].height, state_.footholds[1].height);
    const Vec3<T> sink{0, 0, minimum(lower_foot, 0) * (1 - input_.lowered)};
    const Vec3<T> solved = pose_.source(base_).position;
    const Vec3<T> push =
        state_.push - clamp_length(state_.push, config_.shift_speed * shift_time());
    const Vec3<T> wanted = solved + sink + inverse(to_world) * push;

    RigidPart<T> hips{{}};
    for (const Leg& leg : legs_) {
      if (leg.knee != no_joint) (void)hips.push_back({pose_.bone(base_, leg.hip)});
    }
    const Real<T> top = maximum(2 * input_.half_height - input_.radius, input_.radius);
    const Vec3<T> place = room_.slide(hips, {0, 0, clamp(wanted.z, input_.radius, top)}, wanted);
    state_.push = push + to_world * (place - wanted);
    pose_.shift(sink + inverse(to_world) * state_.push);
  }

  void place_trunk() {
    const auto to = [&](JointIndex joint) { return pose_.bone(base_, joint); };
    const Vec3<T> crown = to(rig_.head) + to_tip(rig_.head, {0, 0, 0.18});
    const RigidPart<T> trunk{{},
                             {to(chest_)},
                             {to(rig_.left_arm.shoulder), 0, 1},
                             {to(rig_.right_arm.shoulder), 0, 1},
                             {to(rig_.head), 0, 1},
                             {crown, -joint_radius, 4}};
    const Vec3<T> pivot = pose_.position(base_);
    const std::optional<Quat<T>> ducked =
        senses_.duck(pivot, pivot + crown, hips_frame_ * Vec3<T>::forward());
    FittedChain<T, 1>& chain = state_.trunk;
    const Quat<T>& chest = pose_.source(chest_).rotation;
    const Quat<T> goal = ducked.value_or(Quat<T>());
    const Quat<T> last = state_.started ? hips_frame_ * chain.rotations[0] * inverse(chest) : goal;
    const bool held =
        chain.held || ducked || differ_by_more(last, goal, stride(config_.hand_rate_deg));
    const Quat<T> turn =
        room_.swing(trunk, pivot, last, goal, held, stride(config_.trunk_rate_deg));
    pose_.put(base_, pivot, turn);
    chain = {!same_bits(turn, Quat<T>()), {normalize(inverse(hips_frame_) * turn * chest)}};
  }

  /// Moves the limb's end by `by` against its top, and turns it. `chain` is against `frame`.
  void place_limb(const LimbJoints& joints, Limb<T>& limb, FittedChain<T, 3>& chain,
                  const Quat<T>& frame, const Vec3<T>& by, const Quat<T>& end_turn) {
    limb.top = pose_.position(joints[0]);
    limb.bones = {pose_.bone(joints[0], joints[1]), pose_.bone(joints[1], joints[2])};
    limb.held = chain.held;
    if (state_.started) {
      limb.last.emplace();
      for (std::size_t i = 0; i < 3; ++i)
        (*limb.last)[i] = frame * chain.rotations[i] * inverse(pose_.source(joints[i]).rotation);
    }
    const LimbTurns<T> turns = LimbFitter<T, Scene>(limb, room_).fit(by, end_turn);
    chain.held = limb.held;
    for (std::size_t i = 0; i < 3; ++i) {
      Quat<T> rotation = pose_.source(joints[i]).rotation;
      if (pose_.moved() || !same_bits(turns[i], Quat<T>())) {
        pose_.put(joints[i], pose_.position(joints[i]), turns[i]);
        rotation = normalize(turns[i] * rotation);
      }
      chain.rotations[i] = inverse(frame) * rotation;
    }
  }

  void place_arm(const SkeletonArm<T>& arm, FittedChain<T, 3>& chain, Limb<T> limb,
                 const Vec3<T>& by, const Quat<T>& hand_turn) {
    const JointIndex finger = pose_.tip_of(arm.hand);
    if (finger != no_joint) (void)limb.end.push_back({pose_.bone(arm.hand, finger), limb_lift});
    limb.bend = pose_.source(arm.shoulder).rotation * arm.elbow_pole;
    limb.stride = stride(config_.arm_rate_deg);
    limb.end_stride = stride(config_.gun_rate_deg);
    limb.jump = config_.hand_speed * dt_;
    limb.end_jump = stride(config_.hand_rate_deg);
    const Quat<T> chest = pose_.motion(chest_).rotation * pose_.source(chest_).rotation;
    place_limb({arm.shoulder, arm.elbow, arm.hand}, limb, chain, chest, by, hand_turn);
  }

  void place_right_arm(const Transform<T>& gun) {
    const SkeletonArm<T>& arm = rig_.right_arm;
    Limb<T> limb;
    const Vec3<T> hand = pose_.source(arm.hand).position;
    const Vec3<T> barrel = gun * input_.upper_body.gun.muzzle - hand;
    Real<T> raise = 0;
    if (input_.armed) {
      (void)limb.end.push_back({gun * input_.upper_body.gun.left_grip - hand, limb_lift});
      (void)limb.end.push_back({barrel, limb_lift});
      std::tie(raise, out_.cover) = senses_.gun_raise(
          pose_.position(arm.shoulder) + pose_.bone(arm.shoulder, arm.hand), barrel);
    }
    state_.gun_raise =
        approach(state_.gun_raise, raise, radians(config_.gun_rate_deg), shift_time());
    const Vec3<T> back = -normalize_or(flat(barrel), {});
    const Quat<T> raised =
        state_.gun_raise != 0 ? rotation_about(right_of(barrel), state_.gun_raise) : Quat<T>();
    room_.touched = no_entity;
    place_arm(arm, state_.arms[1], limb,
              back * (config_.gun_draw * abs(state_.gun_raise) / half_pi), raised);
    if (out_.cover == no_entity) out_.cover = room_.touched;
    out_.gun_turn = angle_between(Quat<T>(), pose_.motion(arm.hand).rotation);
  }

  /// A hand that is on the gun goes with it.
  void place_left_arm(const Transform<T>& gun) {
    const SkeletonArm<T>& arm = rig_.left_arm;
    if (!pose_.moved() || !input_.armed) return place_arm(arm, state_.arms[0], {}, {}, {});
    const Vec3<T> hand = pose_.source(arm.hand).position;
    const Real<T> hold =
        clamp(1.5 - distance(hand, gun * input_.upper_body.gun.left_grip) / 0.2, 0, 1);
    const Transform<T>& gun_motion = pose_.motion(rig_.right_arm.hand);
    const Vec3<T> free = pose_.position(arm.shoulder) + pose_.bone(arm.shoulder, arm.hand);
    place_arm(arm, state_.arms[0], {}, (gun_motion * hand - free) * hold,
              slerp(Quat<T>(), gun_motion.rotation, hold));
  }

  void place_leg(std::size_t side) {
    const Leg& leg = legs_[side];
    if (leg.knee == no_joint) return;
    Limb<T> limb;
    (void)limb.end.push_back({toes_[side], limb_lift});
    limb.bend = pose_.facing(leg.hip) * Vec3<T>::forward();
    limb.stride = limb.end_stride = stride(config_.leg_rate_deg);
    limb.jump = config_.foot_speed * dt_;
    const SlopeFitState<T>& hold = state_.footholds[side];
    const Real<T> hips_rise = pose_.motion(leg.hip).position.z;
    place_limb({leg.hip, leg.knee, leg.foot}, limb, state_.legs[side],
               inverse(input_.upper_body.component.rotation), {0, 0, hold.height - hips_rise},
               rotation_between(Vec3<T>::up(), plane_of(hold).normal));
  }

  BodyFitState<T>& state_;
  const BodyFitConfig<T>& config_;
  const BodyFitInput<T>& input_;
  Real<T> dt_;
  const Skeleton<T>& rig_;
  JointedPose<T>& pose_;
  BodyFitOutput<T>& out_;
  Clearance<T, Scene> room_;
  FitSenses<T, Scene> senses_{input_, room_};
  JointIndex base_ = rig_.spine[0];
  JointIndex chest_ = rig_.spine.back();
  Quat<T> hips_frame_ =
      pose_.facing(rig_.joints[base_].parent != no_joint ? rig_.joints[base_].parent : base_);
  std::array<Leg, 2> legs_{leg_of(rig_, rig_.left_foot), leg_of(rig_, rig_.right_foot)};
  std::array<Vec3<T>, 2> toes_;
};

}  // namespace detail

/// Call it after the upper body's step, with the pose that it wrote and its output: both are
/// brought up to date. A pose that is null or not finite, or a radius that is not above 0, is bad
/// input.
template <class T, class Scene>
BodyFitOutput<T> step(BodyFitState<T>& state, const BodyFitConfig<T>& config, BodyFitInput<T> input,
                      RealArg<T> dt, const Skeleton<T>& skeleton, Transform<T>* pose,
                      UpperBodyOutput<T>& solved, Scene& scene) {
  BodyFitOutput<T> out;
  const auto is_usable = [](Transform<T> joint) { return admit(joint); };
  Transform<T>& component = input.upper_body.component;
  out.faults.bad_input = !admit(input, dt) || input.radius <= 0 || pose == nullptr ||
                         skeleton.empty() || !detail::is_unit_rotation(component.rotation) ||
                         !is_usable(solved.gun) ||
                         !std::all_of(pose, pose + skeleton.size(), is_usable);
  if (out.faults.bad_input) return out;
  if (!config.enabled) {
    if (dt > 0) state = {};
    return out;
  }
  component.rotation = normalize(component.rotation);
  input.lowered = clamp(input.lowered, 0, 1);

  // The gun's place comes from the hand, whose digits do not depend on where in the world it is.
  const Quat<T> gun_rotation = inverse(component.rotation) * solved.gun.rotation;
  const JointIndex hand = skeleton.right_arm.hand;
  const Transform<T> gun{pose[hand].position - gun_rotation * input.upper_body.gun.right_grip,
                         gun_rotation};

  BodyFitState<T> next = state;
  detail::JointedPose<T> jointed(skeleton, pose);
  detail::BodyFitter<T, Scene>(next, config, input, dt, skeleton, jointed, scene, out).fit(gun);
  admit(next);
  if (dt > 0) state = next;

  out.moved = jointed.moved();
  if (out.moved) {
    jointed.write();
    detail::measure_pose(solved, input.upper_body,
                         {pose[skeleton.head].position, normalize(jointed.facing(skeleton.head))},
                         jointed.motion(hand) * gun, pose[skeleton.left_arm.hand].position,
                         pose[hand].position);
    settle(solved);
  }
  settle(out);
  return out;
}

}  // namespace aimstep
