// The circular functions and their inverses in double precision, on lanes of doubles.
#pragma once

#include "aimstep/core/detail/elementary/constants.hpp"
#include "aimstep/core/detail/elementary/reduction.hpp"
#include "aimstep/core/detail/elementary/tools.hpp"
#include "aimstep/core/real.hpp"

namespace aimstep {

template <class T = float>
struct SinCos {
  Real<T> sin{};
  Real<T> cos{};
};

namespace detail::elementary {

/// For an angle within pi / 4 of zero.
template <class W>
AIMSTEP_INLINE SinCos<W> small_sin_cos(const LongReal<W>& angle) {
  const Real<W> x = angle.high;
  const Real<W> x2 = x * x;
  const Real<W> drop = 0.5 * x2;
  const Real<W> rough_cos = 1 - drop;
  const Real<W> cos_rest = (1 - rough_cos) - drop - x * angle.low;
  return {x + (x * x2 * polynomial(sine_terms, x2) + angle.low * rough_cos),
          rough_cos + (x2 * x2 * polynomial(cosine_terms, x2) + cos_rest)};
}

template <class W>
SinCos<W> wide_sin_cos(Real<W> x) {
  const ReducedAngle<W> angle = reduce(x);
  const SinCos<W> rest = small_sin_cos(angle.rest);
  const Real<W> quarters = angle.quarters;
  const Mask<W> odd = abs(quarters) == 1;
  const Real<W> even_sign = 1 - abs(quarters);
  const Real<W> sine = select(odd, quarters * rest.cos, even_sign * rest.sin);
  const Real<W> cosine = select(odd, -quarters * rest.sin, even_sign * rest.cos);
  const Mask<W> finite = is_finite(x);
  return {select(finite, select(abs(x) < 0x1p-27, flushed(x), sine), canonical_nan<double>()),
          select(finite, cosine, canonical_nan<double>())};
}

template <class W>
Real<W> wide_sin(Real<W> x) {
  return wide_sin_cos(x).sin;
}

template <class W>
Real<W> wide_cos(Real<W> x) {
  return wide_sin_cos(x).cos;
}

template <class W>
Real<W> wide_tan(Real<W> x) {
  const SinCos<W> both = wide_sin_cos(x);
  return select(is_finite(x), both.sin / both.cos, canonical_nan<double>());
}

/// asin x up to |x| = 1/2, and beyond that acos |x|: each where it is well conditioned.
template <class W>
AIMSTEP_INLINE Real<W> central_angle(Real<W> x, Mask<W> outer) {
  const Real<W> square = select(outer, 0.5 - 0.5 * abs(x), x * x);
  const Real<W> sine = select(outer, 2 * sqrt(square), x);
  return sine + sine * square * polynomial(arcsine_terms, square);
}

template <class W>
Real<W> wide_asin(Real<W> x) {
  const Mask<W> outer = abs(x) > 0.5;
  const Real<W> angle = central_angle(flushed(x), outer);
  const Real<W> size = select(outer, plus_quarter_turns<W>(1, -angle), angle);
  return select(abs(x) <= 1, copy_sign(size, x), canonical_nan<double>());
}

template <class W>
Real<W> wide_acos(Real<W> x) {
  const Mask<W> outer = abs(x) > 0.5;
  const Real<W> angle = central_angle(x, outer);
  const Real<W> sign = copy_sign(1, x);
  const Real<W> result =
      plus_quarter_turns(select(outer, 1 - sign, 1), select(outer, sign * angle, -angle));
  return select(abs(x) <= 1, result, canonical_nan<double>());
}

/// For a point whose coordinates' sum, difference and ratio are each zero or normal.
template <class W>
AIMSTEP_INLINE Real<W> ordinary_atan2(Real<W> y, Real<W> x) {
  const Real<W> rise = minimum(abs(y), abs(x));
  const Real<W> run = maximum(abs(y), abs(x));
  // Past tan(pi / 8), measure from the diagonal.
  const Mask<W> diagonal = rise > run * 0.4142;
  const Real<W> slope = select(diagonal, rise - run, rise) / select(diagonal, rise + run, run);
  const Real<W> slope2 = slope * slope;
  const Real<W> rest = slope + slope * slope2 * polynomial(arctangent_terms, slope2);
  // Mirror the first octant in the diagonal if the point is steep, then in the y axis if x < 0.
  const Real<W> level = copy_sign(1, abs(x) - abs(y));
  const Real<W> side = copy_sign(1, x);
  const Real<W> from_y_axis = level * select(diagonal, Real<W>(0.5), 0) - (0.5 + 0.5 * level);
  return copy_sign(plus_quarter_turns(1 + side * from_y_axis, side * level * rest), y);
}

/// Moves any point to an ordinary one at the same angle.
template <class T>
Real<T> any_atan2(Real<T> y, Real<T> x) {
  if (is_nan(y) || is_nan(x)) return canonical_nan<T>();
  Real<double> height = widened(flushed(abs(y)));
  Real<double> width = widened(flushed(abs(x)));
  if (!is_finite(y) || !is_finite(x)) {
    height = is_finite(y) ? 0 : 1;
    width = is_finite(x) ? 0 : 1;
  } else if (height * 0x1p1022 < width || height == 0) {
    height = 0;
    width = 1;
  } else if (width * 0x1p1022 < height) {
    height = 1;
    width = 0;
  }
  const Real<double> scale = maximum(height, width) > 4 ? 0.25 : 0x1p60;
  return real_cast<T>(
      ordinary_atan2(copy_sign(height * scale, widened(y)), copy_sign(width * scale, widened(x))));
}

}  // namespace detail::elementary
}  // namespace aimstep
