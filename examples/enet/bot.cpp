// A client over ENet, which strafes and fires at whoever is nearest.
#include <aimstep/interop/fmt.hpp>
#include <aimstep/net/client.hpp>
#include <cstdio>
#include <random>

#include "game.hpp"
#include "host.hpp"

namespace {

struct Bot {
  aimstep::Level level;
  aimstep::NetConfig<> config;
  aimstep::ClientState<> client;
  aimstep::ClientOutput<> out;

  aimstep::CharacterInput<> decide() const {
    const aimstep::CharacterOutput<>& self = out.self.character;
    aimstep::CharacterInput<> input;
    input.move.x = client.match.tick % 120 < 60 ? 0.5 : -0.5;
    aimstep::Real<float> nearest = 100;
    for (const aimstep::SeenBody<>& other : out.others) {
      if (distance(other.position, self.walk.position) >= nearest) continue;
      nearest = distance(other.position, self.walk.position);
      input.aim_at = {true, other.id};
    }
    input.aim = input.aim_at.active;
    input.fire = self.aim.ready && client.match.tick % 20 == 0;
    input.reload = self.firing.ammunition.rounds == 0;
    return input;
  }

  void tick(game::Transport& transport) {
    const auto hear = [&](std::uint64_t /*peer*/, const std::uint8_t* data, std::size_t size) {
      receive(client, config, data, size);
    };
    transport.poll(hear, [&](std::uint64_t /*peer*/) { disconnect(client); });
    step(client, config, decide(), level, out);
    transport.send(out.packet);

    for (const aimstep::MatchEvent<>& event : out.confirmed) {
      if (event.kind != aimstep::MatchEventKind::damage) continue;
      const bool ours = event.attacker == aimstep::player_id(client.slot);
      fmt::print("tick {}: {} in zone {}\n", event.tick, ours ? "hit" : "was hit", event.zone);
    }
    std::fflush(stdout);
  }
};

}  // namespace

int main(int argc, char** argv) {
  const auto port = argc == 4 ? game::whole_number(argv[2], 65535) : std::nullopt;
  const auto seconds = argc == 4 ? game::whole_number(argv[3], 1'000'000) : std::nullopt;
  if (!port || !seconds) {
    std::fputs("usage: aimstep_enet_bot LEVEL PORT SECONDS\n", stderr);
    return 2;
  }
  static Bot bot;
  if (!game::load(argv[1], bot.level, bot.config)) return 2;
  game::Transport transport(0, 1);
  if (!transport) {
    std::fputs("cannot open a socket\n", stderr);
    return 1;
  }
  transport.call(static_cast<std::uint16_t>(*port));
  connect(bot.client, std::random_device()());
  game::Ticker ticker(bot.config.match.tick_rate, *seconds);
  while (bot.client.status != aimstep::ClientStatus::ended && ticker.wait()) bot.tick(transport);

  disconnect(bot.client);
  do {
    bot.tick(transport);
    ticker.wait();
  } while (bot.out.packet.size() > 0);
  fmt::print("{}: {} corrections in {} packets\n", name_of(bot.client.end), bot.client.corrections,
             bot.client.received[aimstep::PacketFate::accepted]);
  return bot.client.end == aimstep::NetEnd::left ? 0 : 1;
}
