#include <type_traits>

#include "aimstep/presets/match.hpp"
#include "aimstep/scene/reference_scene.hpp"
#include "match/marksmen.hpp"

using namespace aimstep;
using namespace aimstep::test;

static_assert(std::is_trivially_copyable_v<MatchState<>>);

TEST_BOTH("a damage event says who, with what, where and how much", "[match]") {
  Marksmen<TestType> arena;
  arena.add_player({});
  arena.add_player({0, 10, 0});
  arena.shoot(0, {0, 10, 1.67});
  REQUIRE(arena.log.size() == 1);
  const MatchEvent<TestType>& event = arena.log[0];
  CHECK(event.kind == MatchEventKind::damage);
  CHECK(event.tick == 7);
  CHECK(event.attacker == player_id(0));
  CHECK(event.victim == player_id(1));
  CHECK(event.source == DamageSource::hitscan);
  CHECK(event.shot.weapon.mapping == 7);
  CHECK(event.zone == 1);
  CHECK(gap(event.position, {0, 9.91, 1.67}) < 0.02);
  CHECK(event.dealt == 50);
  CHECK(event.to_main == 75);
  CHECK(event.health == 50);
  CHECK(arena.health(player_id(1)) == 50);
  CHECK(arena.health(player_id(1), 1) == 35);
  CHECK(!arena.faults);
}

TEST_BOTH("two who fire on the same tick both hit, and both die", "[match]") {
  const bool flies = GENERATE(false, true);
  const int wait = GENERATE(5, 6, 7);
  Marksmen<TestType> arena;
  arena.round().hit.damage = 500;
  if (flies) arena.fire_projectiles(100);
  arena.add_player({});
  arena.add_player({0, 10, 0}, pi);
  for (std::size_t slot = 0; slot < 2; ++slot) arena.point(slot, arena.body(1 - slot).center());
  arena.run(wait);
  arena.input.players[0].fire = arena.input.players[1].fire = true;
  arena.run(10);
  const auto deaths = arena.all(MatchEventKind::died);
  REQUIRE(deaths.size() == 2);
  CHECK(deaths[0].tick == deaths[1].tick);
  CHECK(deaths[0].attacker == deaths[1].victim);
  CHECK(deaths[1].attacker == deaths[0].victim);
  CHECK(arena.state.players[0].death_tick == deaths[0].tick);
}

TEST_CASE("a fight ends the same in whatever slots its players are", "[match]") {
  const std::array<Vec3<>, 3> places{{{0, 0, 0}, {0.3, 2, 0}, {4, 1, 0}}};
  std::array<std::size_t, 3> slot_of{0, 1, 2};
  const auto who_is_in = [&](std::size_t slot) {
    return static_cast<std::size_t>(std::find(slot_of.begin(), slot_of.end(), slot) -
                                    slot_of.begin());
  };
  std::vector<std::uint64_t> endings;
  do {
    Marksmen<float> arena;
    arena.weapon().spread.width_x_mrad = 60;
    arena.round().hit.damage = 20;
    for (std::size_t slot = 0; slot < 3; ++slot) {
      const std::size_t who = who_is_in(slot);
      join(arena.state, arena.config, {{places[who]}, 0, who + 1});
    }
    for (int tick = 0; tick < 70; ++tick) {
      for (std::size_t who = 0; who < 3; ++who) {
        arena.point(slot_of[who], arena.body(slot_of[who == 0 ? 1 : 0]).center());
        arena.input.players[slot_of[who]].fire = tick > 25;
        arena.input.players[slot_of[who]].move = {0, 1};
      }
      arena.run();
    }
    REQUIRE(arena.count(MatchEventKind::died) > 0);
    std::uint64_t ending = 0;
    for (const std::size_t slot : slot_of) {
      MatchBody<> body = arena.body(slot);
      body.last_wound.attacker =
          static_cast<EntityId>(who_is_in(detail::body_number(body.last_wound.attacker)));
      ending = ending * 31 + state_hash(body);
    }
    endings.push_back(ending);
  } while (std::next_permutation(slot_of.begin(), slot_of.end()));
  CHECK(std::count(endings.begin(), endings.end(), endings[0]) == 6);
}

