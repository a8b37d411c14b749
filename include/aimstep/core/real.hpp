// Real<T>: a float or double whose arithmetic gives the same bits under any compiler flags.
#pragma once

#include <cstdint>
#include <type_traits>

#include "aimstep/core/detail/strict.hpp"

namespace aimstep {

namespace detail {

template <class T>
struct Identity {
  using Type = T;
};

/// What may stand beside a Real<T>: a plain number or, for lanes, one scalar for all of them.
template <class T, class Other>
using IfOperand = std::enable_if_t<std::is_arithmetic_v<Other> ||
                                       (!std::is_same_v<T, typename Strict<T>::Scalar> &&
                                        std::is_same_v<Other, Real<typename Strict<T>::Scalar>>),
                                   int>;

}  // namespace detail

/// A Real<T> parameter that takes no part in deducing T, so callers may pass a plain number.
template <class T>
using RealArg = typename detail::Identity<Real<T>>::Type;

/// The result of a comparison: bool, or one truth value per lane.
template <class T>
using Mask = typename detail::Strict<T>::Mask;

/// Built from any number, rounded once to T, with a subnormal taken as zero. Converts back to T.
template <class T = float>
class Real {
 public:
  Real() = default;

  template <class Number, detail::IfOperand<T, Number> = 0>
  AIMSTEP_INLINE constexpr Real(Number number) : value_(detail::Strict<T>::from_number(number)) {}

  /// Keeps every bit of `value`, subnormal or not.
  AIMSTEP_INLINE static constexpr Real exactly(T value) { return Real(value, Exactly{}); }

  AIMSTEP_INLINE constexpr T raw() const { return value_; }

#if !defined(AIMSTEP_AUDIT)  // without it, libm and built-in arithmetic cannot reach a formula
  AIMSTEP_INLINE constexpr operator T() const {
    return value_;
  }
#endif

  AIMSTEP_INLINE Real& operator+=(Real other) {
    return *this = *this + other;
  }
  AIMSTEP_INLINE Real& operator-=(Real other) {
    return *this = *this - other;
  }
  AIMSTEP_INLINE Real& operator*=(Real other) {
    return *this = *this * other;
  }
  AIMSTEP_INLINE Real& operator/=(Real other) {
    return *this = *this / other;
  }

 private:
  struct Exactly {};
  AIMSTEP_INLINE constexpr Real(T value, Exactly /*tag*/) : value_(value) {}

  // Unoptimised, going through `raw` and `exactly` would triple the cost of each operation.
  // clang-format off
  template <class U> friend Real<U> operator+(Real<U> a, Real<U> b);
  template <class U> friend Real<U> operator-(Real<U> a, Real<U> b);
  template <class U> friend Real<U> operator*(Real<U> a, Real<U> b);
  template <class U> friend Real<U> operator/(Real<U> a, Real<U> b);
  template <class U> friend Mask<U> operator>(Real<U> a, Real<U> b);
  template <class U> friend Mask<U> operator<(Real<U> a, Real<U> b);
  template <class U> friend Mask<U> operator>=(Real<U> a, Real<U> b);
  template <class U> friend Mask<U> operator<=(Real<U> a, Real<U> b);
  template <class U> friend Mask<U> operator==(Real<U> a, Real<U> b);
  // clang-format on

