// The stand-in humanoid as a character's source of poses.
#pragma once

#include "aimstep/character/output.hpp"
#include "aimstep/character/posing.hpp"
#include "aimstep/presets/humanoid_motion.hpp"
#include "aimstep/presets/humanoid_moves.hpp"

namespace aimstep {
namespace detail {

template <class T>
void turn_with_ground(HumanoidBlend<T>& blend, Real<T> turned) {
  blend.heading = wrap(blend.heading + turned);
  blend.facing = wrap(blend.facing + turned);
  const Vec3<T> velocity = yaw_rotation(turned) * Vec3<T>{blend.velocity.x, blend.velocity.y, 0};
  blend.velocity = {velocity.x, velocity.y};
}

}  // namespace detail

/// It affects the head and the muzzle, so roll it back along with the character.
template <class T = float>
struct HumanoidAnimator {
  HumanoidState<T> motion{};
  HumanoidPose<T> pose{};  ///< the source, which the upper body then solves in place
  HumanoidMovesState<T> moves{};

  /// Makes `pose` from a tick's output so far.
  const Transform<T>* animate(const CharacterOutput<T>& out, Tick tick) {
    if (out.walk.turned != 0) detail::turn_with_ground(motion.blend, out.walk.turned);
    HumanoidInput<T> input = humanoid_input(out.posture, out.prone, out.yaw, out.walk.velocity);
    input.dive_yaw += out.lying.turn;
    const bool strides = !out.climb.move.playing && !out.slide.move.playing;
    if (!strides) input.velocity = {};
    input.hurried = input.crouched && (!strides || out.walk.goal_speed > 2.1);
    const Real<T> dt = seconds_of<T>(1, tick.rate);
    const HumanoidBlend<T> blend = step(motion, {}, input, dt).blend;
    const HumanoidMovesInput<T> moving{motion.blend.facing, out.climb,       out.slide,
                                       out.turn_in_place,   out.grip_weight, out.stamina.exhausted};
    pose = humanoid_pose(blend, step(moves, {}, moving, dt).blend);
    return pose.data();
  }

  /// Pass this as the last argument of the character's step, with `humanoid_skeleton()`.
  auto posing(const Skeleton<T>& skeleton) {
    const auto source = [this](const CharacterOutput<T>& out, Tick tick) {
      return animate(out, tick);
    };
    AIMSTEP_ASSERT(skeleton.empty() || skeleton.size() == humanoid_joint_count);
    return Posing{&skeleton, source, pose.data()};
  }

  template <class F>
  static constexpr void fields(F&& f) {
    f("motion", &HumanoidAnimator::motion);
    f("pose", &HumanoidAnimator::pose);
    f("moves", &HumanoidAnimator::moves, AddedIn(2));
  }
};

}  // namespace aimstep
