// Weapons from a designer's tables (docs/io.md, docs/tables.md). T is float or double.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "aimstep/io/detail/indexed_table.hpp"
#include "aimstep/io/detail/weapon_header.hpp"
#include "aimstep/io/detail/weapon_row.hpp"
#include "aimstep/io/table.hpp"
#include "aimstep/io/table_weapon.hpp"

namespace aimstep::io {

class WeaponTables {
 public:
  /// With no path for them, missiles.csv and arcs.csv beside the weapon table are used if they
  /// exist.
  static Result<WeaponTables> open(const std::string& weapons, const std::string& missiles = {},
                                   const std::string& arcs = {});
  /// A missile or arc table with no text is absent.
  static Result<WeaponTables> from_text(const NamedText& weapons, const NamedText& missiles = {},
                                        const NamedText& arcs = {});

  /// Of each row of the weapon table, in order.
  std::vector<std::string> names() const;
  /// The names in the missile and arc tables that no weapon has: a misspelling shows up here.
  std::vector<std::string> unmatched_names() const;
  /// The columns of all three tables that are not read, as they were typed.
  std::vector<std::string> unused_columns() const;
  /// One for each of those that seems meant to be read, such as a misspelt one.
  std::vector<std::string> warnings() const;
  /// The tables that were read.
  std::vector<std::string> files() const;

  /// Only this weapon's rows have to be valid. An exact name wins; then letter case is ignored.
  template <class T = float>
  Result<TableWeapon<T>> weapon(std::string_view name) const;
  template <class T = float>
  Result<TableWeapon<T>> weapon_at(std::size_t row) const;

 private:
  friend class CombatTables;

  template <class Visit>
  void for_each_unused_column(const Visit& visit) const;
  template <class Source>
  static Result<WeaponTables> load(const Source& weapons, const Source& missiles,
                                   const Source& arcs);
  /// `display_names` are only for suggestions.
  Result<detail::WeaponRows> rows_of(std::string_view name,
                                     const std::vector<std::string>& display_names = {}) const;

