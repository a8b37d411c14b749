#include <cmath>

#include "aimstep/io/table.hpp"
#include "cli/match/kill_trial.hpp"
#include "support/data.hpp"
#include "tool/tool_runner.hpp"

namespace aimstep::test::kill_study {

using Words = std::vector<std::string>;

/// The rows of `--runs`: standing, at one range, with one seed.
std::vector<io::Row> runs_of(Words words, const char* range = "10") {
  words.insert(words.begin(), "kill");
  words.insert(words.end(), {"--stance", "stand", "--range", range, "--seeds", "1", "--runs", "-"});
  const ToolRun run = run_tool(words);
  INFO(run.err);
  REQUIRE(run.status == 0);
  return tool::or_throw(
             io::read_table(io::TableReader::from_text({"runs", run.out}, {{"weapon", "ending"}})))
      .rows;
}

double number(const io::Row& row, const char* column) {
  return tool::or_throw(row.number(column));
}

/// A ball that cannot be missed, with this much health and no armour.
Words at_ball(const char* weapon, int health, const Words& settings = {}) {
  Words words{weapon,
              "--entity",
              "soldier",
              "--radius",
              "3",
              "--set",
              "target[0].health=" + std::to_string(health)};
  for (const std::string& setting : settings) words.insert(words.end(), {"--set", setting});
  return words;
}

TEST_CASE("time to kill follows from the rate of fire, in every mode", "[tool]") {
  // Rounds of 90, less a point or two of falloff, at 600 a minute: 12 kill 1000, in 11 intervals.
  for (const std::string mode : {"automatic", "single", "burst"}) {
    CAPTURE(mode);
    const io::Row run =
        runs_of(at_ball("assault_rifle", 1000, {"weapon.fire.rpm=600", "weapon.fire_mode=" + mode}))
            .at(0);
    CHECK(run.text("ending") == "killed");
    CHECK(number(run, "shots") == 12);
    CHECK(std::abs(number(run, "time_s") - 1.1) < 0.02);
  }
}

TEST_CASE("time to kill includes charges, reloads and a warm-up", "[tool]") {
  // Two charges of 0.5 s, and a reload of 1.25 s between them.
  const io::Row railgun = runs_of(at_ball("railgun", 1000)).at(0);
  CHECK(number(railgun, "shots") == 2);
  CHECK(number(railgun, "reloads") == 1);
  CHECK(std::abs(number(railgun, "time_s") - 2.25) < 0.07);
  // 0.5 s, and then 350 a second.
  const io::Row laser = runs_of(at_ball("LAS-98 Laser Cannon", 350)).at(0);
  CHECK(laser.text("weapon") == "laser_cannon");
  CHECK_FALSE(laser.has("shots"));
  CHECK(std::abs(number(laser, "time_s") - 1.5) < 0.05);
  // The sink overheats after 0.5 s, and is changed in 3.6 s.
  const io::Row hot = runs_of(at_ball("laser_cannon", 300, {"weapon.heat.per_second=200"})).at(0);
  CHECK(number(hot, "reloads") == 1);
  CHECK(std::abs(number(hot, "time_s") - (0.5 + 3.6 + 0.5 + 300.0 / 350)) < 0.1);
}

TEST_CASE("every preset can kill a soldier", "[tool]") {
  const std::vector<io::Row> runs = runs_of({"--limit", "4", "--set", "health=40"}, "9");
  CHECK(runs.size() == 10);
  for (const io::Row& run : runs) {
    CAPTURE(run.text("weapon"));
    CHECK(run.text("ending") == "killed");
  }
}

TEST_CASE("kill aims at the zone that it is given", "[tool]") {
  // 88 to the body, and half as much again to the head, of 125.
  CHECK(number(runs_of({"assault_rifle"}).at(0), "shots") == 2);
  CHECK(number(runs_of({"assault_rifle", "--zone", "head", "--double"}).at(0), "shots") == 1);
}

TEST_CASE("kill says how a run that did not kill ended", "[tool]") {
  const auto ending = [](Words words, const char* range = "10") {
    words.insert(words.end(), {"--limit", "1"});
    const io::Row run = runs_of(words, range).at(0);
    CHECK_FALSE(run.has("time_s"));
    return std::string(run.text("ending"));
  };
  CHECK(ending(at_ball("assault_rifle", 100000)) == "too_slow");
  CHECK(ending({"assault_rifle", "--set", "health.zones.2.armour=9", "--set",
                "weapon.fire.rpm=1"}) == "unhurt");
  CHECK(ending(at_ball("grenade_launcher", 100000, {"weapon.payload.round.arming_distance=0"}),
               "2") == "shooter_died");
}

TEST_CASE("a run that did not kill is longer than any that did", "[tool]") {
  const auto spread_of = [](const std::vector<std::optional<double>>& times) {
    tool::KillTrial trial;
    for (const auto& time : times) trial.runs.emplace_back().seconds = time;
    return trial.spread(&tool::KillRun::seconds);
  };
  const tool::KillSpread some = spread_of({3, std::nullopt, 1});
  CHECK(some.least == 1);
  CHECK(some.median == 3);
  CHECK_FALSE(some.most);
  CHECK(some.most_of_kills == 3);
  CHECK_FALSE(spread_of({1, std::nullopt}).median);
  CHECK(spread_of({2, 5, 4}).most == 5);
  CHECK_FALSE(spread_of({std::nullopt}).most_of_kills);
}

TEST_CASE("kill writes a row for each weapon, stance and range, and a plot", "[tool]") {
  const ScratchFolder folder;
  const ToolRun run =
      run_tool({"kill", "railgun", "heavy_mg", "--stance", "prone,crouch", "--range", "20,5",
                "--seeds", "2", "--csv", folder.path("k.csv"), "--plot", folder.path("k.svg")});
  REQUIRE(run.status == 0);
  const std::string csv = read_file(folder.path("k.csv"));
  CHECK(std::count(csv.begin(), csv.end(), '\n') == 9);
  CHECK_CONTAINS(csv, "\nrailgun,prone,5,2,2,1,1,1,0.5,0.5,0.5\nrailgun,prone,20,");
  CHECK_CONTAINS(read_file(folder.path("k.svg")), "Time to kill: crouch");
}

TEST_CASE("kill names the cause of bad input", "[tool]") {
  const std::vector<std::pair<Words, std::string>> cases{
      {{"railgnu"}, "did you mean 'railgun'?"},
      {{"--zone", "haed"}, "--zone: unknown zone 'haed'; did you mean 'head'?"},
      {{"--entity", "crab"}, "--entity: needs a zone_table"},
      {{"--stance", "kneel"}, "--stance: unknown stance 'kneel'"},
      {{"--range", "10,0"}, "--range must be from 1 to 1000"},
      {{"--seeds", "1.5"}, "--seeds must be a whole number"},
      {{"--tables", "absent"}, "'absent' is not a folder with"},
      {{"--all"}, "--all needs"},
      {{"--seeds", "10000"}, "over 1000000 runs"}};
  for (auto [words, cause] : cases) {
    words.insert(words.begin(), "kill");
    const std::string& expected = cause;
    const std::string message = tool_refusal(words);
    CHECK_CONTAINS(message, expected);
  }
}

TEST_CASE("kill empties a commander's face of both its pools", "[tool]") {
  const auto folder = data_file("");
  if (!folder) return;
  const io::Row run = runs_of({"AR-23 Liberator", "--tables", *folder, "--entity",
                               "Brood Commander", "--zone", "face", "--radius", "2"})
                          .at(0);
  // 500 in hits of 31, 0.094 s apart, and from the seventh on 75 a second by bleeding.
  CHECK(number(run, "shots") == 15);
  CHECK(std::abs(number(run, "time_s") - 14 * 60.0 / 640) < 0.03);
}

}  // namespace aimstep::test::kill_study
