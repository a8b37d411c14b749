// Attachments (D), which change a copy of a weapon and leave its data alone.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "aimstep/character/weapon_config.hpp"

namespace aimstep {

/// A weapon takes one attachment in each.
enum class AttachmentSlot : std::uint8_t { magazine, muzzle, optics, underbarrel };
constexpr auto enum_names(AttachmentSlot /*tag*/) {
  return std::array{"magazine", "muzzle", "optics", "underbarrel"};
}

/// The defaults change nothing. In each Vec2, x is horizontal and y vertical.
template <class T = float>
struct WeaponAttachment {
  AttachmentSlot slot = AttachmentSlot::magazine;
  Real<T> ergonomics = 0;  ///< added to `handling`
  Real<T> sway_scale = 1;
  Vec2<T> drift_scale{1, 1};
  Vec2<T> climb_scale{1, 1};
  Vec2<T> spread_scale{1, 1};
  std::int32_t magazine_size = 0;  ///< this and the rest replace the weapon's; 0 keeps it
  Real<T> reload_time = 0;         ///< a tactical reload keeps its share of it
  Real<T> magnification = 0;       ///< gives the weapon a scope
  std::int32_t spare_start = -1;   ///< for these two, -1 keeps it
  std::int32_t spare_max = -1;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = WeaponAttachment;
    const FieldInfo scale{"", Evidence::ours, between(0, 10)};
    const FieldInfo spares{"spares", Evidence::ours, between(-1, 10000)};
    f("slot", &S::slot);
    f("ergonomics", &S::ergonomics, {"", Evidence::ours, between(-100, 100)});
    f("sway_scale", &S::sway_scale, scale);
    f("drift_scale", &S::drift_scale, scale);
    f("climb_scale", &S::climb_scale, scale);
    f("spread_scale", &S::spread_scale, scale);
    f("magazine_size", &S::magazine_size,
      {"rounds", Evidence::ours, between(0, detail::largest_magazine)});
    f("reload_time", &S::reload_time, {"s", Evidence::ours, between(0, 60)});
    f("magnification", &S::magnification, {"", Evidence::ours, between(0, 40)});
    f("spare_start", &S::spare_start, spares);
    f("spare_max", &S::spare_max, spares);
  }

  Validation broken_rule() const {
    if (magnification > 0 && magnification < 1) {
      return ConfigError{"magnification", "must be 0 or at least 1"};
    }
    if (spare_max >= 0 && spare_start > spare_max) {
      return ConfigError{"spare_start", "must be at most spare_max"};
    }
    return {};
  }
};

/// What can be fitted in play. A set of them is a mask, whose bit n is entry n.
template <class T = float>
using AttachmentCatalogue = BoundedArray<WeaponAttachment<T>, 32>;

namespace detail {

template <class T>
void attach_magazine(FireConfig<T>& fire, const WeaponAttachment<T>& part) {
  AmmunitionConfig<T>& supply = fire.ammunition;
  if (part.magazine_size > 0) {
    if (supply.reload_below == fire.magazine_size) supply.reload_below = 0;
    fire.magazine_size = part.magazine_size;
  }
  if (part.reload_time > 0) {
    if (fire.reload_time > 0) supply.tactical_time *= part.reload_time / fire.reload_time;
    supply.tactical_time = minimum(supply.tactical_time, 60);
    fire.reload_time = part.reload_time;
  }
  if (part.spare_max >= 0) {
    // A refill that filled the reserve still does.
    if (supply.spare_refill >= supply.spare_max) supply.spare_refill = part.spare_max;
    supply.spare_max = part.spare_max;
  }
  if (part.spare_start >= 0) supply.spare_start = part.spare_start;
  supply.spare_start =
      std::min<std::int32_t>(supply.spare_start, std::max<std::int32_t>(supply.spare_max, 0));
}

/// Handling may leave its range until all parts are on, so that their order does not matter.
template <class T>
void attach_part(WeaponConfig<T>& weapon, const WeaponAttachment<T>& part) {
  const auto scale = [](Real<T>& x, Real<T>& y, const Vec2<T>& by, int limit) {
    x = clamp(x * by.x, -limit, limit);
    y = clamp(y * by.y, -limit, limit);
  };
  RecoilProfile<T>& recoil = weapon.recoil;
  weapon.handling += part.ergonomics;
  weapon.sway = minimum(weapon.sway * part.sway_scale, 10);
  scale(recoil.drift.horizontal_deg, recoil.drift.vertical_deg, part.drift_scale, 2000);
  scale(recoil.climb.horizontal_deg, recoil.climb.vertical_deg, part.climb_scale, 2000);
  scale(weapon.spread.width_x_mrad, weapon.spread.width_y_mrad, part.spread_scale, 3000);
  attach_magazine(weapon.fire, part);
  if (part.magnification > 0) {
    weapon.scope.enabled = true;
    weapon.scope.magnification = part.magnification;
  }
}

template <class T>
void attach_set(WeaponConfig<T>& weapon, const AttachmentCatalogue<T>& catalogue,
                std::uint32_t set) {
  if (set == 0) return;
  for (std::size_t i = 0; i < catalogue.size(); ++i) {
    if ((set >> i & 1U) != 0) attach_part(weapon, catalogue[i]);
  }
  weapon.handling = clamp(weapon.handling, 0, 100);
  // Products of tiny scales become 0.
  admit(weapon.handling);
  admit(weapon.sway);
  admit(weapon.recoil);
  admit(weapon.spread);
  admit(weapon.fire.ammunition.tactical_time);
}

/// The catalogue has them all, and no two need the same slot.
template <class T>
bool fit_together(const AttachmentCatalogue<T>& catalogue, std::uint32_t set) {
  std::uint32_t taken = 0;
  for (std::size_t i = 0; set != 0; ++i, set >>= 1U) {
    if ((set & 1U) == 0) continue;
    if (i >= catalogue.size()) return false;
    const std::uint32_t slot = 1U << (static_cast<std::uint32_t>(catalogue[i].slot) % 32U);
    if ((taken & slot) != 0) return false;
    taken |= slot;
  }
  return true;
}

}  // namespace detail

/// The weapon with those of `parts` that `set` names, or with all. Its numbers stay in their
/// ranges.
template <class T>
WeaponConfig<T> with_attachments(WeaponConfig<T> weapon, const AttachmentCatalogue<T>& parts,
                                 std::uint32_t set = 0xFFFFFFFF) {
  detail::attach_set(weapon, parts, set);
  return weapon;
}

}  // namespace aimstep
