// A step of a client that is playing: its commands, and the packet that carries them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "aimstep/net/detail/client_view.hpp"
#include "aimstep/net/detail/predictor.hpp"

namespace aimstep::detail {

template <class Game, class Size>
NetPacket commands_packet(const ClientState<Game, Size>& client,
                          const NetConfig<Game, Size>& config, std::int64_t new_commands) {
  constexpr std::int64_t repeated = most_commands_sent - 2;
  const auto& wire = client.wire;
  const auto& prediction = client.prediction;
  const std::int64_t played = wire.newest_frame * config.snapshot_interval();
  const std::int64_t agreed_age = wire.newest_frame + 1 - wire.agreed;
  Commands<Game> sent;
  CommandsHead& head = sent.head;
  head.serial = wire.serial;
  head.frame = wire.newest_frame;
  if (wire.agreed >= 0 && agreed_age <= static_cast<std::int64_t>(net_history))
    head.agreed_age = static_cast<std::uint8_t>(agreed_age);
  head.events = wire.events;
  head.lead = static_cast<std::int32_t>(std::max<std::int64_t>(client.match.tick - played, 0));
  head.forecast = prediction.in_doubt ? 0 : prediction.forecast;
  for (std::int64_t back = 1; back <= std::min<std::int64_t>(repeated + new_commands, head.lead);
       ++back) {
    const NetCommand<Game>* command = prediction.commands.find(client.match.tick - back);
    if (command == nullptr) break;
    sent.newest_first[head.commands++] = *command;
  }
  return make_packet(0, PacketKind::commands, wire.session,
                     [&](BitWriter& bits) { sent.put(bits); });
}

/// A server would drop a packet whose own input is out of its ranges.
template <class Game, class Size>
bool admit_command(typename PartsOf<Game>::Input& input, const ClientState<Game, Size>& client,
                   const NetConfig<Game, Size>& config) {
  const auto& kit = config.match.kits[client.match.players[client.slot].body.kind];
  bool usable = admit(input) && input.weapon < kit.character.weapons.size();
  if constexpr (PartsOf<Game>::extended) usable = usable && !validate(input.own);
  return usable;
}

template <class Game, class Size, class World>
void play_client(ClientState<Game, Size>& client, const NetConfig<Game, Size>& config,
                 typename PartsOf<Game>::Input input, Predictor<Game, Size, World>& predictor,
                 ClientOutput<Game, Size>& out) {
  auto& prediction = client.prediction;
  if (!admit_command(input, client, config)) {
    out.faults.bad_input = true;
    const auto& player = client.match.players[client.slot];
    input = {idle_input(player.character, config.match.kits[player.body.kind].character)};
  }
  prediction.held.gather(input, out.faults);
  prediction.view = next_view(client, config);

  const std::int32_t rate = config.match.tick_rate;
  const std::int64_t goal =
      client.wire.serial + client.wire.up.get(rate) + config.net.input_buffer + 1;
  const std::int64_t room =
      prediction.base.tick + static_cast<std::int64_t>(most_ticks_predicted) - client.match.tick;
  const std::int64_t due = goal - client.match.tick;
  Pace pace = pace_for(std::min<std::int64_t>(due, room), client.wire.serial,
                       !prediction.has_commanded, rate);
  if (room <= 0) pace = {};
  for (std::int64_t i = 0; i < pace.skipped; ++i) predictor.predict();
  for (std::int64_t left = pace.commanded; left > 0; --left)
    predictor.command(prediction.held.take(input, left));
  out.ticks = pace.skipped + pace.commanded;

  const bool eased = room > 0 && pace.skipped == 0 && due >= -WorstDelay::slack(rate);
  ease_display(prediction, config, eased ? pace.commanded - 1 : 0, out);
  show_others(client, config, out);
  out.health = client.wire.newest.health;
  out.packet = commands_packet(client, config, pace.commanded);
  out.faults.out_of_capacity |=
      out.packet.size() == 0 || std::exchange(client.wire.events_lost, false);
}

}  // namespace aimstep::detail
