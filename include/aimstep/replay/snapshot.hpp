// Any state or configuration to bytes and back, the same on every platform. For rollback within one
// process, `copy_state` is enough and far quicker.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "aimstep/replay/detail/encoding.hpp"

namespace aimstep {

inline constexpr std::uint32_t snapshot_format_version = 1;

namespace detail {
inline constexpr FileKind snapshot_file{"snapshot", 0x534D4941, snapshot_format_version};  // AIMS
}

/// A field that came after the first release is left out while it has its default, as in a hash.
template <class State>
Bytes save_snapshot(const State& state) {
  Bytes body;
  detail::encode<State>(body, state, nullptr, std::make_unique<State>().get());
  return detail::seal(detail::snapshot_file, body);
}

/// Nothing on success. Truncated, corrupt or newer data, another type's, or a value outside its
/// field's range or its struct's rules, is refused and `state` is untouched. A field that the data
/// lacks takes its default.
template <class State>
[[nodiscard]] std::optional<LoadError> load_snapshot(State& state, const std::uint8_t* data,
                                                     std::size_t size) {
  detail::ByteReader body = detail::unseal(detail::snapshot_file, data, size).body;
  const auto loaded = std::make_unique<State>();
  detail::Decoder(body).read(*loaded);
  if (!body.at_end()) body.fail("it has bytes after the state");
  if (!body.error()) state = *loaded;
  return body.error();
}

template <class State>
[[nodiscard]] std::optional<LoadError> load_snapshot(State& state, const Bytes& bytes) {
  return load_snapshot(state, bytes.data(), bytes.size());
}

}  // namespace aimstep
