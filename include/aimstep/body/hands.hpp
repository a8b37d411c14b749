// Where the two hands hold the gun (P), and which way the elbows then point (O).
#pragma once

#include <cstdint>

#include "aimstep/body/gun.hpp"
#include "aimstep/core/deprecated.hpp"
#include "aimstep/core/values.hpp"

namespace aimstep {

template <class T = float>
struct HandsConfig {
  bool enabled = true;  ///< off: the arms are the source pose's
  /// Up to a grip weight of 0.99, `as_published` aims the gun whatever the hand does, and so it
  /// jumps there. `corrected` always takes the gun's rotation from the hand.
  Formulation formulation = Formulation::corrected;
  Real<T> forward = 0.24;  ///< the right hand's goal: from its shoulder toward the target
  Real<T> drop = 0.08;     ///< and down
  Real<T> reach = 0.94;    ///< of an arm's length
  std::int32_t rounds = 24;
  Real<T> settled = 1e-4;  ///< a round that moves the hand less than this is the last
  /// Uses steady poles for the elbows, and `clearance`. Off, each elbow bends toward the source
  /// pose's, and flips where the hand passes the line of the source upper arm.
  bool steady_elbows = true;
  /// The right hand stays this far inboard of its shoulder, the left this far ahead of its own.
  Real<T> clearance = 0.12;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = HandsConfig;
    f("enabled", &S::enabled, {"", Evidence::prototype});
    f("formulation", &S::formulation);
    f("forward", &S::forward, {"m", Evidence::prototype, between(0, 2)});
    f("drop", &S::drop, {"m", Evidence::prototype, between(-1, 1)});
    f("reach", &S::reach, {"", Evidence::prototype, between(0.1, 1)});
    f("rounds", &S::rounds, {"", Evidence::prototype, between(1, 100)});
    f("settled", &S::settled, {"m", Evidence::ours, between(0, 0.01)});
    f("steady_elbows", &S::steady_elbows);
    f("clearance", &S::clearance, {"m", Evidence::ours, between(0, 1)});
  }
};

/// What the hands hang from, in any one space whose Z is up.
template <class T = float>
struct Shoulders {
  Vec3<T> left{};
  Vec3<T> right{};
  Real<T> left_length = 0;  ///< upper arm and forearm
  Real<T> right_length = 0;
  Quat<T> chest{};  ///< the identity is upright and facing +Y

  template <class F>
  static constexpr void fields(F&& f) {
    using S = Shoulders;
    f("left", &S::left, {"m"});
    f("right", &S::right, {"m"});
    f("left_length", &S::left_length, {"m"});
    f("right_length", &S::right_length, {"m"});
    f("chest", &S::chest, {""});
  }
};

template <class T = float>
struct HandGoals {
  Vec3<T> left{};
  Vec3<T> right{};
  GunAim<T> aim{};
  std::int32_t rounds = 0;
  Real<T> overreach = 0;  ///< how far either goal is still beyond its share of the arm's length

  template <class F>
  static constexpr void fields(F&& f) {
    using S = HandGoals;
    f("left", &S::left, {"m"});
    f("right", &S::right, {"m"});
    f("aim", &S::aim);
    f("rounds", &S::rounds);
    f("overreach", &S::overreach, {"m"});
  }
};

