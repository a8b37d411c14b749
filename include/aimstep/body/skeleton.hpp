// Any skeleton, with the roles of its joints resolved once. Poses are in component space: X right,
// Y forward, Z up, the origin between the feet. Each joint may have local axes of its own.
#pragma once

#include <cstddef>
#include <cstdint>

#include "aimstep/body/detail/rotations.hpp"
#include "aimstep/core/bounded_array.hpp"
#include "aimstep/core/transform.hpp"
#include "aimstep/core/validate.hpp"

namespace aimstep {

inline constexpr std::size_t max_skeleton_joints = 256;
inline constexpr std::size_t max_spine_joints = 16;

using JointIndex = std::uint16_t;
inline constexpr JointIndex no_joint = 0xFFFF;

namespace detail {

/// The whole body, the spine, the neck and head, and four joints in each arm.
inline constexpr std::size_t max_body_parts = 1 + max_spine_joints + 2 + 8;

}  // namespace detail

struct SkeletonJoint {
  JointIndex parent = no_joint;
  std::uint8_t part = 0;  ///< numbers the nearest joint, itself or above, that the solver turns

  template <class F>
  static constexpr void fields(F&& f) {
    f("parent", &SkeletonJoint::parent);
    f("part", &SkeletonJoint::part, {"", Evidence::ours, between(0, detail::max_body_parts - 1)});
  }
};

template <class T = float>
struct SkeletonArm {
  JointIndex clavicle = no_joint;  ///< may stay so
  JointIndex shoulder = no_joint;
  JointIndex elbow = no_joint;
  JointIndex hand = no_joint;
  Vec3<T> elbow_pole{};  ///< where the elbow points, in the shoulder joint's own axes
  Quat<T> hand_grip{};   ///< the hand joint's rotation with the fingers along +Y, the thumb up

  template <class F>
  static constexpr void fields(F&& f) {
    using S = SkeletonArm;
    f("clavicle", &S::clavicle);
    f("shoulder", &S::shoulder);
    f("elbow", &S::elbow);
    f("hand", &S::hand);
    f("elbow_pole", &S::elbow_pole, {"", Evidence::ours, between(-2, 2)});
    f("hand_grip", &S::hand_grip, {"", Evidence::ours, between(-2, 2)});
  }
};

/// Made by `build_skeleton`. It keeps no names. One that was loaded should pass `validate` first.
template <class T = float>
struct Skeleton {
  BoundedArray<SkeletonJoint, max_skeleton_joints> joints{};
  BoundedArray<Transform<T>, max_skeleton_joints> rest{};  ///< upright and facing +Y
  BoundedArray<JointIndex, max_spine_joints> spine{};      ///< from the hips up; the chest is last
  JointIndex neck = no_joint;
  JointIndex head = no_joint;
  SkeletonArm<T> left_arm{};
  SkeletonArm<T> right_arm{};
  JointIndex left_foot = no_joint;
  JointIndex right_foot = no_joint;

  std::size_t size() const { return joints.size(); }
  bool empty() const { return joints.empty(); }

  template <class F>
  static constexpr void fields(F&& f) {
    using S = Skeleton;
    f("joints", &S::joints);
    f("rest", &S::rest, {"m"});
    f("spine", &S::spine);
    f("neck", &S::neck);
    f("head", &S::head);
    f("left_arm", &S::left_arm);
    f("right_arm", &S::right_arm);
    f("left_foot", &S::left_foot);
    f("right_foot", &S::right_foot);
  }

  Validation broken_rule() const {
    if (rest.size() != size()) return ConfigError{"rest", "must have one transform per joint"};
    if (empty()) return {};
    for (std::size_t i = 0; i < size(); ++i) {
      if (detail::is_unit_rotation(rest[i].rotation)) continue;
      return ConfigError{Text("rest[") << i << "].rotation", "must have unit length"};
    }
    bool known = !spine.empty();
    const auto require = [&](JointIndex joint) { known = known && joint < size(); };
    const auto allow = [&](JointIndex joint) { require(joint == no_joint ? head : joint); };
    for (const SkeletonJoint& joint : joints) allow(joint.parent);
    for (const JointIndex joint : spine) require(joint);
    for (const JointIndex joint : {neck, head, left_foot, right_foot}) require(joint);
    for (const SkeletonArm<T>* arm : {&left_arm, &right_arm}) {
      allow(arm->clavicle);
      for (const JointIndex joint : {arm->shoulder, arm->elbow, arm->hand}) require(joint);
    }
    if (!known) return ConfigError{"joints", "lacks a joint that a role or a parent refers to"};
    return {};
  }
};

}  // namespace aimstep
