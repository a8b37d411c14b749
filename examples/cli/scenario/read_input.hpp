// The keys of an [[input]]. Use it through scenario.hpp.
#pragma once

#include <algorithm>

#include "cli/scenario/keys.hpp"
#include "cli/scenario/scenario.hpp"

namespace aimstep::tool {

/// A position in a list, by its number or by its name.
inline std::uint8_t position_among(const Setting& setting, std::string_view kind,
                                   const std::vector<std::string>& names) {
  if (setting.type == Setting::Type::text)
    return static_cast<std::uint8_t>(or_throw(setting.as_choice(kind, names)));
  return static_cast<std::uint8_t>(
      or_throw(setting.as_whole(0, static_cast<std::int64_t>(names.size()) - 1)));
}

template <class T>
HeldInput<T> read_held_input(const Setting& table, const CharacterConfig<T>& config) {
  HeldInput<T> held;
  assign_fields(held.input, table, "weapon");
  const Range rates = between(-36000, 36000);
  held.look_rate_deg = {number_or(table, "yaw_rate_deg", 0, rates),
                        number_or(table, "pitch_rate_deg", 0, rates)};
  held.sets_camera = table.find("camera") != nullptr;
  held.sets_clip = table.find("clip") != nullptr;

  if (abs(held.input.move.x) > 1 || abs(held.input.move.y) > 1) {
    refuse(need(table, "move"), "is a stick's position, so each part must be from -1 to 1");
  }
  if (const Setting* modifiers = table.find("modifiers")) {
    refuse_if(*modifiers, validate(held.input.modifiers));
  }
  if (held.sets_camera && !admit_tick(config, held.input, {})) {
    refuse(need(table, "camera"), "names a profile that character.camera does not have");
  }
  return held;
}

template <class T>
void read_inputs(const Setting& root, Scenario<T>& scenario) {
  std::vector<std::string> keys =
      field_names<CharacterInput<T>>({"from_s", "to_s", "yaw_rate_deg", "pitch_rate_deg"});
  for (const char* derived : {"look", "teleport"}) {
    keys.erase(std::find(keys.begin(), keys.end(), derived));
  }

  std::size_t missed = 0;
  for (const Setting& table : items_under(root, "input", most_scripted_inputs)) {
    allow(table, keys);
    const double from = number_or(table, "from_s", 0, at_least(0));
    const double to = number_or(table, "to_s", largest_size, above(from));
    ScriptedInput<T> input{scenario.tick_at(from), scenario.tick_at(to),
                           read_held_input(table, scenario.config.character)};
    if (const Setting* weapon = table.find("weapon")) {
      input.weapon = position_among(*weapon, "carried weapon", scenario.weapon_names);
    }
    if (table.find("teleport_to") != nullptr) input.teleport_to = input.held.input.teleport_to;

    if (input.first_tick < input.end_tick) {
      scenario.inputs.push_back(input);
    } else if (++missed <= 3) {
      scenario.warnings.push_back(
          table.problem("it falls between two ticks, so it does nothing").message());
    }
  }
  if (missed > 3) scenario.warnings.push_back(fmt::format("so do {} more inputs", missed - 3));
  std::stable_sort(scenario.inputs.begin(), scenario.inputs.end(),
                   [](const auto& a, const auto& b) { return a.first_tick < b.first_tick; });
}

}  // namespace aimstep::tool
