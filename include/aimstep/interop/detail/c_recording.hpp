// Recording and replay, for either kind of handle.
#pragma once

#include <cstdint>

#include "aimstep/interop/c_recording.h"
#include "aimstep/interop/detail/c_handle.hpp"
#include "aimstep/replay/replay.hpp"

namespace aimstep::detail::c_api {

template <class Handle>
aimstep_status set_recording(Handle* handle, std::uint32_t action) {
  return call(handle, {}, [&]() -> Outcome {
    if (action > AIMSTEP_RECORDING_DISCARD)
      return {AIMSTEP_UNSUPPORTED, Text("there is no action ") << action};
    if (action == AIMSTEP_RECORDING_DISCARD) handle->recording.discard();
    handle->recording.set_running(action == AIMSTEP_RECORDING_RUN);
    return {};
  });
}

template <class Handle>
aimstep_status get_recording_size(Handle* handle, std::uint32_t* size) {
  return call(handle, {{"size", size}}, [&] {
    *size = static_cast<std::uint32_t>(envelope_header_size + handle->recording.recorder().size() +
                                       envelope_trailer_size);
    return Outcome{};
  });
}

template <class Handle>
aimstep_status save_recording(Handle* handle, void* bytes, std::uint32_t capacity,
                              std::uint32_t* written) {
  return call(handle, {{"bytes", bytes}, {"written", written}}, [&] {
    return write_bytes(bytes, capacity, *written, handle->recording.recorder().save());
  });
}

/// Calls the host's function with the handle open to it, until it throws.
template <class Output>
struct Watcher {
  void (*watch)(void* user, const Output* output);
  void* user;
  bool threw = false;

  void show(Guarded& handle, const Output& output) {
    if (watch == nullptr || threw) return;
    handle.busy = false;
    ++handle.watchers;
    threw = !completes([&] { watch(user, &output); });
    --handle.watchers;
    handle.busy = true;
  }
};

/// `adopt(state, played)` gives the handle one tick of the replay, and describes it.
template <class Game, class Handle, class Output, class Adopt>
aimstep_status replay_into(Handle* handle, const void* bytes, std::uint32_t size,
                           Watcher<Output> watcher, aimstep_replay_result* result,
                           const Adopt& adopt) {
  return call(handle, {{"bytes", bytes}, wanted("result", result)}, [&]() -> Outcome {
    if (handle->has_clients) return handle->examine_no_clients();
    const ReplayResult done = replay<Game>(static_cast<const std::uint8_t*>(bytes), size,
                                           [&](const auto& state, const auto& played) {
                                             watcher.show(*handle, adopt(state, played));
                                           });
    write_struct(result, {0, done.simulation_version, done.ticks, done.diverged_tick.value_or(-1),
                          done.hash});
    if (done.error) return {AIMSTEP_BAD_SNAPSHOT, done.error->reason};
    if (done.diverged_tick)
      return {AIMSTEP_BAD_VALUE, Text("it diverged at tick ") << *done.diverged_tick};
    return watcher.threw ? Outcome{AIMSTEP_BAD_VALUE, "watch threw, and was not called again"}
                         : Outcome{};
  });
}

}  // namespace aimstep::detail::c_api
