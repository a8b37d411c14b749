// What becomes of each thing that was fired: it wounds, and then stops, explodes or flies on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "aimstep/match/detail/blasts.hpp"

namespace aimstep::detail {

/// Just off the surface: where a ricochet starts.
template <class T>
Vec3<T> off_the_surface(const Impact<T>& impact) {
  return impact.point + impact.normal * 0.005;
}

/// Back along the flight too, which is known to be free: a missile's arrival may have no true
/// normal.
template <class T>
Vec3<T> blast_center(const Impact<T>& impact) {
  return off_the_surface(impact) - impact.direction * 0.05;
}

/// One arrival of a round, with what it has been through.
template <class T>
struct Landing {
  FiringPath path;
  Impact<T> impact;
  RoundPassage<T> passage{};
};

/// The rest of a flight.
template <class T>
struct Onward {
  Ray<T> ray;
  Real<T> speed_share;
};

template <class T>
std::uint8_t zone_struck(const MatchBody<T>& body, const Impact<T>& impact) {
  const std::size_t index = hitbox_index(impact.entity);
  return index < body.hitboxes.size() ? body.hitboxes[index].zone
                                      : static_cast<std::uint8_t>(impact.surface);
}

/// A missile that bursts beside its target has met no surface, and counts as head on.
template <class T>
Real<T> landing_angle_deg(const Landing<T>& landing, const MatchBody<T>* body) {
  const Impact<T>& impact = landing.impact;
  const std::size_t index = hitbox_index(impact.entity);
  if (landing.path == FiringPath::homing && body != nullptr && index < body->hitboxes.size() &&
      distance(body->hitbox_in_world(index).nearest_to(impact.point), impact.point) > 0.02) {
    return 0;
  }
  return incidence_deg(impact.direction, impact.normal);
}

template <class T, class Size>
MatchEvent<T> landing_event(const MatchTurn<T, Size>& turn, const Landing<T>& landing) {
  const Impact<T>& impact = landing.impact;
  MatchEvent<T> event =
      turn.cause(static_cast<DamageSource>(landing.path), impact.owner, impact.shot, impact.point);
  event.direction = impact.direction;
  if (turn.living(impact.root) != nullptr) event.victim = impact.root;
  return event;
}

/// Nothing if it met no body that it may hurt. A beam's damage is per second.
template <class T, class Size>
std::optional<ZoneWound> wound_struck(const MatchTurn<T, Size>& turn, const Landing<T>& landing,
                                      const RoundConfig<T>& round, Real<T> angle_deg, bool beam) {
  const Impact<T>& impact = landing.impact;
  MatchBody<T>* body = turn.living(impact.root);
  if (body == nullptr || !turn.may_hurt(impact.owner, *body)) return std::nullopt;
  ZoneHit<T> struck;
  struck.hit = charged_damage(round.hit, impact.shot);
  struck.zone = zone_struck(*body, impact);
  struck.fraction = impact.damage_fraction;
  struck.angle_deg = angle_deg;
  struck.penetration_spent = hit_points(landing.passage.penetration_spent);
  const ZoneWound wound =
      wound_of(struck, health_config(turn.config, impact.root, *body), turn.config.damage);
  MatchEvent<T> event = landing_event(turn, landing);
  event.effects = round.hit.effects;
  wound_body(turn, *body, beam ? part_in_tick(wound, turn.tick) : wound, event);
  return wound;
}

/// False if the round has no such explosion. One that is not yet armed is a dud.
template <class T, class Size>
bool burst(const MatchTurn<T, Size>& turn, const WeaponPayload<T>& payload, std::uint32_t number,
           const RoundPassage<T>& passage, EntityId owner, const ShotInfo<T>& shot,
           const Vec3<T>& center) {
  if (number == 0) return false;
  if (passage.unarmed <= 0) return explode(turn, payload, number, owner, shot, center);
  turn.report(MatchEventKind::dud, turn.cause(DamageSource::explosion, owner, shot, center));
  return true;
}

/// A bounce comes before an explosion, and that before passing through (O). Only what `flies` can
/// go on, and then `landing.passage` is brought up to date.
template <class T, class Size>
std::optional<Onward<T>> land(const MatchTurn<T, Size>& turn, Landing<T>& landing,
                              bool flies = false) {
  const Impact<T>& impact = landing.impact;
  const WeaponPayload<T>* payload = turn.payload_of(impact.owner, impact.shot.weapon);
  if (payload == nullptr) return std::nullopt;
  const RoundConfig<T>& round = payload->round_of(impact.shot.projectile_type);
  const MatchBody<T>* body = turn.living(impact.root);
  const Real<T> angle_deg = landing_angle_deg(landing, body);
  const std::optional<ZoneWound> wound = wound_struck(turn, landing, round, angle_deg, false);
  const ZoneConfig<T>* zone =
      wound ? &health_config(turn.config, impact.root, *body).zones[wound->zone] : nullptr;

  RoundPassage<T>& passage = landing.passage;
  MatchEvent<T> event = landing_event(turn, landing);
  const bool hard = body == nullptr || (wound && wound->penetration < zone->armour);
  if (flies && hard && ricochets(round, angle_deg, impact.speed, hit_points(passage.ricochets))) {
    ++passage.ricochets;
    passage.passed = body != nullptr ? impact.root : nobody;
    event.direction = ricochet_direction(impact.direction, impact.normal);
    turn.report(MatchEventKind::ricochet, event);
    return Onward<T>{{off_the_surface(impact), event.direction}, 1};
  }
  if (burst(turn, *payload, round.impact_explosion, passage, impact.owner, impact.shot,
            blast_center(impact)) ||
      !flies || !wound || !passes_through(round, wound->penetration, *zone)) {
    return std::nullopt;
  }
  passage.penetration_spent += static_cast<std::uint32_t>(pass_through_cost(*zone));
  passage.passed = impact.root;
  turn.report(MatchEventKind::passed_through, event);
  return Onward<T>{{impact.point, impact.direction}, 1 - round.penetration_slowdown};
}

template <class T>
Real<T> arming_distance(const WeaponPayload<T>* payload, const ShotInfo<T>& shot) {
  return payload != nullptr ? payload->round_of(shot.projectile_type).arming_distance : Real<T>(0);
}

/// A hitscan goes on at once, as more rays. Their hits join the pools' events.
template <class T, class Size>
void land_hitscan(const MatchTurn<T, Size>& turn, Landing<T> landing, const WeaponConfig<T>& weapon,
                  Real<T> flown) {
  const ShotInfo<T> shot = landing.impact.shot;
  const OtherRound<T>* other = weapon.payload.other(shot.projectile_type);
  BallisticsConfig<T> flight = other != nullptr ? other->ballistics : weapon.ballistics;
  const Real<T> launch_speed = flight.speed * shot.charge_factors[0];
  flight.speed = weapon.has_ballistics ? landing.impact.speed : launch_speed;
  flight.substeps = static_cast<std::uint32_t>(std::min<std::int64_t>(
      std::max<std::int64_t>(flight.substeps, ballistic_substeps_needed(flight)),
      max_ballistic_substeps));

  while (const std::optional<Onward<T>> onward = land(turn, landing, true)) {
    const Real<T> left = maximum(weapon.hitscan.range - flown, 0);
    const QueryFilter filter{weapon.layers.shootable(), landing.passage.passed};
    turn.scene.ask_for(landing.impact.owner);
    const SceneHit<T> hit = checked_sweep(
        turn.scene, Sweep<T>{onward->ray.origin, onward->ray.at(left), filter}, turn.out.faults);
    if (!hit.hit) return;
    flown += left * hit.fraction;
    landing.passage.fly(left * hit.fraction);
    flight.speed *= onward->speed_share;
    if (weapon.has_ballistics) flight.speed = ballistic_falloff(flight, left * hit.fraction).speed;

    Impact<T>& impact = landing.impact =
        impact_of(landing.impact.owner, hit, onward->ray.direction, shot);
    if (weapon.has_ballistics) impact.speed = flight.speed;
    impact.damage_fraction = ballistic_damage_fraction(flight.speed, launch_speed);
    auto& shared = turn.out.shared;
    const EventSink<decltype(shared.events)> sink{shared.events, shared.faults, turn.tick.index,
                                                  no_entity};
    sink.add_hit(FiringPath::hitscan, impact);
  }
}

template <class T>
Impact<T> impact_in(const Event<T>& hit) {
  return {hit.owner, hit.entity, hit.layers,    hit.position, hit.vector, hit.speed,
          hit.value, hit.root,   hit.direction, hit.shot,     hit.surface};
}

/// What arrived in the tick that it was fired in: rays, a beam, a game's own paths, an overload.
template <class T, class Size>
void land_at_once(const MatchTurn<T, Size>& turn, const CharacterOutput<T>& fired) {
  for (const Event<T>& event : fired.events) {
    if (event.kind != EventKind::hit && event.kind != EventKind::overloaded) continue;
    const WeaponConfig<T>* weapon = turn.weapon_of(event.owner, event.shot.weapon);
    if (weapon == nullptr) continue;
    if (event.kind == EventKind::overloaded) {
      explode(turn, weapon->payload, weapon->payload.overload_explosion, event.owner, event.shot,
              event.position);
      continue;
    }
    const Real<T> flown = distance(fired.firing.muzzle.shot.origin, event.position);
    Landing<T> landing{
        weapon->path, impact_in(event), {arming_distance(&weapon->payload, event.shot)}};
    landing.passage.fly(flown);
    if (weapon->own_path != 0) {
      land(turn, landing);
    } else if (weapon->path == FiringPath::hitscan) {
      land_hitscan(turn, landing, *weapon, flown);
    }
  }
  const LaserOutput<T>& laser = fired.firing.laser;
  if (!laser.beam || !laser.hit) return;
  const Impact<T>& spot = laser.impact;
  if (const WeaponPayload<T>* payload = turn.payload_of(spot.owner, spot.shot.weapon)) {
    wound_struck(turn, {FiringPath::laser, spot}, payload->round_of(spot.shot.projectile_type),
                 incidence_deg(spot.direction, spot.normal), true);
  }
}

}  // namespace aimstep::detail
