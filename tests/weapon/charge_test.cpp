#include "aimstep/weapon/charge.hpp"

#include "support/catch.hpp"

namespace aimstep::test::charge {

template <class T>
ChargeConfig<T> railgun(bool overcharge) {
  ChargeConfig<T> config;
  config.overcharge = overcharge;
  config.pairs[0].left = 0.7;
  config.pairs[1].right = 2.5;
  config.default_projectile = 183;
  config.upper_projectile = 9;
  return config;
}

template <class T>
ChargeOutput<T> hold(ChargeState<T>& state, const ChargeConfig<T>& config, int ticks,
                     std::int32_t rate = 60) {
  ChargeOutput<T> out;
  for (int i = 0; i < ticks; ++i) out = step(state, config, {true}, Tick{i, rate});
  return out;
}

template <class T>
ChargeOutput<T> release_after(const ChargeConfig<T>& config, int ticks, std::int32_t rate = 60) {
  ChargeState<T> state;
  hold(state, config, ticks, rate);
  return step(state, config, {}, Tick{ticks, rate});
}

TEST_BOTH("a charge needs exactly its minimum time, at any tick rate", "[weapon]") {
  const std::int32_t rate = GENERATE(20, 60, 120, 1000);
  const auto config = railgun<TestType>(false);
  const auto early = release_after(config, rate * 9 / 20 - 1, rate);
  CHECK(early.refusal == Refusal::undercharged);
  CHECK_FALSE(early.released);
  const auto out = release_after(config, rate * 9 / 20, rate);
  CHECK(out.released);
  CHECK(gap(out.shot.factors[0], 0.7) < 1e-6);
  CHECK(gap(out.shot.recoil_factor, 1.9) < 1e-6);
}

TEST_BOTH("a charge stops at the ordinary time, which is in the lower band", "[weapon]") {
  const auto shot = release_after(railgun<TestType>(false), 300).shot;
  CHECK(shot.latched == 0.5);
  CHECK(shot.factors[0] == 1);
  CHECK(shot.factors[1] == 1);
  CHECK(shot.recoil_factor == 2);
  CHECK(shot.projectile == 183);
  CHECK_FALSE(shot.overcharged);
}

TEST_BOTH("an overcharge passes the upper time, though its factors do not", "[weapon]") {
  const auto config = railgun<TestType>(true);
  CHECK(gap(release_after(config, 105).shot.factors[1], 1.75) < 1e-6);
  const auto shot = release_after(config, 300).shot;
  CHECK(shot.latched == 5);
  CHECK(shot.factors[0] == 1);
  CHECK(shot.factors[1] == 2.5);
  CHECK(shot.recoil_factor == 2);
  CHECK(shot.projectile == 9);
}

TEST_BOTH("a release clears the running timer and keeps the latched one", "[weapon]") {
  const auto config = railgun<TestType>(true);
  ChargeState<TestType> state;
  hold(state, config, 60);
  CHECK(step(state, config, {}, {}).time == 0);
  CHECK_FALSE(step(state, config, {}, {}).released);
  CHECK(hold(state, config, 15).time == 0.25);
  CHECK(state.latched == 1);
}

TEST_BOTH("a closed gate refuses a full charge with its own reason", "[weapon]") {
  ChargeState<TestType> state;
  hold(state, {}, 60);
  ChargeInput<TestType> input;
  input.gate = Refusal::cooldown;
  const auto out = step(state, {}, input, {});
  CHECK(out.refusal == Refusal::cooldown);
  CHECK_FALSE(out.released);
  CHECK(out.phase == ChargePhase::idle);
}

TEST_BOTH("a cancelled charge is reported once and needs a new press", "[weapon]") {
  const int cause = GENERATE(0, 1, 2, 3, 4);
  ChargeState<TestType> state;
  hold(state, {}, 60);
  ChargeConfig<TestType> config;
  if (cause == 4) config.ordinary = not_a_number;
  const ChargeInput<TestType> input{
      true, cause == 0, {cause == 1 ? 1U : 0U, cause == 2 ? 1U : 0U}, cause == 3 ? 1U : 0U};
  CHECK(step(state, config, input, {}).refusal == Refusal::charge_cancelled);
  const auto held = hold(state, {}, 60);
  CHECK(held.phase == ChargePhase::cancelled);
  CHECK(held.refusal == Refusal::none);
  CHECK_FALSE(step(state, {}, {}, {}).released);
  hold(state, {}, 60);
  CHECK(step(state, {}, {}, {}).released);
}

TEST_BOTH("a charge can be forbidden at the press or cancelled by its caller", "[weapon]") {
  ChargeState<TestType> state;
  CHECK(step(state, {}, {true, true}, {}).refusal == Refusal::forbidden);
  state = {};
  hold(state, {}, 60);
  cancel_charge(state);
  CHECK_FALSE(step(state, {}, {}, {}).released);
}

TEST_BOTH("equal charge thresholds give a weight of 1", "[weapon]") {
  auto config = railgun<TestType>(GENERATE(false, true));
  config.minimum = config.ordinary = config.upper = GENERATE(0.0, 0.5);
  CHECK(refused_field(config).empty());
  const auto shot = release_after(config, 60).shot;
  CHECK(shot.weight == 1);
  CHECK(shot.recoil_factor == 2);
  CHECK(shot.factors[1] == (config.overcharge ? 2.5 : 1));
}

TEST_BOTH("charge thresholds out of order and a bad tick are refused", "[weapon]") {
  CHECK(refused_field(ChargeConfig<TestType>{1, 0.5, 3}) == "ordinary");
  CHECK(refused_field(ChargeConfig<TestType>{0, 2, 1}) == "upper");
  ChargeState<TestType> state;
  CHECK(step(state, {}, {true}, Tick{0, 0}).faults.bad_input);
  CHECK(difference(state, {}).empty());
}

TEST_BOTH("with arc extras, pairs 4 and 5 pass through 0", "[weapon]") {
  ChargeConfig<TestType> config{1, 2, 4};
  config.pairs[3] = config.pairs[4] = config.pairs[5] = {0.5, 3};
  CHECK(charge_shot(config, 2).factors[4] == 1);
  config.arc_extras = true;
  for (const std::size_t pair : {4U, 5U}) {
    CHECK(charge_shot(config, 1).factors[pair] == 0.5);
    CHECK(charge_shot(config, 2).factors[pair] == 0);
    CHECK(charge_shot(config, 3).factors[pair] == 1.5);
  }
  CHECK(charge_shot(config, 3).factors[3] == 2);
}

TEST_BOTH("an overcharge overloads once at its upper time, and its release is no shot",
          "[weapon]") {
  ChargeConfig<TestType> config;
  config.overloads = true;
  config.overcharge = GENERATE(true, false);
  ChargeState<TestType> state;
  for (Tick tick; tick.index < 400; ++tick.index) {
    REQUIRE(step(state, config, {true}, tick).overloaded ==
            (config.overcharge && tick.index == 179));
  }
  CHECK(step(state, config, {}, {400}).released == !config.overcharge);
}

}  // namespace aimstep::test::charge
