#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "aimstep/character/simulation.hpp"
#include "aimstep/io/names.hpp"
#include "cli/comma_list.hpp"
#include "cli/formulas/formula.hpp"
#include "tool/tool_runner.hpp"

namespace aimstep::test::eval {

using namespace aimstep::tool;
using nlohmann::json;

json worked_rows() {
  json rows = json::parse(read_file(AIMSTEP_SOURCE_DIR "/tests/worked-values.json"));
  REQUIRE(rows.size() >= 75);
  return rows;
}

std::vector<double> parts_of(const json& value) {
  return value.is_array() ? value.get<std::vector<double>>() : std::vector{value.get<double>()};
}

std::vector<std::string> words_of(const json& row) {
  std::vector<std::string> words;
  for (const auto& input : row.at("inputs").items()) {
    words.push_back(fmt::format("{}={}", input.key(), fmt::join(parts_of(input.value()), ",")));
  }
  return words;
}

void check_outputs(const json& row, const json& outputs) {
  INFO(row.dump());
  for (const auto& expected : row.at("expect").items()) {
    const std::vector<double> want = parts_of(expected.value());
    const std::vector<double> got = parts_of(outputs.at(expected.key()));
    REQUIRE(got.size() == want.size());
    for (std::size_t i = 0; i < want.size(); ++i) {
      CHECK(gap(got[i], want[i]) <= row.at("tolerance").get<double>());
    }
  }
}

json eval_json(std::vector<std::string> words) {
  words.insert(words.begin(), {"eval", "--json"});
  const ToolRun run = run_tool(words);
  REQUIRE(run.err.empty());
  REQUIRE(run.status == 0);
  return json::parse(run.out);
}

TEST_CASE("every worked value comes out of the catalogue", "[tool]") {
  const Precision precision = GENERATE(Precision::in_float, Precision::in_double);
  for (const json& row : worked_rows()) {
    const Formula& formula = find_formula(row.at("formula").get<std::string>(), precision);
    const Outputs values = evaluate(formula, parse_arguments(formula, words_of(row)));
    json outputs;
    for (std::size_t i = 0; i < values.size(); ++i) {
      const Parameter& output = formula.outputs.at(i);
      outputs[output.name] =
          std::vector(values[i].parts.data(), values[i].parts.data() + output.size());
    }
    check_outputs(row, outputs);
  }
}

TEST_CASE("every worked value comes out of aimstep eval", "[tool]") {
  const bool in_double = GENERATE(false, true);
  for (const json& row : worked_rows()) {
    std::vector<std::string> words = words_of(row);
    words.insert(words.begin(), row.at("formula").get<std::string>());
    if (in_double) words.emplace_back("--double");
    check_outputs(row, eval_json(words));
  }
}

TEST_CASE("the formulas with no worked value match closed forms", "[tool]") {
  const json rows = json::parse(R"([
    ["math.tan", {"x": 0.7853981633974483}, {"value": 1}],
    ["math.sqrt", {"x": 2.25}, {"value": 1.5}],
    ["math.wrap", {"x": 7}, {"value": 0.7168146928}],
    ["core.lerp", {"a": 2, "b": 4, "t": 0.25}, {"value": 2.5}],
    ["core.direction", {"yaw_deg": 90, "pitch_deg": 30}, {"forward": [0.8660254, 0, 0.5]}],
    ["curve.smoothstep", {"t": 0.25}, {"weight": 0.15625}],
    ["curve.bezier", {"t": 0.3, "x1": 0.2, "y1": 0.2, "x2": 0.7, "y2": 0.7}, {"weight": 0.3}],
    ["recoil.spring", {"p": 0.6, "v": 0, "k": 100}, {"v": -1, "p": 0.5833333}],
    ["recoil.step", {"p": 0.6, "v": 0, "k": 149.5}, {"v": -1.5, "k": 150}],
    ["charge.recoil_factor", {"current": 0.25, "ordinary": 0.5}, {"recoil_factor": 1.5}],
    ["ballistics.drag", {"calibre_mm": 1000, "drag_cd": 2}, {"drag": 0.9424778}],
    ["walk.goal_speed", {"base_speed": 4, "magnitude": 0.5, "slope": 1.25, "max_speed": 9}, {"goal": 2.5}],
    ["walk.slope", {"direction": [0, 1, 0], "normal": [0, -0.6, 0.8]}, {"as_published": 1.06, "corrected": 0.82}],
    ["damage.rating", {"rating": 125}, {"factor": 0.9}],
    ["damage.pass_through", {"ap": 5, "armour": 1, "durable_share": 0.5}, {"cost": 3, "passes": 1}],
    ["damage.pass_through", {"ap": 4, "armour": 1, "durable_share": 0.5}, {"passes": 0}],
    ["lead.intercept", {"offset": [0, 40, 0], "velocity": [0, 60, 0], "speed": 50}, {"found": 0}],
    ["lead.ballistic", {"offset": [0, 40, 0], "velocity": [0, 0, 0], "speed": 10}, {"found": 0}],
    ["lead.ballistic", {"offset": [0, 40, 0], "velocity": [30, 0, 0], "speed": 50, "gravity_scale": 0},
                       {"found": 1, "direction": [0.6, 0.8, 0]}],
    ["ik.two_bone", {"shoulder": [0, 0, 0], "elbow": [0, 0.3, -0.4], "hand": [0, 0.6, 0],
                     "target": [0, 0.8, 0], "pole": [1, 0, 0]}, {"elbow": [0.3, 0.4, 0], "reached": 1}]])");
  for (const json& entry : rows) {
    const json row{{"inputs", entry[1]}, {"expect", entry[2]}, {"tolerance", 1e-6}};
    std::vector<std::string> words = words_of(row);
    words.insert(words.begin(), entry[0].get<std::string>());
    check_outputs(row, eval_json(words));
  }
}

