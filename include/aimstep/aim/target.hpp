// The target snapshot (P): computed once a tick, then only read, by the reticle and by fire.
#pragma once

#include <cstdint>

#include "aimstep/core/time.hpp"
#include "aimstep/core/values.hpp"

namespace aimstep {

/// The three targets are offsets from `origin`, so they keep their precision far from zero.
template <class T = float>
struct TargetSnapshot {
  bool published = false;
  WeaponKey weapon{};
  std::int64_t tick = 0;
  Vec3<T> origin{};    ///< the view ray's
  Vec3<T> desired{};   ///< where the camera looks
  Vec3<T> followed{};  ///< after lag
  Vec3<T> swayed{};    ///< after sway and drift: where the weapon aims

  /// From `point` to where the weapon aims.
  Vec3<T> seen_from(const Vec3<T>& point) const { return (origin - point) + swayed; }

  template <class F>
  static constexpr void fields(F&& f) {
    using S = TargetSnapshot;
    f("published", &S::published);
    f("weapon", &S::weapon);
    f("tick", &S::tick, {"ticks"});
    f("origin", &S::origin, world_position);
    f("desired", &S::desired, {"m"});
    f("followed", &S::followed, {"m"});
    f("swayed", &S::swayed, {"m"});
  }
};

enum class TargetValidity : std::uint8_t { valid, unpublished, other_weapon, time_reversed, stale };

constexpr auto enum_names(TargetValidity /*tag*/) {
  return std::array{"valid", "unpublished", "other_weapon", "time_reversed", "stale"};
}

/// Whether a reader holding `weapon` may use the snapshot `now`. It goes stale after 0.25 s (O).
template <class T>
TargetValidity validity_of(const TargetSnapshot<T>& snapshot, WeaponKey weapon, Tick now) {
  if (!snapshot.published) return TargetValidity::unpublished;
  if (snapshot.weapon != weapon) return TargetValidity::other_weapon;
  if (now.index < snapshot.tick) return TargetValidity::time_reversed;
  const std::int64_t age = now.index - snapshot.tick;
  return age > 1 && age > now.rate / 4 ? TargetValidity::stale : TargetValidity::valid;
}

}  // namespace aimstep
