// `bake`, and the scenario keys for levels, moving boxes and character presets.
#include <fmt/format.h>

#include "aimstep/replay/baked_level.hpp"
#include "cli/scenario/runner.hpp"
#include "support/data.hpp"
#include "tool/scenario_run.hpp"

namespace aimstep::test::level_scenarios {

const std::string courtyard = AIMSTEP_SOURCE_DIR "/examples/scenarios/courtyard.obj";
const std::string baked_sample = AIMSTEP_SOURCE_DIR "/tests/replay/samples/format-1.level";

/// With Z up: a 2 m square about the origin.
const std::string square = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n";

/// The rest of the report's line that has this label.
std::string reported(const std::string& report, const std::string& label) {
  const std::size_t start = report.find(label + " ");
  if (start == std::string::npos) return "no " + label + " in: " + report;
  const std::string line = report.substr(start, report.find('\n', start) - start);
  return std::string(io::trimmed(line.substr(label.size())));
}

/// A scenario beside `square.obj`, and its scene.
struct Opened {
  explicit Opened(const std::string& text) : scenario(read(text)), scene(scenario.scenery) {}

  static tool::Scenario<float> read(const std::string& text) {
    const ScratchFolder folder;
    folder.write("square.obj", square);
    const std::string path = folder.write("s.toml", "duration_s = 10\nground = false\n" + text);
    return tool::read_scenario<float>(tool::or_throw(io::read_toml(path)), path);
  }

  SceneHit<> drop(float x, float y, float from = 20) const {
    return scene.sweep({{x, y, from}, {x, y, from - 32}, {layer::shootable}});
  }
  std::string name(const SceneHit<>& hit) const { return scenario.scenery.name_of(hit.id); }

