// The weapon in hand, where the body holds it, Ready, the scope and recoil.
#pragma once

#include "aimstep/character/detail/supply.hpp"
#include "aimstep/character/stages/pace.hpp"

namespace aimstep::detail {

/// Follow trails the last target, so that must be this weapon's and recent. Ask before the swap and
/// before recoil, whose clock tells when the last tick ended.
template <class T>
bool last_target_is_stale(const CharacterTurn<T>& turn) {
  const FiringState<T>& firing = turn.state.firing;
  TargetSnapshot<T> last;
  last.published = firing.slot < firing.carried.size();
  if (last.published) last.weapon = firing.carried[firing.slot].key;
  last.tick = turn.state.recoil.clock.steps;
  const Tick now{recoil_time<T>(turn.tick), recoil_step_rate};
  return validity_of(last, turn.weapon().key, now) != TargetValidity::valid;
}

template <class T>
BodyPoints<T> body_points(const CharacterTurn<T>& turn) {
  const BodyConfig<T>& body = turn.config.body;
  const PostureOutput<T>& posture = turn.out.posture;
  const BodyPoints<T>& upright = is_crouched(posture.stance) ? body.crouch : body.stand;
  const Real<T> lowered = posture.stance.lowered;
  BodyPoints<T> points;
  points.head = yaw_rotation(posture.facing.yaw) * lerp(upright.head, body.prone.head, lowered);
  points.shoulder =
      yaw_rotation(turn.state.yaw) * lerp(upright.shoulder, body.prone.shoulder, lowered);
  points.muzzle = lerp(upright.muzzle, body.prone.muzzle, lowered);
  return points;
}

/// After a teleport nothing may trail from the old place.
template <class T>
void cut_histories(CharacterState<T>& state, const Vec3<T>& head) {
  state.head = head;
  state.camera.started = false;
  state.orbit.started = false;
  state.follow = {};
  state.turn_ahead = {};
  state.upper_body.landing = {};
}

template <class T>
void raise_scope(CharacterTurn<T>& turn) {
  const ScopeConfig<T>& scope = turn.weapon().scope;
  if (!scope.enabled && turn.state.scope.progress == 0) return;
  const FiringState<T>& firing = turn.state.firing;
  ScopeInput asked;
  asked.ready = turn.out.aim.ready && !firing.fire.reloading && firing.draw_ticks == 0 &&
                turn.out.posture.dive.phase == DivePhase::none;
  asked.button = turn.input.scope;
  turn.run(turn.out.scope, turn.state.scope, scope, asked, turn.dt);
}

template <class T>
void find_steadiness(CharacterTurn<T>& turn) {
  if (!turn.config.steadiness.enabled) return;
  SteadinessInput<T> asked;
  asked.stance = turn.out.posture.stance.stance;
  asked.speed = turn.out.walk.speed;
  if (asked.stance != Stance::prone) asked.aiming_speed = upright_gaits(turn).aiming;
  asked.scoped = turn.input.modifiers.scoped || turn.out.scope.scoped;
  turn.out.steadiness = turn.noted(read_steadiness(turn.config.steadiness, asked));
}

template <class T>
void ready_stage(CharacterTurn<T>& turn) {
  CharacterState<T>& state = turn.state;
  CharacterOutput<T>& out = turn.out;
  turn.target_is_stale = last_target_is_stale(turn);
  take_weapon(turn);
  supply_weapons(turn);
  out.unarmed = state.firing.unarmed;

  turn.body = body_points(turn);
  out.shoulder = out.walk.position + turn.body.shoulder;
  if (turn.first || turn.input.teleport) cut_histories(state, turn.body.head);

  AimProgressConfig<T> raising;
  raising.aim_stat = turn.weapon().aim_stat;
  raising.slow = turn.config.aim.slow;
  raising.fast = turn.config.aim.fast;
  turn.run(out.aim, state.aim, raising, aim_gates(turn), turn.dt);
  turn.run(out.recoil, state.recoil, turn.config.recoil, turn.tick);
  raise_scope(turn);
  find_steadiness(turn);
}

}  // namespace aimstep::detail
