#include "aimstep/body/turn_in_place.hpp"

#include "support/catch.hpp"

namespace aimstep::test::turn_in_place {

TEST_BOTH("the feet step round as a body under constant acceleration does", "[body]") {
  TurnInPlaceConfig<TestType> config{true};
  config.crouch_scale = 0.5;
  const bool crouched = GENERATE(false, true);
  const double rate = crouched ? 100 : 200;
  const double side = GENERATE(-1, 1);
  const double dt = GENERATE(1.0 / 20, 1.0 / 240);
  TurnInPlaceState<TestType> state;
  const auto twist_deg = [&](double turned_deg) {
    return side * step(state, config, {side * turned_deg * degree, true, crouched}, dt).twist /
           degree;
  };
  CHECK(gap(twist_deg(44), 44) < 1e-4);
  CHECK(gap(twist_deg(0), 44) < 1e-4);

  const double ramp = rate / 2000;
  const double duration = 80 / rate + ramp;
  for (int tick = 1; tick * dt < 1.5; ++tick) {
    const double t = std::min(tick * dt, duration);
    const double done = t < ramp              ? 1000 * t * t
                        : t < duration - ramp ? rate * (t - ramp / 2)
                                              : 80 - 1000 * (duration - t) * (duration - t);
    REQUIRE(gap(twist_deg(tick == 1 ? 36 : 0), 80 - done) < 0.002);
  }
  CHECK(state.step_angle == 0);
}

TEST_BOTH("the twist has a limit, and unwinds when the feet leave their place", "[body]") {
  const TurnInPlaceConfig<TestType> config{true};
  TurnInPlaceState<TestType> state;
  for (int tick = 0; tick < 100; ++tick) {
    REQUIRE(abs(step(state, config, {tick < 50 ? 0.2 : -0.2}, frame).twist) < 90.001 * degree);
  }
  const TurnInPlaceState<TestType> before = state;
  step(state, config, {1}, 0);
  CHECK(step(state, config, {not_a_number}, frame).faults.bad_input);
  CHECK(difference(before, state).empty());
  for (int tick = 0; tick < 34; ++tick) step(state, config, {0.2, false}, frame);
  CHECK(difference(state, TurnInPlaceState<TestType>{}).empty());
  CHECK(refused_field(TurnInPlaceConfig<TestType>{true, 90, 90}) == "threshold_deg");
}

}  // namespace aimstep::test::turn_in_place
