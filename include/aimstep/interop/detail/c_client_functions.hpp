// The C functions of a client.
#pragma once

#ifdef AIMSTEP_IMPLEMENTATION

#include <array>

#include "aimstep/interop/detail/c_match_tick_functions.hpp"
#include "aimstep/interop/detail/c_net_values.hpp"
#include "aimstep/net/client.hpp"

// NOLINTBEGIN(misc-definitions-in-headers): only one source file sees them
struct aimstep_client : aimstep::detail::c_api::Guarded {
  using HostMatch = aimstep::detail::c_api::HostMatch;
  static constexpr const char* name = "client";

  aimstep::NetConfig<float, HostMatch::Size> config;
  aimstep::ClientState<float, HostMatch::Size> state;
  aimstep::ClientOutput<float, HostMatch::Size> out;
  aimstep_scene callbacks{};
  aimstep::detail::c_api::PlacedLevel level;
  uint32_t (*place)(void*, int64_t, aimstep_placement*, uint32_t) = nullptr;
  void* place_user = nullptr;

  bool has_player() const { return state.slot < state.match.players.size(); }
  const aimstep::MatchPlayer<>& player() const { return state.match.players[state.slot]; }
  const aimstep::MatchKit<>& kit() const { return config.match.kits[player().body.kind]; }
};

