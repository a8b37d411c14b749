// A finished run in a few lines, for a person.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string>
#include <type_traits>
#include <vector>

#include "aimstep/io/names.hpp"
#include "aimstep/io/table_weapon.hpp"
#include "cli/scenario/runner.hpp"

namespace aimstep::tool {

/// Such as `railgun (charge+hitscan); 8 s, 480 ticks at 60 Hz; seed 3; float`.
template <class T>
std::string describe_scenario(const Scenario<T>& scenario) {
  std::vector<std::string> weapons;
  for (const WeaponConfig<T>& weapon : scenario.config.character.weapons) {
    const std::string name = io::printable(scenario.weapon_names[weapons.size()]);
    weapons.push_back(fmt::format("{} ({})", name, io::path_label(weapon)));
  }
  if (scenario.names_players()) {
    const std::size_t players = scenario.match->players.size();
    weapons = {fmt::format("{} player{}", players, players == 1 ? "" : "s")};
  }
  return fmt::format("{}; {:g} s, {} ticks at {} Hz; seed {}; {}", fmt::join(weapons, ", "),
                     scenario.seconds(scenario.ticks), scenario.ticks, scenario.config.tick_rate,
                     scenario.start.character.seed, std::is_same_v<T, float> ? "float" : "double");
}

inline std::string summary_line(std::string_view label, const std::string& text) {
  return fmt::format("  {:<19} {}\n", label, text);
}

/// A line for each kind but shots and hits, such as `refusal  2 no_lock, 1 cooldown`.
inline std::string summarise_events(const Tally& tally) {
  std::map<EventKind, std::vector<std::string>> by_kind;
  for (const auto& [what, count] : tally.events) {
    if (what.first == EventKind::shot || what.first == EventKind::hit) continue;
    by_kind[what.first].emplace_back(io::trimmed(fmt::format("{} {}", count, what.second)));
  }
  std::string lines;
  for (const auto& [kind, counts] : by_kind) {
    lines += summary_line(name_of(kind), fmt::format("{}", fmt::join(counts, ", ")));
  }
  return lines;
}

inline std::string summarise_shots(const Tally& tally) {
  std::int64_t elsewhere = -tally.hits;
  for (const auto& [what, count] : tally.events) {
    if (what.first == EventKind::hit) elsewhere += count;
  }
  if (tally.shots == 0) return summary_line("shots", "0");
  return summary_line("shots", fmt::format("{}", tally.shots)) +
         summary_line("hits", fmt::format("{} on targets, {} on scenery", tally.hits, elsewhere));
}

template <class T>
std::string summary_heading(const Scenario<T>& scenario) {
  return fmt::format("{}: {}\n", io::printable(scenario.name), describe_scenario(scenario));
}

template <class T>
std::string summary_ending(const Scenario<T>& scenario, const FirstFaults& faults,
                           std::uint64_t hash, const std::string& event_lines) {
  std::string text;
  for (const auto& [name, tick] : faults) {
    text += summary_line("fault", fmt::format("{}, first at tick {}", name, tick));
  }
  if (scenario.assumed_values > 0) {
    text += summary_line(
        "assumed", fmt::format("{} values that no table gave; `aimstep weapons TABLE` lists them",
                               scenario.assumed_values));
  }
  text += summary_line("final hash", fmt::format("{:016x}", hash));
  return event_lines.empty() ? text : text + "events\n" + event_lines;
}

template <class T>
std::string summarise(const Runner<T>& runner) {
  const Scenario<T>& scenario = runner.stage().scenario;
  const CharacterState<T>& state = runner.stage().state.character;
  const Tally& tally = runner.tally();
  std::string text = summary_heading(scenario);
  const auto add_peak = [&](const char* label, Peak peak, const char* unit, double scale = 1) {
    const std::string when = fmt::format(" at {:.2f} s", scenario.seconds(peak.tick + 1));
    text += summary_line(
        label, fmt::format("{:.3g} {}{}", peak.value * scale, unit, peak.value != 0 ? when : ""));
  };
  add_peak("peak follow lag", tally.lag_deg.value >= least_shown ? tally.lag_deg : Peak{}, "deg");
  if (tally.shots > 0 || tally.climb_deg.value != 0) add_peak("peak climb", tally.climb_deg, "deg");
  if (tally.shots > 0 || tally.drift_deg.value != 0) add_peak("peak drift", tally.drift_deg, "deg");
  text += summarise_shots(tally);
  if (tally.gripped_ticks > 0) {
    add_peak("worst grip error", tally.grip_error_m, "mm", 1000);
    add_peak("worst muzzle miss", tally.muzzle_miss_m, "mm", 1000);
  }
  if (tally.travelled_m > 0)
    text += summary_line("moved", fmt::format("{:.2f} m", tally.travelled_m));
  const Vec3<T>& feet = state.walk.position;
  text +=
      summary_line("at the end", fmt::format("{} at ({:.2f}, {:.2f}, {:.2f}) m, yaw {:.1f} deg",
                                             name_of(state.posture.stance.stance), feet.x.raw(),
                                             feet.y.raw(), feet.z.raw(), degrees(state.yaw).raw()));
  return text +
         summary_ending(scenario, runner.faults(), runner.outcome().hash, summarise_events(tally));
}

}  // namespace aimstep::tool
