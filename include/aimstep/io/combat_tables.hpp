// A weapon's ammunition, damage, explosions and charge, from a designer's tables (docs/tables.md).
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "aimstep/io/detail/combat_rows.hpp"
#include "aimstep/io/weapon_table.hpp"

namespace aimstep::io {

/// Each table is optional, and `{}` has none. Only the requested weapon's rows have to be valid,
/// but it must have one in the ammunition table and in the damage table, if those are there.
class CombatTables {
 public:
  /// An empty path is no table. With none for the charges, charges.csv beside the damage table is
  /// used if it exists.
  static Result<CombatTables> open(const std::string& ammunition, const std::string& damage = {},
                                   const std::string& explosions = {},
                                   const std::string& charges = {});
  /// A table with no text is absent.
  static Result<CombatTables> from_text(const NamedText& ammunition, const NamedText& damage = {},
                                        const NamedText& explosions = {},
                                        const NamedText& charges = {});

  bool empty() const { return files().empty(); }
  /// Of the weapons in the damage table, or with none, of those in the ammunition table.
  std::vector<std::string> names() const;
  /// The columns that are not read, as they were typed.
  std::vector<std::string> unused_columns() const;
  /// With those of `weapons` first. A combat table brings two of its columns into use.
  std::vector<std::string> unused_columns(const WeaponTables& weapons) const;
  /// One for each of those that seems meant to be read, and for each row that seems to be lost.
  std::vector<std::string> warnings() const;
  /// The tables that were read.
  std::vector<std::string> files() const;

  /// By its name or its display name. With no combat table, it is `weapons.weapon(name)`.
  template <class T = float>
  Result<TableWeapon<T>> weapon(const WeaponTables& weapons, std::string_view name) const;
  /// `base`, such as a preset, with what the tables say of the weapon of this name.
  template <class T>
  Result<TableWeapon<T>> weapon(std::string_view name, const WeaponConfig<T>& base) const;

  /// For one that no weapon sends, such as a hand grenade's.
  template <class T = float>
  Result<ExplosionConfig<T>> explosion(std::uint32_t number) const;

 private:
  template <class Source>
  static Result<CombatTables> load(const Source& ammunition, const Source& damage,
                                   const Source& explosions, const Source& charges);
  std::array<const detail::IndexedTable*, 4> all_tables() const {
    return {&sheets_.ammunition, &sheets_.damage, &sheets_.explosions, &sheets_.charges};
  }

