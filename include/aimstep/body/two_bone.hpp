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

namespace detail {

template <class T>
inline Vec3<T> unit_or(const Vec3<T>& v, Real<T> size, const Vec3<T>& fallback) {
  return size > negligible_length ? v * (1 / size) : fallback;
}

/// The elbow's distance along (x) and from (y) a line of length `span` from shoulder to hand. The
/// height is in Heron's factors, which keep their digits in an arm that is straight or folded.
template <class T>
inline Vec2<T> elbow_in_plane(Real<T> upper, Real<T> lower, Real<T> span) {
  if (span <= negligible_length) return {0, upper};
  const Real<T> sum = upper + lower;
  const Real<T> gap = upper - lower;
  const Real<T> half = 0.5 / span;
  return {(span * span + gap * sum) * half,
          sqrt((sum + span) * (sum - span)) * half * sqrt((span + gap) * (span - gap))};
}

}  // namespace detail

/// Puts the hand on `target`, or as close as the bones allow. The elbow bends toward the direction
/// `pole`, so it swings round quickly where the target passes near the pole's line or the shoulder.
///
/// The bones turn with the plane of their triangle, as a hinge does. A chain that is almost
/// straight has no reliable plane: the unit vector `straight_pole` is where its elbow then points.
template <class T>
AIMSTEP_FLATTEN TwoBoneSolution<T> solve_two_bone(const TwoBoneChain<T>& chain,
                                                  const Vec3<T>& target, const Vec3<T>& pole,
                                                  const Vec3<T>& straight_pole = {}) {
  TwoBoneSolution<T> out;
  const Real<T> upper = distance(chain.shoulder, chain.elbow);
  const Real<T> lower = distance(chain.elbow, chain.hand);
  const Real<T> range = distance(chain.shoulder, target);
  const Real<T> span = clamp(range, abs(upper - lower), upper + lower);
  const Vec2<T> elbow = detail::elbow_in_plane(upper, lower, span);
  out.error = abs(range - span);
  out.reached = out.error <= 1e-5 * (upper + lower);

  const Vec3<T> old_upper =
      detail::unit_or(chain.elbow - chain.shoulder, upper, Vec3<T>::forward());
  const Vec3<T> old_lower = detail::unit_or(chain.hand - chain.elbow, lower, old_upper);
  const Vec3<T> axis = detail::unit_or(target - chain.shoulder, range, old_lower);
  const Vec3<T> hinge = detail::hinge_across(pole, axis);
  const Vec3<T> to_elbow = axis * elbow.x + cross(axis, hinge) * elbow.y;
  out.elbow = chain.shoulder + to_elbow;
  out.hand = chain.shoulder + axis * span;

  const Real<T> cosine = dot(old_upper, old_lower);
  const Real<T> straightness = 4 * cosine * cosine - 3.75;  // above 0 within 14.5 degrees
  Vec3<T> old_pole = old_upper * cosine - old_lower;
  if (straightness > 0) old_pole += straight_pole * straightness;
  const Vec3<T> old_hinge = detail::hinge_across(old_pole, old_upper);
  out.upper_turn = detail::rotation_between_pairs(old_upper, old_hinge,
                                                  detail::unit_or(to_elbow, upper, axis), hinge);

  // The lower bone once the elbow has its new angle, before the upper bone turns.
  const Vec3<T> flexed = old_upper * (elbow.x * (span - elbow.x) - elbow.y * elbow.y) +
                         cross(old_hinge, old_upper) * (span * elbow.y);
  out.lower_turn = out.upper_turn *
                   rotation_between(old_lower, detail::unit_or(flexed, upper * lower, old_lower));
  return out;
}

/// Bends toward the chain's own elbow (P). That flips where the target lies along the upper bone.
template <class T>
TwoBoneSolution<T> solve_two_bone(const TwoBoneChain<T>& chain, const Vec3<T>& target) {
  return solve_two_bone(chain, target, chain.elbow - chain.shoulder);
}

}  // namespace aimstep
