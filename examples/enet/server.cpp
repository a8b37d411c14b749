// A dedicated server over ENet, on 127.0.0.1. Players start round the level's origin.
#include <aimstep/interop/fmt.hpp>
#include <aimstep/net/server.hpp>
#include <cstdio>

#include "game.hpp"
#include "host.hpp"

namespace {

aimstep::PlayerEntry<> entry_for(std::uint64_t peer) {
  const aimstep::Real<float> around = 2.4 * static_cast<double>(peer % 100);
  aimstep::PlayerEntry<> entry{{direction_of(around, 0) * 3 + aimstep::Vec3<>::up(), around}};
  entry.invulnerable = true;  // so that the bots go on until they are stopped
  return entry;
}

struct Server {
  aimstep::Level level;
  aimstep::NetConfig<> config;
  aimstep::ServerState<> server;
  aimstep::MatchInput<> input;
  aimstep::ServerOutput<> out;

  void tick(game::Transport& transport) {
    const auto hear = [&](std::uint64_t peer, const std::uint8_t* data, std::size_t size) {
      if (receive(server, config, peer, data, size) == aimstep::PacketFate::asks_to_join)
        seat(server, join(server.match, config.match, entry_for(peer)));
    };
    transport.poll(hear, [&](std::uint64_t peer) {
      if (const auto slot = slot_of(server, peer)) dismiss(server, config, *slot);
    });
    step(server, config, input, level, out);
    for (const aimstep::NetPacket& packet : out.packets) transport.send(packet);

    for (const aimstep::NetDeparture& gone : out.departures) {
      fmt::print("peer {} {}: {} commands missed, {} rewinds limited\n", gone.seat.peer,
                 name_of(gone.end), gone.seat.missed_commands, gone.seat.limited_rewinds);
    }
  }
};

}  // namespace

int main(int argc, char** argv) {
  const auto port = argc == 4 ? game::whole_number(argv[2], 65535) : std::nullopt;
  const auto seconds = argc == 4 ? game::whole_number(argv[3], 1'000'000) : std::nullopt;
  if (!port || !seconds) {
    std::fputs("usage: aimstep_enet_server LEVEL PORT SECONDS\nPort 0 takes any.\n", stderr);
    return 2;
  }
  static Server host;
  if (!game::load(argv[1], host.level, host.config)) return 2;
  game::Transport transport(static_cast<std::uint16_t>(*port), 2 * host.server.seats.size());
  if (!transport) {
    fmt::print(stderr, "cannot listen on port {}\n", *port);
    return 1;
  }
  fmt::print("listening on port {}\n", transport.port());
  for (game::Ticker ticker(host.config.match.tick_rate, *seconds); ticker.wait();) {
    host.tick(transport);
    std::fflush(stdout);
  }
  for (std::size_t slot = 0; slot < host.server.seats.size(); ++slot)
    dismiss(host.server, host.config, slot);
  host.tick(transport);
  return 0;
}
