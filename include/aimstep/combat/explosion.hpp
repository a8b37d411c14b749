// Explosions: how a blast weakens with range, which zones of a body it reaches, and its push.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "aimstep/combat/hitbox.hpp"
#include "aimstep/core/random.hpp"
#include "aimstep/scene/query.hpp"

namespace aimstep {

template <class T = float>
struct ExplosionConfig {
  std::uint32_t number = 0;  ///< by which a round names it
  Real<T> inner_radius = 0;
  Real<T> outer_radius = 0;
  Real<T> stagger_radius = 0;  ///< where the push ends
  std::int32_t damage = 0;     ///< the game's durable damage: a blast deals only that (C)
  std::int32_t penetration = 0;
  HitEffects effects{};
  std::int32_t shrapnel_count = 0;
  std::uint32_t shrapnel_type = 0;  ///< the projectile type of each piece
  std::uint32_t arc_type = 0;       ///< of one arc that it sends at a target, or 0 for none
  Real<T> arc_distance = 10;

  Validation broken_rule() const {
    if (outer_radius >= inner_radius) return {};
    return ConfigError{"outer_radius", "must be at least inner_radius"};
  }

  template <class F>
  static constexpr void fields(F&& f) {
    using S = ExplosionConfig;
    const FieldInfo metres{"m", Evidence::ours, between(0, 1000)};
    f("number", &S::number);
    f("inner_radius", &S::inner_radius, metres);
    f("outer_radius", &S::outer_radius, metres);
    f("stagger_radius", &S::stagger_radius, metres);
    f("damage", &S::damage, {"hp", Evidence::ours, between(0, most_hit_points)});
    f("penetration", &S::penetration, {"", Evidence::ours, between(0, most_armour)});
    f("effects", &S::effects);
    f("shrapnel_count", &S::shrapnel_count, {"", Evidence::ours, between(0, 256)});
    f("shrapnel_type", &S::shrapnel_type);
    f("arc_type", &S::arc_type);
    f("arc_distance", &S::arc_distance, metres);
  }
};

template <class T = float>
struct BlastStrength {
  Real<T> strength = 0;
  std::int32_t penetration = 0;

