#pragma once

#include "aimstep/core/quaternion.hpp"

namespace aimstep::detail {

/// Loose enough for a rotation printed to three decimals. False for a NaN.
template <class T>
inline Mask<T> is_unit_rotation(const Quat<T>& q) {
  return abs(dot(q, q) - 1) <= 0.004;
}

/// The rotation that takes X, Y and Z to these perpendicular unit vectors.
template <class T>
inline Quat<T> rotation_from_axes(const Vec3<T>& x, const Vec3<T>& y, const Vec3<T>& z) {
  // Each branch is the quaternion times one of its components, which is at least 1/2 there.
  if (z.z >= 0) {
    return normalize(x.x + y.y >= 0
                         ? Quat<T>{y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}
                         : Quat<T>{z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x});
  }
  return normalize(x.x >= y.y ? Quat<T>{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y}
                              : Quat<T>{x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z});
}

/// The rotation that takes one pair of perpendicular unit vectors to another.
template <class T>
inline Quat<T> rotation_between_pairs(const Vec3<T>& from_a, const Vec3<T>& from_b,
                                      const Vec3<T>& to_a, const Vec3<T>& to_b) {
  const Vec3<T> from_c = cross(from_a, from_b);
  const Vec3<T> to_c = cross(to_a, to_b);
  return rotation_from_axes(to_a * from_a.x + to_b * from_b.x + to_c * from_c.x,
                            to_a * from_a.y + to_b * from_b.y + to_c * from_c.y,
                            to_a * from_a.z + to_b * from_b.z + to_c * from_c.z);
}

/// A unit vector square to both `axis`, which is unit, and `toward`. Where they are in line,
/// `toward` is replaced by the level direction to the right of the axis.
template <class T>
inline Vec3<T> hinge_across(const Vec3<T>& toward, const Vec3<T>& axis) {
  Vec3<T> hinge = cross(toward, axis);
  const Real<T> scale = dot(toward, toward);
  Real<T> size = dot(hinge, hinge);
  if (size <= 0.01 * scale) {  // rounding has left a part along the axis
    hinge = project_on_plane(hinge, axis);
    size = dot(hinge, hinge);
  }
  if (size > maximum(1e-10 * scale, 1e-24)) return hinge * (1 / sqrt(size));
  return normalize_or(cross(right_of(axis), axis), Vec3<T>::up());
}

}  // namespace aimstep::detail
