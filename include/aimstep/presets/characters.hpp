// Characters with the game's own numbers. Every number that a preset sets carries its evidence tag;
// the rest are the defaults, whose tags are in the field lists.
//
// The D values are Arrowhead's, as read by the Filediver project.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "aimstep/character/parts.hpp"
#include "aimstep/presets/preset.hpp"

namespace aimstep::presets {

inline constexpr std::array character_names{"soldier"};

/// Nothing if `name` is not one of `character_names`.
template <class T = float>
std::optional<Preset<CharacterConfig<T>>> find_character(std::string_view name) {
  if (name != "soldier") return std::nullopt;
  Preset<CharacterConfig<T>> soldier;
  // The game's soldier starts to slide at 45 degrees. That this is where ground ends is ours.
  soldier.set(soldier.config.walk.walkable_cosine, cos(radians(Real<T>(45))), Evidence::datamined);
  return soldier;
}

/// For a name that is written in the program: an unknown one asserts, and gives the default.
template <class T = float>
CharacterConfig<T> character(std::string_view name) {
  const std::optional<Preset<CharacterConfig<T>>> preset = find_character<T>(name);
  AIMSTEP_ASSERT(preset.has_value());
  return preset ? preset->config : CharacterConfig<T>{};
}

}  // namespace aimstep::presets