namespace aimstep::detail::c_api {

/// False if the callback threw.
inline bool ask_placer(const aimstep_client& client, std::int64_t tick,
                       MatchOrders<float, HostMatch::Size>& orders) {
  if (client.place == nullptr) return true;
  std::array<aimstep_placement, HostMatch::Size::movers> placed{};
  placed.fill(sized<aimstep_placement>());
  return completes([&] {
    const std::size_t count =
        client.place(client.place_user, tick, placed.data(), to_c(placed.size()));
    for (std::size_t i = 0; i < count && i < placed.size(); ++i)
      (void)orders.placements.push_back(placement_of(placed[i]));
  });
}

inline void step_client(aimstep_client& client, const CharacterInput<>& input) {
  const auto level_of = [&](const HostMatch::State& match) {
    return client.level.scene<HostMatch::Size::movers>(match.movers);
  };
  HostMatch::Scene scene{client.callbacks, level_of(client.state.match)};
  const auto world = [&](const HostMatch::State& match, auto& orders) -> auto& {
    scene.faults.bad_scene_answer |= !ask_placer(client, match.tick, orders);
    scene.built_in = level_of(match);
    return scene;
  };
  step(client.state, client.config, input, world, client.out);
  client.out.faults |= scene.faults;
}

inline aimstep_client_output describe_step(const aimstep_client& client) {
  const auto& state = client.state;
  const auto& out = client.out;
  aimstep_client_output c{};
  c.status = to_c(state.status);
  c.end = to_c(state.end);
  c.servers_value = state.servers_value;
  c.tick = state.match.tick - 1;
  c.view_tick = out.view_tick;
  c.corrections = state.corrections;
  std::copy_n(state.received.by_fate.begin(), std::size(c.received), c.received);
  c.ticks = static_cast<std::uint32_t>(out.ticks);
  c.corrected = to_c(out.corrected);
  c.faults = to_c(out.faults);
  c.other_count = to_c(out.others.size());
  c.event_count = to_c(out.events.size());
  c.confirmed_count = to_c(out.confirmed.size());
  c.display_offset = to_c(out.display_offset);
  c.display_turn = to_c(out.display_turn);
  if (!client.has_player()) return c;
  c.id = player_id(state.slot);
  c.health = health_left(out.health, client.kit().health);
  return c;
}

inline Outcome no_player_yet() {
  return {AIMSTEP_OUT_OF_RANGE, "it has no player yet"};
}

extern "C" {

AIMSTEP_API aimstep_status aimstep_client_create(aimstep_match* like, uint64_t session,
                                                 aimstep_client** created) {
  return call(like, {{"created", created}}, [&]() -> Outcome {
    if (Outcome outcome = settle_terms(*like); outcome.failed()) return outcome;
    auto* client = make_handle<aimstep_client>();
    if (client == nullptr) return {AIMSTEP_NO_ROOM, "out of memory"};
    client->config = like->terms;
    client->callbacks = like->callbacks;
    client->level = like->level;
    connect(client->state, session);
    *created = client;
    return {};
  });
}

AIMSTEP_API aimstep_status aimstep_client_destroy(aimstep_client* client) {
  return destroy(client);
}

AIMSTEP_API const char* aimstep_client_last_error(const aimstep_client* client) {
  return client != nullptr ? client->last_error.c_str() : "client is null";
}

AIMSTEP_API aimstep_status aimstep_client_set_placer(
    aimstep_client* client,
    uint32_t (*place)(void* user, int64_t tick, aimstep_placement* placements, uint32_t capacity),
    void* user) {
  return call(client, {}, [&] {
    client->place = place;
    client->place_user = user;
    return Outcome{};
  });
}

AIMSTEP_API aimstep_status aimstep_client_receive(aimstep_client* client, const void* bytes,
                                                  uint32_t size, uint32_t* fate) {
  return call(client, {{"bytes", bytes}, {"fate", fate}}, [&] {
    *fate = to_c(receive(client->state, client->config, static_cast<const uint8_t*>(bytes), size));
    return Outcome{};
  });
}

AIMSTEP_API aimstep_status aimstep_client_disconnect(aimstep_client* client) {
  return call(client, {}, [&] {
    disconnect(client->state);
    return Outcome{};
  });
}

AIMSTEP_API aimstep_status aimstep_client_step(aimstep_client* client, const aimstep_input* input,
                                               aimstep_client_output* output,
                                               aimstep_packet* packet) {
  return call(client, {given("input", input), wanted("output", output), wanted("packet", packet)},
              [&] {
                const aimstep_input c = read_struct(input);
                if (client->has_player()) {
                  const Outcome outcome = examine_input(c, client->kit().character, {});
                  if (outcome.failed()) return outcome;
                }
                step_client(*client, client->has_player() ? from_c(c) : CharacterInput<>{});
                write_packet(packet, client->out.packet);
                return write_struct(output, describe_step(*client));
              });
}

AIMSTEP_API aimstep_status aimstep_client_get_player(aimstep_client* client,
                                                     aimstep_output* output) {
  return call(client, {wanted("output", output)}, [&] {
    if (!client->has_player()) return no_player_yet();
    const MatchPlayerOutput<>& self = client->out.self;
    return write_struct(output, describe_player(self.stepped ? &self.character : nullptr,
                                                client->state.match, client->state.slot));
  });
}

AIMSTEP_API aimstep_status aimstep_client_get_ammunition(aimstep_client* client, uint32_t slot,
                                                         aimstep_ammunition* ammunition) {
  return call(client, {wanted("ammunition", ammunition)}, [&] {
    if (!client->has_player()) return no_player_yet();
    return write_ammunition(ammunition, client->player().character.firing, client->kit().character,
                            slot);
  });
}

AIMSTEP_API aimstep_status aimstep_client_get_event(aimstep_client* client, uint32_t index,
                                                    aimstep_event* event) {
  return call(client, {wanted("event", event)}, [&] {
    const auto& events = client->out.events;
    return index < events.size() ? write_struct(event, to_c(events[index]))
                                 : past_the_end("event", index, events.size());
  });
}

AIMSTEP_API aimstep_status aimstep_client_get_confirmed(aimstep_client* client, uint32_t index,
                                                        aimstep_match_event* event) {
  return call(client, {wanted("event", event)}, [&] {
    const auto& events = client->out.confirmed;
    if (index >= events.size()) return past_the_end("confirmed event", index, events.size());
    return write_struct(event, describe(client->state.match, client->config.match, events[index]));
  });
}

AIMSTEP_API aimstep_status aimstep_client_get_other(aimstep_client* client, uint32_t index,
                                                    aimstep_seen_body* body) {
  return call(client, {wanted("body", body)}, [&] {
    const auto& others = client->out.others;
    return index < others.size() ? write_struct(body, to_c(others[index]))
                                 : past_the_end("other body", index, others.size());
  });
}

AIMSTEP_API aimstep_status aimstep_client_get_state(aimstep_client* client, const char* path,
                                                    double* value) {
  return call(client, {{"path", path}, {"value", value}},
              [&] { return read_field(client->state.match, path, *value); });
}
}
}  // namespace aimstep::detail::c_api
// NOLINTEND(misc-definitions-in-headers)

#endif
