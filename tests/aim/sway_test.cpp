#include "aimstep/aim/sway.hpp"

#include "support/catch.hpp"

namespace aimstep::test::sway {

TEST_BOTH("sway stays within the bounds of its terms, and draws twice a step", "[aim]") {
  SwayState<TestType> state;
  SwayInput<TestType> input{{0, 100, 0}, 100};
  input.drive = sway_drive(Stance::stand, Real<TestType>(1));
  const double unit = 4 * 0.005555556;
  bool bounded = true;
  double widest = 0;
  for (int i = 0; i < 3000; ++i) {
    const auto out = step(state, {}, input, frame);
    bounded &= abs(out.offset.x) <= 1.5 * unit && out.offset.y >= -unit && out.offset.y <= 3 * unit;
    bounded &= gap(out.target, {out.offset.x * 100, 100, out.offset.y * 100}) < 1e-5;
    widest = std::fmax(widest, gap(out.offset.x, 0));
  }
  CHECK(bounded);
  CHECK(widest > unit);
  CHECK(state.amplitude.y == 4);
  CHECK(gap(std::remainder(state.phase.x.raw() - 6.0 * 50, 360 * degree), 0) < 1e-3);
  CHECK(gap(std::remainder(state.phase.y.raw() - 12.0 * 50, 360 * degree), 0) < 1e-3);
  Random expected;
  jump_ahead(expected, 6000);
  CHECK(state.random.state == expected.state);
}

TEST_BOTH("sway's amplitude moves by a length, and falls faster than it rises", "[aim]") {
  SwayState<TestType> rising;
  step(rising, {}, {}, frame);
  CHECK(gap(length(rising.amplitude), 0.02206) < 5e-6);

  SwayState<TestType> falling{{4, 4}};
  step(falling, {}, {}, frame);
  const double blend = 0.59 * -3 + 4;  // the ratio is -3: it has no lower clamp
  CHECK(gap(length(falling.amplitude), std::sqrt(32) - (0.35 * (1 - blend) + 2 * blend) / 60) <
        1e-5);
}

TEST_BOTH("sway ignores the horizontal amplitude, as the game does", "[aim]") {
  const SwayState<TestType> state{{9, 0}, {}, {1, 1}, {1, 1}, {1, 1}};
  CHECK(length(sway_offset(state, {})) == 0);
}

TEST_BOTH("sway with a zero goal comes to rest", "[aim]") {
  SwayState<TestType> state{{1, 1}};
  for (int i = 0; i < 60; ++i) step(state, {59, 0}, {}, frame);
  CHECK(length(state.amplitude) == 0);
}

TEST_BOTH("sway that is off, stepped by zero or fed a NaN changes and draws nothing", "[aim]") {
  SwayState<TestType> state;
  SwayInput<TestType> input{{0, 10, 0}, 10};
  input.spring = {0.01, 0.02};
  CHECK(gap(step(state, {59, 1, false}, input, frame).target, {0.1, 10, 0.2}) < 1e-6);
  CHECK_FALSE(step(state, {}, input, 0).faults);
  input.drive.frequency = not_a_number;
  CHECK(step(state, {}, input, frame).faults.bad_input);
  CHECK(difference(state, {}).empty());
  CHECK(refused_field(SwayConfig<TestType>{128}) == "handling");
}

}  // namespace aimstep::test::sway
