// Sweeps against one Bullet shape, in that shape's own frame.
#pragma once

#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btPointCollector.h>
#include <LinearMath/btAabbUtil2.h>
#include <btBulletCollisionCommon.h>

#include "aimstep/interop/detail/engine_contact.hpp"
#include "aimstep/scene/detail/geometry.hpp"

namespace aimstep::detail {

inline SceneVector from_bullet(const btVector3& v) {
  return {v.x(), v.y(), v.z()};
}

inline btScalar to_bullet(SceneReal x) {
  return real_cast<btScalar>(x).raw();
}

inline btVector3 to_bullet(const SceneVector& v) {
  return {to_bullet(v.x), to_bullet(v.y), to_bullet(v.z)};
}

/// A Bullet transform applied in double, so that nothing more is lost far from the origin.
struct BulletPose {
  explicit BulletPose(const btTransform& transform)
      : x(from_bullet(transform.getBasis().getColumn(0))),
        y(from_bullet(transform.getBasis().getColumn(1))),
        z(from_bullet(transform.getBasis().getColumn(2))),
        origin(from_bullet(transform.getOrigin())) {}

  SceneVector direction_in(const SceneVector& v) const { return {dot(v, x), dot(v, y), dot(v, z)}; }
  SceneVector direction_out(const SceneVector& v) const { return x * v.x + y * v.y + z * v.z; }
  SceneVector point_in(const SceneVector& p) const { return direction_in(p - origin); }
  SceneVector point_out(const SceneVector& p) const { return origin + direction_out(p); }

  SceneVector x, y, z, origin;
};

struct BulletBounds {
  btVector3 low;
  btVector3 high;
};

/// Bullet's box round a scaled mesh leaves out that mesh's own margin. This much is allowed, in m.
inline constexpr double unboxed_margin = 0.1;

/// A swept shape whose axis need not be upright.
struct BulletSweep {
  explicit BulletSweep(const SweptShape& upright) : shape(upright) {}

  BulletSweep in(const BulletPose& pose) const {
    BulletSweep local = *this;
    local.shape.from = pose.point_in(shape.from);
    local.shape.travel = pose.direction_in(shape.travel);
    local.axis = pose.direction_in(axis);
    return local;
  }

  /// Half the size of a box round the axis.
  SceneVector axis_extent() const {
    return SceneVector{abs(axis.x), abs(axis.y), abs(axis.z)} * shape.stretch;
  }
  /// The same round the shape and a margin, with a millimetre to spare.
  btVector3 extent(SceneReal margin) const {
    return to_bullet(axis_extent() + SceneVector{1, 1, 1} * (shape.radius + margin + 1e-3));
  }
  btVector3 from() const { return to_bullet(shape.from); }
  btVector3 to() const { return to_bullet(shape.from + shape.travel); }

  /// A box round the whole path.
  BulletBounds bounds(SceneReal margin) const {
    BulletBounds ends{from(), from()};
    ends.low.setMin(to());
    ends.high.setMax(to());
    return {ends.low - extent(margin), ends.high + extent(margin)};
  }

  SweptShape shape;
  SceneVector axis = SceneVector::up();
};

struct BulletAccuracy {
  static constexpr double touching_depth = engine_resolution;
  static constexpr double accuracy = 1e-5;
};

/// The distance from a sweep's axis to a plane.
struct BulletPlaneDistance : BulletAccuracy {
  BulletPlaneDistance(const btStaticPlaneShape& plane, const BulletSweep& sweep)
      : normal(from_bullet(plane.getPlaneNormal())), offset(plane.getPlaneConstant()) {
    const SceneReal tilt = dot(sweep.axis, normal);
    if (abs(tilt) > accuracy) lowest = sweep.axis * copy_sign(sweep.shape.stretch, -tilt);
  }

  Separation separation(const SceneVector& center) const {
    return {dot(center + lowest, normal) - offset, normal};
  }
  SceneVector surface_point(const SceneVector& center, const Separation& separation) const {
    return center + lowest - normal * separation.distance;
  }

