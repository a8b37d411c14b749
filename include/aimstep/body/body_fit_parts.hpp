// The configuration, state, input and output of the step in body_fit.hpp.
#pragma once

#include <array>

#include "aimstep/body/upper_body.hpp"

namespace aimstep {

template <class T = float>
struct BodyFitConfig {
  bool enabled = true;
  bool plants_feet = true;
  Real<T> foot_reach = 0.4;      ///< up or down, to the ground under it
  Real<T> hand_speed = 5.7;      ///< against the chest; a faster hand has jumped, as has one that
  Real<T> hand_rate_deg = 1140;  ///< turns faster than this
  Real<T> foot_speed = 15;       ///< likewise, against its hip
  Real<T> gun_draw = 0.12;       ///< how far a fully raised gun is drawn in
  /// The rest limit a part that has jumped or been pushed aside, until it is back in its place.
  Real<T> trunk_rate_deg = 200;
  Real<T> arm_rate_deg = 330;
  Real<T> gun_rate_deg = 500;  ///< and a hand's
  Real<T> leg_rate_deg = 540;
  Real<T> shift_speed = 2;  ///< of the hips, and of a foot up and down

  template <class F>
  static constexpr void fields(F&& f) {
    using S = BodyFitConfig;
    const FieldInfo speed{"m/s", Evidence::ours, between(0.1, 1000)};
    const FieldInfo rate{"deg/s", Evidence::ours, between(10, 100000)};
    f("enabled", &S::enabled);
    f("plants_feet", &S::plants_feet);
    f("foot_reach", &S::foot_reach, {"m", Evidence::ours, between(0.01, 1)});
    f("hand_speed", &S::hand_speed, speed);
    f("hand_rate_deg", &S::hand_rate_deg, rate);
    f("foot_speed", &S::foot_speed, speed);
    f("gun_draw", &S::gun_draw, {"m", Evidence::ours, between(0, 0.5)});
    f("trunk_rate_deg", &S::trunk_rate_deg, rate);
    f("arm_rate_deg", &S::arm_rate_deg, rate);
    f("gun_rate_deg", &S::gun_rate_deg, rate);
    f("leg_rate_deg", &S::leg_rate_deg, rate);
    f("shift_speed", &S::shift_speed, speed);
  }
};

/// A chain of bones as the last step left it.
template <class T, std::size_t Bones>
struct FittedChain {
  bool held = false;                       ///< away from the solved pose
  std::array<Quat<T>, Bones> rotations{};  ///< against the chest, the hips or, in a leg, the world

  template <class F>
  static constexpr void fields(F&& f) {
    f("held", &FittedChain::held);
    f("rotations", &FittedChain::rotations, {""});
  }
};

template <class T = float>
struct BodyFitState {
  bool started = false;  ///< clear it after a teleport
  Vec3<T> push{};        ///< of the hips, along the world's axes
  Real<T> gun_raise = 0;
  FittedChain<T, 1> trunk{};
  std::array<FittedChain<T, 3>, 2> arms{};  ///< left, right
  std::array<FittedChain<T, 3>, 2> legs{};
  std::array<SlopeFitState<T>, 2> footholds{};  ///< in component space, against the pose's ground

  template <class F>
  static constexpr void fields(F&& f) {
    using S = BodyFitState;
    f("started", &S::started);
    f("push", &S::push, {"m"});
    f("gun_raise", &S::gun_raise, {"rad"});
    f("trunk", &S::trunk);
    f("arms", &S::arms);
    f("legs", &S::legs);
    f("footholds", &S::footholds);
  }
};

template <class T = float>
struct BodyFitInput {
  UpperBodyInput<T> upper_body{};  ///< with which the pose was solved; its component is upright
  Real<T> radius = 0.42;           ///< of the capsule, which is taken to be clear
  Real<T> half_height = 0.9;
  Real<T> lowered = 0;  ///< 0 upright to 1 lying
  Vec3<T> velocity{};
  bool grounded = true;
  bool armed = true;
  QueryFilter filter{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = BodyFitInput;
    f("upper_body", &S::upper_body);
    f("radius", &S::radius, {"m"});
    f("half_height", &S::half_height, {"m"});
    f("lowered", &S::lowered, {""});
    f("velocity", &S::velocity, {"m/s"});
    f("grounded", &S::grounded);
    f("armed", &S::armed);
    f("filter", &S::filter);
  }
};

template <class T = float>
struct BodyFitOutput {
  bool moved = false;          ///< the pose was changed
  bool wedged = false;         ///< some part found no clear place
  Real<T> gun_turn = 0;        ///< from where it was aimed
  EntityId cover = no_entity;  ///< that the gun is raised before or rests on
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = BodyFitOutput;
    f("moved", &S::moved);
    f("wedged", &S::wedged);
    f("gun_turn", &S::gun_turn, {"rad"});
    f("cover", &S::cover);
    f("faults", &S::faults);
  }
};

}  // namespace aimstep
