// The four kinds of packet. docs/network.md describes them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "aimstep/core/detail/checksum.hpp"
#include "aimstep/net/detail/frame.hpp"
#include "aimstep/net/packet.hpp"

namespace aimstep::detail {

enum class PacketKind : std::uint8_t { hello, goodbye, commands, snapshot };

inline constexpr std::size_t check_size = 4;
inline constexpr int goodbyes = 3;  // that are sent, since nothing answers one

/// It detects damage, and a packet of another session. It is no defence against a forger.
inline std::uint32_t check_of(const std::uint8_t* data, std::size_t size, std::uint64_t session) {
  return static_cast<std::uint32_t>(mix_bits(checksum(data, size) ^ session));
}

/// A packet is its kind, what `write(bits)` gives, and a check. It is empty if that does not fit.
template <class Write>
NetPacket make_packet(std::uint64_t peer, PacketKind kind, std::uint64_t session,
                      const Write& write) {
  NetPacket packet;
  packet.peer = peer;
  packet.bytes.resize(max_packet_size);
  BitWriter bits(packet.bytes.begin(), max_packet_size);
  bits.put(word_of(kind), 8);
  write(bits);
  const std::size_t size = bits.bytes();
  bits.at = 8 * size;
  if (bits.fits()) bits.put(check_of(packet.data(), size, session), 8 * check_size);
  packet.bytes.resize(bits.fits() ? bits.bytes() : 0);
  return packet;
}

/// Bytes from the transport.
struct Datagram {
  const std::uint8_t* data;
  std::size_t size;

  bool has_size() const { return data != nullptr && size > check_size && size <= max_packet_size; }
  bool claims(PacketKind kind) const { return has_size() && data[0] == word_of(kind); }

  bool is(PacketKind kind, std::uint64_t session) const {
    if (!claims(kind)) return false;
    const std::size_t checked = size - check_size;
    return BitReader(data + checked, check_size).get(8 * check_size) ==
           check_of(data, checked, session);
  }

  const std::uint8_t* content() const { return data + 1; }
  std::size_t content_size() const { return size - 1 - check_size; }
  BitReader bits() const { return {content(), content_size()}; }
};

inline constexpr FieldInfo any_count{"", Evidence::ours, between(0, 0x1p40)};

/// It follows the wire version and the session, which every version starts a hello with.
struct Hello {
  std::int64_t serial = 0;  ///< counts the client's steps
  std::uint32_t simulation = 0;
  std::uint64_t terms = 0;
  std::uint64_t level = 0;

  template <class F>
  static constexpr void fields(F&& f) {
    f("serial", &Hello::serial, any_count);
    f("simulation", &Hello::simulation);
    f("terms", &Hello::terms);
    f("level", &Hello::level);
  }
};

template <class Game, class Size>
Hello hello_of(const NetConfig<Game, Size>& config, std::int64_t serial) {
  return {serial, simulation_version, terms_hash(config), config.level};
}

inline NetPacket hello_packet(std::uint64_t session, const Hello& hello) {
  return make_packet(0, PacketKind::hello, 0, [&](BitWriter& bits) {
    bits.put(wire_version, 16);
    bits.put(session, 64);
    put_fields(bits, hello);
  });
}

/// The same in every wire version.
struct Goodbye {
  NetEnd end = NetEnd::none;
  std::uint64_t value = 0;  ///< the server's own, of whatever differs
};

inline NetPacket goodbye_packet(std::uint64_t peer, std::uint64_t session, const Goodbye& goodbye) {
  return make_packet(peer, PacketKind::goodbye, session, [&](BitWriter& bits) {
    bits.put(word_of(goodbye.end), 8);
    bits.put(goodbye.value, 64);
  });
}

inline std::optional<Goodbye> read_goodbye(const Datagram& packet, std::uint64_t session) {
  if (!packet.is(PacketKind::goodbye, session)) return std::nullopt;
  BitReader bits = packet.bits();
  Goodbye goodbye{static_cast<NetEnd>(bits.get(8)), bits.get(64)};
  if (!bits.finish() || !admit(goodbye.end) || goodbye.end == NetEnd::none) return std::nullopt;
  return goodbye;
}

inline constexpr std::size_t most_commands_sent = 5;

/// The short hash that a client sends of what it predicts. It is never 0.
constexpr std::uint32_t forecast_of(std::uint64_t hash) {
  return static_cast<std::uint32_t>(low_bits(hash, 23) + 1);
}

struct CommandsHead {
  std::int64_t serial = 0;
  std::int64_t frame = 0;       ///< the newest that it has
  std::uint8_t agreed_age = 0;  ///< 0, or 1 + the frames since its own state was last known
  std::int64_t events = 0;      ///< that it has had
  std::int32_t lead = 0;        ///< of the tick after its newest command, over that frame's
  std::uint32_t forecast = 0;  ///< for the last frame that its commands reach; 0 asks for the state
  std::uint8_t commands = 0;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = CommandsHead;
    f("serial", &S::serial, any_count);
    f("frame", &S::frame, any_count);
    f("agreed_age", &S::agreed_age);
    f("events", &S::events, any_count);
    f("lead", &S::lead, {"ticks"});
    f("forecast", &S::forecast);
    f("commands", &S::commands, {"", Evidence::ours, between(0, most_commands_sent)});
  }
};

