// Putting one weapon away and taking up another (P). What stays with each, dropping one and picking
// one up are ours (O).
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "aimstep/character/turn.hpp"

namespace aimstep::detail {

template <class T>
bool drops(const CharacterInput<T>& input, std::uint8_t slot) {
  bool found = false;
  for (const std::uint8_t dropped : input.drop) found |= dropped == slot;
  return found;
}

template <class T>
bool picks_up(const CharacterInput<T>& input, std::uint8_t slot) {
  bool found = false;
  for (const LooseWeapon<T>& loose : input.pick_up) found |= loose.slot == slot;
  return found;
}

/// Once this tick's input has been carried out.
template <class T>
inline bool ends_unarmed(const CharacterTurn<T>& turn) {
  const CharacterInput<T>& input = turn.input;
  const bool missing = (turn.state.firing.missing & slot_bit(turn.slot)) != 0;
  if (!missing && input.drop.empty()) return input.holster;
  return input.holster || ((missing || drops(input, turn.slot)) && !picks_up(input, turn.slot));
}

/// A beam or a stream ignores its magazine, unless it has heat sinks or burns fuel.
template <class T>
bool feeds_continuously(const WeaponConfig<T>& weapon) {
  return weapon.fire.ammunition.feed == AmmunitionFeed::heat ||
         (weapon.path == FiringPath::spray && weapon.spray.fuel_per_particle > 0);
}

/// The weapon in hand has been given another path while the old one was at work.
template <class T>
bool path_has_changed(const FiringState<T>& state, const WeaponConfig<T>& weapon) {
  const bool pressing = state.fire.press.held && !state.fire.press.spent;
  if (weapon.own_path != state.own_path) return true;
  if (weapon.charged ? pressing : state.charge.phase != ChargePhase::idle) return true;
  if (weapon.own_path != 0) return false;
  return (is_continuous(weapon.path) &&
          (pressing || (state.fire.reloading && !feeds_continuously(weapon)))) ||
         (weapon.path != FiringPath::laser && (state.laser.held || state.laser.warmup_x60 > 0)) ||
         (weapon.path != FiringPath::homing && state.lock.candidate != no_entity) ||
         (weapon.path != FiringPath::spray && state.spray.age_steps > 0);
}

/// Kept: springs, queued kicks, the deadline between single shots and all that is in flight.
/// Dropped: a burst, a charge, a reload, a wind-up, bloom, the lock, the beam and further births.
template <class T>
void put_away(CharacterTurn<T>& turn) {
  FiringState<T>& state = turn.state.firing;
  CarriedWeapon<T>& old = state.carried[state.slot];
  old.magazine = swap_weapon(state.fire);
  if (old.magazine.next_shot.tick < turn.tick.index) old.magazine.next_shot = {};
  old.heat_x60 = maximum(state.laser.heat_x60, state.heat.heat_x60);
  old.overheated = state.laser.phase == LaserPhase::overheated || state.heat.overheated;
  if (state.laser.beam) turn.events.add(EventKind::beam_ended);
  if (state.lock.locked) turn.events.add(EventKind::lock_lost);
  state.charge = {};
  state.laser = {};
  state.lock = {};
  state.spray.age_steps = 0;
  state.draw_ticks = 0;
  state.heat = {};
  state.wind_up = {};
  state.bloom = {};
}

/// What stays with a weapon follows its key to whichever slot the configuration now gives it.
template <class T>
void find_moved_weapons(FiringState<T>& state, const CharacterConfig<T>& config) {
  auto& carried = state.carried;
  const auto in_place = [&](std::size_t slot) { return is_in_place(state, config, slot); };
  for (std::size_t slot = 0; slot < config.weapons.size(); ++slot) {
    for (std::size_t from = 0; from < carried.size() && !in_place(slot); ++from) {
      if (carried[from].key != config.weapons[slot].key || in_place(from)) continue;
      if (carried.size() <= slot) carried.resize(slot + 1);
      std::swap(carried[slot], carried[from]);
    }
  }
}

/// A slot that has been given a new key starts afresh.
template <class T>
CarriedWeapon<T>& carried_in(CharacterTurn<T>& turn, std::uint8_t slot) {
  auto& carried = turn.state.firing.carried;
  const WeaponKey key = turn.config.weapons[slot].key;
  if (carried.size() <= slot) carried.resize(slot + 1U);
  if (carried[slot].key != key) carried[slot] = {key};
  return carried[slot];
}

template <class T>
void drop_weapon(CharacterTurn<T>& turn, std::uint8_t slot) {
  FiringState<T>& state = turn.state.firing;
  if ((state.missing & slot_bit(slot)) != 0) return;
  state.missing |= slot_bit(slot);
  CarriedWeapon<T>& carried = carried_in(turn, slot);
  Magazine& magazine = carried.magazine;
  take_stock(magazine, fitted_weapon(state, turn.config, slot).fire);
  LooseWeapon<T> loose{slot};
  loose.spent = magazine.spent;
  loose.heat_x60 = carried.heat_x60;
  loose.overheated = carried.overheated;
  loose.reserve = magazine.reserve;
  loose.capacity = magazine.capacity;
  loose.chambered = magazine.chambered;
  loose.attachments = std::exchange(carried.attachments, 0);
  // The configuration may yet move this entry to a slot that is not missing.
  if (magazine.reserve >= 0) magazine = {0, magazine.next_shot, 0, 0};
  push_or_report(turn.out.firing.dropped, loose, turn.out.faults);
  turn.events.add(EventKind::weapon_dropped, turn.out.walk.position, 0, slot);
}

/// The slot keeps its fire mode and rate, and the time of its next shot.
template <class T>
void pick_up_weapon(CharacterTurn<T>& turn, const LooseWeapon<T>& loose) {
  const WeaponConfig<T>& weapon = turn.config.weapons[loose.slot];
  drop_weapon(turn, loose.slot);
  turn.state.firing.missing ^= slot_bit(loose.slot);
  CarriedWeapon<T>& carried = carried_in(turn, loose.slot);
  carried.attachments = loose.attachments;
  const FireConfig<T> fire = fitted_weapon(turn.state.firing, turn.config, loose.slot).fire;
  const std::int32_t capacity = loose.capacity >= 0 ? loose.capacity : fire.magazine_size;
  carried.magazine = {std::min<std::int32_t>(loose.spent, capacity), carried.magazine.next_shot,
                      loose.reserve, loose.capacity, loose.chambered};
  take_stock(carried.magazine, fire);
  const Real<T> heat_limit = weapon.heat.enabled ? weapon.heat.limit : weapon.laser.heat_limit;
  carried.heat_x60 = minimum(loose.heat_x60, heat_limit * laser_step_rate);
  carried.overheated = loose.overheated;
  turn.events.add(EventKind::weapon_picked_up, turn.out.walk.position, 0, loose.slot);
}

template <class T>
void take_up(CharacterTurn<T>& turn) {
  FiringState<T>& state = turn.state.firing;
  const CarriedWeapon<T>& next = state.carried[state.slot];
  state.fire.magazine = next.magazine;
  state.laser.heat_x60 = next.heat_x60;
  if (next.overheated) state.laser.phase = LaserPhase::overheated;
  state.draw_ticks = static_cast<std::int32_t>(ticks_of(turn.weapon().draw_time, turn.tick.rate));
  state.awaiting_release = true;
  turn.target_is_stale = true;
  turn.events.add(EventKind::weapon_swapped, turn.out.walk.position, 0, state.slot);
}

template <class T>
void reach_for_slot(CharacterTurn<T>& turn, bool unarmed) {
  FiringState<T>& state = turn.state.firing;
  carried_in(turn, turn.slot);
  state.slot = turn.slot;
  state.own_path = turn.weapon().own_path;
  state.unarmed = unarmed;
}

template <class T>
void take_weapon(CharacterTurn<T>& turn) {
  FiringState<T>& state = turn.state.firing;
  const CharacterInput<T>& input = turn.input;
  const bool first = state.slot >= state.carried.size();
  if (first) reach_for_slot(turn, input.holster || (state.missing & slot_bit(turn.slot)) != 0);

  const bool unarmed = ends_unarmed(turn);
  const bool swaps = turn.slot != state.slot || state.carried[turn.slot].key != turn.weapon().key ||
                     unarmed != state.unarmed || picks_up(input, turn.slot) ||
                     (!first && path_has_changed(state, turn.weapon()));
  if (!swaps && input.drop.empty() && input.pick_up.empty()) return;

  if (swaps && !state.unarmed) {
    put_away(turn);
    if (unarmed) turn.events.add(EventKind::weapon_put_away, turn.out.walk.position, 0, state.slot);
  }
  find_moved_weapons(state, turn.config);
  for (const std::uint8_t slot : input.drop) drop_weapon(turn, slot);
  for (const LooseWeapon<T>& loose : input.pick_up) pick_up_weapon(turn, loose);
  reach_for_slot(turn, unarmed);
  if (swaps && !unarmed) take_up(turn);
}

}  // namespace aimstep::detail
