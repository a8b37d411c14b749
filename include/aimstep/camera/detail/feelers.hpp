// Feelers: the camera's sweeps, made where the character is about to be.
#pragma once

#include "aimstep/camera/detail/probe.hpp"
#include "aimstep/core/quaternion.hpp"

namespace aimstep::detail {

/// The boom a moment from now.
template <class T>
struct BoomAhead {
  Vec3<T> axis{};    ///< as it is now
  Vec3<T> travel{};  ///< from there
  Vec3<T> shoulder{};
  Vec3<T> arm{};
  Vec3<T> camera{};  ///< as it is now
  Real<T> radius = 0;
  Real<T> skin = 0;
};

/// The fractions that the two segments should start easing to.
template <class T>
struct Foresight {
  Real<T> shoulder = 1;
  Real<T> arm = 1;
};

/// Only a surface that the camera is now well behind will cut across the arm. One that it is in
/// front of, such as level ground or a wall that is backed into, pushes it in without a jump.
template <class T>
bool will_cut_off(const SceneHit<T>& hit, const Vec3<T>& camera) {
  constexpr double well_behind = 0.3;  // metres
  return hit.hit && !hit.started_inside && dot(hit.point - camera, hit.normal) > well_behind;
}

/// One sweep if nothing is in the way.
template <class T, class Scene>
Foresight<T> feel_ahead(const BoomAhead<T>& boom, CameraProbe<T, Scene> probe) {
  const Vec3<T> guess = boom.axis + boom.travel + boom.shoulder;
  const SceneHit<T> guessed = probe.sweep(guess, guess + boom.arm, boom.radius);
  if (!will_cut_off(guessed, boom.camera)) return {};

  // The guess may lie beyond a wall that will stop the character.
  const SceneHit<T> stopped = probe.sweep(boom.axis, boom.axis + boom.travel, boom.radius);
  const Vec3<T> axis =
      boom.axis + boom.travel * clear_fraction(stopped, length(boom.travel), boom.radius);
  const SceneHit<T> beside = probe.sweep(axis, axis + boom.shoulder, boom.radius);
  const Real<T> widest = clear_fraction(beside, length(boom.shoulder), boom.skin);
  const Real<T> arm = length(boom.arm);
  const auto arm_from = [&](Real<T> shoulder) {
    return probe.sweep_past_thin(axis + boom.shoulder * shoulder, boom.arm, boom.radius, arm, arm);
  };
  const SceneHit<T> hit = arm_from(widest);
  if (!will_cut_off(hit, boom.camera)) return {};

  // Tucking in behind the head takes the camera through a door at full length.
  for (const Real<T> tucked : {0.5, 0.1}) {
    if (!will_cut_off(arm_from(widest * tucked), boom.camera)) return {widest * tucked, 1};
  }
  return {1, clear_fraction(hit, arm, boom.skin)};
}

}  // namespace aimstep::detail
