// The stick, stance and dive requests, and movement.
#pragma once

#include "aimstep/character/stages/lie.hpp"
#include "aimstep/character/stages/ride.hpp"
#include "aimstep/character/stages/traverse.hpp"

namespace aimstep::detail {

/// A climb must face its ledge before the hands get there.
template <class T>
Real<T> move_turn_rate_deg(const CharacterTurn<T>& turn) {
  const FacingConfig<T>& rates = turn.config.posture.facing;
  if (turn.out.climb.move.playing) return maximum(rates.move_rate_deg, rates.aim_rate_deg);
  if (wants_to_sprint(turn)) return rates.move_rate_deg * turn.config.speeds.sprint_turn_scale;
  return rates.move_rate_deg;
}

template <class T, class Scene>
void change_posture(CharacterTurn<T>& turn, Scene& scene) {
  const CharacterInput<T>& input = turn.input;
  const WalkState<T>& mover = turn.state.walk;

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
  pose_for_traversal(turn, asked);
  ask_for_room(turn, scene, asked);
  PostureConfig<T> config = turn.config.posture;
  config.facing.move_rate_deg = move_turn_rate_deg(turn);
  turn.run(turn.out.posture, turn.state.posture, config, asked, turn.tick, scene);
}

template <class T>
RootMotionOutput<T> follow_clip(CharacterTurn<T>& turn) {
  if (!turn.input.clip.playing) {
    turn.state.root_motion = {};
    return {};
  }
  RootMotionInput<T> asked;
  asked.playing = true;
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
  walk_for_traversal(turn, asked);
  // A limit that nobody set must not undercut a speed that somebody did.
  asked.lifts_limit = turn.config.walk.max_speed == WalkConfig<T>{}.max_speed;
  turn.run(turn.out.walk, turn.state.walk, turn.config.walk, asked, turn.dt, scene);
  ride(turn);
  turn.state.landed = turn.out.walk.landed;
}

/// `turned` is what the actor itself turned by in this tick.
template <class T>
void plant_feet(CharacterTurn<T>& turn, Real<T> turned) {
  const CharacterOutput<T>& out = turn.out;
  if (!turn.config.turn_in_place.enabled) {
    turn.state.turn_in_place = {};
    return;
  }
  TurnInPlaceInput<T> asked;
  asked.turned = wrap(turned);
  asked.planted = is_upright(turn.state.posture) && out.walk.grounded && !is_scripted(turn) &&
                  out.stick.magnitude == 0 && out.walk.speed < 0.5;
  asked.crouched = out.posture.stance.stance == Stance::crouch;
  turn.run(turn.out.turn_in_place, turn.state.turn_in_place, turn.config.turn_in_place, asked,
           turn.dt);
}

template <class T>
void report_movement(CharacterTurn<T>& turn) {
  const StanceOutput<T>& stance = turn.out.posture.stance;
  const DiveOutput<T>& dive = turn.out.posture.dive;
  const ClimbOutput<T>& climb = turn.out.climb;
  const SlideOutput<T>& slide = turn.out.slide;
  const auto report = [&](bool happened, EventKind kind, auto what) {
    if (happened) turn.events.add(kind, turn.out.walk.position, what);
  };
  report(climb.started, EventKind::climb_started, climb.kind);
  report(climb.end != ClimbEnd::none, EventKind::climb_ended, climb.end);
  report(climb.refusal != ClimbRefusal::none, EventKind::climb_refused, climb.refusal);
  report(dive.launched, EventKind::dive_started, 0);
  report(dive.refusal != DiveRefusal::none, EventKind::dive_refused, dive.refusal);
  report(dive.began_landing, EventKind::dive_landing, 0);
  report(dive.end != DiveEnd::none, EventKind::dive_ended, dive.end);
  report(stance.stance != stance.previous, EventKind::stance_changed, stance.stance);
  // A request that is held keeps trying, and is reported once.
  report(stance.refusal != StanceRefusal::none && stance.refusal != turn.state.stance_refusal,
         EventKind::stance_refused, stance.refusal);
  turn.state.stance_refusal = stance.refusal;
  report(slide.started, EventKind::slide_started, 0);
  report(slide.end != SlideEnd::none, EventKind::slide_ended, slide.end);
  report(slide.refusal != SlideRefusal::none, EventKind::slide_refused, slide.refusal);
  report(turn.out.walk.jumped, EventKind::jumped, 0);
  report(turn.out.walk.landed, EventKind::landed, 0);
  report(turn.out.stamina.ran_out, EventKind::exhausted, 0);
  report(turn.out.stamina.recovered, EventKind::recovered, 0);
  report(turn.out.turn_in_place.started, EventKind::turn_started, 0);
}

template <class T, class Scene>
void move_stage(CharacterTurn<T>& turn, Scene& scene) {
  const Real<T> faced = turn.state.posture.facing.yaw;
  turn.out.stick = turn.noted(read_stick(turn.config.stick, {turn.input.move, turn.state.yaw}));
  climb_ledges(turn, scene);
  change_posture(turn, scene);
  const Real<T> turned = turn.out.posture.facing.yaw - faced;
  slide_from_sprint(turn);
  move_character(turn, scene);
  spend_stamina(turn);
  plant_feet(turn, turned);
  report_movement(turn);
}

}  // namespace aimstep::detail
