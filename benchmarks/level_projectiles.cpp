// 10,000 projectiles in a level, with their sweeps.
#include <memory>
#include <stdexcept>

#include "aimstep/projectile/projectiles.hpp"
#include "level_contest.hpp"

namespace aimstep::bench {
namespace {

constexpr std::size_t projectile_count = 10'000;

/// Rifle rounds along the level's rays. Each that ends is fired again, so the pool stays full.
class Barrage {
 public:
  explicit Barrage(LevelTrial& trial) : rays_(trial.work().rays), scene_(trial.level()) {
    config_.lifetime = 0.25;  // or those that leave the level would soon be nearly all
    for (int i = 0; i < 60; ++i) tick();
    if (hits_ < projectile_count) throw std::runtime_error("the projectiles hit too little");
  }

  void tick() {
    while (!pool_.full()) {
      const Sweep<>& ray = rays_[launched_++ % rays_.size()];
      if (launch(pool_, config_, Ray<>{ray.from, normalize_or(ray.to - ray.from, {})}) !=
          Refusal::none)
        throw std::runtime_error("a timed projectile was refused");
    }
    const auto out = step(pool_, Tick{now_++}, scene_);
    if (out.faults) throw std::runtime_error("the timed projectiles reported a fault");
    hits_ += out.hits.size();
  }

 private:
  const std::vector<Sweep<>>& rays_;
  LevelScene<> scene_;
  BallisticsConfig<> config_;
  ProjectilePool<float, projectile_count> pool_;
  std::size_t launched_ = 0;
  std::size_t hits_ = 0;
  std::int64_t now_ = 0;
};

void time_barrage(benchmark::State& state) {
  static const auto barrage = std::make_unique<Barrage>(contests().back().trial());
  for ([[maybe_unused]] auto each : state) barrage->tick();
}

const Suite barrage_suite([](Figures& figures) {
  figures.add(
      {"level_projectiles_ms", "a tick of 10,000 with their sweeps, in " + contests().back().name},
      {{"barrage", 1, time_barrage, nullptr, 2}}, [](const auto& ns) { return ns[0] / 1e6; });
});

}  // namespace
}  // namespace aimstep::bench
