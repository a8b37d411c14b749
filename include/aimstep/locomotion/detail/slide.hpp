#pragma once

#include <algorithm>
#include <cstddef>

#include "aimstep/core/bounded_array.hpp"
#include "aimstep/core/vector.hpp"

namespace aimstep::detail {

/// A pass of the mover gives up what is left of its move after this many contacts.
inline constexpr std::size_t most_slides = 5;

/// The unit normals of the surfaces that a pass has met.
template <class T>
using SlidePlanes = BoundedArray<Vec3<T>, most_slides>;

template <class T>
bool enters_a_plane(const Vec3<T>& move, const SlidePlanes<T>& planes, Real<T> rounding) {
  return std::any_of(planes.begin(), planes.end(),
                     [&](const Vec3<T>& normal) { return dot(move, normal) < -rounding; });
}

/// What the planes leave of `wish`: all of it, its part along one of them, its part along the
/// crease of two, or nothing.
template <class T>
Vec3<T> slide_along(const Vec3<T>& wish, const SlidePlanes<T>& planes) {
  if (!enters_a_plane(wish, planes, Real<T>(0))) return wish;
  const Real<T> rounding = length(wish) * 1e-5;
  for (const Vec3<T>& normal : planes) {
    const Vec3<T> along = project_on_plane(wish, normal);
    if (dot(wish, normal) < 0 && !enters_a_plane(along, planes, rounding)) return along;
  }
  Vec3<T> best;
  for (std::size_t i = 1; i < planes.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const Vec3<T> crease = normalize_or(cross(planes[i], planes[j]), {});
      const Vec3<T> along = crease * dot(wish, crease);
      if (length(along) > length(best) && !enters_a_plane(along, planes, rounding)) best = along;
    }
  }
  return best;
}

}  // namespace aimstep::detail
