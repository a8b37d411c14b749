// Stages 2 to 5: Ready, recoil, the camera and the weapon's target; and the reticle that shows it.
#pragma once

#include "aimstep/character/detail/movement.hpp"

namespace aimstep::detail {

template <class T>
void raise_weapon(Turn<T>& turn) {
  AimProgressInput asked{turn.input.aim};
  asked.action_allows = turn.input.modifiers.can_aim;
  turn.out.aim = turn.noted(step(turn.state.aim,
                                 {turn.weapon.aim_stat, turn.config.aim.slow, turn.config.aim.fast},
                                 asked, turn.dt));
}

template <class T, class Scene>
void place_shoulder_camera(Turn<T>& turn, Scene& scene) {
  CharacterState<T>& state = turn.state;
  CharacterOutput<T>& out = turn.out;
  const StanceOutput<T>& stance = out.posture.stance;
  // A dive is level long before the stance is prone, and would leave the picture.
  const Stance framed = out.posture.dive.phase == DivePhase::none ? stance.goal : Stance::prone;
  out.camera =
      turn.noted(step(state.camera, turn.config.camera,
                      {out.walk.position, state.head, 2 * stance.half_height - stance.radius,
                       state.yaw, state.pitch, out.recoil.climb, state.left_shoulder, out.aim.ready,
                       framed, is_ordinary_prone(stance.stance, out.posture.dive.phase),
                       turn.weapon.hold_type, turn.input.camera, state.id},
                      turn.dt, scene));
  state.orbit.started = false;
}

/// The orbit camera damps the look, so here its angles become the control angles.
template <class T, class Scene>
void place_orbit_camera(Turn<T>& turn, Scene& scene) {
  CharacterState<T>& state = turn.state;
  CharacterOutput<T>& out = turn.out;
  const StanceOutput<T>& stance = out.posture.stance;
  const Vec3<T> pivot =
      out.walk.position + Vec3<T>{0, 0, minimum(state.head.z, 2 * stance.half_height)};
  state.orbit.yaw = state.yaw;
  state.orbit.pitch = state.pitch;
  const OrbitOutput<T> orbit =
      turn.noted(step(state.orbit, turn.config.orbit,
                      {pivot, turn.input.look, stance.stance != Stance::stand, is_sprinting(turn),
                       !out.walk.grounded, turn.walls()},
                      turn.tick, scene));
  state.yaw = orbit.yaw;
  state.pitch = orbit.pitch;
  state.camera.started = false;

  out.camera.position = orbit.position;
  out.camera.rotation =
      yaw_pitch_rotation(orbit.yaw + out.recoil.climb.x, orbit.pitch + out.recoil.climb.y);
  out.camera.fov_deg = orbit.fov_deg;
  out.camera.free_position = pivot - orbit.rotation * Vec3<T>::forward() * orbit.distance;
  out.camera.blocked = orbit.blocked;
  out.camera.pivot = pivot;
  out.lens_distortion = orbit.lens_distortion;
}

template <class T>
SwayDrive<T> wielder_sway(const Turn<T>& turn) {
  const bool by_speed = turn.config.aim.sway_with_speed && turn.config.speeds.sprint > 0;
  const Real<T> effort = by_speed ? turn.out.walk.speed / turn.config.speeds.sprint : Real<T>(0);
  SwayDrive<T> drive = sway_drive(turn.out.posture.stance.stance, effort);
  drive.wielder_amplitude = turn.input.modifiers.sway_amplitude;
  drive.wielder_frequency = turn.input.modifiers.sway_frequency;
  return drive;
}

/// Sway's distance is measured from the shoulder, since this tick's muzzle is not yet known.
template <class T, class Scene>
void publish_target(Turn<T>& turn, Scene& scene) {
  CharacterOutput<T>& out = turn.out;
  const AimConfig<T>& aim = turn.config.aim;
  const WeaponConfig<T>& weapon = turn.weapon;
  const Vec3<T> origin = out.camera.position;
  const Vec3<T> reach = out.camera.rotation * Vec3<T>::forward() * aim.range;
  const SceneHit<T> seen =
      sweep(scene, Sweep<T>{origin, origin + reach, {layer::shootable, turn.state.id}}, out.faults);
  // From inside a target the ray has no length, and so would lose its direction.
  const Vec3<T> desired = seen.started_inside ? reach : reach * seen.fraction;

  SwayInput<T> swaying{{},
                       0,
                       out.camera.rotation * Vec3<T>::right(),
                       out.camera.rotation * Vec3<T>::up(),
                       out.recoil.drift,
                       wielder_sway(turn)};
  turn.at_60_hz([&](Real<T> dt) {
    out.follow = turn.noted(step(turn.state.follow, {weapon.handling, aim.follow},
                                 {origin, desired, out.aim.ready}, dt));
    swaying.followed = out.follow.offset;
    swaying.distance = length((origin - out.shoulder) + out.follow.offset);
    out.sway =
        turn.noted(step(turn.state.sway, {weapon.handling, weapon.sway, aim.sway}, swaying, dt));
  });
  out.target = {true,    weapon.key,        turn.tick.index, origin,
                desired, out.follow.offset, out.sway.target};
}

template <class T>
void show_reticle(Turn<T>& turn) {
  CharacterOutput<T>& out = turn.out;
  const ReticleInput<T> asked{
      project(out.target.seen_from(out.displayed_camera), out.camera.rotation, out.camera.fov_deg),
      out.aim.ready, turn.input.modifiers.reticle_multiplier};
  turn.at_60_hz([&](Real<T> dt) {
    out.reticle = turn.noted(step(turn.state.reticle, turn.weapon.reticle, asked, dt));
  });
}

}  // namespace aimstep::detail
