// Weapons from a designer's tables (docs/io.md, docs/tables.md). T is float or double.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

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
  struct Indexed {
    Table table;
    std::string name_column;
    std::map<std::string, std::vector<std::size_t>> by_name;
    std::map<std::string, std::vector<std::size_t>> by_key;

    /// Null if there is no such row.
    Result<const Row*> find(std::string_view name) const;
  };
  template <class Visit>
  void for_each_unused_column(const Visit& visit) const;
  using Source = std::optional<Result<Table>>;
  static Result<WeaponTables> index(Source weapons, Source missiles, Source arcs);

  Indexed weapons_;
  Indexed missiles_;
  Indexed arcs_;
};

namespace detail {

/// In one table. Each reads every weapon's name, so the time would be quadratic.
inline constexpr std::size_t most_name_searches = 100;

inline TableOptions weapon_table_options(WeaponSheet sheet) {
  TableOptions options{{name_column_of(sheet)}};
  for (const WeaponColumn& entry : weapon_columns) {
    if (entry.sheet == sheet && entry.column != options.known_columns.back()) {
      options.known_columns.emplace_back(entry.column);
    }
  }
  options.known_columns.emplace_back("path");
  options.most_rows = 200'000;
  options.keep_ragged_rows = true;
  return options;
}

inline Problem lacks_a_name(const Row& row) {
  return row.problem("name", "the weapon has no name");
}

/// `given`, or else the file of this name beside the weapon table, or else "".
inline std::string path_or_neighbour(const std::string& given, const std::string& weapons,
                                     const char* name) {
  if (!given.empty()) return given;
  const std::string beside = weapons.substr(0, weapons.find_last_of("/\\") + 1) + name;
  return beside != weapons && FileHandle(std::fopen(beside.c_str(), "rb")) ? beside : "";
}

}  // namespace detail

inline Result<WeaponTables> WeaponTables::open(const std::string& weapons,
                                               const std::string& missiles,
                                               const std::string& arcs) {
  const auto load = [](const std::string& path, detail::WeaponSheet sheet) -> Source {
    if (path.empty() && sheet != detail::WeaponSheet::weapons) return std::nullopt;
    return read_table(TableReader::open(path, detail::weapon_table_options(sheet)));
  };
  return index(
      load(weapons, detail::WeaponSheet::weapons),
      load(detail::path_or_neighbour(missiles, weapons, "missiles.csv"),
           detail::WeaponSheet::missiles),
      load(detail::path_or_neighbour(arcs, weapons, "arcs.csv"), detail::WeaponSheet::arcs));
}

inline Result<WeaponTables> WeaponTables::from_text(const NamedText& weapons,
                                                    const NamedText& missiles,
                                                    const NamedText& arcs) {
  const auto load = [](const NamedText& table, detail::WeaponSheet sheet) -> Source {
    if (table.text.empty() && sheet != detail::WeaponSheet::weapons) return std::nullopt;
    return read_table(TableReader::from_text(table, detail::weapon_table_options(sheet)));
  };
  return index(load(weapons, detail::WeaponSheet::weapons),
               load(missiles, detail::WeaponSheet::missiles),
               load(arcs, detail::WeaponSheet::arcs));
}

inline Result<WeaponTables> WeaponTables::index(Source weapons, Source missiles, Source arcs) {
  WeaponTables tables;
  for (const auto& [source, indexed, sheet] :
       {std::tuple(&weapons, &tables.weapons_, detail::WeaponSheet::weapons),
        std::tuple(&missiles, &tables.missiles_, detail::WeaponSheet::missiles),
        std::tuple(&arcs, &tables.arcs_, detail::WeaponSheet::arcs)}) {
    if (!source->has_value()) continue;
    Result<Table>& table = **source;
    if (!table.ok()) return table.problem();
    indexed->name_column = detail::name_column_of(sheet);
    if (!table->header.has(indexed->name_column))
      return table->header.missing(indexed->name_column);
    indexed->table = std::move(*table);
    for (std::size_t i = 0; i < indexed->table.rows.size(); ++i) {
      const std::string_view name = indexed->table.rows[i].text(indexed->name_column);
      indexed->by_name[std::string(name)].push_back(i);
      if (!name_key(name).empty()) indexed->by_key[name_key(name)].push_back(i);
    }
  }
  const Table& table = tables.weapons_.table;
  if (!table.rows.empty()) return tables;
  return Problem{table.header.file, table.header.line, "", "there is no weapon below the header"};
}

