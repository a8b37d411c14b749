// The zones of something that can be hurt, and what a hit on one of them is worth.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "aimstep/combat/hit.hpp"
#include "aimstep/core/blend.hpp"
#include "aimstep/core/bounded_array.hpp"
#include "aimstep/core/faults.hpp"
#include "aimstep/core/validate.hpp"

namespace aimstep {

inline constexpr std::size_t max_zones = 32;
inline constexpr std::uint8_t main_zone = 0;

/// Where a blast needs a clear line to a zone.
enum class BlastSight : std::uint8_t { none, outer, all };
constexpr auto enum_names(BlastSight /*tag*/) {
  return std::array{"none", "outer", "all"};
}

template <class T = float>
struct ZoneConfig {
  std::int32_t health = 0;        ///< with none, it only passes damage on (O)
  std::int32_t constitution = 0;  ///< a second pool, entered at zero health
  Real<T> bleed_rate = 0;         ///< drains that pool
  std::int32_t armour = 0;
  bool angle_check = true;  ///< without it, every hit has the penetration of the first band
  Real<T> durable_share = 0;
  Real<T> main_share = 1;
  bool main_share_capped = false;  ///< it passes on no more than it has left
  bool fatal = false;              ///< this and the next: once it is destroyed
  bool downs = false;              ///< empties main health, which starts the main constitution
  bool immortal = false;
  bool takes_explosions = false;  ///< if not, it leaves them to the main zone
  Real<T> explosion_scale = 1;
  BlastSight explosion_sight = BlastSight::outer;
  bool head = false;  ///< light armour does not raise its damage (M)

  std::int32_t both_pools() const { return health + constitution; }

  template <class F>
  static constexpr void fields(F&& f) {
    using S = ZoneConfig;
    const FieldInfo points{"hp", Evidence::ours, between(0, most_hit_points)};
    f("health", &S::health, points);
    f("constitution", &S::constitution, points);
    f("bleed_rate", &S::bleed_rate, {"hp/s", Evidence::ours, between(0, 10000)});
    f("armour", &S::armour, {"", Evidence::ours, between(0, most_armour)});
    f("angle_check", &S::angle_check);
    f("durable_share", &S::durable_share, {"", Evidence::ours, between(0, 1)});
    f("main_share", &S::main_share, {"", Evidence::ours, between(0, 100)});
    f("main_share_capped", &S::main_share_capped);
    f("fatal", &S::fatal);
    f("downs", &S::downs);
    f("immortal", &S::immortal);
    f("takes_explosions", &S::takes_explosions);
    f("explosion_scale", &S::explosion_scale, {"", Evidence::ours, between(0, 100)});
    f("explosion_sight", &S::explosion_sight);
    f("head", &S::head);
  }
};

template <class T = float>
struct HealthConfig {
  BoundedArray<ZoneConfig<T>, max_zones> zones{ZoneConfig<T>{100}};  ///< the main zone is first
  Real<T> rating_factor = 1;  ///< multiplies all damage; see `armour_rating_factor`

  /// A hit on no zone is one on the main zone (D).
  std::uint8_t known(std::size_t zone) const {
    return zone < zones.size() ? static_cast<std::uint8_t>(zone) : main_zone;
  }

  Validation broken_rule() const {
    if (zones.empty()) return ConfigError{"zones", "needs at least the main zone"};
    if (zones[main_zone].health <= 0) return ConfigError{"zones[0].health", "must be above 0"};
    return {};
  }

  template <class F>
  static constexpr void fields(F&& f) {
    f("zones", &HealthConfig::zones);
    f("rating_factor", &HealthConfig::rating_factor, {"", Evidence::ours, between(0, 10)});
  }
};

/// For a player's armour rating: M at 50, 100, 150 and 200, in May 2024. Straight between those,
/// and level beyond them (O).
template <class T>
Real<T> armour_rating_factor(Real<T> rating) {
  const std::array<Real<T>, 4> measured{1.33, 1, 0.8, 0.67};
  const Real<T> place = clamp(rating / 50 - 1, 0, 3);
  const std::size_t below = place < 1 ? 0 : place < 2 ? 1 : 2;
  return lerp(measured[below], measured[below + 1], place - static_cast<int>(below));
}

/// Damage on its way to a zone.
struct ZoneWound {
  std::uint8_t zone = main_zone;
  std::int32_t dealt = 0;        ///< to the zone
  std::int32_t to_main = 0;      ///< before the zone's cap
  std::int32_t penetration = 0;  ///< that met the armour
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("zone", &ZoneWound::zone);
    f("dealt", &ZoneWound::dealt, {"hp"});
    f("to_main", &ZoneWound::to_main, {"hp"});
    f("penetration", &ZoneWound::penetration);
    f("faults", &ZoneWound::faults);
  }
};

namespace detail {

/// `points` times a share and the zone's rating, floored once: that fits the readings best (O).
template <class T>
std::int32_t rated(const HealthConfig<T>& config, const ZoneConfig<T>& zone, std::int32_t points,
                   Real<T> share) {
  const Real<T> rating = zone.head ? minimum(config.rating_factor, 1) : config.rating_factor;
  return hit_points(points * in_parts(share, 100) * in_parts(rating, 10000) / 1'000'000);
}

/// `dealt` has passed the armour.
template <class T>
ZoneWound wound_from(const HealthConfig<T>& config, std::uint8_t index, std::int32_t dealt,
                     std::int32_t penetration) {
  const ZoneConfig<T>& zone = config.zones[index];
  const Real<T> whole = 1;
  return {index, rated(config, zone, dealt, whole),
          rated(config, zone, dealt, index == main_zone ? whole : zone.main_share), penetration};
}

}  // namespace detail

template <class T = float>
struct ZoneHit {
  HitDamage hit{};
  std::uint8_t zone = main_zone;
  Real<T> fraction = 1;                ///< what drag has left of the damage
  Real<T> angle_deg = 0;               ///< see `incidence_deg`
  std::int32_t penetration_spent = 0;  ///< on bodies that it has passed through

  template <class F>
  static constexpr void fields(F&& f) {
    f("hit", &ZoneHit::hit);
    f("zone", &ZoneHit::zone);
    f("fraction", &ZoneHit::fraction, {""});
    f("angle_deg", &ZoneHit::angle_deg, {"deg"});
    f("penetration_spent", &ZoneHit::penetration_spent);
  }
};

/// What the hit would do. Nothing changes until the wound is given to `inflict`.
template <class T>
ZoneWound wound_of(ZoneHit<T> struck, const HealthConfig<T>& config,
                   const DamageRules<T>& rules = {}) {
  if (!admit(struck) || struck.fraction < 0 || config.zones.empty()) return rejected<ZoneWound>();
  const std::uint8_t index = config.known(struck.zone);
  const ZoneConfig<T>& zone = config.zones[index];
  const std::int32_t penetration = detail::hit_points(
      std::int64_t{penetration_at(struck.hit, zone.angle_check ? struck.angle_deg : Real<T>(0))} -
      struck.penetration_spent);
  const std::int32_t dealt = damage_dealt(scaled_damage(struck.hit, struck.fraction), penetration,
                                          zone.armour, zone.durable_share, rules.equal_armour);
  return detail::wound_from(config, index, dealt, penetration);
}

}  // namespace aimstep
