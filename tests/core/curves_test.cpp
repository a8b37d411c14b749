#include "aimstep/core/curves.hpp"

#include "support/catch.hpp"

namespace aimstep::test::curves {

TEST_BOTH("the easing curves are their polynomials", "[core]") {
  for (int i = 0; i <= 16; ++i) {
    const double x = i / 16.0;  // few bits, so both sides are exact
    CHECK(smoothstep(Real<TestType>(x)) == 3 * x * x - 2 * x * x * x);
    CHECK(quintic(Real<TestType>(x)) == (6 * x * x - 15 * x + 10) * x * x * x);
  }
}

TEST_BOTH("a Bezier curve passes through the points of its parametric form", "[core]") {
  using V = Vec2<TestType>;
  const auto bernstein = [](double first, double second, double s) {
    return 3 * (1 - s) * (1 - s) * s * first + 3 * (1 - s) * s * s * second + s * s * s;
  };
  for (const auto& [first, second] : {std::pair(V{0.25, 0.1}, V{0.25, 1}),
                                      {V{0, 0}, V{1, 1}},
                                      {V{0.3, -0.6}, V{0.7, 1.6}},
                                      {V{0, 1}, V{0, 1}}}) {
    for (int i = 0; i <= 10; ++i) {
      const double x = bernstein(first.x, second.x, i / 10.0);
      CHECK(gap(cubic_bezier(first, second, x), bernstein(first.y, second.y, i / 10.0)) < 2e-6);
    }
    CHECK(cubic_bezier(first, second, -1) == 0);
    CHECK(cubic_bezier(first, second, 2) == 1);
  }
  CHECK(gap(cubic_bezier(V{1, 0}, V{0, 1}, 0.5), 0.5) < 0.01);  // a vertical tangent
}

TEST_BOTH("a piecewise line passes through its points and is level beyond them", "[core]") {
  const std::array<Vec2<TestType>, 3> points{{{0, 1}, {2, 5}, {6, 3}}};
  for (const auto& [x, y] : {std::pair(-9, 1), {0, 1}, {1, 3}, {2, 5}, {4, 4}, {6, 3}, {99, 3}}) {
    CHECK(piecewise_linear(points, Real<TestType>(x)) == y);
  }
}

}  // namespace aimstep::test::curves
