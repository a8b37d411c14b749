#include "aimstep/core/hash.hpp"
#include "aimstep/core/origin.hpp"
#include "aimstep/presets/characters.hpp"
#include "camera/camera_watch.hpp"
#include "support/catch.hpp"
#include "support/playground.hpp"

namespace aimstep::test::calm_camera {

using camera_watch::Watch;

template <class T>
struct Watched : Playground<T> {
  Watch<T> watch;

  /// Each test runs posed and unposed, aiming and not.
  Watched(bool posed, bool aiming, CameraKind kind = CameraKind::shoulder) {
    if (posed) this->skeleton = humanoid_skeleton<T>();
    this->input.aim = aiming;
    this->config.character.camera_kind = kind;
  }

  void play(int ticks) {
    for (int i = 0; i < ticks; ++i) watch.see(this->run(), this->scene);
  }

  void lie_down() {
    this->input.stance = StanceRequest::prone;
    this->run(90);
  }

  void turn(const Vec2<T>& angles, int ticks) {
    this->input.look = angles / ticks;
    play(ticks);
    this->input.look = {};
  }

  void add_door(double y) {
    for (const int side : {-1, 1}) this->scene.add_box({5.5 * side, y, 2}, {5, 0.1, 2});
    this->scene.add_box({0, y, 3}, {0.5, 0.1, 1});
  }

  bool shows_head_and_gun() const {
    const CharacterOutput<T>& last = this->out;
    return Watch<T>::in_picture(last, last.head) && Watch<T>::in_picture(last, last.muzzle.origin);
  }

