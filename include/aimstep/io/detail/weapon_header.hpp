// Which columns of a weapon, missile or arc table are not read, and which of those look meant to
// be.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "aimstep/io/detail/weapon_columns.hpp"
#include "aimstep/io/table_header.hpp"

namespace aimstep::io::detail {

inline const char* name_column_of(WeaponSheet sheet) {
  return sheet == WeaponSheet::weapons ? "name" : "weapon";
}

inline std::vector<std::string> columns_read_from(WeaponSheet sheet) {
  std::vector<std::string> names{name_column_of(sheet)};
  for (const WeaponColumn& entry : weapon_columns) {
    if (entry.sheet == sheet) names.emplace_back(entry.column);
  }
  if (sheet == WeaponSheet::arcs) names.emplace_back("max_chain_split");
  if (sheet != WeaponSheet::weapons) return names;
  names.insert(names.end(), mode_columns.begin(), mode_columns.end());
  names.insert(names.end(), {"mass_g", "calibre_mm", "drag_cd", "projectile_from"});
  WeaponConfig<float> config;
  for_each_weapon_field(config, [&](const std::string& path, const FieldValue& field) {
    names.push_back(path);
    if (field.kind != FieldKind::list) return;
    names.push_back(as_count(path));
    (void)set_field(config, path, field.most);  // so that all its items are visited
  });
  return names;
}

class WeaponHeader {
 public:
  WeaponHeader(const TableHeader& header, WeaponSheet sheet) : header_(header), sheet_(sheet) {}

  std::vector<std::size_t> unused_positions() const {
    std::set<std::string> keys;
    for (const std::string& name : read_from(sheet_)) keys.insert(name_key(name));
    std::vector<std::size_t> positions;
    for (const std::size_t position : header_.unknown) {
      if (keys.count(header_.columns[position]) == 0 || lacks_its_dot(title(position))) {
        positions.push_back(position);
      }
    }
    return positions;
  }

  const std::string& title(std::size_t position) const { return header_.titles[position]; }

  /// For an unused column; "" if it looks like the user's own.
  std::string warning(std::size_t position) const {
    const std::vector<std::string>& known = read_from(sheet_);
    std::string meant = header_.meant_for(position, known);
    if (meant.empty()) meant = field_ending_in(header_.columns[position]);
    if (!meant.empty()) return header_.not_read(position, meant);
    if (const char* table = home_of(header_.columns[position])) {
      return fmt::format("{}; it belongs in the {} table", header_.not_read(position, ""), table);
    }
    if (!starts_like_a_field(title(position))) return "";
    return header_.not_read(position, nearest_name(title(position), known));
  }

 private:
  static const std::vector<std::string>& read_from(WeaponSheet sheet) {
    static const std::array known{columns_read_from(WeaponSheet::weapons),
                                  columns_read_from(WeaponSheet::missiles),
                                  columns_read_from(WeaponSheet::arcs)};
    return known.at(static_cast<std::size_t>(sheet));
  }

  /// `heat_limit` gives `laser.heat_limit`. One word alone, such as `time`, says too little.
  std::string field_ending_in(const std::string& key) const {
    if (key.find('_') == std::string::npos) return "";
    for (const std::string& name : read_from(sheet_)) {
      for (auto dot = name.find('.'); dot != std::string::npos; dot = name.find('.', dot + 1)) {
        if (name_key(std::string_view(name).substr(dot + 1)) == key) return name;
      }
    }
    return "";
  }

  /// The table that reads this column, if any does.
  static const char* home_of(const std::string& key) {
    constexpr std::array tables{"weapon", "missile", "arc"};
    for (std::size_t i = 0; i < tables.size(); ++i) {
      const auto is_it = [&](const std::string& name) { return name_key(name) == key; };
      const std::vector<std::string>& known = read_from(static_cast<WeaponSheet>(i));
      // The first names the weapon: any table may have a second name for it.
      if (std::any_of(known.begin() + 1, known.end(), is_it)) return tables[i];
    }
    return nullptr;
  }

  /// Such as `laser.colour`.
  static bool starts_like_a_field(const std::string& title) {
    const std::size_t dot = title.find('.');
    if (dot == std::string::npos) return false;
    const std::string part = name_key(std::string_view(title).substr(0, dot)) + ".";
    const std::vector<std::string>& fields = read_from(WeaponSheet::weapons);
    return std::any_of(fields.begin(), fields.end(),
                       [&](const std::string& field) { return field.rfind(part, 0) == 0; });
  }

  const TableHeader& header_;
  WeaponSheet sheet_;
};

}  // namespace aimstep::io::detail
