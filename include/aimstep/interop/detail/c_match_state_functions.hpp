// The C functions that save, copy, record and replay a match.
#pragma once

#ifdef AIMSTEP_IMPLEMENTATION

#include <memory>

#include "aimstep/core/copy_state.hpp"
#include "aimstep/core/origin.hpp"
#include "aimstep/interop/detail/c_fields.hpp"
#include "aimstep/interop/detail/c_match_values.hpp"
#include "aimstep/interop/detail/c_recording.hpp"
#include "aimstep/replay/snapshot.hpp"

// NOLINTBEGIN(misc-definitions-in-headers): only one source file sees them
namespace aimstep::detail {

/// The match's own, which also shows its configuration.
template <>
class RecordedGame<aimstep_match> : public RecordedGame<c_api::HostMatch::State> {
 public:
  struct Played {
    const c_api::HostMatch::Config& config;
    const c_api::HostMatch::Output& output;
  };

  Played play(RecordedWorld<float>& world, const Skeleton<>& skeleton) {
    return {config, RecordedGame<c_api::HostMatch::State>::play(world, skeleton)};
  }
};

}  // namespace aimstep::detail

namespace aimstep::detail::c_api {

extern "C" {

AIMSTEP_API aimstep_status aimstep_match_get_state(aimstep_match* match, const char* path,
                                                   double* value) {
  return call(match, {{"path", path}, {"value", value}},
              [&] { return read_field(match->state, path, *value); });
}

AIMSTEP_API aimstep_status aimstep_match_set_state(aimstep_match* match, const char* path,
                                                   double value) {
  return call(match, {{"path", path}}, [&]() -> Outcome {
    const auto changed = std::make_unique<HostMatch::State>(match->state);
    if (Outcome outcome = write_field(*changed, path, value); outcome.failed()) return outcome;
    const auto error = load_snapshot(match->state, save_snapshot(*changed));
    return error ? Outcome{AIMSTEP_BAD_VALUE, error->reason} : Outcome{};
  });
}

AIMSTEP_API aimstep_status aimstep_match_get_hash(aimstep_match* match, uint64_t* hash) {
  return call(match, {{"hash", hash}}, [&] {
    *hash = state_hash(match->state);
    return Outcome{};
  });
}

AIMSTEP_API aimstep_status aimstep_match_copy(aimstep_match* to, const aimstep_match* from) {
  return call(to, {{"from", from}}, [&]() -> Outcome {
    if (from != to && from->busy) return {AIMSTEP_BUSY, "a callback may not copy its own match"};
    if (to->has_clients) return to->examine_no_clients();
    copy_state(to->state, from->state);
    to->level.position = from->level.position;
    to->forget_ticks();
    return {};
  });
}

AIMSTEP_API aimstep_status aimstep_match_get_snapshot_size(aimstep_match* match, uint32_t* size) {
  return call(match, {{"size", size}}, [&] {
    *size = to_c(save_snapshot(match->state).size());
    return Outcome{};
  });
}

AIMSTEP_API aimstep_status aimstep_match_save(aimstep_match* match, void* bytes, uint32_t capacity,
                                              uint32_t* written) {
  return call(match, {{"bytes", bytes}, {"written", written}},
              [&] { return write_bytes(bytes, capacity, *written, save_snapshot(match->state)); });
}

AIMSTEP_API aimstep_status aimstep_match_load(aimstep_match* match, const void* bytes,
                                              uint32_t size) {
  return call(match, {{"bytes", bytes}}, [&]() -> Outcome {
    if (match->has_clients) return match->examine_no_clients();
    const auto error = load_snapshot(match->state, static_cast<const uint8_t*>(bytes), size);
    if (error) return {AIMSTEP_BAD_SNAPSHOT, error->reason};
    match->forget_ticks();
    return {};
  });
}

AIMSTEP_API aimstep_status aimstep_match_shift_origin(aimstep_match* match,
                                                      const aimstep_vec3* new_origin) {
  return call(match, {{"new_origin", new_origin}}, [&]() -> Outcome {
    if (match->has_clients) return match->examine_no_clients();
    Vec3<> origin = from_c(*new_origin);
    if (!admit(origin)) return unusable("new_origin");
    shift_origin(match->state, origin);
    shift_origin(match->input, origin);
    match->level.shift(origin);
    return {};
  });
}

AIMSTEP_API aimstep_status aimstep_match_set_recording(aimstep_match* match, uint32_t action) {
  return set_recording(match, action);
}

AIMSTEP_API aimstep_status aimstep_match_get_recording_size(aimstep_match* match, uint32_t* size) {
  return get_recording_size(match, size);
}

AIMSTEP_API aimstep_status aimstep_match_save_recording(aimstep_match* match, void* bytes,
                                                        uint32_t capacity, uint32_t* written) {
  return save_recording(match, bytes, capacity, written);
}

AIMSTEP_API aimstep_status aimstep_match_replay(aimstep_match* match, const void* bytes,
                                                uint32_t size,
                                                void (*watch)(void* user,
                                                              const aimstep_match_output* output),
                                                void* user, aimstep_replay_result* result) {
  const auto adopt = [&](const HostMatch::State& state, const auto& played) {
    match->config = played.config;
    match->state = state;
    match->forget_input();
    copy_state(match->output.players, played.output.players);
    copy_state(match->output.shared.events, played.output.shared.events);
    copy_state(match->output.events, played.output.events);
    match->output.shared.faults = played.output.shared.faults;
    match->output.faults = played.output.faults;
    return describe_last_tick(*match);
  };
  return replay_into<aimstep_match>(match, bytes, size, Watcher<aimstep_match_output>{watch, user},
                                    result, adopt);
}
}
}  // namespace aimstep::detail::c_api
// NOLINTEND(misc-definitions-in-headers)

#endif
