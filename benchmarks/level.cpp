// The level scene beside Jolt, as the worst over the real levels in AIMSTEP_DATA, or else in a
// generated one.
#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "level_contest.hpp"

namespace aimstep::bench {
namespace {

template <class Measure>
double worst_of(Measure measure) {
  double worst = 0;
  for (Contest& contest : contests()) worst = std::max(worst, measure(contest.trial()));
  return worst;
}

/// `pair` gives a level's two timings, ours first.
template <class Pair>
void add_worst_ratio(Figures& figures, const Label& label, Pair pair) {
  std::vector<Timing> timings;
  for (Contest& contest : contests()) {
    for (const Timing& timing : pair(contest)) timings.push_back(timing);
  }
  figures.add(label, timings, [](const std::vector<double>& ns) {
    double worst = 0;
    for (std::size_t i = 0; i < ns.size(); i += 2) worst = std::max(worst, ns[i] / ns[i + 1]);
    return worst;
  });
}

const Suite jolt_suite([](Figures& figures) {
  constexpr std::size_t moves = LevelWork::ticks * LevelWork::walkers;
  const auto both = [](const char* what, Contest::Pass pass, std::size_t items) {
    return [=](Contest& c) {
      return std::array{c.ours(what, pass, items), c.jolts(what, pass, items)};
    };
  };
  add_worst_ratio(figures, {"ray_of_jolt", "a 100 m ray, over Jolt's", no_more_than(1.1)},
                  both("ray", &LevelPasses::rays, LevelWork::queries));
  add_worst_ratio(figures, {"sphere_of_jolt", "a 3 m sphere sweep", no_more_than(0.75)},
                  both("sphere", &LevelPasses::spheres, LevelWork::queries));
  add_worst_ratio(figures, {"move_of_jolt", "move_capsule, over ExtendedUpdate", no_more_than(0.3)},
                  both("move", &LevelPasses::moves, moves));
  add_worst_ratio(figures,
                  {"level_tick_of_jolt", "a whole tick, over that update alone", no_more_than(0.7)},
                  [](Contest& c) {
                    return std::array{c.whole_tick(), c.jolts_update()};
                  });
  add_worst_ratio(figures, {"level_build_of_jolt", "building a level, over Jolt's mesh"},
                  both("build", &LevelPasses::build, 1));
});

const Suite level_suite([](Figures& figures) {
  std::vector<Timing> ticks;
  std::vector<Timing> builds;
  for (Contest& contest : contests()) {
    ticks.push_back(contest.whole_tick());
    builds.push_back(contest.ours("build", &LevelPasses::build, 1));
  }
  const auto most = [](const auto& ns) { return *std::max_element(ns.begin(), ns.end()); };
  const std::string where = data_folder().empty() ? "in a generated level" : "in the slowest level";
  figures.add({"level_tick_ns", "a tick " + where}, ticks, most);
  figures.add({"level_characters_per_core", "at 60 Hz, from level_tick_ns"}, ticks,
              [most](const auto& ns) { return 1e9 / 60 / most(ns); });
  figures.add({"level_tick_p99_ns", "the tick that 99% of ticks beat"}, {}, [](const auto&) {
    return worst_of([](LevelTrial& trial) {
      std::vector<double> times = trial.tick_times();
      std::sort(times.begin(), times.end());
      return times[times.size() * 99 / 100];
    });
  });
  figures.add({"level_build_ms", "build_level " + where}, builds,
              [most](const auto& ns) { return most(ns) / 1e6; });
  figures.add({"mesh_bytes_per_triangle", "with the tree", no_more_than(64)}, {}, [](const auto&) {
    return worst_of([](const LevelTrial& trial) {
      const Level& level = trial.level();
      return static_cast<double>(level.bytes()) / static_cast<double>(level.triangle_count());
    });
  });
});

}  // namespace
}  // namespace aimstep::bench
