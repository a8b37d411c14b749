#include "aimstep/interop/bullet.hpp"
#include "bullet/bullet_world.hpp"
#include "scene/conformance_support.hpp"

namespace aimstep::test::bullet_level {

TEST_BOTH("a Bullet world conforms on meshes, seams and moving bodies", "[bullet]") {
  using T = TestType;
  const bool reversed = GENERATE(false, true);
  const bool y_up = GENERATE(false, true);
  CAPTURE(reversed, y_up);
  const btTransform to_world = y_up ? at(3, 2, 1, {{1, 0, 0}, -SIMD_HALF_PI}) : at(0, 0, 0);
  BulletWorld bullet;
  BulletScene<T> scene(bullet.world, to_world);
  ConformanceClaims claims;
  claims.surfaces = false;

  SECTION("meshes") {
    bullet.add(in_order(mesh_conformance_level(), reversed), to_world);
    check_passed(run_mesh_conformance<T>(scene, claims), 3);
  }
  SECTION("seams") {
    bullet.add(in_order(seam_conformance_level(), reversed), to_world);
    check_passed(run_seam_conformance<T>(scene, claims));
    check_passed(run_walk_conformance<T>(scene, claims));
  }
  SECTION("moving bodies") {
    const auto bodies = bullet.add(in_order(moving_conformance_level(), reversed), to_world);
    const auto place = [&](EntityId id, const auto& pose, const auto& velocity, const auto& spin) {
      btRigidBody& body = *bodies.at(id);
      body.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
      body.setWorldTransform(to_world * BulletWorld::transform_of(pose));
      body.setLinearVelocity(to_world.getBasis() * BulletWorld::vector(velocity));
      body.setAngularVelocity(to_world.getBasis() * BulletWorld::vector(spin));
      bullet.world.updateSingleAabb(&body);
    };
    check_passed(run_moving_conformance<T>(scene, place, claims));
  }
}

/// A shot that a plate, now at y = 5 and coming at 10 m/s, has passed in the last 50 ms.
constexpr Sweep<> passed_shot{{0, 5.2, 0}, {0, 7.2, 0}, {}, 0, 0, 0.05, 0};

TEST_CASE("a static Bullet body with a velocity is a conveyor belt", "[bullet]") {
  BulletWorld bullet;
  bullet.place(bullet.make<btBoxShape>(btVector3(1, 0.05F, 1)), at(0, 5, 0))
      .setLinearVelocity({0, -10, 0});
  const BulletScene<> scene(bullet.world);
  CHECK_FALSE(scene.sweep(passed_shot).hit);
  const SceneHit<> hit = scene.sweep({{}, {0, 10, 0}, {}, 0, 0, 0.05, 0});
  CHECK(gap(hit.fraction, 0.495) < 1e-4);
  CHECK(gap(hit.velocity, {0, -10, 0}) == 0);
}

TEST_CASE("a Bullet object that is no rigid body moves as it is interpolated", "[bullet]") {
  btBoxShape plate({1, 0.05F, 1});
  btCollisionObject object;
  object.setCollisionShape(&plate);
  object.setWorldTransform(at(0, 5, 0));
  BulletWorld bullet;
  bullet.world.addCollisionObject(&object);
  const BulletScene<> scene(bullet.world);
  CHECK_FALSE(scene.sweep(passed_shot).hit);
  object.setInterpolationLinearVelocity({0, -10, 0});
  CHECK(gap(scene.sweep(passed_shot).fraction, 0.1) < 1e-4);
}

TEST_CASE("a Bullet body that has left a shot's path is met, up to the top speed", "[bullet]") {
  BulletWorld bullet;
  bullet.place(bullet.make<btSphereShape>(btScalar(0.5)), at(10, 5, 0), 1)
      .setLinearVelocity({200, 0, 0});
  BulletScene<> scene(bullet.world);
  const Sweep<> shot{{0, 4.4, 0}, {0, 104.4, 0}, {}, 0, 0, 0.05, 0};
  CHECK_FALSE(scene.sweep(shot).hit);
  scene.top_speed = 200;
  CHECK(gap(scene.sweep(shot).velocity, {200, 0, 0}) == 0);
}

}  // namespace aimstep::test::bullet_level
