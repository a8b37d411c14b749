// A match's events, bodies and output, as the C interface's structs.
#pragma once

#include <cstddef>
#include <cstdint>

#include "aimstep/interop/detail/c_match.hpp"

namespace aimstep::detail::c_api {

inline aimstep_match_output describe_last_tick(const HostMatch& match) {
  auto c = sized<aimstep_match_output>();
  c.faults = to_c(match.output.faults);
  c.tick = match.state.tick - 1;
  c.event_count = to_c(match.output.events.size());
  match.output.for_each_event([&](const Event<>& /*event*/) { ++c.character_event_count; });
  c.projectile_count = to_c(count_in_flight(match.state.shared));
  c.player_slots = to_c(match.state.players.size());
  c.target_slots = to_c(match.state.targets.size());
  return c;
}

/// -1 if the attacker's kit has no such weapon.
inline std::int32_t weapon_slot_of(const HostMatch::State& state, const HostMatch::Config& config,
                                   const MatchEvent<>& event) {
  if (event.source == DamageSource::game || !is_player(state, event.attacker)) return -1;
  const std::size_t kit = state.players[slot_of(event.attacker)].body.kind;
  if (kit >= config.kits.size()) return -1;
  const auto& weapons = config.kits[kit].character.weapons;
  for (std::size_t slot = 0; slot < weapons.size(); ++slot) {
    if (weapons[slot].key == event.shot.weapon) return static_cast<std::int32_t>(slot);
  }
  return -1;
}

inline aimstep_match_event describe(const HostMatch::State& state, const HostMatch::Config& config,
                                    const MatchEvent<>& e) {
  aimstep_match_event c{};
  c.kind = to_c(e.kind);
  c.tick = e.tick;
  c.attacker = e.attacker;
  c.victim = e.victim;
  c.source = to_c(e.source);
  c.weapon = weapon_slot_of(state, config, e);
  describe_shot(c, e.shot);
  c.position = to_c(e.position);
  c.direction = to_c(e.direction);
  c.zone = e.zone;
  c.dealt = e.dealt;
  c.to_main = e.to_main;
  c.health = e.health;
  c.penetration = e.penetration;
  c.demolition = e.effects.demolition;
  c.stagger = e.effects.stagger;
  c.push = e.effects.push;
  c.element = to_c(e.effects.element);
  c.explosion = e.explosion;
  return c;
}

/// The id must be a player's or a target's.
inline aimstep_body describe_member(const HostMatch& match, EntityId id) {
  const MatchBody<>& body = *body_of(match.state, id);
  aimstep_body c{};
  c.slot = to_c(slot_of(id));
  if (is_player(match.state, id)) {
    const MatchPlayer<>& player = match.state.players[c.slot];
    c.death_tick = player.death_tick;
    c.rotation = to_c(yaw_rotation(player.character.yaw));
  } else {
    c.death_tick = match.state.targets[c.slot].death_tick;
    c.rotation = to_c(match.state.targets[c.slot].rotation);
  }
  c.alive = to_c(body.present);
  c.team = body.team;
  c.kind = body.kind;
  c.health = health_left(match.state, match.config, id);
  c.position = to_c(body.position);
  c.velocity = to_c(body.velocity);
  c.center = to_c(body.center());
  c.hitbox_count = body.present ? to_c(body.hitboxes.size()) : 0;
  return c;
}

/// Null unless that slot's player was stepped in the last tick.
inline const CharacterOutput<>* last_output(const HostMatch& match, std::size_t slot) {
  const auto& players = match.output.players;
  const bool stepped = slot < players.size() && players[slot].stepped && !match.has_left[slot];
  return stepped ? &players[slot].character : nullptr;
}

/// `out` is null for one that was not stepped.
inline aimstep_output describe_player(const CharacterOutput<>* out, const HostMatch::State& state,
                                      std::size_t slot) {
  if (out != nullptr) return describe(*out, state.tick - 1, state.players[slot].character);
  aimstep_output c{};
  c.id = player_id(slot);
  c.tick = state.tick - 1;
  return c;
}

static_assert(AIMSTEP_MATCH_EVENT_DUD == last_value<MatchEventKind>);
static_assert(AIMSTEP_SOURCE_GAME == last_value<DamageSource>);
static_assert(AIMSTEP_ELEMENT_GAS == last_value<DamageElement>);

}  // namespace aimstep::detail::c_api
