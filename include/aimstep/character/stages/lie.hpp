// Room for a body that lies, dives or crawls.
#pragma once

#include "aimstep/character/turn.hpp"

namespace aimstep::detail {

template <class T>
LyingInput<T> lying_input(const CharacterTurn<T>& turn, const Vec3<T>& feet, Real<T> radius,
                          Real<T> heading) {
  LyingInput<T> input;
  input.feet = feet;
  input.radius = radius;
  input.heading = heading;
  input.filter = turn.walls();
  return input;
}

/// Before the posture step, on a tick that would start to lie down or to dive.
template <class T, class Scene>
void ask_for_room(CharacterTurn<T>& turn, Scene& scene, PostureInput<T>& asked) {
  const PostureState<T>& posture = turn.state.posture;
  const bool is_down =
      posture.stance.stance == Stance::prone || posture.dive.phase != DivePhase::none;
  if (is_down || !(asked.dive || asked.stance == StanceRequest::prone) || !can_ask(scene, 2))
    return;
  const LyingInput<T> here =
      lying_input(turn, asked.feet, turn.config.posture.stance.radius, posture.facing.yaw);
  asked.room_to_lie = has_room_to_lie(turn.config.lying, here, scene, turn.out.faults);
}

/// 0 upright to 1 lying. A dive is level within its first 0.4 s.
template <class T>
Real<T> how_far_down(const PostureOutput<T>& posture) {
  if (posture.dive.phase == DivePhase::none) return posture.stance.lowered;
  if (posture.dive.phase == DivePhase::landing) return 1;
  return clamp(2.5 * posture.dive.phase_time, maximum(posture.stance.lowered, 0.01), 1);
}

/// After the prone step, whose output it turns: a body that walls hold still faces its aim, by
/// rolling onto its side or its back.
template <class T, class Scene>
void make_room(CharacterTurn<T>& turn, Scene& scene) {
  CharacterOutput<T>& out = turn.out;
  ProneOutput<T>& prone = out.prone;
  if (turn.input.teleport) turn.state.lying = {};
  const Real<T> lowered = how_far_down(out.posture);
  if ((lowered == 0 && same_bits(turn.state.lying, {})) || !can_ask(scene, 2)) return;

  const bool diving = out.posture.dive.phase != DivePhase::none;
  LyingInput<T> asked =
      lying_input(turn, out.walk.position, out.posture.stance.radius,
                  diving ? out.posture.dive.yaw : out.posture.facing.yaw + prone.pose_yaw);
  asked.lowered = lowered;
  asked.velocity = out.walk.velocity;
  asked.grounded = out.walk.grounded;
  asked.ground_turn = out.walk.turned;
  turn.run(out.lying, turn.state.lying, turn.config.lying, asked, turn.dt, scene);
  if (out.lying.turn == 0) return;

  prone.pose_yaw = wrap(prone.pose_yaw + out.lying.turn);
  if (!diving) {
    prone.yaw = wrap(prone.yaw - out.lying.turn);
    prone.horizontal = prone_horizontal(prone.yaw);
    prone.pose_weight = maximum(
        prone.pose_weight, prone_pose_goal(out.lying.turn, turn.config.prone.full_pose_yaw_deg));
  }
  settle(prone);
}

}  // namespace aimstep::detail
