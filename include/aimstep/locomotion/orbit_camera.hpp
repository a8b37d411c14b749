// The starter kit's orbit camera (P): damped yaw, direct pitch, and a line test against walls.
#pragma once

#include <cstdint>

#include "aimstep/core/angles.hpp"
#include "aimstep/core/blend.hpp"
#include "aimstep/core/quaternion.hpp"
#include "aimstep/core/time.hpp"
#include "aimstep/core/validate.hpp"
#include "aimstep/scene/query.hpp"

namespace aimstep {

template <class T = float>
struct OrbitConfig {
  /// `as_published` forgets its yaw goal each tick, so most of a mouse movement is lost, and
  /// jumps back out the moment that the line is clear.
  Formulation formulation = Formulation::corrected;
  Real<T> sensitivity = 1;
  Real<T> yaw_rate = 10;
  Real<T> pitch_up_deg = 30;
  Real<T> pitch_down_deg = 60;
  Real<T> stand_distance = 3;
  Real<T> crouch_distance = 2.2;
  Real<T> jump_distance = 3.5;
  Real<T> distance_rate = 5;
  Real<T> fov_deg = 60;
  Real<T> sprint_fov_deg = 5;  ///< added
  Real<T> jump_fov_deg = 10;   ///< added
  Real<T> fov_rate = 5;
  Real<T> clearance = 0.1;          ///< from a surface that blocks the line
  Real<T> hold_time = 0.2;          ///< before easing back out, at `distance_rate`
  Real<T> lens_distortion = -0.15;  ///< only passed on

  Validation broken_rule() const {
    if (fov_deg + sprint_fov_deg + jump_fov_deg < 180) return {};
    return ConfigError{"fov_deg", "must stay below 180 with sprint_fov_deg and jump_fov_deg added"};
  }

  template <class F>
  static constexpr void fields(F&& f) {
    using S = OrbitConfig;
    constexpr Evidence prototype = Evidence::prototype;
    f("formulation", &S::formulation);
    f("sensitivity", &S::sensitivity, {"rad", Evidence::ours, between(0, 10)});
    f("yaw_rate", &S::yaw_rate, {"1/s", prototype, between(0.1, 1000)});
    f("pitch_up_deg", &S::pitch_up_deg, {"deg", prototype, between(0, 90)});
    f("pitch_down_deg", &S::pitch_down_deg, {"deg", prototype, between(0, 90)});
    f("stand_distance", &S::stand_distance, {"m", prototype, between(0, 50)});
    f("crouch_distance", &S::crouch_distance, {"m", prototype, between(0, 50)});
    f("jump_distance", &S::jump_distance, {"m", prototype, between(0, 50)});
    f("distance_rate", &S::distance_rate, {"1/s", Evidence::ours, between(0.1, 1000)});
    f("fov_deg", &S::fov_deg, {"deg", prototype, between(1, 170)});
    f("sprint_fov_deg", &S::sprint_fov_deg, {"deg", prototype, between(0, 30)});
    f("jump_fov_deg", &S::jump_fov_deg, {"deg", prototype, between(0, 30)});
    f("fov_rate", &S::fov_rate, {"1/s", prototype, between(0.1, 1000)});
    f("clearance", &S::clearance, {"m", prototype, between(0, 1)});
    f("hold_time", &S::hold_time, {"s", Evidence::ours, between(0, 5)});
    f("lens_distortion", &S::lens_distortion, {"", prototype, between(-1, 1)});
  }
};

template <class T = float>
struct OrbitState {
  Real<T> yaw = 0;
  Real<T> yaw_owed = 0;  ///< from the yaw to its goal
  Real<T> pitch = 0;
  bool started = false;  ///< until then, distance and FOV take their goals at once
  Real<T> distance = 0;
  Real<T> fov_deg = 0;
  bool pulled_in = false;
  Real<T> reach = 0;   ///< along the line, after collision
  Vec3<T> standoff{};  ///< from the line, off the surface that blocked it
  std::int64_t hold_until = 0;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = OrbitState;
    f("yaw", &S::yaw, {"rad"});
    f("yaw_owed", &S::yaw_owed, {"rad"});
    f("pitch", &S::pitch, {"rad"});
    f("started", &S::started);
    f("distance", &S::distance, {"m"});
    f("fov_deg", &S::fov_deg, {"deg"});
    f("pulled_in", &S::pulled_in);
    f("reach", &S::reach, {"m"});
    f("standoff", &S::standoff, {"m"});
    f("hold_until", &S::hold_until, {"ticks"});
  }
};

template <class T = float>
struct OrbitInput {
  Vec3<T> pivot{};  ///< the point on the character that is looked at
  Vec2<T> look{};   ///< in this tick: right and up
  bool crouched = false;
  bool sprinting = false;
  bool jumping = false;
  QueryFilter filter{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = OrbitInput;
    f("pivot", &S::pivot, world_position);
    f("look", &S::look, {""});
    f("crouched", &S::crouched);
    f("sprinting", &S::sprinting);
    f("jumping", &S::jumping);
    f("filter", &S::filter);
  }
};

