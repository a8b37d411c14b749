// Lays a weapon's rows in the combat tables over its configuration.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "aimstep/io/detail/ammunition_row.hpp"
#include "aimstep/io/detail/payload_rows.hpp"

namespace aimstep::io::detail {

/// Each has a column for `_left` and one for `_right`.
inline constexpr std::array<const char*, charge_pair_count> charge_pair_columns{
    "speed", "damage", "penetration", "arc_distance", "arc_splits", "arc_chains"};

inline std::vector<std::string> charge_table_columns() {
  std::vector<std::string> columns{"name", "overload_explosion"};
  for (const std::string pair : charge_pair_columns) {
    columns.insert(columns.end(), {pair + "_left", pair + "_right"});
  }
  return columns;
}

inline std::vector<const Row*> primaries_of(std::vector<const Row*> rows) {
  const auto is_other = [](const Row* row) { return role_of(*row) != "primary"; };
  rows.erase(std::remove_if(rows.begin(), rows.end(), is_other), rows.end());
  return rows;
}

/// A warning for each of the first rows that no weapon will get: its name is empty or misspelt.
inline void add_stray_damage_rows(const IndexedTable& damage, std::vector<std::string>& all) {
  std::set<std::string> weapons;
  for (const Row& row : damage.table.rows) {
    if (row.has("name") && role_of(row) == "primary") weapons.insert(name_key(row.text("name")));
  }
  std::size_t count = 0;
  for (const Row& row : damage.table.rows) {
    if (role_of(row) == "shrapnel" || weapons.count(name_key(row.text("name"))) != 0) continue;
    if (++count > most_name_searches) return;
    const std::string cause =
        row.has("name") ? in_quotes(row.text("name")) + " has no primary row" : "the cell is empty";
    all.push_back(row.problem("name", cause + ", so this row is not read").message());
  }
}

/// Of one weapon; null where it has none.
struct CombatRows {
  const Row* ammunition = nullptr;
  const Row* primary = nullptr;
  const Row* charge = nullptr;
  std::vector<const Row*> damage{};  ///< the primary among them
};

struct CombatSheets {
  IndexedTable ammunition;
  IndexedTable damage;
  IndexedTable explosions;
  IndexedTable charges;

  /// `name` if a row of `named` has it, and otherwise the name behind that display name.
  Result<std::string> own_name(std::string_view name, const IndexedTable& named) const {
    if (!named.rows_named(name).empty()) return std::string(name);
    return ammunition.name_behind(name);
  }

  Result<CombatRows> rows_of(std::string_view name) const {
    CombatRows rows;
    // Two primaries may be those of two weapons whose names differ only in letter case.
    rows.damage = damage.rows_sharing(name);
    if (primaries_of(rows.damage).size() > 1) rows.damage = damage.rows_named(name);
    const std::vector<const Row*> primaries = primaries_of(rows.damage);
    const std::array found{
        ammunition.find(name), charges.find(name),
        only_row(primaries, "role", "the primary row of " + in_quotes(name), "remove one")};
    for (const Result<const Row*>& row : found) {
      if (!row.ok()) return row.problem();
    }
    rows.ammunition = *found[0];
    rows.charge = *found[1];
    rows.primary = *found[2];
    if (ammunition.is_present() && rows.ammunition == nullptr) {
      return ammunition.unknown("weapon", name);
    }
    if (!damage.is_present() || rows.primary != nullptr) return rows;
    if (rows.damage.empty()) return damage.unknown("weapon", name);
    return rows.damage[0]->problem("role", in_quotes(name) + " has no row whose role is primary");
  }
};

template <class T>
class CombatReader {
 public:
  CombatReader(WeaponDraft<T> draft, const CombatSheets& sheets, const CombatRows& rows)
      : draft_(std::move(draft)), sheets_(sheets), rows_(rows) {}

  /// `own` is its row in the weapon table, if it is from one.
  Result<TableWeapon<T>> read(std::string_view name, const Row* own) {
    std::vector<std::string> warnings;
    PayloadReader<T> payload(draft_, sheets_.damage, sheets_.explosions, warnings);
    if (draft_.accept(rows_.charge) != nullptr) read_charge(*rows_.charge);
    if (config_.charged && sheets_.charges.is_present() && rows_.charge == nullptr) {
      const std::string cause =
          in_quotes(name) + " has no row, so its charge pairs stay as they are";
      warnings.push_back(Problem{sheets_.charges.file(), 0, "", cause}.message());
    }
    if (draft_.accept(rows_.primary) != nullptr) {
      read_shot(*rows_.primary, payload);
      payload.read_rounds(*rows_.primary, rows_.damage);
    }
    payload.read_explosions();
    if (rows_.primary != nullptr) choose_flight(*rows_.primary);
    if (draft_.accept(rows_.ammunition) != nullptr) {
      AmmunitionReader<T>(draft_, *rows_.ammunition).read();
    }
    if (own != nullptr) read_field_columns(*own);

    Result<TableWeapon<T>> weapon =
        finished_weapon(std::move(draft_), own != nullptr ? own : rows_.ammunition, name);
    if (!weapon.ok()) return weapon;
    weapon->warnings = std::move(warnings);
    if (rows_.ammunition != nullptr) weapon->display_name = rows_.ammunition->text("display_name");
    return weapon;
  }

