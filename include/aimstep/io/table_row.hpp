// One row of a table: its cells as text or numbers, by their columns' names.
#pragma once

#include <fmt/format.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "aimstep/io/detail/table_layout.hpp"

namespace aimstep::io {

class Row {
 public:
  const TableHeader& header() const { return *header_; }
  std::size_t line() const { return record_.line; }

  /// Trimmed; empty if the table has no such column.
  std::string_view text(std::string_view column) const;
  /// For a column that has no name.
  std::string_view text_at(std::size_t position) const { return record_.cell(position); }
  bool has(std::string_view column) const { return !text(column).empty(); }

  /// The text, but with a decimal point if it is a number: for a cell that may be either.
  Result<std::string> neutral_text(std::string_view column) const;

  /// A finite float or double. An absent column or an empty cell is a problem.
  template <class T = double>
  Result<T> number(std::string_view column) const;
  Result<std::int64_t> integer(std::string_view column) const;

  /// Why the cells cannot be matched to the columns, if so.
  std::optional<Problem> defect() const;
  /// A problem at this row; `column` may be empty.
  Problem problem(std::string_view column, std::string cause) const;

 private:
  friend class TableReader;
  std::shared_ptr<const TableHeader> header_;
  detail::CsvRecord record_;
};

inline std::string_view Row::text(std::string_view column) const {
  const auto found = header_->positions.find(column);
  if (found == header_->positions.end()) return {};
  const std::string_view cell = record_.cell(found->second);
  // The apostrophe is a spreadsheet's sign for "this is text".
  return cell.substr(detail::looks_like_formula(cell) && cell[0] == '\'' ? 1 : 0);
}

inline Result<std::string> Row::neutral_text(std::string_view column) const {
  std::string cell(text(column));
  if (detail::may_be_grouped(cell, header_->decimal_mark == '.' ? ',' : '.')) {
    return problem(column, fmt::format("{} is ambiguous: write it with no thousands separator, "
                                       "and with '{}' as the decimal mark",
                                       in_quotes(cell), header_->decimal_mark));
  }
  const std::size_t comma = cell.find(',');
  if (comma == std::string::npos) return cell;
  std::string digits = cell;
  digits[comma] = '.';
  return parse_number(digits).ok() ? digits : cell;
}

template <class T>
Result<T> Row::number(std::string_view column) const {
  if (!header_->has(column)) return header_->missing(column);
  if (auto ragged = defect()) return *ragged;
  const Result<std::string> cell = neutral_text(column);
  if (!cell.ok()) return cell.problem();
  if (cell->empty()) return problem(column, "the cell is empty, and a number is needed");
  Result<T> value = parse_number<T>(*cell);
  if (!value.ok()) return problem(column, value.problem().cause);
  return value;
}

inline Result<std::int64_t> Row::integer(std::string_view column) const {
  const Result<double> value = number(column);
  if (!value.ok()) return value.problem();
  const Real<double> exact = Real<double>::exactly(*value);
  if (abs(exact) > 0x1p53) return problem(column, in_quotes(text(column)) + " is too large");
  if (exact != to_integer(exact)) {
    return problem(column, in_quotes(text(column)) + " is not a whole number");
  }
  return to_integer(exact);
}

inline std::optional<Problem> Row::defect() const {
  const std::size_t cells = record_.size();
  const bool padded = cells == header_->padded_cells && record_.filled_size() <= header_->cells;
  if (padded || (cells >= header_->columns.size() && cells <= header_->cells)) return std::nullopt;
  const bool is_short = cells < header_->cells;
  return problem(is_short ? header_->columns[cells] : "",
                 fmt::format("the row has {} cells and the header {}{}", cells, header_->cells,
                             is_short ? "" : "; put a cell that holds the separator in quotes"));
}

inline Problem Row::problem(std::string_view column, std::string cause) const {
  return {header_->file, line(), printable(column), std::move(cause)};
}

}  // namespace aimstep::io
