// Homing missiles, in a pool that characters share. Each has its own numbers, clock and target, so
// neither a weapon swap nor a lost lock affects it.
#pragma once

#include <cstddef>
#include <cstdint>

#include "aimstep/core/bounded_array.hpp"
#include "aimstep/core/time.hpp"
#include "aimstep/projectile/missile.hpp"

namespace aimstep {

template <class T = float>
struct MissileLaunch {
  Ray<T> ray{};  ///< from the muzzle
  EntityId owner = no_entity;
  EntityId target = no_entity;       ///< the lock's; a laser-guided missile ignores it
  std::uint32_t sequence = 0;        ///< the caller's number for the shot; it comes back in events
  Random random{};                   ///< such as `make_stream(seed, Stream::missile, sequence)`
  EntityId target_root = no_entity;  ///< the lock's: touching any part of it is an arrival
  ShotInfo<T> shot{};                ///< comes back in its impact, with `sequence` as its own
  ShotLayers layers{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = MissileLaunch;
    f("ray", &S::ray);
    f("owner", &S::owner);
    f("target", &S::target);
    f("sequence", &S::sequence);
    f("random", &S::random);
    f("target_root", &S::target_root, AddedIn(2));
    f("shot", &S::shot, AddedIn(2));
    f("layers", &S::layers, AddedIn(2));
  }
};

template <class T = float, std::size_t Capacity = 16>
struct MissilePool {
  BoundedArray<Missile<T>, Capacity> missiles{};  ///< oldest first

  template <class F>
  static constexpr void fields(F&& f) {
    f("missiles", &MissilePool::missiles);
  }
};

/// A missile has entered `phase`.
template <class T = float>
struct MissileEvent {
  EntityId owner = no_entity;
  std::uint32_t sequence = 0;
  MissilePhase phase = MissilePhase::straight;
  Vec3<T> position{};
  ShotInfo<T> shot{};
  RoundPassage<T> passage{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = MissileEvent;
    f("owner", &S::owner);
    f("sequence", &S::sequence);
    f("phase", &S::phase);
    f("position", &S::position, world_position);
    f("shot", &S::shot, unhashed(AddedIn(2)));
    f("passage", &S::passage, AddedIn(2));
  }
};

/// In one tick a missile can change its flight once and end once, so these lists cannot overflow.
template <class T = float, std::size_t Capacity = 16>
struct MissilePoolOutput {
  BoundedArray<Impact<T>, Capacity> impacts{};  ///< one for each that arrived or collided
  BoundedArray<MissileEvent<T>, 2 * Capacity> events{};
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("impacts", &MissilePoolOutput::impacts);
    f("events", &MissilePoolOutput::events);
    f("faults", &MissilePoolOutput::faults);
  }
};

/// A launch that is not finite has `no_direction`.
template <class T, std::size_t Capacity>
[[nodiscard]] Refusal launch_missile(MissilePool<T, Capacity>& pool, const HomingConfig<T>& config,
                                     MissileLaunch<T> launch) {
  if (config.targeting == HomingTargeting::lock && launch.target == no_entity) {
    return Refusal::no_lock;
  }
  if (!admit(launch) || length(launch.ray.direction) <= negligible_length) {
    return Refusal::no_direction;
  }
  Missile<T> missile{config, launch.ray.origin, launch.ray.origin,
                     look_rotation(normalize_or(launch.ray.direction, {})), config.start_speed};
  missile.random = launch.random;
  missile.owner = launch.owner;
  missile.target = config.targeting == HomingTargeting::laser ? no_entity : launch.target;
  missile.sequence = launch.sequence;
  if (launch.target_root != launch.target) missile.target_root = launch.target_root;
  missile.shot = launch.shot;
  missile.layers = launch.layers;
  return pool.missiles.push_back(missile) ? Refusal::none : Refusal::pool_full;
}

