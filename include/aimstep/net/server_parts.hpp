// A server's state and output. Both are large: keep them off the stack.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "aimstep/net/detail/messages.hpp"

namespace aimstep {

/// How a slot's client is faring.
struct ServerSeat {
  bool taken = false;
  std::uint64_t peer = 0;
  std::int64_t rewind = 0;            ///< ticks: how old the bodies were that it last acted on
  std::uint64_t missed_commands = 0;  ///< ticks for which none had come
  std::uint64_t limited_rewinds =
      0;  ///< ticks in which it could not have the view that it asked for
  std::uint64_t states_sent = 0;
  std::uint64_t lost_events = 0;  ///< for which its queue had no room
};

/// Its player has left the match.
struct NetDeparture {
  std::size_t slot = 0;
  NetEnd end = NetEnd::none;
  ServerSeat seat{};  ///< as it was
};

namespace detail {

inline constexpr std::size_t command_window = 64;  // ticks ahead, for which a command is kept
inline constexpr std::size_t event_queue_size = 256;

/// Events wait here until the client has had them. After a loss, all from there on are sent again.
template <class T>
struct EventQueue {
  BoundedArray<MatchEvent<T>, event_queue_size> items{};
  std::int64_t first = 0;      ///< the number of `items[0]`
  std::int64_t next = 0;       ///< to be sent
  std::int64_t resent_in = 0;  ///< a frame; what is said of those before it is old news

  std::int64_t end() const { return first + static_cast<std::int64_t>(items.size()); }
};

template <class Game>
struct SentState {
  OwnerState<Game> state{};
  std::int64_t events = 0;  ///< that had been sent with it
};

/// What a server keeps for one client.
template <class Game>
struct Session {
  std::uint64_t id = 0;
  std::int64_t serial = 0;    ///< of the newest packet
  std::int64_t heard_at = 0;  ///< a tick
  std::int64_t arrival = 0;
  bool arrival_sent = false;
  std::int64_t frame = -1;   ///< the newest that it has
  std::int64_t agreed = -1;  ///< the newest frame of which it knows its own state
  Ring<NetCommand<Game>, command_window> commands{};
  Ring<std::uint32_t, command_window> forecasts{};
  std::optional<NetCommand<Game>> last{};
  std::int64_t repeats = 0;     ///< of `last`, in a row
  std::int64_t seen_tick = -1;  ///< its view may not go back from this
  FrameSpan view{};             ///< in the tick that is being stepped
  Controls<ScalarOf<Game>> controls{};
  EventQueue<ScalarOf<Game>> events{};
  Ring<SentState<Game>, net_history> sent{};
};

/// A goodbye to be sent. It is kept for a while, so that a late copy of the hello seats nobody.
struct Farewell {
  std::uint64_t peer = 0;
  std::uint64_t session = 0;
  Goodbye goodbye{};
  int copies = 1;
  std::int64_t kept_until = 0;
  std::optional<NetDeparture> departure{};  ///< until it has been reported
};

struct JoinRequest {
  std::uint64_t peer = 0;
  std::uint64_t session = 0;
  std::int64_t serial = 0;
};

/// Numbers the lives of one slot's bodies from 1 to 255, round and round.
struct LifeCount {
  std::uint8_t count = 0;
  bool present = false;
  std::uint64_t mark = 0;

  /// A life also ends when `new_mark` differs from the last.
  void see(bool now_present, std::uint64_t new_mark) {
    if (now_present && (!present || new_mark != mark))
      count = static_cast<std::uint8_t>(count % 255 + 1);
    present = now_present;
    mark = new_mark;
  }

  std::uint8_t now() const { return present ? count : 0; }
};

template <class Game, class Size>
struct ServerWire {
  std::array<Session<Game>, Size::players> sessions;
  NetFrames<ScalarOf<Game>, Size> frames{};
  std::int64_t newest_frame = -1;
  std::array<LifeCount, Size::players> player_lives{};
  std::array<LifeCount, Size::targets> target_lives{};
  std::array<Vec3<ScalarOf<Game>>, Size::players> last_shots{};
  std::optional<JoinRequest> request{};
  BoundedArray<Farewell, 2 * Size::players + 16> farewells{};
};

}  // namespace detail

/// Trivially copyable, and of one size however long it runs.
template <class Game = float, class Size = MatchSize<>>
struct ServerState {
  /// Between steps, use it as any match: seed it, and add targets, movers and players of your own.
  typename detail::MatchParts<Game, Size>::State match{};
  std::array<ServerSeat, Size::players> seats{};  ///< by slot; read only, as is the next
  PacketCounts received{};
  detail::ServerWire<Game, Size> wire;  ///< private
};

/// Make one, and give it to every step.
template <class Game = float, class Size = MatchSize<>>
struct ServerOutput {
  MatchOutput<detail::ScalarOf<Game>, Size> match;
  typename detail::MatchParts<Game, Size>::Input input{};  ///< as it was played, with the commands
  BoundedArray<NetPacket, Size::players*(detail::most_pieces<Game, Size> + 2) + 16> packets;
  BoundedArray<NetDeparture, 2 * Size::players + 16> departures;
  Faults faults{};  ///< the match's; and `out_of_capacity` for a snapshot or an event that is lost
  detail::SnapshotBytes<Game, Size> scratch{};  ///< private
};

}  // namespace aimstep
