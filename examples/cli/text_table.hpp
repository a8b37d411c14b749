#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace aimstep::tool {

using TextRows = std::vector<std::vector<std::string>>;

/// Indented lines whose cells stand in columns. `sides` has `<` or `>` for each column.
inline std::string text_table(const TextRows& rows, std::string_view sides) {
  std::vector<std::size_t> widths(sides.size());
  for (const std::vector<std::string>& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths.at(i) = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const std::vector<std::string>& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      text += sides[i] == '<' ? fmt::format("  {:<{}}", row[i], widths[i])
                              : fmt::format("  {:>{}}", row[i], widths[i]);
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

}  // namespace aimstep::tool
