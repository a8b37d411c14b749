// A level as plain data, before it is built: what readers give, and what a baked file holds.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <vector>

#include "aimstep/scene/level_shape.hpp"

namespace aimstep {

/// In all of a level's meshes and height fields. A mesh counts once, however often it is placed.
inline constexpr std::size_t most_level_triangles = std::size_t{1} << 23U;
inline constexpr std::size_t most_level_colliders = std::size_t{1} << 20U;

/// Triangles in a frame of their own. Their front is the side from which they run anticlockwise.
struct LevelMesh {
  std::vector<Vec3<float>> vertices{};
  std::vector<std::uint32_t> indices{};   ///< three for each triangle
  std::vector<std::uint32_t> surfaces{};  ///< none, or one for each triangle; 0 is the collider's

  /// Copies an engine's buffers. Each vertex starts with three floats, and takes `stride` bytes.
  template <class Index>
  static LevelMesh from_arrays(const float* positions, std::size_t vertex_count,
                               const Index* corners, std::size_t index_count,
                               std::size_t stride = 3 * sizeof(float)) {
    LevelMesh mesh;
    mesh.vertices.reserve(vertex_count);
    for (std::size_t i = 0; i < vertex_count; ++i) {
      std::array<float, 3> v{};
      std::memcpy(v.data(), reinterpret_cast<const char*>(positions) + i * stride, sizeof v);
      mesh.vertices.emplace_back(v[0], v[1], v[2]);
    }
    mesh.indices.reserve(index_count);
    for (std::size_t i = 0; i < index_count; ++i) {
      // One that does not fit must stay a bad index, and not wrap round to a good one.
      const bool fits = static_cast<std::uint64_t>(corners[i]) >> 32U == 0;
      mesh.indices.push_back(fits ? static_cast<std::uint32_t>(corners[i]) : UINT32_MAX);
    }
    return mesh;
  }
};

/// The sample in a column and a row is at (column, row, height). Each cell is two triangles, which
/// meet on the diagonal from its first corner. Samples and cells are listed row by row.
struct HeightField {
  std::uint32_t columns = 0;  ///< of samples: at least 2
  std::uint32_t rows = 0;
  std::vector<Real<float>> heights{};
  std::vector<std::uint32_t> surfaces{};  ///< none, or one for each cell; 0 is the collider's
  std::vector<bool> holes{};              ///< none, or one for each cell

  std::uint64_t cell_count() const {
    return columns > 0 && rows > 0 ? std::uint64_t{columns - 1} * (rows - 1) : 0;
  }
};

/// In double, so that a mesh keeps its detail however far out it is placed.
struct LevelCollider {
  LevelShape<double> shape{};
  ColliderLabel label{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("shape", &LevelCollider::shape);
    f("label", &LevelCollider::label);
  }
};

/// Nothing is checked until `build_level`.
struct LevelSource {
  std::vector<LevelMesh> meshes{};
  std::vector<HeightField> height_fields{};
  std::vector<LevelCollider> colliders{};
  std::vector<std::string> surface_names{};  ///< of the tags from 1, if the game wants names

  /// Returns its id. Without one, a collider's id is its place in the list, from 1.
  template <class T>
  EntityId add(const LevelShape<T>& shape, ColliderLabel label = {}) {
    if (label.id == no_entity) label.id = static_cast<EntityId>(colliders.size() + 1);
    colliders.push_back({detail::in_double(shape), label});
    return label.id;
  }

  /// Returns its index, for `LevelShape::mesh`. It is in the level only where it is then placed.
  std::uint32_t keep(LevelMesh mesh) {
    meshes.push_back(std::move(mesh));
    return static_cast<std::uint32_t>(meshes.size() - 1);
  }

  /// Likewise, for `LevelShape::height_field`.
  std::uint32_t keep(HeightField field) {
    height_fields.push_back(std::move(field));
    return static_cast<std::uint32_t>(height_fields.size() - 1);
  }
};

}  // namespace aimstep
