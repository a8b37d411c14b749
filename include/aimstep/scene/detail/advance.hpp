// Sweeps against any convex shape whose distance can be measured. All of it is in double.
#pragma once

#include <cstdint>

#include "aimstep/scene/query.hpp"

namespace aimstep::detail {

using SceneReal = Real<double>;
using SceneVector = Vec3<double>;

/// A gap this small is closed.
inline constexpr double closed_gap = 1e-12;
/// A shape that is no deeper than this in another only touches it.
inline constexpr double touching_gap = 1e-6;

template <class To, class From>
AIMSTEP_INLINE Vec3<To> scene_cast(const Vec3<From>& v) {
  return {real_cast<To>(v.x), real_cast<To>(v.y), real_cast<To>(v.z)};
}

struct Separation {
  SceneReal distance = 0;  ///< negative inside
  SceneVector normal{};    ///< the way in which the distance grows
};

/// The separation for a point that is `offset` from the nearest point of an edge or a corner.
inline Separation separation_along(const SceneVector& offset, const Separation& if_touching) {
  const SceneReal size = length(offset);
  return size > closed_gap ? Separation{size, offset / size} : if_touching;
}

/// A sweep's shape, as a sphere about an upright axis, and its path.
struct SweptShape {
  template <class T>
  explicit SweptShape(const Sweep<T>& query)
      : from(scene_cast<double>(query.from)),
        travel(scene_cast<double>(query.to) - from),
        radius(maximum(real_cast<double>(query.radius), 0)),
        stretch(radius > 0 ? maximum(real_cast<double>(query.half_height) - radius, 0) : radius) {}

  SceneVector from;
  SceneVector travel;
  SceneReal radius;
  SceneReal stretch;  ///< half of the axis
};

struct ShapeContact {
  bool hit = false;
  SceneReal fraction = 1;
  SceneReal depth = 0;  ///< above 0 only if it started inside
  SceneVector point{};
  SceneVector normal{};
};

/// `contact` is a hit on the collider `id`, whose point is in the world.
template <class T>
SceneHit<T> scene_hit_of(const ShapeContact& contact, EntityId id, std::uint32_t layers) {
  return {true,
          contact.depth > 0,
          real_cast<T>(contact.fraction),
          real_cast<T>(contact.depth),
          scene_cast<T>(contact.point),
          scene_cast<T>(contact.normal),
          id,
          layers};
}

/// The first contact, up to the fraction `limit`, of a sphere that goes from `center` by `travel`.
/// A shape has `separation` and `surface_point`, the `accuracy` of its distances, and a
/// `touching_depth` up to which the sphere touches it and is not inside.
///
/// The distance to a convex shape is convex along a line, so Newton's method never passes the
/// contact. It reaches a face in one round, and a rounded edge or corner in a few.
template <class Shape>
ShapeContact first_contact(const Shape& shape, SceneVector center, const SceneVector& travel,
                           SceneReal radius, SceneReal limit) {
  constexpr int most_rounds = 64;  // a tangent path only halves what is left each round
  Separation now = shape.separation(center);
  if (radius - now.distance > Shape::touching_depth) {
    return {true, 0, radius - now.distance, shape.surface_point(center, now), now.normal};
  }
  SceneReal fraction = 0;
  SceneVector normal = now.normal;
  for (int round = 0; round < most_rounds; ++round) {
    const SceneReal gap = maximum(now.distance - radius, 0);
    const SceneReal closing = -dot(now.normal, travel);
    // A ray that ends on an edge could otherwise take the normal of the face behind it.
    if (closing > closed_gap) normal = now.normal;
    if (round > 0 && gap <= Shape::accuracy) break;
    if (closing <= closed_gap || gap > closing * (limit - fraction) + closed_gap) return {};
    const SceneReal advance = gap / closing;
    fraction += advance;
    center += travel * advance;
    now = shape.separation(center);
  }
  return {true, minimum(fraction, limit), 0, shape.surface_point(center, now), normal};
}

/// The same for a shape that is about `center`. The contact's point is in the world.
template <class Solid>
ShapeContact sweep_solid_at(const Solid& solid, const SceneVector& center, const SweptShape& swept,
                            SceneReal limit) {
  ShapeContact contact =
      first_contact(solid, swept.from - center, swept.travel, swept.radius, limit);
  contact.point += center;
  return contact;
}

}  // namespace aimstep::detail
