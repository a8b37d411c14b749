// The outputs of `run`, and the commands `replay`, `demo` and `selftest`.
#include <sstream>

#include "aimstep/replay/detail/entries.hpp"
#include "cli/scenario/runner.hpp"
#include "tool/scenario_run.hpp"

namespace aimstep::test::run_command {

std::string sustained_fire() {
  return example_scenario("sustained-fire");
}

template <class T>
tool::Scenario<T> opened(const std::string& path) {
  return tool::read_scenario<T>(tool::or_throw(io::read_toml(path)), path);
}

template <class T>
std::vector<std::string> with_precision(std::vector<std::string> arguments = {}) {
  if (std::is_same_v<T, double>) arguments.emplace_back("--double");
  return arguments;
}

TEST_BOTH("a trace has the state's hash, and numbers that read back the same", "[run]") {
  const ScenarioRun run(sustained_fire(), {}, with_precision<TestType>());
  const auto scenario = opened<TestType>(sustained_fire());
  std::size_t agreeing = 0;
  tool::Runner<TestType>(scenario).play([&](const tool::Moment<TestType>& moment) {
    const io::Row& row = run.rows.at(static_cast<std::size_t>(moment.tick));
    const bool agrees =
        *row.integer("tick") == moment.tick && row.text("hash").size() == 16 &&
        std::stoull(std::string(row.text("hash")), nullptr, 16) == state_hash(moment.stage.state) &&
        *row.number<TestType>("climb_deg") == degrees(moment.out.recoil.climb.y).raw() &&
        *row.number<TestType>("camera_z") == moment.out.camera.position.z.raw();
    agreeing += agrees ? 1 : 0;
    return true;
  });
  CHECK(agreeing == 480);
  CHECK(run.last_text("grip_error_m").empty());
  CHECK_CONTAINS(run.printed.out, "shots               64\n");
  CHECK_CONTAINS(run.printed.out, run.last_text("hash"));
}

TEST_CASE("the manual names every column of the trace", "[run]") {
  const std::string manual = read_file(AIMSTEP_SOURCE_DIR "/docs/scenarios.md");
  const ScenarioRun run = ScenarioRun::of_text("duration_s = 0.01");
  REQUIRE(run.rows.size() == 1);
  for (const std::string& column : run.rows[0].header().titles) {
    CAPTURE(column);
    CHECK(manual.find("`" + column + "`") != std::string::npos);
  }
}

TEST_CASE("a run keeps no more of a recording than was asked for", "[run]") {
  auto scenario = opened<float>(example_scenario("crawl"));
  scenario.ticks = 1500;
  std::stringstream file;
  RecordingWriter writer(file);
  tool::Runner<float> kept(scenario);
  kept.record_to(writer);
  tool::Runner<float> dropped(scenario);
  for (auto* runner : {&kept, &dropped}) runner->play([](const auto&) { return true; });
  CHECK(kept.stage().recorder->ticks() == 1500);
  CHECK_FALSE(dropped.stage().recorder.has_value());
  CHECK(state_hash(kept.stage().state) == state_hash(dropped.stage().state));
}

TEST_CASE("a run hands each tick of a recording to its file", "[run]") {
  const auto scenario = opened<float>(example_scenario("arc"));
  std::stringstream file;
  RecordingWriter writer(file);
  tool::Runner<float> runner(scenario);
  runner.record_to(writer);
  runner.play([](const auto& moment) { return moment.stage.recorder->size() == 0; });
  CHECK(runner.tally().ticks == scenario.ticks);
  REQUIRE(writer.finish());
  CHECK((file.str() == run_tool({"run", example_scenario("arc"), "--record", "-"}).out));
}

TEST_CASE("run --expect names a readable column after the hash", "[run]") {
  const ScratchFolder folder;
  const ToolRun run =
      run_tool({"run", sustained_fire(), "--set", "weapon.recoil.climb.vertical_deg=25", "--expect",
                folder.write("golden.csv", ScenarioRun(sustained_fire()).trace)});
  CHECK(run.status == 1);
  CHECK_CONTAINS(run.out, "first difference at tick 60, column hash\n");
  CHECK_CONTAINS(run.out, "first readable difference at tick 61, column ");
  CHECK_CONTAINS(run.out, " climb_deg");
}

TEST_CASE("a late hit's row names the shot that made it", "[run]") {
  const ScenarioRun run = ScenarioRun::of_text(R"(
    duration_s = 3
    weapon = ["assault_rifle", { name = "grenade_launcher", projectile_type = 42 }]
    box = [{ center = [0, 30, 0], half_size = [9, 1, 9] }]
    input = [{ weapon = 1, to_s = 1 }, { from_s = 1, to_s = 1.05, fire = true },
             { from_s = 1.1, weapon = 0 }])");
  CHECK(run.events("hit", "weapon") == "1");
  CHECK(run.events("hit", "projectile_type") == "42");
  CHECK(run.events("hit", "sequence") == run.events("shot", "number"));
  CHECK(run.events("hit", "root") == "box[0]");
  CHECK(run.events("hit", "charge_factor_5") == "1");
  CHECK(std::stod(run.events("hit", "direction_y")) > 0.9);
  CHECK(run.events("weapon_swapped", "weapon").empty());
}

TEST_CASE("a summary gives a peak of 0 too", "[run]") {
  const ScenarioRun turn(example_scenario("turn-replay"), {"weapon.handling=85"});
  CHECK_CONTAINS(turn.printed.out, "peak follow lag     0 deg\n");
  const ScenarioRun steady = ScenarioRun::of_text(R"(
    duration_s = 0.5
    weapon.recoil.climb = { horizontal_deg = 0, vertical_deg = 0 }
    input = [{ fire = true }])");
  CHECK_CONTAINS(steady.printed.out, "peak climb          0 deg\n");
}

TEST_CASE("two outputs cannot share a stream", "[run]") {
  for (const auto& [first, second] : {std::pair("-", "-"), std::pair("/dev/stdout", "-"),
                                      std::pair("/dev/stderr", "/dev/fd/2")}) {
    for (const char* option : {"--events", "--plot", "--record"}) {
      CHECK_CONTAINS(tool_refusal({"run", sustained_fire(), "--csv", first, option, second}),
                     "it is named for two outputs");
    }
  }
  CHECK(run_tool({"run", example_scenario("arc"), "--csv", "/dev/null", "--events", "/dev/null"})
            .status == 0);
}

TEST_CASE("run --expect finds the first difference", "[run]") {
  const ScratchFolder folder;
  const std::string golden = folder.write("golden.csv", ScenarioRun(sustained_fire()).trace);
  const auto expect = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"run", sustained_fire(), "--expect", golden});
    return run_tool(arguments);
  };
  CHECK(expect({}).status == 0);
  CHECK(expect({"--double"}).status == 1);
  CHECK(expect({"--double", "--tolerance", "0.01"}).status == 0);
  for (const char* duration : {"duration_s=7", "duration_s=9"}) {
    CHECK(expect({"--set", duration}).status == 1);
  }
  const ToolRun later = expect({"--set", "input[1].from_s=2", "--csv", folder.path("new.csv")});
  CHECK(later.status == 1);
  CHECK_CONTAINS(later.out, "first difference at tick 60");
  CHECK_CONTAINS(read_file(folder.path("new.csv")), "\n479,8,");
  CHECK(expect({"--csv", golden}).status == 2);
}

