#include "aimstep/scene/level_scene.hpp"

#include <vector>

#include "aimstep/core/origin.hpp"
#include "aimstep/scene/reference_scene.hpp"
#include "support/catch.hpp"
#include "support/generated_level.hpp"

namespace aimstep::test::level_scene {

using Shape = LevelShape<double>;

Level holding(const Shape& shape) {
  LevelSource source;
  source.add(shape);
  return built(source);
}

/// Rays, spheres and capsules in turn, which mostly come near the origin.
Sweep<double> any_sweep(Random& random, int number) {
  Sweep<double> query{random_point<double>(random, 4), random_point<double>(random, 1.5)};
  if (number % 3 > 0) query.radius = uniform(random, 0.05, 0.6);
  if (number % 3 > 1) query.half_height = query.radius + uniform(random, 0, 1);
  return query;
}

Quat<double> any_turn(Random& random) {
  return normalize(detail::scene_cast<double>(any_rotation(random)));
}

TEST_BOTH("a sphere and a capsule meet a triangle where Pythagoras says", "[level]") {
  const Level level = built(level_of({{{0, 0, 0}, {-40, 0, 0}, {0, 40, 0}}, {0, 2, 1}}));
  const LevelScene<TestType> scene(level);
  const double close = sizeof(TestType) == 4 ? 1e-6 : 1e-11;

  const auto face = scene.sweep({{-9, 9, -10}, {-9, 9, 10}, {}, 1, 3});
  CHECK(gap(face.fraction, 0.35) < close);
  CHECK(gap(face.normal, {0, 0, -1}) == 0);
  CHECK(gap(face.point, {-9, 9, 0}) < close);

  const auto edge = scene.sweep({{3, 5, 10}, {3, 5, 0}, {}, 5});  // 3, 4, 5
  CHECK(gap(edge.fraction, 0.6) < close);
  CHECK(gap(edge.normal, {0.6, 0, 0.8}) < close);
  CHECK(gap(edge.point, {0, 5, 0}) < close);

  const auto corner = scene.sweep({{2, -10, 5}, {2, 10, 5}, {}, 7, 9});  // 2, 3, 6, 7
  CHECK(gap(corner.fraction, 0.2) < close);
  CHECK(gap(corner.normal, {2.0 / 7, -6.0 / 7, 3.0 / 7}) < close);

  const auto side = scene.sweep({{10, 5, 1}, {0, 5, 1}, {}, 1, 4});
  CHECK(gap(side.fraction, 0.9) < close);
  CHECK(gap(side.normal, {1, 0, 0}) < close);

  const auto pierced = scene.sweep({{-9, 9, 1}, {-9, 9, 1}, {}, 1, 4});
  CHECK(pierced.started_inside);
  CHECK(gap(pierced.depth, 3) < close);
  CHECK(gap(pierced.normal, {0, 0, 1}) == 0);
}

TEST_BOTH("what only touches a mesh hits it only by moving in", "[level]") {
  LevelMesh floor;
  add_sheet(floor, 4, 4, [](Real<float> x, Real<float> y) { return Vec3<>{x, y, 0}; });
  LevelSource source = level_of(floor);
  source.add(LevelShape<>::mesh(0, {0, 0, 9}, {}, {1, -1, 1}));
  const Level level = built(source);
  const LevelScene<TestType> scene(level);
  CHECK_FALSE(scene.sweep({{0.2, 0.3, 1}, {3.9, 3.5, 1}, {}, 0.5, 1}).hit);
  CHECK_FALSE(scene.sweep({{1, 1, 1}, {1, 1, 2}, {}, 0.5, 1}).hit);
  const auto pressed = scene.sweep({{1, 1, 1}, {1, 1, 0}, {}, 0.5, 1});
  CHECK((pressed.hit && !pressed.started_inside && pressed.fraction == 0));

  // A ray has only the front to go by, which a mirror must keep.
  for (const Vec3<TestType>& on : {Vec3<TestType>{1, 1, 0}, Vec3<TestType>{1, -1, 9}}) {
    CHECK(scene.sweep({on, on - Vec3<TestType>::up()}).hit);
    CHECK_FALSE(scene.sweep({on, on + Vec3<TestType>::up()}).hit);
    CHECK(scene.sweep({on - Vec3<TestType>::up(), on}).hit);
    CHECK_FALSE(scene.sweep({on, on + Vec3<TestType>::right()}).hit);
    CHECK_FALSE(scene.sweep({on, on}).hit);
  }
  CHECK_FALSE(scene.sweep({{1, 1, not_a_number}, {1, 1, -1}}).hit);
}

TEST_CASE("a level's upright boxes and spheres answer as the reference scene's do", "[level]") {
  ReferenceScene<double> reference;
  reference.add_box({0.5, 0, 0}, {1, 0.4, 0.7}, 0.6);
  reference.add_sphere({-1, 0.5, 0.5}, 0.6, {}, layer::environment);
  LevelSource source;
  source.add(Shape::box({0.5, 0, 0}, {1, 0.4, 0.7}, yaw_rotation<double>(0.6)));
  source.add(Shape::sphere({-1, 0.5, 0.5}, 0.6));
  const Level level = built(source);
  Random random{3};
  int hits = 0;
  for (int i = 0; i < 900; ++i) {
    const Sweep<double> query = any_sweep(random, i);
    const auto want = reference.sweep(query);
    const auto got = LevelScene<double>(level).sweep(query);
    REQUIRE(got.id == want.id);
    CHECK(gap(got.fraction, want.fraction) + gap(got.depth, want.depth) < 1e-9);
    CHECK(gap(got.normal, want.normal) + gap(got.point, want.point) < 1e-6);
    hits += got.hit ? 1 : 0;
  }
  CHECK(hits > 300);
}

TEST_CASE("a box at any rotation answers as a scaled mesh of it does", "[level]") {
  LevelMesh cube;
  add_block(cube, {}, {1, 1, 1}, 2);
  Random random{4};
  int hits = 0;
  int insides = 0;
  for (int round = 0; round < 30; ++round) {
    const Quat<double> turn = any_turn(random);
    const Vec3<double> half = random_point<double>(random, 0.7) + Vec3<double>{0.8, 0.8, 0.8};
    const Level solid = holding(Shape::box({}, half, turn));
    LevelSource source;
    source.add(Shape::mesh(source.keep(cube), {}, turn, round % 2 == 0 ? half : -half));
    const Level hollow = built(source);
    for (int i = 0; i < 60; ++i) {
      Sweep<double> query = any_sweep(random, i);
      const auto want = LevelScene<double>(solid).sweep(query);
      if (want.started_inside) {
        // Its depth just frees it.
        const auto is_inside_after = [&](double push) {
          query.to = query.from + want.normal * (want.depth + push);
          const Sweep<double> there{query.to, query.to, {}, query.radius, query.half_height};
          return LevelScene<double>(solid).sweep(there).started_inside;
        };
        CHECK((is_inside_after(-1e-5) && !is_inside_after(0)));
        ++insides;
        continue;
      }
      const auto got = LevelScene<double>(hollow).sweep(query);
      REQUIRE(got.hit == want.hit);
      CHECK(gap(got.fraction, want.fraction) < 1e-9);
      CHECK(gap(got.normal, want.normal) + gap(got.point, want.point) < 1e-5);
      hits += got.hit ? 1 : 0;
    }
  }
  CHECK(hits > 500);
  CHECK(insides > 30);
}

TEST_CASE("a capsule at any rotation answers as a close row of spheres does", "[level]") {
  Random random{5};
  int hits = 0;
  for (int round = 0; round < 8; ++round) {
    const Vec3<double> a = random_point<double>(random, 1);
    const Vec3<double> b = round == 0 ? a - Vec3<double>::up() : random_point<double>(random, 1);
    const Level capsule = holding(Shape::capsule(a, b, 0.5));
    LevelSource row;
    for (int i = 0; i <= 200; ++i) row.add(Shape::sphere(a + (b - a) * (i / 200.0), 0.5));
    const Level spheres = built(row);
    for (int i = 0; i < 60; ++i) {
      const Sweep<double> query = any_sweep(random, i);
      const auto got = LevelScene<double>(capsule).sweep(query);
      const auto want = LevelScene<double>(spheres).sweep(query);
      REQUIRE(got.hit == want.hit);
      REQUIRE(got.started_inside == want.started_inside);
      if (!got.hit || got.started_inside) continue;
      CHECK(gap(got.fraction, want.fraction) < 2e-4);
      CHECK(gap(got.normal, want.normal) + gap(got.point, want.point) < 0.03);
      ++hits;
    }
  }
  CHECK(hits > 100);
}

TEST_BOTH("a height field has its diagonal, its holes and its tags", "[level]") {
  HeightField field{4, 2, {0, 0, 0, 0, 0, 2, 0, 0}, {0, 5, 6}, {false, false, true}};
  LevelSource source;
  source.add(LevelShape<>::height_field(source.keep(field), {10, 20, 1}, {}, {2, 4, 0.5}),
             {3, layer::environment, no_entity, 9});
  const Level level = built(source);
  const LevelScene<TestType> scene(level);
  const auto under = [&](double x, double y) { return scene.sweep({{x, y, 9}, {x, y, -9}}); };
  CHECK(gap(under(11, 22).point.z, 1.5) < 1e-6);  // on the diagonal, half way up
  CHECK(gap(under(11.5, 21).point.z, 1.25) < 1e-6);
  CHECK(gap(under(13, 22).point.z, 1) < 1e-6);
  CHECK(gap(under(10.5, 23).normal, normalize_or(Vec3<TestType>{-1, 0, 2}, {})) < 1e-6);
  CHECK(under(11, 22).surface == 9);
  CHECK(under(13, 22).surface == 5);
  CHECK_FALSE(under(15, 22).hit);
  CHECK(level.triangle_count() == 4);
}

TEST_BOTH("overlap and locate go by a mesh's triangles and its middle", "[level]") {
  LevelMesh room;
  add_block(room, {{1, 0, 0}, {}}, {1, 1, 1});
  LevelSource source;
  source.add(LevelShape<>::mesh(source.keep(room), {0, 10, 0}, {}, {3, 3, 3}), {5, 1, 50});
  source.add(LevelShape<>::capsule({3, 10, 0}, {3, 10, 1}, 0.5), {2});
  const Level level = built(source);
  const LevelScene<TestType> scene(level);
  const auto found = [&](double radius, QueryFilter filter = {}) {
    std::vector<EntityId> roots;
    scene.overlap({{3, 10, 2}, radius, filter}, [&](const auto& c) { roots.push_back(c.root); });
    std::sort(roots.begin(), roots.end());
    return roots;
  };
  CHECK(found(0.49).empty());
  CHECK(found(0.99) == std::vector<EntityId>{2});
  CHECK(found(9) == std::vector<EntityId>{2, 50});
  CHECK(found(1.01, {layer::environment, 2}) == std::vector<EntityId>{50});
  CHECK(gap(scene.locate(5).position, {3, 10, 0}) == 0);
  CHECK(gap(scene.locate(2).position, {3, 10, 0.5}) == 0);
  CHECK_FALSE(scene.locate(3).found);
}

TEST_CASE("a level 500 km out keeps its detail once the origin has moved there", "[level]") {
  LevelSource source = level_of(generated_mesh(8));
  const Level near = built(source);
  const Vec3<double> far_off{500'000.25, -300'000.5, 40};
  source.colliders[0].shape.position = far_off;
  const Level far = built(source);
  LevelScene<> scene(far);
  shift_origin(scene, far_off);

  const Sweep<> query{{3.3, 3.1, 5}, {3.2, 3.4, -5}, {}, 0.3, 0.9};
  const SceneHit<> want = LevelScene<>(near).sweep(query);
  REQUIRE(want.hit);
  CHECK(gap(scene.sweep(query).point, want.point) < 1e-6);
  CHECK(gap(scene.locate(1).position, LevelScene<>(near).locate(1).position) < 1e-6);
}

}  // namespace aimstep::test::level_scene
