// Two-bone inverse kinematics with no trigonometry. It keeps both lengths, whatever the target.
#pragma once

#include "aimstep/body/detail/rotations.hpp"

namespace aimstep {

/// The three joints of an arm or a leg.
template <class T = float>
struct TwoBoneChain {
  Vec3<T> shoulder{};
  Vec3<T> elbow{};
  Vec3<T> hand{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("shoulder", &TwoBoneChain::shoulder, {"m"});
    f("elbow", &TwoBoneChain::elbow, {"m"});
    f("hand", &TwoBoneChain::hand, {"m"});
  }
};

template <class T = float>
struct TwoBoneSolution {
  Vec3<T> elbow{};
  Vec3<T> hand{};
  Quat<T> upper_turn{};  ///< the upper bone's new rotation is this times its old one
  Quat<T> lower_turn{};  ///< likewise, and in the same space
  Real<T> error = 0;     ///< from the hand to the target
  bool reached = false;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = TwoBoneSolution;
    f("elbow", &S::elbow, {"m"});
    f("hand", &S::hand, {"m"});
    f("upper_turn", &S::upper_turn, {""});
    f("lower_turn", &S::lower_turn, {""});
    f("error", &S::error, {"m"});
    f("reached", &S::reached);
  }
};

/// Puts the hand on `target`, or as close as the bones allow. The elbow bends toward the direction
/// `pole`, so it swings round quickly where the target passes near the pole's line or the shoulder.
///
/// The bones turn with the plane of their triangle, as a hinge does. A chain that is almost
/// straight has no reliable plane: `straight_pole`, if not zero, is where its elbow points.
template <class T>
TwoBoneSolution<T> solve_two_bone(const TwoBoneChain<T>& chain, const Vec3<T>& target,
                                  const Vec3<T>& pole, const Vec3<T>& straight_pole = {}) {
  const Vec3<T> to_target = target - chain.shoulder;
  const Real<T> upper = distance(chain.shoulder, chain.elbow);
  const Real<T> lower = distance(chain.elbow, chain.hand);
  const Real<T> range = length(to_target);
  const auto unit = [](const Vec3<T>& v, Real<T> size, const Vec3<T>& fallback) {
    return size > negligible_length ? v * (1 / size) : fallback;
  };
  const Vec3<T> old_upper = unit(chain.elbow - chain.shoulder, upper, Vec3<T>::forward());
  const Vec3<T> old_lower = unit(chain.hand - chain.elbow, lower, old_upper);
  const Vec3<T> axis = unit(to_target, range, old_lower);
  const Vec3<T> hinge = detail::hinge_across(pole, axis);
  const Vec3<T> bend = cross(axis, hinge);

  // The law of cosines, with the height in Heron's factors, which keep their digits near a limit.
  const Real<T> longest = upper + lower;
  const Real<T> shortest = abs(upper - lower);
  const Real<T> span = clamp(range, shortest, longest);
  Real<T> along = 0;
  Real<T> height = upper;
  if (span > negligible_length) {
    const Real<T> half = 0.5 / span;
    along = (span * span + (upper - lower) * longest) * half;
    height = sqrt((longest + span) * (longest - span)) * half *
             sqrt((span + shortest) * (span - shortest));
  }
  const Vec3<T> to_elbow = axis * along + bend * height;
  const Vec3<T> to_hand = axis * span;

  const Vec3<T> old_bend = project_on_plane(-old_lower, old_upper);
  const Real<T> straightness = maximum(0.25 - 4 * dot(old_bend, old_bend), 0);  // 0 from 14.5 deg
  const Vec3<T> old_hinge =
      detail::hinge_across(old_bend + straight_pole * straightness, old_upper);

  TwoBoneSolution<T> out;
  out.elbow = chain.shoulder + to_elbow;
  out.hand = chain.shoulder + to_hand;
  out.upper_turn =
      detail::rotation_between_pairs(old_upper, old_hinge, unit(to_elbow, upper, axis), hinge);
  out.lower_turn =
      rotation_between(out.upper_turn * old_lower, unit(to_hand - to_elbow, lower, axis)) *
      out.upper_turn;
  out.error = abs(range - span);
  out.reached = out.error <= 1e-5 * longest;
  return out;
}

/// Bends toward the chain's own elbow (P). That flips where the target lies along the upper bone.
template <class T>
TwoBoneSolution<T> solve_two_bone(const TwoBoneChain<T>& chain, const Vec3<T>& target) {
  return solve_two_bone(chain, target, chain.elbow - chain.shoulder);
}

}  // namespace aimstep
