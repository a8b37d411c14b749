// What answers a query that the host has no callback for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "aimstep/core/origin.hpp"
#include "aimstep/interop/detail/c_values.hpp"
#include "aimstep/scene/level_scene.hpp"
#include "aimstep/scene/reference_scene.hpp"

namespace aimstep::detail::c_api {

/// A share of a level, which the host may then destroy or build anew.
struct PlacedLevel {
  std::shared_ptr<const Level> content;
  Vec3<double> position;  ///< of its own origin, after every shift so far

  bool is_set() const { return content != nullptr; }
  void shift(const Vec3<>& new_origin) { position = less_origin(position, new_origin); }

  /// With the moving colliders, if it is given any.
  template <std::size_t Capacity = 64, class... Moving>
  LevelScene<float, Capacity> scene(const Moving&... moving) const {
    LevelScene<float, Capacity> placed(*content, moving...);
    placed.level_position = position;
    return placed;
  }
};

/// A simulation's: its level, or until it has one the reference scene.
struct BuiltInScene {
  ReferenceScene<> reference;
  PlacedLevel level;

  SceneHit<> sweep(const Sweep<>& query) const {
    return level.is_set() ? level.scene().sweep(query) : reference.sweep(query);
  }

  template <class Visitor>
  void overlap(const Overlap<>& query, Visitor&& visit) const {
    if (level.is_set()) return level.scene().overlap(query, visit);
    reference.overlap(query, visit);
  }

  Location<> locate(EntityId id) const {
    return level.is_set() ? level.scene().locate(id) : reference.locate(id);
  }

  /// `no_entity` if the reference scene refuses it.
  EntityId add(const aimstep_shape& c) {
    const std::uint32_t usual = c.kind == AIMSTEP_SHAPE_SPHERE ? layer::target : layer::environment;
    const std::uint32_t layers = c.layers != 0 ? c.layers : usual;
    const Vec3<> center = from_c(c.center);
    switch (c.kind) {
      case AIMSTEP_SHAPE_PLANE:
        return reference.add_plane(center, from_c(c.normal), layers, c.root);
      case AIMSTEP_SHAPE_BOX:
        return reference.add_box(center, from_c(c.half_size), c.yaw, layers, c.root);
      case AIMSTEP_SHAPE_RAMP:
        return reference.add_ramp(center, from_c(c.half_size), c.yaw, layers, c.root);
      case AIMSTEP_SHAPE_SPHERE:
        return reference.add_sphere(center, c.radius, from_c(c.velocity), layers, c.root);
      default:
        return no_entity;
    }
  }
};

inline aimstep_shape to_c(const SceneShape<>& shape) {
  return {0,
          to_c(shape.kind),
          shape.layers,
          shape.root,
          to_c(shape.center),
          to_c(shape.direction),
          to_c(shape.half_size),
          to_c(atan2(shape.direction.x, shape.direction.y)),
          to_c(shape.half_size.x),
          to_c(shape.velocity)};
}

static_assert(AIMSTEP_SHAPE_SPHERE == last_value<ShapeKind>);

}  // namespace aimstep::detail::c_api