TEST_CASE("a run that is refused leaves its outputs as they were", "[run]") {
  const ScratchFolder folder;
  const std::string old = folder.write("trace.csv", "old");
  const std::string broken = folder.write("broken.csv", "tick,shots\n0,0\n1,0,0,0\n");
  for (const std::vector<std::string>& flaw : {std::vector<std::string>{"--set", "weapon=rifel"},
                                               {"--expect", broken},
                                               {"--events", folder.path("absent/events.csv")}}) {
    CHECK_CONTAINS(tool_refusal({"run", sustained_fire(), "--csv", old, "--plot",
                                 folder.path("plot.svg"), flaw[0], flaw[1]}),
                   "aimstep: ");
    CHECK(read_file(old) == "old");
    CHECK(folder.file_count() == 2);
  }
  CHECK_CONTAINS(tool_refusal({"run", folder.path("absent.toml")}), "absent.toml: cannot be read");
}

TEST_CASE("a trace on standard output has nothing else with it", "[run]") {
  const ToolRun run = run_tool({"run", "--set", "seed=7", sustained_fire(), "--csv", "-"});
  CHECK((run.out == ScenarioRun(sustained_fire()).trace));
  CHECK_CONTAINS(run.err, "final hash");
}

TEST_CASE("a plot has the panels that the run has data for", "[run]") {
  const std::vector<std::pair<std::string, std::string>> panels{
      {"sustained-fire", "Hit pattern"},
      {"hitscan", ">Magazine<"},
      {"charge", ">Charge<"},
      {"projectile", ">projectile<"},
      {"arc", ">arc<"},
      {"laser", ">heat<"},
      {"spray", ">particle<"},
      {"missile-crossing", ">Missile speed<"},
      {"walk", ">Path from above<"},
      {"crawl", ">5.50 s, prone<"},
      {"interaction", ">Interaction<"},
      {"camera", ">Field of view<"}};
  const auto plot = [](const std::string& name) {
    return run_tool({"run", example_scenario(name), "--plot", "-"}).out;
  };
  const std::string plain = plot("turn-replay");
  CHECK_CONTAINS(plain, ">time (s)<");
  for (const auto& [name, label] : panels) {
    CAPTURE(name);
    CHECK(plot(name).find(label) != std::string::npos);
    CHECK(plain.find(label) == std::string::npos);
  }
  const ToolRun chosen =
      run_tool({"run", example_scenario("back-dive"), "--plot", "-", "--pose-at", "0.5,1.3"});
  CHECK_CONTAINS(chosen.out, ">1.30 s, diving<");
  CHECK_CONTAINS(tool_refusal({"run", sustained_fire(), "--plot", "-", "--pose-at", "1"}),
                 "needs a skeleton");
}

