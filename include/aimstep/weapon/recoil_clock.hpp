// Turns frames into recoil's steps of 1/60 s, in integers.
#pragma once

#include <cstdint>

#include "aimstep/core/time.hpp"
#include "aimstep/weapon/recoil_spring.hpp"

namespace aimstep {

struct RecoilClock {
  std::int64_t steps = 0;      ///< taken so far, and so the logical time of the next
  std::int32_t remainder = 0;  ///< a step is `frame_rate` * 2^20 of these
  std::int32_t frame_rate = recoil_step_rate;  ///< the last whole rate that frames came at

  template <class F>
  static constexpr void fields(F&& f) {
    f("steps", &RecoilClock::steps, {"steps"});
    f("remainder", &RecoilClock::remainder);
    f("frame_rate", &RecoilClock::frame_rate,
      {"Hz", Evidence::ours, between(1, highest_tick_rate)});
  }
};

namespace detail {

inline constexpr std::int64_t recoil_subdivisions = std::int64_t{1} << 20U;

constexpr std::int64_t recoil_units_per_step(const RecoilClock& clock) {
  return (clock.frame_rate > 0 ? clock.frame_rate : 1) * recoil_subdivisions;
}

template <class T>
std::int64_t recoil_units_of(const RecoilClock& clock, Real<T> seconds) {
  const std::int64_t per_second = recoil_units_per_step(clock) * recoil_step_rate;
  return to_integer(real_cast<double>(seconds) * per_second + 0.5);
}

/// Adds a frame of 0..1 s and returns the steps that it completes. A frame that is 1/n s to the
/// precision of T counts as exactly that, so a steady frame rate never drifts.
template <class T>
std::int64_t accumulate_recoil_frame(RecoilClock& clock, Real<T> dt) {
  const std::int64_t rate = to_integer(1 / dt + 0.5);
  const bool whole_rate = rate <= highest_tick_rate && Real<T>(1) / rate == dt;
  std::int64_t units = clock.remainder;
  if (whole_rate) {
    units = units * rate * recoil_subdivisions / recoil_units_per_step(clock);  // below 2^61
    clock.frame_rate = static_cast<std::int32_t>(rate);
  }
  units += whole_rate ? recoil_subdivisions * recoil_step_rate : recoil_units_of(clock, dt);
  clock.remainder = static_cast<std::int32_t>(units % recoil_units_per_step(clock));
  return units / recoil_units_per_step(clock);
}

}  // namespace detail

/// The logical time of a moment `fraction` of the way through `tick`: the step that it falls in.
template <class T = float>
std::int64_t recoil_time(Tick tick, Real<T> fraction = 0) {
  if (!is_valid(tick)) return 0;
  const std::int64_t part = to_integer(clamp(fraction, 0, 1) * recoil_step_rate);
  return (tick.index * recoil_step_rate + part) / tick.rate;
}

/// The same for a caller without ticks: the moment `seconds` into the next frame.
template <class T>
std::int64_t recoil_time(const RecoilClock& clock, Real<T> seconds) {
  const std::int64_t units =
      clock.remainder + detail::recoil_units_of(clock, clamp(seconds, 0, 3600));
  return clock.steps + units / detail::recoil_units_per_step(clock);
}

}  // namespace aimstep
