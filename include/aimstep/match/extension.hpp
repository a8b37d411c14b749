// An Extension in a match: each player has a state and an input of the game's own, which are
// hashed, saved, recorded and sent with the rest.
#pragma once

#include <array>
#include <cstddef>
#include <type_traits>

#include "aimstep/character/extension.hpp"
#include "aimstep/match/match.hpp"

namespace aimstep {

template <class Game, class Size = MatchSize<>>
struct ExtendedMatchConfig : MatchConfig<typename Game::Scalar, Size> {
  typename Game::OwnConfig own{};

  template <class F>
  static constexpr void fields(F&& f) {
    MatchConfig<typename Game::Scalar, Size>::fields(f);
    f("own", &ExtendedMatchConfig::own);
  }
};

template <class Game, class Size = MatchSize<>>
struct ExtendedMatchState : MatchState<typename Game::Scalar, Size> {
  /// By slot. The roster's functions leave it alone; a stage knows a new life by `turn.first`.
  std::array<typename Game::OwnState, Size::players> own{};

  template <class F>
  static constexpr void fields(F&& f) {
    MatchState<typename Game::Scalar, Size>::fields(f);
    f("own", &ExtendedMatchState::own);
  }
};

template <class Game, class Size = MatchSize<>>
struct ExtendedMatchInput : MatchInput<typename Game::Scalar, Size> {
  std::array<typename Game::OwnInput, Size::players> own{};  ///< by slot

  template <class F>
  static constexpr void fields(F&& f) {
    MatchInput<typename Game::Scalar, Size>::fields(f);
    f("own", &ExtendedMatchInput::own);
  }
};

namespace detail {

/// `Game` is float, double or an Extension.
template <class Game, class Size, bool = std::is_floating_point_v<Game>>
struct MatchParts {
  static constexpr bool extended = true;
  using Scalar = typename Game::Scalar;
  using Config = ExtendedMatchConfig<Game, Size>;
  using State = ExtendedMatchState<Game, Size>;
  using Input = ExtendedMatchInput<Game, Size>;
  using OwnState = typename Game::OwnState;
  using OwnInput = typename Game::OwnInput;
};

template <class T, class Size>
struct MatchParts<T, Size, true> {
  static constexpr bool extended = false;
  using Scalar = T;
  using Config = MatchConfig<T, Size>;
  using State = MatchState<T, Size>;
  using Input = MatchInput<T, Size>;
  using OwnState = NoFields;
  using OwnInput = NoFields;
};

template <class Game>
struct StagesBySlot {
  const typename Game::OwnConfig& config;
  typename Game::OwnState* states;
  const typename Game::OwnInput* inputs;
  typename Game::OwnInput admitted{};

  Game operator()(std::size_t slot, Faults& faults) {
    admitted = inputs[slot];
    faults.bad_input = !admit(admitted);
    if (faults.bad_input) admitted = {};
    return {{config, states[slot], admitted}};
  }
};

}  // namespace detail

/// The match's step, through `Game`'s stages. An own input that cannot be admitted is bad input,
/// and gives way to its default.
template <class Game, class Size, class Config, class Input, class Scene, class Pose = NoPose>
void step(ExtendedMatchState<Game, Size>& state, const Config& config, const Input& input,
          Scene&& scene, MatchOutput<typename Game::Scalar, Size>& out, const Pose& posing = {}) {
  // They are deduced, or a plain one would choose the plain step and skip the extension.
  static_assert(std::is_same_v<Config, ExtendedMatchConfig<Game, Size>> &&
                    std::is_same_v<Input, ExtendedMatchInput<Game, Size>>,
                "step an ExtendedMatchState with the configuration and the input of the same game");
  step<typename Game::Scalar, Size>(
      state, config, input, scene, out, posing,
      detail::StagesBySlot<Game>{config.own, state.own.data(), input.own.data()});
}

}  // namespace aimstep
