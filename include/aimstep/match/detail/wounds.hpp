// Who may hurt whom, the wounds themselves, and who is credited with a death.
#pragma once

#include <cstddef>
#include <cstdint>

#include "aimstep/match/detail/scene.hpp"
#include "aimstep/match/tick_parts.hpp"

namespace aimstep::detail {

/// What the parts of one tick of a match share.
template <class T, class Size>
struct MatchTurn {
  using Scalar = T;

  MatchState<T, Size>& state;
  const MatchConfig<T, Size>& config;
  MatchOutput<T, Size>& out;
  MatchScene<T>& scene;
  Tick tick;

  /// An event of this tick, with its cause.
  MatchEvent<T> cause(DamageSource source, EntityId attacker, const ShotInfo<T>& shot,
                      const Vec3<T>& position) const {
    return {tick.index, MatchEventKind::damage, source, attacker, no_entity, shot, position};
  }

  void report(MatchEventKind kind, MatchEvent<T> event) const {
    event.kind = kind;
    settle(event);
    push_or_report(out.events, event, out.faults);
  }

  /// Null for one that is not present.
  MatchBody<T>* living(EntityId id) const {
    MatchBody<T>* body = find_body(state, id);
    return body != nullptr && body->present ? body : nullptr;
  }

  /// Null if the owner has gone, or its kit no longer has the weapon.
  const WeaponConfig<T>* weapon_of(EntityId owner, WeaponKey key) const {
    const std::size_t slot = body_number(owner);
    if (slot >= state.players.size() || !state.players[slot].joined) return nullptr;
    for (const WeaponConfig<T>& weapon :
         config.kits[state.players[slot].body.kind].character.weapons) {
      if (weapon.key == key) return &weapon;
    }
    return nullptr;
  }

  const WeaponPayload<T>* payload_of(EntityId owner, WeaponKey key) const {
    if (key == hazard_key) return &config.hazards;
    const WeaponConfig<T>* weapon = weapon_of(owner, key);
    return weapon != nullptr ? &weapon->payload : nullptr;
  }

  /// Anyone may hurt themselves.
  bool may_hurt(EntityId attacker, const MatchBody<T>& victim) const {
    const MatchBody<T>* from = find_body(state, attacker);
    return config.rules.friendly_fire || from == nullptr || from == &victim ||
           !are_friends(*from, victim);
  }
};

/// Breaks a tie between two attackers by their seeds and the tick, never by their slots.
template <class T, class Size>
std::uint64_t lot_of(const MatchTurn<T, Size>& turn, EntityId attacker) {
  const std::size_t slot = body_number(attacker);
  if (slot >= turn.state.players.size()) return 0;
  return mix_bits(turn.state.players[slot].character.seed ^
                  mix_bits(static_cast<std::uint64_t>(turn.tick.index)));
}

template <class T, class Size>
void note_wound(const MatchTurn<T, Size>& turn, LastWound& last, const MatchEvent<T>& event) {
  const LastWound wound{turn.tick.index, std::max<std::int32_t>(event.dealt, event.to_main),
                        event.attacker, event.shot.weapon, event.source};
  const bool greater = wound.points != last.points
                           ? wound.points > last.points
                           : lot_of(turn, wound.attacker) > lot_of(turn, last.attacker);
  if (wound.points > 0 && (last.tick != wound.tick || greater)) last = wound;
}

template <class T, class Size>
void report_destroyed(const MatchTurn<T, Size>& turn, const MatchEvent<T>& cause,
                      std::uint32_t zones) {
  for (std::uint8_t zone = 1; zone < max_zones && zones > 1; ++zone) {
    if ((zones >> zone & 1U) == 0) continue;
    MatchEvent<T> event = turn.cause(cause.source, cause.attacker, cause.shot, cause.position);
    event.victim = cause.victim;
    event.zone = zone;
    turn.report(MatchEventKind::zone_destroyed, event);
  }
}

/// `event` has the cause and the victim. A body that this kills stays until the tick ends.
template <class T, class Size>
void wound_body(const MatchTurn<T, Size>& turn, MatchBody<T>& body, ZoneWound wound,
                MatchEvent<T> event) {
  if (body.invulnerable) wound.dealt = wound.to_main = 0;
  const HealthOutput done =
      inflict(body.health, health_config(turn.config, event.victim, body), wound);
  event.zone = wound.zone;
  event.dealt = wound.dealt;
  event.to_main = done.to_main;
  event.health = done.health;
  event.penetration = wound.penetration;
  note_wound(turn, body.last_wound, event);
  turn.report(MatchEventKind::damage, event);
  report_destroyed(turn, event, done.destroyed);
}

/// An event that is laid to the body's last wound.
template <class T, class Size>
MatchEvent<T> after_last_wound(const MatchTurn<T, Size>& turn, EntityId id,
                               const MatchBody<T>& body) {
  const LastWound& last = body.last_wound;
  MatchEvent<T> event = turn.cause(last.source, last.attacker, {last.weapon}, body.center());
  event.victim = id;
  return event;
}

/// Heals and bleeds everyone, and then does the game's own harm.
template <class T, class Size>
void tend_bodies(const MatchTurn<T, Size>& turn, const MatchOrders<T, Size>& orders) {
  const auto is_usable = [&](const MatchHealthChange& change) {
    return find_body(turn.state, change.body) != nullptr && !validate(change);
  };
  for_each_body(turn.state, [&](EntityId id, MatchBody<T>& body) {
    if (body.health.lost.empty()) return;
    HealthInput help;
    for (const MatchHealthChange& change : orders.health) {
      if (change.body != id || !is_usable(change)) continue;
      help.heal = hit_points(std::int64_t{help.heal} + change.heal);
    }
    const HealthOutput done =
        step(body.health, health_config(turn.config, id, body), help, turn.tick);
    if (done.to_main == 0 && done.destroyed == 0) return;
    body.last_wound.source = DamageSource::bleeding;
    MatchEvent<T> event = after_last_wound(turn, id, body);
    event.dealt = event.to_main = done.to_main;
    event.health = done.health;
    if (done.to_main > 0) turn.report(MatchEventKind::damage, event);
    report_destroyed(turn, event, done.destroyed);
  });
  for (const MatchHealthChange& change : orders.health) {
    turn.out.faults.bad_input |= !is_usable(change);
    MatchBody<T>* body = turn.living(change.body);
    if (body == nullptr || change.harm == 0 || !is_usable(change)) continue;
    MatchEvent<T> event = turn.cause(DamageSource::game, change.attacker, {}, body->center());
    event.victim = body_id_of(change.body);
    wound_body(turn, *body, {main_zone, change.harm, change.harm}, event);
  }
}

/// After every wound of the tick, so that two who kill each other both die.
template <class T, class Size>
void take_the_dead(const MatchTurn<T, Size>& turn) {
  for_each_body(turn.state, [&](EntityId id, MatchBody<T>& body) {
    if (!body.health.dead) return;
    turn.report(MatchEventKind::died, after_last_wound(turn, id, body));
    body.present = false;
    const std::size_t number = body_number(id);
    (number < max_match_bodies ? turn.state.players[number].death_tick
                               : turn.state.targets[number - max_match_bodies].death_tick) =
        turn.tick.index;
  });
}

}  // namespace aimstep::detail
