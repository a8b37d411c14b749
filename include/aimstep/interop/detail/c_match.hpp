// What the C interface's match holds, and how a call finds a body in it.
#pragma once

#include <algorithm>
#include <bitset>
#include <cstddef>
#include <initializer_list>
#include <memory>
#include <new>
#include <utility>
#include <vector>

#include "aimstep/interop/c_match.h"
#include "aimstep/interop/detail/c_built_in_scene.hpp"
#include "aimstep/interop/detail/c_handle.hpp"
#include "aimstep/interop/detail/c_recorder.hpp"
#include "aimstep/interop/detail/c_scene.hpp"
#include "aimstep/net/config.hpp"
#include "aimstep/replay/match_recording.hpp"

#ifndef AIMSTEP_MATCH_PLAYERS
#define AIMSTEP_MATCH_PLAYERS 64
#endif

namespace aimstep::detail::c_api {

/// Never below C++'s defaults. A step's stack grows with the projectiles and the particles.
template <std::size_t Players, std::size_t N = (Players > 32 ? Players : 32)>
using SizeFor = MatchSize<Players, N, 16 * N, 16 * N, N, N, 8, 64 * N>;

struct HostServer;

struct HostMatch : Guarded {
  using Size = SizeFor<AIMSTEP_MATCH_PLAYERS>;
  using Config = MatchConfig<float, Size>;
  using State = MatchState<float, Size>;
  using Output = MatchOutput<float, Size>;
  static constexpr const char* name = "match";

  /// `owner` keeps the state and the output, which may be a server's.
  HostMatch(std::shared_ptr<void> owner, State& its_state, Output& its_output)
      : storage(std::move(owner)), state(its_state), output(its_output) {}

  std::shared_ptr<void> storage;
  HostServer* server = nullptr;
  void (*serve)(HostMatch&) = nullptr;  ///< in place of the match's own step
  NetConfig<float, Size> terms;
  Config& config = terms.match;
  std::uint64_t world_id = 0;
  State& state;
  MatchInput<float, Size> input;  ///< for the next tick
  std::bitset<Size::players> has_input;
  std::bitset<Size::players> has_left;  ///< since the last tick
  Output& output;                       ///< of the last tick
  aimstep_scene callbacks{};
  PlacedLevel level{std::make_shared<Level>(), {}};
  HostPose pose;
  std::vector<Transform<>> solved;  ///< a pose for each slot
  HostRecording<Recorder<State>> recording;

  void configure(const Config& valid) { config = valid; }

  using Scene = HostScene<LevelScene<float, Size::movers>>;
  Scene scene() const { return {callbacks, level.scene<Size::movers>(state.movers)}; }

  Transform<>* pose_of(std::size_t slot) { return solved.data() + slot * pose.skeleton.size(); }

  void rest(std::size_t slot) {
    std::copy(pose.skeleton.rest.begin(), pose.skeleton.rest.end(), pose_of(slot));
  }

  void forget_input() {
    has_input.reset();
    has_left.reset();
    input.orders.placements.clear();
    input.orders.blasts.clear();
    input.orders.health.clear();
  }

  /// Those that wait for an id that is about to be free.
  void forget_orders(EntityId id) {
    erase_where(input.orders.placements, [&](const auto& order) { return order.id == id; });
    erase_where(input.orders.health, [&](const auto& order) { return order.body == id; });
  }

  /// One who has left.
  void forget_player(EntityId id) {
    has_input[body_number(id)] = false;
    has_left[body_number(id)] = true;
    forget_orders(id);
  }

  /// When the state has been replaced.
  void forget_ticks() {
    forget_input();
    output.players.clear();
    output.shared.events.clear();
    output.events.clear();
    output.faults = output.shared.faults = {};
  }
};

}  // namespace aimstep::detail::c_api

struct aimstep_match : aimstep::detail::c_api::HostMatch {
  using HostMatch::HostMatch;
};

namespace aimstep::detail::c_api {

/// `Storage` has a `state()` and an `output()`.
template <class Storage>
aimstep_status create_match(std::uint64_t seed, aimstep_match** created) {
  if (created == nullptr) return AIMSTEP_NULL_ARGUMENT;
  aimstep_match* match = nullptr;
  completes([&] {
    const std::shared_ptr<Storage> storage(make_handle<Storage>());
    if (storage)
      match = new (std::nothrow) aimstep_match(storage, storage->state(), storage->output());
  });
  if (match == nullptr) return AIMSTEP_NO_ROOM;
  match->state.seed = seed;
  *created = match;
  return AIMSTEP_OK;
}

/// In `players` or in `targets`.
constexpr std::size_t slot_of(EntityId id) {
  return body_number(id) % max_match_bodies;
}

inline bool is_player(const HostMatch::State& state, EntityId id) {
  const std::size_t slot = slot_of(id);
  return id == player_id(slot) && slot < state.players.size() && state.players[slot].joined;
}

inline bool is_target(const HostMatch::State& state, EntityId id) {
  const std::size_t slot = slot_of(id);
  return id == target_id(slot) && slot < state.targets.size() &&
         (state.targets[slot].body.present || state.targets[slot].death_tick >= 0);
}

inline Outcome nobody(const char* what, EntityId id) {
  return {AIMSTEP_OUT_OF_RANGE, Text("there is no ") << what << " with the id " << id};
}

inline Outcome examine_body(const HostMatch::State& state, EntityId id) {
  return is_player(state, id) || is_target(state, id) ? Outcome{} : nobody("player or target", id);
}

inline Outcome no_room(std::size_t capacity, const char* what) {
  return {AIMSTEP_NO_ROOM, Text("there is room for ") << capacity << " " << what
                                                      << ": raise AIMSTEP_MATCH_PLAYERS for more"};
}

/// A snapshot, a copy or a change of configuration may have left a body without its kind.
inline Outcome lacks_kind(const char* list, std::size_t slot, std::size_t kind, std::size_t count) {
  return {AIMSTEP_BAD_VALUE, item_name(list, slot) << ".body.kind is " << kind
                                                   << ", and the configuration has " << count};
}

/// As `call`, for `body(slot)` of a player who has joined.
template <class Body>
aimstep_status call_player(aimstep_match* match, EntityId id,
                           std::initializer_list<Argument> arguments, const Body& body) {
  return call(match, arguments, [&]() -> Outcome {
    return is_player(match->state, id) ? body(slot_of(id)) : nobody("player", id);
  });
}

/// The same for `body(slot, character)`, with the configuration of its kit.
template <class Body>
aimstep_status call_character(aimstep_match* match, EntityId id,
                              std::initializer_list<Argument> arguments, const Body& body) {
  return call_player(match, id, arguments, [&](std::size_t slot) -> Outcome {
    const std::size_t kit = match->state.players[slot].body.kind;
    const auto& kits = match->config.kits;
    return kit < kits.size() ? body(slot, kits[kit].character)
                             : lacks_kind("players", slot, kit, kits.size());
  });
}

}  // namespace aimstep::detail::c_api
