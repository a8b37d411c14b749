// What a transport carries, and what becomes of it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "aimstep/core/bounded_array.hpp"
#include "aimstep/core/fields.hpp"

namespace aimstep {

/// Changes whenever a packet's bytes do.
inline constexpr std::uint16_t wire_version = 1;

inline constexpr std::size_t max_packet_size = 1200;

/// Send it unreliably, as one datagram.
struct NetPacket {
  std::uint64_t peer = 0;  ///< the transport's own number for the client; 0 from a client
  BoundedArray<std::uint8_t, max_packet_size> bytes;

  const std::uint8_t* data() const { return bytes.begin(); }
  std::size_t size() const { return bytes.size(); }
};

/// The last four are dropped: they change nothing but their count.
enum class PacketFate : std::uint8_t {
  accepted,
  asks_to_join,  ///< answer it with `seat` or `turn_away`
  refused,       ///< a client that does not match the server, which tells it why
  malformed,     ///< or truncated, or of another session
  repeated,
  reordered,   ///< a later one has come already
  unexpected,  ///< from a peer that has no seat, or after the end
};
constexpr auto enum_names(PacketFate /*tag*/) {
  return std::array{"accepted", "asks_to_join", "refused",   "malformed",
                    "repeated", "reordered",    "unexpected"};
}

/// Of the packets that were received.
struct PacketCounts {
  std::array<std::uint64_t, enum_names(PacketFate{}).size()> by_fate{};

  std::uint64_t operator[](PacketFate fate) const {
    return by_fate[static_cast<std::size_t>(fate)];
  }

  PacketFate count(PacketFate fate) {
    ++by_fate[static_cast<std::size_t>(fate)];
    return fate;
  }
};

/// Why a connection ended, or never began. The numbers are the same in every wire version.
enum class NetEnd : std::uint8_t {
  none,
  left,
  timed_out,
  dismissed,  ///< by the server's game
  full,
  other_wire_version,
  other_simulation_version,
  other_configuration,  ///< or other capacities, or the other precision
  other_level,
};
constexpr auto enum_names(NetEnd /*tag*/) {
  return std::array{"none",
                    "left",
                    "timed_out",
                    "dismissed",
                    "full",
                    "other_wire_version",
                    "other_simulation_version",
                    "other_configuration",
                    "other_level"};
}

}  // namespace aimstep
