// The formulas of recoil (R): a shot's impulse, and the damped spring that takes it.
// Axis x is to the right and y is up, in radians.
#pragma once

#include <cstdint>

#include "aimstep/core/angles.hpp"
#include "aimstep/core/blend.hpp"
#include "aimstep/core/deprecated.hpp"

namespace aimstep {

inline constexpr std::int32_t recoil_step_rate = 60;  ///< Hz

/// How one spring is kicked. The articles number these c0 to c4.
template <class T = float>
struct RecoilCoefficients {
  Real<T> horizontal_deg = 7;  ///< per second
  Real<T> vertical_deg = 10;   ///< per second
  Real<T> bias = 0;            ///< 0.5 or more always kicks right; below -0.5, left
  Real<T> random_x = 0.1;
  Real<T> random_y = 1;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = RecoilCoefficients;
    f("horizontal_deg", &S::horizontal_deg, {"deg/s", Evidence::datamined, between(-2000, 2000)});
    f("vertical_deg", &S::vertical_deg, {"deg/s", Evidence::datamined, between(-2000, 2000)});
    f("bias", &S::bias, {"", Evidence::datamined, between(-1, 1)});
    f("random_x", &S::random_x, {"", Evidence::datamined, between(0, 2)});
    f("random_y", &S::random_y, {"", Evidence::datamined, between(0, 2)});
  }
};

/// A weapon's part of recoil. The defaults are the assault rifle's.
template <class T = float>
struct RecoilProfile {
  RecoilCoefficients<T> climb{5, 20, 0, 0.1, 1};  ///< spring A, which kicks the view
  RecoilCoefficients<T> drift{};                  ///< spring B, which moves the weapon's target

  template <class F>
  static constexpr void fields(F&& f) {
    f("climb", &RecoilProfile::climb);
    f("drift", &RecoilProfile::drift);
  }
};

namespace detail {
inline constexpr int recoil_idle_stiffness = 75;
}

template <class T = float>
struct RecoilSpring {
  Vec2<T> displacement{};
  Vec2<T> velocity{};
  Real<T> stiffness = detail::recoil_idle_stiffness;

  template <class F>
  static constexpr void fields(F&& f) {
    f("displacement", &RecoilSpring::displacement, {"rad"});
    f("velocity", &RecoilSpring::velocity, {"rad/s"});
    f("stiffness", &RecoilSpring::stiffness, {"1/s^2"});
  }
};

/// The velocity that a shot offers a spring, in rad/s, from three draws.
template <class T>
Vec2<T> recoil_impulse(const RecoilCoefficients<T>& c, RealArg<T> scale, RealArg<T> u0,
                       RealArg<T> u1, RealArg<T> u2) {
  const Real<T> x = (scale * c.horizontal_deg) * (1 + (1 - c.random_x) + u0 * c.random_x);
  const Real<T> y = (scale * c.vertical_deg) * (1 + (1 - c.random_y) + u1 * c.random_y);
  return {radians(c.bias >= u2 - 0.5 ? x : -x), radians(y)};
}

namespace detail {

/// The stiffness that a displaced spring tends to.
template <class T>
Real<T> recoil_active_stiffness(Real<T> scale) {
  return scale > 0 ? 150 / scale : Real<T>(150);
}

}  // namespace detail

/// The spring 1/60 s later, at a fixed stiffness. Displacement moves by the new velocity.
template <class T>
RecoilSpring<T> recoil_integrate(RecoilSpring<T> spring) {
  const Real<T> h = Real<T>(1) / recoil_step_rate;
  const auto integrate = [&](Real<T>& p, Real<T>& v) {
    v = v - (35 * v + spring.stiffness * p) * h;
    p = p + v * h;
    if (abs(p) < rest_threshold && abs(v) < rest_threshold) p = v = 0;
  };
  integrate(spring.displacement.x, spring.velocity.x);
  integrate(spring.displacement.y, spring.velocity.y);
  return spring;
}

/// A whole step: the stiffness moves first (O).
template <class T>
RecoilSpring<T> recoil_spring_step(RecoilSpring<T> spring, RealArg<T> scale = 1) {
  Real<T>& k = spring.stiffness;
  k = length(spring.displacement) > 0.001745329
          ? approach(k, detail::recoil_active_stiffness(scale), 0.833333, 1)
          : approach(k, detail::recoil_idle_stiffness, 1.666667, 1);
  return recoil_integrate(spring);
}

template <class T>
AIMSTEP_DEPRECATED Real<T> recoil_active_stiffness(Real<T> scale) {
  return detail::recoil_active_stiffness(scale);
}

}  // namespace aimstep
