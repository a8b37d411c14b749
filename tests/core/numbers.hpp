// What the tests of Real, lanes and the elementary functions share.
#pragma once

#include <array>
#include <cstdint>
#include <cstdio>
#include <limits>
#include <string>
#include <vector>

#include "aimstep/core/elementary.hpp"
#include "support/catch.hpp"
#include "support/flush_mode.hpp"

namespace aimstep::test {

/// Every bit of a number, as printf's %a gives it.
template <class T>
std::string spelt(Real<T> x) {
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%a", static_cast<double>(x.raw()));
  return text.data();
}

/// Sixteen values of each sign at which some function changes its ways, subnormals included.
template <class T>
std::vector<Real<T>> edge_values() {
  using Limits = std::numeric_limits<T>;
  const auto half_turn = static_cast<T>(pi);
  std::vector<Real<T>> values;
  for (const T size :
       std::array<T, 16>{0, Limits::denorm_min(), Limits::min() / 2, Limits::min(), 0.5, 1, 2, 2.5,
                         3, half_turn / 2, half_turn, 0x1p20, 1 / Limits::epsilon() + 1,
                         Limits::max(), Limits::infinity(), Limits::quiet_NaN()}) {
    values.push_back(Real<T>::exactly(size));
    values.push_back(Real<T>::exactly(-size));
  }
  return values;
}

/// Pairs of arguments, a multiple of 32 in all.
template <class T>
struct ArgumentPairs {
  std::vector<Real<T>> first;
  std::vector<Real<T>> second;

  void add(Real<T> a, Real<T> b) {
    first.push_back(a);
    second.push_back(b);
  }
};

/// All pairs of edge values; then runs of everyday, of tiny and of arbitrary sizes.
template <class T>
ArgumentPairs<T> argument_pairs() {
  using Limits = std::numeric_limits<T>;
  ArgumentPairs<T> pairs;
  for (const Real<T> b : edge_values<T>()) {
    for (const Real<T> a : edge_values<T>()) pairs.add(a, b);
  }
  Random random{7};
  const auto add_run = [&](double lowest, double least_power, double greatest_power) {
    const auto drawn = [&] {
      const double size = std::exp2(uniform(random, least_power, greatest_power));
      return Real<T>::exactly(static_cast<T>(size * uniform(random, lowest, 1)));
    };
    for (int i = 0; i < 256; ++i) {
      const Real<T> a = drawn();
      pairs.add(a, drawn());
    }
  };
  add_run(-1, 0, 0);
  add_run(0, -2, 7);
  add_run(-1, 0, 22);
  add_run(-1, Limits::min_exponent - 4, Limits::min_exponent + 8);
  add_run(-1, Limits::min_exponent, Limits::max_exponent - 1);
  return pairs;
}

/// Calls `visit(name, function)`; each function takes two Reals of any lane type.
template <class Visit>
void for_each_elementary_function(const Visit& visit) {
  visit("sin", [](auto x, auto) { return sin(x); });
  visit("cos", [](auto x, auto) { return cos(x); });
  visit("sin of both", [](auto x, auto) { return sin_cos(x).sin; });
  visit("cos of both", [](auto x, auto) { return sin_cos(x).cos; });
  visit("tan", [](auto x, auto) { return tan(x); });
  visit("asin", [](auto x, auto) { return asin(x); });
  visit("acos", [](auto x, auto) { return acos(x); });
  visit("atan2", [](auto y, auto x) { return atan2(y, x); });
  visit("pow", [](auto x, auto y) { return pow(x, y); });
  visit("floor", [](auto x, auto) { return floor(x); });
  visit("wrap", [](auto x, auto) { return wrap(x); });
}

/// `function` of every pair, computed in lanes of type L.
template <class L, class T, class Function>
AIMSTEP_NOINLINE std::vector<Real<T>> results_in(const ArgumentPairs<T>& pairs, Function function) {
  std::vector<Real<T>> results(pairs.first.size());
  for (std::size_t i = 0; i < results.size(); i += lane_count<L>) {
    store_lanes<L>(&results[i],
                   function(load_lanes<L>(&pairs.first[i]), load_lanes<L>(&pairs.second[i])));
  }
  return results;
}

/// The first pair at which two lists of results differ in any bit, or "".
template <class T>
std::string first_mismatch(const ArgumentPairs<T>& pairs, const std::vector<Real<T>>& got,
                           const std::vector<Real<T>>& wanted) {
  for (std::size_t i = 0; i < got.size(); ++i) {
    if (bits_of(got[i]) == bits_of(wanted[i])) continue;
    return spelt(pairs.first[i]) + ", " + spelt(pairs.second[i]) + " gives " + spelt(got[i]) +
           ", not " + spelt(wanted[i]);
  }
  return "";
}

}  // namespace aimstep::test