TEST_CASE("eval keeps every bit on the way in and out", "[tool]") {
  const auto root = [](const char* x) {
    return eval_json({"math.sqrt", x})["value"].get<double>();
  };
  CHECK(root("x=0x1p-140") == 0x1p-70);
  // Just above a tie between two floats: by way of double it would round down to 1.
  CHECK(eval_json({"math.wrap", "x=1.00000005960464477539062500001"})["value"] == 1 + 0x1p-23);
  CHECK(eval_json({"math.sqrt", "x=2", "--double"})["value"] == std::sqrt(2.0));
  CHECK(std::signbit(root("x=-0")));
  CHECK(eval_json({"random.draw", "seed=0x66F78D1121535015"})["u"] == 1);
  CHECK(run_tool({"eval", "math.pow", "x=2", "y=400", "--json"}).out == "{\"value\": 1e999}\n");
  CHECK(run_tool({"eval", "fire.interval", "rpm=600"}).out == "interval = 0.1 s\n");
}

TEST_CASE("eval names the cause of bad input", "[tool]") {
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"fire.intervall"}, "did you mean 'fire.interval'?"},
      {{"core.smooth", "value=1", "rate=2"}, "missing the arguments goal, dt"},
      {{"fire.interval", "rmp=1"}, "'rmp'; did you mean 'rpm'?"},
      {{"fire.interval", "rpm=1", "rpm=2"}, "rpm is given twice"},
      {{"fire.interval", "600"}, "'600' is not of the form key=value"},
      {{"fire.interval", "rpm="}, "rpm: a number is missing"},
      {{"fire.interval", "rpm=nan"}, "rpm: 'nan' is not finite"},
      {{"fire.interval", "rpm=1,5"}, "rpm: '1,5' is not a number"},
      {{"fire.interval", "rpm=0"}, "rpm must be above 0"},
      {{"fire.interval", "rpm=1e-40"}, "rpm must be at least 2^-40"},
      {{"curve.quintic", "t=1e30"}, "t must be at most 2^30 in size"},
      {{"curve.quintic", "t=1e9"}, "has no finite weight"},
      {{"math.sin", "x=1e39"}, "is not finite as a float"},
      {{"math.asin", "x=2"}, "x must be from -1 to 1"},
      {{"math.pow", "x=-1", "y=0.5"}, "has no finite value"},
      {{"aim.progress", "steps=1e12"}, "steps must be from 0 to 1000000"},
      {{"aim.progress", "steps=2.5"}, "steps: '2.5' is not a whole number"},
      {{"random.draw", "seed=99999999999999999999"}, "is too large"},
      {{"follow.rate", "ready=2"}, "is not 0, 1, true or false"},
      {{"gun.aim", "grip=1,2"}, "grip: '1,2' is not a vector"},
      {{"fire.interval", "--jsn"}, "--jsn"},
      {{}, "FORMULA is required"}};
  for (auto [words, cause] : cases) {
    words.insert(words.begin(), "eval");
    const std::string& expected = cause;
    const std::string message = tool_refusal(words);
    CHECK_CONTAINS(message, expected);
  }
  CHECK_CONTAINS(tool_refusal({"evl"}), "did you mean 'eval'?");
  CHECK_CONTAINS(tool_refusal({}), "a command is needed");
}

TEST_CASE("formulas lists each with a header that declares its functions", "[tool]") {
  const ToolRun run = run_tool({"formulas"});
  CHECK(run.status == 0);
  for (const Formula& formula : catalogue(Precision::in_float)) {
    CHECK_CONTAINS(run.out, fmt::format("{} [{}]", formula.name, name_of(formula.evidence)));
    const std::string header =
        read_file(AIMSTEP_SOURCE_DIR "/include/aimstep/" + std::string(formula.header));
    for (const std::string& function : split_at_commas(formula.function)) {
      CAPTURE(formula.header, function);
      CHECK(header.find(" " + function + "(") != std::string::npos);
    }
  }
  const std::string one = run_tool({"formulas", "fire.interval"}).out;
  CHECK_CONTAINS(one, "interval = 60 / rpm\n  arguments  rpm (1/min; above 0)\n");
  CHECK(one.find("recoil") == std::string::npos);
}

TEST_CASE("what is ours is not tagged as recovered", "[tool]") {
  CHECK(tool::find_formula("recoil.step", tool::Precision::in_float).evidence == Evidence::ours);
  std::string tags;
  const auto note = [&](const FieldPath& path, const auto&, const FieldInfo& info) {
    tags += fmt::format("{}: {} {};", path.text().view(), info.unit, name_of(info.evidence));
  };
  const SimulationConfig<> config;
  const LaserOutput<> laser;
  const SwayDrive<> sway;
  visit_fields(config.character.weapons[0].ballistics, note);
  visit_fields(config.character.weapons[0].homing, note);
  visit_fields(config.spray, note);
  visit_fields(laser, note);
  visit_fields(sway, note);
  for (const char* tag :
       {"mass: kg (O) R", "drag: kg/m (O) R", "initial: m/s (O) R", "limit: m/s (O) R",
        "growth: m/s^2 (O) R", "lift: m/s^2 up (O) R", "heat:  O", "frequency: rad/s (O) R"}) {
    CHECK_CONTAINS(tags, tag);
  }
}

}  // namespace aimstep::test::eval
