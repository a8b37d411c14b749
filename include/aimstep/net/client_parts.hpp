// A client's state and output. Both are large: keep them off the stack.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "aimstep/character/detail/held_input.hpp"
#include "aimstep/net/detail/clock.hpp"
#include "aimstep/net/detail/event_ledger.hpp"
#include "aimstep/net/detail/messages.hpp"

namespace aimstep {

enum class ClientStatus : std::uint8_t { unconnected, joining, playing, ended };
constexpr auto enum_names(ClientStatus /*tag*/) {
  return std::array{"unconnected", "joining", "playing", "ended"};
}

namespace detail {

constexpr bool is_connected(ClientStatus status) {
  return status == ClientStatus::joining || status == ClientStatus::playing;
}

inline constexpr std::size_t most_ticks_predicted = 256;
inline constexpr std::size_t inbox_size = 256;

template <class Game, class Size>
struct Assembly {
  PieceHead head{-1};  ///< its index counts the pieces that have come
  std::array<bool, most_pieces<Game, Size>> has{};
  std::size_t size = 0;
  SnapshotBytes<Game, Size> bytes{};
};

/// What a client has been sent.
template <class Game, class Size>
struct ClientWire {
  std::uint64_t session = 0;
  std::int64_t serial = 0;    ///< of the next step
  std::int64_t heard_at = 0;  ///< a serial
  int goodbyes_left = 0;
  Assembly<Game, Size> assembly{};
  NetFrames<ScalarOf<Game>, Size> frames{};
  std::int64_t newest_frame = -1;
  SnapshotHead newest{};
  bool unread = false;                           ///< no step has seen the newest snapshot
  Ring<OwnerState<Game>, net_history> states{};  ///< the server's own, by frame
  std::int64_t agreed = -1;                      ///< the newest of them
  std::int64_t events = 0;
  BoundedArray<MatchEvent<ScalarOf<Game>>, inbox_size> inbox{};
  bool events_lost = false;
  WorstDelay up{};
  WorstDelay down{};
};

struct ShownShots {
  std::uint8_t life = 0;
  std::uint32_t count = 0;
};

/// What a client has made of it.
template <class Game, class Size>
struct Prediction {
  using T = ScalarOf<Game>;

  typename MatchParts<Game, Size>::State base{};  ///< at the newest frame
  Controls<T> base_controls{};
  Controls<T> controls{};
  bool in_doubt = false;  ///< the base is wrong, and the right one has not come
  Ring<NetCommand<Game>, most_ticks_predicted> commands{};
  bool has_commanded = false;
  std::uint32_t forecast = 0;
  HeldInput<Game> held{};
  LookTotal look{};  ///< of the newest command
  Vec2<T> look_owed{};
  AimAtState<T> aim_at{};
  FrameSpan view{};
  EventLedger ledger{};
  std::array<ShownShots, Size::players> shots{};
  Vec3<T> display_offset{};
  Vec2<T> display_turn{};
};

}  // namespace detail

/// Trivially copyable, and of one size however long it runs. All of it is read only.
template <class Game = float, class Size = MatchSize<>>
struct ClientState {
  ClientStatus status = ClientStatus::unconnected;
  NetEnd end = NetEnd::none;
  std::uint64_t servers_value = 0;  ///< of what `end` says differs: a version, or a hash
  std::size_t slot = 0;
  /// As predicted: its own player and rounds, the movers and the interactables. Others are not in
  /// their places here, and nobody is hurt.
  typename detail::MatchParts<Game, Size>::State match{};
  std::uint64_t corrections = 0;
  PacketCounts received{};
  detail::ClientWire<Game, Size> wire;  ///< private, as is the next
  detail::Prediction<Game, Size> prediction;
};

/// Make one for each client, and give it to every step.
template <class Game = float, class Size = MatchSize<>>
struct ClientOutput {
  using Scalar = detail::ScalarOf<Game>;

  NetPacket packet{};      ///< send it, unless it is empty
  std::int64_t ticks = 0;  ///< that were predicted: 1, but for when it sets its clock
  bool corrected = false;
  MatchPlayerOutput<Scalar> self{};  ///< of the newest tick; not `stepped` while it is dead
  Vec3<Scalar> display_offset{};     ///< add it to the character and the camera as they are drawn
  Vec2<Scalar> display_turn{};       ///< likewise, to the view's yaw and pitch
  HealthState health{};              ///< as the server last told it
  std::int64_t view_tick = -1;       ///< the server's tick that `others` are of
  BoundedArray<SeenBody<Scalar>, Size::players + Size::targets> others;  ///< those that are alive
  /// Its own, as they are first predicted; and a `shot` for each that it sees another player fire.
  BoundedArray<Event<Scalar>, Size::events> events;
  /// The server's, in order: all that it causes or suffers, and every death, respawn and explosion.
  BoundedArray<MatchEvent<Scalar>, detail::inbox_size> confirmed;
  Faults faults{};

  struct {
    typename detail::MatchParts<Game, Size>::Input input{};
    MatchOutput<Scalar, Size> tick;
  } scratch;  ///< private
};

}  // namespace aimstep
