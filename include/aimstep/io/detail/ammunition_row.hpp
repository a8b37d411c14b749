// From a weapon's row in the ammunition table to its feed, reloads, heat and wind-up.
#pragma once

#include <fmt/format.h>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "aimstep/io/detail/weapon_row.hpp"
#include "aimstep/presets/weapons.hpp"

namespace aimstep::io::detail {

using aimstep::detail::quick_reload_share;

inline constexpr std::array<FieldColumn, 3> loading_columns{
    {{"chambered", "chambered"},
     {"reload_below_rounds", "reload_below"},
     {"load_rounds", "load_rounds"}}};

inline constexpr std::array<FieldColumn, 9> heat_columns{
    {{"heat_limit", "limit"},
     {"heat_per_shot", "per_shot"},
     {"heat_per_s", "per_second"},
     {"cooling_per_s", "cooling"},
     {"cooling_hot_scale", "hot_scale"},
     {"cooling_cold_scale", "cold_scale"},
     {"overheated_cooling_per_s", "overheated_cooling"},
     {"overheat_needs_reload", "needs_new_sink"},
     {"reload_min_heat", "reload_min_heat"}}};

inline std::vector<std::string> ammunition_table_columns() {
  return columns_of({"name",
                     "feed",
                     "display_name",
                     "capacity_rounds",
                     "second_tube_rounds",
                     "spare_unit",
                     "spare_start",
                     "spare_max",
                     "spare_refill",
                     "reload_s",
                     "reload_moving",
                     "measured_empty_s",
                     "measured_tactical_s",
                     "measured_one_round_s",
                     "warmup_threshold",
                     "warmup_gain_per_s",
                     "warmup_loss_per_s",
                     "warmup_resets",
                     "wind_up_s",
                     "wind_down_s",
                     "fuel_per_particle"},
                    loading_columns, heat_columns);
}

/// The row replaces all that the weapon had of these.
template <class T>
class AmmunitionReader {
 public:
  AmmunitionReader(WeaponDraft<T>& draft, const Row& row) : draft_(draft), row_(row) {}

  void read() {
    const FireConfig<T> plain;
    supply_ = {};
    config_.fire.magazine_size = plain.magazine_size;
    config_.fire.reload_time = plain.reload_time;
    config_.spray.fuel_per_particle = 0;
    config_.heat = {};
    config_.wind_up = {};
    for (const char* field :
         {"fire.magazine_size", "fire.reload_time", "fire.ammunition", "heat"}) {
      draft_.credit(field, {&row_});
    }
    draft_.require(cell("feed"), "a weapon needs one");
    draft_.take(supply("feed"), cell("feed"));
    if (supply_.feed == AmmunitionFeed::heat || row_.has("heat_limit")) read_heat();
    read_wind_up();
    if (supply_.feed == AmmunitionFeed::unlimited) return;
    if (supply_.feed != AmmunitionFeed::heat) read_rounds();
    read_spares();
    if (supply_.feed == AmmunitionFeed::backpack || supply_.spare_max == 0) return;
    if (!draft_.take(supply("reload_moving"), cell("reload_moving"))) {
      draft_.assume_as_set(supply("reload_moving"));
    }
    if (supply_.feed == AmmunitionFeed::magazine) time_magazine();
    if (supply_.feed == AmmunitionFeed::rounds) time_rounds();
    if (supply_.feed == AmmunitionFeed::heat) time_sink();
  }

 private:
  static std::string supply(const char* field) { return std::string("fire.ammunition.") + field; }
  Cell cell(const char* column) const { return {&row_, column}; }

  /// 0 for an empty cell.
  Real<T> amount(const char* column) {
    const Real<T> value = draft_.value_at(cell(column), Real<T>(0));
    if (value < 0) draft_.refuse(row_.problem(column, "it must not be negative"));
    return value;
  }

