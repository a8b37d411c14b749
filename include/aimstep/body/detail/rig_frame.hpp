// Works out from a rest pose which axes and unit it was made in.
#pragma once

#include <cstddef>

#include "aimstep/body/detail/legs.hpp"
#include "aimstep/core/text.hpp"

namespace aimstep::detail {

template <class T>
struct RigFrame {
  Vec3<T> up = Vec3<T>::up();  ///< along one of the rest pose's axes, as is the next
  Vec3<T> forward = Vec3<T>::forward();
  bool mirrored = false;
  Real<T> scale = 1;    ///< metres in one of its units
  Real<T> height = 0;   ///< from the feet to the head joint, in its units
  bool astray = false;  ///< it stands further from the origin than that
};

/// `fallback` for a vector of no length.
template <class T>
Vec3<T> nearest_axis(const Vec3<T>& v, const Vec3<T>& fallback) {
  Vec3<T> nearest = fallback;
  for (const Vec3<T>& axis : {Vec3<T>::right(), Vec3<T>::forward(), Vec3<T>::up()}) {
    if (abs(dot(v, axis)) > dot(v, nearest)) nearest = dot(v, axis) > 0 ? axis : -axis;
  }
  return nearest;
}

/// How far along `direction`, or against it, the furthest joint below a foot is from that foot.
template <class T>
Real<T> toe_reach(const Skeleton<T>& rig, JointIndex foot, const Vec3<T>& direction) {
  Real<T> furthest = 0;
  for (std::size_t i = 0; i < rig.size(); ++i) {
    const auto joint = static_cast<JointIndex>(i);
    const Real<T> reach = dot(rig.rest[joint].position - rig.rest[foot].position, direction);
    if (abs(reach) > abs(furthest) && hangs_from(rig, joint, foot)) furthest = reach;
  }
  return furthest;
}

/// Up is from the feet to the head, and right is from arm to arm. That settles forward, unless the
/// toes point the other way: then it is a mirror image.
template <class T>
RigFrame<T> frame_of(const Skeleton<T>& rig) {
  const auto place = [&](JointIndex joint) { return rig.rest[joint].position; };
  const Vec3<T> feet = (place(rig.left_foot) + place(rig.right_foot)) / 2;
  const Vec3<T> across = place(rig.right_arm.shoulder) - place(rig.left_arm.shoulder) +
                         place(rig.right_arm.elbow) - place(rig.left_arm.elbow);
  RigFrame<T> frame;
  frame.height = distance(feet, place(rig.head));
  frame.up = nearest_axis(place(rig.head) - feet, Vec3<T>::up());
  const Vec3<T> level = frame.up.x == 0 ? Vec3<T>::right() : Vec3<T>::forward();
  frame.forward = cross(frame.up, nearest_axis(project_on_plane(across, frame.up), level));

  // In a frame that is otherwise ours, a joint just behind the ankle is more likely a heel.
  const Real<T> toe = frame.height * (frame.up.z > 0 && frame.forward.y > 0 ? 0.05 : 0.02);
  frame.mirrored = toe_reach(rig, rig.left_foot, frame.forward) < -toe &&
                   toe_reach(rig, rig.right_foot, frame.forward) < -toe;
  if (frame.mirrored) frame.forward = -frame.forward;

  if (frame.height > 25) frame.scale = frame.height > 600 ? 0.001 : 0.01;
  if (frame.height < 0.05) frame.scale = 100;
  frame.astray =
      maximum(length(project_on_plane(feet, frame.up)), dot(feet, frame.up)) > frame.height;
  return frame;
}

template <class T>
Text axis_name(const Vec3<T>& axis) {
  Text name(axis.x + axis.y + axis.z > 0 ? "+" : "-");
  if (axis.z != 0) return name << "Z";
  return name << (axis.x != 0 ? "X" : "Y");
}

/// How it differs from `usual`, as in "is +Y up, faces +Z". Empty if it does not.
template <class T>
Text departures(const RigFrame<T>& frame, const RigFrame<T>& usual = {}) {
  Text list;
  const auto add = [&](bool differs, const Text& how) {
    if (differs) list << (list.empty() ? "" : ", ") << how.view();
  };
  add(dot(frame.up, usual.up) <= 0, Text("is ") << axis_name(frame.up).view() << " up");
  add(dot(frame.forward, usual.forward) <= 0, Text("faces ") << axis_name(frame.forward).view());
  add(frame.mirrored, "is mirrored or has its sides swapped");
  add(frame.scale < 1, frame.scale < 0.005 ? "is in millimetres" : "is in centimetres");
  add(frame.scale > 1, "is 100 times too small");
  add(frame.astray, "is off the origin");
  return list;
}

}  // namespace aimstep::detail
