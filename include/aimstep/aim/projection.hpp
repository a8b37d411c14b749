// From the world to interface units (P), and separately from those to pixels.
#pragma once

#include "aimstep/core/angles.hpp"
#include "aimstep/core/quaternion.hpp"

namespace aimstep {

/// The screen is this many interface units high, at any resolution.
inline constexpr double interface_height = 1080;

template <class T = float>
struct Projection {
  bool in_front = false;  ///< false: the point is behind the camera, and `position` is the centre
  Vec2<T> position{};     ///< from the screen's centre, x right and y up

  template <class F>
  static constexpr void fields(F&& f) {
    f("in_front", &Projection::in_front);
    f("position", &Projection::position, {"interface units"});
  }
};

/// `offset` runs from the camera to the point. The camera looks along its +Y; the FOV is vertical.
template <class T>
Projection<T> project(const Vec3<T>& offset, const Quat<T>& camera, RealArg<T> fov_deg) {
  const Vec3<T> local = inverse(camera) * offset;
  const Real<T> half_height = local.y * tan(radians(fov_deg) / 2);
  if (local.y <= 1e-4 || half_height <= negligible_length) return {};
  return {true, Vec2<T>{local.x, local.z} * (Real<T>(interface_height) / 2 / half_height)};
}

/// Pixels from the top left of a viewport. `magnification` is a DPI or accessibility factor; leave
/// it at 1 for a projected point, which must stay over its target.
template <class T>
Vec2<T> to_pixels(const Vec2<T>& position, const Vec2<T>& viewport, RealArg<T> magnification = 1) {
  const Real<T> scale = viewport.y / interface_height * magnification;
  return viewport / 2 + Vec2<T>{position.x, -position.y} * scale;
}

}  // namespace aimstep
