#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <type_traits>

namespace aimstep::tool {

/// Builds one line of a comma-separated table.
class CsvLine {
 public:
  /// Quoted where needed, and behind an apostrophe if a spreadsheet would run it as a formula.
  /// The table reader undoes both.
  CsvLine& text(std::string_view cell);

  /// With the fewest digits that read back as the same float, double or integer.
  template <class Number, std::enable_if_t<std::is_arithmetic_v<Number>, int> = 0>
  CsvLine& number(Number value) {
    start_cell();
    line_ += fmt::format("{}", +value);
    return *this;
  }

  /// The line with its newline. The next cell starts another.
  std::string finish();

 private:
  void start_cell();

  std::string line_;
  bool has_cells_ = false;
};

}  // namespace aimstep::tool
