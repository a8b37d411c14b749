// The character's tick with the scene's cost left out, rollback, and the two-bone solver.
#include <array>
#include <memory>
#include <stdexcept>
#include <vector>

#include "aimstep/body/two_bone.hpp"
#include "aimstep/character/simulation.hpp"
#include "aimstep/core/copy_state.hpp"
#include "aimstep/core/hash.hpp"
#include "aimstep/core/random.hpp"
#include "character_crowd.hpp"
#include "harness.hpp"

namespace aimstep_plain::bench {
CrowdBuild crowd_build();
}
namespace aimstep_volatile::bench {
CrowdBuild crowd_build();
}
namespace aimstep_debug::bench {
CrowdBuild crowd_build();
}

namespace aimstep_released::bench {
CrowdBuild crowd_build();
}

namespace aimstep::bench {
namespace {

constexpr std::size_t rolled_back_ticks = 8;
constexpr std::int64_t rollback_passes = 180;  // the same ticks on both sides of a ratio
constexpr std::size_t timed_arms = 1024;

Timing crowd_timing(const char* name, const CrowdBuild& build, std::size_t count,
                    bool posed = false) {
  return {name, static_cast<double>(count),
          [=](benchmark::State& state) { build.time_crowd(state, count, posed); }};
}

Timing released_tick() {
#if defined(AIMSTEP_HAS_RELEASED)
  return crowd_timing("tick_released", aimstep_released::bench::crowd_build(), usual_crowd);
#else
  return {"", 1, {}, "needs a clone with its history"};
#endif
}

void require_separate_builds(const CrowdBuild& usual, const CrowdBuild& plain,
                             const CrowdBuild& debug) {
  if (!usual.defended || plain.defended || !plain.optimised || debug.optimised) {
    throw std::runtime_error("a build of the character has the wrong compiler flags");
  }
  if (usual.template_address == plain.template_address ||
      usual.template_address == debug.template_address) {
    throw std::runtime_error("the linker has merged the builds of the character");
  }
}

const Suite tick_suite([](Figures& figures) {
  const CrowdBuild usual = crowd_build();
  const CrowdBuild plain = aimstep_plain::bench::crowd_build();
  const CrowdBuild debug = aimstep_debug::bench::crowd_build();
  require_separate_builds(usual, plain, debug);
  const Timing tick = crowd_timing("tick", usual, usual_crowd);
  const Timing posed = crowd_timing("tick_posed", usual, usual_crowd, true);
  const Formula per_core = [](const auto& ns) { return 1e9 / 60 / ns[0]; };

  figures.add_time({"tick_ns", "a tick of one of 100 characters that aim and fire"}, tick);
  figures.add_time({"tick_posed_ns", "the same with the upper body, 23 joints"}, posed);
  const Timing unoptimised = crowd_timing("tick_o0", debug, usual_crowd);
  figures.add_time({"tick_o0_ns", "tick_ns at -O0"}, unoptimised);
  figures.add_ratio({"tick_o0_of_o2", "that over tick_ns"}, unoptimised, tick);
  figures.add_ratio(
      {"tick_of_released", "a tick's time over simulation version 1's", no_more_than(0.88)}, tick,
      released_tick());
  figures.add_ratio(
      {"tick_of_plain", "a tick's time over the same with AIMSTEP_NO_ASM", no_more_than(1.3)}, tick,
      crowd_timing("tick_plain", plain, usual_crowd));
  figures.add_ratio(
      {"volatile_of_plain", "a tick's time in the volatile fallback over the plain one"},
      crowd_timing("tick_volatile", aimstep_volatile::bench::crowd_build(), usual_crowd),
      crowd_timing("tick_plain", plain, usual_crowd));
  figures.add_ratio(
      {"crowd_scaling", "time per character with 10,000 over that with 100", no_more_than(1.3)},
      crowd_timing("tick_of_many", usual, 10'000), tick);
  figures.add({"characters_per_core", "at 60 Hz, from tick_ns", no_less_than(16'000)}, {tick},
              per_core);
  figures.add({"posed_characters_per_core", "at 60 Hz, from tick_posed_ns", no_less_than(2500)},
              {posed}, per_core);
});

/// Saves the character and nothing else, which is enough while it fires a hitscan weapon.
struct CharacterAlone {
  static CharacterState<float>& saved_part(SimulationState<float>& game) { return game.character; }
  static void step_pools(SimulationState<float>& /*game*/) {}
};

/// Saves everything.
struct WholeSimulation {
  static SimulationState<float>& saved_part(SimulationState<float>& game) { return game; }
  static void step_pools(SimulationState<float>& game) {
    EmptyScene<float> scene;
    auto out = step(game.shared, {}, Tick{game.tick}, scene);
    benchmark::DoNotOptimize(out);
  }
};

/// It restores its latest save: the branch predictor would learn eight ticks that only repeat.
template <class Scope, bool RollsBack>
void time_eight_ticks(benchmark::State& state) {
  Drill drill(false);
  const auto game = std::make_unique<SimulationState<float>>();
  game->character = drill.recruit(0, game->shared);
  game->tick = Drill::settling_ticks;
  auto& live = Scope::saved_part(*game);
  std::vector saves(rolled_back_ticks, live);
  for ([[maybe_unused]] auto each : state) {
    if constexpr (RollsBack) copy_state(live, saves.back());
    for ([[maybe_unused]] auto& save : saves) {
      drill.tick(game->character, game->shared, game->tick);
      Scope::step_pools(*game);
      ++game->tick;
      if constexpr (RollsBack) {
        copy_state(save, live);
        benchmark::DoNotOptimize(state_hash(live));
      }
    }
  }
}

void time_state_hash(benchmark::State& state) {
  const auto shared = std::make_unique<SharedState<float>>();
  CharacterState<float> character = Drill(true).recruit(0, *shared);
  for ([[maybe_unused]] auto each : state) {
    benchmark::DoNotOptimize(character);
    benchmark::DoNotOptimize(state_hash(character));
  }
}

const Suite rollback_suite([](Figures& figures) {
  const auto timing = [](const char* name, void (*body)(benchmark::State&)) {
    return Timing{name, 1, body, nullptr, rollback_passes};
  };
  figures.add_ratio({"rollback_of_ticks", "restore, then 8 x (tick, save, hash), over 8 ticks",
                     no_more_than(1.5)},
                    timing("rollback", time_eight_ticks<CharacterAlone, true>),
                    timing("eight_ticks", time_eight_ticks<CharacterAlone, false>));
  figures.add_ratio(
      {"rollback_whole_of_ticks", "the same, saving a whole SimulationState", no_more_than(1.3)},
      timing("rollback_whole", time_eight_ticks<WholeSimulation, true>),
      timing("eight_whole_ticks", time_eight_ticks<WholeSimulation, false>));
  figures.add_time({"state_hash_ns", "the hash of a character's state", no_more_than(200)},
                   {"state_hash", 1, time_state_hash});
  figures.add({"state_bytes", "sizeof(CharacterState<float>)", no_more_than(2048)}, {},
              [](const auto&) { return double{sizeof(CharacterState<float>)}; });
  figures.add({"simulation_bytes", "sizeof(SimulationState<float>), with its pools"}, {},
              [](const auto&) { return double{sizeof(SimulationState<float>)}; });
});

/// Random arms, targets and poles. Some targets are out of reach.
void time_two_bone(benchmark::State& state) {
  Random random{1};
  std::vector<std::array<Vec3<float>, 4>> arms(timed_arms);
  for (auto& arm : arms) {
    for (Vec3<float>& v : arm) {
      for (Real<float>* part : {&v.x, &v.y, &v.z}) *part = 0.6 * draw(random) - 0.3;
    }
  }
  for ([[maybe_unused]] auto each : state) {
    for (const auto& [upper, lower, target, pole] : arms) {
      auto solution = solve_two_bone<float>({{}, upper, upper + lower}, target, pole);
      benchmark::DoNotOptimize(solution);
    }
  }
}

const Suite two_bone_suite([](Figures& figures) {
  figures.add_time({"two_bone_ns", "one arm: both joints and both rotations", no_more_than(100)},
                   {"two_bone", timed_arms, time_two_bone});
});

}  // namespace
}  // namespace aimstep::bench
