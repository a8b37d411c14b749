// Meshes and height fields, checked and with their trees. Both hand a leaf's triangles to
// `visit(a, b, c, index)`, and the index is what breaks a tie.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "aimstep/core/hash.hpp"
#include "aimstep/scene/detail/build_tree.hpp"
#include "aimstep/scene/detail/static_tree.hpp"
#include "aimstep/scene/level_source.hpp"

namespace aimstep::detail {

/// Gives each distinct point one index, in the order of their first use.
class Welder {
 public:
  explicit Welder(const std::vector<Vec3<float>>& given)
      : given_(given), welded_(given.size(), unused) {
    std::size_t size = 2;
    while (size < 2 * given.size()) size *= 2;
    table_.assign(size, unused);
  }

  std::vector<Vec3<float>> points;

  std::uint32_t index_of(std::uint32_t vertex) {
    if (welded_[vertex] != unused) return welded_[vertex];
    const Vec3<float>& point = given_[vertex];
    const std::size_t mask = table_.size() - 1;
    auto slot = static_cast<std::size_t>(state_hash(point) & mask);
    while (table_[slot] != unused && !same_bits(points[table_[slot]], point)) {
      slot = (slot + 1) & mask;
    }
    if (table_[slot] == unused) {
      table_[slot] = static_cast<std::uint32_t>(points.size());
      points.push_back(point);
    }
    return welded_[vertex] = table_[slot];
  }

 private:
  static constexpr std::uint32_t unused = UINT32_MAX;

  const std::vector<Vec3<float>>& given_;
  std::vector<std::uint32_t> welded_;
  std::vector<std::uint32_t> table_;
};

/// Its corners are in a line, to within 2^-40 of its length.
inline bool is_degenerate(const Vec3<float>& a, const Vec3<float>& b, const Vec3<float>& c) {
  const SceneVector first = scene_cast<double>(b) - scene_cast<double>(a);
  const SceneVector second = scene_cast<double>(c) - scene_cast<double>(a);
  const SceneReal size = maximum(dot(first, first), dot(second, second));
  return length(cross(first, second)) <= size * 0x1p-40;
}

/// With no degenerate triangle, and no vertex twice or unused. Doing it again changes nothing.
inline LevelMesh cleaned(const LevelMesh& given) {
  Welder welder(given.vertices);
  LevelMesh mesh;
  mesh.indices.reserve(given.indices.size());
  for (std::size_t i = 0; i < given.indices.size() / 3; ++i) {
    const std::uint32_t* corner = &given.indices[3 * i];
    const std::vector<Vec3<float>>& v = given.vertices;
    if (is_degenerate(v[corner[0]], v[corner[1]], v[corner[2]])) continue;
    for (std::size_t k = 0; k < 3; ++k) mesh.indices.push_back(welder.index_of(corner[k]));
    if (!given.surfaces.empty()) mesh.surfaces.push_back(given.surfaces[i]);
  }
  mesh.vertices = std::move(welder.points);
  return mesh;
}

/// Grows a box by a triangle.
struct BoundsOfTriangles {
  Bounds bounds;

  void operator()(const Vec3<float>& a, const Vec3<float>& b, const Vec3<float>& c,
                  std::uint32_t /*index*/ = 0) {
    for (const Vec3<float>* corner : {&a, &b, &c}) bounds.include(Bounds::of(*corner));
  }
};

class TreeMesh {
 public:
  StaticTree tree;

  explicit TreeMesh(const LevelMesh& clean) : vertices_(clean.vertices), surfaces_(clean.surfaces) {
    const auto triangle = [&](std::uint32_t index) {
      const std::uint32_t* corner = &clean.indices[std::size_t{3} * index];
      return Triangle{{corner[0], corner[1], corner[2]}, index};
    };
    std::vector<TreeItem> items(clean.indices.size() / 3);
    for (std::uint32_t i = 0; i < items.size(); ++i) {
      BoundsOfTriangles grown;
      hand_over(triangle(i), grown);
      items[i] = {grown.bounds, i};
    }
    tree = StaticTree(TreeBuilder::build(items, leaf_size));
    triangles_.reserve(items.size());
    for (const TreeItem& item : items) triangles_.push_back(triangle(item.index));
  }

