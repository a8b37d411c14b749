// How soon, at the earliest, a sphere or a capsule can touch each of four triangles. It works in
// float, errs toward sooner, and only saves exact tests: no answer depends on it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "aimstep/scene/detail/placed_shape.hpp"

namespace aimstep::detail {

/// In their mesh's own frame, with a row for each coordinate of each corner.
class GatheredTriangles {
 public:
  static constexpr std::uint32_t capacity = 32;

  // NOLINTNEXTLINE(modernize-use-equals-default): a defaulted one would zero the spare storage
  GatheredTriangles() {}

  std::uint32_t count = 0;

  AIMSTEP_INLINE void add(const Vec3<float>& a, const Vec3<float>& b, const Vec3<float>& c,
                          std::uint32_t index) {
    const std::uint32_t place = count++;
    const auto put = [&](std::size_t row, const Vec3<float>& corner) {
      rows_[row][place] = corner.x;
      rows_[row + 1][place] = corner.y;
      rows_[row + 2][place] = corner.z;
    };
    put(0, a);
    put(3, b);
    put(6, c);
    indices_[place] = index;
  }

  /// Fills the last group of four.
  void pad() {
    for (auto& row : rows_) store_lanes(&row[count], Four(0));
  }

  /// L is float, or lanes for that many triangles from `place`.
  template <class L>
  AIMSTEP_INLINE Vec3<L> corner(std::size_t which, std::size_t place) const {
    const auto part = [&](std::size_t axis) {
      return load_lanes<L>(&rows_[3 * which + axis][place]);
    };
    return {part(0), part(1), part(2)};
  }

  std::uint32_t index(std::size_t place) const { return indices_[place]; }

 private:
  std::array<std::array<Real<float>, capacity + 4>, 9> rows_;
  std::array<std::uint32_t, capacity> indices_;
};

inline namespace AIMSTEP_LANE_SET {

class ContactBound {
 public:
  ContactBound(const PlacedShape& placed, const SweptShape& swept)
      : placed_(placed),
        travel_(in_lanes(swept.travel)),
        stretch_(converted<float>(swept.stretch)) {
    const SceneVector origin = placed.as_given ? swept.from : placed.to_local({swept.from}).from;
    origin_ = in_lanes(origin);
    const SceneVector rounded{converted<double>(converted<float>(origin.x)),
                              converted<double>(converted<float>(origin.y)),
                              converted<double>(converted<float>(origin.z))};
    const SceneReal off = largest_part(times_parts(origin - rounded, placed.shape.size));
    const SceneReal size = largest_part(swept.travel) + swept.stretch + swept.radius;
    reach_ = converted<float>(swept.radius + 2 * off + size * rounding + 1e-5);
  }

  /// From 0 to 2. Along any direction, the shape must close its gap to the triangle before they
  /// touch. So the direction need only be about right to give a good bound, and can't spoil it.
  Four earliest(const GatheredTriangles& triangles, std::size_t first) const {
    const Vector a = from_start(triangles.corner<Lanes<float, 4>>(0, first));
    const Vector b = from_start(triangles.corner<Lanes<float, 4>>(1, first));
    const Vector c = from_start(triangles.corner<Lanes<float, 4>>(2, first));
    const Four size = sqrt(maximum(maximum(dot(a, a), dot(b, b)), dot(c, c)));
    const Vector way = way_to(a, b, c);
    const Four unit = sqrt(maximum(dot(way, way), tiny));
    const Four gap = minimum(minimum(dot(a, way), dot(b, way)), dot(c, way)) -
                     stretch_ * abs(way.z) - (reach_ + size * rounding) * unit;
    const Four closing = maximum(dot(travel_, way), tiny);
    return minimum(maximum(gap, 0), closing + closing) / closing;
  }

 private:
  using Vector = Vec3<Lanes<float, 4>>;

  /// Several times the share of a length that these sums can lose.
  static constexpr double rounding = 0x1p-20;
  static constexpr double tiny = 1e-30;

  static Vector in_lanes(const SceneVector& v) {
    return {converted<float>(v.x), converted<float>(v.y), converted<float>(v.z)};
  }

  /// Along the world's axes.
  Vector from_start(const Vector& corner) const {
    const Vector own = corner - origin_;
    if (placed_.as_given) return own;
    const auto& [x, y, z] = placed_.axes;
    const SceneVector& scale = placed_.shape.size;
    return in_lanes(x * scale.x) * own.x + in_lanes(y * scale.y) * own.y +
           in_lanes(z * scale.z) * own.z;
  }

  /// From the axis to the triangle, of any length: square to its face, or to its nearest edge.
  Vector way_to(const Vector& a, const Vector& b, const Vector& c) const {
    const Vector ab = b - a;
    const Vector ca = a - c;
    const Vector front = cross(ca, ab);
    const Four height = dot(a, front);
    const Vector to_plane = front * copy_sign(1, height);
    const Four end =
        copy_sign(minimum(abs(height) / maximum(abs(front.z), 1e-12), stretch_), to_plane.z);

    const Vector across = cross(Vector{a.x, a.y, a.z - end}, front);
    const Four beyond_ab = dot(ab, across);
    const Four beyond_ca = dot(ca, across);
    const Four beyond_bc = 0 - dot(front, front) - beyond_ab - beyond_ca;
    const Four beyond_at_a = maximum(beyond_ab, beyond_ca);
    const auto at_a = beyond_at_a > beyond_bc;
    const Vector to_edge = nearest_on_segment(select(at_a, a, b),
                                              select(at_a && beyond_ab > beyond_ca, b, c), stretch_)
                               .way;
    return select(maximum(beyond_at_a, beyond_bc) > 0, to_edge, to_plane);
  }

  const PlacedShape& placed_;
  Vector origin_;
  Vector travel_;
  Four stretch_;
  Four reach_{};
};

}  // namespace AIMSTEP_LANE_SET
}  // namespace aimstep::detail
