// `smooth` and `approach` are different response models; neither stands in for the other.
#pragma once

#include "aimstep/core/vector.hpp"

namespace aimstep {

/// Springs and smoothers this close to their goal take it. Otherwise they would decay into
/// subnormals, where the host's flush-to-zero mode changes the bits.
inline constexpr double rest_threshold = 1e-9;

template <class T>
inline Real<T> lerp(Real<T> a, RealArg<T> b, RealArg<T> t) {
  return (1 - t) * a + t * b;
}

template <class T>
inline Vec2<T> lerp(const Vec2<T>& a, const Vec2<T>& b, RealArg<T> t) {
  return {lerp(a.x, b.x, t), lerp(a.y, b.y, t)};
}

template <class T>
inline Vec3<T> lerp(const Vec3<T>& a, const Vec3<T>& b, RealArg<T> t) {
  return {lerp(a.x, b.x, t), lerp(a.y, b.y, t), lerp(a.z, b.z, t)};
}

/// Proportional: covers `rate * dt` of the gap, at most all of it.
template <class T>
inline Real<T> smooth(Real<T> x, RealArg<T> goal, RealArg<T> rate, RealArg<T> dt) {
  if (dt > 0 && abs(goal - x) < rest_threshold) return goal;
  return x + clamp(rate * dt, 0, 1) * (goal - x);
}

/// Each component at its own rate.
template <class T>
inline Vec3<T> smooth(const Vec3<T>& v, const Vec3<T>& goal, const Vec3<T>& rates, RealArg<T> dt) {
  return {smooth(v.x, goal.x, rates.x, dt), smooth(v.y, goal.y, rates.y, dt),
          smooth(v.z, goal.z, rates.z, dt)};
}

/// Constant speed: moves by at most `rate * dt`, and lands exactly on the goal.
template <class T>
inline Real<T> approach(Real<T> x, RealArg<T> goal, RealArg<T> rate, RealArg<T> dt) {
  const Real<T> limit = rate * dt;
  return clamp(goal, x - limit, x + limit);
}

}  // namespace aimstep
