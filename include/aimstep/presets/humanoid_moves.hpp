// Plays the humanoid's climb, vault, slide and turn from those mechanics' outputs (O).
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
  Real<T> edge_speed = 8;  ///< the most that the edge moves at, as when one climb follows another
  Real<T> turn_rate = 12;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = HumanoidMovesConfig;
    f("blend_rate", &S::blend_rate, {"1/s", Evidence::ours, between(0.1, 100)});
    f("edge_speed", &S::edge_speed, {"m/s", Evidence::ours, between(0.1, 100)});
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

  template <class F>
  static constexpr void fields(F&& f) {
    using S = HumanoidMovesInput;
    f("facing", &S::facing, {"rad"});
    f("climb", &S::climb);
    f("slide", &S::slide);
    f("turn", &S::turn);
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
  goal.climb = 1;
  goal.tuck = clamp(1.25 - climb.to_edge.z, 0, 1) * clamp((climb.height - 0.1) / 0.8, 0, 1);
  goal.hold = climb.kind != ClimbKind::step && ahead > (vaults ? -0.25 : 0.2) ? 1 : 0;
  return goal;
}

template <class T>
bool shows_climb(const HumanoidMoveBlend<T>& blend) {
  return blend.climb > 0 || blend.tuck > 0 || blend.hold > 0;
}

template <class T>
void follow_climb(HumanoidMoveBlend<T>& blend, const HumanoidMovesConfig<T>& config,
                  const HumanoidMovesInput<T>& input, Real<T> dt) {
  const bool was_shown = shows_climb(blend);
  HumanoidMoveBlend<T> goal{0, 0, 0, blend.sideways, blend.edge, blend.edge_yaw};
  if (input.climb.move.playing) goal = climb_goal(input.climb, input.facing);
  blend.climb = approach(blend.climb, goal.climb, config.blend_rate, dt);
  blend.tuck = approach(blend.tuck, goal.tuck, config.blend_rate, dt);
  blend.hold = approach(blend.hold, goal.hold, config.blend_rate, dt);
  if (!shows_climb(blend)) goal = {};
  if (was_shown && shows_climb(blend)) {
    goal.sideways = approach(blend.sideways, goal.sideways, config.blend_rate, dt);
    goal.edge = blend.edge + clamp_length(goal.edge - blend.edge, config.edge_speed * dt);
    goal.edge_yaw = approach_angle(blend.edge_yaw, goal.edge_yaw, config.turn_rate, dt);
  }
  blend.sideways = goal.sideways;
  blend.edge = goal.edge;
  blend.edge_yaw = goal.edge_yaw;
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
