// A level with something of everything that a baked file can hold.
#pragma once

#include "aimstep/scene/level_source.hpp"

namespace aimstep::test {

/// samples/format-1.level was baked from this.
inline LevelSource sample_level() {
  using Shape = LevelShape<double>;
  LevelSource source;
  const std::uint32_t roof = source.keep(
      LevelMesh{{{0, 0, 0}, {4, 0, 0}, {4, 4, 1}, {0, 4, 1}}, {0, 1, 2, 0, 2, 3}, {1, 70000}});
  const std::uint32_t hill =
      source.keep(HeightField{4,
                              4,
                              {0, 0, 0, 0, 0, 1, 2, 0, 0, 0.5, -1, 0, 0, 0, 0, 0.25},
                              {2, 0, 0, 0, 300, 0, 0, 0, 1},
                              {false, true, false, false, false, false, false, false, true}});
  const Quat<double> tilt{0.5, 0.5, 0.5, 0.5};
  source.add(Shape::mesh(roof, {0, 0, 3}), {1});
  source.add(Shape::mesh(roof, {100000.125, 0, 0}, tilt, {-1, 2, 0.5}), {2, layer::target, 1});
  source.add(Shape::height_field(hill, {10, 0, 0}, {}, {2, 2, 1}), {5, layer::environment, 0, 2});
  source.add(Shape::box({-5, 0, 1}, {1, 2, 0.5}, tilt), {7, 0x80000001, 0, 1});
  source.add(Shape::sphere({-10, 0, 1}, 0.75), {8});
  source.add(Shape{LevelShapeKind::capsule, {-15, 0, 1}, {}, {0.25, 0.25, 1}}, {0xFFFFFFF0});
  source.surface_names = {"slate", "Gr\xC3\xA4ser", ""};
  return source;
}

}  // namespace aimstep::test
