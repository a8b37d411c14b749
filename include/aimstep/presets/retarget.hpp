// Puts any skeleton into a pose of the stand-in humanoid (O).
#pragma once

#include <array>
#include <cstddef>

#include "aimstep/body/detail/legs.hpp"
#include "aimstep/presets/humanoid.hpp"

namespace aimstep {

namespace detail {

/// The trunk takes the stand-in's rotations, and the limbs reach for its hands and feet, scaled.
/// The stand-in's rest rotations are the identity, so each of its rotations is a turn from rest.
template <class T>
class Retargeter {
 public:
  Retargeter(const HumanoidPose<T>& source, const Skeleton<T>& rig, Transform<T>* pose)
      : source_(source), rig_(rig), pose_(pose), pelvis_(find_pelvis()) {
    legs_ = {leg_for(rig.left_foot, humanoid_left_leg),
             leg_for(rig.right_foot, humanoid_right_leg)};
    scale_ = (legs_[0].scale + legs_[1].scale) / 2;
    upright_ = clamp(4 * (source[0].rotation * Vec3<T>::up()).z - 2, 0, 1);
    // A rest pose need not stand on the ground; it is then given an ankle like the stand-in's.
    const Real<T> ankle = minimum(rest(rig.left_foot).z, rest(rig.right_foot).z);
    const Real<T> usual = model_[humanoid_left_leg + 2].position.z * scale_;
    ankle_ = maximum(ankle >= 0 && ankle <= 3 * usual ? ankle : usual, lowest_ankle);
    sole_ = (ankle_ - usual) * upright_;
  }

  void solve(Real<T> touching) {
    turn_trunk();
    move_trunk();
    for (const Limb& leg : legs_) place_leg(leg);
    place_arms(touching);
    for (std::size_t i = 0; i < rig_.size(); ++i) {
      const auto joint = static_cast<JointIndex>(i);
      if (!placed_[joint]) pose_[joint] = carried(joint, rig_.rest[joint]);
      admit(pose_[joint]);
    }
  }

 private:
  static constexpr double lowest_ankle = 0.05;  ///< the upper body lifts a pose with a lower one
  static constexpr double flesh = 0.04;  ///< under a joint on the ground, at the stand-in's size

  struct Limb {
    JointIndex top = no_joint;
    JointIndex middle = no_joint;  ///< none in a leg that is only a foot
    JointIndex end = no_joint;
    std::size_t source = 0;  ///< the stand-in's top joint
    TwoBoneChain<T> rest{};
    Real<T> span = 0;
    Real<T> scale = 1;  ///< of the stand-in's span
  };

  Vec3<T> rest(JointIndex joint) const { return rig_.rest[joint].position; }

  /// What is above it, such as a root on the floor, stays at rest.
  JointIndex find_pelvis() const {
    JointIndex joint = rig_.spine[0];
    for (std::size_t i = 0; i < rig_.size() && rig_.joints[joint].parent != no_joint; ++i) {
      if (hangs_from(rig_, rig_.left_foot, joint) && hangs_from(rig_, rig_.right_foot, joint))
        break;
      joint = rig_.joints[joint].parent;
    }
    return joint;
  }

  Limb measured(Limb limb) const {
    limb.span =
        distance(limb.rest.shoulder, limb.rest.elbow) + distance(limb.rest.elbow, limb.rest.hand);
    limb.scale =
        limb.span / distance(model_[limb.source].position, model_[limb.source + 2].position);
    return limb;
  }

  /// A foot with no hip and knee gets imagined ones, straight above it.
  Limb leg_for(JointIndex foot, std::size_t source) const {
    const Leg leg = leg_of(rig_, foot);
    if (leg.knee != no_joint) {
      return measured(
          {leg.hip, leg.knee, foot, source, {rest(leg.hip), rest(leg.knee), rest(foot)}});
    }
    const Vec3<T> half = Vec3<T>::up() * (0.28 * distance(rest(foot), rest(rig_.head)));
    return measured(
        {foot, no_joint, foot, source, {rest(foot) + half * 2, rest(foot) + half, rest(foot)}});
  }

  Limb arm_for(const SkeletonArm<T>& arm, std::size_t clavicle) const {
    return measured({arm.shoulder,
                     arm.elbow,
                     arm.hand,
                     clavicle + 1,
                     {rest(arm.shoulder), rest(arm.elbow), rest(arm.hand)}});
  }

  /// Something of the rest pose, moved along with the nearest joint that is placed, from `joint`
  /// up.
  Transform<T> carried(JointIndex joint, const Transform<T>& at_rest) const {
    for (std::size_t i = 0; i < rig_.size() && joint != no_joint; ++i) {
      if (placed_[joint]) return pose_[joint] * (inverse(rig_.rest[joint]) * at_rest);
      joint = rig_.joints[joint].parent;
    }
    return at_rest;
  }

  Vec3<T> top_of(const Limb& limb) const {
    return carried(limb.middle == no_joint ? pelvis_ : limb.top, {limb.rest.shoulder, {}}).position;
  }

