// The level that the self-test generates.
#pragma once

#include <cstdint>

#include "aimstep/core/random.hpp"
#include "aimstep/scene/level_source.hpp"

namespace aimstep::detail {

/// Rough ground 12 m across about the origin, as a mesh. A leaning, mirrored copy of it is ahead,
/// a height field to the right, and a box, a sphere and a capsule lie about.
inline LevelSource probe_level(Random& random) {
  constexpr std::uint32_t side = 13;
  LevelMesh ground;
  HeightField field{side, side};
  for (std::uint32_t i = 0; i < side * side; ++i) {
    const Real<float> height = (draw(random) - 1) * 0.4;
    field.heights.push_back(height);
    ground.vertices.emplace_back(Real<float>(i % side) - 6, Real<float>(i / side) - 6, height);
    if (i % side == 0 || i < side) continue;
    ground.indices.insert(ground.indices.end(),
                          {i, i - 1, i - side, i - side, i - 1, i - side - 1});
    ground.surfaces.insert(ground.surfaces.end(), {2 * i, 2 * i + 1});
  }
  using Shape = LevelShape<float>;
  const Quat<float> leaning = yaw_pitch_rotation<float>(0.3, 1.1);
  LevelSource source;
  const std::uint32_t mesh = source.keep(ground);
  source.add(Shape::mesh(mesh));
  source.add(Shape::mesh(mesh, {0, 3, 1}, leaning, {-0.7, 0.4, 1.3}));
  source.add(Shape::height_field(source.keep(field), {1, -4, 0.3}, {}, {0.3, 0.5, 2}));
  source.add(Shape::box({-2, -2, 1}, {1, 0.3, 0.6}, leaning));
  source.add(Shape::sphere({2, 0, 3}, 0.8));
  source.add(Shape::capsule({-3, 1, 0}, {-1, 0, 4}, 0.4));
  return source;
}

}  // namespace aimstep::detail
