// Sweeps against one Jolt shape of any kind.
#pragma once

#include "aimstep/interop/detail/jolt_triangles.hpp"
// That has Jolt.h, which these need first.
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>

#include "aimstep/scene/detail/geometry.hpp"

namespace aimstep::detail {

/// The distance from a sweep's axis to a convex shape, by Jolt's GJK and EPA, in the shape's frame.
class JoltConvexDistance {
 public:
  static constexpr double touching_depth = engine_resolution;
  static constexpr double accuracy = 1e-5;

  JoltConvexDistance(const JPH::TransformedShape& leaf, const SceneVector& up, SceneReal stretch)
      : leaf_(leaf),
        turn_(JPH::Quat::sFromTo(JPH::Vec3::sAxisY(), jolt_vector(up))),
        stretch_(stretch),
        size_(length(scene_vector(leaf.GetWorldSpaceBounds().GetSize()))) {}

  Separation separation(const SceneVector& center) const { return measure(center).separation; }
  SceneVector surface_point(const SceneVector& center, const Separation& /*separation*/) const {
    return measure(center).point;
  }

 private:
  static constexpr float probe_radius = 0.0625F;  ///< Jolt has no bare point or segment

  struct Measure {
    Separation separation;
    SceneVector point;
  };

  Measure measure(const SceneVector& center) const {
    if (stretch_ > accuracy) {
      return measure(JPH::CapsuleShape(jolt_scalar(stretch_), probe_radius), center);
    }
    return measure(JPH::SphereShape(probe_radius), center);
  }

  Measure measure(const JPH::Shape& probe, const SceneVector& center) const {
    probe.SetEmbedded();
    JPH::CollideShapeSettings settings;
    settings.mMaxSeparationDistance = jolt_scalar(length(center) + size_);
    Measure nearest{{largest_size, {}}, center};
    auto note = jolt_visitor<JPH::CollideShapeCollector>([&](const JPH::CollideShapeResult& hit,
                                                             auto& /*collector*/) {
      const SceneVector axis = scene_vector(hit.mPenetrationAxis);
      nearest = {
          {SceneReal(probe_radius) - hit.mPenetrationDepth, -axis / maximum(length(axis), 1e-100)},
          scene_vector(hit.mContactPointOn2)};
    });
    leaf_.CollideShape(&probe, JPH::Vec3::sReplicate(1),
                       JPH::RMat44::sRotationTranslation(turn_, JPH::RVec3(jolt_vector(center))),
                       settings, JPH::RVec3::sZero(), note);
    return nearest;
  }

  const JPH::TransformedShape& leaf_;
  JPH::Quat turn_;
  SceneReal stretch_;
  SceneReal size_;
};

/// In the shape's frame. GJK's normal is noise at the surface, so a ray uses Jolt's own test.
inline ShapeContact cast_ray_at_jolt_convex(const JPH::TransformedShape& leaf,
                                            const SceneVector& from, const SceneVector& travel) {
  JPH::RayCastResult hit;
  if (!leaf.CastRay({JPH::RVec3(jolt_vector(from)), jolt_vector(travel)}, hit)) return {};
  const SceneReal fraction = minimum(SceneReal(hit.mFraction), 1);
  const SceneVector point = from + travel * fraction;
  const SceneVector normal = scene_vector(
      leaf.GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, JPH::RVec3(jolt_vector(point))));
  const bool leaves = fraction <= 0 && dot(normal, travel) >= 0;
  return leaves ? ShapeContact{} : ShapeContact{true, fraction, 0, point, normal};
}

/// Only `span` is swept, so that Jolt's floats are asked nothing from far away.
inline ShapeContact sweep_jolt_convex(const JPH::TransformedShape& leaf, const JoltPose& pose,
                                      const SweptShape& swept, const JoltPath& path,
                                      const PathSpan& span) {
  const JoltConvexDistance distance(leaf, pose.axes.to_local(SceneVector::up()), swept.stretch);
  const SceneVector from = path.at(span.begin);
  const SceneVector travel = path.at(span.end) - from;
  const bool is_ray = swept.radius <= JoltConvexDistance::touching_depth;
  ShapeContact contact =
      first_contact(distance, from, is_ray ? SceneVector{} : travel, swept.radius, 1);
  if (is_ray && !contact.hit) contact = cast_ray_at_jolt_convex(leaf, from, travel);
  contact.fraction = span.begin + (span.end - span.begin) * contact.fraction;
  contact.point = pose.to_world(contact.point);
  contact.normal = pose.axes.to_world(contact.normal);
  return contact;
}

