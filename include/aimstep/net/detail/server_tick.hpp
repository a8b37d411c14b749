// A server's tick: one command for each client, against the bodies that it saw.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "aimstep/net/detail/seen_scene.hpp"
#include "aimstep/net/detail/server_reader.hpp"

namespace aimstep::detail {

/// In place of a recorder.
struct Unrecorded {
  template <class... Arguments>
  static void step(Arguments&... arguments) {
    aimstep::step(arguments...);
  }
};

template <class Game, class Size>
void end_the_silent(ServerState<Game, Size>& server, const NetConfig<Game, Size>& config) {
  const auto& players = server.match.players;
  const std::int64_t patience = ticks_of(config.net.timeout, config.match.tick_rate);
  for (std::size_t slot = 0; slot < Size::players; ++slot) {
    if (!server.seats[slot].taken) continue;
    if (slot >= players.size() || !players[slot].joined) {
      end_session(server, config, slot, NetEnd::dismissed);
    } else if (server.match.tick - server.wire.sessions[slot].heard_at > patience) {
      end_session(server, config, slot, NetEnd::timed_out);
    }
  }
}

template <class Game, class Size>
void count_lives(ServerState<Game, Size>& server) {
  const auto& players = server.match.players;
  const auto& targets = server.match.targets;
  for (std::size_t i = 0; i < Size::players; ++i) {
    const bool present = i < players.size() && players[i].body.present;
    server.wire.player_lives[i].see(present, present ? players[i].character.seed : 0);
  }
  for (std::size_t i = 0; i < server.wire.target_lives.size(); ++i) {
    const bool present = i < targets.size() && targets[i].body.present;
    server.wire.target_lives[i].see(present, present ? targets[i].body.kind : 0);
  }
}

/// It has no frame that is older than the cap, and never goes back in time.
template <class Game, class Size>
FrameSpan allowed_view(const FrameSpan& asked, std::int64_t now, std::int64_t last_seen,
                       const NetConfig<Game, Size>& config) {
  const std::int64_t interval = config.snapshot_interval();
  const std::int64_t oldest = now - ticks_of(config.net.max_rewind, config.match.tick_rate);
  if (asked.tick >= last_seen && asked.from * interval >= oldest) return asked;
  const std::int64_t within_cap = std::min<std::int64_t>(oldest + interval - 1, now);
  return span_around(std::max<std::int64_t>({asked.tick, last_seen, within_cap}), interval);
}

/// The command that came for this tick. Without one the last is repeated, with no more look, and
/// after `hold` there is none.
template <class Game, class Size>
const NetCommand<Game>* take_command(Session<Game>& session, ServerSeat& seat, std::int64_t now,
                                     const NetConfig<Game, Size>& config) {
  const NetCommand<Game>* came = session.commands.find(now);
  if (came != nullptr) {
    session.last = *came;
    session.repeats = 0;
  } else if (session.last) {
    session.last->wire.view = {session.last->wire.view.behind};
    ++session.repeats;
    ++seat.missed_commands;
  } else {
    return nullptr;
  }
  const FrameSpan asked = span_of(session.last->wire.view, now, config.snapshot_interval());
  session.view = allowed_view(asked, now, session.seen_tick, config);
  if (came != nullptr) session.seen_tick = session.view.tick;
  if (session.view.tick != asked.tick || session.view.from != asked.from) ++seat.limited_rewinds;
  seat.rewind = now - session.view.tick;
  const bool held = session.repeats <= ticks_of(config.net.hold, config.match.tick_rate);
  return held ? &*session.last : nullptr;
}

/// Effects that a client could not be sent are not remembered, so it does not predict them.
template <class T>
void remember_effects(Controls<T>& controls, const CharacterInput<T>& input) {
  const CharacterInput<T> lasting = lasting_effects(input);
  if (same_bits(lasting, controls.effects)) return;
  const bool sendable = !first_problem(FieldNode::of(lasting), stored_leaf_problem);
  controls.effects = sendable ? lasting : CharacterInput<T>{};
}

template <class Game, class Size>
void gather_input(ServerState<Game, Size>& server, const NetConfig<Game, Size>& config,
                  const typename MatchParts<Game, Size>::Input& games,
                  typename MatchParts<Game, Size>::Input& input) {
  input.orders = games.orders;
  if constexpr (PartsOf<Game>::extended) input.own = games.own;
  for (std::size_t slot = 0; slot < server.match.players.size(); ++slot) {
    input.players[slot] = games.players[slot];
    if (!server.seats[slot].taken) continue;
    Session<Game>& session = server.wire.sessions[slot];
    remember_effects(session.controls, games.players[slot]);
    give_command(server.match, config, slot,
                 take_command(session, server.seats[slot], server.match.tick, config),
                 session.controls.look, input);
  }
}

template <class Game, class Size, class World, class Stepper>
void step_served_match(ServerState<Game, Size>& server, const NetConfig<Game, Size>& config,
                       World& world, ServerOutput<Game, Size>& out, Stepper& stepper) {
  using T = ScalarOf<Game>;
  auto& wire = server.wire;
  const std::int64_t now = server.match.tick;  // the step counts it on before it asks anything
  const auto sight_of = [&](EntityId asker) -> std::optional<Sight<T, Size>> {
    const std::size_t slot = body_number(asker);
    if (slot >= Size::players || !server.seats[slot].taken) return std::nullopt;
    const Sight<T, Size> sight(wire.frames, wire.sessions[slot].view, now, config);
    return sight.known() ? std::optional(sight) : std::nullopt;
  };
  const auto lives = [&](EntityId id, std::uint8_t life) {
    const std::size_t number = body_number(id);
    return life == (id < target_id(0) ? wire.player_lives[number]
                                      : wire.target_lives[number - max_match_bodies])
                       .now();
  };
  with_seen_scene<T, Size>(server.match, config.match, world, out.input.orders, {&sight_of, &lives},
                           [&](SeenScene<T, Size>& scene) {
                             stepper.step(server.match, config.match, out.input, scene, out.match);
                           });
  for (std::size_t slot = 0; slot < out.match.players.size(); ++slot) {
    const FiringOutput<T>& firing = out.match.players[slot].character.firing;
    if (firing.fired) wire.last_shots[slot] = firing.muzzle.shot.direction;
  }
}

}  // namespace aimstep::detail
