// A server and its clients, over seeded links, on level ground. Keep it off the stack.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "aimstep/net/client.hpp"
#include "aimstep/net/link.hpp"
#include "aimstep/net/server.hpp"
#include "aimstep/presets/match.hpp"

namespace aimstep::test {

template <class Game = float, class Size = MatchSize<>>
struct Lan {
  using Match = decltype(ServerState<Game, Size>::match);

  struct Peer {
    std::uint64_t number = 0;
    PlayerEntry<> entry;
    const NetConfig<Game, Size>* config = nullptr;
    ClientState<Game, Size> client;
    ClientOutput<Game, Size> out;
    typename detail::PartsOf<Game>::Input input;
    LinkConfig<> up_config;
    LinkConfig<> down_config;
    LinkState<> up;
    LinkState<> down;
    int steps = 1;                             ///< in each of the server's ticks
    std::function<void(NetPacket&)> tamper{};  ///< with what it sends
    std::vector<Event<>> events;
    std::vector<MatchEvent<>> confirmed;

    EntityId id() const { return player_id(client.slot); }
    void set_loss(Real<float> loss) { up_config.loss = down_config.loss = loss; }
  };

  NetConfig<Game, Size> config;
  ServerState<Game, Size> server;
  ServerOutput<Game, Size> out;
  decltype(ServerOutput<Game, Size>::input) input;  ///< its orders last one tick
  Level level;
  std::function<void(const Match&, MatchOrders<float, Size>&)> place;  ///< on both sides
  std::vector<std::unique_ptr<Peer>> peers;
  LinkConfig<> link;  ///< for those who are added
  bool keeps_events = true;
  std::vector<Event<>> events;  ///< the server's, as are the next two
  std::vector<MatchEvent<>> log;
  std::vector<NetDeparture> departures;
  Faults faults;  ///< of everyone
  std::size_t largest_packet = 0;

  Lan() {
    LevelSource floor;
    floor.colliders.push_back({LevelShape<double>::box({0, 0, -1}, {2000, 2000, 1}), {1}});
    [[maybe_unused]] const auto error = build_level(level, floor);
    config.match.kits = {presets::kit("soldier")};
    server.match.seed = 4;
  }

  Peer& add(const PlayerEntry<>& entry = {}) {
    Peer& peer = *peers.emplace_back(new Peer);
    peer.number = peers.size() - 1;
    peer.entry = entry;
    peer.config = &config;
    peer.up_config = peer.down_config = link;
    peer.up.random = make_stream(server.match.seed, Stream::visual, 2 * peer.number);
    peer.down.random = make_stream(server.match.seed, Stream::visual, 2 * peer.number + 1);
    connect(peer.client, 1000 + peer.number);
    return peer;
  }

  /// Among the moving colliders. Returns its id.
  EntityId add_box(const Vec3<>& center, const Vec3<>& half_size) {
    const auto id = static_cast<EntityId>(1'000'000 + server.match.movers.size());
    return server.match.movers.add(LevelShape<>::box(center, half_size), {id}) ? id : no_entity;
  }

  MatchPlayer<>& player(const Peer& peer) { return server.match.players[peer.client.slot]; }
  const ServerSeat& seat_of(const Peer& peer) const { return server.seats[peer.client.slot]; }

  /// As if it had come over that peer's link.
  PacketFate deliver(const Peer& peer, const NetPacket& packet) {
    const PacketFate fate = receive(server, config, peer.number, packet.data(), packet.size());
    if (fate == PacketFate::asks_to_join)
      seat(server, join(server.match, config.match, peer.entry));
    return fate;
  }

  template <class... Recorder>
  void run(int ticks = 1, Recorder&... recorder) {
    for (int i = 0; i < ticks; ++i) {
      const Tick now{server.match.tick, config.match.tick_rate};
      for (const auto& peer : peers) step_peer(*peer, now);
      step(server, config, input, World{*this}, out, recorder...);
      input.orders = {};
      faults |= out.faults;
      for (const NetPacket& packet : out.packets) {
        Peer& peer = *peers[packet.peer];
        faults |= send(peer.down, peer.down_config, packet, now);
        largest_packet = std::max(largest_packet, packet.size());
      }
      if (!keeps_events) continue;
      log.insert(log.end(), out.match.events.begin(), out.match.events.end());
      departures.insert(departures.end(), out.departures.begin(), out.departures.end());
      out.match.for_each_event([&](const Event<>& event) { events.push_back(event); });
    }
  }

 private:
  struct World {
    const Lan& lan;

    auto operator()(const MatchState<float, Size>& match, MatchOrders<float, Size>& orders) const {
      if (lan.place) lan.place(static_cast<const Match&>(match), orders);
      return LevelScene(lan.level, match.movers);
    }
  };

  void step_peer(Peer& peer, Tick now) {
    if (peer.steps > 0) {
      step(peer.down, now, [&](const NetPacket& packet) {
        receive(peer.client, *peer.config, packet.data(), packet.size());
      });
    }
    for (int i = 0; i < peer.steps; ++i) {
      step(peer.client, *peer.config, peer.input, World{*this}, peer.out);
      if (peer.tamper && peer.out.packet.size() > 0) peer.tamper(peer.out.packet);
      faults |= peer.out.faults;
      faults |= send(peer.up, peer.up_config, peer.out.packet, now);
      if (!keeps_events) continue;
      peer.events.insert(peer.events.end(), peer.out.events.begin(), peer.out.events.end());
      peer.confirmed.insert(peer.confirmed.end(), peer.out.confirmed.begin(),
                            peer.out.confirmed.end());
    }
    step(peer.up, now, [&](const NetPacket& packet) { deliver(peer, packet); });
  }
};

/// Those of one kind that `owner` caused. Of hits, only those on a body.
inline std::vector<Event<>> events_of(const std::vector<Event<>>& events, EventKind kind,
                                      EntityId owner) {
  std::vector<Event<>> found;
  for (const Event<>& event : events) {
    const bool missed = kind == EventKind::hit && event.root < first_match_id;
    if (event.kind == kind && event.owner == owner && !missed) found.push_back(event);
  }
  return found;
}

/// In every bit, and in order.
template <class Item>
bool are_the_same(const std::vector<Item>& a, const std::vector<Item>& b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](const Item& x, const Item& y) {
    return detail::whole_hash(x) == detail::whole_hash(y);
  });
}

}  // namespace aimstep::test
