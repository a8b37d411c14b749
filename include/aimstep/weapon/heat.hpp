// A heat sink (D): firing heats it and rest cools it. It steps at 60 Hz inside any tick rate (O).
#pragma once

#include <array>
#include <cstdint>

#include "aimstep/core/faults.hpp"
#include "aimstep/core/time.hpp"

namespace aimstep {

namespace detail {
inline constexpr std::int32_t heat_step_rate = 60;  ///< Hz
}

enum class Climate : std::uint8_t { temperate, hot, cold };
constexpr auto enum_names(Climate /*tag*/) {
  return std::array{"temperate", "hot", "cold"};
}

/// What fire control needs to know of the heat.
enum class SinkWear : std::uint8_t {
  fresh,       ///< too cool to be changed
  worn,        ///< it may be changed early
  overheated,  ///< until it is cold, or changed
  burnt,       ///< until it is changed
};
constexpr auto enum_names(SinkWear /*tag*/) {
  return std::array{"fresh", "worn", "overheated", "burnt"};
}

/// The default numbers are the laser cannon's.
template <class T = float>
struct HeatConfig {
  bool enabled = false;
  Real<T> limit = 100;
  Real<T> per_shot = 2;
  Real<T> per_second = 8;  ///< of a beam
  Real<T> cooling = 5;
  Real<T> overheated_cooling = 400;
  Real<T> hot_scale = 0.75;  ///< of both coolings (O), as is the next
  Real<T> cold_scale = 1.5;
  bool needs_new_sink = false;  ///< once overheated; otherwise it waits until it is cold (M)
  Real<T> reload_min_heat = 0;  ///< for an early change of sink

  template <class F>
  static constexpr void fields(F&& f) {
    using S = HeatConfig;
    const FieldInfo rate{"1/s", Evidence::datamined, between(0, 10000)};
    const FieldInfo scale{"", Evidence::datamined, between(0.01, 100)};
    f("enabled", &S::enabled);
    f("limit", &S::limit, {"", Evidence::datamined, between(0.1, 1000)});
    f("per_shot", &S::per_shot, {"", Evidence::datamined, between(0, 1000)});
    f("per_second", &S::per_second, rate);
    f("cooling", &S::cooling, rate);
    f("overheated_cooling", &S::overheated_cooling,
      {"1/s", Evidence::datamined, between(0.1, 10000)});
    f("hot_scale", &S::hot_scale, scale);
    f("cold_scale", &S::cold_scale, scale);
    f("needs_new_sink", &S::needs_new_sink);
    f("reload_min_heat", &S::reload_min_heat, {"", Evidence::ours, between(0, 1000)});
  }
};

/// `{}` is a new sink. Heat is stored times 60, so a step adds a rate as it is.
template <class T = float>
struct HeatState {
  Real<T> heat_x60 = 0;
  bool overheated = false;

  template <class F>
  static constexpr void fields(F&& f) {
    f("heat_x60", &HeatState::heat_x60, {"", Evidence::ours, at_least(0)});
    f("overheated", &HeatState::overheated);
  }
};

struct HeatInput {
  std::int32_t shots = 0;       ///< fired in this tick
  std::int32_t beam_steps = 0;  ///< of 1/60 s, likewise
  bool between_shots = false;   ///< within the interval after a shot, which is no rest (O)
  Climate climate = Climate::temperate;

  template <class F>
  static constexpr void fields(F&& f) {
    f("shots", &HeatInput::shots, {"shots", Evidence::ours, at_least(0)});
    f("beam_steps", &HeatInput::beam_steps, {"steps", Evidence::ours, at_least(0)});
    f("between_shots", &HeatInput::between_shots);
    f("climate", &HeatInput::climate);
  }
};

template <class T = float>
struct HeatOutput {
  Real<T> heat = 0;
  Real<T> share = 0;  ///< of the limit
  SinkWear sink = SinkWear::fresh;
  bool overheated = false;
  bool reached_limit = false;  ///< in this tick
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = HeatOutput;
    f("heat", &S::heat, {""});
    f("share", &S::share, {""});
    f("sink", &S::sink);
    f("overheated", &S::overheated);
    f("reached_limit", &S::reached_limit);
    f("faults", &S::faults);
  }
};

template <class T>
SinkWear sink_wear(const HeatState<T>& state, const HeatConfig<T>& config) {
  if (!config.enabled) return SinkWear::fresh;
  if (state.overheated) return config.needs_new_sink ? SinkWear::burnt : SinkWear::overheated;
  const bool worn =
      state.heat_x60 > 0 && state.heat_x60 >= config.reload_min_heat * detail::heat_step_rate;
  return worn ? SinkWear::worn : SinkWear::fresh;
}

namespace detail {

template <class T>
HeatState<T> heated(HeatState<T> state, const HeatConfig<T>& config, std::int32_t shots,
                    std::int32_t beam_steps = 0) {
  if (shots == 0 && beam_steps == 0) return state;
  const Real<T> limit = config.limit * heat_step_rate;
  const Real<T> added = config.per_shot * heat_step_rate * shots + config.per_second * beam_steps;
  state.heat_x60 = minimum(state.heat_x60 + added, limit);
  state.overheated |= state.heat_x60 >= limit;
  return state;
}

template <class T>
void cool_sink(HeatState<T>& state, const HeatConfig<T>& config, Climate climate) {
  Real<T> rate = state.overheated ? config.overheated_cooling : config.cooling;
  if (climate == Climate::hot) rate *= config.hot_scale;
  if (climate == Climate::cold) rate *= config.cold_scale;
  state.heat_x60 -= rate;
  if (state.heat_x60 >= smallest_size) return;
  state.heat_x60 = 0;
  state.overheated &= config.needs_new_sink;
}

}  // namespace detail

/// After the tick's shots. Step it on idle ticks too, so that it cools.
template <class T>
HeatOutput<T> step(HeatState<T>& state, const HeatConfig<T>& config, HeatInput input, Tick tick) {
  HeatOutput<T> out;
  out.faults.bad_input =
      !admit(input) || !is_valid(tick) || input.shots < 0 || input.beam_steps < 0;
  if (out.faults.bad_input || !config.enabled) return out;

  const bool was_overheated = state.overheated;
  if (input.shots > 0 || input.beam_steps > 0) {
    state = detail::heated(state, config, input.shots, input.beam_steps);
  } else if (state.overheated || !input.between_shots) {
    for (std::int32_t i = steps_in(tick, detail::heat_step_rate); i > 0; --i) {
      detail::cool_sink(state, config, input.climate);
    }
  }
  out.heat = state.heat_x60 / detail::heat_step_rate;
  out.share = minimum(out.heat / config.limit, 1);
  out.sink = sink_wear(state, config);
  out.overheated = state.overheated;
  out.reached_limit = state.overheated && !was_overheated;
  settle(out);
  return out;
}

}  // namespace aimstep