  void turn(JointIndex joint, const Quat<T>& from_rest) {
    if (joint == no_joint) return;
    pose_[joint] = {carried(joint, rig_.rest[joint]).position,
                    normalize(from_rest * rig_.rest[joint].rotation)};
    placed_[joint] = true;
  }

  /// The stand-in's turn at a share of the way from its hips to its neck.
  Quat<T> trunk_turn(Real<T> share) const {
    const auto height = [&](std::size_t joint) { return model_[joint].position.z; };
    const auto middle = [&](std::size_t bone) { return (height(bone) + height(bone + 1)) / 2; };
    const Real<T> z = lerp(height(humanoid_left_leg), height(humanoid_chest + 1), share);
    std::size_t bone = 0;
    while (bone + 1 < humanoid_chest && z > middle(bone + 1)) ++bone;
    return slerp(source_[bone].rotation, source_[bone + 1].rotation,
                 clamp((z - middle(bone)) / (middle(bone + 1) - middle(bone)), 0, 1));
  }

  void turn_trunk() {
    const Real<T> hips = (legs_[0].rest.shoulder.z + legs_[1].rest.shoulder.z) / 2;
    const Real<T> trunk = maximum(rest(rig_.neck).z - hips, negligible_length);
    turn(pelvis_, source_[0].rotation);
    for (std::size_t i = 0; i < rig_.spine.size(); ++i) {
      const JointIndex next = i + 1 < rig_.spine.size() ? rig_.spine[i + 1] : rig_.neck;
      turn(rig_.spine[i], trunk_turn(((rest(rig_.spine[i]).z + rest(next).z) / 2 - hips) / trunk));
    }
    turn(rig_.neck, source_[humanoid_chest + 1].rotation);
    turn(rig_.head, source_[humanoid_head].rotation);
    turn(rig_.left_arm.clavicle, source_[humanoid_left_arm].rotation);
    turn(rig_.right_arm.clavicle, source_[humanoid_right_arm].rotation);
  }

  /// The hips go where the stand-in's are, or as much higher as keeps a broad body out of the
  /// ground.
  void move_trunk() {
    const Vec3<T> hips = source_[humanoid_left_leg].position + source_[humanoid_right_leg].position;
    Vec3<T> shift =
        (hips * scale_ - top_of(legs_[0]) - top_of(legs_[1])) / 2 + Vec3<T>::up() * sole_;
    const auto clear = [&](const Vec3<T>& point) {
      shift.z = maximum(shift.z, flesh * scale_ - point.z);
    };
    for (const Limb& leg : legs_) clear(top_of(leg));
    for (const JointIndex joint : rig_.spine) clear(pose_[joint].position);
    for (const JointIndex joint : {rig_.head, rig_.left_arm.shoulder, rig_.right_arm.shoulder}) {
      clear(carried(joint, rig_.rest[joint]).position);
    }
    for (std::size_t joint = 0; joint < rig_.size(); ++joint) {
      if (placed_[joint]) pose_[joint].position += shift;
    }
  }

  /// Swings a pole about the limb's line until the elbow or knee is out of the ground. One that
  /// points almost straight down swings less, or it would jump from one side to the other.
  Vec3<T> clear_of_ground(const Limb& limb, const Vec3<T>& line, const Vec3<T>& pole) const {
    const Real<T> upper = distance(limb.rest.shoulder, limb.rest.elbow);
    const Real<T> lower = limb.span - upper;
    const Vec2<T> middle =
        elbow_in_plane(upper, lower, clamp(length(line), abs(upper - lower), upper + lower));
    const Vec3<T> axis = normalize_or(line, -Vec3<T>::up());
    const Vec3<T> side = hinge_across(-Vec3<T>::up(), axis);
    const Vec3<T> down = cross(axis, side);
    const Real<T> ground = minimum(source_[limb.source + 1].position.z, flesh) * scale_;
    const Real<T> room = maximum(top_of(limb).z + axis.z * middle.x - ground, 0);
    const Real<T> deepest = -down.z * middle.y;
    if (deepest <= room) return pole;
    const Real<T> swing = atan2(dot(pole, side), dot(pole, down));
    const Real<T> enough = maximum(acos(room / deepest), abs(swing));
    const SinCos<T> swung = sin_cos(clamp(3 * swing, -enough, enough));
    return down * swung.cos + side * swung.sin;
  }

  /// The limb bends about the same hinge as the stand-in's. The poles are where each bends at rest.
  void reach(const Limb& limb, const Vec3<T>& goal, const Vec3<T>& source_pole,
             const Vec3<T>& pole) {
    const Vec3<T> bone = model_[limb.source + 1].position - model_[limb.source].position;
    const Vec3<T> hinge = source_[limb.source].rotation * cross(bone, source_pole);
    const Vec3<T> line = goal - top_of(limb);
    const TwoBoneSolution<T> ik =
        solve_two_bone(limb.rest, limb.rest.shoulder + line,
                       clear_of_ground(limb, line, cross(hinge, line)), pole);
    turn(limb.top, ik.upper_turn);
    turn(limb.middle, ik.lower_turn);
  }

