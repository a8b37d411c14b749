// What a client does with a packet. All of a snapshot is checked before any of it is used.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "aimstep/net/client_parts.hpp"

namespace aimstep::detail {

template <class Game, class Size>
struct Snapshot {
  NetFrame<ScalarOf<Game>, Size> frame{};
  SnapshotHead head{};
  OwnerState<Game> state{};
  BoundedArray<MatchEvent<ScalarOf<Game>>, most_events_sent> events{};
};

/// With an age of 0, the base is the defaults.
template <class Item>
void get_over_base(BitReader& bits, Item& item, const Ring<Item, net_history>& bases,
                   std::int64_t number, std::uint64_t age) {
  const Item* base = bases.find(number - static_cast<std::int64_t>(age));
  if (age > 0 && bits.require(base != nullptr)) item = *base;
  get_delta(bits, item);
}

template <class Game, class Size>
bool fits_match(const Snapshot<Game, Size>& snapshot, const NetConfig<Game, Size>& config) {
  const auto known = [](const auto& poses, std::size_t kinds) {
    return std::all_of(poses.begin(), poses.end(), [&](const BodyPose& pose) {
      return !pose.present() || pose.build.kind < kinds;
    });
  };
  const auto& player = snapshot.state.player;
  const std::size_t kits = config.match.kits.size();
  return known(snapshot.frame.players, kits) &&
         known(snapshot.frame.targets, config.match.target_kinds.size()) &&
         snapshot.head.slot < Size::players &&
         (!snapshot.head.has_state || (player.joined && player.body.kind < kits &&
                                       player.character.id == player_id(snapshot.head.slot)));
}

template <class Game, class Size>
bool read_snapshot(ClientState<Game, Size>& client, const NetConfig<Game, Size>& config,
                   std::int64_t number, BitReader bits) {
  auto& wire = client.wire;
  Snapshot<Game, Size> snapshot;
  const SnapshotHead& head = snapshot.head;
  get_over_base(bits, snapshot.frame, wire.frames, number, bits.get(frame_age_bits));
  get_delta(bits, snapshot.head);
  if (head.has_state) get_over_base(bits, snapshot.state, wire.states, number, head.state_age);
  MatchEvent<ScalarOf<Game>> event;
  for (int i = 0; bits.require(true) && i < head.events; ++i) {
    get_delta(bits, event);
    (void)snapshot.events.push_back(event);
  }
  const bool first = wire.newest_frame < 0;
  if (!bits.finish() || !fits_match(snapshot, config) || (!first && head.slot != client.slot))
    return false;

  client.slot = head.slot;
  wire.frames.place(wire.newest_frame = number) = snapshot.frame;
  if (head.has_state) wire.states.place(wire.agreed = number) = snapshot.state;
  wire.events_lost |= head.lost_events != wire.newest.lost_events;
  wire.newest = head;
  wire.unread = true;
  wire.heard_at = wire.serial;
  wire.up.note(head.arrival, wire.serial, config.match.tick_rate);
  wire.down.note(wire.serial - number * config.snapshot_interval(), wire.serial,
                 config.match.tick_rate);
  std::int64_t event_number = head.first_event;
  for (const auto& sent : snapshot.events) {
    if (event_number++ == wire.events && wire.inbox.push_back(sent)) ++wire.events;
  }
  return true;
}

/// Only the newest snapshot is put together. One that lacks a piece is lost whole.
template <class Game, class Size>
PacketFate read_piece(ClientState<Game, Size>& client, const NetConfig<Game, Size>& config,
                      const Datagram& packet) {
  constexpr std::int64_t last_tick = (std::int64_t{1} << 40U) - 2 * most_ticks_predicted;
  BitReader bits = packet.bits();
  const PieceHead head = PieceHead::get(bits);
  if (!bits.require(head.index < head.count && head.count <= most_pieces<Game, Size> &&
                    head.frame * config.snapshot_interval() < last_tick)) {
    return PacketFate::malformed;
  }
  const std::uint8_t* piece = packet.content() + PieceHead::size;
  const std::size_t size = packet.content_size() - PieceHead::size;
  Assembly<Game, Size>& assembly = client.wire.assembly;
  const bool goes_on = head.frame == assembly.head.frame;
  if (head.frame == client.wire.newest_frame || (goes_on && assembly.has[head.index]))
    return PacketFate::repeated;
  if (head.frame < std::max<std::int64_t>(client.wire.newest_frame, assembly.head.frame))
    return PacketFate::reordered;
  if ((goes_on && head.count != assembly.head.count) ||
      (head.index + 1 < head.count && size != piece_size)) {
    return PacketFate::malformed;
  }
  const auto read = [&](const std::uint8_t* data, std::size_t whole_size) {
    return read_snapshot(client, config, head.frame, {data, whole_size}) ? PacketFate::accepted
                                                                         : PacketFate::malformed;
  };
  if (head.count == 1) return read(piece, size);

  if (!goes_on) {
    assembly.head = {head.frame, 0, head.count};
    assembly.has = {};
    assembly.size = 0;
  }
  std::copy_n(piece, size, assembly.bytes.data() + head.index * piece_size);
  assembly.has[head.index] = true;
  assembly.size += size;
  if (++assembly.head.index < head.count) return PacketFate::accepted;
  return read(assembly.bytes.data(), assembly.size);
}

}  // namespace aimstep::detail
