#include "aimstep/interop/jolt.hpp"
#include "aimstep/presets/weapons.hpp"
#include "aimstep/replay/recording.hpp"
#include "aimstep/replay/replay.hpp"
#include "support/catch.hpp"
#include "support/generated_level.hpp"
#include "support/jolt_world.hpp"

namespace aimstep::test::jolt_character {

/// A floor of 1 m cells, three stairs up to a landing, and a wall behind the start.
LevelSource yard() {
  LevelMesh mesh;
  add_sheet(mesh, 16, 24, [](Real<float> x, Real<float> y) { return Vec3<>{x - 8, y - 4, 0}; });
  for (int i = 1; i <= 3; ++i) add_block(mesh, {{0, 11 + 0.4 * i, 0}, {}}, {6, 8, 0.18 * i});
  LevelSource source = level_of(mesh);
  source.add(LevelShape<>::box({0, -1.5, 2}, {8, 0.5, 2}));
  return source;
}

TEST_CASE("a character plays in a Jolt world, and its recording replays without one", "[jolt]") {
  JoltWorld world(yard(), jolt_y_up());
  SimulationConfig<> config;
  config.character.weapons = {presets::weapon("assault_rifle")};
  SimulationState<> state;

  const auto body_at = [](const Vec3<>& feet) { return Transform<>{feet + Vec3<>{0, 0, 0.9}, {}}; };
  const JPH::BodyID own = world.add(
      {LevelShape<double>::capsule({0, 0, 0.42}, {0, 0, 1.38}, 0.42), {state.character.id}},
      JPH::EMotionType::Kinematic);
  const JPH::BodyID ball = world.add({LevelShape<double>::sphere({}, 1), {9, layer::target}},
                                     JPH::EMotionType::Kinematic);
  world.place(ball, {{-4, 16, 2}, {}}, {1, 0, 0});

  const JoltScene<> scene(world.system, jolt_y_up());
  Recorder<> recorder;
  SimulationOutput<> out;
  bool camera_blocked = false;
  int hits = 0;
  for (int tick = 0; tick < 360; ++tick) {
    world.step(1.0F / 60);
    CharacterInput<> input;
    input.move = {0, tick < 150 ? 1 : 0};
    input.aim = tick >= 150;
    input.fire = tick >= 200;
    out = recorder.step(state, config, input, scene);
    world.place(own, body_at(out.character.walk.position));
    REQUIRE_FALSE(out.faults());
    REQUIRE(out.character.walk.grounded);
    camera_blocked |= out.character.camera.blocked;
    out.for_each_event([&](const Event<>& event) {
      hits += event.kind == EventKind::hit && event.entity == 9 ? 1 : 0;
    });
  }
  CHECK(out.character.walk.position.y > 6);
  CHECK(gap(out.character.walk.position.z, 0.54) < 2e-3);
  CHECK(camera_blocked);
  CHECK(hits > 3);

  const Bytes recording = recorder.save();
  std::uint64_t last_hash = 0;
  const ReplayResult result = replay(
      recording.data(), recording.size(),
      [&](const auto& replayed, const auto& /*output*/) { last_hash = state_hash(replayed); });
  CHECK(result.ticks == 360);
  CHECK(last_hash == state_hash(state));
}

}  // namespace aimstep::test::jolt_character
