// Between Jolt's frames, in float, and a query's, in double.
#pragma once

#include <Jolt/Jolt.h>
// Jolt's other headers need that one first.
#include <Jolt/Geometry/AABox.h>
#include <Jolt/Physics/Collision/CollisionCollector.h>

#include <optional>

#include "aimstep/scene/detail/solids.hpp"

namespace aimstep::detail {

template <class JoltVector>
SceneVector scene_vector(const JoltVector& v) {
  return {v.GetX(), v.GetY(), v.GetZ()};
}

inline float jolt_scalar(SceneReal x) {
  return real_cast<float>(x).raw();
}

inline JPH::Vec3 jolt_vector(const SceneVector& v) {
  return {jolt_scalar(v.x), jolt_scalar(v.y), jolt_scalar(v.z)};
}

/// A rotation and then a translation.
struct JoltPose {
  static JoltPose of(JPH::RVec3Arg position, JPH::QuatArg rotation) {
    return {Axes::of({scene_vector(rotation), rotation.GetW()}), scene_vector(position)};
  }

  SceneVector to_local(const SceneVector& point) const { return axes.to_local(point - origin); }
  SceneVector to_world(const SceneVector& point) const { return origin + axes.to_world(point); }

  JoltPose operator*(const JoltPose& inner) const {
    return {{axes.to_world(inner.axes.x), axes.to_world(inner.axes.y), axes.to_world(inner.axes.z)},
            to_world(inner.origin)};
  }

  JoltPose inverse() const {
    const Axes same;
    return {{axes.to_local(same.x), axes.to_local(same.y), axes.to_local(same.z)}, to_local({})};
  }

  Axes axes{};
  SceneVector origin{};
};

/// A part of a path, as fractions of it.
struct PathSpan {
  SceneReal begin = 0;
  SceneReal end = 1;
};

/// A box that holds a swept shape all along its way, in the frame of `pose`.
struct JoltPath {
  JoltPath(const SweptShape& swept, const JoltPose& pose, SceneReal margin = 0)
      : from(pose.to_local(swept.from)),
        travel(pose.axes.to_local(swept.travel)),
        half_size(abs_parts(pose.axes.to_local({0, 0, swept.stretch})) +
                  SceneVector{1, 1, 1} * (swept.radius + margin + 1e-3)) {}

  /// More than Jolt's floats can be out by, for coordinates of this size.
  static SceneVector rounding(const SceneVector& size) {
    return SceneVector{1, 1, 1} * (5e-7 * (size.x + size.y + size.z));
  }

  SceneVector at(SceneReal fraction) const { return from + travel * fraction; }

  JPH::AABox bounds(const PathSpan& span) const {
    const SceneVector middle = at((span.begin + span.end) / 2);
    const SceneVector reach = half_size + abs_parts(travel) * ((span.end - span.begin) / 2);
    const SceneVector padded = reach + rounding(abs_parts(middle) + reach);
    return {jolt_vector(middle - padded), jolt_vector(middle + padded)};
  }

  /// Where it meets `box`, up to the fraction `limit`.
  std::optional<PathSpan> within(const JPH::AABox& box, SceneReal limit) const {
    if (!box.IsValid()) return std::nullopt;
    const SceneVector reach =
        half_size + rounding(abs_parts(scene_vector(box.mMin)) + abs_parts(scene_vector(box.mMax)));
    const SceneVector low = scene_vector(box.mMin) - reach - from;
    const SceneVector high = scene_vector(box.mMax) + reach - from;
    PathSpan span{0, limit};
    for (const auto part : {&SceneVector::x, &SceneVector::y, &SceneVector::z}) {
      if (abs(travel.*part) > closed_gap) {
        const SceneReal one = low.*part / travel.*part;
        const SceneReal other = high.*part / travel.*part;
        span = {maximum(span.begin, minimum(one, other)), minimum(span.end, maximum(one, other))};
      } else if (low.*part > 0 || high.*part < 0) {
        return std::nullopt;
      }
    }
    return span.begin <= span.end ? std::optional(span) : std::nullopt;
  }

  SceneVector from;
  SceneVector travel;
  SceneVector half_size;
};

/// One of Jolt's collectors, which calls `visit(result, collector)`.
template <class Collector, class Visit>
class JoltVisitor final : public Collector {
 public:
  explicit JoltVisitor(const Visit& visit) : visit_(visit) {}
  void AddHit(const typename Collector::ResultType& result) override { visit_(result, *this); }

 private:
  Visit visit_;
};

template <class Collector, class Visit>
JoltVisitor<Collector, Visit> jolt_visitor(const Visit& visit) {
  return JoltVisitor<Collector, Visit>(visit);
}

}  // namespace aimstep::detail