TEST_CASE("the last place in a pool goes to each slot about as often", "[match]") {
  Marksmen<float> arena;
  arena.fire_projectiles(10);
  arena.weapon().fire.rpm = 3600;
  arena.add_player({});
  arena.add_player({5, 0, 0});
  arena.input.players[0].fire = arena.input.players[1].fire = true;
  Projectile<> parked;
  parked.position.z = 100;
  parked.life_steps = 1000;
  auto& pool = arena.state.shared.projectiles;
  while (pool.push_back(parked)) {
  }
  int first_slot = 0;
  for (int tick = 0; tick < 40; ++tick) {
    pool.resize(MatchSize<>::projectiles - 1);
    arena.run();
    REQUIRE(arena.out.faults.out_of_capacity);
    first_slot += pool.get(pool.size() - 1).owner == player_id(0) ? 1 : 0;
  }
  CHECK(std::abs(first_slot - 20) <= 8);
}

TEST_BOTH("a friend stops a shot, and is hurt only with friendly fire", "[match]") {
  const bool friendly_fire = GENERATE(false, true);
  const std::uint8_t team = GENERATE(std::uint8_t{0}, std::uint8_t{1});
  Marksmen<TestType> arena;
  arena.config.rules.friendly_fire = friendly_fire;
  arena.add_player({}, 0, team);
  arena.add_player({0.18, 5, 0}, 0, team);
  arena.add_player({0.18, 9, 0}, 0, 2);
  arena.shoot(0, {0.18, 9, 1.2});
  CHECK(arena.health(player_id(1)) == (friendly_fire || team == 0 ? 75 : 125));
  CHECK(arena.health(player_id(2)) == 125);
}

TEST_CASE("locks and chains pass a friend by, unless the rules say otherwise", "[match]") {
  const bool seeks_friends = GENERATE(false, true);
  Marksmen<float> arena;
  arena.config.rules.friendly_fire = true;
  arena.config.rules.seeks_friends = seeks_friends;
  arena.add_player({}, 0, 1);
  arena.add_player({0, 20, 0}, 0, 2);

  SECTION("a chain") {
    arena.weapon().path = FiringPath::arc;
    arena.add_player({-1, 25, 0}, 0, 1);
    arena.add_player({2.5, 26, 0}, 0, 2);
    arena.shoot(0, arena.body(1).center(), 15);
    CHECK(arena.health(player_id(1)) == 75);
    CHECK((arena.health(player_id(2)) < 125) == seeks_friends);
    CHECK((arena.health(player_id(3)) < 125) == !seeks_friends);
  }
  SECTION("an arc goes for whom it is aimed at, whatever the slots") {
    arena.weapon().path = FiringPath::arc;
    arena.weapon().arc.hops = 0;
    arena.add_player({1.5, 20, 0}, 0, 2);
    arena.shoot(0, arena.body(2).center(), 15);
    CHECK(arena.health(player_id(1)) == 125);
    CHECK(arena.health(player_id(2)) == 75);
  }
  SECTION("a lock") {
    arena.weapon() = presets::weapon("missile_launcher");
    arena.add_player({1, 20, 0}, 0, 1);
    arena.point(0, arena.body(2).center());
    arena.run(45);
    const LockOutput<>& lock = arena.out.players[0].character.firing.lock;
    CHECK(lock.root == player_id(seeks_friends ? 2 : 1));
  }
}

