// A whole table, whose rows are found by the name in one column.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "aimstep/io/table.hpp"

namespace aimstep::io::detail {

/// In one table. Each reads every name of another, so the time would be quadratic.
inline constexpr std::size_t most_name_searches = 100;

/// For a table of things, of which only the one that is asked for has to be valid.
inline TableOptions options_for(std::vector<std::string> known_columns) {
  TableOptions options{std::move(known_columns)};
  options.most_rows = 200'000;
  options.keep_ragged_rows = true;
  return options;
}

inline Result<TableReader> reader_of(const std::string& path, TableOptions options) {
  return TableReader::open(path, std::move(options));
}

inline Result<TableReader> reader_of(const NamedText& text, TableOptions options) {
  return TableReader::from_text(text, std::move(options));
}

inline bool is_given(const std::string& path) {
  return !path.empty();
}

inline bool is_given(const NamedText& table) {
  return !table.text.empty();
}

/// `given`, or else the file of this name beside the table at `other`, or else "".
inline std::string path_or_neighbour(const std::string& given, const std::string& other,
                                     const char* name) {
  if (!given.empty() || other.empty()) return given;
  const std::string beside = other.substr(0, other.find_last_of("/\\") + 1) + name;
  return beside != other && FileHandle(std::fopen(beside.c_str(), "rb")) ? beside : "";
}

/// The positions of rows, by their text in one column.
struct NameIndex {
  std::map<std::string, std::vector<std::size_t>> by_name;
  std::map<std::string, std::vector<std::size_t>> by_key;

  NameIndex() = default;
  NameIndex(const Table& table, const std::string& column) {
    for (std::size_t i = 0; i < table.rows.size(); ++i) {
      const std::string_view name = table.rows[i].text(column);
      by_name[std::string(name)].push_back(i);
      if (!name_key(name).empty()) by_key[name_key(name)].push_back(i);
    }
  }

  /// An exact name wins; then letter case and punctuation are ignored.
  std::vector<std::size_t> positions_of(std::string_view name) const {
    if (const auto exact = by_name.find(std::string(name)); exact != by_name.end()) {
      return exact->second;
    }
    const auto alike = by_key.find(name_key(name));
    return alike != by_key.end() ? alike->second : std::vector<std::size_t>{};
  }
};

/// The one of `rows`, or null if there is none. `what` is what they share, in `column`.
inline Result<const Row*> only_row(const std::vector<const Row*>& rows, const std::string& column,
                                   const std::string& what, const char* remedy = "rename one") {
  if (rows.size() < 2) return rows.empty() ? nullptr : rows[0];
  return rows[1]->problem(column,
                          fmt::format("{} is on line {} too; {}", what, rows[0]->line(), remedy));
}

/// What to offer in place of an unknown name: `names`, unless only a display name is close.
inline std::vector<std::string> choices_for(std::string_view name, std::vector<std::string> names,
                                            const std::vector<std::string>& display_names) {
  if (display_names.empty() || !nearest_name(name, names).empty()) return names;
  const std::string shown = nearest_name(name, display_names);
  return shown.empty() ? std::move(names) : std::vector{shown};
}

struct IndexedTable {
  Table table;
  std::vector<std::string> known_columns;  ///< the first names the rows; none if there is no table
  NameIndex names;
  NameIndex display_names;

  /// `source` is a path or a NamedText. The first `required` of the columns must be there.
  template <class Source>
  static Result<IndexedTable> load(const Source& source, const std::vector<std::string>& columns,
                                   std::size_t required = 1) {
    Result<Table> table = read_table(reader_of(source, options_for(columns)));
    if (!table.ok()) return table.problem();
    for (std::size_t i = 0; i < required; ++i) {
      if (!table->header.has(columns[i])) return table->header.missing(columns[i]);
    }
    IndexedTable indexed{std::move(*table), columns, {}, {}};
    indexed.names = NameIndex(indexed.table, columns[0]);
    if (indexed.table.header.has("display_name")) {
      indexed.display_names = NameIndex(indexed.table, "display_name");
    }
    return indexed;
  }

  /// Likewise, into this one. A source that is not given leaves it absent.
  template <class Source>
  std::optional<Problem> load_if_given(const Source& source,
                                       const std::vector<std::string>& columns,
                                       std::size_t required = 1) {
    if (!is_given(source)) return std::nullopt;
    Result<IndexedTable> loaded = load(source, columns, required);
    if (!loaded.ok()) return loaded.problem();
    *this = std::move(*loaded);
    return std::nullopt;
  }

  bool is_present() const { return !known_columns.empty(); }
  const std::string& name_column() const { return known_columns.at(0); }
  const std::string& file() const { return table.header.file; }

  std::vector<const Row*> rows_named(std::string_view name) const {
    return rows_at(names.positions_of(name));
  }

  /// For a thing of several rows, each of which may spell its name in another letter case.
  std::vector<const Row*> rows_sharing(std::string_view name) const {
    const auto alike = names.by_key.find(name_key(name));
    if (alike != names.by_key.end()) return rows_at(alike->second);
    return name.empty() ? std::vector<const Row*>{} : rows_named(name);
  }

