#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "aimstep/io/detail/csv_scanner.hpp"

namespace aimstep::io {

/// Builds one line of a comma-separated table.
class CsvLine {
 public:
  /// Quoted where needed, and behind an apostrophe if a spreadsheet would run it as a formula.
  /// The table reader undoes both.
  CsvLine& text(std::string_view cell) {
    start_cell();
    const bool needs_quotes = cell.find_first_of(",;\t\"\r\n") != std::string_view::npos;
    if (needs_quotes) line_ += '"';
    if (detail::looks_like_formula(cell)) line_ += '\'';
    for (const char character : cell) line_.append(character == '"' ? 2 : 1, character);
    if (needs_quotes) line_ += '"';
    return *this;
  }

  /// With the fewest digits that read back as the same float, double or integer.
  template <class Number, std::enable_if_t<std::is_arithmetic_v<Number>, int> = 0>
  CsvLine& number(Number value) {
    start_cell();
    line_ += fmt::format("{}", +value);
    return *this;
  }

  /// The line with its newline. The next cell starts another.
  std::string finish() {
    has_cells_ = false;
    return std::exchange(line_, {}) + '\n';
  }

 private:
  void start_cell() {
    if (has_cells_) line_ += ',';
    has_cells_ = true;
  }

  std::string line_;
  bool has_cells_ = false;
};

}  // namespace aimstep::io
