// What the player is shown after one tick. Ten seconds of these are kept, so scrubbing through them
// simulates nothing.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "aimstep/aim/reticle_display.hpp"
#include "range/game/score.hpp"
#include "range/game/world.hpp"

namespace aimstep::range {

/// A player, a bot or the turret.
struct Figure {
  EntityId id = no_entity;
  Kit kit = Kit::player;
  std::uint64_t life = 0;
  Point feet{};
  std::vector<Place> joints{};  ///< in the world; none for the turret
  Place gun{};
  Point muzzle{};
  std::int32_t health = 0;
  Errand errand = Errand::roam;
  std::optional<std::int64_t> death_tick{};  ///< the rest is then as it last lived
};

struct PropSight {
  EntityId id = no_entity;
  PropKind kind = PropKind::bullseye;
  Point position{};
  std::int32_t health = 0;
};

/// Anything in flight, over the last tick.
struct Flight {
  Point from{};
  Point to{};
};

struct Flame {
  Point position{};
  Point velocity{};
  Number age = 0;
  Number life = 1;
};

/// Since the connection's settings last changed.
struct NetTally {
  std::uint32_t corrections = 0;
  std::uint32_t hits_seen = 0;
  std::uint32_t hits_served = 0;
};

/// What happened in a tick, as the player learns of it.
struct News {
  std::vector<Event<float>> events;
  std::vector<MatchEvent<float>> verdicts;
  std::vector<Flight> tracers;
};

struct Moment {
  std::int64_t tick = 0;  ///< the next to be stepped
  std::uint64_t hash = 0;

  CharacterOutput<float> own;  ///< of the last tick that the player lived
  std::uint8_t slot = 0;
  bool left_shoulder = false;
  bool awaits_new_press = false;  ///< an interaction's next step does, and the key is still down
  Point display_offset{};
  Vec2<float> display_turn{};
  ReticleDisplay<float> reticle;
  Score score;

  std::vector<Figure> figures;  ///< the player's is the first
  std::vector<PropSight> props;
  Movers movers;
  std::vector<Flight> projectiles;
  std::vector<Flight> missiles;
  std::vector<Flight> arcs;
  std::vector<Flame> flames;

  /// Of everyone else: where the server has them, and where a client is shown them.
  std::vector<ZoneHitbox<float>> served_hitboxes;
  std::vector<ZoneHitbox<float>> seen_hitboxes;
  NetTally tally;
  std::uint64_t bytes_up = 0;  ///< in all
  std::uint64_t bytes_down = 0;
  std::int64_t rewind = 0;  ///< ticks

  bool is_alive() const {
    return !figures.empty() && figures[0].id == own_id && !figures[0].death_tick;
  }
};

News news_of(const World& world, const Outputs& out);

Moment moment_after(const Moment& last, const World& world, const Outputs& out, const News& news);

}  // namespace aimstep::range