  void check_calm(double longest_step) const {
    CHECK(watch.longest_step < longest_step);
    CHECK(watch.in_wall == 0);
    CHECK(watch.cuts == 0);
    CHECK(watch.fastest_fade < 0.17);
  }
};

TEST_CASE("strafing past a pole moves the camera under 0.25 m a tick", "[camera]") {
  const CameraKind kind = GENERATE(CameraKind::shoulder, CameraKind::orbit);
  const int way = GENERATE(-1, 1);
  const int pace = GENERATE(0, 1, 2);
  for (int place = 0; place < 32; ++place) {
    Watched<float> world(place % 2 == 0, pace == 0, kind);
    const double behind = 0.47 + 0.1 * place;
    world.scene.add_box({2 * way, -behind, 2}, {0.03, 0.03, 2});
    world.run(20);
    world.input.sprint = pace == 2;
    world.input.move.x = way;
    world.play(120);
    INFO("way " << way << ", pace " << pace << ", behind " << behind << ", " << name_of(kind));
    world.check_calm(0.25);
  }
}

TEST_BOTH("a pole that passes in front moves neither the camera nor a shot", "[camera]") {
  const CameraKind kind = GENERATE(CameraKind::shoulder, CameraKind::orbit);
  Watched<TestType> world(false, true, kind);
  Watched<TestType> open(false, true, kind);
  for (Watched<TestType>* each : {&world, &open}) {
    each->scene.add_box({0, 20, 0}, {30, 1, 30});
    each->input.move.x = 0.3;
    each->input.fire = true;
  }
  world.scene.add_box({0.9, -0.7, 2}, {0.03, 0.03, 2});
  int hidden = 0;
  for (int tick = 0; tick < 150; ++tick) {
    const CameraOutput<TestType>& camera = world.run().camera;
    REQUIRE(gap(camera.position, open.run().camera.position) < 1e-5);
    hidden += world.scene.sweep({camera.position, camera.anchor}).hit ? 1 : 0;
    REQUIRE(gap(world.out.target.swayed, open.out.target.swayed) < 1e-3);
  }
  CHECK(hidden >= 3);
  const auto hits = world.all(EventKind::hit);
  const auto wanted = open.all(EventKind::hit);
  REQUIRE((hits.size() == wanted.size() && hits.size() > 10));
  for (std::size_t i = 0; i < hits.size(); ++i)
    CHECK(gap(hits[i].position, wanted[i].position) < 1e-3);
}

TEST_BOTH("a thin wall that is seen end on is no pole", "[camera]") {
  const auto depth = [](double length) {
    Watched<TestType> world(false, false);
    world.scene.add_box({0.5, -1 - length / 2, 2}, {0.03, length / 2, 2});
    world.play(30);
    return -world.out.camera.position.y;
  };
  CHECK(depth(0.06) > 2.7);
  CHECK(gap(depth(1), 1 - 0.15 - 0.01) < 1e-4);
}

TEST_CASE("the camera follows through a door", "[camera]") {
  const CameraKind kind = GENERATE(CameraKind::shoulder, CameraKind::orbit);
  const bool posed = GENERATE(false, true);
  const int pace = GENERATE(0, 1, 2);
  const int way = GENERATE(-1, 1);
  Watched<float> world(posed, pace == 0, kind);
  world.add_door(4 * way);
  world.input.sprint = pace == 2;
  world.input.move.y = way;
  double nearest = infinity;
  for (int tick = 0; tick < 360; ++tick) {
    world.play(1);
    nearest = std::fmin(nearest, gap(world.out.camera.position, world.out.head));
  }
  INFO("way " << way << ", pace " << pace << ", " << name_of(kind));
  world.check_calm(0.5);
  CHECK(gap(world.out.camera.position, world.out.camera.free_position) < 0.01);
  // The feelers tuck it in, so the arm keeps its length.
  if (way > 0) CHECK(nearest > 1.3);
  if (way > 0) CHECK(world.watch.longest_step < 0.15);
}

TEST_CASE("the camera follows a crawl off a deck", "[camera]") {
  const CameraKind kind = GENERATE(CameraKind::shoulder, CameraKind::orbit);
  const bool posed = GENERATE(false, true);
  const bool aiming = GENERATE(false, true);
  const double height = GENERATE(0.6, 1.2, 3.0);
  Watched<float> world(posed, aiming, kind);
  world.scene.add_box({0, -4, height / 2}, {5, 6, height / 2});
  world.state.character.walk.position.z = height;
  world.lie_down();
  world.input.move.y = 1;
  world.play(300);
  INFO("height " << height << ", " << name_of(kind));
  REQUIRE(world.out.walk.position.z < 0.01);
  world.check_calm(0.5);
}

TEST_BOTH("feelers start the camera moving before a corner cuts the arm", "[camera]") {
  const auto left_to_go = [](double look_ahead) {
    Watched<TestType> world(false, false);
    world.config.character.camera.collision.calm.look_ahead = look_ahead;
    world.scene.add_box({8, -3, 2}, {5, 2, 2});
    world.input.move.x = 1;
    // The sphere meets the corner when the camera is 0.15 m short of it.
    while (world.out.camera.free_position.x < 2.75) world.play(1);
    return -1 - world.out.camera.position.y;
  };
  CHECK(left_to_go(0) > 1.5);
  CHECK(left_to_go(0.3) < left_to_go(0) / 2);
}

TEST_CASE("lying in a tunnel, head and gun stay in the picture", "[camera]") {
  const bool posed = GENERATE(false, true);
  const bool aiming = GENERATE(false, true);
  const int left_deg = GENERATE(-45, -20, 5, 15, 25, 35, 45);
  Watched<float> world(posed, aiming);
  world.lie_down();
  for (const int side : {-1, 1}) world.scene.add_box({side, 0, 0.5}, {0.5, 6, 0.5});
  world.scene.add_box({0, 0, 1.5}, {2, 6, 0.5});
  world.run(60);
  world.turn({-left_deg * degree, 0}, 20);
  world.play(60);
  INFO(left_deg << " degrees, posed " << posed << ", aiming " << aiming);
  world.check_calm(0.5);
  CHECK(Watch<float>::in_picture(world.out, world.out.head));
  if (aiming) CHECK(world.shows_head_and_gun());
  CHECK(world.out.camera.fade <= 0.3);
}

TEST_CASE("lying and aiming up, the body is in the picture or faded", "[camera]") {
  const bool posed = GENERATE(false, true);
  const bool aiming = GENERATE(false, true);
  const int up_deg = GENERATE(20, 30, 40, 60, 85);
  Watched<float> world(posed, aiming);
  world.lie_down();
  world.turn({0, up_deg * degree}, 30);
  world.play(60);
  INFO(up_deg << " degrees, posed " << posed << ", aiming " << aiming);
  world.check_calm(0.5);
  CHECK((Watch<float>::in_picture(world.out, world.out.head) || world.out.camera.fade == 1));
  if (up_deg > 40) return;
  if (aiming) CHECK(world.shows_head_and_gun());
  CHECK(world.out.camera.fade <= 0.3);
}

TEST_BOTH("with its back to a wall the body fades, and comes back", "[camera]") {
  const CameraKind kind = GENERATE(CameraKind::shoulder, CameraKind::orbit);
  const bool aiming = GENERATE(false, true);
  Watched<TestType> world(true, aiming, kind);
  world.scene.add_box({0, -5, 2}, {5, 0.5, 2});
  world.input.move.y = -1;
  world.play(180);
  CHECK(world.out.camera.fade > 0.9);
  world.input.move.y = 1;
  world.play(120);
  CHECK(world.out.camera.fade == 0);
  CHECK(world.watch.longest_unseen <= 3);  // half a fade, at 10 a second
  world.check_calm(0.25);
}

TEST_BOTH("a camera that is shut out keeps its aim, and then cuts", "[camera]") {
  Watched<TestType> world(false, false);
  world.scene.add_box({0, 21, 0}, {30, 1, 30});
  world.play(10);
  const Vec3<TestType> aimed_at{0.5, 20, 1.75};
  world.scene.add_box({0, -1, 0}, {50, 0.05, 50});
  world.play(44);
  CHECK(world.out.camera.position.y < -1);
  CHECK(world.watch.cuts == 0);
  CHECK(gap(world.out.target.origin + world.out.target.desired, aimed_at) < 1e-3);
  world.play(3);
  CHECK(world.out.camera.position.y > -1);
  CHECK(world.watch.cuts == 1);
  CHECK(world.watch.in_wall == 0);
}

TEST_BOTH("a camera that is behind a wall goes round it, across a shift of origin", "[camera]") {
  Watched<TestType> world(false, false);
  world.play(10);
  world.scene.add_box({5, -1, 0}, {5.5, 0.05, 50});
  for (int tick = 0; tick < 40; ++tick) {
    const Vec3<TestType> origin{tick == 3 ? 100 : 0, 0, 0};
    shift_origin(world.state, origin);
    shift_origin(world.scene, origin);
    const Vec3<TestType> before = world.out.camera.position - origin;
    REQUIRE_FALSE(world.run().camera.cut);
    REQUIRE_FALSE(world.scene.sweep({before, world.out.camera.position, {}, 0.08}).hit);
  }
  CHECK(world.out.camera.position.y > -1);
}

TEST_CASE("on open ground calm changes no bit, and nothing fades", "[camera]") {
  const CameraKind kind = GENERATE(CameraKind::shoulder, CameraKind::orbit);
  const bool posed = GENERATE(false, true);
  Watched<float> world(posed, false, kind);
  Watched<float> plain(posed, false, kind);
  plain.config.character.camera.collision.calm.enabled = false;
  Random random{3};
  for (int tick = 0; tick < 2500; ++tick) {
    wander(world.input, random);
    world.input.look.y = 0;
    plain.input = world.input;
    world.run();
    plain.run();
    INFO("tick " << tick);
    REQUIRE(state_hash(world.state) == state_hash(plain.state));
    REQUIRE(gap(world.out.displayed_camera, plain.out.displayed_camera) == 0);
    REQUIRE(world.out.camera.fade == 0);
  }
  CHECK(world.count(EventKind::dive_started) > 0);
}

struct Counting : EmptyScene<> {
  int simulation_version = 2;
  int sweeps = 0;

