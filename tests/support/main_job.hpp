// The short run that every way of building and binding the library must reproduce.
#pragma once

#include <cstdint>

#include "aimstep/character/simulation.hpp"
#include "aimstep/presets/weapons.hpp"
#include "aimstep/scene/reference_scene.hpp"

namespace aimstep::test {

inline constexpr std::uint64_t main_job_golden =
#include "golden/main_job.hash"
    ;

/// The rifle, aimed for four seconds before a wall: a turn, then a burst.
inline std::uint64_t main_job_hash() {
  SimulationConfig<> config;
  config.character.weapons = {presets::weapon("assault_rifle")};
  SimulationState<> state;
  state.character.seed = 7;
  ReferenceScene<> scene;
  scene.add_plane({0, 0, 0}, {0, 0, 1});
  scene.add_box({0, 25.5, 5}, {10, 0.5, 5});

  for (int tick = 0; tick < 240; ++tick) {
    CharacterInput<> input;
    input.aim = true;
    input.look.x = tick >= 30 && tick < 90 ? 0x1p-8F : 0;
    input.fire = tick >= 120 && tick < 210;
    step(state, config, input, scene);
  }
  return state_hash(state);
}

}  // namespace aimstep::test
