#include "aimstep/scene/reference_scene.hpp"

#include <Eigen/Geometry>

#include "aimstep/core/hash.hpp"
#include "aimstep/core/origin.hpp"
#include "support/catch.hpp"

namespace aimstep::test::reference_scene {

static_assert(std::is_trivially_copyable_v<ReferenceScene<>>);

constexpr QueryFilter anything{layer::shootable};

TEST_BOTH("the reference scene answers a sweep", "[scene]") {
  using T = TestType;
  ReferenceScene<T> scene;
  scene.add_plane({0, 0, 0}, {0, 0, 1});
  const EntityId wall = scene.add_box({0, 7.01, 1}, {5, 0.01, 1});
  const SceneHit<T> hit = scene.sweep({{0, 0, 1}, {0, 15, 1}});
  CHECK(hit.id == wall);
  CHECK(gap(hit.fraction, 7.0 / 15) < 1e-7);
  CHECK(gap(hit.point, {0, 7, 1}) < 1e-6);
  CHECK(gap(hit.normal, {0, -1, 0}) == 0);
}

TEST_BOTH("a swept sphere meets an edge and a corner where Pythagoras says", "[scene]") {
  ReferenceScene<TestType> scene;
  scene.add_box({}, {1, 1, 1});
  const double close = sizeof(TestType) == 4 ? 1e-6 : 1e-11;

  const auto edge = scene.sweep({{4, -10, 0}, {4, 10, 0}, {}, 5});  // 3, 4, 5
  CHECK(gap(edge.fraction, 0.25) < close);
  CHECK(gap(edge.normal, {0.6, -0.8, 0}) < close);
  CHECK(gap(edge.point, {1, -1, 0}) < close);

  // The capsule's lower centre passes 2 aside of the corner and 3 above it: 2, 3, 6, 7.
  const auto corner = scene.sweep({{3, -10, 6}, {3, 10, 6}, {}, 7, 9});
  CHECK(gap(corner.fraction, 0.15) < close);
  CHECK(gap(corner.normal, {2.0 / 7, -6.0 / 7, 3.0 / 7}) < close);
  CHECK(gap(corner.point, {1, -1, 1}) < close);

  // A box grown by the radius, with square edges, would stop this one.
  CHECK_FALSE(scene.sweep({{1.4, -10, 1.4}, {1.4, 10, 1.4}, {}, 0.5}).hit);
}

TEST_BOTH("a 1000 m ray resolves a 5 cm sphere", "[scene]") {
  ReferenceScene<TestType> scene;
  scene.add_sphere({0, 990, 0}, 0.05);
  const auto ray = [&](double x) { return scene.sweep({{x, 0, 0}, {x, 1000, 0}, anything}); };
  CHECK(gap(ray(0.03).normal, {0.6, -0.8, 0}) < 1e-6);
  CHECK(gap(ray(0.03).fraction, 0.98996) < 1e-7);
  CHECK(ray(0.049999).hit);
  CHECK_FALSE(ray(0.050001).hit);
}

TEST_BOTH("a ramp rises toward its yaw", "[scene]") {
  ReferenceScene<TestType> scene;
  scene.add_ramp({0, 0, 1.5}, {1, 2, 1.5}, 90 * degree);
  const auto hit = scene.sweep({{1, 0, 10}, {1, 0, 0}});
  CHECK(gap(hit.point, {1, 0, 2.25}) < 1e-6);
  CHECK(gap(hit.normal, {-0.6, 0, 0.8}) < 1e-6);
}

TEST_BOTH("a touching shape hits only by moving in", "[scene]") {
  ReferenceScene<TestType> scene;
  scene.add_plane({}, {0, 0, 3});
  const auto move = [&](const Vec3<TestType>& to) {
    return scene.sweep({{0, 0, 0.9}, to, {}, 0.42, 0.9});
  };
  CHECK_FALSE(move({0, 0, 0.9}).hit);
  CHECK_FALSE(move({5, 0, 0.9}).hit);
  CHECK_FALSE(move({0, 0, 2}).hit);
  const auto down = move({0, 0, 0});
  CHECK(down.hit);
  CHECK_FALSE(down.started_inside);
  CHECK(down.fraction < 1e-7);
}

TEST_BOTH("a ray at an edge gets a normal that faces it", "[scene]") {
  ReferenceScene<TestType> scene;
  scene.add_box({}, {1, 1, 1});
  const auto hit = scene.sweep({{0, -3, 1}, {0, 1, 1}});
  CHECK(gap(hit.fraction, 0.5) == 0);
  CHECK(gap(hit.normal, {0, -1, 0}) == 0);
}

/// The distance from a point to a box or a ramp by another route, for comparison.
template <class T>
double distance_to(const SceneShape<T>& shape, const Vec3<T>& world, double lift = 0) {
  using Eigen::Vector3d;
  const Vector3d half(shape.half_size.x, shape.half_size.y, shape.half_size.z);
  const Vec3<T> offset = world - shape.center;
  const Vector3d point =
      Eigen::AngleAxisd(std::atan2(shape.direction.x, shape.direction.y), Vector3d::UnitZ()) *
      Vector3d(offset.x, offset.y, double{offset.z} + lift);
  const Vector3d slope = Vector3d(0, -half.z(), half.y()).normalized();
  // The nearest point is the box's nearest to `point - push * slope`, for the least push that
  // brings it under the slope.
  const auto in_box = [&](double push) -> Vector3d {
    return (point - push * slope).cwiseMax(-half).cwiseMin(half);
  };
  double low = 0;
  double high = shape.kind == ShapeKind::ramp && in_box(0).dot(slope) > 0 ? 100 : 0;
  while (high - low > 1e-7) {
    const double middle = (low + high) / 2;
    (in_box(middle).dot(slope) > 0 ? low : high) = middle;
  }
  return (point - in_box(high)).norm();
}

/// The least value of a convex function, by ternary search.
template <class F>
double least(double low, double high, F f) {
  while (high - low > 1e-5) {
    const double third = (high - low) / 3;
    if (f(low + third) < f(high - third)) {
      high -= third;
    } else {
      low += third;
    }
  }
  return f(low);
}

TEST_BOTH("random sweeps at boxes and ramps stop at the first touch", "[scene]") {
  using T = TestType;
  Random random{11};
  int hits = 0;
  int misses = 0;
  for (int round = 0; round < 120; ++round) {
    ReferenceScene<T, 1> scene;
    const Vec3<T> half = random_point<T>(random, 0.6) + Vec3<T>{1, 1, 1};
    const double yaw = uniform(random, -3, 3);
    round % 2 == 0 ? scene.add_box({}, half, yaw) : scene.add_ramp({}, half, yaw);
    const SceneShape<T>& shape = scene.shapes()[0];
    const double radius = uniform(random, 0.05, 0.6);
    const double stretch = round % 3 == 0 ? 0 : uniform(random, 0, 0.6);
    const Vec3<T> from = random_point<T>(random, 4);
    const Vec3<T> to = random_point<T>(random, 2.5);
    const auto clearance = [&](double fraction) {
      const Vec3<T> center = from + (to - from) * fraction;
      return least(-stretch, stretch, [&](double z) { return distance_to(shape, center, z); }) -
             radius;
    };

    const auto hit = scene.sweep({from, to, {}, radius, radius + stretch});
    CAPTURE(round);
    CHECK(hit.started_inside == (clearance(0) < 0));
    if (hit.started_inside) {
      const Vec3<T> freed = from + hit.normal * (hit.depth + 1e-5);
      CHECK_FALSE(scene.sweep({freed, freed, {}, radius, radius + stretch}).hit);
    } else if (hit.hit) {
      ++hits;
      CHECK(gap(clearance(hit.fraction), 0) < 3e-5);
      CHECK(clearance(hit.fraction * 0.99) > 0);
      CHECK(distance_to(shape, hit.point) < 1e-5);
      const Vec3<T> on_axis = hit.point + hit.normal * radius - from - (to - from) * hit.fraction;
      CHECK(length(flat(on_axis)) < 1e-5);
      CHECK(abs(on_axis.z) < stretch + 1e-5);
    } else if (++misses < 12) {
      CHECK(least(0, 1, clearance) > -3e-5);
    }
  }
  CHECK(hits > 30);
  CHECK(misses > 12);
}

TEST_BOTH("a moving sphere is in the right place on day 30", "[scene]") {
  using V = Vec3<TestType>;
  const std::int64_t day_30 = std::int64_t{30} * 86400 * 60;
  ReferenceScene<TestType> scene;
  const EntityId old = scene.add_sphere({0.125, 5, 1}, 1, {3, 0, 0});
  scene.set_time({day_30, 60});
  shift_origin(scene, V{3.0 * 30 * 86400, 0, 0});
  const EntityId young = scene.add_sphere({0, 9, 1}, 1, {3, 0, 0});
  scene.set_time({day_30 + 1, 60});
  CHECK(gap(scene.locate(old).position, {0.175, 5, 1}) < 1e-7);
  CHECK(gap(scene.locate(young).position, {0.05, 9, 1}) < 1e-7);
  CHECK(scene.sweep({{0.175, 0, 1}, {0.175, 8, 1}, anything}).id == old);
}

TEST_BOTH("the reference scene can be wound back, and shifted between ticks", "[scene]") {
  ReferenceScene<TestType> scene;
  const EntityId box = scene.add_box({1, 2, 3}, {1, 1, 1});
  const EntityId ball = scene.add_sphere({0, 5, 1}, 1, {3, 0, 0});
  scene.set_time({30, 60});
  const auto saved = scene;
  scene.set_time({999, 60});
  CHECK(state_hash(scene) != state_hash(saved));
  scene.set_time({30, 60});
  CHECK(difference(scene, saved).empty());

  shift_origin(scene, Vec3<TestType>{1, 1, 1});
  CHECK(gap(scene.locate(box).position, {0, 1, 2}) == 0);
  CHECK(gap(scene.locate(ball).position, {0.5, 4, 0}) == 0);
  CHECK(scene.remove(box));
  scene.set_time({144, 144});
  CHECK(gap(scene.locate(ball).position, {2, 4, 0}) == 0);
}

TEST_BOTH("the reference scene refuses what it cannot hold", "[scene]") {
  ReferenceScene<TestType, 2> scene;
  const auto empty = scene;
  CHECK(scene.add_plane({}, {}) == no_entity);
  CHECK(scene.add_plane({}, {0, infinity, 1}) == no_entity);
  CHECK(scene.add_box({}, {1, 0, 1}) == no_entity);
  CHECK(scene.add_box({}, {1, 1, 1}, not_a_number) == no_entity);
  CHECK(scene.add_box({}, {1, 1, 1}, 0, 0) == no_entity);
  CHECK(scene.add_ramp({not_a_number, 0, 0}, {1, 1, 1}) == no_entity);
  CHECK(scene.add_sphere({}, -1) == no_entity);
  CHECK(scene.add_sphere({}, 1, {infinity, 0, 0}) == no_entity);
  CHECK_FALSE(scene.set_time({5, 0}));
  CHECK_FALSE(scene.remove(1));
  CHECK(difference(scene, empty).empty());

  CHECK(scene.add_sphere({}, 1) == 1);
  CHECK(scene.add_sphere({}, 1) == 2);
  CHECK(scene.add_sphere({}, 1) == no_entity);
  CHECK(scene.remove(1));
  CHECK(scene.add_sphere({}, 1) == 3);
  CHECK_FALSE(scene.sweep({{}, {not_a_number, 0, 0}, anything}).hit);
}

}  // namespace aimstep::test::reference_scene
