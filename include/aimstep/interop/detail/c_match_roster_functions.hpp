// The C functions that put bodies in a match, describe them and take them out.
#pragma once

#ifdef AIMSTEP_IMPLEMENTATION

#include "aimstep/interop/detail/c_match_values.hpp"

// NOLINTBEGIN(misc-definitions-in-headers): only one source file sees them
namespace aimstep::detail::c_api {

inline Outcome read_place(const aimstep_spawn_place& c, SpawnPlace<>& place) {
  if (c.team > UINT8_MAX) return {AIMSTEP_BAD_VALUE, "team must be at most 255"};
  place = {from_c(c.feet), c.yaw, to_byte(c.team)};
  return admit(place) ? Outcome{} : unusable("the position and the yaw");
}

inline Outcome add_player(HostMatch& match, const aimstep_player_entry& c, EntityId& id) {
  PlayerEntry<> entry{
      {}, to_byte(c.kit), 0, c.invulnerable != 0, static_cast<std::uint16_t>(c.not_issued)};
  Outcome outcome = read_place({0, c.team, c.feet, c.yaw}, entry.place);
  if (outcome.failed()) return outcome;
  if (c.kit >= match.config.kits.size())
    return past_the_end("kit", c.kit, match.config.kits.size());
  const MatchAdmission joined = join(match.state, match.config, entry);
  if (!joined) return no_room(HostMatch::Size::players, "players");
  match.rest(joined.slot);
  id = joined.id;
  return {};
}

inline Outcome add_target(HostMatch& match, const aimstep_target_entry& c, EntityId& id) {
  SpawnPlace<> place;
  Outcome outcome = read_place({0, c.team, c.position, c.yaw}, place);
  if (outcome.failed()) return outcome;
  const std::size_t kinds = match.config.target_kinds.size();
  if (c.kind >= kinds) return past_the_end("target kind", c.kind, kinds);
  const MatchAdmission added =
      aimstep::add_target(match.state, match.config,
                          {place.position, to_byte(c.kind), place.yaw, from_c(c.velocity),
                           place.team, c.invulnerable != 0});
  if (added.faults.bad_input) return unusable("velocity");
  if (!added) return no_room(HostMatch::Size::targets, "targets");
  id = added.id;
  return {};
}

extern "C" {

AIMSTEP_API uint32_t aimstep_player_id(uint32_t slot) {
  return slot < max_match_bodies ? player_id(slot) : no_entity;
}

AIMSTEP_API uint32_t aimstep_target_id(uint32_t slot) {
  return slot < max_match_bodies ? target_id(slot) : no_entity;
}

AIMSTEP_API aimstep_status aimstep_match_join(aimstep_match* match,
                                              const aimstep_player_entry* entry, uint32_t* id) {
  return call(match, {given("entry", entry), {"id", id}},
              [&] { return add_player(*match, read_struct(entry), *id); });
}

AIMSTEP_API aimstep_status aimstep_match_leave(aimstep_match* match, uint32_t id) {
  return call_player(match, id, {}, [&](std::size_t slot) {
    leave(match->state, slot);
    match->forget_player(id);
    return Outcome{};
  });
}

AIMSTEP_API aimstep_status aimstep_match_add_spawn_point(aimstep_match* match,
                                                         const aimstep_spawn_place* place) {
  return call(match, {given("place", place)}, [&] {
    SpawnPlace<> point;
    Outcome outcome = read_place(read_struct(place), point);
    if (outcome.failed() || match->state.spawn_points.push_back(point)) return outcome;
    return no_room(HostMatch::Size::few, "spawn points");
  });
}

AIMSTEP_API aimstep_status aimstep_match_respawn(aimstep_match* match, uint32_t id) {
  return call_character(match, id, {}, [&](std::size_t slot, const CharacterConfig<>& /*kit*/) {
    respawn(match->state, match->config, slot);
    return Outcome{};
  });
}

AIMSTEP_API aimstep_status aimstep_match_respawn_at(aimstep_match* match, uint32_t id,
                                                    const aimstep_spawn_place* place) {
  const auto bring_back = [&](std::size_t slot, const CharacterConfig<>& /*kit*/) {
    SpawnPlace<> where;
    Outcome outcome = read_place(read_struct(place), where);
    if (!outcome.failed()) respawn(match->state, match->config, slot, where);
    return outcome;
  };
  return call_character(match, id, {given("place", place)}, bring_back);
}

AIMSTEP_API aimstep_status aimstep_match_add_target(aimstep_match* match,
                                                    const aimstep_target_entry* entry,
                                                    uint32_t* id) {
  return call(match, {given("entry", entry), {"id", id}},
              [&] { return add_target(*match, read_struct(entry), *id); });
}

AIMSTEP_API aimstep_status aimstep_match_remove_target(aimstep_match* match, uint32_t id) {
  return call(match, {}, [&] {
    if (!is_target(match->state, id)) return nobody("target", id);
    remove_target(match->state, slot_of(id));
    match->forget_orders(id);
    return Outcome{};
  });
}

AIMSTEP_API aimstep_status aimstep_match_get_body(aimstep_match* match, uint32_t id,
                                                  aimstep_body* body) {
  return call(match, {wanted("body", body)}, [&] {
    const Outcome outcome = examine_body(match->state, id);
    return outcome.failed() ? outcome : write_struct(body, describe_member(*match, id));
  });
}

AIMSTEP_API aimstep_status aimstep_match_get_hitbox(aimstep_match* match, uint32_t id,
                                                    uint32_t index, aimstep_hitbox* hitbox) {
  return call(match, {wanted("hitbox", hitbox)}, [&] {
    if (Outcome outcome = examine_body(match->state, id); outcome.failed()) return outcome;
    const MatchBody<>& body = *body_of(match->state, id);
    const std::size_t count = body.present ? body.hitboxes.size() : 0;
    if (index >= count) return past_the_end("hitbox", index, count);
    const ZoneHitbox<> placed = body.hitbox_in_world(index);
    return write_struct(
        hitbox, {0, hitbox_id(id, index), to_c(placed.from), to_c(placed.to), to_c(placed.radius),
                 placed.zone, health_left(match->state, match->config, id, placed.zone)});
  });
}

AIMSTEP_API aimstep_status aimstep_match_get_ammunition(aimstep_match* match, uint32_t id,
                                                        uint32_t slot,
                                                        aimstep_ammunition* ammunition) {
  const auto count = [&](std::size_t player, const CharacterConfig<>& kit) {
    return write_ammunition(ammunition, match->state.players[player].character.firing, kit, slot);
  };
  return call_character(match, id, {wanted("ammunition", ammunition)}, count);
}
}
}  // namespace aimstep::detail::c_api
// NOLINTEND(misc-definitions-in-headers)

#endif
