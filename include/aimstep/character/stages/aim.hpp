// The view ray, follow, sway, and the target that they give the weapon.
#pragma once

#include "aimstep/character/stages/steer.hpp"
#include "aimstep/scene/detail/sight.hpp"

namespace aimstep::detail {

template <class T>
SwayDrive<T> wielder_sway(const CharacterTurn<T>& turn) {
  const bool by_speed = turn.config.aim.sway_with_speed && turn.config.speeds.sprint > 0;
  const Real<T> effort = by_speed ? turn.out.walk.speed / turn.config.speeds.sprint : Real<T>(0);
  SwayDrive<T> drive = sway_drive(turn.out.posture.stance.stance, effort);
  if (turn.config.steadiness.enabled) {
    drive.amplitude = turn.out.steadiness.sway;
    drive.frequency = turn.out.steadiness.sway_frequency;
  }
  drive.amplitude *= turn.out.stamina.sway_scale;
  const auto times = [](const Vec2<T>& a, const Vec2<T>& b) {
    return Vec2<T>{a.x * b.x, a.y * b.y};
  };
  const Modifiers<T>& modifiers = turn.input.modifiers;
  drive.wielder_amplitude = times(modifiers.sway_amplitude, turn.config.aim.sway_amplitude);
  drive.wielder_frequency = times(modifiers.sway_frequency, turn.config.aim.sway_frequency);
  return drive;
}

/// Less than 0.1 mrad of lag is rounding, and a swap at rest leaves that alone.
template <class T>
void drop_lag(CharacterState<T>& state, const Vec3<T>& origin, const Vec3<T>& desired) {
  const Vec3<T> followed = state.follow.offset - (origin - state.follow.origin);
  if (angle_between(followed, desired) > 1e-4) state.follow = {};
  state.turn_ahead = {};
}

/// Follow takes its distance from what the view rests on. If that is close, a lagging target can
/// fall behind the shoulder; the weapon then aims the same way, but far off.
template <class T>
void keep_target_ahead(TargetSnapshot<T>& target, const Vec3<T>& shoulder, const Vec3<T>& view) {
  const Vec3<T> aim = target.seen_from(shoulder);
  const Vec3<T>& forward = dot(target.swayed, view) > 0 ? view : target.swayed;
  if (dot(aim, forward) < 0) target.swayed = normalize_or(target.swayed, {}) * length(view);
}

/// Sway's distance is measured from the shoulder, since this tick's muzzle is not yet known.
template <class T>
void follow_and_sway(CharacterTurn<T>& turn, const Vec3<T>& origin, const Vec3<T>& desired) {
  CharacterOutput<T>& out = turn.out;
  const WeaponConfig<T>& weapon = turn.weapon();
  const FollowConfig<T> follow{weapon.handling, turn.config.aim.follow};
  const SwayConfig<T> sway{weapon.handling, weapon.sway, turn.config.aim.sway};

  FollowInput<T> following;
  following.origin = origin;
  following.desired = desired;
  following.ready = out.aim.ready;
  SwayInput<T> swaying;
  swaying.right = out.camera.rotation * Vec3<T>::right();
  swaying.up = out.camera.rotation * Vec3<T>::up();
  swaying.spring = out.recoil.drift;
  swaying.drive = wielder_sway(turn);
  at_60_hz<T>(turn.tick, [&](Real<T> dt) {
    turn.run(out.follow, turn.state.follow, follow, following, dt);
    swaying.followed = out.follow.offset;
    swaying.distance = length((origin - out.shoulder) + out.follow.offset);
    turn.run(out.sway, turn.state.sway, sway, swaying, dt);
  });
}

template <class T, class Scene>
void aim_stage(CharacterTurn<T>& turn, Scene& scene) {
  CharacterOutput<T>& out = turn.out;
  const ShotLayers& layers = turn.weapon().layers;
  const Vec3<T> origin = out.camera.position;
  const Vec3<T> reach = out.camera.rotation * Vec3<T>::forward() * turn.config.aim.range;
  const Sweep<T> ray{origin, origin + reach, {layers.shootable(), turn.state.id}};
  const SceneHit<T> seen = sweep_ahead(scene, ray, turn.view_behind(), layers.targets, out.faults);
  // From inside something the ray has no length, and so would lose its direction.
  const Vec3<T> desired = seen.started_inside ? reach : reach * seen.fraction;
  turn.view_on_target = !seen.started_inside && (seen.layers & layers.targets) != 0;
  if (turn.target_is_stale) drop_lag(turn.state, origin, desired);
  follow_and_sway(turn, origin, desired);

  TargetSnapshot<T>& target = out.target;
  target.published = !out.follow.faults && !out.sway.faults;
  target.weapon = turn.weapon().key;
  target.tick = turn.tick.index;
  target.origin = origin;
  target.desired = desired;
  target.followed = out.follow.offset;
  target.swayed = target.published ? out.sway.target : desired;
  keep_target_ahead(target, out.shoulder, reach);
  remember_view(turn);
}

}  // namespace aimstep::detail
