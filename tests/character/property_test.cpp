#include <bitset>

#include "aimstep/core/origin.hpp"
#include "support/catch.hpp"
#include "support/flush_mode.hpp"
#include "support/random_play.hpp"

namespace aimstep::test::property {

constexpr std::size_t rounds = property_rounds;

template <class T>
Playground<T> armed(std::size_t seed) {
  const auto& names = presets::weapon_names;
  Playground<T> world(names[seed % names.size()]);
  world.carry(names[(seed / 3 + 3) % names.size()]);
  world.state.character.seed = seed;
  if (seed % 3 != 0) world.skeleton = humanoid_skeleton<T>();
  return world;
}

template <class T>
bool is_unit(const Quat<T>& q) {
  return abs(dot(q, q) - 1) < 1e-4;
}

template <class T>
bool in_unit_range(std::initializer_list<Real<T>> weights) {
  return std::all_of(weights.begin(), weights.end(), [](Real<T> w) { return w >= 0 && w <= 1; });
}

template <class T>
bool inside_a_wall(const Playground<T>& world, const Vec3<T>& center, Real<T> radius = 0,
                   Real<T> half_height = 0) {
  const SceneHit<T> hit = world.scene.sweep({center, center, {}, radius, half_height});
  return hit.started_inside && hit.depth > 1e-3;
}

TEST_BOTH("any valid configuration keeps the state finite and in range", "[character]") {
  for (std::size_t seed = 0; seed < rounds; ++seed) {
    Random random = make_stream(seed, Stream::visual);
    Playground<TestType> world = armed<TestType>(seed);
    furnish(world);
    perturb(world.config, random, 0.04);
    for (int tick = 0; tick < 120; ++tick) {
      INFO("seed " << seed << ", tick " << tick);
      play_randomly(world, random);
      const auto& out = world.run();
      REQUIRE_FALSE((world.faults.bad_input || world.faults.bad_scene_answer));
      REQUIRE((all_finite(world.state) && all_finite(out) && all_finite(world.animator)));
      REQUIRE(is_unit(out.camera.rotation));
      REQUIRE(std::all_of(world.animator.pose.begin(), world.animator.pose.end(),
                          [](const auto& joint) { return is_unit(joint.rotation); }));
      REQUIRE(in_unit_range({out.aim.progress, out.grip_weight, out.prone.pose_weight,
                             out.gait.weights.idle, out.gait.air_weight, out.camera.head_weight}));
    }
  }
}

TEST_BOTH("the camera and the capsule stay outside walls", "[character]") {
  for (std::size_t seed = 0; seed < rounds; ++seed) {
    Random random = make_stream(seed, Stream::visual);
    Playground<TestType> world = armed<TestType>(seed);
    furnish(world);
    if (seed % 4 == 3) world.config.character.camera_kind = CameraKind::orbit;
    for (int tick = 0; tick < 240; ++tick) {
      INFO("seed " << seed << ", tick " << tick);
      play_randomly(world, random);
      const auto& out = world.run();
      const auto& stance = out.posture.stance;
      const Real<TestType> clearance = seed % 4 == 3 ? 0 : 0.15;
      REQUIRE_FALSE(inside_a_wall(world, out.camera.position, clearance));
      REQUIRE_FALSE(inside_a_wall(world, out.displayed_camera, clearance));
      REQUIRE_FALSE(inside_a_wall(world,
                                  out.walk.position + Vec3<TestType>{0, 0, stance.half_height},
                                  stance.radius, stance.half_height));
    }
  }
}

template <class T>
void step_in_both_modes(Playground<T>& gradual, Playground<T>& flushed) {
  for (const bool flush : {false, true}) {
    const FlushMode mode(flush);
    (flush ? flushed : gradual).run();
  }
  REQUIRE(difference(gradual.state, flushed.state) == std::string());
  REQUIRE(difference(gradual.out, flushed.out) == std::string());
  REQUIRE(difference(gradual.animator, flushed.animator) == std::string());
}

TEST_BOTH("flush-to-zero changes no bit, however tiny the input", "[character]") {
  if (!FlushMode::is_available()) WARN("skipped in effect: this processor's mode cannot be set");
  constexpr std::array scales{1.0, 1e-4, 1e-8, 1e-10, 1e-11, 1e-19, 1e-36, 1e-42, 1e-310};
  for (std::size_t seed = 0; seed < rounds; ++seed) {
    Random random = make_stream(seed, Stream::visual);
    Playground<TestType> gradual = armed<TestType>(seed);
    furnish(gradual);
    if (seed % 2 == 1) perturb(gradual.config, random, 0.04);
    Playground<TestType> flushed = gradual;
    for (int tick = 0; tick < 120; ++tick) {
      INFO("seed " << seed << ", tick " << tick);
      play_randomly(gradual, random, scales[seed % scales.size()]);
      flushed.input = gradual.input;
      step_in_both_modes(gradual, flushed);
    }
  }
}

TEST_BOTH("whatever a game does to it, the character stays sound and outside walls",
          "[character]") {
  constexpr std::array scales{1.0, 1.0, 1e-6, 1.0, 1e-12};
  for (std::size_t seed = 0; seed < rounds; ++seed) {
    Random random = make_stream(seed, Stream::visual);
    Playground<TestType> world = armed<TestType>(seed);
    furnish(world);
    Playground<TestType> flushed = world;
    for (int tick = 0; tick < 150; ++tick) {
      INFO("seed " << seed << ", tick " << tick);
      play_randomly(world, random);
      meddle_randomly(world, random, scales[seed % scales.size()]);
      flushed.input = world.input;
      step_in_both_modes(world, flushed);
      const auto& out = world.out;
      const auto& stance = out.posture.stance;
      REQUIRE_FALSE((world.faults.bad_input || world.faults.bad_scene_answer || out.walk.stuck));
      REQUIRE_FALSE((out.unarmed && (out.firing.fired || out.firing.laser.beam || out.aim.ready)));
      REQUIRE_FALSE(inside_a_wall(world, out.displayed_camera, Real<TestType>(0.15)));
      REQUIRE_FALSE(inside_a_wall(world,
                                  out.walk.position + Vec3<TestType>{0, 0, stance.half_height},
                                  stance.radius, stance.half_height));
    }
    const int carried =
        2 + world.count(EventKind::weapon_picked_up) - world.count(EventKind::weapon_dropped);
    CHECK(carried ==
          2 - static_cast<int>(std::bitset<16>(world.state.character.firing.missing).count()));
  }
}

TEST_BOTH("flush-to-zero changes no bit, however tiny the configuration", "[character]") {
  const bool orbits = GENERATE(true, false);
  Playground<TestType> gradual = armed<TestType>(1);
  CharacterConfig<TestType>& config = gradual.config.character;
  if (orbits) {
    config.camera_kind = CameraKind::orbit;
    config.orbit.sensitivity = 1e-8;
    gradual.input.look = {1e-12, 1e-12};
  } else {
    config.upper_body.chest = {true, Formulation::as_published, 3e-12};
    gradual.input.look.y = 0.001;
  }
  gradual.input.aim = true;
  REQUIRE(refused_field(gradual.config).empty());
  Playground<TestType> flushed = gradual;
  for (int tick = 0; tick < 30; ++tick) step_in_both_modes(gradual, flushed);
}

TEST_BOTH("day 30 behaves as day 0", "[character]") {
  for (std::size_t seed = 0; seed < presets::weapon_names.size(); ++seed) {
    Random random = make_stream(seed, Stream::visual);
    Playground<TestType> young = armed<TestType>(seed);
    young.add_target();
    Playground<TestType> old = young;
    const std::int64_t days = old.state.tick = std::int64_t{30} * 86400 * 60;
    for (int tick = 0; tick < 100; ++tick) {
      play_randomly(young, random, 0.1);
      old.input = young.input;
      young.run();
      old.run();
      old.out.target.tick -= days;
      for (auto& shot : old.out.firing.fire.shots) shot.tick.index -= days;
      for (auto& event : old.out.events) event.tick -= days;
      REQUIRE(difference(old.out, young.out) == std::string());
    }
    CHECK(old.events.size() == young.events.size());
  }
}

struct Drift {
  double position = 0;
  double aim = 0;
};

/// Walks, turns and fires for two seconds in both worlds, whose origins are `offset` apart.
Drift drift_between(Playground<float>& home, Playground<float>& away, const Vec3<>& offset) {
  Drift drift;
  home.input = away.input = {{0.004, 0}, {0.5, 0.5}, true, true};
  for (int tick = 0; tick < 120; ++tick) {
    const auto& here = home.run();
    const auto& there = away.run();
    drift.position =
        std::fmax(drift.position, gap(there.walk.position - offset, here.walk.position));
    drift.position =
        std::fmax(drift.position, gap(there.muzzle.origin - offset, here.muzzle.origin));
    drift.aim = std::fmax(drift.aim, gap(there.muzzle.direction, here.muzzle.direction));
  }
  CHECK(away.count(EventKind::shot) == home.count(EventKind::shot));
  CHECK(away.count(EventKind::hit) == home.count(EventKind::hit));
  CHECK(home.count(EventKind::hit) > 0);
  return drift;
}

TEST_CASE("a run 10 km out stays within 5 mm and 0.2 mrad", "[character]") {
  const Vec3<> offset{7071, 7071, 0};
  Playground<float> home = armed<float>(GENERATE(0U, 4U));
  Playground<float> away = home;
  home.scene.add_box({0, 20, 0}, {60, 1, 20});
  away.scene.add_box(offset + Vec3<>{0, 20, 0}, {60, 1, 20});
  away.state.character.walk.position = offset;
  const Drift drift = drift_between(home, away, offset);
  CHECK(drift.position < 5e-3);
  CHECK(drift.aim < 2e-4);
}

TEST_CASE("a run across an origin shift of 100 m stays within 0.1 mm and 0.01 mrad",
          "[character]") {
  Playground<float> home = armed<float>(GENERATE(4U, 7U, 8U));
  home.scene.add_sphere({2, 40, 2}, 20);
  home.state.character.yaw = 0.05;
  home.input.fire = true;
  home.run(40);
  Playground<float> away = home;
  const Vec3<> new_origin{60, -80, 0};
  shift_origin(away.state, new_origin);
  shift_origin(away.scene, new_origin);
  const Drift drift = drift_between(home, away, -new_origin);
  CHECK(drift.position < 1e-4);
  CHECK(drift.aim < 1e-5);
}

}  // namespace aimstep::test::property