  SceneHit<> sweep(const Sweep<>& /*query*/) {
    ++sweeps;
    return {};
  }
};

TEST_CASE("in the open the feelers cost one sweep, and none at rest or in an old recording",
          "[camera]") {
  const auto sweeps = [](int version, double speed) {
    Counting scene;
    scene.simulation_version = version;
    CameraState<> state;
    CameraInput<> input;
    input.velocity.y = speed;
    for (int i = 0; i < 10; ++i) step(state, {}, input, frame, scene);
    return scene.sweeps;
  };
  CHECK(sweeps(2, 3) == 2 + 9 * 3);
  CHECK(sweeps(2, 0) == 10 * 2);
  CHECK(sweeps(1, 3) == 10 * 2);
}

TEST_CASE("the camera rides a platform that slides, rises and turns", "[camera]") {
  const Level level = built({});
  MovingColliders<> moving;
  REQUIRE(moving.add(LevelShape<>::box({0, 0, -0.1}, {3, 3, 0.1}), {7}));
  LevelScene<> scene(level, moving);
  SimulationConfig<> config;
  config.character.camera_kind = GENERATE(CameraKind::shoulder, CameraKind::orbit);
  const auto state = std::make_unique<SimulationState<>>();
  state->character.walk.position = {1, 0, 0};
  const Skeleton<> skeleton;
  HumanoidAnimator<> animator;
  const auto camera_on = [&](const Transform<>& deck) {
    REQUIRE(moving.move(7, deck, frame));
    const CharacterInput<> input;
    const auto out = step(*state, config, input, scene, animator.posing(skeleton));
    return inverse(deck) * out.character.displayed_camera;
  };
  Vec3<> at_rest;
  for (int tick = 0; tick < 60; ++tick) at_rest = camera_on({{0, 0, -0.1}, {}});
  for (int tick = 1; tick < 90; ++tick) {
    const Real<float> time = tick * frame;
    REQUIRE(gap(camera_on({{3 * time, 0, time - 0.1}, yaw_rotation(time)}), at_rest) < 0.005);
  }
}

TEST_CASE("in random play the camera keeps its bounds", "[camera]") {
  const bool hollow = GENERATE(false, true);
  const Level level = built(camera_watch::yard(hollow));
  // A sphere inside a mesh touches nothing, so solid boxes judge it and choose places.
  const Level solid = built(camera_watch::yard(false));
  const LevelScene<> judge(solid);
  LevelScene<> scene(level);
  CharacterConfig<> character = hollow ? presets::character("soldier") : CharacterConfig<>{};
  const auto crawl = [&](int tick, CharacterInput<>& input) {
    camera_watch::visit_tunnel(tick, hollow, input);
  };
  character.camera_kind = GENERATE(CameraKind::shoulder, CameraKind::orbit);
  Watch<> watch;
  int adrift = 0;
  camera_watch::play(solid, scene, character, 1800, hollow ? 5 : 6, crawl,
                     [&](const CharacterOutput<>& out, const CharacterState<>& state, bool placed) {
                       if (placed) watch.restart();
                       watch.see(out, judge);
                       adrift = state.camera.collision.calm.adrift ? adrift + 1 : 0;
                       REQUIRE(adrift < 120);
                     });
  CHECK(watch.in_wall == 0);
  CHECK(watch.excess < 1e-4);
  CHECK(watch.cuts == 0);
  CHECK(watch.longest_lost <= 46);
  CHECK(watch.fastest_fade < 0.17);
}

}  // namespace aimstep::test::calm_camera