inline Result<const Row*> WeaponTables::Indexed::find(std::string_view name) const {
  auto found = by_name.find(std::string(name));
  if (found == by_name.end()) {
    found = by_key.find(name_key(name));
    if (found == by_key.end()) return nullptr;
  }
  const Row& first = table.rows[found->second[0]];
  if (found->second.size() == 1) return &first;
  return table.rows[found->second[1]].problem(
      name_column, fmt::format("{} is on line {} too; rename one", in_quotes(name), first.line()));
}

inline std::vector<std::string> WeaponTables::names() const {
  std::vector<std::string> all;
  all.reserve(weapons_.table.rows.size());
  for (const Row& row : weapons_.table.rows) all.emplace_back(row.text("name"));
  return all;
}

inline std::vector<std::string> WeaponTables::unmatched_names() const {
  std::vector<std::string> all;
  for (const Indexed* indexed : {&missiles_, &arcs_}) {
    for (const auto& entry : indexed->by_name) {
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
  for (const Indexed* indexed : {&missiles_, &arcs_}) {
    if (indexed->table.rows.empty()) continue;
    std::vector<std::string> rowless = names();
    const auto has_row = [&](const std::string& name) {
      return indexed->by_key.count(name_key(name)) != 0;
    };
    rowless.erase(std::remove_if(rowless.begin(), rowless.end(), has_row), rowless.end());
    std::size_t searches = 0;
    for (const Row& row : indexed->table.rows) {
      const std::string_view name = row.text(indexed->name_column);
      if (weapons_.by_key.count(name_key(name)) != 0 || ++searches > detail::most_name_searches)
        continue;
      const std::string meant = detail::mistyped_name(name, rowless);
      if (meant.empty()) continue;
      const std::string cause =
          "no weapon is named " + in_quotes(name) + detail::did_you_mean(meant);
      all.push_back(row.problem(indexed->name_column, cause).message());
    }
  }
  return all;
}

inline std::vector<std::string> WeaponTables::files() const {
  std::vector<std::string> all;
  for (const Indexed* indexed : {&weapons_, &missiles_, &arcs_}) {
    if (!indexed->name_column.empty()) all.push_back(indexed->table.header.file);
  }
  return all;
}

template <class T>
Result<TableWeapon<T>> WeaponTables::weapon(std::string_view name) const {
  const auto nameless = weapons_.by_name.find("");
  if (name.empty() && nameless != weapons_.by_name.end()) {
    return detail::lacks_a_name(weapons_.table.rows[nameless->second[0]]);
  }
  const Result<const Row*> row = weapons_.find(name);
  if (!row.ok()) return row.problem();
  if (*row == nullptr) {
    std::vector<std::string> known = names();
    known.erase(std::remove(known.begin(), known.end(), ""), known.end());
    std::string cause = unknown_name("weapon", name, known);
    if (known.empty() && !weapons_.table.rows.empty()) cause += ": all the table's names are empty";
    return Problem{weapons_.table.header.file, 0, "", cause};
  }
  const Result<const Row*> missile = missiles_.find((*row)->text("name"));
  const Result<const Row*> arc = arcs_.find((*row)->text("name"));
  if (!missile.ok()) return missile.problem();
  if (!arc.ok()) return arc.problem();
  return detail::read_weapon_rows<T>({*row, *missile, *arc});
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
