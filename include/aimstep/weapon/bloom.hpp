// Bloom (O): each shot widens the spread of those that follow, and time narrows it again.
#pragma once

#include <cstdint>

#include "aimstep/core/faults.hpp"

namespace aimstep {

/// Bloom is counted in widths of the weapon's own spread, on top of that.
template <class T = float>
struct SpreadBloomConfig {
  bool enabled = false;
  Real<T> per_shot = 0.4;
  Real<T> limit = 3;
  Real<T> recovery = 2;  ///< at all times, so slow fire never blooms

  template <class F>
  static constexpr void fields(F&& f) {
    using S = SpreadBloomConfig;
    f("enabled", &S::enabled);
    f("per_shot", &S::per_shot, {"", Evidence::ours, between(0, 100)});
    f("limit", &S::limit, {"", Evidence::ours, between(0, 100)});
    f("recovery", &S::recovery, {"1/s", Evidence::ours, between(0, 1000)});
  }
};

template <class T = float>
struct SpreadBloomState {
  Real<T> bloom = 0;

  template <class F>
  static constexpr void fields(F&& f) {
    f("bloom", &SpreadBloomState::bloom, {"", Evidence::ours, between(0, 100)});
  }
};

struct SpreadBloomInput {
  std::int32_t shots = 0;  ///< fired in this step

  template <class F>
  static constexpr void fields(F&& f) {
    f("shots", &SpreadBloomInput::shots, {"shots", Evidence::ours, at_least(0)});
  }
};

template <class T = float>
struct SpreadBloomOutput {
  Real<T> scale = 1;  ///< of the next shot's spread
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("scale", &SpreadBloomOutput::scale, {""});
    f("faults", &SpreadBloomOutput::faults);
  }
};

namespace detail {

template <class T>
Real<T> bloom_after(const SpreadBloomState<T>& state, const SpreadBloomConfig<T>& config,
                    std::int32_t shots) {
  return minimum(state.bloom + config.per_shot * shots, config.limit);
}

}  // namespace detail

/// After the step's shots.
template <class T>
SpreadBloomOutput<T> step(SpreadBloomState<T>& state, const SpreadBloomConfig<T>& config,
                          SpreadBloomInput input, RealArg<T> dt) {
  SpreadBloomOutput<T> out;
  out.faults.bad_input = !admit(input, dt) || input.shots < 0;
  if (out.faults.bad_input || !config.enabled) return out;

  if (dt > 0) {
    const Real<T> left = detail::bloom_after(state, config, input.shots) - config.recovery * dt;
    state.bloom = left >= smallest_size ? left : Real<T>(0);
  }
  out.scale = 1 + state.bloom;
  return out;
}

}  // namespace aimstep