  detail::IndexedTable weapons_;
  detail::IndexedTable missiles_;
  detail::IndexedTable arcs_;
};

namespace detail {

inline std::vector<std::string> weapon_table_columns(WeaponSheet sheet) {
  std::vector<std::string> columns{name_column_of(sheet)};
  for (const WeaponColumn& entry : weapon_columns) {
    if (entry.sheet == sheet && entry.column != columns.back()) columns.emplace_back(entry.column);
  }
  columns.emplace_back("path");
  return columns;
}

inline Problem lacks_a_name(const Row& row) {
  return row.problem("name", "the weapon has no name");
}

}  // namespace detail

inline Result<WeaponTables> WeaponTables::open(const std::string& weapons,
                                               const std::string& missiles,
                                               const std::string& arcs) {
  return load(weapons, detail::path_or_neighbour(missiles, weapons, "missiles.csv"),
              detail::path_or_neighbour(arcs, weapons, "arcs.csv"));
}

inline Result<WeaponTables> WeaponTables::from_text(const NamedText& weapons,
                                                    const NamedText& missiles,
                                                    const NamedText& arcs) {
  return load(weapons, missiles, arcs);
}

template <class Source>
Result<WeaponTables> WeaponTables::load(const Source& weapons, const Source& missiles,
                                        const Source& arcs) {
  using detail::weapon_table_columns;
  using Sheet = detail::WeaponSheet;
  auto main_table = detail::IndexedTable::load(weapons, weapon_table_columns(Sheet::weapons));
  if (!main_table.ok()) return main_table.problem();
  WeaponTables tables;
  tables.weapons_ = std::move(*main_table);
  auto bad = tables.missiles_.load_if_given(missiles, weapon_table_columns(Sheet::missiles));
  if (!bad) bad = tables.arcs_.load_if_given(arcs, weapon_table_columns(Sheet::arcs));
  if (bad) return *bad;
  if (tables.weapons_.table.rows.empty()) return tables.weapons_.lacks_rows("weapon");
  return tables;
}

inline std::vector<std::string> WeaponTables::names() const {
  std::vector<std::string> all;
  all.reserve(weapons_.table.rows.size());
  for (const Row& row : weapons_.table.rows) all.emplace_back(row.text("name"));
  return all;
}

inline std::vector<std::string> WeaponTables::unmatched_names() const {
  std::vector<std::string> all;
  for (const detail::IndexedTable* indexed : {&missiles_, &arcs_}) {
    for (const auto& entry : indexed->names.by_name) {
      const Result<const Row*> weapon = weapons_.find(entry.first);
      if (weapon.ok() && *weapon == nullptr) all.push_back(entry.first);
    }
  }
  return all;
}

template <class Visit>
void WeaponTables::for_each_unused_column(const Visit& visit) const {
  for (const auto& [indexed, sheet] : {std::pair(&weapons_, detail::WeaponSheet::weapons),
                                       std::pair(&missiles_, detail::WeaponSheet::missiles),
                                       std::pair(&arcs_, detail::WeaponSheet::arcs)}) {
    const detail::WeaponHeader header(indexed->table.header, sheet);
    for (const std::size_t position : header.unused_positions()) {
      visit(header, position);
    }
  }
}

inline std::vector<std::string> WeaponTables::unused_columns() const {
  std::vector<std::string> all;
  for_each_unused_column([&](const detail::WeaponHeader& header, std::size_t position) {
    const std::string& title = header.title(position);
    if (std::count(all.begin(), all.end(), title) == 0) all.push_back(title);
  });
  return all;
}

inline std::vector<std::string> WeaponTables::warnings() const {
  std::vector<std::string> all;
  for_each_unused_column([&](const detail::WeaponHeader& header, std::size_t position) {
    const std::string warning = header.warning(position);
    if (!warning.empty()) all.push_back(warning);
  });
  missiles_.add_misspelt_weapons(names(), all);
  arcs_.add_misspelt_weapons(names(), all);
  return all;
}

inline std::vector<std::string> WeaponTables::files() const {
  std::vector<std::string> all;
  for (const detail::IndexedTable* indexed : {&weapons_, &missiles_, &arcs_}) {
    if (indexed->is_present()) all.push_back(indexed->file());
  }
  return all;
}

inline Result<detail::WeaponRows> WeaponTables::rows_of(
    std::string_view name, const std::vector<std::string>& display_names) const {
  const auto nameless = weapons_.names.by_name.find("");
  if (name.empty() && nameless != weapons_.names.by_name.end()) {
    return detail::lacks_a_name(weapons_.table.rows[nameless->second[0]]);
  }
  const Result<const Row*> row = weapons_.find(name);
  if (!row.ok()) return row.problem();
  if (*row == nullptr) {
    std::vector<std::string> known = names();
    known.erase(std::remove(known.begin(), known.end(), ""), known.end());
    std::string cause =
        unknown_name("weapon", name, detail::choices_for(name, known, display_names));
    if (known.empty() && !weapons_.table.rows.empty()) cause += ": all the table's names are empty";
    return Problem{weapons_.table.header.file, 0, "", cause};
  }
  const Result<const Row*> missile = missiles_.find((*row)->text("name"));
  const Result<const Row*> arc = arcs_.find((*row)->text("name"));
  if (!missile.ok()) return missile.problem();
  if (!arc.ok()) return arc.problem();
  return detail::WeaponRows{*row, *missile, *arc};
}

template <class T>
Result<TableWeapon<T>> WeaponTables::weapon(std::string_view name) const {
  const Result<detail::WeaponRows> rows = rows_of(name);
  if (!rows.ok()) return rows.problem();
  const Row& own = *(*rows)[0];
  return detail::finished_weapon(detail::WeaponReader<T>(*rows).read(), &own, own.text("name"));
}

template <class T>
Result<TableWeapon<T>> WeaponTables::weapon_at(std::size_t row) const {
  if (row >= weapons_.table.rows.size()) {
    return Problem{weapons_.table.header.file, 0, "",
                   fmt::format("there is no row {} among {}, counted from 0", row,
                               weapons_.table.rows.size())};
  }
  const Row& cells = weapons_.table.rows[row];
  if (!cells.has("name")) return detail::lacks_a_name(cells);
  return weapon<T>(cells.text("name"));
}

}  // namespace aimstep::io
