// What the elementary functions share. L is any lane type; W is one whose lanes are doubles.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "aimstep/core/detail/elementary/constants.hpp"
#include "aimstep/core/real.hpp"

namespace aimstep::detail::elementary {

template <class L>
inline constexpr bool holds_floats = std::is_same_v<LaneScalar<L>, float>;

template <class L>
using Wide = typename Strict<L>::template With<double>;

template <class L>
AIMSTEP_INLINE Real<Wide<L>> widened(Real<L> x) {
  return converted<Wide<L>>(x);
}

/// The one NaN that is ever returned: processors disagree about the sign of a computed one.
template <class T>
AIMSTEP_INLINE Real<T> canonical_nan() {
  return from_bits<T>(Strict<T>::exponent_bits | Strict<T>::exponent_bits >> 1);
}

template <class T>
AIMSTEP_INLINE Real<T> positive_infinity() {
  return from_bits<T>(Strict<T>::exponent_bits);
}

template <class T>
AIMSTEP_INLINE bool is_nan(Real<T> x) {
  return Strict<T>::is_nan(x.raw());
}

inline constexpr std::uint64_t one_bits = 0x3FF0000000000000;  ///< the double 1

/// Adding this rounds a double below 2^51 to an integer, left in the low bits of the sum.
inline constexpr double integer_shift = 0x1.8p52;

template <class W>
AIMSTEP_INLINE Real<W> nearest_integer(Real<W> x) {
  return (x + integer_shift) - integer_shift;
}

/// `Count` terms from `First` on. `squares` holds x, x^2, x^4 and x^8.
template <std::size_t First, std::size_t Count, class W, std::size_t N>
AIMSTEP_INLINE Real<W> partial_polynomial(const std::array<Real<double>, N>& terms,
                                          const std::array<Real<W>, 4>& squares) {
  if constexpr (Count == 1) {
    return std::get<First>(terms);
  } else {
    constexpr std::size_t level = int{Count > 2} + int{Count > 4} + int{Count > 8};
    constexpr std::size_t half = std::size_t{1} << level;
    return partial_polynomial<First + half, Count - half>(terms, squares) *
               std::get<level>(squares) +
           partial_polynomial<First, half>(terms, squares);
  }
}

/// By Estrin's scheme, whose chain of dependent operations is the shortest.
template <class W, std::size_t N>
AIMSTEP_INLINE Real<W> polynomial(const std::array<Real<double>, N>& terms, Real<W> x) {
  static_assert(N <= 16);
  const Real<W> x2 = x * x;
  const Real<W> x4 = x2 * x2;
  return partial_polynomial<0, N, W>(terms, {x, x2, x4, x4 * x4});
}

template <class L>
using LaneArray = std::array<Real<LaneScalar<L>>, static_cast<std::size_t>(lane_count<L>)>;

template <class L>
AIMSTEP_INLINE LaneArray<L> lane_array(Real<L> x) {
  LaneArray<L> lanes{};
  store_lanes(lanes.data(), x);
  return lanes;
}

/// Calls a scalar function on each lane in turn: the way for rare arguments.
template <auto Function, class L, class... More>
AIMSTEP_NOINLINE Real<L> lane_by_lane(Real<L> x, More... more) {
  LaneArray<L> lanes = lane_array(x);
  for (std::size_t i = 0; i < lanes.size(); ++i)
    lanes[i] = Function(lanes[i], lane_array(more)[i]...);
  return load_lanes<L>(lanes.data());
}

/// A number of about 100 bits as the unevaluated sum of two doubles (Dekker, 1971).
template <class W>
struct LongReal {
  Real<W> high;
  Real<W> low;
};

template <class W>
AIMSTEP_INLINE LongReal<W> long_real(LongConstant constant) {
  return {constant.high, constant.low};
}

template <class W>
AIMSTEP_INLINE LongReal<W> exact_sum(Real<W> a, Real<W> b) {
  const Real<W> sum = a + b;
  const Real<W> b_part = sum - a;
  return {sum, (a - (sum - b_part)) + (b - b_part)};
}

/// Two parts of at most 26 bits each.
template <class W>
AIMSTEP_INLINE LongReal<W> halved_digits(Real<W> x) {
  const Real<W> scaled = x * 0x8000001;
  const Real<W> high = scaled - (scaled - x);
  return {high, x - high};
}

template <class W>
inline LongReal<W> exact_product(Real<W> a, Real<W> b) {
  const LongReal<W> p = halved_digits(a);
  const LongReal<W> q = halved_digits(b);
  const Real<W> product = a * b;
  return {product, p.high * q.high - product + p.high * q.low + p.low * q.high + p.low * q.low};
}

template <class W>
inline LongReal<W> long_sum(const LongReal<W>& a, const LongReal<W>& b) {
  const LongReal<W> sum = exact_sum(a.high, b.high);
  return {sum.high, sum.low + (a.low + b.low)};
}

template <class W>
inline LongReal<W> long_product(const LongReal<W>& a, const LongReal<W>& b) {
  const LongReal<W> product = exact_product(a.high, b.high);
  return {product.high, product.low + (a.high * b.low + a.low * b.high)};
}

}  // namespace aimstep::detail::elementary
