// What one pellet deals: falloff, durability, and penetration against armour. Shares are counted in
// hundredths and the rest in integers (O), so that a whole result never floors one short.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "aimstep/core/angles.hpp"
#include "aimstep/core/values.hpp"

namespace aimstep {

inline constexpr std::int32_t most_hit_points = 1'000'000;
inline constexpr std::int32_t most_armour = 100;

enum class DamageElement : std::uint8_t { none, fire, electricity, gas };
constexpr auto enum_names(DamageElement /*tag*/) {
  return std::array{"none", "fire", "electricity", "gas"};
}

/// What these must overcome is not known, so they are only reported. An explosion's `push` throws.
struct HitEffects {
  std::int32_t demolition = 0;
  std::int32_t stagger = 0;
  std::int32_t push = 0;
  DamageElement element = DamageElement::none;

  template <class F>
  static constexpr void fields(F&& f) {
    f("demolition", &HitEffects::demolition, {"", Evidence::ours, between(0, 1000)});
    f("stagger", &HitEffects::stagger, {"", Evidence::ours, between(0, 1000)});
    f("push", &HitEffects::push, {"", Evidence::ours, between(0, 1000)});
    f("element", &HitEffects::element);
  }
};

/// Of one pellet, strike or particle, or of one second of a beam.
struct HitDamage {
  std::int32_t damage = 0;
  std::int32_t durable_damage = 0;
  std::array<std::int32_t, 4> penetration{};  ///< up to 25, 60, 80 and 90 degrees off the normal
  HitEffects effects{};

  template <class F>
  static constexpr void fields(F&& f) {
    const FieldInfo points{"hp", Evidence::ours, between(0, most_hit_points)};
    f("damage", &HitDamage::damage, points);
    f("durable_damage", &HitDamage::durable_damage, points);
    f("penetration", &HitDamage::penetration, {"", Evidence::ours, between(0, most_armour)});
    f("effects", &HitDamage::effects);
  }
};

/// How a blast weakens between its radii. Players disagree (C).
enum class BlastCurve : std::uint8_t { root, linear };
constexpr auto enum_names(BlastCurve /*tag*/) {
  return std::array{"root", "linear"};
}

template <class T = float>
struct DamageRules {
  Real<T> equal_armour =
      0.65;  ///< the share dealt where penetration equals armour; 0.5 in 2024 (M)
  BlastCurve blast_curve = BlastCurve::root;

  template <class F>
  static constexpr void fields(F&& f) {
    f("equal_armour", &DamageRules::equal_armour, {"", Evidence::claimed, between(0, 1)});
    f("blast_curve", &DamageRules::blast_curve, {"", Evidence::claimed});
  }
};

namespace detail {

/// `share` as the nearest whole number of `parts`.
template <class T>
std::int64_t in_parts(Real<T> share, std::int32_t parts) {
  return to_integer(real_cast<double>(share) * parts + 0.5);
}

inline std::int32_t hit_points(std::int64_t points) {
  constexpr std::int64_t most = std::int64_t{1000} * most_hit_points;
  return static_cast<std::int32_t>(points < 0 ? 0 : points < most ? points : most);
}

/// Floors, forgiving the millionth by which a float's factor may fall short.
template <class T>
std::int32_t floored_product(Real<double> points, Real<T> factor) {
  return hit_points(to_integer(minimum(points * real_cast<double>(factor) * 1.000001, 0x1p40)));
}

/// In hundredths. That too little deals nothing is C; the rest is M.
template <class T>
std::int64_t armour_factor(std::int32_t penetration, std::int32_t armour, Real<T> equal_armour) {
  return penetration > armour ? 100 : penetration == armour ? in_parts(equal_armour, 100) : 0;
}

}  // namespace detail

/// Both kinds of damage times `factor`, each floored (C): for falloff, and for a charge.
template <class T>
HitDamage scaled_damage(HitDamage hit, Real<T> factor) {
  hit.damage = detail::floored_product(hit.damage, factor);
  hit.durable_damage = detail::floored_product(hit.durable_damage, factor);
  return hit;
}

/// Charge pair 1 scales the damage, and pair 2 the penetration, to the nearest (C).
template <class T>
HitDamage charged_damage(HitDamage hit, const ShotInfo<T>& shot) {
  for (std::int32_t& band : hit.penetration) {
    band = detail::hit_points(detail::in_parts(shot.charge_factors[2], band));
  }
  return scaled_damage(hit, shot.charge_factors[1]);
}

/// The angle of a hit from the surface's normal (C): 0 is head on, and 90 a graze.
template <class T>
Real<T> incidence_deg(const Vec3<T>& direction, const Vec3<T>& normal) {
  return minimum(degrees(angle_between(-direction, normal)), 90);
}

/// The bands are D. An edge belongs to the lower one (O).
template <class T>
std::int32_t penetration_at(const HitDamage& hit, Real<T> angle_deg) {
  return hit.penetration[angle_deg <= 25 ? 0 : angle_deg <= 60 ? 1 : angle_deg <= 80 ? 2 : 3];
}

/// `hit` is after falloff, and `penetration` that of its angle (M).
template <class T>
std::int32_t damage_dealt(const HitDamage& hit, std::int32_t penetration, std::int32_t armour,
                          Real<T> durable_share, RealArg<T> equal_armour) {
  const std::int64_t durable = detail::in_parts(durable_share, 100);
  const std::int64_t mixed = (100 - durable) * hit.damage + durable * hit.durable_damage;
  const std::int64_t factor = detail::armour_factor(penetration, armour, equal_armour);
  return detail::hit_points(mixed * factor / 10000);
}

}  // namespace aimstep
