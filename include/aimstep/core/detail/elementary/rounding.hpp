// Correctly rounded floats, by Ziv's strategy: take a quick estimate in double unless it lies too
// close to a tie between two floats, and only then the full double-precision function.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "aimstep/core/detail/elementary/circular.hpp"
#include "aimstep/core/detail/elementary/constants.hpp"
#include "aimstep/core/detail/elementary/tools.hpp"
#include "aimstep/core/lanes.hpp"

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
  if constexpr (lane_count<L> == 1) {
    constexpr auto least = 2 * __builtin_bit_cast(std::uint32_t, 0x1p-125F);
    constexpr auto most = 2 * __builtin_bit_cast(std::uint32_t, 0x1p20F);
    const std::uint32_t size = 2 * bits_of(x);
    return size - least < most - least || size == 0;
  } else {
    const Real<L> size = abs(x);
    return all_lanes(size < 0x1p20 && (size > Strict<float>::least_normal || size <= 0));
  }
}

template <std::size_t Index, class W>
AIMSTEP_INLINE Real<W> sine_factor(Real<W> x2) {
  constexpr Quadratic factor = half_turn_sine_factors[Index];
  return (x2 + factor.linear) * x2 + factor.constant;
}

/// sin(pi x) for |x| <= 1/2, where `signed_x` is x or, to negate the result, -x.
template <class W>
AIMSTEP_INLINE Real<W> half_turn_sine(Real<W> x, Real<W> signed_x) {
  const Real<W> x2 = x * x;
  return signed_x * half_turn_sine_scale * sine_factor<0>(x2) *
         (sine_factor<1>(x2) * sine_factor<2>(x2));
}

/// sin x, or with `Cosine` cos x, for a float x below pi / 4.
template <bool Cosine, class W>
AIMSTEP_INLINE Real<W> near_sine(Real<W> x) {
  const Real<W> half_turns = x * inverse_pi;
  const Real<W> rest = Cosine ? 0.5 - abs(half_turns) : half_turns;
  return half_turn_sine(rest, rest);
}

/// sin(x + pi * `phase`) for a float x below 2^20, measured from the nearest zero of the function.
/// The phase is 0 or 1/2; without `Shifted` it is 0 in every lane.
template <bool Shifted, class W>
AIMSTEP_INLINE Real<W> distant_sine(Real<W> x, RealArg<W> phase = 0.5) {
  const Real<W> half_turns = x * inverse_pi_parts[0];
  const Real<W> shifted = (Shifted ? half_turns + phase : half_turns) + integer_shift;
  const Real<W> count = shifted - integer_shift;
  const Real<W> nearest_zero = Shifted ? count - phase : count;
  const Real<W> rest = half_turns - nearest_zero + x * inverse_pi_parts[1];
  return half_turn_sine(rest, from_bits<W>(bits_of(rest) ^ bits_of(shifted) << 63));
}

/// Most angles are small, and one lane can afford to ask.
template <class L>
AIMSTEP_INLINE bool is_near_angle(Real<L> x) {
  return lane_count<L> == 1 && all_lanes(abs(x) < 0.785);
}

/// Within 2^-43.
template <bool Cosine, class L>
AIMSTEP_INLINE Real<Wide<L>> sine_estimate(Real<L> x) {
  return is_near_angle(x) ? near_sine<Cosine>(widened(x)) : distant_sine<Cosine>(widened(x));
}

template <class L>
AIMSTEP_INLINE SinCos<Wide<L>> sin_cos_estimate(Real<L> x) {
  const Real<Wide<L>> wide = widened(x);
  if (is_near_angle(x)) return {near_sine<false>(wide), near_sine<true>(wide)};
  return {distant_sine<false>(wide), distant_sine<true>(wide)};
}

/// The sine and the cosine of one float, in the two lanes of a register.
template <class Pair>
AIMSTEP_INLINE Real<Pair> paired_estimate(Real<float> x) {
  constexpr std::array<Real<double>, 2> phases{0, 0.5};
  return distant_sine<true, Pair>(widened(x), load_lanes<Pair>(phases.data()));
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

inline constexpr std::array<HardCase, 0> no_hard_cases{};
inline constexpr std::array<HardCase, 2> hard_sines{
    {{0x1.33333p13, -0x1.63f4bap-2}, {-0x1.33333p13, 0x1.63f4bap-2}}};
inline constexpr std::array<HardCase, 4> hard_cosines{{{0x1.3170fp63, 0x1.fe2976p-1},
                                                       {-0x1.3170fp63, 0x1.fe2976p-1},
                                                       {0x1.2b9622p67, 0x1.f0285ep-1},
                                                       {-0x1.2b9622p67, 0x1.f0285ep-1}}};
inline constexpr std::array<HardCase, 2> hard_arccosines{
    {{0x1.110b46p-26, 0x1.921fb6p0}, {0x1.04c444p-12, 0x1.920f6ap0}}};

/// `Full` at any float, correctly rounded.
template <auto Full, const auto& HardCases>
Real<float> rounded_call(Real<float> x) {
  for (const HardCase& hard : HardCases) {
    if (bits_of(x) == bits_of(hard.argument)) return hard.result;
  }
  const Real<double> value = Full(widened(flushed(x)));
  return is_nan(value) ? canonical_nan<float>() : real_cast<float>(value);
}

/// `estimate`, which is valid if `ordinary`, as floats; or failing that `Full` of `x`.
template <auto Full, const auto& HardCases, class L>
AIMSTEP_INLINE Real<L> round_estimate(Real<Wide<L>> estimate, bool ordinary, Real<L> x) {
  if (ordinary && all_lanes(is_clear_of_ties(estimate))) return converted<L>(estimate);
  return lane_by_lane<rounded_call<Full, HardCases>>(x);
}

template <class T>
AIMSTEP_NOINLINE SinCos<T> rounded_sin_cos(Real<T> x) {
  return {rounded_call<wide_sin<double>, hard_sines>(x),
          rounded_call<wide_cos<double>, hard_cosines>(x)};
}

}  // namespace aimstep::detail::elementary
