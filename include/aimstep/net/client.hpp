// A client that predicts its own character: bytes in, bytes out. See docs/network.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "aimstep/net/detail/client_reader.hpp"
#include "aimstep/net/detail/client_tick.hpp"

namespace aimstep {

/// Starts afresh. `session` tells this connection from the peer's earlier ones: give a new number
/// each time, such as a random one.
template <class Game, class Size>
void connect(ClientState<Game, Size>& client, std::uint64_t session) {
  detail::renew(client);
  client.status = ClientStatus::joining;
  client.wire.session = session;
}

/// The next three steps each give a goodbye to send.
template <class Game, class Size>
void disconnect(ClientState<Game, Size>& client) {
  if (!detail::is_connected(client.status)) return;
  client.status = ClientStatus::ended;
  client.end = NetEnd::left;
  client.wire.goodbyes_left = detail::goodbyes;
}

/// Give it each datagram from the server, before the step.
template <class Game, class Size>
PacketFate receive(ClientState<Game, Size>& client, const NetConfig<Game, Size>& config,
                   const std::uint8_t* data, std::size_t size) {
  if (!detail::is_connected(client.status)) return client.received.count(PacketFate::unexpected);
  const detail::Datagram packet{data, size};
  if (const auto goodbye = detail::read_goodbye(packet, client.wire.session)) {
    client.status = ClientStatus::ended;
    client.end = goodbye->end;
    client.servers_value = goodbye->value;
    return client.received.count(PacketFate::accepted);
  }
  return client.received.count(packet.is(detail::PacketKind::snapshot, client.wire.session)
                                   ? detail::read_piece(client, config, packet)
                                   : PacketFate::malformed);
}

/// Call it at the tick rate, by your own clock. Of `input` it reads what a player may send, and
/// `aim_at`, which it turns into a look. Bad input is a fault, and an idle command.
///
/// `world` is as for a server. It is also asked for ticks that are past, with another match.
template <class Game, class Size, class World>
void step(ClientState<Game, Size>& client, const NetConfig<Game, Size>& config,
          const typename detail::PartsOf<Game>::Input& input, World&& world,
          ClientOutput<Game, Size>& out) {
  auto& wire = client.wire;
  const std::int32_t rate = config.match.tick_rate;
  out.packet.bytes.clear();
  out.ticks = 0;
  out.corrected = false;
  out.others.clear();
  out.events.clear();
  out.faults = {};
  out.confirmed.clear();
  for (const auto& event : wire.inbox) (void)out.confirmed.push_back(event);
  wire.inbox.clear();

  if (wire.serial - wire.heard_at > ticks_of(config.net.timeout, rate) &&
      detail::is_connected(client.status)) {
    disconnect(client);
    client.end = NetEnd::timed_out;
  }
  detail::Predictor<Game, Size, std::remove_reference_t<World>> predictor(client, config, world,
                                                                          out);
  if (std::exchange(wire.unread, false) && client.status != ClientStatus::ended)
    predictor.reconcile();

  if (client.status == ClientStatus::playing) {
    detail::play_client(client, config, input, predictor, out);
  } else if (client.status == ClientStatus::joining) {
    out.self = {};
    if (wire.serial % (rate / 10 + 1) == 0)
      out.packet = detail::hello_packet(wire.session, detail::hello_of(config, wire.serial));
  } else if (wire.goodbyes_left > 0) {
    --wire.goodbyes_left;
    out.packet = detail::goodbye_packet(0, wire.session, {NetEnd::left});
  }
  ++wire.serial;
}

}  // namespace aimstep
