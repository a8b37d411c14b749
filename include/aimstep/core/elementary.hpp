// Elementary functions with the same bits everywhere, for Real<T> of a scalar or of lanes.
//
// In float, sin, cos, tan, asin and acos are correctly rounded, and atan2 and pow are within 1 ulp.
// In double, all are within 4 ulp. Special values are C's, but a subnormal argument or result
// counts as zero, and a NaN result is always the positive quiet NaN.
#pragma once

#include <type_traits>

#include "aimstep/core/detail/elementary/circular.hpp"
#include "aimstep/core/detail/elementary/power.hpp"
#include "aimstep/core/detail/elementary/reduction.hpp"
#include "aimstep/core/detail/elementary/rounding.hpp"
#include "aimstep/core/detail/elementary/tools.hpp"
#include "aimstep/core/real.hpp"

namespace aimstep {

inline constexpr double pi = 3.14159265358979323846;
inline constexpr double two_pi = 6.28318530717958647693;
inline constexpr double half_pi = 1.57079632679489661923;

template <class T>
inline Real<T> sin(Real<T> x) {
  using namespace detail::elementary;
  if constexpr (holds_floats<T>) {
    const auto estimate = sine_estimate<false>(x);
    return round_estimate<wide_sin<double>, hard_sines>(estimate, is_ordinary_angle(x), x);
  } else {
    return wide_sin(x);
  }
}

template <class T>
inline Real<T> cos(Real<T> x) {
  using namespace detail::elementary;
  if constexpr (holds_floats<T>) {
    const auto estimate = sine_estimate<true>(x);
    return round_estimate<wide_cos<double>, hard_cosines>(estimate, all_lanes(abs(x) < 0x1p20), x);
  } else {
    return wide_cos(x);
  }
}

/// The bits of `sin(x)` and `cos(x)`.
template <class T>
inline SinCos<T> sin_cos(Real<T> x) {
  using namespace detail::elementary;
  if constexpr (std::is_same_v<T, float> && detail::fills_register<double, 2>) {
    const auto estimate = paired_estimate<Lanes<Wide<T>, 2>>(x);
    const auto [sine, cosine] = lane_array(estimate);
    if (!is_ordinary_angle(x) || !is_clear_of_ties(sine) || !is_clear_of_ties(cosine))
      return rounded_sin_cos(x);
    return {detail::converted<T>(sine), detail::converted<T>(cosine)};
  } else if constexpr (holds_floats<T>) {
    const auto estimate = sin_cos_estimate(x);
    const bool ordinary = is_ordinary_angle(x);
    return {round_estimate<wide_sin<double>, hard_sines>(estimate.sin, ordinary, x),
            round_estimate<wide_cos<double>, hard_cosines>(estimate.cos, ordinary, x)};
  } else {
    return wide_sin_cos(x);
  }
}

template <class T>
inline Real<T> tan(Real<T> x) {
  using namespace detail::elementary;
  if constexpr (holds_floats<T>) {
    const auto estimate = sin_cos_estimate(x);
    return round_estimate<wide_tan<double>, no_hard_cases>(estimate.sin / estimate.cos,
                                                           is_ordinary_angle(x), x);
  } else {
    return wide_tan(x);
  }
}

/// In [-pi / 2, pi / 2]; NaN beyond |x| = 1, so clamp a dot product first.
template <class T>
inline Real<T> asin(Real<T> x) {
  using namespace detail::elementary;
  if constexpr (holds_floats<T>) {
    const auto estimate = wide_asin(widened(detail::flushed(x)));
    return round_estimate<wide_asin<double>, no_hard_cases>(estimate, all_lanes(abs(x) <= 1), x);
  } else {
    return wide_asin(x);
  }
}

/// In [0, pi]; NaN beyond |x| = 1, so clamp a dot product first.
template <class T>
inline Real<T> acos(Real<T> x) {
  using namespace detail::elementary;
  if constexpr (holds_floats<T>) {
    const auto estimate = arccosine_estimate(widened(x));
    return round_estimate<wide_acos<double>, hard_arccosines>(estimate, all_lanes(abs(x) <= 1), x);
  } else {
    return wide_acos(x);
  }
}

/// The angle of the point (x, y) from the x axis, in [-pi, pi].
template <class T>
inline Real<T> atan2(Real<T> y, RealArg<T> x) {
  using namespace detail::elementary;
  // In this order of arguments, a NaN reaches one of the two.
  const Real<T> lesser = minimum(abs(x), abs(y));
  const Real<T> greater = maximum(abs(y), abs(x));
  if (all_lanes(greater < 0x1p60 && greater > 0x1p-60 && (lesser > 0x1p-60 || lesser <= 0))) {
    return detail::converted<T>(ordinary_atan2(widened(y), widened(x)));
  }
  return lane_by_lane<any_atan2<LaneScalar<T>>>(y, x);
}

/// For a positive x, `pow(x, 0.5)` has the bits of `sqrt(x)`.
template <class T>
inline Real<T> pow(Real<T> x, RealArg<T> y) {
  using namespace detail::elementary;
  constexpr double least = detail::Strict<LaneScalar<T>>::least_normal;
  if (all_lanes(x >= least && is_finite(x + y))) return ordinary_pow(x, y);
  return lane_by_lane<any_pow<LaneScalar<T>>>(x, y);
}

template <class T>
inline Real<T> floor(Real<T> x) {
  using namespace detail::elementary;
  const Real<T> normal = detail::flushed(x);
  const Real<T> whole = whole_number(normal);
  const Real<T> below = select(whole > normal, whole - 1, whole);
  return select(below <= normal, below, canonical_nan<LaneScalar<T>>());
}

/// The same angle in (-pi, pi], with pi rounded to T. One already there keeps its bits; -pi gives
/// pi.
template <class T>
inline Real<T> wrap(Real<T> angle) {
  using namespace detail::elementary;
  const Real<T> half_turn = pi;
  const Mask<T> inside = angle > -half_turn && angle <= half_turn;
  if (all_lanes(inside)) return angle;
  const Real<T> turned = detail::converted<T>(less_whole_turns(widened(angle)));
  const Real<T> outside = select(turned <= -half_turn || angle == -half_turn, half_turn, turned);
  return select(inside, angle, select(is_finite(angle), outside, canonical_nan<LaneScalar<T>>()));
}

}  // namespace aimstep
