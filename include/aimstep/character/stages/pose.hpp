// Animation parameters, the upper body, and from it the head and the muzzle.
#pragma once

#include "aimstep/character/posing.hpp"
#include "aimstep/character/stages/lie.hpp"

namespace aimstep::detail {

template <class T>
void animate(CharacterTurn<T>& turn) {
  CharacterState<T>& state = turn.state;
  CharacterOutput<T>& out = turn.out;
  ProneInput<T> lying = prone_input(out.posture, state.yaw, state.pitch, out.walk.velocity);
  lying.unarmed = out.unarmed;
  turn.run(out.prone, state.prone, turn.config.prone, lying, turn.dt);

  GaitInput<T> walking;
  walking.move_direction = flat(out.walk.velocity);
  walking.speed = length(walking.move_direction);
  walking.camera_yaw = state.yaw;
  walking.grounded = out.walk.grounded;
  turn.run(out.gait, state.gait, turn.config.gait, walking, turn.dt);

  const bool grips = turn.config.body.grip_upright && turn.engaged;
  state.upright_grip =
      approach(state.upright_grip, grips ? 1 : 0, turn.config.prone.grip_rate, turn.dt);
  out.grip_weight = maximum(out.prone.grip_weight, state.upright_grip);
}

template <class T, class Scene, class Source>
void solve_and_fit(CharacterTurn<T>& turn, Scene& scene, const UpperBodyInput<T>& asked,
                   const Skeleton<T>& rig, const Source* source, Transform<T>* pose) {
  CharacterState<T>& state = turn.state;
  CharacterOutput<T>& out = turn.out;
  out.upper_body =
      step(state.upper_body, turn.config.upper_body, asked, turn.dt, rig, source, pose, rig.size());
  out.posed = !out.upper_body.faults;
  out.faults.bad_scene_answer |= !out.posed;
  if (!out.posed || !can_ask(scene, 2)) return;

  BodyFitInput<T> fitting;
  fitting.upper_body = asked;
  fitting.radius = out.posture.stance.radius;
  fitting.half_height = out.posture.stance.half_height;
  fitting.lowered = how_far_down(out.posture);
  fitting.velocity = out.walk.velocity;
  fitting.grounded = out.walk.grounded;
  fitting.armed = !out.unarmed;
  fitting.filter = turn.walls();
  if (turn.input.teleport) state.body_fit = {};
  turn.run(out.body_fit, state.body_fit, turn.config.body_fit, fitting, turn.dt, rig, pose,
           out.upper_body, scene);
}

template <class T, class Scene>
void solve_pose(CharacterTurn<T>& /*turn*/, Scene& /*scene*/, NoPose /*posing*/) {}

template <class T, class Scene, class Source, class Result>
void solve_pose(CharacterTurn<T>& turn, Scene& scene, Posing<T, Source, Result>& posing) {
  if (posing.skeleton == nullptr || posing.skeleton->empty()) return;
  CharacterState<T>& state = turn.state;
  CharacterOutput<T>& out = turn.out;
  const DivePhase dive = out.posture.dive.phase;
  const bool lying = out.posture.stance.stance == Stance::prone || dive == DivePhase::landing;

  SlopeFitInput<T> resting;
  resting.feet = out.walk.position + out.lying.shift;
  resting.yaw = out.posture.facing.yaw + out.prone.pose_yaw;
  resting.lying = lying;
  resting.filter = turn.walls();

  UpperBodyInput<T> asked;
  asked.component = {out.walk.position, yaw_rotation(out.posture.facing.yaw)};
  asked.target = out.target.origin + out.target.swayed;
  asked.pose_yaw = out.prone.pose_yaw;
  asked.grip_weight = out.grip_weight;
  asked.landing = dive == DivePhase::landing;
  asked.look = lying || dive != DivePhase::none || out.grip_weight > 0;
  asked.gun_up = yaw_pitch_rotation(state.yaw, state.pitch) * Vec3<T>::up();
  asked.ground =
      turn.noted(step(state.slope_fit, turn.config.slope_fit, resting, turn.dt, scene)).ground;
  if (!turn.config.slope_fit.enabled && turn.config.lying.enabled) asked.ground = out.lying.ground;
  asked.shift = out.lying.shift;
  asked.gun = turn.weapon().gun;

  const auto* source = source_pose(posing, out, turn.tick);
  const Skeleton<T>& rig = *posing.skeleton;
  if constexpr (std::is_same_v<Result, Transform<T>>) {
    solve_and_fit(turn, scene, asked, rig, source, posing.result);
  } else {  // the caller's type may round, which must not reach the simulation
    std::array<Transform<T>, max_skeleton_joints> pose;
    solve_and_fit(turn, scene, asked, rig, source,
                  posing.result != nullptr ? pose.data() : nullptr);
    for (std::size_t i = 0; out.posed && i < rig.size(); ++i)
      posing.result[i] = Bridge<Result>::from_native(pose[i]);
  }
}

/// Until the hands are fully on the gun, the pose has only part of the say about the muzzle.
template <class T, class Scene>
void place_head_and_muzzle(CharacterTurn<T>& turn, Scene& scene) {
  CharacterOutput<T>& out = turn.out;
  const Quat<T> aim = look_rotation(out.target.seen_from(out.shoulder));
  out.muzzle = {out.shoulder + aim * turn.body.muzzle, aim * Vec3<T>::forward()};
  Vec3<T> head = turn.body.head;
  if (out.posed) {
    const Transform<T>& solved = out.upper_body.muzzle;
    head = out.upper_body.head.position - out.walk.position;
    out.muzzle.origin += (solved.position - out.muzzle.origin) * out.grip_weight;
    if (out.grip_weight >= 1) out.muzzle.direction = solved.rotation * Vec3<T>::forward();
  }
  out.head = out.walk.position + head;
  out.displayed_camera = displayed_position(out.camera, turn.config.camera, head - turn.state.head,
                                            turn.state.id, scene, out.faults);
  turn.state.head = head;
}

template <class T, class Scene, class Pose>
void pose_stage(CharacterTurn<T>& turn, Scene& scene, Pose& posing) {
  animate(turn);
  make_room(turn, scene);
  solve_pose(turn, scene, posing);
  if (!turn.out.posed) turn.state.body_fit.started = false;
  place_head_and_muzzle(turn, scene);
}

}  // namespace aimstep::detail
