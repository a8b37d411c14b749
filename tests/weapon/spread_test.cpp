#include "aimstep/weapon/spread.hpp"

#include <Eigen/Geometry>

#include "support/catch.hpp"

namespace aimstep::test::spread {

TEST_BOTH("spread fills its ellipse with a radius of u squared", "[weapon]") {
  SpreadState<TestType> state{make_stream(1, Stream::spread)};
  const int count = 4000;
  double radii = 0;
  double largest = 0;
  int upper_right = 0;
  for (int i = 0; i < count; ++i) {
    const auto out = draw_pellet(state, {150, 120}, {0, 3, 0});
    const double radius = std::hypot(out.angles.x.raw() / 0.075, out.angles.y.raw() / 0.06);
    radii += radius;
    largest = std::fmax(largest, radius);
    upper_right += out.direction.x > 0 && out.direction.z > 0;
  }
  CHECK(gap(radii / count, 1.0 / 3) < 0.015);  // sqrt(u) would give 2/3
  CHECK(gap(largest, 0.995) < 0.00501);
  CHECK(gap(upper_right, count / 4.0) < 100);
}

TEST_BOTH("spread turns about the shot's up and then its right, as Eigen does", "[weapon]") {
  using Eigen::AngleAxisd;
  Random random;
  for (int i = 0; i < 50; ++i) {
    const auto base = normalize_or(random_point<TestType>(random, 1), {});
    const Vec2<TestType> angles{uniform(random, -1, 1), uniform(random, -1, 1)};
    const Eigen::Vector3d forward(base.x.raw(), base.y.raw(), base.z.raw());
    const Eigen::Vector3d right = forward.cross(Eigen::Vector3d::UnitZ()).normalized();
    const Eigen::Vector3d turned = AngleAxisd(angles.y.raw(), right) *
                                   (AngleAxisd(-angles.x.raw(), right.cross(forward)) * forward);
    CHECK(gap(spread_direction(base, angles), {turned.x(), turned.y(), turned.z()}) < 1e-6);
  }
}

TEST_BOTH("a pellet draws the radius and then the angle, and copes with a draw of 1", "[weapon]") {
  Random before_one{0x66F78D1121535015};
  SpreadState<TestType> state{before_one};
  const auto out = draw_pellet(state, {}, {0, 0, -1});
  REQUIRE(draw<double>(before_one) == 1);
  const double turn = 360 * degree * draw<double>(before_one).raw();
  CHECK(state.random.state == before_one.state);
  CHECK(gap(out.angles.x, 0.001 * std::cos(turn)) < 1e-9);
  CHECK(gap(out.angles.y, 0.001 * std::sin(turn)) < 1e-9);
  CHECK(gap(length(out.direction), 1) < 1e-6);
}

TEST_BOTH("a refused pellet says why and draws nothing", "[weapon]") {
  SpreadState<TestType> state;
  CHECK(draw_pellet(state, {2, 2, 1, 1}, {0, 1, 0}).refusal == Refusal::unsupported);
  CHECK(draw_pellet(state, {2, 2, 0}, {0, 1, 0}).refusal == Refusal::unsupported);
  CHECK(draw_pellet(state, {}, {}).refusal == Refusal::no_direction);
  CHECK(draw_pellet(state, {}, {0, infinity, 0}).faults.bad_input);
  CHECK(state.random.state == 0);
}

}  // namespace aimstep::test::spread
