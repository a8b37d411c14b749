// A trajectory preview, for drawing. It changes no state and decides no hit.
#pragma once

#include <cstddef>
#include <cstdint>

#include "aimstep/projectile/projectiles.hpp"

namespace aimstep {

template <class T = float, std::size_t Points = 64>
struct Trajectory {
  BoundedArray<Vec3<T>, Points> points{};  ///< from the muzzle to the end of the flight
  Real<T> spacing = 0;                     ///< between points; the last may come sooner
  bool lands = false;                      ///< if not, it ends with its lifetime
  ProjectileHit<T> landing{};
  Refusal refusal = Refusal::none;  ///< as from `launch`; there are then no points
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = Trajectory;
    f("points", &S::points, world_position);
    f("spacing", &S::spacing, {"s"});
    f("lands", &S::lands);
    f("landing", &S::landing);
    f("refusal", &S::refusal);
    f("faults", &S::faults);
  }
};

namespace detail {

template <class List>
void keep_every_other(List& list) {
  const std::size_t kept = (list.size() + 1) / 2;
  for (std::size_t i = 1; i < kept; ++i) list[i] = list[2 * i];
  list.resize(kept);
}

}  // namespace detail

/// The path that `launch` would give in a scene that stood still, to the same bits. It sweeps once
/// per step of flight, and thins the points to fit.
template <std::size_t Points = 64, class T, class Scene>
Trajectory<T, Points> preview_trajectory(const BallisticsConfig<T>& config, const Ray<T>& ray,
                                         EntityId owner, Scene&& scene) {
  static_assert(Points >= 3, "thinning keeps a start, a middle and an end");
  Trajectory<T, Points> path;
  ProjectilePool<T, 1> pool;
  path.refusal = launch(pool, config, ray, owner);
  if (pool.empty()) return path;

  std::int64_t stride = 1;
  ProjectileOutput<T, 1> last;
  for (std::int64_t index = 0; !pool.empty(); ++index) {
    if (index % stride == 0 && path.points.size() == Points - 1) {  // the end needs a place too
      detail::keep_every_other(path.points);
      stride *= 2;
    }
    if (index % stride == 0) {
      push_or_report(path.points, pool.get(0).position, path.faults);
    }
    last = step(pool, Tick{index, ballistic_rate}, scene);
    path.faults |= last.faults;
  }
  path.spacing = seconds_of<T>(stride, ballistic_rate);
  path.lands = !last.hits.empty();
  if (path.lands) path.landing = last.hits[0];
  const Vec3<T> end = path.lands ? path.landing.impact.point : last.expired[0].position;
  push_or_report(path.points, end, path.faults);
  return path;
}

}  // namespace aimstep
