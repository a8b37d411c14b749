// The joints of a player that has no pose (O), from its stance, its dive and its aim. They follow
// the stand-in humanoid's, without its stride.
#pragma once

#include <cstddef>
#include <initializer_list>

#include "aimstep/character/stages/lie.hpp"
#include "aimstep/match/figure.hpp"

namespace aimstep::detail {

template <class T>
FigurePosture<T> figure_posture(const CharacterOutput<T>& out, Real<T> crouch) {
  const bool diving = out.posture.dive.phase != DivePhase::none;
  FigurePosture<T> posture;
  posture.lowered = how_far_down(out.posture);
  posture.heading =
      diving ? out.posture.dive.yaw + out.lying.turn : out.posture.facing.yaw + out.prone.pose_yaw;
  posture.facing = diving                ? out.yaw
                   : posture.lowered > 0 ? posture.heading + out.prone.yaw * out.prone.pose_weight
                                         : out.posture.facing.yaw;
  posture.pitch = out.pitch;
  posture.crouch = crouch;
  posture.raised = out.grip_weight;
  posture.fold = out.lying.fold;
  posture.shift = out.lying.shift;
  posture.ground = out.lying.ground;
  return posture;
}

/// It keeps within the default capsule.
template <class T>
FigureJoints<T> upright_joints(const FigurePosture<T>& posture) {
  const Quat<T> turn = yaw_rotation(posture.facing);
  const auto at = [&](const Vec3<T>& standing, const Vec3<T>& crouched) {
    return turn * lerp(standing, crouched, posture.crouch);
  };
  FigureJoints<T> joints;
  joints.pelvis = at({0, 0, 0.93}, {0, -0.15, 0.46});
  joints.neck = at({0, 0.03, 1.5}, {0, 0.13, 0.96});
  joints.head = at({0, 0.03, 1.67}, {0, 0.16, 1.11});
  const Real<T> lift = lerp(Real<T>(-0.27), 0.2 * posture.pitch - 0.05, posture.raised);
  for (std::size_t side = 0; side < 2; ++side) {
    const Real<T> out = side == 0 ? -1 : 1;
    const Vec3<T> shoulder = at({0.18 * out, 0.03, 1.44}, {0.18 * out, 0.1, 0.9});
    const Vec3<T> hand = turn * Vec3<T>{0.02 + 0.1 * out, 0.3 - 0.06 * out, shoulder.z + lift};
    joints.arms[side] = {shoulder, (shoulder + hand) / 2 + turn * Vec3<T>{0.08 * out, 0, -0.14},
                         hand};
    joints.legs[side] = {at({0.1 * out, 0, 0.92}, {0.1 * out, -0.15, 0.45}),
                         at({0.11 * out, 0.07, 0.5}, {0.17 * out, 0.26, 0.36}),
                         at({0.12 * out, 0, 0.08}, {0.16 * out, 0, 0.08})};
  }
  return joints;
}

template <class T>
FigureJoints<T> lying_joints(const FigurePosture<T>& posture) {
  const Quat<T> turn = yaw_rotation(posture.heading);
  const SinCos<T> roll = sin_cos(posture.facing - posture.heading);
  const Vec3<T>& normal = posture.ground.normal;
  const auto at = [&](const Vec3<T>& own) {
    const Vec3<T> level = turn * own;
    const Real<T> rise = -dot(flat(normal), level) / maximum(normal.z, 0.5);
    return level + Vec3<T>{0, 0, posture.ground.height + rise};
  };
  const Real<T> leg = 1 - posture.fold / 2;
  const Real<T> on_side = abs(roll.sin);
  const Real<T> propped = 0.04 * (1 - roll.cos);  // on its back it sits up a little
  FigureJoints<T> joints;
  joints.pelvis = at({0, 0, 0.14});
  joints.neck = at({0, 0.47, 0.35 + propped});
  joints.head = at({0, 0.52, 0.51 + propped});
  for (std::size_t side = 0; side < 2; ++side) {
    const Real<T> out = side == 0 ? -1 : 1;
    const Vec3<T> across{out * roll.cos, 0, out * roll.sin};
    const Vec3<T> shoulder = Vec3<T>{0, 0.43, 0.3} + across * 0.18;
    const Vec3<T> hand{0.2 * roll.sin, 0.43 + 0.28 * roll.cos, 0.27};
    const Vec3<T> elbow = (shoulder + hand) / 2 + Vec3<T>{across.x * 0.1, 0, -0.1};
    joints.arms[side] = {at(shoulder), at(elbow), at(hand)};
    joints.legs[side] = {at(Vec3<T>{0, -0.03, 0.13 + 0.05 * on_side} + across * 0.1),
                         at({across.x * 0.19, -0.45 * leg, 0.11 + 0.05 * (across.z + on_side)}),
                         at({across.x * 0.2, -0.87 * leg, 0.11})};
  }
  return joints;
}

template <class T>
FigureJoints<T> figure_joints(const FigurePosture<T>& posture) {
  FigureJoints<T> joints = upright_joints(posture);
  const FigureJoints<T> lying = posture.lowered > 0 ? lying_joints(posture) : joints;
  const auto blend = [&](Vec3<T>& joint, const Vec3<T>& down) {
    joint = lerp(joint, down, posture.lowered) * posture.size + posture.shift;
  };
  blend(joints.pelvis, lying.pelvis);
  blend(joints.neck, lying.neck);
  blend(joints.head, lying.head);
  for (std::size_t side = 0; side < 2; ++side) {
    for (std::size_t i = 0; i < 3; ++i) {
      blend(joints.arms[side][i], lying.arms[side][i]);
      blend(joints.legs[side][i], lying.legs[side][i]);
    }
  }
  return joints;
}

template <class T>
bool may_overhang(const FigurePosture<T>& posture) {
  return posture.lowered > 0 || dot(posture.shift, posture.shift) > 0;
}

/// A body that is going down is longer than its capsule before it has made room. Whatever would
/// show through a wall is drawn in, so that it cannot be shot from the other side.
template <class T, class Scene>
void draw_in_from_walls(FigureJoints<T>& joints, const Vec3<T>& feet, Real<T> radius,
                        const QueryFilter& walls, Scene& scene, Faults& faults) {
  constexpr double flesh = 0.1;  // m, beyond a joint
  const auto draw_in = [&](const Vec3<T>& tip, std::initializer_list<Vec3<T>*> part) {
    const Real<T> reach = length(flat(tip)) + flesh;
    if (reach <= maximum(radius, 2 * Real<T>(flesh))) return;
    const Vec3<T> way = normalize_or(flat(tip), {});
    const Vec3<T> axis{0, 0, maximum(tip.z, radius)};
    const SceneHit<T> hit =
        checked_sweep(scene, Sweep<T>{feet + axis, feet + tip + way * flesh, walls}, faults);
    if (!hit.hit || hit.started_inside || abs(hit.normal.z) > 0.5) return;
    for (Vec3<T>* joint : part) {
      *joint += hit.normal * maximum(flesh - dot(feet + *joint - hit.point, hit.normal), 0);
    }
  };
  draw_in(joints.head, {&joints.neck, &joints.head});
  for (auto* limbs : {&joints.arms, &joints.legs}) {
    for (auto& limb : *limbs) draw_in(limb[2], {limb.data(), &limb[1], &limb[2]});
  }
}

}  // namespace aimstep::detail
