// The guard around each call on a handle of the C interface.
#pragma once

#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <memory>
#include <new>
#include <type_traits>

#include "aimstep/interop/detail/c_arguments.hpp"
#include "aimstep/replay/detail/bytes.hpp"

namespace aimstep::detail::c_api {

/// Each kind of handle derives from it, and adds its `name`.
struct Guarded {
  Text last_error;
  bool busy = false;
  int watchers = 0;  ///< of a replay: they may call the handle, which must outlive them
  bool has_clients = false;

  /// For a change that a server's clients could not follow.
  Outcome examine_no_clients() const {
    if (!has_clients) return {};
    return {AIMSTEP_BUSY, "it has clients, who could not follow that change: dismiss them first"};
  }
};

/// Null if memory ran out.
template <class Handle>
Handle* make_handle() {
  Handle* made = nullptr;
  completes([&] { made = new (std::nothrow) Handle; });
  return made;
}

/// Runs `body`, which returns an Outcome, if the handle and the arguments are sound.
template <class Handle, class Body>
aimstep_status call(Handle* handle, std::initializer_list<Argument> arguments, const Body& body) {
  if (handle == nullptr) return AIMSTEP_NULL_ARGUMENT;
  Outcome outcome = examine(arguments);
  if (handle->busy)
    outcome = {AIMSTEP_BUSY, Text("a callback may not call its own ") << Handle::name};
  if (!outcome.failed()) {
    handle->busy = true;
    if (!completes([&] { outcome = body(); })) outcome = {AIMSTEP_NO_ROOM, "out of memory"};
    handle->busy = false;
  }
  if (outcome.failed()) handle->last_error = outcome.cause;
  return outcome.status;
}

template <class Handle>
aimstep_status destroy(Handle* handle) {
  const aimstep_status status = call(handle, {}, [&]() -> Outcome {
    if (handle->watchers == 0) return {};
    return {AIMSTEP_BUSY, Text("a replay is still using the ") << Handle::name};
  });
  if (status == AIMSTEP_OK) delete handle;
  return status;
}

/// Applies `change` to a copy of the configuration, and keeps that only if it is valid.
template <class Handle, class Change>
Outcome reconfigure(Handle& handle, const Change& change) {
  const auto config = std::make_unique<std::decay_t<decltype(handle.config)>>(handle.config);
  Outcome outcome = handle.examine_no_clients();
  if (!outcome.failed()) outcome = change(*config);
  if (!outcome.failed()) outcome = outcome_of(validate(*config));
  if (!outcome.failed()) handle.configure(*config);
  return outcome;
}

inline Outcome write_bytes(void* to, std::uint32_t capacity, std::uint32_t& written,
                           const Bytes& bytes) {
  if (capacity < bytes.size()) return too_short(bytes.size());
  std::memcpy(to, bytes.data(), bytes.size());
  written = static_cast<std::uint32_t>(bytes.size());
  return {};
}

}  // namespace aimstep::detail::c_api
