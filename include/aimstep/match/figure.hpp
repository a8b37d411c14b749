// A player's hitboxes (O): ten capsules between fifteen joints, which come from the solved pose or,
// without one, from the stance, the dive and the aim.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "aimstep/body/detail/legs.hpp"
#include "aimstep/character/stages/lie.hpp"
#include "aimstep/match/body.hpp"

namespace aimstep {

/// The default zones are in the order of the game's player.
template <class T = float>
struct FigureConfig {
  Real<T> head_radius = 0.12;
  Real<T> torso_radius = 0.17;
  Real<T> arm_radius = 0.055;
  Real<T> leg_radius = 0.08;
  std::uint8_t head_zone = 1;
  std::uint8_t torso_zone = 2;
  std::array<std::uint8_t, 2> arm_zones{3, 4};  ///< left, right
  std::array<std::uint8_t, 2> leg_zones{5, 6};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = FigureConfig;
    const FieldInfo radius{"m", Evidence::ours, between(0.01, 2)};
    const FieldInfo zone{"", Evidence::ours, between(0, max_zones - 1)};
    f("head_radius", &S::head_radius, radius);
    f("torso_radius", &S::torso_radius, radius);
    f("arm_radius", &S::arm_radius, radius);
    f("leg_radius", &S::leg_radius, radius);
    f("head_zone", &S::head_zone, zone);
    f("torso_zone", &S::torso_zone, zone);
    f("arm_zones", &S::arm_zones, zone);
    f("leg_zones", &S::leg_zones, zone);
  }
};

/// From the feet, along the world's axes. Limbs are left then right, each from the trunk outward.
template <class T = float>
struct FigureJoints {
  using Limb = std::array<Vec3<T>, 3>;

  Vec3<T> pelvis{};
  Vec3<T> neck{};
  Vec3<T> head{};  ///< its centre
  std::array<Limb, 2> arms{};
  std::array<Limb, 2> legs{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("pelvis", &FigureJoints::pelvis, {"m"});
    f("neck", &FigureJoints::neck, {"m"});
    f("head", &FigureJoints::head, {"m"});
    f("arms", &FigureJoints::arms, {"m"});
    f("legs", &FigureJoints::legs, {"m"});
  }
};

namespace detail {

/// The torso comes first, as what others aim at.
template <class T>
void place_figure(MatchBody<T>& body, const FigureJoints<T>& joints,
                  const FigureConfig<T>& config) {
  const Vec3<T> collar =
      joints.neck + clamp_length(joints.pelvis - joints.neck, config.torso_radius * 0.8);
  body.hitboxes = {
      {joints.pelvis, collar, config.torso_radius, config.torso_zone},
      {joints.head, lerp(joints.head, joints.neck, 0.3), config.head_radius, config.head_zone}};
  const auto add_limb = [&](const std::array<Vec3<T>, 3>& limb, Real<T> radius, std::uint8_t zone) {
    (void)body.hitboxes.push_back({limb[0], limb[1], radius, zone});
    (void)body.hitboxes.push_back({limb[1], limb[2], radius * 0.85, zone});
  };
  for (std::size_t side = 0; side < 2; ++side) {
    add_limb(joints.arms[side], config.arm_radius, config.arm_zones[side]);
    add_limb(joints.legs[side], config.leg_radius, config.leg_zones[side]);
  }
  measure_reach(body);
}

/// The joints of a skeleton that a figure uses.
template <class T>
class FigureRig {
 public:
  explicit FigureRig(const Skeleton<T>& rig)
      : rig_(rig), legs_{leg_of(rig, rig.left_foot), leg_of(rig, rig.right_foot)} {}

  /// `pose` is in component space, which `yaw` turns.
  FigureJoints<T> joints(const Transform<T>* pose, Real<T> yaw) const {
    const Quat<T> turn = yaw_rotation(yaw);
    const auto at = [&](JointIndex joint) { return turn * pose[joint].position; };
    const Quat<T> nod = pose[rig_.head].rotation * inverse(rig_.rest[rig_.head].rotation);
    FigureJoints<T> joints;
    joints.neck = at(rig_.neck);
    joints.head = at(rig_.head) + turn * (nod * Vec3<T>{0, 0, 0.07});
    for (std::size_t side = 0; side < 2; ++side) {
      const SkeletonArm<T>& arm = side == 0 ? rig_.left_arm : rig_.right_arm;
      const Leg& leg = legs_[side];
      const Vec3<T> hip = at(leg.hip != no_joint ? leg.hip : rig_.spine[0]);
      const Vec3<T> knee = leg.knee != no_joint ? at(leg.knee) : (hip + at(leg.foot)) / 2;
      joints.arms[side] = {at(arm.shoulder), at(arm.elbow), at(arm.hand)};
      joints.legs[side] = {hip, knee, at(leg.foot)};
    }
    joints.pelvis = (joints.legs[0][0] + joints.legs[1][0]) / 2;
    return joints;
  }

