// The zones of things that can be hurt, from a table with one row per zone (docs/tables.md).
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "aimstep/combat/zones.hpp"
#include "aimstep/io/detail/draft.hpp"
#include "aimstep/io/detail/indexed_table.hpp"

namespace aimstep::io {

template <class T = float>
struct TableEntity {
  std::string name;
  std::string display_name{};
  HealthConfig<T> health{};               ///< it has passed `validate`
  std::vector<std::string> zone_names{};  ///< one for each of `health.zones`
  std::vector<Assumption> assumed{};

  /// A zone's place in `health.zones`, by its name or by that number: names may repeat.
  Result<std::uint8_t> zone(std::string_view wanted) const;
};

class ZoneTable : public detail::SingleTable {
 public:
  static Result<ZoneTable> open(const std::string& path);
  static Result<ZoneTable> from_text(const NamedText& table);

  /// By its name or its display name. Only its own rows have to be valid.
  template <class T = float>
  Result<TableEntity<T>> entity(std::string_view name) const;
};

namespace detail {

inline constexpr std::array<FieldColumn, 14> zone_columns{
    {{"health_hp", "health"},
     {"constitution_hp", "constitution"},
     {"bleed_hp_per_s", "bleed_rate"},
     {"armour", "armour"},
     {"angle_check", "angle_check"},
     {"durable_share", "durable_share"},
     {"main_share", "main_share"},
     {"main_share_capped", "main_share_capped"},
     {"fatal", "fatal"},
     {"downs", "downs"},
     {"immortal", "immortal"},
     {"takes_explosions", "takes_explosions"},
     {"explosion_scale", "explosion_scale"},
     {"explosion_sight_check", "explosion_sight"}}};

inline std::vector<std::string> zone_table_columns() {
  return columns_of({"entity", "zone", "health_hp", "display_name", "index"}, zone_columns);
}

/// In the order of their `index`, or with none as they come, the main zone first.
template <class T>
std::vector<const Row*> zones_in_order(Draft<HealthConfig<T>>& draft,
                                       std::vector<const Row*> rows) {
  const auto is_main = [](const Row* row) { return name_key(row->text("zone")) == "main"; };
  const auto has_index = [](const Row* row) { return row->has("index"); };
  if (std::none_of(rows.begin(), rows.end(), has_index)) {
    std::stable_partition(rows.begin(), rows.end(), is_main);
    return rows;
  }
  std::vector<const Row*> ordered(rows.size());
  for (const Row* row : rows) {
    draft.require({row, "index"}, "the entity's other zones have one");
    const std::size_t index = draft.value_at({row, "index"}, std::uint32_t{0});
    if (index >= rows.size()) {
      draft.refuse(row->problem(
          "index", fmt::format("{} leaves a gap: the entity has {} rows, numbered from 0", index,
                               rows.size())));
      return rows;
    }
    if (ordered[index] != nullptr) {
      draft.accept(only_row({ordered[index], row}, "index", std::to_string(index), "renumber one"));
      return rows;
    }
    if (is_main(row) && index != main_zone) {
      draft.refuse(row->problem("index", "the main zone must have the index 0"));
    }
    ordered[index] = row;
  }
  return ordered;
}

/// An empty cell is a value that does not apply to the zone, but for the scale, which is unset.
template <class T>
void read_zone(Draft<HealthConfig<T>>& draft, std::size_t index, const Row& row) {
  const std::string zone = fmt::format("zones[{}]", index);
  draft.require({&row, "zone"}, "a zone needs a name");
  if (index == main_zone) draft.require({&row, "health_hp"}, "the main zone needs it");
  draft.credit(zone, {&row});
  draft.take_filled(zone + ".", zone_columns, row);
  ZoneConfig<T>& config = draft.config.zones[index];
  config.head = name_key(row.text("zone")) == "head";
  const bool uses_scale = index == main_zone || config.takes_explosions;
  if (uses_scale && row.header().has("explosion_scale") && !row.has("explosion_scale")) {
    draft.assume_as_set(zone + ".explosion_scale", "it is unset");
  }
}

}  // namespace detail

template <class T>
Result<std::uint8_t> TableEntity<T>::zone(std::string_view wanted) const {
  std::vector<std::size_t> found;
  const auto collect = [&](const auto& matches) {
    if (!found.empty()) return;
    for (std::size_t i = 0; i < zone_names.size(); ++i) {
      if (matches(i)) found.push_back(i);
    }
  };
  collect([&](std::size_t i) { return zone_names[i] == wanted; });
  collect([&](std::size_t i) { return std::to_string(i) == wanted; });
  collect([&](std::size_t i) { return name_key(zone_names[i]) == name_key(wanted); });
  if (found.size() == 1) return static_cast<std::uint8_t>(found[0]);
  if (found.empty()) {
    return problem(in_quotes(name) + ": " + unknown_name("zone", wanted, zone_names));
  }
  return problem(fmt::format("{} has {} zones named {}; give one's index instead: {}",
                             in_quotes(name), found.size(), in_quotes(wanted),
                             fmt::join(found, " or ")));
}

inline Result<ZoneTable> ZoneTable::open(const std::string& path) {
  return load<ZoneTable>(path, detail::zone_table_columns(), 3);
}

inline Result<ZoneTable> ZoneTable::from_text(const NamedText& table) {
  return load<ZoneTable>(table, detail::zone_table_columns(), 3);
}

template <class T>
Result<TableEntity<T>> ZoneTable::entity(std::string_view name) const {
  // A blank below a name may mean "the same", or be a slip. Either way a zone would be lost.
  if (const std::vector<const Row*> nameless = table().rows_named(""); !nameless.empty()) {
    return nameless[0]->problem("entity", "the cell is empty; name the entity in each of its rows");
  }
  std::vector<const Row*> rows = table().rows_sharing(name);
  if (rows.empty()) {
    const Result<std::string> own_name = table().name_behind(name);
    if (!own_name.ok()) return own_name.problem();
    rows = table().rows_sharing(*own_name);
  }
  if (rows.empty()) return table().unknown("entity", name);
  if (rows.size() > max_zones) {
    return rows[max_zones]->problem("zone", fmt::format("an entity has at most {}", max_zones));
  }

  detail::Draft<HealthConfig<T>> draft;
  for (const Row* row : rows) draft.accept(row);
  rows = detail::zones_in_order(draft, std::move(rows));
  draft.config.zones.clear();
  draft.config.zones.resize(rows.size());
  TableEntity<T> found{std::string(rows[0]->text("entity"))};
  for (std::size_t i = 0; i < rows.size(); ++i) {
    detail::read_zone(draft, i, *rows[i]);
    found.zone_names.emplace_back(rows[i]->text("zone"));
    if (found.display_name.empty()) found.display_name = rows[i]->text("display_name");
  }
  for (const detail::FieldColumn& entry : detail::zone_columns) {
    if (rows[0]->header().has(entry.column)) continue;
    draft.assume(std::string("zones[].") + entry.field,
                 field_text(*get_field(draft.config, std::string("zones[0].") + entry.field)),
                 fmt::format("there is no column '{}'", entry.column));
  }
  draft.find_fault(rows[0]);
  if (draft.problem) return *draft.problem;
  found.health = draft.config;
  found.assumed = std::move(draft.assumed);
  return found;
}

}  // namespace aimstep::io
