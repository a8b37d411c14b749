#include "aimstep/aim/follow.hpp"

#include "support/catch.hpp"

namespace aimstep::test::follow {

template <class T>
FollowInput<T> looking(double yaw, double range = 1000, const Vec3<T>& origin = {}) {
  return {origin, direction_of(Real<T>(yaw), 0) * range, true};
}

TEST_BOTH("follow lags a steady turn by the closed form", "[aim]") {
  const double handling = GENERATE(0, 59);
  const double turn = 75 * degree * frame;
  FollowState<TestType> state;
  FollowOutput<TestType> out;
  for (int i = 0; i < 400; ++i) {
    out = step(state, {handling}, looking<TestType>(turn * i), frame);
  }
  const double alpha = (handling == 0 ? 3.14 : 30.9604) * frame;
  CHECK(gap(out.lag, turn * (1 - alpha) / alpha) < 2e-5);
}

TEST_BOTH("follow is finite and repeatable where a direction is degenerate", "[aim]") {
  using V = Vec3<TestType>;
  const V desired = GENERATE(V{0, -1, 0}, V{0, 0, 1}, V{0, 0, -1}, V{0, 0, 0});
  FollowState<TestType> state{true, {}, V::forward()};
  auto twin = state;
  const auto out = step(state, {}, {{}, desired, false}, frame);
  step(twin, {}, {{}, desired, false}, frame);
  CHECK(all_finite(out));
  CHECK(gap(length(out.offset), length(desired)) < 1e-6);
  CHECK(difference(state, twin).empty());
}

TEST_BOTH("follow takes the short way from 179 to -179 degrees", "[aim]") {
  FollowState<TestType> state;
  step(state, {}, looking<TestType>(179 * degree), frame);
  const auto out = step(state, {}, looking<TestType>(-179 * degree), frame);
  CHECK(abs(yaw_of(out.offset)) > 179 * degree);
}

TEST_BOTH("follow settles on a near target 10 km from the origin", "[aim]") {
  const Vec3<TestType> origin{10000, 10000, 0};
  FollowState<TestType> state;
  step(state, {}, looking(0, 2, origin), frame);
  FollowOutput<TestType> out;
  for (int i = 0; i < 120; ++i) out = step(state, {}, looking(0.5, 2, origin), frame);
  CHECK(out.lag < 1e-6);
}

TEST_BOTH("follow takes the new target when alpha reaches 1 or it is switched off", "[aim]") {
  const bool enabled = GENERATE(true, false);
  FollowState<TestType> state{true, {}, {0, 1, 0}};
  const auto input = looking<TestType>(1);
  CHECK(difference(step(state, {59, enabled}, input, enabled ? 1 : frame).offset, input.desired)
            .empty());
}

TEST_BOTH("follow keeps its state on a zero step or a non-finite input", "[aim]") {
  FollowState<TestType> state{true, {}, {0, 1, 0}};
  const auto before = state;
  CHECK_FALSE(step(state, {}, looking<TestType>(1), 0).faults);
  CHECK(step(state, {}, looking<TestType>(1, infinity), frame).faults.bad_input);
  CHECK(difference(state, before).empty());
}

}  // namespace aimstep::test::follow
