// An upright capsule touches a shape when its centre is one radius from that shape stretched up
// and down by half the capsule's axis. So every query comes down to one signed distance.
//
// It is all in double and measured from the shape's centre, whatever the scene's precision.
#pragma once

#include <array>
#include <cstddef>

#include "aimstep/scene/detail/advance.hpp"
#include "aimstep/scene/shape.hpp"

namespace aimstep::detail {

/// A box or a ramp in its own frame: an outline in Y and Z, drawn out along X.
class Prism {
 public:
  Prism() = default;
  Prism(const SceneVector& half_size, bool sloped, SceneReal stretch)
      : half_(half_size), rise_(sloped ? half_size.z : SceneReal(0)), stretch_(stretch) {
    if (sloped)
      top_normal_ = SceneVector{0, -half_.z, half_.y} / length(Vec2<double>{half_.y, half_.z});
  }

  Separation separation(const SceneVector& point) const {
    const Separation outline = from_outline({0, point.y, point.z});
    const Separation side{abs(point.x) - half_.x, {copy_sign(1, point.x), 0, 0}};
    const Separation& farther = side.distance > outline.distance ? side : outline;
    if (side.distance <= 0 || outline.distance <= 0) return farther;
    return separation_along(side.normal * side.distance + outline.normal * outline.distance,
                            farther);
  }

  /// The height in the unstretched prism that is nearest to that of `point`.
  SceneReal nearest_height(const SceneVector& point) const {
    return clamp(point.z, -half_.z, half_.z + rise_ * (point.y / half_.y - 1));
  }

 private:
  /// The nearest point of a convex outline is on the edge whose line the point is farthest beyond.
  Separation from_outline(const SceneVector& point) const {
    const SceneReal top = half_.z + stretch_;
    const SceneReal low_top = top - 2 * rise_;
    const std::array<SceneVector, 4> corners{
        {{0, -half_.y, low_top}, {0, half_.y, top}, {0, half_.y, -top}, {0, -half_.y, -top}}};
    const std::array<Separation, 4> edges{{{dot(point - corners[0], top_normal_), top_normal_},
                                           {point.y - half_.y, {0, 1, 0}},
                                           {-top - point.z, {0, 0, -1}},
                                           {-half_.y - point.y, {0, -1, 0}}}};
    std::size_t best = 0;
    for (std::size_t i = 1; i < edges.size(); ++i) {
      if (edges[i].distance > edges[best].distance) best = i;
    }
    const Separation& edge = edges[best];
    if (edge.distance <= 0) return edge;

    const SceneVector along{0, edge.normal.z, -edge.normal.y};
    const SceneVector from_start = point - corners[best];
    const SceneVector from_end = point - corners[(best + 1) % corners.size()];
    if (dot(from_start, along) < 0) return separation_along(from_start, edge);
    if (dot(from_end, along) > 0) return separation_along(from_end, edge);
    return edge;
  }

  SceneVector half_{};
  SceneReal rise_ = 0;  ///< of the top, from its middle to its high end
  SceneReal stretch_ = 0;
  SceneVector top_normal_ = SceneVector::up();
};

/// A convex shape about its own centre, stretched up and down.
class StretchedShape {
 public:
  static constexpr double touching_depth = touching_gap;
  static constexpr double accuracy = closed_gap;

  template <class T>
  StretchedShape(const SceneShape<T>& shape, SceneReal stretch)
      : kind_(shape.kind),
        direction_(scene_cast<double>(shape.direction)),
        radius_(real_cast<double>(shape.half_size.x)),
        stretch_(stretch),
        prism_(scene_cast<double>(shape.half_size), kind_ == ShapeKind::ramp, stretch) {}

  Separation separation(const SceneVector& point) const {
    if (kind_ == ShapeKind::plane) {
      return {dot(point, direction_) - stretch_ * abs(direction_.z), direction_};
    }
    if (kind_ == ShapeKind::sphere) {
      const SceneVector on_axis{0, 0, clamp(point.z, -stretch_, stretch_)};
      const Separation axis = separation_along(point - on_axis, {0, SceneVector::right()});
      return {axis.distance - radius_, axis.normal};
    }
    const Separation local = prism_.separation(to_local(point));
    return {local.distance, to_world(local.normal)};
  }

  /// The point on the unstretched shape that `separation(point)` was measured from.
  SceneVector surface_point(const SceneVector& point, const Separation& separation) const {
    if (kind_ == ShapeKind::sphere) return separation.normal * radius_;
    SceneVector surface = point - separation.normal * separation.distance;
    if (kind_ != ShapeKind::plane) {
      surface.z = prism_.nearest_height(to_local(surface));
    } else if (direction_.z != 0) {
      surface.z -= copy_sign(stretch_, direction_.z);
    }
    return surface;
  }

 private:
  SceneVector to_local(const SceneVector& v) const {
    return {v.x * direction_.y - v.y * direction_.x, v.x * direction_.x + v.y * direction_.y, v.z};
  }
  SceneVector to_world(const SceneVector& v) const {
    return {v.x * direction_.y + v.y * direction_.x, v.y * direction_.y - v.x * direction_.x, v.z};
  }

  ShapeKind kind_;
  SceneVector direction_;
  SceneReal radius_;
  SceneReal stretch_;
  Prism prism_;
};

/// A quick test by boxes along the world's axes. `from` is measured from the shape's centre.
template <class T>
bool is_out_of_reach(const SceneShape<T>& shape, const SceneVector& from, const SweptShape& swept) {
  if (shape.kind == ShapeKind::plane) return false;
  const auto apart = [&](SceneReal start, SceneReal travel, Real<T> half, SceneReal stretch) {
    // A thousandth to spare covers the rounding of `half`.
    const SceneReal reach = real_cast<double>(half) * 1.001 + swept.radius + stretch;
    return minimum(start, start + travel) > reach || maximum(start, start + travel) < -reach;
  };
  const Vec3<T>& half = shape.half_size;
  const Real<T> sine = abs(shape.direction.x);
  const Real<T> cosine = abs(shape.direction.y);
  return apart(from.y, swept.travel.y, sine * half.x + cosine * half.y, 0) ||
         apart(from.x, swept.travel.x, cosine * half.x + sine * half.y, 0) ||
         apart(from.z, swept.travel.z, half.z, swept.stretch);
}

}  // namespace aimstep::detail
