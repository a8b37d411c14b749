// A weapon for each firing path. Every number that a preset sets carries its evidence tag; the rest
// are the defaults, whose tags are in the field lists. None has a magazine size or does
// damage: soldier_weapons.hpp adds those.
//
// The D values are Arrowhead's, as read by the Filediver project, before attachments.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "aimstep/character/weapon_config.hpp"
#include "aimstep/presets/preset.hpp"

namespace aimstep::presets {

inline constexpr std::array weapon_names{
    "assault_rifle", "heavy_mg",    "pump_shotgun", "standard_pistol",  "grenade_launcher",
    "railgun",       "arc_thrower", "laser_cannon", "missile_launcher", "flamethrower"};

/// These two are in the same order: what the game calls each, and its name in the game's tables.
inline constexpr std::array weapon_display_names{
    "AR-23 Liberator",     "MG-206 Heavy Machine Gun", "SG-8 Punisher",
    "P-2 Peacemaker",      "GL-21 Grenade Launcher",   "RS-422 Railgun",
    "ARC-3 Arc Thrower",   "LAS-98 Laser Cannon",      "StA-X3 W.A.S.P. Launcher",
    "FLAM-40 Flamethrower"};
inline constexpr std::array weapon_table_names{
    "assault_rifle",   "heavy_mg",         "pump_shotgun",
    "standard_pistol", "grenade_launcher", "railgun",
    "arc_thrower",     "laser_cannon",     "faf_missile_launcher_helghast",
    "flamethrower"};

/// The place in those lists of a name from any of them.
constexpr std::optional<std::size_t> weapon_index(std::string_view name) {
  for (std::size_t i = 0; i < weapon_names.size(); ++i) {
    if (name == weapon_names[i] || name == weapon_display_names[i] ||
        name == weapon_table_names[i]) {
      return i;
    }
  }
  return std::nullopt;
}

template <class T = float>
class WeaponPreset : public Preset<WeaponConfig<T>> {};

}  // namespace aimstep::presets

namespace aimstep::detail {

/// Of a slow reload's time, what the quick one takes where nobody has timed it (O).
inline constexpr double quick_reload_share = 0.7;

template <class T>
class WeaponPresetBuilder {
 public:
  presets::WeaponPreset<T> build(std::size_t index) {
    using B = WeaponPresetBuilder;
    constexpr std::array recipes{&B::assault_rifle,   &B::heavy_mg,         &B::pump_shotgun,
                                 &B::standard_pistol, &B::grenade_launcher, &B::railgun,
                                 &B::arc_thrower,     &B::laser_cannon,     &B::missile_launcher,
                                 &B::flamethrower};
    static_assert(recipes.size() == presets::weapon_names.size());
    w_.key.mapping = static_cast<std::uint32_t>(index + 1);
    (this->*recipes[index])();
    return preset_;
  }

 private:
  static constexpr Evidence recovered = Evidence::recovered;
  static constexpr Evidence datamined = Evidence::datamined;
  static constexpr Evidence prototype = Evidence::prototype;
  static constexpr Evidence ours = Evidence::ours;

  void assault_rifle() {
    preset_.set(w_.path, FiringPath::hitscan, prototype);
    preset_.set(w_.aim_stat, 65, recovered);
    preset_.set(w_.handling, 59, recovered);
    preset_.set(w_.fire.rpm, 640, recovered);
    preset_.set(w_.fire.burst, 3, recovered);
    modes({FireMode::automatic, FireMode::single, FireMode::burst}, recovered);
    preset_.set(w_.spread.width_x_mrad, 2, recovered);
    preset_.set(w_.spread.width_y_mrad, 2, datamined);
    spring(w_.recoil.drift, 7, 10, 0, recovered);
    spring(w_.recoil.climb, 5, 20, 0, datamined);
    ballistics(900, 0.0045, 4.27649e-6, recovered);
  }

  void heavy_mg() {
    preset_.set(w_.path, FiringPath::hitscan, ours);
    preset_.set(w_.aim_stat, 0, datamined);
    preset_.set(w_.handling, 0, recovered);
    preset_.set(w_.fire.rpm, 600, recovered);
    modes({FireMode::automatic}, datamined);
    spread(5, 5);
    recoil({50, 80}, {15, 30}, 0);
    ballistics(980, 0.052, ballistic_drag(Real<T>(12.5), 0.3), datamined);
  }

  void pump_shotgun() {
    basics(FiringPath::hitscan, 65, FireMode::single);
    preset_.set(w_.fire.rpm, 80, recovered);
    preset_.set(w_.spread.pellets, 9, datamined);
    spread(150, 120);
    recoil({40, 40}, {50, 200}, 0.5);
    ballistics(385, 0.006, ballistic_drag(Real<T>(8), 0.5), datamined);
  }

  void standard_pistol() {
    basics(FiringPath::hitscan, 100, FireMode::single);
    preset_.set(w_.fire.rpm, 900, datamined);
    spread(10, 10);
    recoil({20, 40}, {3, 15}, 0);
    preset_.set(w_.has_ballistics, false, ours);
    preset_.set(w_.gun.left_grip.x, -0.04, ours);
    preset_.set(w_.gun.left_grip.y, 0.02, ours);
    preset_.set(w_.gun.muzzle.y, 0.22, ours);
  }