inline ShapeContact sweep_jolt_plane(const JPH::Plane& plane, const JoltPose& pose,
                                     const SweptShape& swept, const PathSpan& span) {
  const SceneVector normal = scene_vector(plane.GetNormal());
  SceneShape<double> half_space{ShapeKind::plane};
  half_space.direction = pose.axes.to_world(normal / length(normal));
  const ShapeContact contact =
      sweep_solid_at(StretchedShape(half_space, swept.stretch),
                     pose.to_world(normal * -plane.GetConstant()), swept, span.end);
  return contact.fraction >= span.begin ? contact : ShapeContact{};  // it ends at its bounds
}

struct JoltContact {
  ShapeContact contact;
  JPH::SubShapeID part;
};

/// `leaf` is at its own origin, and `pose` takes that frame to the sweep's.
inline JoltContact sweep_jolt_leaf(const JPH::TransformedShape& leaf, const JoltPose& pose,
                                   const SweptShape& swept, SceneReal limit) {
  using Kind = JPH::EShapeSubType;
  const JPH::Shape& shape = *leaf.mShape;
  const JoltPath path(swept, pose);
  const auto span = path.within(shape.GetLocalBounds().Scaled(leaf.GetShapeScale()), limit);
  if (!span) return {};

  const JPH::SubShapeID whole = leaf.mSubShapeIDCreator.GetID();
  const SceneVector scale = abs_parts(scene_vector(leaf.GetShapeScale()));
  const auto round = [&](SceneReal radius, SceneReal half_length) {
    const Axes stood_up{pose.axes.x, -pose.axes.z, pose.axes.y};
    const StretchedCapsule solid(stood_up, radius * scale.x, half_length * scale.x, swept.stretch);
    return JoltContact{sweep_solid_at(solid, pose.origin, swept, limit), whole};
  };
  if (shape.GetSubType() == Kind::Sphere) {
    return round(static_cast<const JPH::SphereShape&>(shape).GetRadius(), 0);
  }
  if (shape.GetSubType() == Kind::Capsule) {
    const auto& capsule = static_cast<const JPH::CapsuleShape&>(shape);
    return round(capsule.GetRadius(), capsule.GetHalfHeightOfCylinder());
  }
  if (shape.GetSubType() == Kind::Box) {
    const SceneVector half = scene_vector(static_cast<const JPH::BoxShape&>(shape).GetHalfExtent());
    const StretchedBox solid(pose.axes, times_parts(half, scale), swept.stretch);
    return {sweep_solid_at(solid, pose.origin, swept, limit), whole};
  }
  if (shape.GetSubType() == Kind::Plane) {
    const JPH::Plane& plane = static_cast<const JPH::PlaneShape&>(shape).GetPlane();
    return {sweep_jolt_plane(plane.Scaled(leaf.GetShapeScale()), pose, swept, *span), whole};
  }
  if (shape.GetType() == JPH::EShapeType::Convex && shape.GetSubType() != Kind::Triangle) {
    return {sweep_jolt_convex(leaf, pose, swept, path, *span), whole};
  }
  JoltTriangleSweep triangles(leaf, pose, swept, path);
  const ShapeContact contact = triangles.first_in(*span);
  return {contact, contact.hit ? triangles.part() : whole};
}

/// `pose` is that of its centre of mass. Jolt unwraps compounds, scales and offsets.
inline JoltContact sweep_jolt_shape(const JPH::Shape& shape, const JoltPose& pose,
                                    const SweptShape& swept, SceneReal limit) {
  const JoltPath path(swept, pose);
  const auto span = path.within(shape.GetLocalBounds(), limit);
  if (!span) return {};
  JoltContact first;
  auto leaves = jolt_visitor<JPH::TransformedShapeCollector>(
      [&](JPH::TransformedShape leaf, auto& /*collector*/) {
        const JoltPose placed = pose * JoltPose::of(leaf.mShapePositionCOM, leaf.mShapeRotation);
        leaf.mShapePositionCOM = JPH::RVec3::sZero();
        leaf.mShapeRotation = JPH::Quat::sIdentity();
        const JoltContact other =
            sweep_jolt_leaf(leaf, placed, swept, minimum(first.contact.fraction, limit));
        if (keep_first(first.contact, other.contact)) first.part = other.part;
      });
  shape.CollectTransformedShapes(path.bounds(*span), JPH::Vec3::sZero(), JPH::Quat::sIdentity(),
                                 JPH::Vec3::sReplicate(1), {}, leaves, {});
  return first;
}

}  // namespace aimstep::detail
