// One homing missile, and one step of its flight.
#pragma once

#include <array>
#include <cstdint>

#include "aimstep/core/quaternion.hpp"
#include "aimstep/core/random.hpp"
#include "aimstep/projectile/homing_guidance.hpp"
#include "aimstep/projectile/passage.hpp"
#include "aimstep/scene/detail/sight.hpp"

namespace aimstep {

/// The last three take a missile out of its pool.
enum class MissilePhase : std::uint8_t {
  straight,  ///< before guidance
  guided,
  target_lost,       ///< still under power, it steers at a point 1000 m ahead
  guidance_stopped,  ///< by the caller; it keeps its heading and speed
  arrived,
  collided,  ///< with something other than its target
  expired,
};
constexpr auto enum_names(MissilePhase /*tag*/) {
  return std::array{"straight", "guided",   "target_lost", "guidance_stopped",
                    "arrived",  "collided", "expired"};
}

constexpr bool has_ended(MissilePhase phase) {
  return phase >= MissilePhase::arrived;
}

template <class T = float>
struct Missile {
  HomingConfig<T> config{};
  Vec3<T> position{};
  Vec3<T> previous_position{};  ///< before the last step
  Quat<T> orientation{};
  Real<T> speed = 0;
  HomingPid<T> pid{};
  Real<T> remainder = 0;  ///< of its own clock
  std::int32_t steps = 0;
  std::int32_t guided_steps = 0;
  Vec3<T> target_point{};  ///< at the last step, if `tracking`
  Vec3<T> laser_point{};
  Random random{};  ///< its own; guidance draws nothing from it
  EntityId owner = no_entity;
  EntityId target = no_entity;
  std::uint32_t sequence = 0;
  MissilePhase phase = MissilePhase::straight;
  bool tracking = false;
  bool laser_lit = false;  ///< a point has been supplied since the last step
  bool start_requested = false;
  bool stop_requested = false;
  EntityId target_root = no_entity;  ///< the object that the target is part of, if that is known
  ShotInfo<T> shot{};
  ShotLayers layers{};
  RoundPassage<T> passage{};

  Vec3<T> heading() const { return orientation * Vec3<T>::forward(); }
  Real<T> age() const { return steps * config.interval; }
  /// From the previous position to the present one, for display. It passes 1 when the clock is
  /// behind.
  Real<T> interpolation() const { return remainder / config.interval; }

