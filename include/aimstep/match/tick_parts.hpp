// What goes into a match's tick, and what comes out.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "aimstep/character/input.hpp"
#include "aimstep/match/events.hpp"
#include "aimstep/match/state.hpp"

namespace aimstep {

/// Where a moving collider or a target is at the end of this tick. It then keeps that velocity and
/// spin until it is placed again.
template <class T = float>
struct MatchPlacement {
  EntityId id = no_entity;
  Vec3<T> position{};
  Quat<T> rotation{};
  Vec3<T> velocity{};
  Vec3<T> spin{};  ///< its axis, times counter-clockwise rad/s

  template <class F>
  static constexpr void fields(F&& f) {
    f("id", &MatchPlacement::id);
    f("position", &MatchPlacement::position, world_position);
    f("rotation", &MatchPlacement::rotation, {""});
    f("velocity", &MatchPlacement::velocity, {"m/s"});
    f("spin", &MatchPlacement::spin, {"rad/s"});
  }
};

template <class T = float>
struct MatchBlast {
  std::uint32_t explosion = 0;  ///< its number in `MatchConfig::hazards`
  Vec3<T> position{};
  EntityId attacker = no_entity;

  template <class F>
  static constexpr void fields(F&& f) {
    f("explosion", &MatchBlast::explosion);
    f("position", &MatchBlast::position, world_position);
    f("attacker", &MatchBlast::attacker);
  }
};

/// Such as a medic's help, or a fall. Harm goes to main health, past all armour.
struct MatchHealthChange {
  EntityId body = no_entity;
  std::int32_t heal = 0;
  std::int32_t harm = 0;
  EntityId attacker = no_entity;

  template <class F>
  static constexpr void fields(F&& f) {
    f("body", &MatchHealthChange::body);
    f("heal", &MatchHealthChange::heal, {"hp", Evidence::ours, between(0, most_hit_points)});
    f("harm", &MatchHealthChange::harm, {"hp", Evidence::ours, between(0, most_hit_points)});
    f("attacker", &MatchHealthChange::attacker);
  }
};

/// What the game does to the world in this tick. An entry that cannot be used is left out, and
/// reported as bad input.
template <class T = float, class Size = MatchSize<>>
struct MatchOrders {
  BoundedArray<MatchPlacement<T>, Size::movers + Size::targets> placements{};
  BoundedArray<MatchBlast<T>, Size::few> blasts{};
  BoundedArray<MatchHealthChange, Size::players + Size::targets> health{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("placements", &MatchOrders::placements);
    f("blasts", &MatchOrders::blasts);
    f("health", &MatchOrders::health);
  }
};

template <class T = float, class Size = MatchSize<>>
struct MatchInput {
  /// By slot. One player's bad input does not stop the match: that player stands idle for the tick.
  std::array<CharacterInput<T>, Size::players> players{};
  MatchOrders<T, Size> orders{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("players", &MatchInput::players);
    f("orders", &MatchInput::orders);
  }
};

template <class T = float>
struct MatchPlayerOutput {
  bool stepped = false;          ///< it was alive; if not, the rest has its defaults
  CharacterOutput<T> character;  ///< no braces: with them g++ zeroes the events' spare room
  FigureJoints<T> joints{};      ///< of its hitboxes
  TurretOutput<T> turret{};      ///< of a mounted kit

  template <class F>
  static constexpr void fields(F&& f) {
    f("stepped", &MatchPlayerOutput::stepped);
    f("character", &MatchPlayerOutput::character);
    f("joints", &MatchPlayerOutput::joints);
    f("turret", &MatchPlayerOutput::turret);
  }
};

/// Mostly spare room, and too large for a stack: make one, and give it to every step.
template <class T = float, class Size = MatchSize<>>
struct MatchOutput {
  BoundedArray<MatchPlayerOutput<T>, Size::players> players{};  ///< by slot
  SharedOutput<T, Size::projectiles, Size::particles, Size::few> shared{};
  /// In the order they happened. If it is full that is a fault, but the damage is still done.
  BoundedArray<MatchEvent<T>, Size::events> events{};
  Faults faults{};  ///< of all the parts

  /// The characters' and the pools' events, such as shots and hits.
  template <class Visit>
  void for_each_event(Visit&& visit) const {
    for (const MatchPlayerOutput<T>& player : players) {
      for (const Event<T>& event : player.character.events) visit(event);
    }
    for (const Event<T>& event : shared.events) visit(event);
  }

  template <class F>
  static constexpr void fields(F&& f) {
    f("players", &MatchOutput::players);
    f("shared", &MatchOutput::shared);
    f("events", &MatchOutput::events);
    f("faults", &MatchOutput::faults);
  }
};

}  // namespace aimstep
