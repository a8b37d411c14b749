// An authoritative server: bytes in, bytes out. See docs/network.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "aimstep/net/detail/server_tick.hpp"
#include "aimstep/net/detail/server_writer.hpp"

namespace aimstep {

/// Nothing if that peer has no seat.
template <class Game, class Size>
std::optional<std::size_t> slot_of(const ServerState<Game, Size>& server, std::uint64_t peer) {
  for (std::size_t slot = 0; slot < Size::players; ++slot) {
    if (server.seats[slot].taken && server.seats[slot].peer == peer) return slot;
  }
  return std::nullopt;
}

/// Give it each datagram, before the step. `peer` is the transport's word for who sent it, and is
/// believed: encryption and identity are the transport's job.
template <class Game, class Size>
PacketFate receive(ServerState<Game, Size>& server, const NetConfig<Game, Size>& config,
                   std::uint64_t peer, const std::uint8_t* data, std::size_t size) {
  const detail::Datagram packet{data, size};
  const std::optional<std::size_t> slot = slot_of(server, peer);
  if (packet.claims(detail::PacketKind::hello))
    return server.received.count(detail::read_hello(server, config, peer, slot, packet));
  return server.received.count(slot ? detail::read_from_seated(server, config, *slot, packet)
                                    : PacketFate::unexpected);
}

/// Refuses whoever last asked to join.
template <class Game, class Size>
void turn_away(ServerState<Game, Size>& server, NetEnd why = NetEnd::dismissed) {
  const auto request = std::exchange(server.wire.request, std::nullopt);
  if (!request) return;
  detail::add_farewell(
      server.wire.farewells,
      {request->peer, request->session, {why != NetEnd::none ? why : NetEnd::dismissed}});
}

/// Gives a player to whoever last asked to join: `seat(server, join(server.match, ...))`. It waits
/// for that client's first command. False, and they are turned away, if there is no such player or
/// it has a client already.
template <class Game, class Size>
bool seat(ServerState<Game, Size>& server, const MatchAdmission& player) {
  auto& players = server.match.players;
  const std::size_t slot = player.slot;
  if (!server.wire.request || player.id != player_id(slot) || slot >= players.size() ||
      !players[slot].joined || server.seats[slot].taken) {
    turn_away(server, player.faults.out_of_capacity ? NetEnd::full : NetEnd::dismissed);
    return false;
  }
  const detail::JoinRequest request = *std::exchange(server.wire.request, std::nullopt);
  detail::Session<Game>& session = server.wire.sessions[slot];
  detail::renew(session);
  session.id = request.session;
  session.serial = request.serial;
  session.heard_at = server.match.tick;
  session.arrival = server.match.tick - request.serial;
  server.seats[slot] = {true, request.peer};
  players[slot].waiting = true;
  return true;
}

/// Ends a client's connection, and its player leaves the match. False if that slot has no client.
template <class Game, class Size>
bool dismiss(ServerState<Game, Size>& server, const NetConfig<Game, Size>& config,
             std::size_t slot) {
  if (slot >= Size::players || !server.seats[slot].taken) return false;
  detail::end_session(server, config, slot, NetEnd::dismissed);
  return true;
}

/// One tick; then send `out.packets`. Of a client's slot in `input`, only the game's effects are
/// read.
///
/// `world` is a Level, or is called as `world(match, orders)` and gives the scene for that match's
/// next tick. `recorder` is a Recorder of the match's state.
template <class Game, class Size, class World, class Recording = detail::Unrecorded>
void step(ServerState<Game, Size>& server, const NetConfig<Game, Size>& config,
          const typename detail::MatchParts<Game, Size>::Input& input, World&& world,
          ServerOutput<Game, Size>& out, Recording&& recorder = {}) {
  out.packets.clear();
  out.departures.clear();
  detail::end_the_silent(server, config);
  detail::count_lives(server);
  detail::gather_input(server, config, input, out.input);

  const std::int64_t tick = server.match.tick;
  detail::step_served_match(server, config, world, out, recorder);
  out.faults = out.match.faults;
  detail::count_lives(server);
  detail::queue_events(server, out);
  if (server.match.tick > tick && server.match.tick % config.snapshot_interval() == 0) {
    detail::take_frame(server, out, server.match.tick / config.snapshot_interval(),
                       config.match.tick_rate);
    detail::send_snapshots(server, out);
  }
  detail::send_farewells(server, out);
}

}  // namespace aimstep
