// A slide out of a sprint. Its times and speeds are D, and their reading is O: the speed falls
// evenly from the sprint's to the slide's, over the slide's time.
#pragma once

#include <array>
#include <cstdint>

#include "aimstep/core/angles.hpp"
#include "aimstep/locomotion/walk.hpp"

namespace aimstep {

enum class SlideRefusal : std::uint8_t { none, too_slow, airborne, exhausted, interrupted };
constexpr auto enum_names(SlideRefusal /*tag*/) {
  return std::array{"none", "too_slow", "airborne", "exhausted", "interrupted"};
}

enum class SlideEnd : std::uint8_t { none, finished, blocked, airborne, cancelled, interrupted };
constexpr auto enum_names(SlideEnd /*tag*/) {
  return std::array{"none", "finished", "blocked", "airborne", "cancelled", "interrupted"};
}

template <class T = float>
struct SlidePace {
  Real<T> duration = 0.5;
  Real<T> end_speed = 3;

  template <class F>
  static constexpr void fields(F&& f) {
    f("duration", &SlidePace::duration, {"s", Evidence::datamined, between(0.01, 10)});
    f("end_speed", &SlidePace::end_speed, {"m/s", Evidence::ours, between(0, 20)});
  }
};

template <class T = float>
struct SlideConfig {
  bool enabled = false;
  SlidePace<T> level{0.5, 3};
  SlidePace<T> uphill{0.1, 2.9};
  SlidePace<T> downhill{1, 3.6};
  Real<T> full_slope_deg = 20;  ///< gentler slopes lie between their pace and the level's
  Real<T> min_speed = 4;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = SlideConfig;
    f("enabled", &S::enabled);
    f("level", &S::level);
    f("uphill", &S::uphill);
    f("downhill", &S::downhill);
    f("full_slope_deg", &S::full_slope_deg, {"deg", Evidence::ours, between(1, 80)});
    f("min_speed", &S::min_speed, {"m/s", Evidence::ours, between(0.1, 20)});
  }
};

template <class T = float>
struct SlideState {
  bool sliding = false;
  Real<T> yaw = 0;  ///< of its direction
  Real<T> phase = 0;
  Real<T> entry_speed = 0;
  Real<T> speed = 0;  ///< that the last step asked for

  template <class F>
  static constexpr void fields(F&& f) {
    using S = SlideState;
    f("sliding", &S::sliding);
    f("yaw", &S::yaw, {"rad"});
    f("phase", &S::phase, {""});
    f("entry_speed", &S::entry_speed, {"m/s"});
    f("speed", &S::speed, {"m/s"});
  }
};

template <class T = float>
struct SlideInput {
  bool requested = false;  ///< in this tick
  Vec3<T> velocity{};      ///< the mover's last report, as are the next two; over the ground
  bool grounded = true;
  Vec3<T> ground_normal = Vec3<T>::up();
  bool exhausted = false;    ///< refuses a slide, and ends none
  bool cancelled = false;    ///< by the player: a jump, a dive, another stance
  bool interrupted = false;  ///< by the game

  template <class F>
  static constexpr void fields(F&& f) {
    using S = SlideInput;
    f("requested", &S::requested);
    f("velocity", &S::velocity, {"m/s"});
    f("grounded", &S::grounded);
    f("ground_normal", &S::ground_normal, {""});
    f("exhausted", &S::exhausted);
    f("cancelled", &S::cancelled);
    f("interrupted", &S::interrupted);
  }
};

template <class T = float>
struct SlideOutput {
  ScriptedMove<T> move{};  ///< for the walk; it is `playing` throughout a slide
  bool started = false;    ///< this and the next two hold for one tick
  SlideEnd end = SlideEnd::none;
  SlideRefusal refusal = SlideRefusal::none;
  Real<T> phase = 0;  ///< 0..1, after this tick's move
  Real<T> yaw = 0;
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = SlideOutput;
    f("move", &S::move);
    f("started", &S::started);
    f("end", &S::end);
    f("refusal", &S::refusal);
    f("phase", &S::phase, {""});
    f("yaw", &S::yaw, {"rad"});
    f("faults", &S::faults);
  }
};

namespace detail {

template <class T>
SlideRefusal slide_refusal(const SlideConfig<T>& config, const SlideInput<T>& input) {
  if (input.interrupted || input.cancelled) return SlideRefusal::interrupted;
  if (!input.grounded) return SlideRefusal::airborne;
  if (input.exhausted) return SlideRefusal::exhausted;
  const bool fast = length(flat(input.velocity)) >= config.min_speed;
  return fast ? SlideRefusal::none : SlideRefusal::too_slow;
}

template <class T>
SlideEnd slide_end(const SlideState<T>& state, const SlideInput<T>& input) {
  if (input.interrupted) return SlideEnd::interrupted;
  if (input.cancelled) return SlideEnd::cancelled;
  if (!input.grounded) return SlideEnd::airborne;
  if (dot(input.velocity, direction_of(state.yaw, 0)) < state.speed / 2) return SlideEnd::blocked;
  return state.phase >= 0.9999 ? SlideEnd::finished : SlideEnd::none;  // the sum's rounding
}

template <class T>
void advance_slide(SlideState<T>& state, const SlideConfig<T>& config, const SlideInput<T>& input,
                   Real<T> dt) {
  const Real<T> rise = detail::laid_on_ground(direction_of(state.yaw, 0), input.ground_normal).z;
  const Real<T> share = minimum(abs(rise) / sin(radians(config.full_slope_deg)), 1);
  const SlidePace<T>& sloped = rise > 0 ? config.uphill : config.downhill;
  const Real<T> before = state.phase;
  state.phase = minimum(before + dt / lerp(config.level.duration, sloped.duration, share), 1);
  // The speed at mid-step, so that it goes as far at any tick rate.
  state.speed = lerp(state.entry_speed, lerp(config.level.end_speed, sloped.end_speed, share),
                     (before + state.phase) / 2);
}

}  // namespace detail

/// Call it before the walk, with the walk's report from the tick before. It cannot be steered.
template <class T>
SlideOutput<T> step(SlideState<T>& state, const SlideConfig<T>& config, SlideInput<T> input,
                    RealArg<T> dt) {
  SlideOutput<T> out;
  out.faults.bad_input = !admit(input, dt);
  if (out.faults.bad_input) return out;

  if (dt > 0 && state.sliding) {
    out.end = detail::slide_end(state, input);
    if (out.end != SlideEnd::none) state = {};
  } else if (dt > 0 && config.enabled && input.requested) {
    out.refusal = detail::slide_refusal(config, input);
    out.started = out.refusal == SlideRefusal::none;
    if (out.started) state = {true, yaw_of(input.velocity), 0, length(flat(input.velocity))};
  }
  if (!state.sliding) return out;

  if (dt > 0) detail::advance_slide(state, config, input, dt);
  out.move = {true, direction_of(state.yaw, 0) * state.speed, true};
  out.phase = state.phase;
  out.yaw = state.yaw;
  settle(out);
  return out;
}

}  // namespace aimstep
