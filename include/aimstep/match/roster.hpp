// Who is in a match. Call these between ticks, on the same tick on every peer.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "aimstep/match/detail/unposed.hpp"
#include "aimstep/match/state.hpp"

namespace aimstep {

template <class T = float>
struct PlayerEntry {
  SpawnPlace<T> place{};  ///< with the player's team
  std::uint8_t kit = 0;
  std::uint64_t seed = 0;  ///< 0 takes one from the match's
  bool invulnerable = false;
  std::uint16_t not_issued = 0;  ///< bit n: it spawns without the weapon of slot n

  template <class F>
  static constexpr void fields(F&& f) {
    f("place", &PlayerEntry::place);
    f("kit", &PlayerEntry::kit);
    f("seed", &PlayerEntry::seed);
    f("invulnerable", &PlayerEntry::invulnerable);
    f("not_issued", &PlayerEntry::not_issued);
  }
};

template <class T = float>
struct TargetEntry {
  Vec3<T> position{};
  std::uint8_t kind = 0;
  Real<T> yaw = 0;
  Vec3<T> velocity{};
  std::uint8_t team = 0;
  bool invulnerable = false;

  template <class F>
  static constexpr void fields(F&& f) {
    f("position", &TargetEntry::position, world_position);
    f("kind", &TargetEntry::kind);
    f("yaw", &TargetEntry::yaw, {"rad"});
    f("velocity", &TargetEntry::velocity, {"m/s"});
    f("team", &TargetEntry::team);
    f("invulnerable", &TargetEntry::invulnerable);
  }
};

/// False if nothing was added: then `faults` has `out_of_capacity`, or `bad_input` for a kind that
/// the configuration lacks or a number that is not finite.
struct MatchAdmission {
  EntityId id = no_entity;
  std::size_t slot = 0;  ///< in `players` or in `targets`
  Faults faults{};

