// What the reference scene is made of.
#pragma once

#include <array>
#include <cstdint>

#include "aimstep/scene/query.hpp"

namespace aimstep {

enum class ShapeKind : std::uint8_t {
  plane,  ///< solid on the side that its normal points away from
  box,
  ramp,  ///< the half of a box under the slope that rises along its direction
  sphere,
};
constexpr auto enum_names(ShapeKind /*tag*/) {
  return std::array{"plane", "box", "ramp", "sphere"};
}

template <class T = float>
struct SceneShape {
  ShapeKind kind = ShapeKind::box;
  EntityId id = no_entity;
  EntityId root = no_entity;  ///< the object that it is part of; its own id if it is the whole
  std::uint32_t layers = layer::environment;
  Vec3<T> center{};     ///< at the scene's time; for a plane, a point on it
  Vec3<T> half_size{};  ///< across the direction, along it, and up; a sphere's radius three times
  Vec3<T> direction = Vec3<T>::forward();  ///< unit: a plane's normal, or else the level local +Y
  Vec3<T> velocity{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = SceneShape;
    f("kind", &S::kind);
    f("id", &S::id);
    f("root", &S::root);
    f("layers", &S::layers);
    f("center", &S::center, world_position);
    f("half_size", &S::half_size, {"m"});
    f("direction", &S::direction, {""});
    f("velocity", &S::velocity, {"m/s"});
  }
};

}  // namespace aimstep
