// Plain values that mechanics exchange without including one another.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "aimstep/core/vector.hpp"

namespace aimstep {

/// The game's own name for something in its scene.
using EntityId = std::uint32_t;
inline constexpr EntityId no_entity = 0;

/// Where an article admits a flaw, both forms exist. `corrected` is always ours (O).
enum class Formulation : std::uint8_t { corrected, as_published };
constexpr auto enum_names(Formulation /*tag*/) {
  return std::array{"corrected", "as_published"};
}

enum class Stance : std::uint8_t { stand, crouch, prone };
constexpr auto enum_names(Stance /*tag*/) {
  return std::array{"stand", "crouch", "prone"};
}

enum class DivePhase : std::uint8_t { none, diving, landing };
constexpr auto enum_names(DivePhase /*tag*/) {
  return std::array{"none", "diving", "landing"};
}

/// Which weapon is held. Two rifles share a mapping (their numbers) but not an instance.
struct WeaponKey {
  std::uint32_t mapping = 0;
  std::uint32_t instance = 0;

  friend bool operator==(WeaponKey a, WeaponKey b) {
    return a.mapping == b.mapping && a.instance == b.instance;
  }
  friend bool operator!=(WeaponKey a, WeaponKey b) { return !(a == b); }

  template <class F>
  static constexpr void fields(F&& f) {
    f("mapping", &WeaponKey::mapping);
    f("instance", &WeaponKey::instance);
  }
};

/// Why a pull of the trigger did not fire.
enum class Refusal : std::uint8_t {
  none,
  forbidden,  ///< by the caller
  cooldown,   ///< too soon after the last shot
  empty_magazine,
  reloading,
  unsupported,   ///< a pellet count of 0, or a spread mode that is not known
  undercharged,  ///< released before the minimum
  charge_cancelled,
  overheated,
  no_lock,
  pool_full,
  stale_target,  ///< the target snapshot is another weapon's or another tick's
  no_direction,
  muzzle_blocked,  ///< cover between the body and the muzzle, or just ahead of it
  drawing,         ///< the weapon is still being taken up
  no_spares,       ///< this and the next refuse a reload
  moving,
};

constexpr auto enum_names(Refusal /*tag*/) {
  return std::array{"none",         "forbidden",      "cooldown",     "empty_magazine",
                    "reloading",    "unsupported",    "undercharged", "charge_cancelled",
                    "overheated",   "no_lock",        "pool_full",    "stale_target",
                    "no_direction", "muzzle_blocked", "drawing",      "no_spares",
                    "moving"};
}

inline constexpr std::size_t charge_pair_count = 6;

/// What a shot was when it left. Whatever it sent carries this, and hands it back with a hit.
template <class T = float>
struct ShotInfo {
  WeaponKey weapon{};
  std::uint32_t sequence = 0;         ///< counts its owner's shots
  std::uint32_t projectile_type = 0;  ///< the game's own number
  std::array<Real<T>, charge_pair_count> charge_factors{1, 1, 1, 1, 1, 1};

  template <class F>
  static constexpr void fields(F&& f) {
    f("weapon", &ShotInfo::weapon);
    f("sequence", &ShotInfo::sequence);
    f("projectile_type", &ShotInfo::projectile_type);
    f("charge_factors", &ShotInfo::charge_factors, {""});
  }
};

/// Where something that was fired met the scene. Damage is a match's business, or the game's.
template <class T = float>
struct Impact {
  EntityId owner = no_entity;   ///< who fired
  EntityId entity = no_entity;  ///< what was hit
  std::uint32_t layers = 0;     ///< of what was hit
  Vec3<T> point;
  Vec3<T> normal;
  Real<T> speed = 0;            ///< 0 where the path has none
  Real<T> damage_fraction = 1;  ///< what drag has left of the damage
  EntityId root = no_entity;    ///< the object that `entity` is part of
  Vec3<T> direction{};          ///< unit: the way it was going
  ShotInfo<T> shot{};
  std::uint32_t surface = 0;  ///< the scene's tag for what was hit

  template <class F>
  static constexpr void fields(F&& f) {
    f("owner", &Impact::owner);
    f("entity", &Impact::entity);
    f("layers", &Impact::layers);
    f("point", &Impact::point, world_position);
    f("normal", &Impact::normal, {""});
    f("speed", &Impact::speed, {"m/s"});
    f("damage_fraction", &Impact::damage_fraction, {""});
    f("root", &Impact::root, AddedIn(2));
    f("direction", &Impact::direction, AddedIn(2));
    f("shot", &Impact::shot, AddedIn(2));
    f("surface", &Impact::surface, AddedIn(2));
  }
};

}  // namespace aimstep
