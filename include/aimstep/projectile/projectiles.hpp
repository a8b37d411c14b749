// Physical projectiles (P): stepped at 120 Hz, swept each step, ended by contact or by age.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "aimstep/core/bounded_array.hpp"
#include "aimstep/projectile/ballistics.hpp"
#include "aimstep/projectile/passage.hpp"
#include "aimstep/scene/detail/sight.hpp"

namespace aimstep {

/// It carries all that its flight needs, so it outlives the weapon that fired it.
template <class T = float>
struct Projectile {
  Vec3<T> position{};
  Vec3<T> previous{};  ///< where the last step began
  Vec3<T> velocity{};
  Real<T> mass = 1;
  Real<T> drag = 0;
  Real<T> gravity_scale = 1;
  Real<T> launch_speed = 0;
  std::uint32_t substeps = 1;
  std::uint32_t age_steps = 0;
  std::uint32_t life_steps = 0;
  EntityId owner = no_entity;  ///< it passes through this one
  std::uint32_t type = 0;      ///< the game's own number, handed back when it ends
  ShotInfo<T> shot{};          ///< comes back in its hit, with `type` as the projectile type
  std::uint32_t layers = layer::shootable;  ///< that stop it
  RoundPassage<T> passage{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = Projectile;
    f("position", &S::position, world_position);
    f("previous", &S::previous, world_position);
    f("velocity", &S::velocity, {"m/s"});
    f("mass", &S::mass, {"kg", Evidence::ours, at_least(smallest_size)});
    f("drag", &S::drag, {"kg/m", Evidence::ours, at_least(0)});
    f("gravity_scale", &S::gravity_scale, {""});
    f("launch_speed", &S::launch_speed, {"m/s"});
    f("substeps", &S::substeps, {"", Evidence::ours, between(1, max_ballistic_substeps)});
    f("age_steps", &S::age_steps, {"1/120 s"});
    f("life_steps", &S::life_steps, {"1/120 s"});
    f("owner", &S::owner);
    f("type", &S::type);
    f("shot", &S::shot, AddedIn(2));
    f("layers", &S::layers, AddedIn(2));
    f("passage", &S::passage, AddedIn(2));
  }
};

/// Any number of characters and weapons may share one.
template <class T = float, std::size_t Capacity = 256>
using ProjectilePool = Pool<Projectile, T, Capacity>;

template <class T = float>
struct ProjectileHit {
  Impact<T> impact{};
  std::uint32_t type = 0;
  Vec3<T> velocity{};           ///< at the end of the step in which it hit
  Real<T> flight_time = 0;      ///< from launch to contact
  bool started_inside = false;  ///< the step began within the collider
  Projectile<T> flight{};       ///< as that step left it, for a game that sends it on

  template <class F>
  static constexpr void fields(F&& f) {
    using S = ProjectileHit;
    f("impact", &S::impact);
    f("type", &S::type);
    f("velocity", &S::velocity, {"m/s"});
    f("flight_time", &S::flight_time, {"s"});
    f("started_inside", &S::started_inside);
    f("flight", &S::flight, unhashed(AddedIn(2)));
  }
};

/// Each list has room for the whole pool, and is in order of step, then of launch.
template <class T = float, std::size_t Capacity = 256>
struct ProjectileOutput {
  BoundedArray<ProjectileHit<T>, Capacity> hits{};
  BoundedArray<Projectile<T>, Capacity> expired{};
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("hits", &ProjectileOutput::hits);
    f("expired", &ProjectileOutput::expired);
    f("faults", &ProjectileOutput::faults);
  }
};

/// Adds a projectile, which first moves in the pool's next step. The direction may have any length.
/// Refuses with `no_direction` (a zero or unusable ray), `unsupported` (numbers that cannot be
/// integrated) or `pool_full`.
template <class T, std::size_t Capacity>
[[nodiscard]] Refusal launch(ProjectilePool<T, Capacity>& pool, BallisticsConfig<T> config,
                             Ray<T> ray, EntityId owner = no_entity, std::uint32_t type = 0,
                             ShotInfo<T> info = {}, const ShotLayers& layers = {}) {
  if (!admit(ray) || length(ray.direction) <= negligible_length) {
    return Refusal::no_direction;
  }
  if (!detail::admit_ballistics(config) || !admit(info)) return Refusal::unsupported;

  Projectile<T> shot;
  shot.position = shot.previous = ray.origin;
  shot.velocity = normalize_or(ray.direction, {}) * config.speed;
  shot.mass = config.mass;
  shot.drag = config.drag;
  shot.gravity_scale = config.gravity_scale;
  shot.launch_speed = config.speed;
  shot.substeps = config.substeps;
  shot.life_steps = static_cast<std::uint32_t>(ticks_of(config.lifetime, ballistic_rate));
  shot.owner = owner;
  shot.type = type;
  shot.shot = info;
  shot.layers = layers.shootable();
  return pool.push_back(shot) ? Refusal::none : Refusal::pool_full;
}

