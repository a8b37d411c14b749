#pragma once

#include <array>
#include <cstddef>
#include <type_traits>

#include "aimstep/body/detail/rotations.hpp"
#include "aimstep/body/skeleton.hpp"
#include "aimstep/core/faults.hpp"
#include "aimstep/core/lanes.hpp"

namespace aimstep::detail {

/// Transforms with one array for each of their numbers, so that several joints fill a register.
/// It starts uninitialised.
template <class T>
class PoseColumns {
 public:
  template <class L = T>
  Transform<L> get(std::size_t joint) const {
    const auto at = [&](std::size_t column) { return load_lanes<L>(&columns_[column][joint]); };
    return {{at(0), at(1), at(2)}, {at(3), at(4), at(5), at(6)}};
  }

  template <class L>
  void set(std::size_t joint, const Transform<L>& value) {
    const auto put = [&](std::size_t column, Real<L> x) {
      store_lanes(&columns_[column][joint], x);
    };
    put(0, value.position.x);
    put(1, value.position.y);
    put(2, value.position.z);
    put(3, value.rotation.x);
    put(4, value.rotation.y);
    put(5, value.rotation.z);
    put(6, value.rotation.w);
  }

  /// Fills the last register with the identity.
  template <class L>
  void pad(std::size_t count) {
    for (std::size_t joint = count; joint % lane_count<L> != 0; ++joint) set(joint, Transform<T>());
  }

  /// What `admit` does, and a check of the rotations.
  template <class L>
  bool admit(std::size_t count) {
    Mask<L> usable = true;
    for (std::size_t joint = 0; joint < count; joint += lane_count<L>) {
      for (auto& column : columns_) {
        const Real<L> x = load_lanes<L>(&column[joint]);
        usable = usable && abs(x) <= largest_size;
        store_lanes(&column[joint], select(abs(x) >= smallest_size, x, 0));
      }
      usable = usable && is_unit_rotation(get<L>(joint).rotation);
    }
    return all_lanes(usable);
  }

  /// What `settle` does, for one register of joints.
  template <class L>
  void settle(std::size_t joint) {
    for (auto& column : columns_) {
      const Real<L> x = load_lanes<L>(&column[joint]);
      store_lanes(&column[joint], select(abs(x) >= smallest_output<T>, x, 0));
    }
  }

 private:
  std::array<std::array<Real<T>, max_skeleton_joints>, 7> columns_;
};

/// A source pose, and one rigid motion for each part of the body. A joint moves with its part,
/// which is the same as rebuilding it from its local transform, so a branch turns in constant time.
/// Every joint with a part of its own needs `follow`, `turn` or `rotate`, parents first.
template <class T>
class WorkingPose {
 public:
  explicit WorkingPose(const Skeleton<T>& rig) : skeleton(rig) {}

  const Skeleton<T>& skeleton;

  /// False if the pose does not fit the skeleton, or holds a bad number or a non-unit rotation.
  template <class Pose, class L = NativeLanes<T>>
  AIMSTEP_FLATTEN bool read(const Pose* source, std::size_t count) {
    if (source == nullptr || count != skeleton.size() || count == 0) return false;
    for (std::size_t joint = 0; joint < count; ++joint)
      source_.template set<T>(joint, source[joint]);
    source_.template pad<L>(count);
    return source_.template admit<L>(count);
  }

  template <class Pose, class L = NativeLanes<T>>
  AIMSTEP_FLATTEN void write(Pose* result) const {
    const std::size_t count = skeleton.size();
    PoseColumns<T> moved;
    for (std::size_t joint = 0; joint < count; ++joint) {
      moved.set(joint, motions_[skeleton.joints[joint].part]);
    }
    moved.template pad<L>(count);
    for (std::size_t joint = 0; joint < count; joint += lane_count<L>) {
      moved.set(joint, moved.template get<L>(joint) * source_.template get<L>(joint));
      moved.template settle<L>(joint);
    }
    for (std::size_t joint = 0; joint < count; ++joint) {
      if constexpr (std::is_same_v<Pose, Transform<T>>) {
        result[joint] = moved.get(joint);
      } else {
        result[joint] = Bridge<Pose>::from_native(moved.get(joint));
      }
    }
  }

  Transform<T> source(JointIndex joint) const { return source_.get(joint); }

  AIMSTEP_FLATTEN Vec3<T> position(JointIndex joint) const {
    return motion(joint) * source(joint).position;
  }

  AIMSTEP_FLATTEN Quat<T> rotation(JointIndex joint) const {
    return motion(joint).rotation * source(joint).rotation;
  }

  /// The rotation of a frame that is fixed to the joint, and at rest is the component's own.
  AIMSTEP_FLATTEN Quat<T> facing(JointIndex joint) const {
    return normalize(rotation(joint) * inverse(skeleton.rest[joint].rotation));
  }

  void move_whole(const Transform<T>& whole) { motions_.fill(whole); }

  /// Lets the joint keep its local transform.
  void follow(JointIndex joint) { motions_[skeleton.joints[joint].part] = inherited(joint); }

  /// Turns the joint and its branch about the joint, from where `follow` would leave it.
  AIMSTEP_FLATTEN void turn(JointIndex joint, const Quat<T>& by) {
    pivot(joint, by * inherited(joint).rotation);
  }

  /// The same, to a given rotation.
  AIMSTEP_FLATTEN void rotate(JointIndex joint, const Quat<T>& to) {
    pivot(joint, normalize(to * inverse(source(joint).rotation)));
  }

 private:
  const Transform<T>& motion(JointIndex joint) const {
    return motions_[joint == no_joint ? 0 : skeleton.joints[joint].part];
  }
  const Transform<T>& inherited(JointIndex joint) const {
    return motion(skeleton.joints[joint].parent);
  }

  void pivot(JointIndex joint, const Quat<T>& from_source) {
    const Vec3<T> center = source(joint).position;
    motions_[skeleton.joints[joint].part] = {inherited(joint) * center - from_source * center,
                                             from_source};
  }

  PoseColumns<T> source_;
  std::array<Transform<T>, max_body_parts> motions_;
};

}  // namespace aimstep::detail
