// Facing (P; the rates are O): which way the actor turns, apart from where the player looks.
#pragma once

#include <array>
#include <cstdint>

#include "aimstep/core/angles.hpp"
#include "aimstep/core/faults.hpp"
#include "aimstep/core/values.hpp"

namespace aimstep {

enum class FacingMode : std::uint8_t { movement, control, frozen };
constexpr auto enum_names(FacingMode /*tag*/) {
  return std::array{"movement", "control", "frozen"};
}

template <class T = float>
struct FacingConfig {
  Real<T> move_rate_deg = 540;
  Real<T> aim_rate_deg = 720;
  Real<T> prone_rate_deg = 360;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = FacingConfig;
    const FieldInfo rate{"deg/s", Evidence::ours, between(0, 20000)};
    f("move_rate_deg", &S::move_rate_deg, rate);
    f("aim_rate_deg", &S::aim_rate_deg, rate);
    f("prone_rate_deg", &S::prone_rate_deg, rate);
  }
};

template <class T = float>
struct FacingState {
  Real<T> yaw = 0;

  template <class F>
  static constexpr void fields(F&& f) {
    f("yaw", &FacingState::yaw, {"rad"});
  }
};

template <class T = float>
struct FacingInput {
  Real<T> control_yaw = 0;
  Vec3<T> wish{};  ///< the move direction, of any length; zero keeps the yaw
  Stance stance = Stance::stand;
  DivePhase dive_phase = DivePhase::none;
  bool aiming = false;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = FacingInput;
    f("control_yaw", &S::control_yaw, {"rad"});
    f("wish", &S::wish, {""});
    f("stance", &S::stance);
    f("dive_phase", &S::dive_phase);
    f("aiming", &S::aiming);
  }
};

template <class T = float>
struct FacingOutput {
  Real<T> yaw = 0;  ///< the actor's
  Real<T> goal = 0;
  FacingMode mode = FacingMode::movement;
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = FacingOutput;
    f("yaw", &S::yaw, {"rad"});
    f("goal", &S::goal, {"rad"});
    f("mode", &S::mode, {"", Evidence::prototype});
    f("faults", &S::faults);
  }
};

/// Turns by at most `rate * dt`, the short way round (R).
template <class T>
Real<T> approach_angle(Real<T> angle, RealArg<T> goal, RealArg<T> rate, RealArg<T> dt) {
  return wrap(angle + clamp(wrap(goal - angle), -rate * dt, rate * dt));
}

template <class T>
FacingOutput<T> step(FacingState<T>& state, const FacingConfig<T>& config, FacingInput<T> input,
                     RealArg<T> dt) {
  FacingOutput<T> out;
  out.faults.bad_input = !admit(input, dt);
  if (out.faults.bad_input) return out;

  out.goal = state.yaw;
  Real<T> rate_deg = config.move_rate_deg;
  if (input.dive_phase != DivePhase::none) {
    out.mode = FacingMode::frozen;
  } else if (input.stance == Stance::prone || input.aiming) {
    out.mode = FacingMode::control;
    out.goal = wrap(input.control_yaw);
    rate_deg = input.stance == Stance::prone ? config.prone_rate_deg : config.aim_rate_deg;
  } else if (length(flat(input.wish)) > negligible_length) {
    out.goal = yaw_of(input.wish);
  }
  if (dt > 0 && out.goal != state.yaw) {
    state.yaw = approach_angle(state.yaw, out.goal, radians(rate_deg), dt);
  }
  out.yaw = state.yaw;
  settle(out);
  return out;
}

}  // namespace aimstep
