#include "solo.hpp"

#include "world.hpp"

bool play_solo(aimstep::SimulationState<>& state, const aimstep::SimulationConfig<>& config,
               const aimstep::CharacterInput<>& input) {
  const World world;
  return step(state, config, input, world).character.firing.fired;
}
