// From the joints that a file lists, in its own frame, to a Skeleton in ours.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "aimstep/body/build_skeleton.hpp"
#include "aimstep/core/angles.hpp"
#include "aimstep/io/rig_import.hpp"

namespace aimstep::io::detail {

using aimstep::detail::RigFrame;

template <class T>
struct RigJoints {
  std::vector<std::string> names;
  std::vector<std::int64_t> parents;
  std::vector<Transform<T>> rest;
  RigFrame<T> usual;  ///< for its kind of file, and so not worth a note
};

/// Shoulders and feet that are both turned aside mean that the whole body is.
template <class T>
void face_forward(TableSkeleton<T>& file, const Skeleton<T>& rig) {
  const auto yaw_of_pair = [&](JointIndex left, JointIndex right) {
    const Vec3<T> across =
        file.conversion(rig.rest[right]).position - file.conversion(rig.rest[left]).position;
    return atan2(-across.y, across.x);
  };
  const Real<T> yaw = yaw_of_pair(rig.left_arm.shoulder, rig.right_arm.shoulder);
  if (abs(yaw) < 0.1 || abs(yaw - yaw_of_pair(rig.left_foot, rig.right_foot)) > 0.1) return;
  file.conversion.place.rotation = yaw_rotation(-yaw) * file.conversion.place.rotation;
  file.notes.push_back(
      fmt::format("it was turned {:.0f} degrees to face ahead", degrees(abs(yaw)).raw()));
}

/// A body that already stands about the origin stays where its maker put it.
template <class T>
void stand_on_origin(TableSkeleton<T>& file, const Skeleton<T>& rig, Real<T> height) {
  const Vec3<T> ankles = (file.conversion(rig.rest[rig.left_foot]).position +
                          file.conversion(rig.rest[rig.right_foot]).position) /
                         2;
  Vec3<T>& shift = file.conversion.place.position;
  if (length(flat(ankles)) > 0.2 * height) shift = -flat(ankles);
  if (ankles.z < -0.02 * height || ankles.z > 0.2 * height) shift.z = 0.055 * height - ankles.z;
  if (length(shift) == 0) return;
  file.notes.push_back(
      fmt::format("it was moved {:.2f} m to stand on the origin", length(shift).raw()));
}

/// Fills all of `file` but its nodes. Joints that `build_skeleton` takes as they are keep their
/// bits.
template <class T>
std::optional<SkeletonError> build_converted(TableSkeleton<T>& file, RigJoints<T> joints,
                                             const SkeletonRoles& roles, Real<double> scale) {
  const auto given = aimstep::detail::assembled<T>(joints.names.data(), joints.parents.data(),
                                                   joints.rest.data(), joints.rest.size(), roles);
  if (given.error) return given.error;
  RigFrame<T> frame = aimstep::detail::frame_of(given.skeleton);
  if (scale > 0 || !aimstep::detail::departures(frame).empty()) {
    const Real<T> metres = scale > 0 ? real_cast<T>(scale) : frame.scale;
    if (scale > 0) frame.scale = 1;
    frame.astray = false;  // it has a note of its own
    if (const Text how = aimstep::detail::departures(frame, joints.usual); !how.empty()) {
      file.notes.push_back(
          fmt::format("its rest pose {}; converted, it is {:.2f} m from ankles to head", how.view(),
                      (frame.height * metres).raw()));
    }
    if (frame.mirrored) {
      frame.up.x = -frame.up.x;
      frame.forward.x = -frame.forward.x;
    }
    const Quat<T> turn = aimstep::detail::rotation_between_pairs(frame.forward, frame.up,
                                                                 Vec3<T>::forward(), Vec3<T>::up());
    file.conversion = {frame.mirrored, metres, {{}, turn}};
    face_forward(file, given.skeleton);
    stand_on_origin(file, given.skeleton, frame.height * metres);
    for (Transform<T>& joint : joints.rest) joint = file.conversion(joint);
  }
  file.names = joints.names;
  return build_skeleton(file.skeleton, joints.names.data(), joints.parents.data(),
                        joints.rest.data(), joints.rest.size(), roles);
}

}  // namespace aimstep::io::detail
