// The pools in a match: what is set as a round leaves, and the landing of whatever ends in them.
#pragma once

#include <cstddef>

#include "aimstep/match/detail/rounds.hpp"

namespace aimstep::detail {

/// The sizes of the pools before anyone fires: what is launched then comes after these.
struct PoolMarks {
  std::size_t projectiles;
  std::size_t missiles;
  std::size_t arcs;
};

template <class Shared>
PoolMarks marks_of(const Shared& shared) {
  return {shared.projectiles.size(), shared.missiles.missiles.size(), shared.arcs.arcs.size()};
}

/// An arc that took the lowest id would always strike the same slots.
template <class T, class Size>
void prime_launched(const MatchTurn<T, Size>& turn, const PoolMarks& marks) {
  const auto set_fuse = [&](auto& round) {
    round.passage.unarmed =
        arming_distance(turn.payload_of(round.owner, round.shot.weapon), round.shot);
  };
  auto& projectiles = turn.state.shared.projectiles;
  auto& missiles = turn.state.shared.missiles.missiles;
  auto& arcs = turn.state.shared.arcs.arcs;
  for (std::size_t i = marks.projectiles; i < projectiles.size(); ++i)
    projectiles.with_row(i, set_fuse);
  for (std::size_t i = marks.missiles; i < missiles.size(); ++i) set_fuse(missiles[i]);
  for (std::size_t i = marks.arcs; i < arcs.size(); ++i) arcs[i].config.most_aligned = true;
}

template <class T, class Size>
void expire(const MatchTurn<T, Size>& turn, EntityId owner, const ShotInfo<T>& shot,
            const RoundPassage<T>& passage, const Vec3<T>& position) {
  const WeaponPayload<T>* payload = turn.payload_of(owner, shot.weapon);
  if (payload == nullptr) return;
  burst(turn, *payload, payload->round_of(shot.projectile_type).expiry_explosion, passage, owner,
        shot, position);
}

/// One that goes on moves again from the next tick.
template <class T, class Size>
void land_flown(const MatchTurn<T, Size>& turn,
                const ProjectileOutput<T, Size::projectiles>& flown) {
  for (const ProjectileHit<T>& hit : flown.hits) {
    Landing<T> landing{FiringPath::projectile, hit.impact, hit.flight.passage};
    const std::optional<Onward<T>> onward =
        land(turn, landing, !hit.started_inside || turn.living(hit.impact.root));
    if (!onward) continue;
    Projectile<T> flight = hit.flight;
    flight.position = flight.previous = onward->ray.origin;
    flight.velocity = onward->ray.direction * (hit.impact.speed * onward->speed_share);
    flight.passage = landing.passage;
    admit(flight);
    push_or_report(turn.state.shared.projectiles, flight, turn.out.faults);
  }
  for (const Projectile<T>& lost : flown.expired)
    expire(turn, lost.owner, lost.shot, lost.passage, lost.position);
}

/// The impacts are in the order of the events that end in one.
template <class T, class Size>
void land_flown(const MatchTurn<T, Size>& turn, const MissilePoolOutput<T, Size::few>& flown) {
  std::size_t next = 0;
  for (const MissileEvent<T>& event : flown.events) {
    if (event.phase == MissilePhase::expired) {
      expire(turn, event.owner, event.shot, event.passage, event.position);
    } else if (has_ended(event.phase) && next < flown.impacts.size()) {
      Landing<T> landing{FiringPath::homing, flown.impacts[next++], event.passage};
      land(turn, landing);
    }
  }
}

template <class T, class Size, class Impacts>
void land_each(const MatchTurn<T, Size>& turn, FiringPath path, const Impacts& impacts) {
  for (const Impact<T>& impact : impacts) {
    Landing<T> landing{path, impact};
    land(turn, landing);
  }
}

template <class T, class Size>
void land_flown(const MatchTurn<T, Size>& turn, const SprayOutput<T, Size::particles>& flown) {
  land_each(turn, FiringPath::spray, flown.impacts);
}

template <class T, class Size>
void land_flown(const MatchTurn<T, Size>& turn, const ArcPoolOutput<T, Size::few>& flown) {
  land_each(turn, FiringPath::arc, flown.impacts);
}

template <class T, class Size>
void fly_pools(const MatchTurn<T, Size>& turn) {
  MatchScene<T> for_flame = turn.scene;
  for_flame.whole_bodies = true;
  step_pools(turn.state.shared, turn.config.spray, turn.tick, turn.scene, for_flame,
             turn.out.shared, [&](const auto& flown) { land_flown(turn, flown); });
  turn.out.faults |= turn.out.shared.faults;
}

}  // namespace aimstep::detail