 private:
  const Skeleton<T>& rig_;
  std::array<Leg, 2> legs_;
};

/// All that places a figure that has no pose. Angles are in the world.
template <class T>
struct FigurePosture {
  Real<T> facing = 0;
  Real<T> heading = 0;  ///< where the head lies
  Real<T> pitch = 0;    ///< of the gun
  Real<T> crouch = 0;   ///< 0..1, as are the next three
  Real<T> lowered = 0;
  Real<T> raised = 0;
  Real<T> fold = 0;
  Real<T> size = 1;  ///< of a person 1.8 m tall
  Vec3<T> shift{};
  GroundPlane<T> ground{};
};

template <class T>
FigurePosture<T> figure_posture(const CharacterOutput<T>& out, Real<T> crouch) {
  const bool diving = out.posture.dive.phase != DivePhase::none;
  FigurePosture<T> posture;
  posture.lowered = how_far_down(out.posture);
  posture.heading =
      diving ? out.posture.dive.yaw + out.lying.turn : out.posture.facing.yaw + out.prone.pose_yaw;
  posture.facing = diving                ? out.yaw
                   : posture.lowered > 0 ? posture.heading + out.prone.yaw * out.prone.pose_weight
                                         : out.posture.facing.yaw;
  posture.pitch = out.pitch;
  posture.crouch = crouch;
  posture.raised = out.grip_weight;
  posture.fold = out.lying.fold;
  posture.shift = out.lying.shift;
  posture.ground = out.lying.ground;
  return posture;
}

/// It keeps within the capsule, or the room that a lying body is given, so no limb shows through a
/// wall.
template <class T>
FigureJoints<T> upright_joints(const FigurePosture<T>& posture) {
  const Quat<T> turn = yaw_rotation(posture.facing);
  const auto at = [&](const Vec3<T>& standing, const Vec3<T>& crouched) {
    return turn * lerp(standing, crouched, posture.crouch);
  };
  FigureJoints<T> joints;
  joints.pelvis = at({0, 0, 0.93}, {0, -0.15, 0.46});
  joints.neck = at({0, 0.03, 1.5}, {0, 0.13, 0.96});
  joints.head = at({0, 0.03, 1.67}, {0, 0.16, 1.11});
  const Real<T> lift = lerp(Real<T>(-0.27), 0.2 * posture.pitch - 0.05, posture.raised);
  for (std::size_t side = 0; side < 2; ++side) {
    const Real<T> out = side == 0 ? -1 : 1;
    const Vec3<T> shoulder = at({0.18 * out, 0.03, 1.44}, {0.18 * out, 0.1, 0.9});
    const Vec3<T> hand = turn * Vec3<T>{0.02 + 0.1 * out, 0.3 - 0.06 * out, shoulder.z + lift};
    joints.arms[side] = {shoulder, (shoulder + hand) / 2 + turn * Vec3<T>{0.08 * out, 0, -0.14},
                         hand};
    joints.legs[side] = {at({0.1 * out, 0, 0.92}, {0.1 * out, -0.15, 0.45}),
                         at({0.11 * out, 0.07, 0.5}, {0.17 * out, 0.26, 0.36}),
                         at({0.12 * out, 0, 0.08}, {0.16 * out, 0, 0.08})};
  }
  return joints;
}

template <class T>
FigureJoints<T> lying_joints(const FigurePosture<T>& posture) {
  const Quat<T> turn = yaw_rotation(posture.heading);
  const SinCos<T> roll = sin_cos(posture.facing - posture.heading);
  const Vec3<T>& normal = posture.ground.normal;
  const auto at = [&](const Vec3<T>& own) {
    const Vec3<T> level = turn * own;
    const Real<T> rise = -dot(flat(normal), level) / maximum(normal.z, 0.5);
    return level + Vec3<T>{0, 0, posture.ground.height + rise};
  };
  const Real<T> leg = 1 - posture.fold / 2;
  const Real<T> on_side = abs(roll.sin);
  const Real<T> propped = 0.04 * (1 - roll.cos);  // on its back it sits up a little
  FigureJoints<T> joints;
  joints.pelvis = at({0, 0, 0.14});
  joints.neck = at({0, 0.47, 0.35 + propped});
  joints.head = at({0, 0.52, 0.51 + propped});
  for (std::size_t side = 0; side < 2; ++side) {
    const Real<T> out = side == 0 ? -1 : 1;
    const Vec3<T> across{out * roll.cos, 0, out * roll.sin};
    const Vec3<T> shoulder = Vec3<T>{0, 0.43, 0.3} + across * 0.18;
    const Vec3<T> hand{0.2 * roll.sin, 0.43 + 0.28 * roll.cos, 0.27};
    const Vec3<T> elbow = (shoulder + hand) / 2 + Vec3<T>{across.x * 0.1, 0, -0.1};
    joints.arms[side] = {at(shoulder), at(elbow), at(hand)};
    joints.legs[side] = {at(Vec3<T>{0, -0.03, 0.13 + 0.05 * on_side} + across * 0.1),
                         at({across.x * 0.19, -0.45 * leg, 0.11 + 0.05 * (across.z + on_side)}),
                         at({across.x * 0.2, -0.87 * leg, 0.11})};
  }
  return joints;
}

template <class T>
FigureJoints<T> figure_joints(const FigurePosture<T>& posture) {
  FigureJoints<T> joints = upright_joints(posture);
  const FigureJoints<T> lying = posture.lowered > 0 ? lying_joints(posture) : joints;
  const auto blend = [&](Vec3<T>& joint, const Vec3<T>& down) {
    joint = lerp(joint, down, posture.lowered) * posture.size + posture.shift;
  };
  blend(joints.pelvis, lying.pelvis);
  blend(joints.neck, lying.neck);
  blend(joints.head, lying.head);
  for (std::size_t side = 0; side < 2; ++side) {
    for (std::size_t i = 0; i < 3; ++i) {
      blend(joints.arms[side][i], lying.arms[side][i]);
      blend(joints.legs[side][i], lying.legs[side][i]);
    }
  }
  return joints;
}

}  // namespace detail
}  // namespace aimstep
