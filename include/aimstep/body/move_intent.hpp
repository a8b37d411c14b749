// Move intent (P): where the player last asked to go, which need not be where the body is going.
#pragma once

#include <cstdint>

#include "aimstep/core/angles.hpp"
#include "aimstep/core/faults.hpp"
#include "aimstep/core/time.hpp"

namespace aimstep {

template <class T = float>
struct MoveIntentConfig {
  Real<T> recent_window = 0.1;  ///< a younger wish counts as a recent move
  Real<T> dive_window = 0.15;   ///< a younger wish steers a dive

  template <class F>
  static constexpr void fields(F&& f) {
    using S = MoveIntentConfig;
    f("recent_window", &S::recent_window, {"s", Evidence::prototype, between(0, 1)});
    f("dive_window", &S::dive_window, {"s", Evidence::prototype, between(0, 1)});
  }
};

template <class T = float>
struct MoveIntentState {
  bool held = false;  ///< false once the input has ended, which makes `tick` meaningless
  Vec3<T> direction = Vec3<T>::forward();
  std::int64_t tick = 0;  ///< of the last non-zero wish

  template <class F>
  static constexpr void fields(F&& f) {
    using S = MoveIntentState;
    f("held", &S::held);
    f("direction", &S::direction, {""});
    f("tick", &S::tick, {"ticks"});
  }
};

template <class T = float>
struct MoveIntentInput {
  Vec2<T> move{};  ///< right, forward; after any dead zone. Zero ends the input.
  Real<T> control_yaw = 0;
  bool sampled = true;  ///< false if no input arrived for this tick: the last wish just ages

  template <class F>
  static constexpr void fields(F&& f) {
    using S = MoveIntentInput;
    f("move", &S::move, {""});
    f("control_yaw", &S::control_yaw, {"rad"});
    f("sampled", &S::sampled);
  }
};

template <class T = float>
struct MoveIntentOutput {
  Vec3<T> wish{};                          ///< this tick's: level, and as long as `move`
  Vec3<T> direction = Vec3<T>::forward();  ///< unit, of the last non-zero wish
  bool recent = false;
  bool steers_dive = false;
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = MoveIntentOutput;
    f("wish", &S::wish, {"", Evidence::prototype});
    f("direction", &S::direction, {""});
    f("recent", &S::recent);
    f("steers_dive", &S::steers_dive);
    f("faults", &S::faults);
  }
};

template <class T>
MoveIntentOutput<T> step(MoveIntentState<T>& state, const MoveIntentConfig<T>& config,
                         MoveIntentInput<T> input, Tick tick) {
  MoveIntentOutput<T> out;
  out.faults.bad_input = !admit(input) || !is_valid(tick);
  if (out.faults.bad_input) return out;

  if (input.sampled) {
    state.held = length(input.move) > negligible_length;
    if (state.held) {
      out.wish = move_wish(input.move, input.control_yaw);
      state.direction = normalize_or(out.wish, state.direction);
      state.tick = tick.index;
    }
  }
  const std::int64_t age = tick.index - state.tick;
  out.direction = state.direction;
  out.recent = state.held && age < ticks_of(config.recent_window, tick.rate);
  out.steers_dive = state.held && age < ticks_of(config.dive_window, tick.rate);
  settle(out);
  return out;
}

}  // namespace aimstep
