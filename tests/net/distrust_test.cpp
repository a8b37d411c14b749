// What a client that lies can and cannot do.
#include <cstring>

#include "net/small_lan.hpp"

namespace aimstep::test::distrust {

using detail::Commands;
using detail::PacketKind;

/// It rewrites the commands in each packet, and seals that again.
template <class Change>
void forge(Peer& peer, const Change& change) {
  peer.tamper = [&peer, change](NetPacket& packet) {
    Commands<float> sent;
    REQUIRE(sent.get(detail::Datagram{packet.data(), packet.size()}.bits()));
    change(sent);
    packet = make_packet(0, PacketKind::commands, peer.client.wire.session,
                         [&](detail::BitWriter& bits) { sent.put(bits); });
  };
}

TEST_CASE("a client's effects reach neither its own prediction nor the server", "[net]") {
  Pair honest;
  Pair greedy;
  honest.red.input.move.y = greedy.red.input.move.y = 1;
  CharacterInput<>& wish = greedy.red.input;
  wish.teleport = true;
  wish.teleport_to = {50, 50, 0};
  wish.impulse = {9, 0, 9};
  wish.modifiers.speed_scale = 5;
  wish.scripted = {true, {30, 0, 0}};
  wish.refill = 1;
  honest.lan->run(15);
  greedy.lan->run(15);
  CHECK(state_hash(greedy.lan->server.match) == state_hash(honest.lan->server.match));
  CHECK(greedy.lan->player(greedy.red).body.position.y > 0.3);
  CHECK(greedy.red.client.corrections == 0);
}

TEST_CASE("a client that sends commands twice as fast moves no faster", "[net]") {
  Pair honest;
  Pair hasty;
  honest.red.input.move.x = hasty.red.input.move.x = 1;
  hasty.red.steps = 2;
  forge(hasty.red, [](Commands<float>& sent) {
    for (auto& command : sent.newest_first) command.wire.move = {254, 254};
  });
  honest.lan->run(30);
  hasty.lan->run(30);
  const Real<float> walked = length(honest.lan->player(honest.red).body.position);
  CHECK(walked > 1);
  CHECK(length(hasty.lan->player(hasty.red).body.position) <= walked + 1e-3);
}

TEST_CASE("a client cannot rewind beyond the cap, nor go back to an earlier view", "[net]") {
  Pair pair;
  pair.lan->config.net.max_rewind = 0.4;
  pair.lan->run(12);
  CHECK(pair.lan->seat_of(pair.red).limited_rewinds == 0);
  forge(pair.red, [](Commands<float>& sent) {
    for (auto& command : sent.newest_first) command.wire.view = {1023, 7, 7};
  });
  std::int64_t seen = 0;
  for (int tick = 0; tick < 20; ++tick) {
    pair.lan->run();
    const detail::FrameSpan& view = pair.lan->server.wire.sessions[0].view;
    const std::int64_t now = pair.lan->server.match.tick - 1;
    CHECK((view.tick >= seen && now - view.from * 2 <= 12));
    seen = view.tick;
  }
  CHECK(pair.lan->seat_of(pair.red).limited_rewinds > 10);
}

TEST_CASE("a weapon that its kit lacks leaves a player idle, and is no fault", "[net]") {
  Pair pair;
  pair.red.input.move.y = 1;
  forge(pair.red, [](Commands<float>& sent) {
    for (auto& command : sent.newest_first) command.wire.buttons.weapon = 9;
  });
  pair.lan->run(12);
  CHECK(length(flat(pair.lan->player(pair.red).body.position)) == 0);
  CHECK_FALSE(pair.lan->faults);
}

TEST_CASE("bad, repeated and reordered packets are counted, and change nothing", "[net]") {
  Pair pair;
  Lan<>& lan = *pair.lan;
  pair.red.input.fire = true;
  const NetPacket old = pair.red.out.packet;
  const NetPacket old_snapshot = lan.out.packets[0];
  lan.run(4);
  const NetPacket fresh = pair.red.out.packet;
  const NetPacket snapshot = lan.out.packets[0];

  const auto check_drops = [](auto& state, const auto& give, const NetPacket& sound,
                              const NetPacket& earlier, const NetPacket& anothers) {
    using State = std::decay_t<decltype(state)>;
    std::vector<std::uint8_t> before(sizeof(State));
    const auto drops = [&](PacketFate fate, const std::vector<NetPacket>& packets) {
      const PacketCounts counts = state.received;
      std::memcpy(before.data(), &state, sizeof(State));
      for (const NetPacket& packet : packets) CHECK(give(packet) == fate);
      CHECK(state.received[fate] == counts[fate] + packets.size());
      state.received = counts;
      CHECK(std::memcmp(before.data(), static_cast<const void*>(&state), sizeof(State)) == 0);
    };
    std::vector<NetPacket> damaged{anothers};
    for (std::size_t i = 0; i < sound.size(); ++i) {
      damaged.emplace_back(sound).bytes.resize(i);
      damaged.emplace_back(sound).bytes[i] ^= static_cast<std::uint8_t>(1U << i % 8);
    }
    drops(PacketFate::malformed, damaged);
    CHECK(give(sound) == PacketFate::accepted);
    drops(PacketFate::repeated, {sound});
    drops(PacketFate::reordered, {earlier});
  };
  check_drops(
      lan.server, [&](const NetPacket& packet) { return lan.deliver(pair.red, packet); }, fresh,
      old, pair.blue.out.packet);
  check_drops(
      pair.red.client,
      [&](const NetPacket& packet) {
        return receive(pair.red.client, lan.config, packet.data(), packet.size());
      },
      snapshot, old_snapshot, lan.out.packets[1]);
  CHECK(receive(lan.server, lan.config, 9, fresh.data(), fresh.size()) == PacketFate::unexpected);
  CHECK(receive(lan.server, lan.config, 0, nullptr, 40) == PacketFate::malformed);
}

TEST_CASE("a client cannot acknowledge what it was never sent", "[net]") {
  for (const auto field : {&detail::CommandsHead::frame, &detail::CommandsHead::events}) {
    Pair pair;
    forge(pair.red, [=](Commands<float>& sent) { sent.head.*field += 50; });
    pair.lan->run(5);
    CHECK(pair.lan->server.received[PacketFate::malformed] == 3);
  }
}

}  // namespace aimstep::test::distrust