namespace detail {

/// Where the right hand would be if the arms were long enough.
template <class T>
Vec3<T> right_hand_goal(const HandsConfig<T>& config, const GunGeometry<T>& gun,
                        const Shoulders<T>& shoulders, const Vec3<T>& target) {
  const Vec3<T> aim = normalize_or(target - shoulders.right, Vec3<T>::forward());
  const Vec3<T> goal = shoulders.right + aim * config.forward - Vec3<T>::up() * config.drop;
  if (!config.steady_elbows) return goal;
  const Real<T> left_ahead = dot(goal - shoulders.left, aim) + (gun.left_grip.y - gun.right_grip.y);
  return goal + aim * maximum(config.clearance - left_ahead, 0);
}

/// Moves the gun, from the right hand at `start`, until both arms can reach their grips. That need
/// not converge: see `overreach`. The gun's roll comes from the unit vector `up`.
template <class T>
HandGoals<T> reach_grips(const HandsConfig<T>& config, const GunGeometry<T>& gun,
                         const Shoulders<T>& shoulders, const Vec3<T>& start, const Vec3<T>& target,
                         const Vec3<T>& up = Vec3<T>::up()) {
  const auto excess = [&](const Vec3<T>& arm, Real<T> arm_length) {
    return arm - clamp_length(arm, config.reach * arm_length);
  };
  HandGoals<T> goals;
  const auto aim = [&] {
    goals.aim = aim_gun(target - goals.right, gun.muzzle - gun.right_grip, up);
    goals.left = goals.right + goals.aim.rotation * (gun.left_grip - gun.right_grip);
  };
  const Vec3<T> outboard = shoulders.chest * Vec3<T>::right();

  goals.right = start;
  while (goals.rounds < config.rounds) {
    ++goals.rounds;
    const Vec3<T> before = goals.right;
    if (config.steady_elbows) {
      const Real<T> aside = dot(goals.right - shoulders.right, outboard);
      goals.right -= outboard * maximum(aside + config.clearance, 0);
    }
    goals.right -= excess(goals.right - shoulders.right, shoulders.right_length);
    aim();
    goals.right -= excess(goals.left - shoulders.left, shoulders.left_length);
    if (distance(before, goals.right) < config.settled) break;
  }
  aim();
  goals.overreach = maximum(length(excess(goals.right - shoulders.right, shoulders.right_length)),
                            length(excess(goals.left - shoulders.left, shoulders.left_length)));
  return goals;
}

}  // namespace detail

template <class T = float>
struct ElbowPoles {
  Vec3<T> left{};
  Vec3<T> right{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("left", &ElbowPoles::left, {""});
    f("right", &ElbowPoles::right, {""});
  }
};

namespace detail {

/// Elbows down and out. Any rule that maps a hand's direction to a pole has to flip somewhere. Here
/// a pole is carried along the shortest arc from one home direction, so it flips only opposite
/// that: with the right hand straight outboard, or the left hand behind its shoulder as the gun
/// sees it. `clearance` keeps the hands 90 degrees and more from both.
template <class T>
AIMSTEP_FLATTEN ElbowPoles<T> steady_elbow_poles(const Shoulders<T>& shoulders,
                                                 const HandGoals<T>& goals) {
  const Vec3<T> ahead = Vec3<T>::forward();
  const Vec3<T> inboard = -Vec3<T>::right();
  const Quat<T>& gun = goals.aim.rotation;
  const Vec3<T> left = normalize_or(inverse(gun) * (goals.left - shoulders.left), ahead);
  const Vec3<T> right =
      normalize_or(inverse(shoulders.chest) * (goals.right - shoulders.right), inboard);
  // A raised hand brings the right elbow forward, which for someone prone is onto the ground.
  const Vec3<T> right_pole{0, 0.6 + 0.6 * right.z, -0.8 + 0.5 * right.z};
  return {gun * (rotation_between(ahead, left) * Vec3<T>{-0.4, 0, -0.9}),
          shoulders.chest * (rotation_between(inboard, right) * right_pole)};
}

}  // namespace detail

template <class T>
AIMSTEP_DEPRECATED Vec3<T> right_hand_goal(const HandsConfig<T>& config, const GunGeometry<T>& gun,
                                           const Shoulders<T>& shoulders, const Vec3<T>& target) {
  return detail::right_hand_goal(config, gun, shoulders, target);
}

template <class T>
AIMSTEP_DEPRECATED HandGoals<T> reach_grips(const HandsConfig<T>& config, const GunGeometry<T>& gun,
                                            const Shoulders<T>& shoulders, const Vec3<T>& start,
                                            const Vec3<T>& target,
                                            const Vec3<T>& up = Vec3<T>::up()) {
  return detail::reach_grips(config, gun, shoulders, start, target, up);
}

template <class T>
AIMSTEP_DEPRECATED ElbowPoles<T> steady_elbow_poles(const Shoulders<T>& shoulders,
                                                    const HandGoals<T>& goals) {
  return detail::steady_elbow_poles(shoulders, goals);
}

}  // namespace aimstep
