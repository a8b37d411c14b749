// A weapon as a table gives it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "aimstep/character/weapon_config.hpp"
#include "aimstep/io/assumption.hpp"

namespace aimstep::io {

template <class T = float>
struct TableWeapon {
  std::string name;
  WeaponConfig<T> config{};  ///< it has passed `validate`
  std::vector<Assumption> assumed{};
  std::string cannot_fire{};  ///< why every shot will be refused; empty if it fires
  std::string display_name{};
  std::vector<std::string> warnings{};  ///< of what the combat tables could not give
};

/// Such as `hitscan` or `charge+arc`. The `path` column takes these too.
template <class T>
std::string path_label(const WeaponConfig<T>& config) {
  return std::string(config.charged ? "charge+" : "") + name_of(config.path);
}

/// Whether a field has a bearing on how this weapon aims and fires. Its looks have none.
template <class T>
bool weapon_uses(const WeaponConfig<T>& config, std::string_view field) {
  const std::string_view part = field.substr(0, field.find_first_of(".["));
  const FiringPath path = config.path;
  if (part == "fire" || part == "spread" || part == "projectile_type") return !is_continuous(path);
  if (part == "ballistics") {
    return path == FiringPath::projectile || (path == FiringPath::hitscan && config.has_ballistics);
  }
  if (part == "charge") return config.charged;
  if (part == "lock") return path == FiringPath::homing;
  return part == name_of(path) || part == "aim_stat" || part == "handling" || part == "sway" ||
         part == "recoil";
}

}  // namespace aimstep::io
