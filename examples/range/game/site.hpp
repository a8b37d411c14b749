// Where the match is played: a level, with its starting places and all that stands or moves in it.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "aimstep/scene/level_scene.hpp"
#include "range/game/cast.hpp"

namespace aimstep::range {

using Scene = LevelScene<float, Size::movers>;

/// What a block is, which decides how it is drawn.
enum class Look : std::uint8_t {
  ground,
  concrete,
  deck,
  cover,
  container,
  post,
  pattern_wall,
  terminal,
  supplies,
  wall,
  hazard,
  platform,
  door,
};

constexpr auto enum_names(Look /*tag*/) {
  return std::array{"ground",   "concrete", "deck", "cover",  "container", "post", "pattern_wall",
                    "terminal", "supplies", "wall", "hazard", "platform",  "door"};
}

struct Block {
  EntityId id = no_entity;
  Look look = Look::concrete;
  Point center{};
  Point half_size{};
  Number yaw = 0;
  bool wedge = false;  ///< it rises along its own +Y

  bool moves() const { return look == Look::platform || look == Look::door; }
  bool is_used() const {
    return look == Look::terminal || look == Look::supplies || look == Look::door;
  }
  ColliderLabel label() const {
    return {id, layer::environment | (is_used() ? layer::interactable : 0U)};
  }
};

/// A place that the player can be sent to.
struct Station {
  const char* name = "";
  Point feet{};
  Number yaw_deg = 0;

  SpawnPlace<float> place(std::uint8_t team) const { return {feet, radians(yaw_deg), team}; }
};

struct Prop {
  PropKind kind = PropKind::bullseye;
  Point position{};
  Point swing{};  ///< to either side of that
  Number period = 1;
};

/// A block that goes round a path.
struct Platform {
  EntityId id = no_entity;
  std::int64_t period = 1;              ///< in seconds
  Block (*at)(Number angle) = nullptr;  ///< its centre and yaw, as the angle goes from 0 to 2 pi
};

struct Site {
  std::string name;  ///< of its file; empty for the firing range
  Level level;
  std::vector<Block> blocks;  ///< in order of id, from 1; none if it is from a file
  std::vector<Platform> platforms;
  std::vector<Prop> props;
  std::vector<Station> stations;       ///< the player starts at the first
  std::vector<Station> return_points;  ///< after a death
  std::array<Station, most_bots> bot_posts{};
  Station turret_post;
  Number arena_end = largest_size;  ///< the bots keep to, and fight in, all that has a lesser Y
  Number lowest = 0;

  bool is_in_arena(const Point& point) const { return point.y < arena_end; }
  Look look_of(EntityId id) const {
    return id >= 1 && id <= blocks.size() ? blocks[id - 1].look : Look::ground;
  }
  bool moves(EntityId id) const { return id >= 1 && id <= blocks.size() && blocks[id - 1].moves(); }
};

Site firing_range();

}  // namespace aimstep::range
