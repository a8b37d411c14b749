// Recording and replay, for C. c_api.h has the rules. The file that defines AIMSTEP_IMPLEMENTATION
// must include this header too.
//
// A recording holds the configuration, the inputs, the scene's answers and the source poses, so it
// replays with no scene and no animation: here, in C++, or with `aimstep replay`.
#ifndef AIMSTEP_C_RECORDING_H
#define AIMSTEP_C_RECORDING_H

#include "aimstep/interop/c_api.h"

// NOLINTBEGIN(modernize-*): this is C
#ifdef __cplusplus
extern "C" {
#endif

enum {
  AIMSTEP_RECORDING_PAUSE,   ///< as it is at first; a replay jumps over the ticks of a pause
  AIMSTEP_RECORDING_RUN,     ///< each step then allocates
  AIMSTEP_RECORDING_DISCARD  ///< forget it all, and pause
};

/// Whatever changes between ticks, such as a setting or a loaded snapshot, is recorded too.
AIMSTEP_API aimstep_status aimstep_set_recording(aimstep_simulation* simulation, uint32_t action);

/// The file, up to now. Recording may go on.
AIMSTEP_API aimstep_status aimstep_get_recording_size(aimstep_simulation* simulation,
                                                      uint32_t* size);
AIMSTEP_API aimstep_status aimstep_save_recording(aimstep_simulation* simulation, void* bytes,
                                                  uint32_t capacity, uint32_t* written);

typedef struct aimstep_replay_result {
  uint32_t size;
  uint32_t simulation_version;  ///< the recorder's
  int64_t ticks;                ///< that went as they were recorded
  int64_t diverged_tick;        ///< the first that did not; -1 for none
  uint64_t hash;                ///< after the last that did, as its version took it
} aimstep_replay_result;

/// After each tick that agrees, the simulation takes the recording's configuration, state and
/// output, and `watch` is called. That may be null, as may `user`; it may call the simulation.
///
/// A tick that disagrees ends it with AIMSTEP_BAD_VALUE, and bytes that cannot be used with
/// AIMSTEP_BAD_SNAPSHOT. `result` is filled in even then, and the ticks before are not undone.
AIMSTEP_API aimstep_status aimstep_replay(aimstep_simulation* simulation, const void* bytes,
                                          uint32_t size,
                                          void (*watch)(void* user, const aimstep_output* output),
                                          void* user, aimstep_replay_result* result);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*)

#endif

#if defined(AIMSTEP_IMPLEMENTATION) && !defined(AIMSTEP_RECORDING_IMPLEMENTED)
#define AIMSTEP_RECORDING_IMPLEMENTED
#include "aimstep/interop/c_api.h"
#include "aimstep/interop/detail/c_recording_functions.hpp"
#endif
