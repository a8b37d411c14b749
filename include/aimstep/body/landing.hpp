// Landing continuity (P): while a dive lands, the source pose changes faster than arms can, so they
// continue from the last solved pose at a limited rate.
#pragma once

#include "aimstep/body/two_bone.hpp"
#include "aimstep/core/angles.hpp"
#include "aimstep/core/deprecated.hpp"
#include "aimstep/core/transform.hpp"

namespace aimstep {

template <class T = float>
struct LandingConfig {
  bool enabled = true;
  Real<T> hand_speed = 1.8;
  Real<T> turn_rate_deg = 480;  ///< the hand's; O: also that of clavicles, poles and arm twist
  Real<T> longest_step = Real<T>(1) / 30;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = LandingConfig;
    f("enabled", &S::enabled, {"", Evidence::prototype});
    f("hand_speed", &S::hand_speed, {"m/s", Evidence::prototype, between(0, 100)});
    f("turn_rate_deg", &S::turn_rate_deg, {"deg/s", Evidence::prototype, between(0, 10000)});
    f("longest_step", &S::longest_step, {"s", Evidence::prototype, between(0, 1)});
  }
};

/// One arm at full grip weight.
template <class T = float>
struct SolvedArm {
  TwoBoneChain<T> chain{};
  Quat<T> clavicle{};
  Quat<T> upper{};
  Quat<T> lower{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("chain", &SolvedArm::chain);
    f("clavicle", &SolvedArm::clavicle, {""});
    f("upper", &SolvedArm::upper, {""});
    f("lower", &SolvedArm::lower, {""});
  }
};

/// The last solved arms and gun. They stay in the component space of their own tick, which places
/// them in the world without losing digits far from its origin.
template <class T = float>
struct LandingState {
  bool solved = false;
  Transform<T> component{};
  SolvedArm<T> left{};
  SolvedArm<T> right{};
  Quat<T> gun{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = LandingState;
    f("solved", &S::solved);
    f("component", &S::component, world_position);
    f("left", &S::left);
    f("right", &S::right);
    f("gun", &S::gun, {""});
  }
};

namespace detail {

/// How far a joint may turn in this step, in radians.
template <class T>
Real<T> landing_turn_limit(const LandingConfig<T>& config, RealArg<T> dt) {
  return radians(config.turn_rate_deg) * clamp(dt, 0, config.longest_step);
}

}  // namespace detail

/// The hand's candidate. Aim, reach and grips are solved afterwards, and may move it further.
template <class T>
Transform<T> landing_hand_goal(const LandingConfig<T>& config, const Transform<T>& previous,
                               const Transform<T>& desired, RealArg<T> dt) {
  const Real<T> stride = config.hand_speed * clamp(dt, 0, config.longest_step);
  return {
      previous.position + clamp_length(desired.position - previous.position, stride),
      rotate_toward(previous.rotation, desired.rotation, detail::landing_turn_limit(config, dt))};
}

namespace detail {

/// The same pose in the world, seen from another component space.
template <class T>
LandingState<T> landing_seen_from(LandingState<T> state, const Transform<T>& component) {
  const Quat<T> back = inverse(component.rotation);
  const Transform<T> change{back * (state.component.position - component.position),
                            back * state.component.rotation};
  for (SolvedArm<T>* arm : {&state.left, &state.right}) {
    for (Vec3<T>* point : {&arm->chain.shoulder, &arm->chain.elbow, &arm->chain.hand}) {
      *point = change * *point;
    }
    for (Quat<T>* rotation : {&arm->clavicle, &arm->upper, &arm->lower}) {
      *rotation = normalize(change.rotation * *rotation);
    }
  }
  state.gun = normalize(change.rotation * state.gun);
  state.component = component;
  return state;
}

/// The previous triangle's pole, swung with the arm to `to_hand`, then turned about the arm toward
/// `desired` by at most `limit`.
template <class T>
Vec3<T> landing_pole(const TwoBoneChain<T>& previous, const Vec3<T>& to_hand,
                     const Vec3<T>& desired, Real<T> limit) {
  const Vec3<T> old_axis = normalize_or(previous.hand - previous.shoulder, Vec3<T>::forward());
  const Vec3<T> axis = normalize_or(to_hand, old_axis);
  const Vec3<T> from =
      rotation_between(old_axis, axis) * hinge_across(previous.elbow - previous.shoulder, old_axis);
  const Vec3<T> to = hinge_across(desired, axis);
  const Real<T> swivel = atan2(dot(cross(from, to), axis), dot(from, to));
  if (abs(swivel) <= limit) return desired;
  return cross(axis, rotation_about(axis, copy_sign(limit, swivel)) * from);
}

/// Carries the previous rotations to the new triangle with the previous triangle's own joints. What
/// then remains between them and `arm`'s is twist about each bone, taken up by at most `limit`.
template <class T>
void continue_arm_rotations(SolvedArm<T>& arm, const SolvedArm<T>& previous, const Vec3<T>& pole,
                            Real<T> limit) {
  const Vec3<T> hand = previous.chain.shoulder + (arm.chain.hand - arm.chain.shoulder);
  const TwoBoneSolution<T> moved = solve_two_bone(previous.chain, hand, pole);
  arm.upper = rotate_toward(moved.upper_turn * previous.upper, arm.upper, limit);
  arm.lower = rotate_toward(moved.lower_turn * previous.lower, arm.lower, limit);
}

}  // namespace detail

template <class T>
AIMSTEP_DEPRECATED Real<T> landing_turn_limit(const LandingConfig<T>& config, RealArg<T> dt) {
  return detail::landing_turn_limit(config, dt);
}

}  // namespace aimstep
