// The characters' ticks, and the bodies that follow them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>

#include "aimstep/character/character.hpp"
#include "aimstep/core/detail/prefetch.hpp"
#include "aimstep/core/detail/renew.hpp"
#include "aimstep/match/detail/mount.hpp"
#include "aimstep/match/detail/pose_handle.hpp"
#include "aimstep/match/roster.hpp"

namespace aimstep::detail {

/// Calls `visit(slot)` on each, from one that changes with the tick: the order matters only where
/// two reach for the last place in a pool, or for one lever, and then it favours nobody.
template <class T, class Size, class Visit>
void for_each_slot(const MatchTurn<T, Size>& turn, Visit&& visit) {
  const std::size_t count = turn.state.players.size();
  if (count == 0) return;
  const auto first =
      static_cast<std::size_t>(mix_bits(static_cast<std::uint64_t>(turn.tick.index)) % count);
  for (std::size_t i = 0; i < count; ++i) visit((first + i) % count);
}

template <class T, class Size>
void respawn_the_due(const MatchTurn<T, Size>& turn) {
  const MatchRules<T>& rules = turn.config.rules;
  if (!rules.respawns) return;
  const std::int64_t delay = ticks_of(rules.respawn_delay, turn.tick.rate);
  for_each_slot(turn, [&](std::size_t slot) {
    const MatchPlayer<T>& player = turn.state.players[slot];
    if (player.death_tick < 0 || turn.tick.index - player.death_tick <= delay) return;
    if (!respawn(turn.state, turn.config, slot)) return;
    MatchEvent<T> event = turn.cause(DamageSource::game, no_entity, {}, player.body.position);
    event.victim = player_id(slot);
    turn.report(MatchEventKind::respawned, event);
  });
}

/// It keeps the weapon that it holds.
template <class T>
CharacterInput<T> idle_input(const CharacterState<T>& state, const CharacterConfig<T>& config) {
  CharacterInput<T> input;
  if (state.firing.slot < config.weapons.size()) input.weapon = state.firing.slot;
  input.holster = state.firing.unarmed;
  return input;
}

/// Gives each player's tick its pose, and reads the figure from it.
template <class T, class Pose>
class MatchPoses {
 public:
  explicit MatchPoses(NoPose /*none*/) {}
  static NoPose of(std::size_t /*slot*/, bool /*posed*/) { return {}; }
  static std::optional<FigureJoints<T>> joints(const CharacterOutput<T>& /*out*/) { return {}; }
};

template <class T>
class MatchPoses<T, PoseHandle<T>> {
 public:
  explicit MatchPoses(const PoseHandle<T>& handle) : handle_(handle) {
    if (handle.skeleton != nullptr && !handle.skeleton->empty()) rig_.emplace(*handle.skeleton);
  }

  auto of(std::size_t slot, bool posed) {
    const bool kept = rig_ && handle_.result != nullptr;
    solved_ = kept ? handle_.result + slot * handle_.skeleton->size() : scratch_.data();
    return Posing{posed ? handle_.skeleton : nullptr, Source{&handle_.source, slot}, solved_};
  }

  /// Of the last player that was given a pose.
  std::optional<FigureJoints<T>> joints(const CharacterOutput<T>& out) const {
    if (!out.posed || !rig_) return {};
    return rig_->joints(solved_, out.posture.facing.yaw);
  }

 private:
  struct Source {
    const MatchPoseSource<T>* source;
    std::size_t slot;

    const Transform<T>* operator()(const CharacterOutput<T>& out, Tick tick) const {
      return (*source)(slot, out, tick);
    }
  };

