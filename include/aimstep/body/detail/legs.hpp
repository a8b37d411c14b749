// A skeleton names only its feet. The hip and the knee follow from its rest pose.
#pragma once

#include "aimstep/body/skeleton.hpp"

namespace aimstep::detail {

struct Leg {
  JointIndex hip = no_joint;
  JointIndex knee = no_joint;  ///< stays so if the foot has no two joints of its own above it
  JointIndex foot = no_joint;
};

/// True for the joint itself too.
template <class T>
bool hangs_from(const Skeleton<T>& rig, JointIndex joint, JointIndex top) {
  for (std::size_t i = 0; i < rig.size() && joint != no_joint && joint != top; ++i) {
    joint = rig.joints[joint].parent;
  }
  return joint == top;
}

/// Of the joints that only this foot hangs from, the hip is the highest that is above it rather
/// than in the middle of the pelvis, and the knee is the one nearest half way down.
template <class T>
Leg leg_of(const Skeleton<T>& rig, JointIndex foot) {
  const JointIndex other = foot == rig.left_foot ? rig.right_foot : rig.left_foot;
  const auto place = [&](JointIndex joint) { return rig.rest[joint].position; };
  BoundedArray<JointIndex, 8> chain;
  JointIndex above = rig.joints[foot].parent;
  while (above != no_joint && !hangs_from(rig, other, above) && chain.push_back(above)) {
    above = rig.joints[above].parent;
  }
  std::size_t count = chain.size();
  for (; count > 2; --count) {
    const Vec3<T> bone = place(chain[count - 2]) - place(chain[count - 1]);
    if (-bone.z > abs(bone.x)) break;
  }
  if (count < 2) return {no_joint, no_joint, foot};

  Leg leg{chain[count - 1], chain[0], foot};
  const Vec3<T> middle = (place(leg.hip) + place(foot)) / 2;
  for (std::size_t i = 1; i + 1 < count; ++i) {
    if (distance(place(chain[i]), middle) < distance(place(leg.knee), middle)) leg.knee = chain[i];
  }
  return leg;
}

}  // namespace aimstep::detail
