#include "aimstep/presets/match.hpp"
#include "match/marksmen.hpp"

using namespace aimstep;
using namespace aimstep::test;

namespace {

template <class T>
void load_grenades(Marksmen<T>& arena) {
  arena.fire_projectiles(60);
  arena.round().hit = {};
  arena.round().impact_explosion = 326;
  arena.weapon().payload.explosions = {{326, 2.5, 7, 8, 400, 4, {30, 30, 40}}};
  arena.config.hazards.explosions = arena.weapon().payload.explosions;
}

}  // namespace

TEST_BOTH("a round passes through bodies while its penetration lasts", "[match]") {
  Marksmen<TestType> arena;
  const int kind = GENERATE(0, 1, 2);
  if (kind > 0) arena.fire_projectiles(200);
  if (kind == 2) arena.weapon().path = FiringPath::hitscan;
  arena.round().hit = {1000, 0, {3, 3, 3, 3}};
  arena.round().penetration_slowdown = 0.5;
  arena.add_player({});
  std::vector<EntityId> row;
  for (const int y : {5, 7, 9, 11})
    row.push_back(arena.add_ball({0.18, y, 1.45}, 0.5, plain_health<TestType>(2000)));
  arena.shoot(0, {0.18, 11, 1.45}, 15);
  // 0.25 + 0.75 v^2, at the whole, a half and a quarter of the speed.
  CHECK(2000 - arena.health(row[0]) == 1000);
  CHECK(2000 - arena.health(row[1]) == 437);
  CHECK(2000 - arena.health(row[2]) == 296);
  CHECK(arena.health(row[3]) == 2000);
  CHECK(arena.count(MatchEventKind::passed_through) == 2);
  CHECK(arena.count(EventKind::hit) == 3);
}

TEST_CASE("a round that passes through a player wounds once, and stops at a wall", "[match]") {
  Marksmen<float> arena;
  arena.round().penetration_slowdown = 0.25;
  arena.add_player({});
  arena.add_player({0, 5, 0}, half_pi);
  arena.add_wall({0, 7, 1.5}, {3, 0.01, 1.5});
  arena.add_player({0, 8, 0});
  arena.shoot(0, {0, 5, 1.4});
  CHECK(arena.count(MatchEventKind::passed_through) == 1);
  CHECK(arena.count(MatchEventKind::damage) == 1);
  CHECK(arena.count(EventKind::hit) == 2);
}

TEST_BOTH("a grazing round bounces like light, as often as it may", "[match]") {
  Marksmen<TestType> arena;
  arena.fire_projectiles(300);
  if (GENERATE(false, true)) arena.weapon().path = FiringPath::hitscan;
  const int bounces = arena.round().max_ricochets = GENERATE(0, 1);
  arena.add_player({});
  const EntityId mirrored = arena.add_ball({0.18, 40, 1.45}, 0.2, plain_health<TestType>());
  arena.shoot(0, {0.18, 20, 0}, 15);  // 85.9 degrees off the ground's normal
  CHECK(arena.count(MatchEventKind::ricochet) == bounces);
  CHECK(arena.health(mirrored) == 1000 - 50 * bounces);
  arena.shoot(0, {0.18, 10, 0}, 15);  // 81.7
  CHECK(arena.count(MatchEventKind::ricochet) == bounces);
}

TEST_CASE("a graze bounces off armour that stops it, and not off flesh", "[match]") {
  Marksmen<float> arena;
  const int armour = GENERATE(0, 3);
  arena.fire_projectiles(300);
  arena.round().max_ricochets = 1;
  arena.add_player({});
  arena.add_ball({0.18 + 1.995, 10, 1.45}, 2, plain_health(1000, armour));
  arena.shoot(0, {0.18, 50, 1.45}, 5);
  REQUIRE(arena.count(MatchEventKind::damage) == 1);
  CHECK(arena.log[0].dealt == (armour == 0 ? 50 : 0));
  CHECK(arena.count(MatchEventKind::ricochet) == (armour == 0 ? 0 : 1));
}

TEST_CASE("a beam deals its damage each second, at any tick rate", "[match]") {
  Marksmen<float> arena;
  const int rate = arena.config.tick_rate = GENERATE(30, 60, 144);
  arena.weapon().path = FiringPath::laser;
  arena.round().hit.damage = 350;
  arena.add_player({});
  const EntityId id = arena.add_ball({0, 10, 1.5}, 1, plain_health(5000));
  arena.point(0, {0, 10, 1.5});
  arena.input.players[0].fire = true;
  arena.run(rate);
  const int before = arena.health(id);
  REQUIRE(before < 5000);
  arena.run(rate);
  CHECK(before - arena.health(id) == 350);
  CHECK(arena.log.back().source == DamageSource::laser);
}

