// The game: two characters who share their projectile pools, and a target that moves.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "aimstep/character/character.hpp"
#include "aimstep/presets/weapons.hpp"
#include "aimstep/scene/reference_scene.hpp"

namespace example {

using namespace aimstep;

inline constexpr std::size_t players = 2;
using Inputs = std::array<CharacterInput<>, players>;

/// All that changes, so a rollback is an assignment.
struct MatchState {
  std::array<CharacterState<>, players> characters{};
  SharedState<> shared{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("characters", &MatchState::characters);
    f("shared", &MatchState::shared);
  }
};

class Match {
 public:
  MatchState state;
  Faults faults;

  Match() {
    config_.weapons = {presets::weapon("assault_rifle"), presets::weapon("grenade_launcher")};
    scene_.add_plane({0, 0, 0}, {0, 0, 1});
    scene_.add_box({0, 30, 5}, {40, 0.5, 5});
    scene_.add_sphere({-10, 15, 2}, 2, {2, 0, 0});
    for (std::uint32_t i = 0; i < players; ++i) {
      CharacterState<>& character = state.characters[i];
      character.id = 100 + i;
      character.seed = 1 + i;
      character.walk.position.x = 4 * i;
    }
  }

  /// Every peer steps the characters in the same order, and then the pools.
  template <class OnEvent>
  void advance(const Inputs& inputs, std::int64_t index, OnEvent on_event) {
    const auto report = [&](const auto& out) {
      faults |= out.faults;
      for (const Event<>& event : out.events) on_event(event);
    };
    const Tick tick{index, 60};
    scene_.set_time(tick);
    for (std::size_t i = 0; i < players; ++i) {
      report(step(state.characters[i], config_, inputs[i], tick, state.shared, scene_));
    }
    report(step(state.shared, {}, tick, scene_));
  }

 private:
  CharacterConfig<> config_;
  ReferenceScene<> scene_;
};

}  // namespace example
