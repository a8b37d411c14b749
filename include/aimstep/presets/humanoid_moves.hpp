// Plays the humanoid's climb, vault, slide, turn and exhaustion from those mechanics' outputs (O).
#pragma once

#include "aimstep/body/facing.hpp"
#include "aimstep/body/turn_in_place.hpp"
#include "aimstep/locomotion/climb.hpp"
#include "aimstep/locomotion/sprint_slide.hpp"
#include "aimstep/presets/humanoid_move_poses.hpp"

namespace aimstep {

template <class T = float>
struct HumanoidMovesConfig {
  Real<T> blend_rate = 4;
  Real<T> hand_speed = 4;  ///< that reaching for the edge and holding it share
  Real<T> turn_rate = 12;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = HumanoidMovesConfig;
    f("blend_rate", &S::blend_rate, {"1/s", Evidence::ours, between(0.1, 100)});
    f("hand_speed", &S::hand_speed, {"m/s", Evidence::ours, between(0.1, 100)});
    f("turn_rate", &S::turn_rate, {"rad/s", Evidence::ours, between(0.1, 100)});
  }
};

template <class T = float>
struct HumanoidMovesState {
  HumanoidMoveBlend<T> blend{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("blend", &HumanoidMovesState::blend);
  }
};

template <class T = float>
struct HumanoidMovesInput {
  Real<T> facing = 0;  ///< the humanoid's yaw in the world
  ClimbOutput<T> climb{};
  SlideOutput<T> slide{};
  TurnInPlaceOutput<T> turn{};
  Real<T> grip_weight = 0;  ///< the upper body's
  bool exhausted = false;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = HumanoidMovesInput;
    f("facing", &S::facing, {"rad"});
    f("climb", &S::climb);
    f("slide", &S::slide);
    f("turn", &S::turn);
    f("grip_weight", &S::grip_weight, {""});
    f("exhausted", &S::exhausted);
  }
};

template <class T = float>
struct HumanoidMovesOutput {
  HumanoidMoveBlend<T> blend{};  ///< for `humanoid_pose`
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("blend", &HumanoidMovesOutput::blend);
    f("faults", &HumanoidMovesOutput::faults);
  }
};

namespace detail {

/// It goes by where the edge is and not by the time, so one motion fits any height and speed.
template <class T>
HumanoidMoveBlend<T> climb_goal(const ClimbOutput<T>& climb, Real<T> facing) {
  const Real<T> ahead = dot(climb.to_edge, direction_of(climb.yaw, 0));
  const bool vaults = climb.kind == ClimbKind::vault;
  const bool across = ahead < 0 && (!vaults || climb.move.velocity.z < -1);
  HumanoidMoveBlend<T> goal;
  goal.edge = yaw_rotation(-facing) * climb.to_edge;
  goal.edge_yaw = wrap(climb.yaw - facing);
  goal.sideways = vaults ? 1 : 0;
  if (across) return goal;
  goal.climb = goal.drawn_in = 1;
  goal.tuck = clamp(1.25 - climb.to_edge.z, 0, 1) * clamp((climb.height - 0.1) / 0.8, 0, 1);
  goal.hold = climb.kind != ClimbKind::step && ahead > (vaults ? -0.25 : 0.2) ? 1 : 0;
  return goal;
}

template <class T>
bool shows_climb(const HumanoidMoveBlend<T>& blend) {
  return blend.climb > 0 || blend.tuck > 0 || blend.drawn_in > 0 || blend.hold > 0;
}

template <class T>
void follow_climb(HumanoidMoveBlend<T>& blend, const HumanoidMovesConfig<T>& config,
                  const HumanoidMovesInput<T>& input, Real<T> dt) {
  HumanoidMoveBlend<T> goal = blend;
  goal.climb = goal.tuck = goal.drawn_in = goal.hold = 0;
  if (input.climb.move.playing) goal = climb_goal(input.climb, input.facing);
  const HumanoidMoveBlend<T> last = shows_climb(blend) ? blend : goal;
  const Real<T> budget = config.hand_speed * dt;
  const Vec3<T> edge_step = clamp_length(goal.edge - last.edge, budget);
  blend.edge = last.edge + edge_step;
  blend.edge_yaw = approach_angle(last.edge_yaw, goal.edge_yaw, config.turn_rate, dt);
  blend.sideways = approach(last.sideways, goal.sideways, config.blend_rate, dt);
  blend.climb = approach(blend.climb, goal.climb, config.blend_rate, dt);

  // While the hands take or leave the gun's grips, they are moving fast already.
  if (input.grip_weight <= 0 || input.grip_weight >= 1) {
    // Against the chest, a whole tuck or a whole hold moves a hand by over a metre.
    const Real<T> tuck =
        approach(blend.tuck, goal.tuck, config.blend_rate * (1 - blend.hold / 3), dt);
    const Real<T> carried = blend.hold * (length(edge_step) + abs(tuck - blend.tuck));
    blend.tuck = tuck;
    blend.hold = approach(blend.hold, goal.hold, maximum(budget - carried, budget / 4), 0.85);
    blend.drawn_in = approach(blend.drawn_in, goal.drawn_in, config.blend_rate * 0.75, dt);
  }
  if (shows_climb(blend)) return;
  blend.edge = {};
  blend.edge_yaw = blend.sideways = 0;
}

}  // namespace detail

/// Each number follows its goal at a limited rate, so a move that is cut short fades.
template <class T>
HumanoidMovesOutput<T> step(HumanoidMovesState<T>& state, const HumanoidMovesConfig<T>& config,
                            HumanoidMovesInput<T> input, RealArg<T> dt) {
  if (!admit(input, dt)) return rejected<HumanoidMovesOutput<T>>();
  HumanoidMoveBlend<T> blend = state.blend;
  detail::follow_climb(blend, config, input, dt);

  const bool slides = input.slide.move.playing;
  blend.slide = approach(blend.slide, slides ? 1 : 0, config.blend_rate, dt);
  if (slides) {
    blend.slide_yaw =
        approach_angle(blend.slide_yaw, input.slide.yaw - input.facing, config.turn_rate, dt);
  }
  if (blend.slide == 0) blend.slide_yaw = 0;

  const Real<T> breath = blend.breath + 0.8 * dt;  // 48 a minute
  const bool winded = input.exhausted && input.grip_weight <= 0;
  blend.winded = approach(blend.winded, winded ? 1 : 0, config.blend_rate / 2, dt);
  blend.breath = blend.winded > 0 ? breath - floor(breath) : Real<T>(0);

  blend.twist = input.turn.twist;
  blend.step_angle = input.turn.step_angle;
  blend.step_phase = input.turn.step_phase;
  admit(blend);
  if (dt > 0) state.blend = blend;
  HumanoidMovesOutput<T> out{blend};
  settle(out);
  return out;
}

}  // namespace aimstep
