// Who and what is in the match: the kits, the kinds of target, and the rules.
#pragma once

#include <array>
#include <cstdint>

#include "aimstep/match/config.hpp"
#include "range/game/types.hpp"

namespace aimstep::range {

enum class Kit : std::uint8_t { player, bot, turret };

constexpr auto enum_names(Kit /*tag*/) {
  return std::array{"player", "bot", "turret"};
}

enum class PropKind : std::uint8_t { bullseye, drone, dummy, barrel };

constexpr auto enum_names(PropKind /*tag*/) {
  return std::array{"bullseye", "drone", "dummy", "barrel"};
}

inline constexpr std::uint32_t barrel_explosion = 1;

/// All of a match's configuration that the panel can change.
struct Tuning {
  CharacterConfig<float> character;
  SprayConfig<float> spray;

  Validation broken_rule() const { return MatchKit<float>{character}.broken_rule(); }

  template <class F>
  static constexpr void fields(F&& f) {
    f("character", &Tuning::character);
    f("spray", &Tuning::spray);
  }
};

/// With the soldier as it is before any tuning.
const MatchConfig<float, Size>& untuned_match();

/// Of a player's or a bot's zone.
const char* zone_name(Kit kit, std::size_t zone);
const char* zone_name(PropKind kind, std::size_t zone);

}  // namespace aimstep::range