namespace detail {

/// One step of flight for the whole pool, in batches of neighbours with the same substeps.
template <class T, std::size_t Capacity>
void move_projectiles(ProjectilePool<T, Capacity>& pool, Faults& faults) {
  using P = Projectile<T>;
  const BallisticColumns<T> columns{
      pool.template column<&P::position>(), pool.template column<&P::velocity>(),
      pool.template column<&P::mass>(), pool.template column<&P::drag>(),
      pool.template column<&P::gravity_scale>()};
  const Vec3Columns<T> previous = pool.template column<&P::previous>();
  std::copy_n(columns.position.x, pool.size(), previous.x);
  std::copy_n(columns.position.y, pool.size(), previous.y);
  std::copy_n(columns.position.z, pool.size(), previous.z);

  const std::uint32_t* substeps = pool.template column<&P::substeps>();
  for_each_run(
      pool.size(), [&](std::size_t i) { return substeps[i]; },
      [&](BatchRange run, std::uint32_t count) {
        faults |= step_batch(columns, run, seconds_of<T>(1, ballistic_rate), count);
      });
}

/// `shot` has moved, and its age counts that step.
template <class T>
ProjectileHit<T> projectile_hit(Projectile<T> shot, const SceneHit<T>& contact) {
  shot.passage.fly(distance(shot.previous, shot.position) * contact.fraction);
  Impact<T> impact = impact_of(shot.owner, contact, shot.velocity, shot.shot);
  impact.speed = length(shot.velocity);
  impact.damage_fraction = ballistic_damage_fraction(impact.speed, shot.launch_speed);
  impact.shot.projectile_type = shot.type;
  return {impact,
          shot.type,
          shot.velocity,
          (shot.age_steps - 1 + contact.fraction) / ballistic_rate,
          contact.started_inside,
          shot};
}

/// Sweeps each projectile's last step, which ended `ago`, and takes out those that hit or expired.
template <class T, std::size_t Capacity, class Scene>
void land_projectiles(ProjectilePool<T, Capacity>& pool, Real<T> ago, Scene& scene,
                      ProjectileOutput<T, Capacity>& out) {
  const Real<T> duration = seconds_of<T>(1, ballistic_rate);
  pool.erase_if([&](std::size_t i) {
    bool expired = false;
    bool unarmed = false;
    const Sweep<T> path = pool.with_row(i, [&](Projectile<T>& shot) {
      expired = ++shot.age_steps >= shot.life_steps;
      unarmed = shot.passage.unarmed > 0;
      const EntityId spared = shot.passage.passed != no_entity ? shot.passage.passed : shot.owner;
      return flown(shot.previous, shot.position, {shot.layers, spared}, duration, ago);
    });
    ask_for(scene, pool.template column<&Projectile<T>::owner>()[i]);
    const SceneHit<T> contact = checked_sweep(scene, path, out.faults);
    if (unarmed && !contact.hit) {
      pool.with_row(i,
                    [&](Projectile<T>& shot) { shot.passage.fly(distance(path.from, path.to)); });
    }
    if (contact.hit) {
      push_or_report(out.hits, projectile_hit(pool.get(i), contact), out.faults);
    } else if (expired) {
      push_or_report(out.expired, pool.get(i), out.faults);
    }
    return contact.hit || expired;
  });
}

}  // namespace detail

/// Call once per tick, after everyone has fired. An empty pool asks the scene nothing.
template <class T, std::size_t Capacity, class Scene>
ProjectileOutput<T, Capacity> step(ProjectilePool<T, Capacity>& pool, Tick tick, Scene&& scene) {
  ProjectileOutput<T, Capacity> out;
  out.faults.bad_input = !is_valid(tick);
  const std::int32_t steps = out.faults || pool.empty() ? 0 : steps_in(tick, ballistic_rate);
  for (std::int32_t later = steps - 1; later >= 0; --later) {
    detail::move_projectiles(pool, out.faults);
    detail::land_projectiles(pool, detail::step_ended_ago<T>(tick, ballistic_rate, later), scene,
                             out);
  }
  settle(out);
  return out;
}

}  // namespace aimstep