  void read_rounds() {
    if (config_.path == FiringPath::laser) {
      draft_.refuse(row_.problem("feed", "a beam has no rounds: its feed is heat or unlimited"));
    }
    if (config_.path == FiringPath::spray &&
        !draft_.take("spray.fuel_per_particle", cell("fuel_per_particle"))) {
      config_.spray.fuel_per_particle = 1;
      draft_.assume_as_set("spray.fuel_per_particle");
    }
    if (supply_.feed == AmmunitionFeed::backpack) {
      return draft_.require(cell("spare_max"), "the backpack feed needs it");
    }
    draft_.require(cell("capacity_rounds"),
                   fmt::format("the {} feed needs it", name_of(supply_.feed)));
    draft_.take("fire.magazine_size", cell("capacity_rounds"));
    std::int32_t& capacity = config_.fire.magazine_size;
    if (capacity <= 0) {
      draft_.refuse(row_.problem("capacity_rounds", "it must be above 0, or the feed unlimited"));
    }
    const auto second_tube = draft_.value_at(cell("second_tube_rounds"), std::uint16_t{0});
    if (capacity <= aimstep::detail::largest_magazine) capacity += second_tube;
    draft_.take_filled(supply(""), loading_columns, row_);
  }

  void read_spares() {
    if (!draft_.take(supply("spare_unit"), cell("spare_unit"))) {
      supply_.spare_unit = supply_.feed == AmmunitionFeed::magazine ? SpareUnit::magazine
                           : supply_.feed == AmmunitionFeed::heat   ? SpareUnit::heat_sink
                                                                    : SpareUnit::round;
      draft_.assume_as_set(supply("spare_unit"), "from its feed");
    }
    if (!row_.has("spare_start") && !row_.has("spare_max")) {
      return draft_.assume(supply("spare_max"), "endless", "no spares are given");
    }
    const auto take_or = [&](const char* column, const char* other) {
      if (draft_.take(supply(column), cell(column))) return;
      draft_.take(supply(column), cell(other));
      if (!draft_.problem) draft_.assume_as_set(supply(column), fmt::format("its {}", other));
    };
    take_or("spare_max", "spare_start");
    if (supply_.spare_max < 0) draft_.refuse(row_.problem("spare_max", "it must not be negative"));
    take_or("spare_start", "spare_max");
    take_or("spare_refill", row_.has("spare_max") ? "spare_max" : "spare_start");
  }

  /// False if the cell is empty.
  bool take_measured(const std::string& field, const char* column) {
    if (!draft_.take(field, cell(column))) return false;
    draft_.assume_as_set(field, "as players timed it", Evidence::measured);
    draft_.sources[field] = cell(column);
    return true;
  }

  /// The game's time, or where its animation decides, the measured one, or else the default.
  void time_whole(const std::string& field, const char* measured) {
    if (draft_.take(field, cell("reload_s")) || take_measured(field, measured)) return;
    draft_.assume_as_set(field, "no time is given");
  }

  void time_magazine() {
    time_whole("fire.reload_time", "measured_empty_s");
    if (config_.fire.magazine_size == 1) return;
    if (take_measured(supply("tactical_time"), "measured_tactical_s")) return;
    supply_.tactical_time = config_.fire.reload_time * quick_reload_share;
    draft_.assume_as_set(supply("tactical_time"), "0.7 of the empty reload");
  }

  /// The game's time is that of an early change, which is the slower one (M).
  void time_sink() {
    supply_.tactical_time = config_.fire.reload_time;
    time_whole(supply("tactical_time"), "measured_tactical_s");
    if (take_measured("fire.reload_time", "measured_empty_s")) return;
    config_.fire.reload_time = supply_.tactical_time * quick_reload_share;
    draft_.assume_as_set("fire.reload_time", "0.7 of an early change");
  }

