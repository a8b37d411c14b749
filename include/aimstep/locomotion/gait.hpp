// What an animation graph needs for walking: parameters (P) and blend weights (O).
#pragma once

#include <array>
#include <cstddef>

#include "aimstep/core/angles.hpp"
#include "aimstep/core/blend.hpp"
#include "aimstep/core/faults.hpp"

namespace aimstep {

template <class T = float>
struct GaitConfig {
  Real<T> max_speed = 6.4;           ///< the speed parameter reaches 1 at half of this
  Real<T> air_turn_threshold = 0.3;  ///< of the direction parameter
  Real<T> full_acceleration = 10;    ///< at which the acceleration parameter reaches 1
  Real<T> air_fade_rate = 8;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = GaitConfig;
    f("max_speed", &S::max_speed, {"m/s", Evidence::ours, between(0.1, 100)});
    f("air_turn_threshold", &S::air_turn_threshold, {"", Evidence::prototype, between(0, 1)});
    f("full_acceleration", &S::full_acceleration,
      {"m/s^2", Evidence::prototype, between(0.1, 1000)});
    f("air_fade_rate", &S::air_fade_rate, {"1/s", Evidence::ours, between(0.1, 1000)});
  }
};

template <class T = float>
struct GaitState {
  Real<T> last_speed = 0;
  Real<T> grounded_weight = 1;

  template <class F>
  static constexpr void fields(F&& f) {
    f("last_speed", &GaitState::last_speed, {"m/s"});
    f("grounded_weight", &GaitState::grounded_weight, {""});
  }
};

template <class T = float>
struct GaitInput {
  Real<T> speed = 0;
  Vec3<T> move_direction{};  ///< in the world, of any length; zero counts as forward
  Real<T> camera_yaw = 0;
  bool grounded = true;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = GaitInput;
    f("speed", &S::speed, {"m/s"});
    f("move_direction", &S::move_direction, {""});
    f("camera_yaw", &S::camera_yaw, {"rad"});
    f("grounded", &S::grounded);
  }
};

/// None is negative, and they sum to 1.
template <class T = float>
struct GaitWeights {
  Real<T> idle = 1;
  std::array<Real<T>, 8> directions{};  ///< 45 degrees apart: 0 forward, 2 right, 4 back, 6 left

  template <class F>
  static constexpr void fields(F&& f) {
    f("idle", &GaitWeights::idle, {""});
    f("directions", &GaitWeights::directions, {""});
  }
};

template <class T = float>
struct GaitOutput {
  Real<T> speed = 0;         ///< 0..1
  Real<T> direction = 0;     ///< -1..1 from the camera's forward, right positive
  Real<T> in_air_turn = 0;   ///< 0 or 1
  Real<T> acceleration = 0;  ///< 0..1
  GaitWeights<T> weights{};
  Real<T> air_weight = 0;  ///< of the air layer: 1 less the grounded weight
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = GaitOutput;
    f("speed", &S::speed, {"", Evidence::prototype});
    f("direction", &S::direction, {"", Evidence::prototype});
    f("in_air_turn", &S::in_air_turn, {"", Evidence::prototype});
    f("acceleration", &S::acceleration, {"", Evidence::prototype});
    f("weights", &S::weights);
    f("air_weight", &S::air_weight, {""});
    f("faults", &S::faults);
  }
};

/// The two directions either side share `speed`, linearly in angle; idle takes the rest.
template <class T>
GaitWeights<T> gait_weights(Real<T> speed, RealArg<T> direction) {
  const Real<T> moving = clamp(speed, 0, 1);
  const Real<T> eighths = clamp(direction, -1, 1) * 4 + 8;
  const auto before = static_cast<std::size_t>(to_integer(eighths));
  const Real<T> share = eighths - before;
  GaitWeights<T> weights{1 - moving};
  weights.directions[before % 8] = moving * (1 - share);
  weights.directions[(before + 1) % 8] = moving * share;
  return weights;
}

template <class T>
GaitOutput<T> step(GaitState<T>& state, const GaitConfig<T>& config, GaitInput<T> input,
                   RealArg<T> dt) {
  GaitOutput<T> out;
  out.faults.bad_input = !admit(input, dt);
  if (out.faults.bad_input) return out;

  out.speed = clamp(input.speed / config.max_speed * 2, 0, 1);
  if (length(flat(input.move_direction)) > negligible_length) {
    out.direction = wrap(yaw_of(input.move_direction) - input.camera_yaw) / pi;
  }
  out.in_air_turn = !input.grounded && abs(out.direction) > config.air_turn_threshold ? 1 : 0;
  out.weights = gait_weights(out.speed, out.direction);
  if (dt > 0) {
    out.acceleration =
        clamp(abs(input.speed - state.last_speed) / dt / config.full_acceleration, 0, 1);
    state.last_speed = input.speed;
    state.grounded_weight =
        approach(state.grounded_weight, input.grounded ? 1 : 0, config.air_fade_rate, dt);
  }
  out.air_weight = 1 - state.grounded_weight;
  settle(out);
  return out;
}

}  // namespace aimstep
