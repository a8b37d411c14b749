// Eigen 3.4 or 5 at the boundary. Vec2, Vec3, Quat and Transform convert to and from Eigen's types
// of the same scalar by assignment. The conversions give the same bits everywhere; an Eigen
// expression that you pass in is evaluated by Eigen, and may not.
#pragma once

#include <Eigen/Core>
#include <Eigen/Geometry>
#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "aimstep/body/detail/rotations.hpp"
#include "aimstep/core/angles.hpp"
#include "aimstep/core/pool.hpp"
#include "aimstep/core/transform.hpp"
#include "aimstep/core/validate.hpp"

namespace aimstep {

template <class T>
Eigen::Matrix<T, 2, 1> to_eigen(const Vec2<T>& v) {
  return {v.x.raw(), v.y.raw()};
}

template <class T>
Eigen::Matrix<T, 3, 1> to_eigen(const Vec3<T>& v) {
  return {v.x.raw(), v.y.raw(), v.z.raw()};
}

template <class T>
Eigen::Quaternion<T> to_eigen(const Quat<T>& q) {
  return {q.w.raw(), q.x.raw(), q.y.raw(), q.z.raw()};
}

template <class T>
Eigen::Transform<T, 3, Eigen::Isometry> to_eigen(const Transform<T>& t) {
  auto result = Eigen::Transform<T, 3, Eigen::Isometry>::Identity();
  result.linear().col(0) = to_eigen(t.rotation * Vec3<T>::right());
  result.linear().col(1) = to_eigen(t.rotation * Vec3<T>::forward());
  result.linear().col(2) = to_eigen(t.rotation * Vec3<T>::up());
  result.translation() = to_eigen(t.position);
  return result;
}

namespace detail {

// Declarations only: they recognise a family of types.
template <class Derived>
std::bool_constant<Derived::IsVectorAtCompileTime &&
                   (Derived::SizeAtCompileTime == 2 || Derived::SizeAtCompileTime == 3)>
eigen_vector_probe(const Eigen::DenseBase<Derived>*);
template <class Derived>
std::true_type eigen_quaternion_probe(const Eigen::QuaternionBase<Derived>*);
template <class T>
T eigen_scalar_probe(const Real<T>&);
template <class T>
T eigen_scalar_probe(const Vec2<T>&);
template <class T>
T eigen_scalar_probe(const Vec3<T>&);
template <class T>
T eigen_scalar_probe(const Quat<T>&);

template <class E>
using IfEigenVector = std::enable_if_t<decltype(eigen_vector_probe(std::declval<E*>()))::value>;
template <class E>
using IfEigenQuaternion =
    std::enable_if_t<decltype(eigen_quaternion_probe(std::declval<E*>()))::value>;

/// Eigen's type of `Number`s, const if they are.
template <class Number, int Rows, int Columns>
using EigenMatrixOf =
    std::conditional_t<std::is_const_v<Number>,
                       const Eigen::Matrix<std::remove_const_t<Number>, Rows, Columns>,
                       Eigen::Matrix<std::remove_const_t<Number>, Rows, Columns>>;

}  // namespace detail

/// Any vector of fixed size 2 or 3: a row, a column, an array, a map, a block or an expression.
template <class E>
struct Bridge<E, detail::IfEigenVector<E>> {
  using Scalar = typename E::Scalar;
  using Native = std::conditional_t<E::SizeAtCompileTime == 2, Vec2<Scalar>, Vec3<Scalar>>;

  static Native to_native(const E& expression) {
    const auto& v = expression.eval();
    if constexpr (E::SizeAtCompileTime == 2) {
      return {v[0], v[1]};
    } else {
      return {v[0], v[1], v[2]};
    }
  }

  static E from_native(const Native& v) {
    static_assert(std::is_same_v<E, typename E::PlainObject>,
                  "a map, block or Ref has no storage of its own: give it to_eigen(v)");
    return E(to_eigen(v).data());
  }
};

template <class E>
struct Bridge<E, detail::IfEigenQuaternion<E>> {
  using Native = Quat<typename E::Scalar>;
  static Native to_native(const E& q) { return {q.x(), q.y(), q.z(), q.w()}; }
  static E from_native(const Native& q) { return E(to_eigen(q)); }
};

/// A scale along the local axes is dropped. Shear, mirroring and perspective are not supported.
template <class T, int Mode, int Options>
struct Bridge<Eigen::Transform<T, 3, Mode, Options>, std::enable_if_t<Mode != Eigen::Projective>> {
  using Native = Transform<T>;
  using Foreign = Eigen::Transform<T, 3, Mode, Options>;

  static Native to_native(const Foreign& t) {
    const auto column = [&](int i) { return Vec3<T>{t(0, i), t(1, i), t(2, i)}; };
    const Real<T> size = length(column(0)) + length(column(1)) + length(column(2));
    if (!is_finite(size)) return {column(3), {0, 0, 0, size}};  // for a step to refuse
    return {column(3), detail::rotation_from_axes(normalize_or(column(0), Vec3<T>::right()),
                                                  normalize_or(column(1), Vec3<T>::forward()),
                                                  normalize_or(column(2), Vec3<T>::up()))};
  }

