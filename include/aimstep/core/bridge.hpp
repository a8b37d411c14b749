#pragma once

#include <type_traits>

namespace aimstep {

/// Specialise this to make your own type convert to and from Vec2, Vec3, Quat or Transform:
///
///   template <> struct aimstep::Bridge<MyVector> {
///     using Native = aimstep::Vec3<float>;
///     static Native to_native(const MyVector& v) { return {v.x, v.y, v.z}; }
///     static MyVector from_native(const Native& v) { return {v.x, v.y, v.z}; }
///   };
template <class Foreign, class = void>
struct Bridge {};

namespace detail {

template <class Foreign, class Native>
using IfBridged = std::enable_if_t<std::is_same_v<typename Bridge<Foreign>::Native, Native>, int>;

}  // namespace detail
}  // namespace aimstep
