// One character just after a tick, alone or in a match: all that its trace and its plots read.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "cli/scenario/scenario.hpp"
#include "cli/scenario/scenario_scene.hpp"
#include "cli/scenario/tally.hpp"

namespace aimstep::tool {

/// What is a character's own, out of all that the pools hold and report.
template <class T>
struct CharacterLog {
  Tally tally;
  std::vector<Event<T>> events;  ///< this and the rest: of the last tick
  std::vector<Projectile<T>> projectiles;
  std::vector<Vec3<T>> particles;
  std::vector<Missile<T>> missiles;
  std::size_t arcs = 0;

  void forget_tick() {
    events.clear();
    projectiles.clear();
    particles.clear();
    missiles.clear();
    arcs = 0;
  }
};

/// Hands a tick's events, and what is in flight, to `log_of(owner)`.
template <class Shared, class Output, class LogOf>
void share_out(const Shared& shared, const Output& output, const LogOf& log_of) {
  output.for_each_event([&](const auto& event) { log_of(event.owner)->events.push_back(event); });
  for (std::size_t i = 0; i < shared.projectiles.size(); ++i) {
    const auto projectile = shared.projectiles.get(i);
    log_of(projectile.owner)->projectiles.push_back(projectile);
  }
  for (std::size_t i = 0; i < shared.spray.size(); ++i) {
    const auto particle = shared.spray.get(i);
    log_of(particle.owner)->particles.push_back(particle.position);
  }
  for (const auto& missile : shared.missiles.missiles) {
    log_of(missile.owner)->missiles.push_back(missile);
  }
  for (const auto& arc : shared.arcs.arcs) {
    ++log_of(arc.end.owner)->arcs;
  }
}

template <class T>
struct CharacterMoment {
  std::int64_t tick;
  const Scenario<T>& scenario;
  const ScenarioScene<T>& scene;
  const CharacterConfig<T>& config;
  const CharacterState<T>& state;
  const CharacterOutput<T>& out;
  const Transform<T>* pose;  ///< solved, in component space
  const CharacterLog<T>& log;

  const Tally& tally = log.tally;
  std::uint8_t slot = state.firing.slot;
  const WeaponConfig<T>& weapon = config.weapons[slot];
  double seconds = scenario.seconds(tick + 1);

  /// A spray's is its fuel.
  bool has_magazine() const {
    const bool burns_fuel = weapon.path == FiringPath::spray && weapon.spray.fuel_per_particle > 0;
    const AmmunitionConfig<T>& supply = weapon.fire.ammunition;
    return (!is_continuous(weapon.path) || burns_fuel) &&
           (supply.feed == AmmunitionFeed::backpack ? supply.spare_max >= 0
                                                    : weapon.fire.magazine_size > 0);
  }
  std::int32_t rounds() const {
    return is_continuous(weapon.path) ? out.firing.ammunition.rounds : out.firing.fire.rounds;
  }

  /// A heat sink and a wind-up take the place of a laser's own heat and warm-up.
  Real<T> heat() const {
    return weapon.heat.enabled ? out.firing.heat.heat : out.firing.laser.heat;
  }
  Real<T> heat_limit() const {
    return weapon.heat.enabled ? weapon.heat.limit : weapon.laser.heat_limit;
  }
  Real<T> warmup() const {
    return weapon.wind_up.enabled ? out.firing.wind_up.progress * 100 : out.firing.laser.warmup;
  }
  Real<T> full_warmup() const {
    return weapon.wind_up.enabled ? Real<T>(100) : weapon.laser.warmup_threshold;
  }

  /// The worse of the two hands.
  Real<T> grip_error() const {
    return maximum(out.upper_body.left_grip_error, out.upper_body.right_grip_error);
  }
};

/// A match's bodies count as targets.
template <class T>
bool is_target_hit(const Event<T>& event) {
  return event.kind == EventKind::hit &&
         ((event.layers & layer::target) != 0 || event.root >= first_match_id);
}

template <class T>
void add_to_tally(Tally& tally, const CharacterMoment<T>& moment) {
  const auto note = [&](Peak& peak, Real<T> value) {
    if (std::abs(value.raw()) > std::abs(peak.value)) peak = {value.raw(), moment.tick};
  };
  const CharacterOutput<T>& out = moment.out;
  ++tally.ticks;
  note(tally.lag_deg, degrees(out.follow.lag));
  note(tally.climb_deg, degrees(out.recoil.climb.y));
  note(tally.drift_deg, degrees(out.recoil.drift.y));
  if (out.posed && out.grip_weight >= 1) {
    ++tally.gripped_ticks;
    note(tally.grip_error_m, moment.grip_error());
    note(tally.muzzle_miss_m, out.upper_body.muzzle_miss);
  }
  for (const Event<T>& event : moment.log.events) {
    ++tally.events[{event.kind, detail_name(event)}];
    tally.shots += event.kind == EventKind::shot ? 1 : 0;
    if (!is_target_hit(event)) continue;
    ++tally.hits;
    ++tally.hits_on[event.root != no_entity ? event.root : event.entity];
  }
}

}  // namespace aimstep::tool
