// Stages with a configuration, a state and an input of their own, which ride along with the
// simulation's: they are validated, hashed, saved, recorded and rolled back as one.
#pragma once

#include <type_traits>

#include "aimstep/character/detail/game.hpp"
#include "aimstep/character/simulation.hpp"

namespace aimstep {

/// For a part that an extension does not need.
struct NoFields {
  template <class F>
  static constexpr void fields(F&& /*f*/) {}
};

/// Derive from it, and hide the stages to change. It is made afresh for each tick, so all that must
/// last goes in `state`. Each of the three parts needs a field list.
template <class Config, class State, class Input = NoFields, class T = float>
struct Extension : CharacterStages {
  static_assert(std::is_trivially_copyable_v<State>, "a rollback copies the state by assignment");

  using Scalar = T;
  using OwnConfig = Config;
  using OwnState = State;
  using OwnInput = Input;

  Extension(const Config& own_config, State& own_state, const Input& own_input)
      : config(own_config), state(own_state), input(own_input) {}

  const Config& config;
  State& state;
  const Input& input;
};

// `Game` derives from an Extension. A snapshot of the plain simulation opens as these too.

template <class Game>
struct ExtendedConfig : SimulationConfig<typename Game::Scalar> {
  typename Game::OwnConfig own{};

  template <class F>
  static constexpr void fields(F&& f) {
    SimulationConfig<typename Game::Scalar>::fields(f);
    f("own", &ExtendedConfig::own);
  }
};

template <class Game>
struct ExtendedState : SimulationState<typename Game::Scalar> {
  typename Game::OwnState own{};

  template <class F>
  static constexpr void fields(F&& f) {
    SimulationState<typename Game::Scalar>::fields(f);
    f("own", &ExtendedState::own);
  }
};

template <class Game>
struct ExtendedInput : CharacterInput<typename Game::Scalar> {
  typename Game::OwnInput own{};

  template <class F>
  static constexpr void fields(F&& f) {
    CharacterInput<typename Game::Scalar>::fields(f);
    f("own", &ExtendedInput::own);
  }
};

namespace detail {

template <class Game>
bool admit_own(ExtendedInput<Game>& input) {
  return admit(input.own);
}
template <class T>
bool admit_own(CharacterInput<T>& /*input*/) {
  return true;
}

template <class Game>
Game stages_of(ExtendedState<Game>& state, const ExtendedConfig<Game>& config,
               const ExtendedInput<Game>& input) {
  static_assert(std::is_aggregate_v<Game>, "an extension has no constructor or private data");
  return {{config.own, state.own, input.own}};
}
template <class T>
CharacterStages stages_of(SimulationState<T>& /*state*/, const SimulationConfig<T>& /*config*/,
                          const CharacterInput<T>& /*input*/) {
  return {};
}

}  // namespace detail

/// The simulation's step, through `Game`'s stages. The own input is admitted with the rest.
template <class Game, class Config, class Scene, class Input = ExtendedInput<Game>,
          class Pose = NoPose>
SimulationOutput<typename Game::Scalar> step(ExtendedState<Game>& state, const Config& config,
                                             Input input, Scene& scene, Pose posing = {}) {
  // They are deduced, or a plain one would choose the plain step and skip the extension.
  static_assert(
      std::is_same_v<Config, ExtendedConfig<Game>> && std::is_same_v<Input, ExtendedInput<Game>>,
      "step an ExtendedState with the ExtendedConfig and the ExtendedInput of the same game");
  using T = typename Game::Scalar;
  if (!detail::admit_own(input)) return {rejected<CharacterOutput<T>>()};
  return step<T>(state, config, input, scene, posing, detail::stages_of(state, config, input));
}

}  // namespace aimstep
