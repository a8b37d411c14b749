// Stamina: a bar that running and sudden moves empty, and rest fills. The numbers are D, and how
// they work together is O.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "aimstep/core/blend.hpp"
#include "aimstep/core/faults.hpp"
#include "aimstep/core/values.hpp"

namespace aimstep {

/// Only a `sprint` and a `jog` tire.
enum class Effort : std::uint8_t { rest, jog, sprint };
constexpr auto enum_names(Effort /*tag*/) {
  return std::array{"rest", "jog", "sprint"};
}

/// As shares of the bar.
template <class T = float>
struct StaminaCosts {
  Real<T> jump = 0.2;
  Real<T> dive = 0.1;
  Real<T> vault = 0;
  Real<T> climb = 0;
  Real<T> slide = 0.05;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = StaminaCosts;
    const FieldInfo share{"of the bar (O)", Evidence::datamined, between(0, 1)};
    f("jump", &S::jump, share);
    f("dive", &S::dive, share);
    f("vault", &S::vault, share);
    f("climb", &S::climb, share);
    f("slide", &S::slide, share);
  }
};

template <class T = float>
struct StaminaConfig {
  static constexpr std::size_t exertion_levels = 7;

  bool enabled = false;
  Real<T> sprint_drain = 23;  ///< the time to empty the whole bar, as is the next
  Real<T> jog_drain = 300;
  Real<T> recovery_delay = 1.5;
  Real<T> stand_recovery = 7;  ///< the time to fill it, as are the next two
  Real<T> crouch_recovery = 6;
  Real<T> prone_recovery = 5;
  Real<T> exhausted_sprint = 4.25;  ///< the most that an exhausted body runs at
  Real<T> recovered_share = 0.25;   ///< an empty bar exhausts it until this much is back
  StaminaCosts<T> costs{};          ///< for the caller to charge
  /// Sway's scale at each level of exertion. That the levels are equal parts of the bar is O.
  std::array<Real<T>, exertion_levels> exertion_sway{1, 1.1, 1.2, 1.3, 1.4, 1.5, 1.6};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = StaminaConfig;
    const FieldInfo time{"s", Evidence::datamined, between(0.1, 1000)};
    f("enabled", &S::enabled);
    f("sprint_drain", &S::sprint_drain, time);
    f("jog_drain", &S::jog_drain, time);
    f("recovery_delay", &S::recovery_delay, {"s", Evidence::datamined, between(0, 60)});
    f("stand_recovery", &S::stand_recovery, time);
    f("crouch_recovery", &S::crouch_recovery, time);
    f("prone_recovery", &S::prone_recovery, time);
    f("exhausted_sprint", &S::exhausted_sprint, {"m/s", Evidence::datamined, between(0, 20)});
    f("recovered_share", &S::recovered_share, {"", Evidence::ours, between(0.01, 1)});
    f("costs", &S::costs);
    f("exertion_sway", &S::exertion_sway, {"", Evidence::ours, between(0, 100)});
  }
};

template <class T = float>
struct StaminaState {
  Real<T> spent = 0;  ///< 0..1
  Real<T> delay = 0;  ///< left before it recovers
  bool exhausted = false;

  template <class F>
  static constexpr void fields(F&& f) {
    f("spent", &StaminaState::spent, {""});
    f("delay", &StaminaState::delay, {"s"});
    f("exhausted", &StaminaState::exhausted);
  }
};

template <class T = float>
struct StaminaInput {
  Effort effort = Effort::rest;
  Stance stance = Stance::stand;
  Real<T> cost = 0;  ///< of what began in this step

  template <class F>
  static constexpr void fields(F&& f) {
    f("effort", &StaminaInput::effort);
    f("stance", &StaminaInput::stance);
    f("cost", &StaminaInput::cost, {""});
  }
};

template <class T = float>
struct StaminaOutput {
  Real<T> left = 1;  ///< of the bar
  bool exhausted = false;
  bool ran_out = false;  ///< this and the next hold for one step
  bool recovered = false;
  std::uint8_t exertion = 1;  ///< 1..7
  Real<T> sway_scale = 1;
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = StaminaOutput;
    f("left", &S::left, {""});
    f("exhausted", &S::exhausted);
    f("ran_out", &S::ran_out);
    f("recovered", &S::recovered);
    f("exertion", &S::exertion);
    f("sway_scale", &S::sway_scale, {""});
    f("faults", &S::faults);
  }
};

namespace detail {

template <class T>
void spend_or_recover(StaminaState<T>& state, const StaminaConfig<T>& config,
                      const StaminaInput<T>& input, Real<T> dt) {
  Real<T> cost = input.cost;
  if (input.effort == Effort::sprint) cost += dt / config.sprint_drain;
  if (input.effort == Effort::jog) cost += dt / config.jog_drain;
  if (cost > 0) {
    state.spent = minimum(state.spent + cost, 1);
    state.delay = config.recovery_delay;
    return;
  }
  const Real<T> waited = minimum(state.delay, dt);
  const Real<T> recovery = input.stance == Stance::stand    ? config.stand_recovery
                           : input.stance == Stance::crouch ? config.crouch_recovery
                                                            : config.prone_recovery;
  state.delay -= waited;
  state.spent = maximum(state.spent - (dt - waited) / recovery, 0);
}

}  // namespace detail

/// A cost is never refused: it takes what is left. A negative one is bad input.
template <class T>
StaminaOutput<T> step(StaminaState<T>& state, const StaminaConfig<T>& config, StaminaInput<T> input,
                      RealArg<T> dt) {
  StaminaOutput<T> out;
  out.faults.bad_input = !admit(input, dt) || input.cost < 0;
  if (out.faults.bad_input) return out;
  if (!config.enabled) {
    if (dt > 0) state = {};
    return out;
  }

  if (dt > 0) {
    detail::spend_or_recover(state, config, input, dt);
    admit(state);
    out.ran_out = !state.exhausted && state.spent >= 1;
    out.recovered = state.exhausted && 1 - state.spent >= config.recovered_share;
    state.exhausted = (state.exhausted || out.ran_out) && !out.recovered;
  }
  constexpr std::size_t levels = StaminaConfig<T>::exertion_levels;
  const auto level =
      static_cast<std::size_t>(to_integer(clamp(state.spent * levels, 0, levels - 1)));
  out.left = 1 - state.spent;
  out.exhausted = state.exhausted;
  out.exertion = static_cast<std::uint8_t>(level + 1);
  out.sway_scale = config.exertion_sway[level];
  settle(out);
  return out;
}

}  // namespace aimstep