  PoseHandle<T> handle_;
  std::optional<FigureRig<T>> rig_;
  Transform<T>* solved_ = nullptr;
  std::array<Transform<T>, max_skeleton_joints> scratch_;
};

template <class T>
void follow_crouch(MatchPlayer<T>& player, const StanceOutput<T>& stance, Tick tick) {
  constexpr int crouch_rate = 5;  // 1/s, as the stand-in humanoid's
  player.crouch = approach(player.crouch, is_crouched(stance) ? 1 : 0, crouch_rate,
                           seconds_of<T>(1, tick.rate));
  admit(player.crouch);
}

template <class T, class Size>
FigureJoints<T> unposed_joints(const MatchTurn<T, Size>& turn, const MatchPlayer<T>& player,
                               const CharacterOutput<T>& out) {
  const MatchKit<T>& kit = turn.config.kits[player.body.kind];
  FigurePosture<T> posture = figure_posture(out, player.crouch);
  posture.size = figure_size(kit);
  FigureJoints<T> joints = figure_joints(posture);
  if (may_overhang(posture)) {
    const QueryFilter walls{kit.character.wall_layers, player.character.id};
    draw_in_from_walls(joints, out.walk.position, out.posture.stance.radius, walls, turn.scene,
                       turn.out.faults);
  }
  return joints;
}

/// Stages that have a state for each player are made for each.
template <class Stages>
decltype(auto) stages_for(Stages& stages, [[maybe_unused]] std::size_t slot,
                          [[maybe_unused]] Faults& faults) {
  if constexpr (std::is_invocable_v<Stages&, std::size_t, Faults&>) {
    return stages(slot, faults);
  } else {
    return stages;
  }
}

template <class T, class Size, class Poses, class Stages>
void step_player(const MatchTurn<T, Size>& turn, std::size_t slot, CharacterInput<T> input,
                 Poses& poses, Stages& stages) {
  MatchPlayer<T>& player = turn.state.players[slot];
  MatchPlayerOutput<T>& out = turn.out.players[slot];
  const MatchKit<T>& kit = turn.config.kits[player.body.kind];
  out.stepped = true;  // first, so that the next tick clears it even if a stage throws
  const bool refused = !admit_tick(kit.character, input, turn.tick);
  if (refused) input = idle_input(player.character, kit.character);
  turn.scene.ask_for(player_id(slot));
  if (kit.mounted) {
    steer_turret(turn, slot, input);
  } else {
    input.impulse += clamp_length(player.thrown, turn.config.rules.fastest_throw);
  }
  player.thrown = {};

  auto posing = poses.of(slot, kit.shape.empty());
  Faults own_faults;
  auto&& own = stages_for(stages, slot, own_faults);
  take_turn(player.character, kit.character, input, turn.tick, turn.state.shared, turn.scene,
            posing, own, out.character);
  out.character.faults.bad_input |= refused || own_faults.bad_input;
  turn.out.faults |= out.character.faults;

  follow_crouch(player, out.character.posture.stance, turn.tick);
  const std::optional<FigureJoints<T>> posed = poses.joints(out.character);
  out.joints = posed ? *posed : unposed_joints(turn, player, out.character);
  settle(out.joints);
}

/// A large match is larger than the cache, so each player is fetched during the one before.
constexpr bool fetches_after(std::size_t slot, std::size_t players) {
  return players > 64 && slot + 1 < players;
}

/// The spare room in its lists is left out.
template <class T, class Size>
AIMSTEP_INLINE void fetch_player(const MatchTurn<T, Size>& turn, std::size_t slot,
                                 const CharacterInput<T>& input) {
  const MatchPlayer<T>& player = turn.state.players[slot];
  const MatchPlayerOutput<T>& out = turn.out.players[slot];
  const CharacterOutput<T>& own = out.character;
  prefetch(&input, &input + 1);
  prefetch(&player.character, &player + 1);
  prefetch(&out, own.firing.pellets.begin());
  prefetch(&own.firing.pellets + 1, own.events.begin());
  prefetch(&own.events + 1, &out + 1);
}

template <class T, class Size, class Pose, class Stages>
void step_players(const MatchTurn<T, Size>& turn, const MatchInput<T, Size>& input,
                  const Pose& posing, Stages& stages) {
  const auto& players = turn.state.players;
  MatchPoses<T, Pose> poses(posing);
  for_each_slot(turn, [&](std::size_t slot) {
    if (fetches_after(slot, players.size())) fetch_player(turn, slot + 1, input.players[slot + 1]);
    if (turn.out.players[slot].stepped) renew(turn.out.players[slot]);
    if (players[slot].body.present && !players[slot].waiting)
      step_player(turn, slot, input.players[slot], poses, stages);
  });
}

/// The velocity is not the change of place, which a teleport would stretch across the level.
template <class T, class Size>
void move_players(const MatchTurn<T, Size>& turn) {
  for (std::size_t slot = 0; slot < turn.state.players.size(); ++slot) {
    if (fetches_after(slot, turn.state.players.size())) {
      const MatchBody<T>& next = turn.state.players[slot + 1].body;
      const FigureJoints<T>& joints = turn.out.players[slot + 1].joints;
      prefetch(&next, next.hitboxes.end());
      prefetch(&joints, &joints + 1);
    }
    const MatchPlayerOutput<T>& out = turn.out.players[slot];
    if (!out.stepped) continue;
    MatchPlayer<T>& player = turn.state.players[slot];
    const WalkOutput<T>& walk = out.character.walk;
    const StanceOutput<T>& stance = out.character.posture.stance;
    player.body.velocity = walk.velocity + walk.carried * turn.tick.rate;
    admit(player.body.velocity);
    place_player(player, turn.config.kits[player.body.kind], out.joints, stance.radius,
                 stance.half_height);
  }
}

}  // namespace aimstep::detail
