// A configuration that is being filled from cells, and knows which cell gave each field.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "aimstep/io/assumption.hpp"
#include "aimstep/io/detail/cell.hpp"

namespace aimstep::io::detail {

struct Cell {
  const Row* row = nullptr;
  std::string column{};

  bool is_filled() const { return row != nullptr && row->has(column); }
};

struct FieldColumn {
  const char* column;
  const char* field;
};

/// `columns`, and then those of each list of FieldColumns.
template <class... Lists>
std::vector<std::string> columns_of(std::vector<std::string> columns, const Lists&... lists) {
  const auto add = [&](const auto& list) {
    for (const FieldColumn& entry : list) columns.emplace_back(entry.column);
  };
  (add(lists), ...);
  return columns;
}

inline std::string text_of(const ConfigError& error) {
  return fmt::format("{} {}", error.field.view(), error.reason.view());
}

/// The first problem is kept and the steps run on, which spares each of them a check.
template <class Config>
struct Draft {
  Config config{};
  std::vector<Assumption> assumed{};
  std::map<std::string, Cell> sources{};  ///< by field; a cell with no row stands for an assumption
  std::optional<Problem> problem{};

  void refuse(const std::optional<Problem>& found) {
    if (!problem) problem = found;
  }

  /// What a lookup found, or null after its problem.
  const Row* accept(const Result<const Row*>& row) {
    if (!row.ok()) refuse(row.problem());
    if (!row.ok() || *row == nullptr) return nullptr;
    refuse((*row)->defect());
    return *row;
  }

  /// `value` if the cell is empty.
  template <class Leaf>
  Leaf value_at(const Cell& cell, Leaf value) {
    if (!cell.is_filled()) return value;
    if constexpr (is_real<Leaf>) {  // of any size: it is no field's yet
      const auto number = cell.row->number<decltype(value.raw())>(cell.column);
      if (number.ok()) value = *number;
      if (!number.ok()) refuse(number.problem());
    } else {
      refuse(set_from_cell(value, "", *cell.row, cell.column));
    }
    return value;
  }

  /// `need` ends the message, as in "the laser path needs it".
  void require(const Cell& cell, const std::string& need) {
    if (cell.is_filled()) return;
    const TableHeader& header = cell.row->header();
    const bool has_column = header.has(cell.column);
    refuse(cell.row->problem(
        cell.column,
        fmt::format("{}, and {}{}", has_column ? "the cell is empty" : "there is no such column",
                    need, has_column ? "" : header.hint_for(cell.column))));
  }

  /// The field has its value from this cell, whatever was assumed of it.
  void credit(const std::string& field, const Cell& cell = {}) {
    const auto is_of_it = [&](const Assumption& entry) { return entry.field == field; };
    assumed.erase(std::remove_if(assumed.begin(), assumed.end(), is_of_it), assumed.end());
    sources[field] = cell;
  }

  /// False, and nothing changes, if the cell is empty.
  bool take(const std::string& field, const Cell& cell) {
    if (!cell.is_filled()) return false;
    refuse(set_from_cell(config, field, *cell.row, cell.column));
    credit(field, cell);
    return true;
  }

  /// For fields that have nothing to say where a cell is empty.
  template <class Columns>
  void take_filled(const std::string& prefix, const Columns& columns, const Row& row) {
    for (const FieldColumn& entry : columns) take(prefix + entry.field, {&row, entry.column});
  }

  /// For fields whose present value is an assumption where a cell is empty.
  template <class Columns>
  void take_or_assume(const std::string& prefix, const Columns& columns, const Row& row) {
    for (const FieldColumn& entry : columns) {
      if (!take(prefix + entry.field, {&row, entry.column})) assume_as_set(prefix + entry.field);
    }
  }

  void assume(const std::string& field, std::string value, std::string reason,
              Evidence evidence = Evidence::ours) {
    credit(field);
    assumed.push_back({field, std::move(value), evidence, std::move(reason)});
  }

  bool is_assumed(const std::string& field) const {
    return std::any_of(assumed.begin(), assumed.end(),
                       [&](const Assumption& entry) { return entry.field == field; });
  }

  void assume_as_set(const std::string& field, std::string reason = "",
                     Evidence evidence = Evidence::ours) {
    assume(field, field_text(*get_field(config, field)), std::move(reason), evidence);
  }

  /// Validates. A fault is laid to the field's cell, or to that of the nearest group that holds the
  /// field, or else to `otherwise`, which may be null.
  void find_fault(const Row* otherwise) {
    const Validation error = validate(config);
    if (!error) return;
    std::string field(error->field.view());
    while (sources[field].row == nullptr && field.find_last_of(".[") != std::string::npos) {
      field.erase(field.find_last_of(".["));
    }
    const Cell& cell = sources[field];
    const Row* row = cell.row != nullptr ? cell.row : otherwise;
    refuse(row != nullptr ? row->problem(cell.column, text_of(*error))
                          : io::problem(text_of(*error)));
  }
};

}  // namespace aimstep::io::detail
