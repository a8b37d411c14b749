#include "aimstep/locomotion/orbit_camera.hpp"

#include "aimstep/scene/reference_scene.hpp"
#include "support/catch.hpp"

namespace aimstep::test::orbit_camera {

template <class T>
struct Rig {
  /// The look input counts in the first tick only.
  OrbitOutput<T> run(int ticks, const Vec2<T>& look = {}) {
    OrbitOutput<T> out;
    for (int i = 0; i < ticks; ++i, ++now.index) {
      input.look = i == 0 ? look : Vec2<T>{};
      out = step(state, config, input, now, scene);
    }
    return out;
  }

  OrbitConfig<T> config;
  OrbitState<T> state;
  OrbitInput<T> input;
  Tick now;
  ReferenceScene<T, 4> scene;
};

TEST_BOTH("the orbit camera starts behind its pivot", "[locomotion]") {
  Rig<TestType> rig;
  rig.input.pivot = {1, 2, 3};
  rig.state.yaw = 90 * degree;
  const auto out = rig.run(1, {0, -30 * degree});
  CHECK(gap(out.position, {1 - 3 * std::sqrt(0.75), 2, 4.5}) < 1e-5);
  CHECK(gap(out.position + out.rotation * Vec3<TestType>{0, 3, 0}, rig.input.pivot) < 1e-5);
  CHECK(out.fov_deg == 60);
  CHECK(out.lens_distortion == -0.15);
}

TEST_BOTH("only the corrected orbit camera keeps a whole mouse movement", "[locomotion]") {
  const int rate = GENERATE(30, 144);
  const auto turned = [&](Formulation formulation) {
    Rig<TestType> rig;
    rig.config.formulation = formulation;
    rig.now.rate = rate;
    const auto out = rig.run(4 * rate, {0.5, 0});
    CHECK(rig.state.yaw_owed == 0);
    return out.yaw;
  };
  CHECK(gap(turned(Formulation::corrected), 0.5) < 1e-5);
  CHECK(gap(turned(Formulation::as_published), 0.5 * 10 / rate) < 1e-6);
}

TEST_BOTH("the orbit camera turns from 179 to -179 degrees through 180", "[locomotion]") {
  Rig<TestType> rig;
  rig.state.yaw = 179 * degree;
  CHECK(rig.run(1, {-358 * degree, 0}).yaw > 179 * degree);
  for (int i = 0; i < 90; ++i) REQUIRE(abs(rig.run(1).yaw) > 178.99 * degree);
  CHECK(gap(rig.state.yaw, -179 * degree) < 1e-5);
}

TEST_BOTH("the orbit camera turns from 10 to 1100 degrees by 10", "[locomotion]") {
  Rig<TestType> rig;
  rig.state.yaw = 10 * degree;
  CHECK(gap(rig.run(1, {1090 * degree, 0}).yaw, (10 + 10.0 / 6) * degree) < 1e-5);
  CHECK(gap(rig.run(90).yaw, 20 * degree) < 1e-5);
}

TEST_BOTH("the orbit camera limits its pitch, and keeps its yaw at the pole", "[locomotion]") {
  Rig<TestType> rig;
  rig.state.yaw = 1;
  CHECK(gap(rig.run(1, {0, 9}).pitch, 30 * degree) < 1e-6);
  CHECK(gap(rig.run(1, {0, -9}).pitch, -60 * degree) < 1e-6);
  rig.config.pitch_down_deg = 90;
  CHECK(gap(rig.run(5, {0, -9}).position, {0, 0, 3}) < 1e-5);
  CHECK(rig.run(1, {0, 90 * degree}).yaw == 1);
}

TEST_BOTH("the orbit camera's distance and FOV ease to their goals", "[locomotion]") {
  Rig<TestType> rig;
  rig.run(1);
  rig.input.crouched = rig.input.sprinting = true;
  const auto easing = rig.run(12);
  const double left = std::pow(1 - 5 * frame, 12);
  CHECK(gap(easing.distance, 2.2 + 0.8 * left) < 1e-5);
  CHECK(gap(easing.fov_deg, 65 - 5 * left) < 1e-4);
  rig.input.jumping = true;
  const auto jumping = rig.run(240);
  CHECK(gap(jumping.distance, 3.5) < 1e-5);
  CHECK(gap(jumping.fov_deg, 75) < 1e-4);
}

TEST_BOTH("a blocked orbit camera sits 0.1 off the nearest surface", "[locomotion]") {
  Rig<TestType> rig;
  rig.config.formulation = GENERATE(Formulation::corrected, Formulation::as_published);
  rig.scene.add_sphere({0, -0.5, 0}, 0.2);  // a target, which the camera does not see
  rig.scene.add_plane({0, -2, 0}, {0, 1, 0});
  CHECK(gap(rig.run(1).position, {0, -1.9, 0}) < 1e-6);
  rig.scene.add_plane({0, -1, 0}, {0.6, 0.8, 0});
  const auto out = rig.run(1);
  CHECK(out.blocked);
  CHECK(gap(out.position, {0.06, -0.92, 0}) < 1e-6);
}

TEST_BOTH("the orbit camera stays out of both walls of a narrow gap", "[locomotion]") {
  Rig<TestType> rig;
  rig.scene.add_plane({0, -1, 0}, {1, 0.05, 0});
  rig.scene.add_plane({0.05, 0, 0}, {-1, 0, 0});
  CHECK(gap(rig.run(1).position, {0, -0.9, 0}) < 1e-5);
}

TEST_BOTH("an orbit camera whose pivot is in a wall stays on the pivot", "[locomotion]") {
  Rig<TestType> rig;
  rig.scene.add_box({}, {1, 1, 1});
  CHECK(gap(rig.run(3).position, {}) == 0);
}

TEST_BOTH("only the corrected orbit camera holds through a flickering obstacle", "[locomotion]") {
  Rig<TestType> rig;
  rig.config.formulation = GENERATE(Formulation::corrected, Formulation::as_published);
  const bool holds = rig.config.formulation == Formulation::corrected;
  for (int i = 0; i < 30; ++i) {
    const EntityId post = rig.scene.add_plane({0, -1, 0}, {0, 1, 0});
    REQUIRE(gap(rig.run(1).position.y, -0.9) < 1e-6);
    rig.scene.remove(post);
    REQUIRE(gap(rig.run(1).position.y, holds ? -0.9 : -3) < 1e-6);
  }
  if (!holds) return;
  CHECK(gap(rig.run(11).position.y, -0.9) < 1e-6);
  CHECK(gap(rig.run(1).position.y, -0.9 - 2.1 * 5 * frame) < 1e-6);
  CHECK(gap(rig.run(120).position, {0, -3, 0}) < 1e-6);
  CHECK_FALSE(rig.state.pulled_in);
}

TEST_BOTH("the orbit camera refuses bad input and an impossible FOV", "[locomotion]") {
  Rig<TestType> rig;
  CHECK(rig.run(1, {infinity, 0}).faults.bad_input);
  rig.now.rate = 0;
  CHECK(rig.run(1).faults.bad_input);
  CHECK(difference(rig.state, {}).empty());
  CHECK(refused_field(rig.config).empty());
  rig.config.fov_deg = 170;
  CHECK(refused_field(rig.config) == "fov_deg");
}

}  // namespace aimstep::test::orbit_camera
