// Time is a count of ticks: a float clock stops after days, and summed steps miss deadlines.
#pragma once

#include <cstdint>

#include "aimstep/core/fields.hpp"

namespace aimstep {

inline constexpr std::int32_t highest_tick_rate = 1000;

/// One step of the simulation: it covers [index, index + 1) / rate seconds.
struct Tick {
  std::int64_t index = 0;
  std::int32_t rate = 60;  ///< ticks per second

  template <class F>
  static constexpr void fields(F&& f) {
    f("index", &Tick::index, {"ticks"});
    f("rate", &Tick::rate, {"Hz", Evidence::ours, between(1, highest_tick_rate)});
  }
};

/// Steps reject any other tick. The limit on the index is over 30 years at the highest rate.
constexpr bool is_valid(Tick tick) {
  return tick.rate >= 1 && tick.rate <= highest_tick_rate && tick.index >= 0 &&
         tick.index < std::int64_t{1} << 40U;
}

/// How long `ticks` ticks last at `rate`.
template <class T>
Real<T> seconds_of(std::int64_t ticks, std::int32_t rate) {
  return Real<T>(ticks) / rate;
}

/// A duration in ticks, rounded up. One microsecond is forgiven, so 0.1f is 6 ticks at 60 Hz.
template <class T>
std::int64_t ticks_of(Real<T> seconds, std::int32_t rate) {
  const Real<double> exact = maximum((real_cast<double>(seconds) - 1e-6) * rate, 0);
  const std::int64_t whole = to_integer(exact);
  return exact > whole ? whole + 1 : whole;
}

/// How many steps of a clock at `step_rate` end within this tick. Exact at any pair of rates.
constexpr std::int32_t steps_in(Tick tick, std::int32_t step_rate) {
  if (tick.rate == step_rate) return 1;
  return static_cast<std::int32_t>((tick.index + 1) * step_rate / tick.rate -
                                   tick.index * step_rate / tick.rate);
}

}  // namespace aimstep
