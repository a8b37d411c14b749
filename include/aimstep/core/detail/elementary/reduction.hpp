// Takes whole quarter turns off an angle of any size, without losing the digits of what is left.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "aimstep/core/detail/elementary/constants.hpp"
#include "aimstep/core/detail/elementary/tools.hpp"
#include "aimstep/core/real.hpp"

namespace aimstep::detail::elementary {

/// The angle `quarters * pi / 2 + rest`, up to whole turns.
template <class W>
struct ReducedAngle {
  Real<W> quarters;  ///< an integer from -2 to 2
  LongReal<W> rest;  ///< within about pi / 4 of zero
};

/// |x| * 2 / pi modulo 4, in units of 2^-190, as six words from the lowest up. For |x| >= 1.
inline std::array<std::uint32_t, 6> quarter_turn_words(Real<double> x) {
  const std::uint64_t bits = bits_of(abs(x));
  const std::array<std::uint64_t, 2> digits{bits & 0xFFFFFFFF, (bits >> 32 & 0xFFFFF) | 0x100000};
  // Earlier bits of 2 / pi only add whole turns, and later ones less than 2^-137.
  const auto first_bit = static_cast<std::size_t>((bits >> 52) - 1013);
  std::array<std::uint32_t, 6> product{};
  for (std::size_t d = 0; d < digits.size(); ++d) {
    std::uint64_t carry = 0;
    for (std::size_t i = d; i < product.size(); ++i) {
      const std::size_t word = first_bit / 32 + 5 - (i - d);
      const std::uint64_t pair =
          std::uint64_t{two_over_pi_words[word]} << 32 | two_over_pi_words[word + 1];
      carry += digits[d] * (pair << first_bit % 32 >> 32) + product[i];
      product[i] = static_cast<std::uint32_t>(carry);
      carry >>= 32;
    }
  }
  return product;
}

/// Payne and Hanek's method, in integers. For |x| >= 1.
template <class T>
ReducedAngle<T> reduce_by_words(Real<T> x) {
  if (!is_finite(x)) return {0, {canonical_nan<T>(), 0}};
  const std::array<std::uint32_t, 6> words = quarter_turn_words(x);
  const Real<T> top = Real<T>(words[5]) * 0x1p-30;
  const Real<T> quarters = nearest_integer(top);
  LongReal<T> fraction{top - quarters, 0};
  Real<T> unit = 0x1p-30;
  for (std::size_t i = 5; i-- > 0;) {
    unit *= 0x1p-32;
    fraction = long_sum(fraction, {words[i] * unit, 0});
  }
  const Real<T> sign = copy_sign(1, x);
  const LongReal<T> rest = long_product(fraction, long_real<T>(quarter_turn));
  return {sign * select(quarters > 2, quarters - 4, quarters), {sign * rest.high, sign * rest.low}};
}

/// Replaces the lanes of `angle` that are not `done`.
template <class W>
AIMSTEP_NOINLINE void reduce_remaining(ReducedAngle<W>& angle, Real<W> x, Mask<W> done) {
  LaneArray<W> quarters = lane_array(angle.quarters);
  LaneArray<W> high = lane_array(angle.rest.high);
  LaneArray<W> low = lane_array(angle.rest.low);
  for (std::size_t i = 0; i < quarters.size(); ++i) {
    if ((lane_bits(done) >> i & 1) != 0) continue;
    const auto lane = reduce_by_words(lane_array(x)[i]);
    quarters[i] = lane.quarters;
    high[i] = lane.rest.high;
    low[i] = lane.rest.low;
  }
  angle = {load_lanes<W>(quarters.data()), {load_lanes<W>(high.data()), load_lanes<W>(low.data())}};
}

/// Cody and Waite's subtraction in three parts, wherever that leaves 60 good bits.
template <class W>
AIMSTEP_INLINE ReducedAngle<W> reduce(Real<W> x) {
  const Real<W> k = nearest_integer(x * two_over_pi);
  const LongReal<W> rough = exact_sum(x - k * quarter_turn_parts[0], -(k * quarter_turn_parts[1]));
  ReducedAngle<W> angle{k - 4 * nearest_integer(k * 0.25),
                        exact_sum(rough.high, rough.low - k * quarter_turn_parts[2])};
  const Mask<W> done = abs(x) < 0x1p20 && abs(angle.rest.high) >= abs(k) * 0x1p-58;
  if (!all_lanes(done)) reduce_remaining(angle, x, done);
  return angle;
}

/// `quarters * pi / 2 + rest`, where `quarters` is a small multiple of 1/2.
template <class W>
AIMSTEP_INLINE Real<W> plus_quarter_turns(Real<W> quarters, Real<W> rest) {
  return quarters * quarter_turn.high + (quarters * quarter_turn.low + rest);
}

/// In [-pi, pi].
template <class W>
Real<W> less_whole_turns(Real<W> x) {
  const ReducedAngle<W> angle = reduce(x);
  const Real<W> rest = angle.rest.high + angle.rest.low;
  return plus_quarter_turns(select(abs(angle.quarters) > 1, copy_sign(2, -rest), angle.quarters),
                            rest);
}

}  // namespace aimstep::detail::elementary
