// The soldier's zones. Every number that is set carries its evidence tag.
//
// The D values are Arrowhead's, as read by the Filediver project.
#pragma once

#include <array>
#include <cstddef>

#include "aimstep/combat/zones.hpp"
#include "aimstep/presets/preset.hpp"

namespace aimstep::presets {

/// In the order of `soldier_health().zones`.
inline constexpr std::array soldier_zone_names{"main",      "head",     "body",     "arm_left",
                                               "arm_right", "leg_left", "leg_right"};

/// At an armour rating of 100. Only main health kills: the other zones are never destroyed.
template <class T = float>
Preset<HealthConfig<T>> soldier_health_preset() {
  constexpr std::array points{125, 85, 60, 35, 35, 45, 45};
  const std::array<Real<T>, points.size()> main_shares{1, 1.5, 1, 0.85, 0.85, 0.85, 0.85};
  static_assert(points.size() == soldier_zone_names.size());
  Preset<HealthConfig<T>> preset;
  auto& zones = preset.config.zones;
  zones.resize(points.size());
  preset.tag(Evidence::datamined, zones);
  for (std::size_t i = 0; i < points.size(); ++i) {
    preset.set(zones[i].health, points[i], Evidence::datamined);
    preset.set(zones[i].main_share, main_shares[i], Evidence::datamined);
    if (i != main_zone) preset.set(zones[i].immortal, true, Evidence::datamined);
  }
  preset.set(zones[main_zone].fatal, true, Evidence::datamined);
  preset.set(zones[main_zone].explosion_scale, 0.5, Evidence::datamined);
  preset.set(zones[1].head, true, Evidence::measured);
  return preset;
}

template <class T = float>
HealthConfig<T> soldier_health() {
  return soldier_health_preset<T>().config;
}

}  // namespace aimstep::presets
