// A match's capacities, and its numbers.
#pragma once

#include <cstddef>
#include <cstdint>

#include "aimstep/character/parts.hpp"
#include "aimstep/match/figure.hpp"
#include "aimstep/projectile/spray.hpp"
#include "aimstep/projectile/turret.hpp"

namespace aimstep {

/// `Few` is the capacity for missiles, for arcs, for interactables and for spawn points. `Kinds` is
/// that for kits, and for kinds of target. `Events` is for one tick.
template <std::size_t Players = 16, std::size_t Targets = 16, std::size_t Projectiles = 512,
          std::size_t Particles = 512, std::size_t Few = 32, std::size_t Movers = 16,
          std::size_t Kinds = 4, std::size_t Events = 1024>
struct MatchSize {
  static_assert(Players <= max_match_bodies && Targets <= max_match_bodies && Kinds <= 256);

  static constexpr std::size_t players = Players;
  static constexpr std::size_t targets = Targets;
  static constexpr std::size_t projectiles = Projectiles;
  static constexpr std::size_t particles = Particles;
  static constexpr std::size_t few = Few;
  static constexpr std::size_t movers = Movers;
  static constexpr std::size_t kinds = Kinds;
  static constexpr std::size_t events = Events;
};

/// The key in the shots of `MatchConfig::hazards`.
inline constexpr WeaponKey hazard_key{0xFFFFFFFF, 0xFFFFFFFF};

/// What a player plays as.
template <class T = float>
struct MatchKit {
  CharacterConfig<T> character{};
  HealthConfig<T> health{};
  FigureConfig<T> figure{};
  BodyHitboxes<T> shape{};  ///< if it has any, these turn with it in place of the figure
  bool mounted = false;     ///< it is a turret: it stays where it is, and aims and fires by itself
  TurretConfig<T> turret{};

  Validation broken_rule() const {
    const auto& weapons = character.weapons;
    for (std::size_t i = 0; i < weapons.size(); ++i) {
      for (std::size_t other = 0; other < i; ++other) {
        if (weapons[i].key != weapons[other].key) continue;
        return ConfigError{Text("character.weapons[") << i << "].key",
                           Text("is also that of weapon ")
                               << other << ", so a hit could not tell them apart"};
      }
    }
    return {};
  }

  template <class F>
  static constexpr void fields(F&& f) {
    f("character", &MatchKit::character);
    f("health", &MatchKit::health);
    f("figure", &MatchKit::figure);
    f("shape", &MatchKit::shape);
    f("mounted", &MatchKit::mounted);
    f("turret", &MatchKit::turret);
  }
};

/// Something rigid that can be shot and does nothing itself: a dummy, a barrel, a game's own enemy.
template <class T = float>
struct MatchTargetKind {
  HealthConfig<T> health{};
  BodyHitboxes<T> shape{ZoneHitbox<T>{}};  ///< in its own frame
  Real<T> radius = 0;  ///< of a column on its position that players cannot walk into; 0 for none
  Real<T> height = 2;

  template <class F>
  static constexpr void fields(F&& f) {
    f("health", &MatchTargetKind::health);
    f("shape", &MatchTargetKind::shape);
    f("radius", &MatchTargetKind::radius, {"m", Evidence::ours, between(0, 100)});
    f("height", &MatchTargetKind::height, {"m", Evidence::ours, between(0, 1000)});
  }
};

template <class T = float>
struct MatchRules {
  bool friendly_fire = false;  ///< without it, a friend stops a shot and is not hurt or thrown
  bool seeks_friends = false;  ///< locks, arcs, turrets and aim assist may choose them
  bool bodies_block = true;
  bool respawns = false;  ///< by itself, after the delay
  Real<T> respawn_delay = 3;
  Real<T> push_speed = 0.25;   ///< for each point of an explosion's push
  Real<T> push_lift = 0.5;     ///< a push goes this much more upward than away
  Real<T> fastest_throw = 15;  ///< of all the pushes of one tick
  std::uint32_t body_layers = layer::target;
  std::uint32_t blast_cover = layer::environment;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = MatchRules;
    f("friendly_fire", &S::friendly_fire);
    f("seeks_friends", &S::seeks_friends);
    f("bodies_block", &S::bodies_block);
    f("respawns", &S::respawns);
    f("respawn_delay", &S::respawn_delay, {"s", Evidence::ours, between(0, 3600)});
    f("push_speed", &S::push_speed, {"m/s", Evidence::ours, between(0, 10)});
    f("push_lift", &S::push_lift, {"", Evidence::ours, between(0, 10)});
    f("fastest_throw", &S::fastest_throw, {"m/s", Evidence::ours, between(0, 100)});
    f("body_layers", &S::body_layers);
    f("blast_cover", &S::blast_cover);
  }
};

/// `validate` it before the first step.
template <class T = float, class Size = MatchSize<>>
struct MatchConfig {
  std::int32_t tick_rate = 60;
  BoundedArray<MatchKit<T>, Size::kinds> kits{MatchKit<T>{}};
  BoundedArray<MatchTargetKind<T>, Size::kinds> target_kinds{};
  MatchRules<T> rules{};
  DamageRules<T> damage{};
  SprayConfig<T> spray{};
  WeaponPayload<T> hazards{};  ///< the explosions that the game sets off: barrels, hand grenades

  template <class F>
  static constexpr void fields(F&& f) {
    using S = MatchConfig;
    f("tick_rate", &S::tick_rate, {"Hz", Evidence::ours, between(1, highest_tick_rate)});
    f("kits", &S::kits);
    f("target_kinds", &S::target_kinds);
    f("rules", &S::rules);
    f("damage", &S::damage);
    f("spray", &S::spray);
    f("hazards", &S::hazards);
  }
};

}  // namespace aimstep