  std::vector<const Row*> rows_at(const std::vector<std::size_t>& positions) const {
    std::vector<const Row*> rows;
    rows.reserve(positions.size());
    for (const std::size_t position : positions) rows.push_back(&table.rows[position]);
    return rows;
  }

  /// Null if there is no such row.
  Result<const Row*> find(std::string_view name) const {
    if (!is_present()) return nullptr;
    return only_row(rows_named(name), name_column(), in_quotes(name));
  }

  /// The name of the rows that have this display name; if none has, `display_name` itself.
  Result<std::string> name_behind(std::string_view display_name) const {
    std::vector<const Row*> rows;
    for (const std::size_t position : display_names.positions_of(display_name)) {
      const Row& row = table.rows[position];
      const bool is_new = rows.empty() || row.text(name_column()) != rows[0]->text(name_column());
      if (is_new && !display_name.empty()) rows.push_back(&row);
    }
    const Result<const Row*> row = only_row(rows, "display_name", in_quotes(display_name));
    if (!row.ok()) return row.problem();
    return std::string(*row != nullptr ? (*row)->text(name_column()) : display_name);
  }

  /// Each text of a column once, in order; an empty cell has none.
  std::vector<std::string> distinct(const std::string& column) const {
    std::vector<std::string> texts;
    std::set<std::string_view> seen{""};
    for (const Row& row : table.rows) {
      if (seen.insert(row.text(column)).second) texts.emplace_back(row.text(column));
    }
    return texts;
  }

  /// That no row has this name. `kind` is such as "weapon".
  Problem unknown(std::string_view kind, std::string_view name) const {
    return {file(), 0, "",
            unknown_name(kind, name,
                         choices_for(name, distinct(name_column()), distinct("display_name")))};
  }

  /// For a table with no row that has a name.
  Problem lacks_rows(std::string_view kind) const {
    if (!table.rows.empty()) return table.rows[0].problem(name_column(), "all its cells are empty");
    return {file(), table.header.line, "", fmt::format("there is no {} below the header", kind)};
  }

  /// As they were typed, unless `all` has them already.
  void add_unused_columns(std::vector<std::string>& all) const {
    for (const std::size_t position : table.header.unknown) {
      const std::string& title = table.header.titles[position];
      if (std::count(all.begin(), all.end(), title) == 0) all.push_back(title);
    }
  }

  /// One for each unused column that seems meant to be read.
  void add_warnings(std::vector<std::string>& all) const {
    for (const std::size_t position : table.header.unknown) {
      const std::string meant = table.header.meant_for(position, known_columns);
      if (!meant.empty()) all.push_back(table.header.not_read(position, meant));
    }
  }

  /// One for each row that no weapon has, and whose name resembles that of a weapon with no row.
  void add_misspelt_weapons(std::vector<std::string> weapons, std::vector<std::string>& all) const {
    if (table.rows.empty()) return;
    std::set<std::string> keys;
    for (const std::string& name : weapons) keys.insert(name_key(name));
    const auto has_row = [&](const std::string& name) {
      return names.by_key.count(name_key(name)) != 0;
    };
    weapons.erase(std::remove_if(weapons.begin(), weapons.end(), has_row), weapons.end());
    std::size_t searches = 0;
    for (const Row& row : table.rows) {
      const std::string_view name = row.text(name_column());
      if (keys.count(name_key(name)) != 0 || ++searches > most_name_searches) continue;
      const std::string meant = mistyped_name(name, weapons);
      if (meant.empty()) continue;
      const std::string cause = "no weapon is named " + in_quotes(name) + did_you_mean(meant);
      all.push_back(row.problem(name_column(), cause).message());
    }
  }
};

/// What the tables that stand alone have in common.
class SingleTable {
 public:
  /// Each once, in order.
  std::vector<std::string> names() const { return table_.distinct(table_.name_column()); }
  /// The columns that are not read, as they were typed.
  std::vector<std::string> unused_columns() const {
    std::vector<std::string> all;
    table_.add_unused_columns(all);
    return all;
  }
  /// One for each of those that seems meant to be read, such as a misspelt one.
  std::vector<std::string> warnings() const {
    std::vector<std::string> all;
    table_.add_warnings(all);
    return all;
  }
  std::vector<std::string> files() const { return {table_.file()}; }

 protected:
  template <class Derived, class Source>
  static Result<Derived> load(const Source& source, const std::vector<std::string>& columns,
                              std::size_t required) {
    Result<IndexedTable> table = IndexedTable::load(source, columns, required);
    if (!table.ok()) return table.problem();
    if (table->distinct(columns[0]).empty()) return table->lacks_rows(columns[0]);
    Derived loaded;
    loaded.table_ = std::move(*table);
    return loaded;
  }

  /// Never null.
  Result<const Row*> row_named(std::string_view name) const {
    Result<const Row*> row = table_.find(name);
    if (!row.ok() || (*row != nullptr && !name.empty())) return row;
    return table_.unknown(table_.name_column(), name);
  }

  const IndexedTable& table() const { return table_; }

 private:
  IndexedTable table_;
};

}  // namespace aimstep::io::detail
