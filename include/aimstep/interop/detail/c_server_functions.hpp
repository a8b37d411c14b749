// The C functions of a match that serves.
#pragma once

#ifdef AIMSTEP_IMPLEMENTATION

#include "aimstep/interop/detail/c_fields.hpp"
#include "aimstep/interop/detail/c_net_values.hpp"
#include "aimstep/net/server.hpp"

// NOLINTBEGIN(misc-definitions-in-headers): only one source file sees them
namespace aimstep::detail::c_api {

struct HostServer {
  ServerState<float, HostMatch::Size> server;
  ServerOutput<float, HostMatch::Size> out;

  HostMatch::State& state() { return server.match; }
  HostMatch::Output& output() { return out.match; }

  std::uint32_t clients() const {
    const auto& seats = server.seats;
    return static_cast<std::uint32_t>(
        std::count_if(seats.begin(), seats.end(), [](const ServerSeat& s) { return s.taken; }));
  }
};

inline void step_served(HostMatch& match) {
  HostServer& host = *match.server;
  HostMatch::Scene scene = match.scene();
  const auto world = [&](const auto& /*state*/, auto& /*orders*/) -> auto& {
    return scene;
  };
  step(host.server, match.terms, match.input, world, host.out, match.recording.recorder());
  match.output.faults = host.out.faults |= scene.faults;
  match.has_clients = host.clients() > 0;
}

/// As `call`, for `body(host)` of a match that serves.
template <class Body>
aimstep_status call_server(aimstep_match* match, std::initializer_list<Argument> arguments,
                           const Body& body) {
  return call(match, arguments, [&]() -> Outcome {
    if (match->server == nullptr)
      return {AIMSTEP_UNSUPPORTED, "this match does not serve: make it with aimstep_server_create"};
    const Outcome outcome = body(*match->server);
    match->has_clients = match->server->clients() > 0;
    return outcome;
  });
}

inline Outcome examine_request(const HostServer& host) {
  if (host.server.wire.request) return {};
  return {AIMSTEP_OUT_OF_RANGE, "nobody has asked to join"};
}

extern "C" {

AIMSTEP_API const char* aimstep_end_name(uint32_t end) {
  return name_of(to_byte<NetEnd>(end));
}

AIMSTEP_API aimstep_status aimstep_match_set_net_rule(aimstep_match* match, const char* name,
                                                      double value) {
  return call(match, {{"name", name}}, [&] {
    NetRules<> rules = match->terms.net;
    Outcome outcome = write_field(rules, name, value);
    if (!outcome.failed()) outcome = outcome_of(validate(rules));
    if (!outcome.failed()) outcome = outcome_of(rules.misfit_at(match->config.tick_rate));
    if (!outcome.failed() && rules.snapshot_rate != match->terms.net.snapshot_rate)
      outcome = match->examine_no_clients();
    if (!outcome.failed()) match->terms.net = rules;
    return outcome;
  });
}

AIMSTEP_API aimstep_status aimstep_match_set_world_id(aimstep_match* match, uint64_t id) {
  return call(match, {}, [&] {
    if (!match->has_clients) match->world_id = id;
    return match->examine_no_clients();
  });
}

AIMSTEP_API aimstep_status aimstep_server_create(uint64_t seed, aimstep_match** created) {
  const aimstep_status status = create_match<HostServer>(seed, created);
  if (status != AIMSTEP_OK) return status;
  (*created)->server = static_cast<HostServer*>((*created)->storage.get());
  (*created)->serve = step_served;
  return status;
}

AIMSTEP_API aimstep_status aimstep_server_receive(aimstep_match* server, uint64_t peer,
                                                  const void* bytes, uint32_t size,
                                                  uint32_t* fate) {
  return call_server(server, {{"bytes", bytes}, {"fate", fate}}, [&](HostServer& host) {
    const Outcome outcome = settle_terms(*server);
    if (outcome.failed()) return outcome;
    *fate =
        to_c(receive(host.server, server->terms, peer, static_cast<const uint8_t*>(bytes), size));
    return outcome;
  });
}

AIMSTEP_API aimstep_status aimstep_server_seat(aimstep_match* server, uint32_t id) {
  return call_server(server, {}, [&](HostServer& host) -> Outcome {
    if (!is_player(server->state, id)) return nobody("player", id);
    if (host.server.seats[slot_of(id)].taken)
      return {AIMSTEP_BAD_VALUE, Text("the player ") << id << " has a client already"};
    const Outcome outcome = examine_request(host);
    seat(host.server, {id, slot_of(id)});
    return outcome;
  });
}

AIMSTEP_API aimstep_status aimstep_server_turn_away(aimstep_match* server, uint32_t end) {
  return call_server(server, {}, [&](HostServer& host) -> Outcome {
    if (end != AIMSTEP_END_DISMISSED && end != AIMSTEP_END_FULL)
      return {AIMSTEP_BAD_VALUE, "end must be AIMSTEP_END_DISMISSED or AIMSTEP_END_FULL"};
    const Outcome outcome = examine_request(host);
    turn_away(host.server, to_byte<NetEnd>(end));
    return outcome;
  });
}

AIMSTEP_API aimstep_status aimstep_server_dismiss(aimstep_match* server, uint32_t id) {
  return call_server(server, {}, [&](HostServer& host) -> Outcome {
    if (!is_player(server->state, id) || !dismiss(host.server, server->terms, slot_of(id)))
      return nobody("client's player", id);
    server->forget_player(id);
    return {};
  });
}

AIMSTEP_API aimstep_status aimstep_server_get_output(aimstep_match* server,
                                                     aimstep_server_output* output) {
  return call_server(server, {wanted("output", output)}, [&](HostServer& host) {
    aimstep_server_output c{
        0, to_c(host.out.packets.size()), to_c(host.out.departures.size()), host.clients(), {}};
    std::copy_n(host.server.received.by_fate.begin(), std::size(c.received), c.received);
    return write_struct(output, c);
  });
}

AIMSTEP_API aimstep_status aimstep_server_get_packet(aimstep_match* server, uint32_t index,
                                                     aimstep_packet* packet) {
  return call_server(server, {wanted("packet", packet)}, [&](HostServer& host) {
    const auto& packets = host.out.packets;
    return index < packets.size() ? write_packet(packet, packets[index])
                                  : past_the_end("packet", index, packets.size());
  });
}

AIMSTEP_API aimstep_status aimstep_server_get_departure(aimstep_match* server, uint32_t index,
                                                        aimstep_departure* departure) {
  return call_server(server, {wanted("departure", departure)}, [&](HostServer& host) {
    const auto& departures = host.out.departures;
    if (index >= departures.size()) return past_the_end("departure", index, departures.size());
    const NetDeparture& gone = departures[index];
    return write_struct(departure, {0, player_id(gone.slot), gone.seat.peer, to_c(gone.end), 0});
  });
}

AIMSTEP_API aimstep_status aimstep_server_get_seat(aimstep_match* server, uint32_t id,
                                                   aimstep_seat* seat) {
  return call_server(server, {wanted("seat", seat)}, [&](HostServer& host) {
    if (!is_player(server->state, id)) return nobody("player", id);
    const ServerSeat& s = host.server.seats[slot_of(id)];
    return write_struct(seat, {0, to_c(s.taken), s.peer, s.rewind, s.missed_commands,
                               s.limited_rewinds, s.states_sent, s.lost_events});
  });
}
}
}  // namespace aimstep::detail::c_api
// NOLINTEND(misc-definitions-in-headers)

#endif