  detail::CombatSheets sheets_;
};

namespace detail {

/// Names that differ only in letter case or punctuation have the same mapping, and so may any two
/// by chance. A match needs a different key for each.
inline std::uint32_t earlier_namesakes(const Table& table, const Row& own) {
  const std::uint32_t mapping = mapping_of(own.text("name"));
  std::uint32_t count = 0;
  for (const Row* row = table.rows.data(); row != &own; ++row) {
    if (mapping_of(row->text("name")) == mapping) ++count;
  }
  return count;
}

}  // namespace detail

inline Result<CombatTables> CombatTables::open(const std::string& ammunition,
                                               const std::string& damage,
                                               const std::string& explosions,
                                               const std::string& charges) {
  return load(ammunition, damage, explosions,
              detail::path_or_neighbour(charges, damage, "charges.csv"));
}

inline Result<CombatTables> CombatTables::from_text(const NamedText& ammunition,
                                                    const NamedText& damage,
                                                    const NamedText& explosions,
                                                    const NamedText& charges) {
  return load(ammunition, damage, explosions, charges);
}

template <class Source>
Result<CombatTables> CombatTables::load(const Source& ammunition, const Source& damage,
                                        const Source& explosions, const Source& charges) {
  CombatTables tables;
  detail::CombatSheets& sheets = tables.sheets_;
  auto bad = sheets.ammunition.load_if_given(ammunition, detail::ammunition_table_columns(), 2);
  if (!bad) bad = sheets.damage.load_if_given(damage, detail::damage_table_columns(), 2);
  if (!bad) bad = sheets.explosions.load_if_given(explosions, detail::explosion_table_columns(), 3);
  if (!bad) bad = sheets.charges.load_if_given(charges, detail::charge_table_columns());
  if (bad) return *bad;
  for (const detail::IndexedTable* table : {&sheets.ammunition, &sheets.damage}) {
    if (table->is_present() && table->distinct("name").empty()) return table->lacks_rows("weapon");
  }
  return tables;
}

inline std::vector<std::string> CombatTables::names() const {
  return (sheets_.damage.is_present() ? sheets_.damage : sheets_.ammunition).distinct("name");
}

inline std::vector<std::string> CombatTables::unused_columns() const {
  std::vector<std::string> all;
  for (const detail::IndexedTable* table : all_tables()) table->add_unused_columns(all);
  return all;
}

inline std::vector<std::string> CombatTables::unused_columns(const WeaponTables& weapons) const {
  std::vector<std::string> all = weapons.unused_columns();
  for (const auto& rate : detail::rate_columns) {
    const auto is_it = [&](const std::string& title) { return name_key(title) == rate.first; };
    if (!empty()) all.erase(std::remove_if(all.begin(), all.end(), is_it), all.end());
  }
  for (const detail::IndexedTable* table : all_tables()) table->add_unused_columns(all);
  return all;
}

inline std::vector<std::string> CombatTables::warnings() const {
  std::vector<std::string> all;
  for (const detail::IndexedTable* table : all_tables()) table->add_warnings(all);
  detail::add_stray_damage_rows(sheets_.damage, all);
  sheets_.charges.add_misspelt_weapons(names(), all);
  return all;
}

inline std::vector<std::string> CombatTables::files() const {
  std::vector<std::string> all;
  for (const detail::IndexedTable* table : all_tables()) {
    if (table->is_present()) all.push_back(table->file());
  }
  return all;
}

template <class T>
Result<TableWeapon<T>> CombatTables::weapon(const WeaponTables& weapons,
                                            std::string_view name) const {
  if (empty()) return weapons.weapon<T>(name);
  const Result<std::string> own_name = sheets_.own_name(name, weapons.weapons_);
  if (!own_name.ok()) return own_name.problem();
  const Result<detail::WeaponRows> rows =
      weapons.rows_of(*own_name, sheets_.ammunition.distinct("display_name"));
  if (!rows.ok()) return rows.problem();
  const Row& own = *(*rows)[0];
  const Result<detail::CombatRows> combat = sheets_.rows_of(own.text("name"));
  if (!combat.ok()) return combat.problem();
  detail::WeaponDraft<T> draft = detail::WeaponReader<T>(*rows, {true, combat->primary}).read();
  draft.config.key.instance += detail::earlier_namesakes(weapons.weapons_.table, own);
  return detail::CombatReader<T>(std::move(draft), sheets_, *combat).read(own.text("name"), &own);
}

template <class T>
Result<TableWeapon<T>> CombatTables::weapon(std::string_view name,
                                            const WeaponConfig<T>& base) const {
  if (const Validation error = validate(base)) return problem(detail::text_of(*error));
  const Result<std::string> own_name = sheets_.own_name(name, sheets_.ammunition);
  if (!own_name.ok()) return own_name.problem();
  const Result<detail::CombatRows> combat = sheets_.rows_of(*own_name);
  if (!combat.ok()) return combat.problem();
  detail::WeaponDraft<T> draft{base};
  if (base.key == WeaponKey{}) draft.config.key.mapping = detail::mapping_of(*own_name);
  return detail::CombatReader<T>(std::move(draft), sheets_, *combat).read(*own_name, nullptr);
}

template <class T>
Result<ExplosionConfig<T>> CombatTables::explosion(std::uint32_t number) const {
  if (!sheets_.explosions.is_present()) return problem("there is no explosion table");
  detail::Draft<ExplosionConfig<T>> draft;
  const Row* row = draft.accept(detail::row_numbered(sheets_.explosions, "explosion", number));
  if (row == nullptr) {
    return draft.problem.value_or(
        Problem{sheets_.explosions.file(), 0, "", fmt::format("there is no explosion {}", number)});
  }
  detail::read_explosion(draft, "", *row);
  draft.find_fault(row);
  if (draft.problem) return *draft.problem;
  return draft.config;
}

}  // namespace aimstep::io