  /// The game's time is not that of one load. Where it is the whole of an empty reload, as
  /// measured, the weapon fills at once; otherwise the loads after the first share what is left of
  /// that (O).
  void time_rounds() {
    draft_.take("fire.reload_time", cell("reload_s"));
    if (!take_measured(supply("first_load_time"), "measured_one_round_s")) {
      take_measured(supply("first_load_time"), "measured_tactical_s");
    }
    if (draft_.problem || supply_.load_rounds < 1) return;
    const std::int32_t loads = (config_.fire.magazine_size - 1) / supply_.load_rounds + 1;
    const Real<T> empty = amount("measured_empty_s");
    const bool is_whole =
        row_.has("reload_s") && empty > 0 && abs(empty - config_.fire.reload_time) <= Real<T>(0.2);
    if (loads == 1 || is_whole) {
      time_whole("fire.reload_time", "measured_empty_s");
      supply_.fills_when_empty = true;
      draft_.assume_as_set(supply("fills_when_empty"),
                           loads == 1 ? "one load fills it" : "its empty reload takes reload_s");
    } else if (empty > supply_.first_load_time) {
      const std::int32_t sharing = supply_.first_load_time > 0 ? loads - 1 : loads;
      supply_.load_time = (empty - supply_.first_load_time) / sharing;
      draft_.assume_as_set(supply("load_time"), "an even share of the measured empty reload");
      draft_.sources[supply("load_time")] = cell("measured_empty_s");
      return;
    }
    draft_.assume_as_set(supply("load_time"), "no time is given");
  }

  void read_heat() {
    draft_.require(cell("heat_limit"), "the heat feed needs it");
    if (!row_.has("heat_per_s"))
      draft_.require(cell("heat_per_shot"), "heat needs it or heat_per_s");
    HeatConfig<T>& heat = config_.heat;
    heat.enabled = true;
    heat.per_shot = heat.per_second = 0;
    draft_.take_or_assume("heat.", heat_columns, row_);
    if (config_.path != FiringPath::laser) return;
    for (const char* replaced :
         {"heat_growth", "heat_limit", "cooling", "overheat_cooling", "hold_time"}) {
      draft_.credit(std::string("laser.") + replaced);
    }
    if (heat.per_second > 0) return;
    config_.fire.rpm = 60;
    draft_.assume_as_set("fire.rpm", "its pulses are not known: one a second");
  }

  void read_wind_up() {
    WindUpConfig<T>& wind_up = config_.wind_up;
    const Real<T> threshold = amount("warmup_threshold");
    if (config_.path == FiringPath::laser && row_.has("warmup_threshold")) {
      draft_.take("laser.warmup_threshold", cell("warmup_threshold"));
      draft_.credit("laser.warmup_growth");
      draft_.credit("laser.warmup_decay");
    }
    if (threshold > 0) {
      wind_up.up_time = time_to_warm(threshold, "warmup_gain_per_s", "wind_up.up_time");
      wind_up.down_time = time_to_warm(threshold, "warmup_loss_per_s", "wind_up.down_time");
      draft_.take("wind_up.resets", cell("warmup_resets"));
    } else if (amount("wind_up_s") > 0) {
      draft_.take("wind_up.up_time", cell("wind_up_s"));
      // A nozzle stays warm for that long, and is then cold.
      const bool stays = config_.path == FiringPath::spray;
      if (stays) wind_up.down_time = 0;
      const char* down = stays ? "wind_up.stay_time" : "wind_up.down_time";
      if (!draft_.take(down, cell("wind_down_s"))) draft_.assume_as_set(down);
    } else {
      return;
    }
    wind_up.enabled = true;
    draft_.credit("wind_up.enabled", cell(threshold > 0 ? "warmup_threshold" : "wind_up_s"));
  }

  Real<T> time_to_warm(Real<T> threshold, const char* column, const char* field) {
    draft_.require(cell(column), "a warm-up needs it");
    draft_.credit(field, cell(column));
    const Real<T> rate = amount(column);
    if (rate > 0) return threshold / rate;
    draft_.refuse(row_.problem(column, "it must be above 0"));
    return 0;
  }

  WeaponDraft<T>& draft_;
  const Row& row_;
  WeaponConfig<T>& config_ = draft_.config;
  AmmunitionConfig<T>& supply_ = config_.fire.ammunition;
};

}  // namespace aimstep::io::detail
