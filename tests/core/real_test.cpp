#include "aimstep/core/real.hpp"

#include <array>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "core/numbers.hpp"
#include "support/catch.hpp"

namespace aimstep::test::real {

static_assert(std::is_trivial_v<Real<float>> && sizeof(Real<float>) == sizeof(float));
static_assert(std::is_trivial_v<Real<double>> && sizeof(Real<double>) == sizeof(double));
static_assert(Real<float>(0.1).raw() == 0.1F && Real<float>(1e-40).raw() == 0);

TEST_BOTH("Real's operators give IEEE results, with a plain number on either side", "[core]") {
  using T = TestType;
  Random random{1};
  for (int i = 0; i < 200; ++i) {
    const auto a = static_cast<T>(uniform(random, -100, 100));
    const auto b = static_cast<T>(uniform(random, 0.1, 100));
    const Real<T> x = a;
    CHECK(spelt(x + b) == spelt<T>(a + b));
    CHECK(spelt(x - b) == spelt<T>(a - b));
    CHECK(spelt(b - x) == spelt<T>(b - a));
    CHECK(spelt(x * b) == spelt<T>(a * b));
    CHECK(spelt(x / b) == spelt<T>(a / b));
    CHECK(spelt(b / x) == spelt<T>(b / a));
    CHECK(spelt(sqrt(Real<T>(b))) == spelt<T>(std::sqrt(b)));
  }
}

TEST_CASE("Real is written and read as a plain number", "[core]") {
  const Real<float> speed = 4.5;
  const float distance = speed * 2 + 0.25;
  CHECK(distance == 9.25F);
}

TEST_BOTH("Real's compound assignments change the left side", "[core]") {
  Real<TestType> x = 6;
  CHECK((x += 2) == 8);
  CHECK((x -= 3) == 5);
  CHECK((x *= 3) == 15);
  CHECK((x /= 2) == 7.5);
}

TEST_BOTH("Real rounds a product before adding to it", "[core]") {
  const Real<TestType> step = std::numeric_limits<TestType>::epsilon();
  CHECK((1 + step) * (1 - step) - 1 == 0);  // fused, this is -step * step
}

TEST_CASE("Real rounds a literal once, before the arithmetic", "[core]") {
  CHECK(Real<float>(0.1) == 0.1);
  CHECK(spelt(Real<float>(1) + 0x1.00000001p-24) == "0x1p+0");
  CHECK(spelt(Real<float>(std::int64_t{0x1000001000000001})) == "0x1.000002p+60");
}

TEST_BOTH("Real takes a subnormal as a zero of its sign", "[core]") {
  using T = TestType;
  constexpr T least = std::numeric_limits<T>::min();
  const T subnormal =
      GENERATE(std::numeric_limits<T>::denorm_min(), std::numeric_limits<T>::min() / 2);
  CHECK(spelt(Real<T>(subnormal)) == "0x0p+0");
  CHECK(spelt(Real<T>(-subnormal)) == "-0x0p+0");
  CHECK(Real<T>(least).raw() == least);
  CHECK(Real<T>::exactly(subnormal).raw() == subnormal);
}

TEST_CASE("Real changes precision the same way with and without flush-to-zero", "[core]") {
  const FlushMode mode(GENERATE(false, true));
  const double nearly_normal = GENERATE(0x1.fffffep-127, 0x1.fffffffp-127);
  const float subnormal = GENERATE(1e-40F);
  CHECK(spelt(Real<float>(nearly_normal)) == "0x0p+0");
  CHECK(spelt(real_cast<float>(Real<double>(-nearly_normal))) == "-0x0p+0");
  CHECK(spelt(Real<double>(subnormal)) == "0x0p+0");
}

TEST_CASE("real_cast rounds to nearest, ties to even", "[core]") {
  CHECK(spelt(real_cast<float>(Real<double>(0x1.000001p0))) == "0x1p+0");
  CHECK(spelt(real_cast<float>(Real<double>(0x1.000003p0))) == "0x1.000004p+0");
  CHECK(spelt(real_cast<float>(Real<double>(1e39))) == "inf");
  CHECK(spelt(real_cast<double>(Real<float>(0.1))) == "0x1.99999ap-4");
}

TEST_BOTH("Real compares as IEEE does, NaN and signed zeros included", "[core]") {
  for (const Real<TestType> x : edge_values<TestType>()) {
    for (const Real<TestType> y : edge_values<TestType>()) {
      const TestType a = x.raw();
      const TestType b = y.raw();
      CAPTURE(a, b);
      CHECK(std::array{(x < y), x <= y, (x > y), x >= y, x == y, x != y} ==
            std::array{(a < b), a <= b, (a > b), a >= b, a == b, a != b});
    }
    CHECK(is_finite(x) == std::isfinite(x.raw()));
  }
}

TEST_BOTH("a comparison of Reals can choose between long doubles", "[core]") {
  const Real<TestType> x = GENERATE(1, 3);
  const long double first = GENERATE(5.0L);
  const long double second = GENERATE(7.0L);
  CHECK((x >= 2 ? first : second) == 8 - x.raw());
}

TEST_BOTH("minimum and maximum give their second argument unless the first wins", "[core]") {
  using R = Real<TestType>;
  CHECK(minimum(R(2), 3) == 2);
  CHECK(maximum(R(2), 3) == 3);
  CHECK(spelt(minimum(R(0), -0.0)) == "-0x0p+0");
  CHECK(spelt(maximum(R(0), -0.0)) == "-0x0p+0");
  CHECK(minimum(R(not_a_number), 3) == 3);
  CHECK(clamp(R(not_a_number), -1, 1) == -1);
  CHECK(clamp(R(5), -1, 1) == 1);
}

TEST_BOTH("Real's sign operations treat zero like any number", "[core]") {
  using R = Real<TestType>;
  CHECK(spelt(-R(0)) == "-0x0p+0");
  CHECK(spelt(abs(R(-0.0))) == "0x0p+0");
  CHECK(copy_sign(2, R(-0.0)) == -2);
  CHECK(copy_sign(-2, R(0)) == 2);
}

TEST_BOTH("to_integer truncates and saturates", "[core]") {
  using R = Real<TestType>;
  constexpr std::int64_t limit = std::int64_t{1} << 62;
  CHECK(to_integer(R(2.9)) == 2);
  CHECK(to_integer(R(-2.9)) == -2);
  CHECK(to_integer(R(0x1p40)) == std::int64_t{1} << 40);
  CHECK(to_integer(R(1e30)) == limit);
  CHECK(to_integer(R(-infinity)) == -limit);
  CHECK(to_integer(R(not_a_number)) == -limit);
}

}  // namespace aimstep::test::real