  template <class Visit>
  AIMSTEP_INLINE void for_each_in(TreeLeaf leaf, Visit& visit) const {
    for (std::uint32_t i = 0; i < leaf.count; ++i) hand_over(triangles_[leaf.first + i], visit);
  }

  std::uint32_t surface_of(std::uint32_t index) const {
    return surfaces_.empty() ? 0 : surfaces_[index];
  }

  std::size_t bytes() const {
    return tree.bytes() + bytes_of(vertices_) + bytes_of(surfaces_) + bytes_of(triangles_);
  }

  LevelMesh source() const {
    LevelMesh mesh{vertices_, std::vector<std::uint32_t>(3 * triangles_.size()), surfaces_};
    for (const Triangle& triangle : triangles_) {
      std::copy_n(triangle.corners.begin(), 3, &mesh.indices[std::size_t{3} * triangle.index]);
    }
    return mesh;
  }

 private:
  static constexpr std::uint32_t leaf_size = 3;

  struct Triangle {
    std::array<std::uint32_t, 3> corners;
    std::uint32_t index;  ///< in the order in which they were given
  };

  template <class Visit>
  AIMSTEP_INLINE void hand_over(const Triangle& triangle, Visit& visit) const {
    const auto [a, b, c] = triangle.corners;
    visit(vertices_[a], vertices_[b], vertices_[c], triangle.index);
  }

  std::vector<Vec3<float>> vertices_;
  std::vector<std::uint32_t> surfaces_;
  std::vector<Triangle> triangles_;
};

/// A leaf is a block of two cells by two, named by its first. Triangles are made when they are met.
class TreeField {
 public:
  StaticTree tree;

  explicit TreeField(HeightField field) : field_(std::move(field)) {
    std::vector<TreeItem> blocks;
    for (std::uint32_t row = 0; row + 1 < field_.rows; row += 2) {
      for (std::uint32_t column = 0; column + 1 < field_.columns; column += 2) {
        const std::uint32_t cell = row * (field_.columns - 1) + column;
        BoundsOfTriangles grown;
        for_each_in({cell, 1}, grown);
        if (!grown.bounds.empty()) blocks.push_back({grown.bounds, cell});
      }
    }
    tree = StaticTree(TreeBuilder::build_by_index(std::move(blocks)));
  }

  template <class Visit>
  void for_each_in(TreeLeaf leaf, Visit& visit) const {
    const std::uint32_t across = field_.columns - 1;
    for (std::uint32_t i = 0; i < 8; ++i) {
      const std::uint32_t column = leaf.first % across + i / 2 % 2;
      const std::uint32_t row = leaf.first / across + i / 4;
      const std::uint32_t cell = row * across + column;
      if (column == across || row + 1 == field_.rows) continue;
      if (!field_.holes.empty() && field_.holes[cell]) continue;
      const std::uint32_t half = i % 2;
      visit(sample(column, row), sample(column + 1, row + half), sample(column + 1 - half, row + 1),
            2 * cell + half);
    }
  }

  std::uint32_t surface_of(std::uint32_t index) const {
    return field_.surfaces.empty() ? 0 : field_.surfaces[index / 2];
  }

  std::size_t bytes() const {
    return tree.bytes() + bytes_of(field_.heights) + bytes_of(field_.surfaces) +
           field_.holes.capacity() / 8;
  }

  const HeightField& source() const { return field_; }

 private:
  Vec3<float> sample(std::uint32_t column, std::uint32_t row) const {
    return {column, row, field_.heights[std::size_t{row} * field_.columns + column]};
  }

  HeightField field_;
};

/// What colliders share.
struct LevelSurfaces {
  std::vector<TreeMesh> meshes;
  std::vector<TreeField> height_fields;

  /// Calls `use` with a shape's mesh or height field, if it has one.
  template <class Use>
  AIMSTEP_INLINE void with(LevelShapeKind kind, std::uint32_t index, Use&& use) const {
    if (kind == LevelShapeKind::mesh && index < meshes.size()) {
      use(meshes[index]);
    } else if (kind == LevelShapeKind::height_field && index < height_fields.size()) {
      use(height_fields[index]);
    }
  }

  Bounds bounds_of(LevelShapeKind kind, std::uint32_t index) const {
    Bounds own;
    with(kind, index, [&](const auto& surface) { own = surface.tree.bounds(); });
    return own;
  }
};

}  // namespace aimstep::detail
