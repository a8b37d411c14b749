// How the level scene's costs grow: with the size of a level, and with what moves in it.
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <vector>

#include "harness.hpp"
#include "level_trial.hpp"
#include "support/generated_level.hpp"

namespace aimstep::bench {
namespace {

/// Generated country that is `Side` metres across: 56 has about 10,000 triangles, and 560 a
/// million.
template <std::uint32_t Side>
struct Country {
  Level level = test::built(test::level_of(test::generated_mesh(Side)));
  LevelWork work = queries_in(level);

  template <std::vector<Sweep<>> LevelWork::*Queries>
  static Timing timing(const std::string& name) {
    return {name + "_in_" + std::to_string(Side), LevelWork::queries, [](benchmark::State& state) {
              const Country& country = instance();
              for ([[maybe_unused]] auto each : state) {
                benchmark::DoNotOptimize(count_hits(country.level, country.work.*Queries));
              }
            }};
  }

  static const Country& instance() {
    static const Country country;
    return country;
  }
};

/// 64 figures of 16 capsules each, who run about on 100 m of open ground.
class Hitboxes {
 public:
  static constexpr EntityId count = 1024;

  MovingColliders<float, count> moving;

  Hitboxes() {
    for (EntityId id = 1; id <= count; ++id) {
      if (moving.add(LevelShape<>::capsule({}, {0, 0, 0.3}, 0.08), {id})) continue;
      throw std::runtime_error("a hitbox was refused");
    }
    for (int tick = 0; tick < 60; ++tick) advance();
  }

  void advance() {
    Random random{3};
    const Real<float> along = sin(Real<float>(++tick_) / 200) * 20;
    for (EntityId id = 1; id <= count;) {
      const Vec3<> start = flat(test::any_vector(random, 50));
      const Vec3<> place = start + flat(test::any_vector(random, 1)) * along;
      for (int part = 0; part < 16; ++part, ++id) {
        const Vec3<> offset{0.2 * (part % 2), 0, 0.11 * part};
        moving.move(id, {place + offset, {along / 40, 0, 0, 1}}, 1.0 / 60);
      }
    }
  }

 private:
  int tick_ = 0;
};

void time_moving_hitboxes(benchmark::State& state) {
  const auto hitboxes = std::make_unique<Hitboxes>();
  for ([[maybe_unused]] auto each : state) hitboxes->advance();
}

void time_rays_at_hitboxes(benchmark::State& state) {
  static const auto hitboxes = std::make_unique<Hitboxes>();
  const Level nothing;
  const LevelScene scene(nothing, hitboxes->moving);
  for ([[maybe_unused]] auto each : state) {
    for (const MovingCollider<>& target : hitboxes->moving) {
      benchmark::DoNotOptimize(scene.sweep({{0, 0, 1.6}, target.shape.position}));
    }
  }
}

const Suite growth_suite([](Figures& figures) {
  using Small = Country<56>;
  using Large = Country<560>;
  figures.add_ratio({"level_ray_growth", "a ray's time in a million triangles, over 10,000"},
                    Large::timing<&LevelWork::rays>("ray"), Small::timing<&LevelWork::rays>("ray"));
  figures.add_ratio({"level_sphere_growth", "the same for a sphere sweep"},
                    Large::timing<&LevelWork::spheres>("sphere"),
                    Small::timing<&LevelWork::spheres>("sphere"));
  figures.add_time({"hitbox_move_ns", "moving one of 1,024 capsules"},
                   {"hitbox_move", Hitboxes::count, time_moving_hitboxes, nullptr, 32});
  figures.add_time({"hitbox_ray_ns", "a ray that hits one of them"},
                   {"hitbox_ray", Hitboxes::count, time_rays_at_hitboxes});
});

}  // namespace
}  // namespace aimstep::bench
