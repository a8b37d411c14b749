// The true values of the elementary functions, from MPFR, and the distance of a result from them.
#pragma once

#include <mpfr.h>

#include <cmath>
#include <limits>
#include <type_traits>

#include "aimstep/core/real.hpp"

namespace aimstep::test::rounding {

using UnaryOracle = int (*)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
using BinaryOracle = int (*)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);

class BigNumber {
 public:
  explicit BigNumber(double value = 0, mpfr_prec_t precision = 128) {
    mpfr_init2(value_, precision);
    mpfr_set_d(value_, value, MPFR_RNDN);
  }
  BigNumber(const BigNumber&) = delete;
  BigNumber& operator=(const BigNumber&) = delete;
  ~BigNumber() { mpfr_clear(value_); }

  mpfr_ptr get() { return value_; }
  double nearest_double() const { return mpfr_get_d(value_, MPFR_RNDN); }

 private:
  mpfr_t value_;
};

/// The library's two conventions: a subnormal is zero, and there is one NaN.
template <class T>
T conventional(T x) {
  if (std::isnan(x)) return std::numeric_limits<T>::quiet_NaN();
  return std::abs(x) < std::numeric_limits<T>::min() ? std::copysign(T{0}, x) : x;
}

template <class T>
bool same_bits(T a, T b) {
  return bits_of(Real<T>::exactly(a)) == bits_of(Real<T>::exactly(b));
}

inline float correctly_rounded(UnaryOracle oracle, float x) {
  BigNumber result(conventional(x), std::numeric_limits<float>::digits);
  oracle(result.get(), result.get(), MPFR_RNDN);
  return conventional(static_cast<float>(result.nearest_double()));
}

/// In units of the last place of `truth`. A zero, infinity or NaN is either right or infinitely
/// far.
template <class T>
double ulps_from(BigNumber& truth, T result) {
  const T nearest = conventional(static_cast<T>(truth.nearest_double()));
  if (!std::isnormal(nearest) || !std::isnormal(result)) {
    return same_bits(nearest, result) ? 0 : std::numeric_limits<double>::infinity();
  }
  BigNumber error;
  mpfr_sub_d(error.get(), truth.get(), result, MPFR_RNDN);
  mpfr_mul_2si(error.get(), error.get(), std::numeric_limits<T>::digits - mpfr_get_exp(truth.get()),
               MPFR_RNDN);
  return std::abs(error.nearest_double());
}

/// x less the nearest whole number of turns.
inline int mpfr_wrap(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t mode) {
  BigNumber turn(0, 1300);
  mpfr_const_pi(turn.get(), MPFR_RNDN);
  mpfr_mul_ui(turn.get(), turn.get(), 2, MPFR_RNDN);
  return mpfr_remainder(result, x, turn.get(), mode);
}

}  // namespace aimstep::test::rounding
