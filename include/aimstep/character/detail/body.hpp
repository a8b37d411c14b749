// Stage 6: animation parameters, the upper body, and from it the head and the muzzle.
#pragma once

#include "aimstep/character/detail/turn.hpp"
#include "aimstep/character/posing.hpp"

namespace aimstep::detail {

/// For this tick's stance; the head and the shoulder along the world's axes.
template <class T>
BodyPoints<T> body_points(const Turn<T>& turn) {
  const BodyConfig<T>& body = turn.config.body;
  const PostureOutput<T>& posture = turn.out.posture;
  const bool crouched =
      posture.stance.stance == Stance::crouch || posture.stance.goal == Stance::crouch;
  const BodyPoints<T>& upright = crouched ? body.crouch : body.stand;
  const Real<T> lowered = posture.stance.lowered;
  return {yaw_rotation(posture.facing.yaw) * lerp(upright.head, body.prone.head, lowered),
          yaw_rotation(turn.state.yaw) * lerp(upright.shoulder, body.prone.shoulder, lowered),
          lerp(upright.muzzle, body.prone.muzzle, lowered)};
}

template <class T>
void animate(Turn<T>& turn) {
  CharacterState<T>& state = turn.state;
  CharacterOutput<T>& out = turn.out;
  out.prone = turn.noted(step(state.prone, turn.config.prone,
                              prone_input(out.posture, state.yaw, state.pitch, out.walk.velocity),
                              turn.dt));
  const Vec3<T> level_velocity = flat(out.walk.velocity);
  out.gait = turn.noted(step(state.gait, turn.config.gait,
                             {length(level_velocity), level_velocity, state.yaw, out.walk.grounded},
                             turn.dt));

  const bool grips = turn.config.body.grip_upright && turn.engaged;
  state.upright_grip =
      approach(state.upright_grip, grips ? 1 : 0, turn.config.prone.grip_rate, turn.dt);
  out.grip_weight = maximum(out.prone.grip_weight, state.upright_grip);
}

template <class T, class Scene>
void solve_pose(Turn<T>& /*turn*/, Scene& /*scene*/, NoPose /*posing*/) {}

template <class T, class Scene, class Source, class Result>
void solve_pose(Turn<T>& turn, Scene& scene, Posing<T, Source, Result>& posing) {
  if (posing.skeleton == nullptr || posing.skeleton->empty()) return;
  CharacterState<T>& state = turn.state;
  CharacterOutput<T>& out = turn.out;
  const DivePhase dive = out.posture.dive.phase;
  const bool lying = out.posture.stance.stance == Stance::prone || dive == DivePhase::landing;

  UpperBodyInput<T> asked;
  asked.component = {out.walk.position, yaw_rotation(out.posture.facing.yaw)};
  asked.target = out.target.origin + out.target.swayed;
  asked.pose_yaw = out.prone.pose_yaw;
  asked.grip_weight = out.grip_weight;
  asked.landing = dive == DivePhase::landing;
  asked.look = lying || dive != DivePhase::none || out.grip_weight > 0;
  asked.gun_up = yaw_pitch_rotation(state.yaw, state.pitch) * Vec3<T>::up();
  asked.ground = turn.noted(step(state.slope_fit, turn.config.slope_fit,
                                 {out.walk.position, out.posture.facing.yaw + out.prone.pose_yaw,
                                  lying, turn.walls()},
                                 turn.dt, scene))
                     .ground;
  asked.gun = turn.weapon.gun;

  const auto* source = source_pose(posing, out, turn.tick);
  out.upper_body = step(state.upper_body, turn.config.upper_body, asked, turn.dt, *posing.skeleton,
                        source, posing.result, posing.skeleton->size());
  out.posed = !out.upper_body.faults;
  out.faults.bad_scene_answer |= !out.posed;
}

/// Until the hands are fully on the gun, the pose has only part of the say about the muzzle.
template <class T, class Scene>
void place_head_and_muzzle(Turn<T>& turn, const BodyPoints<T>& points, Scene& scene) {
  CharacterOutput<T>& out = turn.out;
  const Quat<T> aim = look_rotation(out.target.seen_from(out.shoulder));
  out.muzzle = {out.shoulder + aim * points.muzzle, aim * Vec3<T>::forward()};
  Vec3<T> head = points.head;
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

}  // namespace aimstep::detail
