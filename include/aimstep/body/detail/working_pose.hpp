#pragma once

#include <array>
#include <cstddef>

#include "aimstep/body/skeleton.hpp"

namespace aimstep::detail {

/// A source pose, and one rigid motion for each part of the body. A joint moves with its part,
/// which is the same as rebuilding it from its local transform, so a branch turns in constant time.
/// Every joint with a part of its own needs `follow`, `turn` or `rotate`, parents first.
template <class T>
class WorkingPose {
 public:
  explicit WorkingPose(const Skeleton<T>& rig) : skeleton(rig) {}

  const Skeleton<T>& skeleton;

  /// False if the pose does not fit the skeleton, or holds a bad number or a non-unit rotation.
  template <class Pose>
  bool read(const Pose* source, std::size_t count) {
    if (source == nullptr || count != skeleton.size() || count == 0) return false;
    for (std::size_t i = 0; i < count; ++i) {
      Transform<T> joint = source[i];
      if (!admit(joint) || !is_unit_rotation(joint.rotation)) return false;
      (void)source_.push_back(joint);
    }
    return true;
  }

  template <class Pose>
  void write(Pose* result) const {
    for (JointIndex joint = 0; joint < source_.size(); ++joint) {
      if constexpr (std::is_same_v<Pose, Transform<T>>) {
        result[joint] = at(joint);
      } else {
        result[joint] = Bridge<Pose>::from_native(at(joint));
      }
    }
  }

  const Transform<T>& source(JointIndex joint) const { return source_[joint]; }

  /// Where the joint is now.
  Transform<T> at(JointIndex joint) const { return motion(joint) * source_[joint]; }

  /// Where the joint would be if it kept its local transform.
  Transform<T> carried(JointIndex joint) const { return inherited(joint) * source_[joint]; }

  /// The rotation of a frame that is fixed to the joint, and at rest is the component's own.
  Quat<T> facing(JointIndex joint, const Quat<T>& rotation) const {
    return normalize(rotation * inverse(skeleton.rest[joint].rotation));
  }

  void move_whole(const Transform<T>& whole) { motions_.fill(whole); }

  void follow(JointIndex joint) { motions_[skeleton.joints[joint].part] = inherited(joint); }

  /// Turns the joint and its branch about the joint, from where it is carried.
  void turn(JointIndex joint, const Quat<T>& by) {
    const Transform<T>& base = inherited(joint);
    const Vec3<T>& pivot = source_[joint].position;
    const Quat<T> rotation = by * base.rotation;
    motions_[skeleton.joints[joint].part] = {base * pivot - rotation * pivot, rotation};
  }

  /// The same, to a given rotation.
  void rotate(JointIndex joint, const Quat<T>& to) {
    turn(joint, normalize(to * inverse(inherited(joint).rotation * source_[joint].rotation)));
  }

 private:
  const Transform<T>& motion(JointIndex joint) const {
    return motions_[joint == no_joint ? 0 : skeleton.joints[joint].part];
  }
  const Transform<T>& inherited(JointIndex joint) const {
    return motion(skeleton.joints[joint].parent);
  }

  BoundedArray<Transform<T>, max_skeleton_joints> source_;
  std::array<Transform<T>, max_body_parts> motions_;
};

}  // namespace aimstep::detail
