// A ray, a sphere or an upright capsule against one triangle, whose corners are measured from the
// query's start.
#pragma once

#include <array>
#include <utility>

#include "aimstep/scene/detail/advance.hpp"

namespace aimstep::detail {

using Corners = std::array<SceneVector, 3>;

/// The point of a shape that is nearest to an upright axis, and the way from it to that axis.
struct Nearest {
  SceneVector point;
  SceneVector offset;
};

/// The segment goes from `start` by `edge`. The axis reaches `stretch` either way from `center`.
inline Nearest nearest_on_segment(const SceneVector& start, const SceneVector& edge,
                                  const SceneVector& center, SceneReal stretch) {
  const auto share = [](SceneReal along, SceneReal squared) {
    return clamp(along / maximum(squared, 1e-60), 0, 1);
  };
  const SceneVector to_center = center - start;
  const SceneReal level_along = to_center.x * edge.x + to_center.y * edge.y;
  const SceneReal level_squared = edge.x * edge.x + edge.y * edge.y;
  const auto axis_height = [&](SceneReal height) {
    return clamp(height, to_center.z - stretch, to_center.z + stretch);
  };
  const SceneReal height =
      stretch > 0 ? axis_height(edge.z * share(level_along, level_squared)) : to_center.z;
  const SceneVector part =
      edge * share(level_along + height * edge.z, level_squared + edge.z * edge.z);
  return {start + part, SceneVector{to_center.x, to_center.y, axis_height(part.z)} - part};
}

/// A triangle as `first_contact` takes it: stretched up and down by half the capsule's axis.
class StretchedTriangle {
 public:
  static constexpr double accuracy = closed_gap;
  static constexpr double touching_depth = touching_gap;

  /// `front` is unit.
  StretchedTriangle(const Corners& corners, const SceneVector& front, SceneReal stretch)
      : corners_(corners), front_(front), stretch_(stretch) {}

  /// An axis that goes through the triangle is freed along the normal, on its centre's side.
  Separation separation(const SceneVector& center) const { return measure(center).separation; }

  SceneVector surface_point(const SceneVector& center, const Separation& /*separation*/) const {
    return measure(center).point;
  }

  /// Whether a point is over the triangle, on either side.
  bool covers(const SceneVector& point) const {
    const auto inward = [&](const SceneVector& from, const SceneVector& to) {
      return dot(cross(to - from, point - from), front_) >= 0;
    };
    const auto& [a, b, c] = corners_;
    return inward(a, b) && inward(b, c) && inward(c, a);
  }

  /// From the centre to the point of the axis that is nearest to a plane `height` away.
  SceneVector toward_plane(const SceneVector& normal, SceneReal height) const {
    const SceneReal tilt = abs(normal.z);
    if (tilt * stretch_ <= closed_gap) return {};
    return {0, 0, -copy_sign(minimum(height / tilt, stretch_), normal.z)};
  }

 private:
  struct Measure {
    Separation separation;
    SceneVector point;
  };

  Measure measure(const SceneVector& center) const {
    const auto& [a, b, c] = corners_;
    const SceneReal height = dot(center - a, front_);
    const SceneVector normal = height < 0 ? -front_ : front_;
    const SceneVector lowest = center + toward_plane(normal, abs(height));
    if (covers(lowest)) {
      const SceneReal distance = abs(height) - stretch_ * abs(normal.z);
      return {{distance, normal}, lowest - normal * maximum(distance, 0)};
    }
    Nearest best = nearest_on_segment(a, b - a, center, stretch_);
    for (const Nearest& other : {nearest_on_segment(b, c - b, center, stretch_),
                                 nearest_on_segment(c, a - c, center, stretch_)}) {
      if (dot(other.offset, other.offset) < dot(best.offset, best.offset)) best = other;
    }
    return {separation_along(best.offset, {0, normal}), best.point};
  }

