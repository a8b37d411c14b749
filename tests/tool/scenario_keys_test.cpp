// What a scenario's keys mean, and how wrong ones are refused.
#include "cli/scenario/scenario.hpp"
#include "io/rig_files.hpp"
#include "tool/scenario_run.hpp"

namespace aimstep::test::scenario_keys {

using Settings = std::vector<std::string>;

template <class T = float>
tool::Scenario<T> parsed(const std::string& text, const Settings& settings = {}) {
  io::Setting root = tool::or_throw(io::toml_from_text({"s.toml", "duration_s = 2\n" + text}));
  for (const std::string& setting : settings) tool::set_key(root, setting);
  return tool::read_scenario<T>(root, "s.toml");
}

std::string refusal(const std::string& text, const Settings& settings = {}) {
  return refusal_of([&] { parsed(text, settings); });
}

/// The input of every tick.
std::vector<CharacterInput<float>> scripted(const std::string& text) {
  const auto scenario = parsed(text);
  tool::Script<float> script(scenario.inputs, scenario.config.tick_rate);
  std::vector<CharacterInput<float>> inputs(static_cast<std::size_t>(scenario.ticks));
  std::int64_t tick = 0;
  for (CharacterInput<float>& input : inputs) input = script.at(tick++);
  return inputs;
}

std::string repeated(const std::string& text, int count) {
  std::string all;
  for (int i = 0; i < count; ++i) all += text;
  return all;
}

TEST_CASE("an input's times are exact at tick boundaries", "[scenario]") {
  for (const int rate : {20, 30, 60, 100, 120, 144, 1000}) {
    const auto scenario = parsed("", {"tick_rate=" + std::to_string(rate)});
    int wrong = 0;
    for (const int start : {0, 8'630'000}) {
      for (std::int64_t hundredths = start; hundredths < start + 1000; ++hundredths) {
        const std::int64_t tick = scenario.tick_at(static_cast<double>(hundredths) / 100);
        wrong += tick == (hundredths * rate + 99) / 100 ? 0 : 1;
      }
    }
    CHECK(wrong == 0);
  }
  const auto inputs = scripted("[[input]]\nfrom_s = 1\nto_s = 1.05\nfire = true");
  REQUIRE(inputs.size() == 120);
  for (std::size_t i = 0; i < inputs.size(); ++i) CHECK(inputs[i].fire == (i >= 60 && i < 63));
}

TEST_CASE("overlapping inputs combine, and leave nothing behind", "[scenario]") {
  const auto inputs = scripted(R"(
    weapon = ["assault_rifle", "heavy_mg"]
    [[input]]
    from_s = 0.5
    to_s = 1.5
    yaw_rate_deg = 59.9
    move = [1, 0]
    fire = false
    stance = "prone"
    weapon = "heavy_mg"
    teleport_to = [1, 2, 3]
    modifiers = { recoil_gain = 3, conditions = 2, stop_guidance = true }
    [[input]]
    to_s = 1
    yaw_rate_deg = 0.1
    pitch_rate_deg = -60
    move = [0, 1]
    fire = true
    stance = "crouch"
    modifiers = { recoil_gain = 2, conditions = 1, can_aim = false, hold_allows_aim = false })");
  const CharacterInput<float>& both = inputs[45];
  CHECK(std::abs(degrees(both.look.x).raw() - 1) < 1e-6);
  CHECK(std::abs(degrees(both.look.y).raw() + 1) < 1e-6);
  CHECK((both.move.x == 1 && both.move.y == 1 && both.fire && !both.modifiers.can_aim));
  CHECK(both.stance == StanceRequest::prone);
  CHECK(both.modifiers.recoil_gain.raw() == 6);
  CHECK(both.modifiers.conditions == 3);
  CHECK((both.modifiers.stop_guidance && !both.modifiers.hold_allows_aim));
  CHECK((inputs[30].teleport && inputs[30].teleport_to.z == 3 && !inputs[31].teleport));
  CHECK(inputs[29].weapon == 0);

  CharacterInput<float> idle;
  idle.weapon = 1;
  CHECK(state_hash(inputs[90]) == state_hash(idle));
}

TEST_CASE("what a game does is held, or done once", "[scenario]") {
  const auto inputs = scripted(R"(
    weapon = ["assault_rifle", "heavy_mg"]
    [[input]]
    from_s = 0.5
    to_s = 1.5
    impulse = [1, 0, 0]
    drop = ["heavy_mg", 0]
    pick_up = { slot = "heavy_mg", spent = 3 }
    holster = true
    scripted.velocity = [0, 2, 0]
    view = { position = [1, 2, 3], fov_deg = 90 }
    modifiers = { speed_scale = 0.5, spread_scale = 60, sway_amplitude = [2, 3] }
    [[input]]
    from_s = 0.5
    to_s = 1
    impulse = [2, 0, 4]
    drop = 1
    pick_up = ["assault_rifle", { slot = 1, spent = 7 }]
    holster = false
    scripted = { velocity = [0, 0, 5], falls = false }
    modifiers = { speed_scale = 0.5, spread_scale = 2, sway_amplitude = [4, 5] })");
  const CharacterInput<float>& first = inputs[30];
  CHECK((first.impulse.x == 3 && first.impulse.z == 4));
  REQUIRE((first.drop.size() == 2 && first.pick_up.size() == 2));
  CHECK((first.drop[0] == 1 && first.drop[1] == 0));
  CHECK((first.pick_up[0].slot == 1 && first.pick_up[0].spent == 7 && first.pick_up[1].slot == 0));

  const CharacterInput<float>& both = inputs[31];
  CHECK((both.impulse.x == 0 && both.drop.empty() && both.pick_up.empty()));
  CHECK((both.holster && both.view.supplied && both.view.fov_deg == 90));
  CHECK((both.scripted.playing && both.scripted.velocity.z == 5 && !both.scripted.falls));
  CHECK((both.modifiers.speed_scale == 0.25 && both.modifiers.spread_scale == 100));
  CHECK((both.modifiers.sway_amplitude.x == 8 && both.modifiers.sway_amplitude.y == 15));
  CHECK((inputs[60].scripted.velocity.y == 2 && inputs[60].scripted.falls));
  CHECK(state_hash(inputs[90]) == state_hash(CharacterInput<float>{}));
}

TEST_CASE("what a game does reaches the trace and the events", "[scenario]") {
  const auto run = ScenarioRun::of_text(R"(
    duration_s = 4
    weapon = ["assault_rifle", "heavy_mg"]
    box = [{ center = [0, 4, 0.5], half_size = [5, 1, 0.5] }]
    input = [
      { to_s = 1, drop = "assault_rifle", fire = true, scripted.velocity = [0, 9, 0] },
      { from_s = 1.5, pick_up = "assault_rifle" },
      { from_s = 2, to_s = 2.05, fire = true },
      { from_s = 3, impulse = [0, 0, 4] },
    ])");
  CHECK(run.at(59, "shots") == 0);
  CHECK(std::abs(run.at(59, "position_y") - (3 - 0.42)) < 0.02);  // the wall, less the radius
  CHECK(run.events("weapon_dropped", "tick") == "0");
  CHECK(run.events("weapon_picked_up", "tick") == "90");
  CHECK(run.last("shots") == 1);
  CHECK(run.at(179, "position_z") < 0.01);
  CHECK(run.highest("position_z") > 0.3);
}

TEST_CASE("thousands of inputs may overlap", "[scenario]") {
  const auto inputs = scripted(repeated("[[input]]\nto_s = 1\nyaw_rate_deg = 0.03\n", 2000));
  CHECK(std::abs(degrees(inputs[59].look.x).raw() - 1) < 1e-6);
  CHECK(inputs[60].look.x.raw() == 0);
}

TEST_CASE("an input between two ticks gets a warning", "[scenario]") {
  const auto scenario = parsed("[[input]]\nfrom_s = 1.001\nto_s = 1.002\nfire = true");
  REQUIRE(scenario.warnings.size() == 1);
  CHECK_CONTAINS(scenario.warnings[0], "s.toml:2: input[0]: it falls between two ticks");
}

TEST_BOTH("any field is set by its path", "[scenario]") {
  const auto scenario = parsed<TestType>(
      R"(
    start = { position = [1, 2, 3], yaw_deg = 90 }
    character.speeds.jog = 4
    character.camera_kind = "orbit"
    [weapon]
    name = "assault_rifle"
    fire_mode = "burst"
    fire.rpm = 700
    gun.muzzle = [0, 0.5, 0.1])",
      {"weapon.handling=.5", "start.position.z=7", "weapon.charge.pairs[1].right=3",
       "seed=9007199254740993", "character.aim.sway=false", "weapon.gun.left_grip=0,.2,0"});
  const CharacterConfig<TestType>& config = scenario.config.character;
  const WeaponConfig<TestType>& weapon = config.weapons[0];
  CHECK((config.speeds.jog == 4 && config.camera_kind == CameraKind::orbit && !config.aim.sway));
  CHECK((weapon.fire.rpm == 700 && weapon.handling == 0.5 && weapon.charge.pairs[1].right == 3));
  CHECK((weapon.gun.muzzle.z == 0.1 && weapon.gun.left_grip.y == 0.2));
  const CharacterState<TestType>& start = scenario.start.character;
  CHECK((start.walk.position.x == 1 && start.walk.position.z == 7));
  CHECK(std::abs(degrees(start.yaw).raw() - 90) < 1e-4);
  CHECK(start.seed == 9007199254740993U);
  CHECK(start.firing.carried[0].selector == 2);
}