  static Foreign from_native(const Native& t) { return Foreign(to_eigen(t)); }
};

/// From the world to the usual view space: X right, Y up, looking along -Z. The camera itself looks
/// along its +Y, with +Z up.
template <class T>
Eigen::Matrix<T, 4, 4> view_matrix(const Transform<T>& camera) {
  const Eigen::Matrix<T, 4, 4> local = to_eigen(inverse(camera)).matrix();
  Eigen::Matrix<T, 4, 4> view;
  view << local.row(0), local.row(2), -local.row(1), local.row(3);
  return view;
}

/// The depths of the near and the far plane after the perspective division.
enum class ClipDepth : std::uint8_t { minus_one_to_one, zero_to_one, one_to_zero };
constexpr auto enum_names(ClipDepth /*tag*/) {
  return std::array{"minus_one_to_one", "zero_to_one", "one_to_zero"};
}

template <class T = float>
struct Perspective {
  Real<T> fov_deg = 60;  ///< vertical
  Real<T> aspect = 1;    ///< width over height
  Real<T> near_clip = 0.1;
  Real<T> far_clip = 1000;
  ClipDepth depth = ClipDepth::minus_one_to_one;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = Perspective;
    f("fov_deg", &S::fov_deg, {"deg", Evidence::ours, between(0.01, 179)});
    f("aspect", &S::aspect, {"", Evidence::ours, above(0)});
    f("near_clip", &S::near_clip, {"m", Evidence::ours, above(0)});
    f("far_clip", &S::far_clip, {"m", Evidence::ours, above(0)});
    f("depth", &S::depth);
  }

  Validation broken_rule() const {
    if (far_clip <= near_clip) return ConfigError{"far_clip", "must be above near_clip"};
    return {};
  }
};

/// From `view_matrix`'s space to clip space, with Y up. `lens` must pass `validate`.
template <class T>
Eigen::Matrix<T, 4, 4> projection_matrix(const Perspective<T>& lens) {
  const bool reversed = lens.depth == ClipDepth::one_to_zero;
  const Real<T> at_near = lens.depth == ClipDepth::minus_one_to_one ? -1 : int{reversed};
  const Real<T> at_far = reversed ? 0 : 1;
  const Real<T> span = lens.far_clip - lens.near_clip;
  const Real<T> focal = 1 / tan(radians(lens.fov_deg) / 2);
  Eigen::Matrix<T, 4, 4> clip = Eigen::Matrix<T, 4, 4>::Zero();
  clip(0, 0) = (focal / lens.aspect).raw();
  clip(1, 1) = focal.raw();
  clip(2, 2) = ((at_near * lens.near_clip - at_far * lens.far_clip) / span).raw();
  clip(2, 3) = ((at_near - at_far) * lens.near_clip * lens.far_clip / span).raw();
  clip(3, 2) = Real<T>(-1).raw();
  return clip;
}

/// A view of one field of a pool's live items, a row each: N x 3 for a Vec3, otherwise N x 1.
/// As in `eigen_map<&Projectile<>::position>(pool)`. It is stale once the pool's size changes.
template <auto Member, class ItemPool>
auto eigen_map(ItemPool& pool) {
  const auto column = pool.template column<Member>();
  const auto rows = static_cast<Eigen::Index>(pool.size());
  if constexpr (std::is_pointer_v<decltype(column)>) {
    using Number = std::remove_pointer_t<decltype(column)>;
    return Eigen::Map<detail::EigenMatrixOf<Number, Eigen::Dynamic, 1>>(column, rows);
  } else {
    using Number = std::remove_pointer_t<decltype(column.x)>;
    using Stride = Eigen::OuterStride<static_cast<int>(ItemPool::capacity())>;
    return Eigen::Map<detail::EigenMatrixOf<Number, Eigen::Dynamic, 3>, Eigen::Unaligned, Stride>(
        column.x, rows, 3);
  }
}

/// A view of an array, an item to each column: 1 x N for Reals, 2 x N or 3 x N for vectors, and
/// 4 x N (x, y, z, w) for quaternions.
template <class Item>
auto eigen_map(Item* items, std::size_t count) {
  using Plain = std::remove_const_t<Item>;
  using T = decltype(detail::eigen_scalar_probe(std::declval<Plain>()));
  using Number = std::conditional_t<std::is_const_v<Item>, const T, T>;
  constexpr int rows = sizeof(Plain) / sizeof(T);
  static_assert(std::is_standard_layout_v<Plain>);
  return Eigen::Map<detail::EigenMatrixOf<Number, rows, Eigen::Dynamic>>(
      reinterpret_cast<Number*>(items), rows, static_cast<Eigen::Index>(count));
}

/// The columns of a column-major N x 3 matrix or map, for a batch to work on in place.
template <class Matrix>
auto columns_of(Matrix& matrix) {
  static_assert(Matrix::ColsAtCompileTime == 3 && !Matrix::IsRowMajor &&
                Matrix::InnerStrideAtCompileTime == 1);
  auto* const first = matrix.data();
  return Vec3Columns<std::remove_pointer_t<decltype(matrix.data())>>{
      first, first + matrix.outerStride(), first + 2 * matrix.outerStride()};
}

}  // namespace aimstep
