// Jolt's side of the level's figures. Rays and spheres go straight to its mesh, with no broad
// phase.
#include "support/jolt_world.hpp"
// Jolt's other headers need its main one first.
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

#include <cmath>
#include <memory>

#include "level_work.hpp"
#include "support/generated_level.hpp"

namespace aimstep::bench {
namespace {

using test::to_jolt;

class JoltPeer {
 public:
  explicit JoltPeer(const LevelWork& work) : work_(work), world_(test::level_of(work.triangles)) {
    const MoveRequest<>& first = work.moves.front();
    const float radius = first.radius;
    const float half_height = first.half_height;
    JPH::CharacterVirtualSettings settings;
    settings.mUp = JPH::Vec3::sAxisZ();
    settings.mShape = test::stood_up(new JPH::CapsuleShape(half_height - radius, radius));
    settings.mShapeOffset = {0, 0, half_height};
    settings.mSupportingVolume = {JPH::Vec3::sAxisZ(), -radius};
    settings.mMaxSlopeAngle = std::acos(first.walkable_cosine.raw());
    update_.mStickToFloorStepDown = {0, 0, -first.step_height.raw()};
    update_.mWalkStairsStepUp = {0, 0, first.step_height.raw()};
    for (std::size_t i = 0; i < LevelWork::walkers; ++i) {
      walkers_.emplace_back(new JPH::CharacterVirtual(&settings, JPH::RVec3::sZero(),
                                                      JPH::Quat::sIdentity(), &world_.system));
    }
  }

  /// With the normal, as our answer has.
  std::size_t rays() const {
    std::size_t hits = 0;
    for (const Sweep<>& query : work_.rays) {
      const JPH::RayCast ray{to_jolt(query.from), to_jolt(query.to) - to_jolt(query.from)};
      JPH::RayCastResult hit;
      if (!mesh().CastRay(ray, {}, hit)) continue;
      benchmark::DoNotOptimize(
          mesh().GetSurfaceNormal(hit.mSubShapeID2, ray.GetPointOnRay(hit.mFraction)));
      ++hits;
    }
    return hits;
  }

  std::size_t spheres() const {
    JPH::SphereShape sphere(work_.spheres.front().radius);
    sphere.SetEmbedded();
    JPH::ShapeCastSettings settings;
    settings.SetBackFaceMode(JPH::EBackFaceMode::CollideWithBackFaces);
    const JPH::Vec3 unscaled = JPH::Vec3::sOne();
    std::size_t hits = 0;
    for (const Sweep<>& query : work_.spheres) {
      const JPH::ShapeCast cast(&sphere, unscaled, JPH::Mat44::sTranslation(to_jolt(query.from)),
                                to_jolt(query.to) - to_jolt(query.from));
      JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> first;
      JPH::CollisionDispatch::sCastShapeVsShapeLocalSpace(cast, settings, &mesh(), unscaled, {},
                                                          JPH::Mat44::sIdentity(), {}, {}, first);
      hits += first.HadHit() ? 1 : 0;
    }
    return hits;
  }

  /// Each starts where ours did, and is then given the same velocities.
  std::size_t moves() {
    constexpr float dt = 1.0F / 60;
    std::size_t grounded = 0;
    for (std::size_t i = 0; i < work_.moves.size(); ++i) {
      JPH::CharacterVirtual& walker = *walkers_[i % walkers_.size()];
      if (i < walkers_.size()) walker.SetPosition(to_jolt(work_.moves[i].position));
      walker.SetLinearVelocity(to_jolt(work_.moves[i].displacement) / dt);
      walker.ExtendedUpdate(dt, {0, 0, -9.82F}, update_, {}, {}, {}, {}, world_.allocator);
      grounded += walker.IsSupported() ? 1 : 0;
    }
    return grounded;
  }

 private:
  const JPH::Shape& mesh() const { return *world_.meshes.front(); }

  const LevelWork& work_;
  test::JoltWorld world_;
  JPH::CharacterVirtual::ExtendedUpdateSettings update_;
  std::vector<JPH::Ref<JPH::CharacterVirtual>> walkers_;
};

}  // namespace

LevelPasses jolt_passes(const LevelWork& work) {
  const auto peer = std::make_shared<JoltPeer>(work);
  return {
      [peer] { return peer->rays(); }, [peer] { return peer->spheres(); },
      [peer] { return peer->moves(); },
      [&work] { return std::size_t{test::jolt_shape(work.triangles)->GetStats().mNumTriangles}; }};
}

}  // namespace aimstep::bench
