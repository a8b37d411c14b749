// Spread (R): each pellet turns a little from the shot's base direction.
#pragma once

#include <cstdint>

#include "aimstep/core/elementary.hpp"
#include "aimstep/core/faults.hpp"
#include "aimstep/core/random.hpp"
#include "aimstep/core/values.hpp"

namespace aimstep {

template <class T = float>
struct SpreadConfig {
  Real<T> width_x_mrad = 2;  ///< a full angle
  Real<T> width_y_mrad = 2;
  std::int32_t pellets = 1;  ///< per shot; 0 is refused as unsupported
  std::int32_t mode = 0;     ///< the game's number; only 0 is known, and the rest are refused

  template <class F>
  static constexpr void fields(F&& f) {
    using S = SpreadConfig;
    f("width_x_mrad", &S::width_x_mrad, {"mrad", Evidence::recovered, between(0, 3000)});
    f("width_y_mrad", &S::width_y_mrad, {"mrad", Evidence::datamined, between(0, 3000)});
    f("pellets", &S::pellets, {"", Evidence::datamined, between(0, 32)});
    f("mode", &S::mode, {"", Evidence::datamined, at_least(0)});
  }
};

template <class T = float>
struct SpreadState {
  Random random{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("random", &SpreadState::random);
  }
};

template <class T = float>
struct SpreadOutput {
  Refusal refusal = Refusal::none;
  Vec2<T> angles{};     ///< x to the right, y up
  Vec3<T> base{};       ///< unit, before spread
  Vec3<T> direction{};  ///< unit, after it
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = SpreadOutput;
    f("refusal", &S::refusal);
    f("angles", &S::angles, {"rad", Evidence::recovered});
    f("base", &S::base, {""});
    f("direction", &S::direction, {""});
    f("faults", &S::faults);
  }
};

/// In radians, from two draws. The radius is u * u, not sqrt(u), so pellets crowd the centre.
template <class T>
Vec2<T> spread_angles(Real<T> width_x_mrad, RealArg<T> width_y_mrad, RealArg<T> u, RealArg<T> v) {
  const Real<T> r = u * u;
  const SinCos<T> turn = sin_cos(two_pi * v);
  const auto angle = [&](Real<T> width, Real<T> part) {
    const Real<T> sample = 0.5 + 0.5 * r * part;
    return 0.001 * width * (sample - 0.5);
  };
  return {angle(width_x_mrad, turn.cos), angle(width_y_mrad, turn.sin)};
}

/// Turns a unit vector about its own up axis and then its own right axis, both held fixed (O).
template <class T>
Vec3<T> spread_direction(const Vec3<T>& base, const Vec2<T>& angles) {
  const Vec3<T> right = right_of(base);
  const Vec3<T> up = cross(right, base);
  const SinCos<T> x = sin_cos(angles.x);
  const SinCos<T> y = sin_cos(angles.y);
  return (base * y.cos + up * y.sin) * x.cos + right * x.sin;
}

/// Why no shot with this spread can fire, or `none`.
template <class T>
Refusal spread_refusal(const SpreadConfig<T>& config) {
  return config.mode == 0 && config.pellets > 0 ? Refusal::none : Refusal::unsupported;
}

/// One pellet: two draws, or none if it is refused. A shot's pellets share `base`, of any length.
template <class T>
SpreadOutput<T> draw_pellet(SpreadState<T>& state, const SpreadConfig<T>& config, Vec3<T> base) {
  SpreadOutput<T> out;
  out.faults.bad_input = !admit(base);
  const Real<T> size = out.faults ? Real<T>(0) : length(base);
  out.refusal = size > negligible_length ? spread_refusal(config) : Refusal::no_direction;
  if (out.refusal != Refusal::none) return out;

  const Real<T> u = draw<T>(state.random);
  const Real<T> v = draw<T>(state.random);
  out.angles = spread_angles(config.width_x_mrad, config.width_y_mrad, u, v);
  out.base = base / size;
  out.direction = spread_direction(out.base, out.angles);
  settle(out);
  return out;
}

}  // namespace aimstep
