// Scenarios that are played as a match.
#include <nlohmann/json.hpp>

#include "support/data.hpp"
#include "tool/scenario_run.hpp"

namespace aimstep::test::match_scenario {

using nlohmann::json;
using Settings = std::vector<std::string>;

json outcome_of(const std::string& path, const Settings& settings = {}, Settings words = {}) {
  words.insert(words.begin(), {"run", path, "--json"});
  for (const std::string& setting : settings) words.insert(words.end(), {"--set", setting});
  const ToolRun run = run_tool(words);
  CHECK(run.err.empty());
  REQUIRE(run.status == 0);
  return json::parse(run.out);
}

/// Red fires one round at blue's chest. With no falloff it deals 90.
constexpr const char* one_shot = R"(
duration_s = 1.2
character.preset = "soldier"
weapon.has_ballistics = false
[[player]]
name = "red"
team = 1
input = [{ aim = true, aim_at = "blue" }, { from_s = 0.8, to_s = 0.81, fire = true }]
[[player]]
name = "blue"
team = 2
start.position = [0, 6, 0]
)";

json after_one_shot(const Settings& settings = {}) {
  return outcome_of(ScratchFolder().write("s.toml", one_shot), settings)["players"];
}

std::string refusal(const std::string& text, const Settings& settings = {}) {
  const ScratchFolder folder;
  Settings words{"run", folder.write("s.toml", text)};
  for (const std::string& setting : settings) words.insert(words.end(), {"--set", setting});
  return tool_refusal(words);
}

std::string combat_table(const std::string& key, const std::string& name) {
  return key + "_table=" AIMSTEP_SOURCE_DIR "/tests/io/tables/" + name + ".csv";
}

TEST_CASE("--json gives a match's outcome, and a lone character's as one player", "[scenario]") {
  CHECK(after_one_shot() == json::parse(R"([
    {"name": "red", "shots": 1, "hits": 1, "health": 125, "damage_dealt": 90, "death_tick": null},
    {"name": "blue", "shots": 0, "hits": 0, "health": 35, "damage_dealt": 0, "death_tick": null}])"));

  const std::string lone = example_scenario("missile-crossing");
  const ScenarioRun run(lone);
  json expected = json::parse(R"({
    "players": [{"name": "player", "shots": 1, "hits": 1, "health": 100, "damage_dealt": 0, "death_tick": null}],
    "targets": [{"name": "target[0]", "hits": 1, "health": null, "death_tick": null}]})");
  expected["ticks"] = run.rows.size();
  expected["hash"] = run.last_text("hash");
  CHECK(outcome_of(lone) == expected);
  CHECK(outcome_of(lone, {}, {"--seed", "77"}) == outcome_of(lone, {"seed=77"}));
  CHECK(outcome_of(lone, {"seed=77"})["hash"] != expected["hash"]);
}

TEST_CASE("a scenario's rules and a player's own keys decide what a hit takes", "[scenario]") {
  const std::vector<std::pair<Settings, int>> healths{
      {{"player.blue.team=1"}, 125},
      {{"player.blue.team=1", "rules.friendly_fire=true"}, 35},
      {{"player.blue.invulnerable=true"}, 125},
      {{"player.blue.armour_rating=150"}, 125 - 72},
      {{"armour_rating=150", "player.blue.armour_rating=200"}, 125 - 60},
      {{"health=500"}, 410},
      {{"health=500", "player.red.input[0].aim_at.zone=head"}, 500 - 135},
      {{"health=500", "player.red.weapon=heavy_mg"}, 350},
      {{"player.red.weapon.payload.round.hit.damage=10"}, 115},
      {{"health.zones.2.armour=2", "damage.equal_armour=0.5"}, 80},
      {{"player.red.input[0].aim_at=0,6,1.2"}, 35},
      {{"player.red.input[2]={from_s=0.3, aim_at=[5,6,1.2]}"}, 125},
      {{"player.blue.input=[{stance='prone'}]", "player.red.input[0].aim_at.zone=head",
        "health=500"},
       365},
      {{"player.blue.entity=crab", combat_table("zone", "zones")}, 400}};
  for (const auto& entry : healths) {
    CAPTURE(entry.first);
    CHECK(after_one_shot(entry.first)[1]["health"] == entry.second);
  }
}

