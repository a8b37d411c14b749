// An explosion among the bodies: its wounds, its push, and the shrapnel or the arc that it sends.
#pragma once

#include <cstddef>
#include <cstdint>

#include "aimstep/match/detail/wounds.hpp"
#include "aimstep/projectile/arc.hpp"

namespace aimstep::detail {

/// An id that nothing has. A round that passes through it can hit even its owner.
inline constexpr EntityId nobody = first_match_id - 1;

template <class T>
BodyHitboxes<T> hitboxes_in_world(const MatchBody<T>& body) {
  BodyHitboxes<T> placed;
  for (std::size_t i = 0; i < body.hitboxes.size(); ++i)
    (void)placed.push_back(body.hitbox_in_world(i));
  return placed;
}

/// Each hitbox moves to where the scene has it. A scene gives no direction, so that stays.
template <class T, class Size>
MatchBody<T> as_the_scene_has(const MatchTurn<T, Size>& turn, EntityId id, MatchBody<T> body) {
  for (std::size_t i = 0; i < body.hitboxes.size(); ++i) {
    const Location<T> seen = checked_locate<T>(turn.scene, hitbox_id(id, i), turn.out.faults);
    if (!seen.found) continue;
    ZoneHitbox<T>& hitbox = body.hitboxes[i];
    const Vec3<T> shift = seen.position - (body.position + hitbox.center());
    hitbox.from += shift;
    hitbox.to += shift;
  }
  return body;
}

/// Calls `visit(id, body, seen)` on the bodies that may be within `reach`. Where the scene answers
/// for the bodies, `seen` is where the asker's rounds meet that one.
template <class T, class Size, class Visit>
void for_each_in_blast(const MatchTurn<T, Size>& turn, const Vec3<T>& center, Real<T> reach,
                       const Visit& visit) {
  if (turn.scene.adds_bodies) {
    return for_each_body(turn.state, [&](EntityId id, MatchBody<T>& body) {
      if (distance(body.center(), center) <= reach + body.reach) visit(id, body, body);
    });
  }
  BoundedArray<EntityId, Size::players + Size::targets> reached;
  const Overlap<T> ball{center, reach, {turn.config.rules.body_layers}};
  checked_overlap(turn.scene, ball, turn.out.faults, [&](const Collider<T>& part) {
    if (turn.living(part.root) != nullptr && !lists_root(reached, part.root))
      (void)reached.push_back(part.root);
  });
  for_each_body(turn.state, [&](EntityId id, MatchBody<T>& body) {
    if (lists_root(reached, id)) visit(id, body, as_the_scene_has(turn, id, body));
  });
}

/// Away from the blast and upward, if any part of the player is in its sight (O).
template <class T, class Size>
void throw_player(const MatchTurn<T, Size>& turn, MatchPlayer<T>& player,
                  const ExplosionConfig<T>& explosion, const BlastSite<T>& site,
                  const Vec3<T>& body_center, const BodyHitboxes<T>& hitboxes) {
  if (explosion.effects.push == 0) return;
  const std::optional<Vec3<T>> point =
      nearest_exposed(site, explosion.stagger_radius, Real<T>(0), hitboxes, turn.scene,
                      turn.out.faults, [](const ZoneHitbox<T>& /*any*/) { return true; });
  if (!point) return;
  const MatchRules<T>& rules = turn.config.rules;
  const Vec3<T> away = normalize_or(body_center - site.center, Vec3<T>::up());
  const Real<T> speed = blast_push(explosion, distance(*point, site.center)) * rules.push_speed;
  player.thrown += normalize_or(away + Vec3<T>::up() * rules.push_lift, away) * speed;
  admit(player.thrown);
}

/// A round's blast meets the bodies as the round did. The game's own meets them as they are now.
template <class T, class Size>
void blast_bodies(const MatchTurn<T, Size>& turn, const ExplosionConfig<T>& explosion,
                  MatchEvent<T> event) {
  const BlastSite<T> site{event.position, {turn.config.rules.blast_cover}};
  const auto blast = [&](EntityId id, MatchBody<T>& body, const MatchBody<T>& seen) {
    if (!turn.may_hurt(event.attacker, body)) return;
    const BodyHitboxes<T> hitboxes = hitboxes_in_world(seen);
    event.victim = id;
    const Faults faults = for_each_blast_wound(
        explosion, site, hitboxes, health_config(turn.config, id, body), turn.config.damage,
        turn.scene, [&](const ZoneWound& wound, const Vec3<T>& point) {
          event.position = point;
          event.direction = normalize_or(point - site.center, Vec3<T>::up());
          wound_body(turn, body, wound, event);
        });
    turn.out.faults |= faults;
    if (id < target_id(0)) {
      throw_player(turn, turn.state.players[body_number(id)], explosion, site, seen.center(),
                   hitboxes);
    }
  };
  turn.scene.ask_for(event.shot.weapon == hazard_key ? no_entity : event.attacker);
  for_each_in_blast(turn, site.center, maximum(explosion.outer_radius, explosion.stagger_radius),
                    blast);
}

template <class T, class Size>
void send_shrapnel(const MatchTurn<T, Size>& turn, const OtherRound<T>& piece, std::int32_t count,
                   const MatchEvent<T>& blast) {
  auto& pool = turn.state.shared.projectiles;
  const ShotLayers layers{turn.config.rules.blast_cover, turn.config.rules.body_layers};
  const std::uint32_t type = piece.round.projectile_type;
  Random random = make_stream(turn.state.seed, Stream::shrapnel, turn.state.draws++);
  for (; count > 0; --count) {
    const Ray<T> ray{blast.position, shrapnel_direction<T>(random)};
    const ShotInfo<T> shot{blast.shot.weapon, blast.shot.sequence, type};
    const Refusal refusal = launch(pool, piece.ballistics, ray, blast.attacker, type, shot, layers);
    turn.out.faults.out_of_capacity |= refusal == Refusal::pool_full;
    if (refusal != Refusal::none) return;
    pool.with_row(pool.size() - 1, [&](Projectile<T>& sent) {
      sent.passage = {piece.round.arming_distance, nobody};
    });
  }
}

/// It seeks in every direction, as do its hops.
template <class T, class Size>
void send_blast_arc(const MatchTurn<T, Size>& turn, const ExplosionConfig<T>& explosion,
                    const MatchEvent<T>& blast) {
  ArcConfig<T> config;
  config.distance = explosion.arc_distance;
  config.most_aligned = true;
  config.first = config.chain = {360, explosion.arc_distance};
  ArcLaunch<T> bolt;
  bolt.ray = {blast.position, Vec3<T>::up()};
  bolt.owner = blast.attacker;
  bolt.sequence = blast.shot.sequence;
  bolt.shot = {blast.shot.weapon, blast.shot.sequence, explosion.arc_type};
  bolt.layers = {turn.config.rules.blast_cover, turn.config.rules.body_layers};
  const Refusal refusal = launch_arc(turn.state.shared.arcs, config, bolt);
  turn.out.faults.out_of_capacity |= refusal == Refusal::pool_full;
}

/// False if the payload has no such explosion. A charge does not scale it (O).
template <class T, class Size>
bool explode(const MatchTurn<T, Size>& turn, const WeaponPayload<T>& payload, std::uint32_t number,
             EntityId attacker, const ShotInfo<T>& shot, const Vec3<T>& center) {
  const ExplosionConfig<T>* explosion = payload.explosion(number);
  if (explosion == nullptr) return false;
  MatchEvent<T> event = turn.cause(DamageSource::explosion, attacker, shot, center);
  event.effects = explosion->effects;
  event.explosion = number;
  turn.report(MatchEventKind::explosion, event);
  blast_bodies(turn, *explosion, event);
  if (const OtherRound<T>* piece = payload.other(explosion->shrapnel_type)) {
    send_shrapnel(turn, *piece, explosion->shrapnel_count, event);
  }
  if (explosion->arc_type != 0) send_blast_arc(turn, *explosion, event);
  return true;
}

}  // namespace aimstep::detail
