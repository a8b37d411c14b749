#include <deque>

#include "aimstep/interop/c_net.h"
#include "c_api/match_session.hpp"

namespace aimstep::test::c_net {

/// A packet takes three ticks each way.
struct CClient {
  aimstep_client* handle = nullptr;
  aimstep_input input = blank<aimstep_input>();
  aimstep_client_output out = blank<aimstep_client_output>();
  std::deque<std::vector<aimstep_packet>> up{3};
  std::deque<std::vector<aimstep_packet>> down{3};
  int hits_seen = 0;
  int hits_confirmed = 0;

  explicit CClient(const CMatch& like) {
    like.must(aimstep_client_create(like.handle, 5, &handle));
  }
  CClient(const CClient&) = delete;
  CClient& operator=(const CClient&) = delete;
  ~CClient() { aimstep_client_destroy(handle); }

  template <class Struct, class Function, class... Arguments>
  Struct get(Function function, Arguments... arguments) const {
    auto value = blank<Struct>();
    REQUIRE(function(handle, arguments..., &value) == AIMSTEP_OK);
    return value;
  }

  static std::vector<aimstep_packet> arrivals(std::deque<std::vector<aimstep_packet>>& link) {
    std::vector<aimstep_packet> due = link.front();
    link.pop_front();
    link.emplace_back();
    return due;
  }

  void step() {
    std::uint32_t fate = 0;
    for (const aimstep_packet& packet : arrivals(down))
      REQUIRE(aimstep_client_receive(handle, packet.bytes, packet.byte_count, &fate) == AIMSTEP_OK);
    const auto packet = get<aimstep_packet>(aimstep_client_step, &input, &out);
    if (packet.byte_count > 0) up.back().push_back(packet);
    for (std::uint32_t i = 0; i < out.event_count; ++i) {
      const auto event = get<aimstep_event>(aimstep_client_get_event, i);
      hits_seen += event.kind == AIMSTEP_EVENT_HIT && event.root >= aimstep_player_id(0) ? 1 : 0;
    }
    for (std::uint32_t i = 0; i < out.confirmed_count; ++i) {
      const auto event = get<aimstep_match_event>(aimstep_client_get_confirmed, i);
      hits_confirmed += event.kind == AIMSTEP_MATCH_EVENT_DAMAGE && event.weapon == 0 ? 1 : 0;
    }
  }
};

struct CServer : CMatch {
  std::vector<aimstep_departure> departures;

  CServer() : CMatch(3, aimstep_server_create) {}

  void play(CClient& client, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      const std::vector<aimstep_packet> came = CClient::arrivals(client.up);
      client.step();
      for (const aimstep_packet& packet : came) {
        std::uint32_t fate = 0;
        must(aimstep_server_receive(handle, 42, packet.bytes, packet.byte_count, &fate));
        if (fate == AIMSTEP_PACKET_ASKS_TO_JOIN)
          must(aimstep_server_seat(handle, join({0, 0, 0.3F})));
      }
      run();
      const auto served = get<aimstep_server_output>(aimstep_server_get_output);
      for (std::uint32_t i = 0; i < served.packet_count; ++i)
        client.down.back().push_back(get<aimstep_packet>(aimstep_server_get_packet, i));
      for (std::uint32_t i = 0; i < served.departure_count; ++i)
        departures.push_back(get<aimstep_departure>(aimstep_server_get_departure, i));
    }
  }
};

/// It starts to rise at tick 30, which a snapshot could not foretell.
aimstep_placement lift_at(std::int64_t tick) {
  const float speed = tick >= 30 ? 0.25F : 0;
  return {sizeof(aimstep_placement),
          9,
          {0, 0, speed * static_cast<float>(tick - 29) / 60},
          {},
          {0, 0, speed},
          {}};
}

