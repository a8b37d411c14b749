// The speed that walking aims for (P), and how a slope changes it.
#pragma once

#include "aimstep/core/deprecated.hpp"
#include "aimstep/core/values.hpp"

namespace aimstep {

namespace detail {

/// The unit vector on the ground that has the same heading as the level `direction`.
template <class T>
Vec3<T> laid_on_ground(const Vec3<T>& direction, const Vec3<T>& normal) {
  if (normal.z == 1) return direction;
  return normalize_or(direction * normal.z - Vec3<T>::up() * dot(direction, normal), direction);
}

}  // namespace detail

/// `as_published` is above 1 on any slope, uphill too. `corrected` is below 1 uphill, above it
/// downhill, and 1 across.
template <class T>
Real<T> slope_factor(Formulation formulation, const Vec3<T>& direction, const Vec3<T>& normal,
                     RealArg<T> effect = 0.3) {
  if (formulation == Formulation::as_published) return 1 + (normal.z - 1) * -effect;
  return 1 - effect * detail::laid_on_ground(direction, normal).z;
}

template <class T>
Real<T> goal_speed(Real<T> base_speed, RealArg<T> magnitude, RealArg<T> slope,
                   RealArg<T> max_speed) {
  return clamp(base_speed * magnitude * slope, 0, max_speed);
}

template <class T>
AIMSTEP_DEPRECATED Vec3<T> laid_on_ground(const Vec3<T>& direction, const Vec3<T>& normal) {
  return detail::laid_on_ground(direction, normal);
}

}  // namespace aimstep
