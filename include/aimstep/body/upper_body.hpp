// The upper body (P): turns and lifts a source pose, then aims its chest, head, arms and gun.
#pragma once

#include <cstddef>

#include "aimstep/body/build_skeleton.hpp"
#include "aimstep/body/chest.hpp"
#include "aimstep/body/detail/arms.hpp"
#include "aimstep/body/head.hpp"
#include "aimstep/body/slope_fit.hpp"
#include "aimstep/core/deprecated.hpp"

namespace aimstep {

template <class T = float>
struct UpperBodyConfig {
  Real<T> foot_clearance = 0.05;  ///< the pose is lifted until its lower foot is this high
  Real<T> nearest_target = 1;     ///< from the right shoulder; a nearer one would flip the hands
  ChestConfig<T> chest{};
  HeadConfig<T> head{};
  HandsConfig<T> hands{};
  LandingConfig<T> landing{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = UpperBodyConfig;
    f("foot_clearance", &S::foot_clearance, {"m", Evidence::prototype, between(-1, 1)});
    f("nearest_target", &S::nearest_target, {"m", Evidence::ours, between(0, 10)});
    f("chest", &S::chest);
    f("head", &S::head);
    f("hands", &S::hands);
    f("landing", &S::landing);
  }
};

template <class T = float>
struct UpperBodyState {
  HeadState<T> head{};
  LandingState<T> landing{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("head", &UpperBodyState::head);
    f("landing", &UpperBodyState::landing);
  }
};

template <class T = float>
struct UpperBodyInput {
  Transform<T> component{};  ///< component to world: the feet, and the actor's yaw
  Vec3<T> target{};
  Real<T> pose_yaw = 0;
  Real<T> grip_weight = 1;  ///< clamped to 0..1
  bool landing = false;
  bool look = true;  ///< false returns the head to the source pose
  /// In the world. The gun's roll comes from it, so gun and left elbow spin when the aim passes
  /// through it. The control rotation's up keeps them steady at every pitch.
  Vec3<T> gun_up = Vec3<T>::up();
  GroundPlane<T> ground{};  ///< the pose is laid on it
  GunGeometry<T> gun{};     ///< of the weapon in hand
  Vec3<T> shift{};  ///< of the whole pose, along the world's axes; the ground's height is there

  template <class F>
  static constexpr void fields(F&& f) {
    using S = UpperBodyInput;
    f("component", &S::component, world_position);
    f("target", &S::target, world_position);
    f("pose_yaw", &S::pose_yaw, {"rad"});
    f("grip_weight", &S::grip_weight, {""});
    f("landing", &S::landing);
    f("look", &S::look);
    f("gun_up", &S::gun_up, {""});
    f("ground", &S::ground);
    f("gun", &S::gun);
    f("shift", &S::shift, AddedIn(2, {"m"}));
  }
};

/// Transforms are in the world, with +Y ahead and +Z up. Errors are measured on the final pose.
template <class T = float>
struct UpperBodyOutput {
  Transform<T> head{};  ///< at the head joint, in the face's axes
  Transform<T> gun{};
  Transform<T> muzzle{};
  Real<T> left_grip_error = 0;   ///< from the left hand to its grip on the gun
  Real<T> right_grip_error = 0;  ///< from the right hand, which carries the gun, to its goal
  Real<T> muzzle_miss = 0;       ///< from the muzzle's ray to the input's target
  Real<T> lift = 0;
  Real<T> chest_pitch = 0;
  HandGoals<T> goals{};          ///< in component space; the default unless `gripping`
  bool gripping = false;         ///< the arms were solved
  bool continued = false;        ///< from the last pose, for a landing
  bool target_too_near = false;  ///< so the body aimed further out along the same line
  bool head_limited = false;
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = UpperBodyOutput;
    f("head", &S::head, world_position);
    f("gun", &S::gun, world_position);
    f("muzzle", &S::muzzle, world_position);
    f("left_grip_error", &S::left_grip_error, {"m"});
    f("right_grip_error", &S::right_grip_error, {"m"});
    f("muzzle_miss", &S::muzzle_miss, {"m"});
    f("lift", &S::lift, {"m"});
    f("chest_pitch", &S::chest_pitch, {"rad"});
    f("goals", &S::goals);
    f("gripping", &S::gripping);
    f("continued", &S::continued);
    f("target_too_near", &S::target_too_near);
    f("head_limited", &S::head_limited);
    f("faults", &S::faults);
  }
};

