#include "aimstep/camera/scope.hpp"

#include "aimstep/scene/reference_scene.hpp"
#include "support/catch.hpp"

namespace aimstep::test::scope {

TEST_BOTH("a scope rises in its time, for a ready weapon that has one", "[camera]") {
  ScopeConfig<TestType> config;
  ScopeState<TestType> state;
  CHECK(step(state, config, {true, true}, 1).weight == 0);
  config = {true, false, 4, 0.5};
  CHECK(step(state, config, {false, true}, 1).weight == 0);
  CHECK(step(state, config, {true, false}, 1).weight == 0);
  CHECK(step(state, config, {true, true}, 0.25).magnification == 2.5);
  config.on_aim = true;
  CHECK(step(state, config, {true, false}, 0.25).magnification == 4);
  config = {false, false, 2, 0.5};  // another weapon: the old scope goes down without a jump
  CHECK(step(state, config, {true, true}, 0.25).magnification == 2.5);
  step(state, config, {}, 0.25);
  CHECK(difference(state, {}).empty());
}

TEST_BOTH("a scope's view makes things larger by its magnification, short of a wall", "[camera]") {
  ReferenceScene<TestType> scene;
  ScopeConfig<TestType> config;
  config.eye = {0, 0.5, 0};
  ScopeViewInput<TestType> input{{0, -1.5, 1.6}, {}, 60, {0, 0, 1.6}, {0, 0, 1.6}};
  const auto view_at = [&](double weight) {
    return view_through_scope({weight, 10}, config, {}, input, scene);
  };
  CHECK(gap(std::tan(static_cast<double>(view_at(1).fov_deg) * degree / 2) * 10,
            std::tan(30 * degree)) < 1e-6);
  CHECK(gap(view_at(0).position, input.camera) == 0);
  CHECK(gap(view_at(0.5).position, {0, -0.5, 1.6}) < 1e-6);
  CHECK(gap(view_at(1).position, {0, 0.5, 1.6}) < 1e-6);
  scene.add_box({0, 0.5, 1}, {2, 0.1, 2});
  CHECK(gap(view_at(1).position, {0, 0.4 - 0.15 - 0.01, 1.6}) < 1e-3);
  CHECK(view_at(1).blocked);
  input.head.x = not_a_number;
  CHECK(view_at(1).faults.bad_input);
}

}  // namespace aimstep::test::scope
