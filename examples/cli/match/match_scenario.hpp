// What a scenario holds if it is played as a match. Use it through scenario/scenario.hpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "aimstep/net/config.hpp"
#include "aimstep/net/link.hpp"
#include "cli/scenario/script.hpp"

namespace aimstep::tool {

/// Every player and every target may be of a kind of its own. It holds what the C interface
/// records.
using ToolMatchSize = MatchSize<64, 64, 1024, 1024, 64, 64, 64, 4096>;

/// That of a character who is in no `[[player]]`.
inline constexpr const char* lone_player_name = "player";

struct KitNames {
  std::vector<std::string> weapons;  ///< by slot
  std::vector<std::string> zones;
};

/// Ticks in which a link loses everything.
struct Outage {
  std::int64_t first_tick = 0;
  std::int64_t end_tick = 0;
};

/// Between one client and the server, the same both ways.
template <class T>
struct ScenarioLink {
  LinkConfig<T> config;
  std::vector<Outage> outages;
};

template <class T>
struct ScenarioPlayer {
  std::string name = lone_player_name;
  KitNames names;
  PlayerEntry<T> entry;
  CharacterState<T>
      start;  ///< for its pitch, its shoulder and its fire modes, which an entry lacks
  std::int64_t join_tick = 0;
  std::int64_t leave_tick = std::numeric_limits<std::int64_t>::max();  ///< the first without it
  std::vector<ScriptedInput<T>> inputs;                                ///< as a Script takes them
  std::optional<ScenarioLink<T>> link;  ///< none without a network, and for a turret
};

/// A target that has health. Its name is the scenery's.
template <class T>
struct ScenarioBody {
  TargetEntry<T> entry;
  std::vector<std::string> zones;
};

template <class T>
struct ScenarioMatch {
  MatchConfig<T, ToolMatchSize> config;
  std::vector<ScenarioPlayer<T>> players;  ///< as in the file; a slot is taken on joining
  std::vector<ScenarioBody<T>> targets;    ///< by slot
  std::vector<SpawnPlace<T>> spawn_points;
  bool names_players = false;  ///< it has `[[player]]`; otherwise there is one
  std::size_t plotted = 0;     ///< among the players
  std::optional<NetRules<T>> network;
};

}  // namespace aimstep::tool
