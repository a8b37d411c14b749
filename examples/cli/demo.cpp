#include <fmt/format.h>

#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>
#include <utility>

#include "aimstep/io/names.hpp"
#include "aimstep/io/toml.hpp"
#include "cli/bad_input.hpp"
#include "cli/commands.hpp"
#include "cli/match/match_summary.hpp"
#include "cli/output/output_files.hpp"
#include "cli/output/plot.hpp"
#include "cli/scenario/command_line.hpp"
#include "cli/scenario/runner.hpp"

namespace aimstep::tool {
namespace {

constexpr const char* demo_story =
    "The soldier turns slowly, turns fast, stops, and fires for a second at a wall 25 m away";

constexpr const char* demo_scenario = R"(
duration_s = 14
seed = 1
character.preset = "soldier"
start.yaw_deg = 174
box = [{ center = [0, 25.5, 15], half_size = [4, 0.5, 15] }]
input = [
  { aim = true },
  { from_s = 2, to_s = 5, yaw_rate_deg = 12 },
  { from_s = 5, to_s = 7, yaw_rate_deg = 75 },
  { from_s = 11, to_s = 12, fire = true },
]
)";

constexpr const char* duel_story =
    "A duel in a mesh level: blue fires into the ridge between them, and red comes over it";

constexpr const char* duel_scenario = R"(
duration_s = 7
seed = 1
ground = false
character.preset = "soldier"
weapon = "assault_rifle"

[[player]]
name = "red"
team = 1
input = [{ aim_at = "blue" }, { to_s = 4, move = [0, 1] }, { from_s = 3.5, aim = true },
         { from_s = 4.5, to_s = 5, fire = true }]

[[player]]
name = "blue"
team = 2
start = { position = [0, 22, 0], yaw_deg = 180 }
input = [{ aim = true, aim_at = "red" }, { from_s = 0.5, to_s = 1.5, fire = true }]
)";

/// Level ground, with a ridge 2 m high across it.
PlacedLevel ridge() {
  LevelMesh mesh;
  for (const auto& [y, z] : {std::pair(-5, 0), {4, 0}, {9, 2}, {13, 2}, {18, 0}, {27, 0}}) {
    const auto left = static_cast<std::uint32_t>(mesh.vertices.size());
    mesh.vertices.insert(mesh.vertices.end(), {{-10, y, z}, {10, y, z}});
    if (left > 0)
      mesh.indices.insert(mesh.indices.end(),
                          {left - 2, left - 1, left + 1, left - 2, left + 1, left});
  }
  LevelSource source;
  const EntityId id = source.add(LevelShape<>::mesh(source.keep(mesh)));
  return {id, std::make_shared<Level>(or_throw(level_of(source, "demo"))), extent_of(source)};
}

std::string play_duel() {
  auto scenario =
      read_scenario<float>(or_throw(io::toml_from_text({"demo", duel_scenario})), "demo");
  scenario.scenery.levels.push_back(ridge());
  MatchRunner<float> runner(scenario);
  runner.play([](const auto& /*now*/) { return true; });
  return summarise_standings(runner, runner.outcome());
}

struct DemoPanels {
  Figure figure{"A rifle and a heavy machine gun", demo_story};
  Panel& lag =
      figure.panel("The gun trails the camera", {"time", "s"}, {"follow lag", "deg"}).full_width();
  Panel& recoil = figure.panel("Recoil, upward", {"time", "s"}, {"angle", "deg"});
  Panel& wall = figure.panel("Hits on the wall", {"right", "m"}, {"height", "m"}).equal_aspect();
};

Tally run_demo(const std::string& weapon, Colour colour, DemoPanels& panels) {
  io::Setting root = or_throw(io::toml_from_text({"demo", demo_scenario}));
  set_key(root, "weapon=" + weapon);
  const Scenario<float> scenario = read_scenario<float>(root, "demo");

  Series& lag = panels.lag.line(weapon).colour(colour);
  Series& climb = panels.recoil.line(weapon + " climb").colour(colour);
  Series& drift = panels.recoil.line(weapon + " drift").colour(colour).dashed();
  Series& hits = panels.wall.scatter(weapon).colour(colour);
  Runner<float> runner(scenario);
  runner.play([&](const Moment<float>& moment) {
    lag.add(moment.seconds, degrees(moment.out.follow.lag).raw());
    if (moment.tally.shots == 0) return true;
    climb.add(moment.seconds, degrees(moment.out.recoil.climb.y).raw());
    drift.add(moment.seconds, degrees(moment.out.recoil.drift.y).raw());
    for (const Event<float>& event : moment.out.events) {
      if (event.kind == EventKind::hit) hits.add(event.position.x.raw(), event.position.z.raw());
    }
    return true;
  });
  return runner.tally();
}

}  // namespace

ExitStatus demo_command(const DemoOptions& options) {
  OutputFiles outputs;
  OutputFile& svg = outputs.open(options.plot);
  DemoPanels panels;
  const Tally rifle = run_demo("assault_rifle", Colour::blue, panels);
  const Tally heavy = run_demo("heavy_mg", Colour::vermilion, panels);
  svg.write(panels.figure.svg());
  std::FILE* const report = outputs.uses_standard_output() ? stderr : stdout;
  outputs.commit();

  const auto print_row = [&](const char* label, const auto& left, const auto& right) {
    fmt::print(report, "  {:<22}{:>14}{:>10}\n", label, left, right);
  };
  const auto print_peaks = [&](const char* label, Peak Tally::*peak) {
    print_row(label, fmt::format("{:.3g}", (rifle.*peak).value),
              fmt::format("{:.3g}", (heavy.*peak).value));
  };
  fmt::print(report, "{}.\n\n", demo_story);
  print_row("", "assault_rifle", "heavy_mg");
  print_peaks("peak follow lag (deg)", &Tally::lag_deg);
  print_peaks("peak climb (deg)", &Tally::climb_deg);
  print_peaks("peak drift (deg)", &Tally::drift_deg);
  print_row("shots", rifle.shots, heavy.shots);
  fmt::print(report, "\nThe plot is in {}\n", io::printable(options.plot));
  fmt::print(report, "\n{}.\n\n{}", duel_story, play_duel());
  return ExitStatus::done;
}

}  // namespace aimstep::tool
