// The gait, its speed, and the stamina that it takes.
#pragma once

#include "aimstep/character/stages/look.hpp"

namespace aimstep::detail {

template <class T>
struct UprightGaits {
  Real<T> aiming;
  Real<T> walk;  ///< 0 if there is none, as is the sprint
  Real<T> jog;
  Real<T> sprint;
};

template <class T>
UprightGaits<T> upright_gaits(const CharacterTurn<T>& turn) {
  const MoveSpeeds<T>& speeds = turn.config.speeds;
  if (turn.out.posture.stance.stance == Stance::stand) {
    return {speeds.aiming, speeds.walk, speeds.jog, speeds.sprint};
  }
  return {speeds.crouch_aiming > 0 ? speeds.crouch_aiming : speeds.crouch, speeds.crouch_walk,
          speeds.crouch, speeds.crouch_sprint};
}

/// Neither prone, nor on the way there or back.
template <class T>
bool is_upright(const PostureState<T>& posture) {
  return posture.stance.stance != Stance::prone && posture.stance.elapsed == 0 &&
         posture.dive.phase == DivePhase::none;
}

template <class T>
bool is_scripted(const CharacterTurn<T>& turn) {
  return turn.input.scripted.playing || turn.out.climb.move.playing || turn.out.slide.move.playing;
}

template <class T>
bool wants_to_sprint(const CharacterTurn<T>& turn) {
  const CharacterInput<T>& input = turn.input;
  return input.sprint && (!(input.aim || input.fire) || ends_unarmed(turn)) &&
         turn.out.stick.magnitude > 0;
}

template <class T>
bool is_sprinting(const CharacterTurn<T>& turn) {
  const Stance stance = turn.out.posture.stance.stance;
  return wants_to_sprint(turn) &&
         (stance == Stance::stand ||
          (stance == Stance::crouch && turn.config.speeds.crouch_sprint > 0));
}

template <class T>
bool is_exhausted(const CharacterTurn<T>& turn) {
  return turn.config.stamina.enabled && turn.state.stamina.exhausted;
}

/// The walk multiplies this by the stick's magnitude. The product runs from rest through the
/// walking speed to the jog.
template <class T>
Real<T> walk_or_jog(const CharacterTurn<T>& turn, const UprightGaits<T>& gaits) {
  const Real<T> magnitude = turn.out.stick.magnitude;
  if (gaits.walk == 0 || magnitude == 0 || magnitude >= 1) return gaits.jog;
  const Real<T> walking = pow(turn.config.speeds.walk_tilt, turn.config.stick.exponent);
  if (magnitude <= walking) return gaits.walk / walking;
  return lerp(gaits.walk, gaits.jog, (magnitude - walking) / (1 - walking)) / magnitude;
}

template <class T>
Real<T> gait_speed(const CharacterTurn<T>& turn) {
  const StanceOutput<T>& stance = turn.out.posture.stance;
  if (stance.stance == Stance::prone || stance.in_transition) return turn.config.speeds.prone;
  const UprightGaits<T> gaits = upright_gaits(turn);
  if (is_sprinting(turn)) {
    return is_exhausted(turn) ? minimum(gaits.sprint, turn.config.stamina.exhausted_sprint)
                              : gaits.sprint;
  }
  return aim_gates(turn).ready() ? gaits.aiming : walk_or_jog(turn, gaits);
}

template <class T>
Real<T> base_speed(const CharacterTurn<T>& turn) {
  const Real<T> scale = turn.config.speeds.backward_scale;
  if (scale == 1) return gait_speed(turn);
  const Real<T> ahead = dot(turn.out.stick.direction, direction_of(turn.out.posture.facing.yaw, 0));
  return gait_speed(turn) * lerp(Real<T>(1), scale, maximum(-ahead, 0));
}

template <class T>
Effort effort_of(const CharacterTurn<T>& turn) {
  if (!is_upright(turn.state.posture) || is_scripted(turn)) return Effort::rest;
  if (is_sprinting(turn)) return Effort::sprint;
  const bool runs = length(turn.input.move) > turn.config.speeds.walk_tilt;
  return runs && !aim_gates(turn).ready() ? Effort::jog : Effort::rest;
}

template <class T>
void spend_stamina(CharacterTurn<T>& turn) {
  if (!turn.config.stamina.enabled) return;
  const CharacterOutput<T>& out = turn.out;
  const StaminaCosts<T>& costs = turn.config.stamina.costs;
  StaminaInput<T> asked;
  asked.effort = effort_of(turn);
  asked.stance = out.posture.stance.stance;
  if (out.walk.jumped) asked.cost += costs.jump;
  if (out.posture.dive.launched) asked.cost += costs.dive;
  if (out.slide.started) asked.cost += costs.slide;
  if (out.climb.started)
    asked.cost += out.climb.kind == ClimbKind::vault ? costs.vault : costs.climb;
  turn.run(turn.out.stamina, turn.state.stamina, turn.config.stamina, asked, turn.dt);
}

}  // namespace aimstep::detail