TEST_CASE("a match's trace has a row for each tick and player, who join and leave", "[scenario]") {
  const ScenarioRun run = ScenarioRun::of_text(
      one_shot,
      {"player.blue.join_s=0.2", "player[2]={name='early', leave_s=0.1, start.position=[9,0,0]}"});
  REQUIRE(run.rows.size() == std::size_t{72} * 3);
  const auto cell = [&](std::size_t tick, std::size_t player, const char* column) {
    return run.text(tick * 3 + player, column);
  };
  CHECK(cell(71, 1, "tick") == "71");
  CHECK(cell(71, 1, "player") == "blue");
  CHECK(cell(5, 2, "status") == "alive");
  CHECK(cell(6, 2, "status") == "absent");
  CHECK(cell(11, 1, "position_y").empty());
  CHECK(cell(12, 1, "position_y") == "6");
  // Blue has taken the slot that was left, and is found there.
  CHECK(cell(47, 1, "health") == "125");
  CHECK(cell(48, 1, "health") == "35");
  CHECK(cell(71, 0, "damage_dealt") == "90");
  CHECK(cell(71, 0, "rounds") == "44");
  CHECK(cell(71, 0, "reserve") == "270");
  CHECK(cell(71, 0, "hash") == cell(71, 2, "hash"));
  for (const auto& [column, value] : {std::pair("player", "red"),
                                      {"entity", "blue"},
                                      {"zone", "body"},
                                      {"dealt", "90"},
                                      {"health", "35"},
                                      {"weapon", "0"}}) {
    CHECK(run.events("damage", column) == value);
  }
  const std::string manual = read_file(AIMSTEP_SOURCE_DIR "/docs/scenarios.md");
  for (const std::string& column : run.rows[0].header().titles) {
    CAPTURE(column);
    CHECK(manual.find("`" + column + "`") != std::string::npos);
  }
}

TEST_CASE("the dead come back at a spawn point, in their fire mode", "[scenario]") {
  const ScenarioRun run = ScenarioRun::of_text(
      one_shot, {"health=50", "rules={respawns=true, respawn_delay=0.1}", "weapon.fire_mode=single",
                 "spawn=[{position=[30,0,0], team=2}]"});
  CHECK(run.events("died", "tick") == "48");
  CHECK(run.text(50 * 2 + 1, "status") == "dead");
  CHECK(run.events("respawned", "entity") == "blue");
  CHECK(run.last("position_x") == 30);
  CHECK(run.last("health") == 50);
  CHECK(run.last_text("fire_mode") == "single");
}

TEST_CASE("a match is compared, recorded, replayed and drawn, whatever its names", "[scenario]") {
  const std::string name = GENERATE("=1,5", "1,5", "<a \"b\">");
  const ScratchFolder folder;
  const std::string path = folder.write("s.toml", replaced(one_shot, "\"blue\"", "'" + name + "'"));
  Settings words{"run", path, "--set",
                 "player[2]={turret='machine_gun', join_s=1, team=2, start.position=[9,0,0]}"};
  if (name == "1,5") words.insert(words.end(), {"--double", "--set", "skeleton=humanoid"});
  const auto run_with = [&](Settings more) {
    more.insert(more.begin(), words.begin(), words.end());
    return run_tool(more);
  };
  const std::string trace = folder.path("t.csv");
  const ToolRun run = run_with(
      {"--json", "--csv", trace, "--record", folder.path("r"), "--plot", folder.path("p.svg")});
  CHECK(run.err.empty());
  const json outcome = json::parse(run.out);
  CHECK(outcome["players"][1]["name"] == name);
  CHECK(outcome["players"][1]["health"] == 35);
  CHECK_CONTAINS(run_tool({"replay", folder.path("r")}).out, outcome["hash"].get<std::string>());
  CHECK_CONTAINS(run_with({"--expect", trace}).out, "the traces are the same: 72 ticks");
  CHECK(run_tool({"diff", trace, trace}).status == 0);
  const ToolRun other = run_with({"--expect", trace, "--set", "player[1].health=500"});
  CHECK(other.status == 1);
  CHECK_CONTAINS(other.out, "at tick 0, player " + name + ", column health");
  const std::string plot = read_file(folder.path("p.svg"));
  CHECK_CONTAINS(plot, "Hits on ");
  CHECK(plot.find("<a ") == std::string::npos);
}