  T value_;
};

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and an operator
#define AIMSTEP_OPERATOR(Result, op, expression)                     \
  template <class T>                                                 \
  AIMSTEP_INLINE Result<T> operator op(Real<T> a, Real<T> b) {       \
    using Strict = detail::Strict<T>;                                \
    return expression;                                               \
  }                                                                  \
  template <class T, class Number, detail::IfOperand<T, Number> = 0> \
  AIMSTEP_INLINE Result<T> operator op(Real<T> a, Number b) {        \
    return a op Real<T>(b);                                          \
  }                                                                  \
  template <class T, class Number, detail::IfOperand<T, Number> = 0> \
  AIMSTEP_INLINE Result<T> operator op(Number a, Real<T> b) {        \
    return Real<T>(a) op b;                                          \
  }
// NOLINTEND(bugprone-macro-parentheses)

AIMSTEP_OPERATOR(Real, +, (a.value_ = Strict::add(a.value_, b.value_), a))
AIMSTEP_OPERATOR(Real, -, (a.value_ = Strict::subtract(a.value_, b.value_), a))
AIMSTEP_OPERATOR(Real, *, (a.value_ = Strict::multiply(a.value_, b.value_), a))
AIMSTEP_OPERATOR(Real, /, (a.value_ = Strict::divide(a.value_, b.value_), a))
AIMSTEP_OPERATOR(Mask, >, Strict::above(a.value_, b.value_))
AIMSTEP_OPERATOR(Mask, <, Strict::above(b.value_, a.value_))
AIMSTEP_OPERATOR(Mask, >=, Strict::at_least(a.value_, b.value_))
AIMSTEP_OPERATOR(Mask, <=, Strict::at_least(b.value_, a.value_))
AIMSTEP_OPERATOR(Mask, ==, Strict::equal(a.value_, b.value_))
AIMSTEP_OPERATOR(Mask, !=, !Strict::equal(a.raw(), b.raw()))

#undef AIMSTEP_OPERATOR

template <class T>
AIMSTEP_INLINE Real<T> operator-(Real<T> x) {
  return Real<T>::exactly(detail::Strict<T>::negate(x.raw()));
}

template <class T>
AIMSTEP_INLINE Real<T> abs(Real<T> x) {
  return Real<T>::exactly(detail::Strict<T>::magnitude(x.raw()));
}

template <class T>
AIMSTEP_INLINE Real<T> sqrt(Real<T> x) {
  return Real<T>::exactly(detail::Strict<T>::square_root(x.raw()));
}

template <class T>
AIMSTEP_INLINE Real<T> copy_sign(RealArg<T> size, Real<T> sign) {
  return Real<T>::exactly(detail::Strict<T>::copy_sign(size.raw(), sign.raw()));
}

/// `a < b ? a : b`
template <class T>
AIMSTEP_INLINE Real<T> minimum(Real<T> a, RealArg<T> b) {
  return Real<T>::exactly(detail::Strict<T>::lesser(a.raw(), b.raw()));
}

/// `a > b ? a : b`
template <class T>
AIMSTEP_INLINE Real<T> maximum(Real<T> a, RealArg<T> b) {
  return Real<T>::exactly(detail::Strict<T>::greater(a.raw(), b.raw()));
}

template <class T>
AIMSTEP_INLINE Real<T> clamp(Real<T> x, RealArg<T> low, RealArg<T> high) {
  return minimum(maximum(x, low), high);
}

/// `condition ? a : b`, lane by lane.
template <class T>
AIMSTEP_INLINE Real<T> select(Mask<T> condition, Real<T> a, RealArg<T> b) {
  return Real<T>::exactly(detail::Strict<T>::choose(condition, a.raw(), b.raw()));
}

/// Tests the bits, so it also works under -ffinite-math-only.
template <class T>
AIMSTEP_INLINE Mask<T> is_finite(Real<T> x) {
  return detail::Strict<T>::finite(x.raw());
}

template <class T>
AIMSTEP_INLINE typename detail::Strict<T>::Bits bits_of(Real<T> x) {
  return detail::Strict<T>::to_bits(x.raw());
}

template <class T>
AIMSTEP_INLINE Real<T> from_bits(typename detail::Strict<T>::Bits bits) {
  return Real<T>::exactly(detail::Strict<T>::from_bits(bits));
}

namespace detail {

/// `x`, or a zero of its sign if it is smaller than any normal number of the type `Target`.
template <class T, class Target = T>
AIMSTEP_INLINE Real<T> flushed(Real<T> x) {
  constexpr double least = Strict<typename Strict<Target>::Scalar>::least_normal;
  return select(abs(x) < least, copy_sign(0, x), x);
}

/// Changes precision, for a value that is known not to be or become subnormal.
template <class To, class From>
AIMSTEP_INLINE Real<To> converted(Real<From> x) {
  if constexpr (std::is_same_v<To, From>) {
    return x;
  } else {
    return Real<To>::exactly(Strict<To>::convert(x.raw()));
  }
}

}  // namespace detail

/// Changes precision, rounding to nearest. What is too small for a normal float becomes zero.
template <class To, class From>
AIMSTEP_INLINE Real<To> real_cast(Real<From> x) {
  if constexpr (sizeof(To) < sizeof(From)) x = detail::flushed<From, To>(x);
  return detail::converted<To>(x);
}

/// Truncates. Saturates at 2^62 either way, because processors disagree about overflow.
template <class T>
AIMSTEP_INLINE std::int64_t to_integer(Real<T> x) {
  const Real<T> limit = 0x1p62;
  return static_cast<std::int64_t>(clamp(x, -limit, limit).raw());
}

// A float or a double is one lane, so that a loop over lanes (lanes.hpp) also serves its remainder.

template <class L>
inline constexpr int lane_count = detail::Strict<L>::count;

/// The float or double in each lane.
template <class L>
using LaneScalar = typename detail::Strict<L>::Scalar;

/// Reads lane_count<L> numbers, at any alignment.
template <class L>
AIMSTEP_INLINE Real<L> load_lanes(const Real<LaneScalar<L>>* source) {
  return Real<L>::exactly(detail::Strict<L>::load(source));
}

/// Writes lane_count<L> numbers, at any alignment.
template <class L>
AIMSTEP_INLINE void store_lanes(Real<LaneScalar<L>>* target, Real<L> x) {
  detail::Strict<L>::store(target, x.raw());
}

/// Bit i is the truth value of lane i.
AIMSTEP_INLINE std::uint32_t lane_bits(bool mask) {
  return mask ? 1 : 0;
}
AIMSTEP_INLINE bool any_lane(bool mask) {
  return mask;
}
AIMSTEP_INLINE bool all_lanes(bool mask) {
  return mask;
}

}  // namespace aimstep
