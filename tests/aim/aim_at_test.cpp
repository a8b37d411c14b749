#include "aimstep/aim/aim_at.hpp"

#include "aimstep/scene/reference_scene.hpp"
#include "support/catch.hpp"

namespace aimstep::test::aim_at {

/// A camera that is fixed to the view's frame, over the shoulder.
template <class T>
struct Rig {
  ReferenceScene<T> scene{};
  AimAt<T> aim{true};
  AimAtState<T> state{};
  AimAtInput<T> view{};
  Vec3<T> eye{0.5, -2, 0.2};

  AimAtOutput<T> run(int steps) {
    AimAtOutput<T> out;
    for (int i = 0; i < steps; ++i) {
      view.camera = view.pivot + yaw_pitch_rotation(view.yaw, view.pitch) * eye;
      out = step(state, aim, view, frame, scene);
      view.yaw = wrap(view.yaw + out.look.x);
      view.pitch += out.look.y;
    }
    return out;
  }
};

TEST_BOTH("aim_at puts the view ray through the point", "[aim]") {
  using T = TestType;
  Random random{3};
  for (int i = 0; i < 30; ++i) {
    Rig<T> rig;
    rig.view.pivot = random_point<T>(random, 20);
    const Real<T> yaw = uniform(random, -3, 3);
    const Real<T> pitch = uniform(random, -1, 1);
    const Real<T> depth = std::pow(10, uniform(random, 0, 3));
    rig.aim.offset = {0, 0, 1};
    rig.aim.point =
        rig.view.pivot + yaw_pitch_rotation(yaw, pitch) * Vec3<T>{0.5, depth, 0.2} - rig.aim.offset;
    CHECK(rig.run(50).error == 0);
    CHECK(gap(rig.view.yaw, yaw) < 1e-4);
    CHECK(gap(rig.view.pitch, pitch) < 1e-4);
  }
}

TEST_BOTH("aim_at turns the short way, no faster than its rate", "[aim]") {
  Rig<TestType> rig;
  rig.eye = {};
  rig.view.yaw = 150 * degree;
  rig.aim.entity = rig.scene.add_sphere({-10, 0, 0}, 1);
  rig.aim.turn_rate_deg = 90;
  CHECK(gap(rig.run(40).error, 60 * degree) < 1e-4);
  CHECK(gap(rig.view.yaw, -150 * degree) < 1e-4);

  rig.scene.remove(rig.aim.entity);
  CHECK(difference(rig.run(1), {}).empty());
}

TEST_BOTH("aim_at comes to rest on a point that no angle reaches", "[aim]") {
  Rig<TestType> rig;
  rig.aim.point.x = GENERATE(0, 0.01, 0.3);
  rig.aim.point.z = GENERATE(0, 20);
  CHECK(length(rig.run(90).look) < 1e-5);
}

TEST_BOTH("aim_at pulls against recoil late, by its rate", "[aim]") {
  Rig<TestType> rig;
  rig.eye = {};
  rig.aim.point = {0, 10, 0};
  rig.view.recoil = {0, 0.02};
  rig.run(6);
  CHECK(gap(rig.view.pitch, -0.02 * (1 - std::pow(1 - 8 * frame, 6))) < 1e-6);
  rig.aim.recovery_rate = 0;
  rig.run(1);
  CHECK(gap(rig.view.pitch, 0) < 1e-6);
}

TEST_BOTH("aim_at changes nothing on bad input or in no time", "[aim]") {
  Rig<TestType> rig;
  rig.aim.entity = rig.scene.add_sphere({5, 5, 0}, 1);
  rig.run(2);
  const auto before = rig.state;
  CHECK(length(step(rig.state, rig.aim, rig.view, 0, rig.scene).look) == 0);
  rig.aim.turn_rate_deg = GENERATE(-1.0, not_a_number);
  CHECK(rig.run(1).faults.bad_input);
  CHECK(difference(rig.state, before).empty());
}

}  // namespace aimstep::test::aim_at
