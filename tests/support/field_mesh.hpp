// A height field's triangles, as its documentation states them.
#pragma once

#include <cstdint>

#include "aimstep/scene/level_source.hpp"

namespace aimstep::test {

inline LevelMesh mesh_of(const HeightField& field) {
  LevelMesh mesh;
  for (std::uint32_t i = 0; i < field.heights.size(); ++i) {
    const std::uint32_t row = i / field.columns;
    const std::uint32_t column = i % field.columns;
    mesh.vertices.emplace_back(column, row, field.heights[i]);
    const std::uint32_t cell = i - row;
    if (row + 1 == field.rows || column + 1 == field.columns) continue;
    if (!field.holes.empty() && field.holes[cell]) continue;
    const std::uint32_t above = i + field.columns;
    mesh.indices.insert(mesh.indices.end(), {i, i + 1, above + 1, i, above + 1, above});
    if (!field.surfaces.empty()) mesh.surfaces.insert(mesh.surfaces.end(), 2, field.surfaces[cell]);
  }
  return mesh;
}

}  // namespace aimstep::test
