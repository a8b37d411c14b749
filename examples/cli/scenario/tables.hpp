// The tables that a scenario names, and the presets that stand in for them. Use it through
// scenario.hpp. T is float or double.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "aimstep/io/attachment_table.hpp"
#include "aimstep/io/combat_tables.hpp"
#include "aimstep/io/stance_table.hpp"
#include "aimstep/io/turret_table.hpp"
#include "aimstep/io/zone_table.hpp"
#include "cli/scenario/folder.hpp"

namespace aimstep::tool {

class ScenarioTables {
 public:
  static constexpr std::array keys{"weapon_table",     "missile_table", "arc_table",
                                   "ammunition_table", "damage_table",  "explosion_table",
                                   "charge_table",     "zone_table",    "attachment_table",
                                   "turret_table",     "stance_table"};

  ScenarioTables(const Setting& root, const ScenarioFolder& folder);

  std::vector<std::string> files;
  std::vector<std::string> warnings;

  bool has_weapons() const { return weapons_.has_value(); }

  /// A row of the weapon table, or with none a preset: the soldier's own, if it is for a soldier.
  /// The combat tables are laid over either.
  template <class T>
  io::TableWeapon<T> weapon(const Setting& name, bool for_soldier) const;
  template <class T>
  WeaponAttachment<T> attachment(const Setting& name) const;
  /// Of the zone table, or else `soldier`.
  template <class T>
  io::TableEntity<T> entity(const Setting& name) const;
  /// Of the turret table, or with none a preset. `gun` takes the rate and the belt that a row has.
  template <class T>
  TurretConfig<T> turret(const Setting& name, FireConfig<T>& gun) const;
  template <class T>
  void apply_stances(CharacterConfig<T>& character) const;

 private:
  template <class Tables>
  Tables noted(Tables tables);

  std::optional<io::WeaponTables> weapons_;
  io::CombatTables combat_;
  std::optional<io::ZoneTable> zones_;
  std::optional<io::AttachmentTable> attachments_;
  std::optional<io::TurretTable> turrets_;
  std::optional<io::StanceTable> stances_;
};

template <class T>
io::TableEntity<T> soldier_entity();

}  // namespace aimstep::tool