  template <class F>
  static constexpr void fields(F&& f) {
    f("strength", &BlastStrength::strength, {"", Evidence::claimed});
    f("penetration", &BlastStrength::penetration, {"", Evidence::claimed});
  }
};

/// At `range` from its centre (C).
template <class T>
BlastStrength<T> blast_strength(const ExplosionConfig<T>& explosion, RealArg<T> range,
                                BlastCurve curve = BlastCurve::root) {
  const std::int32_t full = explosion.penetration;
  if (range <= explosion.inner_radius) return {1, full};
  if (range >= explosion.outer_radius) return {};
  const Real<T> x =
      (range - explosion.inner_radius) / (explosion.outer_radius - explosion.inner_radius);
  return {1 - (curve == BlastCurve::root ? sqrt(x) : x), full > 2 ? full - 1 : full};
}

/// What it would do to one zone, whose nearest point is at `range`.
template <class T>
ZoneWound blast_wound(const ExplosionConfig<T>& explosion, RealArg<T> range, std::uint8_t zone,
                      const HealthConfig<T>& config, const DamageRules<T>& rules = {}) {
  if (!admit(range) || config.zones.empty()) return rejected<ZoneWound>();
  const std::uint8_t index = config.known(zone);
  const ZoneConfig<T>& struck = config.zones[index];
  const BlastStrength<T> blast = blast_strength(explosion, range, rules.blast_curve);
  const std::int64_t parts =
      explosion.damage * detail::in_parts(struck.explosion_scale, 100) *
      detail::armour_factor(blast.penetration, struck.armour, rules.equal_armour);
  const std::int32_t dealt = detail::floored_product(Real<double>(parts) / 10000, blast.strength);
  return detail::wound_from(config, index, dealt, blast.penetration);
}

/// Where a blast is, and what hides a body from it.
template <class T = float>
struct BlastSite {
  Vec3<T> center{};  ///< keep it a little off the surface that it struck
  QueryFilter cover{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("center", &BlastSite::center, world_position);
    f("cover", &BlastSite::cover);
  }
};

namespace detail {

/// The nearest point within `reach` of the hitboxes that `counts` accepts. Beyond `clear_within`,
/// it must be in sight. A body that is half in a wall is reached by its centres too.
template <class T, class Hitboxes, class Scene, class Counts>
std::optional<Vec3<T>> nearest_exposed(const BlastSite<T>& site, Real<T> reach,
                                       Real<T> clear_within, const Hitboxes& hitboxes, Scene& scene,
                                       Faults& faults, const Counts& counts) {
  const auto sees = [&](const Vec3<T>& point) {
    return !checked_sweep(scene, Sweep<T>{site.center, point, site.cover}, faults).hit;
  };
  std::optional<Vec3<T>> nearest;
  for (const ZoneHitbox<T>& hitbox : hitboxes) {
    if (!counts(hitbox)) continue;
    const Vec3<T> point = hitbox.nearest_to(site.center);
    const Real<T> range = distance(point, site.center);
    if (nearest ? range >= reach : range > reach) continue;
    if (range > clear_within && !sees(point) && !sees(hitbox.center())) continue;
    nearest = point;
    reach = range;
  }
  return nearest;
}

}  // namespace detail

/// Calls `visit(wound, point)` for each zone of one body that the blast reaches. `hitboxes` is any
/// range of them, in the world. Zones that take no explosions leave it to the main zone, once (O).
template <class T, class Hitboxes, class Scene, class Visit>
Faults for_each_blast_wound(const ExplosionConfig<T>& explosion, BlastSite<T> site,
                            const Hitboxes& hitboxes, const HealthConfig<T>& config,
                            const DamageRules<T>& rules, Scene& scene, Visit&& visit) {
  Faults faults;
  faults.bad_input = !admit(site);
  for (std::uint8_t index = 0; index < config.zones.size() && !faults.bad_input; ++index) {
    const ZoneConfig<T>& zone = config.zones[index];
    if (index != main_zone && !zone.takes_explosions) continue;
    const auto counts = [&](const ZoneHitbox<T>& hitbox) {
      const std::uint8_t own = config.known(hitbox.zone);
      return (config.zones[own].takes_explosions ? own : main_zone) == index;
    };
    const Real<T> clear_within = zone.explosion_sight == BlastSight::none ? explosion.outer_radius
                                 : zone.explosion_sight == BlastSight::outer
                                     ? explosion.inner_radius
                                     : Real<T>(0);
    const std::optional<Vec3<T>> point = detail::nearest_exposed(
        site, explosion.outer_radius, clear_within, hitboxes, scene, faults, counts);
    if (point)
      visit(blast_wound(explosion, distance(*point, site.center), index, config, rules), *point);
  }
  return faults;
}

/// The push on a body at `range`, in points: whole within the inner radius, and falling evenly to
/// none at the stagger radius (O).
template <class T>
Real<T> blast_push(const ExplosionConfig<T>& explosion, RealArg<T> range) {
  if (range >= explosion.stagger_radius) return 0;
  if (range <= explosion.inner_radius) return explosion.effects.push;
  return explosion.effects.push * (explosion.stagger_radius - range) /
         (explosion.stagger_radius - explosion.inner_radius);
}

/// Uniform over the sphere (O). It takes two draws.
template <class T = float>
Vec3<T> shrapnel_direction(Random& random) {
  const Real<T> height = 2 * draw<T>(random) - 1;
  const SinCos<T> around = sin_cos(draw<T>(random) * two_pi);
  const Real<T> level = sqrt(1 - height * height);
  return {level * around.cos, level * around.sin, height};
}

}  // namespace aimstep
