// How the camera asks the scene, and how it tells a pole from a wall.
#pragma once

#include <array>
#include <initializer_list>

#include "aimstep/scene/query.hpp"

namespace aimstep::detail {

/// Two unit vectors across the unit vector `ahead`: the level one, then the other.
template <class T>
std::array<Vec3<T>, 2> axes_across(const Vec3<T>& ahead) {
  const Vec3<T> right = right_of(ahead);
  return {right, cross(right, ahead)};
}

template <class T, class Scene>
struct CameraProbe {
  Scene& scene;
  QueryFilter filter;
  Real<T> thin;
  Faults& faults;
  bool met_thin = false;

  SceneHit<T> sweep(const Vec3<T>& from, const Vec3<T>& to, Real<T> radius) {
    return checked_sweep(scene, Sweep<T>{from, to, filter, radius}, faults);
  }

  bool is_clear(const Vec3<T>& from, const Vec3<T>& to, Real<T> radius = 0) {
    return !sweep(from, to, radius).hit;
  }

  /// Rays pass `point` on two opposite sides and meet at `behind`, which is therefore inside no
  /// mesh. A wall that is seen end on stops them from meeting.
  bool is_thin(const Vec3<T>& from, const Vec3<T>& point, const Vec3<T>& behind) {
    const Vec3<T> ahead = normalize_or(point - from, Vec3<T>::forward());
    for (const Vec3<T>& across : axes_across(ahead)) {
      bool passes = true;
      for (const Real<T> side : {thin, -thin}) {
        const Vec3<T> beside = point + ahead * thin + across * side;
        if (passes) passes = is_clear(from, beside);
        if (passes) passes = is_clear(beside, behind);
      }
      if (passes) return true;
    }
    return false;
  }

  /// A sweep along `reach` for a camera that is `held` metres out. It goes on past thin things
  /// that end within `passable` metres.
  SceneHit<T> sweep_past_thin(const Vec3<T>& from, const Vec3<T>& reach, Real<T> radius,
                              Real<T> held, Real<T> passable) {
    constexpr int most_passed = 4;
    constexpr double unnoticed = 0.05;  // metres of pulling in
    SceneHit<T> hit = sweep(from, from + reach, radius);
    if (!hit.hit || thin <= 0) return hit;
    const Real<T> whole = length(reach);
    const Vec3<T> ahead = normalize_or(reach, {});
    Vec3<T> start = from;
    for (int passed = 0; passed < most_passed; ++passed) {
      if (!hit.hit || hit.started_inside || hit.fraction * whole > held - unnoticed) break;
      const Real<T> resumed = maximum(dot(hit.point - from, ahead), 0) + thin + radius;
      const Vec3<T> behind = from + ahead * resumed;
      if (!is_thin(start, hit.point, behind)) break;
      met_thin = true;
      if (resumed >= minimum(passable, whole)) break;
      const SceneHit<T> next = sweep(behind, from + reach, radius);
      if (next.started_inside) break;
      hit = next;
      if (hit.hit) hit.fraction = (resumed + hit.fraction * (whole - resumed)) / whole;
      start = behind;
    }
    return hit;
  }
};

/// How much of a sweep of that length is clear, keeping `skin` short of the contact.
template <class T>
Real<T> clear_fraction(const SceneHit<T>& hit, Real<T> reach, Real<T> skin) {
  return hit.hit ? maximum(hit.fraction - skin / maximum(reach, skin), 0) : Real<T>(1);
}

}  // namespace aimstep::detail
