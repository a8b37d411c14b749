// The dive (P): a launch, a flight and a landing. It asks for velocities; the mover alone moves.
#pragma once

#include <array>
#include <cstdint>

#include "aimstep/core/angles.hpp"
#include "aimstep/core/faults.hpp"
#include "aimstep/core/time.hpp"
#include "aimstep/core/validate.hpp"
#include "aimstep/core/values.hpp"

namespace aimstep {

enum class DiveRefusal : std::uint8_t {
  none,
  already_diving,
  airborne,
  prone,
  interrupted,
  no_room
};
constexpr auto enum_names(DiveRefusal /*tag*/) {
  return std::array{"none", "already_diving", "airborne", "prone", "interrupted", "no_room"};
}

/// Only `landed` leaves the body prone; the other ends (O) keep the stance and the velocity.
enum class DiveEnd : std::uint8_t { none, landed, timed_out, teleported, interrupted };
constexpr auto enum_names(DiveEnd /*tag*/) {
  return std::array{"none", "landed", "timed_out", "teleported", "interrupted"};
}

template <class T = float>
struct DiveConfig {
  Real<T> horizontal_speed = 5.8;
  Real<T> up_speed = 3.3;
  Real<T> hold_time = 0.4;     ///< the dive clip stops here
  Real<T> ground_delay = 0.1;  ///< being grounded starts the landing only after more than this
  Real<T> landing_duration = 0.667;
  Real<T> time_out = 5;        ///< for each phase, while there is no contact
  Real<T> slide_friction = 0;  ///< 0: contact stops the body dead, as published

  template <class F>
  static constexpr void fields(F&& f) {
    using S = DiveConfig;
    f("horizontal_speed", &S::horizontal_speed, {"m/s", Evidence::prototype, between(0, 50)});
    f("up_speed", &S::up_speed, {"m/s", Evidence::prototype, between(0, 50)});
    f("hold_time", &S::hold_time, {"s", Evidence::prototype, between(0, 10)});
    f("ground_delay", &S::ground_delay, {"s", Evidence::prototype, between(0, 1)});
    f("landing_duration", &S::landing_duration, {"s", Evidence::prototype, between(0, 10)});
    f("time_out", &S::time_out, {"s", Evidence::ours, between(0.1, 600)});
    f("slide_friction", &S::slide_friction, {"m/s^2", Evidence::ours, between(0, 1000)});
  }

  Validation broken_rule() const {
    if (time_out <= ground_delay) return ConfigError{"time_out", "must be above ground_delay"};
    return {};
  }
};

template <class T = float>
struct DiveState {
  DivePhase phase = DivePhase::none;
  bool contact = false;
  Real<T> yaw = 0;  ///< of the last dive's direction
  Real<T> blend = 0.5;
  std::int64_t phase_start = 0;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = DiveState;
    f("phase", &S::phase);
    f("contact", &S::contact);
    f("yaw", &S::yaw, {"rad"});
    f("blend", &S::blend, {""});
    f("phase_start", &S::phase_start, {"ticks"});
  }
};

template <class T = float>
struct DiveInput {
  bool requested = false;
  Vec3<T> direction{};  ///< of any length; zero means the actor's forward
  Real<T> actor_yaw = 0;
  Stance stance = Stance::stand;
  Vec3<T> velocity{};  ///< the mover's last report, as are the next two
  bool grounded = true;
  bool landed = false;
  bool teleported = false;
  bool interrupted = false;  ///< by the game: a ragdoll, a vehicle, death
  bool room_to_lie = true;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = DiveInput;
    f("requested", &S::requested);
    f("direction", &S::direction, {""});
    f("actor_yaw", &S::actor_yaw, {"rad"});
    f("stance", &S::stance);
    f("velocity", &S::velocity, {"m/s"});
    f("grounded", &S::grounded);
    f("landed", &S::landed);
    f("teleported", &S::teleported);
    f("interrupted", &S::interrupted);
    f("room_to_lie", &S::room_to_lie, AddedIn(2));
  }
};

template <class T = float>
struct DiveOutput {
  DivePhase phase = DivePhase::none;
  DiveRefusal refusal = DiveRefusal::none;
  DiveEnd end = DiveEnd::none;  ///< this and the next four hold for one tick
  bool launched = false;
  bool began_landing = false;
  bool stopped = false;        ///< contact took all of the velocity
  bool sets_velocity = false;  ///< a launch, slide or stop: give the mover `velocity`
  Vec3<T> velocity{};
  Real<T> yaw = 0;      ///< of the last dive's direction
  Real<T> blend = 0.5;  ///< 0 and 1 back, 0.25 left, 0.5 front, 0.75 right
  Real<T> phase_time = 0;
  Real<T> clip_time = 0;  ///< in the phase's clip
  Real<T> play_rate = 0;
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = DiveOutput;
    f("phase", &S::phase);
    f("refusal", &S::refusal);
    f("end", &S::end);
    f("launched", &S::launched);
    f("began_landing", &S::began_landing);
    f("stopped", &S::stopped);
    f("sets_velocity", &S::sets_velocity);
    f("velocity", &S::velocity, {"m/s", Evidence::prototype});
    f("yaw", &S::yaw, {"rad"});
    f("blend", &S::blend, {"", Evidence::prototype});
    f("phase_time", &S::phase_time, {"s"});
    f("clip_time", &S::clip_time, {"s"});
    f("play_rate", &S::play_rate, {"", Evidence::prototype});
    f("faults", &S::faults);
  }
};