  void grenade_launcher() {
    basics(FiringPath::projectile, 25, FireMode::automatic);
    preset_.set(w_.fire.rpm, 160, datamined);
    spread(20, 20);
    recoil({170, 175}, {60, 90}, 0);
    ballistics(100, 0.05, ballistic_drag(Real<T>(40), 1.2), datamined);
  }

  void railgun() {
    basics(FiringPath::hitscan, 35, FireMode::single);
    preset_.set(w_.fire.rpm, 60, datamined);
    spread(0.1, 0.1);
    recoil({10, 25}, {3, 25}, 0);
    ballistics(2000, 0.05, ballistic_drag(Real<T>(10), 0.3), datamined);
    charge(0.45, 0.5, 3, recovered);
    preset_.set(w_.charge.pairs[0].left, 0.7, recovered);
    preset_.set(w_.charge.pairs[1].right, 2.5, recovered);
  }

  void arc_thrower() {
    basics(FiringPath::arc, 50, FireMode::single);
    preset_.set(w_.fire.rpm, 60, ours);
    spread(10, 10);
    recoil({40, 40}, {50, 50}, 0.5);
    charge(1, 1.1, 1.2, datamined);
  }

  void laser_cannon() {
    basics(FiringPath::laser, 45, FireMode::automatic);
    recoil({0, 0}, {0, 0}, 0);
  }

  /// The helghast variant of the fire-and-forget launcher.
  void missile_launcher() {
    basics(FiringPath::homing, 10, FireMode::automatic);
    preset_.set(w_.fire.rpm, 500, datamined);
    spread(0.004, 0.004);
    recoil({2.5, 10}, {2.5, 10}, 0);
    preset_.set(w_.lock.time, 0.5, prototype);
    preset_.set(w_.homing.lifetime, 30, datamined);
  }

  void flamethrower() {
    basics(FiringPath::spray, 5, FireMode::automatic);
    recoil({0, 0}, {0, 5}, 0);
  }

  void basics(FiringPath path, int ergonomics, FireMode mode) {
    preset_.set(w_.path, path, ours);
    preset_.set(w_.aim_stat, ergonomics, datamined);
    preset_.set(w_.handling, ergonomics, datamined);
    modes({mode}, datamined);
  }

  void modes(const BoundedArray<FireMode, 3>& positions, Evidence evidence) {
    preset_.set(w_.fire.modes, positions, evidence);
  }

  void spread(Real<T> width_x_mrad, Real<T> width_y_mrad) {
    preset_.set(w_.spread.width_x_mrad, width_x_mrad, datamined);
    preset_.set(w_.spread.width_y_mrad, width_y_mrad, datamined);
  }

  void spring(RecoilCoefficients<T>& c, Real<T> horizontal, Real<T> vertical, Real<T> bias,
              Evidence evidence) {
    preset_.set(c.horizontal_deg, horizontal, evidence);
    preset_.set(c.vertical_deg, vertical, evidence);
    preset_.set(c.bias, bias, datamined);
    preset_.set(c.random_x, 0.1, evidence);
    preset_.set(c.random_y, 1, evidence);
  }

  void recoil(const Vec2<T>& drift, const Vec2<T>& climb, Real<T> climb_bias) {
    spring(w_.recoil.drift, drift.x, drift.y, 0, datamined);
    spring(w_.recoil.climb, climb.x, climb.y, climb_bias, datamined);
  }

  void ballistics(Real<T> speed, Real<T> mass, Real<T> drag, Evidence evidence) {
    preset_.set(w_.ballistics.speed, speed, evidence);
    preset_.set(w_.ballistics.mass, mass, evidence);
    preset_.set(w_.ballistics.drag, drag, evidence);
    preset_.set(w_.ballistics.gravity_scale, 1, evidence);
    preset_.set(w_.ballistics.substeps, 1, evidence);
  }

  /// The game's modes 5 and 6, read as a safe and an unsafe position (O).
  void charge(Real<T> minimum, Real<T> ordinary, Real<T> upper, Evidence evidence) {
    preset_.set(w_.charged, true, evidence);
    preset_.set(w_.charge.minimum, minimum, evidence);
    preset_.set(w_.charge.ordinary, ordinary, evidence);
    preset_.set(w_.charge.upper, upper, evidence);
    preset_.set(w_.charge.overcharge, true, ours);
    preset_.set(w_.charge_safety[0], true, ours);
    modes({FireMode::single, FireMode::single}, ours);
  }

  presets::WeaponPreset<T> preset_;
  WeaponConfig<T>& w_ = preset_.config;
};

}  // namespace aimstep::detail

namespace aimstep::presets {

/// Nothing if `name` has no `weapon_index`.
template <class T = float>
std::optional<WeaponPreset<T>> find_weapon(std::string_view name) {
  const std::optional<std::size_t> index = weapon_index(name);
  if (!index) return std::nullopt;
  return detail::WeaponPresetBuilder<T>().build(*index);
}

/// For a name that is written in the program: an unknown one asserts, and gives the default weapon.
template <class T = float>
WeaponConfig<T> weapon(std::string_view name) {
  const std::optional<WeaponPreset<T>> preset = find_weapon<T>(name);
  AIMSTEP_ASSERT(preset.has_value());
  return preset ? preset->config : WeaponConfig<T>{};
}

}  // namespace aimstep::presets