  tool::Scenario<float> scenario;
  tool::ScenarioScene<float> scene;
};

TEST_CASE("bake writes a level with the hash that it reports", "[bake]") {
  const ScratchFolder folder;
  const std::string model = folder.write("m.obj", "usemtl ice\n" + square + "f 1 1 2\n");
  const std::string baked = folder.path("m.level");
  const ToolRun run = run_tool({"bake", model, "-o", baked, "--up", "z", "--scale", "3"});
  REQUIRE(run.status == 0);
  const std::string file = read_file(baked);
  Level level;
  REQUIRE_FALSE(load_level(level, Bytes(file.begin(), file.end())).has_value());
  CHECK(reported(run.out, "triangles") == "2");
  CHECK(reported(run.out, "dropped") == "1");
  CHECK(reported(run.out, "surfaces") == "1");
  CHECK(reported(run.out, "extent") == "x -3.00 to 3.00, y -3.00 to 3.00, z 0.00 to 0.00 m");
  CHECK(reported(run.out, "bytes") == std::to_string(file.size()));
  CHECK(reported(run.out, "hash") == fmt::format("{:016x}", level.hash()));

  CHECK(reported(run_tool({"bake", baked}).out, "hash") == reported(run.out, "hash"));
  CHECK((run_tool({"bake", baked, "-o", "-"}).out == file));
  CHECK(reported(run_tool({"bake", model}).out, "extent") ==
        "x -1.00 to 1.00, y 0.00 to 0.00, z -1.00 to 1.00 m");
  CHECK(folder.file_count() == 2);
}

TEST_CASE("bake refuses bad input, and leaves every file as it was", "[bake]") {
  const ScratchFolder folder;
  const std::string model = folder.write("m.obj", square);
  const std::string out = folder.write("m.level", "old");
  const auto refusal = [&](const std::string& text) {
    return tool_refusal({"bake", folder.write("bad.obj", text), "-o", out});
  };
  CHECK_CONTAINS(refusal(square + "f 1 2 9\n"), "bad.obj:6: a face has the index 9");
  CHECK_CONTAINS(refusal("v 0 0 0\nf 1 1 1\n"), "bad.obj: it has no triangles with an area");
  CHECK_CONTAINS(tool_refusal({"bake", model, "-o", out, "--up", "x"}), "--up must be y or z");
  CHECK_CONTAINS(tool_refusal({"bake", model, "-o", out, "--scale", "0"}),
                 "--scale must be at least");
  CHECK_CONTAINS(tool_refusal({"bake", model, "-o", out, "--scale", "big"}), "is not a number");
  CHECK_CONTAINS(tool_refusal({"bake", model, "-o", model}), "it is also an input");

  const std::string buffer = folder.write("m.bin", std::string(36, '\0'));
  const std::string gltf = folder.write("m.gltf", R"({"asset": {"version": "2.0"},
      "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
      "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "m.bin", "byteLength": 36}]})");
  CHECK_CONTAINS(tool_refusal({"bake", gltf, "-o", buffer}), "it is also an input");
  CHECK(read_file(out) == "old");
  CHECK(read_file(model) == square);
  CHECK(folder.file_count() == 5);
}

TEST_CASE("example: a walk in a level, from its model or baked", "[scenario]") {
  const ScenarioRun run(example_scenario("courtyard"));
  CHECK(run.last("position_y") > 13);
  CHECK(std::abs(run.last("position_z") - 1.5) < 0.01);
  CHECK(run.events("hit", "entity") == "mesh[0] mesh[0] mesh[0] mesh[0] mesh[0] mesh[0]");

  const ScratchFolder folder;
  const std::string baked = folder.path("c.level");
  REQUIRE(run_tool({"bake", courtyard, "-o", baked}).status == 0);
  CHECK((ScenarioRun(example_scenario("courtyard"), {"mesh[0].file=" + baked}).trace == run.trace));
  CHECK_CONTAINS(tool_refusal({"run", example_scenario("courtyard"), "--set",
                               "mesh[0].file=" + baked, "--csv", baked}),
                 "it is also an input");
}

TEST_CASE("example: no grenade passes through a 5 cm plate that comes at 30 km/h", "[scenario]") {
  const auto check = [](int shots, const ScenarioRun& run) {
    CHECK(run.last("shots") == shots);
    std::string all = "box[0]";
    for (int shot = 1; shot < shots; ++shot) all += " box[0]";
    CHECK(run.events("hit", "entity") == all);
  };
  const std::string example = example_scenario("closing-plate");
  check(11, ScenarioRun(example));
  check(11, ScenarioRun(example, {}, {"--double"}));
  // 200 more, at a plate so wide that recoil takes none past its edge.
  for (int start = 0; start < 5; ++start) {
    check(40, ScenarioRun(example, {fmt::format("box[0].center.y={}", 50 + 0.35 * start),
                                    "box[0].half_size=50,0.025,50", "weapon.fire.rpm=600"}));
  }
}

TEST_CASE("example: a deck carries its rider to (5, 0), and turns it a quarter round",
          "[scenario]") {
  const ScenarioRun run(example_scenario("turning-deck"));
  CHECK(std::abs(run.last("position_x") - 5) < 1e-5);
  CHECK(std::abs(run.last("position_y")) < 1e-5);
  CHECK(std::abs(run.last("control_yaw_deg") - 90) < 1e-3);
}

TEST_CASE("a recording among meshes and moving boxes replays", "[scenario]") {
  const ScratchFolder folder;
  const std::string recording = folder.path("r.rec");
  const std::string mesh = "mesh=[{file='" + courtyard + "', position=[0, 0, 0.25], scale=4}]";
  for (const bool in_double : {false, true}) {
    std::vector<std::string> arguments{"--record", recording};
    if (in_double) arguments.emplace_back("--double");
    const ScenarioRun run(example_scenario("closing-plate"), {mesh, "start.position=0,0,0.3"},
                          arguments);
    CHECK_CONTAINS(run.events("hit", "entity"), "box[0]");
    CHECK(std::abs(run.last("position_z") - 0.25) < 0.01);
    const ToolRun replayed = run_tool({"replay", recording});
    CHECK(replayed.status == 0);
    CHECK(reported(replayed.out, "final hash") == run.last_text("hash"));
  }
}

TEST_CASE("a moving box is where it is at the end of the tick, and turns to the right",
          "[scenario]") {
  Opened opened(
      R"(box = [{ center = [0, 0, 1], half_size = [0.1, 2, 1], yaw_deg = 15, velocity = [3, 0, 0], yaw_rate_deg = 30 }])");
  opened.scene.set_time({59, 60});
  const EntityId id = opened.scenario.scenery.boxes.at(0).id;
  CHECK(opened.scene.locate(id).position.x == 3);
  CHECK_FALSE(opened.drop(2, 1).hit);
  const SceneHit<> hit = opened.drop(4, 1);  // its +Y end points at a yaw of 45 degrees
  CHECK(opened.name(hit) == "box[0]");
  const Real<float> rate = radians(Real<float>(30));
  CHECK(distance(hit.velocity, Vec3<>{3 + rate, -rate, 0}) < 1e-5);

  opened.scene.remove(id);
  opened.scene.set_time({59, 60});
  CHECK_FALSE(opened.drop(4, 1).hit);
}

TEST_CASE("a box whose rates are zero is a still one", "[scenario]") {
  const ScenarioRun still(example_scenario("projectile"), {"start.pitch_deg=0"});
  REQUIRE(still.events("hit", "entity").find("box[0]") != std::string::npos);
  CHECK((ScenarioRun(example_scenario("projectile"),
                     {"start.pitch_deg=0", "box[0].velocity=0,0,0", "box[0].yaw_rate_deg=0"})
             .trace == still.trace));
}

TEST_CASE("meshes are scaled, turned and placed, each with its own ids", "[scenario]") {
  Opened opened(fmt::format(R"(mesh = [
      {{ file = "{}", position = [100, 0, 2], yaw_deg = 90 }},
      {{ file = "square.obj", up = "z", scale = 2, position = [0, 50, 3], layer = "target" }},
      {{ file = "{}", position = [0, 0, 1] }}])",
                            courtyard, baked_sample));
  CHECK(abs(opened.drop(116, 0).point.z - 3.5) < 1e-5);  // the terrace, which was along +Y
  CHECK(opened.name(opened.drop(116, 0)) == "mesh[0]");

  const SceneHit<> target = opened.drop(1.9F, 50);
  CHECK(opened.name(target) == "mesh[1]");
  CHECK(target.layers == layer::target);
  CHECK_FALSE(opened.drop(2.1F, 50).hit);

  const SceneHit<> roof = opened.drop(1, 2);
  const SceneHit<> ball = opened.drop(-10, 0);
  CHECK(opened.name(roof) + opened.name(ball) == "mesh[2]mesh[2]");
  CHECK(roof.id != ball.id);
  CHECK(ball.root == ball.id);
  std::vector<EntityId> roots;
  opened.scene.overlap({{100000, 0, 1}, 10, {layer::target}},
                       [&](const Collider<>& seen) { roots.push_back(seen.root); });
  CHECK(roots == std::vector<EntityId>{roof.id});

  opened.scene.remove(roof.id);
  CHECK_FALSE(opened.drop(-10, 0).hit);
  CHECK(opened.drop(0, 50).hit);
  CHECK(ScenarioRun(example_scenario("courtyard"), {"duration_s=2", "mesh[0].until_s=1"})
            .last("position_z") < -4);
}

