// From a table's cell to a field.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>

#include "aimstep/core/field_path.hpp"
#include "aimstep/io/table_row.hpp"

namespace aimstep::io::detail {

/// A choice or a flag, by its name in any letter case or by its position.
inline Result<std::int64_t> choice_in_cell(const Row& row, const std::string& column,
                                           const FieldValue& field) {
  const Result<double> number = row.number(column);
  for (std::size_t i = 0; i < field.name_count; ++i) {
    const bool matches = number.ok() ? Real<double>::exactly(*number) == i
                                     : name_key(row.text(column)) == field.names[i];
    if (matches) return static_cast<std::int64_t>(i);
  }
  return row.problem(
      column,
      fmt::format("{} is not one of {}, or 0 to {}", in_quotes(row.text(column)),
                  fmt::join(field.names, field.names + field.name_count, ", "), field.most));
}

/// `path` must lead to a number, a flag, a choice or a list.
template <class V>
std::optional<Problem> set_from_cell(V& value, const std::string& path, const Row& row,
                                     const std::string& column) {
  const auto set_real = [&](const auto& number) -> std::optional<Problem> {
    if (!number.ok()) return number.problem();
    const Validation error = set_field(value, path, Real<std::decay_t<decltype(*number)>>(*number));
    if (!error) return std::nullopt;
    return row.problem(column, fmt::format("{} {}", path, error->reason.view()));
  };
  const FieldValue field = *get_field(value, path);
  if (field.kind == FieldKind::float32) return set_real(row.number<float>(column));
  if (field.kind == FieldKind::float64) return set_real(row.number<double>(column));

  const Result<std::int64_t> whole =
      field.name_count > 0 ? choice_in_cell(row, column, field) : row.integer(column);
  if (!whole.ok()) return whole.problem();
  if (!set_field(value, path, *whole)) return std::nullopt;
  return row.problem(column, field.kind == FieldKind::list && *whole > 0
                                 ? fmt::format("the list holds at most {}", field.most)
                                 : fmt::format("{} is out of range", *whole));
}

}  // namespace aimstep::io::detail
