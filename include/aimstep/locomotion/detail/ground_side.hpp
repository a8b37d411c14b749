// The turn of ground that does not report one. Its centre shows none, but the normal of a side
// does.
#pragma once

#include <optional>

#include "aimstep/core/angles.hpp"
#include "aimstep/locomotion/detail/surroundings.hpp"
#include "aimstep/locomotion/walk_memory.hpp"

namespace aimstep::detail {

/// In rad. Less is rounding; a slower turn counts once it has added up to this.
inline constexpr double least_turn = 1e-5;
/// In rad a step. More is a jump, or another side.
inline constexpr double greatest_turn = 0.5;

/// A ray at one collider, which looks past one other: a deck may be sunk in a floor.
template <class T, class Scene>
SceneHit<T> ray_at(EntityId id, const Vec3<T>& from, const Vec3<T>& to,
                   const Surroundings<T, Scene>& around) {
  SceneHit<T> hit = around.ray(from, to);
  if (hit.hit && hit.id != id) hit = around.sweep({from, to, {around.filter.layers, hit.id}});
  return hit.id == id ? hit : SceneHit<T>{};
}

/// Level and unit, or zero if the hit is not on a side.
template <class T>
Vec3<T> side_normal(const SceneHit<T>& hit) {
  const bool upright = !hit.started_inside && length(flat(hit.normal)) > 0.2;
  return upright ? normalize_or(flat(hit.normal), {}) : Vec3<T>{};
}

/// The yaw since the side was last seen, or nothing if it is out of sight.
template <class T, class Scene>
std::optional<Real<T>> turn_of_side(GroundMemory<T>& ground, const Surroundings<T, Scene>& around) {
  const Vec3<T>& spot = ground.side_spot;
  const Vec3<T> point =
      ground.center + right_of(ground.side) * spot.x + ground.side * spot.y + Vec3<T>{0, 0, spot.z};
  const Vec3<T> reach = ground.side * (0.05 + 0.1 * length(flat(spot)));
  const SceneHit<T> hit = ray_at(ground.id, point + reach, point - reach, around);
  const Vec3<T> side = side_normal(hit);
  if (dot(side, ground.side) <= 0) return std::nullopt;
  const Real<T> turn = atan2(cross(side, ground.side).z, dot(side, ground.side));
  const Real<T> off_plane = abs(dot(hit.point - ground.center, side) - spot.y);
  if (abs(turn) > greatest_turn || off_plane > 0.01 + around.skin(point, side)) return std::nullopt;
  if (abs(turn) < least_turn) return Real<T>(0);
  ground.side = side;
  return turn;
}

/// Takes the side that was hit, if a second look agrees. Straight out from the centre is farthest
/// from a box's corners, so that spot is tried first.
template <class T, class Scene>
bool adopt_side(GroundMemory<T>& ground, const SceneHit<T>& hit,
                const Surroundings<T, Scene>& around) {
  const Vec3<T> side = side_normal(hit);
  if (dot(side, side) == 0) return false;
  const Vec3<T> arm = hit.point - ground.center;
  for (const Real<T> along : {Real<T>(0), dot(arm, right_of(side))}) {
    ground.side = side;
    ground.side_spot = {along, dot(arm, side), arm.z};
    const std::optional<Real<T>> turn = turn_of_side(ground, around);
    if (turn && *turn == 0) return true;
  }
  ground.side = ground.side_spot = {};
  return false;
}

/// Level rays toward the centre, just under the top, from ever farther out.
template <class T, class Scene>
bool seek_side(GroundMemory<T>& ground, const Surroundings<T, Scene>& around) {
  constexpr int farthest = 81;  // m
  const Vec3<T> middle = ground.center + Vec3<T>{0, 0, ground.top - 0.005};
  const Vec3<T> distant = middle + Vec3<T>{farthest, farthest, 0};
  const SceneHit<T> endless = around.ray(distant, distant);
  if (endless.started_inside && endless.id == ground.id) return false;
  for (const Vec3<T>& way : {Vec3<T>{1, 0, 0}, Vec3<T>{0, 1, 0}, Vec3<T>{-0.6, -0.8, 0}}) {
    for (int away = 1; away <= farthest; away *= 3) {
      const SceneHit<T> hit = ray_at(ground.id, middle + way * away, middle, around);
      if (adopt_side(ground, hit, around)) return true;
    }
  }
  return false;
}

/// For the one step in which the side is lost, the ground is taken to turn as before.
template <class T, class Scene>
Real<T> follow_side(GroundMemory<T>& ground, const Surroundings<T, Scene>& around) {
  if (dot(ground.side, ground.side) == 0) return 0;
  if (const std::optional<Real<T>> turn = turn_of_side(ground, around)) {
    ground.turn = *turn;
  } else {
    ground.side = {};
    ground.side_sought = false;
  }
  return ground.turn;
}

}  // namespace aimstep::detail
