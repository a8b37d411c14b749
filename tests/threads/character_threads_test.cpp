#include <cstddef>
#include <cstdint>
#include <iterator>
#include <set>
#include <thread>
#include <vector>

#include "aimstep/core/hash.hpp"
#include "support/catch.hpp"
#include "support/playground.hpp"

namespace aimstep::test::character_threads {

struct Outcome {
  std::uint64_t trail = 0;  ///< of the state, the pose and the events after every tick
  int shots = 0;
};

/// Only reads `world`: its configuration, skeleton and scene are every thread's.
Outcome play(Playground<float>& world, std::size_t weapon) {
  SimulationState<float> state;
  state.character.seed = weapon;
  HumanoidAnimator<float> animator;
  Outcome outcome;
  for (int tick = 0; tick < 180; ++tick) {
    CharacterInput<float> input;
    input.weapon = static_cast<std::uint8_t>(weapon);
    input.aim = true;
    input.fire = tick >= 10 && tick % 100 < 90;
    input.move.y = tick >= 120 ? 1 : 0;
    input.dive = tick == 140;
    const auto out = step(state, world.config, input, world.scene, animator.posing(world.skeleton));
    outcome.trail = state_hash(outcome.trail, state, animator, out.character.events);
    outcome.shots += out.character.firing.fired ? 1 : 0;
  }
  return outcome;
}

TEST_CASE("separate characters on separate threads give the bits of a serial run", "[threads]") {
  Playground<float> world;
  world.config.character.weapons.clear();
  for (const auto& name : presets::weapon_names) world.carry(name);
  world.skeleton = humanoid_skeleton<float>();
  world.add_target();
  const std::size_t count = std::size(presets::weapon_names);

  // The threads go first, so that they would meet anything that is set up on first use.
  std::vector<Outcome> parallel(count);
  std::vector<std::thread> threads;
  threads.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    threads.emplace_back([&, i] { parallel[i] = play(world, i); });
  }
  for (std::thread& thread : threads) thread.join();

  std::set<std::uint64_t> trails;
  for (std::size_t i = 0; i < count; ++i) {
    CAPTURE(presets::weapon_names[i]);
    CHECK(parallel[i].shots > 0);
    CHECK(parallel[i].trail == play(world, i).trail);
    trails.insert(parallel[i].trail);
  }
  CHECK(trails.size() == count);
}

}  // namespace aimstep::test::character_threads
