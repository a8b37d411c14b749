// Everything that differs from one weapon to the next. A path reads only its own part.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "aimstep/aim/reticle.hpp"
#include "aimstep/body/gun.hpp"
#include "aimstep/camera/scope.hpp"
#include "aimstep/character/payload.hpp"
#include "aimstep/projectile/arc_reach.hpp"
#include "aimstep/projectile/ballistics.hpp"
#include "aimstep/projectile/homing_guidance.hpp"
#include "aimstep/projectile/laser.hpp"
#include "aimstep/projectile/lock.hpp"
#include "aimstep/projectile/spray_emitter.hpp"
#include "aimstep/weapon/bloom.hpp"
#include "aimstep/weapon/charge.hpp"
#include "aimstep/weapon/fire.hpp"
#include "aimstep/weapon/hitscan.hpp"
#include "aimstep/weapon/recoil_spring.hpp"
#include "aimstep/weapon/spread.hpp"
#include "aimstep/weapon/wind_up.hpp"

namespace aimstep {

/// What leaves the weapon. A charge is not one of these: it stands in front of one.
enum class FiringPath : std::uint8_t { hitscan, projectile, arc, laser, homing, spray };

constexpr auto enum_names(FiringPath /*tag*/) {
  return std::array{"hitscan", "projectile", "arc", "laser", "homing", "spray"};
}

/// A beam or a stream, which has no rate of fire.
constexpr bool is_continuous(FiringPath path) {
  return path == FiringPath::laser || path == FiringPath::spray;
}

/// Four shots of 32.
inline constexpr std::size_t max_pellets_per_tick = 128;

template <class T = float>
struct WeaponConfig {
  WeaponKey key{};
  FiringPath path = FiringPath::hitscan;
  Real<T> aim_stat = 65;
  Real<T> handling = 59;
  Real<T> sway = 1;
  std::uint8_t hold_type = 0;  ///< picks a row of the camera's table
  FireConfig<T> fire{};
  SpreadConfig<T> spread{};
  RecoilProfile<T> recoil{};
  HitscanConfig<T> hitscan{};
  bool has_ballistics = true;  ///< without them a hitscan has no speed and no falloff
  BallisticsConfig<T> ballistics{};
  std::uint32_t projectile_type = 0;  ///< the game's own number; it comes back in events
  bool charged = false;               ///< it fires when a charge is released
  ChargeConfig<T> charge{};
  std::array<bool, 3> charge_safety{};  ///< for each of `fire.modes`: that one never overcharges
  ArcConfig<T> arc{};
  LaserConfig<T> laser{};
  LockConfig<T> lock{};
  HomingConfig<T> homing{};
  SprayEmitterConfig<T> spray{};
  GunGeometry<T> gun{};
  ReticleConfig<T> reticle{};
  bool can_aim = true;  ///< without it the character is never Ready
  ShotLayers layers{};  ///< for the view ray too
  /// The game's number for a firing path of its own. Events then still name `path`.
  std::uint8_t own_path = 0;
  WeaponPayload<T> payload{};
  HeatConfig<T> heat{};       ///< on any path; for a beam it replaces the heat of `laser`
  WindUpConfig<T> wind_up{};  ///< likewise, and its warm-up
  SpreadBloomConfig<T> bloom{};
  ScopeConfig<T> scope{};
  Real<T> draw_time = 0;  ///< after a swap, before it can fire or reload

  template <class F>
  static constexpr void fields(F&& f) {
    using S = WeaponConfig;
    f("key", &S::key);
    f("path", &S::path, {"", Evidence::prototype});
    f("aim_stat", &S::aim_stat, {"", Evidence::recovered, between(0, 200)});
    f("handling", &S::handling, {"", Evidence::recovered, between(0, 100)});
    f("sway", &S::sway, {"", Evidence::datamined, between(0, 10)});
    f("hold_type", &S::hold_type);
    f("fire", &S::fire);
    f("spread", &S::spread);
    f("recoil", &S::recoil);
    f("hitscan", &S::hitscan);
    f("has_ballistics", &S::has_ballistics);
    f("ballistics", &S::ballistics);
    f("projectile_type", &S::projectile_type);
    f("charged", &S::charged);
    f("charge", &S::charge);
    f("charge_safety", &S::charge_safety);
    f("arc", &S::arc);
    f("laser", &S::laser);
    f("lock", &S::lock);
    f("homing", &S::homing);
    f("spray", &S::spray);
    f("gun", &S::gun);
    f("reticle", &S::reticle);
    f("can_aim", &S::can_aim, AddedIn(2));
    f("layers", &S::layers, AddedIn(2));
    f("own_path", &S::own_path, AddedIn(2));
    f("payload", &S::payload, AddedIn(2));
    f("heat", &S::heat, AddedIn(2));
    f("wind_up", &S::wind_up, AddedIn(2));
    f("bloom", &S::bloom, AddedIn(2));
    f("scope", &S::scope, AddedIn(2));
    f("draw_time", &S::draw_time, AddedIn(2, {"s", Evidence::ours, between(0, 60)}));
  }

  Validation broken_rule() const {
    if (path == FiringPath::projectile && !has_ballistics) {
      return ConfigError{"has_ballistics", "must be set for a physical projectile"};
    }
    if (charged && is_continuous(path)) {
      return ConfigError{"charged", "cannot be set for a laser or a spray"};
    }
    if (charged && wind_up.enabled) {
      return ConfigError{"wind_up.enabled", "cannot be set for a charged weapon"};
    }
    const bool has_sinks = fire.ammunition.feed == AmmunitionFeed::heat;
    if (has_sinks && !heat.enabled) {
      return ConfigError{"heat.enabled", "must be set for the heat feed"};
    }
    if (!has_sinks && heat.enabled && heat.needs_new_sink) {
      return ConfigError{"heat.needs_new_sink", "needs fire.ammunition.feed to be heat"};
    }
    if (std::count(fire.modes.begin(), fire.modes.end(), FireMode::all_barrels) > 0 &&
        std::int64_t{fire.burst} * spread.pellets > std::int64_t{max_pellets_per_tick}) {
      return ConfigError{"fire.burst", "is too many barrels: at most 128 pellets leave at once"};
    }
    return {};
  }
};

}  // namespace aimstep
