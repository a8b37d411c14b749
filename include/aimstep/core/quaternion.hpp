#pragma once

#include "aimstep/core/elementary.hpp"
#include "aimstep/core/vector.hpp"

namespace aimstep {

/// A rotation, as a unit quaternion. `a * b` applies b first.
template <class T = float>
struct Quat {
  Real<T> x{};
  Real<T> y{};
  Real<T> z{};
  Real<T> w = 1;

  constexpr Quat() noexcept = default;
  AIMSTEP_INLINE constexpr Quat(Real<T> x_part, Real<T> y_part, Real<T> z_part, Real<T> w_part)
      : x(x_part), y(y_part), z(z_part), w(w_part) {}
  AIMSTEP_INLINE constexpr Quat(const Vec3<T>& v, Real<T> w_part) : Quat(v.x, v.y, v.z, w_part) {}

  template <class Foreign, detail::IfBridged<Foreign, Quat> = 0>
  Quat(const Foreign& other) : Quat(Bridge<Foreign>::to_native(other)) {}
  template <class Foreign, detail::IfBridged<Foreign, Quat> = 0>
  operator Foreign() const {
    return Bridge<Foreign>::from_native(*this);
  }

  Vec3<T> vector() const { return {x, y, z}; }

  template <class F>
  AIMSTEP_INLINE static constexpr void fields(F&& f) {
    f("x", &Quat::x);
    f("y", &Quat::y);
    f("z", &Quat::z);
    f("w", &Quat::w);
  }
};

template <class T>
inline Quat<T> operator*(const Quat<T>& a, const Quat<T>& b) {
  return {
      a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
      a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

template <class T>
inline Vec3<T> operator*(const Quat<T>& q, const Vec3<T>& v) {
  const Vec3<T> half = cross(q.vector(), v);
  const Vec3<T> twice = half + half;
  return v + twice * q.w + cross(q.vector(), twice);
}

template <class T>
inline Real<T> dot(const Quat<T>& a, const Quat<T>& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

template <class T>
inline Quat<T> inverse(const Quat<T>& q) {
  return {-q.vector(), q.w};
}

/// A zero quaternion becomes the identity.
template <class T>
inline Quat<T> normalize(const Quat<T>& q) {
  const Real<T> size = sqrt(dot(q, q));
  return size > negligible_length ? Quat<T>(q.vector() / size, q.w / size) : Quat<T>();
}

/// Counter-clockwise about a unit axis, seen from its tip.
template <class T>
inline Quat<T> rotation_about(const Vec3<T>& axis, RealArg<T> angle) {
  const SinCos<T> half = sin_cos(angle * 0.5);
  return {axis * half.sin, half.cos};
}

/// Turns +Y to `direction_of(yaw, 0)`.
template <class T>
inline Quat<T> yaw_rotation(Real<T> yaw) {
  const SinCos<T> half = sin_cos(yaw * 0.5);
  return {0, 0, -half.sin, half.cos};
}

/// Turns +Y to `direction_of(yaw, pitch)`, with no roll.
template <class T>
inline Quat<T> yaw_pitch_rotation(Real<T> yaw, RealArg<T> pitch) {
  return yaw_rotation(yaw) * rotation_about(Vec3<T>::right(), pitch);
}

namespace detail {

/// A yaw and then a pitch, each given as any multiple of the sine and cosine of its half.
template <class T>
Quat<T> rotation_of_halves(const Vec2<T>& yaw, const Vec2<T>& pitch) {
  return normalize(Quat<T>{yaw.y * pitch.x, -yaw.x * pitch.x, -yaw.x * pitch.y, yaw.y * pitch.y});
}

}  // namespace detail

/// Turns +Y to `direction`, of any length, by its yaw and then its pitch. A vertical direction has
/// yaw 0 and a zero one gives the identity. Half angles come from bisectors, not trigonometry.
template <class T>
Quat<T> look_rotation(const Vec3<T>& direction) {
  const Real<T> level = length(flat(direction));
  Vec2<T> turn{0, 1};  // proportional to the sine and cosine of half the yaw
  if (level > negligible_length) {
    turn = direction.y >= 0 ? Vec2<T>{direction.x, level + direction.y}
                            : Vec2<T>{level - direction.y, direction.x};
    turn = turn / level;
  }
  return detail::rotation_of_halves(turn, {direction.z, length(direction) + level});
}

/// The shortest turn between two unit vectors; half a turn about a fixed axis if they are opposite.
template <class T>
Quat<T> rotation_between(const Vec3<T>& from, const Vec3<T>& to) {
  // Near opposite vectors the sum is exact, while 1 + dot and cross(from, to) lose their digits.
  const Vec3<T> sum = from + to;
  const Vec3<T> axis = cross(from, sum);
  const Real<T> w = dot(sum, sum) * 0.5;
  if (w < 1 && dot(axis, axis) < 1e-14)
    return {normalize_or(cross(right_of(from), from), Vec3<T>::up()), 0};
  return normalize(Quat<T>(axis, w));
}

/// The angle of the shortest turn from `a` to `b`, in [0, pi].
template <class T>
Real<T> angle_between(const Quat<T>& a, const Quat<T>& b) {
  const Quat<T> turn = b * inverse(a);
  const Real<T> sine = length(turn.vector());
  return sine > negligible_length ? 2 * atan2(sine, abs(turn.w)) : Real<T>(0);
}

/// Along the shortest path. Above a dot product of 0.9995 it is the normalised linear blend.
template <class T>
Quat<T> slerp(const Quat<T>& a, const Quat<T>& b, RealArg<T> t) {
  const Real<T> cosine = dot(a, b);
  Real<T> from = 1 - t;
  Real<T> to = t;
  if (abs(cosine) <= 0.9995) {
    // The common divisor, sin(angle), is left to the normalisation.
    const Real<T> angle = acos(abs(cosine));
    from = sin(from * angle);
    to = sin(to * angle);
  }
  if (cosine < 0) to = -to;
  return normalize(Quat<T>(a.vector() * from + b.vector() * to, a.w * from + b.w * to));
}

/// Turns `from` toward `to` by at most `limit` radians.
template <class T>
Quat<T> rotate_toward(const Quat<T>& from, const Quat<T>& to, RealArg<T> limit) {
  const Real<T> angle = angle_between(from, to);
  return angle > limit ? slerp(from, to, limit / angle) : to;
}

}  // namespace aimstep
