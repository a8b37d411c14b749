// MatchNetwork's members, for the two source files that instantiate them.
#pragma once

#include <cmath>

#include "aimstep/net/client.hpp"
#include "aimstep/net/server.hpp"
#include "cli/match/match_network.hpp"
#include "cli/scenario/moment.hpp"

namespace aimstep::tool {

template <class T>
MatchNetwork<T>::MatchNetwork(const Scenario<T>& scenario, ServerState<T, ToolMatchSize>& server)
    : scenario_(scenario),
      server_(server),
      config_{scenario.match->config, *scenario.match->network} {}

template <class T>
void MatchNetwork<T>::connect(std::size_t player, const MatchAdmission& joined) {
  Client& client = clients_[player];
  client.player = joined;
  client.standing.name = scenario_.match->players[player].name;
  client.up.random = make_stream(server_.match.seed, Stream::visual, 2 * player);
  client.down.random = make_stream(server_.match.seed, Stream::visual, 2 * player + 1);
  aimstep::connect(client.state, player);
  server_.match.players[joined.slot].waiting = true;
}

template <class T>
void MatchNetwork<T>::disconnect(std::size_t player) {
  Client& client = clients_.at(player);
  client.is_in = false;
  dismiss(server_, config_, client.player.slot);
}

template <class T>
auto MatchNetwork<T>::predicted(std::size_t player) const -> const State* {
  const ClientState<T, ToolMatchSize>& state = clients_.at(player).state;
  return state.status == ClientStatus::playing ? &state.match : nullptr;
}

template <class T>
void MatchNetwork<T>::give_input(std::size_t player, const CharacterInput<T>& input) {
  clients_.at(player).input = input;
}

template <class T>
LinkConfig<T> MatchNetwork<T>::link_at(std::size_t player, Tick tick) const {
  const ScenarioLink<T>& link = *scenario_.match->players[player].link;
  LinkConfig<T> config = link.config;
  for (const Outage& outage : link.outages) {
    if (tick.index >= outage.first_tick && tick.index < outage.end_tick) config.loss = 1;
  }
  return config;
}

/// A client is ahead, so its last ticks are ones that the server never plays.
template <class T>
void MatchNetwork<T>::note_hit(Client& client, const Event<T>& event, int side) const {
  if (event.owner != client.player.id || !is_target_hit(event) || event.tick >= scenario_.ticks)
    return;
  if (side > 0) ++client.standing.hits_predicted;
  if (client.hits.add(event.shot.sequence, event.root, side)) ++client.standing.hits_confirmed;
}

template <class T>
void MatchNetwork<T>::step(const MatchInput<T, ToolMatchSize>& effects, ScenarioScene<T>& scene,
                           ServerOutput<T, ToolMatchSize>& out, Recorder<State>& recorder) {
  const Tick now = next_tick(server_.match, config_.match);
  const auto world = [&](const State& match, auto& /*orders*/) -> ScenarioScene<T>& {
    scene.set_time(next_tick(match, config_.match));
    return scene;
  };
  Faults faults;
  for (auto& entry : clients_) {
    Client& client = entry.second;
    if (!client.is_in) continue;
    ++client.ticks;
    aimstep::step(client.down, now, [&](const NetPacket& packet) {
      receive(client.state, config_, packet.data(), packet.size());
    });
    aimstep::step(client.state, config_, client.input, world, client.out);
    for (const Event<T>& event : client.out.events) note_hit(client, event, 1);
    client.standing.timed_out |= client.state.end == NetEnd::timed_out;
    faults |= client.out.faults;
    faults |= send(client.up, link_at(entry.first, now), client.out.packet, now);
    aimstep::step(client.up, now, [&](const NetPacket& packet) {
      const PacketFate fate = receive(server_, config_, entry.first, packet.data(), packet.size());
      if (fate == PacketFate::asks_to_join) seat(server_, client.player);
    });
  }

  aimstep::step(server_, config_, effects, world, out, recorder);
  for (const NetDeparture& gone : out.departures) {
    Client& client = clients_.at(gone.seat.peer);
    client.standing.timed_out |= std::exchange(client.is_in, false);
  }
  for (const NetPacket& packet : out.packets)
    faults |= send(clients_.at(packet.peer).down, link_at(packet.peer, now), packet, now);
  for (auto& entry : clients_) {
    Client& client = entry.second;
    if (!client.is_in) continue;
    out.match.for_each_event([&](const Event<T>& event) { note_hit(client, event, -1); });
    const ServerSeat& its_seat = server_.seats[client.player.slot];
    client.standing.missed_commands = static_cast<std::int64_t>(its_seat.missed_commands);
    client.standing.limited_rewinds = static_cast<std::int64_t>(its_seat.limited_rewinds);
  }
  out.faults |= faults;
}

template <class T>
std::vector<NetStanding> MatchNetwork<T>::standings() const {
  std::vector<NetStanding> all;
  for (const auto& entry : clients_) {
    const Client& client = entry.second;
    const double seconds = scenario_.seconds(client.ticks);
    NetStanding& standing = all.emplace_back(client.standing);
    standing.corrections = static_cast<std::int64_t>(client.state.corrections);
    standing.up_bytes_per_s = std::round(static_cast<double>(client.up.bytes) / seconds);
    standing.down_bytes_per_s = std::round(static_cast<double>(client.down.bytes) / seconds);
  }
  return all;
}

}  // namespace aimstep::tool
