// The soldier against the game's tables.
#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "aimstep/presets/characters.hpp"
#include "support/data.hpp"

namespace aimstep::test::soldier {

using Row = std::vector<std::string>;

inline std::vector<Row> rows_of(const std::string& path) {
  std::ifstream file(path);
  std::vector<Row> rows;
  for (std::string line; std::getline(file, line);) {
    std::istringstream cells(line);
    Row& row = rows.emplace_back();
    for (std::string cell; std::getline(cells, cell, ',');) row.push_back(cell);
  }
  REQUIRE(rows.size() > 1);
  return rows;
}

struct Soldier {
  const presets::Preset<CharacterConfig<double>> preset =
      *presets::find_character<double>("soldier");
  const CharacterConfig<double>& config = preset.config;
  std::map<std::string, double> table;

  void has(const Real<double>& member, const std::string& key,
           Evidence tag = Evidence::datamined) const {
    CAPTURE(key);
    CHECK(member == table.at(key));
    CHECK(preset.evidence_of(&member) == tag);
  }
};

TEST_CASE("the soldier has the numbers of stances.csv", "[presets]") {
  const auto path = data_file("stances.csv");
  if (!path) return;
  Soldier soldier;
  const std::vector<Row> rows = rows_of(*path);
  for (std::size_t row = 1; row < rows.size(); ++row) {
    for (std::size_t column = 1; column < rows[row].size(); ++column) {
      const std::string& cell = rows[row][column];
      if (!cell.empty()) soldier.table[rows[row][0] + "." + rows[0][column]] = std::stod(cell);
    }
  }
  const CharacterConfig<double>& config = soldier.config;
  const auto has_row = [&](const SteadinessRow<double>& row, const std::string& prefix) {
    for (const auto& [ends, name] : {std::pair{&row.recoil, "recoil"}, std::pair{&row.sway, "sway"},
                                     std::pair{&row.sway_frequency, "sway_frequency"}}) {
      soldier.has(ends->still, prefix + name + "_still");
      soldier.has(ends->moving, prefix + name + "_moving");
    }
  };
  for (const auto& [table, prefix] :
       {std::pair{&config.steadiness.open, ""}, std::pair{&config.steadiness.scoped, "scoped_"}}) {
    has_row(table->stand, std::string("stand.") + prefix);
    has_row(table->crouch, std::string("crouch.") + prefix);
    has_row(table->prone, std::string("prone.") + prefix);
  }
  soldier.has(config.speeds.aiming, "stand.aim_mps");
  soldier.has(config.speeds.walk, "stand.walk_mps");
  soldier.has(config.speeds.jog, "stand.jog_mps");
  soldier.has(config.speeds.sprint, "stand.sprint_mps");
  soldier.has(config.speeds.crouch_aiming, "crouch.aim_mps");
  soldier.has(config.speeds.crouch_walk, "crouch.walk_mps");
  soldier.has(config.speeds.crouch, "crouch.jog_mps");
  soldier.has(config.speeds.crouch_sprint, "crouch.sprint_mps", Evidence::ours);
  soldier.has(config.speeds.prone, "prone.walk_mps");
  soldier.has(config.turn_in_place.stand_scale, "stand.turn_scale");
  soldier.has(config.turn_in_place.crouch_scale, "crouch.turn_scale");
  soldier.has(config.stamina.stand_recovery, "stand.stamina_recovery_s");
  soldier.has(config.stamina.crouch_recovery, "crouch.stamina_recovery_s");
  soldier.has(config.stamina.prone_recovery, "prone.stamina_recovery_s");
  const FacingConfig<double>& facing = config.posture.facing;
  CHECK(gap(facing.prone_rate_deg / facing.move_rate_deg, soldier.table.at("prone.turn_scale")) <
        1e-12);
}

TEST_CASE("the soldier has the numbers of movement.csv", "[presets]") {
  const auto path = data_file("movement.csv");
  if (!path) return;
  Soldier soldier;
  for (const Row& row : rows_of(*path)) {
    if (row.at(0) != "group") soldier.table[row[0] + "." + row.at(1)] = std::stod(row.at(2));
  }
  const CharacterConfig<double>& config = soldier.config;
  soldier.has(config.speeds.backward_scale, "speed.backward_scale");
  soldier.has(config.stamina.exhausted_sprint, "speed.exhausted_sprint_mps");
  soldier.has(config.posture.facing.move_rate_deg, "turn.rate_deg_per_s", Evidence::ours);
  soldier.has(config.turn_in_place.rate_deg, "turn.rate_deg_per_s", Evidence::ours);
  soldier.has(config.turn_in_place.acceleration_deg, "turn.acceleration_deg_per_s2",
              Evidence::ours);
  soldier.has(config.speeds.sprint_turn_scale, "turn.sprint_scale");
  soldier.has(config.stamina.sprint_drain, "stamina.sprint_drain_s");
  soldier.has(config.stamina.jog_drain, "stamina.jog_drain_s");
  soldier.has(config.stamina.recovery_delay, "stamina.recovery_delay_s");
  for_each_field<StaminaCosts<double>>([&](const std::string& name, auto cost, const FieldInfo&) {
    soldier.has(config.stamina.costs.*cost, "stamina." + name + "_cost_share");
  });
  for (const auto& [curve, name] : {std::pair{&config.walk.uphill, "slope.uphill"},
                                    std::pair{&config.walk.downhill, "slope.downhill"}}) {
    for_each_field<SlopeCurve<double>>(
        [&, curve = curve, name = name](const std::string& part, auto member, const FieldInfo&) {
          soldier.has(curve->*member, name + ("_" + part));
        });
  }
  const SlopeSlideConfig<double>& steep = config.walk.slope_slide;
  soldier.has(steep.enter_deg, "slope.slide_enter_deg");
  soldier.has(steep.exit_deg, "slope.slide_exit_deg");
  soldier.has(steep.delay, "slope.slide_enter_delay_s");
  soldier.has(steep.speed, "slope.slide_mps");
  soldier.has(steep.least_time, "slope.slide_min_s");
  soldier.has(steep.stall_time, "slope.slide_too_steep_exit_s", Evidence::ours);
  const SlideConfig<double>& slide = config.slide;
  for (const auto& [pace, name] :
       {std::pair{&slide.level, "slide.flat"}, std::pair{&slide.uphill, "slide.uphill"},
        std::pair{&slide.downhill, "slide.downhill"}}) {
    soldier.has(pace->duration, name + std::string("_s"));
    soldier.has(pace->end_speed, name + std::string("_mps"), Evidence::ours);
  }
  soldier.has(config.climb.max_height_ground, "climb.max_height_ground_m");
  soldier.has(config.climb.max_height_air, "climb.max_height_air_m");
  soldier.has(config.climb.min_height_falling, "climb.min_height_falling_m");
  soldier.has(config.climb.reach_ground, "climb.reach_ground_m");
  soldier.has(config.climb.reach_air, "climb.reach_air_m");
  soldier.has(config.climb.reach_per_speed, "climb.extra_reach_m_per_mps");
  soldier.has(config.climb.auto_step_height, "climb.auto_step_up_m");
  soldier.has(config.climb.cooldown, "climb.auto_step_up_cooldown_s");
  soldier.has(config.aim.hip_fire_hold, "aim.hip_fire_hold_s");
  soldier.has(config.aim.recoil_gain, "aim.wielder_recoil_scale");
  soldier.has(config.aim.sway_amplitude.x, "aim.wielder_sway_x_scale");
  soldier.has(config.aim.sway_amplitude.y, "aim.wielder_sway_y_scale");
  soldier.has(config.aim.sway_frequency.x, "aim.wielder_frequency_x_scale");
  soldier.has(config.aim.sway_frequency.y, "aim.wielder_frequency_y_scale");
  for (std::size_t level = 2; level <= 7; ++level) {
    soldier.has(config.stamina.exertion_sway[level - 1],
                "aim.exertion_level_" + std::to_string(level) + "_sway_scale", Evidence::ours);
  }
}

}  // namespace aimstep::test::soldier
