#include "cli/scenario/tables.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "aimstep/presets/health.hpp"
#include "aimstep/presets/soldier_weapons.hpp"
#include "aimstep/presets/turrets.hpp"

namespace aimstep::tool {
namespace {

/// By any of its three names.
std::size_t preset_index(const Setting& name) {
  const std::vector<std::string> own{presets::weapon_names.begin(), presets::weapon_names.end()};
  std::vector<std::string> all = own;
  all.insert(all.end(), presets::weapon_display_names.begin(), presets::weapon_display_names.end());
  all.insert(all.end(), presets::weapon_table_names.begin(), presets::weapon_table_names.end());
  const bool is_close = !io::nearest_name(text_of(name), all).empty();
  return or_throw(name.as_choice("weapon", is_close ? all : own)) % own.size();
}

}  // namespace

template <class Tables>
Tables ScenarioTables::noted(Tables tables) {
  for (const std::string& file : tables.files()) files.push_back(file);
  for (const std::string& warning : tables.warnings()) warnings.push_back(warning);
  return tables;
}

ScenarioTables::ScenarioTables(const Setting& root, const ScenarioFolder& folder) {
  const auto path = [&](const char* key) { return folder.file(root.find(key)); };
  const auto open = [&](auto& table, const char* key) {
    using Table = typename std::decay_t<decltype(table)>::value_type;
    if (const Setting* named = root.find(key))
      table = noted(or_refuse(Table::open(path(key)), *named));
  };
  if (const Setting* weapons = root.find("weapon_table")) {
    const std::string own = path("weapon_table");
    weapons_ = noted(
        or_refuse(io::WeaponTables::open(own, path("missile_table"), path("arc_table")), *weapons));
  }
  for (const Setting* table : {root.find("missile_table"), root.find("arc_table")}) {
    if (table != nullptr && !weapons_) refuse(*table, "needs a weapon_table too");
  }
  combat_ = noted(or_throw(io::CombatTables::open(path("ammunition_table"), path("damage_table"),
                                                  path("explosion_table"), path("charge_table"))));
  open(zones_, "zone_table");
  open(attachments_, "attachment_table");
  open(turrets_, "turret_table");
  open(stances_, "stance_table");
}

template <class T>
io::TableWeapon<T> ScenarioTables::weapon(const Setting& name, bool for_soldier) const {
  if (weapons_) return or_refuse(combat_.weapon<T>(*weapons_, text_of(name)), name);
  const std::size_t index = preset_index(name);
  const char* preset = presets::weapon_names.at(index);
  io::TableWeapon<T> found{
      "", for_soldier ? presets::soldier_weapon<T>(preset) : presets::weapon<T>(preset)};
  if (!combat_.empty()) {
    found = or_refuse(combat_.weapon<T>(presets::weapon_table_names.at(index), found.config), name);
  }
  found.name = preset;
  return found;
}

template <class T>
WeaponAttachment<T> ScenarioTables::attachment(const Setting& name) const {
  if (!attachments_) refuse(name, "needs an attachment_table");
  return or_refuse(attachments_->attachment<T>(text_of(name)), name).config;
}

template <class T>
io::TableEntity<T> soldier_entity() {
  const auto& zones = presets::soldier_zone_names;
  return {"soldier", "", presets::soldier_health<T>(), {zones.begin(), zones.end()}};
}

template <class T>
io::TableEntity<T> ScenarioTables::entity(const Setting& name) const {
  const auto is_soldier = [](const std::string& text) { return io::name_key(text) == "soldier"; };
  const std::vector<std::string> listed = zones_ ? zones_->names() : std::vector<std::string>{};
  if (is_soldier(text_of(name)) && std::none_of(listed.begin(), listed.end(), is_soldier)) {
    return soldier_entity<T>();
  }
  if (!zones_) refuse(name, "needs a zone_table; without one there is only 'soldier'");
  return or_refuse(zones_->entity<T>(name.text), name);
}

template <class T>
TurretConfig<T> ScenarioTables::turret(const Setting& name, FireConfig<T>& gun) const {
  if (!turrets_) {
    const auto& known = presets::turret_names;
    return presets::turret<T>(
        known.at(or_throw(name.as_choice("turret", {known.begin(), known.end()}))));
  }
  const io::TableTurret<T> row = or_refuse(turrets_->turret<T>(text_of(name)), name);
  const auto is_rate = [](const io::Assumption& assumed) { return assumed.field == "fire.rpm"; };
  if (std::none_of(row.assumed.begin(), row.assumed.end(), is_rate)) gun.rpm = row.fire.rpm;
  AmmunitionConfig<T>& belt = gun.ammunition;
  if (row.fire.magazine_size > 0) belt.spare_start = belt.spare_max = row.fire.magazine_size;
  return row.config;
}

template <class T>
void ScenarioTables::apply_stances(CharacterConfig<T>& character) const {
  if (stances_) character = or_throw(stances_->character(character));
}

template io::TableWeapon<float> ScenarioTables::weapon(const Setting&, bool) const;
template io::TableWeapon<double> ScenarioTables::weapon(const Setting&, bool) const;
template WeaponAttachment<float> ScenarioTables::attachment(const Setting&) const;
template WeaponAttachment<double> ScenarioTables::attachment(const Setting&) const;
template io::TableEntity<float> soldier_entity();
template io::TableEntity<double> soldier_entity();
template io::TableEntity<float> ScenarioTables::entity(const Setting&) const;
template io::TableEntity<double> ScenarioTables::entity(const Setting&) const;
template TurretConfig<float> ScenarioTables::turret(const Setting&, FireConfig<float>&) const;
template TurretConfig<double> ScenarioTables::turret(const Setting&, FireConfig<double>&) const;
template void ScenarioTables::apply_stances(CharacterConfig<float>&) const;
template void ScenarioTables::apply_stances(CharacterConfig<double>&) const;

}  // namespace aimstep::tool
