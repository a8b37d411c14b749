#include "aimstep/locomotion/gait.hpp"

#include "support/catch.hpp"

namespace aimstep::test::gait {

TEST_BOTH("gait parameters follow speed and direction", "[locomotion]") {
  GaitState<TestType> state{1.55};
  const auto out = step(state, {}, {1.6, {-1, 0, 5}, 170 * degree, true}, frame);
  CHECK(gap(out.speed, 0.5) < 1e-6);
  CHECK(gap(out.direction, 100.0 / 180) < 1e-6);  // from yaw 170 to -90, turning right
  CHECK(gap(out.acceleration, 0.3) < 1e-5);
  CHECK(out.in_air_turn == 0);

  const auto fast = step(state, {}, {9, {}, 1, true}, frame);
  CHECK(fast.speed == 1);
  CHECK(fast.acceleration == 1);
  CHECK(fast.direction == 0);
}

TEST_BOTH("a turn in the air needs more than 54 degrees", "[locomotion]") {
  const double yaw = GENERATE(-55, -53, 53, 55);
  GaitState<TestType> state;
  const auto out = step(state, {}, {1, {0, 1, 0}, yaw * degree, false}, frame);
  CHECK(out.in_air_turn == (std::abs(yaw) > 54 ? 1 : 0));
}

TEST_BOTH("gait weights are a triangle of 45 degrees about each direction", "[locomotion]") {
  const double speed = GENERATE(0.0, 0.4, 1.0);
  for (int angle = -180; angle <= 180; angle += 5) {
    const auto weights = gait_weights(Real<TestType>(speed), angle / 180.0);
    double sum = weights.idle;
    double clip_angle = 0;
    for (const double weight : weights.directions) {
      const double away = std::abs(std::remainder(angle - clip_angle, 360));
      REQUIRE(gap(weight, away < 45 ? speed * (1 - away / 45) : 0) < 2e-6);
      REQUIRE(weight >= 0);
      sum += weight;
      clip_angle += 45;
    }
    REQUIRE(gap(sum, 1) < 1e-6);
  }
}

TEST_BOTH("the air layer fades in and out at a constant rate", "[locomotion]") {
  GaitState<TestType> state;
  const auto air_after = [&](bool grounded, double time) {
    return step(state, {}, {0, {}, 0, grounded}, time).air_weight;
  };
  CHECK(air_after(true, 1) == 0);
  CHECK(air_after(false, 0.0625) == 0.5);
  CHECK(air_after(false, 0.1) == 1);
  CHECK(air_after(true, 0.03125) == 0.75);
}

TEST_BOTH("gait keeps its state on a zero step or a non-finite input", "[locomotion]") {
  GaitState<TestType> state;
  const auto paused = step(state, {}, {3.2, {1, 0, 0}, 0, false}, 0);
  CHECK(all_finite(paused));
  CHECK(gap(paused.weights.directions[2], 1) < 1e-6);
  CHECK(step(state, {}, {infinity}, frame).faults.bad_input);
  CHECK(difference(state, {}).empty());
  CHECK(refused_field(GaitConfig<TestType>{0}) == "max_speed");
}

}  // namespace aimstep::test::gait
