// A turret with the game's own numbers. Every number that it sets carries its evidence tag.
//
// The D values are Arrowhead's, as read by the Filediver project.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "aimstep/presets/preset.hpp"
#include "aimstep/projectile/turret.hpp"

namespace aimstep::presets {

inline constexpr std::array turret_names{"machine_gun"};

/// Nothing if `name` is not one of `turret_names`. The game's fires 630 rounds a minute, and has
/// 175 (D): those go into the weapon that it holds.
template <class T = float>
std::optional<Preset<TurretConfig<T>>> find_turret(std::string_view name) {
  if (name != turret_names[0]) return std::nullopt;
  Preset<TurretConfig<T>> preset;
  TurretConfig<T>& sentry = preset.config;
  preset.set(sentry.yaw_rate_deg, 80, Evidence::datamined);
  preset.set(sentry.pitch_rate_deg, 50, Evidence::datamined);
  preset.set(sentry.pitch_min_deg, -60, Evidence::datamined);
  preset.set(sentry.pitch_max_deg, 90, Evidence::datamined);
  preset.set(sentry.yaw_min_deg, -180, Evidence::datamined);
  preset.set(sentry.yaw_max_deg, 180, Evidence::datamined);
  preset.set(sentry.sight_range, 75, Evidence::datamined);
  return preset;
}

/// For a name that is written in the program: an unknown one asserts, and gives the default.
template <class T = float>
TurretConfig<T> turret(std::string_view name) {
  const std::optional<Preset<TurretConfig<T>>> preset = find_turret<T>(name);
  AIMSTEP_ASSERT(preset.has_value());
  return preset ? preset->config : TurretConfig<T>{};
}

}  // namespace aimstep::presets