TEST_CASE("a scenario's tables give a weapon, its parts, a target and a turret", "[scenario]") {
  const std::string text = R"(
duration_s = 1
weapon = { name = "CB-7 Wren", attachments = ["long_box"], spread.pellets = 1, fire.rpm = 60 }
target = [{ name = "crab", entity = "Shore Crab", zone = "head", position = [0, 5, 1.5], radius = 2 }]
input = [{ aim = true, aim_at = "crab" }, { from_s = 0.5, fire = true }]
)";
  const Settings tables{"weapon_table=" + sample_table("weapons.csv"),
                        combat_table("ammunition", "ammunition"),
                        combat_table("damage", "damage"),
                        combat_table("zone", "zones"),
                        combat_table("attachment", "attachments"),
                        combat_table("turret", "turrets")};
  const ScenarioRun run = ScenarioRun::of_text(text, tables);
  CHECK_FALSE(run.rows[0].header().has("player"));
  CHECK(run.last("rounds") == 49);
  CHECK(run.events("damage", "zone") == "head");
  // 0.9 * 69 + 0.1 * 17 after falloff, and half as much again to main health.
  CHECK(run.events("damage", "dealt") == "63");
  CHECK(run.events("damage", "to_main") == "94");

  const ScenarioRun turret = ScenarioRun::of_text(
      "duration_s = 2\nplayer = [{ turret = 'gate_gun' }]\n"
      "target = [{ position = [0, 9, 1], health = 100000 }]",
      {combat_table("turret", "turrets")});
  CHECK(turret.last("rounds") + turret.last("shots") == 120);
  CHECK(turret.last("shots") - turret.at(59, "shots") == 8);  // 480 a minute
}

TEST_CASE("a lone character has aim_at, auto_fire and the soldier's ammunition", "[scenario]") {
  const ScenarioRun run = ScenarioRun::of_text(R"(
duration_s = 5
character.preset = "soldier"
weapon = { name = "P-2 Peacemaker", fire.rpm = 600 }
target = [{ name = "ball", position = [-6, 6, 2], radius = 2 }]
input = [{ aim = true, aim_at = "ball" }, { from_s = 0.5, to_s = 4.5, auto_fire = true }, { from_s = 4.6, refill = true }]
)");
  CHECK_FALSE(run.rows[0].header().has("health"));
  CHECK(run.at(120, "shots") == 15);
  CHECK(run.last("shots") > 15);
  CHECK(run.last("hits") == run.last("shots"));
  CHECK(run.events("refilled", "tick") == "276");
}

