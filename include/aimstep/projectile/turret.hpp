// A turret (O): it chooses a target that it can see and reach, leads it, and turns at set rates.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "aimstep/projectile/lead.hpp"
#include "aimstep/scene/detail/candidates.hpp"
#include "aimstep/scene/detail/track.hpp"

namespace aimstep {

/// The defaults are the machine-gun sentry's.
template <class T = float>
struct TurretConfig {
  Real<T> yaw_rate_deg = 80;
  Real<T> pitch_rate_deg = 50;
  Real<T> pitch_min_deg = -60;
  Real<T> pitch_max_deg = 90;
  Real<T> yaw_min_deg = -180;  ///< from the base's yaw; with -180 and 180 it turns without end
  Real<T> yaw_max_deg = 180;
  Real<T> sight_range = 75;
  LeadArc arc = LeadArc::low;
  Real<T> tolerance = 0.1;      ///< it fires while its aim is off by no more, at the target
  Real<T> scan_interval = 0.1;  ///< between searches, while it has no target

  Validation broken_rule() const {
    if (pitch_max_deg < pitch_min_deg) {
      return ConfigError{"pitch_max_deg", "must not be below pitch_min_deg"};
    }
    if (yaw_max_deg < yaw_min_deg) {
      return ConfigError{"yaw_max_deg", "must not be below yaw_min_deg"};
    }
    return {};
  }

  template <class F>
  static constexpr void fields(F&& f) {
    using S = TurretConfig;
    constexpr Evidence datamined = Evidence::datamined;
    f("yaw_rate_deg", &S::yaw_rate_deg, {"deg/s", datamined, between(0, 100000)});
    f("pitch_rate_deg", &S::pitch_rate_deg, {"deg/s", datamined, between(0, 100000)});
    f("pitch_min_deg", &S::pitch_min_deg, {"deg", datamined, between(-90, 90)});
    f("pitch_max_deg", &S::pitch_max_deg, {"deg", datamined, between(-90, 90)});
    f("yaw_min_deg", &S::yaw_min_deg, {"deg", datamined, between(-180, 180)});
    f("yaw_max_deg", &S::yaw_max_deg, {"deg", datamined, between(-180, 180)});
    f("sight_range", &S::sight_range, {"m", datamined, between(0, 10000)});
    f("arc", &S::arc);
    f("tolerance", &S::tolerance, {"m", Evidence::ours, between(0.001, 100)});
    f("scan_interval", &S::scan_interval, {"s", Evidence::ours, between(0, 60)});
  }
};

template <class T = float>
struct TurretState {
  Real<T> yaw = 0;  ///< from the base's
  Real<T> pitch = 0;
  EntityId target = no_entity;  ///< a root
  EntityId part = no_entity;    ///< the collider by which it was last seen
  std::int32_t scan_ticks = 0;  ///< to wait before the next search
  detail::TargetTrack<T> track{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = TurretState;
    f("yaw", &S::yaw, {"rad"});
    f("pitch", &S::pitch, {"rad"});
    f("target", &S::target);
    f("part", &S::part);
    f("scan_ticks", &S::scan_ticks, {"ticks"});
    f("track", &S::track);
  }
};

template <class T = float>
struct TurretInput {
  Vec3<T> position{};  ///< that it turns about, sees from and shoots from
  Real<T> base_yaw = 0;
  EntityId owner = no_entity;  ///< its own id, which its queries skip
  ShotLayers layers{};
  bool active = true;  ///< false drops its target, and asks the scene nothing
  bool leads = false;  ///< its shots fly, with `ballistics`; otherwise they hit at once
  BallisticsConfig<T> ballistics{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = TurretInput;
    f("position", &S::position, world_position);
    f("base_yaw", &S::base_yaw, {"rad"});
    f("owner", &S::owner);
    f("layers", &S::layers);
    f("active", &S::active);
    f("leads", &S::leads);
    f("ballistics", &S::ballistics);
  }
};

template <class T = float>
struct TurretOutput {
  Real<T> yaw = 0;  ///< in the world
  Real<T> pitch = 0;
  Vec3<T> direction{};          ///< unit, along those
  bool fire = false;            ///< hold the trigger
  EntityId target = no_entity;  ///< a root
  Vec3<T> meeting{};            ///< where a shot is meant to meet it
  Real<T> error = 0;            ///< between `direction` and the shot that would
  bool acquired = false;        ///< it took a new target in this tick
  bool lost = false;            ///< it gave one up
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = TurretOutput;
    f("yaw", &S::yaw, {"rad"});
    f("pitch", &S::pitch, {"rad"});
    f("direction", &S::direction, {""});
    f("fire", &S::fire);
    f("target", &S::target);
    f("meeting", &S::meeting, world_position);
    f("error", &S::error, {"rad"});
    f("acquired", &S::acquired);
    f("lost", &S::lost);
    f("faults", &S::faults);
  }
};

