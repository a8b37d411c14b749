// Yaw 0 looks along +Y and grows to the right; pitch grows upward. Radians throughout.
#pragma once

#include "aimstep/core/elementary.hpp"
#include "aimstep/core/vector.hpp"

namespace aimstep {

template <class T>
inline Real<T> radians(Real<T> angle_deg) {
  return angle_deg * pi / 180;
}

template <class T>
inline Real<T> degrees(Real<T> angle) {
  return angle * 180 / pi;
}

template <class T>
inline Vec3<T> direction_of(Real<T> yaw, RealArg<T> pitch) {
  const SinCos<T> turn = sin_cos(yaw);
  const SinCos<T> lift = sin_cos(pitch);
  return {turn.sin * lift.cos, turn.cos * lift.cos, lift.sin};
}

/// A stick's right and forward, as a level vector in the world.
template <class T>
Vec3<T> move_wish(const Vec2<T>& move, RealArg<T> control_yaw) {
  const SinCos<T> turn = sin_cos(control_yaw);
  return Vec3<T>{turn.sin, turn.cos, 0} * move.y + Vec3<T>{turn.cos, -turn.sin, 0} * move.x;
}

/// 0 for a vertical or zero vector.
template <class T>
inline Real<T> yaw_of(const Vec3<T>& direction) {
  return length(flat(direction)) > negligible_length ? atan2(direction.x, direction.y) : Real<T>(0);
}

template <class T>
inline Real<T> pitch_of(const Vec3<T>& direction) {
  return atan2(direction.z, length(flat(direction)));
}

/// In [0, pi], and 0 if either is zero. Unlike acos of a dot product, it is exact near 0.
template <class T>
inline Real<T> angle_between(const Vec3<T>& a, const Vec3<T>& b) {
  const Real<T> across = length(cross(a, b));
  return atan2(across > negligible_length ? across : Real<T>(0), dot(a, b) + 0);
}

}  // namespace aimstep