/// The newest command is whole, and each of the others is a delta against the one after it.
template <class Game>
struct Commands {
  CommandsHead head{};
  std::array<NetCommand<Game>, most_commands_sent> newest_first{};

  void put(BitWriter& bits) const {
    put_fields(bits, head);
    for (std::size_t i = 0; i < head.commands; ++i) {
      const NetCommand<Game> later = i > 0 ? newest_first[i - 1] : NetCommand<Game>{};
      if (i == 0) {
        put_whole(bits, newest_first[i].wire);
      } else {
        put_delta(bits, newest_first[i].wire, later.wire);
      }
      if constexpr (PartsOf<Game>::extended) put_delta(bits, newest_first[i].own, later.own);
    }
  }

  bool get(BitReader bits) {
    get_delta(bits, head);
    for (std::size_t i = 0; bits.require(true) && i < head.commands; ++i) {
      NetCommand<Game>& command = newest_first[i];
      if (i == 0) {
        get_whole(bits, command.wire);
      } else {
        command = newest_first[i - 1];
        get_delta(bits, command.wire);
      }
      if constexpr (PartsOf<Game>::extended) {
        get_delta(bits, command.own);
        auto admitted = command.own;
        bits.require(admit(admitted));
      }
    }
    return bits.finish();
  }
};

inline constexpr std::size_t most_events_sent = 32;  // in one snapshot
inline constexpr unsigned frame_age_bits = 6;

/// A snapshot is the age of its frame's base, the frame, this, the owner's state if it is there,
/// and the events, each as a delta against the one before.
struct SnapshotHead {
  std::uint32_t slot = 0;
  std::int64_t arrival = 0;  ///< the server's tick when a packet came, less its serial; the worst
  std::uint32_t hash = 0;    ///< of the owner's state
  bool has_state = false;
  std::uint8_t state_age = 0;  ///< of its base, in frames; 0 for the defaults
  std::int64_t first_event = 0;
  std::uint8_t events = 0;
  std::uint32_t lost_events = 0;
  HealthState health{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = SnapshotHead;
    f("slot", &S::slot);
    f("arrival", &S::arrival, {"ticks"});
    f("hash", &S::hash);
    f("has_state", &S::has_state);
    f("state_age", &S::state_age);
    f("first_event", &S::first_event, any_count);
    f("events", &S::events, {"", Evidence::ours, between(0, most_events_sent)});
    f("lost_events", &S::lost_events);
    f("health", &S::health);
  }
};

/// A snapshot is cut in pieces, each with its frame's number, its place, and their count.
struct PieceHead {
  static constexpr std::size_t size = 7;

  std::int64_t frame = 0;
  std::size_t index = 0;
  std::size_t count = 0;

  void put(BitWriter& bits) const {
    bits.put(word_of(frame), 40);
    bits.put(index, 8);
    bits.put(count, 8);
  }

  static PieceHead get(BitReader& bits) {
    return {static_cast<std::int64_t>(bits.get(40)), static_cast<std::size_t>(bits.get(8)),
            static_cast<std::size_t>(bits.get(8))};
  }
};

inline constexpr std::size_t piece_size = max_packet_size - 1 - PieceHead::size - check_size;

/// A delta has at most 11 bits for each byte of a leaf, and a bit for each struct.
template <class Game, class Size>
inline constexpr std::size_t most_pieces = std::min<std::size_t>(
    (sizeof(NetFrame<ScalarOf<Game>, Size>) + sizeof(SnapshotHead) + sizeof(OwnerState<Game>) +
     most_events_sent * sizeof(MatchEvent<ScalarOf<Game>>)) *
            3 / 2 / piece_size +
        1,
    255);

template <class Game, class Size>
using SnapshotBytes = std::array<std::uint8_t, most_pieces<Game, Size> * piece_size>;

}  // namespace aimstep::detail
