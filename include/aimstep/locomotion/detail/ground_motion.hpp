// How the ground moved in this step. The scene stands as at the step's end, and the feet as at its
// start.
#pragma once

#include "aimstep/core/quaternion.hpp"
#include "aimstep/locomotion/detail/ground_side.hpp"

namespace aimstep::detail {

template <class T>
struct GroundMotion {
  Vec3<T> shift{};   ///< of the rider
  Real<T> turn = 0;  ///< yaw
};

template <class T>
bool reports_motion(const SceneHit<T>& hit) {
  return dot(hit.velocity, hit.velocity) + dot(hit.spin, hit.spin) > 0;
}

/// How far the end of `arm` goes in a turn, given as its axis times its angle. Unlike a turned arm
/// less the arm, it keeps its precision for a small turn.
template <class T>
Vec3<T> swing_of(const Vec3<T>& arm, const Vec3<T>& turn) {
  const Real<T> angle = length(turn);
  if (angle <= negligible_length) return {};
  const Quat<T> half = rotation_about(turn / angle, angle);
  const Vec3<T> across = cross(half.vector(), arm) * 2;
  return across * half.w + cross(half.vector(), across);
}

/// A steady velocity of the centre, and a steady spin about it.
template <class T>
GroundMotion<T> reported_motion(const SceneHit<T>& hit, const Location<T>& located,
                                const Vec3<T>& rider, Real<T> dt) {
  const Vec3<T> center = located.found ? located.position : hit.point;
  const Vec3<T> travel = (hit.velocity - cross(hit.spin, hit.point - center)) * dt;
  return {travel + swing_of(rider - center + travel, hit.spin * dt), -hit.spin.z * dt};
}

/// A scene may move a collider by removing it and adding another like it, under a later id.
template <class T, class Scene>
Location<T> find_successor(GroundMemory<T>& ground, const Vec3<T>& feet, Real<T> reach,
                           const Surroundings<T, Scene>& around) {
  const SceneHit<T> hit = around.ground_under(feet, reach);
  if (!hit.hit || hit.fixed || hit.id <= ground.id) return {};
  const Location<T> now = around.locate(hit.id);
  const Real<T> misfit = abs(hit.point.z - now.position.z - ground.top);
  if (!now.found || misfit > 2 * around.skin(feet, Vec3<T>::up())) return {};
  ground.id = hit.id;
  return now;
}

/// What the scene reports, or else what its centre and its side show. `reach` is how far under the
/// feet the ground may be.
template <class T, class Scene>
GroundMotion<T> follow_ground(GroundMemory<T>& ground, const Vec3<T>& feet, Real<T> reach,
                              Real<T> dt, const Surroundings<T, Scene>& around) {
  if (ground.fixed) return {};
  GroundMotion<T> seen;
  Location<T> now;
  bool jumped = false;
  if (ground.located) {
    now = around.locate(ground.id);
    if (!now.found) now = find_successor(ground, feet, reach, around);
    if (!now.found) {
      ground = {};
      return {};
    }
    const Vec3<T> arm = feet - ground.center;
    const Vec3<T> travel = now.position - ground.center;
    jumped = length(travel) > fastest_unreported_motion * dt;
    ground.center = now.position;
    seen.turn = follow_side(ground, around);
    seen.shift = travel + swing_of(arm, {0, 0, -seen.turn});
  }
  const bool seems_still = dot(seen.shift, seen.shift) == 0 && seen.turn == 0;
  if (ground.known && !ground.reports_motion && seems_still) return {};

  const SceneHit<T> hit = around.ground_under(feet + seen.shift, reach, ground.id);
  if (!hit.hit || hit.normal.z <= 0 || (ground.known && hit.id != ground.id)) return {};
  if (!reports_motion(hit)) return jumped ? GroundMotion<T>{} : seen;
  if (!ground.known) now = around.locate(hit.id);
  // The centre of the round foot keeps its distance from ground that tilts.
  return reported_motion(hit, now, feet + Vec3<T>{0, 0, around.radius}, dt);
}

/// Notes the ground that a step ended on.
template <class T, class Scene>
void remember_ground(GroundMemory<T>& ground, const SceneHit<T>& hit,
                     const Surroundings<T, Scene>& around) {
  if (!ground.known || ground.id != hit.id || ground.fixed != hit.fixed || !hit.hit) {
    ground = {hit.hit, hit.fixed};
    ground.id = hit.id;
    if (hit.hit && !hit.fixed) {
      const Location<T> now = around.locate(hit.id);
      ground.located = now.found;
      ground.center = now.position;
    }
  }
  ground.reports_motion = reports_motion(hit);
  if (!ground.located) return;
  ground.top = hit.point.z - ground.center.z;
  if (ground.reports_motion) {
    ground.side = {};
    ground.side_sought = false;
    ground.turn = 0;
  } else if (!ground.side_sought) {
    ground.side_sought = seek_side(ground, around) || ground.turn == 0;
  }
}

}  // namespace aimstep::detail