  SceneVector normal;
  SceneReal offset;
  SceneVector lowest{};  ///< the end of the axis that is nearer the plane
};

/// The distance to a box from a sweep's axis that is a point or lies along one of the box's own.
/// This is the usual floor or wall, often so large that GJK in float is out by millimetres.
struct BulletBoxDistance : BulletAccuracy {
  BulletBoxDistance(const btBoxShape& box, const BulletSweep& sweep)
      : core(from_bullet(box.getHalfExtentsWithoutMargin())),
        margin(box.getMargin()),
        stretched(core + sweep.axis_extent(), false, 0) {}

  static bool suits(const BulletSweep& sweep) {
    const SceneVector extent = sweep.axis_extent();
    return extent.x + extent.y + extent.z <= sweep.shape.stretch + accuracy;
  }

  Separation separation(const SceneVector& center) const {
    const Separation from_core = stretched.separation(center);
    return {from_core.distance - margin, from_core.normal};
  }
  SceneVector surface_point(const SceneVector& center, const Separation& separation) const {
    const SceneVector p = center - separation.normal * (separation.distance + margin);
    const SceneVector on_core{clamp(p.x, -core.x, core.x), clamp(p.y, -core.y, core.y),
                              clamp(p.z, -core.z, core.z)};
    return on_core + separation.normal * margin;
  }

  SceneVector core;
  SceneReal margin;  ///< rounds the edges
  Prism stretched;
};

/// The distance from a sweep's axis to a convex shape, by Bullet's GJK and EPA.
class BulletConvexDistance : public BulletAccuracy {
 public:
  BulletConvexDistance(const btConvexShape& shape, const BulletSweep& sweep)
      : shape_(shape),
        capsule_(to_bullet(sweep.shape.radius), to_bullet(sweep.shape.stretch * 2)),
        turn_(shortestArcQuat({0, 0, 1}, to_bullet(sweep.axis))),
        radius_(sweep.shape.radius) {}

  Separation separation(const SceneVector& center) const {
    const btPointCollector nearest = closest_points(center);
    if (!nearest.m_hasResult) return {radius_, normal_};
    const SceneReal distance = radius_ + nearest.m_distance;
    // GJK's normal is noise where the two cores meet, as when a ray reaches a shape with no margin.
    const bool noisy = abs(distance + shape_.getMargin()) < 1e-3;
    if (!noisy || dot(normal_, normal_) == 0) normal_ = from_bullet(nearest.m_normalOnBInWorld);
    return {distance, normal_};
  }
  SceneVector surface_point(const SceneVector& center, const Separation& /*separation*/) const {
    const btPointCollector nearest = closest_points(center);
    return nearest.m_hasResult ? from_bullet(nearest.m_pointInWorld) : center;
  }

 private:
  btPointCollector closest_points(const SceneVector& center) const {
    btVoronoiSimplexSolver simplex;
    btGjkEpaPenetrationDepthSolver penetration;
    btGjkPairDetector::ClosestPointInput input;
    input.m_transformA = btTransform(turn_, to_bullet(center));
    input.m_transformB.setIdentity();
    btPointCollector nearest;
    btGjkPairDetector(&capsule_, &shape_, &simplex, &penetration)
        .getClosestPoints(input, nearest, nullptr);
    return nearest;
  }

  const btConvexShape& shape_;
  btCapsuleShapeZ capsule_;
  btQuaternion turn_;
  SceneReal radius_;
  mutable SceneVector normal_{};  ///< the last that could be trusted
};

template <class Distance>
ShapeContact bullet_contact(const Distance& distance, const BulletSweep& sweep) {
  return first_contact(distance, sweep.shape.from, sweep.shape.travel, sweep.shape.radius, 1);
}

class BulletTriangleSweep : public btTriangleCallback {
 public:
  BulletTriangleSweep(const BulletSweep& sweep, btScalar margin) : sweep_(sweep), margin_(margin) {}

  void processTriangle(btVector3* corners, int /*part*/, int /*index*/) override {
    btTriangleShape triangle(corners[0], corners[1], corners[2]);
    triangle.setMargin(margin_);
    keep_first(first, bullet_contact(BulletConvexDistance(triangle, sweep_), sweep_));
  }

  ShapeContact first;

