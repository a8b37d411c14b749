// The reticle (R): a fixed centre mark, a follow mark over the weapon's target, and outer ticks.
// Lengths are in interface units from the screen's centre, x right and y up.
#pragma once

#include <cstddef>
#include <cstdint>

#include "aimstep/aim/projection.hpp"
#include "aimstep/core/blend.hpp"
#include "aimstep/core/bounded_array.hpp"
#include "aimstep/core/faults.hpp"

namespace aimstep {

inline constexpr std::size_t max_reticle_ticks = 8;

enum class ReticleVisibility : std::uint8_t { shown, when_ready, hidden };

constexpr auto enum_names(ReticleVisibility /*tag*/) {
  return std::array{"shown", "when_ready", "hidden"};
}

template <class T = float>
struct ReticleTick {
  std::uint32_t resource = 0;    ///< the game's key for its sprite
  Real<T> layout_angle_deg = 0;  ///< clockwise from straight up
  Real<T> sprite_rotation_deg = 0;
  Real<T> outline = 1;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = ReticleTick;
    f("resource", &S::resource);
    f("layout_angle_deg", &S::layout_angle_deg, {"deg", Evidence::ours, between(-360, 360)});
    f("sprite_rotation_deg", &S::sprite_rotation_deg, {"deg", Evidence::ours, between(-360, 360)});
    f("outline", &S::outline, {"interface units", Evidence::ours, between(0, 20)});
  }
};

/// The defaults are the game's profile 0, whose ticks are ours.
template <class T = float>
struct ReticleConfig {
  Real<T> base = 32;
  Real<T> padding = 0;
  Real<T> normalization = 100;
  Real<T> endpoint = 0.75;
  Vec2<T> layout_center{};  ///< the ticks spread about this
  BoundedArray<ReticleTick<T>, max_reticle_ticks> ticks{
      {0, 0, 0}, {0, 90, 90}, {0, 180, 180}, {0, 270, 270}};
  ReticleVisibility center_mark = ReticleVisibility::shown;
  ReticleVisibility follow_mark = ReticleVisibility::when_ready;
  ReticleVisibility outer_ticks = ReticleVisibility::when_ready;
  bool fallback = false;  ///< stands in for a profile that is not known

  template <class F>
  static constexpr void fields(F&& f) {
    using S = ReticleConfig;
    f("base", &S::base, {"interface units", Evidence::recovered, between(0, 500)});
    f("padding", &S::padding, {"interface units", Evidence::recovered, between(0, 500)});
    f("normalization", &S::normalization,
      {"interface units", Evidence::recovered, between(0.001, 1000)});
    f("endpoint", &S::endpoint, {"", Evidence::recovered, between(0, 10)});
    f("layout_center", &S::layout_center, {"interface units", Evidence::ours, between(-500, 500)});
    f("ticks", &S::ticks);
    f("center_mark", &S::center_mark);
    f("follow_mark", &S::follow_mark);
    f("outer_ticks", &S::outer_ticks);
    f("fallback", &S::fallback, {"", Evidence::prototype});
  }
};

/// Profiles 0 and 9 are known (R). Any other gives the two marks alone, flagged as a fallback (P).
template <class T = float>
ReticleConfig<T> reticle_profile(std::uint32_t number) {
  if (number == 9) return {16, 10, 64, 0.25, {}, {{0, 90, 90}, {0, 180, 180}, {0, 270, 270}}};
  ReticleConfig<T> config;
  if (number != 0) {
    config.ticks.clear();
    config.fallback = true;
  }
  return config;
}

template <class T = float>
struct ReticleState {
  Real<T> multiplier = 1;

  template <class F>
  static constexpr void fields(F&& f) {
    f("multiplier", &ReticleState::multiplier);
  }
};

template <class T = float>
struct ReticleInput {
  Projection<T> target{};  ///< `project` of a valid snapshot's swayed target, else the default
  bool ready = false;
  Real<T> multiplier_goal = 1;  ///< what feeds this in the game is not known

  template <class F>
  static constexpr void fields(F&& f) {
    f("target", &ReticleInput::target);
    f("ready", &ReticleInput::ready);
    f("multiplier_goal", &ReticleInput::multiplier_goal);
  }
};

template <class T = float>
struct ReticleLayout {
  Real<T> deviation = 0;  ///< along the farther axis, not Euclidean
  Real<T> extent = 0;
  Real<T> response = 1;  ///< what this drives in the game is not known

  template <class F>
  static constexpr void fields(F&& f) {
    f("deviation", &ReticleLayout::deviation, {"interface units", Evidence::recovered});
    f("extent", &ReticleLayout::extent, {"interface units", Evidence::recovered});
    f("response", &ReticleLayout::response, {"", Evidence::recovered});
  }
};

/// Draw the ticks, then the follow mark, then the centre (P).
template <class T = float>
struct ReticleOutput {
  Vec2<T> follow{};
  ReticleLayout<T> layout{};
  bool center_shown = false;
  bool follow_shown = false;
  bool ticks_shown = false;
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = ReticleOutput;
    f("follow", &S::follow, {"interface units"});
    f("layout", &S::layout);
    f("center_shown", &S::center_shown);
    f("follow_shown", &S::follow_shown);
    f("ticks_shown", &S::ticks_shown);
    f("faults", &S::faults);
  }
};

template <class T>
ReticleLayout<T> reticle_layout(const ReticleConfig<T>& config, RealArg<T> multiplier,
                                const Vec2<T>& follow) {
  const Real<T> deviation = maximum(abs(follow.x), abs(follow.y));
  const Real<T> extent = maximum(config.base * multiplier, deviation + config.padding);
  const Real<T> t = clamp(extent / config.normalization, 0, 1);
  return {deviation, extent, (1 - t) + t * config.endpoint};
}

/// Where to draw `config.ticks[index]`.
template <class T>
Vec2<T> reticle_tick_position(const ReticleConfig<T>& config, std::size_t index,
                              RealArg<T> extent) {
  const SinCos<T> around = sin_cos(radians(config.ticks[index].layout_angle_deg));
  return config.layout_center + Vec2<T>{around.sin, around.cos} * extent;
}

/// The prototype steps this at 1/60 s (P).
template <class T>
ReticleOutput<T> step(ReticleState<T>& state, const ReticleConfig<T>& config, ReticleInput<T> input,
                      RealArg<T> dt) {
  ReticleOutput<T> out;
  out.faults.bad_input = !admit(input, dt);
  if (out.faults.bad_input) return out;

  state.multiplier = smooth(state.multiplier, input.multiplier_goal, 30, dt);
  const auto shows = [&](ReticleVisibility rule) {
    return rule == ReticleVisibility::shown ||
           (rule == ReticleVisibility::when_ready && input.ready);
  };
  if (input.target.in_front) out.follow = input.target.position;
  out.layout = reticle_layout(config, state.multiplier, out.follow);
  out.center_shown = shows(config.center_mark);
  out.follow_shown = shows(config.follow_mark) && input.target.in_front;
  out.ticks_shown = shows(config.outer_ticks) && !config.ticks.empty();
  settle(out);
  return out;
}

}  // namespace aimstep