TEST_CASE("each particle of a flame burns a player once, and none through a wall", "[match]") {
  Marksmen<float> arena;
  arena.weapon() = presets::weapon("flamethrower");
  arena.round().hit = {2, 2, {4, 4, 4, 4}};
  arena.config.kits[0].health.zones[0].health = 10000;
  arena.add_player({});
  arena.add_player({0, 3, 0});
  arena.add_wall({0, 5, 5}, {9, 0.05, 5});
  arena.add_player({0, 5.6, 0});
  arena.point(0, arena.body(1).center());
  arena.input.players[0].fire = true;
  int born = 0;
  for (int tick = 0; tick < 50; ++tick) {
    arena.input.players[0].fire = tick < 20;
    arena.run();
    born = std::max(born, static_cast<int>(arena.state.shared.spray.size()));
  }
  CHECK(arena.count(MatchEventKind::damage) > born / 3);
  CHECK(arena.count(MatchEventKind::damage) <= born);
  CHECK(arena.health(player_id(2)) == 10000);
}

TEST_BOTH("a grenade explodes only once it has flown its arming distance", "[match]") {
  Marksmen<TestType> arena;
  load_grenades(arena);
  const FiringPath path = GENERATE(FiringPath::projectile, FiringPath::hitscan, FiringPath::homing);
  const bool armed = GENERATE(false, true);
  arena.weapon().path = path;
  arena.weapon().homing.targeting = HomingTargeting::laser;
  arena.weapon().homing.arrival_radius = 0.01;
  arena.round().arming_distance = armed ? 19.1 : 19.3;  // the muzzle is 0.8 m ahead
  arena.add_player({});
  arena.add_wall({0, 20.1, 5}, {9, 0.1, 5});
  const EntityId beside =
      arena.add_ball({0.18 + 4.125, 19.95, 1.45}, 0.5, plain_health<TestType>());
  const EntityId behind = arena.add_ball({0.18, 24, 1.45}, 0.5, plain_health<TestType>());
  arena.shoot(0, {0.18, 20, 1.45}, 60);
  CHECK(arena.count(MatchEventKind::explosion) == (armed ? 1 : 0));
  CHECK(arena.count(MatchEventKind::dud) == (armed ? 0 : 1));
  CHECK(std::abs(1000 - arena.health(beside) - (armed ? 200 : 0)) <= 1);
  CHECK(arena.health(behind) == 1000);
}

TEST_CASE("a round whose lifetime ends bursts in the air", "[match]") {
  Marksmen<float> arena;
  load_grenades(arena);
  arena.weapon().ballistics.lifetime = 0.5;
  arena.round().expiry_explosion = 326;
  arena.add_player({});
  arena.shoot(0, {0.18, 100, 1.45}, 40);
  REQUIRE(arena.log.size() == 1);
  CHECK(arena.log[0].explosion == 326);
  CHECK(gap(arena.log[0].position, {0.18, 30.8, 1.45}) < 0.01);
}

TEST_BOTH("a blast throws whom it sees, its owner too, and spares friends", "[match]") {
  using T = TestType;
  Marksmen<T> arena;
  load_grenades(arena);
  arena.config.kits[0].health.zones[0].health = 1000;
  arena.add_player({2, 0, 0}, 0, 1);
  arena.add_player({-2, 0, 0}, 0, 1);
  arena.add_player({0, 2, 0}, 0, 2);
  arena.add_player({0, -4, 0}, 0, 2);
  arena.add_wall({0, -3, 1.5}, {1, 0.05, 1.5});
  arena.add_wall({0, 4, 2.5}, {1, 0.05, 2.5});
  arena.run(2);
  arena.input.orders.blasts = {{326, {0, 0, 1.15}, player_id(0)}};
  arena.run(2);
  // 40 points at 0.25 m/s, along the level plus half of up.
  const Vec3<T> thrown = arena.out.players[0].character.walk.velocity;
  CHECK(gap(thrown, {8.94, 0, 4.47 - 0.16}) < 0.15);
  arena.run(90);
  CHECK(arena.body(0).position.x > 9);
  CHECK(arena.health(player_id(0)) == 600);
  CHECK(gap(arena.body(1).position, {-2, 0, 0}) < 1e-3);
  CHECK(arena.health(player_id(1)) == 1000);
  CHECK(gap(arena.body(2).position.y, 3.95 - 0.42) < 0.01);
  CHECK(gap(arena.body(3).position, {0, -4, 0}) < 1e-3);
  CHECK(arena.health(player_id(3)) == 1000);
}