TEST_CASE("naming a weapon keeps its tuning, in either order", "[scenario]") {
  for (const Settings& settings : {Settings{"weapon=heavy_mg", "weapon.sway=2"},
                                   Settings{"weapon.sway=2", "weapon=heavy_mg"}}) {
    for (const char* text : {"", "weapon = 'railgun'"}) {
      const WeaponConfig<float> weapon = parsed(text, settings).config.character.weapons[0];
      CHECK((weapon.fire.rpm == 600 && weapon.sway == 2));
    }
  }
}

TEST_CASE("the scene's keys", "[scenario]") {
  CHECK(ScenarioRun::of_text("duration_s = 1\nground = false").last("position_z") < -4);
  const std::string floor =
      "duration_s = 1\nground = false\n"
      "plane = [{ point = [0, 0, -1], normal = [0, 0, 2] }]";
  CHECK(std::abs(ScenarioRun::of_text(floor).last("position_z") + 1) < 0.01);

  const ScenarioRun vanishing(example_scenario("missile-crossing"), {"target[0].until_s=2"});
  CHECK(vanishing.last("hits") == 0);
  CHECK_CONTAINS(vanishing.events("missile"), "guided target_lost");
}

TEST_CASE("tables and skeletons are found beside the scenario", "[scenario]") {
  const ScratchFolder folder;
  folder.write("mine.csv", run_tool({"weapons", "--export", "heavy_mg"}).out);
  const std::string path = folder.write("s.toml", R"(
    duration_s = 1
    weapon_table = "mine.csv"
    weapon = "heavy_mg"
    input = [{ fire = true }])");
  CHECK(ScenarioRun(path).last("shots") == 10);
  CHECK_CONTAINS(tool_refusal({"run", path, "--set", "weapon=heavy"}), "did you mean 'heavy_mg'?");
  CHECK_CONTAINS(tool_refusal({"run", path, "--csv", folder.path("mine.csv")}), "mine.csv");
  CHECK_CONTAINS(tool_refusal({"run", path, "--set", "skeleton.file=mine.csv"}), "no header found");
}

