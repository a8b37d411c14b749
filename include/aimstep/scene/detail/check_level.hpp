// What `build_level` refuses. All of it is found before any tree is built.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "aimstep/scene/level_source.hpp"

namespace aimstep::detail {

inline Text item_name(const char* list, std::size_t index) {
  return Text(list) << "[" << index << "]";
}

template <class Number>
Validation admit_numbers(std::vector<Number>& numbers, const char* name) {
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (!admit(numbers[i])) {
      return ConfigError{item_name(name, i), "is not finite, or is beyond 2^30 either way"};
    }
  }
  return {};
}

inline Validation check_count(const char* name, std::uint64_t count, std::uint64_t wanted,
                              const char* each) {
  if (count == wanted) return {};
  return ConfigError{name, Text("has ") << count << " items, for " << wanted << " " << each};
}

inline Validation admit_part(LevelMesh& mesh) {
  if (mesh.indices.size() % 3 != 0) {
    return ConfigError{"indices", Text("has ") << mesh.indices.size()
                                               << " items, which is not three for each triangle"};
  }
  for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
    if (mesh.indices[i] < mesh.vertices.size()) continue;
    return ConfigError{item_name("indices", i), Text("is ") << mesh.indices[i] << ", and there are "
                                                            << mesh.vertices.size() << " vertices"};
  }
  if (Validation error = admit_numbers(mesh.vertices, "vertices")) return error;
  if (mesh.surfaces.empty()) return {};
  return check_count("surfaces", mesh.surfaces.size(), mesh.indices.size() / 3, "triangles");
}

inline Validation admit_part(HeightField& field) {
  if (field.columns < 2) return ConfigError{"columns", "must be at least 2"};
  if (field.rows < 2) return ConfigError{"rows", "must be at least 2"};
  const std::uint64_t samples = std::uint64_t{field.columns} * field.rows;
  Validation error = check_count("heights", field.heights.size(), samples, "samples");
  if (!error && !field.surfaces.empty()) {
    error = check_count("surfaces", field.surfaces.size(), field.cell_count(), "cells");
  }
  if (!error && !field.holes.empty()) {
    error = check_count("holes", field.holes.size(), field.cell_count(), "cells");
  }
  return error ? error : admit_numbers(field.heights, "heights");
}

inline Validation admit_part(LevelCollider& collider) {
  if (!admit(collider) || collider.shape.broken_rule()) return validate(collider);
  if (collider.label.id == no_entity) return ConfigError{"label.id", "must not be 0"};
  if (collider.label.layers == 0) return ConfigError{"label.layers", "must not be 0"};
  if (collider.label.root == no_entity) collider.label.root = collider.label.id;
  return {};
}

template <class Part>
Validation admit_parts(std::vector<Part>& parts, const char* name) {
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (const Validation error = admit_part(parts[i])) {
      return ConfigError{item_name(name, i) << "." << error->field.view(), error->reason};
    }
  }
  return {};
}

inline Validation check_sizes(const LevelSource& source) {
  std::uint64_t triangles = 0;
  for (const LevelMesh& mesh : source.meshes) triangles += mesh.indices.size() / 3;
  for (const HeightField& field : source.height_fields) {
    triangles += 2 * std::min<std::uint64_t>(field.cell_count(), UINT32_MAX);
  }
  const auto too_many = [](std::uint64_t count, const char* what, std::size_t limit) {
    return ConfigError{"the level", Text("has ")
                                        << count << what << ", and the limit is " << limit};
  };
  if (triangles > most_level_triangles) {
    return too_many(triangles, " triangles", most_level_triangles);
  }
  if (source.colliders.size() > most_level_colliders) {
    return too_many(source.colliders.size(), " colliders", most_level_colliders);
  }
  return {};
}

/// Also zeroes tiny numbers, fills in roots, and puts the colliders in order of id.
inline Validation admit_level(LevelSource& source) {
  Validation error = check_sizes(source);
  if (!error) error = admit_parts(source.meshes, "meshes");
  if (!error) error = admit_parts(source.height_fields, "height_fields");
  if (!error) error = admit_parts(source.colliders, "colliders");
  if (error) return error;

  std::vector<LevelCollider>& colliders = source.colliders;
  for (std::size_t i = 0; i < colliders.size(); ++i) {
    const LevelShape<double>& shape = colliders[i].shape;
    const bool is_mesh = shape.kind == LevelShapeKind::mesh;
    const std::size_t count = is_mesh ? source.meshes.size() : source.height_fields.size();
    if (shape.is_solid() || shape.index < count) continue;
    return ConfigError{item_name("colliders", i) << ".shape.index",
                       Text("is ") << shape.index << ", and there are " << count
                                   << (is_mesh ? " meshes" : " height fields")};
  }
  std::sort(colliders.begin(), colliders.end(),
            [](const auto& a, const auto& b) { return a.label.id < b.label.id; });
  for (std::size_t i = 1; i < colliders.size(); ++i) {
    const EntityId id = colliders[i].label.id;
    if (id != colliders[i - 1].label.id) continue;
    return ConfigError{"the level", Text("has two colliders with the id ") << id};
  }
  return {};
}

}  // namespace aimstep::detail