TEST_CASE("a wrong key of a match is refused with its line", "[scenario]") {
  const std::string ball = "[[target]]\nposition = [0, 1, 0]\n";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"[[player]]\ntaem = 1", "s.toml:3: player[0]: unknown key 'taem'; did you mean 'team'?"},
      {"friendly_fire = true", "did you mean 'rules.friendly_fire'?"},
      {"rules.respawn_delay = -1", "s.toml:2: rules.respawn_delay: must be at least 0"},
      {"player = []", "must have at least 1 items"},
      {"[[player]]\nname = 'a'\n[[player]]\nname = 'a'", "s.toml:5: player[1].name: 'a' is also"},
      {"[[player]]\nname = ' a'", "no space at either end"},
      {"[[player]]\njoin_s = 2\nleave_s = 1", "s.toml:4: player[0].leave_s: 1 must be above 2"},
      {"[[player]]\ncharacter.speeds.jog = 99",
       "s.toml:3: player[0].character.speeds.jog: must be"},
      {"[[player]]\nname = 'red'\n[[player.input]]\naim_at = 'rde'",
       "s.toml:5: player[0].input[0].aim_at: unknown player or target 'rde'"},
      {"[[player]]\nname = 'red'\ninput = [{ aim_at = 'red' }]", "cannot aim at itself"},
      {"[[player]]\nturret = 'gatling'", "unknown turret 'gatling'"},
      {"[[input]]\naim_at = 3", "must be the name of a player or a target"},
      {"[[input]]\naim_at.lead = true", "must have a name or a point"},
      {"armour_rating = 20", "s.toml:2: armour_rating: 20 must be at least 50"},
      {"weapon.attachments = ['grip']", "needs an attachment_table"},
      {ball + "zone = 'head'", "s.toml:4: target[0].zone: needs a target that can be hurt"},
      {ball + "entity = 'crab'", "s.toml:4: target[0].entity: needs a zone_table"},
      {ball + "entity = 'soldier'\nzone = 'haed'", "did you mean 'head'?"},
      {ball + "health = 0", "0 must be at least 1"},
      {"damage_table = 'absent.csv'", "s.toml:2: damage_table: there is no file"}};
  for (const auto& [text, message] : cases)
    CHECK_CONTAINS(refusal("duration_s = 1\n" + text), message);
  CHECK_CONTAINS(ScenarioRun::of_text("duration_s = 0.1\n[[player]]").printed.err,
                 "'assault_rifle' deals no damage");
}

TEST_CASE("a match holds 64 players and 64 targets with health, and refuses more", "[scenario]") {
  std::string text = "duration_s = 0.02\ncharacter.preset = 'soldier'\n";
  const std::string target = "[[target]]\nhealth = 9\nposition = [0, 9, 0]\n";
  for (int i = 0; i < 64; ++i) {
    text += target + "[[player]]\nhealth = 7\nstart.position.x = " + std::to_string(i) + "\n";
  }
  const json outcome = outcome_of(ScratchFolder().write("s.toml", text));
  CHECK(outcome["players"][63]["health"] == 7);
  CHECK(outcome["targets"][63]["health"] == 9);
  CHECK_CONTAINS(refusal(text + "[[player]]"), "player: must have at most 64 items, not 65");
  CHECK_CONTAINS(refusal(text + target), "at most 64 targets may have health");
}

TEST_CASE("example: a duel, an armoured target and a skirmish", "[scenario]") {
  const json duel = outcome_of(example_scenario("duel"))["players"];
  CHECK(duel[1]["death_tick"] == 60);
  CHECK(duel[0]["health"] == 125 - duel[1]["damage_dealt"].get<int>());
  CHECK(duel[1]["hits"] == 1);  // though it died on that tick

  const ScenarioRun plate(example_scenario("armoured-target"));
  CHECK(plate.at(180, "hits") == 11);
  CHECK(plate.at(180, "damage_dealt") == 0);
  CHECK(plate.events("died", "weapon") == "1");

  const ScenarioRun skirmish(example_scenario("skirmish"));
  CHECK(skirmish.events("died", "entity") == "runner sentry");
  CHECK(skirmish.events("died", "player") == "sentry grenadier");
  CHECK(skirmish.events("respawned", "entity") == "runner");
}

