// The chest pitches toward the target, and the spine shares the angle (P).
#pragma once

#include <array>
#include <cstddef>

#include "aimstep/core/angles.hpp"
#include "aimstep/core/deprecated.hpp"
#include "aimstep/core/quaternion.hpp"
#include "aimstep/core/values.hpp"

namespace aimstep {

template <class T = float>
struct ChestConfig {
  bool enabled = true;
  Formulation formulation = Formulation::corrected;
  Real<T> limit_deg = 30;
  std::array<Real<T>, 3> shares{0.2, 0.3, 0.5};  ///< of the spine's lower, middle and upper third

  template <class F>
  static constexpr void fields(F&& f) {
    using S = ChestConfig;
    f("enabled", &S::enabled, {"", Evidence::prototype});
    f("formulation", &S::formulation);
    f("limit_deg", &S::limit_deg, {"deg", Evidence::prototype, between(0, 90)});
    f("shares", &S::shares, {"", Evidence::prototype, between(0, 1)});
  }
};

template <class T = float>
struct ChestTurn {
  Vec3<T> axis = Vec3<T>::right();
  Real<T> pitch = 0;

  template <class F>
  static constexpr void fields(F&& f) {
    f("axis", &ChestTurn::axis, {""});
    f("pitch", &ChestTurn::pitch, {"rad"});
  }
};

/// `as_published` turns by the whole pitch of `to_target`, even in a pose that already aims there.
/// `corrected` turns by what the pose lacks, taking its face (+Y ahead, +Z the crown) as its aim;
/// the axis is then the pose's own, so nothing flips as the target passes overhead.
template <class T>
ChestTurn<T> chest_turn(const ChestConfig<T>& config, const Vec3<T>& to_target, const Quat<T>& face,
                        RealArg<T> grip_weight) {
  if (!config.enabled) return {};
  const Vec3<T> aim = normalize_or(to_target, Vec3<T>::forward());
  ChestTurn<T> turn{right_of(aim), asin(clamp(aim.z, -1, 1))};
  if (config.formulation == Formulation::corrected) {
    const Vec3<T> gaze = face * Vec3<T>::forward();
    // Looking straight up or down, it is the crown that tells which way the pose is heading.
    turn.axis = right_of(gaze - face * Vec3<T>::up() * gaze.z);
    turn.pitch -= pitch_of(gaze);
  }
  const Real<T> limit = radians(config.limit_deg);
  turn.pitch = clamp(turn.pitch, -limit, limit) * grip_weight;
  return turn;
}

namespace detail {

/// The share of bone `index` in a spine of `count`: each third's, by how much of it the bone
/// covers.
template <class T>
Real<T> spine_share(const ChestConfig<T>& config, std::size_t index, std::size_t count) {
  Real<T> share = 0;
  for (std::size_t slice = 3 * index; slice < 3 * index + 3; ++slice) {
    share += config.shares[slice / count];
  }
  return count == 3 ? config.shares[index] : share / count;
}

}  // namespace detail

template <class T>
AIMSTEP_DEPRECATED Real<T> spine_share(const ChestConfig<T>& config, std::size_t index,
                                       std::size_t count) {
  return detail::spine_share(config, index, count);
}

}  // namespace aimstep
