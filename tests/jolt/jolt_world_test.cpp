#include "support/jolt_world.hpp"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>

#include "support/catch.hpp"

namespace aimstep::test::jolt_world {

TEST_CASE("a level's height field has the same shape and tags in Jolt", "[jolt]") {
  HeightField field{3, 2, {0, 0, 0, 0, 0, 0.4}, {4, 9}};
  if (GENERATE(false, true)) field.holes = {true, false};
  LevelSource source;
  source.add(LevelShape<>::height_field(source.keep(field), {10, 0, 1}, {}, {2, 4, 0.5}));
  const JoltWorld world(source);
  JPH::RayCastResult hit;
  const auto height_at = [&](float x, float y) {
    hit = {};
    world.system.GetNarrowPhaseQuery().CastRay({JPH::RVec3(x, y, 2), {0, 0, -2}}, hit);
    return 2 - 2 * std::min(hit.mFraction, 1.0F);
  };
  CHECK(gap(height_at(11, 1), field.holes.empty() ? 1 : 0) < 1e-3);
  CHECK(gap(height_at(12.5, 3), 1.05) < 1e-3);
  CHECK(gap(height_at(13.8F, 2), 1.1) < 1e-3);
  const JPH::BodyLockRead lock(world.system.GetBodyLockInterface(), hit.mBodyID);
  CHECK(JoltUserData{}(lock.GetBody()).id == 1);
  CHECK(JoltSurfaceTags{}(lock.GetBody(), hit.mSubShapeID2) == 9);
}

}  // namespace aimstep::test::jolt_world
