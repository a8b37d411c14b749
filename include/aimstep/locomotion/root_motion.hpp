// Root-motion correction (P): the clip's own displacement corrects the move, so that feet do not
// slide. Give the output to `WalkInput`, which blends the two (O) and never adds them.
#pragma once

#include "aimstep/core/blend.hpp"
#include "aimstep/core/faults.hpp"
#include "aimstep/core/quaternion.hpp"

namespace aimstep {

template <class T = float>
struct RootMotionConfig {
  Real<T> weight = 0.5;  ///< at 1 the clip alone moves the character, and the feet stay planted
  Real<T> seam = 0.01;   ///< the start of a loop, where a clip's displacement can read zero

  template <class F>
  static constexpr void fields(F&& f) {
    f("weight", &RootMotionConfig::weight, {"", Evidence::ours, between(0, 1)});
    f("seam", &RootMotionConfig::seam, {"", Evidence::prototype, between(0, 0.5)});
  }
};

template <class T = float>
struct RootMotionState {
  Vec3<T> previous{};  ///< in the actor's frame

  template <class F>
  static constexpr void fields(F&& f) {
    f("previous", &RootMotionState::previous, {"m"});
  }
};

template <class T = float>
struct RootMotionInput {
  bool playing = false;    ///< false: there is no clip, and no correction
  Vec3<T> displacement{};  ///< of the clip's root over this step, in the actor's frame
  Real<T> phase = 0;       ///< in loops; only the fraction counts
  Real<T> actor_yaw = 0;
  bool diving = false;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = RootMotionInput;
    f("playing", &S::playing);
    f("displacement", &S::displacement, {"m"});
    f("phase", &S::phase, {""});
    f("actor_yaw", &S::actor_yaw, {"rad"});
    f("diving", &S::diving);
  }
};

template <class T = float>
struct RootMotionOutput {
  Vec3<T> displacement{};  ///< in the world
  Real<T> weight = 0;
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("displacement", &RootMotionOutput::displacement, {"m"});
    f("weight", &RootMotionOutput::weight, {""});
    f("faults", &RootMotionOutput::faults);
  }
};

template <class T>
RootMotionOutput<T> step(RootMotionState<T>& state, const RootMotionConfig<T>& config,
                         RootMotionInput<T> input, RealArg<T> dt) {
  RootMotionOutput<T> out;
  out.faults.bad_input = !admit(input, dt);
  if (out.faults.bad_input) return out;

  Vec3<T> local;
  if (input.playing && !input.diving) {
    const Real<T> phase = input.phase - floor(input.phase);
    local = phase < config.seam ? lerp(state.previous, input.displacement, phase / config.seam)
                                : input.displacement;
    out.displacement = yaw_rotation(input.actor_yaw) * local;
    out.weight = config.weight;
  }
  if (dt > 0) state.previous = local;
  admit(state);
  settle(out);
  return out;
}

}  // namespace aimstep
