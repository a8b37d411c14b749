#include <array>
#include <cstdint>
#include <thread>

#include "aimstep/scene/level_scene.hpp"
#include "support/catch.hpp"
#include "support/generated_level.hpp"

namespace aimstep::test::level_threads {

TEST_CASE("threads that ask one level get the answers of a serial run", "[threads]") {
  const Level level = built(varied_level(16));
  MovingColliders<> moving;
  Random placing{1};
  for (EntityId id = 100; id < 130; ++id) {
    REQUIRE(moving.add(LevelShape<>::sphere(any_vector(placing, 6), 0.5), {id}));
  }
  const LevelScene scene(level, moving);
  const auto ask = [&](std::uint64_t seed) {
    Random random{seed};
    std::uint64_t trail = 0;
    for (int i = 0; i < 300; ++i) {
      const Sweep<> query{any_vector(random, 8), any_vector(random, 8), {}, 0.2 * (i % 3), 0.3};
      trail = state_hash(trail, scene.sweep(query));
      scene.overlap({query.from, 2}, [&](const Collider<>& c) { trail = state_hash(trail, c); });
    }
    return trail;
  };

  std::array<std::uint64_t, 4> trails{};
  std::array<std::thread, 4> threads;
  for (std::size_t i = 0; i < threads.size(); ++i) {
    threads[i] = std::thread([&, i] { trails[i] = ask(i); });
  }
  for (std::thread& thread : threads) thread.join();
  for (std::size_t i = 0; i < trails.size(); ++i) CHECK(trails[i] == ask(i));
  CHECK(trails[0] != trails[1]);
}

}  // namespace aimstep::test::level_threads
