// One match, played through the C interface and in C++.
#include "aimstep/presets/match.hpp"
#include "aimstep/replay/snapshot.hpp"
#include "c_api/match_session.hpp"
#include "support/arena.hpp"

namespace aimstep::test::c_against_cpp {

/// The same random input in both forms.
void draw_input(Random& random, EntityId foe, aimstep_input& c, CharacterInput<>& input) {
  const auto chance = [&](double share) { return uniform(random, 0, 1) < share; };
  const auto number = [&](double low, double high) {
    return static_cast<float>(uniform(random, low, high));
  };
  const auto button = [&](std::uint32_t bit, double share) {
    const bool down = chance(share);
    c.buttons |= down ? bit : 0;
    return down;
  };
  const auto flag = [&](std::uint32_t& member, double share) {
    member = chance(share) ? 1 : 0;
    return member != 0;
  };
  c = blank<aimstep_input>();
  input = {};
  input.move.x = c.move.x = number(-1, 1);
  input.look.x = c.look.x = number(-0.01, 0.01);
  c.weapon = input.weapon = static_cast<std::uint8_t>(uniform(random, 0, 9.99));
  input.aim = button(AIMSTEP_BUTTON_AIM, 0.8);
  input.reload = button(AIMSTEP_BUTTON_RELOAD, 0.1);
  input.scope = button(AIMSTEP_BUTTON_SCOPE, 0.3);
  input.next_fire_rate = button(AIMSTEP_BUTTON_NEXT_FIRE_RATE, 0.3);
  input.assisted = flag(c.assisted, 0.5);
  input.modifiers.scoped = flag(c.scoped, 0.3);
  input.modifiers.climate = flag(c.climate, 0.5) ? Climate::hot : Climate::temperate;
  input.refill = flag(c.refill_slots, 0.2) ? 1 : 0;
  AimAt<>& aim = input.aim_at;
  aim.active = flag(c.aim_at, 0.8);
  if (!aim.active) return;
  aim.entity = c.aim_at_entity = chance(0.8) ? foe : no_entity;
  aim.point.y = c.aim_at_point.y = number(0, 10);
  aim.offset.z = c.aim_at_offset.z = number(-0.2, 0.2);
  aim.lead = flag(c.aim_at_lead, 0.5);
  aim.lob = flag(c.aim_at_lob, 0.1);
  if (!flag(c.aim_at_tuned, 0.5)) return;
  aim.turn_rate_deg = c.aim_at_turn_rate_deg = number(90, 400);
  aim.recovery_rate = c.aim_at_recovery_rate = number(0, 10);
}

void set_up(CMatch& m, Arena<float>& arena) {
  arena.state.seed = 11;
  arena.config.kits = {presets::kit("soldier"), presets::kit("sentry")};
  m.must(aimstep_match_set_kit(m.handle, 1, "sentry"));
  arena.config.rules.respawns = true;
  m.must(aimstep_match_set_choice(m.handle, "rules.respawns", "true"));
  arena.config.rules.respawn_delay = 0.5;
  m.set("rules.respawn_delay", 0.5);
  arena.config.target_kinds.resize(1);
  m.set("target_kinds", 1);
  arena.config.hazards.explosions = {{9, 2, 3, 0, 50, 5}};
  m.add_hazard();

  for (std::uint8_t i = 0; i < 5; ++i) {
    const aimstep_vec3 feet{static_cast<float>(3 * i), i % 2 == 0 ? 0.F : 12.F, 0};
    const float yaw = i % 2 == 0 ? 0 : 3;
    const auto team = static_cast<std::uint8_t>(1 + i % 2);
    const std::uint8_t kit = i == 4 ? 1 : 0;
    CHECK(m.join(feet, yaw, team, kit) ==
          join(arena.state, arena.config, {{vector_of(feet), yaw, team}, kit}).id);
  }
  const aimstep_target_entry ball{sizeof ball, 0, 2, {2, 6, 1}, 0.5, {0.5, 0, 0}, 1};
  std::uint32_t id = 0;
  m.must(aimstep_match_add_target(m.handle, &ball, &id));
  CHECK(id == add_target(arena.state, arena.config, {{2, 6, 1}, 0, 0.5, {0.5, 0, 0}, 2, true}).id);
  const aimstep_level_shape door =
      c_box({-4, 6, 1}, {1, 0.25, 1}, arena.add_wall({-4, 6, 1}, {1, 0.25, 1}));
  m.must(aimstep_match_add_mover(m.handle, &door));
  const aimstep_spawn_place point{sizeof point, 2, {5, 14, 0}, 3};
  m.must(aimstep_match_add_spawn_point(m.handle, &point));
  arena.state.spawn_points = {{{5, 14, 0}, 3, 2}};
}

void give_orders(const CMatch& m, Arena<float>& arena) {
  const EntityId door = arena.state.movers.get(0).label.id;
  const aimstep_placement swing{sizeof swing, door, {-3, 6, 1}, {0, 0, 1, 1}, {1, 0, 0}, {0, 0, 2}};
  const aimstep_vec3 center{1, 1, 1};
  m.must(aimstep_match_place(m.handle, &swing));
  m.must(aimstep_match_blast(m.handle, 9, &center, player_id(1)));
  m.must(aimstep_match_change_health(m.handle, player_id(3), 5, 20, player_id(2)));
  arena.input.orders = {{{door, {-3, 6, 1}, {0, 0, 1, 1}, {1, 0, 0}, {0, 0, 2}}},
                        {{9, {1, 1, 1}, player_id(1)}},
                        {{player_id(3), 5, 20, player_id(2)}}};
}

MatchEvent<> in_cpp(const aimstep_match_event& c, ShotInfo<> shot) {
  shot.weapon = {c.weapon_mapping, c.weapon_instance};
  shot.sequence = c.sequence;
  shot.projectile_type = c.projectile_type;
  return {c.tick,
          static_cast<MatchEventKind>(c.kind),
          static_cast<DamageSource>(c.source),
          c.attacker,
          c.victim,
          shot,
          vector_of(c.position),
          vector_of(c.direction),
          static_cast<std::uint8_t>(c.zone),
          c.dealt,
          c.to_main,
          c.health,
          c.penetration,
          {c.demolition, c.stagger, c.push, static_cast<DamageElement>(c.element)},
          c.explosion};
}

TEST_CASE("C: a match has C++'s hashes, events, snapshots and recording", "[c_api]") {
  CMatch m(11);
  Arena<float> arena;
  set_up(m, arena);
  m.must(aimstep_match_set_recording(m.handle, AIMSTEP_RECORDING_RUN));
  arena.record();
  Random random = make_stream(2, Stream::spread);
  for (int tick = 0; tick < 400; ++tick) {
    for (std::size_t slot = 0; slot < 4; ++slot) {
      aimstep_input& c = m.inputs[player_id(slot)];
      CharacterInput<>& input = arena.input.players[slot];
      if (tick % 80 == 0) draw_input(random, player_id(slot ^ 1U), c, input);
      if (tick % 80 != 30) continue;
      input.fire = true;
      c.buttons |= AIMSTEP_BUTTON_FIRE;
    }
    if (tick == 10) give_orders(m, arena);
    m.run();
    arena.run();
    CAPTURE(tick);
    REQUIRE(m.hash() == state_hash(arena.state));
  }
  CHECK(m.faults == 0);
  CHECK((arena.count(MatchEventKind::damage) > 10 && arena.count(MatchEventKind::respawned) > 0));

  REQUIRE(m.log.size() == arena.log.size());
  for (std::size_t i = 0; i < m.log.size(); ++i) {
    REQUIRE(difference(in_cpp(m.log[i], arena.log[i].shot), arena.log[i]).empty());
  }
  REQUIRE(m.events.size() == arena.events.size());
  for (std::size_t i = 0; i < m.events.size(); ++i) {
    const aimstep_event& c = m.events[i];
    const Event<>& event = arena.events[i];
    REQUIRE((static_cast<EventKind>(c.kind) == event.kind && c.owner == event.owner &&
             c.surface == event.surface));
  }
  for (std::size_t slot = 0; slot < 5; ++slot) {
    const aimstep_body body = m.body(player_id(slot));
    const MatchBody<>& twin = arena.state.players[slot].body;
    CHECK(body.health == arena.health(player_id(slot)));
    CHECK(gap(vector_of(body.velocity), twin.velocity) +
              gap(vector_of(body.center), twin.center()) ==
          0);
    CHECK(gap(vector_of(m.player(player_id(slot)).camera.position),
              arena.out.players[slot].character.displayed_camera) == 0);
  }

  // Not CHECK(a == b), which would print every byte.
  CHECK((m.save() == save_snapshot(arena.state)));
  CHECK((m.recording() == arena.recording()));
}

}  // namespace aimstep::test::c_against_cpp
