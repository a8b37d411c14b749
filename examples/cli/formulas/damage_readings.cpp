#include "cli/formulas/damage_readings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <optional>
#include <system_error>

#include "aimstep/combat/explosion.hpp"
#include "aimstep/io/names.hpp"
#include "aimstep/presets/health.hpp"
#include "cli/bad_input.hpp"

namespace aimstep::tool {
namespace {

io::Result<io::TableReader> open_damage_readings(const std::string& path) {
  io::TableOptions options{{"series", "label", "zone", "damage_hp", "durable_damage_hp",
                            "explosion_hp", "ap", "hits", "armour_rating", "main_share",
                            "zone_health_hp", "armour", "durable_share", "dealt_hp",
                            "hits_to_break"}};
  options.most_rows = 200'000;
  return io::TableReader::open(path, options);
}

/// An empty cell is a problem, unless there is an `otherwise`.
std::int32_t whole_cell(const io::Row& row, const char* column, std::int32_t low, std::int32_t high,
                        std::optional<std::int32_t> otherwise = {}) {
  if (otherwise && !row.has(column)) return *otherwise;
  const std::int64_t value = or_throw(row.integer(column));
  if (value >= low && value <= high) return static_cast<std::int32_t>(value);
  throw BadInput(row.problem(column, fmt::format("{} must be from {} to {}", value, low, high)));
}

double share_cell(const io::Row& row, const char* column, double high) {
  const double value = or_throw(row.number(column));
  if (value >= 0 && value <= high) return value;
  throw BadInput(row.problem(column, fmt::format("{} must be from 0 to {}", value, high)));
}

std::int32_t rating_of(const io::Row& row) {
  return whole_cell(row, "armour_rating", 0, 1000);
}

DamageReading reading_of(const io::Row& row, const char* measured) {
  const std::string label =
      fmt::format("{}{}{}", row.text("label").substr(0, 60), row.has("label") ? ", " : "",
                  row.text("zone").substr(0, 60));
  return {row.line(), io::printable(label), whole_cell(row, measured, 0, 1000 * most_hit_points)};
}

/// Of a blast at its full strength, which goes to the main zone.
template <class T>
std::int32_t blast_on(const HealthConfig<T>& body, const io::Row& row) {
  ExplosionConfig<T> blast;
  blast.damage = whole_cell(row, "explosion_hp", 0, most_hit_points, 0);
  blast.penetration = most_armour;
  return blast_wound(blast, 0, main_zone, body).to_main;
}

/// The player has no armour, so every round penetrates.
template <class T>
DamageReading player_reading(const io::Row& row, Real<T> rating_factor) {
  for (const char* column : {"damage_hp", "explosion_hp"}) {
    if (!row.header().has(column)) throw BadInput(row.header().missing(column));
  }
  const std::int32_t damage = whole_cell(row, "damage_hp", 0, most_hit_points, 0);
  const std::int64_t hits = whole_cell(row, "hits", 1, 1000, 1);
  const std::string zone = io::name_key(row.text("zone"));
  ZoneConfig<T> struck;
  struck.head = zone == "head";
  if (zone != "main") struck.main_share = share_cell(row, "main_share", 100);
  const HealthConfig<T> body{{presets::soldier_health<T>().zones[main_zone], struck},
                             rating_factor};
  const auto dealt = [&](std::int32_t points) {
    const ZoneHit<T> hit{{points, 0, {1, 1, 1, 1}}, 1};
    return hits * (std::int64_t{wound_of(hit, body).to_main} + blast_on(body, row));
  };
  DamageReading reading = reading_of(row, "dealt_hp");
  reading.computed = dealt(damage);
  reading.after_falloff = dealt(std::max(damage - 1, 0));
  return reading;
}

template <class T>
DamageReading enemy_reading(const io::Row& row, Real<T> equal_armour) {
  const HitDamage hit{whole_cell(row, "damage_hp", 0, most_hit_points),
                      whole_cell(row, "durable_damage_hp", 0, most_hit_points)};
  const std::int32_t penetration = whole_cell(row, "ap", 0, most_armour);
  const std::int32_t armour = whole_cell(row, "armour", 0, most_armour);
  const std::int32_t dealt = damage_dealt(
      hit, penetration, armour, Real<T>(share_cell(row, "durable_share", 1)), equal_armour);
  const std::int32_t health = whole_cell(row, "zone_health_hp", 1, most_hit_points);
  DamageReading reading = reading_of(row, "hits_to_break");
  reading.computed = reading.after_falloff = dealt > 0 ? (health + dealt - 1) / dealt : 0;
  return reading;
}

/// By armour rating: what a blast dealt, over what it deals at a factor of 1.
template <class T>
std::map<std::int32_t, Real<T>> calibrated_factors(const io::Table& table) {
  std::map<std::int32_t, Real<T>> factors;
  for (const io::Row& row : table.rows) {
    if (io::name_key(row.text("series")) != "calibration") continue;
    const std::int32_t unrated = blast_on(presets::soldier_health<T>(), row);
    if (unrated == 0) throw BadInput(row.problem("explosion_hp", "a calibration needs a blast"));
    const Real<T> factor = Real<T>(whole_cell(row, "dealt_hp", 0, 10 * unrated)) / unrated;
    if (!factors.emplace(rating_of(row), factor).second) {
      throw BadInput(row.problem("armour_rating", "an earlier row calibrates this rating too"));
    }
  }
  return factors;
}

}  // namespace

bool DamageReading::is_close() const {
  return 50 * std::min(std::abs(measured - computed), std::abs(measured - after_falloff)) <=
         measured;
}

bool holds_damage_readings(const std::string& path) {
  std::error_code absent;
  if (!std::filesystem::is_regular_file(path, absent)) return false;
  const io::Result<io::TableReader> table = open_damage_readings(path);
  return table.ok() && table->header().has("series") &&
         (table->header().has("dealt_hp") || table->header().has("hits_to_break"));
}

io::Table read_damage_readings(const std::string& path) {
  io::Table table = or_throw(io::read_table(open_damage_readings(path)));
  for (const char* column : {"series", "zone"}) {
    if (!table.header.has(column)) throw BadInput(table.header.missing(column));
  }
  return table;
}

template <class T>
DamageReadings compare_damage_readings(const io::Table& table, double equal_armour) {
  const std::map<std::int32_t, Real<T>> factors = calibrated_factors<T>(table);
  DamageReadings readings;
  readings.calibrations = factors.size();
  for (const io::Row& row : table.rows) {
    const std::string series = io::name_key(row.text("series"));
    if (series == "player") {
      const auto known = factors.find(rating_of(row));
      if (known == factors.end()) ++readings.uncalibrated;
      readings.players.push_back(player_reading(
          row,
          known != factors.end() ? known->second : armour_rating_factor(Real<T>(rating_of(row)))));
    } else if (series == "enemy") {
      readings.enemies.push_back(enemy_reading(row, Real<T>(equal_armour)));
    } else if (series != "calibration") {
      throw BadInput(row.problem("series", io::unknown_name("series", row.text("series"),
                                                            {"player", "enemy", "calibration"})));
    }
  }
  if (readings.players.empty() && readings.enemies.empty()) {
    throw BadInput(
        io::Problem{table.header.file, table.header.line, "", "no row holds a measurement"});
  }
  return readings;
}

template DamageReadings compare_damage_readings<float>(const io::Table&, double);
template DamageReadings compare_damage_readings<double>(const io::Table&, double);

}  // namespace aimstep::tool
