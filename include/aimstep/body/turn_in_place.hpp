// Turning in place (O, with the game's rate of turn): the feet stay planted while the actor
// turns above them, and step round once it has turned too far.
#pragma once

#include "aimstep/core/angles.hpp"
#include "aimstep/core/blend.hpp"
#include "aimstep/core/faults.hpp"
#include "aimstep/core/validate.hpp"

namespace aimstep {

template <class T = float>
struct TurnInPlaceConfig {
  bool enabled = false;
  Real<T> threshold_deg = 45;  ///< of twist, past which the feet step
  Real<T> max_twist_deg = 90;  ///< at which they are dragged
  Real<T> rate_deg = 200;
  Real<T> acceleration_deg = 2000;
  Real<T> stand_scale = 1;  ///< of the rate, as is the next
  Real<T> crouch_scale = 1;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = TurnInPlaceConfig;
    const FieldInfo twist{"deg", Evidence::ours, between(1, 170)};
    const FieldInfo scale{"", Evidence::datamined, between(0.01, 10)};
    f("enabled", &S::enabled);
    f("threshold_deg", &S::threshold_deg, twist);
    f("max_twist_deg", &S::max_twist_deg, twist);
    f("rate_deg", &S::rate_deg, {"deg/s", Evidence::ours, between(1, 20000)});
    f("acceleration_deg", &S::acceleration_deg, {"deg/s^2", Evidence::ours, between(1, 1e6)});
    f("stand_scale", &S::stand_scale, scale);
    f("crouch_scale", &S::crouch_scale, scale);
  }

  Validation broken_rule() const {
    if (threshold_deg < max_twist_deg) return {};
    return ConfigError{"threshold_deg", "must be below max_twist_deg"};
  }
};

/// Its angles are relative, so ground that turns the whole body leaves it alone.
template <class T = float>
struct TurnInPlaceState {
  Real<T> twist = 0;
  Real<T> step_angle = 0;
  Real<T> step_time = 0;  ///< 0..1 of the step's duration

  template <class F>
  static constexpr void fields(F&& f) {
    f("twist", &TurnInPlaceState::twist, {"rad"});
    f("step_angle", &TurnInPlaceState::step_angle, {"rad"});
    f("step_time", &TurnInPlaceState::step_time, {""});
  }
};

template <class T = float>
struct TurnInPlaceInput {
  Real<T> turned = 0;   ///< by the actor in this step, over the ground
  bool planted = true;  ///< upright and at rest; otherwise the feet come round to the actor
  bool crouched = false;

  template <class F>
  static constexpr void fields(F&& f) {
    f("turned", &TurnInPlaceInput::turned, {"rad"});
    f("planted", &TurnInPlaceInput::planted);
    f("crouched", &TurnInPlaceInput::crouched);
  }
};

template <class T = float>
struct TurnInPlaceOutput {
  Real<T> twist = 0;       ///< the actor's yaw less the feet's
  Real<T> step_angle = 0;  ///< all that the step in progress turns the feet by; 0 if there is none
  Real<T> step_phase = 0;  ///< 0..1: the share of that angle that is done
  bool started = false;    ///< a step, in this call
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = TurnInPlaceOutput;
    f("twist", &S::twist, {"rad"});
    f("step_angle", &S::step_angle, {"rad"});
    f("step_phase", &S::step_phase, {""});
    f("started", &S::started);
    f("faults", &S::faults);
  }
};

namespace detail {

/// A turn from rest to rest in the least time that a rate and an acceleration allow.
template <class T>
class EasedTurn {
 public:
  EasedTurn(Real<T> angle, Real<T> rate, Real<T> acceleration) {
    const Real<T> peak = minimum(rate, sqrt(angle * acceleration));
    duration_ = angle / peak + peak / acceleration;
    ramp_ = peak / acceleration / duration_;
  }

  Real<T> duration() const { return duration_; }

  /// The share of the angle that is done at this share of the time.
  Real<T> done_at(Real<T> time) const {
    const Real<T> from_end = minimum(time, 1 - time);
    const Real<T> area =
        from_end < ramp_ ? from_end * from_end / (2 * ramp_) : from_end - ramp_ / 2;
    const Real<T> share = area / (1 - ramp_);
    return time < 0.5 ? share : 1 - share;
  }

 private:
  Real<T> duration_ = 0;
  Real<T> ramp_ = 0;  ///< the share of the time that speeding up takes
};

}  // namespace detail

/// A step turns the feet by the twist that it began with, as a turn clip would.
template <class T>
TurnInPlaceOutput<T> step(TurnInPlaceState<T>& state, const TurnInPlaceConfig<T>& config,
                          TurnInPlaceInput<T> input, RealArg<T> dt) {
  TurnInPlaceOutput<T> out;
  out.faults.bad_input = !admit(input, dt);
  if (out.faults.bad_input) return out;

  const bool planted = config.enabled && input.planted && dt > 0;
  const Real<T> rate =
      radians(config.rate_deg) * (input.crouched ? config.crouch_scale : config.stand_scale);
  const Real<T> most = radians(config.max_twist_deg);
  state.twist = planted ? state.twist + input.turned : approach(state.twist, 0, rate, dt);
  out.started =
      planted && state.step_angle == 0 && abs(state.twist) > radians(config.threshold_deg);
  if (out.started) state.step_angle = clamp(state.twist, -most, most);

  if (state.step_angle != 0) {
    const detail::EasedTurn<T> turn(abs(state.step_angle), rate, radians(config.acceleration_deg));
    const Real<T> before = turn.done_at(state.step_time);
    state.step_time = minimum(state.step_time + dt / turn.duration(), 1);
    out.step_angle = state.step_angle;
    out.step_phase = turn.done_at(state.step_time);
    if (planted) state.twist -= state.step_angle * (out.step_phase - before);
    if (state.step_time >= 1) state.step_angle = state.step_time = 0;
  }
  if (planted) state.twist = clamp(state.twist, -most, most);
  admit(state);
  out.twist = state.twist;
  settle(out);
  return out;
}

}  // namespace aimstep