  const Corners& corners_;
  SceneVector front_;
  SceneReal stretch_;
};

/// Unit, or zero for a triangle with no area.
inline SceneVector front_of(const Corners& corners) {
  const SceneVector normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
  return normal * (1 / maximum(length(normal), 1e-100));
}

/// For a radius above 0.
AIMSTEP_FLATTEN AIMSTEP_NOINLINE inline ShapeContact round_contact(const Corners& corners,
                                                                   const SweptShape& swept,
                                                                   SceneReal limit) {
  const SceneVector front = front_of(corners);
  const SceneReal height = -dot(corners[0], front);
  const SceneVector normal = height < 0 ? -front : front;
  const StretchedTriangle triangle(corners, front, swept.stretch);

  // It must reach the plane first. So a shape that slides along a floor never meets its seams.
  const SceneReal gap = abs(height) - swept.stretch * abs(normal.z) - swept.radius;
  SceneReal start = 0;
  if (gap >= -touching_gap) {
    const SceneReal closing = -dot(normal, swept.travel);
    if (closing <= closed_gap || gap > closing * limit + closed_gap) return {};
    start = clamp(gap / closing, 0, limit);
    const SceneVector point =
        swept.travel * start + triangle.toward_plane(normal, abs(height)) - normal * swept.radius;
    if (triangle.covers(point)) return {true, start, 0, point, normal};
  } else if (dot(front, front) == 0) {
    return {};
  }
  ShapeContact contact =
      first_contact(triangle, swept.travel * start, swept.travel, swept.radius, limit - start);
  contact.fraction = minimum(start + contact.fraction, limit);
  return contact;
}

/// A ray that no shared edge or corner lets through. Each corner is put in the plane across the ray
/// by itself, and there the side of an edge has the same sign for both of its triangles, or is 0.
/// The idea is Woop, Benthin and Wald's (Watertight Ray/Triangle Intersection, 2013).
class WatertightRay {
 public:
  explicit WatertightRay(const SceneVector& travel) : travel_(travel) {
    if (abs(travel.y) > abs(travel.*along_)) std::swap(along_, right_);
    if (abs(travel.z) > abs(travel.*along_)) std::swap(along_, up_);
    per_length_ = abs(travel.*along_) > closed_gap ? 1 / travel.*along_ : SceneReal(0);
    slope_ = {travel.*right_ * per_length_, travel.*up_ * per_length_};
  }

  /// A ray that starts on a triangle has no side, so it hits only if it goes in through the front.
  AIMSTEP_INLINE ShapeContact contact(const Corners& corners, SceneReal limit) const {
    const Vec2<double> a = across(corners[0]);
    const Vec2<double> b = across(corners[1]);
    const Vec2<double> c = across(corners[2]);
    const SceneVector weights{side(b, c), side(c, a), side(a, b)};
    const SceneReal least = minimum(minimum(weights.x, weights.y), weights.z);
    const SceneReal most = maximum(maximum(weights.x, weights.y), weights.z);
    if (least * most < 0) return {};
    return crossing(corners, weights, limit);
  }

 private:
  static constexpr double on_surface = 1e-9;  ///< m

  AIMSTEP_INLINE Vec2<double> across(const SceneVector& corner) const {
    return {corner.*right_ - slope_.x * corner.*along_, corner.*up_ - slope_.y * corner.*along_};
  }

  AIMSTEP_INLINE static SceneReal side(const Vec2<double>& from, const Vec2<double>& to) {
    return from.x * to.y - from.y * to.x;
  }

  ShapeContact crossing(const Corners& corners, const SceneVector& weights, SceneReal limit) const {
    const SceneReal total = weights.x + weights.y + weights.z;
    if (abs(total) < 1e-100) return {};
    const SceneVector depths{corners[0].*along_, corners[1].*along_, corners[2].*along_};
    const SceneReal fraction = dot(weights, depths) / total * per_length_;
    const SceneReal slack = on_surface * abs(per_length_);
    if (fraction < -slack || fraction > limit + slack) return {};
    const SceneVector front = front_of(corners);
    const SceneReal closing = -dot(front, travel_) * abs(per_length_);
    if (abs(closing) <= closed_gap || (fraction <= slack && closing < 0)) return {};
    const SceneReal within = clamp(fraction, 0, limit);
    return {true, within, 0, travel_ * within, closing < 0 ? -front : front};
  }

  using Part = SceneReal SceneVector::*;

  SceneVector travel_;
  Part along_ = &SceneVector::x;  ///< the largest part of the travel
  Part right_ = &SceneVector::y;
  Part up_ = &SceneVector::z;
  SceneReal per_length_ = 0;
  Vec2<double> slope_;
};

}  // namespace aimstep::detail