template <class T>
Real<T> dive_blend(Real<T> actor_yaw, RealArg<T> direction_yaw) {
  return (wrap(direction_yaw - actor_yaw) + pi) / two_pi;
}

namespace detail {

template <class T>
DiveRefusal dive_refusal(const DiveState<T>& state, const DiveInput<T>& input) {
  if (state.phase != DivePhase::none) return DiveRefusal::already_diving;
  if (input.interrupted || input.teleported) return DiveRefusal::interrupted;
  if (!input.grounded) return DiveRefusal::airborne;
  if (input.stance == Stance::prone) return DiveRefusal::prone;
  return input.room_to_lie ? DiveRefusal::none : DiveRefusal::no_room;
}

template <class T>
void dive_launch(DiveState<T>& state, const DiveConfig<T>& config, const DiveInput<T>& input,
                 Tick tick, DiveOutput<T>& out) {
  const Vec3<T> direction = normalize_or(flat(input.direction), direction_of(input.actor_yaw, 0));
  const Real<T> yaw = yaw_of(direction);
  state = {DivePhase::diving, false, yaw, dive_blend(input.actor_yaw, yaw), tick.index};
  out.launched = true;
  out.sets_velocity = true;
  out.velocity = direction * config.horizontal_speed + Vec3<T>{0, 0, config.up_speed};
}

template <class T>
void dive_touch_down(DiveState<T>& state, const DiveConfig<T>& config, const DiveInput<T>& input,
                     Tick tick, DiveOutput<T>& out) {
  if (state.phase == DivePhase::diving) {
    // The microsecond keeps the comparison strict however the delay was rounded.
    const bool delay_over =
        seconds_of<T>(tick.index - state.phase_start, tick.rate) > config.ground_delay + 1e-6;
    out.began_landing = input.landed || (input.grounded && delay_over);
    if (!out.began_landing) return;
    state.phase = DivePhase::landing;
    state.phase_start = tick.index;
  }
  if (!input.grounded) return;
  if (config.slide_friction > 0) {
    const Vec3<T> slide = flat(input.velocity);
    const Real<T> speed = length(slide) - config.slide_friction / tick.rate;
    out.sets_velocity = !state.contact || length(slide) > 0;
    out.stopped = out.sets_velocity && speed <= negligible_length;
    if (speed > negligible_length) out.velocity = clamp_length(slide, speed);
  } else if (!state.contact) {
    out.sets_velocity = true;
    out.stopped = true;
  }
  state.contact = true;
}

template <class T>
DiveEnd dive_continue(DiveState<T>& state, const DiveConfig<T>& config, const DiveInput<T>& input,
                      Tick tick, DiveOutput<T>& out) {
  if (input.interrupted) return DiveEnd::interrupted;
  if (input.teleported) return DiveEnd::teleported;
  dive_touch_down(state, config, input, tick, out);
  const Real<T> limit = state.contact ? config.landing_duration : config.time_out;
  if (tick.index - state.phase_start < ticks_of(limit, tick.rate)) return DiveEnd::none;
  return state.contact ? DiveEnd::landed : DiveEnd::timed_out;
}

}  // namespace detail

/// Call it before the mover, with the mover's report from the tick before.
template <class T>
DiveOutput<T> step(DiveState<T>& state, const DiveConfig<T>& config, DiveInput<T> input,
                   Tick tick) {
  DiveOutput<T> out;
  out.faults.bad_input = !admit(input) || !is_valid(tick);
  if (out.faults.bad_input) return out;

  if (input.requested) out.refusal = detail::dive_refusal(state, input);
  if (state.phase != DivePhase::none) {
    out.end = detail::dive_continue(state, config, input, tick, out);
    if (out.end != DiveEnd::none) state.phase = DivePhase::none;
  } else if (input.requested && out.refusal == DiveRefusal::none) {
    detail::dive_launch(state, config, input, tick, out);
  }

  out.phase = state.phase;
  out.yaw = state.yaw;
  out.blend = state.blend;
  if (state.phase != DivePhase::none) {
    const std::int64_t elapsed = tick.index - state.phase_start;
    const Real<T> clip_end =
        state.phase == DivePhase::diving ? config.hold_time : config.landing_duration;
    const bool playing = elapsed < ticks_of(clip_end, tick.rate);
    out.phase_time = seconds_of<T>(elapsed, tick.rate);
    out.clip_time = playing ? out.phase_time : clip_end;
    out.play_rate = playing ? 1 : 0;
  }
  settle(out);
  return out;
}

}  // namespace aimstep
