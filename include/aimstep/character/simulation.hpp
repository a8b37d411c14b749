// One character with its own clock and pools: the whole of a single-player game's state.
#pragma once

#include <cstdint>

#include "aimstep/character/character.hpp"
#include "aimstep/character/shared.hpp"

namespace aimstep {

template <class T = float>
struct SimulationConfig {
  std::int32_t tick_rate = 60;
  CharacterConfig<T> character{};
  SprayConfig<T> spray{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = SimulationConfig;
    f("tick_rate", &S::tick_rate, {"Hz", Evidence::ours, between(1, highest_tick_rate)});
    f("character", &S::character);
    f("spray", &S::spray);
  }
};

template <class T = float>
struct SimulationState {
  std::int64_t tick = 0;  ///< the next to be stepped
  CharacterState<T> character{};
  SharedState<T> shared{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("tick", &SimulationState::tick, {"ticks", Evidence::ours, between(0, 0x1p40)});
    f("character", &SimulationState::character);
    f("shared", &SimulationState::shared);
  }
};

/// Mostly spare room for events, so it is large (about 125 KB in float): avoid copying it.
template <class T = float>
struct SimulationOutput {
  CharacterOutput<T> character{};
  SharedOutput<T> shared{};

  Faults faults() const { return Faults(character.faults) |= shared.faults; }

  template <class Visit>
  void for_each_event(Visit&& visit) const {
    for (const Event<T>& event : character.events) visit(event);
    for (const Event<T>& event : shared.events) visit(event);
  }

  template <class F>
  static constexpr void fields(F&& f) {
    f("character", &SimulationOutput::character);
    f("shared", &SimulationOutput::shared);
  }
};

/// The tick that the next step takes, for a scene that has a clock to set.
template <class T>
Tick next_tick(const SimulationState<T>& state, const SimulationConfig<T>& config) {
  return {state.tick, config.tick_rate};
}

namespace detail {

template <class T, class Scene, class Pose, class Stages>
SimulationOutput<T> step_admitted(SimulationState<T>& state, const SimulationConfig<T>& config,
                                  CharacterInput<T>& input, Scene& scene, Pose& posing,
                                  Stages& stages) {
  const Tick tick = next_tick(state, config);
  ++state.tick;
  return {step_admitted(state.character, config.character, input, tick, state.shared, scene, posing,
                        stages),
          step(state.shared, config.spray, tick, scene)};
}

}  // namespace detail

/// Steps the character and then the pools. Bad input changes nothing, not even the tick.
template <class T, class Scene, class Pose, class Stages>
SimulationOutput<T> step(SimulationState<T>& state, const SimulationConfig<T>& config,
                         CharacterInput<T> input, Scene& scene, Pose posing, Stages&& stages) {
  if (!admit_tick(config.character, input, next_tick(state, config))) {
    return {rejected<CharacterOutput<T>>()};
  }
  return detail::step_admitted(state, config, input, scene, posing, stages);
}

/// The same through the library's stages.
template <class T, class Scene, class Pose = NoPose>
SimulationOutput<T> step(SimulationState<T>& state, const SimulationConfig<T>& config,
                         CharacterInput<T> input, Scene& scene, Pose posing = {}) {
  return step(state, config, input, scene, posing, CharacterStages{});
}

}  // namespace aimstep
