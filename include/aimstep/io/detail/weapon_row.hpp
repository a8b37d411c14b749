// From a weapon's rows to its configuration.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "aimstep/io/detail/draft.hpp"
#include "aimstep/io/detail/weapon_columns.hpp"
#include "aimstep/io/table_weapon.hpp"

namespace aimstep::io::detail {

inline constexpr int slowest_hitscan_mps = 300;
inline constexpr int last_known_mode = 3;
inline constexpr int last_mode = 7;

inline constexpr std::array<std::pair<std::string_view, double>, 4> prototype_lock_times{
    {{"smart_pistol", 0.1},
     {"smart_pistol_missile", 0.75},
     {"faf_missile_launcher", 1},
     {"faf_missile_launcher_helghast", 0.5}}};

/// A weapon's row in each table, by WeaponSheet; null where it has none.
using WeaponRows = std::array<const Row*, 3>;

template <class T>
using WeaponDraft = Draft<WeaponConfig<T>>;

/// What the combat tables add to the reading of a weapon's own rows.
struct CombatHints {
  bool has_tables = false;      ///< without them a weapon reads as it did before there were any
  const Row* damage = nullptr;  ///< its primary row
};

/// The cell in the column that is named by a field's path; it has no row if it is empty.
inline Cell field_cell(const Row& row, const std::string& field) {
  const std::string key = name_key(field);
  const TableHeader& header = row.header();
  if (!row.has(key) || lacks_its_dot(header.titles[header.positions.at(key)])) return {};
  return {&row, key};
}

/// FNV-1a of the name, so that a weapon's identity does not depend on the order of the rows.
inline std::uint32_t mapping_of(std::string_view name) {
  const std::string key = name_key(name);
  std::uint32_t hash = 2166136261U;
  for (const char letter : key.empty() ? name : key) {
    hash = (hash ^ static_cast<unsigned char>(letter)) * 16777619U;
  }
  return hash;
}

/// The path of a damage row's `kind`, where `hitscan` stands for any that sends a projectile.
template <class T>
std::optional<FiringPath> path_of_kind(WeaponDraft<T>& draft, const Row* damage) {
  if (damage == nullptr || !damage->has("kind")) return std::nullopt;
  const std::vector<std::string> kinds{"projectile", "beam", "arc", "spray"};
  constexpr std::array paths{FiringPath::hitscan, FiringPath::laser, FiringPath::arc,
                             FiringPath::spray};
  for (std::size_t i = 0; i < kinds.size(); ++i) {
    if (name_key(damage->text("kind")) == kinds[i]) return paths[i];
  }
  draft.refuse(damage->problem("kind", unknown_name("kind", damage->text("kind"), kinds)));
  return std::nullopt;
}

template <class T>
std::pair<FiringPath, const char*> path_of_speed(Real<T> speed) {
  return speed < slowest_hitscan_mps ? std::pair(FiringPath::projectile, "under 300 m/s")
                                     : std::pair(FiringPath::hitscan, "300 m/s or more");
}

/// `path` leads to `ballistics`. False if the row lacks a part of the drag, which then stays.
template <class T>
bool read_mass_and_drag(WeaponDraft<T>& draft, BallisticsConfig<T>& ballistics,
                        const std::string& path, const Row& row) {
  const Real<T> calibre = draft.value_at({&row, "calibre_mm"}, Real<T>(0));
  const Real<T> coefficient = draft.value_at({&row, "drag_cd"}, Real<T>(0));
  if (calibre < 0) draft.refuse(row.problem("calibre_mm", "it must not be negative"));
  if (row.has("mass_g")) {
    ballistics.mass = real_cast<T>(draft.value_at({&row, "mass_g"}, Real<double>(1)) / 1000);
    draft.credit(path + ".mass", {&row, "mass_g"});
  }
  if (!row.has("calibre_mm") || !row.has("drag_cd")) return false;
  ballistics.drag = ballistic_drag(calibre, coefficient);
  draft.credit(path + ".drag", {&row, "drag_cd"});
  return true;
}

template <class T>
class WeaponReader {
 public:
  explicit WeaponReader(const WeaponRows& rows, const CombatHints& hints = {})
      : rows_(rows), row_(*rows[0]), hints_(hints) {}

