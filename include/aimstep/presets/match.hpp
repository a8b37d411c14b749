// What a match's players can play as.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "aimstep/match/config.hpp"
#include "aimstep/presets/characters.hpp"
#include "aimstep/presets/health.hpp"
#include "aimstep/presets/turrets.hpp"

namespace aimstep {
namespace detail {

/// The game's rates, limits and belt (D). Its body, and the rifle's round that it fires, are ours.
template <class T>
MatchKit<T> sentry_kit() {
  MatchKit<T> kit;
  kit.mounted = true;
  kit.turret = presets::turret<T>("machine_gun");
  kit.health.zones = {{300, 0, 0, 1}};
  kit.shape = {{{0, 0, 0.35}, {0, 0, 0.85}, 0.3}};

  CharacterConfig<T>& mount = kit.character;
  mount.aim.follow = mount.aim.sway = false;
  mount.aim.recoil_gain = 0;
  mount.body.stand = {{0, 0, 1}, {0, 0, 1}, {0, 0.4, 0}};
  mount.posture.stance.stand_half_height = 0.6;
  mount.walk.walkable_cosine = cos(radians(Real<T>(55)));  // wherever the soldier has footing
  mount.weapons = {presets::soldier_weapon<T>("assault_rifle")};
  FireConfig<T>& belt = mount.weapons[0].fire = {630};
  belt.ammunition.feed = AmmunitionFeed::backpack;
  belt.ammunition.spare_unit = SpareUnit::round;
  belt.ammunition.spare_start = belt.ammunition.spare_max = belt.ammunition.spare_refill = 175;
  return kit;
}

}  // namespace detail

namespace presets {

inline constexpr std::array kit_names{"soldier", "sentry"};

/// Nothing if `name` is not one of `kit_names`.
template <class T = float>
std::optional<MatchKit<T>> find_kit(std::string_view name) {
  if (name == "soldier") return MatchKit<T>{character<T>("soldier"), soldier_health<T>()};
  if (name == "sentry") return detail::sentry_kit<T>();
  return std::nullopt;
}

/// For a name that is written in the program: an unknown one asserts, and gives the default.
template <class T = float>
MatchKit<T> kit(std::string_view name) {
  const std::optional<MatchKit<T>> found = find_kit<T>(name);
  AIMSTEP_ASSERT(found.has_value());
  return found ? *found : MatchKit<T>{};
}

}  // namespace presets
}  // namespace aimstep
