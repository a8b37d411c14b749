// Finds the plane that a lying body rests on, from five rays (O).
#pragma once

#include <optional>

#include "aimstep/core/angles.hpp"
#include "aimstep/core/blend.hpp"
#include "aimstep/scene/query.hpp"

namespace aimstep {

/// The default is level and passes through the feet.
template <class T = float>
struct GroundPlane {
  Vec3<T> normal = Vec3<T>::up();  ///< in the world
  Real<T> height = 0;              ///< straight above the feet

  template <class F>
  static constexpr void fields(F&& f) {
    f("normal", &GroundPlane::normal, {""});
    f("height", &GroundPlane::height, {"m"});
  }
};

template <class T = float>
struct SlopeFitConfig {
  bool enabled = false;
  Real<T> half_length = 0.7;  ///< from the middle ray to those ahead and behind
  Real<T> half_width = 0.3;
  Real<T> probe_height = 0.7;  ///< the rays run from this far above the feet to as far below
  Real<T> limit_deg = 40;
  Real<T> rate = 10;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = SlopeFitConfig;
    f("enabled", &S::enabled);
    f("half_length", &S::half_length, {"m", Evidence::ours, between(0.01, 5)});
    f("half_width", &S::half_width, {"m", Evidence::ours, between(0.01, 5)});
    f("probe_height", &S::probe_height, {"m", Evidence::ours, between(0.01, 5)});
    f("limit_deg", &S::limit_deg, {"deg", Evidence::ours, between(0, 80)});
    f("rate", &S::rate, {"1/s", Evidence::ours, between(0.1, 1000)});
  }
};

template <class T = float>
struct SlopeFitState {
  Vec2<T> gradient{};  ///< rise per metre along the world's X and Y
  Real<T> height = 0;

  template <class F>
  static constexpr void fields(F&& f) {
    f("gradient", &SlopeFitState::gradient, {""});
    f("height", &SlopeFitState::height, {"m"});
  }
};

template <class T = float>
struct SlopeFitInput {
  Vec3<T> feet{};
  Real<T> yaw = 0;     ///< along which the body lies
  bool lying = false;  ///< false asks the scene nothing, and eases back to level
  QueryFilter filter{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("feet", &SlopeFitInput::feet, world_position);
    f("yaw", &SlopeFitInput::yaw, {"rad"});
    f("lying", &SlopeFitInput::lying);
    f("filter", &SlopeFitInput::filter);
  }
};

template <class T = float>
struct SlopeFitOutput {
  GroundPlane<T> ground{};
  bool found = false;  ///< there is ground under the middle of the body
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("ground", &SlopeFitOutput::ground);
    f("found", &SlopeFitOutput::found);
    f("faults", &SlopeFitOutput::faults);
  }
};

namespace detail {

template <class T, class Scene>
std::optional<SlopeFitState<T>> probe_slope(const SlopeFitConfig<T>& config,
                                            const SlopeFitInput<T>& input, Scene& scene,
                                            Faults& faults) {
  const auto height_at = [&](const Vec3<T>& offset) -> std::optional<Real<T>> {
    const Vec3<T> point = input.feet + offset;
    const Vec3<T> rise = Vec3<T>::up() * config.probe_height;
    const SceneHit<T> hit =
        checked_sweep(scene, Sweep<T>{point + rise, point - rise, input.filter}, faults);
    if (!hit.hit || hit.started_inside) return {};
    return config.probe_height * (1 - 2 * hit.fraction);
  };
  const std::optional<Real<T>> middle = height_at({});
  if (!middle) return {};

  // Over an edge or into a wall one end finds nothing, and the other decides with the middle.
  const auto gradient_along = [&](const Vec3<T>& direction, Real<T> extent) {
    const std::optional<Real<T>> ahead = height_at(direction * extent);
    const std::optional<Real<T>> behind = height_at(direction * -extent);
    const Real<T> run = ahead && behind ? 2 * extent : extent;
    return Vec2<T>{direction.x, direction.y} *
           ((ahead.value_or(*middle) - behind.value_or(*middle)) / run);
  };
  const Vec3<T> forward = direction_of(input.yaw, 0);
  const Vec2<T> along = gradient_along(forward, config.half_length);
  const Vec2<T> across = gradient_along(right_of(forward), config.half_width);
  SlopeFitState<T> fit{clamp_length(along + across, tan(radians(config.limit_deg))), *middle};
  admit(fit);  // the scene's answers, worked into the smoothers' input
  return fit;
}

template <class T>
SlopeFitState<T> eased_slope(const SlopeFitState<T>& from, const SlopeFitState<T>& goal,
                             Real<T> rate, Real<T> dt) {
  return {{smooth(from.gradient.x, goal.gradient.x, rate, dt),
           smooth(from.gradient.y, goal.gradient.y, rate, dt)},
          smooth(from.height, goal.height, rate, dt)};
}

template <class T>
GroundPlane<T> plane_of(const SlopeFitState<T>& slope) {
  const Vec3<T> normal{-slope.gradient.x, -slope.gradient.y, 1};
  return {normal / length(normal), slope.height};
}

}  // namespace detail

template <class T, class Scene>
SlopeFitOutput<T> step(SlopeFitState<T>& state, const SlopeFitConfig<T>& config,
                       SlopeFitInput<T> input, RealArg<T> dt, Scene& scene) {
  if (!admit(input, dt)) return rejected<SlopeFitOutput<T>>();
  SlopeFitOutput<T> out;
  std::optional<SlopeFitState<T>> fit;
  if (config.enabled && input.lying) fit = detail::probe_slope(config, input, scene, out.faults);
  out.found = fit.has_value();

  const SlopeFitState<T> goal = fit.value_or(SlopeFitState<T>{});
  if (dt > 0) state = detail::eased_slope(state, goal, config.rate, dt);
  out.ground = detail::plane_of(state);
  settle(out);
  return out;
}

}  // namespace aimstep
