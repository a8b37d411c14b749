// An input is a packet without its check, which is added here: otherwise that would refuse every
// mutation. Each run starts from the same moment of a game.
#include <cstring>

#include "fuzz/readers.hpp"
#include "support/lan.hpp"

namespace aimstep::fuzz {
namespace {

using Size = MatchSize<3, 2, 16, 16, 2, 2, 1, 64>;
using Server = ServerState<float, Size>;
using Client = ClientState<float, Size>;

struct Moment {
  test::Lan<float, Size> lan;
  Server server;
  Client client;
  Seeds to_server;
  Seeds to_client;

  Moment() {
    lan.config.match.target_kinds = {{presets::soldier_health<float>()}};
    add_target(lan.server.match, lan.config.match, {{1, 9, 1}, 0, 0, {0.5, 0, 0}});
    lan.server.match.movers.place(lan.add_box({0, 0, 0.1}, {1, 1, 0.1}), {}, {}, {0, 0, 1});
    auto& red = lan.add({{{0, 0, 0.2}}});
    lan.add({{{0, 4, 0}}, 0, 0, true}).input.stance = StanceRequest::prone;
    red.input.aim = red.input.fire = true;
    red.input.aim_at = {true, player_id(1)};
    lan.run(60);
    server = lan.server;
    client = red.client;

    red.set_loss(1);  // so that these all follow from that moment
    lan.input.players[0].modifiers.speed_scale = 0.5;
    for (int tick = 0; tick < 12; ++tick) {
      lan.run();
      if (tick < 3) keep(to_server, red.out.packet);
      if (!lan.out.packets.empty()) keep(to_client, lan.out.packets[0]);
    }
    keep(to_server, detail::hello_packet(5, detail::hello_of(lan.config, 0)));
    keep(to_server, detail::goodbye_packet(0, 0, {NetEnd::left}));
    keep(to_client, detail::goodbye_packet(0, 0, {NetEnd::other_level, 9}));
  }

  static void keep(Seeds& seeds, const NetPacket& packet) {
    seeds.emplace_back(packet.data(), packet.data() + packet.size() - detail::check_size);
  }
};

Moment& moment() {
  static Moment once;
  return once;
}

NetPacket sealed(std::string_view input, std::uint64_t session) {
  const auto kind = static_cast<detail::PacketKind>(input.empty() ? 0 : input[0]);
  return detail::make_packet(0, kind, kind == detail::PacketKind::hello ? 0 : session,
                             [&](detail::BitWriter& bits) {
                               for (std::size_t i = 1; i < input.size(); ++i)
                                 bits.put(static_cast<std::uint8_t>(input[i]), 8);
                             });
}

/// True if it was dropped.
template <class State>
bool check_dropped(PacketFate fate, State& state, const State& before) {
  if (fate < PacketFate::malformed) return false;
  require(state.received[fate] == before.received[fate] + 1, "a dropped packet is counted");
  state.received = before.received;
  // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): it began as a copy of the same bytes
  require(std::memcmp(&state, &before, sizeof state) == 0, "a dropped packet changes nothing");
  return true;
}

}  // namespace

Seeds to_server_seeds() {
  return moment().to_server;
}

void read_at_server(std::string_view input) {
  Moment& start = moment();
  auto& lan = start.lan;
  std::memcpy(&lan.server, &start.server, sizeof lan.server);
  const NetPacket packet = sealed(input, start.client.wire.session);
  const std::uint64_t peer = packet.size() > 0 && packet.bytes[0] == 0 ? 2 : 0;
  const PacketFate fate = receive(lan.server, lan.config, peer, packet.data(), packet.size());
  if (check_dropped(fate, lan.server, start.server)) return;
  if (fate == PacketFate::asks_to_join) seat(lan.server, join(lan.server.match, lan.config.match));

  for (int tick = 0; tick < 4; ++tick) {
    step(lan.server, lan.config, lan.input, lan.level, lan.out);
    require(!lan.out.faults, "no packet causes a fault");
    require(lan.server.seats[0].rewind <= 30, "no packet rewinds beyond the cap");
  }
  const MatchPlayer<>& sender = lan.server.match.players[0];
  require(!sender.joined ||
              distance(sender.body.position, start.server.match.players[0].body.position) < 1,
          "no packet teleports");
}

Seeds to_client_seeds() {
  return moment().to_client;
}

void read_at_client(std::string_view input) {
  Moment& start = moment();
  auto& red = *start.lan.peers[0];
  std::memcpy(&red.client, &start.client, sizeof red.client);
  const NetPacket packet = sealed(input, start.client.wire.session);
  const PacketFate fate = receive(red.client, start.lan.config, packet.data(), packet.size());
  if (check_dropped(fate, red.client, start.client)) return;
  for (int tick = 0; tick < 2; ++tick) {
    step(red.client, start.lan.config, red.input, start.lan.level, red.out);
    for (SeenBody<> body : red.out.others) require(admit(body), "what is seen is finite");
  }
}

}  // namespace aimstep::fuzz
