// Turrets, from a table with one row each (docs/tables.md).
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "aimstep/io/detail/draft.hpp"
#include "aimstep/io/detail/indexed_table.hpp"
#include "aimstep/projectile/turret.hpp"
#include "aimstep/weapon/fire.hpp"

namespace aimstep::io {

template <class T = float>
struct TableTurret {
  std::string name;
  TurretConfig<T> config{};  ///< it has passed `validate`, as has the next
  FireConfig<T> fire{};      ///< its gun's rate and capacity
  std::vector<Assumption> assumed{};
};

class TurretTable : public detail::SingleTable {
 public:
  static Result<TurretTable> open(const std::string& path);
  static Result<TurretTable> from_text(const NamedText& table);

  /// Only its own row has to be valid.
  template <class T = float>
  Result<TableTurret<T>> turret(std::string_view name) const;
};

namespace detail {

inline constexpr std::array<FieldColumn, 7> turret_columns{{{"yaw_deg_per_s", "yaw_rate_deg"},
                                                            {"pitch_deg_per_s", "pitch_rate_deg"},
                                                            {"pitch_min_deg", "pitch_min_deg"},
                                                            {"pitch_max_deg", "pitch_max_deg"},
                                                            {"yaw_min_deg", "yaw_min_deg"},
                                                            {"yaw_max_deg", "yaw_max_deg"},
                                                            {"sight_range_m", "sight_range"}}};

inline constexpr std::array<FieldColumn, 2> turret_gun_columns{
    {{"rpm", "rpm"}, {"capacity_rounds", "magazine_size"}}};

inline std::vector<std::string> turret_table_columns() {
  return columns_of({"turret"}, turret_columns, turret_gun_columns);
}

}  // namespace detail

inline Result<TurretTable> TurretTable::open(const std::string& path) {
  return load<TurretTable>(path, detail::turret_table_columns(), 1);
}

inline Result<TurretTable> TurretTable::from_text(const NamedText& table) {
  return load<TurretTable>(table, detail::turret_table_columns(), 1);
}

template <class T>
Result<TableTurret<T>> TurretTable::turret(std::string_view name) const {
  detail::Draft<TurretConfig<T>> mount;
  const Row* row = mount.accept(row_named(name));
  if (row == nullptr) return *mount.problem;
  mount.take_or_assume("", detail::turret_columns, *row);
  if (mount.config.pitch_min_deg > 0) {
    mount.config.arc = LeadArc::high;
    mount.assume_as_set("arc", "it cannot point level");
  }
  mount.find_fault(row);
  if (mount.problem) return *mount.problem;

  detail::Draft<FireConfig<T>> gun;
  gun.take_or_assume("", detail::turret_gun_columns, *row);
  gun.find_fault(row);
  if (gun.problem) return *gun.problem;
  for (Assumption& assumption : gun.assumed) {
    assumption.field.insert(0, "fire.");
    mount.assumed.push_back(std::move(assumption));
  }
  return TableTurret<T>{std::string(row->text("turret")), mount.config, gun.config,
                        std::move(mount.assumed)};
}

}  // namespace aimstep::io
