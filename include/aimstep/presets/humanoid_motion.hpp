// Plays the humanoid from the body's outputs (O): it walks, crouches, dives, crawls and rolls over.
#pragma once

#include "aimstep/body/posture.hpp"
#include "aimstep/presets/humanoid.hpp"

namespace aimstep {

template <class T = float>
struct HumanoidConfig {
  Real<T> crouch_rate = 5;
  Real<T> lower_rate = 2.2;  ///< lying down or getting up; a dive is level by the time it lands
  Real<T> turn_rate = 12;
  Real<T> acceleration = 12;  ///< of the velocity that the legs show

  template <class F>
  static constexpr void fields(F&& f) {
    using S = HumanoidConfig;
    f("crouch_rate", &S::crouch_rate, {"1/s", Evidence::ours, between(0.1, 100)});
    f("lower_rate", &S::lower_rate, {"1/s", Evidence::ours, between(0.1, 100)});
    f("turn_rate", &S::turn_rate, {"rad/s", Evidence::ours, between(0.1, 100)});
    f("acceleration", &S::acceleration, {"m/s^2", Evidence::ours, between(0.1, 1000)});
  }
};

template <class T = float>
struct HumanoidState {
  bool started = false;
  HumanoidBlend<T> blend{};  ///< in the world's axes

  template <class F>
  static constexpr void fields(F&& f) {
    f("started", &HumanoidState::started);
    f("blend", &HumanoidState::blend);
  }
};

template <class T = float>
struct HumanoidInput {
  bool crouched = false;
  Real<T> lowered = 0;  ///< 0 upright to 1 prone
  DivePhase dive_phase = DivePhase::none;
  Real<T> dive_yaw = 0;
  Real<T> control_yaw = 0;
  Real<T> actor_yaw = 0;
  Real<T> prone_yaw = 0;
  Real<T> pose_weight = 0;
  Real<T> pose_yaw = 0;  ///< must be the one that the upper body gets with this pose
  Vec3<T> velocity{};
  bool hurried = false;  ///< a crouch that is meant to go faster than a walk

  template <class F>
  static constexpr void fields(F&& f) {
    using S = HumanoidInput;
    f("crouched", &S::crouched);
    f("lowered", &S::lowered, {""});
    f("dive_phase", &S::dive_phase);
    f("dive_yaw", &S::dive_yaw, {"rad"});
    f("control_yaw", &S::control_yaw, {"rad"});
    f("actor_yaw", &S::actor_yaw, {"rad"});
    f("prone_yaw", &S::prone_yaw, {"rad"});
    f("pose_weight", &S::pose_weight, {""});
    f("pose_yaw", &S::pose_yaw, {"rad"});
    f("velocity", &S::velocity, {"m/s"});
    f("hurried", &S::hurried, AddedIn(2));
  }
};

template <class T = float>
struct HumanoidOutput {
  HumanoidBlend<T> blend{};  ///< for `humanoid_pose`
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("blend", &HumanoidOutput::blend);
    f("faults", &HumanoidOutput::faults);
  }
};

/// From this tick's outputs, and the velocity after the move.
template <class T>
HumanoidInput<T> humanoid_input(const PostureOutput<T>& posture, const ProneOutput<T>& prone,
                                RealArg<T> control_yaw, const Vec3<T>& velocity) {
  const bool crouched = detail::is_crouched(posture.stance);
  return {crouched,           posture.stance.lowered,
          posture.dive.phase, posture.dive.yaw,
          control_yaw,        posture.facing.yaw,
          prone.yaw,          prone.pose_weight,
          prone.pose_yaw,     velocity};
}

namespace detail {

template <class T>
HumanoidBlend<T> humanoid_goal(const HumanoidInput<T>& input) {
  HumanoidBlend<T> goal;
  goal.crouch = input.crouched ? 1 : 0;
  if (input.dive_phase != DivePhase::none) {
    goal.lowered = 1;
    goal.stretched = input.dive_phase == DivePhase::diving ? 1 : 0;
    goal.heading = wrap(input.dive_yaw);
    goal.facing = wrap(input.control_yaw);
    return goal;
  }
  goal.lowered = clamp(input.lowered, 0, 1);
  goal.heading = wrap(input.actor_yaw + input.pose_yaw);
  goal.facing =
      wrap(goal.lowered > 0 ? goal.heading + input.prone_yaw * input.pose_weight : input.actor_yaw);
  goal.velocity = {input.velocity.x, input.velocity.y};
  return goal;
}

}  // namespace detail

/// Every number follows its goal at a limited rate, and in the world: the pose stays continuous
/// where the stance, the dive phase or `pose_yaw` jumps.
template <class T>
HumanoidOutput<T> step(HumanoidState<T>& state, const HumanoidConfig<T>& config,
                       HumanoidInput<T> input, RealArg<T> dt) {
  if (!admit(input, dt)) return rejected<HumanoidOutput<T>>();
  const HumanoidBlend<T> goal = detail::humanoid_goal(input);
  HumanoidBlend<T> blend = state.started ? state.blend : goal;
  if (blend.lowered <= 0) blend.heading = goal.heading;  // upright, it does not show
  blend.crouch = approach(blend.crouch, goal.crouch, config.crouch_rate, dt);
  blend.lowered = approach(blend.lowered, goal.lowered, config.lower_rate, dt);
  blend.stretched = approach(blend.stretched, goal.stretched, config.crouch_rate, dt);
  blend.heading = approach_angle(blend.heading, goal.heading, config.turn_rate, dt);
  blend.facing = approach_angle(blend.facing, goal.facing, config.turn_rate, dt);
  blend.velocity =
      blend.velocity + clamp_length(goal.velocity - blend.velocity, config.acceleration * dt);
  // Steps lengthen up to 2 m/s, and from there they quicken, up to a sprint.
  const Real<T> speed = length(blend.velocity);
  if (speed > 0) blend.phase += clamp(speed / 2, 1, 2) * dt;
  const bool knees_up = input.hurried || (blend.knees_up > 0 && speed > 1.5);
  blend.knees_up = approach(blend.knees_up, knees_up ? 1 : 0, 2 * config.crouch_rate, dt);
  blend.phase -= floor(blend.phase);
  admit(blend);
  if (dt > 0) state = {true, blend};

  const Real<T> yaw = input.actor_yaw + input.pose_yaw;
  const Vec3<T> velocity = yaw_rotation(-yaw) * Vec3<T>{blend.velocity.x, blend.velocity.y, 0};
  blend.heading = wrap(blend.heading - yaw);
  blend.facing = wrap(blend.facing - yaw);
  blend.velocity = {velocity.x, velocity.y};
  HumanoidOutput<T> out{blend};
  settle(out);
  return out;
}

}  // namespace aimstep
