// The arms' stage of the upper body: clavicles, goals, IK, and the blend with the source.
#pragma once

#include "aimstep/body/detail/working_pose.hpp"
#include "aimstep/body/hands.hpp"
#include "aimstep/body/landing.hpp"

namespace aimstep::detail {

/// Leaves the arm as its source pose has it, but for a clavicle that continues from `previous`.
template <class T>
SolvedArm<T> hang_arm(WorkingPose<T>& pose, const SkeletonArm<T>& arm, const SolvedArm<T>* previous,
                      Real<T> turn_limit) {
  Quat<T> clavicle;
  if (arm.clavicle != no_joint) {
    pose.follow(arm.clavicle);
    clavicle = pose.rotation(arm.clavicle);
    if (previous != nullptr) {
      clavicle = rotate_toward(previous->clavicle, clavicle, turn_limit);
      pose.rotate(arm.clavicle, clavicle);
    }
  }
  for (const JointIndex joint : {arm.shoulder, arm.elbow, arm.hand}) pose.follow(joint);
  return {{pose.position(arm.shoulder), pose.position(arm.elbow), pose.position(arm.hand)},
          clavicle,
          pose.rotation(arm.shoulder),
          pose.rotation(arm.elbow)};
}

template <class T>
Real<T> arm_length(const TwoBoneChain<T>& chain) {
  return distance(chain.shoulder, chain.elbow) + distance(chain.elbow, chain.hand);
}

/// The arm with its hand at `goal`.
template <class T>
SolvedArm<T> solve_arm(const SkeletonArm<T>& arm, const SolvedArm<T>& source, const Vec3<T>& goal,
                       Vec3<T> pole, const SolvedArm<T>* previous, Real<T> turn_limit) {
  const Vec3<T>& shoulder = source.chain.shoulder;
  if (previous != nullptr) pole = landing_pole(previous->chain, goal - shoulder, pole, turn_limit);
  const TwoBoneSolution<T> ik =
      solve_two_bone(source.chain, goal, pole, source.upper * arm.elbow_pole);
  SolvedArm<T> solved{{shoulder, ik.elbow, ik.hand},
                      source.clavicle,
                      ik.upper_turn * source.upper,
                      ik.lower_turn * source.lower};
  if (previous != nullptr) continue_arm_rotations(solved, *previous, pole, turn_limit);
  return solved;
}

/// Blends rotations only, so the bones keep their lengths at any weight. The forearm blends in the
/// upper arm's space, which keeps the elbow a hinge.
template <class T>
void blend_arm(WorkingPose<T>& pose, const SkeletonArm<T>& arm, const SolvedArm<T>& source,
               SolvedArm<T> solved, Quat<T> hand, Real<T> weight) {
  if (weight < 1) {
    const Quat<T> bend =
        slerp(inverse(source.upper) * source.lower, inverse(solved.upper) * solved.lower, weight);
    solved.upper = slerp(source.upper, solved.upper, weight);
    solved.lower = solved.upper * bend;
    hand = slerp(pose.rotation(arm.hand), hand, weight);
  }
  pose.rotate(arm.shoulder, solved.upper);
  pose.rotate(arm.elbow, solved.lower);
  pose.rotate(arm.hand, hand);
}

}  // namespace aimstep::detail
