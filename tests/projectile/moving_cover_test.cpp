// Whatever flies must meet a thin thing that comes toward it, wherever in a tick they cross.
#include <memory>

#include "aimstep/character/shared.hpp"
#include "aimstep/scene/level_scene.hpp"
#include "aimstep/scene/reference_scene.hpp"
#include "support/catch.hpp"
#include "support/generated_level.hpp"

namespace aimstep::test::moving_cover {

constexpr int shots = 200;
constexpr double approach = 30 / 3.6;
const Ray<> ahead{{0, 0, 0}, {0, 1, 0}};

/// A plate 5 cm thick, or a sheet of two triangles, that starts at `range`.
struct Plate {
  Level level;
  MovingColliders<float, 1> moving;
  LevelScene<float, 1> scene{level, moving};
  bool timed = true;

  Plate() {
    LevelSource source;
    add_sheet(source.meshes.emplace_back(), 1, 1, [](Real<float> x, Real<float> z) {
      return Vec3<>{20 * x - 10, 0, 20 * z - 10};
    });
    level = built(source);
  }

  void start(double range, bool sheet) {
    moving.remove(1);
    const Vec3<> place{0, range, 0};
    REQUIRE(
        moving.add(sheet ? LevelShape<>::mesh(0, place) : LevelShape<>::box(place, {10, 0.025, 10}),
                   {1}, level));
  }

  void advance(std::int32_t rate) {
    const Real<float> dt = seconds_of<float>(1, rate);
    const Transform<> pose{moving.find(1)->shape.position - Vec3<>{0, approach, 0} * dt, {}};
    timed ? moving.move(1, pose, dt) : moving.place(1, pose);
  }

  double range() const { return moving.find(1)->shape.position.y; }
};

template <class Pool, class Launch, class CountHits>
int misses(Plate& plate, std::int32_t rate, bool sheet, Launch&& launch, CountHits&& count_hits) {
  int missed = 0;
  for (int shot = 0; shot < shots; ++shot) {
    plate.start(3 + shot * 0.01, sheet);
    Pool pool;
    REQUIRE(launch(pool) == Refusal::none);
    for (Tick tick{shot, rate};; ++tick.index) {
      plate.advance(rate);
      if (count_hits(pool, tick) > 0) break;
      if (plate.range() > 0) continue;
      ++missed;
      break;
    }
  }
  return missed;
}

TEST_CASE("no grenade passes through a plate that comes at 30 km/h", "[projectile][level]") {
  using Pool = ProjectilePool<float, 1>;
  Plate plate;
  const auto missed = [&](std::int32_t rate, bool sheet) {
    return misses<Pool>(
        plate, rate, sheet,
        [](Pool& pool) {
          return launch(pool, {60, 0.05, 9e-4}, ahead);
        },
        [&](Pool& pool, Tick tick) { return step(pool, tick, plate.scene).hits.size(); });
  };
  for (const std::int32_t rate : {20, 50, 60, 144}) {
    CAPTURE(rate);
    CHECK(missed(rate, false) == 0);
    CHECK(missed(rate, true) == 0);
  }
  plate.timed = false;  // it jumps from place to place
  CHECK(missed(60, false) > 10);
}

TEST_CASE("no missile passes through that plate", "[projectile][level]") {
  using Pool = MissilePool<float, 1>;
  Plate plate;
  const auto missed = [&](std::int32_t rate) {
    return misses<Pool>(
        plate, rate, false,
        [](Pool& pool) {
          return launch_missile(pool, {}, {ahead, no_entity, 77});
        },
        [&](Pool& pool, Tick tick) { return step(pool, tick, plate.scene).impacts.size(); });
  };
  CHECK(missed(50) == 0);
  CHECK(missed(144) == 0);
  plate.timed = false;
  CHECK(missed(50) > 10);
}

TEST_CASE("that plate drives flame before it", "[projectile][level]") {
  const std::int32_t rate = GENERATE(30, 60, 144);
  Plate plate;
  plate.start(5, GENERATE(false, true));
  SprayEmitterState<> emitter;
  const auto pool = std::make_unique<SprayPool<>>();
  std::uint32_t contacts = 0;
  for (Tick tick{0, rate}; plate.range() > 1; ++tick.index) {
    plate.advance(rate);
    step(emitter, {}, {ahead, no_entity, true}, tick, *pool);
    contacts += step(*pool, SprayConfig<>{}, tick, plate.scene).contacts;
    for (std::size_t i = 0; i < pool->size(); ++i) {
      REQUIRE(pool->get(i).position.y < plate.range() + approach / 120);
    }
  }
  CHECK(contacts > 100);
}

TEST_CASE("no shot passes through a small sphere of the reference scene", "[projectile]") {
  int hits = 0;
  for (int shot = 0; shot < shots; ++shot) {
    ReferenceScene<float, 1> scene;
    scene.add_sphere({0, 3 + shot * 0.01, 0}, 0.025, {0, -approach, 0});
    ProjectilePool<float, 1> pool;
    REQUIRE(launch(pool, {60, 0.05, 9e-4, 0}, ahead) == Refusal::none);
    for (Tick tick; tick.index < 8; ++tick.index) {
      scene.set_time(tick);
      hits += static_cast<int>(step(pool, tick, scene).hits.size());
    }
  }
  CHECK(hits == shots);
}

}  // namespace aimstep::test::moving_cover