TEST_CASE("a rig from a file needs no roles, and lies down", "[scenario]") {
  const ScratchFolder folder;
  const SampleRig rig = mixamo_rig().renamed("mixamorig:").moved(rig_files::to_gltf());
  folder.write("hero.glb", rig_files::glb_of(rig_files::with_rig(rig)));
  folder.write("large.gltf", rig_files::with_rig(rig.moved({}, 100)).dump());
  const std::string path = folder.write("s.toml", R"(
    duration_s = 2
    skeleton = "hero.glb"
    input = [{to_s = 0.1, stance = "prone"}])");
  const ScenarioRun lying(path);
  CHECK(lying.printed.err.empty());
  CHECK(lying.last("muzzle_z") < 0.7);
  CHECK(ScenarioRun(path, {"skeleton.animate=false"}).last("muzzle_z") > 1);
  CHECK_CONTAINS(ScenarioRun(path, {"skeleton=large.gltf"}).printed.err, "is in centimetres");
  CHECK_CONTAINS(tool_refusal({"run", path, "--set", "skeleton.skin=2"}), "it has no skin 2");
  CHECK_CONTAINS(
      tool_refusal({"run", path, "--set", "skeleton=" AIMSTEP_SOURCE_DIR "/tests/docs/hero.csv"}),
      "missing roles left elbow, right elbow");
}