TEST_CASE("the dead are gone from the world, and come back whole", "[match]") {
  Marksmen<float> arena;
  arena.config.rules.respawns = true;
  arena.config.rules.respawn_delay = 0.5;
  arena.weapon().fire.magazine_size = 5;
  arena.state.spawn_points = {{{0, 3, 0}}, {{0, -50, 0}, 0, 1}, {{30, 0, 0}, 1, 2}, {{0, 20, 0}}};
  arena.add_player({}, 0, 1);
  arena.add_player({0.18, 5, 0}, 0, 2);
  const EntityId behind = arena.add_ball({0.18, 9, 1.2}, 0.5, plain_health());
  arena.shoot(1, {50, 5, 5});
  arena.input.orders.health = {{player_id(1), 0, 125, player_id(0)}};
  arena.shoot(0, {0.18, 9, 1.2});
  REQUIRE(arena.count(MatchEventKind::died) == 1);
  CHECK(arena.all(MatchEventKind::died)[0].attacker == player_id(0));
  CHECK(!arena.out.players[1].stepped);
  CHECK(arena.health(behind) == 950);

  arena.input.players[1] = {};
  arena.run(30);
  REQUIRE(arena.count(MatchEventKind::respawned) == 1);
  CHECK(arena.all(MatchEventKind::respawned)[0].tick == 8 + 1 + 30);
  CHECK(gap(arena.body(1).position, {30, 0, 0}) < 0.01);  // its team's furthest from the foe
  CHECK(arena.body(1).team == 2);
  CHECK(arena.health(player_id(1)) == 125);
  CHECK(arena.out.players[1].character.firing.fire.rounds == 5);
  CHECK(arena.state.players[1].character.firing.fire.sequence == 1);
}

TEST_CASE("a round outlives its owner's death, but not its leaving", "[match]") {
  const bool leaves = GENERATE(false, true);
  Marksmen<float> arena;
  arena.fire_projectiles(30);
  arena.add_player({});
  arena.add_player({0, 10, 0});
  arena.shoot(0, arena.body(1).center());
  if (leaves) {
    CHECK(leave(arena.state, 0));
    CHECK(!leave(arena.state, 0));
    CHECK(arena.add_player({5, 0, 0}) == 0);
  } else {
    arena.input.orders.health = {{player_id(0), 0, 1000}};
  }
  arena.run(30);
  CHECK(arena.health(player_id(1)) == (leaves ? 125 : 75));
}

TEST_CASE("a target bleeds to death, and that is laid to who wounded it", "[match]") {
  Marksmen<float> arena;
  HealthConfig<> creature{{{800}, {50, 30, 60}}};
  creature.zones[1].fatal = true;
  arena.add_player({});
  const EntityId id = arena.add_ball({0, 8, 1.5}, 1, creature, 1);
  arena.shoot(0, {0, 8, 1.5}, 40);
  const auto deaths = arena.all(MatchEventKind::died);
  REQUIRE(deaths.size() == 1);
  CHECK(deaths[0].tick == 7 + 30);
  CHECK(deaths[0].victim == id);
  CHECK(deaths[0].attacker == player_id(0));
  CHECK(deaths[0].source == DamageSource::bleeding);
  CHECK(arena.count(MatchEventKind::zone_destroyed) == 1);
  CHECK(add_target(arena.state, arena.config).slot == 1);
  CHECK(remove_target(arena.state, 0));
  CHECK(add_target(arena.state, arena.config).id == id);
}

