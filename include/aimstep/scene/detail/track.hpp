// A target's velocity, from where it is seen on each tick: a scene need only say where things are.
#pragma once

#include "aimstep/core/blend.hpp"
#include "aimstep/scene/query.hpp"

namespace aimstep::detail {

template <class T>
struct TargetTrack {
  EntityId entity = no_entity;
  bool has_velocity = false;  ///< from the second sighting on
  Vec3<T> position{};
  Vec3<T> velocity{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = TargetTrack;
    f("entity", &S::entity);
    f("has_velocity", &S::has_velocity);
    f("position", &S::position, world_position);
    f("velocity", &S::velocity, {"m/s"});
  }
};

/// The track after a sighting, `dt` later, which must be above 0. The velocity is smoothed, since a
/// chest bobs. A jump, such as a respawn, starts a new track.
template <class T>
TargetTrack<T> sighted(const TargetTrack<T>& track, EntityId entity, const Vec3<T>& position,
                       Real<T> dt) {
  const TargetTrack<T> fresh{entity, false, position};
  if (entity != track.entity) return fresh;
  const Vec3<T> measured = (position - track.position) / dt;
  TargetTrack<T> next{entity, true, position, measured};
  if (track.has_velocity) {
    if (distance(measured, track.velocity) * dt > 1 + 20 * dt) return fresh;
    next.velocity = smooth(track.velocity, measured, {15, 15, 15}, dt);
  }
  return admit(next) ? next : fresh;
}

/// For the object that a collider is part of, whose limbs swing; or for the collider itself, if the
/// scene cannot locate the object.
template <class T>
TargetTrack<T> sighted(const TargetTrack<T>& track, const Collider<T>& part,
                       const Location<T>& whole, Real<T> dt) {
  return whole.found ? sighted(track, part.root, whole.position, dt)
                     : sighted(track, part.id, part.center, dt);
}

}  // namespace aimstep::detail
