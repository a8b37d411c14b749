// The example of docs/architecture.md: a field list is all that a new mechanic needs.
#include "aimstep/core/blend.hpp"
#include "aimstep/core/faults.hpp"
#include "aimstep/replay/snapshot.hpp"
#include "support/catch.hpp"

namespace aimstep::test::new_mechanic {

template <class T>
struct BreathConfig {
  Real<T> rate = 6;

  template <class F>
  static constexpr void fields(F&& f) {
    f("rate", &BreathConfig::rate, {"1/s", Evidence::ours, between(0, 10)});
  }
};

template <class T>
struct BreathState {
  Real<T> effort = 0;

  template <class F>
  static constexpr void fields(F&& f) {
    f("effort", &BreathState::effort);
  }
};

struct BreathInput {
  bool sprinting = false;

  template <class F>
  static constexpr void fields(F&& f) {
    f("sprinting", &BreathInput::sprinting);
  }
};

template <class T>
struct BreathOutput {
  Real<T> effort = 0;
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("effort", &BreathOutput::effort);
    f("faults", &BreathOutput::faults);
  }
};

template <class T>
BreathOutput<T> step(BreathState<T>& state, const BreathConfig<T>& config, BreathInput input,
                     RealArg<T> dt) {
  if (!admit(input, dt)) return rejected<BreathOutput<T>>();
  state.effort = smooth(state.effort, input.sprinting ? 1 : 0, config.rate, dt);
  BreathOutput<T> out{state.effort};
  settle(out);
  return out;
}

TEST_BOTH("a new mechanic is validated, hashed and saved through its field lists", "[core]") {
  BreathState<TestType> state;
  CHECK(gap(step(state, {}, {true}, frame).effort, 0.1) < 1e-7);
  CHECK(refused_field(BreathConfig<TestType>{11}) == "rate");

  BreathState<TestType> loaded;
  CHECK(state_hash(loaded) != state_hash(state));
  REQUIRE_FALSE(load_snapshot(loaded, save_snapshot(state)).has_value());
  CHECK(state_hash(loaded) == state_hash(state));
}

}  // namespace aimstep::test::new_mechanic
