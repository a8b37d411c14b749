// The stick, stance and dive requests, and movement.
#pragma once

#include "aimstep/character/stages/look.hpp"

namespace aimstep::detail {

template <class T>
bool is_sprinting(const CharacterTurn<T>& turn) {
  const CharacterInput<T>& input = turn.input;
  return input.sprint && (!(input.aim || input.fire) || ends_unarmed(turn)) &&
         turn.out.stick.magnitude > 0 && turn.out.posture.stance.stance == Stance::stand;
}

template <class T>
Real<T> base_speed(const CharacterTurn<T>& turn) {
  const MoveSpeeds<T>& speeds = turn.config.speeds;
  const StanceOutput<T>& stance = turn.out.posture.stance;
  if (stance.stance == Stance::prone || stance.in_transition) return speeds.prone;
  if (stance.stance == Stance::crouch) return speeds.crouch;
  if (is_sprinting(turn)) return speeds.sprint;
  return aim_gates(turn).ready() ? speeds.aiming : speeds.jog;
}

template <class T, class Scene>
void change_posture(CharacterTurn<T>& turn, Scene& scene) {
  const CharacterInput<T>& input = turn.input;
  const WalkState<T>& mover = turn.state.walk;
  turn.out.stick = turn.noted(read_stick(turn.config.stick, {input.move, turn.state.yaw}));

  PostureInput<T> asked;
  if (turn.out.stick.magnitude > 0) asked.move = clamp_length(input.move, 1);
  asked.control_yaw = turn.state.yaw;
  asked.stance = input.stance;
  asked.dive = turn.pressed.dive;
  asked.aiming = turn.engaged;
  asked.feet = input.teleport ? input.teleport_to : mover.position;
  asked.velocity = mover.velocity;
  asked.grounded = mover.grounded;
  asked.landed = turn.state.landed;
  asked.teleported = input.teleport;
  asked.interrupted = input.modifiers.interrupted || input.scripted.playing;
  asked.filter = turn.walls();
  turn.run(turn.out.posture, turn.state.posture, turn.config.posture, asked, turn.tick, scene);
}

template <class T>
RootMotionOutput<T> follow_clip(CharacterTurn<T>& turn) {
  RootMotionInput<T> asked;
  asked.playing = turn.input.clip.playing;
  asked.displacement = turn.input.clip.displacement;
  asked.phase = turn.input.clip.phase;
  asked.actor_yaw = turn.out.posture.facing.yaw;
  asked.diving = !turn.out.posture.can_move;
  return turn.noted(step(turn.state.root_motion, turn.config.root_motion, asked, turn.dt));
}

template <class T, class Scene>
void move_character(CharacterTurn<T>& turn, Scene& scene) {
  const CharacterInput<T>& input = turn.input;
  const PostureOutput<T>& posture = turn.out.posture;
  const RootMotionOutput<T> clip = follow_clip(turn);

  WalkInput<T> asked;
  asked.direction = turn.out.stick.direction;
  asked.magnitude = turn.out.stick.magnitude;
  asked.base_speed = base_speed(turn) * input.modifiers.speed_scale;
  asked.radius = posture.stance.radius;
  asked.half_height = posture.stance.half_height;
  asked.jump =
      turn.pressed.jump && posture.stance.stance != Stance::prone && !posture.stance.in_transition;
  asked.coast = !posture.can_move;
  asked.launch = posture.dive.sets_velocity;
  asked.launch_velocity = posture.dive.velocity;
  asked.teleport = input.teleport;
  asked.teleport_to = input.teleport_to;
  asked.root_motion = clip.displacement;
  asked.root_motion_weight = clip.weight;
  asked.filter = turn.walls();
  asked.impulse = input.impulse;
  asked.scripted = input.scripted;
  // A limit that nobody set must not undercut a speed that somebody did.
  asked.lifts_limit = turn.config.walk.max_speed == WalkConfig<T>{}.max_speed;
  turn.run(turn.out.walk, turn.state.walk, turn.config.walk, asked, turn.dt, scene);
  turn.state.landed = turn.out.walk.landed;
}

template <class T>
void report_movement(CharacterTurn<T>& turn) {
  const StanceOutput<T>& stance = turn.out.posture.stance;
  const DiveOutput<T>& dive = turn.out.posture.dive;
  const auto report = [&](bool happened, EventKind kind, auto what) {
    if (happened) turn.events.add(kind, turn.out.walk.position, what);
  };
  report(dive.launched, EventKind::dive_started, 0);
  report(dive.refusal != DiveRefusal::none, EventKind::dive_refused, dive.refusal);
  report(dive.began_landing, EventKind::dive_landing, 0);
  report(dive.end != DiveEnd::none, EventKind::dive_ended, dive.end);
  report(stance.stance != stance.previous, EventKind::stance_changed, stance.stance);
  // A request that is held keeps trying, and is reported once.
  report(stance.refusal != StanceRefusal::none && stance.refusal != turn.state.stance_refusal,
         EventKind::stance_refused, stance.refusal);
  turn.state.stance_refusal = stance.refusal;
  report(turn.out.walk.jumped, EventKind::jumped, 0);
  report(turn.out.walk.landed, EventKind::landed, 0);
}

template <class T, class Scene>
void move_stage(CharacterTurn<T>& turn, Scene& scene) {
  change_posture(turn, scene);
  move_character(turn, scene);
  report_movement(turn);
}

}  // namespace aimstep::detail