  /// It is still to be validated.
  WeaponDraft<T> read() {
    for (const Row* row : rows_) draft_.accept(row);
    config_.key.mapping = mapping_of(name_);
    choose_path();
    if (weapon_uses(config_, "fire")) read_modes();
    if (weapon_uses(config_, "fire") && hints_.has_tables) read_rates();
    if (weapon_uses(config_, "ballistics")) read_drag();
    choose_fallbacks();
    read_fields();
    list_defaults();
    return std::move(draft_);
  }

 private:
  void read_fields() {
    for_each_weapon_field(config_, [&](const std::string& path, const FieldValue& field) {
      Cell cell = cell_of(path);
      if (cell.row == nullptr && field.kind == FieldKind::list) cell = cell_of(as_count(path));
      draft_.take(path, cell);
      if (field.kind == FieldKind::list) note_cells_past_the_end(path);
    });
  }

  /// A column named after the field wins. The others count only for a field that is used.
  Cell cell_of(const std::string& field, bool even_if_unused = false) const {
    const bool used = even_if_unused || weapon_uses(config_, field);
    if (Cell own = field_cell(row_, field); own.row != nullptr && field != "path") return own;
    for (const WeaponColumn& entry : weapon_columns) {
      const Row* row = rows_.at(static_cast<std::size_t>(entry.sheet));
      if (used && entry.field == field && row != nullptr && row->has(entry.column)) {
        return {row, std::string(entry.column)};
      }
    }
    return {};
  }

  std::string text_of(const char* field) const { return field_text(*get_field(config_, field)); }

  void assume(const std::string& field, std::string value, std::string reason,
              Evidence evidence = Evidence::ours) {
    if (cell_of(field).row != nullptr) return;
    draft_.assume(field, std::move(value), std::move(reason), evidence);
  }

  /// Whether the row has a number other than 0 for a field: a spreadsheet may fill blanks with 0.
  bool states(const std::string& field) {
    return draft_.value_at(cell_of(field, true), Real<T>(0)) != 0;
  }

  /// `is_round`: the damage table says that it sends a projectile.
  std::pair<FiringPath, const char*> inferred_path(bool is_round) {
    if (rows_[1] != nullptr) return {FiringPath::homing, "it is in the missile table"};
    if (rows_[2] != nullptr && !is_round) return {FiringPath::arc, "it is in the arc table"};
    if (states("ballistics.speed")) {
      return path_of_speed(draft_.value_at(cell_of("ballistics.speed", true), Real<T>(0)));
    }
    const std::string name = config_.charged || is_round ? "" : name_key(name_);
    if (name.find("laser") != std::string::npos) return {FiringPath::laser, "from its name"};
    if (name.find("flame") != std::string::npos) return {FiringPath::spray, "from its name"};
    return {FiringPath::hitscan, "nothing suggests another"};
  }

  /// Reads the `path` column. False if the path is still to be inferred.
  bool read_path() {
    std::string word = name_key(row_.text("path"));
    if (word == "charge" || word.rfind("charge_", 0) == 0) {
      config_.charged = true;
      word.erase(0, std::string_view("charge_").size());
    }
    if (word.empty()) return false;
    constexpr auto names = enum_names(FiringPath{});
    std::vector<std::string> known(names.begin(), names.end());
    const auto index = std::find(known.begin(), known.end(), word) - known.begin();
    if (index < static_cast<std::ptrdiff_t>(known.size())) {
      config_.path = static_cast<FiringPath>(index);
    } else {
      known.emplace_back("charge");
      draft_.refuse(row_.problem("path", unknown_name("path", row_.text("path"), known)));
    }
    return true;
  }

