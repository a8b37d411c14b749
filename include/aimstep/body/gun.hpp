// Aiming a gun whose barrel does not pass through its grip (P). A gun's forward is +Y.
#pragma once

#include "aimstep/body/detail/rotations.hpp"
#include "aimstep/core/validate.hpp"

namespace aimstep {

namespace detail {

/// The sine (x) and cosine (y), up to a common factor, of half of atan2(a.x, a.y) less
/// atan2(b.x, b.y).
template <class T>
inline Vec2<T> half_of_angle_gap(const Vec2<T>& a, const Vec2<T>& b) {
  const auto unit = [](const Vec2<T>& v) {
    const Real<T> size = length(v);
    return size > negligible_length ? v / size : Vec2<T>{0, 1};
  };
  const Vec2<T> from = unit(b);
  const Vec2<T> to = unit(a);
  const Real<T> sine = to.x * from.y - to.y * from.x;
  const Real<T> cosine = dot(from, to);
  return cosine >= 0 ? Vec2<T>{sine, 1 + cosine} : Vec2<T>{1 - cosine, sine};
}

}  // namespace detail

/// One weapon's points, in its own space.
template <class T = float>
struct GunGeometry {
  Vec3<T> right_grip{};
  Vec3<T> left_grip{0, 0.3, 0};
  Vec3<T> muzzle{0, 0.6, 0.08};
  Quat<T> right_hand{};  ///< the identity has the fingers forward and the thumb up
  Quat<T> left_hand{0, -0.5, 0, 0.8660254037844386};  ///< likewise: the palm is under the barrel

  template <class F>
  static constexpr void fields(F&& f) {
    using S = GunGeometry;
    f("right_grip", &S::right_grip, {"m", Evidence::ours, between(-10, 10)});
    f("left_grip", &S::left_grip, {"m", Evidence::ours, between(-10, 10)});
    f("muzzle", &S::muzzle, {"m", Evidence::ours, between(-10, 10)});
    f("right_hand", &S::right_hand, {"", Evidence::ours, between(-1, 1)});
    f("left_hand", &S::left_hand, {"", Evidence::ours, between(-1, 1)});
  }

  Validation broken_rule() const {
    const char* reason = "must be a unit quaternion";
    if (!detail::is_unit_rotation(right_hand)) return ConfigError{"right_hand", reason};
    if (!detail::is_unit_rotation(left_hand)) return ConfigError{"left_hand", reason};
    return {};
  }
};

template <class T = float>
struct GunAim {
  Quat<T> rotation{};
  bool inexact = false;        ///< the target is too near, or too nearly vertical, to be hit
  bool behind_muzzle = false;  ///< the barrel reaches past the target

  template <class F>
  static constexpr void fields(F&& f) {
    f("rotation", &GunAim::rotation, {"", Evidence::prototype});
    f("inexact", &GunAim::inexact);
    f("behind_muzzle", &GunAim::behind_muzzle);
  }
};

/// The yaw and pitch about the grip, with no roll, that put the target on the barrel's line. Both
/// vectors start at the grip; `muzzle_offset` is in the gun's space. Yaw is unstable near the
/// vertical.
template <class T>
AIMSTEP_FLATTEN GunAim<T> aim_gun(const Vec3<T>& to_target, const Vec3<T>& muzzle_offset) {
  const Vec3<T>& d = to_target;
  const Vec3<T>& o = muzzle_offset;
  const Real<T> a_squared = dot(d, d) - o.x * o.x - o.z * o.z;
  const Real<T> a = sqrt(maximum(a_squared, 0));
  // a^2 + o.z^2 - d.z^2, arranged so that nothing cancels near the vertical.
  const Real<T> level_squared =
      a_squared >= 0 ? d.x * d.x + d.y * d.y - o.x * o.x : o.z * o.z - d.z * d.z;
  const Real<T> level = sqrt(maximum(level_squared, 0));

  const Vec2<T> pitch = detail::half_of_angle_gap<T>({d.z, level}, {o.z, a});
  const Vec2<T> yaw = detail::half_of_angle_gap<T>({d.x, d.y}, {o.x, level});
  return {detail::rotation_of_halves(yaw, pitch), a_squared < 0 || level_squared < 0, a < o.y};
}

/// The same with the roll taken from the unit vector `up`, along which it is then unstable.
template <class T>
GunAim<T> aim_gun(const Vec3<T>& to_target, const Vec3<T>& muzzle_offset, const Vec3<T>& up) {
  if (up.x == 0 && up.y == 0 && up.z > 0) return aim_gun(to_target, muzzle_offset);
  const Quat<T> tilt = rotation_between(Vec3<T>::up(), up);
  GunAim<T> aim = aim_gun(inverse(tilt) * to_target, muzzle_offset);
  aim.rotation = tilt * aim.rotation;
  return aim;
}

}  // namespace aimstep
