// Momentum in the air, and steep ground.
#include "aimstep/scene/reference_scene.hpp"
#include "locomotion/walker.hpp"
#include "support/catch.hpp"

namespace aimstep::test::momentum {

template <class T>
struct Hill : Walker<T, ReferenceScene<T, 24>> {
  explicit Hill(double floor = 0) : Walker<T, ReferenceScene<T, 24>>(world) {
    world.add_plane({0, 0, floor}, Vec3<T>::up());
  }

  /// Rises along +Y from the origin for 6 m, and has the walker on it at `y`.
  void stand_on_slope(double angle_deg, double y) {
    const double tangent = std::tan(angle_deg * degree);
    world.add_ramp({0, 3, 3 * tangent}, {40, 3, 3 * tangent});
    this->state.position = {0, y, y * tangent + 0.42 / std::cos(angle_deg * degree) - 0.42};
  }

  /// The game's numbers.
  void mind_slopes() {
    this->config.walkable_cosine = std::cos(55 * degree);
    this->config.slope_effect = 0;
    this->config.uphill = {10, 55, 0.01};
    this->config.downhill = {30, 55, 0.02};
    this->config.slope_slide.enabled = true;
  }

  const WalkOutput<T>& fly() {
    for (int i = 0; i < 10 * this->rate && !this->tick().grounded;) ++i;
    return this->out;
  }