  void choose_path() {
    bool is_named = read_path();
    const std::optional<FiringPath> kind = path_of_kind(draft_, hints_.damage);
    if (!is_named && kind && kind != FiringPath::hitscan) {
      config_.path = *kind;
      is_named = true;
    }
    if (!is_continuous(config_.path)) {
      config_.charged |=
          states("charge.minimum") || states("charge.ordinary") || states("charge.upper");
    }
    config_.charged = draft_.value_at({&row_, "charged"}, config_.charged);
    if (!is_named) {
      const auto [path, reason] = inferred_path(kind.has_value());
      config_.path = path;
      const bool lacks_missile =
          rows_[1] == nullptr && name_key(row_.text("projectile_from")) == "missile";
      assume("path", path_label(config_),
             std::string(reason) + (lacks_missile ? "; no missile table has its missile" : ""));
    }
    if (config_.path == FiringPath::hitscan) {
      config_.has_ballistics =
          draft_.value_at({&row_, "has_ballistics"}, states("ballistics.speed"));
      if (!config_.has_ballistics) assume("has_ballistics", "false", "no speed, so no falloff");
    }
    if (weapon_uses(config_, "ballistics") && !Cell{hints_.damage, "speed_mps"}.is_filled()) {
      require("ballistics.speed", "speed_mps");
    }
    if (config_.charged) {
      require("charge.minimum", "charge_min_s");
      require("charge.ordinary", "charge_full_s");
    }
  }

  void require(const std::string& field, const char* column) {
    if (cell_of(field).row != nullptr) return;
    draft_.require({&row_, column}, fmt::format("the {} path needs it", path_label(config_)));
  }

  void read_modes() {
    std::vector<int> modes;
    for (const char* column : mode_columns) {
      const int mode = draft_.value_at({&row_, column}, 0);
      if (mode < 0 || mode > last_mode)
        draft_.refuse(row_.problem(column, "a fire mode is 0 to 7"));
      if (mode > 0) modes.push_back(mode);
    }
    if (modes.empty()) {
      assume("fire.modes", "automatic", "no mode is given");
      return;
    }
    config_.fire.modes.resize(modes.size());
    config_.charge.overcharge =
        config_.charged && std::count(modes.begin(), modes.end(), overcharge_mode) > 0;
    for (std::size_t i = 0; i < modes.size(); ++i) {
      const bool is_known = modes[i] <= (hints_.has_tables ? all_barrels_mode : last_known_mode);
      config_.fire.modes[i] = is_known ? static_cast<FireMode>(modes[i] - 1) : FireMode::single;
      config_.charge_safety.at(i) = config_.charge.overcharge && modes[i] != overcharge_mode;
      if (is_known) continue;
      const char* charge = modes[i] == overcharge_mode ? "charge that may overcharge" : "charge";
      assume(fmt::format("fire.modes[{}]", i), config_.charged ? charge : "single",
             fmt::format("mode {} is not understood", modes[i]));
    }
  }

  void read_rates() {
    for (const auto& [column, field] : rate_columns) draft_.take(field, {&row_, column});
    for (Real<T>* rate : {&config_.fire.rpm_low, &config_.fire.rpm_high}) {
      if (*rate == draft_.value_at(cell_of("fire.rpm"), Real<T>(0))) *rate = 0;
    }
  }

  void read_drag() {
    if (!read_mass_and_drag(draft_, config_.ballistics, "ballistics", row_)) {
      config_.ballistics.drag = 0;
      assume("ballistics.drag", "0", "it needs calibre_mm and drag_cd");
    }
    if (config_.ballistics.drag > 0) require("ballistics.mass", "mass_g");
  }

