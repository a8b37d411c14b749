// What a level and its moving colliders are made of.
#pragma once

#include <array>
#include <cstdint>

#include "aimstep/core/transform.hpp"
#include "aimstep/core/validate.hpp"
#include "aimstep/scene/detail/advance.hpp"

namespace aimstep {

/// What a hit reports of a collider.
struct ColliderLabel {
  EntityId id = no_entity;
  std::uint32_t layers = layer::environment;
  EntityId root = no_entity;  ///< the object that it is part of; if not given, its own id
  std::uint32_t surface = 0;  ///< the game's tag for what it is made of

  template <class F>
  static constexpr void fields(F&& f) {
    f("id", &ColliderLabel::id);
    f("layers", &ColliderLabel::layers);
    f("root", &ColliderLabel::root);
    f("surface", &ColliderLabel::surface);
  }
};

/// The first three are solid. The last two are surfaces, with two sides and no inside.
enum class LevelShapeKind : std::uint8_t { box, sphere, capsule, mesh, height_field };
constexpr auto enum_names(LevelShapeKind /*tag*/) {
  return std::array{"box", "sphere", "capsule", "mesh", "height_field"};
}

/// A shape at a place. It is sized along its own axes, then turned, then moved.
template <class T = float>
struct LevelShape {
  LevelShapeKind kind = LevelShapeKind::box;
  Vec3<T> position{};
  Quat<T> rotation{};
  /// A solid's half size: a sphere's radius is `x`, and a capsule's too, whose tips are `z` either
  /// way along its own Z. A surface's scale, which may mirror it.
  Vec3<T> size{1, 1, 1};
  std::uint32_t index = 0;  ///< of a mesh or a height field, among the level's

  static LevelShape box(const Vec3<T>& center, const Vec3<T>& half_size, const Quat<T>& turn = {}) {
    return {LevelShapeKind::box, center, turn, half_size};
  }

  static LevelShape sphere(const Vec3<T>& center, Real<T> radius) {
    return {LevelShapeKind::sphere, center, {}, {radius, radius, radius}};
  }

  /// All that is within `radius` of the segment from `a` to `b`.
  static LevelShape capsule(const Vec3<T>& a, const Vec3<T>& b, Real<T> radius) {
    const Vec3<T> up = Vec3<T>::up();
    return {LevelShapeKind::capsule,
            (a + b) / 2,
            rotation_between(up, normalize_or(b - a, up)),
            {radius, radius, distance(a, b) / 2 + radius}};
  }

  static LevelShape mesh(std::uint32_t which, const Vec3<T>& origin = {}, const Quat<T>& turn = {},
                         const Vec3<T>& scale = {1, 1, 1}) {
    return {LevelShapeKind::mesh, origin, turn, scale, which};
  }

  /// `corner` is under its first sample. `scale` is a cell's two sides, and a factor on heights.
  static LevelShape height_field(std::uint32_t which, const Vec3<T>& corner = {},
                                 const Quat<T>& turn = {}, const Vec3<T>& scale = {1, 1, 1}) {
    return {LevelShapeKind::height_field, corner, turn, scale, which};
  }

  bool is_solid() const { return kind < LevelShapeKind::mesh; }

  template <class F>
  static constexpr void fields(F&& f) {
    f("kind", &LevelShape::kind);
    f("position", &LevelShape::position, world_position);
    f("rotation", &LevelShape::rotation, {""});
    f("size", &LevelShape::size, {"m"});
    f("index", &LevelShape::index);
  }

  Validation broken_rule() const {
    if (dot(rotation, rotation) < 1e-6) return ConfigError{"rotation", "must not be zero"};
    for (const Real<T> part : {size.x, size.y, size.z}) {
      if (is_solid() && part <= 0) return ConfigError{"size", "must be above 0"};
      if (!is_solid() && (abs(part) < 0x1p-20 || abs(part) > 0x1p20)) {
        return ConfigError{"size", "must scale by 2^-20 to 2^20, of either sign"};
      }
    }
    if (kind == LevelShapeKind::capsule && size.z < size.x) {
      return ConfigError{"size", "must reach at least a radius from the centre to a tip"};
    }
    return {};
  }
};

namespace detail {

template <class To, class From>
Quat<To> scene_cast(const Quat<From>& q) {
  return {scene_cast<To>(q.vector()), real_cast<To>(q.w)};
}

template <class T>
LevelShape<double> in_double(const LevelShape<T>& shape) {
  return {shape.kind, scene_cast<double>(shape.position), scene_cast<double>(shape.rotation),
          scene_cast<double>(shape.size), shape.index};
}

}  // namespace detail
}  // namespace aimstep
