#include "aimstep/presets/characters.hpp"
#include "match/marksmen.hpp"

using namespace aimstep;
using namespace aimstep::test;

namespace {

template <class T>
double room_between(const MatchBody<T>& a, const MatchBody<T>& b) {
  return length(flat(a.position - b.position)) - a.radius - b.radius;
}

}  // namespace

TEST_BOTH("two who run at each other stop face to face, half way", "[match]") {
  Marksmen<TestType> arena;
  arena.config.tick_rate = GENERATE(20, 60);
  arena.add_player({0, -3, 0});
  arena.add_player({0, 3, 0}, pi);
  for (std::size_t slot = 0; slot < 2; ++slot) {
    arena.input.players[slot].move = {0, 1};
    arena.input.players[slot].sprint = true;
  }
  for (int tick = 0; tick < arena.config.tick_rate * 3 / 2; ++tick) {
    arena.run();
    REQUIRE(room_between(arena.body(0), arena.body(1)) > -1e-4);
  }
  CHECK(room_between(arena.body(0), arena.body(1)) < 0.01);
  CHECK(gap(arena.body(0).position.y, -arena.body(1).position.y) < 1e-3);
}

TEST_CASE("a body in a corridor is neither passed nor pushed, until it dies", "[match]") {
  Marksmen<float> arena;
  arena.add_wall({-0.85, 0, 1.5}, {0.1, 9, 1.5});
  arena.add_wall({0.85, 0, 1.5}, {0.1, 9, 1.5});
  arena.add_player({0.25, -2, 0});
  arena.add_player({-0.2, 0, 0});
  arena.input.players[0].move = {0, 1};
  for (int tick = 0; tick < 120; ++tick) {
    arena.input.players[0].jump = tick == 60;
    arena.run();
    REQUIRE(room_between(arena.body(0), arena.body(1)) > -1e-3);
    REQUIRE(arena.body(0).position.x < 0.331);
  }
  CHECK(arena.body(0).position.y < 0);
  CHECK(gap(arena.body(1).position, {-0.2, 0, 0}) < 1e-3);
  CHECK(arena.count(EventKind::crushed) == 0);
  arena.input.orders.health = {{player_id(1), 0, 125}};
  arena.run(45);
  CHECK(arena.body(0).position.y > 1);
}

TEST_CASE("in the open one slides round another, or through if the rules say so", "[match]") {
  Marksmen<float> arena;
  const bool blocks = arena.config.rules.bodies_block = GENERATE(true, false);
  arena.add_player({0.3, -2, 0});
  arena.add_player({});
  arena.input.players[0].move = {0, 1};
  arena.run(100);
  CHECK(arena.body(0).position.y > 1);
  CHECK(gap(arena.body(0).position.x, blocks ? 0.84 : 0.3) < 0.05);
}

TEST_CASE("a heap on one spot beside a wall comes apart, gently and on its side", "[match]") {
  Marksmen<float> arena;
  arena.add_wall({0.5, 0, 1.5}, {0.05, 9, 1.5});
  for (int i = 0; i < 6; ++i) arena.add_player({});
  for (int tick = 0; tick < 100; ++tick) {
    const auto before = arena.state.players;
    arena.run();
    for (std::size_t slot = 0; slot < 6; ++slot) {
      REQUIRE(distance(before[slot].body.position, arena.body(slot).position) < 0.07);
      REQUIRE(arena.body(slot).position.x < 0.031);
    }
  }
  for (std::size_t a = 0; a < 6; ++a) {
    for (std::size_t b = 0; b < a; ++b) CHECK(room_between(arena.body(a), arena.body(b)) > -0.01);
  }
}

TEST_CASE("two ride a moving deck side by side, and a placed door moves on", "[match]") {
  Marksmen<float> arena;
  const EntityId deck = arena.add_wall({0, 0, 0.5}, {3, 3, 0.5});
  arena.add_player({0, 0, 1});
  arena.add_player({0.85, 0, 1});
  arena.run(2);
  arena.input.orders.placements = {{deck, {0.1, 0, 0.5}, {}, {6, 0, 0}}};
  arena.run(60);
  CHECK(gap(arena.state.movers.find(deck)->shape.position, {6, 0, 0.5}) < 1e-3);
  CHECK(gap(arena.body(0).position, {6, 0, 1}) < 0.01);
  CHECK(gap(arena.body(1).position, {6.85, 0, 1}) < 0.01);
  CHECK(gap(arena.body(1).velocity, {6, 0, 0}) < 0.01);
}

