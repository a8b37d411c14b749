#pragma once

#include <array>
#include <cstddef>

#include "aimstep/core/blend.hpp"

namespace aimstep {

/// 3x^2 - 2x^3, for x in [0, 1].
template <class T>
inline Real<T> smoothstep(Real<T> x) {
  return x * x * (3 - 2 * x);
}

/// 6t^5 - 15t^4 + 10t^3, for t in [0, 1].
template <class T>
inline Real<T> quintic(Real<T> t) {
  return t * t * t * (t * (t * 6 - 15) + 10);
}

/// The height at `x` of the cubic Bezier from (0, 0) to (1, 1) with these two control points, whose
/// x must lie in [0, 1].
template <class T>
Real<T> cubic_bezier(const Vec2<T>& first, const Vec2<T>& second, RealArg<T> x) {
  if (x <= 0 || x >= 1) return clamp(x, 0, 1);
  const auto along = [](Real<T> a, Real<T> b, Real<T> s) {
    return 3 * (1 - s) * s * lerp(a, b, s) + s * s * s;
  };
  Real<T> s = 0.5;
  Real<T> stride = 0.25;
  for (int bit = 0; bit < 24; ++bit) {  // bisection: Newton's method stalls on a flat tangent
    s += along(first.x, second.x, s) < x ? stride : -stride;
    stride *= 0.5;
  }
  return along(first.y, second.y, s);
}

/// The line through `points`, whose x must rise strictly; level beyond the ends. Works on lanes.
template <class T, class Scalar, std::size_t N>
inline Real<T> piecewise_linear(const std::array<Vec2<Scalar>, N>& points, Real<T> x) {
  Real<T> y = points[0].y;
  for (std::size_t i = 1; i < N; ++i) {
    const Vec2<Scalar>& from = points[i - 1];
    const Real<Scalar> slope = (points[i].y - from.y) / (points[i].x - from.x);
    y = select(x >= from.x, from.y + (x - from.x) * slope, y);
  }
  return select(x < points[N - 1].x, y, points[N - 1].y);
}

}  // namespace aimstep
