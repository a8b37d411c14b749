// Many characters in one world, with their bodies and their damage. See docs/match.md.
#pragma once

#include <cstddef>
#include <optional>
#include <type_traits>

#include "aimstep/match/detail/flights.hpp"
#include "aimstep/match/detail/players.hpp"
#include "aimstep/match/detail/scenery.hpp"
#include "aimstep/match/roster.hpp"

namespace aimstep {
namespace detail {

/// Empties the output, but for the players' parts. False, and a fault, if the state has a kit or a
/// kind that the configuration lacks.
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
  out.players.resize(usable ? state.players.size() : 0);
  out.shared.events.clear();
  out.events.clear();
  out.faults = out.shared.faults = {};
  out.faults.bad_input = !usable;
  return usable;
}

/// Whether a scene answers for the bodies too. A recording cannot say, so there the state does.
template <class Scene, class Plain = std::remove_reference_t<Scene>>
inline constexpr std::optional<bool> has_bodies = is_recorded<Plain> ? std::optional<bool>()
                                                                     : minds_asker<Plain>;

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
void step_match(MatchState<T, Size>& state, const MatchConfig<T, Size>& config,
                const MatchInput<T, Size>& input, const SceneRef<T>& world,
                std::optional<bool> world_has_bodies, MatchOutput<T, Size>& out, const Pose& posing,
                Stages&& stages) {
  if (!admit_match(state, config, out)) return;
  state.scene_has_bodies = world_has_bodies.value_or(state.scene_has_bodies);
  const Tick tick = next_tick(state, config);
  MatchScene<T> scene(world, state, config.rules, seconds_of<T>(1, tick.rate));
  const MatchTurn<T, Size> turn{state, config, out, scene, tick};
  ++state.tick;

  respawn_the_due(turn);
  move_movers(turn, input.orders);
  tend_bodies(turn, input.orders);

  const PoolMarks before_shots = marks_of(state.shared);
  BodyGrid grid;
  scene.sort_into(grid);
  step_players(turn, input, posing, stages);
  prime_launched(turn, before_shots);
  for_each_slot(turn, [&](std::size_t slot) {
    if (out.players[slot].stepped) land_at_once(turn, out.players[slot].character);
  });

  move_players(turn);
  move_targets(turn, input.orders);
  scene.sort_into(grid);
  set_off_blasts(turn, input.orders);
  fly_pools(turn);
  take_the_dead(turn);
}

}  // namespace detail

template <class T, class Size>
struct CompiledStep<MatchState<T, Size>> {
  static void run(MatchState<T, Size>& state, const MatchConfig<T, Size>& config,
                  const MatchInput<T, Size>& input, const detail::SceneRef<T>& world,
                  std::optional<bool> has_bodies, MatchOutput<T, Size>& out, NoPose posing);
  static void run(MatchState<T, Size>& state, const MatchConfig<T, Size>& config,
                  const MatchInput<T, Size>& input, const detail::SceneRef<T>& world,
                  std::optional<bool> has_bodies, MatchOutput<T, Size>& out,
                  const detail::PoseHandle<T>& posing);
};

template <class T, class Size>
void CompiledStep<MatchState<T, Size>>::run(MatchState<T, Size>& state,
                                            const MatchConfig<T, Size>& config,
                                            const MatchInput<T, Size>& input,
                                            const detail::SceneRef<T>& world,
                                            std::optional<bool> has_bodies,
                                            MatchOutput<T, Size>& out, NoPose posing) {
  detail::step_match(state, config, input, world, has_bodies, out, posing, CharacterStages{});
}

template <class T, class Size>
void CompiledStep<MatchState<T, Size>>::run(MatchState<T, Size>& state,
                                            const MatchConfig<T, Size>& config,
                                            const MatchInput<T, Size>& input,
                                            const detail::SceneRef<T>& world,
                                            std::optional<bool> has_bodies,
                                            MatchOutput<T, Size>& out,
                                            const detail::PoseHandle<T>& posing) {
  detail::step_match(state, config, input, world, has_bodies, out, posing, CharacterStages{});
}

/// One tick. `scene` is the world without the bodies, and its own `move` is not asked.
///
/// `posing` gives every player a pose on one skeleton. Its source is called as
/// `source(slot, output, tick)`, and its result is null or has room for a pose in every slot.
/// `stages` are those of every character; `turn.state.id` says whose turn it is.
template <class T, class Size, class Scene, class Pose = NoPose, class Stages = CharacterStages>
void step(MatchState<T, Size>& state, const MatchConfig<T, Size>& config,
          const MatchInput<T, Size>& input, Scene&& scene, MatchOutput<T, Size>& out,
          const Pose& posing = {}, [[maybe_unused]] Stages&& stages = {}) {
  const detail::SceneRef<T> world(scene);
  if constexpr (detail::are_library_stages<Stages>) {
    CompiledStep<MatchState<T, Size>>::run(state, config, input, world, detail::has_bodies<Scene>,
                                           out, detail::pose_handle<T>(posing));
  } else {
    detail::step_match(state, config, input, world, detail::has_bodies<Scene>, out,
                       detail::pose_handle<T>(posing), stages);
  }
}

}  // namespace aimstep
