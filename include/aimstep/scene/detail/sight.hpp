// What aiming and firing share in their use of a scene.
#pragma once

#include <cstdint>
#include <initializer_list>

#include "aimstep/core/time.hpp"
#include "aimstep/scene/query.hpp"

namespace aimstep::detail {

/// A ray from a camera, which looks past whatever it meets in the first `behind` metres: that is
/// behind the shooter. It asks again only if it met something there. Bodies are on `targets`.
template <class T, class Scene>
SceneHit<T> sweep_ahead(Scene& scene, const Sweep<T>& ray, Real<T> behind, std::uint32_t targets,
                        Faults& faults) {
  SceneHit<T> hit = checked_sweep(scene, ray, faults);
  if (!hit.hit || !can_ask(scene, 2)) return hit;
  const Real<T> reach = distance(ray.from, ray.to);
  if (!hit.started_inside && hit.fraction * reach >= behind) return hit;

  // A body alongside reaches past that mark, so the start moves on, by up to a gun's length.
  for (const Real<T> further : {0.0, 0.4, 0.8, 1.2}) {
    const Real<T> start = maximum(behind, 0) + further;
    if (start >= reach) return {};
    const Real<T> skipped = start / reach;
    hit = checked_sweep(
        scene, Sweep<T>{ray.from + (ray.to - ray.from) * skipped, ray.to, ray.filter}, faults);
    hit.fraction = skipped + hit.fraction * (1 - skipped);
    if (!hit.started_inside || (hit.layers & targets) == 0) break;
  }
  return hit.hit ? hit : SceneHit<T>{};
}

template <class T>
Impact<T> impact_of(EntityId owner, const SceneHit<T>& hit, const Vec3<T>& travel,
                    const ShotInfo<T>& shot = {}) {
  Impact<T> impact{owner, hit.id, hit.layers, hit.point, hit.normal};
  impact.root = hit.root;
  impact.direction = normalize_or(travel, {});
  impact.shot = shot;
  impact.surface = hit.surface;
  return impact;
}

/// How long before the end of `tick` a step of a clock at `step_rate` ends, if `later` more do.
template <class T>
Real<T> step_ended_ago(Tick tick, std::int32_t step_rate, std::int64_t later) {
  return seconds_of<T>((tick.index + 1) * step_rate % tick.rate + later * tick.rate,
                       tick.rate * step_rate);
}

/// A ray along a stretch of flight that took `duration` and ended `ago`.
template <class T>
Sweep<T> flown(const Vec3<T>& from, const Vec3<T>& to, const QueryFilter& filter, Real<T> duration,
               Real<T> ago) {
  return {from, to, filter, 0, 0, ago + duration, ago};
}

}  // namespace aimstep::detail
