// A weapon as a table (docs/tables.md).
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <limits>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "aimstep/io/csv_line.hpp"
#include "aimstep/io/weapon_table.hpp"

namespace aimstep::io {

namespace detail {

using NamedCells = std::vector<std::pair<std::string, std::string>>;

template <class T>
NamedCells field_texts(const WeaponConfig<T>& config) {
  NamedCells texts;
  for_each_weapon_field(config, [&](const std::string& path, const FieldValue& field) {
    texts.emplace_back(path, field_text(field));
  });
  return texts;
}

inline const std::string* find_cell(const NamedCells& cells, std::string_view name) {
  const auto found = std::find_if(cells.begin(), cells.end(),
                                  [&](const auto& cell) { return cell.first == name; });
  return found == cells.end() ? nullptr : &found->second;
}

/// The values are numbers and our own words, so only the name needs guarding.
inline std::string one_row_table(std::string_view name, const NamedCells& cells) {
  std::string header = "name";
  std::string row = CsvLine().text(name).finish();
  row.pop_back();
  for (const auto& [column, value] : cells) {
    header += "," + column;
    row += "," + value;
  }
  return header + "\n" + row + "\n";
}

/// The cells of the usual columns. The fields that they settle are added to `covered`.
template <class T>
NamedCells usual_cells(const WeaponConfig<T>& config, const NamedCells& fields,
                       NamedCells& covered) {
  NamedCells cells{{"path", path_label(config)}};
  for (const WeaponColumn& entry : weapon_columns) {
    if (entry.sheet != WeaponSheet::weapons || !weapon_uses(config, entry.field)) continue;
    if (find_cell(covered, entry.field) != nullptr) continue;
    const std::string& value = *find_cell(fields, entry.field);
    if (find_cell(cells, entry.column) == nullptr) cells.emplace_back(entry.column, value);
    if (*find_cell(cells, entry.column) == value) covered.emplace_back(entry.field, value);
  }
  for (std::size_t i = 0; i < config.fire.modes.size() && weapon_uses(config, "fire"); ++i) {
    int mode = static_cast<int>(config.fire.modes[i]) + 1;
    if (config.charged && config.charge.overcharge) {
      mode = config.charge_safety.at(i) ? safe_charge_mode : overcharge_mode;
    }
    cells.emplace_back(mode_columns.at(i), std::to_string(mode));
  }
  if (weapon_uses(config, "ballistics")) {
    const double grams = (real_cast<double>(config.ballistics.mass) * 1000).raw();
    cells.emplace_back("mass_g", fmt::format("{:.{}g}", grams, std::numeric_limits<T>::digits10));
  }
  return cells;
}

}  // namespace detail

/// A header and one row, which read back as the same configuration with no other table. The
/// configuration must be valid.
template <class T>
Result<std::string> weapon_as_table(std::string_view name, const WeaponConfig<T>& config) {
  if (const Validation error = validate(config)) return problem(detail::text_of(*error));
  const detail::NamedCells fields = detail::field_texts(config);
  detail::NamedCells covered;
  detail::NamedCells cells = detail::usual_cells(config, fields, covered);
  for (const auto& [field, value] : fields) {
    const bool is_implied = detail::find_cell(covered, field) != nullptr ||
                            field == "ballistics.mass" || field.rfind("fire.modes", 0) == 0 ||
                            field.rfind("charge.", 0) == 0 || detail::is_combat_field(field);
    if (weapon_uses(config, field) && !is_implied) cells.emplace_back(field, value);
  }
  // Whatever still reads back differently gets a column of its own. A longer list brings more
  // fields with it, so this may take a second round.
  for (;;) {
    std::string text = detail::one_row_table(name, cells);
    const Result<WeaponTables> tables = WeaponTables::from_text({"the weapon", text});
    if (!tables.ok()) return tables.problem();
    const Result<TableWeapon<T>> copy = tables->template weapon_at<T>(0);
    if (!copy.ok()) return problem(copy.problem().cause);
    const detail::NamedCells copied = detail::field_texts(copy->config);
    const std::size_t before = cells.size();
    for (const auto& [field, value] : fields) {
      const std::string* read = detail::find_cell(copied, field);
      // A payload's new items are not valid with their defaults, so they come whole.
      const bool differs = read != nullptr ? *read != value : field.rfind("payload.", 0) == 0;
      if (differs && detail::find_cell(cells, field) == nullptr) cells.emplace_back(field, value);
    }
    if (cells.size() == before) return text;
  }
}

}  // namespace aimstep::io