TEST_CASE("of all the scenery, a start inside is first, then the nearest, then the lowest id",
          "[scenario]") {
  const Opened opened(R"(
      box = [{ center = [0, 0, 1], half_size = [2, 1, 1], velocity = [0, 1, 0] },
             { center = [2, 0, 1], half_size = [1, 1, 1] }]
      mesh = [{ file = "square.obj", up = "z", position = [-2, 0, 2] },
              { file = "square.obj", up = "z", position = [0, 1.5, 4] }])");
  CHECK(opened.name(opened.drop(1.5, 0)) == "box[1]");
  CHECK(opened.name(opened.drop(-1.5, 0)) == "box[0]");
  CHECK(opened.name(opened.drop(-2.5, 0)) == "mesh[0]");
  CHECK(opened.name(opened.drop(0, 0.75)) == "mesh[1]");
  // It starts on the still box's face, so meets that at once too.
  const SceneHit<> inside = opened.scene.sweep({{1, 0, 1}, {3, 0, 1}});
  CHECK(inside.started_inside);
  CHECK(opened.name(inside) == "box[0]");
}

TEST_CASE("a character preset lies under the other keys and the weapons", "[scenario]") {
  const auto config = [](const std::string& text) { return Opened::read(text).config.character; };
  CHECK(abs(config("").walk.walkable_cosine - 0.5736) > 0.01);
  const CharacterConfig<> soldier =
      config("weapon = 'railgun'\ncharacter = { speeds.jog = 4, preset = 'soldier' }");
  CHECK(abs(soldier.walk.walkable_cosine - 0.5736) < 1e-4);
  CHECK(soldier.speeds.jog == 4);
  REQUIRE(soldier.weapons.size() == 1);
  CHECK(soldier.weapons[0].fire.rpm == 60);
  CHECK(config("character = { preset = 'soldier', walk.walkable_cosine = 0.5 }")
            .walk.walkable_cosine == 0.5);
}

