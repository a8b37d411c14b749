// The keys of an [[input]]. Use it through scenario.hpp.
#pragma once

#include <algorithm>
#include <array>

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

/// Calls `use` on one item, or on each of a list.
template <class Use>
void for_each_weapon(const Setting* setting, Use&& use) {
  if (setting == nullptr) return;
  if (setting->type != Setting::Type::list) return use(*setting);
  for (const Setting& item : items_of(*setting, 0, max_weapons)) use(item);
}

template <class T>
StartingInput<T> read_starting_input(const Setting& table,
                                     const std::vector<std::string>& weapons) {
  const auto slot_of = [&](const Setting& setting) {
    return position_among(setting, "carried weapon", weapons);
  };
  StartingInput<T> starting;
  if (const Setting* weapon = table.find("weapon")) starting.weapon = slot_of(*weapon);
  if (table.find("teleport_to") != nullptr) {
    starting.teleport_to = value_of<Vec3<T>>(table, "teleport_to");
  }
  starting.impulse = value_or(table, "impulse", Vec3<T>{});
  for_each_weapon(table.find("drop"),
                  [&](const Setting& item) { starting.drop.push_back(slot_of(item)); });
  for_each_weapon(table.find("pick_up"), [&](const Setting& item) {
    const bool used = item.type == Setting::Type::table;
    LooseWeapon<T>& loose = starting.pick_up.emplace_back();
    if (used) {
      allow(item, field_names<LooseWeapon<T>>());
      assign_fields(loose, item, "slot");
    }
    loose.slot = slot_of(used ? need(item, "slot") : item);
    refuse_if(item, validate(loose));
  });
  return starting;
}

template <class T>
HeldInput<T> read_held_input(const Setting& table, const CharacterConfig<T>& config) {
  constexpr std::array<std::string_view, 5> starting{"weapon", "teleport_to", "impulse", "drop",
                                                     "pick_up"};
  HeldInput<T> held;
  held.input.scripted.playing = table.find("scripted") != nullptr;
  held.input.view.supplied = table.find("view") != nullptr;
  static const std::vector<std::string> names = field_names<CharacterInput<T>>();
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Setting* setting = table.find(names[i]);
    if (setting == nullptr || std::count(starting.begin(), starting.end(), names[i]) > 0) continue;
    or_throw(io::assign(held.input, *setting, names[i]));
    held.named.set(i);
  }
  const Range rates = between(-36000, 36000);
  held.look_rate_deg = {number_or(table, "yaw_rate_deg", 0, rates),
                        number_or(table, "pitch_rate_deg", 0, rates)};

  if (abs(held.input.move.x) > 1 || abs(held.input.move.y) > 1) {
    refuse(need(table, "move"), "is a stick's position, so each part must be from -1 to 1");
  }
  if (const Setting* modifiers = table.find("modifiers")) {
    refuse_if(*modifiers, validate(held.input.modifiers));
  }
  if (const Setting* view = table.find("view")) refuse_if(*view, validate(held.input.view));
  CharacterInput<T> camera_alone;
  camera_alone.camera = held.input.camera;
  if (table.find("camera") != nullptr && !admit_tick(config, camera_alone, {})) {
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
                           read_held_input(table, scenario.config.character),
                           read_starting_input<T>(table, scenario.weapon_names)};

    if (input.first_tick < input.end_tick) {
      scenario.inputs.push_back(std::move(input));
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