namespace detail {

template <class T>
struct TurretAim {
  Collider<T> part{};
  TargetTrack<T> track{};
  LeadSolution<T> lead{};
  Vec2<T> angles{};  ///< from the base
};

template <class T>
bool turns_without_end(const TurretConfig<T>& config) {
  return config.yaw_max_deg - config.yaw_min_deg >= 360;
}

template <class T>
Vec2<T> within_turret_limits(const TurretConfig<T>& config, const Vec2<T>& angles) {
  return {turns_without_end(config)
              ? wrap(angles.x)
              : clamp(angles.x, radians(config.yaw_min_deg), radians(config.yaw_max_deg)),
          clamp(angles.y, radians(config.pitch_min_deg), radians(config.pitch_max_deg))};
}

/// Fills in the lead and the angles. False if no shot within the limits meets the point.
template <class T>
bool solve_turret_aim(const TurretConfig<T>& config, const TurretInput<T>& input,
                      const Vec3<T>& point, const Vec3<T>& velocity, TurretAim<T>& aim) {
  const Vec3<T> offset = point - input.position;
  aim.lead = input.leads ? ballistic_lead(input.ballistics, offset, velocity, config.arc)
                         : LeadSolution<T>{true, 0, normalize_or(offset, {}), offset};
  aim.angles = {wrap(yaw_of(aim.lead.direction) - input.base_yaw), pitch_of(aim.lead.direction)};
  return aim.lead.found && length(within_turret_limits(config, aim.angles) - aim.angles) < 1e-6;
}

/// At the object's own location, if that is in sight, and otherwise at the part that is.
template <class T, class Scene>
std::optional<TurretAim<T>> aim_turret_at(const Collider<T>& part, const TargetTrack<T>& track,
                                          const TurretConfig<T>& config,
                                          const TurretInput<T>& input, Real<T> dt, Scene& scene,
                                          Faults& faults) {
  const Location<T> whole = checked_locate<T>(scene, part.root, faults);
  TurretAim<T> aim{part, sighted(track, part, whole, dt)};
  Vec3<T> velocity = aim.track.velocity;
  if (whole.found) {
    const Sweep<T> sight{input.position, whole.position, {input.layers.shootable(), input.owner}};
    const SceneHit<T> hit = checked_sweep(scene, sight, faults);
    if (hit.root == part.root) {
      if (!aim.track.has_velocity) velocity = hit.velocity;
      if (solve_turret_aim(config, input, whole.position, velocity, aim)) return aim;
      if (part.id == part.root) return std::nullopt;
    }
  }
  if (solve_turret_aim(config, input, part.center, velocity, aim)) return aim;
  return std::nullopt;
}

/// The present target for as long as it qualifies; otherwise the nearest that does.
template <class T, class Scene>
std::optional<TurretAim<T>> find_turret_aim(const TurretState<T>& state,
                                            const TurretConfig<T>& config,
                                            const TurretInput<T>& input, Real<T> dt, Scene& scene,
                                            Faults& faults) {
  const auto rank_of = [&](const Collider<T>& collider) -> std::optional<Real<T>> {
    const Real<T> range = distance(input.position, collider.center);
    if (range > config.sight_range || range <= negligible_length) return std::nullopt;
    if (collider.root != state.target) return range;
    return Real<T>(collider.id == state.part ? -2 : -1);
  };
  std::optional<TurretAim<T>> aim;
  BoundedArray<EntityId, 32> out_of_reach;  // a lead costs too much to try for each of their limbs
  const auto can_hit = [&](const Collider<T>& part) {
    if (std::count(out_of_reach.begin(), out_of_reach.end(), part.root) > 0) return false;
    aim = aim_turret_at(part, state.track, config, input, dt, scene, faults);
    if (!aim && input.leads) (void)out_of_reach.push_back(part.root);
    return aim.has_value();
  };
  const Overlap<T> region{input.position, config.sight_range, {input.layers.sought(), input.owner}};
  const SeenThrough<T> through{input.layers, input.owner, state.target};
  first_visible_candidate(scene, region, through, faults, rank_of, can_hit);
  return aim;
}

/// Each axis at its own rate. With limits on the yaw it never goes through the gap between them.
template <class T>
Vec2<T> turn_turret(const TurretConfig<T>& config, const Vec2<T>& angles, const Vec2<T>& goal,
                    Real<T> dt) {
  const Real<T> yaw = turns_without_end(config) ? angles.x + wrap(goal.x - angles.x) : goal.x;
  return within_turret_limits(config,
                              {approach(angles.x, yaw, radians(config.yaw_rate_deg), dt),
                               approach(angles.y, goal.y, radians(config.pitch_rate_deg), dt)});
}

}  // namespace detail

