// Joining, leaving and timing out.
#include "net/small_lan.hpp"

namespace aimstep::test::session {

TEST_CASE("the handshake says what differs", "[net]") {
  const auto lan = Pair::prepared();
  const auto other = std::make_unique<NetConfig<>>();
  const auto refusal = [&](const auto& change) {
    *other = lan->config;
    Peer& peer = lan->add();
    peer.config = other.get();
    change(peer);
    lan->run(6);
    CHECK((peer.client.status == ClientStatus::ended && lan->server.match.players.empty()));
    return std::pair{peer.client.end, peer.client.servers_value};
  };
  const auto says = [](std::uint64_t wire, std::uint32_t simulation) {
    return [=](Peer& peer) {
      peer.tamper = [=, &peer](NetPacket& packet) {
        packet = make_packet(0, detail::PacketKind::hello, 0, [&](detail::BitWriter& bits) {
          bits.put(wire, 16);
          bits.put(peer.client.wire.session, 64);
          put_fields(bits, detail::Hello{0, simulation});
        });
      };
    };
  };
  lan->config.level = 77;
  CHECK(refusal([&](Peer&) { other->level = 78; }) ==
        std::pair{NetEnd::other_level, std::uint64_t{77}});
  CHECK(refusal([&](Peer&) { other->match.kits[0].character.weapons[1].fire.rpm += 1; }).first ==
        NetEnd::other_configuration);
  CHECK(refusal([&](Peer&) { other->net.snapshot_rate = 10; }).first ==
        NetEnd::other_configuration);
  CHECK(refusal(says(wire_version, 1)) ==
        std::pair{NetEnd::other_simulation_version, std::uint64_t{simulation_version}});
  CHECK(refusal(says(wire_version + 1, simulation_version)) ==
        std::pair{NetEnd::other_wire_version, std::uint64_t{wire_version}});

  *other = lan->config;
  other->net.interpolation_delay = 0.2;  // which is each client's own choice
  Peer& welcome = lan->add();
  welcome.config = other.get();
  lan->run(8);
  CHECK(welcome.client.status == ClientStatus::playing);
}

TEST_CASE("a full server turns a client away", "[net]") {
  const auto lan = Pair::prepared();
  while (const MatchAdmission bot = join(lan->server.match, lan->config.match))
    lan->server.match.players[bot.slot].waiting = true;
  const Peer& late = lan->add();
  lan->run(6);
  CHECK(late.client.end == NetEnd::full);
}

TEST_CASE("one who joins late is sent the world, in pieces of at most 1,200 bytes", "[net]") {
  const auto lan = Pair::prepared();
  MatchState<>& match = lan->server.match;
  lan->config.match.target_kinds = {{presets::soldier_health<float>()}};
  const EntityId barrel = add_target(match, lan->config.match, {{3, 9, 1}, 0, 1}).id;
  const EntityId bot = join(match, lan->config.match, {{{-3, 9, 0}}}).id;
  for (std::uint32_t i = 0; i < 16; ++i) {
    match.movers.place(lan->add_box({}, {0.3, 0.7, 0.9}), {{20, i * 3.3, 1}, {}}, {0.1, 0, 0});
    Interactable<> lever{i + 50};
    for (std::uint32_t n = 0; n < 8; ++n) (void)lever.steps.push_back({~n, 1U << 30U, 0.3});
    REQUIRE_FALSE(match.shared.interactables.add(lever));
  }
  lan->run(3);
  match.tick += 5'000'000;  // two days on
  Peer& late = lan->add();
  late.down_config.jitter = 0.03;  // so that the pieces come in any order
  lan->run(16);
  CHECK(lan->largest_packet == 1200);
  CHECK((late.client.status == ClientStatus::playing && late.client.corrections == 0));
  CHECK_FALSE(first_difference(late.client.match.shared.interactables, match.shared.interactables));
  const auto ahead = static_cast<double>(late.client.match.tick - match.tick);
  CHECK(gap(late.client.match.movers.get(15).shape.position.x,
            match.movers.get(15).shape.position.x + 0.1 * ahead / 30) < 1e-4);
  REQUIRE(late.out.others.size() == 2);
  CHECK((late.out.others[0].id == bot && late.out.others[1].id == barrel));
  CHECK(angle_between(late.out.others[1].rotation, yaw_rotation(Real<float>(1))) < 1e-3);
  CHECK_FALSE(lan->faults);
}

TEST_CASE("a client leaves, is dismissed or times out, and its slot is free again", "[net]") {
  for (const NetEnd end : {NetEnd::left, NetEnd::dismissed, NetEnd::timed_out}) {
    CAPTURE(name_of(end));
    Pair pair;
    Lan<>& lan = *pair.lan;
    if (end == NetEnd::left) disconnect(pair.red.client);
    if (end == NetEnd::dismissed) CHECK(dismiss(lan.server, lan.config, 0));
    if (end == NetEnd::timed_out) {
      pair.red.set_loss(1);
      lan.run(28);
      CHECK(lan.departures.empty());
    }
    lan.run(14);
    REQUIRE(lan.departures.size() == 1);
    CHECK((lan.departures[0].end == end && lan.departures[0].slot == 0));
    CHECK((pair.red.client.status == ClientStatus::ended && pair.red.client.end == end));
    CHECK((!lan.server.match.players[0].joined && pair.blue.out.others.empty()));

    const NetPacket late_copy = hello_packet(1000, detail::hello_of(lan.config, 0));
    CHECK(lan.deliver(pair.red, late_copy) == PacketFate::repeated);
    pair.red.set_loss(0);
    connect(pair.red.client, 2000);
    lan.run(14);
    CHECK((pair.red.client.status == ClientStatus::playing && slot_of(lan.server, 0) == 0U));
    CHECK((pair.blue.out.others.size() == 1 && pair.blue.client.corrections == 0));
  }
}

TEST_CASE("rules that reach back beyond the history are refused", "[net]") {
  const auto config = std::make_unique<NetConfig<>>();
  config->net.snapshot_rate = 60;
  CHECK_FALSE(validate(*config));
  config->net.max_rewind = 0.52;
  REQUIRE(validate(*config));
  CHECK(validate(*config)->field.view() == "net.max_rewind");
}

}  // namespace aimstep::test::session
