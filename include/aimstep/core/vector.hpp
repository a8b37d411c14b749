// The frame is right-handed: X right, Y forward, Z up. Sums go left to right.
#pragma once

#include "aimstep/core/bridge.hpp"
#include "aimstep/core/fields.hpp"
#include "aimstep/core/real.hpp"

namespace aimstep {

/// A vector shorter than this has no direction.
inline constexpr double negligible_length = 1e-9;

template <class T = float>
struct Vec2 {
  Real<T> x{};
  Real<T> y{};

  // Without `noexcept` here and in the other shapes, g++ 12 crashes on braces in a generic lambda.
  constexpr Vec2() noexcept = default;
  AIMSTEP_INLINE constexpr Vec2(Real<T> x_part, Real<T> y_part) : x(x_part), y(y_part) {}

  template <class Foreign, detail::IfBridged<Foreign, Vec2> = 0>
  Vec2(const Foreign& other) : Vec2(Bridge<Foreign>::to_native(other)) {}
  template <class Foreign, detail::IfBridged<Foreign, Vec2> = 0>
  operator Foreign() const {
    return Bridge<Foreign>::from_native(*this);
  }

  template <class F>
  AIMSTEP_INLINE static constexpr void fields(F&& f) {
    f("x", &Vec2::x);
    f("y", &Vec2::y);
  }
};

template <class T>
inline Vec2<T> operator+(const Vec2<T>& a, const Vec2<T>& b) {
  return {a.x + b.x, a.y + b.y};
}
template <class T>
inline Vec2<T> operator-(const Vec2<T>& a, const Vec2<T>& b) {
  return {a.x - b.x, a.y - b.y};
}
template <class T>
inline Vec2<T> operator*(const Vec2<T>& v, RealArg<T> s) {
  return {v.x * s, v.y * s};
}
template <class T>
inline Vec2<T> operator/(const Vec2<T>& v, RealArg<T> s) {
  return {v.x / s, v.y / s};
}
template <class T>
inline Real<T> dot(const Vec2<T>& a, const Vec2<T>& b) {
  return a.x * b.x + a.y * b.y;
}
template <class T>
inline Real<T> length(const Vec2<T>& v) {
  return sqrt(dot(v, v));
}

template <class T = float>
struct Vec3 {
  Real<T> x{};
  Real<T> y{};
  Real<T> z{};

  constexpr Vec3() noexcept = default;
  AIMSTEP_INLINE constexpr Vec3(Real<T> x_part, Real<T> y_part, Real<T> z_part)
      : x(x_part), y(y_part), z(z_part) {}

  template <class Foreign, detail::IfBridged<Foreign, Vec3> = 0>
  Vec3(const Foreign& other) : Vec3(Bridge<Foreign>::to_native(other)) {}
  template <class Foreign, detail::IfBridged<Foreign, Vec3> = 0>
  operator Foreign() const {
    return Bridge<Foreign>::from_native(*this);
  }

  static constexpr Vec3 right() { return {1, 0, 0}; }
  static constexpr Vec3 forward() { return {0, 1, 0}; }
  static constexpr Vec3 up() { return {0, 0, 1}; }

  Vec3& operator+=(const Vec3& other) { return *this = *this + other; }
  Vec3& operator-=(const Vec3& other) { return *this = *this - other; }

  template <class F>
  AIMSTEP_INLINE static constexpr void fields(F&& f) {
    f("x", &Vec3::x);
    f("y", &Vec3::y);
    f("z", &Vec3::z);
  }
};

template <class T>
inline Vec3<T> operator+(const Vec3<T>& a, const Vec3<T>& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
template <class T>
inline Vec3<T> operator-(const Vec3<T>& a, const Vec3<T>& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
template <class T>
inline Vec3<T> operator-(const Vec3<T>& v) {
  return {-v.x, -v.y, -v.z};
}
template <class T>
inline Vec3<T> operator*(const Vec3<T>& v, RealArg<T> s) {
  return {v.x * s, v.y * s, v.z * s};
}
template <class T>
inline Vec3<T> operator*(RealArg<T> s, const Vec3<T>& v) {
  return v * s;
}
template <class T>
inline Vec3<T> operator/(const Vec3<T>& v, RealArg<T> s) {
  return {v.x / s, v.y / s, v.z / s};
}
template <class T>
inline Real<T> dot(const Vec3<T>& a, const Vec3<T>& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
template <class T>
inline Vec3<T> cross(const Vec3<T>& a, const Vec3<T>& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
template <class T>
inline Real<T> length(const Vec3<T>& v) {
  return sqrt(dot(v, v));
}
template <class T>
inline Real<T> distance(const Vec3<T>& a, const Vec3<T>& b) {
  return length(b - a);
}
template <class T>
inline Vec3<T> select(Mask<T> condition, const Vec3<T>& a, const Vec3<T>& b) {
  return {select(condition, a.x, b.x), select(condition, a.y, b.y), select(condition, a.z, b.z)};
}

/// `v` at unit length, or `fallback` when it has no direction.
template <class T>
inline Vec3<T> normalize_or(const Vec3<T>& v, const Vec3<T>& fallback) {
  const Real<T> size = length(v);
  return size > negligible_length ? v / size : fallback;
}

/// `v`, shortened to `limit` if it is longer.
template <template <class> class Vector, class T>
inline Vector<T> clamp_length(const Vector<T>& v, RealArg<T> limit) {
  const Real<T> size = length(v);
  return size > limit ? v * (limit / size) : v;
}

/// `v` less its part along the unit vector `normal`.
template <class T>
inline Vec3<T> project_on_plane(const Vec3<T>& v, const Vec3<T>& normal) {
  return v - normal * dot(v, normal);
}

/// `v` without its height.
template <class T>
inline Vec3<T> flat(const Vec3<T>& v) {
  return {v.x, v.y, 0};
}

/// The level unit vector to the right of `direction`; +X for a vertical one.
template <class T>
inline Vec3<T> right_of(const Vec3<T>& direction) {
  return normalize_or(Vec3<T>{direction.y, -direction.x, 0}, Vec3<T>::right());
}

template <class T = float>
struct Ray {
  Vec3<T> origin;
  Vec3<T> direction = Vec3<T>::forward();  ///< unit

  Vec3<T> at(Real<T> range) const { return origin + direction * range; }

  template <class F>
  AIMSTEP_INLINE static constexpr void fields(F&& f) {
    f("origin", &Ray::origin, world_position);
    f("direction", &Ray::direction, {""});
  }
};

}  // namespace aimstep
