#include "aimstep/aim/reticle.hpp"

#include "aimstep/aim/reticle_display.hpp"
#include "aimstep/aim/target.hpp"
#include "support/catch.hpp"

namespace aimstep::test::reticle {

TEST_BOTH("the edge of the FOV projects to the edge of the screen", "[aim]") {
  using R = Real<TestType>;
  const auto camera = yaw_pitch_rotation(R(1), 0.2);
  const auto top = project(direction_of(R(1), 0.2 + 30 * degree) * 7, camera, 60);
  REQUIRE(top.in_front);
  const auto pixel = to_pixels(top.position, {2560, 1440});
  CHECK(gap(pixel.x, 1280) < 1e-3);
  CHECK(gap(pixel.y, 0) < 1e-3);
  CHECK(project(direction_of(R(1.1), 0.2), camera, 60).position.x > 0);
  CHECK_FALSE(project(-direction_of(R(1), 0.2), camera, 60).in_front);
  CHECK_FALSE(project({}, camera, 60).in_front);
}

TEST_BOTH("reticle elements follow their visibility rules", "[aim]") {
  ReticleState<TestType> state;
  ReticleConfig<TestType> config;
  const auto relaxed = step(state, config, {{true, {40, 0}}, false}, frame);
  CHECK((relaxed.center_shown && !relaxed.follow_shown && !relaxed.ticks_shown));
  config.center_mark = ReticleVisibility::hidden;
  const auto ready = step(state, config, {{true, {40, 0}}, true}, frame);
  CHECK((!ready.center_shown && ready.follow_shown && ready.ticks_shown));
  const auto behind = step(state, config, {{false, {400, 0}}, true}, frame);
  CHECK_FALSE(behind.follow_shown);
  CHECK(behind.layout.extent == 32);
}

TEST_BOTH("the reticle's multiplier halves its gap at each step of 1/60 s", "[aim]") {
  ReticleState<TestType> state;
  CHECK(gap(step(state, {}, {{}, true, 3}, frame).layout.extent, 64) < 1e-5);
  CHECK(step(state, {}, {{}, true, infinity}, frame).faults.bad_input);
  CHECK(gap(step(state, {}, {{}, true, 3}, frame).layout.extent, 80) < 1e-5);
}

TEST_BOTH("reticle profile 9 has three padded ticks, and unknown ones fall back", "[aim]") {
  auto nine = reticle_profile<TestType>(9);
  nine.layout_center = {0, -5};
  const auto layout = reticle_layout(nine, 1, {22, 3});
  CHECK(layout.extent == 32);
  CHECK(layout.response == 0.625);
  REQUIRE(nine.ticks.size() == 3);
  CHECK(length(reticle_tick_position(nine, 0, layout.extent) - Vec2<TestType>{32, -5}) < 1e-4);
  CHECK_FALSE(nine.fallback);
  CHECK_FALSE(reticle_profile<TestType>(0).fallback);
  CHECK(reticle_profile<TestType>(4).fallback);
}

TEST_BOTH("the reticle display blends two ticks, and restarts on a swap or a jump", "[aim]") {
  ReticleDisplay<TestType> display;
  const auto halfway_after = [&](double x, WeaponKey weapon, std::int64_t tick) {
    display.record({{x, 0}}, weapon, {tick});
    return display.at(0.5).follow.x;
  };
  CHECK(halfway_after(10, {1, 1}, 0) == 10);
  CHECK(halfway_after(20, {1, 1}, 1) == 15);
  CHECK(halfway_after(30, {1, 2}, 2) == 30);
  CHECK(halfway_after(40, {1, 2}, 9) == 40);
  CHECK(halfway_after(50, {1, 2}, 8) == 50);
}

TEST_BOTH("a target snapshot says why it cannot be read", "[aim]") {
  const TargetSnapshot<TestType> snapshot{true, {1, 1}, 100};
  CHECK(validity_of(snapshot, {1, 1}, {100}) == TargetValidity::valid);
  CHECK(validity_of(snapshot, {1, 1}, {115}) == TargetValidity::valid);
  CHECK(validity_of(snapshot, {1, 1}, {116}) == TargetValidity::stale);
  CHECK(validity_of(snapshot, {1, 1}, {99}) == TargetValidity::time_reversed);
  CHECK(validity_of(snapshot, {2, 1}, {100}) == TargetValidity::other_weapon);
  CHECK(validity_of(snapshot, {1, 2}, {100}) == TargetValidity::other_weapon);
  CHECK(validity_of(TargetSnapshot<TestType>{}, {}, {}) == TargetValidity::unpublished);
}

}  // namespace aimstep::test::reticle