TEST_CASE("C: a client on a lift is not corrected, and its hits are confirmed and recorded",
          "[c_api]") {
  CServer server;
  const aimstep_level_shape lift = c_box({}, {1, 1, 0.1F}, 9);
  server.must(aimstep_match_add_mover(server.handle, &lift));
  const std::uint32_t bot = server.join({-2, 8, 0});
  server.must(aimstep_match_set_state(server.handle, "players[0].body.invulnerable", 1));
  server.inputs[bot] = blank<aimstep_input>();
  server.inputs[bot].move.x = 0.4F;
  server.must(aimstep_match_set_recording(server.handle, AIMSTEP_RECORDING_RUN));
  CClient client(CMatch{});
  const auto place = [](void*, std::int64_t tick, aimstep_placement* placed, std::uint32_t) {
    placed[0] = lift_at(tick);
    return 1U;
  };
  REQUIRE(aimstep_client_set_placer(client.handle, place, nullptr) == AIMSTEP_OK);
  client.input.aim_at = 1;
  client.input.aim_at_entity = bot;
  for (std::int64_t tick = 0; tick < 120; ++tick) {
    client.input.buttons = AIMSTEP_BUTTON_AIM | (tick > 70 && tick < 100 ? AIMSTEP_BUTTON_FIRE : 0);
    const aimstep_placement placed = lift_at(tick);
    server.must(aimstep_match_place(server.handle, &placed));
    server.play(client, 1);
  }
  CHECK((client.out.status == AIMSTEP_CLIENT_PLAYING && client.out.corrections == 0));
  CHECK((client.hits_seen > 0 && client.hits_confirmed == client.hits_seen));
  CHECK((client.out.health == 125 && client.out.faults == 0 && server.faults == 0));
  CHECK(client.get<aimstep_output>(aimstep_client_get_player).feet.z > 0.4F);
  CHECK(client.get<aimstep_ammunition>(aimstep_client_get_ammunition, 0U).rounds < 45);
  const auto seen = client.get<aimstep_seen_body>(aimstep_client_get_other, 0U);
  CHECK((seen.id == bot && seen.position.x < server.body(bot).position.x && seen.head.z > 1.6F));
  const auto seat = server.get<aimstep_seat>(aimstep_server_get_seat, client.out.id);
  CHECK((seat.peer == 42 && seat.rewind > 6 && seat.missed_commands == 0));

  std::uint32_t size = 0;
  server.must(aimstep_match_get_recording_size(server.handle, &size));
  std::vector<std::uint8_t> file(size);
  server.must(aimstep_match_save_recording(server.handle, file.data(), size, &size));
  std::uint64_t hash = 0;
  server.must(aimstep_match_get_hash(server.handle, &hash));
  CHECK(CMatch()
            .get<aimstep_replay_result>(aimstep_match_replay, file.data(), size, nullptr, nullptr)
            .hash == hash);

  CHECK(aimstep_match_set_number(server.handle, "rules.friendly_fire", 1) == AIMSTEP_BUSY);
  CHECK(aimstep_match_copy(server.handle, CMatch().handle) == AIMSTEP_BUSY);
  REQUIRE(aimstep_client_disconnect(client.handle) == AIMSTEP_OK);
  server.play(client, 5);
  REQUIRE(server.departures.size() == 1);
  CHECK((server.departures[0].id == client.out.id && server.departures[0].end == AIMSTEP_END_LEFT));
  server.set("rules.friendly_fire", 1);
}

TEST_CASE("C: a client is told why it is refused or dismissed, and a caller what is wrong",
          "[c_api]") {
  CServer server;
  CMatch like;
  like.must(aimstep_match_set_world_id(like.handle, 8));
  CClient stranger(like);
  server.play(stranger, 8);
  CHECK(std::string(aimstep_end_name(stranger.out.end)) == "other_level");

  CClient guest(server);
  server.play(guest, 12);
  CHECK(aimstep_server_seat(server.handle, guest.out.id) == AIMSTEP_BAD_VALUE);
  CHECK(aimstep_server_seat(server.handle, server.join({5, 0, 0})) == AIMSTEP_OUT_OF_RANGE);
  server.must(aimstep_server_dismiss(server.handle, guest.out.id));
  server.play(guest, 5);
  CHECK((guest.out.status == AIMSTEP_CLIENT_ENDED && guest.out.end == AIMSTEP_END_DISMISSED));

  CHECK(aimstep_server_turn_away(like.handle, AIMSTEP_END_FULL) == AIMSTEP_UNSUPPORTED);
  CHECK(aimstep_match_set_net_rule(like.handle, "rewind", 1) == AIMSTEP_UNKNOWN_NAME);
  CHECK(aimstep_match_set_net_rule(like.handle, "max_rewind", 2) == AIMSTEP_BAD_VALUE);
  CHECK(like.error() == "max_rewind must be at most 1");
  auto body = blank<aimstep_seen_body>();
  CHECK(aimstep_client_get_other(guest.handle, 0, &body) == AIMSTEP_OUT_OF_RANGE);
  CHECK(aimstep_client_step(guest.handle, &guest.input, &guest.out, nullptr) ==
        AIMSTEP_NULL_ARGUMENT);
}

}  // namespace aimstep::test::c_net
