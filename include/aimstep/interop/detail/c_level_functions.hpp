// The C functions that build a level and ask it.
#pragma once

#ifdef AIMSTEP_IMPLEMENTATION

#include <memory>
#include <utility>

#include "aimstep/interop/detail/c_level.hpp"
#include "aimstep/interop/detail/c_simulation.hpp"
#include "aimstep/replay/baked_level.hpp"

// NOLINTBEGIN(misc-definitions-in-headers): only one source file sees them
namespace aimstep::detail::c_api {

template <class Part, class Struct>
Outcome keep_part(aimstep_level& level, const Struct* c, uint32_t& index) {
  Part part;
  Outcome outcome = read_part(read_struct(c), part);
  if (!outcome.failed()) index = level.edit().keep(std::move(part));
  return outcome;
}

/// Unlike `call`, it writes nothing to the handle.
template <class Body>
aimstep_status ask(const aimstep_level* level, std::initializer_list<Argument> arguments,
                   const Body& body) {
  Outcome outcome = examine(arguments);
  if (!outcome.failed()) outcome = examine_built(level);
  return outcome.failed() ? outcome.status : body(*level->built);
}

extern "C" {

AIMSTEP_API aimstep_status aimstep_level_create(aimstep_level** created) {
  if (created == nullptr) return AIMSTEP_NULL_ARGUMENT;
  auto* level = make_handle<aimstep_level>();
  if (level == nullptr) return AIMSTEP_NO_ROOM;
  *created = level;
  return AIMSTEP_OK;
}

AIMSTEP_API aimstep_status aimstep_level_destroy(aimstep_level* level) {
  return destroy(level);
}

AIMSTEP_API const char* aimstep_level_last_error(const aimstep_level* level) {
  return level != nullptr ? level->last_error.c_str() : "level is null";
}

AIMSTEP_API aimstep_status aimstep_level_add_mesh(aimstep_level* level, const aimstep_mesh* mesh,
                                                  uint32_t* index) {
  return call(level, {given("mesh", mesh), {"index", index}},
              [&] { return keep_part<LevelMesh>(*level, mesh, *index); });
}

AIMSTEP_API aimstep_status aimstep_level_add_height_field(aimstep_level* level,
                                                          const aimstep_height_field* field,
                                                          uint32_t* index) {
  return call(level, {given("field", field), {"index", index}},
              [&] { return keep_part<HeightField>(*level, field, *index); });
}

AIMSTEP_API aimstep_status aimstep_level_add_shape(aimstep_level* level,
                                                   const aimstep_level_shape* shape, uint32_t* id) {
  return call(level, {given("shape", shape), {"id", id}}, [&] {
    const aimstep_level_shape c = read_struct(shape);
    LevelShape<> read;
    Outcome outcome = read_shape(c, read);
    if (outcome.failed()) return outcome;
    outcome = level->draft ? examine_index(read, *level->draft)
                           : examine_index(read, content_of(*level->built).surfaces);
    if (!outcome.failed()) *id = level->edit().add(read, label_of(c));
    return outcome;
  });
}

AIMSTEP_API aimstep_status aimstep_level_build(aimstep_level* level) {
  return call(level, {}, [&]() -> Outcome {
    if (!level->draft) return {};
    auto built = std::make_shared<Level>();
    if (const Validation error = build_level(*built, *level->draft)) return outcome_of(error);
    level->built = std::move(built);
    level->draft.reset();
    return {};
  });
}

AIMSTEP_API aimstep_status aimstep_level_load(aimstep_level* level, const void* bytes,
                                              uint32_t size) {
  return call(level, {{"bytes", bytes}}, [&]() -> Outcome {
    auto loaded = std::make_shared<Level>();
    const auto error = load_level(*loaded, static_cast<const uint8_t*>(bytes), size);
    if (error) return {AIMSTEP_BAD_SNAPSHOT, error->reason};
    level->built = std::move(loaded);
    level->draft.reset();
    return {};
  });
}

AIMSTEP_API aimstep_status aimstep_level_get_baked_size(aimstep_level* level, uint32_t* size) {
  return call(level, {{"size", size}}, [&] {
    Outcome outcome = examine_built(level);
    if (!outcome.failed()) *size = to_c(save_level(*level->built).size());
    return outcome;
  });
}

AIMSTEP_API aimstep_status aimstep_level_save(aimstep_level* level, void* bytes, uint32_t capacity,
                                              uint32_t* written) {
  return call(level, {{"bytes", bytes}, {"written", written}}, [&] {
    const Outcome outcome = examine_built(level);
    return outcome.failed() ? outcome
                            : write_bytes(bytes, capacity, *written, save_level(*level->built));
  });
}

AIMSTEP_API aimstep_status aimstep_level_get_info(const aimstep_level* level,
                                                  aimstep_level_info* info) {
  return ask(level, {wanted("info", info)}, [&](const Level& built) {
    return write_struct(info, {0, to_c(built.collider_count()), to_c(built.triangle_count()),
                               to_c(built.dropped_triangles()), built.hash()})
        .status;
  });
}

AIMSTEP_API const char* aimstep_level_surface_name(const aimstep_level* level, uint32_t surface) {
  if (level == nullptr || level->built->surface_name(surface).empty()) return "";
  return level->built->surface_name(surface).data();  // of a whole string, so it ends in a 0
}

AIMSTEP_API aimstep_status aimstep_level_sweep(const aimstep_level* level,
                                               const aimstep_sweep* query, aimstep_hit* hit) {
  return ask(level, {given("query", query), wanted("hit", hit)}, [&](const Level& built) {
    return write_sweep(hit, LevelScene<>(built), read_struct(query)).status;
  });
}

AIMSTEP_API aimstep_status aimstep_level_overlap(const aimstep_level* level,
                                                 const aimstep_overlap* query,
                                                 aimstep_collider* colliders, uint32_t capacity,
                                                 uint32_t* count) {
  const auto answer = [&](const Level& built) -> aimstep_status {
    const aimstep_overlap c = read_struct(query);
    Overlap<> region{from_c(c.center), c.radius, {c.layers, c.skip}};
    if (!admit(region)) return AIMSTEP_BAD_VALUE;
    *count = 0;
    LevelScene<>(built).overlap(region, [&](const Collider<>& found) {
      if (*count < capacity) colliders[*count] = {found.id, found.root, to_c(found.center)};
      ++*count;
    });
    return AIMSTEP_OK;
  };
  return ask(level, {given("query", query), {"colliders", colliders}, {"count", count}}, answer);
}

AIMSTEP_API aimstep_status aimstep_level_locate(const aimstep_level* level, uint32_t id,
                                                aimstep_vec3* center) {
  return ask(level, {{"center", center}}, [&](const Level& built) -> aimstep_status {
    const Location<> place = LevelScene<>(built).locate(id);
    if (!place.found) return AIMSTEP_OUT_OF_RANGE;
    *center = to_c(place.position);
    return AIMSTEP_OK;
  });
}

AIMSTEP_API aimstep_status aimstep_set_level(aimstep_simulation* simulation,
                                             const aimstep_level* level) {
  return call(simulation, {}, [&] {
    Outcome outcome = examine_built(level);
    if (!outcome.failed()) simulation->scene.built_in.level.content = level->built;
    return outcome;
  });
}
}
}  // namespace aimstep::detail::c_api
// NOLINTEND(misc-definitions-in-headers)

#endif