  void choose_fallbacks() {
    if (config_.charged || config_.path == FiringPath::arc) {
      config_.fire.rpm = 60;
      assume("fire.rpm", "60", "no rate is given");
    } else if (weapon_uses(config_, "fire")) {
      require("fire.rpm", "rpm");
    }
    if (config_.charged) {
      config_.charge.upper = draft_.value_at(cell_of("charge.ordinary"), config_.charge.upper);
      assume("charge.upper", text_of("charge.upper"), "the full time");
      assume("charge.pairs", "1", "unless a column gives a factor");
    }
    for (const auto& [name, seconds] : prototype_lock_times) {
      if (config_.path != FiringPath::homing || name != name_key(name_)) continue;
      config_.lock.time = seconds;
      assume("lock.time", text_of("lock.time"), "from its name", Evidence::prototype);
    }
    if (config_.path != FiringPath::arc) return;
    const Cell splits{rows_[2], "max_chain_split"};
    if (hints_.has_tables) {
      draft_.take("arc.splits", splits);
    } else if (draft_.value_at(splits, 0) > 0 && cell_of("arc.splits").row == nullptr) {
      assume("max_chain_split", "0", "chains do not fork");
    }
  }

  /// Whether the row has a cell for this field, or for any field within it.
  bool has_cell_under(const std::string& field) const {
    const std::string key = name_key(field);
    const std::string start = key + "_";
    const auto& columns = row_.header().positions;
    for (auto column = columns.lower_bound(start);
         column != columns.end() && column->first.rfind(start, 0) == 0; ++column) {
      if (row_.has(column->first)) return true;
    }
    return row_.has(key);
  }

  void note_cells_past_the_end(const std::string& size_path) {
    const FieldValue list = *get_field(config_, size_path);
    for (std::uint64_t i = list.whole; i < list.most; ++i) {
      const std::string item = fmt::format("{}[{}]", size_path.substr(0, size_path.rfind('.')), i);
      if (!has_cell_under(item)) continue;
      assume(size_path, field_text(list), item + " is past the end, and is not read");
      return;
    }
  }

  /// False for a default that cannot change what the weapon does, or that is reported as a whole.
  bool is_worth_listing(std::string_view field) const {
    const auto starts_with = [&](std::string_view start) { return field.rfind(start, 0) == 0; };
    const FireConfig<T>& fire = config_.fire;
    if (field == "fire.reload_time" || field == "fire.auto_reload") return fire.magazine_size > 0;
    if (field == "fire.burst")
      return std::count(fire.modes.begin(), fire.modes.end(), FireMode::burst) > 0;
    if (starts_with("lock.") && config_.homing.targeting == HomingTargeting::laser) return false;
    return weapon_uses(config_, field) && !starts_with("fire.modes") && !starts_with("charge.") &&
           field != "projectile_type" && !is_combat_field(field);
  }

  /// Whatever a default's own tag, using it for this weapon is our decision.
  void list_defaults() {
    for_each_weapon_field(config_, [&](const std::string& path, const FieldValue& field) {
      if (draft_.sources.count(path) == 0 && is_worth_listing(path))
        assume(path, field_text(field), "");
    });
  }

  WeaponRows rows_;
  const Row& row_;
  CombatHints hints_;
  std::string_view name_ = row_.text("name");
  WeaponDraft<T> draft_;
  WeaponConfig<T>& config_ = draft_.config;
};

/// A fault that no cell is to blame for is laid to `row`, which may be null.
template <class T>
Result<TableWeapon<T>> finished_weapon(WeaponDraft<T> draft, const Row* row,
                                       std::string_view name) {
  draft.find_fault(row);
  if (draft.problem) return *draft.problem;
  TableWeapon<T> weapon{std::string(name), draft.config, std::move(draft.assumed)};
  const SpreadConfig<T>& spread = weapon.config.spread;
  if (weapon_uses(weapon.config, "spread") && spread_refusal(spread) != Refusal::none) {
    weapon.cannot_fire = spread.pellets == 0
                             ? "a pellet count of 0 is unsupported"
                             : fmt::format("spread mode {} is not known", spread.mode);
  }
  return weapon;
}

}  // namespace aimstep::io::detail
