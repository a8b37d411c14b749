// An input's `auto_fire`: a finger that fires a weapon as fast as it allows, and reloads it.
#pragma once

#include <algorithm>
#include <cstdint>

#include "aimstep/character/input.hpp"
#include "aimstep/character/inventory.hpp"
#include "aimstep/character/state.hpp"

namespace aimstep::tool {

/// A charge is let go at its ordinary time. A single shot or a burst gets a press of its own, which
/// stays down through a wind-up, and comes again after a refusal.
template <class T>
bool wants_trigger(const FiringState<T>& firing, const WeaponConfig<T>& weapon, Tick tick) {
  const FireState<T>& fire = firing.fire;
  const std::int64_t ready =
      std::max({fire.next_shot.tick, fire.next_single.tick, fire.magazine.next_shot.tick});
  if (weapon.charged) {
    const std::int64_t full =
        std::max<std::int64_t>(ticks_of(weapon.charge.ordinary, tick.rate), 1);
    if (firing.charge.phase == ChargePhase::idle) return tick.index + full >= ready;
    return firing.charge.phase == ChargePhase::charging && firing.charge.ticks < full;
  }
  const auto& modes = weapon.fire.modes;
  const bool has_chosen = firing.slot < firing.carried.size();
  const FireMode mode = modes[has_chosen ? firing.carried[firing.slot].selector % modes.size() : 0];
  if (is_continuous(weapon.path) || mode == FireMode::automatic) return true;
  if (!fire.press.held) return tick.index >= ready;
  const std::int64_t wanted = mode == FireMode::burst ? weapon.fire.burst : 1;
  return !fire.press.spent && fire.press.reported == 0 && fire.press.shots < wanted;
}

/// It reloads only a weapon that is spent, and lets the reload finish.
template <class T>
void fire_and_reload(CharacterInput<T>& input, const CharacterState<T>& state,
                     const CharacterConfig<T>& config, Tick tick) {
  const FiringState<T>& firing = state.firing;
  if (firing.fire.reloading || firing.awaiting_release) return;
  const WeaponConfig<T>& weapon = config.weapons[firing.slot];
  const AmmunitionCount left = ammunition_of(firing, config, firing.slot);
  const bool uses_rounds = !is_continuous(weapon.path) ||
                           (weapon.path == FiringPath::spray && weapon.spray.fuel_per_particle > 0);
  const bool is_empty = uses_rounds && !left.endless_rounds && left.rounds == 0;
  if (!is_empty && !(firing.heat.overheated && weapon.heat.needs_new_sink)) {
    input.fire |= wants_trigger(firing, weapon, tick);
  } else if (left.endless_reserve || left.reserve > 0) {
    input.reload |= !state.held.reload;
  }
}

}  // namespace aimstep::tool
