// A mechanic of the game's own: a short burst of speed, and then a wait.
#pragma once

#include <aimstep/character/input.hpp>
#include <aimstep/core/time.hpp>
#include <cstdint>

namespace game {

using aimstep::between;
using aimstep::Evidence;
using aimstep::Real;
using aimstep::Vec3;

struct DashConfig {
  Real<float> speed = 15;
  Real<float> duration = 0.2;
  Real<float> cooldown = 1;  ///< from its end

  template <class F>
  static constexpr void fields(F&& f) {
    f("speed", &DashConfig::speed, {"m/s", Evidence::ours, between(0, 100)});
    f("duration", &DashConfig::duration, {"s", Evidence::ours, between(0, 10)});
    f("cooldown", &DashConfig::cooldown, {"s", Evidence::ours, between(0, 60)});
  }
};

struct DashState {
  std::int64_t end = 0;  ///< the first tick after it
  std::int64_t ready = 0;
  Vec3<> direction{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("end", &DashState::end, {"ticks"});
    f("ready", &DashState::ready, {"ticks"});
    f("direction", &DashState::direction);
  }
};

struct DashInput {
  bool dash = false;

  template <class F>
  static constexpr void fields(F&& f) {
    f("dash", &DashInput::dash);
  }
};

/// A dash goes the way that the character looks as it starts.
inline aimstep::ScriptedMove<> step(DashState& state, const DashConfig& config, DashInput input,
                                    Real<float> yaw, aimstep::Tick tick) {
  if (input.dash && tick.index >= state.ready) {
    state.direction = aimstep::direction_of(yaw, 0);
    state.end = tick.index + ticks_of(config.duration, tick.rate);
    state.ready = state.end + ticks_of(config.cooldown, tick.rate);
  }
  return {tick.index < state.end, state.direction * config.speed};
}

}  // namespace game
