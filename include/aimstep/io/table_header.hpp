// A table's columns, and what to say of one that is absent or unknown.
#pragma once

#include <fmt/format.h>

#include <array>
#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "aimstep/io/names.hpp"
#include "aimstep/io/result.hpp"

namespace aimstep::io {

namespace detail {

inline std::string_view without_unit(std::string_view key) {
  constexpr std::array units{"s",   "ms",  "sec", "seconds", "m",    "cm",      "mm",   "km",
                             "ft",  "g",   "kg",  "grams",   "deg",  "degrees", "rad",  "mrad",
                             "moa", "mps", "m_s", "kmh",     "mps2", "fps",     "m_s2", "hp"};
  std::string_view stem = key;
  for (const std::string_view unit : units) {
    if (key.size() <= unit.size() + 1) continue;
    const std::size_t end = key.size() - unit.size() - 1;
    if (key[end] == '_' && key.substr(end + 1) == unit) stem = stem.substr(0, end);
  }
  return stem;
}

}  // namespace detail

/// Columns go by their `name_key`: look them up in lower case, with underscores.
struct TableHeader {
  std::string file;
  std::size_t line = 0;
  std::vector<std::string> columns;  ///< in the file's order; "" for one without a name
  std::map<std::string, std::size_t, std::less<>> positions;
  char decimal_mark = '.';
  std::size_t cells = 0;             ///< in the header, unnamed ones at its end included
  std::size_t padded_cells = 0;      ///< in every row, if all of them are wider than the header
  std::vector<std::string> titles;   ///< the columns' names as they were typed
  std::vector<std::size_t> unknown;  ///< the positions of named columns that are not known ones

  bool has(std::string_view column) const { return positions.count(column) != 0; }
  /// The problem to report when `column` is needed and absent.
  Problem missing(std::string_view column) const;
  /// For the end of such a message: the column that may have been meant for it, or "".
  std::string hint_for(std::string_view column) const;
  /// The one of `known` that an unknown column seems meant for, or "": it is mistyped, or has
  /// another unit or none.
  std::string meant_for(std::size_t position, const std::vector<std::string>& known) const;
  /// The warning that a column is not read. `meant` may be empty.
  std::string not_read(std::size_t position, std::string_view meant) const;
};

inline Problem TableHeader::missing(std::string_view column) const {
  return {file, line, "", fmt::format("the header has no column '{}'{}", column, hint_for(column))};
}

inline std::string TableHeader::hint_for(std::string_view column) const {
  for (const std::size_t position : unknown) {
    if (meant_for(position, {std::string(column)}).empty()) continue;
    return fmt::format(" (is {} meant for it?)", in_quotes(titles[position]));
  }
  return "";
}

inline std::string TableHeader::meant_for(std::size_t position,
                                          const std::vector<std::string>& known) const {
  const std::string_view stem = detail::without_unit(columns[position]);
  for (const std::string& name : known) {
    const std::string key = name_key(name);
    // Beside the real column, one in another unit is the user's own.
    if (detail::without_unit(key) == stem) return has(key) ? "" : name;
  }
  return detail::mistyped_name(columns[position], known);
}

inline std::string TableHeader::not_read(std::size_t position, std::string_view meant) const {
  const std::string cause =
      "column " + in_quotes(titles[position]) + " is not read" + detail::did_you_mean(meant);
  return Problem{printable(file), line, "", cause}.message();
}

}  // namespace aimstep::io
