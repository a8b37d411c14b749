// What a server does with a packet. All of one is checked before any of it is used.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "aimstep/net/server_parts.hpp"

namespace aimstep::detail {

/// If there is no room, the oldest that has nothing left to report makes way.
template <class Farewells>
void add_farewell(Farewells& farewells, const Farewell& farewell) {
  if (farewells.full()) {
    const auto spare = std::find_if(farewells.begin(), farewells.end(),
                                    [](const Farewell& old) { return !old.departure; });
    if (spare == farewells.end() || !farewell.departure) return;
    farewells.erase(static_cast<std::size_t>(spare - farewells.begin()));
  }
  (void)farewells.push_back(farewell);
}

template <class Game, class Size>
void end_session(ServerState<Game, Size>& server, const NetConfig<Game, Size>& config,
                 std::size_t slot, NetEnd end) {
  const std::int64_t kept = ticks_of(config.net.timeout, config.match.tick_rate);
  add_farewell(server.wire.farewells, {server.seats[slot].peer,
                                       server.wire.sessions[slot].id,
                                       {end},
                                       end == NetEnd::left ? 0 : goodbyes,
                                       server.match.tick + kept,
                                       NetDeparture{slot, end, server.seats[slot]}});
  server.seats[slot] = {};
  leave(server.match, slot);
  if constexpr (PartsOf<Game>::extended) server.match.own[slot] = {};
}

template <class Game, class Size>
Goodbye first_mismatch(const Hello& hello, const NetConfig<Game, Size>& config) {
  const Hello ours = hello_of(config, 0);
  if (hello.simulation != ours.simulation)
    return {NetEnd::other_simulation_version, ours.simulation};
  if (hello.terms != ours.terms) return {NetEnd::other_configuration, ours.terms};
  if (hello.level != ours.level) return {NetEnd::other_level, ours.level};
  return {};
}

template <class Game, class Size>
PacketFate read_hello(ServerState<Game, Size>& server, const NetConfig<Game, Size>& config,
                      std::uint64_t peer, std::optional<std::size_t> slot, const Datagram& packet) {
  if (!packet.is(PacketKind::hello, 0)) return PacketFate::malformed;
  BitReader bits = packet.bits();
  const bool same_wire = bits.get(16) == wire_version;
  const std::uint64_t session = bits.get(64);
  const Hello hello = same_wire ? get_fields<Hello>(bits) : Hello{};
  if (!(same_wire ? bits.finish() : bits.require(true))) return PacketFate::malformed;
  if (slot) {
    return server.wire.sessions[*slot].id == session ? PacketFate::repeated
                                                     : PacketFate::unexpected;
  }
  for (const Farewell& farewell : server.wire.farewells) {
    if (farewell.peer == peer && farewell.session == session) return PacketFate::repeated;
  }
  const Goodbye refusal =
      same_wire ? first_mismatch(hello, config) : Goodbye{NetEnd::other_wire_version, wire_version};
  if (refusal.end != NetEnd::none) {
    add_farewell(server.wire.farewells, {peer, session, refusal});
    return PacketFate::refused;
  }
  server.wire.request = {peer, session, hello.serial};
  return PacketFate::asks_to_join;
}

template <class Game>
void note_events_had(Session<Game>& session, const CommandsHead& head, std::int64_t newest_frame) {
  auto& queue = session.events;
  const auto had = static_cast<std::size_t>(head.events - queue.first);
  if (had > 0) std::copy(queue.items.begin() + had, queue.items.end(), queue.items.begin());
  queue.items.resize(queue.items.size() - had);
  queue.first = head.events;
  queue.next = std::max<std::int64_t>(queue.next, queue.first);
  const SentState<Game>* sent = session.sent.find(head.frame);
  if (sent == nullptr || head.events >= sent->events || head.frame < queue.resent_in) return;
  queue.next = queue.first;
  queue.resent_in = newest_frame + 1;
}

/// A command for a tick that is past, or beyond the window, is left out. The first for a tick
/// stands.
template <class Game>
void keep_commands(Session<Game>& session, const Commands<Game>& sent, std::int64_t now,
                   std::int64_t interval) {
  const auto is_due = [&](std::int64_t tick) {
    return tick >= now && tick < now + static_cast<std::int64_t>(command_window);
  };
  const std::int64_t after = sent.head.frame * interval + sent.head.lead;
  for (std::size_t i = 0; i < sent.head.commands; ++i) {
    const std::int64_t tick = after - 1 - static_cast<std::int64_t>(i);
    if (is_due(tick) && session.commands.find(tick) == nullptr)
      session.commands.place(tick) = sent.newest_first[i];
  }
  if (is_due(after - 1)) session.forecasts.place(after / interval) = sent.head.forecast;
}

template <class Game, class Size>
PacketFate read_from_seated(ServerState<Game, Size>& server, const NetConfig<Game, Size>& config,
                            std::size_t slot, const Datagram& packet) {
  Session<Game>& session = server.wire.sessions[slot];
  if (read_goodbye(packet, session.id)) {
    end_session(server, config, slot, NetEnd::left);
    return PacketFate::accepted;
  }
  Commands<Game> sent;
  if (!packet.is(PacketKind::commands, session.id) || !sent.get(packet.bits()))
    return PacketFate::malformed;
  const CommandsHead& head = sent.head;
  if (head.serial <= session.serial)
    return head.serial == session.serial ? PacketFate::repeated : PacketFate::reordered;
  if (head.frame > server.wire.newest_frame || head.frame < session.frame ||
      head.events < session.events.first || head.events > session.events.end()) {
    return PacketFate::malformed;
  }

  const std::int64_t now = server.match.tick;
  const std::int64_t arrival = now - head.serial;
  if (std::exchange(session.arrival_sent, false) || arrival > session.arrival)
    session.arrival = arrival;
  session.serial = head.serial;
  session.heard_at = now;
  session.frame = head.frame;
  session.agreed = head.agreed_age > 0 ? head.frame + 1 - head.agreed_age : -1;
  note_events_had(session, head, server.wire.newest_frame);
  keep_commands(session, sent, now, config.snapshot_interval());
  return PacketFate::accepted;
}

}  // namespace aimstep::detail