namespace detail {

/// `target`, moved out along its line from `shoulder` until it is `nearest` away.
template <class T>
Vec3<T> no_nearer_than(const Vec3<T>& target, const Vec3<T>& shoulder, RealArg<T> nearest) {
  if (distance(shoulder, target) >= nearest) return target;
  return shoulder + normalize_or(target - shoulder, Vec3<T>::forward()) * nearest;
}

template <class T>
Vec3<T> target_in_component(const UpperBodyInput<T>& input) {
  return inverse(input.component.rotation) * (input.target - input.component.position);
}

/// Fills in the output's places and errors from a final pose, in component space.
template <class T>
void measure_pose(UpperBodyOutput<T>& out, const UpperBodyInput<T>& input, const Transform<T>& face,
                  const Transform<T>& gun, const Vec3<T>& left_hand, const Vec3<T>& right_hand) {
  const Ray<T> barrel{gun * input.gun.muzzle, gun.rotation * Vec3<T>::forward()};
  const Vec3<T> to_target = target_in_component(input) - barrel.origin;
  const bool ahead = dot(to_target, barrel.direction) > 0;
  out.muzzle_miss = length(ahead ? cross(to_target, barrel.direction) : to_target);
  out.left_grip_error = distance(left_hand, gun * input.gun.left_grip);
  if (out.gripping) out.right_grip_error = distance(right_hand, out.goals.right);
  out.head = input.component * face;
  out.gun = input.component * gun;
  out.muzzle = {input.component * barrel.origin, out.gun.rotation};
}

/// One step's stages, in component space.
template <class T>
class UpperBodySolver {
 public:
  UpperBodySolver(WorkingPose<T>& pose, const UpperBodyConfig<T>& config,
                  const UpperBodyInput<T>& input, Real<T> dt)
      : pose_(pose), rig_(pose.skeleton), config_(config), input_(input), dt_(dt) {}

  UpperBodyOutput<T> solve(UpperBodyState<T>& state) {
    place_body();
    turn_chest();
    turn_head(state.head);
    hold_gun(state.landing);
    measure();
    return out_;
  }

 private:
  Vec3<T> local_direction(const Vec3<T>& world) const {
    return normalize_or(inverse(input_.component.rotation) * world, Vec3<T>::up());
  }

  void keep_target_from(const Vec3<T>& shoulder) {
    out_.target_too_near |= distance(shoulder, target_) < config_.nearest_target;
    aim_point_ = detail::no_nearer_than(target_, shoulder, config_.nearest_target);
  }

  void place_body() {
    const Real<T> lower_foot =
        minimum(pose_.source(rig_.left_foot).position.z, pose_.source(rig_.right_foot).position.z);
    out_.lift = maximum(config_.foot_clearance - lower_foot, 0);
    const Vec3<T> up = Vec3<T>::up();
    const Transform<T> ground{
        up * input_.ground.height + inverse(input_.component.rotation) * input_.shift,
        rotation_between(up, local_direction(input_.ground.normal))};
    pose_.move_whole(ground * Transform<T>{up * out_.lift, yaw_rotation(input_.pose_yaw)});
  }

  void turn_chest() {
    const Vec3<T> shoulder = pose_.position(rig_.right_arm.shoulder);
    keep_target_from(shoulder);
    // In a T-pose the hand is too close to a near target to measure its pitch from.
    const bool corrected = config_.chest.formulation == Formulation::corrected;
    const Vec3<T> from = corrected ? shoulder : pose_.position(rig_.right_arm.hand);
    const Quat<T> face = pose_.facing(rig_.head);
    const ChestTurn<T> turn =
        chest_turn(config_.chest, aim_point_ - from, face, input_.grip_weight);
    out_.chest_pitch = turn.pitch;
    for (std::size_t i = 0; i < rig_.spine.size(); ++i) {
      const Real<T> share = detail::spine_share(config_.chest, i, rig_.spine.size());
      pose_.turn(rig_.spine[i], rotation_about(turn.axis, turn.pitch * share));
    }
  }

  void turn_head(HeadState<T>& state) {
    pose_.follow(rig_.neck);
    pose_.follow(rig_.head);
    const Vec3<T> head = pose_.position(rig_.head);
    const HeadInput<T> input{pose_.position(rig_.neck),
                             {head, pose_.facing(rig_.head)},
                             head + clamp_length(aim_point_ - head, 1e6),
                             input_.look};
    const HeadOutput<T> turns = step(state, config_.head, input, dt_);
    pose_.turn(rig_.neck, turns.neck_turn);
    pose_.turn(rig_.head, turns.head_turn);
    out_.head_limited = turns.limited;
  }

  HandGoals<T> find_goals(const Shoulders<T>& shoulders, const LandingState<T>& last) const {
    const Vec3<T> start = detail::right_hand_goal(config_.hands, input_.gun, shoulders, aim_point_);
    const HandGoals<T> desired =
        detail::reach_grips(config_.hands, input_.gun, shoulders, start, aim_point_, gun_up_);
    if (!out_.continued) return desired;
    const Transform<T> candidate =
        landing_hand_goal(config_.landing, {last.right.chain.hand, last.gun},
                          {desired.right, desired.aim.rotation}, dt_);
    // Aiming leaves the candidate only its roll.
    const Quat<T> aimed = rotation_between(candidate.rotation * Vec3<T>::forward(),
                                           desired.aim.rotation * Vec3<T>::forward()) *
                          candidate.rotation;
    return detail::reach_grips(config_.hands, input_.gun, shoulders, candidate.position, aim_point_,
                               aimed * Vec3<T>::up());
  }