TEST_CASE("with the game's tables, a commander bleeds to death and red shoots blue", "[scenario]") {
  const auto folder = data_file("");
  if (!folder) return;
  const Settings tables{
      "weapon_table=" + *folder + "weapons.csv", "ammunition_table=" + *folder + "ammunition.csv",
      "damage_table=" + *folder + "damage.csv", "explosion_table=" + *folder + "explosions.csv",
      "zone_table=" + *folder + "zones.csv"};
  const Settings precision = GENERATE(Settings{}, Settings{"--double"});
  const ScenarioRun armour(AIMSTEP_SOURCE_DIR "/tests/tool/game-armour.toml", tables, precision);
  CHECK(armour.events("damage", "dealt") == "31 31 31 31 31 31 31");
  CHECK(armour.events("died") == "bleeding");
  // The seventh hit, at tick 93, leaves 283 to bleed at 75 a second.
  CHECK(std::abs(std::stoi(armour.events("died", "tick")) - (93 + 283 * 60.0 / 75)) <= 1);

  const json duel =
      outcome_of(AIMSTEP_SOURCE_DIR "/tests/tool/game-duel.toml", tables, precision)["players"];
  CHECK(duel[0]["hits"] == 2);
  CHECK(duel[0]["health"] == 125);
  CHECK(duel[1]["health"] == 125);
  CHECK(duel[2]["health"] == 0);
  CHECK(duel[2]["death_tick"].is_number());
}

TEST_CASE("example: a duel over a network", "[scenario]") {
  const ScratchFolder folder;
  const std::string recording = folder.path("duel.rec");
  const json outcome = outcome_of(example_scenario("lagged-duel"), {}, {"--record", recording});
  const json& red = outcome["network"]["red"];
  CHECK(red["corrections"] == 0);
  CHECK(red["hits_predicted"] > 20);
  CHECK(red["hits_confirmed"] == red["hits_predicted"]);
  CHECK(red["hits_confirmed"] == outcome["players"][0]["hits"]);
  CHECK((red["up_bytes_per_s"] > 1000 && red["up_bytes_per_s"] <= 3000));
  CHECK((red["down_bytes_per_s"] > 500 && red["down_bytes_per_s"] <= 4000));
  const ToolRun replayed = run_tool({"replay", recording});
  CHECK(replayed.status == 0);
  CHECK(replayed.out.find(outcome["hash"].get<std::string>()) != std::string::npos);
}

TEST_CASE("a player's own link can fail, and its slot goes to the next", "[scenario]") {
  const ScenarioRun run = ScenarioRun::of_text(R"(
duration_s = 1.5
tick_rate = 30
character.preset = "soldier"
network = { round_trip_ms = 60, timeout_s = 0.4 }
player = [
  { name = "cut", network.outage = { from_s = 0.3 } },
  { name = "brief", leave_s = 0.5, start.position = [3, 0, 0] },
  { name = "late", join_s = 0.9, start.position = [6, 0, 0], input = [{ move = [0, 1] }] },
])");
  const std::string& summary = run.printed.out;
  CHECK(summary.find("timed out") != std::string::npos);
  CHECK(summary.find("timed out") == summary.rfind("timed out"));
  CHECK((run.last_text("player") == "late" && run.last("position_y") > 0.1));
}

TEST_CASE("a network that cannot be played is refused with its cause", "[scenario]") {
  const std::vector<std::pair<Settings, std::string>> cases{
      {{"network.loss=5"}, "network.loss"},
      {{"network.round_trip=100"}, "round_trip_ms"},
      {{"network.round_trip_ms=2001"}, "at most 2000"},
      {{"tick_rate=120", "network.snapshot_rate=120"}, "max_rewind_ms must be at most"},
      {{"network.loss=0", "skeleton=humanoid"}, "leave out the skeleton"},
      {{"player.red.network.loss=0.1"}, "needs a [network]"},
  };
  for (const auto& [settings, cause] : cases) {
    const std::string said = refusal(one_shot, settings);
    CAPTURE(said);
    CHECK(said.find(cause) != std::string::npos);
  }
}

}  // namespace aimstep::test::match_scenario
