// A Bullet world that owns its shapes, and can copy those of a reference scene or a level.
#pragma once

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <btBulletDynamicsCommon.h>

#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "aimstep/interop/bullet.hpp"
#include "aimstep/scene/level_source.hpp"
#include "aimstep/scene/reference_scene.hpp"

namespace aimstep::test {

inline btTransform at(double x, double y, double z,
                      const btQuaternion& turn = btQuaternion::getIdentity()) {
  return btTransform(turn, detail::to_bullet({x, y, z}));
}

/// How boxes and ramps are built.
enum class Build { sharp, default_margin, mesh };

class BulletWorld {
  // The world's destructor still uses these, so they come first.
  std::vector<std::unique_ptr<btTriangleMesh>> meshes_;
  std::deque<std::vector<float>> heights_;
  std::vector<std::unique_ptr<btCollisionShape>> shapes_;
  std::vector<std::unique_ptr<btRigidBody>> bodies_;
  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broadphase_;
  btSequentialImpulseConstraintSolver solver_;

 public:
  btDiscreteDynamicsWorld world{&dispatcher_, &broadphase_, &solver_, &configuration_};

  template <class Shape, class... Arguments>
  Shape& make(Arguments&&... arguments) {
    shapes_.push_back(std::make_unique<Shape>(std::forward<Arguments>(arguments)...));
    return static_cast<Shape&>(*shapes_.back());
  }

  btRigidBody& place(btCollisionShape& shape, const btTransform& transform, btScalar mass = 0) {
    btRigidBody& body = *bodies_.emplace_back(std::make_unique<btRigidBody>(mass, nullptr, &shape));
    body.setWorldTransform(transform);
    world.addRigidBody(&body);
    return body;
  }

  template <class T>
  void add(const SceneShape<T>& shape, Build build = Build::sharp,
           const btTransform& to_world = btTransform::getIdentity()) {
    btTransform transform(btQuaternion::getIdentity(), vector(shape.center));
    if (shape.kind != ShapeKind::plane) {
      const btVector3 forward = vector(shape.direction);
      transform.setBasis({forward.y(), forward.x(), 0, -forward.x(), forward.y(), 0, 0, 0, 1});
    }
    set_bullet_label(place(shape_of(shape, build), to_world * transform),
                     {shape.id, shape.layers, shape.root});
  }

  template <class T, std::size_t Capacity>
  void add(const ReferenceScene<T, Capacity>& scene, Build build = Build::sharp) {
    for (const SceneShape<T>& shape : scene.shapes()) add(shape, build);
  }

  /// Sharp, and without surface tags. Returns the bodies by id.
  std::map<EntityId, btRigidBody*> add(const LevelSource& level, const btTransform& to_world) {
    std::map<EntityId, btRigidBody*> bodies;
    for (const auto& [shape, label] : level.colliders) {
      btTransform pose = transform_of(Transform<double>{shape.position, shape.rotation});
      btCollisionShape& built = shape.kind == LevelShapeKind::height_field
                                    ? field_of(level.height_fields[shape.index], shape.size, pose)
                                    : shape_of(level, shape);
      bodies[label.id] = &place(built, to_world * pose);
      set_bullet_label(*bodies[label.id], {label.id, label.layers, label.root});
    }
    return bodies;
  }

  template <class T>
  static btVector3 vector(const Vec3<T>& v) {
    return detail::to_bullet(detail::scene_cast<double>(v));
  }

  template <class T>
  static btTransform transform_of(const Transform<T>& pose) {
    const btVector3 axis = vector(pose.rotation.vector());
    const btScalar w = real_cast<btScalar>(pose.rotation.w).raw();
    return btTransform(btQuaternion(axis.x(), axis.y(), axis.z(), w), vector(pose.position));
  }

