// x^y as 2^(y log2 x), with no tables: in doubles for a float, in pairs of doubles for a double.
#pragma once

#include <cstdint>

#include "aimstep/core/detail/elementary/constants.hpp"
#include "aimstep/core/detail/elementary/tools.hpp"
#include "aimstep/core/real.hpp"

namespace aimstep::detail::elementary {

/// `integer_shift` + 1023, the bias of a double's exponent field.
inline constexpr double exponent_shift = 0x1.80000000003FFp52;

/// `fraction * 2^exponent`, with the fraction between sqrt(1/2) and sqrt(2).
template <class W>
struct Binade {
  Real<W> fraction;
  Real<W> exponent;
};

template <class W>
AIMSTEP_INLINE Binade<W> binade_of(Real<W> positive) {
  constexpr std::uint64_t root_half_bits = 0x3FE6A09E667F3BCD;
  constexpr std::uint64_t integer_shift_bits = 0x4338000000000000;
  const auto bits = bits_of(positive) + (one_bits - root_half_bits);
  return {from_bits<W>((bits & ~Strict<double>::exponent_bits) + root_half_bits),
          from_bits<W>(bits >> 52 | integer_shift_bits) - exponent_shift};
}

/// 2^k for an integer k; zero below the normal doubles and infinity above them.
template <class W>
AIMSTEP_INLINE Real<W> power_of_two(Real<W> k) {
  return from_bits<W>(bits_of(clamp(k, -1023, 1024) + exponent_shift) << 52);
}

/// Within 2^-29, for rounding to a float; zero where that would be subnormal.
template <class W>
AIMSTEP_INLINE Real<W> short_pow(Real<W> x, Real<W> y) {
  const Binade<W> base = binade_of(x);
  const Real<W> s = (base.fraction - 1) / (base.fraction + 1);
  const Real<W> exponent = y * base.exponent + y * s * polynomial(short_log2_terms, s * s);
  const Real<W> limited = clamp(exponent, -126, 129);
  const Real<W> shifted = limited + integer_shift;
  const Real<W> rest = limited - (shifted - integer_shift);
  const Real<W> fraction = 1 + rest * polynomial(short_exp2_terms, rest);
  const Real<W> power = from_bits<W>(bits_of(fraction) + (bits_of(shifted) << 52));
  return select(exponent > -126.0000001, power, 0);
}

template <class W>
LongReal<W> long_log2(Real<W> x) {
  const Binade<W> base = binade_of(x);
  const Real<W> above = base.fraction - 1;
  const LongReal<W> below = exact_sum<W>(base.fraction, 1);
  const Real<W> ratio = above / below.high;
  const LongReal<W> back = long_product({ratio, 0}, below);
  const LongReal<W> s{ratio, (above - back.high - back.low) / below.high};
  const LongReal<W> s2 = long_product(s, s);
  LongReal<W> sum{s2.high * polynomial(log2_terms, s2.high), 0};
  sum = long_product(s2, long_sum(long_real<W>(log2_third), sum));
  sum = long_product(s, long_sum(long_real<W>(log2_first), sum));
  return long_sum({base.exponent, 0}, sum);
}

template <class W>
Real<W> long_exp2(const LongReal<W>& x) {
  const Real<W> limited = clamp(x.high, -1100, 1100);
  const Real<W> k = nearest_integer(limited);
  const LongReal<W> rest = exact_sum(limited - k, select(limited == x.high, x.low, 0));
  LongReal<W> sum{rest.high * polynomial(exp2_terms, rest.high), 0};
  sum = long_product(rest, long_sum(long_real<W>(exp2_second), sum));
  sum = long_product(rest, long_sum(long_real<W>(exp2_first), sum));
  sum = long_sum({1, 0}, sum);
  // With the fraction in [1, 2), scaling it is exact or gives zero or infinity, never a subnormal.
  const Real<W> fraction = sum.high + sum.low;
  const Real<W> borrow = select(fraction < 1, Real<W>(1), 0);
  return (fraction + fraction * borrow) * power_of_two(k - borrow);
}

/// For a positive normal x and a finite y.
template <class L>
AIMSTEP_INLINE Real<L> ordinary_pow(Real<L> x, Real<L> y) {
  const Mask<L> root = y == 0.5;
  if (all_lanes(root)) return sqrt(x);
  Real<L> power;
  if constexpr (holds_floats<L>) {
    power = converted<L>(short_pow(widened(x), widened(y)));
  } else {
    // Beyond 2^70 every result is already 0, 1 or infinite, and the product could overflow.
    power = long_exp2(long_product({clamp(y, -0x1p70, 0x1p70), 0}, long_log2(x)));
  }
  return any_lane(root) ? select(root, sqrt(x), power) : power;
}

/// The nearest integer, with the sign of `x`.
template <class L>
AIMSTEP_INLINE Real<L> whole_number(Real<L> x) {
  const Real<L> all_whole = holds_floats<L> ? 0x1p23 : 0x1p52;
  return select(abs(x) < all_whole, copy_sign(abs(x) + all_whole - all_whole, x), x);
}

/// With the special values of C's `pow`.
template <class T>
Real<T> any_pow(Real<T> base, Real<T> exponent) {
  const Real<T> x = flushed(base);
  const Real<T> y = flushed(exponent);
  if (x == 1 || y == 0) return 1;
  if (is_nan(x) || is_nan(y)) return canonical_nan<T>();
  const Real<T> size = abs(x);
  const bool whole = whole_number(y) == y;
  Real<T> power = 1;
  if (size > 0 && is_finite(x) && is_finite(y)) {
    if (x < 0 && !whole) return canonical_nan<T>();
    power = ordinary_pow(size, y);
  } else if (size != 1) {
    power = select((size > 1) == (y > 0), positive_infinity<T>(), 0);
  }
  const bool odd = whole && whole_number(y * 0.5) != y * 0.5;
  return odd ? copy_sign(power, x) : power;
}

}  // namespace aimstep::detail::elementary
