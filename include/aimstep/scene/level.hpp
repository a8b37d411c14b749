// A level's static geometry, built once. `LevelScene` asks it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "aimstep/scene/detail/check_level.hpp"
#include "aimstep/scene/detail/placed_shape.hpp"
#include "aimstep/scene/detail/surfaces.hpp"

namespace aimstep {

namespace detail {

struct LevelContent {
  LevelSurfaces surfaces;
  std::vector<PlacedShape> colliders;  ///< in order of id
  StaticTree tree;                     ///< over the colliders

  Bounds own_bounds(const PlacedShape& placed) const {
    return surfaces.bounds_of(placed.shape.kind, placed.shape.index);
  }

  /// Calls `visit` with each collider that the box may meet.
  template <class Visit>
  void for_each_near(const BoxSweep& box, const SceneReal& limit, Visit&& visit) const {
    if (colliders.size() == 1) return visit(colliders.front());
    if (colliders.empty()) return;
    tree.walk(box, limit, [&](TreeLeaf leaf) { visit(colliders[leaf.first]); });
  }
};

/// Of a source that has been admitted and cleaned.
inline std::uint64_t hash_of_level(const LevelSource& source) {
  Hasher hasher;
  const auto add = [&](const auto& items) {
    using Item = typename std::decay_t<decltype(items)>::value_type;
    hasher.add(items.size());
    for (const Item& item : items) for_each_leaf(item, hasher);
  };
  add(std::array{source.meshes.size(), source.height_fields.size(), source.surface_names.size()});
  for (const LevelMesh& mesh : source.meshes) {
    add(mesh.vertices);
    add(mesh.indices);
    add(mesh.surfaces);
  }
  for (const HeightField& field : source.height_fields) {
    hasher.add(field.columns);
    add(field.heights);
    add(field.surfaces);
    add(field.holes);
  }
  add(source.colliders);
  for (const std::string& name : source.surface_names) {
    add(std::vector<std::uint8_t>(name.begin(), name.end()));
  }
  return hasher.finish();
}

}  // namespace detail

/// Empty until `build_level` fills it. Nothing changes it after that, so any number of threads may
/// ask it at once.
class Level {
 public:
  /// Equal on two machines if their levels are: every shape, label and surface name counts.
  std::uint64_t hash() const { return hash_; }

  /// In its meshes and height fields, each counted once.
  std::size_t triangle_count() const { return triangles_; }
  /// Those of the source whose corners were in a line, and which were left out.
  std::size_t dropped_triangles() const { return dropped_; }
  std::size_t collider_count() const { return content_.colliders.size(); }

  /// Empty for a tag that has no name.
  std::string_view surface_name(std::uint32_t surface) const {
    if (surface == 0 || surface > surface_names_.size()) return {};
    return surface_names_[surface - 1];
  }

  /// The memory that its geometry and trees take.
  std::size_t bytes() const {
    std::size_t total = detail::bytes_of(content_.colliders) + content_.tree.bytes();
    for (const auto& mesh : content_.surfaces.meshes) total += mesh.bytes();
    for (const auto& field : content_.surfaces.height_fields) total += field.bytes();
    return total;
  }

  /// A copy of what it holds, to draw, store or add to. Building that gives the same level.
  LevelSource source() const {
    LevelSource copy;
    for (const auto& mesh : content_.surfaces.meshes) copy.keep(mesh.source());
    for (const auto& field : content_.surfaces.height_fields) copy.keep(field.source());
    for (const auto& placed : content_.colliders) copy.add(placed.shape, placed.label);
    copy.surface_names = surface_names_;
    return copy;
  }

 private:
  friend Validation build_level(Level& level, LevelSource source);
  friend const detail::LevelContent& content_of(const Level& level) { return level.content_; }

  detail::LevelContent content_;
  std::vector<std::string> surface_names_;
  std::size_t triangles_ = 0;
  std::size_t dropped_ = 0;
  std::uint64_t hash_ = detail::hash_of_level({});
};

/// Nothing on success. Otherwise it names what is wrong with the source, and `level` is untouched.
[[nodiscard]] inline Validation build_level(Level& level, LevelSource source) {
  if (Validation error = detail::admit_level(source)) return error;
  Level built;
  detail::LevelContent& content = built.content_;
  for (LevelMesh& mesh : source.meshes) {
    const std::size_t given = mesh.indices.size() / 3;
    mesh = detail::cleaned(mesh);
    built.triangles_ += mesh.indices.size() / 3;
    built.dropped_ += given - mesh.indices.size() / 3;
    content.surfaces.meshes.emplace_back(mesh);
  }
  for (const HeightField& field : source.height_fields) {
    const auto solid = field.cell_count() - static_cast<std::uint64_t>(std::count(
                                                field.holes.begin(), field.holes.end(), true));
    built.triangles_ += static_cast<std::size_t>(2 * solid);
    content.surfaces.height_fields.emplace_back(field);
  }

  std::vector<detail::TreeItem> items;
  content.colliders.reserve(source.colliders.size());
  for (std::uint32_t i = 0; i < source.colliders.size(); ++i) {
    const auto& placed =
        content.colliders.emplace_back(source.colliders[i].shape, source.colliders[i].label);
    const detail::Bounds bounds = placed.bounds(content.own_bounds(placed));
    if (bounds.empty()) continue;
    if (detail::largest_part(detail::abs_parts(bounds.center()) + bounds.half_size()) >
        largest_size) {
      return ConfigError{Text("the collider with the id ") << placed.label.id,
                         "reaches beyond 2^30 m"};
    }
    items.push_back({bounds, i});
  }
  content.tree = detail::StaticTree(detail::TreeBuilder::build_by_index(std::move(items)));
  built.hash_ = detail::hash_of_level(source);
  built.surface_names_ = std::move(source.surface_names);
  level = std::move(built);
  return {};
}

}  // namespace aimstep