/// With no target it stays as it points.
template <class T, class Scene>
TurretOutput<T> step(TurretState<T>& state, const TurretConfig<T>& config, TurretInput<T> input,
                     Tick tick, Scene& scene) {
  if (!admit(input) || !is_valid(tick) ||
      (input.leads && !detail::admit_ballistics(input.ballistics))) {
    return rejected<TurretOutput<T>>();
  }
  TurretOutput<T> out;
  const Real<T> dt = seconds_of<T>(1, tick.rate);
  std::optional<detail::TurretAim<T>> aim;
  if (input.active && state.scan_ticks <= 0) {
    aim = detail::find_turret_aim(state, config, input, dt, scene, out.faults);
    if (!aim)
      state.scan_ticks = static_cast<std::int32_t>(ticks_of(config.scan_interval, tick.rate));
  }
  if (state.scan_ticks > 0) --state.scan_ticks;

  Vec2<T> angles = detail::within_turret_limits(config, {state.yaw, state.pitch});
  if (aim) angles = detail::turn_turret(config, angles, aim->angles, dt);
  admit(angles);
  out.yaw = wrap(input.base_yaw + angles.x);
  out.pitch = angles.y;
  out.direction = direction_of(out.yaw, out.pitch);

  const detail::TurretAim<T> taken = aim.value_or(detail::TurretAim<T>{});
  out.target = taken.part.root;
  out.acquired = aim && out.target != state.target;
  out.lost = state.target != no_entity && out.target != state.target;
  state = {angles.x, angles.y, out.target, taken.part.id, state.scan_ticks, taken.track};
  if (aim) {
    out.meeting = input.position + taken.lead.meeting;
    out.error = angle_between(out.direction, taken.lead.direction);
    const Real<T> path =
        input.leads ? input.ballistics.speed * taken.lead.time : length(taken.lead.meeting);
    out.fire = out.error * path <= config.tolerance && (!input.leads || taken.track.has_velocity);
  }
  settle(out);
  return out;
}

}  // namespace aimstep