 private:
  btCollisionShape& shape_of(const LevelSource& level, const LevelShape<double>& shape) {
    const btVector3 size = vector(shape.size);
    if (shape.kind == LevelShapeKind::sphere) return make<btSphereShape>(size.x());
    if (shape.kind == LevelShapeKind::capsule) {
      return make<btCapsuleShapeZ>(size.x(), 2 * (size.z() - size.x()));
    }
    if (shape.kind == LevelShapeKind::box) {
      auto& box = make<btBoxShape>(size);
      box.setMargin(0);
      return box;
    }
    const LevelMesh& source = level.meshes[shape.index];
    const auto corner = [&](std::size_t i) { return vector(source.vertices[source.indices[i]]); };
    btTriangleMesh& triangles = *meshes_.emplace_back(std::make_unique<btTriangleMesh>());
    for (std::size_t i = 0; i < source.indices.size(); i += 3) {
      triangles.addTriangle(corner(i), corner(i + 1), corner(i + 2));
    }
    auto& mesh = make<btBvhTriangleMeshShape>(&triangles, true);
    if (size == btVector3(1, 1, 1)) return mesh;
    return make<btScaledBvhTriangleMeshShape>(&mesh, size);
  }

  /// Bullet's is about the centre of its bounds, so this moves `pose` there from the corner.
  btCollisionShape& field_of(const HeightField& source, const Vec3<double>& scale,
                             btTransform& pose) {
    const auto& heights = heights_.emplace_back(source.heights.begin(), source.heights.end());
    const auto [low, high] = std::minmax_element(heights.begin(), heights.end());
    auto& field = make<btHeightfieldTerrainShape>(static_cast<int>(source.columns),
                                                  static_cast<int>(source.rows), heights.data(),
                                                  btScalar{1}, *low, *high, 2, PHY_FLOAT, true);
    field.setLocalScaling(vector(scale));
    pose *= at((source.columns - 1) * scale.x / 2, (source.rows - 1) * scale.y / 2,
               (*low + *high) * scale.z / 2);
    return field;
  }

  template <class T>
  btCollisionShape& shape_of(const SceneShape<T>& shape, Build build) {
    const btVector3 half = vector(shape.half_size);
    if (shape.kind == ShapeKind::plane)
      return make<btStaticPlaneShape>(vector(shape.direction), btScalar{0});
    if (shape.kind == ShapeKind::sphere) return make<btSphereShape>(half.x());
    if (build == Build::mesh) return mesh_of(corners(half, shape.kind));
    if (shape.kind == ShapeKind::ramp) {
      // A hull's margin lies outside its points, so it would be a bigger ramp.
      auto& hull = make<btConvexHullShape>();
      hull.setMargin(0);
      for (const btVector3& corner : corners(half, shape.kind)) hull.addPoint(corner);
      return hull;
    }
    auto& box = make<btBoxShape>(half);
    if (build == Build::sharp) box.setMargin(0);
    return box;
  }

  /// Bits 0, 1 and 2 of the index choose the high X, Y and Z.
  static std::array<btVector3, 8> corners(const btVector3& half, ShapeKind kind) {
    std::array<btVector3, 8> points;
    for (unsigned i = 0; i < points.size(); ++i) {
      const auto side = [&](unsigned bits) { return btScalar((i & bits) == bits ? 1 : -1); };
      points[i] = half * btVector3(side(1), side(2), side(kind == ShapeKind::ramp ? 6 : 4));
    }
    return points;
  }

  /// A ramp's low end gives triangles with no area, as real meshes have.
  btCollisionShape& mesh_of(const std::array<btVector3, 8>& points) {
    constexpr std::array<std::array<std::size_t, 4>, 6> faces{
        {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}}};
    btTriangleMesh& mesh = *meshes_.emplace_back(std::make_unique<btTriangleMesh>());
    for (const auto& face : faces) {
      mesh.addTriangle(points[face[0]], points[face[1]], points[face[2]]);
      mesh.addTriangle(points[face[0]], points[face[2]], points[face[3]]);
    }
    return make<btBvhTriangleMeshShape>(&mesh, true);
  }
};

}  // namespace aimstep::test
