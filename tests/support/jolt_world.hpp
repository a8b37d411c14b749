// A Jolt world built from a `LevelSource`, for tests and benchmarks. Link aimstep_jolt.
#pragma once

#include <Jolt/Jolt.h>
// Jolt's other headers need that one first.
#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <algorithm>
#include <cstdint>
#include <deque>
#include <stdexcept>
#include <vector>

#include "aimstep/interop/jolt_label.hpp"
#include "aimstep/scene/level_source.hpp"
#include "support/field_mesh.hpp"

namespace aimstep::test {

/// Call it before making any Jolt object. Only the first call does anything.
inline void start_jolt() {
  static const struct Runtime {
    Runtime() {
      JPH::RegisterDefaultAllocator();
      JPH::Factory::sInstance = new JPH::Factory;
      JPH::RegisterTypes();
    }
    ~Runtime() {
      JPH::UnregisterTypes();
      delete JPH::Factory::sInstance;
    }
  } runtime;
}

template <class T>
JPH::Vec3 to_jolt(const Vec3<T>& v) {
  return {real_cast<float>(v.x).raw(), real_cast<float>(v.y).raw(), real_cast<float>(v.z).raw()};
}

template <class T>
JPH::Quat to_jolt(const Quat<T>& q) {
  return JPH::Quat(JPH::Vec4(to_jolt(q.vector()), real_cast<float>(q.w).raw())).Normalized();
}

inline Vec3<double> from_jolt(JPH::Vec3Arg v) {
  return {v.GetX(), v.GetY(), v.GetZ()};
}

/// Throws Jolt's reason if it refuses.
inline JPH::ShapeRefC jolt_shape(const JPH::ShapeSettings& settings) {
  const JPH::ShapeSettings::ShapeResult result = settings.Create();
  if (result.HasError()) throw std::runtime_error(result.GetError().c_str());
  return result.Get().GetPtr();
}

/// Surface tags become the triangles' user data.
inline JPH::ShapeRefC jolt_shape(const LevelMesh& mesh) {
  start_jolt();
  JPH::MeshShapeSettings settings;
  for (const Vec3<float>& v : mesh.vertices) {
    settings.mTriangleVertices.emplace_back(v.x.raw(), v.y.raw(), v.z.raw());
  }
  settings.mPerTriangleUserData = !mesh.surfaces.empty();
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    settings.mIndexedTriangles.emplace_back(mesh.indices[i], mesh.indices[i + 1],
                                            mesh.indices[i + 2], 0U,
                                            mesh.surfaces.empty() ? 0 : mesh.surfaces[i / 3]);
  }
  settings.Sanitize();
  return jolt_shape(settings);
}

/// Jolt's shapes have Y for their axis, and this turns it to Z.
inline JPH::ShapeRefC stood_up(const JPH::Shape* shape) {
  const JPH::Quat quarter = JPH::Quat(1, 0, 0, 1).Normalized();
  return jolt_shape(JPH::RotatedTranslatedShapeSettings(JPH::Vec3::sZero(), quarter, shape));
}

/// Surface tags become the cells' material indices. Jolt's holes are at samples and not in cells,
/// so a field with holes, or with a tag above 255, becomes a mesh.
inline JPH::ShapeRefC jolt_shape(const HeightField& field) {
  start_jolt();
  const std::uint32_t last_tag =
      field.surfaces.empty() ? 0 : *std::max_element(field.surfaces.begin(), field.surfaces.end());
  if (!field.holes.empty() || last_tag > 255) return jolt_shape(mesh_of(field));

  JPH::HeightFieldShapeSettings settings;
  const std::size_t side = std::max({field.columns, field.rows, 4U});
  settings.mSampleCount = static_cast<std::uint32_t>(side);
  settings.mHeightSamples.resize(side * side, JPH::HeightFieldShapeConstants::cNoCollisionValue);
  for (std::size_t i = 0; i < field.heights.size(); ++i) {
    settings.mHeightSamples[i / field.columns * side + i % field.columns] = field.heights[i].raw();
  }
  if (last_tag > 0) {
    while (settings.mMaterials.size() <= last_tag) {
      settings.mMaterials.emplace_back(new JPH::PhysicsMaterial);
    }
    settings.mMaterialIndices.resize((side - 1) * (side - 1), 0);
    const std::size_t across = field.columns - 1;
    for (std::size_t i = 0; i < field.surfaces.size(); ++i) {
      settings.mMaterialIndices[i / across * (side - 1) + i % across] =
          static_cast<std::uint8_t>(field.surfaces[i]);
    }
  }
  return stood_up(jolt_shape(JPH::ScaledShapeSettings(jolt_shape(settings), {1, 1, -1})));
}

