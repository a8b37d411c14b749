// Levels made from a seed, with the same bits everywhere, for tests and benchmarks.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>

#include "aimstep/core/random.hpp"
#include "aimstep/scene/level.hpp"

namespace aimstep::test {

inline Level built(LevelSource source) {
  Level level;
  if (const Validation error = build_level(level, std::move(source))) {
    throw std::runtime_error(std::string(error->field.view()) + " " + error->reason.c_str());
  }
  return level;
}

/// Cells of two triangles, from `place(column, row)`.
template <class Place>
void add_sheet(LevelMesh& mesh, std::uint32_t columns, std::uint32_t rows, Place&& place) {
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  for (std::uint32_t row = 0; row <= rows; ++row) {
    for (std::uint32_t column = 0; column <= columns; ++column) {
      mesh.vertices.push_back(place(Real<float>(column), Real<float>(row)));
      if (column == columns || row == rows) continue;
      const std::uint32_t a = first + row * (columns + 1) + column;
      const std::uint32_t c = a + columns + 2;
      mesh.indices.insert(mesh.indices.end(), {a, a + 1, c, a, c, c - 1});
    }
  }
}

/// A closed box that faces out. Each face is `cuts` by `cuts` cells, which should be 1, 2 or 4.
inline void add_block(LevelMesh& mesh, const Transform<>& pose, const Vec3<>& half_size,
                      std::uint32_t cuts = 1) {
  for (int face = 0; face < 6; ++face) {
    add_sheet(mesh, cuts, cuts, [&](Real<float> column, Real<float> row) {
      const int side = face % 2 == 0 ? 1 : -1;
      Vec3<> p{(2 * column / cuts - 1) * side, 2 * row / cuts - 1, side};
      for (int turn = 0; turn < face / 2; ++turn) p = {p.z, p.x, p.y};
      return pose * Vec3<>{p.x * half_size.x, p.y * half_size.y, p.z * half_size.z};
    });
  }
}

inline Real<float> hill_height(Real<float> x, Real<float> y) {
  return sin(x * 0.21) * cos(y * 0.17) * 1.2 + sin(x * 0.9 + y * 0.7) * 0.08;
}

/// Hills of 1 m cells about the origin, and on each plot of 8 m a wall, stairs, a ramp or a
/// shelter. It has about 2.9 triangles to a square metre.
inline LevelMesh generated_mesh(std::uint32_t side, std::uint64_t seed = 1) {
  LevelMesh mesh;
  const Real<float> half = Real<float>(side) / 2;
  add_sheet(mesh, side, side, [&](Real<float> column, Real<float> row) {
    return Vec3<>{column - half, row - half, hill_height(column - half, row - half)};
  });
  Random random{seed};
  const std::uint32_t plots = side / 8;
  for (std::uint32_t plot = 0; plot < plots * plots; ++plot) {
    const Real<float> x = Real<float>(plot % plots * 8 + 4) - half;
    const Real<float> y = Real<float>(plot / plots * 8 + 4) - half;
    const Transform<> site{{x, y, hill_height(x, y)}, yaw_rotation(draw(random) * 6)};
    const auto add = [&](const Transform<>& pose, const Vec3<>& half_size, std::uint32_t cuts) {
      add_block(mesh, site * pose, half_size, cuts);
    };
    switch (to_integer(draw(random) * 3.99)) {
      case 0:
        add({{0, 0, 1}, {}}, {3, 0.1, 2}, 2);
        break;
      case 1:
        for (int step = 0; step < 8; ++step) {
          add({{0, Real<float>(step) * 0.3 - 1, Real<float>(step) * 0.18 - 1}, {}}, {1, 0.15, 1},
              1);
        }
        break;
      case 2:
        add({{}, rotation_about(Vec3<>::right(), 0.2 + draw(random))}, {1.5, 3, 0.2}, 2);
        break;
      default:
        add({{0, 0, 1.3 + draw(random)}, {}}, {2, 2, 0.1}, 1);
        add({{1.7, 1.7, 0}, {}}, {0.2, 0.2, 2}, 1);
        add({{-1.7, -1.7, 0}, {}}, {0.2, 0.2, 2}, 1);
    }
  }
  return mesh;
}

inline LevelSource level_of(LevelMesh mesh) {
  LevelSource source;
  source.add(LevelShape<>::mesh(source.keep(std::move(mesh))));
  return source;
}

inline Vec3<> any_vector(Random& random, Real<float> size) {
  const auto any = [&] { return (2 * draw(random) - 1) * size; };
  return {any(), any(), any()};
}

inline Quat<> any_rotation(Random& random) {
  return normalize(Quat<>{any_vector(random, 1), 2 * draw(random) - 1});
}

/// That mesh, a height field beside it, and copies of one block that are turned, scaled and
/// mirrored.
inline LevelSource varied_level(std::uint32_t side, std::uint64_t seed = 1) {
  LevelSource source = level_of(generated_mesh(side, seed));
  const Real<float> half = Real<float>(side) / 2;
  HeightField field{side + 2, side};
  for (std::uint32_t i = 0; i < field.columns * field.rows; ++i) {
    field.heights.push_back(hill_height(i % field.columns, i / field.columns));
  }
  source.add(LevelShape<>::height_field(source.keep(field), {half - 1, -half, 0},
                                        yaw_rotation(Real<float>(0.1)), {0.5, 1, 0.7}));
  LevelMesh block;
  add_block(block, {{0.3, 0, 0}, {}}, {1, 1, 1}, 2);
  const std::uint32_t shared = source.keep(block);
  Random random{seed + 1};
  for (std::uint32_t i = 0; i < side; ++i) {
    const Vec3<> place = flat(any_vector(random, half));
    const Quat<> rotation = any_rotation(random);
    Vec3<> scale = any_vector(random, 0.7) + Vec3<>{0.8, 0.8, 0.8};
    if (i % 3 == 0) scale.y = -scale.y;
    source.add(LevelShape<>::mesh(shared, place, rotation, scale));
  }
  return source;
}

}  // namespace aimstep::test
