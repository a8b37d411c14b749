// A whole tick of each pool: two steps with their sweeps and removals, in a scene that is empty.
#include "aimstep/projectile/projectiles.hpp"
#include "aimstep/projectile/spray_emitter.hpp"
#include "harness.hpp"

namespace aimstep::bench {
namespace {

constexpr std::size_t pooled_items = 256;

/// Makes the pool's caller build each query, but does nothing with it.
struct UnseenScene : EmptyScene<float> {
  static SceneHit<float> sweep(const Sweep<float>& query) {
    SceneHit<float> miss;
    __asm__ volatile("" : "+m"(miss) : "m"(query));
    return miss;
  }
};

void time_empty_pools(benchmark::State& state) {
  ProjectilePool<float, pooled_items> projectiles;
  SprayPool<float, pooled_items> particles;
  for ([[maybe_unused]] auto each : state) {
    benchmark::DoNotOptimize(projectiles);
    benchmark::DoNotOptimize(particles);
    auto landed = step(projectiles, Tick{}, UnseenScene{});
    auto sprayed = step(particles, {}, Tick{}, UnseenScene{});
    benchmark::DoNotOptimize(landed);
    benchmark::DoNotOptimize(sprayed);
  }
}

/// The pool is kept full; a sixteenth of it expires and is launched again in each tick.
void time_projectile_pool(benchmark::State& state) {
  ProjectilePool<float, pooled_items> pool;
  BallisticsConfig<float> config;
  config.lifetime = 16.0 / 60;
  for ([[maybe_unused]] auto each : state) {
    for (std::size_t i = 0; i < pooled_items / 16; ++i) static_cast<void>(launch(pool, config, {}));
    auto out = step(pool, Tick{}, UnseenScene{});
    benchmark::DoNotOptimize(out);
  }
}

void time_flamethrower(benchmark::State& state) {
  SprayPool<float, pooled_items> pool;
  SprayEmitterState<float> emitter;
  for ([[maybe_unused]] auto each : state) {
    step(emitter, {}, {{}, 1, true}, Tick{}, pool);
    auto out = step(pool, {}, Tick{}, UnseenScene{});
    benchmark::DoNotOptimize(out);
  }
}

const Suite pool_suite([](Figures& figures) {
  constexpr std::int64_t ticks = 2000;  // beside these, filling the pool hardly counts
  figures.add_time({"pools_empty_ns", "a tick of both pools, empty"},
                   {"pools_empty", 1, time_empty_pools});
  figures.add_time(
      {"pool_projectile_ns", "a tick of one of 256 projectiles, with launch and expiry"},
      {"pool_projectile", pooled_items, time_projectile_pool, nullptr, ticks});
  figures.add_time(
      {"pool_flamethrower_ns", "a tick of one held emitter and its 90 or so particles"},
      {"pool_flamethrower", 1, time_flamethrower, nullptr, ticks});
});

}  // namespace
}  // namespace aimstep::bench
