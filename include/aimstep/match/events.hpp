#pragma once

#include <array>
#include <cstdint>

#include "aimstep/match/body.hpp"

namespace aimstep {

/// Each line names the members that it fills in, beside the attacker and the position.
enum class MatchEventKind : std::uint8_t {
  damage,          ///< all; the amount may be 0, as on armour
  zone_destroyed,  ///< source, victim, shot, zone
  died,            ///< source, victim, shot.weapon
  respawned,       ///< victim: the player
  explosion,       ///< shot, explosion, effects
  ricochet,        ///< source, shot, direction: the new one; victim, if it was off armour
  passed_through,  ///< source, victim, shot, direction
  dud,             ///< shot: it would have exploded, but was not yet armed
};
constexpr auto enum_names(MatchEventKind /*tag*/) {
  return std::array{"damage",    "zone_destroyed", "died",           "respawned",
                    "explosion", "ricochet",       "passed_through", "dud"};
}

template <class T = float>
struct MatchEvent {
  std::int64_t tick = 0;
  MatchEventKind kind = MatchEventKind::damage;
  DamageSource source = DamageSource::game;
  EntityId attacker = no_entity;  ///< this and the next are ids of players or targets
  EntityId victim = no_entity;
  ShotInfo<T> shot{};  ///< the weapon, and the round's type
  Vec3<T> position{};
  Vec3<T> direction{};  ///< unit, of travel
  std::uint8_t zone = main_zone;
  std::int32_t dealt = 0;    ///< to that zone
  std::int32_t to_main = 0;  ///< to main health; overkill counts
  std::int32_t health = 0;   ///< main health that is left
  std::int32_t penetration = 0;
  HitEffects effects{};
  std::uint32_t explosion = 0;  ///< its number in the weapon's payload

  template <class F>
  static constexpr void fields(F&& f) {
    using S = MatchEvent;
    f("tick", &S::tick, {"ticks"});
    f("kind", &S::kind);
    f("source", &S::source);
    f("attacker", &S::attacker);
    f("victim", &S::victim);
    f("shot", &S::shot);
    f("position", &S::position, world_position);
    f("direction", &S::direction, {""});
    f("zone", &S::zone);
    f("dealt", &S::dealt, {"hp"});
    f("to_main", &S::to_main, {"hp"});
    f("health", &S::health, {"hp"});
    f("penetration", &S::penetration);
    f("effects", &S::effects);
    f("explosion", &S::explosion);
  }
};

}  // namespace aimstep