  explicit operator bool() const { return id != no_entity; }
};

namespace detail {

/// `joints` are not used by a kit that has a shape, nor `yaw` by one that has none.
template <class T>
void place_hitboxes(MatchBody<T>& body, const MatchKit<T>& kit, const FigureJoints<T>& joints,
                    Real<T> yaw) {
  if (kit.shape.empty()) {
    place_figure(body, joints, kit.figure);
  } else {
    place_rigid(body, kit.shape, yaw_rotation(yaw));
  }
}

template <class T>
void place_player(MatchPlayer<T>& player, const MatchKit<T>& kit, const FigureJoints<T>& joints,
                  Real<T> radius, Real<T> half_height) {
  MatchBody<T>& body = player.body;
  body.position = player.character.walk.position;
  body.radius = radius;
  body.height = 2 * maximum(half_height, radius);
  place_hitboxes(body, kit, joints, player.character.yaw);
}

template <class T>
Real<T> figure_size(const MatchKit<T>& kit) {
  return kit.character.posture.stance.stand_half_height / 0.9;
}

/// The count of its shots goes on, so that those of an earlier life keep their numbers.
template <class T>
void begin_life(MatchPlayer<T>& player, const MatchKit<T>& kit, std::size_t slot,
                std::uint64_t seed) {
  const std::uint32_t shots = player.character.firing.fire.sequence;
  CharacterState<T>& character = player.character = {};
  character.id = player_id(slot);
  character.seed = seed;
  character.yaw = wrap(player.spawn.yaw);
  character.walk.position = player.spawn.position;
  character.firing.missing = player.not_issued;
  character.firing.fire.sequence = shots;
  player.body = {true, player.body.invulnerable, player.spawn.team, player.body.kind};
  player.death_tick = -1;
  player.thrown = {};
  player.crouch = 0;
  player.turret = {};

  FigurePosture<T> standing;
  standing.facing = character.yaw;
  standing.size = figure_size(kit);
  const StanceConfig<T>& stance = kit.character.posture.stance;
  place_player(player, kit, figure_joints(standing), stance.radius, stance.stand_half_height);
}

/// Of the team's points that nobody stands on, the one furthest from any foe.
template <class T, class Size>
SpawnPlace<T> safest_spawn(const MatchState<T, Size>& state, const MatchPlayer<T>& player) {
  SpawnPlace<T> best = player.spawn;
  Real<T> best_room = -2;
  for (const SpawnPlace<T>& point : state.spawn_points) {
    if (point.team != 0 && point.team != player.body.team) continue;
    Real<T> room = largest_size;
    for_each_body(state, [&](EntityId id, const MatchBody<T>& body) {
      if (&body == &player.body) return;
      const Real<T> away = distance(body.position, point.position);
      if (id < target_id(0) && !are_friends(body, player.body)) room = minimum(room, away);
      if (away < body.radius + player.body.radius) room = -1;
    });
    if (room <= best_room) continue;
    best = point;
    best_room = room;
  }
  best.team = player.body.team;
  return best;
}

template <class Items, class Ends>
void erase_where(Items& items, const Ends& ends) {
  items.resize(
      static_cast<std::size_t>(std::remove_if(items.begin(), items.end(), ends) - items.begin()));
}

/// The first place that `is_free` accepts, or a new one at the end.
template <class Items, class IsFree>
MatchAdmission free_slot(Items& items, bool usable, const IsFree& is_free) {
  MatchAdmission found;
  found.slot =
      static_cast<std::size_t>(std::find_if(items.begin(), items.end(), is_free) - items.begin());
  found.faults.bad_input = !usable;
  found.faults.out_of_capacity = usable && found.slot == items.capacity();
  if (!found.faults && found.slot == items.size()) items.resize(found.slot + 1);
  return found;
}

}  // namespace detail

/// Takes the lowest free slot. The player can be hit from the next tick.
template <class T, class Size>
MatchAdmission join(MatchState<T, Size>& state, const MatchConfig<T, Size>& config,
                    PlayerEntry<T> entry = {}) {
  MatchAdmission joined =
      detail::free_slot(state.players, admit(entry) && entry.kit < config.kits.size(),
                        [](const MatchPlayer<T>& player) { return !player.joined; });
  if (joined.faults) return joined;
  joined.id = player_id(joined.slot);
  MatchPlayer<T>& player = state.players[joined.slot] = {true};
  player.body.invulnerable = entry.invulnerable;
  player.body.kind = entry.kit;
  player.spawn = entry.place;
  player.not_issued = entry.not_issued;
  if (entry.seed == 0) entry.seed = make_stream(state.seed, Stream::player, state.draws++).state;
  detail::begin_life(player, config.kits[entry.kit], joined.slot, entry.seed);
  return joined;
}

/// Frees the slot. What the player has in flight goes too, and so does the credit for its wounds:
/// the id will be someone else's. False if nobody is there.
template <class T, class Size>
bool leave(MatchState<T, Size>& state, std::size_t slot) {
  if (slot >= state.players.size() || !state.players[slot].joined) return false;
  const EntityId id = player_id(slot);
  auto& shared = state.shared;
  shared.projectiles.erase_if([&](std::size_t i) { return shared.projectiles.get(i).owner == id; });
  shared.spray.erase_if([&](std::size_t i) { return shared.spray.get(i).owner == id; });
  detail::erase_where(shared.missiles.missiles, [&](const auto& item) { return item.owner == id; });
  detail::erase_where(shared.arcs.arcs, [&](const auto& item) { return item.end.owner == id; });
  detail::for_each_body(state, [&](EntityId /*victim*/, MatchBody<T>& body) {
    if (body.last_wound.attacker == id) body.last_wound.attacker = no_entity;
  });
  state.players[slot] = {};
  while (!state.players.empty() && !state.players.back().joined) {
    state.players.resize(state.players.size() - 1);
  }
  return true;
}

/// A new life, unhurt and with the kit's ammunition, whether or not the old one has ended. Without
/// a place, it is the safest of `spawn_points`, or a turret's own. False if nobody is there, or the
/// place is unusable.
template <class T, class Size>
bool respawn(MatchState<T, Size>& state, const MatchConfig<T, Size>& config, std::size_t slot,
             std::optional<decltype(MatchPlayer<T>::spawn)> place = std::nullopt) {
  if (slot >= state.players.size() || (place && !admit(*place))) return false;
  MatchPlayer<T>& player = state.players[slot];
  if (!player.joined || player.body.kind >= config.kits.size()) return false;
  if (place) {
    player.spawn = *place;
  } else if (!config.kits[player.body.kind].mounted) {
    player.spawn = detail::safest_spawn(state, player);
  }
  detail::begin_life(player, config.kits[player.body.kind], slot,
                     make_stream(player.character.seed, Stream::player).state);
  return true;
}

/// A dead target keeps its place until it is removed.
template <class T, class Size>
MatchAdmission add_target(MatchState<T, Size>& state, const MatchConfig<T, Size>& config,
                          TargetEntry<T> entry = {}) {
  MatchAdmission added = detail::free_slot(
      state.targets, admit(entry) && entry.kind < config.target_kinds.size(),
      [](const MatchTarget<T>& target) { return !target.body.present && target.death_tick < 0; });
  if (added.faults) return added;
  added.id = target_id(added.slot);
  const MatchTargetKind<T>& kind = config.target_kinds[entry.kind];
  MatchTarget<T>& target = state.targets[added.slot];
  target = {{true, entry.invulnerable, entry.team, entry.kind}, yaw_rotation(entry.yaw)};
  target.body.position = entry.position;
  target.body.velocity = entry.velocity;
  target.body.radius = kind.radius;
  target.body.height = kind.height;
  detail::place_rigid(target.body, kind.shape, target.rotation);
  return added;
}

/// False if there is none.
template <class T, class Size>
bool remove_target(MatchState<T, Size>& state, std::size_t slot) {
  if (slot >= state.targets.size()) return false;
  const bool was_there = state.targets[slot].body.present || state.targets[slot].death_tick >= 0;
  state.targets[slot] = {};
  return was_there;
}

}  // namespace aimstep
