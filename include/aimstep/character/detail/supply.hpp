// What the game does to the weapons that a character keeps: fitting and refilling them (O).
#pragma once

#include <cstddef>
#include <cstdint>

#include "aimstep/character/detail/swap.hpp"

namespace aimstep::detail {

/// Calls `use(slot, magazine, fire_config)` for each of those slots whose weapon it carries, and
/// whose reserve is limited.
template <class T, class Use>
void for_each_reserve(CharacterTurn<T>& turn, std::uint16_t slots, Use&& use) {
  FiringState<T>& state = turn.state.firing;
  for (std::size_t i = 0; i < turn.config.weapons.size(); ++i) {
    if ((slots & ~state.missing & slot_bit(i)) == 0) continue;
    const FireConfig<T> fire = fitted_weapon(state, turn.config, i).fire;
    if (!has_limited_reserve(fire)) continue;
    const auto slot = static_cast<std::uint8_t>(i);
    find_moved_weapons(state, turn.config);
    carried_in(turn, slot);
    use(slot, magazine_of(state, slot), fire);
  }
}

/// A weapon keeps the rounds that it had. In the first tick it has had none, and starts full.
template <class T>
void fit_weapon(CharacterTurn<T>& turn, const WeaponFitting& fitting) {
  FiringState<T>& state = turn.state.firing;
  if ((state.missing & slot_bit(fitting.slot)) != 0) return;
  find_moved_weapons(state, turn.config);
  CarriedWeapon<T>& carried = carried_in(turn, fitting.slot);
  if (!turn.first) {
    const FireConfig<T> before = fitted_weapon(state, turn.config, fitting.slot).fire;
    pin_capacity(magazine_of(state, fitting.slot), before);
    take_stock(magazine_of(state, fitting.slot), before);
  }
  carried.attachments = fitting.attachments;
}

/// After the tick's swap, drops and pick-ups.
template <class T>
void supply_weapons(CharacterTurn<T>& turn) {
  for (const WeaponFitting& fitting : turn.input.fit) fit_weapon(turn, fitting);
  turn.refit();
  if (turn.first) {
    for_each_reserve(turn, every_weapon_slot,
                     [](std::uint8_t /*slot*/, Magazine& magazine, const FireConfig<T>& fire) {
                       take_stock(magazine, fire);
                     });
  }
  if (turn.input.refill == 0) return;
  for_each_reserve(turn, turn.input.refill,
                   [&](std::uint8_t slot, Magazine& magazine, const FireConfig<T>& fire) {
                     Event<T> event = turn.events.make(EventKind::refilled);
                     event.number = slot;
                     event.position = turn.out.walk.position;
                     event.value = refill_ammunition(magazine, fire);
                     if (event.value > 0) turn.events.add(event);
                   });
}

}  // namespace aimstep::detail
