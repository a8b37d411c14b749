// The wait between pulling the trigger and firing: barrels spin up, or an emitter or a nozzle warms
// up. The game has the times (D); the linear law is ours (O).
#pragma once

#include <algorithm>
#include <cstdint>

#include "aimstep/core/faults.hpp"
#include "aimstep/core/time.hpp"

namespace aimstep {

namespace detail {
/// Fine enough that the longest time at the highest tick rate takes exactly its ticks.
inline constexpr std::int32_t fully_wound = 1 << 30;
}  // namespace detail

/// The default times are the minigun's.
template <class T = float>
struct WindUpConfig {
  bool enabled = false;
  Real<T> up_time = 0.5;
  Real<T> down_time = 0.5;  ///< from fully wound to rest
  Real<T> stay_time = 0;    ///< fully wound after a release, before it runs down
  bool resets = false;      ///< it starts from rest after each shot, beam or stream

  template <class F>
  static constexpr void fields(F&& f) {
    using S = WindUpConfig;
    f("enabled", &S::enabled);
    f("up_time", &S::up_time, {"s", Evidence::datamined, between(0, 30)});
    f("down_time", &S::down_time, {"s", Evidence::datamined, between(0, 30)});
    f("stay_time", &S::stay_time, {"s", Evidence::ours, between(0, 600)});
    f("resets", &S::resets);
  }
};

struct WindUpState {
  std::int32_t level = 0;  ///< in parts of 2^30
  std::int32_t stay_ticks = 0;

  template <class F>
  static constexpr void fields(F&& f) {
    f("level", &WindUpState::level, {"", Evidence::ours, between(0, detail::fully_wound)});
    f("stay_ticks", &WindUpState::stay_ticks, {"ticks", Evidence::ours, at_least(0)});
  }
};

struct WindUpInput {
  bool trigger = false;

  template <class F>
  static constexpr void fields(F&& f) {
    f("trigger", &WindUpInput::trigger);
  }
};

template <class T = float>
struct WindUpOutput {
  Real<T> progress = 0;  ///< 0 to 1
  bool waits = false;    ///< the trigger is down, and it may not fire yet
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("progress", &WindUpOutput::progress, {""});
    f("waits", &WindUpOutput::waits);
    f("faults", &WindUpOutput::faults);
  }
};

/// Call it after a shot, and at the end of a beam or a stream.
template <class T>
void reset_wind_up(WindUpState& state, const WindUpConfig<T>& config) {
  if (config.resets) state = {};
}

/// Before the tick's shots.
template <class T>
WindUpOutput<T> step(WindUpState& state, const WindUpConfig<T>& config, WindUpInput input,
                     Tick tick) {
  WindUpOutput<T> out;
  out.faults.bad_input = !is_valid(tick);
  if (out.faults.bad_input || !config.enabled) return out;

  constexpr std::int32_t full = detail::fully_wound;
  const auto per_tick = [&](Real<T> time) {
    const auto ticks = std::max<std::int64_t>(ticks_of(time, tick.rate), 1);
    return static_cast<std::int32_t>((full + ticks - 1) / ticks);
  };
  if (input.trigger) {
    state.level += std::min<std::int32_t>(per_tick(config.up_time), full - state.level);
    const std::int64_t stay = state.level == full ? ticks_of(config.stay_time, tick.rate) : 0;
    state.stay_ticks = static_cast<std::int32_t>(stay);
  } else if (state.stay_ticks > 0) {
    --state.stay_ticks;
  } else if (state.level > 0) {
    state.level -= std::min<std::int32_t>(per_tick(config.down_time), state.level);
  }
  out.progress = Real<T>(state.level) / full;
  out.waits = input.trigger && state.level < full;
  return out;
}

}  // namespace aimstep
