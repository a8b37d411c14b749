// A kind of round: its damage, and whether it passes through what it hits, bounces or explodes.
#pragma once

#include <cstdint>

#include "aimstep/combat/zones.hpp"

namespace aimstep {

template <class T = float>
struct RoundConfig {
  std::uint32_t projectile_type = 0;  ///< the game's own number
  HitDamage hit{};
  Real<T> penetration_slowdown = 1;  ///< the share of its speed lost in a body; at 1 it stays there
  std::int32_t max_ricochets = 0;
  Real<T> ricochet_angle_deg = 83;  ///< it bounces beyond this angle and this speed
  Real<T> ricochet_speed = 60;
  Real<T> arming_distance = 0;         ///< along its flight; before that it cannot explode
  std::uint32_t impact_explosion = 0;  ///< an explosion's number, or 0 for none
  std::uint32_t expiry_explosion = 0;  ///< likewise, when its lifetime ends

  template <class F>
  static constexpr void fields(F&& f) {
    using S = RoundConfig;
    f("projectile_type", &S::projectile_type);
    f("hit", &S::hit);
    f("penetration_slowdown", &S::penetration_slowdown, {"", Evidence::ours, between(0, 1)});
    f("max_ricochets", &S::max_ricochets, {"", Evidence::ours, between(0, 16)});
    f("ricochet_angle_deg", &S::ricochet_angle_deg, {"deg", Evidence::datamined, between(0, 360)});
    f("ricochet_speed", &S::ricochet_speed, {"m/s", Evidence::datamined, between(0, 10000)});
    f("arming_distance", &S::arming_distance, {"m", Evidence::ours, between(0, 10000)});
    f("impact_explosion", &S::impact_explosion);
    f("expiry_explosion", &S::expiry_explosion);
  }
};

/// The penetration that a zone takes from a round that goes through it (C, disputed).
template <class T>
std::int32_t pass_through_cost(const ZoneConfig<T>& zone) {
  const std::int64_t durable = detail::in_parts(zone.durable_share, 100);
  return zone.armour + (durable < 25 ? 1 : durable <= 75 ? 2 : 3);
}

/// If so, it flies on with that much less, at its speed times `1 - penetration_slowdown` (C).
template <class T>
bool passes_through(const RoundConfig<T>& round, std::int32_t penetration,
                    const ZoneConfig<T>& zone) {
  return round.penetration_slowdown < 1 && penetration > zone.armour + pass_through_cost(zone);
}

/// Whether it bounces off cover, or off armour that has stopped it (O). `so_far` counts bounces.
template <class T>
bool ricochets(const RoundConfig<T>& round, RealArg<T> angle_deg, RealArg<T> speed,
               std::int32_t so_far) {
  return so_far < round.max_ricochets && angle_deg > round.ricochet_angle_deg &&
         speed > round.ricochet_speed;
}

/// A mirror's bounce, which loses no speed (O). `normal` is unit.
template <class T>
Vec3<T> ricochet_direction(const Vec3<T>& direction, const Vec3<T>& normal) {
  return direction - normal * (2 * dot(direction, normal));
}

}  // namespace aimstep
