// Every firing path, and its blast, against the bodies that its shooter saw.
#include "net_play/wide_lan.hpp"

namespace aimstep::test::armed {

TEST_CASE("each weapon is predicted among walls, other bodies and a turning deck", "[net]") {
  for (std::size_t weapon = 0; weapon < presets::weapon_names.size(); ++weapon) {
    CAPTURE(presets::weapon_names[weapon]);
    const auto lan = std::make_unique<WideLan>();
    lan->link.delay = 0.075;
    lan->add_box({-1.6, -1.5, 1.5}, {0.2, 2, 1.5});
    lan->add_box({0, 14, 1.5}, {20, 0.2, 1.5});
    lan->server.match.movers.place(lan->add_box({0, 0, 0.1}, {1, 1, 0.1}), {{0, 0, 0.1}, {}}, {},
                                   {0, 0, 0.4});
    const double range = weapon == 4 ? 12 : 7;  // a grenade would throw its own shooter
    WidePeer& red = lan->add({{{0.3, 0, 0.2}, 0, 1}, 0, 0, true});
    WidePeer& blue = lan->add({{{-1, range, 0}, 0, 2}, 0, 0, true});
    WidePeer& green = lan->add({{{1, range + 1, 0}, 0, 2}, 0, 0, true});
    red.input.weapon = static_cast<std::uint8_t>(weapon);
    red.input.aim = true;
    red.input.stance = StanceRequest::crouch;
    for (int tick = 0; tick < 720; ++tick) {
      red.input.aim_at = {tick > 30, blue.id()};
      red.input.aim_at.lead = true;
      red.input.fire = tick > 150 && tick < 600 && tick % 150 < 100;
      blue.input.move.x = tick % 120 < 60 ? 0.5 : -0.5;
      green.input.stance = tick % 200 < 100 ? StanceRequest::prone : StanceRequest::stand;
      lan->run();
    }
    const std::vector<Event<>> predicted = events_of(red.events, EventKind::hit, red.id());
    CAPTURE(events_of(red.events, EventKind::shot, red.id()).size(), predicted.size());
    CHECK(red.client.corrections == 0);
    CHECK(are_the_same(predicted, events_of(lan->events, EventKind::hit, red.id())));
    CHECK(wounds_dealt(red) > 0);
    CHECK_FALSE(lan->faults);
  }
}

/// So small that it misses one who has run on for a tenth of a second.
ExplosionConfig<> shrunk(ExplosionConfig<> blast) {
  blast.inner_radius = 0.3;
  blast.outer_radius = blast.stagger_radius = 0.4;
  blast.effects.push = 1;
  return blast;
}

bool has_blast_wound(const WideLan& lan, EntityId victim, std::int64_t tick, const Vec3<>& around) {
  return std::any_of(lan.log.begin(), lan.log.end(), [&](const MatchEvent<>& event) {
    return event.kind == MatchEventKind::damage && event.source == DamageSource::explosion &&
           event.tick == tick && event.victim == victim && distance(event.position, around) < 0.3;
  });
}

TEST_CASE("a blast finds a runner where its shooter saw the grenade strike", "[net]") {
  for (const int round_trip_ms : {0, 100, 250}) {
    CAPTURE(round_trip_ms);
    const auto lan = std::make_unique<WideLan>();
    ExplosionConfig<>& blast = lan->config.match.kits[0].character.weapons[4].payload.explosions[0];
    blast = shrunk(blast);
    lan->link.delay = round_trip_ms / 2000.0;
    lan->add_box({0, 12, 1.5}, {20, 0.2, 1.5});
    WidePeer& red = lan->add({{{0, 0, 0}, 0, 1}});
    WidePeer& blue = lan->add({{{-8, 10, 0}, 0, 2}, 0, 0, true});
    lan->add({{{9, 2, 0}, 0, 2}, 0, 0, true});
    red.input.weapon = 4;
    red.input.aim = true;
    std::size_t thrown_away = 0;
    for (int tick = 0; tick < 600; ++tick) {
      red.input.aim_at = {tick > 30, blue.id()};
      red.input.aim_at.lead = true;
      red.input.fire = tick > 150 && tick < 540 && tick % 45 < 5;
      blue.input.move.x = tick < 120 ? 0 : tick < 360 ? 1 : -1;
      lan->run();
      if (tick > 150 && dot(lan->player(blue).thrown, lan->player(blue).body.position) > 0)
        ++thrown_away;
    }
    const std::vector<Event<>> struck = events_of(red.events, EventKind::hit, red.id());
    REQUIRE(struck.size() >= 3);
    for (const Event<>& hit : struck)
      CHECK(has_blast_wound(*lan, blue.id(), hit.tick, hit.position));
    CHECK(thrown_away >= struck.size());
    CHECK((red.client.corrections == 0 && !lan->faults));
  }
}

TEST_CASE("the game's own blast finds a runner where it is, whoever it is laid to", "[net]") {
  const auto lan = std::make_unique<WideLan>();
  const auto grenade = lan->config.match.kits[0].character.weapons[4].payload.explosions[0];
  lan->config.match.hazards.explosions = {shrunk(grenade)};
  lan->link.delay = 0.1;
  const WidePeer& red = lan->add({{{0, 0, 0}, 0, 1}});
  WidePeer& blue = lan->add({{{-8, 10, 0}, 0, 2}, 0, 0, true});
  blue.input.move.x = 1;
  lan->run(150);
  REQUIRE(lan->seat_of(red).rewind > 12);
  const Vec3<> center = lan->player(blue).body.center();
  lan->input.orders.blasts = {{grenade.number, center, red.id()}};
  lan->run();
  CHECK(has_blast_wound(*lan, blue.id(), lan->server.match.tick - 1, center));
}

TEST_CASE("no weapon that was fired at an earlier life hurts the next", "[net]") {
  for (std::size_t weapon = 0; weapon < presets::weapon_names.size(); ++weapon) {
    CAPTURE(presets::weapon_names[weapon]);
    /// The tick of blue's first wound, if it moves far away in a new life at `respawn_tick`.
    const auto first_wound = [&](std::int64_t respawn_tick) -> std::int64_t {
      const auto lan = std::make_unique<WideLan>();
      lan->link.delay = 0.1;
      WidePeer& red = lan->add({{{0, 0, 0}, 0, 1}, 0, 0, true});
      const WidePeer& blue = lan->add({{{0, 9, 0}, 0, 2}, 0, 0, true});
      red.input.weapon = static_cast<std::uint8_t>(weapon);
      red.input.aim = true;
      for (int tick = 0; tick < 480; ++tick) {
        red.input.aim_at = {tick > 30, blue.id()};
        red.input.fire = tick > 150 && tick % 150 < 100;
        if (tick == respawn_tick)
          respawn(lan->server.match, lan->config.match, 1, SpawnPlace<>{{0, -900, 0}, 0, 2});
        lan->run();
        for (const MatchEvent<>& event : lan->out.match.events) {
          if (event.kind == MatchEventKind::damage && event.victim == blue.id()) return tick;
        }
        if (tick == respawn_tick + 20) break;
      }
      return 0;
    };
    const std::int64_t wounded = first_wound(480);
    REQUIRE(wounded > 150);
    CHECK(first_wound(wounded) == 0);
    CHECK(first_wound(wounded - 6) == 0);
  }
}

}  // namespace aimstep::test::armed
