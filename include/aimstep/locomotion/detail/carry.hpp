// Moves a rider with its ground, or in the air with the velocity that the ground lent it.
#pragma once

#include <cstddef>

#include "aimstep/locomotion/detail/ground_motion.hpp"
#include "aimstep/locomotion/detail/walk_move.hpp"

namespace aimstep::detail {

/// Where a swept move ends, sliding along what it meets. What moves with the rider has moved
/// already, and may be in the capsule where it starts: a lift's floor, the rail behind it.
template <class T, class Scene>
Vec3<T> carried_to(Vec3<T> feet, Vec3<T> wish, const Surroundings<T, Scene>& around) {
  SceneHit<T> hit = around.capsule(feet, wish);
  const SceneHit<T> first = hit;
  if (first.started_inside) hit = around.capsule_past(first.id, feet, wish);
  if (hit.started_inside) {
    if (around.capsule(feet + wish).depth > around.least_skin) return feet;
    if (length(wish) <= around.radius) return feet + wish;
    return around.crosses_a_wall(feet, feet + wish, first.id) ? feet : feet + wish;
  }
  SlidePlanes<T> planes;
  Vec3<T> delta = wish;
  while (hit.hit) {
    if (hit.started_inside || !planes.push_back(hit.normal)) return feet;
    const CapsuleContact<T> contact = stop_short(hit, delta, around.skin(feet, hit.normal));
    feet += delta * contact.done;
    wish = wish * (1 - contact.done);
    delta = slide_along(wish, planes) + hit.normal * contact.crowding;
    hit = first.started_inside ? around.capsule_past(first.id, feet, delta)
                               : around.capsule(feet, delta);
  }
  return feet + delta;
}

/// Returns the part of `shift` that was made, before the position's rounding.
template <class T, class Scene>
Vec3<T> carry(WalkState<T>& state, const Vec3<T>& shift, const Surroundings<T, Scene>& around) {
  if (dot(shift, shift) == 0) return {};
  const Vec3<T> paid = whole_bits_of(state, shift);
  const Vec3<T> goal = state.position + paid;
  state.position = carried_to(state.position, paid, around);
  return shift + (state.position - goal);
}

template <class T>
void turn_with_ground(WalkState<T>& state, Real<T> turn) {
  const Quat<T> rotation = yaw_rotation(turn);
  state.heading = normalize_or(flat(rotation * state.heading), state.heading);
  state.push = flat(rotation * state.push);
  state.ground_normal = rotation * state.ground_normal;
}

/// On the step after a landing, what the new ground does not share of the lent velocity is a push.
template <class T, class Scene>
GroundMotion<T> ride_ground(WalkState<T>& state, Real<T> reach, Real<T> dt,
                            const Surroundings<T, Scene>& around) {
  constexpr double least_skid = 0.05;  // m/s
  GroundMotion<T> motion = follow_ground(state.ground, state.position, reach, dt, around);
  if (!admit(motion.shift) || !admit(motion.turn)) motion = {};
  if (dot(state.lent, state.lent) > 0) {
    const Vec3<T> skid = flat(state.lent - motion.shift / dt);
    if (length(skid) > least_skid) state.push += skid;
    state.lent = {};
  }
  if (motion.turn != 0) turn_with_ground(state, motion.turn);
  return {carry(state, motion.shift, around), motion.turn};
}

/// A flight is flown in the frame of the ground that it left, so it comes down where it took off.
/// A wall takes the lent velocity that goes into it. At a floor or a ceiling the vertical part
/// becomes the body's own, for the mover to stop.
template <class T, class Scene>
GroundMotion<T> ride_lent_velocity(WalkState<T>& state, Real<T> dt,
                                   const Surroundings<T, Scene>& around) {
  const Vec3<T> shift = state.lent * dt;
  const Vec3<T> made = carry(state, shift, around);
  if (made.x != shift.x || made.y != shift.y) {
    state.lent =
        clamp_length(flat(made) / dt, length(flat(state.lent))) + Vec3<T>{0, 0, state.lent.z};
  }
  if (made.z != shift.z) {
    state.vertical_speed += state.lent.z;
    state.lent.z = 0;
  }
  return {made};
}

}  // namespace aimstep::detail
