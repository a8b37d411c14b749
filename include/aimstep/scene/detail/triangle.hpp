// A ray, a sphere or an upright capsule against one triangle, whose corners are measured from the
// query's start.
#pragma once

#include <array>
#include <cstddef>
#include <utility>

#include "aimstep/scene/detail/parts.hpp"

namespace aimstep::detail {

using Corners = std::array<SceneVector, 3>;

/// The point of a shape that is nearest to an upright axis, and the way from that axis to it.
template <class T>
struct Nearest {
  Vec3<T> point;
  Vec3<T> way;
};

/// The axis reaches `stretch` either way from the origin. T may be lanes.
template <class T>
Nearest<T> nearest_on_segment(const Vec3<T>& from, const Vec3<T>& to, Real<T> stretch) {
  const auto share = [](Real<T> along, Real<T> squared) {
    return minimum(maximum(along, 0), squared) / maximum(squared, 1e-30);
  };
  const Vec3<T> edge = to - from;
  const Real<T> level_along = 0 - from.x * edge.x - from.y * edge.y;
  const Real<T> level_squared = edge.x * edge.x + edge.y * edge.y;
  const auto on_axis = [&](Real<T> height) { return clamp(height, 0 - stretch, stretch); };
  const Real<T> rise = on_axis(from.z + edge.z * share(level_along, level_squared)) - from.z;
  const Vec3<T> point =
      from + edge * share(level_along + rise * edge.z, level_squared + edge.z * edge.z);
  return {point, {point.x, point.y, point.z - on_axis(point.z)}};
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

  /// How far a point is within each edge, times that edge's length. It is over the triangle, on
  /// either side, if none of them is below 0.
  SceneVector insets(const SceneVector& point) const {
    const auto inset = [&](const SceneVector& from, const SceneVector& to) {
      return dot(cross(to - from, point - from), front_);
    };
    const auto& [a, b, c] = corners_;
    return {inset(a, b), inset(b, c), inset(c, a)};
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

  AIMSTEP_FLATTEN AIMSTEP_NOINLINE Measure measure(const SceneVector& center) const {
    const SceneReal height = dot(center - corners_[0], front_);
    const SceneVector normal = height < 0 ? -front_ : front_;
    const SceneVector lowest = center + toward_plane(normal, abs(height));
    const SceneVector inset = insets(lowest);
    const SceneReal least = least_part(inset);
    if (least >= 0) {
      const SceneReal distance = abs(height) - stretch_ * abs(normal.z);
      return {{distance, normal}, lowest - normal * maximum(distance, 0)};
    }
    // The edge that it is farthest beyond is nearly always the nearest. It is for certain if the
    // third corner is then no nearer along the way to it.
    std::size_t edge = (inset.x > least ? 1 : 0) + (minimum(inset.x, inset.y) > least ? 1 : 0);
    Nearest<double> best;
    for (int tried = 0; tried < 3; ++tried) {
      const std::size_t next = edge == 2 ? 0 : edge + 1;
      const Nearest<double> other =
          nearest_on_segment(corners_[edge] - center, corners_[next] - center, stretch_);
      if (tried == 0 || dot(other.way, other.way) < dot(best.way, best.way)) best = other;
      if (dot(corners_[3 - edge - next] - center - other.point, other.way) >= 0) break;
      edge = next;
    }
    return {separation_along(-best.way, {0, normal}), center + best.point};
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
  const SceneVector normal = front * copy_sign(1, height);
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
    if (least_part(triangle.insets(point)) >= 0) return {true, start, 0, point, normal};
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
    if (least_part(weights) * greatest_part(weights) < 0) return {};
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
