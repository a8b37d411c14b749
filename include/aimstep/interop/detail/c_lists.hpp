// Changes to the lists that a simulation and a match both have.
#pragma once

#include <cstdint>

#include "aimstep/interop/detail/c_values.hpp"

namespace aimstep::detail::c_api {

inline Outcome no_preset(const char* name) {
  return {AIMSTEP_UNKNOWN_NAME, Text("there is no preset '") << name << "'"};
}

/// Replaces a slot's weapon, or adds the next slot.
inline Outcome put_weapon(CharacterConfig<>& character, std::uint32_t slot,
                          const WeaponConfig<>& weapon) {
  auto& weapons = character.weapons;
  if (slot > weapons.size()) return past_the_end("slot", slot, weapons.size());
  if (slot < weapons.size()) {
    weapons[slot] = weapon;
  } else if (!weapons.push_back(weapon)) {
    return {AIMSTEP_NO_ROOM, Text("a character carries at most ") << max_weapons << " weapons"};
  }
  return {};
}

template <class Shared>
Outcome add_interactable(Shared& shared, const aimstep_interactable& c) {
  if (c.step_count > 0 && c.steps == nullptr) return examine(Argument{"steps", c.steps});
  if (c.step_count > max_interaction_steps) return {AIMSTEP_NO_ROOM, "step_count is too high"};
  if (shared.interactables.items.full())
    return {AIMSTEP_NO_ROOM, "there are too many interactables"};
  Interactable<> item{c.id, {}, c.once == 0, c.keeps_progress != 0};
  for (std::uint32_t i = 0; i < c.step_count; ++i) {
    const aimstep_interaction_step& s = c.steps[i];
    (void)item.steps.push_back({0, 0, s.duration, s.conditions, s.hold != 0, s.automatic != 0});
  }
  return outcome_of(shared.interactables.add(item));
}

template <class Shared>
Outcome remove_interactable(Shared& shared, EntityId id) {
  if (shared.interactables.remove(id)) return {};
  return {AIMSTEP_OUT_OF_RANGE, Text("there is no interactable ") << id};
}

}  // namespace aimstep::detail::c_api
