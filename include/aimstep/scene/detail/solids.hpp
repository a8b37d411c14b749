// Boxes, spheres and capsules at any rotation, as `first_contact` takes them: about their own
// centres, and stretched up and down by half of a query's axis.
#pragma once

#include <array>

#include "aimstep/core/quaternion.hpp"
#include "aimstep/scene/detail/triangle.hpp"

namespace aimstep::detail {

/// Where a rotation takes X, Y and Z.
struct Axes {
  SceneVector x = SceneVector::right();
  SceneVector y = SceneVector::forward();
  SceneVector z = SceneVector::up();

  /// The quaternion may have any length. A quarter turn with equal parts comes out exact.
  static Axes of(const Quat<double>& q) {
    const auto [xx, yy, zz] = times_parts(q.vector(), q.vector());
    const SceneReal ww = q.w * q.w;
    const SceneReal half = (ww + xx + yy + zz) / 2;
    const SceneVector w = q.vector() * q.w;
    return {SceneVector{(ww + xx - yy - zz) / 2, q.x * q.y + w.z, q.x * q.z - w.y} / half,
            SceneVector{q.x * q.y - w.z, (ww - xx + yy - zz) / 2, q.y * q.z + w.x} / half,
            SceneVector{q.x * q.z + w.y, q.y * q.z - w.x, (ww - xx - yy + zz) / 2} / half};
  }

  SceneVector to_local(const SceneVector& v) const { return {dot(v, x), dot(v, y), dot(v, z)}; }
  SceneVector to_world(const SceneVector& v) const { return x * v.x + y * v.y + z * v.z; }

  /// These take the half size of a box to that of the box around it in the other frame.
  Axes for_sizes() const { return {abs_parts(x), abs_parts(y), abs_parts(z)}; }
};

/// All that is within a radius of a segment: a capsule, or a sphere if the segment has no length.
class StretchedCapsule {
 public:
  static constexpr double accuracy = closed_gap;
  static constexpr double touching_depth = touching_gap;

  StretchedCapsule(const Axes& axes, SceneReal radius, SceneReal half_length, SceneReal stretch)
      : end_(axes.z * half_length), sideways_(axes.x), radius_(radius), stretch_(stretch) {}

  Separation separation(const SceneVector& center) const {
    const SceneVector offset = -nearest(center).way;
    if (const SceneReal size = length(offset); size > closed_gap) {
      return {size - radius_, offset / size};
    }
    // Two axes that cross are parted along the line that is square to both.
    const SceneVector across = stretch_ > 0 ? cross(end_, SceneVector::up()) : SceneVector{};
    const SceneVector level = stretch_ > 0 ? SceneVector::right() : sideways_;
    return {-radius_, normalize_or(across, level)};
  }

  SceneVector surface_point(const SceneVector& center, const Separation& separation) const {
    return center + nearest(center).point + separation.normal * radius_;
  }

 private:
  Nearest<double> nearest(const SceneVector& center) const {
    return nearest_on_segment(-end_ - center, end_ - center, stretch_);
  }

  SceneVector end_;
  SceneVector sideways_;
  SceneReal radius_;
  SceneReal stretch_;
};

class StretchedBox {
 public:
  static constexpr double accuracy = closed_gap;
  static constexpr double touching_depth = touching_gap;

  StretchedBox(const Axes& axes, const SceneVector& half_size, SceneReal stretch)
      : axes_(axes), half_(half_size), up_(axes.x.z, axes.y.z, axes.z.z), stretch_(stretch) {}

  Separation separation(const SceneVector& center) const {
    const SceneVector local = axes_.to_local(center);
    const SceneVector offset = beyond(nearest_on_axis(local));
    const SceneReal size = length(offset);
    const Separation apart = size > closed_gap ? Separation{size, offset / size} : way_out(local);
    return {apart.distance, axes_.to_world(apart.normal)};
  }

  SceneVector surface_point(const SceneVector& center, const Separation& separation) const {
    const SceneVector freed = center - separation.normal * minimum(separation.distance, 0);
    return axes_.to_world(within(nearest_on_axis(axes_.to_local(freed))));
  }

 private:
  SceneVector within(const SceneVector& p) const {
    return {clamp(p.x, -half_.x, half_.x), clamp(p.y, -half_.y, half_.y),
            clamp(p.z, -half_.z, half_.z)};
  }
  SceneVector beyond(const SceneVector& point) const { return point - within(point); }

  /// Along the axis, the slope of the squared distance is straight between the places where the
  /// axis crosses a face's plane. So narrow it to one such piece, and find its zero.
  SceneVector nearest_on_axis(const SceneVector& center) const {
    const SceneReal at_center = dot(beyond(center), up_);
    if (stretch_ <= 0 || abs(at_center) <= closed_gap) return center;
    const SceneVector way = at_center < 0 ? up_ : -up_;
    const auto slope_at = [&](SceneReal along) {
      return Vec2<double>{along, dot(beyond(center + way * along), way)};
    };
    Vec2<double> low{0, -abs(at_center)};
    Vec2<double> high = slope_at(stretch_);
    if (high.y < 0) return center + way * stretch_;
    for (const auto part : {&SceneVector::x, &SceneVector::y, &SceneVector::z}) {
      if (abs(way.*part) <= closed_gap) continue;
      for (const SceneReal face : {-(half_.*part), half_.*part}) {
        const SceneReal along = (face - center.*part) / way.*part;
        if (along <= low.x || along >= high.x) continue;
        const Vec2<double> there = slope_at(along);
        (there.y < 0 ? low : high) = there;
      }
    }
    return center + way * (low.x + (high.x - low.x) * (low.y / (low.y - high.y)));
  }

  /// For an axis that is in the box: out through a face, or past an edge, whichever is shorter.
  Separation way_out(const SceneVector& center) const {
    const auto along = [&](const SceneVector& normal) {
      const SceneReal place = dot(center, normal);
      const SceneReal reach = dot(half_, abs_parts(normal)) + stretch_ * abs(dot(up_, normal));
      return Separation{abs(place) - reach, place < 0 ? -normal : normal};
    };
    const Axes own;
    Separation best = along(own.x);
    const auto consider = [&](const SceneVector& normal) {
      const Separation other = along(normal);
      if (other.distance > best.distance) best = other;
    };
    consider(own.y);
    consider(own.z);
    if (stretch_ <= 0) return best;
    for (const SceneVector& edge : {own.x, own.y, own.z}) {
      consider(normalize_or(cross(edge, up_), own.x));
    }
    return best;
  }

  const Axes& axes_;
  SceneVector half_;
  SceneVector up_;  ///< the world's, in the box's frame
  SceneReal stretch_;
};

}  // namespace aimstep::detail
