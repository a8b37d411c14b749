#include "level_contest.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstdlib>
#include <stdexcept>

#include "aimstep/io/level.hpp"
#include "support/generated_level.hpp"

namespace aimstep::bench {
namespace {

constexpr std::size_t walker_ticks = LevelWork::ticks * LevelWork::walkers;

template <class Prepare>
Timing timing_of_pass(const std::string& name, std::size_t items, Prepare prepare) {
  return {name, static_cast<double>(items), [prepare](benchmark::State& state) {
            const auto pass = prepare();
            for ([[maybe_unused]] auto each : state) benchmark::DoNotOptimize(pass());
          }};
}

}  // namespace

std::string data_folder() {
  const char* given = std::getenv("AIMSTEP_DATA");
  return given != nullptr && *given != '\0' ? given : AIMSTEP_CONFIGURED_DATA;
}

LevelTrial& Contest::trial() {
  if (trial_) return *trial_;
  if (data_folder().empty()) {
    trial_ = std::make_unique<LevelTrial>(test::level_of(test::generated_mesh(96)));
  } else {
    const io::Result<LevelSource> source = io::read_level(data_folder() + "/levels/" + name);
    if (!source.ok()) throw std::runtime_error(source.problem().message());
    trial_ = std::make_unique<LevelTrial>(*source);
  }
  return *trial_;
}

Timing Contest::ours(const char* what, Pass pass, std::size_t items) {
  return timing_of_pass(name + "/" + what, items, [this, pass] { return trial().passes().*pass; });
}

Timing Contest::jolts(const char* what, Pass pass, std::size_t items) {
  Timing theirs =
      timing_of_pass(name + "/jolt_" + what, items, [this, pass] { return jolt().*pass; });
  if (!AIMSTEP_HAS_JOLT) theirs.skip = "needs Jolt: see docs/performance.md";
  return theirs;
}

Timing Contest::jolts_update() {
  return jolts("move", &LevelPasses::moves, walker_ticks);
}

Timing Contest::whole_tick() {
  return timing_of_pass(name + "/tick", walker_ticks, [this] {
    return [&played = trial()] {
      played.play();
      return std::size_t{};
    };
  });
}

/// Throws unless both sides come to about the same: one could be quick for the wrong reason.
const LevelPasses& Contest::jolt() {
  if (jolt_.rays) return jolt_;
  if constexpr (AIMSTEP_HAS_JOLT) jolt_ = jolt_passes(trial().work());
  for (const Pass pass : {&LevelPasses::rays, &LevelPasses::spheres, &LevelPasses::moves}) {
    const auto ours = static_cast<double>((trial().passes().*pass)());
    const auto theirs = static_cast<double>((jolt_.*pass)());
    if (std::abs(ours - theirs) <= (pass == &LevelPasses::moves ? 0.1 : 0.01) * ours) continue;
    throw std::runtime_error(fmt::format("in {} we count {}, and Jolt {}", name, ours, theirs));
  }
  return jolt_;
}

std::deque<Contest>& contests() {
  static std::deque<Contest> all = [] {
    std::deque<Contest> named;
    if (data_folder().empty()) {
      named.emplace_back("generated");
    } else {
      for (const char* file : {"nav_test.obj", "dungeon.obj", "undulating.obj", "arena.glb"}) {
        named.emplace_back(file);
      }
    }
    return named;
  }();
  return all;
}

}  // namespace aimstep::bench
