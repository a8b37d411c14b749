// What a match knows of anything in it that can be shot: a player or a target.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "aimstep/combat/health.hpp"
#include "aimstep/combat/hitbox.hpp"
#include "aimstep/core/quaternion.hpp"

namespace aimstep {

inline constexpr std::size_t max_hitboxes = 32;
inline constexpr std::size_t max_match_bodies = 0x10000;  ///< of players, and of targets

/// The match's ids start here. The game's scene must keep below it.
inline constexpr EntityId first_match_id = 0xF0000000;

namespace detail {
inline constexpr EntityId ids_per_body = 64;
}

/// A body's hitboxes have the ids that follow its own, and that as their root.
constexpr EntityId player_id(std::size_t slot) {
  return first_match_id + static_cast<EntityId>(slot) * detail::ids_per_body;
}
constexpr EntityId target_id(std::size_t index) {
  return player_id(max_match_bodies + index);
}

template <class T = float>
using BodyHitboxes = BoundedArray<ZoneHitbox<T>, max_hitboxes>;

/// The first six are the firing paths, in their order.
enum class DamageSource : std::uint8_t {
  hitscan,
  projectile,  ///< shrapnel too
  arc,
  laser,
  homing,
  spray,
  explosion,
  bleeding,
  game,
};
constexpr auto enum_names(DamageSource /*tag*/) {
  return std::array{"hitscan", "projectile", "arc",      "laser", "homing",
                    "spray",   "explosion",  "bleeding", "game"};
}

/// The greatest wound of the last tick that had any. A death is laid to it.
struct LastWound {
  std::int64_t tick = -1;
  std::int32_t points = 0;
  EntityId attacker = no_entity;
  WeaponKey weapon{};
  DamageSource source = DamageSource::game;

  template <class F>
  static constexpr void fields(F&& f) {
    f("tick", &LastWound::tick, {"ticks"});
    f("points", &LastWound::points, {"hp"});
    f("attacker", &LastWound::attacker);
    f("weapon", &LastWound::weapon);
    f("source", &LastWound::source);
  }
};

/// As it was at the end of the last tick, which is how every player of the next one sees it.
template <class T = float>
struct MatchBody {
  bool present = false;  ///< alive and in the match; no query meets any other
  bool invulnerable = false;
  std::uint8_t team = 0;  ///< those of team 0 have no friends
  std::uint8_t kind = 0;  ///< among the configuration's kits, or its target kinds
  HealthState health{};
  LastWound last_wound{};
  Vec3<T> position{};  ///< a player's feet
  Vec3<T> velocity{};
  Real<T> radius = 0;  ///< of the upright column that players cannot walk into; 0 for none
  Real<T> height = 0;
  BodyHitboxes<T> hitboxes{};  ///< from `position`, along the world's axes
  Real<T> reach = 0;           ///< no hitbox goes further from the centre of the first

  /// What others aim at: the centre of the first hitbox, which is a player's torso.
  Vec3<T> center() const { return hitboxes.empty() ? position : position + hitboxes[0].center(); }

  ZoneHitbox<T> hitbox_in_world(std::size_t index) const {
    const ZoneHitbox<T>& own = hitboxes[index];
    return {position + own.from, position + own.to, own.radius, own.zone};
  }

  template <class F>
  static constexpr void fields(F&& f) {
    using S = MatchBody;
    f("present", &S::present);
    f("invulnerable", &S::invulnerable);
    f("team", &S::team);
    f("kind", &S::kind);
    f("health", &S::health);
    f("last_wound", &S::last_wound);
    f("position", &S::position, world_position);
    f("velocity", &S::velocity, {"m/s"});
    f("radius", &S::radius, {"m"});
    f("height", &S::height, {"m"});
    f("hitboxes", &S::hitboxes);
    f("reach", &S::reach, {"m"});
  }
};

template <class T>
bool are_friends(const MatchBody<T>& a, const MatchBody<T>& b) {
  return a.team != 0 && a.team == b.team;
}

namespace detail {

/// After its hitboxes have changed.
template <class T>
void measure_reach(MatchBody<T>& body) {
  admit(body.hitboxes);
  body.reach = 0;
  for (const ZoneHitbox<T>& hitbox : body.hitboxes) {
    const Vec3<T> center = body.hitboxes[0].center();
    const Vec3<T> from = center - hitbox.from;
    const Vec3<T> to = center - hitbox.to;
    const Real<T> further = sqrt(maximum(dot(from, from), dot(to, to)));
    body.reach = maximum(body.reach, further + hitbox.radius);
  }
}

template <class T>
void place_rigid(MatchBody<T>& body, const BodyHitboxes<T>& shape, const Quat<T>& rotation) {
  body.hitboxes = shape;
  for (ZoneHitbox<T>& hitbox : body.hitboxes) {
    hitbox.from = rotation * hitbox.from;
    hitbox.to = rotation * hitbox.to;
  }
  measure_reach(body);
}

}  // namespace detail
}  // namespace aimstep
