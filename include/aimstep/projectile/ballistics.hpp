// Flight under gravity and quadratic drag (R), for one body or a batch, and the damage left (O).
#pragma once

#include <cstddef>
#include <cstdint>

#include "aimstep/core/blend.hpp"
#include "aimstep/core/elementary.hpp"
#include "aimstep/core/faults.hpp"
#include "aimstep/core/pool.hpp"
#include "aimstep/core/time.hpp"
#include "aimstep/core/validate.hpp"

namespace aimstep {

inline constexpr double ballistic_gravity = 9.8199997;  ///< m/s^2 (R)
inline constexpr std::int32_t ballistic_rate = 120;     ///< steps per second (P)
inline constexpr std::uint32_t max_ballistic_substeps = 64;
inline constexpr double longest_ballistic_life = 600;  ///< s

/// The defaults are an assault rifle's.
template <class T = float>
struct BallisticsConfig {
  Real<T> speed = 900;  ///< at launch
  Real<T> mass = 0.0045;
  Real<T> drag = 4.27649e-6;  ///< only `drag / mass` matters; see `ballistic_drag`
  Real<T> gravity_scale = 1;
  std::uint32_t substeps = 1;  ///< in each step of 1/120 s
  Real<T> lifetime = 8;

  Validation broken_rule() const;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = BallisticsConfig;
    f("speed", &S::speed, {"m/s", Evidence::recovered, between(0, 10000)});
    f("mass", &S::mass, {"kg (O)", Evidence::recovered, between(1e-6, 1000)});
    f("drag", &S::drag, {"kg/m (O)", Evidence::recovered, between(0, 1)});
    f("gravity_scale", &S::gravity_scale, {"", Evidence::recovered, between(-100, 100)});
    f("substeps", &S::substeps, {"", Evidence::recovered, between(1, max_ballistic_substeps)});
    f("lifetime", &S::lifetime, {"s", Evidence::prototype, between(0.001, longest_ballistic_life)});
  }
};

/// O: half of air's density, 1.2 kg/m^3, times the drag coefficient and the frontal area.
template <class T>
Real<T> ballistic_drag(Real<T> calibre_mm, RealArg<T> drag_cd) {
  const Real<T> radius = calibre_mm / 2000;
  return 0.6 * drag_cd * pi * radius * radius;
}

/// The fewest substeps with which drag cannot reverse the velocity within one of them, at the
/// launch speed or at the terminal speed of a fall.
template <class T>
std::int64_t ballistic_substeps_needed(const BallisticsConfig<T>& config) {
  const Real<T> at_launch = config.speed * config.drag / config.mass;
  const Real<T> falling =
      sqrt(abs(config.gravity_scale) * ballistic_gravity * config.drag / config.mass);
  return to_integer(maximum(at_launch, falling) / ballistic_rate) + 1;
}

template <class T>
Validation BallisticsConfig<T>::broken_rule() const {
  const std::int64_t needed = ballistic_substeps_needed(*this);
  if (needed <= substeps) return {};
  Text reason = Text("must be at least ") << needed << ", or drag reverses the velocity";
  if (needed > max_ballistic_substeps) {
    reason << "; the most is " << max_ballistic_substeps << ", so lower the drag or add mass";
  }
  return ConfigError{"substeps", reason};
}

namespace detail {

/// A quick check for a shot, whose speed a charge may have scaled since `validate` saw it.
template <class T>
bool admit_ballistics(BallisticsConfig<T>& config) {
  return admit(config) && config.speed >= 0 && config.mass > 0 && config.drag >= 0 &&
         config.lifetime <= longest_ballistic_life && config.substeps <= max_ballistic_substeps &&
         ballistic_substeps_needed(config) <= config.substeps;
}

}  // namespace detail

template <class T = float>
struct BallisticMotion {
  Vec3<T> position{};
  Vec3<T> velocity{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("position", &BallisticMotion::position, world_position);
    f("velocity", &BallisticMotion::velocity, {"m/s"});
  }
};

/// Gravity less drag at the velocity `v`. L is float, double or lanes of either.
template <class L>
inline Vec3<L> ballistic_acceleration(const Vec3<L>& v, RealArg<L> mass, RealArg<L> drag,
                                      RealArg<L> gravity_scale) {
  const Real<L> speed_squared = dot(v, v);
  const Vec3<L> heading = v * (1 / maximum(sqrt(speed_squared), negligible_length));
  const Vec3<L> gravity{0, 0, -ballistic_gravity * gravity_scale};
  return gravity - heading * (speed_squared * drag / mass);
}

