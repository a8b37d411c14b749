#pragma once

#include <array>
#include <cmath>
#include <limits>
#include <random>

#include "aimstep/core/elementary.hpp"

namespace aimstep::test::rounding {

/// Seeded arguments: a mix of any bits, everyday values and the neighbourhoods of hard spots.
template <class T>
class Sampler {
 public:
  T angle() {
    switch (engine_() % 5) {
      case 0:
        return any();
      case 1:
        return nudged(std::round(spread(0, 24)) * half_pi);
      case 2:
        return static_cast<T>(spread(-30, 30));
      default:
        return static_cast<T>(uniform(-two_pi, two_pi));
    }
  }

  T sine() {
    switch (engine_() % 5) {
      case 0:
        return any();
      case 1:
        return static_cast<T>(std::copysign(1, uniform(-1, 1)) + spread(-55, 0));
      case 2:
        return static_cast<T>(spread(-30, 0));
      default:
        return static_cast<T>(uniform(-1, 1));
    }
  }

  std::array<T, 2> point() {
    if (engine_() % 4 == 0) return {any(), any()};
    const T size = engine_() % 2 == 0 ? any() : 1;
    return {size * static_cast<T>(uniform(-1, 1)), size * static_cast<T>(uniform(-1, 1))};
  }

  std::array<T, 2> base_and_exponent() {
    switch (engine_() % 5) {
      case 0:
        return {any(), any()};
      case 1:
        return {static_cast<T>(uniform(-4, 4)), static_cast<T>(std::round(uniform(-60, 60)))};
      case 2:
        return spanning_all_results(std::abs(any()));
      case 3:
        return spanning_all_results(static_cast<T>(1 + spread(-std::numeric_limits<T>::digits, 0)));
      default:
        return {static_cast<T>(uniform(0, 2)), static_cast<T>(uniform(-4, 4))};
    }
  }

 private:
  T any() { return from_bits<T>(static_cast<decltype(bits_of(Real<T>()))>(engine_())).raw(); }

  double uniform(double low, double high) {
    return low + (high - low) * std::ldexp(static_cast<double>(engine_() >> 11), -53);
  }

  /// Either sign, with a size between 2^low and 2^high.
  double spread(double low, double high) {
    const double size = std::exp2(uniform(low, high));
    return engine_() % 2 == 0 ? size : -size;
  }

  T nudged(double x) {
    return static_cast<T>(x * (1 + uniform(-2, 2) * std::numeric_limits<T>::epsilon()));
  }

  std::array<T, 2> spanning_all_results(T base) {
    const double reach = 1.02 * std::numeric_limits<T>::max_exponent;
    return {base, static_cast<T>(uniform(-reach, reach) / std::log2(base))};
  }

  std::mt19937_64 engine_{2024};
};

}  // namespace aimstep::test::rounding
