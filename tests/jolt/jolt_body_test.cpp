#include <set>

#include "aimstep/interop/jolt.hpp"
#include "support/catch.hpp"
#include "support/jolt_world.hpp"

namespace aimstep::test::jolt_body {

using Shape = LevelShape<double>;
constexpr Sweep<> ray{{}, {0, 9, 0}};

TEST_CASE("an unlabelled Jolt body is environment, unless it is a sensor", "[jolt]") {
  JoltWorld world;
  JPH::BodyInterface& bodies = world.system.GetBodyInterface();
  JPH::BodyCreationSettings settings(new JPH::SphereShape(1), JPH::RVec3(0, 5, 0),
                                     JPH::Quat::sIdentity(), JPH::EMotionType::Static, 0);
  settings.mIsSensor = GENERATE(false, true);
  const int games_own = GENERATE(0, 1, 2);
  settings.mUserData =
      std::array<std::uint64_t, 3>{0, 12, reinterpret_cast<std::uintptr_t>(&world)}.at(
          static_cast<std::size_t>(games_own));
  const JPH::BodyID body = bodies.CreateAndAddBody(settings, JPH::EActivation::DontActivate);
  const JoltScene<> scene(world.system);
  CHECK(scene.sweep(ray).layers == (settings.mIsSensor ? 0 : layer::environment));
  CHECK(scene.sweep(ray).id == no_entity);
  CHECK_FALSE(scene.locate(no_entity).found);

  static const ColliderLabel door{7, layer::environment | layer::interactable, 0xFFFFFFFF, 3};
  bodies.SetUserData(body, jolt_user_data(door));
  const SceneHit<> hit = scene.sweep(ray);
  CHECK(difference(ColliderLabel{hit.id, hit.layers, hit.root, hit.surface}, door).empty());

  bodies.RemoveBody(body);
  CHECK_FALSE(scene.sweep(ray).hit);
  CHECK_FALSE(scene.locate(7).found);
}

TEST_CASE("a game may label Jolt's bodies and surfaces in its own way", "[jolt]") {
  JoltWorld world;
  world.add({Shape::sphere({0, 5, 0}, 1), {1}});
  const auto labels = [](const JPH::Body& body) {
    return ColliderLabel{40U + body.GetObjectLayer()};
  };
  const auto surfaces = [](const JPH::Body& body, const JPH::SubShapeID& part) {
    return body.GetShape()->GetMaterial(part) == JPH::PhysicsMaterial::sDefault ? 8U : 9U;
  };
  const JoltScene<float, decltype(labels), decltype(surfaces)> scene(
      world.system, JPH::RMat44::sIdentity(), labels, surfaces);
  CHECK(scene.sweep(ray).id == 40);
  CHECK(scene.sweep(ray).surface == 8);
  CHECK(scene.locate(40).found);
}

TEST_CASE("in a Jolt world with Y up, forward is -Z", "[jolt]") {
  JoltWorld world;
  world.add({Shape::sphere({1, 2, -3}, 1), {1}});
  const JoltScene<> scene(world.system, jolt_y_up());
  CHECK(gap(scene.locate(1).position, {1, 3, 2}) == 0);
}

TEST_CASE("a Jolt scene misses a query that is not finite", "[jolt]") {
  JoltWorld world;
  world.add({Shape::sphere({}, 1), {1}});
  const JoltScene<> scene(world.system);
  CHECK_FALSE(scene.sweep({{}, {not_a_number, 0, 0}}).hit);
  CHECK_FALSE(scene.sweep({{}, {}, {}, 0, 0, infinity}).hit);
  int visits = 0;
  scene.overlap({{}, infinity}, [&](const Collider<>&) { ++visits; });
  CHECK(visits == 0);
}

TEST_CASE("an overlap's visitor may ask and change a Jolt world, however many it finds", "[jolt]") {
  JoltWorld world;
  for (EntityId id = 1; id <= 200; ++id) world.add({Shape::sphere({id, 0, 0}, 0.4), {id}});
  const JoltScene<> scene(world.system);
  std::multiset<EntityId> seen;
  scene.overlap({{}, 150}, [&](const Collider<>& collider) {
    seen.insert(scene.sweep({collider.center, collider.center}).id);
    world.system.GetBodyInterface().RemoveBody(world.bodies.at(collider.id - 1));
  });
  CHECK(seen.size() == 150);
  CHECK(std::set<EntityId>(seen.begin(), seen.end()).size() == 150);
  CHECK(*seen.rbegin() == 150);
}

TEST_CASE("a shot meets a plate that Jolt has just moved past it", "[jolt]") {
  JoltWorld world({}, jolt_y_up());
  const JPH::BodyID plate =
      world.add({Shape::box({0, 5.5, 0}, {1, 0.025, 1}), {1}}, JPH::EMotionType::Kinematic);
  JPH::BodyInterface& bodies = world.system.GetBodyInterface();
  bodies.MoveKinematic(plate, JPH::RVec3(0, 0, -5), bodies.GetRotation(plate), 0.05F);
  world.step(0.05F);

  const JoltScene<> scene(world.system, jolt_y_up());
  CHECK(gap(scene.locate(1).position, {0, 5, 0}) < 1e-5);
  CHECK_FALSE(scene.sweep({{0, 5.2, 0}, {0, 7.2, 0}}).hit);
  const SceneHit<> hit = scene.sweep({{0, 5.2, 0}, {0, 7.2, 0}, {}, 0, 0, 0.05, 0});
  CHECK(gap(hit.fraction, 0.11) < 1e-4);
  CHECK(gap(hit.velocity, {0, -10, 0}) < 1e-3);
}

TEST_CASE("a Jolt body that has left a shot's path is met, up to the top speed", "[jolt]") {
  JoltWorld world;
  const JPH::BodyID ball =
      world.add({Shape::sphere({10, 5, 0}, 0.5), {1}}, JPH::EMotionType::Dynamic);
  world.place(ball, {{10, 5, 0}, {}}, {200, 0, 0});
  JoltScene<> scene(world.system);
  const Sweep<> shot{{0, 4.4, 0}, {0, 104.4, 0}, {}, 0, 0, 0.05, 0};
  CHECK_FALSE(scene.sweep(shot).hit);
  scene.top_speed = 200;
  CHECK(scene.sweep(shot).id == 1);
}

TEST_CASE("a Jolt body spins about its centre of mass", "[jolt]") {
  JoltWorld world;
  const JPH::RotatedTranslatedShapeSettings aside({0, 5, 0}, JPH::Quat::sIdentity(),
                                                  new JPH::SphereShape(1));
  const JPH::BodyID ball = world.add(jolt_shape(aside), {}, {1}, JPH::EMotionType::Dynamic);
  world.place(ball, {}, {}, {0, 0, 2});
  const JoltScene<> scene(world.system);
  CHECK(gap(scene.sweep(ray).velocity, {2, 0, 0}) < 1e-5);
  CHECK(gap(scene.locate(1).position, {0, 5, 0}) < 1e-5);
}

}  // namespace aimstep::test::jolt_body
