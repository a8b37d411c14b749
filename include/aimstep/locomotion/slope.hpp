// What ground that can be stood on does when it is steep (O): it slows a walk, and starts a slide.
#pragma once

#include "aimstep/core/angles.hpp"
#include "aimstep/core/blend.hpp"
#include "aimstep/core/faults.hpp"

namespace aimstep {

/// A scale on speed, by the angle at which the walk climbs or descends. It is 1 up to `start_deg`,
/// `end_scale` from `end_deg` on, and linear between.
template <class T = float>
struct SlopeCurve {
  Real<T> start_deg = 0;
  Real<T> end_deg = 90;
  Real<T> end_scale = 1;

  bool is_used() const { return end_scale != 1; }

  Real<T> scale_at(Real<T> angle_deg) const {
    if (angle_deg <= start_deg) return 1;
    if (angle_deg >= end_deg) return end_scale;
    return lerp(Real<T>(1), end_scale, (angle_deg - start_deg) / (end_deg - start_deg));
  }

  template <class F>
  static constexpr void fields(F&& f) {
    f("start_deg", &SlopeCurve::start_deg, {"deg", Evidence::ours, between(0, 90)});
    f("end_deg", &SlopeCurve::end_deg, {"deg", Evidence::ours, between(0, 90)});
    f("end_scale", &SlopeCurve::end_scale, {"", Evidence::ours, between(0, 4)});
  }
};

template <class T = float>
struct SlopeSlideConfig {
  bool enabled = false;
  Real<T> enter_deg = 45;  ///< ground this steep starts a slide, after `delay`
  Real<T> exit_deg = 40;   ///< ground less steep ends it, after `least_time`
  Real<T> delay = 0.3;
  Real<T> speed = 3;  ///< along the ground
  Real<T> least_time = 0.3;
  Real<T> stall_time = 0.2;  ///< this long with no footing, or no headway, ends it too

  template <class F>
  static constexpr void fields(F&& f) {
    using S = SlopeSlideConfig;
    f("enabled", &S::enabled);
    f("enter_deg", &S::enter_deg, {"deg", Evidence::datamined, between(1, 90)});
    f("exit_deg", &S::exit_deg, {"deg", Evidence::datamined, between(1, 90)});
    f("delay", &S::delay, {"s", Evidence::datamined, between(0, 10)});
    f("speed", &S::speed, {"m/s", Evidence::datamined, between(0.1, 50)});
    f("least_time", &S::least_time, {"s", Evidence::datamined, between(0, 10)});
    f("stall_time", &S::stall_time, {"s", Evidence::datamined, between(0, 10)});
  }
};

template <class T = float>
struct SlopeSlideState {
  bool sliding = false;
  Real<T> elapsed = 0;  ///< of the slide, or before it of the delay
  Real<T> stalled = 0;  ///< since the slide last had footing and headway
  Vec3<T> downhill{};   ///< level and unit; kept where the ground flattens

  template <class F>
  static constexpr void fields(F&& f) {
    using S = SlopeSlideState;
    f("sliding", &S::sliding);
    f("elapsed", &S::elapsed, {"s"});
    f("stalled", &S::stalled, {"s"});
    f("downhill", &S::downhill, {""});
  }
};

template <class T = float>
struct SlopeSlideInput {
  bool grounded = false;
  Vec3<T> ground_normal = Vec3<T>::up();
  Vec3<T> velocity{};  ///< of the last step, after collisions

  template <class F>
  static constexpr void fields(F&& f) {
    f("grounded", &SlopeSlideInput::grounded);
    f("ground_normal", &SlopeSlideInput::ground_normal, {""});
    f("velocity", &SlopeSlideInput::velocity, {"m/s"});
  }
};

template <class T = float>
struct SlopeSlideOutput {
  bool sliding = false;
  Vec3<T> velocity{};  ///< to aim for: level, and as long as the speed along the ground
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("sliding", &SlopeSlideOutput::sliding);
    f("velocity", &SlopeSlideOutput::velocity, {"m/s"});
    f("faults", &SlopeSlideOutput::faults);
  }
};

namespace detail {

template <class T>
void advance_slope_slide(SlopeSlideState<T>& state, const SlopeSlideConfig<T>& config,
                         const SlopeSlideInput<T>& input, Real<T> dt) {
  const auto is_over = [](Real<T> elapsed, Real<T> time) { return elapsed >= time - 1e-6; };
  const Real<T> slope_deg = 90 - degrees(pitch_of(input.ground_normal));
  const Real<T> least_deg =
      state.sliding ? minimum(config.exit_deg, config.enter_deg) : config.enter_deg;
  const bool steep = input.grounded && slope_deg >= least_deg;
  if (state.sliding) {
    const bool headway = input.grounded && dot(input.velocity, state.downhill) > config.speed / 4;
    state.stalled = headway ? Real<T>(0) : state.stalled + dt;
    const bool ends =
        (input.grounded && !steep) || (!headway && is_over(state.stalled, config.stall_time));
    if (ends && is_over(state.elapsed, config.least_time)) state = {};
  } else if (steep && is_over(state.elapsed, config.delay)) {
    state = {true};
  } else if (input.grounded && !steep) {
    state = {};
  }
  if (state.sliding || steep) state.elapsed += dt;
  if (state.sliding && steep)
    state.downhill = normalize_or(flat(input.ground_normal), state.downhill);
}

}  // namespace detail

/// The delay pauses in the air, so that hopping does not put a slide off for ever. A slide that a
/// wall or a gully holds up ends, which gives the player the delay to get out in.
template <class T>
SlopeSlideOutput<T> step(SlopeSlideState<T>& state, const SlopeSlideConfig<T>& config,
                         SlopeSlideInput<T> input, RealArg<T> dt) {
  if (!admit(input, dt)) return rejected<SlopeSlideOutput<T>>();
  if (!config.enabled) {
    state = {};
  } else if (dt > 0) {
    detail::advance_slope_slide(state, config, input, dt);
  }
  SlopeSlideOutput<T> out{state.sliding};
  if (state.sliding) out.velocity = state.downhill * config.speed;
  settle(out);
  return out;
}

}  // namespace aimstep