TEST_CASE("every piece of shrapnel flies, and may hit the thrower", "[match]") {
  Marksmen<float> arena;
  WeaponPayload<>& hazards = arena.config.hazards;
  hazards.explosions = {{1, 0, 0, 0, 0, 0, {}, 200, 196}};
  hazards.others = {{RoundUse::explosion, 0, {196, {1, 1, {3, 3, 3, 3}}}, {60, 1, 0, 0}}};
  arena.add_player({0, 0.5, 0});
  // From 10 m, a ball of 8 m covers (1 - 0.6) / 2 of the sky.
  const EntityId ball = arena.add_ball({0, 0, 11.2}, 8, plain_health());
  arena.input.orders.blasts = {{1, {0, 0, 1.2}, player_id(0)}};
  arena.run(10);
  CHECK(std::abs(1000 - arena.health(ball) - 40) < 17);
  CHECK(arena.health(player_id(0)) < 125);
  CHECK(!arena.faults);

  arena.input.orders.blasts = {{1, {50, 0, 50}}, {1, {50, 0, 50}}, {1, {50, 0, 50}}};
  arena.run();
  CHECK(arena.faults.out_of_capacity);
}

TEST_CASE("an explosion's arc strikes a foe in any direction", "[match]") {
  Marksmen<float> arena;
  WeaponPayload<>& hazards = arena.config.hazards;
  hazards.explosions = {{38, 1, 3, 4, 0, 0, {}, 0, 0, 15, 10}};
  hazards.others = {{RoundUse::explosion, 0, {15, {100, 70, {4, 4, 4, 0}}}}};
  const EntityId below = arena.add_ball({0, -6, 1}, 0.5, plain_health());
  const EntityId beyond = arena.add_ball({0, 12, 3}, 0.5, plain_health());
  arena.input.orders.blasts = {{38, {0, 0, 3}}};
  arena.run(10);
  CHECK(arena.health(below) == 900);
  CHECK(arena.health(beyond) == 1000);
}

TEST_CASE("a charge scales a hit's damage and its penetration", "[match]") {
  Marksmen<float> arena;
  arena.weapon() = presets::weapon("railgun");
  arena.weapon().charge_safety = {};
  arena.weapon().has_ballistics = false;
  arena.weapon().charge.pairs[2].right = 1.5;
  arena.round().hit = {600, 225, {5, 5, 5, 5}};
  arena.add_player({});
  const EntityId id = arena.add_ball({0, 10, 1.5}, 1, plain_health(5000, 5));
  arena.point(0, {0, 10, 1.5});
  arena.input.players[0].fire = true;
  arena.run(105);
  arena.input.players[0].fire = false;
  arena.run();
  CHECK(5000 - arena.health(id) == 1050);
}

TEST_CASE("a railgun held too long blows up in its owner's hands", "[match]") {
  Marksmen<float> arena;
  arena.config.tick_rate = 20;
  arena.weapon() = presets::soldier_weapon("railgun");
  arena.weapon().charge_safety = {};
  arena.add_player({});
  arena.add_player({0, 10, 0});
  arena.point(0, arena.body(1).center());
  arena.input.players[0].fire = true;
  arena.run(65);
  CHECK(arena.count(EventKind::shot) == 0);
  REQUIRE(arena.count(MatchEventKind::explosion) == 1);
  CHECK(arena.log[0].explosion == 311);
  CHECK(arena.health(player_id(0)) < 125);
  CHECK(arena.health(player_id(1)) == 125);
}

TEST_CASE("at point blank, and with a friend at either shoulder, every pellet hits the foe",
          "[match]") {
  Marksmen<float> arena;
  if (GENERATE(false, true)) arena.skeleton = humanoid_skeleton();
  arena.config.kits = {presets::kit("soldier")};
  arena.config.rules.friendly_fire = true;
  arena.add_player({}, 0, 1);
  arena.add_player({0, 0.85, 0}, pi, 2);
  arena.add_player({0.8, -0.4, 0}, 0, 1);
  arena.add_player({0, -0.9, 0}, 0, 1);
  CharacterInput<>& input = arena.input.players[0];
  input.weapon = static_cast<std::uint8_t>(*presets::weapon_index("pump_shotgun"));
  input.aim = true;
  input.aim_at = {true, player_id(1)};
  arena.run(40);
  input.fire = true;
  arena.run();
  const auto wounds = arena.all(MatchEventKind::damage);
  CHECK(wounds.size() == 9);
  for (const MatchEvent<>& wound : wounds) CHECK(wound.victim == player_id(1));
}
