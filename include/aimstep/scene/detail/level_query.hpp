// A sweep or an overlap against placed shapes, one at a time and in any order.
#pragma once

#include <cstdint>

#include "aimstep/scene/detail/placed_shape.hpp"

namespace aimstep::detail {

/// Keeps the first of the contacts that it is offered. They are in a total order, so the winner is
/// the same whichever comes first, and whichever losers a tree culls.
class FirstContact {
 public:
  explicit FirstContact(const SceneVector& travel)
      : steps_(maximum(largest_part(travel), closed_gap) * steps_per_metre) {}

  ShapeContact contact;  ///< its point is in the world
  ColliderLabel label;
  std::uint32_t triangle = 0;
  SceneReal limit = 1;     ///< no contact beyond this fraction can win
  std::uint32_t wins = 0;  ///< how often the best has changed

  void offer(const ShapeContact& other, const ColliderLabel& of, std::uint32_t index = 0) {
    const std::int64_t step = other.depth > 0 ? -1 : to_integer(other.fraction * steps_ + 0.5);
    if (contact.hit && !comes_first(other, step, of.id, index)) return;
    contact = other;
    label = of;
    triangle = index;
    step_ = step;
    limit = minimum(other.fraction + 4 / steps_, 1);
    ++wins;
  }

 private:
  /// Colliders that are met in the same step of 0.06 micrometres tie, and the lowest id wins.
  static constexpr double steps_per_metre = 0x1p24;

  bool comes_first(const ShapeContact& other, std::int64_t step, EntityId id,
                   std::uint32_t index) const {
    if (step != step_) return step < step_;
    if (id != label.id) return id < label.id;
    if (other.depth != contact.depth) return other.depth > contact.depth;
    if (other.fraction != contact.fraction) return other.fraction < contact.fraction;
    return index < triangle;
  }

  SceneReal steps_;
  std::int64_t step_ = 0;
};

/// Offers each triangle that it is given of one collider.
template <class Test>
struct TriangleOffers {
  const PlacedShape& placed;
  const SceneVector& origin;
  FirstContact& first;
  Test test;

  AIMSTEP_INLINE void operator()(const Vec3<float>& a, const Vec3<float>& b, const Vec3<float>& c,
                                 std::uint32_t index) {
    ShapeContact contact = test(placed.corners_from(origin, a, b, c), first.limit);
    if (!contact.hit) return;
    contact.point += origin;
    first.offer(contact, placed.label, index);
  }
};

template <class Surface, class Test>
void sweep_surface(const Surface& surface, const PlacedShape& placed, const SweptShape& swept,
                   FirstContact& first, Test test) {
  const std::uint32_t wins = first.wins;
  TriangleOffers<Test> offers{placed, swept.from, first, test};
  walk_tree(surface.nodes.data(), 0, placed.to_local(BoxSweep::of(swept)), first.limit,
            [&](TreeLeaf leaf) { surface.for_each_in(leaf, offers); });
  if (first.wins == wins) return;
  if (const std::uint32_t own = surface.surface_of(first.triangle); own != 0) {
    first.label.surface = own;
  }
}

inline void sweep_solid(const PlacedShape& placed, const SweptShape& swept, FirstContact& first) {
  ShapeContact contact = placed.as_solid(swept.stretch, [&](const auto& solid) {
    return first_contact(solid, swept.from - placed.shape.position, swept.travel, swept.radius,
                         first.limit);
  });
  contact.point += placed.shape.position;
  if (contact.hit) first.offer(contact, placed.label);
}

AIMSTEP_NOINLINE inline void sweep_shape(const LevelSurfaces& surfaces, const PlacedShape& placed,
                                         const SweptShape& swept, FirstContact& first) {
  if (placed.shape.is_solid()) return sweep_solid(placed, swept, first);
  surfaces.with(placed.shape.kind, placed.shape.index, [&](const auto& surface) {
    if (swept.radius > 0) {
      sweep_surface(surface, placed, swept, first, [&](const Corners& corners, SceneReal limit) {
        return round_contact(corners, swept, limit);
      });
    } else {
      const WatertightRay ray(swept.travel);
      sweep_surface(surface, placed, swept, first, [&](const Corners& corners, SceneReal limit) {
        return ray.contact(corners, limit);
      });
    }
  });
}

inline BoxSweep box_of_sphere(const SceneVector& center, SceneReal radius) {
  const SceneReal side = radius + BoxSweep::margin;
  return {center, {}, {side, side, side}};
}

AIMSTEP_NOINLINE inline bool touches(const LevelSurfaces& surfaces, const PlacedShape& placed,
                                     const SceneVector& center, SceneReal radius) {
  if (placed.shape.is_solid()) {
    return placed.as_solid(0, [&](const auto& solid) {
      return solid.separation(center - placed.shape.position).distance <= radius;
    });
  }
  SceneReal limit = 1;  // below 0 it ends the walk
  auto test = [&](const Vec3<float>& a, const Vec3<float>& b, const Vec3<float>& c, std::uint32_t) {
    const Corners corners = placed.corners_from(center, a, b, c);
    const SceneVector front = front_of(corners);
    if (dot(front, front) == 0) return;
    if (StretchedTriangle(corners, front, 0).separation({}).distance <= radius) limit = -1;
  };
  surfaces.with(placed.shape.kind, placed.shape.index, [&](const auto& surface) {
    walk_tree(surface.nodes.data(), 0, placed.to_local(box_of_sphere(center, radius)), limit,
              [&](TreeLeaf leaf) { surface.for_each_in(leaf, test); });
  });
  return limit < 0;
}

}  // namespace aimstep::detail
