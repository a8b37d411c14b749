#include "aimstep/interop/jolt.hpp"
// That has Jolt.h, which these need first.
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/EmptyShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/Collision/Shape/TriangleShape.h>
#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>

#include "aimstep/scene/reference_scene.hpp"
#include "support/catch.hpp"
#include "support/generated_level.hpp"
#include "support/jolt_world.hpp"

namespace aimstep::test::jolt_shapes {

Sweep<> down(double x, double y, double radius = 0, double half_height = 0) {
  return {{x, y, 5}, {x, y, -5}, {}, radius, half_height};
}

TEST_CASE("Jolt's shapes give the reference scene's answers to random sweeps", "[jolt]") {
  ReferenceScene<> reference;
  reference.add_plane({0, 0, -3}, {0.1, 0.2, 1});
  reference.add_box({-2, 0, 0}, {1, 2, 0.5}, 0.4);
  reference.add_ramp({2, 0, 0}, {1, 2, 1}, -0.7);
  reference.add_sphere({0, 3, 1}, 0.8, {}, layer::environment);

  const JPH::RMat44 to_world = GENERATE(false, true) ? jolt_y_up() : JPH::RMat44::sIdentity();
  JoltWorld world({}, to_world);
  const auto scaled = [](const JPH::ShapeSettings& shape, JPH::Vec3Arg scale) {
    return jolt_shape(JPH::ScaledShapeSettings(jolt_shape(shape), scale));
  };
  const JPH::Plane plane(JPH::Vec3(0.1F, 0.2F, 1).Normalized(), 0);
  const JPH::Array<JPH::Vec3> ramp{{-1, -1, -1}, {1, -1, -1}, {-1, 1, -1},
                                   {1, 1, -1},   {-1, 1, 1},  {1, 1, 1}};
  world.add(jolt_shape(JPH::PlaneShapeSettings(plane)), {{0, 0, -3}, {}}, {1});
  world.add(scaled(JPH::BoxShapeSettings({1, 1, 1}), {1, -2, 0.5}),
            {{-2, 0, 0}, yaw_rotation<double>(0.4)}, {2});
  world.add(scaled(JPH::ConvexHullShapeSettings(ramp, 0), {1, 2, 1}),
            {{2, 0, 0}, yaw_rotation<double>(-0.7)}, {3});
  world.add(scaled(JPH::SphereShapeSettings(0.4F), {2, 2, 2}), {{0, 3, 1}, {}}, {4});
  const JoltScene<> scene(world.system, to_world);

  Random random{3};
  std::array<int, 5> hits{};
  for (int i = 0; i < 1800; ++i) {
    const Vec3<> from = random_point<float>(random, 5);
    const Vec3<> to = random_point<float>(random, 3);
    const Sweep<> query{from, to, {}, i % 3 == 0 ? 0 : 0.42, i % 3 == 2 ? 0.9 : 0};
    const SceneHit<> expected = reference.sweep(query);
    const SceneHit<> hit = scene.sweep(query);
    CAPTURE(i);
    REQUIRE(hit.id == expected.id);
    REQUIRE(hit.started_inside == expected.started_inside);
    REQUIRE(gap(hit.depth, expected.depth) < 1e-3);
    if (!hit.hit || hit.started_inside) continue;
    ++hits.at(hit.id);
    REQUIRE(gap(hit.fraction, expected.fraction) * distance(from, to) < 1e-3);
    REQUIRE(gap(hit.normal, expected.normal) < 0.01);
    // Along a wall, any height on the capsule's side is a point of contact.
    REQUIRE(gap(flat(hit.point), flat(expected.point)) < 0.01);
  }
  CHECK(*std::min_element(hits.begin() + 1, hits.end()) > 15);
}

TEST_CASE("a Jolt cylinder is met from near and from 990 m", "[jolt]") {
  JoltWorld world;
  world.add(stood_up(jolt_shape(JPH::CylinderShapeSettings(1, 0.5, 0))), {{0, 0, 1}, {}}, {1});
  const JoltScene<double> scene(world.system);
  const double away = GENERATE(2, 990);
  const double radius = GENERATE(0.0, 0.25);
  const double x = 0.6 * (0.5 + radius);
  const auto hit = scene.sweep({{x, -away, 1}, {x, 10, 1}, {}, radius});
  CHECK(gap(hit.fraction * (away + 10), away - 0.8 * (0.5 + radius)) < 1e-3);
  CHECK(gap(hit.normal, {0.6, -0.8, 0}) < 0.01);
  CHECK(gap(scene.sweep({{0.1, 0, 1.9}, {0.1, 0, 1.9}, {}, radius}).depth, 0.1 + radius) < 1e-3);
  CHECK_FALSE(scene.sweep({{0.1, 0, 2 + radius}, {0.1, 0, 5}, {}, radius}).hit);
}

TEST_CASE("a Jolt compound's parts are where they were put, with their own tags", "[jolt]") {
  JoltWorld world;
  const LevelMesh layers{
      {{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}, {-1, -1, 5e-4}, {1, -1, 5e-4}, {0, 1, 5e-4}},
      {0, 1, 2, 3, 4, 5},
      {6, 7}};
  JPH::StaticCompoundShapeSettings parts;
  parts.AddShape({0, 0, 0}, JPH::Quat::sRotation({1, 0, 0}, std::atan2(3.0F, 4.0F)),
                 jolt_shape(JPH::BoxShapeSettings({3, 3, 1})));
  parts.AddShape({8, 0, 1}, JPH::Quat::sIdentity(), jolt_shape(layers));
  parts.AddShape({12, 0, 2}, JPH::Quat::sIdentity(),
                 jolt_shape(JPH::TriangleShapeSettings({-1, -1, 0}, {0, 1, 0}, {1, -1, 0})));
  parts.AddShape({16, 0, 0}, JPH::Quat::sIdentity(), jolt_shape(JPH::EmptyShapeSettings()));
  world.add(jolt_shape(JPH::OffsetCenterOfMassShapeSettings({1, 2, 3}, jolt_shape(parts))),
            {{10, 0, 0}, {}}, {1, layer::environment, no_entity, 4});
  const JoltScene<> scene(world.system);

  const SceneHit<> slab = scene.sweep(down(10, 0, 0.4, 0.9));
  CHECK(gap(5 - 10 * slab.fraction, 1.4 / 0.8 + 0.5) < 1e-4);
  CHECK(gap(slab.normal, {0, -0.6, 0.8}) < 1e-4);
  CHECK(slab.surface == 4);
  CHECK(scene.sweep(down(18, 0)).surface == 7);
  CHECK(scene.sweep({{18, 0, -5}, {18, 0, 5}}).surface == 6);
  CHECK(gap(scene.sweep(down(22, 0, 0.2)).point, {22, 0, 2}) < 1e-4);
  CHECK_FALSE(scene.sweep(down(26, 0, 0.2)).hit);
}

TEST_CASE("a Jolt soft body is met on any of its faces", "[jolt]") {
  JoltWorld world;
  const JPH::Ref<JPH::SoftBodySharedSettings> cube =
      JPH::SoftBodySharedSettings::sCreateCube(5, 0.5F);
  JPH::SoftBodyCreationSettings settings(cube, JPH::RVec3(0, 0, 1), JPH::Quat::sIdentity(), 0);
  world.system.GetBodyInterface().CreateAndAddSoftBody(settings, JPH::EActivation::DontActivate);
  const JoltScene<> scene(world.system);
  for (const Vec3<>& out : {Vec3<>::right(), Vec3<>::forward(), Vec3<>::up()}) {
    for (const Vec3<>& side : {out, -out}) {
      const Vec3<> inside{0.1, 0.2, 1.3};
      const SceneHit<> hit = scene.sweep({inside + side * 9, inside, {}, 0.2});
      CHECK(gap(hit.normal, side) < 1e-4);
      CHECK(gap(dot(hit.point - Vec3<>{0, 0, 1}, side), 1) < 1e-4);
    }
  }
}

TEST_CASE("the longest of rays meets a Jolt mesh where a short one does", "[jolt]") {
  const JoltWorld world(level_of(generated_mesh(32)));
  const JoltScene<double> scene(world.system);
  const Vec3<double> from{-15, -14, 6};
  const Vec3<double> way{0.6, 0.64, -0.28};
  const SceneHit<double> hit = scene.sweep({from, from + way * 50});
  REQUIRE(hit.hit);
  CHECK(gap(scene.sweep({from, from + way * 1e9}).point, hit.point) < 1e-4);
  CHECK(gap(scene.sweep({from - way * 1e8, from + way * 1e8}).point, hit.point) < 1e-4);
}

TEST_CASE("a Jolt plane ends at its bounds", "[jolt]") {
  JoltWorld world;
  world.add(jolt_shape(JPH::PlaneShapeSettings(JPH::Plane({0, 0, 1}, -1), nullptr, 10)), {}, {1});
  const JoltScene<> scene(world.system);
  CHECK(gap(scene.sweep(down(9, 0)).point, {9, 0, 1}) < 1e-5);
  CHECK_FALSE(scene.sweep(down(11, 0)).hit);
  CHECK(scene.sweep({{-30, 0, 4}, {30, 0, -2}}).hit);
  CHECK_FALSE(scene.sweep({{-30, 0, 2}, {30, 0, -4}}).hit);
}

TEST_CASE("a shape that only touches a Jolt mesh hits it only by moving in", "[jolt]") {
  JoltWorld world;
  world.add(jolt_shape(LevelMesh{{{-4, -4, 0}, {4, -4, 0}, {0, 4, 0}}, {0, 1, 2}}), {}, {1});
  const JoltScene<> scene(world.system);
  const double radius = GENERATE(0.0, 0.5);
  const Vec3<> resting{0, 0, radius};
  CHECK_FALSE(scene.sweep({resting, {1, 0, radius}, {}, radius}).hit);
  CHECK_FALSE(scene.sweep({resting, {0, 0, 2}, {}, radius}).hit);
  const SceneHit<> hit = scene.sweep({resting, {0, 0, -2}, {}, radius});
  CHECK((hit.hit && hit.fraction == 0 && !hit.started_inside));
  int touched = 0;
  scene.overlap({resting, radius}, [&](const Collider<>&) { ++touched; });
  CHECK(touched == 1);
}

}  // namespace aimstep::test::jolt_shapes
