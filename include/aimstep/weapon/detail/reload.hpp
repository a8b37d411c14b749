// When a reload may start, how long it takes, and what it puts in. Rounds change hands only as a
// load ends, so one that is cut short loses nothing (O).
#pragma once

#include <algorithm>
#include <cstdint>

#include "aimstep/weapon/ammunition.hpp"

namespace aimstep::detail {

/// The reload under way, or one that started now, would end with a round in the chamber.
template <class T>
bool tops_up(const FireState<T>& state, const FireConfig<T>& config) {
  if (!config.ammunition.chambered) return false;
  return state.loads > 0 ? state.tops_up : rounds_left(state.magazine, config) > 0;
}

template <class T>
bool loads_all_at_once(const FireState<T>& state, const FireConfig<T>& config) {
  return config.ammunition.feed != AmmunitionFeed::rounds ||
         (config.ammunition.fills_when_empty && rounds_left(state.magazine, config) == 0);
}

struct MagazineLoad {
  std::int32_t gained = 0;  ///< by the weapon, less those dropped with its old magazine
  std::int32_t taken = 0;   ///< from the reserve
};

template <class T>
MagazineLoad next_load(const FireState<T>& state, const FireConfig<T>& config) {
  const AmmunitionConfig<T>& supply = config.ammunition;
  const std::int32_t reserve =
      has_limited_reserve(config) ? state.magazine.reserve : largest_reserve;
  const auto from_reserve = [&](std::int32_t n) { return std::min<std::int32_t>(n, reserve); };
  if (supply.feed == AmmunitionFeed::heat) return {from_reserve(1), from_reserve(1)};
  if (magazine_capacity(config) <= 0) return {};

  const std::int32_t rounds = rounds_left(state.magazine, config);
  const std::int32_t chamber = tops_up(state, config) ? 1 : 0;
  if (supply.feed == AmmunitionFeed::magazine && supply.spare_unit != SpareUnit::round) {
    const std::int32_t fresh = from_reserve(config.magazine_size);
    return {fresh + chamber - rounds, fresh};
  }
  std::int32_t room = config.magazine_size + chamber - rounds;
  if (!loads_all_at_once(state, config)) room = std::min<std::int32_t>(room, supply.load_rounds);
  const std::int32_t each = rounds_per_spare(config);
  return {from_reserve(room), from_reserve((room + each - 1) / each * each)};
}

/// `beyond_capacity` is 1 while a reload goes on to fill the chamber.
template <class T>
bool wants_rounds(const Magazine& magazine, const FireConfig<T>& config,
                  std::int32_t beyond_capacity = 0) {
  if (magazine_capacity(config) <= 0) return false;
  const std::int32_t rounds = rounds_left(magazine, config);
  const std::int32_t below = config.ammunition.reload_below;
  return rounds < config.magazine_size + beyond_capacity && (below == 0 || rounds < below);
}

/// From the start of a reload to the end of that many loads, so that rounding does not add up.
template <class T>
std::int64_t ticks_to_load(const AmmunitionConfig<T>& supply, std::int32_t loads, Tick tick) {
  const Real<T> first = supply.first_load_time > 0 ? supply.first_load_time : supply.load_time;
  return ticks_of(real_cast<double>(first) + real_cast<double>(supply.load_time) * (loads - 1),
                  tick.rate);
}

template <class T>
std::int64_t reload_ticks(const FireState<T>& state, const FireConfig<T>& config, SinkWear sink,
                          Tick tick) {
  const AmmunitionConfig<T>& supply = config.ammunition;
  if (!loads_all_at_once(state, config)) return ticks_to_load(supply, 1, tick);
  const bool early = supply.feed == AmmunitionFeed::heat ? sink == SinkWear::worn
                                                         : rounds_left(state.magazine, config) > 0;
  return ticks_of(early && supply.tactical_time > 0 ? supply.tactical_time : config.reload_time,
                  tick.rate);
}

/// Says what kept it from starting a reload that it needs.
template <class T>
Refusal start_reload(FireState<T>& state, const FireConfig<T>& config, const FireInput<T>& input,
                     Tick tick, FireOutput<T>& out) {
  const bool needed = config.ammunition.feed == AmmunitionFeed::heat
                          ? input.sink != SinkWear::fresh
                          : wants_rounds(state.magazine, config);
  if (state.reloading || !needed) return Refusal::none;
  if (input.drawing) return Refusal::drawing;
  if (next_load(state, config).gained <= 0) return Refusal::no_spares;
  if (input.moving && !config.ammunition.reload_moving) return Refusal::moving;
  state.reloading = out.reload_started = true;
  state.reload_end = tick.index + reload_ticks(state, config, input.sink, tick);
  state.press.clock_running = false;
  return Refusal::none;
}

template <class T>
void stop_reload(FireState<T>& state) {
  state.reloading = state.tops_up = false;
  state.loads = 0;
}

/// Puts in the load that is due, and goes on to the next or finishes.
template <class T>
void end_load(FireState<T>& state, const FireConfig<T>& config, Tick tick, FireOutput<T>& out) {
  Magazine& magazine = state.magazine;
  const bool last = loads_all_at_once(state, config);
  const MagazineLoad load = next_load(state, config);
  state.tops_up = tops_up(state, config);
  if (load.gained > 0 && has_limited_reserve(config)) magazine.reserve -= load.taken;
  if (config.ammunition.feed == AmmunitionFeed::heat) {
    out.sink_changed = load.gained > 0;
  } else if (load.gained > 0) {
    set_rounds(magazine, config.magazine_size, rounds_left(magazine, config) + load.gained);
    if (!last) out.loaded += load.gained;
  } else if (magazine.capacity < 0) {
    magazine.spent = 0;  // it has lost its magazine since the reload began
  }

  ++state.loads;
  if (!last && wants_rounds(magazine, config, state.tops_up ? 1 : 0) &&
      next_load(state, config).gained > 0) {
    state.reload_end += ticks_to_load(config.ammunition, state.loads + 1, tick) -
                        ticks_to_load(config.ammunition, state.loads, tick);
  } else {
    stop_reload(state);
    out.reload_finished = true;
  }
}

template <class T>
bool interrupts_reload(const FireState<T>& state, const FireConfig<T>& config,
                       const FireInput<T>& input) {
  if (input.moving && !config.ammunition.reload_moving) return true;
  const bool new_press = input.charge_release || (input.trigger && !state.press.held);
  return new_press && !input.forbidden && config.ammunition.feed == AmmunitionFeed::rounds &&
         rounds_left(state.magazine, config) > 0;
}

/// The part of a tick that comes before its shots.
template <class T>
void advance_reload(FireState<T>& state, const FireConfig<T>& config, FireInput<T>& input,
                    Tick tick, FireOutput<T>& out) {
  take_stock(state.magazine, config);
  if (input.reload) out.reload_refusal = start_reload(state, config, input, tick, out);
  while (state.reloading && tick.index >= state.reload_end) end_load(state, config, tick, out);
  if (out.sink_changed) input.sink = SinkWear::fresh;
  if (state.reloading && interrupts_reload(state, config, input)) {
    stop_reload(state);
    out.reload_interrupted = true;
  }
}

/// With `auto_reload`, starts the reload that would mend this refusal of a shot.
template <class T>
Refusal reload_if_spent(FireState<T>& state, const FireConfig<T>& config, const FireInput<T>& input,
                        Refusal refusal, Tick tick, FireOutput<T>& out) {
  const bool spent = refusal == Refusal::empty_magazine ||
                     (refusal == Refusal::overheated && input.sink == SinkWear::burnt);
  if (!spent || !config.auto_reload) return Refusal::none;
  return start_reload(state, config, input, tick, out);
}

}  // namespace aimstep::detail
