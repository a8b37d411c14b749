#include "aimstep/scene/level_scene.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/generated_level.hpp"
#include "support/random_play.hpp"

namespace aimstep::test::allocation {

TEST_BOTH("no step allocates, on any firing path", "[character]") {
  Random random{5};
  for (const char* name : presets::weapon_names) {
    INFO(name);
    const int at_start = allocations;
    Playground<TestType> world(name);
    world.skeleton = humanoid_skeleton<TestType>();
    furnish(world);
    world.events.reserve(2000);
    const int before = allocations;
    REQUIRE(before > at_start);  // so the counter is live
    for (int tick = 0; tick < 100; ++tick) {
      play_randomly(world, random, 0.1);
      world.run();
    }
    const int during = allocations - before;
    CHECK(during == 0);
  }
}

TEST_CASE("nothing allocates in asking a level, or in moving and rolling back its colliders",
          "[level]") {
  const Level level = built(varied_level(8));
  Random random{6};
  const int before = allocations;
  MovingColliders<> moving;
  const LevelScene scene(level, moving);
  int answers = 0;
  for (EntityId id = 100; id < 160; ++id) {
    answers += moving.add(LevelShape<>::mesh(1, any_vector(random, 4)), {id}, level) ? 1 : 0;
    const MovingColliders<> saved = moving;
    moving.move(id, {any_vector(random, 4), any_rotation(random)}, 1);
    answers += scene.sweep({{0, 0, 9}, {0, 0, -9}, {}, 0.3, 0.9, 0.01}).hit ? 1 : 0;
    scene.overlap({{}, 9, {layer::environment, 1}}, [&](const Collider<>&) {});
    const std::uint64_t moved = state_hash(moving);
    moving = saved;
    answers += state_hash(moving) != moved ? 1 : 0;
  }
  const int during = allocations - before;
  CHECK(during == 0);
  CHECK(answers == 180);
}

}  // namespace aimstep::test::allocation