  void place_leg(const Limb& leg) {
    const Transform<T>& foot = source_[leg.source + 2];
    Vec3<T> goal = top_of(leg) + (foot.position - source_[leg.source].position) * leg.scale;
    goal.z = maximum(foot.position.z * scale_ + sole_, lowest_ankle);
    for (std::size_t i = 0; i < rig_.size(); ++i) {
      const auto toe = static_cast<JointIndex>(i);
      if (!hangs_from(rig_, toe, leg.end)) continue;
      const Vec3<T> offset = rest(toe) - rest(leg.end);
      goal.z =
          maximum(goal.z, minimum(ankle_ + offset.z, 0.01 * scale_) - (foot.rotation * offset).z);
    }
    if (leg.middle != no_joint) reach(leg, goal, Vec3<T>::forward(), Vec3<T>::forward());
    turn(leg.end, foot.rotation);
    if (leg.middle == no_joint) pose_[leg.end].position = goal;
  }

  /// Of a gun in this hand of the stand-in: fingers along +Y, thumb up.
  Quat<T> grip_of(const Limb& arm) const {
    const Vec3<T> fingers{arm.source < humanoid_right_arm ? -1 : 1, 0, 0};
    return source_[arm.source + 2].rotation *
           rotation_between_pairs(Vec3<T>::forward(), Vec3<T>::up(), fingers, Vec3<T>::forward());
  }

  /// From the shoulder, but from the ground for a hand that is near it.
  Vec3<T> hand_goal(const Limb& arm) const {
    const Vec3<T>& hand = source_[arm.source + 2].position;
    Vec3<T> goal = top_of(arm) + (hand - source_[arm.source].position) * arm.scale;
    goal.z = lerp(hand.z * scale_, goal.z, clamp((hand.z - 0.15) / 0.3, 0, 1));
    return goal;
  }

  /// An arm stays a little bent, unless the stand-in's is straighter.
  Real<T> longest_reach(const Limb& arm) const {
    return maximum(0.97 * arm.span, arm.scale * distance(source_[arm.source].position,
                                                         source_[arm.source + 2].position));
  }

  /// A gun has one size for all. While the stand-in holds it, the hands stay as far apart as its
  /// do.
  void place_arms(Real<T> touching) {
    const std::array<const SkeletonArm<T>*, 2> joints{&rig_.left_arm, &rig_.right_arm};
    const std::array<Limb, 2> arms{arm_for(rig_.left_arm, humanoid_left_arm),
                                   arm_for(rig_.right_arm, humanoid_right_arm)};
    const std::array<Vec3<T>, 2> shoulders{top_of(arms[0]), top_of(arms[1])};
    std::array<Vec3<T>, 2> goals{hand_goal(arms[0]), hand_goal(arms[1])};

    const Vec3<T> apart =
        source_[arms[0].source + 2].position - source_[arms[1].source + 2].position;
    const Real<T> off_grip = distance(apart, grip_of(arms[1]) * Vec3<T>{0, 0.3, 0});
    const Real<T> holding = clamp(1.25 - off_grip / 0.25, 0, 1);
    std::array<Vec3<T>, 2> held{goals[1] + apart, goals[1]};
    for (std::size_t round = 0; round < 8; ++round) {
      const std::size_t side = round % 2;
      const Vec3<T> line = held[side] - shoulders[side];
      const Vec3<T> pull = clamp_length(line, longest_reach(arms[side])) - line;
      for (Vec3<T>& hand : held) hand += pull;
    }
    for (std::size_t side = 0; side < 2; ++side) {
      const SkeletonArm<T>& arm = *joints[side];
      const Vec3<T> own = lerp(goals[side], held[side], holding);
      reach(arms[side], lerp(own, source_[arms[side].source + 2].position, touching),
            -Vec3<T>::forward(), rig_.rest[arm.shoulder].rotation * arm.elbow_pole);
      turn(arm.hand, grip_of(arms[side]) * arm.hand_grip * inverse(rig_.rest[arm.hand].rotation));
    }
  }

  const HumanoidPose<T>& source_;
  const Skeleton<T>& rig_;
  Transform<T>* pose_;
  HumanoidPose<T> model_ = humanoid_rest_pose<T>();
  JointIndex pelvis_;
  std::array<Limb, 2> legs_{};
  Real<T> scale_ = 1;    ///< of the legs, against the stand-in's
  Real<T> upright_ = 1;  ///< 0 when lying
  Real<T> ankle_ = 0;    ///< its height when standing
  Real<T> sole_ =
      0;  ///< how much higher that is than the stand-in's, scaled; it fades as it lies down
  std::array<bool, max_skeleton_joints> placed_{};
};

}  // namespace detail

/// Writes `skeleton.size()` transforms to `pose`. It has no state, and is continuous in `source`.
/// As `touching` goes to 1 the hands reach for the very places of the stand-in's, as on a ledge.
template <class T>
void retarget(const HumanoidPose<T>& source, const Skeleton<T>& skeleton, Transform<T>* pose,
              RealArg<T> touching = 0) {
  if (!skeleton.empty()) detail::Retargeter<T>(source, skeleton, pose).solve(clamp(touching, 0, 1));
}

}  // namespace aimstep