/// Everything is on object layer 0, and collides with everything. There is no gravity.
class JoltWorld {
  struct OneLayer : JPH::BroadPhaseLayerInterface {
    OneLayer() { start_jolt(); }
    JPH::uint GetNumBroadPhaseLayers() const override { return 1; }
    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer /*layer*/) const override {
      return JPH::BroadPhaseLayer(0);
    }
#if defined(JPH_EXTERNAL_PROFILE) || defined(JPH_PROFILE_ENABLED)
    const char* GetBroadPhaseLayerName(JPH::BroadPhaseLayer /*layer*/) const override {
      return "";
    }
#endif
  };

  // The system uses these, so they come first.
  OneLayer layers_;
  JPH::ObjectVsBroadPhaseLayerFilter any_tree_;
  JPH::ObjectLayerPairFilter any_pair_;
  std::deque<ColliderLabel> labels_;
  JPH::RMat44 to_world_;

 public:
  JPH::PhysicsSystem system;
  JPH::TempAllocatorImpl allocator{std::size_t{1} << 22U};
  std::vector<JPH::ShapeRefC> meshes;  ///< the source's, in their own frames
  std::vector<JPH::ShapeRefC> height_fields;
  std::vector<JPH::BodyID> bodies;  ///< in the order in which they were added

  /// `to_world` takes the source's coordinates to the world's. There is room for 1,024 more bodies.
  explicit JoltWorld(const LevelSource& source = {},
                     JPH::RMat44Arg to_world = JPH::RMat44::sIdentity())
      : to_world_(to_world) {
    system.Init(static_cast<JPH::uint>(source.colliders.size()) + 1024, 0, 1024, 1024, layers_,
                any_tree_, any_pair_);
    system.SetGravity(JPH::Vec3::sZero());
    for (const LevelMesh& mesh : source.meshes) meshes.push_back(jolt_shape(mesh));
    for (const HeightField& field : source.height_fields) {
      height_fields.push_back(jolt_shape(field));
    }
    for (const LevelCollider& collider : source.colliders) add(collider);
    system.OptimizeBroadPhase();
  }

  JPH::BodyID add(const LevelCollider& collider,
                  JPH::EMotionType motion = JPH::EMotionType::Static) {
    const LevelShape<double>& shape = collider.shape;
    return add(shape_of(shape), {shape.position, shape.rotation}, collider.label, motion);
  }

  JPH::BodyID add(const JPH::Shape* shape, const Transform<double>& pose,
                  const ColliderLabel& label, JPH::EMotionType motion = JPH::EMotionType::Static) {
    JPH::BodyCreationSettings settings(shape, position_of(pose), rotation_of(pose), motion, 0);
    settings.mUserData = jolt_user_data(labels_.emplace_back(label));
    settings.mLinearDamping = 0;
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
    settings.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox({1, 1, 1}, 1);  // a mesh has none
    return bodies.emplace_back(
        system.GetBodyInterface().CreateAndAddBody(settings, JPH::EActivation::Activate));
  }

  /// For a body that is not static. The velocity is that of its centre of mass.
  template <class T = double>
  void place(JPH::BodyID body, const Transform<T>& pose, const Vec3<T>& velocity = {},
             const Vec3<T>& spin = {}) {
    system.GetBodyInterface().SetPositionRotationAndVelocity(
        body, position_of(pose), rotation_of(pose), to_world_.Multiply3x3(to_jolt(velocity)),
        to_world_.Multiply3x3(to_jolt(spin)));
  }

  void step(float seconds) {
    JPH::JobSystemSingleThreaded jobs(JPH::cMaxPhysicsJobs);
    system.Update(seconds, 1, &allocator, &jobs);
  }

 private:
  template <class T>
  JPH::RVec3 position_of(const Transform<T>& pose) const {
    return to_world_ * to_jolt(pose.position);
  }
  template <class T>
  JPH::Quat rotation_of(const Transform<T>& pose) const {
    return (to_world_.GetQuaternion() * to_jolt(pose.rotation)).Normalized();
  }

  /// Boxes are sharp, as ours are.
  JPH::ShapeRefC shape_of(const LevelShape<double>& shape) const {
    const JPH::Vec3 size = to_jolt(shape.size);
    if (shape.kind == LevelShapeKind::box) return jolt_shape(JPH::BoxShapeSettings(size, 0));
    if (shape.kind == LevelShapeKind::sphere) {
      return jolt_shape(JPH::SphereShapeSettings(size.GetX()));
    }
    if (shape.kind == LevelShapeKind::capsule) {
      return stood_up(
          jolt_shape(JPH::CapsuleShapeSettings(size.GetZ() - size.GetX(), size.GetX())));
    }
    const auto& own = (shape.kind == LevelShapeKind::mesh ? meshes : height_fields).at(shape.index);
    return size == JPH::Vec3(1, 1, 1) ? own : jolt_shape(JPH::ScaledShapeSettings(own, size));
  }
};

}  // namespace aimstep::test
