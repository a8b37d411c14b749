// Aim progress (R): how far the weapon is raised. Its duration drives nothing else.
#pragma once

#include "aimstep/core/blend.hpp"
#include "aimstep/core/faults.hpp"

namespace aimstep {

template <class T = float>
struct AimProgressConfig {
  Real<T> aim_stat = 65;  ///< the weapon's
  Real<T> slow = 0.5;     ///< the duration at 0
  Real<T> fast = 0.09;    ///< the duration from 100

  template <class F>
  static constexpr void fields(F&& f) {
    using S = AimProgressConfig;
    f("aim_stat", &S::aim_stat, {"", Evidence::recovered, at_least(0)});
    f("slow", &S::slow, {"s", Evidence::recovered, between(0.001, 10)});
    f("fast", &S::fast, {"s", Evidence::recovered, between(0.001, 10)});
  }
};

template <class T = float>
struct AimProgressState {
  Real<T> progress = 0;
  bool ready = false;

  template <class F>
  static constexpr void fields(F&& f) {
    f("progress", &AimProgressState::progress, {"", Evidence::recovered, between(0, 1)});
    f("ready", &AimProgressState::ready);
  }
};

/// Ready needs the button and all four permissions.
struct AimProgressInput {
  bool aim = false;
  bool weapon_allows = true;
  bool configuration_allows = true;
  bool action_allows = true;
  bool hold_allows = true;

  bool ready() const {
    return aim && weapon_allows && configuration_allows && action_allows && hold_allows;
  }

  template <class F>
  static constexpr void fields(F&& f) {
    using S = AimProgressInput;
    f("aim", &S::aim);
    f("weapon_allows", &S::weapon_allows);
    f("configuration_allows", &S::configuration_allows);
    f("action_allows", &S::action_allows);
    f("hold_allows", &S::hold_allows);
  }
};

template <class T = float>
struct AimProgressOutput {
  Real<T> duration = 0;
  Real<T> progress = 0;
  bool ready = false;
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = AimProgressOutput;
    f("duration", &S::duration, {"s", Evidence::recovered});
    f("progress", &S::progress, {"", Evidence::recovered});
    f("ready", &S::ready);
    f("faults", &S::faults);
  }
};

/// The stat is truncated, and has no lower clamp.
template <class T>
Real<T> aim_duration(const AimProgressConfig<T>& config) {
  const Real<T> t = minimum(Real<T>(to_integer(config.aim_stat)) / 100, 1);
  return lerp(config.slow, config.fast, t);
}

/// Progress moves by the previous step's Ready; only then is the new one decided.
template <class T>
AimProgressOutput<T> step(AimProgressState<T>& state, const AimProgressConfig<T>& config,
                          AimProgressInput input, RealArg<T> dt) {
  if (!admit(input, dt)) return rejected<AimProgressOutput<T>>();

  const Real<T> duration = aim_duration(config);
  if (dt > 0) {
    const Real<T> change = dt / duration;
    state.progress = clamp(state.ready ? state.progress + change : state.progress - change, 0, 1);
    state.ready = input.ready();
  }
  AimProgressOutput<T> out{duration, state.progress, state.ready};
  settle(out);
  return out;
}

}  // namespace aimstep
