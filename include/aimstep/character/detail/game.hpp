// The host's helpers take one template argument, `Game`: float, double, or an Extension.
#pragma once

#include <type_traits>

#include "aimstep/character/input.hpp"

namespace aimstep {

template <class T>
struct SimulationConfig;
template <class T>
struct SimulationState;
template <class Game>
struct ExtendedConfig;
template <class Game>
struct ExtendedState;
template <class Game>
struct ExtendedInput;

namespace detail {

template <class Game, bool = std::is_floating_point_v<Game>>
struct PartsOf {
  static constexpr bool extended = true;
  using Scalar = typename Game::Scalar;
  using Config = ExtendedConfig<Game>;
  using State = ExtendedState<Game>;
  using Input = ExtendedInput<Game>;
};

template <class T>
struct PartsOf<T, true> {
  static constexpr bool extended = false;
  using Scalar = T;
  using Config = SimulationConfig<T>;
  using State = SimulationState<T>;
  using Input = CharacterInput<T>;
};

}  // namespace detail
}  // namespace aimstep
