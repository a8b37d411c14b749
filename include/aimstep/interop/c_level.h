// A level of real geometry, for C. c_api.h has the rules. The file that defines
// AIMSTEP_IMPLEMENTATION must include this header too.
#ifndef AIMSTEP_C_LEVEL_H
#define AIMSTEP_C_LEVEL_H

#include "aimstep/interop/c_api.h"

// NOLINTBEGIN(modernize-*): this is C
#ifdef __cplusplus
extern "C" {
#endif

/// Static geometry. Add to it and then build it, or load a baked one.
typedef struct aimstep_level aimstep_level;

/// It starts built, and empty.
AIMSTEP_API aimstep_status aimstep_level_create(aimstep_level** created);
AIMSTEP_API aimstep_status aimstep_level_destroy(aimstep_level* level);
AIMSTEP_API const char* aimstep_level_last_error(const aimstep_level* level);

// ---- Building. Arrays are copied, and need not outlive the call.

/// Triangles in a frame of their own. Their front is the side from which they run anticlockwise.
typedef struct aimstep_mesh {
  uint32_t size;
  uint32_t vertex_count;
  uint32_t index_count;    ///< three for each triangle
  uint32_t stride;         ///< in bytes, from one vertex to the next; 0 for 12
  const float* positions;  ///< each vertex starts with three
  const uint32_t* indices;
  const uint32_t* surfaces;  ///< null, or a tag for each triangle; 0 is the shape's
} aimstep_mesh;

/// The sample in a column and a row is at (column, row, height). Lists go row by row.
typedef struct aimstep_height_field {
  uint32_t size;
  uint32_t columns, rows;  ///< of samples: at least 2
  const float* heights;
  const uint32_t* surfaces;  ///< null, or a tag for each cell between four samples
  const uint8_t* holes;      ///< null, or a flag for each cell
} aimstep_height_field;

/// Each gives an index for a shape. It is in the level only where a shape then places it.
AIMSTEP_API aimstep_status aimstep_level_add_mesh(aimstep_level* level, const aimstep_mesh* mesh,
                                                  uint32_t* index);
AIMSTEP_API aimstep_status aimstep_level_add_height_field(aimstep_level* level,
                                                          const aimstep_height_field* field,
                                                          uint32_t* index);

enum {
  AIMSTEP_LEVEL_BOX,
  AIMSTEP_LEVEL_SPHERE,
  AIMSTEP_LEVEL_CAPSULE,
  AIMSTEP_LEVEL_MESH,
  AIMSTEP_LEVEL_HEIGHT_FIELD
};

/// It is sized along its own axes, then turned, then moved.
typedef struct aimstep_level_shape {
  uint32_t size;
  uint32_t kind;
  uint32_t id;             ///< 0: its place among the level's shapes, from 1
  uint32_t layers;         ///< 0: environment
  uint32_t root;           ///< the object that it is part of; 0: itself
  uint32_t surface;        ///< the game's tag for what it is made of
  aimstep_vec3 position;   ///< a solid's centre, or the origin of a mesh or a height field
  aimstep_quat rotation;   ///< all 0: none
  aimstep_vec3 half_size;  ///< of a box
  float radius;            ///< of a sphere or a capsule
  float half_height;       ///< of a capsule: from the centre to a tip, along its own Z
  uint32_t index;          ///< of a mesh or a height field
  aimstep_vec3 scale;      ///< likewise; all 0: none
} aimstep_level_shape;

AIMSTEP_API aimstep_status aimstep_level_add_shape(aimstep_level* level,
                                                   const aimstep_level_shape* shape, uint32_t* id);

/// Between an addition and this, the level cannot be asked, saved or set: that is
/// AIMSTEP_BAD_VALUE. It fails on two shapes with one id, and on a level that is too large.
AIMSTEP_API aimstep_status aimstep_level_build(aimstep_level* level);

// ---- Baked levels, the same as C++'s and the tool's

/// Replaces all that it held, and leaves it built.
AIMSTEP_API aimstep_status aimstep_level_load(aimstep_level* level, const void* bytes,
                                              uint32_t size);
AIMSTEP_API aimstep_status aimstep_level_get_baked_size(aimstep_level* level, uint32_t* size);
AIMSTEP_API aimstep_status aimstep_level_save(aimstep_level* level, void* bytes, uint32_t capacity,
                                              uint32_t* written);

// ---- Questions, in the level's own frame. Any number of threads may ask while none changes the
// level, so these give only a status and leave the last error alone.

typedef struct aimstep_level_info {
  uint32_t size;
  uint32_t shape_count;
  uint32_t triangle_count;
  uint32_t dropped_triangles;  ///< their corners were in a line
  uint64_t hash;               ///< equal on two machines if their levels are
} aimstep_level_info;

AIMSTEP_API aimstep_status aimstep_level_get_info(const aimstep_level* level,
                                                  aimstep_level_info* info);

/// Of a baked level's tag; empty if it has none. It lasts until the level is built or loaded anew.
AIMSTEP_API const char* aimstep_level_surface_name(const aimstep_level* level, uint32_t surface);

AIMSTEP_API aimstep_status aimstep_level_sweep(const aimstep_level* level,
                                               const aimstep_sweep* query, aimstep_hit* hit);

/// Writes up to `capacity` colliders. `count` is how many there are, which may be more.
AIMSTEP_API aimstep_status aimstep_level_overlap(const aimstep_level* level,
                                                 const aimstep_overlap* query,
                                                 aimstep_collider* colliders, uint32_t capacity,
                                                 uint32_t* count);

AIMSTEP_API aimstep_status aimstep_level_locate(const aimstep_level* level, uint32_t id,
                                                aimstep_vec3* center);

// ---- Playing in it

/// From now on it answers in place of the built-in scene, moved by every origin shift so far. The
/// simulation shares it as it is now: you may then destroy it, or build it anew.
AIMSTEP_API aimstep_status aimstep_set_level(aimstep_simulation* simulation,
                                             const aimstep_level* level);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*)

#endif

#if defined(AIMSTEP_IMPLEMENTATION) && !defined(AIMSTEP_LEVEL_IMPLEMENTED)
#define AIMSTEP_LEVEL_IMPLEMENTED
#include "aimstep/interop/c_api.h"
#include "aimstep/interop/detail/c_level_functions.hpp"
#endif
