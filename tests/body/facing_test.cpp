#include "aimstep/body/facing.hpp"

#include "support/catch.hpp"

namespace aimstep::test::facing {

TEST_BOTH("the actor faces the move, or the control yaw when prone or aiming", "[body]") {
  const auto turned_deg = [](const FacingInput<TestType>& input) {
    FacingState<TestType> state;
    return degrees(step(state, {}, input, frame).yaw);
  };
  const Vec3<TestType> left{-1, 0, 0};
  CHECK(gap(turned_deg({1, left}), -9) < 1e-5);
  CHECK(gap(turned_deg({1, left, Stance::crouch, DivePhase::none, true}), 12) < 1e-5);
  CHECK(gap(turned_deg({1, left, Stance::prone}), 6) < 1e-5);
  CHECK(turned_deg({1, {}}) == 0);
  CHECK(turned_deg({1, left, Stance::stand, DivePhase::diving, true}) == 0);
  CHECK(turned_deg({1, left, Stance::prone, DivePhase::landing, true}) == 0);
}

TEST_BOTH("facing takes the short way, also to a wound-up goal", "[body]") {
  FacingState<TestType> state{179 * degree};
  step(state, {}, {-179 * degree, {}, Stance::prone}, 1.0 / 720);
  CHECK(gap(state.yaw, 179.5 * degree) < 1e-5);
  state.yaw = 10 * degree;
  step(state, {}, {1100 * degree, {}, Stance::prone}, frame);
  CHECK(gap(state.yaw, 16 * degree) < 1e-5);
}

TEST_BOTH("facing keeps its state on a zero step or a non-finite input", "[body]") {
  FacingState<TestType> state{7};
  CHECK_FALSE(step(state, {}, {1, {1, 0, 0}}, 0).faults);
  CHECK(step(state, {}, {infinity, {1, 0, 0}}, frame).faults.bad_input);
  CHECK(state.yaw == 7);
}

}  // namespace aimstep::test::facing
