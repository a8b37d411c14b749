// tests/rounding measures the errors against MPFR; these tests need only the standard library.
#include "aimstep/core/elementary.hpp"

#include <array>
#include <fstream>
#include <limits>
#include <map>
#include <sstream>
#include <string>

#include "core/numbers.hpp"
#include "support/catch.hpp"
#include "support/data.hpp"

namespace aimstep::test::elementary {

template <class T>
T zero_if_subnormal(T x) {
  return std::fpclassify(x) == FP_SUBNORMAL ? std::copysign(T{0}, x) : x;
}

/// Whether `got` is within `ulps` of `wanted`. A zero, an infinity or the NaN must be exact.
template <class T>
bool agrees(Real<T> got, long double wanted, int ulps) {
  const T expected = std::isnan(wanted) ? std::numeric_limits<T>::quiet_NaN()
                                        : zero_if_subnormal(static_cast<T>(wanted));
  const auto a = bits_of(got);
  const auto b = bits_of(Real<T>::exactly(expected));
  return (a > b ? a - b : b - a) <= static_cast<unsigned>(std::isnormal(expected) ? ulps : 0);
}

TEST_BOTH("elementary functions follow C, with subnormals as zero and one NaN", "[core]") {
  using T = TestType;
  const int ulps = std::is_same_v<T, float> ? 1 : 4;
  const ArgumentPairs<T> pairs = argument_pairs<T>();
  for (std::size_t i = 0; i < pairs.first.size(); ++i) {
    const Real<T> x = pairs.first[i];
    const Real<T> y = pairs.second[i];
    const long double a = zero_if_subnormal(x.raw());
    const long double b = zero_if_subnormal(y.raw());
    CAPTURE(spelt(x), spelt(y));
    REQUIRE(agrees(sin(x), std::sin(a), ulps));
    REQUIRE(agrees(cos(x), std::cos(a), ulps));
    REQUIRE(agrees(tan(x), std::tan(a), ulps));
    REQUIRE(agrees(asin(x), std::asin(a), ulps));
    REQUIRE(agrees(acos(x), std::acos(a), ulps));
    REQUIRE(agrees(atan2(x, y), std::atan2(a, b), ulps));
    REQUIRE(agrees(pow(x, y), std::pow(a, b), ulps));
    REQUIRE(agrees(floor(x), std::floor(a), 0));
  }
}

TEST_BOTH("flush-to-zero changes no bit of an elementary function", "[core]") {
  if (!FlushMode::is_available()) WARN("skipped: this processor has no flush-to-zero mode");
  const ArgumentPairs<TestType> pairs = argument_pairs<TestType>();
  for_each_elementary_function([&](const char* name, auto function) {
    const auto results = [&](bool flush) {
      const FlushMode mode(flush);
      return results_in<TestType>(pairs, function);
    };
    const std::string mismatch = first_mismatch(pairs, results(true), results(false));
    CAPTURE(name, mismatch);
    CHECK(mismatch.empty());
  });
}

TEST_BOTH("sin_cos has the bits of sin and cos", "[core]") {
  using T = TestType;
  const ArgumentPairs<T> pairs = argument_pairs<T>();
  for (const Real<T> x : pairs.first) {
    const SinCos<T> both = sin_cos(x);
    REQUIRE(spelt(both.sin) + spelt(both.cos) == spelt(sin(x)) + spelt(cos(x)));
  }
}

TEST_BOTH("elementary functions are exact at the landmarks", "[core]") {
  using R = Real<TestType>;
  CHECK(cos(R(0)) == 1);
  CHECK(sin(R(half_pi)) == 1);
  CHECK(cos(R(pi)) == -1);
  CHECK(asin(R(-1)) == -half_pi);
  CHECK(acos(R(1)) == 0);
  CHECK(acos(R(0)) == half_pi);
  CHECK(acos(R(-1)) == pi);
  CHECK(atan2(R(1), 1) == pi / 4);
  CHECK(atan2(R(1), 0) == half_pi);
  CHECK(atan2(R(-0.0), -1) == -pi);
  CHECK(pow(R(3), 2) == 9);
  CHECK(pow(R(-2), -3) == -0.125);
  CHECK(pow(R(10), 5) == 100000);
}

TEST_BOTH("pow is exact for the exponents 1 and 0.5", "[core]") {
  Random random{3};
  for (int i = 0; i < 2000; ++i) {
    const Real<TestType> x =
        i % 2 == 0 ? uniform(random, 0.5, 1) : std::exp(uniform(random, -80, 80));
    REQUIRE(spelt(pow(x, 1)) == spelt(x));
    REQUIRE(spelt(pow(x, 0.5)) == spelt(sqrt(x)));
  }
}

// The results are MPFR's.
TEST_CASE("floats that a double would round wrongly are rounded correctly", "[core]") {
  using R = Real<float>;
  const double sign = GENERATE(1, -1);
  CHECK(sin(R(sign * 0x1.33333p13)) == sign * -0x1.63f4bap-2);
  CHECK(cos(R(sign * 0x1.3170fp63)) == 0x1.fe2976p-1);
  CHECK(cos(R(sign * 0x1.2b9622p67)) == 0x1.f0285ep-1);
  CHECK(acos(R(0x1.110b46p-26)) == 0x1.921fb6p0);
  CHECK(acos(R(0x1.04c444p-12)) == 0x1.920f6ap0);
}

TEST_CASE("cos keeps its digits at the doubles closest to a quarter turn", "[core]") {
  CHECK(agrees(cos(Real<double>(0x1.6ac5b262ca1ffp849)), -0x1.14ae72e6ba22fp-61, 4));
  CHECK(agrees(cos(Real<double>(0x1.6c6cbc45dc8dep5)), -0x1.6d61b58c99c43p-61, 4));
}

TEST_BOTH("wrap keeps an angle that is inside, and sends -pi to pi", "[core]") {
  using R = Real<TestType>;
  const R inside = GENERATE(R(0), R(-0.0), R(1e-30), R(-3.1), R(pi),
                            R(std::nextafter(-R(pi).raw(), TestType{0})));
  CHECK(spelt(wrap(inside)) == spelt(inside));
  CHECK(wrap(R(-pi)) == pi);
}

TEST_BOTH("wrap takes whole turns off an angle of any size", "[core]") {
  using R = Real<TestType>;
  CHECK(gap(wrap(R(1090 * degree)), 10 * degree) < 1e-6);
  CHECK(gap(wrap(R(-358 * degree)), 2 * degree) < 1e-6);
  CHECK(gap(wrap(R(181 * degree)), -179 * degree) < 1e-6);
  CHECK(agrees(wrap(R(infinity)), not_a_number, 0));

  std::vector<R> angles = argument_pairs<TestType>().first;
  for (int odd = -99; odd < 100; odd += 2) angles.emplace_back(odd * pi);
  const double tolerance = 4 * std::numeric_limits<TestType>::epsilon();
  for (const R angle : angles) {
    if (!is_finite(angle)) continue;
    const double before = angle.raw();
    const double after = wrap(angle).raw();
    CAPTURE(before, after);
    REQUIRE((R(after) > -pi && R(after) <= pi));
    REQUIRE(std::hypot(std::sin(after) - std::sin(before), std::cos(after) - std::cos(before)) <
            tolerance);
  }
}

TEST_CASE("the hard float cases of glibc hold", "[core][data]") {
  const auto path = data_file("hard-float-cases.csv");
  if (!path) return;
  std::map<std::string, Real<float> (*)(Real<float>, Real<float>)> functions;
  for_each_elementary_function(
      [&](const char* name, auto function) { functions[name] = function; });

  std::ifstream file(*path);
  int checked = 0;
  for (std::string row; std::getline(file, row);) {
    std::istringstream cells(row);
    std::array<std::string, 4> cell;
    for (std::string& text : cell) std::getline(cells, text, ',');
    if (functions.count(cell[0]) == 0) continue;
    const auto number = [&](std::size_t i) { return std::strtof(cell[i].c_str(), nullptr); };
    if (zero_if_subnormal(number(1)) != number(1) || zero_if_subnormal(number(2)) != number(2))
      continue;
    const Real<float> result = functions[cell[0]](number(1), number(2));
    CAPTURE(row, spelt(result));
    CHECK(agrees(result, number(3), cell[2].empty() ? 0 : 1));
    ++checked;
  }
  CHECK(checked > 500);
}

}  // namespace aimstep::test::elementary