  template <class F>
  static constexpr void fields(F&& f) {
    using S = Missile;
    f("config", &S::config);
    f("position", &S::position, world_position);
    f("previous_position", &S::previous_position, world_position);
    f("orientation", &S::orientation, {""});
    f("speed", &S::speed, {"m/s"});
    f("pid", &S::pid);
    f("remainder", &S::remainder, {"s"});
    f("steps", &S::steps);
    f("guided_steps", &S::guided_steps);
    f("target_point", &S::target_point, world_position);
    f("laser_point", &S::laser_point, world_position);
    f("random", &S::random);
    f("owner", &S::owner);
    f("target", &S::target);
    f("sequence", &S::sequence);
    f("phase", &S::phase);
    f("tracking", &S::tracking);
    f("laser_lit", &S::laser_lit);
    f("start_requested", &S::start_requested);
    f("stop_requested", &S::stop_requested);
    f("target_root", &S::target_root, AddedIn(2));
    f("shot", &S::shot, AddedIn(2));
    f("layers", &S::layers, AddedIn(2));
    f("passage", &S::passage, AddedIn(2));
  }
};

namespace detail {

template <class T>
MissilePhase missile_flight_phase(const Missile<T>& missile) {
  if (missile.stop_requested) return MissilePhase::guidance_stopped;
  const Real<T> delay = missile.config.guidance_delay;
  if (delay < 0 ? !missile.start_requested : missile.age() < delay) return MissilePhase::straight;
  return missile.tracking ? MissilePhase::guided : MissilePhase::target_lost;
}

/// The controller that carries on at `speed` (O). From zeros, the missile would all but stop.
template <class T>
HomingPid<T> homing_pid_holding(const HomingConfig<T>& config, Real<T> speed) {
  return {speed, config.ki > 0 ? minimum(speed / config.ki, largest_size) : Real<T>(0)};
}

/// Sets the speed, and turns toward `offset` along the shortest path (O).
template <class T>
void guide_missile(Missile<T>& missile, const Vec3<T>& heading, const Vec3<T>& offset) {
  const HomingConfig<T>& config = missile.config;
  if (missile.guided_steps++ == 0) missile.pid = homing_pid_holding(config, missile.speed);
  missile.pid = homing_pid(config, missile.pid, homing_speed_target(config, missile.age()));
  missile.speed = missile.pid.output;

  const Vec3<T> wanted = normalize_or(offset, heading);
  const Real<T> gain = homing_turn_gain(config, dot(heading, wanted)).gain;
  missile.orientation =
      slerp(missile.orientation, rotation_between(heading, wanted) * missile.orientation,
            clamp(gain * config.interval, 0, 1));
  admit(missile.orientation);  // a part that decays comes to rest
}

/// Moves along the heading from before this step's turn (R).
template <class T>
void move_missile(Missile<T>& missile, const Vec3<T>& target_point) {
  const Vec3<T> heading = missile.heading();
  if (missile.phase == MissilePhase::guided) {
    guide_missile(missile, heading, target_point - missile.position);
  } else if (missile.phase == MissilePhase::target_lost) {
    guide_missile(missile, heading, heading * 1000);
  }
  missile.previous_position = missile.position;
  missile.position += heading * (missile.speed * missile.config.interval);
  ++missile.steps;
}

/// How far along `motion` a point that starts at `start` comes nearest to the origin, 0..1.
template <class T>
Real<T> missile_closest_approach(const Vec3<T>& start, const Vec3<T>& motion) {
  if (length(motion) <= negligible_length) return 0;
  return clamp(-dot(start, motion) / dot(motion, motion), 0, 1);
}

/// What an arrival hits. A laser's point has no id, so the scene is asked what lies there.
template <class T, class Scene>
SceneHit<T> missile_arrival(const Missile<T>& missile, const Vec3<T>& gap, Scene& scene,
                            Faults& faults) {
  SceneHit<T> arrival;
  arrival.point = missile.position;
  arrival.normal = normalize_or(gap, -missile.heading());
  if (missile.target != no_entity) {
    arrival.id = missile.target;
    arrival.root = missile.target_root != no_entity ? missile.target_root : missile.target;
    arrival.layers = missile.layers.sought();
    return arrival;
  }
  const Vec3<T> beyond = missile.position - gap - arrival.normal * missile.config.arrival_radius;
  const SceneHit<T> lit = checked_sweep(
      scene, Sweep<T>{missile.position, beyond, {missile.layers.shootable(), missile.owner}},
      faults);
  return lit.hit ? lit : arrival;
}

/// Ends the missile if its last move met the scene or, relative to the target, which has moved on
/// to `target_point`, came within the arrival radius. The earlier of the two counts. The move
/// ended `ago`.
template <class T, class Scene>
Impact<T> collide_missile(Missile<T>& missile, const Vec3<T>& target_point, Real<T> ago,
                          Scene& scene, Faults& faults) {
  const Vec3<T> from = missile.previous_position;
  const Vec3<T> move = missile.position - from;
  const QueryFilter filter{missile.layers.shootable(), missile.owner};
  SceneHit<T> hit = checked_sweep(
      scene, flown(from, missile.position, filter, missile.config.interval, ago), faults);
  if (hit.hit) {
    const bool on_target = missile.target != no_entity &&
                           (hit.id == missile.target ||
                            (missile.target_root != no_entity && hit.root == missile.target_root));
    missile.phase = on_target ? MissilePhase::arrived : MissilePhase::collided;
    missile.position = hit.point;
  }
  if (missile.tracking && missile.phase != MissilePhase::arrived) {
    const Vec3<T> start = from - missile.target_point;
    const Vec3<T> motion = move - (target_point - missile.target_point);
    const Real<T> when = minimum(missile_closest_approach(start, motion), hit.fraction);
    const Vec3<T> gap = start + motion * when;
    const bool stopped_short = hit.hit && when >= hit.fraction;
    // A wall in the way shields a target, but it may be the very thing that a laser lights.
    if (length(gap) <= missile.config.arrival_radius &&
        (!stopped_short || missile.target == no_entity)) {
      missile.phase = MissilePhase::arrived;
      if (!stopped_short) {
        missile.position = from + move * when;
        hit = missile_arrival(missile, gap, scene, faults);
      }
    }
  }
  missile.target_point = target_point;
  missile.passage.fly(distance(from, missile.position));
  if (!has_ended(missile.phase)) return {};
  Impact<T> impact = impact_of(missile.owner, hit, move, missile.shot);
  impact.speed = abs(missile.speed);
  impact.shot.sequence = missile.sequence;
  return impact;
}

}  // namespace detail
}  // namespace aimstep
