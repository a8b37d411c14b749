// The velocity that a walk wants: from the stick, a launch, impulses and slopes. No scene is asked.
#pragma once

#include "aimstep/core/blend.hpp"
#include "aimstep/locomotion/speed.hpp"
#include "aimstep/locomotion/walk_parts.hpp"

namespace aimstep::detail {

template <class T>
void set_level_velocity(WalkState<T>& state, const Vec3<T>& velocity) {
  state.heading = normalize_or(flat(velocity), state.heading);
  state.speed = length(flat(velocity));
}

template <class T>
void set_walk_velocity(WalkState<T>& state, const Vec3<T>& velocity) {
  set_level_velocity(state, velocity);
  state.vertical_speed = velocity.z;
  state.push = {};
}

template <class T>
bool is_pushed(const WalkState<T>& state) {
  return state.push.x != 0 || state.push.y != 0;
}

/// The stick turns the heading at once, and a coast has no friction, so a push is kept apart.
template <class T>
void take_impulse(WalkState<T>& state, const Vec3<T>& impulse) {
  if (impulse.x != 0 || impulse.y != 0) state.push += flat(impulse);
  if (impulse.z != 0) state.vertical_speed += impulse.z;
}

/// The push's mean over the step, along the ground, so that it goes as far at any tick rate.
template <class T>
Vec3<T> brake_push(WalkState<T>& state, const WalkConfig<T>& config, Real<T> dt) {
  const Real<T> before = length(state.push);
  const Vec3<T> direction = normalize_or(state.push, {});
  const Real<T> after = approach(before, 0, config.push_friction, dt);
  state.push = after > 0 ? direction * after : Vec3<T>{};
  const Real<T> sliding = minimum(before / config.push_friction, dt);
  return detail::laid_on_ground(direction, state.ground_normal) *
         ((before + after) / 2 * sliding / dt);
}

/// A wall takes the part of the push that went into it, and of a coast too.
template <class T>
void block_push(WalkState<T>& state, const Vec3<T>& lost_velocity, bool coasting) {
  const Vec3<T> into = normalize_or(flat(lost_velocity), {});
  const auto along_wall = [&](const Vec3<T>& v) { return v - into * maximum(dot(v, into), 0); };
  const Vec3<T> push = along_wall(state.push);
  if (coasting) {
    set_walk_velocity(
        state, along_wall(state.heading * state.speed) + Vec3<T>{0, 0, state.vertical_speed});
  }
  state.push = push;
}

/// What the stick asked for in this step.
template <class T>
struct Steering {
  Vec3<T> direction{};    ///< level and unit, or zero if it is let go
  bool drifting = false;  ///< in the air, at a velocity that is momentum's and not the stick's
};

/// The stick turns the velocity toward its own, and never brakes a flight that goes its way.
template <class T>
void steer_in_air(WalkState<T>& state, const Vec3<T>& direction, Real<T> goal, Real<T> most) {
  if (dot(direction, direction) == 0 || most == 0) return;
  const Vec3<T> velocity = state.heading * state.speed;
  const Vec3<T> change = direction * maximum(goal, state.speed) - velocity;
  set_level_velocity(state, velocity + clamp_length(change, most));
}

template <class T>
Steering<T> follow_stick(WalkState<T>& state, const WalkConfig<T>& config,
                         const WalkInput<T>& input, Real<T> dt, WalkOutput<T>& out) {
  const Vec3<T> direction = normalize_or(flat(input.direction), {});
  const bool pushed = input.magnitude > 0 && dot(direction, direction) > 0;
  const Vec3<T> heading = pushed ? direction : state.heading;
  out.slope =
      slope_factor(config.slope_formulation, heading, state.ground_normal, config.slope_effect);
  if (config.uphill.is_used() || config.downhill.is_used()) {
    const Real<T> rise_deg =
        degrees(pitch_of(detail::laid_on_ground(heading, state.ground_normal)));
    out.slope *=
        rise_deg > 0 ? config.uphill.scale_at(rise_deg) : config.downhill.scale_at(-rise_deg);
  }
  const Real<T> limit =
      input.lifts_limit ? maximum(config.max_speed, input.base_speed) : config.max_speed;
  out.goal_speed = goal_speed(input.base_speed, pushed ? minimum(input.magnitude, 1) : Real<T>(0),
                              out.slope, limit);
  const Real<T> speed = smooth(state.speed, out.goal_speed, config.speed_rate, dt);

  Steering<T> steering{pushed ? direction : Vec3<T>{}};
  const Real<T> most = config.air_acceleration * dt;
  if ((!state.grounded || input.impulse.z > 0) && !input.scripted.playing) {
    steering.drifting =
        pushed ? distance(heading * speed, state.heading * state.speed) > most : state.speed > 0;
  }
  if (steering.drifting) {
    steer_in_air(state, steering.direction, out.goal_speed, most);
  } else {
    state.heading = heading;
    state.speed = speed;
  }
  return steering;
}

/// True while a slide down a slope has the place of the stick.
template <class T>
bool follow_slope(WalkState<T>& state, const WalkConfig<T>& config, const WalkInput<T>& input,
                  Real<T> dt) {
  if (!config.slope_slide.enabled || input.launch || input.scripted.playing) {
    state.slope_slide = {};
    return false;
  }
  const SlopeSlideOutput<T> slide = step(state.slope_slide, config.slope_slide,
                                         {state.grounded, state.ground_normal, state.velocity}, dt);
  if (slide.sliding && state.grounded) {
    const Real<T> rate = config.speed_rate;
    set_level_velocity(state,
                       smooth(state.heading * state.speed, slide.velocity, {rate, rate, rate}, dt));
  }
  return slide.sliding;
}

/// Decides the heading and both speeds.
template <class T>
Steering<T> steer_walk(WalkState<T>& state, const WalkConfig<T>& config, const WalkInput<T>& input,
                       Real<T> dt, WalkOutput<T>& out) {
  Steering<T> steering;
  if (input.stop) set_walk_velocity(state, {});
  out.sliding = follow_slope(state, config, input, dt);
  if (input.launch) {
    set_walk_velocity(state, input.launch_velocity);
  } else if (input.coast && !out.sliding) {
    if (state.grounded) state.speed = approach(state.speed, 0, input.slide_friction, dt);
  } else if (!out.sliding) {
    steering = follow_stick(state, config, input, dt, out);
    out.jumped = input.jump && state.grounded && !input.teleport && config.jump_speed > 0;
    if (out.jumped) state.vertical_speed = config.jump_speed;
  }
  take_impulse(state, input.impulse);
  return steering;
}

/// On the ground the stick turns the heading at once, which would turn a throw round with it. So on
/// landing, what the legs cannot take up becomes a push.
template <class T>
void land_drifting(WalkState<T>& state, const Vec3<T>& direction, Real<T> base_speed) {
  const Vec3<T> velocity = state.heading * state.speed;
  const bool pushed = dot(direction, direction) > 0;
  if (!pushed && state.speed <= base_speed) return;
  if (pushed) state.heading = direction;
  state.speed = clamp(dot(velocity, state.heading), 0, maximum(base_speed, 0));
  state.push += velocity - state.heading * state.speed;
}

/// Steep ground is a wall to what goes up it, and turns a fall into a slide along it.
template <class T>
void slide_down(WalkState<T>& state, const Vec3<T>& normal) {
  const Vec3<T> downhill = normalize_or(flat(normal), {});
  const auto not_uphill = [&](const Vec3<T>& v) {
    return v - downhill * minimum(dot(v, downhill), 0);
  };
  set_level_velocity(state, not_uphill(state.heading * state.speed));
  state.push = not_uphill(state.push);
  const Vec3<T> velocity =
      state.heading * state.speed + state.push + Vec3<T>{0, 0, state.vertical_speed};
  const Vec3<T> support = normal * maximum(-dot(velocity, normal), 0);
  take_impulse(state, support);
  state.velocity = velocity + support;
}

/// The stick goes on setting the walk's own speed, which takes over when the script ends.
template <class T>
void yield_to_script(WalkState<T>& state, WalkInput<T>& input) {
  input.jump = input.launch = input.coast = false;
  input.impulse = state.push = {};
}

/// The velocity to move at, but for rising and falling.
template <class T>
Vec3<T> plan_walk(WalkState<T>& state, const WalkConfig<T>& config, const WalkInput<T>& input,
                  bool on_ground, Real<T> dt) {
  if (input.scripted.playing) return flat(input.scripted.velocity);
  Vec3<T> planned = state.heading * state.speed;
  if (on_ground) {
    planned = detail::laid_on_ground(state.heading, state.ground_normal) * state.speed;
    if (input.root_motion_weight > 0 && !input.coast && !input.launch) {
      planned = lerp(planned, flat(input.root_motion) / dt, minimum(input.root_motion_weight, 1));
    }
  }
  if (is_pushed(state)) planned += on_ground ? brake_push(state, config, dt) : state.push;
  return planned;
}

}  // namespace aimstep::detail
