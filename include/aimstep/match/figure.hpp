// A player's hitboxes (O): ten capsules between fifteen joints, which come from the solved pose or,
// without one, from the stance, the dive and the aim.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "aimstep/body/detail/legs.hpp"
#include "aimstep/body/lying.hpp"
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

/// All that places a figure that has no pose. Angles are in the world.
template <class T = float>
struct FigurePosture {
  Real<T> facing = 0;
  Real<T> heading = 0;  ///< where the head lies
  Real<T> pitch = 0;    ///< of the gun
  Real<T> crouch = 0;   ///< 0..1, as are the next three
  Real<T> lowered = 0;  ///< into a dive, or prone
  Real<T> raised = 0;   ///< the gun
  Real<T> fold = 0;     ///< of the legs, for want of room
  Real<T> size = 1;     ///< of a person 1.8 m tall
  Vec3<T> shift{};      ///< level, from the feet to the hips
  GroundPlane<T> ground{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = FigurePosture;
    f("facing", &S::facing, {"rad"});
    f("heading", &S::heading, {"rad"});
    f("pitch", &S::pitch, {"rad"});
    f("crouch", &S::crouch);
    f("lowered", &S::lowered);
    f("raised", &S::raised);
    f("fold", &S::fold);
    f("size", &S::size);
    f("shift", &S::shift, {"m"});
    f("ground", &S::ground);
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

}  // namespace detail
}  // namespace aimstep
