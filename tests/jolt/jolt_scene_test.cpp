#include "aimstep/interop/jolt.hpp"
#include "scene/conformance_support.hpp"
#include "support/jolt_world.hpp"

namespace aimstep::test::jolt_scene {

TEST_BOTH("a Jolt world conforms, in either order and with either axis up", "[jolt]") {
  using T = TestType;
  const bool reversed = GENERATE(false, true);
  const bool y_up = GENERATE(false, true);
  CAPTURE(reversed, y_up);
  const JPH::RMat44 to_world =
      y_up ? jolt_y_up().PostTranslated(JPH::RVec3(3, 2, 1)) : JPH::RMat44::sIdentity();
  {
    const JoltWorld world(in_order(basic_conformance_level(), reversed), to_world);
    const JoltScene<T> scene(world.system, to_world);
    check_passed(run_conformance<T>(scene));
  }
  {
    const JoltWorld world(in_order(mesh_conformance_level(), reversed), to_world);
    const JoltScene<T> scene(world.system, to_world);
    check_passed(run_mesh_conformance<T>(scene));
  }
  {
    const JoltWorld world(in_order(seam_conformance_level(), reversed), to_world);
    const JoltScene<T> scene(world.system, to_world);
    check_passed(run_seam_conformance<T>(scene));
    check_passed(run_walk_conformance<T>(scene));
  }

  LevelSource source = in_order(moving_conformance_level(), reversed);
  const std::vector<LevelCollider> colliders = std::exchange(source.colliders, {});
  JoltWorld world(source, to_world);
  std::array<JPH::BodyID, 6> bodies;
  for (const LevelCollider& each : colliders) {
    bodies.at(each.label.id) = world.add(each, JPH::EMotionType::Kinematic);
  }
  const auto place = [&](EntityId id, const auto& pose, const auto& velocity, const auto& spin) {
    world.place(bodies.at(id), pose, velocity, spin);
  };
  const JoltScene<T> scene(world.system, to_world);
  check_passed(run_moving_conformance<T>(scene, place));
}

}  // namespace aimstep::test::jolt_scene
