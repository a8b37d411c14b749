// Target follow (R): the weapon's target trails the view's, turning as a rotation, not as a point.
#pragma once

#include "aimstep/core/angles.hpp"
#include "aimstep/core/blend.hpp"
#include "aimstep/core/faults.hpp"
#include "aimstep/core/quaternion.hpp"

namespace aimstep {

template <class T = float>
struct FollowConfig {
  Real<T> handling = 59;  ///< the weapon's; 0..100 has an effect
  bool enabled = true;    ///< off: the target is always the desired one

  template <class F>
  static constexpr void fields(F&& f) {
    f("handling", &FollowConfig::handling, {"", Evidence::recovered});
    f("enabled", &FollowConfig::enabled, {"", Evidence::prototype});
  }
};

template <class T = float>
struct FollowState {
  bool started = false;
  Vec3<T> origin{};  ///< of the last step
  Vec3<T> offset{};  ///< from that origin to the target: a world point would stall far from zero

  template <class F>
  static constexpr void fields(F&& f) {
    using S = FollowState;
    f("started", &S::started);
    f("origin", &S::origin, world_position);
    f("offset", &S::offset, {"m"});
  }
};

template <class T = float>
struct FollowInput {
  Vec3<T> origin{};   ///< the view ray's
  Vec3<T> desired{};  ///< from the origin to the desired target
  bool ready = false;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = FollowInput;
    f("origin", &S::origin, world_position);
    f("desired", &S::desired, {"m"});
    f("ready", &S::ready);
  }
};

template <class T = float>
struct FollowOutput {
  Vec3<T> offset{};  ///< from the input's origin to the followed target
  Real<T> rate = 0;
  Real<T> alpha = 0;
  Real<T> lag = 0;  ///< between the desired and the followed direction
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = FollowOutput;
    f("offset", &S::offset, {"m"});
    f("rate", &S::rate, {"1/s", Evidence::recovered});
    f("alpha", &S::alpha, {"", Evidence::recovered});
    f("lag", &S::lag, {"rad"});
    f("faults", &S::faults);
  }
};

template <class T>
Real<T> follow_rate(Real<T> handling, bool ready) {
  const Real<T> t = clamp(handling / 100, 0, 1);
  return 3.1400001 * (1 + 19 * t * t) * (ready ? 1 + 0.5 * t : Real<T>(1));
}

/// The prototype steps this at 1/60 s (P). Near the vertical a direction's yaw, and so the path, is
/// unstable.
template <class T>
FollowOutput<T> step(FollowState<T>& state, const FollowConfig<T>& config, FollowInput<T> input,
                     RealArg<T> dt) {
  FollowOutput<T> out;
  out.faults.bad_input = !admit(input, dt);
  if (out.faults.bad_input) return out;

  out.rate = follow_rate(config.handling, input.ready);
  out.alpha = dt * out.rate;
  out.offset = input.desired;
  if (config.enabled && state.started && out.alpha < 1) {
    const Vec3<T> old = state.offset - (input.origin - state.origin);
    const Quat<T> frame = slerp(look_rotation(old), look_rotation(input.desired), out.alpha);
    const Vec3<T> followed = frame * Vec3<T>::forward() * length(input.desired);
    out.lag = angle_between(followed, input.desired);
    if (out.lag >= rest_threshold) out.offset = followed;
  }
  FollowState<T> next{true, input.origin, out.offset};
  admit(next);
  out.offset = next.offset;
  if (dt > 0) state = next;
  settle(out);
  return out;
}

}  // namespace aimstep
