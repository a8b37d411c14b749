// A pose as fourteen rigid parts: the hips, the trunk, and three in each limb.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "aimstep/body/detail/legs.hpp"
#include "aimstep/core/faults.hpp"

namespace aimstep::detail {

/// From the shoulder or the hip down.
using LimbJoints = std::array<JointIndex, 3>;

template <class T>
class JointedPose {
 public:
  JointedPose(const Skeleton<T>& skeleton, Transform<T>* pose) : rig_(skeleton), pose_(pose) {}

  const Transform<T>& source(JointIndex joint) const { return pose_[joint]; }
  Vec3<T> bone(JointIndex from, JointIndex to) const {
    return pose_[to].position - pose_[from].position;
  }

  /// The rotation of a frame that is fixed to the joint, and at rest is the component's own.
  Quat<T> facing(JointIndex joint) const {
    return pose_[joint].rotation * inverse(rig_.rest[joint].rotation);
  }

  /// The joint of a hand, a foot or a head that is furthest from it, such as a fingertip; or
  /// `no_joint`.
  JointIndex tip_of(JointIndex top) const {
    JointIndex tip = no_joint;
    Real<T> furthest = 0.02;
    const bool is_foot = top == rig_.left_foot || top == rig_.right_foot;
    for (JointIndex joint = 0; joint < count_; ++joint) {
      const SkeletonJoint& linked = rig_.joints[joint];
      const bool below = is_foot ? linked.part == 0 && hangs_from(rig_, joint, top)
                                 : linked.part == rig_.joints[top].part;
      if (!below) continue;
      const Real<T> away = distance(rig_.rest[joint].position, rig_.rest[top].position);
      if (away > furthest) tip = joint;
      furthest = maximum(furthest, away);
    }
    return tip;
  }

  /// Moves everything that no other part holds.
  void shift(const Vec3<T>& by) {
    whole_.position = by;
    moved_ |= dot(by, by) > 0;
  }

  /// Turns the joint's branch, and puts the joint at `place`.
  void put(JointIndex joint, const Vec3<T>& place, const Quat<T>& turn) {
    const bool turned = dot(turn.vector(), turn.vector()) > 0;
    moved_ |= turned;
    if (moved_) (void)parts_.push_back({joint, {place - turn * pose_[joint].position, turn}});
  }

  bool moved() const { return moved_; }

  /// What the parts that have been put do to a joint.
  const Transform<T>& motion(JointIndex joint) const {
    for (std::size_t i = 0; i < rig_.size() && joint != no_joint && moved_; ++i) {
      const auto found = std::find_if(parts_.begin(), parts_.end(),
                                      [&](const Part& part) { return part.joint == joint; });
      if (found != parts_.end()) return found->motion;
      joint = rig_.joints[joint].parent;
    }
    return whole_;
  }

  Vec3<T> position(JointIndex joint) const {
    return moved_ ? motion(joint) * pose_[joint].position : pose_[joint].position;
  }

  void write() {
    for (JointIndex joint = 0; joint < count_ && moved_; ++joint) {
      pose_[joint] = motion(joint) * pose_[joint];
      settle(pose_[joint]);
    }
  }

 private:
  struct Part {
    JointIndex joint = no_joint;
    Transform<T> motion{};
  };

  const Skeleton<T>& rig_;
  Transform<T>* pose_;
  JointIndex count_ = static_cast<JointIndex>(rig_.size());
  Transform<T> whole_;
  BoundedArray<Part, 13> parts_;
  bool moved_ = false;
};

}  // namespace aimstep::detail