  void hold_gun(LandingState<T>& state) {
    out_.gripping = config_.hands.enabled && input_.grip_weight > 1e-4;
    out_.continued = out_.gripping && config_.landing.enabled && input_.landing && state.solved;
    const LandingState<T> last =
        out_.continued ? landing_seen_from(state, input_.component) : state;
    const SolvedArm<T>* last_left = out_.continued ? &last.left : nullptr;
    const SolvedArm<T>* last_right = out_.continued ? &last.right : nullptr;
    const Real<T> limit = detail::landing_turn_limit(config_.landing, dt_);
    const SolvedArm<T> left = hang_arm(pose_, rig_.left_arm, last_left, limit);
    const SolvedArm<T> right = hang_arm(pose_, rig_.right_arm, last_right, limit);
    keep_target_from(right.chain.shoulder);
    if (!out_.gripping) {
      if (dt_ > 0) state = {};
      return;
    }

    const Shoulders<T> shoulders{left.chain.shoulder, right.chain.shoulder, arm_length(left.chain),
                                 arm_length(right.chain), pose_.facing(rig_.spine.back())};
    const HandGoals<T>& goals = out_.goals = find_goals(shoulders, last);
    const ElbowPoles<T> poles = config_.hands.steady_elbows
                                    ? detail::steady_elbow_poles(shoulders, goals)
                                    : ElbowPoles<T>{left.chain.elbow - left.chain.shoulder,
                                                    right.chain.elbow - right.chain.shoulder};
    LandingState<T> next{
        true, input_.component,
        solve_arm(rig_.left_arm, left, goals.left, poles.left, last_left, limit),
        solve_arm(rig_.right_arm, right, goals.right, poles.right, last_right, limit),
        goals.aim.rotation};
    blend_arm(pose_, rig_.left_arm, left, next.left,
              next.gun * input_.gun.left_hand * rig_.left_arm.hand_grip, input_.grip_weight);
    blend_arm(pose_, rig_.right_arm, right, next.right,
              next.gun * input_.gun.right_hand * rig_.right_arm.hand_grip, input_.grip_weight);
    if (dt_ > 0) state = next;
  }

  Quat<T> gun_rotation(const Transform<T>& hand) const {
    const GunGeometry<T>& gun = input_.gun;
    if (config_.hands.formulation == Formulation::as_published && input_.grip_weight <= 0.99) {
      return aim_gun(aim_point_ - hand.position, gun.muzzle - gun.right_grip, gun_up_).rotation;
    }
    return normalize(hand.rotation * inverse(gun.right_hand * rig_.right_arm.hand_grip));
  }

  void measure() {
    const Transform<T> hand{pose_.position(rig_.right_arm.hand),
                            pose_.rotation(rig_.right_arm.hand)};
    const Quat<T> rotation = gun_rotation(hand);
    const Transform<T> gun{hand.position - rotation * input_.gun.right_grip, rotation};
    measure_pose(out_, input_, {pose_.position(rig_.head), pose_.facing(rig_.head)}, gun,
                 pose_.position(rig_.left_arm.hand), hand.position);
  }

  WorkingPose<T>& pose_;
  const Skeleton<T>& rig_;
  const UpperBodyConfig<T>& config_;
  const UpperBodyInput<T>& input_;
  Real<T> dt_;
  Vec3<T> target_ = target_in_component(input_);
  Vec3<T> aim_point_ = target_;
  Vec3<T> gun_up_ = local_direction(input_.gun_up);
  UpperBodyOutput<T> out_;
};

}  // namespace detail

/// Reads `count` component-space transforms from `source` and writes as many to `result`, which may
/// be the same array. Each type is Transform<T> or has a Bridge to it. A count that is not the
/// skeleton's, or a non-unit rotation, is bad input: nothing is written.
template <class T, class Source, class Result>
UpperBodyOutput<T> step(UpperBodyState<T>& state, const UpperBodyConfig<T>& config,
                        UpperBodyInput<T> input, RealArg<T> dt, const Skeleton<T>& skeleton,
                        const Source* source, Result* result, std::size_t count) {
  detail::WorkingPose<T> pose(skeleton);
  if (!admit(input, dt) || !detail::is_unit_rotation(input.component.rotation) ||
      input.gun.broken_rule() || result == nullptr || !pose.read(source, count)) {
    return rejected<UpperBodyOutput<T>>();
  }
  input.component.rotation = normalize(input.component.rotation);
  input.grip_weight = clamp(input.grip_weight, 0, 1);
  UpperBodyOutput<T> out = detail::UpperBodySolver<T>(pose, config, input, dt).solve(state);
  pose.write(result);
  admit(state.landing);
  settle(out);
  return out;
}

template <class T>
AIMSTEP_DEPRECATED Vec3<T> no_nearer_than(const Vec3<T>& target, const Vec3<T>& shoulder,
                                          RealArg<T> nearest) {
  return detail::no_nearer_than(target, shoulder, nearest);
}

}  // namespace aimstep
