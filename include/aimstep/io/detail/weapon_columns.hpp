// Which column of which table holds which field of a weapon.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "aimstep/character/weapon_config.hpp"
#include "aimstep/core/field_path.hpp"
#include "aimstep/io/names.hpp"

namespace aimstep::io::detail {

enum class WeaponSheet : std::uint8_t { weapons, missiles, arcs };

struct WeaponColumn {
  WeaponSheet sheet;
  std::string_view column;
  std::string_view field;
};

// clang-format off
inline constexpr std::array<WeaponColumn, 51> weapon_columns{{
    {WeaponSheet::weapons, "ergonomics", "aim_stat"},
    {WeaponSheet::weapons, "ergonomics", "handling"},
    {WeaponSheet::weapons, "spread_h_mrad", "spread.width_x_mrad"},
    {WeaponSheet::weapons, "spread_v_mrad", "spread.width_y_mrad"},
    {WeaponSheet::weapons, "spread_mode", "spread.mode"},
    {WeaponSheet::weapons, "drift_h", "recoil.drift.horizontal_deg"},
    {WeaponSheet::weapons, "drift_v", "recoil.drift.vertical_deg"},
    {WeaponSheet::weapons, "drift_bias", "recoil.drift.bias"},
    {WeaponSheet::weapons, "drift_rand_x", "recoil.drift.random_x"},
    {WeaponSheet::weapons, "drift_rand_y", "recoil.drift.random_y"},
    {WeaponSheet::weapons, "climb_h", "recoil.climb.horizontal_deg"},
    {WeaponSheet::weapons, "climb_v", "recoil.climb.vertical_deg"},
    {WeaponSheet::weapons, "climb_bias", "recoil.climb.bias"},
    {WeaponSheet::weapons, "climb_rand_x", "recoil.climb.random_x"},
    {WeaponSheet::weapons, "climb_rand_y", "recoil.climb.random_y"},
    {WeaponSheet::weapons, "sway", "sway"},
    {WeaponSheet::weapons, "burst", "fire.burst"},
    {WeaponSheet::weapons, "rpm", "fire.rpm"},
    {WeaponSheet::weapons, "projectile_type", "projectile_type"},
    {WeaponSheet::weapons, "pellets", "spread.pellets"},
    {WeaponSheet::weapons, "speed_mps", "ballistics.speed"},
    {WeaponSheet::weapons, "gravity_scale", "ballistics.gravity_scale"},
    {WeaponSheet::weapons, "substeps", "ballistics.substeps"},
    {WeaponSheet::weapons, "charge_min_s", "charge.minimum"},
    {WeaponSheet::weapons, "charge_full_s", "charge.ordinary"},
    {WeaponSheet::weapons, "charge_over_s", "charge.upper"},
    {WeaponSheet::weapons, "magazine", "fire.magazine_size"},
    {WeaponSheet::weapons, "magazine_size", "fire.magazine_size"},
    {WeaponSheet::weapons, "reload_s", "fire.reload_time"},
    {WeaponSheet::weapons, "lock_s", "lock.time"},
    {WeaponSheet::missiles, "targeting_mode", "homing.targeting"},
    {WeaponSheet::missiles, "step_s", "homing.interval"},
    {WeaponSheet::missiles, "guidance_delay_s", "homing.guidance_delay"},
    {WeaponSheet::missiles, "lifetime_s", "homing.lifetime"},
    {WeaponSheet::missiles, "start_speed_mps", "homing.start_speed"},
    {WeaponSheet::missiles, "min_speed_mps", "homing.initial"},
    {WeaponSheet::missiles, "preferred_speed_mps", "homing.limit"},
    {WeaponSheet::missiles, "acceleration_mps2", "homing.growth"},
    {WeaponSheet::missiles, "max_angle_deg", "homing.threshold_deg"},
    {WeaponSheet::missiles, "turn_speed_max", "homing.gain0"},
    {WeaponSheet::missiles, "turn_speed_min", "homing.gain1"},
    {WeaponSheet::missiles, "kp", "homing.kp"},
    {WeaponSheet::missiles, "ki", "homing.ki"},
    {WeaponSheet::missiles, "kd", "homing.kd"},
    {WeaponSheet::arcs, "speed_mps", "arc.speed"},
    {WeaponSheet::arcs, "distance_m", "arc.distance"},
    {WeaponSheet::arcs, "first_spread_deg", "arc.first.spread_angle_deg"},
    {WeaponSheet::arcs, "first_spread_distance_m", "arc.first.spread_distance"},
    {WeaponSheet::arcs, "chain_spread_deg", "arc.chain.spread_angle_deg"},
    {WeaponSheet::arcs, "chain_spread_distance_m", "arc.chain.spread_distance"},
    {WeaponSheet::arcs, "max_chain_length", "arc.hops"},
}};
// clang-format on

inline constexpr std::array<const char*, 3> mode_columns{"mode1", "mode2", "mode3"};
/// The game's numbers for the modes that we read as a safe and an unsafe charge.
inline constexpr int safe_charge_mode = 5;
inline constexpr int overcharge_mode = 6;
inline constexpr int all_barrels_mode = 4;

/// Of the weapon table, and read only together with a combat table.
inline constexpr std::array<std::pair<const char*, const char*>, 2> rate_columns{
    {{"rpm_lo", "fire.rpm_low"}, {"rpm_hi", "fire.rpm_high"}}};

/// One that is off until a combat table, or a column of its own, gives it.
inline bool is_combat_field(std::string_view field) {
  return field.rfind("fire.ammunition.", 0) == 0 || field.rfind("fire.rpm_", 0) == 0 ||
         field == "arc.splits" || field == "spray.fuel_per_particle";
}

/// `heat_limit` is not the field `heat.limit`, as it could be `laser.heat_limit` as well.
inline bool lacks_its_dot(std::string_view title) {
  return name_key(title).rfind("heat_", 0) == 0 && title.find('.') == std::string_view::npos;
}

/// The other spelling of a list's `.size`.
inline std::string as_count(const std::string& size_path) {
  return size_path.substr(0, size_path.rfind('.')) + ".count";
}

/// Calls `f(path, field)` on each number, flag and choice, and before a list's items on its
/// `.size`. `f` may change the configuration, and so a list's length.
template <class T, class F>
void for_each_weapon_field(const WeaponConfig<T>& config, const F& f,
                           const std::string& path = "") {
  const FieldValue field = *get_field(config, path);
  if (field.kind == FieldKind::group) {
    for (std::size_t i = 0; i < field.name_count; ++i) {
      for_each_weapon_field(config, f, path + (path.empty() ? "" : ".") + field.names[i]);
    }
  } else if (field.kind == FieldKind::list || field.kind == FieldKind::array) {
    if (field.kind == FieldKind::list) f(path + ".size", field);
    for (std::size_t i = 0; i < get_field(config, path)->whole; ++i) {
      for_each_weapon_field(config, f, path + "[" + std::to_string(i) + "]");
    }
  } else {
    f(path, field);
  }
}

}  // namespace aimstep::io::detail
