#include "aimstep/body/move_intent.hpp"

#include "support/catch.hpp"

namespace aimstep::test::move_intent {

TEST_BOTH("the wish is relative to the control yaw and its direction is unit", "[body]") {
  MoveIntentState<TestType> state;
  const auto out = step(state, {}, {{0.3, 0.4}, half_pi}, Tick{});
  CHECK(gap(out.wish, {0.4, -0.3, 0}) < 1e-6);
  CHECK(gap(out.direction, {0.8, -0.6, 0}) < 1e-6);
}

TEST_BOTH("both input windows are strict, at any rate and after years", "[body]") {
  const std::int32_t rate = GENERATE(20, 60, 144, 1000);
  const std::int64_t start = GENERATE(std::int64_t{0}, std::int64_t{1} << 39U);
  MoveIntentState<TestType> state;
  step(state, {}, {{0, 1}}, Tick{start, rate});
  for (int age = 1; age < rate / 5; ++age) {
    const auto out = step(state, {}, {{}, 0, false}, Tick{start + age, rate});
    CHECK(out.recent == (age * 10 < rate));
    CHECK(out.steers_dive == (age * 100 < rate * 15));
  }
}

TEST_BOTH("ending the move input closes both windows at once", "[body]") {
  MoveIntentState<TestType> state;
  CHECK_FALSE(step(state, {}, {{}, 0, false}, Tick{0}).recent);
  CHECK(step(state, {}, {{1, 0}}, Tick{1}).recent);
  const auto out = step(state, {}, {}, Tick{2});
  CHECK_FALSE(out.recent);
  CHECK_FALSE(out.steers_dive);
}

}  // namespace aimstep::test::move_intent