TEST_CASE("a missile's plotted goal goes by its age", "[run]") {
  const auto plot = [](const std::string& delay, const std::string& initial) {
    const ToolRun run = run_tool({"run", example_scenario("missile-crossing"), "--plot", "-",
                                  "--set", "weapon.homing.guidance_delay=" + delay, "--set",
                                  "weapon.homing.initial=" + initial});
    CHECK_CONTAINS(run.out, ">its goal<");
    return run.out;
  };
  // At 200 m/s^2, half a second takes either start to the limit of 100 m/s.
  CHECK((plot("0.5", "10") == plot("0.5", "100")));
  CHECK((plot("0.1", "10") != plot("0.1", "100")));
}

TEST_BOTH("a recorded run replays to the same hash", "[run]") {
  const ScratchFolder folder;
  const std::string file = folder.path("run.rec");
  for (const char* name : {"back-dive", "missile-crossing"}) {
    const ScenarioRun run(example_scenario(name), {}, with_precision<TestType>({"--record", file}));
    const ToolRun replayed = run_tool({"replay", file});
    CHECK(replayed.status == 0);
    CHECK_CONTAINS(replayed.out, "replayed " + std::to_string(run.rows.size()) + " ticks");
    CHECK_CONTAINS(replayed.out, "final hash " + run.last_text("hash"));
  }
}

TEST_CASE("replay tells a divergence from bad data", "[run]") {
  const ScratchFolder folder;
  const std::string good = run_tool({"run", sustained_fire(), "--record", "-"}).out;
  REQUIRE(good.size() > 1000);
  std::string flipped = good;
  flipped[500] ^= 1;
  for (const std::string& bad : {std::string(), good.substr(0, 900), flipped}) {
    CHECK_CONTAINS(tool_refusal({"replay", folder.write("bad.rec", bad)}), "bad.rec: ");
  }

  // Inside the envelope, the last byte belongs to the last tick's hash.
  Bytes body(good.begin() + 20, good.end() - 8);
  body.back() ^= 1U;
  const Bytes sealed = detail::seal(detail::recording_file, body);
  const ToolRun diverged =
      run_tool({"replay", folder.write("other.rec", {sealed.begin(), sealed.end()})});
  CHECK(diverged.status == 1);
  CHECK_CONTAINS(diverged.out, "diverged at tick 479");
}

TEST_CASE("the demo compares two weapons and names its plot", "[run]") {
  const ScratchFolder folder;
  const ToolRun run = run_tool({"demo", "--plot", folder.path("demo.svg")});
  CHECK(run.status == 0);
  CHECK_CONTAINS(run.out, "1.17      22.6\n");
  CHECK_CONTAINS(run.out, "11        10\n");
  CHECK_CONTAINS(run.out, folder.path("demo.svg"));
  CHECK_CONTAINS(read_file(folder.path("demo.svg")), ">Hits on the wall<");
}

TEST_CASE("the tool passes its self-test", "[run]") {
  const ToolRun run = run_tool({"selftest"});
  CHECK(run.status == 0);
  CHECK_CONTAINS(run.out, "self-test passed");
}

}  // namespace aimstep::test::run_command