template <class T = float>
struct OrbitOutput {
  Vec3<T> position{};
  Quat<T> rotation{};
  Real<T> yaw = 0;
  Real<T> pitch = 0;
  Real<T> distance = 0;  ///< before collision
  Real<T> fov_deg = 60;  ///< vertical
  Real<T> lens_distortion = 0;
  bool blocked = false;  ///< in this tick
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = OrbitOutput;
    f("position", &S::position, world_position);
    f("rotation", &S::rotation, {""});
    f("yaw", &S::yaw, {"rad"});
    f("pitch", &S::pitch, {"rad"});
    f("distance", &S::distance, {"m"});
    f("fov_deg", &S::fov_deg, {"deg"});
    f("lens_distortion", &S::lens_distortion, {""});
    f("blocked", &S::blocked);
    f("faults", &S::faults);
  }
};

namespace detail {

template <class T>
void turn_orbit(OrbitState<T>& state, const OrbitConfig<T>& config, const Vec2<T>& look,
                Real<T> dt) {
  const Real<T> to_goal = wrap(state.yaw_owed + look.x * config.sensitivity);
  const Real<T> turn = smooth(Real<T>(0), to_goal, config.yaw_rate, dt);
  state.yaw = wrap(state.yaw + turn);
  state.yaw_owed = config.formulation == Formulation::corrected ? to_goal - turn : Real<T>(0);
  state.pitch = clamp(state.pitch + look.y * config.sensitivity, -radians(config.pitch_down_deg),
                      radians(config.pitch_up_deg));
}

template <class T>
void zoom_orbit(OrbitState<T>& state, const OrbitConfig<T>& config, const OrbitInput<T>& input,
                Real<T> dt) {
  Real<T> distance = input.crouched ? config.crouch_distance : config.stand_distance;
  if (input.jumping) distance = config.jump_distance;
  Real<T> fov = config.fov_deg;
  if (input.sprinting) fov += config.sprint_fov_deg;
  if (input.jumping) fov += config.jump_fov_deg;
  state.distance =
      state.started ? smooth(state.distance, distance, config.distance_rate, dt) : distance;
  state.fov_deg = state.started ? smooth(state.fov_deg, fov, config.fov_rate, dt) : fov;
  state.started = true;
}

/// Comes in at once; goes out only after the hold, and gently.
template <class T>
void pull_orbit_in(OrbitState<T>& state, const OrbitConfig<T>& config, const SceneHit<T>& hit,
                   Tick tick) {
  constexpr double settled = 1e-3;  // metres
  const Real<T> room = state.distance * hit.fraction;
  const Vec3<T> standoff = hit.started_inside ? Vec3<T>{} : hit.normal * config.clearance;
  const bool eases = state.pulled_in && config.formulation == Formulation::corrected;
  if (!eases || (hit.hit && room <= state.reach + settled)) {
    state.pulled_in = hit.hit;
    state.reach = room;
    state.standoff = standoff;
    if (hit.hit) state.hold_until = tick.index + ticks_of(config.hold_time, tick.rate);
    return;
  }
  if (tick.index > state.hold_until) {
    const Real<T> dt = seconds_of<T>(1, tick.rate);
    const Real<T> rate = config.distance_rate;
    state.reach = smooth(state.reach, room, rate, dt);
    state.standoff = smooth(state.standoff, standoff, {rate, rate, rate}, dt);
    state.pulled_in = room - state.reach > settled || length(state.standoff) > settled;
  }
  state.reach = minimum(state.reach, room);
}

}  // namespace detail

/// One ray, and a second while pulled in. A pivot that is inside a wall keeps the camera on it.
template <class T, class Scene>
OrbitOutput<T> step(OrbitState<T>& state, const OrbitConfig<T>& config, OrbitInput<T> input,
                    Tick tick, Scene& scene) {
  if (!admit(input) || !is_valid(tick)) return rejected<OrbitOutput<T>>();

  const Real<T> dt = seconds_of<T>(1, tick.rate);
  detail::turn_orbit(state, config, input.look, dt);
  detail::zoom_orbit(state, config, input, dt);

  OrbitOutput<T> out{{},
                     yaw_pitch_rotation(state.yaw, state.pitch),
                     state.yaw,
                     state.pitch,
                     state.distance,
                     state.fov_deg,
                     config.lens_distortion};
  const auto cast = [&](const Vec3<T>& offset) {
    return checked_sweep(scene, Sweep<T>{input.pivot, input.pivot + offset, input.filter},
                         out.faults);
  };
  const Vec3<T> back = out.rotation * -Vec3<T>::forward();
  const SceneHit<T> hit = cast(back * state.distance);
  out.blocked = hit.hit;
  detail::pull_orbit_in(state, config, hit, tick);

  Vec3<T> offset = back * state.reach + state.standoff;
  // In a sharp corner, standing off one wall would put the camera in the other.
  if (state.pulled_in && cast(offset).hit)
    offset = back * maximum(state.reach - config.clearance, 0);
  out.position = input.pivot + offset;
  settle(out);
  return out;
}

}  // namespace aimstep