TEST_CASE("a bad scenario is refused with its file, line and cause", "[scenario]") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"sead = 1", "s.toml:2: unknown key 'sead'; did you mean 'seed'?"},
      {"rpm = 1", "did you mean 'weapon.fire.rpm'?"},
      {"[[input]]\n\nfier = true", "s.toml:4: input[0]: unknown key 'fier'; did you mean 'fire'?"},
      {"weapon = 'heavy_gm'",
       "s.toml:2: weapon: unknown weapon 'heavy_gm'; did you mean 'heavy_mg'?"},
      {"weapon.damage = 1", "did you mean 'payload.round.hit.damage'?"},
      {"weapon.zzz = 1", "weapon: unknown key 'zzz'. The choices are name, fire_mode, "},
      {"weapon = 'bazooka'", "unknown weapon 'bazooka'. The choices are assault_rifle, "},
      {"seed = 'one'", "s.toml:2: seed: must be a whole number, not the text 'one'"},
      {"seed = -1", "seed: -1 must be at least 0"},
      {"seed = 1.5", "seed: must be a whole number, not 1.5"},
      {"seed = ", "s.toml:2: "},
      {"duration_s = 3", "s.toml:2: "},
      {"frame_rate = 0", "frame_rate: 0 must be at least 1"},
      {"tick_rate = 1001", "s.toml:2: tick_rate: must be at most 1000"},
      {"start.yaw_deg = nan", "start.yaw_deg: nan must be finite"},
      {"start.pitch_deg = 89", "start.pitch_deg: 89 must be at most 85"},
      {"start.position = [0, 1e40, 0]", "start.position[1]: 1e+40 is too large"},
      {"start.position = [0, 0]", "start.position: must have 3 items, not 2"},
      {"[weapon]\nsway = 1\nfire.rpm = 0", "s.toml:4: weapon.fire.rpm: must be at least 0.1"},
      {"[weapon]\ncharge.minimum = 9",
       "s.toml:3: weapon.charge.ordinary: must be at least minimum"},
      {"weapon.hold_type = 256", "weapon.hold_type: 256 must be at most 255"},
      {"weapon = { name = 'heavy_mg', fire_mode = 'burst' }", "The choices are automatic"},
      {"character.weapons = []", "a weapon's fields go under 'weapon'"},
      {"\ncharacter.speeds.jog = 99", "s.toml:3: character.speeds.jog: must be at most 20"},
      {"[input]\naim = true", "input: must be a list, not a table"},
      {"[[input]]\naim = 1", "s.toml:3: input[0].aim: must be true or false, not 1"},
      {"[[input]]\nfrom_s = 2\nto_s = 1", "s.toml:4: input[0].to_s: 1 must be above 2"},
      {"[[input]]\nmove = [0, 3]", "each part must be from -1 to 1"},
      {"[[input]]\nweapon = 1", "input[0].weapon: 1 must be at most 0"},
      {"[[input]]\nstance = 'prnoe'", "did you mean 'prone'?"},
      {"[[input]]\nmodifiers.recoil_slot = 5", "modifiers.recoil_slot: must be at most 4"},
      {"[[input]]\ncamera.global_mode.profile = 999", "names a profile"},
      {"[[input]]\nmodifiers.speed_scale = -1", "modifiers.speed_scale: must be at least 0"},
      {"[[input]]\nview.fov_deg = 180", "s.toml:3: input[0].view.fov_deg: must be at most 179"},
      {"[[input]]\ndrop = ['railgun']", "s.toml:3: input[0].drop[0]: unknown carried weapon"},
      {"[[input]]\npick_up = { spent = 1 }", "input[0].pick_up: the key 'slot' is missing"},
      {"[[input]]\npick_up = { slot = 0, spent = -1 }", "pick_up.spent: must be at least 0"},
      {"[[box]]\nhalf_size = [1, 1, 1]", "s.toml:2: box[0]: the key 'center' is missing"},
      {"[[box]]\nhalf_size = [1, 0, 1]", "s.toml:3: box[0].half_size: each part must be above 0"},
      {"[[plane]]\nnormal = [0, 0, 0]", "plane[0].normal: must not be zero"},
      {"[[target]]\nposition = [0, 1, 0]\nradius = 0",
       "s.toml:4: target[0].radius: 0 must be above"},
      {"[[interactable]]\nposition = [0, 1, 0]\nsteps = [{ duration = -1 }]",
       "s.toml:4: interactable[0].steps[0].duration: must be at least 0"},
      {"weapon_table = 'absent.csv'", "s.toml:2: weapon_table: there is no file absent.csv"},
      {"arc_table = 'arcs.csv'", "arc_table: needs a weapon_table"},
  };
  for (const auto& [text, message] : cases) CHECK_CONTAINS(refusal(text), message);
  CHECK_CONTAINS(refusal("", {"duration_s=0"}), "--set 'duration_s=0': duration_s: 0 must be");
  CHECK_CONTAINS(refusal("", {"seed"}), "must be key=value");
  CHECK_CONTAINS(refusal("", {"duration_s.x=1"}), "duration_s is one value");
  CHECK_CONTAINS(refusal("input = [{}]", {"input[2].aim=true"}), "input is a list of 1");
}