/// One substep of `h` seconds at the acceleration `a`.
template <class L>
inline BallisticMotion<L> ballistic_substep(const BallisticMotion<L>& motion, const Vec3<L>& a,
                                            RealArg<L> h) {
  return {motion.position + (motion.velocity + 0.5 * a * h) * h,
          detail::come_to_rest(motion.velocity + a * h, rest_threshold)};
}

/// Where a body is `dt` later, after the configuration's substeps.
template <class T>
BallisticMotion<T> ballistic_flight(BallisticMotion<T> motion, const BallisticsConfig<T>& config,
                                    RealArg<T> dt) {
  if (dt <= 0) return motion;
  const Real<T> h = dt / config.substeps;
  for (std::uint32_t i = 0; i < config.substeps; ++i) {
    const Vec3<T> a =
        ballistic_acceleration(motion.velocity, config.mass, config.drag, config.gravity_scale);
    motion = ballistic_substep(motion, a, h);
  }
  return motion;
}

/// The caller's arrays, which must not overlap. A batch does not check what is in them: each
/// item's numbers must be ones that `validate` accepts in a BallisticsConfig.
template <class T = float>
struct BallisticColumns {
  Vec3Columns<T> position{};
  Vec3Columns<T> velocity{};
  const T* mass = nullptr;
  const T* drag = nullptr;
  const T* gravity_scale = nullptr;
};

/// `ballistic_flight` for a range of items, to the same bits at any lane width L. Ranges that do
/// not overlap may be stepped on different threads.
template <class T, class L = NativeLanes<T>>
Faults step_batch(const BallisticColumns<T>& columns, BatchRange range, RealArg<T> dt,
                  std::uint32_t substeps = 1) {
  Faults faults;
  faults.bad_input = !admit(dt) || dt < 0 || range.first > range.last || substeps < 1 ||
                     substeps > max_ballistic_substeps;
  if (faults || dt <= 0) return faults;

  const auto accelerate = [columns](auto lanes, std::size_t i) {
    using Group = typename decltype(lanes)::Type;
    return ballistic_acceleration(detail::load_column<Group>(columns.velocity, i),
                                  detail::load_column<Group>(columns.mass, i),
                                  detail::load_column<Group>(columns.drag, i),
                                  detail::load_column<Group>(columns.gravity_scale, i));
  };
  const auto advance = [columns, h = dt / substeps](auto lanes, std::size_t i, const auto& a) {
    using Group = typename decltype(lanes)::Type;
    auto next = ballistic_substep({detail::load_column<Group>(columns.position, i),
                                   detail::load_column<Group>(columns.velocity, i)},
                                  a, h);
    detail::store_column(columns.position, i, next.position);
    detail::store_column(columns.velocity, i, next.velocity);
  };
  for (std::uint32_t i = 0; i < substeps; ++i) {
    detail::for_each_lane_group<L, T>(range, accelerate, advance);
  }
  return faults;
}

/// The share of damage left at `speed` (O, a fit to measurements). Falling adds none.
template <class T>
Real<T> ballistic_damage_fraction(Real<T> speed, RealArg<T> launch_speed) {
  if (speed >= launch_speed) return 1;
  const Real<T> ratio = speed / launch_speed;
  return 0.25 + 0.75 * (ratio * ratio);
}

template <class T = float>
struct BallisticFalloff {
  bool reached = false;  ///< if not, the rest describes the end of the lifetime
  Real<T> speed = 0;
  Real<T> damage_fraction = 0;
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = BallisticFalloff;
    f("reached", &S::reached);
    f("speed", &S::speed, {"m/s"});
    f("damage_fraction", &S::damage_fraction, {""});
    f("faults", &S::faults);
  }
};

/// What is left after `range` metres, for a hitscan. The fit holds for this stepping: 120 Hz, no
/// gravity, and the speed at the end of the step that crosses the range.
template <class T>
BallisticFalloff<T> ballistic_falloff(BallisticsConfig<T> config, RealArg<T> range) {
  if (!detail::admit_ballistics(config) || !admit(range) || range < 0) {
    return rejected<BallisticFalloff<T>>();
  }
  config.gravity_scale = 0;
  BallisticMotion<T> motion{{}, {0, config.speed, 0}};
  const Real<T> dt = seconds_of<T>(1, ballistic_rate);
  for (std::int64_t left = ticks_of(config.lifetime, ballistic_rate);
       left > 0 && motion.position.y < range; --left) {
    motion = ballistic_flight(motion, config, dt);
  }
  const Real<T> speed = motion.velocity.y;
  return {motion.position.y >= range, speed, ballistic_damage_fraction(speed, config.speed), {}};
}

}  // namespace aimstep
