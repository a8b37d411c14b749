// Correctly rounded floats, by Ziv's strategy: take a quick estimate in double unless it lies too
// close to a tie between two floats, and only then the full double-precision function.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "aimstep/core/detail/elementary/circular.hpp"
#include "aimstep/core/detail/elementary/constants.hpp"
#include "aimstep/core/detail/elementary/tools.hpp"
#include "aimstep/core/real.hpp"

namespace aimstep::detail::elementary {

/// Whether every value within 2^14 double ulps (2^-39 at least) rounds to the same float.
template <class W>
AIMSTEP_INLINE Mask<W> is_clear_of_ties(Real<W> estimate) {
  constexpr std::uint64_t margin = 1 << 14;
  constexpr std::uint64_t tie = 1 << 28;  // a double has 29 more bits than a float
  const auto distance = (bits_of(estimate) + (tie + margin)) & (2 * tie - 2 * margin);
  if constexpr (lane_count<W> == 1) {
    return distance != 0;
  } else {
    return from_bits<W>(distance | one_bits) > 1;
  }
}

/// The estimates of sine and cosine hold below 2^20. They would let a subnormal through.
template <class L>
AIMSTEP_INLINE bool is_ordinary_angle(Real<L> x) {
  const Real<L> size = abs(x);
  return all_lanes(size < 0x1p20 && (size > Strict<float>::least_normal || size <= 0));
}

/// sin x, or with `Cosine` cos x, for a float x; within 2^-43.
template <bool Cosine, class W>
AIMSTEP_INLINE Real<W> sine_estimate(Real<W> x) {
  const Real<W> half_turns = x * inverse_pi_parts[0];
  const Real<W> shifted = (Cosine ? half_turns + 0.5 : half_turns) + integer_shift;
  const Real<W> count = shifted - integer_shift;
  const Real<W> nearest_zero = Cosine ? count - 0.5 : count;
  const Real<W> rest = half_turns - nearest_zero + x * inverse_pi_parts[1];
  const Real<W> negated_if_odd = from_bits<W>(bits_of(rest) ^ bits_of(shifted) << 63);
  return negated_if_odd * polynomial(half_turn_sine_terms, rest * rest);
}

/// For |x| <= 1; within 2^-39.7.
template <class W>
AIMSTEP_INLINE Real<W> arccosine_estimate(Real<W> x) {
  const Real<W> size = abs(x);
  const Real<W> sign = copy_sign(1, x);
  return (1 - sign) * quarter_turn.high + sign * sqrt(1 - size) * polynomial(arccosine_terms, size);
}

/// An argument whose result is so close to a tie that even the full double falls on the wrong side.
/// The check of all 2^32 floats in tests/rounding finds them.
struct HardCase {
  Real<float> argument;
  Real<float> result;
};

template <std::size_t N>
Real<float> rounded(Real<double> value, Real<float> x, const std::array<HardCase, N>& hard_cases) {
  if (is_nan(value)) return canonical_nan<float>();
  for (const HardCase& hard : hard_cases) {
    if (x == hard.argument) return hard.result;
  }
  return real_cast<float>(value);
}

inline constexpr std::array<HardCase, 0> hard_sines{};
inline constexpr std::array<HardCase, 0> hard_cosines{};
inline constexpr std::array<HardCase, 0> hard_tangents{};
inline constexpr std::array<HardCase, 0> hard_arcsines{};
inline constexpr std::array<HardCase, 0> hard_arccosines{};

/// `Full` at any float, correctly rounded.
template <auto Full, const auto& HardCases>
Real<float> rounded_call(Real<float> x) {
  return rounded(Full(widened(flushed(x))), x, HardCases);
}

/// `estimate`, which is valid if `ordinary`, as floats; or failing that `Full` of `x`.
template <auto Full, const auto& HardCases, class L>
AIMSTEP_INLINE Real<L> round_estimate(Real<Wide<L>> estimate, bool ordinary, Real<L> x) {
  if (ordinary && all_lanes(is_clear_of_ties(estimate))) return converted<L>(estimate);
  return lane_by_lane<rounded_call<Full, HardCases>>(x);
}

}  // namespace aimstep::detail::elementary
