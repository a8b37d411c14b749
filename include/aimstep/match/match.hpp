// Many characters in one world, with their bodies and their damage. See docs/match.md.
#pragma once

#include <cstddef>
#include <new>
#include <type_traits>

#include "aimstep/match/detail/flights.hpp"
#include "aimstep/match/detail/players.hpp"
#include "aimstep/match/detail/scenery.hpp"
#include "aimstep/match/roster.hpp"

namespace aimstep {
namespace detail {

/// Empties the output. False, and a fault, if the state has a kit or a kind that the configuration
/// lacks.
template <class T, class Size>
bool admit_match(const MatchState<T, Size>& state, const MatchConfig<T, Size>& config,
                 MatchOutput<T, Size>& out) {
  bool usable = is_valid(next_tick(state, config));
  for (const MatchPlayer<T>& player : state.players) {
    usable &= !player.joined ? !player.body.present : player.body.kind < config.kits.size();
  }
  for (const MatchTarget<T>& target : state.targets) {
    usable &= !target.body.present || target.body.kind < config.target_kinds.size();
  }
  for (MatchPlayerOutput<T>& player : out.players) {
    if (player.stepped) ::new (static_cast<void*>(&player)) MatchPlayerOutput<T>;
  }
  out.players.resize(usable ? state.players.size() : 0);
  out.shared.events.clear();
  out.events.clear();
  out.faults = out.shared.faults = {};
  out.faults.bad_input = !usable;
  return usable;
}

/// A recording cannot say what its scene was, so there the state does.
template <class Scene, class State>
void note_scene([[maybe_unused]] State& state) {
  using Plain = std::remove_reference_t<Scene>;
  if constexpr (!is_recorded<Plain>) state.scene_has_bodies = minds_asker<Plain>;
}

template <class T, class Size>
void set_off_blasts(const MatchTurn<T, Size>& turn, const MatchOrders<T, Size>& orders) {
  for (MatchBlast<T> blast : orders.blasts) {
    const bool done = admit(blast) && explode(turn, turn.config.hazards, blast.explosion,
                                              blast.attacker, {hazard_key}, blast.position);
    turn.out.faults.bad_input |= !done;
  }
}

/// Every player acts on the bodies as the last tick left them, and nobody dies before its end.
template <class T, class Size, class Pose, class Stages>
AIMSTEP_NOINLINE void step_match(MatchState<T, Size>& state, const MatchConfig<T, Size>& config,
                                 const MatchInput<T, Size>& input, const SceneHandle<T>& world,
                                 MatchOutput<T, Size>& out, const Pose& posing, Stages& stages) {
  const Tick tick = next_tick(state, config);
  MatchScene<T> scene(world, state, config.rules, seconds_of<T>(1, tick.rate));
  const MatchTurn<T, Size> turn{state, config, out, scene, tick};
  ++state.tick;

  respawn_the_due(turn);
  move_movers(turn, input.orders);
  tend_bodies(turn, input.orders);

  const PoolMarks before_shots = marks_of(state.shared);
  MatchPoses<T, Pose> poses(posing);
  for_each_slot(turn, [&](std::size_t slot) {
    if (state.players[slot].body.present && !state.players[slot].waiting)
      step_player(turn, slot, input.players[slot], poses, stages);
  });
  prime_launched(turn, before_shots);
  for_each_slot(turn, [&](std::size_t slot) {
    if (out.players[slot].stepped) land_at_once(turn, out.players[slot].character);
  });

  move_players(turn);
  move_targets(turn, input.orders);
  set_off_blasts(turn, input.orders);
  fly_pools(turn);
  take_the_dead(turn);
}

}  // namespace detail

/// One tick. `scene` is the world without the bodies, and its own `move` is not asked.
///
/// `posing` gives every player a pose on one skeleton. Its source is called as
/// `source(slot, output, tick)`, and its result is null or has room for a pose in every slot.
/// `stages` are those of every character; `turn.state.id` says whose turn it is.
template <class T, class Size, class Scene, class Pose = NoPose, class Stages = CharacterStages>
void step(MatchState<T, Size>& state, const MatchConfig<T, Size>& config,
          const MatchInput<T, Size>& input, Scene&& scene, MatchOutput<T, Size>& out,
          const Pose& posing = {}, Stages&& stages = {}) {
  if (!detail::admit_match(state, config, out)) return;
  detail::note_scene<Scene>(state);
  detail::with_scene_handle<T>(scene, [&](const detail::SceneHandle<T>& world) {
    detail::step_match(state, config, input, world, out, detail::pose_handle<T>(posing), stages);
  });
}

}  // namespace aimstep