 private:
  bool sends_a_round() const {
    return config_.path == FiringPath::hitscan || config_.path == FiringPath::projectile;
  }

  void read_charge(const Row& row) {
    if (!config_.charged) {
      return draft_.assume("charged", "false", "no charge times, so its charge row is not read");
    }
    draft_.credit("charge.pairs");
    for (std::size_t i = 0; i < charge_pair_columns.size(); ++i) {
      for (const char* end : {"left", "right"}) {
        const std::string field = fmt::format("charge.pairs[{}].{}", i, end);
        if (!draft_.take(field, {&row, fmt::format("{}_{}", charge_pair_columns[i], end)})) {
          draft_.assume_as_set(field);
        }
      }
    }
    draft_.take("payload.overload_explosion", {&row, "overload_explosion"});
    config_.charge.arc_extras = config_.path == FiringPath::arc;
    if (!config_.charge.overcharge || config_.payload.overload_explosion == 0) return;
    // The game names an explosion for every charge. Its arc would set that off 0.1 s after full.
    config_.charge.overloads = config_.path != FiringPath::arc;
    draft_.assume_as_set("charge.overloads", "any that may overcharge does, but an arc");
  }

  /// The damage table has the default attachments applied, so it wins over the weapon table.
  void read_shot(const Row& row, PayloadReader<T>& payload) {
    const std::optional<FiringPath> kind = path_of_kind(draft_, &row);
    const bool flies = sends_a_round() || config_.path == FiringPath::homing;
    if (kind && kind != (flies ? FiringPath::hitscan : config_.path)) {
      draft_.refuse(
          row.problem("kind", fmt::format("{} does not go with the weapon's path, {}",
                                          in_quotes(row.text("kind")), path_label(config_))));
    }
    if (!is_continuous(config_.path)) {
      draft_.take("projectile_type", {&row, "projectile_type"});
      draft_.take("spread.pellets", {&row, "pellets"});
    }
    if (config_.path == FiringPath::laser) draft_.take("laser.range", {&row, "range_m"});
    if (config_.path == FiringPath::arc) draft_.take("arc.distance", {&row, "range_m"});
    if (config_.path == FiringPath::hitscan) draft_.take("hitscan.range", {&row, "range_m"});
    if (sends_a_round() && row.has("speed_mps")) {
      if (!config_.has_ballistics) {
        config_.ballistics.drag = 0;
        for (const char* field :
             {"ballistics.drag", "ballistics.gravity_scale", "ballistics.lifetime"}) {
          draft_.assume_as_set(field);
        }
      }
      config_.has_ballistics = true;
      draft_.credit("has_ballistics");
      payload.read_flight(config_.ballistics, "ballistics", row);
    }
    check_unit(row);
  }

  void check_unit(const Row& row) {
    const char* unit = config_.path == FiringPath::laser   ? "second"
                       : config_.path == FiringPath::spray ? "particle"
                       : config_.path == FiringPath::arc   ? "strike"
                                                           : "projectile";
    if (!row.has("per")) {
      if (is_continuous(config_.path)) draft_.assume("payload.per", unit, "the table does not say");
    } else if (name_key(row.text("per")) != unit) {
      draft_.refuse(
          row.problem("per", fmt::format("the {} path deals its damage per {}, not per {}",
                                         name_of(config_.path), unit, in_quotes(row.text("per")))));
    }
  }

  /// Between a hitscan and a physical projectile, now that its speed and its rounds are known.
  void choose_flight(const Row& row) {
    if (!sends_a_round()) return;
    const auto needs_flight = [](const RoundConfig<T>& round) {
      return round.impact_explosion != 0 || round.expiry_explosion != 0 ||
             round.arming_distance > 0;
    };
    const WeaponPayload<T>& payload = config_.payload;
    const bool must_fly =
        needs_flight(payload.round) ||
        std::any_of(payload.others.begin(), payload.others.end(), [&](const OtherRound<T>& other) {
          return other.use != RoundUse::explosion && needs_flight(other.round);
        });
    if (must_fly) {
      if (!config_.has_ballistics)
        draft_.require({&row, "speed_mps"}, "an explosive round needs it");
      config_.path = FiringPath::projectile;
      draft_.credit("path");
    } else if (draft_.is_assumed("path") && config_.has_ballistics) {
      const auto [path, reason] = path_of_speed(config_.ballistics.speed);
      config_.path = path;
      draft_.assume("path", path_label(config_), reason);
    }
    if (config_.path != FiringPath::hitscan) draft_.credit("hitscan.range");
  }

  /// A column that is named by a field's path, such as `laser.range`, wins over every table.
  void read_field_columns(const Row& own) {
    for_each_weapon_field(config_, [&](const std::string& path, const FieldValue& field) {
      if (path.find('.') == std::string::npos) return;
      if (field.kind == FieldKind::list) draft_.take(path, field_cell(own, as_count(path)));
      draft_.take(path, field_cell(own, path));
    });
  }

  WeaponDraft<T> draft_;
  WeaponConfig<T>& config_ = draft_.config;
  const CombatSheets& sheets_;
  const CombatRows& rows_;
};

}  // namespace aimstep::io::detail
