// Counting, spending and refilling a weapon's rounds.
#pragma once

#include <algorithm>
#include <cstdint>

#include "aimstep/weapon/fire_parts.hpp"

namespace aimstep {
namespace detail {

template <class T>
bool has_limited_reserve(const FireConfig<T>& config) {
  return config.ammunition.spare_max >= 0;
}

template <class T>
bool fires_its_reserve(const FireConfig<T>& config) {
  return config.ammunition.feed == AmmunitionFeed::backpack && has_limited_reserve(config);
}

/// 0 if it has no magazine.
template <class T>
std::int32_t magazine_capacity(const FireConfig<T>& config) {
  const AmmunitionFeed feed = config.ammunition.feed;
  const bool has_one = feed == AmmunitionFeed::magazine || feed == AmmunitionFeed::rounds;
  return has_one ? config.magazine_size : 0;
}

template <class T>
bool has_endless_rounds(const FireConfig<T>& config) {
  return magazine_capacity(config) <= 0 && !fires_its_reserve(config);
}

template <class T>
std::int32_t rounds_per_spare(const FireConfig<T>& config) {
  const AmmunitionConfig<T>& supply = config.ammunition;
  if (supply.spare_unit == SpareUnit::round || magazine_capacity(config) <= 0) return 1;
  return supply.feed == AmmunitionFeed::rounds ? supply.load_rounds : config.magazine_size;
}

constexpr std::int32_t rounds_of(const Magazine& magazine, std::int32_t capacity) {
  return std::max<std::int32_t>(capacity - magazine.spent, 0) + (magazine.chambered ? 1 : 0);
}

constexpr void set_rounds(Magazine& magazine, std::int32_t capacity, std::int32_t rounds) {
  magazine.chambered = rounds > capacity;
  magazine.spent = magazine.chambered ? 0 : capacity - rounds;
}

/// Ties the rounds to today's capacity, so that they outlast a change of it.
template <class T>
void pin_capacity(Magazine& magazine, const FireConfig<T>& config) {
  if (magazine.capacity >= 0) return;
  magazine.capacity = static_cast<std::int16_t>(magazine_capacity(config));
}

/// Counts a limited supply when it is first seen, and carries it over to a new capacity: what no
/// longer fits goes to the reserve. The functions below that take a Magazine expect this done.
template <class T>
void take_stock(Magazine& magazine, const FireConfig<T>& config) {
  if (has_limited_reserve(config)) {
    pin_capacity(magazine, config);
    if (magazine.reserve < 0) {
      magazine.reserve = config.ammunition.spare_start * rounds_per_spare(config);
    }
  }
  if (magazine.capacity < 0 || has_endless_rounds(config)) return;
  const std::int32_t capacity = magazine_capacity(config);
  const std::int32_t rounds = rounds_of(magazine, magazine.capacity);
  const bool chambers = config.ammunition.chambered && capacity > 0;
  const auto kept = std::min<std::int32_t>(rounds, capacity + (chambers ? 1 : 0));
  if (magazine.reserve >= 0) {
    magazine.reserve = std::min<std::int32_t>(magazine.reserve + rounds - kept, largest_reserve);
  }
  magazine.capacity = static_cast<std::int16_t>(capacity);
  set_rounds(magazine, capacity, kept);
}

/// 0 if they are endless.
template <class T>
std::int32_t rounds_left(const Magazine& magazine, const FireConfig<T>& config) {
  if (has_endless_rounds(config)) return 0;
  return fires_its_reserve(config) ? magazine.reserve : rounds_of(magazine, config.magazine_size);
}

/// How many of `wanted` it has.
template <class T>
std::int32_t rounds_up_to(std::int32_t wanted, const Magazine& magazine,
                          const FireConfig<T>& config) {
  if (has_endless_rounds(config)) return wanted;
  return std::min<std::int32_t>(wanted, rounds_left(magazine, config));
}

}  // namespace detail

template <class T>
AmmunitionCount ammunition_of(Magazine magazine, const FireConfig<T>& config) {
  detail::take_stock(magazine, config);
  AmmunitionCount count;
  count.rounds = detail::rounds_left(magazine, config);
  count.capacity = detail::magazine_capacity(config);
  count.endless_rounds = detail::has_endless_rounds(config);
  count.endless_reserve = !detail::has_limited_reserve(config);
  if (detail::fires_its_reserve(config)) {
    count.capacity = config.ammunition.spare_max;
  } else if (!count.endless_reserve) {
    const std::int32_t each = detail::rounds_per_spare(config);
    count.reserve = magazine.reserve;
    count.spares = (magazine.reserve + each - 1) / each;
  }
  return count;
}

/// For what fire control does not count, such as fuel. Returns how many there were to spend.
template <class T>
std::int32_t spend_rounds(Magazine& magazine, const FireConfig<T>& config, std::int32_t wanted) {
  if (wanted <= 0) return 0;
  detail::take_stock(magazine, config);
  const std::int32_t spent = detail::rounds_up_to(wanted, magazine, config);
  if (detail::fires_its_reserve(config)) {
    magazine.reserve -= spent;
  } else if (!detail::has_endless_rounds(config)) {
    detail::set_rounds(magazine, config.magazine_size,
                       detail::rounds_left(magazine, config) - spent);
  }
  return spent;
}

/// Adds `spare_refill` spares, and stops at `spare_max` (O). Returns the rounds or sinks added.
template <class T>
std::int32_t refill_ammunition(Magazine& magazine, const FireConfig<T>& config) {
  if (!detail::has_limited_reserve(config)) return 0;
  detail::take_stock(magazine, config);
  const std::int32_t each = detail::rounds_per_spare(config);
  const std::int32_t room = config.ammunition.spare_max * each - magazine.reserve;
  const auto added = std::clamp<std::int32_t>(room, 0, config.ammunition.spare_refill * each);
  magazine.reserve += added;
  return added;
}

}  // namespace aimstep
