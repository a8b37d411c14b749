// The stand-in humanoid's motion as a character's source of poses, for any skeleton.
#pragma once

#include "aimstep/presets/humanoid_animator.hpp"
#include "aimstep/presets/retarget.hpp"

namespace aimstep {

/// It affects the head and the muzzle, so roll it back along with the character.
template <class T = float>
struct RigAnimator {
  HumanoidAnimator<T> stand_in{};
  /// The source, which the upper body then solves in place.
  BoundedArray<Transform<T>, max_skeleton_joints> pose{};

  /// Makes `pose` from a tick's output so far.
  const Transform<T>* animate(const Skeleton<T>& skeleton, const CharacterOutput<T>& out,
                              Tick tick) {
    stand_in.animate(out, tick);
    pose.resize(skeleton.size());
    retarget(stand_in.pose, skeleton, pose.begin(), stand_in.moves.blend.hold);
    return pose.begin();
  }

  /// Pass this as the last argument of the character's step.
  auto posing(const Skeleton<T>& skeleton) {
    const auto source = [this, &skeleton](const CharacterOutput<T>& out, Tick tick) {
      return animate(skeleton, out, tick);
    };
    return Posing{&skeleton, source, pose.begin()};
  }

  template <class F>
  static constexpr void fields(F&& f) {
    f("stand_in", &RigAnimator::stand_in);
    f("pose", &RigAnimator::pose);
  }
};

}  // namespace aimstep
