// The climb and the slide: the moves that take the walk over for a while.
#pragma once

#include "aimstep/character/stages/pace.hpp"

namespace aimstep::detail {

template <class T>
bool game_takes_over(const CharacterInput<T>& input) {
  return input.modifiers.interrupted || input.teleport || input.scripted.playing ||
         dot(input.impulse, input.impulse) > 0;
}

template <class T>
ClimbInput<T> climb_input(const CharacterTurn<T>& turn) {
  const WalkState<T>& mover = turn.state.walk;
  const PostureState<T>& posture = turn.state.posture;
  const StanceConfig<T>& capsule = turn.config.posture.stance;
  const bool goes_down = turn.pressed.dive || turn.input.stance == StanceRequest::prone;

  ClimbInput<T> asked;
  asked.jump = turn.pressed.jump;
  asked.wish = turn.out.stick.direction;
  asked.actor_yaw = posture.facing.yaw;
  asked.feet = mover.position;
  asked.velocity = mover.velocity;
  asked.grounded = mover.grounded;
  // One who aims or crouches behind something low is taking cover.
  asked.stopped = !turn.engaged && posture.stance.stance == Stance::stand &&
                  dot(mover.velocity, asked.wish) < mover.speed / 2;
  asked.interrupted = game_takes_over(turn.input) || !is_upright(posture) ||
                      (goes_down && turn.state.climb.route.empty());
  asked.radius = capsule.radius;
  asked.half_height = detail::stance_half_height(capsule, posture.stance.stance);
  asked.crouch_half_height = capsule.crouch_half_height;
  asked.step_height = turn.config.walk.step_height;
  asked.walkable_cosine = turn.config.walk.walkable_cosine;
  asked.filter = turn.walls();
  return asked;
}

/// Before the posture step. A climb keeps the hands from the gun for the rest of the tick.
template <class T, class Scene>
void climb_ledges(CharacterTurn<T>& turn, Scene& scene) {
  if (turn.state.climb.route.empty() && !(turn.config.climb.enabled && can_ask(scene, 2))) return;
  turn.run(turn.out.climb, turn.state.climb, turn.config.climb, climb_input(turn), turn.tick,
           scene);
  if (!turn.out.climb.move.playing) return;
  turn.engaged = false;
  turn.state.hip_ticks = 0;
  turn.input.modifiers.can_aim = turn.input.modifiers.can_fire = false;
}

/// The actor faces the way of the move. A climb holds its stance, and refuses a dive.
template <class T>
void pose_for_traversal(const CharacterTurn<T>& turn, PostureInput<T>& asked) {
  const ClimbOutput<T>& climb = turn.out.climb;
  const auto face = [&](Real<T> yaw) {
    const SinCos<T> way = sin_cos(yaw - asked.control_yaw);
    asked.move = {way.sin, way.cos};
  };
  if (climb.move.playing) {
    face(climb.yaw);
    asked.stance = climb.ducks ? StanceRequest::crouch : StanceRequest::none;
    asked.interrupted = true;
  } else if (climb.ducks && asked.stance == StanceRequest::none) {
    const bool stays_low = climb.end == ClimbEnd::arrived && climb.kind != ClimbKind::vault;
    if (!stays_low) asked.stance = StanceRequest::stand;
  } else if (turn.state.slide.sliding && !asked.dive) {
    face(turn.state.slide.yaw);
  }
}

/// After the posture step, which has made the crouch that a slide begins with.
template <class T>
void slide_from_sprint(CharacterTurn<T>& turn) {
  const StanceOutput<T>& stance = turn.out.posture.stance;
  const WalkState<T>& mover = turn.state.walk;
  const bool climbs = turn.out.climb.move.playing;
  const bool crouched = stance.stance == Stance::crouch;
  const bool requested =
      crouched && stance.previous == Stance::stand && !climbs && wants_to_sprint(turn);
  if (!requested && !turn.state.slide.sliding) return;

  SlideInput<T> asked;
  asked.requested = requested;
  asked.velocity = mover.velocity;
  asked.grounded = mover.grounded;
  asked.ground_normal = mover.ground_normal;
  asked.exhausted = is_exhausted(turn);
  asked.cancelled = turn.pressed.jump || climbs || !crouched || !is_upright(turn.state.posture);
  asked.interrupted = game_takes_over(turn.input);
  turn.run(turn.out.slide, turn.state.slide, turn.config.slide, asked, turn.dt);
}

template <class T>
void walk_for_traversal(const CharacterTurn<T>& turn, WalkInput<T>& asked) {
  if (turn.out.climb.move.playing) asked.scripted = turn.out.climb.move;
  if (!turn.out.slide.move.playing) return;
  asked.scripted = turn.out.slide.move;
  // The walk's own speed keeps up, so that the slide's carries on into a jump or a fall.
  asked.direction = asked.scripted.velocity;
  asked.magnitude = 1;
  asked.base_speed = turn.state.slide.speed;
}

}  // namespace aimstep::detail
