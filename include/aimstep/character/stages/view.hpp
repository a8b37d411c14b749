// The camera: the shoulder camera, the orbit camera, or the view that the game supplied; and
// the scope.
#pragma once

#include "aimstep/camera/detail/other_camera.hpp"
#include "aimstep/character/stages/move.hpp"

namespace aimstep::detail {

template <class T>
CameraInput<T> camera_input(const CharacterTurn<T>& turn) {
  const CharacterState<T>& state = turn.state;
  const CharacterOutput<T>& out = turn.out;
  const StanceOutput<T>& stance = out.posture.stance;
  const DivePhase dive = out.posture.dive.phase;

  CameraInput<T> asked;
  asked.root = out.walk.position;
  asked.head = state.head;
  asked.axis_height = 2 * stance.half_height - stance.radius;
  asked.yaw = state.yaw;
  asked.pitch = state.pitch;
  asked.kick = out.recoil.climb;
  asked.left_shoulder = state.left_shoulder;
  asked.ready = out.aim.ready;
  // A dive is level long before the stance is prone, and would leave the picture.
  asked.stance = dive == DivePhase::none ? stance.goal : Stance::prone;
  asked.ordinary_prone = is_ordinary_prone(stance.stance, dive);
  asked.hold_type = turn.weapon().hold_type;
  asked.requests = turn.input.camera;
  asked.self = state.id;
  asked.gun = turn.body.shoulder + direction_of(state.yaw, state.pitch) * turn.body.muzzle.y;
  asked.velocity = out.walk.velocity;
  asked.turn_rate = wrap(turn.input.look.x) / turn.dt;
  return asked;
}

template <class T, class Scene>
void place_shoulder_camera(CharacterTurn<T>& turn, Scene& scene) {
  turn.run(turn.out.camera, turn.state.camera, turn.config.camera, camera_input(turn), turn.dt,
           scene);
  turn.state.orbit.started = false;
}

/// The orbit camera damps the look, so here its angles become the control angles.
template <class T, class Scene>
void place_orbit_camera(CharacterTurn<T>& turn, Scene& scene) {
  CharacterState<T>& state = turn.state;
  CharacterOutput<T>& out = turn.out;
  const StanceOutput<T>& stance = out.posture.stance;

  OrbitInput<T> asked;
  asked.pivot = out.walk.position + Vec3<T>{0, 0, minimum(state.head.z, 2 * stance.half_height)};
  asked.look = turn.input.look;
  asked.crouched = stance.stance != Stance::stand;
  asked.sprinting = is_sprinting(turn);
  asked.jumping = !out.walk.grounded;
  asked.filter = {turn.config.camera.collision.layers, state.id};
  state.orbit.yaw = state.yaw;
  state.orbit.pitch = state.pitch;
  CameraCalmState<T>& calm = state.camera.collision.calm;
  if (!state.orbit.started) calm = {};
  const bool corrected = turn.config.orbit.formulation == Formulation::corrected;
  OtherCamera<T, Scene> calmed(calm, turn.config.camera.collision, corrected, state.id, scene,
                               out.faults);
  const OrbitOutput<T> orbit =
      turn.noted(step(state.orbit, turn.config.orbit, asked, turn.tick, calmed));
  state.yaw = orbit.yaw;
  state.pitch = orbit.pitch;
  state.camera.started = false;

  // The pivot may be at the very top of the capsule, where a sphere has no room.
  const Real<T> headroom = minimum(turn.config.camera.collision.probe_radius, stance.radius);
  CameraInput<T> body = camera_input(turn);
  body.axis_height = minimum(state.head.z, 2 * stance.half_height - headroom);
  CameraCollisionOutput<T> placed;
  placed.free = asked.pivot - orbit.rotation * Vec3<T>::forward() * orbit.distance;
  placed.corrected = orbit.position;
  placed.blocked = orbit.blocked;
  calmed.correct(collision_input(body, orbit.rotation, orbit.fov_deg), turn.dt, placed);
  publish_collision(placed, out.camera);
  out.camera.rotation =
      yaw_pitch_rotation(orbit.yaw + out.recoil.climb.x, orbit.pitch + out.recoil.climb.y);
  out.camera.fov_deg = orbit.fov_deg;
  out.camera.pivot = asked.pivot;
  settle(out.camera);
  out.lens_distortion = orbit.lens_distortion;
}

/// The camera itself goes on underneath, and so is in its place when the scope comes down.
template <class T, class Scene>
void look_through_scope(CharacterTurn<T>& turn, Scene& scene) {
  const ScopeOutput<T>& scope = turn.out.scope;
  CameraOutput<T>& camera = turn.out.camera;
  const CameraInput<T> body = camera_input(turn);
  ScopeViewInput<T> asked;
  asked.camera = camera.position;
  asked.rotation = camera.rotation;
  asked.fov_deg = camera.fov_deg;
  asked.head = body.root + body.head;
  asked.axis = body.root + Vec3<T>{0, 0, body.axis_height};
  asked.self = body.self;
  const ScopeView<T> view = turn.noted(
      view_through_scope(scope, turn.weapon().scope, turn.config.camera.collision, asked, scene));
  if (view.faults.bad_input) return;
  camera.position = view.position;
  camera.fov_deg = view.fov_deg;
  camera.blocked = view.blocked;
  camera.head_weight = maximum(camera.head_weight, scope.weight);
  camera.fade = maximum(camera.fade, scope.weight);
}

template <class T, class Scene>
void view_stage(CharacterTurn<T>& turn, Scene& scene) {
  const SuppliedView<T>& view = turn.input.view;
  if (view.supplied) {
    turn.set_view(view.position, view.fov_deg);
  } else if (turn.config.camera_kind == CameraKind::shoulder) {
    place_shoulder_camera(turn, scene);
  } else {
    place_orbit_camera(turn, scene);
  }
  if (!view.supplied && turn.out.scope.weight > 0) look_through_scope(turn, scene);
  turn.out.yaw = turn.state.yaw;
  turn.out.pitch = turn.state.pitch;
}

}  // namespace aimstep::detail
