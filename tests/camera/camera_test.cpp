#include "aimstep/camera/camera.hpp"

#include "aimstep/scene/reference_scene.hpp"
#include "support/catch.hpp"

namespace aimstep::test::camera {

template <class T>
struct Rig {
  CameraConfig<T> config;
  CameraState<T> state;
  CameraInput<T> input;
  ReferenceScene<T> scene;

  Rig() { input.ready = true; }

  CameraOutput<T> run(int steps = 1) {
    CameraOutput<T> out;
    for (int i = 0; i < steps; ++i) out = step(state, config, input, frame, scene);
    return out;
  }
};

TEST_BOTH("camera geometry blends each half of the pitch range by a square root", "[camera]") {
  CameraProfile<TestType> profile;
  profile.distance = {1, 2, 4};
  profile.fov_multiplier = {1, 1, 2};
  CHECK(gap(camera_geometry(profile, -90, 48).distance, 1) < 1e-6);
  CHECK(gap(camera_geometry(profile, -45, 48).distance, 1.5) < 1e-6);
  const auto upper = camera_geometry(profile, 15, 48);
  CHECK(gap(upper.fov_deg, 72) < 1e-5);
  CHECK(gap(upper.distance, 3 / 1.5) < 1e-6);
}

TEST_BOTH("a camera configuration is refused by field", "[camera]") {
  CameraConfig<TestType> config;
  CHECK(refused_field(config).empty());
  config.table[1].ready.profile = 77;
  CHECK(refused_field(config) == "table[1]");
  config.profiles[3].number = 2;
  CHECK(refused_field(config) == "profiles[3].number");
  config = {};
  config.profiles[1].pitch_high_deg = config.profiles[1].pitch_low_deg;
  CHECK(refused_field(config) == "profiles[1].pitch_high_deg");
}

TEST_BOTH("the camera sits behind the shoulder, and a kick only turns it", "[camera]") {
  Rig<TestType> rig;
  rig.input.yaw = 90 * degree;
  const auto still = rig.run();
  CHECK(gap(still.position, {-1.4, -0.5, 1.65}) < 1e-5);
  rig.input.kick = {0, 0.1};
  const auto kicked = rig.run();
  CHECK(gap(kicked.position, still.position) < 1e-6);
  CHECK(gap(kicked.rotation * Vec3<TestType>::forward(), {std::cos(0.1), 0, std::sin(0.1)}) < 1e-6);
}

TEST_BOTH("a shoulder swap flips only the side, at the profile's rate", "[camera]") {
  Rig<TestType> rig;
  rig.run();
  rig.input.left_shoulder = true;
  CHECK(gap(rig.run(3).position, {-0.5 + std::pow(5.0 / 6, 3), -1.4, 1.65}) < 1e-5);
}

TEST_BOTH("the camera's root settles exactly, 10 km from the origin too", "[camera]") {
  Rig<TestType> rig;
  rig.input.root = {10000, 10000, 0};
  rig.run();
  rig.input.root.z = 0.5;
  CHECK(gap(rig.run().pivot.z, 1.55 + 0.5 * 12 / 60) < 1e-5);
  rig.run(120);
  CHECK(length(rig.state.root_lag) == 0);
}

TEST_BOTH("a shoulder offset cannot start inside a wall", "[camera]") {
  Rig<TestType> rig;
  rig.scene.add_box({0.8, 0, 0}, {0.5, 10, 10});
  const auto out = rig.run();
  CHECK(out.blocked);
  CHECK((out.position.x <= 0.15 && out.position.x > 0.1));
  CHECK(gap(out.position.y, -1.4) < 1e-5);
  CHECK(gap(out.free_position.x, 0.5) < 1e-6);
}

TEST_BOTH("a flickering obstacle holds the camera in, and it recovers afterwards", "[camera]") {
  Rig<TestType> rig;
  Rig<TestType> unobstructed;
  for (int i = 0; i < 30; ++i) {
    const EntityId wall = rig.scene.add_box({0, -1.5, 0}, {5, 0.5, 5});
    REQUIRE(gap(rig.run().position.y, -0.84) < 1e-4);
    rig.scene.remove(wall);
    REQUIRE(gap(rig.run().position.y, -0.84) < 1e-4);
  }
  CHECK(gap(rig.run(10).position.y, -0.84) < 1e-4);
  const double easing = rig.run(4).position.y;
  CHECK((easing < -0.9 && easing > -1.2));
  CHECK(gap(rig.run(300).position, unobstructed.run(374).position) < 1e-5);
  CHECK(difference(rig.state.local, unobstructed.state.local).empty());
}

TEST_BOTH("the camera's probe grows to cover the near plane", "[camera]") {
  CameraCollisionState<TestType> state;
  EmptyScene<TestType> scene;
  const auto radius = [&](double near_plane, double fov_deg) {
    return step(state, {0.15, near_plane, 1}, {{}, {}, {}, fov_deg}, frame, scene).radius;
  };
  CHECK(gap(radius(0.3, 90), 0.3 * std::sqrt(3)) < 1e-6);
  CHECK(gap(radius(0.3, 60), 0.3 * std::sqrt(5.0 / 3)) < 1e-6);
  CHECK(gap(radius(0.08, 120), 0.08 * std::sqrt(7)) < 1e-6);
  CHECK(gap(radius(0.08, 60), 0.15) < 1e-6);
}

TEST_BOTH("in ordinary prone the camera pivots on the head, then returns", "[camera]") {
  Rig<TestType> rig;
  rig.input.stance = Stance::prone;
  const auto before = rig.run();
  rig.input.ordinary_prone = true;
  rig.input.head = {0.1, 0.6, 0.3};
  CHECK(gap(rig.run(240).position, {0.1 + 0.5 + 0.45, 0.6 - 1.5, 0.45}) < 1e-4);
  rig.input.ready = false;
  const auto relaxed = rig.run(240);
  CHECK(gap(relaxed.position, {0.1 + 0.5 + 0.35, 0.6 - 4, 0.45}) < 1e-4);

  Faults faults;
  rig.scene.add_plane({}, {0, 0, 1});
  const auto shown = [&](double drop) {
    return displayed_position(relaxed, rig.config, {0, 0, -drop}, no_entity, rig.scene, faults).z;
  };
  CHECK(gap(shown(0.1), 0.35) < 1e-4);
  CHECK(shown(1) >= 0.15);

  rig.input.ordinary_prone = false;
  rig.input.ready = true;
  CHECK(gap(rig.run(240).position, before.position) < 1e-4);
}

TEST_BOTH("the camera keeps its state on bad input or a zero step", "[camera]") {
  Rig<TestType> rig;
  rig.run();
  const auto before = rig.state;
  rig.input.ready = false;
  CHECK_FALSE(step(rig.state, rig.config, rig.input, 0, rig.scene).faults);
  rig.input.requests.global_mode = {77};
  CHECK(rig.run().faults.bad_input);
  rig.input.requests = {};
  rig.input.pitch = not_a_number;
  CHECK(rig.run().faults.bad_input);
  CHECK(difference(rig.state, before).empty());
}

TEST_BOTH("a non-finite scene answer is reported, and the camera takes it as a miss", "[camera]") {
  struct Broken : EmptyScene<TestType> {
    static SceneHit<TestType> sweep(const Sweep<TestType>& /*query*/) {
      return {true, false, not_a_number};
    }
  } scene;
  CameraState<TestType> state;
  const auto out = step(state, {}, {}, frame, scene);
  CHECK(out.faults.bad_scene_answer);
  CHECK(gap(out.position, out.free_position) == 0);
}

}  // namespace aimstep::test::camera
