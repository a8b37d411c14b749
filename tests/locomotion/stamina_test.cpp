#include "aimstep/locomotion/stamina.hpp"

#include "support/catch.hpp"

namespace aimstep::test::stamina {

template <class T>
struct Runner {
  Runner() { config.enabled = true; }

  StaminaOutput<T> run(double seconds, StaminaInput<T> input = {}) {
    StaminaOutput<T> out;
    for (auto i = std::lround(seconds * rate); i > 0; --i) {
      out = step(state, config, input, 1.0 / rate);
      changes += out.ran_out || out.recovered ? 1 : 0;
    }
    return out;
  }

  StaminaConfig<T> config;
  StaminaState<T> state;
  int rate = 60;
  int changes = 0;
};

TEST_BOTH("stamina drains and recovers in its stated times, at any tick rate", "[stamina]") {
  Runner<TestType> runner;
  runner.rate = GENERATE(10, 60, 240);
  const Stance stance = GENERATE(Stance::stand, Stance::crouch, Stance::prone);
  CHECK(gap(runner.run(30, {Effort::jog}).left, 0.9) < 2e-4);
  CHECK(gap(runner.run(11.5, {Effort::sprint}).left, 0.4) < 2e-4);
  CHECK(gap(runner.run(1.5, {Effort::rest, stance}).left, 0.4) < 2e-4);
  CHECK(gap(runner.run(2, {Effort::rest, stance}).left,
            0.4 + 2.0 / (7 - static_cast<int>(stance))) < 2e-4);
  runner.run(3);
  CHECK(difference(runner.state, StaminaState<TestType>{}).empty());
  CHECK(runner.changes == 0);
}

TEST_BOTH("an empty bar exhausts until a quarter is back, and sway grows on the way", "[stamina]") {
  Runner<TestType> runner;
  for (int level = 1; level <= 7; ++level) {
    const StaminaOutput<TestType> out = runner.run(level == 1 ? 1 : 23.0 / 7, {Effort::sprint});
    CHECK(out.exertion == level);
    CHECK(gap(out.sway_scale, 0.9 + 0.1 * level) < 1e-6);
  }
  CHECK(runner.run(frame, {Effort::rest, Stance::stand, 0.2}).ran_out);
  CHECK(runner.run(1, {Effort::sprint}).left == 0);
  CHECK(runner.run(1.5 + 7.0 / 4 - 0.05).exhausted);
  CHECK_FALSE(runner.run(0.1).exhausted);
  CHECK(runner.changes == 2);

  const StaminaState<TestType> before = runner.state;
  CHECK(runner.run(1, {Effort::rest, Stance::stand, -1}).faults.bad_input);
  step(runner.state, runner.config, {Effort::sprint, Stance::stand, 1}, 0);
  CHECK(difference(before, runner.state).empty());
}

}  // namespace aimstep::test::stamina
