// A sweep or an overlap against placed shapes, one at a time and in any order.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "aimstep/scene/detail/contact_bound.hpp"
#include "aimstep/scene/detail/placed_shape.hpp"
#include "aimstep/scene/detail/surfaces.hpp"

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

/// Takes the triangles of one collider, and offers their contacts.
class TriangleSweep {
 public:
  TriangleSweep(const PlacedShape& placed, const SweptShape& swept, FirstContact& first)
      : placed_(placed), swept_(swept), first_(first) {}

 protected:
  void offer(ShapeContact contact, std::uint32_t index) {
    contact.point += swept_.from;
    first_.offer(contact, placed_.label, index);
  }

  const PlacedShape& placed_;
  const SweptShape& swept_;
  FirstContact& first_;
};

class RaySweep : TriangleSweep {
 public:
  using TriangleSweep::TriangleSweep;

  AIMSTEP_INLINE void operator()(const Vec3<float>& a, const Vec3<float>& b, const Vec3<float>& c,
                                 std::uint32_t index) {
    const ShapeContact contact =
        ray_.contact(placed_.corners_from(swept_.from, a, b, c), first_.limit);
    if (contact.hit) offer(contact, index);
  }

  void finish() {}

 private:
  WatertightRay ray_{swept_.travel};
};

/// Gathers some triangles, and tries them in the order of their earliest possible contacts. After
/// the first, the rest can mostly come too late.
class RoundSweep : TriangleSweep {
 public:
  using TriangleSweep::TriangleSweep;

  AIMSTEP_INLINE void operator()(const Vec3<float>& a, const Vec3<float>& b, const Vec3<float>& c,
                                 std::uint32_t index) {
    gathered_.add(a, b, c, index);
    if (gathered_.count == batch_) try_gathered();
  }

  void finish() {
    if (gathered_.count > 0) try_gathered();
  }

 private:
  static constexpr std::uint32_t capacity = GatheredTriangles::capacity;

  AIMSTEP_FLATTEN AIMSTEP_NOINLINE void try_gathered() {
    const ContactBound bound(placed_, swept_);
    const std::uint32_t count = gathered_.count;
    std::array<Real<float>, capacity> earliest;
    gathered_.pad();
    for (std::size_t i = 0; i < count; i += 4)
      store_lanes(&earliest[i], bound.earliest(gathered_, i));
    for (;;) {
      // Numbers from 0 up are in the order of their bits. Each one's place rides in its lowest.
      std::uint32_t least = UINT32_MAX;
      for (std::uint32_t i = 0; i < count; ++i) {
        least = std::min<std::uint32_t>(least, bits_of(earliest[i]) / capacity * capacity + i);
      }
      if (least / capacity > bits_of(real_cast<float>(first_.limit)) / capacity) break;
      const std::size_t next = least % capacity;
      earliest[next] = 2;
      const auto corner = [&](std::size_t which) { return gathered_.corner<float>(which, next); };
      const ShapeContact contact = round_contact(
          placed_.corners_from(swept_.from, corner(0), corner(1), corner(2)), swept_, first_.limit);
      if (contact.hit) offer(contact, gathered_.index(next));
    }
    gathered_.count = 0;
  }

  GatheredTriangles gathered_;
  /// On a long way, an early hit saves walking the rest.
  std::uint32_t batch_ = is_short(swept_.travel) ? capacity : 4;
};

/// `box` is in the world.
template <class Surface, class Visit>
void walk_surface(const Surface& surface, const PlacedShape& placed, const BoxSweep& box,
                  const SceneReal& limit, Visit& visit) {
  surface.tree.walk(placed.as_given ? box : placed.to_local(box), limit,
                    [&](TreeLeaf leaf) { surface.for_each_in(leaf, visit); });
}

template <class Sweeper, class Surface>
AIMSTEP_FLATTEN AIMSTEP_NOINLINE void sweep_surface(const Surface& surface,
                                                    const PlacedShape& placed,
                                                    const SweptShape& swept, FirstContact& first) {
  const std::uint32_t wins = first.wins;
  Sweeper sweeper(placed, swept, first);
  walk_surface(surface, placed, BoxSweep::of(swept), first.limit, sweeper);
  sweeper.finish();
  if (first.wins == wins) return;
  if (const std::uint32_t own = surface.surface_of(first.triangle); own != 0) {
    first.label.surface = own;
  }
}

AIMSTEP_NOINLINE inline void sweep_solid(const PlacedShape& placed, const SweptShape& swept,
                                         FirstContact& first) {
  const ShapeContact contact = placed.as_solid(swept.stretch, [&](const auto& solid) {
    return sweep_solid_at(solid, placed.shape.position, swept, first.limit);
  });
  if (contact.hit) first.offer(contact, placed.label);
}

inline void sweep_shape(const LevelSurfaces& surfaces, const PlacedShape& placed,
                        const SweptShape& swept, FirstContact& first) {
  if (placed.shape.is_solid()) return sweep_solid(placed, swept, first);
  surfaces.with(placed.shape.kind, placed.shape.index, [&](const auto& surface) {
    if (swept.radius > 0) {
      sweep_surface<RoundSweep>(surface, placed, swept, first);
    } else {
      sweep_surface<RaySweep>(surface, placed, swept, first);
    }
  });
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
    walk_surface(surface, placed, BoxSweep::around(center, radius), limit, test);
  });
  return limit < 0;
}

}  // namespace aimstep::detail
