// What a server sends after a tick.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "aimstep/net/server_parts.hpp"

namespace aimstep::detail {

template <class T>
bool concerns(const MatchEvent<T>& event, EntityId player) {
  return event.attacker == player || event.victim == player || event.kind == MatchEventKind::died ||
         event.kind == MatchEventKind::respawned || event.kind == MatchEventKind::explosion;
}

template <class Game, class Size>
void queue_events(ServerState<Game, Size>& server, ServerOutput<Game, Size>& out) {
  for (const auto& event : out.match.events) {
    for (std::size_t slot = 0; slot < server.match.players.size(); ++slot) {
      if (!server.seats[slot].taken || !concerns(event, player_id(slot))) continue;
      if (server.wire.sessions[slot].events.items.push_back(event)) continue;
      ++server.seats[slot].lost_events;
      out.faults.out_of_capacity = true;
    }
  }
}

template <class Game, class Size>
void take_frame(ServerState<Game, Size>& server, const ServerOutput<Game, Size>& out,
                std::int64_t number, std::int32_t tick_rate) {
  auto& wire = server.wire;
  auto& frame = wire.frames.place(wire.newest_frame = number);
  frame.players.clear();
  frame.targets.clear();
  for (std::size_t slot = 0; slot < server.match.players.size(); ++slot) {
    const std::uint8_t life = wire.player_lives[slot].now();
    (void)frame.players.push_back(life == 0
                                      ? BodyPose{}
                                      : pose_of(server.match.players[slot], out.match.players[slot],
                                                life, wire.last_shots[slot], tick_rate));
  }
  for (std::size_t slot = 0; slot < server.match.targets.size(); ++slot) {
    const std::uint8_t life = wire.target_lives[slot].now();
    (void)frame.targets.push_back(life == 0 ? BodyPose{}
                                            : pose_of(server.match.targets[slot], life));
  }
  frame.scenery = NetScenery<ScalarOf<Game>, Size>::of(server.match);
}

/// The state goes too unless the client has foretold it.
template <class Game, class Size>
void put_owners_part(BitWriter& bits, ServerState<Game, Size>& server, std::size_t slot) {
  Session<Game>& session = server.wire.sessions[slot];
  ServerSeat& seat = server.seats[slot];
  auto& queue = session.events;
  const std::int64_t number = server.wire.newest_frame;
  SentState<Game>& now = session.sent.place(number);
  now.state = OwnerState<Game>::of(server.match, slot, session.controls);
  const std::uint64_t hash = whole_hash(now.state);
  const std::uint32_t* forecast = session.forecasts.find(number);
  const SentState<Game>* base = session.sent.find(session.agreed);

  SnapshotHead head;
  head.slot = static_cast<std::uint32_t>(slot);
  head.arrival = session.arrival;
  head.hash = static_cast<std::uint32_t>(hash);
  head.has_state = forecast == nullptr || *forecast != forecast_of(hash);
  if (head.has_state && base != nullptr)
    head.state_age = static_cast<std::uint8_t>(number - session.agreed);
  head.first_event = queue.next;
  head.events =
      static_cast<std::uint8_t>(std::min<std::int64_t>(queue.end() - queue.next, most_events_sent));
  head.lost_events = static_cast<std::uint32_t>(seat.lost_events);
  head.health = server.match.players[slot].body.health;
  put_fields(bits, head);
  session.arrival_sent = true;

  if (head.has_state) {
    put_delta(bits, now.state, base != nullptr ? base->state : OwnerState<Game>{});
    ++seat.states_sent;
  }
  MatchEvent<ScalarOf<Game>> before;
  for (int i = 0; i < head.events; ++i) {
    const auto& event = queue.items[static_cast<std::size_t>(queue.next++ - queue.first)];
    put_delta(bits, event, before);
    before = event;
  }
  now.events = queue.next;
}

template <class Game, class Size>
void send_in_pieces(const BitWriter& snapshot, const ServerState<Game, Size>& server,
                    std::size_t slot, ServerOutput<Game, Size>& out) {
  out.faults.out_of_capacity |= !snapshot.fits();
  const std::size_t size = snapshot.fits() ? snapshot.bytes() : 0;
  PieceHead head{server.wire.newest_frame, 0, (size + piece_size - 1) / piece_size};
  for (; head.index < head.count; ++head.index) {
    const auto write = [&](BitWriter& bits) {
      head.put(bits);
      const std::size_t first = head.index * piece_size;
      bits.put_bytes(snapshot.data() + first, std::min<std::size_t>(piece_size, size - first));
    };
    push_or_report(out.packets,
                   make_packet(server.seats[slot].peer, PacketKind::snapshot,
                               server.wire.sessions[slot].id, write),
                   out.faults);
  }
}

/// The frame is written once for all the clients that have the same base.
template <class Game, class Size>
void send_snapshots(ServerState<Game, Size>& server, ServerOutput<Game, Size>& out) {
  using Frame = NetFrame<ScalarOf<Game>, Size>;
  const auto& frames = server.wire.frames;
  const std::int64_t number = server.wire.newest_frame;
  const auto base_age = [&](std::size_t slot) {
    const std::int64_t base = server.wire.sessions[slot].frame;
    return frames.find(base) != nullptr ? number - base : 0;
  };
  const std::size_t slots = server.match.players.size();
  std::array<bool, Size::players> served{};
  for (std::size_t first = 0; first < slots; ++first) {
    if (!server.seats[first].taken || served[first]) continue;
    const std::int64_t age = base_age(first);
    BitWriter bits(out.scratch.data(), out.scratch.size());
    bits.put(word_of(age), frame_age_bits);
    put_delta(bits, *frames.find(number), age > 0 ? *frames.find(number - age) : Frame{});
    const std::size_t shared = bits.at;
    for (std::size_t slot = first; slot < slots; ++slot) {
      if (!server.seats[slot].taken || base_age(slot) != age) continue;
      served[slot] = true;
      bits.at = shared;
      put_owners_part(bits, server, slot);
      send_in_pieces(bits, server, slot, out);
    }
  }
}

template <class Game, class Size>
void send_farewells(ServerState<Game, Size>& server, ServerOutput<Game, Size>& out) {
  for (Farewell& farewell : server.wire.farewells) {
    if (const auto departure = std::exchange(farewell.departure, std::nullopt))
      push_or_report(out.departures, *departure, out.faults);
    if (farewell.copies == 0) continue;
    --farewell.copies;
    push_or_report(out.packets, goodbye_packet(farewell.peer, farewell.session, farewell.goodbye),
                   out.faults);
  }
  erase_where(server.wire.farewells, [&](const Farewell& farewell) {
    return farewell.copies == 0 && server.match.tick >= farewell.kept_until;
  });
}

}  // namespace aimstep::detail
