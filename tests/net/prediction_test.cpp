// What a client shows, and what the server does for it.
#include <map>
#include <set>

#include "net/small_lan.hpp"

namespace aimstep::test::prediction {

Vec3<> drawn(const Peer& peer) {
  return peer.out.self.character.walk.position + peer.out.display_offset;
}

TEST_CASE("a shove is one correction, which the display eases away", "[net]") {
  Pair pair;
  Lan<>& lan = *pair.lan;
  const std::uint64_t states = lan.seat_of(pair.red).states_sent;
  lan.run(6);
  CHECK(lan.seat_of(pair.red).states_sent <= states + 1);  // the last of those while it joined
  lan.input.players[0].teleport = true;
  lan.input.players[0].teleport_to = {1, 0, 0};
  lan.run();
  lan.input.players[0] = {};
  for (int tick = 0; tick < 8 && !pair.red.out.corrected; ++tick) lan.run();
  REQUIRE(pair.red.out.corrected);
  CHECK(pair.red.out.self.character.walk.position.x == 1);
  double left = 1;
  for (int tick = 0; tick < 15; ++tick) {
    left *= 0.1 / (0.1 + 1.0 / 30);
    CHECK(gap(drawn(pair.red).x, 1 - left) < 1e-5);
    lan.run();
  }
  CHECK((pair.red.client.corrections == 1 && pair.blue.client.corrections == 0));
}

TEST_CASE("a lasting effect is one correction, and is predicted from then on", "[net]") {
  Pair pair;
  pair.red.input.move.x = pair.blue.input.move.x = 1;
  pair.lan->input.players[0].modifiers.speed_scale = 0.5;
  pair.lan->run(40);
  CHECK(pair.red.client.corrections == 1);
  CHECK(gap(pair.red.out.self.character.walk.speed, pair.blue.out.self.character.walk.speed / 2) <
        0.01);
}

TEST_CASE("a missing command repeats the last, then stands idle, and loses no turn", "[net]") {
  Pair pair;
  Lan<>& lan = *pair.lan;
  pair.red.input.move.x = 1;
  pair.red.input.look.x = 0.01;
  lan.run(10);
  pair.red.up_config.loss = 1;
  lan.run(4);  // what was on the way, and in the buffer
  const Real<float> yaw = lan.player(pair.red).character.yaw;
  CHECK(lan.seat_of(pair.red).missed_commands == 0);
  for (int missed = 1; missed <= 12; ++missed) {
    lan.run();
    CHECK(lan.out.input.players[0].move.x == (missed <= 8 ? 1 : 0));  // 0.25 s, rounded up
  }
  CHECK((lan.player(pair.red).character.yaw == yaw && lan.seat_of(pair.red).missed_commands == 12));
  pair.red.up_config.loss = 0;
  pair.red.input.look = {};
  lan.run(12);
  CHECK(gap(lan.player(pair.red).character.yaw, 0.26) < 1e-4);
  CHECK(gap(pair.red.out.self.character.yaw, 0.26) < 1e-4);
}

TEST_CASE("a wound corrects nobody, and a death and a respawn are told to all", "[net]") {
  Pair pair;
  Lan<>& lan = *pair.lan;
  lan.input.orders.health = {{pair.red.id(), 0, 25}};
  lan.run(6);
  CHECK(health_left(pair.red.out.health, lan.config.match.kits[0].health) == 100);
  CHECK((pair.red.client.corrections == 0 && pair.red.confirmed.size() == 1));
  CHECK(pair.blue.confirmed.empty());

  const std::uint8_t life = pair.blue.out.others[0].life;
  lan.input.orders.health = {{pair.red.id(), 0, 500}};
  lan.run(10);
  CHECK((!pair.red.out.self.stepped && pair.blue.out.others.empty()));
  REQUIRE(pair.blue.confirmed.size() == 1);
  CHECK(pair.blue.confirmed[0].kind == MatchEventKind::died);

  respawn(lan.server.match, lan.config.match, 0, SpawnPlace<>{{2, 0, 0}, 0, 1});
  lan.run(10);
  CHECK((drawn(pair.red).x == 2 && pair.red.client.corrections == 2));
  REQUIRE(pair.blue.out.others.size() == 1);
  CHECK((pair.blue.out.others[0].life != life && pair.blue.out.others[0].position.x == 2));
}

TEST_CASE("a shot at an earlier life does not hurt the next", "[net]") {
  for (const bool respawned : {false, true}) {
    Pair pair;
    Lan<>& lan = *pair.lan;
    pair.red.input.aim = true;
    pair.red.input.aim_at = {true, pair.blue.id()};
    lan.run(24);
    if (respawned) respawn(lan.server.match, lan.config.match, 1, SpawnPlace<>{{40, 0, 0}, 0, 2});
    pair.red.input.fire = true;
    lan.run();
    pair.red.input.fire = false;
    lan.run(8);
    CHECK(events_of(pair.red.events, EventKind::hit, pair.red.id()).size() == 1);
    CHECK((health_left(lan.server.match, lan.config.match, pair.blue.id()) == 125) == respawned);
  }
}

TEST_CASE("another player is seen as the server had it, with its stance, dive, aim and shots",
          "[net]") {
  Pair pair;
  Lan<>& lan = *pair.lan;
  struct Truth {
    MatchBody<> body;
    Real<float> yaw;
    Real<float> pitch;
  };
  std::map<std::int64_t, Truth> truths;
  std::set<std::pair<Stance, DivePhase>> shown;
  CharacterInput<>& input = pair.blue.input;
  std::int64_t view_tick = -1;
  for (int tick = 0; tick < 100; ++tick) {
    input.move.x = tick < 50 ? 1 : 0;
    input.look = {0.01, 0.002};
    input.aim = input.fire = tick >= 10 && tick < 25;
    input.stance = tick == 25 ? StanceRequest::crouch : StanceRequest::none;
    input.dive = tick == 42;
    lan.run();
    const MatchPlayer<>& real = lan.player(pair.blue);
    truths[lan.server.match.tick] = {real.body, real.character.yaw, real.character.pitch};
    if (tick < 10) continue;

    CHECK((view_tick < 0 || pair.red.out.view_tick == view_tick + 1));
    view_tick = pair.red.out.view_tick;
    const Truth& truth = truths.at(view_tick);
    const SeenBody<>& seen = pair.red.out.others[0];
    const MatchBody<> body = body_of(seen, lan.config.match, LevelScene<>(lan.level));
    const double within = view_tick % 2 == 0 ? 0.02 : 0.15;  // at a snapshot, or between two
    for (std::size_t i = 0; i < 10; ++i)
      CHECK(gap(body.hitbox_in_world(i).center(), truth.body.hitbox_in_world(i).center()) < within);
    CHECK(abs(wrap(seen.yaw - truth.yaw)) + abs(seen.posture.pitch - truth.pitch) < 0.002);
    shown.insert({seen.actions.stance, seen.actions.dive});
  }
  CHECK(shown.count({Stance::crouch, DivePhase::none}) +
            shown.count({Stance::prone, DivePhase::none}) ==
        2);
  CHECK(std::any_of(shown.begin(), shown.end(),
                    [](auto s) { return s.second == DivePhase::diving; }));

  const auto fired = events_of(lan.events, EventKind::shot, pair.blue.id());
  const auto watched = events_of(pair.red.events, EventKind::shot, pair.blue.id());
  REQUIRE((fired.size() > 3 && watched.size() == fired.size()));
  for (std::size_t i = 0; i < fired.size(); ++i) {
    CHECK((watched[i].number == fired[i].number && watched[i].shot.weapon == fired[i].shot.weapon));
    CHECK(angle_between(watched[i].direction, fired[i].direction) < 0.002);
    CHECK(distance(watched[i].position, fired[i].position) < 0.7);
  }
}

TEST_CASE("a shot that the server fires later than predicted is delivered once", "[net]") {
  Pair pair;
  Lan<>& lan = *pair.lan;
  pair.red.input.aim = true;
  lan.run(15);
  pair.red.input.fire = true;
  for (int tick = 0; tick < 30; ++tick) {
    lan.input.players[0].modifiers.can_fire = tick < 4 || tick > 5;
    if (tick == 15) pair.red.input.fire = false;
    lan.run();
  }
  const auto predicted = events_of(pair.red.events, EventKind::shot, pair.red.id());
  const auto fired = events_of(lan.events, EventKind::shot, pair.red.id());
  REQUIRE((pair.red.client.corrections > 0 && !fired.empty() && predicted.size() >= fired.size()));
  CHECK(predicted[0].tick < fired[0].tick);
  for (std::size_t i = 0; i < predicted.size(); ++i) CHECK(predicted[i].number == i);
}

TEST_CASE("a client's bad input is a fault, and an idle command", "[net]") {
  Pair pair;
  pair.red.input.move = {not_a_number, 1};
  pair.lan->run(8);
  CHECK((pair.red.out.faults.bad_input && !pair.lan->out.faults));
  CHECK(pair.lan->seat_of(pair.red).missed_commands + pair.red.client.corrections == 0);
}

}  // namespace aimstep::test::prediction