TEST_BOTH("each zone is where the stance puts it", "[match]") {
  using T = TestType;
  Marksmen<T> arena;
  if (GENERATE(false, true)) arena.skeleton = humanoid_skeleton<T>();
  arena.character().body.grip_upright = false;
  arena.round().hit.damage = 1;
  arena.add_player({0, -8, 0});
  arena.add_player({8, 0, 0});
  arena.add_player({});
  const auto zone_at = [&](const Vec3<T>& point, std::size_t shooter = 0) {
    arena.log.clear();
    arena.shoot(shooter, point);
    return arena.log.empty() ? -1 : arena.log[0].zone;
  };
  CHECK(zone_at({0, 0, 1.68}) == 1);
  CHECK(zone_at({0, 0, 1.2}) == 2);
  CHECK(zone_at({-0.21, 0, 1.42}) == 3);
  CHECK(zone_at({0.21, 0, 1.42}) == 4);
  CHECK(zone_at({-0.11, 0, 0.6}) == 5);
  CHECK(zone_at({0.11, 0, 0.6}) == 6);
  CHECK(zone_at({0, 0, 1.9}) == -1);

  arena.input.players[2].stance = StanceRequest::crouch;
  arena.run(20);
  CHECK(zone_at({0, 0, 1.4}) == -1);
  CHECK(zone_at({0, 0.16, 1.13}, 1) == 1);

  arena.input.players[2].stance = StanceRequest::prone;
  arena.run(70);
  CHECK(zone_at({0, 0.2, 0.8}, 1) == -1);
  CHECK(zone_at({0, 0.54, 0.48}, 1) == 1);
  CHECK(zone_at({0, 0.1, 0.2}, 1) == 2);
}

TEST_CASE("without a pose, the hitboxes keep near the posed ones through every move", "[match]") {
  std::array<Marksmen<float>, 2> arenas;
  arenas[1].skeleton = humanoid_skeleton();
  double head = 0;
  double pelvis = 0;
  double lowest_head = 2;
  for (int tick = 0; tick < 420; ++tick) {
    for (Marksmen<float>& arena : arenas) {
      if (tick == 0) {
        arena.character() = presets::character("soldier");
        arena.add_player({});
        arena.add_wall({2.5, 0, 1}, {0.1, 9, 1});
      }
      CharacterInput<>& input = arena.input.players[0];
      input.aim = tick > 20;
      input.move = tick < 30 ? Vec2<>{0, 1} : tick >= 70 && tick < 80 ? Vec2<>{1, -1} : Vec2<>{};
      input.stance = tick == 30                  ? StanceRequest::crouch
                     : tick == 55 || tick == 330 ? StanceRequest::stand
                                                 : StanceRequest::none;
      input.dive = tick == 78;
      input.look.x = tick > 200 && tick < 300 ? 0.03 : 0;
      arena.run();
    }
    const FigureJoints<>& plain = arenas[0].out.players[0].joints;
    const MatchPlayerOutput<>& posed = arenas[1].out.players[0];
    REQUIRE(gap(distance(posed.character.walk.position + posed.joints.head, posed.character.head),
                0.07) < 1e-3);
    head = std::max(head, gap(plain.head, posed.joints.head));
    pelvis = std::max(pelvis, gap(plain.pelvis, posed.joints.pelvis));
    const bool at_rest = tick == 50 || tick == 195 || tick == 325 || tick == 419;
    if (at_rest)
      CHECK(gap(plain.head, posed.joints.head) < arenas[0].config.kits[0].figure.head_radius);
    lowest_head = std::min<double>(lowest_head, plain.head.z);
    for (std::size_t i = 0; i < arenas[0].body(0).hitboxes.size(); ++i) {
      const ZoneHitbox<> hitbox = arenas[0].body(0).hitbox_in_world(i);
      REQUIRE(maximum(hitbox.from.x, hitbox.to.x) + hitbox.radius < 2.46);
    }
  }
  CHECK(arenas[0].count(EventKind::dive_started) == 1);
  CHECK(lowest_head < 0.6);
  CHECK(head < 0.25);
  CHECK(pelvis < 0.12);
}

TEST_CASE("a round meets a fast target where it was when they crossed", "[match]") {
  Marksmen<float> arena;
  arena.config.tick_rate = 10;
  arena.add_player({50, 0, 0});
  arena.config.target_kinds = {{plain_health(), {{{}, {}, 0.2}}}};
  const EntityId id = add_target(arena.state, arena.config, {{-1, 5, 2}, 0, 0, {20, 0, 0}}).id;
  CHECK(launch(arena.state.shared.projectiles, {100, 1, 0, 0}, {{0, 0, 2}, {0, 1, 0}}, player_id(0),
               0, {arena.weapon().key}) == Refusal::none);
  arena.run();
  CHECK(arena.health(id) == 950);
  CHECK(gap(body_of(arena.state, id)->position.x, 1) < 1e-5);
}

TEST_CASE("a player who dives or lies down by a thin wall cannot be shot through it", "[match]") {
  const double yaw = GENERATE(0.0, 1.0, 2.5, 3.14);
  const bool dives = GENERATE(false, true);
  Marksmen<float> arena;
  arena.character() = presets::character("soldier");
  arena.add_wall({0, 0.5, 1.5}, {9, 0.07, 1.5});
  arena.add_player({}, yaw);
  arena.run(2);
  arena.input.players[0].dive = dives;
  arena.input.players[0].stance = dives ? StanceRequest::none : StanceRequest::prone;
  for (int tick = 0; tick < 60; ++tick) {
    arena.input.players[0].impulse.y = tick == 30 ? 12 : 0;
    arena.run();
    for (std::size_t i = 0; i < arena.body(0).hitboxes.size(); ++i) {
      const ZoneHitbox<> hitbox = arena.body(0).hitbox_in_world(i);
      REQUIRE(maximum(hitbox.from.y, hitbox.to.y) + hitbox.radius < 0.57);
    }
  }
  CHECK(arena.out.players[0].joints.head.z < 0.7);
}