TEST_CASE("running out and bad input are reported, and stop nobody else", "[match]") {
  Marksmen<float> arena;
  CHECK(join(arena.state, arena.config, {{}, 1}).faults.bad_input);
  CHECK(join(arena.state, arena.config, {{{not_a_number, 0, 0}}}).faults.bad_input);
  CHECK(add_target(arena.state, arena.config).faults.bad_input);
  CHECK(difference(arena.state.players, {}).empty());
  for (int i = 0; i < 16; ++i) CHECK(join(arena.state, arena.config, {{{2 * i, 0, 0}}}));
  CHECK(join(arena.state, arena.config).faults.out_of_capacity);

  arena.input.players[3].look.x = not_a_number;
  arena.input.players[3].move = arena.input.players[4].move = {0, 1};
  arena.run(5);
  CHECK(arena.out.players[3].character.faults.bad_input);
  CHECK(!arena.out.players[4].character.faults);
  CHECK(arena.body(3).position.y == 0);
  CHECK(arena.body(4).position.y > 0);

  arena.input = {};
  const auto refuses = [&](const MatchOrders<>& orders) {
    arena.input.orders = orders;
    arena.run();
    return arena.out.faults.bad_input;
  };
  CHECK(!refuses({}));
  CHECK(refuses({{{12345}}}));
  CHECK(refuses({{}, {{99}}}));
  CHECK(refuses({{}, {}, {{player_id(0), 0, -5}}}));
  CHECK(refuses({{}, {}, {{target_id(0), 0, 5}}}));

  const std::int64_t tick = arena.state.tick;
  arena.config.kits.clear();
  CHECK(refuses({}));
  CHECK(arena.state.tick == tick);
  arena.config.kits = {MatchKit<>{}};
  arena.character().weapons.resize(2);
  CHECK(refused_field(arena.config.kits[0]) == "character.weapons[1].key");
}

TEST_CASE("a turret turns to a foe in sight, and leaves friends and the hidden alone", "[match]") {
  Marksmen<float> arena;
  const FireMode mode = GENERATE(FireMode::automatic, FireMode::single, FireMode::burst);
  MatchKit<> sentry = arena.config.kits[0];
  sentry.mounted = true;
  sentry.shape = {{{0, 0, 0.3}, {0, 0, 1.4}, 0.3}};
  sentry.character.body.stand.shoulder.x = 0;
  sentry.character.weapons[0].fire.modes = {mode};
  sentry.character.weapons[0].payload.round.hit.damage = 25;
  REQUIRE(arena.config.kits.push_back(sentry));
  join(arena.state, arena.config, {{{}, 0, 1}, 1});
  arena.add_player({0, 4, 0}, 0, 1);
  arena.add_player({-6, 0, 0}, 0, 2);
  arena.add_wall({-3, 0, 1.5}, {0.1, 2, 1.5});
  arena.add_player({10, 10, 0}, 0, 2);
  arena.input.players[0].move = {0, 1};
  arena.run(110);
  REQUIRE(!arena.log.empty());
  CHECK(gap(static_cast<double>(arena.log[0].tick), 60 * 45.0 / 80) <
        3);  // 45 degrees at 80 a second
  CHECK(arena.health(player_id(1)) == 125);
  CHECK(arena.health(player_id(2)) == 125);
  CHECK(arena.health(player_id(3)) == 0);
  CHECK(length(flat(arena.body(0).position)) == 0);
}

TEST_CASE("the sentry fires its 175 rounds and no more, and takes no pose", "[match]") {
  Arena<float> arena;
  arena.config.tick_rate = 10;
  arena.skeleton = humanoid_skeleton();
  arena.config.kits = {presets::kit("sentry")};
  arena.add_player({});
  arena.add_ball({0, 10, 1}, 1, {{{100'000}}});
  arena.run(190);  // at 630 a minute they last 16.7 s
  CHECK(arena.count(EventKind::shot) == 175);
  CHECK(arena.count(MatchEventKind::damage) == 175);
  CHECK(!arena.out.players[0].character.posed);
  CHECK(!arena.faults);

  arena.state.spawn_points = {{{20, 0, 0}}};
  CHECK(respawn(arena.state, arena.config, 0));
  CHECK(arena.state.players[0].body.position.x == 0);
}

TEST_CASE("the sentry stays where it is put on a steep slope", "[match]") {
  Arena<float> arena;
  arena.config.kits = {presets::kit("sentry")};
  arena.add_player({0, 0, 0.2});
  ReferenceScene<> hill;
  hill.add_plane({}, yaw_pitch_rotation<float>(0, radians(Real<>(40))) * Vec3<>::up());
  for (int tick = 0; tick < 90; ++tick)
    step(arena.state, arena.config, arena.input, hill, arena.out);
  CHECK(length(flat(arena.state.players[0].body.position)) < 0.01);
}