/// Sends the event that a negative `guidance_delay` waits for, to each of the owner's missiles that
/// is at least `age` seconds old. It may be called every tick.
template <class T, std::size_t Capacity>
void start_guidance(MissilePool<T, Capacity>& pool, EntityId owner, RealArg<T> age = 0) {
  for (Missile<T>& missile : pool.missiles) {
    if (missile.owner == owner && missile.age() >= age) missile.start_requested = true;
  }
}

/// For good, for all of the owner's missiles now in flight.
template <class T, std::size_t Capacity>
void stop_guidance(MissilePool<T, Capacity>& pool, EntityId owner) {
  for (Missile<T>& missile : pool.missiles) {
    if (missile.owner == owner) missile.stop_requested = true;
  }
}

/// Gives the owner's laser-guided missiles their point for this tick. Without one they have lost
/// their target, until it is supplied again.
template <class T, std::size_t Capacity>
Faults point_laser(MissilePool<T, Capacity>& pool, EntityId owner, Vec3<T> point) {
  Faults faults;
  faults.bad_input = !admit(point);
  if (faults) return faults;
  for (Missile<T>& missile : pool.missiles) {
    if (missile.owner != owner || missile.config.targeting != HomingTargeting::laser) continue;
    missile.laser_point = point;
    missile.laser_lit = true;
  }
  return faults;
}

namespace detail {

/// A target that is once lost stays lost: its id may be given to something else.
template <class T, class Scene>
Location<T> locate_missile_target(Missile<T>& missile, Scene& scene, Faults& faults) {
  Location<T> location{missile.laser_lit, missile.laser_point};
  missile.laser_lit = false;
  if (missile.stop_requested) return {};
  if (missile.target != no_entity) location = checked_locate<T>(scene, missile.target, faults);
  if (!location.found) missile.target = no_entity;
  return location;
}

template <class T, class Scene, class Output>
void advance_missile(Missile<T>& missile, Real<T> dt, Scene& scene, Output& out) {
  std::int32_t steps = homing_steps(missile.remainder, missile.config.interval, dt);
  if (steps == 0) return;
  ask_for(scene, missile.owner);
  const Location<T> target = locate_missile_target(missile, scene, out.faults);
  // A laser's point can jump from one surface to another without passing through the gap.
  if (!missile.tracking || missile.target == no_entity) missile.target_point = target.position;
  missile.tracking = target.found;

  const auto report = [&] {
    push_or_report(out.events,
                   {missile.owner, missile.sequence, missile.phase, missile.position, missile.shot,
                    missile.passage},
                   out.faults);
  };
  for (; steps > 0 && !has_ended(missile.phase); --steps) {
    if (const MissilePhase phase = missile_flight_phase(missile); phase != missile.phase) {
      missile.phase = phase;
      report();
    }
    // The scene gives one position per tick, so the target's move is shared among the steps.
    const Vec3<T> point = missile.target_point + (target.position - missile.target_point) / steps;
    move_missile(missile, point);
    const Real<T> ago = missile.remainder + (steps - 1) * missile.config.interval;
    const Impact<T> impact = collide_missile(missile, point, ago, scene, out.faults);
    if (has_ended(missile.phase)) {
      push_or_report(out.impacts, impact, out.faults);
    } else if (missile.age() >= missile.config.lifetime) {
      missile.phase = MissilePhase::expired;
    }
  }
  if (has_ended(missile.phase)) report();
}

}  // namespace detail

/// Once per tick, after the characters.
template <class T, std::size_t Capacity, class Scene>
MissilePoolOutput<T, Capacity> step(MissilePool<T, Capacity>& pool, Tick tick, Scene& scene) {
  MissilePoolOutput<T, Capacity> out;
  out.faults.bad_input = !is_valid(tick);
  if (out.faults || pool.missiles.empty()) return out;

  std::size_t kept = 0;
  for (Missile<T>& missile : pool.missiles) {
    detail::advance_missile(missile, seconds_of<T>(1, tick.rate), scene, out);
    if (!has_ended(missile.phase)) pool.missiles[kept++] = missile;
  }
  pool.missiles.resize(kept);
  settle(out);
  return out;
}

}  // namespace aimstep
