// Each example's outcome, with the presets and then with the game's tables and outside skeletons.
#include "aimstep/io/weapon_table.hpp"
#include "cli/scenario/runner.hpp"
#include "support/data.hpp"
#include "tool/scenario_run.hpp"

namespace aimstep::test::scenario_examples {

using Settings = std::vector<std::string>;

ScenarioRun example(const std::string& name, const Settings& settings = {}) {
  return ScenarioRun(example_scenario(name), settings);
}

Settings with(Settings settings, const std::string& another) {
  settings.push_back(another);
  return settings;
}

void check_sustained_fire(const Settings& settings) {
  const ScenarioRun run = example("sustained-fire", settings);
  CHECK(run.rows.size() == 480);
  CHECK(run.last("shots") == 64);
  CHECK(run.last("hits") == 0);  // a wall is not a target
  for (const std::string rate : {"1", "30", "59.94", "60", "1000"}) {
    CAPTURE(rate);
    CHECK((example("sustained-fire", with(settings, "frame_rate=" + rate)).trace == run.trace));
  }
}

void check_missile(const Settings& settings) {
  const ScenarioRun run = example("missile-crossing", settings);
  CHECK(run.last("shots") == 1);
  CHECK(run.last("hits") == 1);
  CHECK(run.events("missile") == "guided arrived");
  CHECK(run.events("hit", "entity") == "target[0]");
}

void check_back_dive(const Settings& settings) {
  const ScenarioRun run = example("back-dive", settings);
  CHECK(std::abs(run.last("position_y") + 3.9) < 0.2);
  CHECK(run.text(75, "dive_phase") == "diving");
  CHECK(run.text(174, "stance") == "prone");
  CHECK(std::abs(run.at(174, "prone_yaw_deg")) > 170);
  CHECK(std::abs(run.last("prone_yaw_deg") + 90) < 0.1);
  CHECK(run.last("grip_error_m") < 0.001);
  CHECK(run.last("muzzle_miss_m") < 0.01);
}

TEST_CASE("example: the lag of a turn", "[scenario]") {
  const ScenarioRun rifle = example("turn-replay");
  CHECK(std::abs(rifle.highest("follow_lag_deg") - 1.17) < 0.005);
  CHECK(std::abs(rifle.last("control_yaw_deg") - (186 - 360)) < 0.01);
  CHECK(rifle.last("shots") == 0);
  const ScenarioRun heavy = example("turn-replay", {"weapon=heavy_mg"});
  CHECK(std::abs(heavy.highest("follow_lag_deg") - 22.6) < 0.05);
}

TEST_CASE("example: sustained fire is the same at any frame rate", "[scenario]") {
  check_sustained_fire({});
}

TEST_CASE("example: a missile meets a crossing target", "[scenario]") {
  check_missile({});
}

TEST_CASE("example: a back dive", "[scenario]") {
  check_back_dive({});
}

TEST_CASE("example: outcomes hold at other tick rates", "[scenario]") {
  for (const std::size_t rate : {30U, 120U}) {
    const Settings settings{"tick_rate=" + std::to_string(rate)};
    const ScenarioRun fire = example("sustained-fire", settings);
    CHECK(fire.rows.size() == 8 * rate);
    CHECK(fire.last("shots") == 64);
    CHECK(std::abs(example("back-dive", settings).last("position_y") + 3.9) < 0.2);
    check_missile(settings);
  }
}

TEST_CASE("example: a low ceiling", "[scenario]") {
  for (const char* skeleton : {"skeleton=humanoid", "skeleton=none"}) {
    const ScenarioRun run = example("low-ceiling", {skeleton});
    CHECK(run.text(360, "stance") == "prone");
    CHECK(run.events("stance_refused") == "no_headroom");
    CHECK(run.last_text("stance") == "stand");
  }
}

TEST_CASE("example: the soldier's moves", "[scenario]") {
  const ScenarioRun run = example("moves");
  CHECK(run.events("climb_started") == "step vault mantle");
  CHECK(run.events("climb_ended") == "arrived arrived arrived");
  CHECK(run.events("slide_ended") == "finished");
  CHECK_FALSE(run.events("turn_started", "tick").empty());
}

TEST_CASE("example: a magazine, a reload and a swap", "[scenario]") {
  const ScenarioRun run = example("hitscan");
  CHECK(run.at(180, "shots") == 10);
  CHECK(run.at(180, "hits") == 10);
  CHECK(run.at(180, "rounds") == 0);
  CHECK(run.at(290, "rounds") == 10);
  CHECK(run.events("weapon_swapped", "tick") == "300");
  CHECK(run.last("shots") == 12);
  CHECK(run.last("hits") > 12);  // pellets count one by one
}

TEST_CASE("example: grenades clear a wall", "[scenario]") {
  const ScenarioRun run = example("projectile");
  CHECK(run.highest("projectiles") == 4);
  CHECK(run.events("hit", "entity") == "ground ground ground ground");
}

TEST_CASE("example: three charges", "[scenario]") {
  const ScenarioRun run = example("charge");
  CHECK(run.events("refusal") == "undercharged");
  CHECK(run.events("shot", "value") == "0.5 2.5");
  CHECK(run.last("hits") == 2);
}

TEST_CASE("example: an arc chains", "[scenario]") {
  const ScenarioRun run = example("arc");
  CHECK(run.last("shots") == 1);
  CHECK(run.events("hit", "entity") == "target[0] target[1] target[2]");
}

TEST_CASE("example: a laser overheats", "[scenario]") {
  const ScenarioRun run = example("laser");
  CHECK(run.events("hit", "entity") == "box[0] target[0] box[0]");
  CHECK(run.events("refusal") == "overheated");
  CHECK(run.at(600, "beam") == 1);
  CHECK(run.at(900, "beam") == 0);
  CHECK(run.last("heat") == 0);
}

TEST_CASE("example: a spray outlasts the trigger", "[scenario]") {
  const ScenarioRun run = example("spray");
  CHECK(run.at(200, "particles") > 0);
  CHECK(run.last("particles") == 0);
  CHECK(run.last("hits") > 10);
}

TEST_CASE("example: the camera changes shoulder and meets a wall", "[scenario]") {
  const ScenarioRun run = example("camera");
  CHECK(run.at(140, "fov_deg") < run.at(50, "fov_deg"));
  CHECK(run.at(230, "camera_x") > 0);
  CHECK(run.at(350, "camera_x") < 0);
  CHECK(run.highest("camera_blocked") == 1);
  CHECK(run.last("camera_blocked") == 0);
  for (std::size_t tick = 0; tick < run.rows.size(); ++tick) REQUIRE(run.at(tick, "camera_y") > -4);
}

TEST_CASE("example: a walk", "[scenario]") {
  const ScenarioRun run = example("walk");
  CHECK(std::abs(run.at(170, "position_z") - 1) < 0.01);
  CHECK(run.events("jumped", "tick") == "198");
  CHECK(std::abs(run.highest("speed_mps") - 5.5) < 0.01);
  CHECK(std::abs(run.last("position_z")) < 0.01);
  CHECK(run.last_text("stance") == "crouch");
}

TEST_CASE("example: a crawl", "[scenario]") {
  const ScenarioRun run = example("crawl");
  CHECK(run.at(200, "grip_weight") == 0);
  CHECK(std::abs(run.last("position_y") - 3) < 0.05);
  CHECK(std::abs(run.at(490, "prone_yaw_deg") - 90) < 0.1);
  CHECK(std::abs(run.last("prone_yaw_deg")) > 179);
  CHECK(run.last("grip_weight") == 1);
}

TEST_CASE("example: an interaction", "[scenario]") {
  const ScenarioRun run = example("interaction");
  CHECK(run.events("interaction_reason") == "released");
  CHECK(run.at(340, "interaction_step") == 1);
  CHECK_CONTAINS(run.events("interaction"), "step_completed step_started step_completed succeeded");
}

TEST_CASE("the examples hold with the game's tables", "[scenario][data]") {
  const auto table = data_file("weapons.csv");
  if (!table) return;
  const Settings settings{"weapon_table=" + *table};

  check_sustained_fire(settings);
  check_missile(with(settings, "weapon=faf_missile_launcher_helghast"));
}

TEST_CASE("the back dive holds with an outside skeleton", "[scenario][data]") {
  const auto file = data_file("skeleton-godot-humanoid.csv");
  if (!file) return;
  // One arm has a clavicle, and one has none.
  check_back_dive({"skeleton.file=" + *file, "skeleton.spine=Spine,Chest,UpperChest",
                   "skeleton.neck=Neck", "skeleton.head=Head", "skeleton.feet=LeftFoot,RightFoot",
                   "skeleton.left_arm=LeftShoulder,LeftUpperArm,LeftLowerArm,LeftHand",
                   "skeleton.right_arm=RightUpperArm,RightLowerArm,RightHand"});
}

/// A minute of pulls that are long enough for any charge or lock, at a target.
io::Setting minute_of_fire(const std::string& table) {
  std::string text = "duration_s = 60\ntarget = [{ position = [0.5, 30, 1.7], radius = 2 }]\n";
  text += "[[input]]\naim = true\n";
  for (int start = 2; start < 60; start += 5) {
    text += "[[input]]\nfire = true\nfrom_s = " + std::to_string(start) +
            "\nto_s = " + std::to_string(start + 4) + "\n";
  }
  io::Setting root = tool::or_throw(io::toml_from_text({"minute", text}));
  tool::set_key(root, "weapon_table=" + table);
  return root;
}

TEST_CASE("every weapon of the game that can fire does so for a minute", "[scenario][data]") {
  const auto table = data_file("weapons.csv");
  if (!table) return;
  const io::WeaponTables tables = tool::or_throw(io::WeaponTables::open(*table));
  io::Setting root = minute_of_fire(*table);
  int fired = 0;
  for (const std::string& name : tables.names()) {
    CAPTURE(name);
    if (!tool::or_throw(tables.weapon(name)).cannot_fire.empty()) continue;
    tool::set_key(root, "weapon=" + name);
    const auto scenario = tool::read_scenario<float>(root, "minute");
    tool::Runner<float> runner(scenario);
    std::int64_t shots_by_half_time = 0;
    runner.play([&](const tool::Moment<float>& moment) {
      if (moment.seconds <= 30) shots_by_half_time = moment.tally.shots;
      return all_finite(moment.stage.state);
    });
    CHECK(runner.tally().ticks == 3600);
    CHECK(shots_by_half_time > 0);
    CHECK(runner.tally().shots > shots_by_half_time);
    CHECK(runner.tally().first_faults.count("bad_input") == 0);
    CHECK(runner.tally().first_faults.count("bad_scene_answer") == 0);
    ++fired;
  }
  CHECK(fired >= 95);
}

}  // namespace aimstep::test::scenario_examples
