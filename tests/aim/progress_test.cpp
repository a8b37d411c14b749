#include "aimstep/aim/progress.hpp"

#include "support/catch.hpp"

namespace aimstep::test::progress {

TEST_BOTH("aim progress moves by the previous step's Ready", "[aim]") {
  AimProgressState<TestType> state;
  const auto pressed = step(state, {}, {true}, frame);
  CHECK(pressed.ready);
  CHECK(pressed.progress == 0);
  const auto released = step(state, {}, {false}, frame);
  CHECK_FALSE(released.ready);
  CHECK(gap(released.progress, frame / 0.2335) < 1e-6);
  CHECK(step(state, {}, {false}, frame).progress == 0);
}

TEST_BOTH("the aim stat is truncated, and clamped only from above", "[aim]") {
  using Config = AimProgressConfig<TestType>;
  CHECK(aim_duration(Config{65.9}) == aim_duration(Config{65}));
  CHECK(gap(aim_duration(Config{250}), 0.09) < 1e-7);
  CHECK(gap(aim_duration(Config{-100}), 0.91) < 1e-6);
  CHECK(refused_field(Config{65, 0.5, 0}) == "fast");
}

TEST_BOTH("each permission alone prevents Ready", "[aim]") {
  using In = AimProgressInput;
  In input{true};
  input.*GENERATE(&In::weapon_allows, &In::configuration_allows, &In::action_allows,
                  &In::hold_allows) = false;
  AimProgressState<TestType> state{1, true};
  CHECK_FALSE(step(state, {}, input, frame).ready);
}

TEST_BOTH("aim progress keeps its state on a zero or non-finite step", "[aim]") {
  AimProgressState<TestType> state;
  CHECK_FALSE(step(state, {}, {true}, 0).ready);
  CHECK(step(state, {}, {true}, not_a_number).faults.bad_input);
  CHECK(difference(state, {}).empty());
}

}  // namespace aimstep::test::progress
