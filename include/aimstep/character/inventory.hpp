// Questions about what a character carries. They change nothing, and need no tick.
#pragma once

#include <cstddef>
#include <cstdint>

#include "aimstep/character/parts.hpp"

namespace aimstep {
namespace detail {

constexpr std::uint16_t slot_bit(std::size_t slot) {
  return static_cast<std::uint16_t>(1U << slot);
}

/// The state's entry for this slot belongs to the weapon that the configuration has there.
template <class T>
bool is_in_place(const FiringState<T>& state, const CharacterConfig<T>& config, std::size_t slot) {
  return slot < config.weapons.size() &&
         config.weapons[slot].key ==
             (slot < state.carried.size() ? state.carried[slot].key : WeaponKey{});
}

/// The entry of that slot's weapon, even if the configuration has just moved it; or the list's
/// size.
template <class T>
std::size_t find_carried(const FiringState<T>& state, const CharacterConfig<T>& config,
                         std::size_t slot) {
  const std::size_t none = state.carried.size();
  if (is_in_place(state, config, slot)) return slot < none ? slot : none;
  for (std::size_t from = 0; from < none; ++from) {
    const bool same = state.carried[from].key == config.weapons[slot].key;
    if (same && !is_in_place(state, config, from)) return from;
  }
  return none;
}

template <class T>
std::uint32_t attachments_of(const FiringState<T>& state, const CharacterConfig<T>& config,
                             std::size_t slot) {
  const std::size_t entry = find_carried(state, config, slot);
  return entry < state.carried.size() ? state.carried[entry].attachments : 0;
}

template <class T>
bool is_in_hand(const FiringState<T>& state, std::size_t entry) {
  return entry == state.slot && !state.unarmed;
}

template <class State>
auto& magazine_of(State& state, std::size_t entry) {
  return is_in_hand(state, entry) ? state.fire.magazine : state.carried[entry].magazine;
}

}  // namespace detail

/// The weapon of a slot that the configuration has, with what this character has fitted to it.
template <class T>
WeaponConfig<T> fitted_weapon(const FiringState<T>& state, const CharacterConfig<T>& config,
                              std::size_t slot) {
  return with_attachments(config.weapons[slot], config.attachments,
                          detail::attachments_of(state, config, slot));
}

/// Of any slot, in hand or not. All is 0 for a weapon that the character lacks.
template <class T>
AmmunitionCount ammunition_of(const FiringState<T>& state, const CharacterConfig<T>& config,
                              std::size_t slot) {
  if (slot >= config.weapons.size() || (state.missing & detail::slot_bit(slot)) != 0) return {};
  const std::size_t entry = detail::find_carried(state, config, slot);
  return ammunition_of(
      entry < state.carried.size() ? detail::magazine_of(state, entry) : Magazine{},
      fitted_weapon(state, config, slot).fire);
}

/// Of a weapon that lies in the world.
template <class T>
AmmunitionCount ammunition_of(const LooseWeapon<T>& loose, const CharacterConfig<T>& config) {
  if (loose.slot >= config.weapons.size()) return {};
  return ammunition_of(
      Magazine{loose.spent, {}, loose.reserve, loose.capacity, loose.chambered},
      with_attachments(config.weapons[loose.slot], config.attachments, loose.attachments).fire);
}

}  // namespace aimstep