TEST_CASE("a scenario past a limit is refused", "[scenario]") {
  const std::string ball = "position = [0, 9, 0]\n";
  CHECK(refusal("", {"duration_s=86400"}) == "accepted");
  CHECK_CONTAINS(refusal("", {"duration_s=86401"}), "must be at most 86400");
  CHECK(refusal(repeated("[[target]]\n" + ball, 255)) == "accepted");
  CHECK_CONTAINS(refusal(repeated("[[target]]\n" + ball, 256)), "at most 256 shapes");
  CHECK_CONTAINS(refusal(repeated("[[interactable]]\n" + ball, 17)), "at most 16 interactables");
  CHECK_CONTAINS(refusal(repeated("[[weapon]]\n", 11)), "at most 10 items");
  CHECK_CONTAINS(refusal(repeated("[[input]]\n", 100'001)), "at most 100000 items");
  CHECK_CONTAINS(refusal(repeated("a.", 100) + "a = 1"), "nested too deeply");
  CHECK_CONTAINS(refusal(repeated("a.", 5000) + "a = 1"), "s.toml:2: a line may have at most");

  const ScratchFolder folder;
  const std::string path = folder.write("large.toml", "");
  std::filesystem::resize_file(path, io::most_toml_bytes + 1);
  CHECK_CONTAINS(tool_refusal({"run", path}), "larger than the limit of 16 MiB");
}

}  // namespace aimstep::test::scenario_keys
