// Tells the sloped face of a kerb from the foot of a bank.
#pragma once

#include <optional>

#include "aimstep/locomotion/detail/capsule_probe.hpp"

namespace aimstep::detail {

/// A steep face is ground if the whole of it, from the ground in front to its top, is no higher
/// than a step. Where the capsule stands plays no part, so no series of steps climbs a longer one.
template <class T, class Scene>
std::optional<WalkableGround<T>> low_bevel(const CapsuleContact<T>& contact,
                                           const MoveRequest<T>& request,
                                           CapsuleProbe<T, Scene>& probe) {
  constexpr double margin = 0.01;  // m: keeps a ray off the face
  const Real<T> sine = length(flat(contact.normal));
  if (contact.normal.z <= 0 || sine <= margin || request.step_height <= 0 || !probe.can_ask(2)) {
    return std::nullopt;
  }
  const Vec3<T> out = flat(contact.normal) / sine;
  const Real<T> run_per_rise = contact.normal.z / sine;
  const Real<T> highest = request.step_height + 2 * probe.skin(contact.point, Vec3<T>::up());

  std::optional<WalkableGround<T>> foot;
  for (int quarters = 1; quarters <= 4 && !foot; quarters *= 2) {
    const Real<T> run = highest * run_per_rise * quarters / 4 + margin;
    foot = probe.ground_at(contact.point + out * run, 0, highest);
  }
  if (!foot) return std::nullopt;

  // A step over the foot, go in to where the face would be if it went on, and look down.
  const Real<T> rise = foot->height + highest - contact.point.z;
  const Vec3<T> over = contact.point + Vec3<T>{0, 0, rise};
  const Vec3<T> beyond = over - out * (rise * run_per_rise + 2 * Real<T>(margin));
  const SceneHit<T> ahead = probe.ray(over + out * margin, beyond);
  if (ahead.started_inside) return std::nullopt;
  const Vec3<T> above_top = ahead.hit ? ahead.point + out * margin : beyond;
  const SceneHit<T> top = probe.ray(above_top, above_top - Vec3<T>{0, 0, highest + margin});
  const bool still_steep = top.normal.z < request.walkable_cosine && dot(top.normal, out) > 0;
  const bool is_the_foot = ahead.hit && top.point.z < contact.point.z - margin;
  if (top.started_inside || still_steep || is_the_foot) return std::nullopt;
  return WalkableGround<T>{contact.point.z, foot->normal};
}

}  // namespace aimstep::detail
