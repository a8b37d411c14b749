// All of a match that survives a tick.
#pragma once

#include <cstddef>
#include <cstdint>

#include "aimstep/character/shared.hpp"
#include "aimstep/match/config.hpp"
#include "aimstep/scene/moving_colliders.hpp"

namespace aimstep {

template <class T = float>
struct SpawnPlace {
  Vec3<T> position{};  ///< of the feet
  Real<T> yaw = 0;
  std::uint8_t team = 0;  ///< a player's own; among `spawn_points`, 0 is for anyone

  template <class F>
  static constexpr void fields(F&& f) {
    f("position", &SpawnPlace::position, world_position);
    f("yaw", &SpawnPlace::yaw, {"rad"});
    f("team", &SpawnPlace::team);
  }
};

template <class T = float>
struct MatchPlayer {
  bool joined = false;  ///< if not, the slot is free
  MatchBody<T> body{};
  CharacterState<T> character{};
  SpawnPlace<T> spawn{};         ///< of this life
  std::uint16_t not_issued = 0;  ///< bit n: it spawns without the weapon of slot n
  std::int64_t death_tick = -1;  ///< -1 while it lives
  Vec3<T> thrown{};              ///< by blasts: its next tick's impulse
  Real<T> crouch = 0;            ///< of its figure, 0..1
  TurretState<T> turret{};
  bool waiting = false;  ///< its body is there and can be hit, but its character is not stepped

  template <class F>
  static constexpr void fields(F&& f) {
    using S = MatchPlayer;
    f("joined", &S::joined);
    f("body", &S::body);
    f("character", &S::character);
    f("spawn", &S::spawn);
    f("not_issued", &S::not_issued);
    f("death_tick", &S::death_tick, {"ticks", Evidence::ours, between(-1, 0x1p40)});
    f("thrown", &S::thrown, {"m/s"});
    f("crouch", &S::crouch, {"", Evidence::ours, between(0, 1)});
    f("turret", &S::turret);
    f("waiting", &S::waiting, AddedIn(2));
  }
};

template <class T = float>
struct MatchTarget {
  MatchBody<T> body{};
  Quat<T> rotation{};
  Vec3<T> spin{};  ///< its axis, times counter-clockwise rad/s
  std::int64_t death_tick = -1;

  template <class F>
  static constexpr void fields(F&& f) {
    f("body", &MatchTarget::body);
    f("rotation", &MatchTarget::rotation, {""});
    f("spin", &MatchTarget::spin, {"rad/s"});
    f("death_tick", &MatchTarget::death_tick, {"ticks", Evidence::ours, between(-1, 0x1p40)});
  }
};

/// Trivially copyable, and large: keep it off the stack. See roster.hpp to put anyone in it.
template <class T = float, class Size = MatchSize<>>
struct MatchState {
  using Shared = SharedState<T, Size::projectiles, Size::particles, Size::few>;

  std::int64_t tick = 0;    ///< the next to be stepped
  std::uint64_t seed = 0;   ///< set it before anyone joins
  std::uint64_t draws = 0;  ///< the seeds taken from it, for joins and for shrapnel
  BoundedArray<MatchPlayer<T>, Size::players> players{};  ///< by slot
  BoundedArray<MatchTarget<T>, Size::targets> targets{};
  Shared shared{};
  /// The step moves them. It is the scene that answers for them, so give them to a `LevelScene`.
  MovingColliders<T, Size::movers> movers{};
  BoundedArray<SpawnPlace<T>, Size::few> spawn_points{};  ///< with none, each returns to its own
  /// The step sets it where the scene answers for the bodies too, as a server's does. A replay then
  /// finds in the recording what each player saw.
  bool scene_has_bodies = false;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = MatchState;
    f("tick", &S::tick, {"ticks", Evidence::ours, between(0, 0x1p40)});
    f("seed", &S::seed);
    f("draws", &S::draws);
    f("players", &S::players);
    f("targets", &S::targets);
    f("shared", &S::shared);
    f("movers", &S::movers);
    f("spawn_points", &S::spawn_points);
    f("scene_has_bodies", &S::scene_has_bodies, AddedIn(2));
  }
};

/// The tick that the next step takes, for a scene that has a clock to set.
template <class T, class Size>
Tick next_tick(const MatchState<T, Size>& state, const MatchConfig<T, Size>& config) {
  return {state.tick, config.tick_rate};
}

namespace detail {

/// Players are numbered from 0, and targets from `max_match_bodies`. Any other id is beyond both.
constexpr std::size_t body_number(EntityId id) {
  return id < first_match_id ? 2 * max_match_bodies : (id - first_match_id) / ids_per_body;
}

/// Of anything that lists `players` and `targets`.
template <class Roster>
auto* find_body(Roster& roster, EntityId id) {
  const std::size_t number = body_number(id);
  const std::size_t index = number - max_match_bodies;
  return number < roster.players.size()  ? &roster.players[number].body
         : index < roster.targets.size() ? &roster.targets[index].body
                                         : nullptr;
}

/// Calls `visit(id, body)` on those that are present.
template <class Roster, class Visit>
void for_each_body(Roster& roster, Visit&& visit) {
  EntityId id = player_id(0);
  for (auto& player : roster.players) {
    if (player.body.present) visit(id, player.body);
    id += ids_per_body;
  }
  id = target_id(0);
  for (auto& target : roster.targets) {
    if (target.body.present) visit(id, target.body);
    id += ids_per_body;
  }
}

template <class T, class Size>
const HealthConfig<T>& health_config(const MatchConfig<T, Size>& config, EntityId id,
                                     const MatchBody<T>& body) {
  return id < target_id(0) ? config.kits[body.kind].health : config.target_kinds[body.kind].health;
}

}  // namespace detail

/// The player or the target that has this id, or a hitbox with it. Null for anything else.
template <class T, class Size>
const MatchBody<T>* body_of(const MatchState<T, Size>& state, EntityId id) {
  return detail::find_body(state, id);
}

/// Of a player's or a target's zone; 0 for one that is dead or gone.
template <class T, class Size>
std::int32_t health_left(const MatchState<T, Size>& state, const MatchConfig<T, Size>& config,
                         EntityId id, std::size_t zone = main_zone) {
  const MatchBody<T>* body = body_of(state, id);
  if (body == nullptr || !body->present) return 0;
  const std::size_t kinds = id < target_id(0) ? config.kits.size() : config.target_kinds.size();
  if (body->kind >= kinds) return 0;
  return health_left(body->health, detail::health_config(config, id, *body), zone);
}

}  // namespace aimstep
