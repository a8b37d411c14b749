#include "aimstep/projectile/projectiles.hpp"

#include <vector>

#include "aimstep/core/origin.hpp"
#include "aimstep/projectile/trajectory.hpp"
#include "aimstep/scene/reference_scene.hpp"
#include "support/catch.hpp"

namespace aimstep::test::projectiles {

template <class T>
BallisticsConfig<T> grenade() {
  return {100, 0.05, ballistic_drag<T>(40, 1.2)};
}

template <class T>
BallisticsConfig<T> straight(double speed) {
  return {speed, 1, 0, 0};
}

template <class T>
ReferenceScene<T> wall_at(double y) {
  ReferenceScene<T> scene;
  scene.add_box({0, y + 0.01, 0}, {50, 0.01, 50});
  return scene;
}

template <class T>
ReferenceScene<T> ground() {
  ReferenceScene<T> scene;
  scene.add_plane({}, Vec3<T>::up());
  return scene;
}

/// Steps until the pool is empty.
template <class PoolType, class T>
std::vector<ProjectileHit<T>> hits_of(PoolType pool, const ReferenceScene<T>& scene,
                                      std::int32_t rate = 60) {
  std::vector<ProjectileHit<T>> hits;
  for (Tick tick{0, rate}; !pool.empty(); ++tick.index) {
    const auto out = step(pool, tick, scene);
    hits.insert(hits.end(), out.hits.begin(), out.hits.end());
  }
  return hits;
}

TEST_CASE("a lobbed grenade lands short of its range in a vacuum", "[projectile]") {
  const auto scene = ground<float>();
  const EntityId player = 100;
  std::vector<Impact<>> impacts;

  BallisticsConfig<> config;
  config.speed = 30;
  config.mass = 0.05;
  config.drag = ballistic_drag<float>(40, 1.2);  // calibre in mm, drag coefficient
  config.substeps = 8;

  ProjectilePool<float, 64> pool;
  const Refusal refusal = launch(pool, config, Ray<>{{0, 0, 1.5}, {0, 1, 1}}, player);
  for (Tick tick; !pool.empty(); ++tick.index) {
    const auto out = step(pool, tick, scene);
    for (const ProjectileHit<>& hit : out.hits) impacts.push_back(hit.impact);
  }

  CHECK(refusal == Refusal::none);
  REQUIRE(impacts.size() == 1);
  CHECK(impacts[0].owner == player);
  CHECK(gap(impacts[0].point, {0, 44.37, 0}) < 0.02);  // by Runge-Kutta; 93.1 m with no drag
}

TEST_BOTH("a fast projectile does not tunnel through a thin wall", "[projectile]") {
  ProjectilePool<TestType, 4> pool;
  REQUIRE(launch(pool, straight<TestType>(900), {}, 9, 267) == Refusal::none);
  const auto out = step(pool, Tick{}, wall_at<TestType>(7));
  REQUIRE(out.hits.size() == 1);
  const auto& hit = out.hits[0];
  CHECK(gap(hit.flight_time / frame, 7.0 / 15) < 1e-5);
  CHECK(gap(hit.impact.point, {0, 7, 0}) < 1e-5);
  CHECK(gap(hit.impact.normal, {0, -1, 0}) < 1e-6);
  CHECK(hit.impact.entity == 1);
  CHECK(hit.impact.layers == layer::environment);
  CHECK(hit.impact.owner == 9);
  CHECK(hit.type == 267);
  CHECK_FALSE(hit.started_inside);
  CHECK(pool.empty());
}

TEST_BOTH("a projectile's damage is the hitscan's at the same range", "[projectile]") {
  BallisticsConfig<TestType> config;
  config.gravity_scale = 0;
  ProjectilePool<TestType, 1> pool;
  REQUIRE(launch(pool, config, {}) == Refusal::none);
  const auto impact = hits_of(pool, wall_at<TestType>(100)).at(0).impact;
  CHECK(impact.speed == ballistic_falloff(config, 100).speed);
  CHECK(impact.damage_fraction == ballistic_falloff(config, 100).damage_fraction);
}

TEST_BOTH("a full pool refuses a launch, and loses no hit when all land at once", "[projectile]") {
  ProjectilePool<TestType, 37> pool;
  for (std::uint32_t i = 0; i < 37; ++i) {  // the odd ones arrive a step earlier
    REQUIRE(launch(pool, straight<TestType>(i % 2 == 1 ? 900 : 500), {}, 9, i) == Refusal::none);
  }
  const auto before = pool;
  CHECK(launch(pool, {}, {}) == Refusal::pool_full);
  CHECK(difference(pool, before).empty());

  const auto out = step(pool, Tick{}, wall_at<TestType>(7));
  CHECK_FALSE(out.faults);
  REQUIRE(out.hits.size() == 37);
  for (std::uint32_t i = 0; i < 37; ++i)
    CHECK(out.hits[i].type == (i < 18 ? 2 * i + 1 : 2 * i - 36));
}

TEST_BOTH("a projectile expires with the last step of its lifetime", "[projectile]") {
  ProjectilePool<TestType, 2> pool;
  REQUIRE(launch(pool, straight<TestType>(10), {}, 9, 5) == Refusal::none);
  Tick tick;
  for (; tick.index < 479; ++tick.index) step(pool, tick, EmptyScene<TestType>{});
  const auto out = step(pool, tick, EmptyScene<TestType>{});
  CHECK(pool.empty());
  CHECK(out.hits.empty());
  REQUIRE(out.expired.size() == 1);
  CHECK(out.expired[0].type == 5);
  CHECK(gap(out.expired[0].position, {0, 80, 0}) < 1e-2);
}

TEST_BOTH("projectiles of different weapons fly in one pool as each would alone", "[projectile]") {
  Random random{8};
  ProjectilePool<TestType, 45> pool;
  std::vector<BallisticsConfig<TestType>> configs;
  std::vector<BallisticMotion<TestType>> alone;
  for (std::uint32_t i = 0; i < 45; ++i) {
    configs.push_back({uniform(random, 0, 300), uniform(random, 0.01, 1), uniform(random, 0, 1e-3),
                       uniform(random, -1, 3), 1 + i / 11 % 3});
    REQUIRE(launch(pool, configs[i], {{}, random_point<TestType>(random, 1)}) == Refusal::none);
    alone.push_back({{}, pool.get(i).velocity});
  }
  step(pool, Tick{0, 10}, EmptyScene<TestType>{});
  for (std::size_t i = 0; i < 45; ++i) {
    for (int n = 0; n < 12; ++n) alone[i] = ballistic_flight(alone[i], configs[i], 1.0 / 120);
    CHECK(difference(alone[i], {pool.get(i).position, pool.get(i).velocity}).empty());
  }
}

TEST_BOTH("a projectile lands on the same bits at any tick rate", "[projectile]") {
  ProjectilePool<TestType, 1> pool;
  REQUIRE(launch(pool, grenade<TestType>(), {{0, 0, 1}, {1, 5, 1}}) == Refusal::none);
  const auto scene = ground<TestType>();
  const std::int32_t rate = GENERATE(1, 30, 144, 1000);
  CHECK(difference(hits_of(pool, scene, rate).at(0), hits_of(pool, scene).at(0)).empty());
}

TEST_BOTH("a projectile passes through its owner only", "[projectile]") {
  ReferenceScene<TestType> scene;
  const EntityId shooter = scene.add_sphere({}, 1);
  const EntityId target = scene.add_sphere({0, 20, 0}, 1);
  ProjectilePool<TestType, 1> pool;
  REQUIRE(launch(pool, straight<TestType>(100), {}, shooter) == Refusal::none);
  CHECK(hits_of(pool, scene).at(0).impact.entity == target);
}

TEST_BOTH("a projectile launched inside a wall hits it at once", "[projectile]") {
  ProjectilePool<TestType, 1> pool;
  REQUIRE(launch(pool, {}, {{0, 7.01, 0}}) == Refusal::none);
  const auto out = step(pool, Tick{}, wall_at<TestType>(7));
  REQUIRE(out.hits.size() == 1);
  CHECK(out.hits[0].started_inside);
  CHECK(out.hits[0].flight_time == 0);
  CHECK(all_finite(out));
}

TEST_BOTH("an unusable launch is refused with its reason", "[projectile]") {
  ProjectilePool<TestType, 1> pool;
  CHECK(launch(pool, {}, {{}, {0, 0, 0}}) == Refusal::no_direction);
  CHECK(launch(pool, {}, {{}, {not_a_number, 1, 0}}) == Refusal::no_direction);
  CHECK(launch(pool, {}, {{infinity, 0, 0}}) == Refusal::no_direction);
  CHECK(launch(pool, {900, 0}, {}) == Refusal::unsupported);
  CHECK(launch(pool, {not_a_number}, {}) == Refusal::unsupported);
  CHECK(launch(pool, {900, 0.001, 0.001}, {}) == Refusal::unsupported);
  CHECK(launch(pool, {900, 1, 0, 1, 0}, {}) == Refusal::unsupported);
  CHECK(pool.empty());
}

template <class T>
struct BrokenScene : EmptyScene<T> {
  SceneHit<T> sweep(const Sweep<T>& /*query*/) const { return {true, false, not_a_number}; }
};

TEST_BOTH("projectiles report a bad tick and a bad scene answer", "[projectile]") {
  ProjectilePool<TestType, 1> pool;
  CHECK_FALSE(step(pool, Tick{}, BrokenScene<TestType>{}).faults);
  REQUIRE(launch(pool, {}, {}) == Refusal::none);
  const auto before = pool;
  CHECK(step(pool, Tick{0, 0}, EmptyScene<TestType>{}).faults.bad_input);
  CHECK(difference(pool, before).empty());
  CHECK(step(pool, Tick{}, BrokenScene<TestType>{}).faults.bad_scene_answer);
  CHECK(pool.size() == 1);
}

TEST_BOTH("projectiles follow an origin shift", "[projectile]") {
  ProjectilePool<TestType, 1> pool;
  REQUIRE(launch(pool, straight<TestType>(100), {{0, 1000, 0}}) == Refusal::none);
  shift_origin(pool, Vec3<TestType>{0, 1000, 0});
  CHECK(gap(hits_of(pool, wall_at<TestType>(7)).at(0).flight_time, 0.07) < 1e-6);
}

TEST_BOTH("a preview shows the projectile's own path and landing", "[projectile]") {
  const auto scene = ground<TestType>();
  const auto config = grenade<TestType>();
  const Ray<TestType> muzzle{{0, 0, 1.5}, {0, 1, GENERATE(-1.0, 0.0, 0.3)}};
  const auto path = preview_trajectory<16>(config, muzzle, no_entity, scene);
  ProjectilePool<TestType, 1> pool;
  REQUIRE(launch(pool, config, muzzle) == Refusal::none);

  REQUIRE(path.lands);
  CHECK_FALSE(path.faults);
  CHECK(difference(path.landing, hits_of(pool, scene).at(0)).empty());
  CHECK(difference(path.points.back(), path.landing.impact.point).empty());
  CHECK(path.landing.flight_time > path.spacing * (path.points.size() - 2));
  CHECK(path.landing.flight_time <= path.spacing * (path.points.size() - 1));
  for (std::size_t i = 0; i + 1 < path.points.size(); ++i) {
    CHECK(difference(path.points[i], pool.get(0).position).empty());
    for (auto n = ticks_of(path.spacing, 120); n > 0; --n) step(pool, Tick{0, 120}, scene);
  }
}

TEST_BOTH("a preview fits any number of points, and reports a refusal", "[projectile]") {
  const EmptyScene<TestType> scene;
  const auto check_fit = [](const auto& path) {
    CHECK_FALSE(path.lands);
    CHECK_FALSE(path.faults);
    CHECK(2 * path.points.size() > path.points.capacity());
    for (std::size_t i = 0; i < path.points.size(); ++i) {
      CHECK(gap(path.points[i].y, minimum(path.spacing * i, 8)) < 1e-3);
    }
    CHECK(gap(path.points.back().y, 8) < 1e-3);
  };
  check_fit(preview_trajectory<3>(straight<TestType>(1), {}, no_entity, scene));
  check_fit(preview_trajectory<4>(straight<TestType>(1), {}, no_entity, scene));
  check_fit(preview_trajectory(straight<TestType>(1), {}, no_entity, scene));

  const auto refused = preview_trajectory(grenade<TestType>(), {{}, {}}, no_entity, scene);
  CHECK(refused.refusal == Refusal::no_direction);
  CHECK(refused.points.empty());
}

}  // namespace aimstep::test::projectiles
