// How a weapon is fed, and what it has left.
#pragma once

#include <array>
#include <cstdint>

#include "aimstep/core/validate.hpp"
#include "aimstep/weapon/deadline.hpp"

namespace aimstep {

enum class AmmunitionFeed : std::uint8_t {
  magazine,   ///< a reload changes it whole
  rounds,     ///< a reload adds `load_rounds` at a time, and a shot interrupts it
  backpack,   ///< it fires its reserve, and never reloads
  heat,       ///< it has no rounds, and a reload changes its heat sink
  unlimited,  ///< whatever the magazine's size
};
constexpr auto enum_names(AmmunitionFeed /*tag*/) {
  return std::array{"magazine", "rounds", "backpack", "heat", "unlimited"};
}

/// Of loose rounds, a reload takes only what fits. Any other spare is used up by one load.
enum class SpareUnit : std::uint8_t { magazine, round, heat_sink, backpack_load };
constexpr auto enum_names(SpareUnit /*tag*/) {
  return std::array{"magazine", "round", "heat_sink", "backpack_load"};
}

/// The defaults are a plain magazine with an endless reserve.
template <class T = float>
struct AmmunitionConfig {
  AmmunitionFeed feed = AmmunitionFeed::magazine;
  bool chambered = false;  ///< reloaded before it is empty, it holds one more
  SpareUnit spare_unit = SpareUnit::magazine;
  std::int32_t spare_start = 0;
  std::int32_t spare_max = -1;  ///< where refills stop; -1: the reserve is endless
  std::int32_t spare_refill = 1;
  std::int32_t reload_below = 0;  ///< a reload needs fewer rounds than this; 0: than the capacity
  bool reload_moving = true;
  Real<T> tactical_time = 0;     ///< before it is empty or overheated; 0: `reload_time` too
  std::int32_t load_rounds = 1;  ///< this and the rest are for the `rounds` feed
  Real<T> load_time = 0.5;
  Real<T> first_load_time = 0;    ///< 0: `load_time` too
  bool fills_when_empty = false;  ///< at once, in `reload_time`, as with a speed loader

  Validation broken_rule() const {
    if (spare_start == 0 || spare_start <= spare_max) return {};
    return ConfigError{"spare_start", "must be at most spare_max"};
  }

  template <class F>
  static constexpr void fields(F&& f) {
    using S = AmmunitionConfig;
    const FieldInfo spares{"spares", Evidence::ours, between(0, 10000)};
    const FieldInfo seconds{"s", Evidence::ours, between(0, 60)};
    f("feed", &S::feed);
    f("chambered", &S::chambered);
    f("spare_unit", &S::spare_unit);
    f("spare_start", &S::spare_start, spares);
    f("spare_max", &S::spare_max, {"spares", Evidence::ours, between(-1, 10000)});
    f("spare_refill", &S::spare_refill, spares);
    f("reload_below", &S::reload_below, {"rounds", Evidence::ours, between(0, 10000)});
    f("reload_moving", &S::reload_moving);
    f("tactical_time", &S::tactical_time, seconds);
    f("load_rounds", &S::load_rounds, {"rounds", Evidence::ours, between(1, 10000)});
    f("load_time", &S::load_time, seconds);
    f("first_load_time", &S::first_load_time, seconds);
    f("fills_when_empty", &S::fills_when_empty);
  }
};

namespace detail {
inline constexpr std::int32_t largest_magazine = 10000;
inline constexpr std::int32_t largest_reserve = 1000000000;
}  // namespace detail

/// What stays with a weapon while it is put away. `{}` is full, with the starting reserve.
struct Magazine {
  std::int32_t spent = 0;
  FireDeadline next_shot{};  ///< as it was put away: a swap does not shorten its interval
  /// In rounds or heat sinks, so that a larger magazine adds none. -1: not yet counted.
  std::int32_t reserve = -1;
  std::int16_t capacity = -1;  ///< that `spent` counts down from; -1: the configuration's
  bool chambered = false;      ///< it holds one beyond its capacity

  template <class F>
  static constexpr void fields(F&& f) {
    f("spent", &Magazine::spent, {"shots", Evidence::ours, at_least(0)});
    f("next_shot", &Magazine::next_shot, AddedIn(2));
    f("reserve", &Magazine::reserve,
      AddedIn(2, {"rounds", Evidence::ours, between(-1, detail::largest_reserve)}));
    f("capacity", &Magazine::capacity,
      AddedIn(2, {"rounds", Evidence::ours, between(-1, detail::largest_magazine)}));
    f("chambered", &Magazine::chambered, AddedIn(2));
  }
};

/// Only a refill raises `rounds + reserve`. What is endless counts as 0.
struct AmmunitionCount {
  std::int32_t rounds = 0;    ///< that it can fire without a reload; a backpack's are all here
  std::int32_t capacity = 0;  ///< of its magazine or its backpack
  std::int32_t spares = 0;    ///< in the weapon's `spare_unit`; the last may be part full
  std::int32_t reserve = 0;   ///< the same in rounds, or heat sinks
  bool endless_rounds = false;
  bool endless_reserve = false;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = AmmunitionCount;
    f("rounds", &S::rounds, {"rounds"});
    f("capacity", &S::capacity, {"rounds"});
    f("spares", &S::spares, {"spares"});
    f("reserve", &S::reserve, {"rounds"});
    f("endless_rounds", &S::endless_rounds);
    f("endless_reserve", &S::endless_reserve);
  }
};

}  // namespace aimstep
