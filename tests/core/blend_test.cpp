#include "aimstep/core/blend.hpp"

#include "support/catch.hpp"

namespace aimstep::test::blend {

TEST_BOTH("lerp is exact at both ends", "[core]") {
  const Vec3<TestType> a{1e8, 0.1, -3};
  const Vec3<TestType> b{0.3, 1e8, 5};
  CHECK(difference(lerp(a, b, 0), a).empty());
  CHECK(difference(lerp(a, b, 1), b).empty());
  CHECK(difference(lerp(Vec2<TestType>{0, 8}, {4, 0}, 0.25), {1, 6}).empty());
}

TEST_BOTH("smooth closes the gap geometrically, and never overshoots", "[core]") {
  Vec3<TestType> v;
  for (int i = 0; i < 12; ++i) v = smooth(v, {1, 1, 1}, {10, 0, 600}, frame);
  CHECK(gap(v, {1 - std::pow(5.0 / 6, 12), 0, 1}) < 1e-6);
}

TEST_BOTH("smooth comes to rest on zero before it reaches a subnormal", "[core]") {
  Real<TestType> x = 1;
  int steps = 0;
  for (; x > 0 && steps < 1000; ++steps) x = smooth(x, 0, 10, frame);
  CHECK(steps == 1 + std::ceil(std::log(rest_threshold) / std::log(5.0 / 6)));
  CHECK(bits_of(x) == 0);
}

TEST_BOTH("approach moves at a constant speed and lands exactly", "[core]") {
  Real<TestType> x = 1;
  for (int i = 1; i <= 10; ++i) {
    x = approach(x, 0.1, 5, frame);
    CHECK(gap(x, 1 - i / 12.0) < 1e-6);
  }
  CHECK(approach(x, 0.1, 5, frame) == 0.1);
}

TEST_BOTH("a zero step moves neither smooth nor approach", "[core]") {
  const Real<TestType> x = 1e-10;
  CHECK(smooth(x, 0, 10, 0) == x);
  CHECK(approach(x, 0, 10, 0) == x);
}

}  // namespace aimstep::test::blend
