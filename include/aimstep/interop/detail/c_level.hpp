// What the C interface's level holds, and its parts as the library's.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "aimstep/interop/c_level.h"
#include "aimstep/interop/detail/c_handle.hpp"
#include "aimstep/interop/detail/c_values.hpp"
#include "aimstep/scene/level.hpp"

struct aimstep_level : aimstep::detail::c_api::Guarded {
  static constexpr const char* name = "level";

  std::shared_ptr<const aimstep::Level> built = std::make_shared<aimstep::Level>();
  std::optional<aimstep::LevelSource> draft;  ///< all of it, from an addition until it is built

  aimstep::LevelSource& edit() { return draft ? *draft : draft.emplace(built->source()); }
};

namespace aimstep::detail::c_api {

inline Outcome examine_built(const aimstep_level* level) {
  if (level == nullptr) return examine(Argument{"level", level});
  if (level->draft) return {AIMSTEP_BAD_VALUE, "the level has additions: call aimstep_level_build"};
  return {};
}

inline Outcome too_many_triangles() {
  return {AIMSTEP_NO_ROOM, Text("a level has room for ")
                               << most_level_triangles << " triangles, of three vertices each"};
}

/// This and the next refuse a count before they read an array.
inline Outcome read_part(const aimstep_mesh& c, LevelMesh& mesh) {
  constexpr std::size_t packed = 3 * sizeof(float);
  Outcome arrays = examine({{"positions", c.positions}, {"indices", c.indices}});
  if (arrays.failed()) return arrays;
  if (c.stride != 0 && c.stride < packed)
    return {AIMSTEP_BAD_VALUE, "stride must be 0, or at least 12"};
  if (c.index_count > 3 * most_level_triangles || c.vertex_count > 3 * most_level_triangles)
    return too_many_triangles();
  mesh = LevelMesh::from_arrays(c.positions, c.vertex_count, c.indices, c.index_count,
                                c.stride != 0 ? c.stride : packed);
  if (c.surfaces != nullptr) mesh.surfaces.assign(c.surfaces, c.surfaces + c.index_count / 3);
  return outcome_of(admit_part(mesh));
}

inline Outcome read_part(const aimstep_height_field& c, HeightField& field) {
  if (c.heights == nullptr) return examine(Argument{"heights", c.heights});
  field = {c.columns, c.rows};
  if (field.cell_count() > most_level_triangles / 2) return too_many_triangles();
  const auto cells = static_cast<std::size_t>(field.cell_count());
  if (cells > 0) field.heights.assign(c.heights, c.heights + std::size_t{c.columns} * c.rows);
  if (c.surfaces != nullptr) field.surfaces.assign(c.surfaces, c.surfaces + cells);
  if (c.holes != nullptr) field.holes.assign(c.holes, c.holes + cells);
  return outcome_of(admit_part(field));
}

/// All zeros stand for no turn.
inline Quat<> rotation_of(const aimstep_quat& c) {
  const Quat<> turn{c.x, c.y, c.z, c.w};
  return turn.x == 0 && turn.y == 0 && turn.z == 0 && turn.w == 0 ? Quat<>{} : turn;
}

inline ColliderLabel label_of(const aimstep_level_shape& c) {
  return {c.id, c.layers != 0 ? c.layers : layer::environment, c.root, c.surface};
}

inline Outcome read_shape(const aimstep_level_shape& c, LevelShape<>& shape) {
  shape = {to_byte<LevelShapeKind>(c.kind), from_c(c.position), rotation_of(c.rotation)};
  const char* sized_by = "scale";
  if (c.kind == AIMSTEP_LEVEL_BOX) {
    sized_by = "half_size";
    shape.size = from_c(c.half_size);
  } else if (c.kind == AIMSTEP_LEVEL_SPHERE) {
    sized_by = "radius";
    shape.size = {c.radius, c.radius, c.radius};
  } else if (c.kind == AIMSTEP_LEVEL_CAPSULE) {
    sized_by = "radius and half_height";
    shape.size = {c.radius, c.radius, c.half_height};
  } else {
    const Vec3<> scale = from_c(c.scale);
    if (scale.x != 0 || scale.y != 0 || scale.z != 0) shape.size = scale;
    shape.index = c.index;
  }
  if (admit(shape) && !shape.broken_rule()) return {};
  Validation error = validate(shape);
  if (error && error->field.view().substr(0, 4) == "size") error->field = sized_by;
  return outcome_of(error);
}

/// Whether a mesh or a height field is one of those that a LevelSource or a level's surfaces list.
template <class Parts>
Outcome examine_index(const LevelShape<>& shape, const Parts& parts) {
  const bool is_mesh = shape.kind == LevelShapeKind::mesh;
  const std::size_t count = is_mesh ? parts.meshes.size() : parts.height_fields.size();
  if (shape.is_solid() || shape.index < count) return {};
  return past_the_end(is_mesh ? "mesh" : "height field", shape.index, count);
}

static_assert(AIMSTEP_LEVEL_HEIGHT_FIELD == last_value<LevelShapeKind>);

}  // namespace aimstep::detail::c_api