TEST_CASE("bad level keys are refused with their line and cause", "[scenario]") {
  const std::string mesh = "[[mesh]]\nfile = 'square.obj'\n";
  const std::string box = "center = [0, 0, 0]\nhalf_size = [1, 1, 1]\n";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"character.preset = 'solider'",
       "s.toml:3: character.preset: unknown preset 'solider'; did you mean 'soldier'?"},
      {"character.prest = 'soldier'", "did you mean 'preset'?"},
      {"[[mesh]]\nup = 'y'", "s.toml:3: mesh[0]: the key 'file' is missing"},
      {"[[mesh]]\nfile = 'gone.obj'", "s.toml:4: mesh[0].file: there is no file "},
      {"[[mesh]]\nfile = 's.toml'", "s.toml: it is neither a GLB nor a baked level"},
      {mesh + "up = 'x'", "s.toml:5: mesh[0].up: unknown value 'x'"},
      {mesh + "scale = -1", "s.toml:5: mesh[0].scale: must be at least 1e-06"},
      {mesh + "layer = 'taget'", "did you mean 'target'?"},
      {mesh + "yaw = 3", "did you mean 'yaw_deg'?"},
      {"[[ramp]]\n" + box + "velocity = [1, 0, 0]", "unknown key 'velocity'"},
      {"[[box]]\n" + box + "velocity = [1e9, 0, 0]",
       "box[0]: its velocity takes it beyond 2^30 m"}};
  for (const auto& bad : cases)
    CHECK_CONTAINS(refusal_of([&] { Opened::read(bad.first); }), bad.second);
}

TEST_CASE("the plot has the level and moving boxes, in a size that triangles do not set",
          "[scenario]") {
  const ScratchFolder folder;
  const auto plot = [&](const std::string& name, const std::vector<std::string>& settings) {
    const ScenarioRun run(example_scenario(name), settings, {"--plot", folder.path("p.svg")});
    return read_file(folder.path("p.svg"));
  };
  CHECK(plot("projectile", {"duration_s=2"}).find("Level from above") == std::string::npos);
  CHECK_CONTAINS(plot("closing-plate", {"duration_s=0.1"}), ">moving box at first<");

  const auto floor_of = [&](int cells) {
    LevelSource source;
    const auto side = static_cast<std::uint32_t>(cells + 1);
    const HeightField field{side, side, std::vector<Real<float>>(std::size_t{side} * side, 0)};
    const double cell = 32.0 / cells;
    source.add(
        LevelShape<double>::height_field(source.keep(field), {-16, -16, 0}, {}, {cell, cell, 1}));
    Level level;
    REQUIRE_FALSE(build_level(level, source).has_value());
    const Bytes bytes = save_level(level);
    const std::string path = folder.write("f.level", {bytes.begin(), bytes.end()});
    return plot("courtyard", {"duration_s=0.01", "mesh[0].file=" + path});
  };
  const std::string coarse = floor_of(1);
  CHECK_CONTAINS(coarse, ">cut at z = 1.5 m<");
  CHECK_CONTAINS(coarse, " 100h2");  // a run of the floor's cells
  CHECK(floor_of(64).size() == coarse.size());
}

TEST_CASE("a walk in a real dungeon stays on its floor, from its model or baked", "[scenario]") {
  const auto model = data_file("levels/dungeon.obj");
  if (!model) return;
  const std::string scenario = AIMSTEP_SOURCE_DIR "/tests/tool/dungeon-walk.toml";
  const ScenarioRun run(scenario, {"mesh[0].file=" + *model});
  for (std::size_t tick = 0; tick < run.rows.size(); ++tick)
    REQUIRE(run.at(tick, "position_z") > 9.99);
  CHECK(run.events("dive_ended") == "landed");
  CHECK_CONTAINS(run.events("hit", "entity"), "mesh[0]");

  const ScratchFolder folder;
  REQUIRE(run_tool({"bake", *model, "-o", folder.path("d.level")}).status == 0);
  CHECK((ScenarioRun(scenario, {"mesh[0].file=" + folder.path("d.level")}).trace == run.trace));
}

}  // namespace aimstep::test::level_scenarios
