#include "aimstep/locomotion/root_motion.hpp"

#include "support/catch.hpp"

namespace aimstep::test::root_motion {

TEST_BOTH("root motion is turned into the world", "[locomotion]") {
  RootMotionState<TestType> state;
  const auto out = step(state, {}, {true, {0.01, 0.05, 0}, 0.5, 90 * degree}, frame);
  CHECK(gap(out.displacement, {0.05, -0.01, 0}) < 1e-7);
  CHECK(out.weight == 0.5);
}

TEST_BOTH("root motion bridges a zero at the start of a loop", "[locomotion]") {
  const double fraction = GENERATE(0.0, 0.0025, 0.01, 0.5);
  RootMotionState<TestType> state;
  step(state, {}, {true, {0, 0.04, 0}, 0.99}, frame);
  const auto out = step(state, {}, {true, {}, 1 + fraction}, frame);
  CHECK(gap(out.displacement.y, fraction < 0.01 ? 0.04 * (1 - fraction * 100) : 0) < 1e-6);
}

TEST_BOTH("root motion that is paused in the seam comes to rest", "[locomotion]") {
  RootMotionState<TestType> state{{0, 0.04, 0}};
  for (int i = 0; i < 50; ++i) step(state, {}, {true, {}, 0.005}, frame);
  CHECK(difference(state, {}).empty());
}

TEST_BOTH("root motion corrects nothing in a dive or without a clip", "[locomotion]") {
  const bool diving = GENERATE(true, false);
  RootMotionState<TestType> state{{0, 1, 0}};
  CHECK(difference(step(state, {}, {diving, {0, 1, 0}, 0.5, 0, diving}, frame), {}).empty());
  CHECK(difference(state, {}).empty());
}

TEST_BOTH("root motion keeps its state on a zero step or a non-finite input", "[locomotion]") {
  RootMotionState<TestType> state;
  CHECK_FALSE(step(state, {}, {true, {0, 1, 0}, 0.5}, 0).faults);
  CHECK(step(state, {}, {true, {0, 1, 0}, not_a_number}, frame).faults.bad_input);
  CHECK(difference(state, {}).empty());
}

}  // namespace aimstep::test::root_motion