  ReferenceScene<T, 24> world;
};

TEST_BOTH("a throw keeps its velocity, less what air control takes", "[locomotion]") {
  Hill<TestType> hill;
  const double control = GENERATE(0, 3);
  const double stick = GENERATE(0, 1, -1);
  hill.config.air_acceleration = control;
  hill.input = {{0, stick, 0}, 1};
  hill.input.launch = GENERATE(false, true);
  (hill.input.launch ? hill.input.launch_velocity : hill.input.impulse) = {0, -10, 4};
  const bool is_own = hill.input.launch;
  hill.tick();
  hill.input = {{0, stick, 0}, 1};
  const double time = 2 * 4 / 9.82;
  const double steered = is_own && stick < 0 ? 0 : stick * control * time * time / 2;
  CAPTURE(control, stick, is_own);
  CHECK(gap(hill.fly().position.y, -10 * time + steered) < 0.05);
  CHECK(hill.tick().velocity.y < -5);  // the landing does not turn it round
}

TEST_BOTH("the stick turns a jump by no more than the air's acceleration", "[locomotion]") {
  Hill<TestType> hill;
  hill.input.base_speed = 5.5;
  hill.go({0, 1, 0}, 2);
  hill.jump();
  const Vec3<TestType> stick =
      GENERATE(Vec3<TestType>{0, -1, 0}, Vec3<TestType>{1, 0, 0}, Vec3<TestType>{});
  hill.input.direction = stick;
  for (int i = 0; i < 50; ++i) {
    const Vec3<TestType> before = flat(hill.out.velocity);
    REQUIRE(gap(gap(flat(hill.tick().velocity), before), 3 * frame * length(stick).raw()) < 1e-5);
  }
}

TEST_BOTH("a steady jump goes as far as the walk would, to the bit", "[locomotion]") {
  Hill<TestType> jumper;
  Hill<TestType> walker;
  jumper.go({0.6, 0.8, 0}, 0.5);
  walker.go({0.6, 0.8, 0}, 0.5);
  jumper.jump();
  walker.tick();
  CHECK(difference(flat(jumper.run(1.5).position), flat(walker.run(1.5).position)).empty());
}

TEST_BOTH("a wall takes a throw's velocity, but not that of a jump at a crate", "[locomotion]") {
  Hill<TestType> hill;
  SECTION("throw") {
    hill.world.add_box({0, 1.5, 0.4}, {9, 0.5, 0.4});
    hill.input.launch = true;
    hill.input.launch_velocity = {0, 30, 5};
    hill.tick();
    hill.input = {};
    CHECK(hill.fly().position.y < 1);
  }
  SECTION("jump") {
    hill.world.add_box({0, 6, 0.4}, {9, 5, 0.4});
    hill.go({0, 1, 0}, 1);
    hill.jump();
    CHECK(gap(hill.fly().position.z, 0.8) < 1e-3);
  }
}

TEST_BOTH("a slide down steep ground leaves it along the slope, at the speed of its drop",
          "[locomotion]") {
  const double angle = GENERATE(30, 45, 65);
  Hill<TestType> hill(-50);
  hill.rate = GENERATE(30, 240);
  hill.stand_on_slope(angle, 5);
  const double top = hill.state.position.z;
  if (GENERATE(false, true)) {
    hill.input = {{0, 1, 0}, 1};  // which cannot hold it up
    hill.state.grounded = false;
  }
  CAPTURE(angle, hill.rate, hill.input.magnitude.raw());
  while (hill.tick().position.y > 0) REQUIRE(hill.airborne < 4 * hill.rate);
  const double speed = std::sqrt(2 * 9.82 * (top - hill.out.position.z.raw()));
  const Vec3<TestType> along{0, -std::cos(angle * degree), -std::sin(angle * degree)};
  CHECK(gap(hill.out.velocity, along * speed) < 0.05 * speed);
  hill.input = {};
  const Vec3<TestType> leaving = hill.run(0.2).velocity;
  CHECK(gap(hill.run(0.5).velocity, leaving - Vec3<TestType>{0, 0, 9.82 / 2}) < 1e-3);
}

TEST_BOTH("slope curves slow a walk both ways", "[locomotion]") {
  const auto pace = [](double angle, double way) {
    Hill<TestType> hill;
    hill.mind_slopes();
    hill.stand_on_slope(angle, 3);
    return hill.go({0, way, 0}, 0.3).goal_speed.raw() / 3.2;
  };
  CHECK(gap(pace(8, 1), 1) < 1e-5);
  CHECK(gap(pace(32.5, 1), 0.505) < 1e-5);
  CHECK(gap(pace(28, -1), 1) < 1e-5);
  CHECK(gap(pace(42.5, -1), 0.51) < 1e-5);
}

TEST_BOTH("ground over 45 degrees starts a slide after 0.3 s, and the level ends it",
          "[locomotion]") {
  Hill<TestType> hill;
  hill.mind_slopes();
  hill.stand_on_slope(48, 5);
  CHECK_FALSE(hill.run(0.3).sliding);
  CHECK(hill.run(2 * frame).sliding);
  hill.input.jump = true;
  CHECK(gap(length(hill.go({0, 1, 0}, 1).velocity), 3) < 1e-3);
  hill.input = {};
  CHECK_FALSE(hill.run(3).sliding);
  CHECK(hill.out.position.z < 1e-3);
  CHECK(length(hill.out.velocity) < 1e-3);
  CHECK(hill.airborne == 0);
}

TEST_BOTH("a slide into a wall or a gully ends, so that it can be walked out of", "[locomotion]") {
  Hill<TestType> hill(-50);
  hill.mind_slopes();
  hill.stand_on_slope(48, 2);
  if (GENERATE(false, true)) {
    hill.world.add_box({0, -1, 0}, {40, 1, 9});
  } else {
    hill.world.add_ramp({0, -3, 3.3}, {40, 3, 3.3}, 180 * degree);
  }
  hill.run(2);
  CHECK(hill.go({1, 0, 0}, 4).position.x > 4);
}

TEST_BOTH("stairs are no slope", "[locomotion]") {
  Hill<TestType> hill;
  hill.mind_slopes();
  for (int i = 1; i <= 8; ++i) hill.world.add_box({0, 10.7 + 0.28 * i, 0}, {9, 10, 0.18 * i});
  hill.input = {{0, 1, 0}, 1};
  for (int i = 0; i < 90; ++i) REQUIRE(gap(hill.tick().goal_speed, 3.2) < 1e-5);
  CHECK(gap(hill.out.position.z, 8 * 0.18) < 1e-3);
}

}  // namespace aimstep::test::momentum