 private:
  const BulletSweep& sweep_;
  btScalar margin_;
};

/// Against triangles Bullet's own ray test is exact, and there is no inside to start in.
inline ShapeContact cast_ray_at_bullet_mesh(const btConcaveShape& mesh, const BulletSweep& ray) {
  const btMatrix3x3& unturned = btMatrix3x3::getIdentity();
  btCollisionObject stand_in;
  btCollisionWorld::ClosestRayResultCallback hit(ray.from(), ray.to());
  btCollisionWorld::rayTestSingle(btTransform(unturned, ray.from()),
                                  btTransform(unturned, ray.to()), &stand_in, &mesh,
                                  btTransform::getIdentity(), hit);
  if (!hit.hasHit()) return {};
  return {true, hit.m_closestHitFraction, 0, from_bullet(hit.m_hitPointWorld),
          from_bullet(hit.m_hitNormalWorld)};
}

/// Bullet's test would leave the normal as it is on the unscaled mesh.
inline ShapeContact cast_ray_at_scaled_bullet_mesh(const btScaledBvhTriangleMeshShape& mesh,
                                                   const BulletSweep& ray) {
  const SceneVector scale = from_bullet(mesh.getLocalScaling());
  const auto over_scale = [&](const SceneVector& v) {
    return SceneVector{v.x / scale.x, v.y / scale.y, v.z / scale.z};
  };
  BulletSweep unscaled = ray;
  unscaled.shape.from = over_scale(ray.shape.from);
  unscaled.shape.travel = over_scale(ray.shape.travel);
  const ShapeContact contact = cast_ray_at_bullet_mesh(*mesh.getChildShape(), unscaled);
  if (!contact.hit) return {};
  const SceneVector normal = over_scale(contact.normal);
  return {true, contact.fraction, 0, ray.shape.from + ray.shape.travel * contact.fraction,
          normal / length(normal)};
}

inline ShapeContact sweep_bullet_mesh(const btConcaveShape& mesh, const BulletSweep& sweep) {
  if (sweep.shape.radius == 0 && mesh.getShapeType() == SCALED_TRIANGLE_MESH_SHAPE_PROXYTYPE) {
    return cast_ray_at_scaled_bullet_mesh(static_cast<const btScaledBvhTriangleMeshShape&>(mesh),
                                          sweep);
  }
  if (sweep.shape.radius == 0) return cast_ray_at_bullet_mesh(mesh, sweep);
  BulletTriangleSweep triangles(sweep, mesh.getMargin());
  const BulletBounds path = sweep.bounds(mesh.getMargin());
  mesh.processAllTriangles(&triangles, path.low, path.high);
  return triangles.first;
}

inline ShapeContact sweep_bullet_shape(const btCollisionShape& shape, const btTransform& transform,
                                       const BulletSweep& outer) {
  const BulletPose pose(transform);
  const BulletSweep sweep = outer.in(pose);
  ShapeContact first;
  if (shape.getShapeType() == BOX_SHAPE_PROXYTYPE && BulletBoxDistance::suits(sweep)) {
    first = bullet_contact(BulletBoxDistance(static_cast<const btBoxShape&>(shape), sweep), sweep);
  } else if (shape.isConvex()) {
    first = bullet_contact(BulletConvexDistance(static_cast<const btConvexShape&>(shape), sweep),
                           sweep);
  } else if (shape.getShapeType() == STATIC_PLANE_PROXYTYPE) {
    first = bullet_contact(
        BulletPlaneDistance(static_cast<const btStaticPlaneShape&>(shape), sweep), sweep);
  } else if (shape.isCompound()) {
    const auto& compound = static_cast<const btCompoundShape&>(shape);
    const BulletBounds path = sweep.bounds(unboxed_margin);
    for (int i = 0; i < compound.getNumChildShapes(); ++i) {
      const btCollisionShape& child = *compound.getChildShape(i);
      BulletBounds box = path;
      child.getAabb(compound.getChildTransform(i), box.low, box.high);
      if (!TestAabbAgainstAabb2(path.low, path.high, box.low, box.high)) continue;
      keep_first(first, sweep_bullet_shape(child, compound.getChildTransform(i), sweep));
    }
  } else if (shape.isConcave()) {
    first = sweep_bullet_mesh(static_cast<const btConcaveShape&>(shape), sweep);
  }
  first.point = pose.point_out(first.point);
  first.normal = pose.direction_out(first.normal);
  return first;
}

}  // namespace aimstep::detail
