#pragma once

#include "aimstep/core/quaternion.hpp"

namespace aimstep {

/// A rotation, then a translation. There is no scale.
template <class T = float>
struct Transform {
  Vec3<T> position;
  Quat<T> rotation;

  constexpr Transform() noexcept = default;
  constexpr Transform(const Vec3<T>& place, const Quat<T>& turn)
      : position(place), rotation(turn) {}

  template <class Foreign, detail::IfBridged<Foreign, Transform> = 0>
  Transform(const Foreign& other) : Transform(Bridge<Foreign>::to_native(other)) {}
  template <class Foreign, detail::IfBridged<Foreign, Transform> = 0>
  operator Foreign() const {
    return Bridge<Foreign>::from_native(*this);
  }

  template <class F>
  AIMSTEP_INLINE static constexpr void fields(F&& f) {
    f("position", &Transform::position);
    f("rotation", &Transform::rotation, {""});
  }
};

template <class T>
inline Vec3<T> operator*(const Transform<T>& t, const Vec3<T>& point) {
  return t.position + t.rotation * point;
}

template <class T>
inline Transform<T> operator*(const Transform<T>& parent, const Transform<T>& child) {
  return {parent * child.position, parent.rotation * child.rotation};
}

template <class T>
inline Transform<T> inverse(const Transform<T>& t) {
  const Quat<T> back = inverse(t.rotation);
  return {back * -t.position, back};
}

}  // namespace aimstep
