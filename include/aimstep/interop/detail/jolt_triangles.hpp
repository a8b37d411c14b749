// Sweeps against the triangles that Jolt keeps for a mesh, a height field or a soft body.
#pragma once

#include "aimstep/interop/detail/jolt_space.hpp"
// That has Jolt.h, which these need first.
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/TransformedShape.h>

#include <array>
#include <cstddef>

#include "aimstep/interop/detail/engine_contact.hpp"

namespace aimstep::detail {

/// Jolt rounds each mesh's vertices to a grid of its own, which opens cracks between meshes. So a
/// ray hits a triangle that it all but touches. Corners are measured from the ray's start.
inline ShapeContact crack_proof_contact(const Corners& corners, const SceneVector& travel,
                                        SceneReal limit) {
  const SceneVector area = cross(corners[1] - corners[0], corners[2] - corners[0]);
  const SceneReal height = -dot(corners[0], area);
  const SceneReal closing = -dot(travel, area);
  if (abs(closing) < 1e-100) return {};
  const SceneReal fraction = height / closing;
  if (fraction < 0 || fraction > limit || (height == 0 && closing < 0)) return {};
  const SceneVector point = travel * fraction;
  for (const auto part : {&SceneVector::x, &SceneVector::y, &SceneVector::z}) {
    const SceneVector away{corners[0].*part - point.*part, corners[1].*part - point.*part,
                           corners[2].*part - point.*part};
    if (least_part(away) > engine_resolution) return {};
    if (greatest_part(away) < -engine_resolution) return {};
  }
  const SceneVector front = front_of(corners);
  const SceneReal beside = StretchedTriangle(corners, front, 0).separation(point).distance;
  if (beside > engine_resolution) return {};
  return {true, fraction, 0, point, closing < 0 ? -front : front};
}

/// Jolt lists triangles only by a box. So a path is halved, nearer half first, until the box round
/// a part of it holds few.
class JoltTriangleSweep {
 public:
  /// `leaf` is at its own origin, and `pose` takes that frame to the sweep's.
  JoltTriangleSweep(const JPH::TransformedShape& leaf, const JoltPose& pose,
                    const SweptShape& swept, const JoltPath& path)
      : leaf_(leaf),
        from_start_{pose.axes, pose.origin - swept.from},
        swept_(swept),
        path_(path),
        shortest_((0.25 + 2 * (swept.radius + swept.stretch)) /
                  maximum(length(swept.travel), closed_gap)) {
    // A soft body lists all of its triangles, whatever the box.
    if (leaf.mShape->GetType() == JPH::EShapeType::SoftBody) shortest_ = 1;
  }

  ShapeContact first_in(const PathSpan& span) {
    limit_ = span.end;
    search(span);
    first_.point += swept_.from;
    return first_;
  }

  /// Of the triangle that was met. The list has no ids, so a small ball there finds it again.
  JPH::SubShapeID part() const {
    const SceneVector middle = middle_of(met_.data());
    const JPH::SphereShape ball(jolt_scalar(1e-3 + 1e-6 * length(middle)));
    ball.SetEmbedded();
    JPH::CollideShapeSettings settings;
    settings.mBackFaceMode = JPH::EBackFaceMode::CollideWithBackFaces;
    settings.mActiveEdgeMode = JPH::EActiveEdgeMode::CollideWithAll;
    settings.mCollectFacesMode = JPH::ECollectFacesMode::CollectFaces;
    JPH::SubShapeID found;
    SceneReal least = largest_size;
    auto likest = jolt_visitor<JPH::CollideShapeCollector>(
        [&](const JPH::CollideShapeResult& hit, auto& /*collector*/) {
          if (hit.mShape2Face.size() != 3) return;
          const SceneReal off = distance(middle_of(hit.mShape2Face.data()), middle);
          if (off >= least) return;
          least = off;
          found = hit.mSubShapeID2;
        });
    leaf_.CollideShape(&ball, JPH::Vec3::sReplicate(1),
                       JPH::RMat44::sTranslation(JPH::RVec3(jolt_vector(middle))), settings,
                       JPH::RVec3::sZero(), likest);
    return found;
  }

 private:
  static constexpr int batch = 64;
  static constexpr int few = 48;  ///< Jolt stops short of a batch only by part of a leaf of 8

  static SceneVector middle_of(const JPH::Vec3* corners) {
    return (scene_vector(corners[0]) + scene_vector(corners[1]) + scene_vector(corners[2])) / 3;
  }

  void search(PathSpan span) {
    span.end = minimum(span.end, limit_);
    if (span.begin > span.end) return;
    leaf_.GetTrianglesStart(context_, path_.bounds(span), JPH::RVec3::sZero());
    int count = next_batch();
    if (count > few && span.end - span.begin > shortest_) {
      const SceneReal middle = (span.begin + span.end) / 2;
      search({span.begin, middle});
      search({middle, span.end});
      return;
    }
    for (; count > 0; count = next_batch()) {
      for (std::size_t i = 0; i < static_cast<std::size_t>(count); ++i) meet(&vertices_[3 * i]);
    }
  }

  int next_batch() { return leaf_.GetTrianglesNext(context_, batch, vertices_.data()); }

  void meet(const JPH::Float3* own) {
    const auto corner = [&](const JPH::Float3& v) { return from_start_.to_world({v.x, v.y, v.z}); };
    const Corners corners{corner(own[0]), corner(own[1]), corner(own[2])};
    const ShapeContact contact = swept_.radius > 0
                                     ? round_contact(corners, swept_, limit_)
                                     : crack_proof_contact(corners, swept_.travel, limit_);
    if (!keep_first(first_, contact)) return;
    limit_ = contact.fraction;
    met_ = {JPH::Vec3(own[0]), JPH::Vec3(own[1]), JPH::Vec3(own[2])};
  }

  const JPH::TransformedShape& leaf_;
  JoltPose from_start_;
  const SweptShape& swept_;
  const JoltPath& path_;
  SceneReal shortest_;  ///< a span that halving would hardly narrow
  SceneReal limit_ = 1;
  ShapeContact first_;
  std::array<JPH::Vec3, 3> met_;
  JPH::Shape::GetTrianglesContext context_;
  std::array<JPH::Float3, std::size_t{3} * batch> vertices_;
};

}  // namespace aimstep::detail
