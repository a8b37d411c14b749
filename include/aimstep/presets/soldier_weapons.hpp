// The weapons of weapons.hpp as the soldier carries them: with their ammunition, their damage and
// their default attachments. Every number that is set carries its evidence tag.
//
// The D values are Arrowhead's, as read by the Filediver project. The M values are reloads that
// Zeddy timed in 2024.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "aimstep/presets/weapons.hpp"

namespace aimstep::detail {

template <class T>
class SoldierWeaponBuilder {
 public:
  explicit SoldierWeaponBuilder(std::size_t index)
      : index_(index), preset_(WeaponPresetBuilder<T>().build(index)) {}

  presets::WeaponPreset<T> build() {
    using B = SoldierWeaponBuilder;
    constexpr std::array recipes{&B::assault_rifle,   &B::heavy_mg,         &B::pump_shotgun,
                                 &B::standard_pistol, &B::grenade_launcher, &B::railgun,
                                 &B::arc_thrower,     &B::laser_cannon,     &B::missile_launcher,
                                 &B::flamethrower};
    static_assert(recipes.size() == presets::weapon_names.size());
    (this->*recipes[index_])();
    ours(w_.draw_time, 0.4);
    return preset_;
  }

 private:
  struct Spares {
    int start;
    int most;
    int refill;
  };

  /// The released preset's handling is already that with the default attachments.
  void assault_rifle() {
    magazine(45, {6, 8, 8});
    mined(supply_.chambered, true);
    reload(3, 1.95);
    bullet(267, {90, 22, {2, 2, 2, 0}, {10, 15, 10}});
    ours(w_.scope.enabled, true);
    ours(w_.scope.magnification, 2);
  }

  void heavy_mg() {
    magazine(100, {1, 2, 2});
    mined(supply_.chambered, true);
    reload(5.5, 3.85);
    mined(supply_.reload_moving, false);
    mined(w_.fire.rpm_low, 450);
    mined(w_.fire.rpm_high, 750);
    bullet(266, {150, 35, {4, 4, 4, 0}, {15, 25, 20}});
  }

  /// Two tubes of 8. Filling them was timed at 6.85 s.
  void pump_shotgun() {
    mined(w_.fire.magazine_size, 16);
    feed(AmmunitionFeed::rounds, SpareUnit::round, {32, 60, 60});
    mined(supply_.chambered, true);
    mined(w_.fire.reload_time, 2);
    measured(supply_.first_load_time, 0.75);
    ours(supply_.load_time, (Real<T>(6.85) - 0.75) / 15);
    bullet(252, {45, 12, {2, 2, 2, 0}, {10, 35, 30}});
  }

  void standard_pistol() {
    magazine(15, {5, 8, 8});
    mined(supply_.chambered, true);
    reload(1.8, 1.4);
    mined(w_.handling, 95);
    mined(w_.has_ballistics, true);
    mined(w_.ballistics.speed, 320);
    mined(w_.ballistics.mass, 0.007);
    mined(w_.ballistics.drag, ballistic_drag(Real<T>(9), 1.2));
    bullet(324, {100, 32, {2, 2, 2, 0}, {10, 10, 4}});
  }

  void grenade_launcher() {
    magazine(10, {2, 3, 3});
    mined(supply_.chambered, true);
    reload(3.5, 2.95);
    mined(w_.fire.modes, decltype(w_.fire.modes){FireMode::automatic, FireMode::single});
    bullet(271, {20, 2, {0, 0, 0, 0}, {10, 30, 10}});
    mined(round_.ricochet_angle_deg, 80);
    mined(round_.ricochet_speed, 20);
    mined(round_.arming_distance, 7);
    mined(round_.impact_explosion, 344);
    mined(round_.expiry_explosion, 344);
    explosion({344, 3.5, 7.5, 8, 400, 3, {30, 25, 30}});
  }

  void railgun() {
    magazine(1, {10, 20, 10});
    mined(w_.fire.reload_time, 1.25);
    bullet(183, {600, 225, {5, 5, 5, 5}, {10, 35, 15}});
    mined(round_.penetration_slowdown, 0);
    mined(w_.ballistics.lifetime, 5);
    charge_pair(3, 0.7, 1.4);
    charge_pair(4, 0.7, 2.3);
    charge_pair(5, 0.8, 1.5);
    overload_explosion(311);
    ours(w_.charge.overloads, true);
  }

  void arc_thrower() {
    mined(supply_.feed, AmmunitionFeed::unlimited);
    damage({250, 100, {7, 7, 7, 0}, {20, 35, 10, DamageElement::electricity}});
    ours(w_.arc.splits, 1);  // the game's max_chain_split, as we read it
    ours(w_.charge.arc_extras, true);
    charge_pair(0, 0.7, 1.4);
    charge_pair(4, 0, 0);
    charge_pair(5, 0, 0);
    overload_explosion(256);
  }

  /// The game's reload time is that of an early change of sink.
  void laser_cannon() {
    feed(AmmunitionFeed::heat, SpareUnit::heat_sink, {2, 2, 6});
    measured(w_.fire.reload_time, 3.6);
    mined(supply_.tactical_time, 5);
    mined(supply_.reload_moving, false);
    mined(w_.heat.enabled, true);
    mined(w_.heat.limit, 100);
    mined(w_.heat.per_second, 8);
    mined(w_.heat.cooling, 5);
    mined(w_.heat.overheated_cooling, 400);
    mined(w_.heat.needs_new_sink, true);
    mined(w_.heat.reload_min_heat, 50);
    wind_up(0.5);
    mined(w_.wind_up.down_time, 0.2);
    mined(w_.laser.range, 1000);
    damage({350, 200, {4, 4, 4, 4}, {20, 0, 0}});
  }

  /// Its animation decides its reload, which nobody has timed.
  void missile_launcher() {
    mined(w_.fire.magazine_size, 7);
    feed(AmmunitionFeed::magazine, SpareUnit::backpack_load, {5, 5, 3});
    ours(supply_.spare_start, 5);
    mined(supply_.chambered, true);
    mined(supply_.reload_below, 7);
    mined(supply_.reload_moving, false);
    untimed_tactical_reload();
    bullet(43, {200, 200, {6, 6, 6, 6}, {30, 35, 25}});
    mined(round_.impact_explosion, 354);
    explosion({354, 2.5, 5, 7, 600, 3, {30, 25, 50}});
  }

  void flamethrower() {
    magazine(150, {3, 5, 6});
    measured(w_.fire.reload_time, 3.92);
    untimed_tactical_reload();
    mined(w_.spray.fuel_per_particle, 1);
    wind_up(0.7);
    mined(w_.wind_up.stay_time, 10);
    ours(w_.wind_up.down_time, 0);
    damage({2, 2, {4, 4, 4, 4}, {10, 5, 5, DamageElement::fire}});
  }

  template <class Member, class Value>
  void mined(Member& member, Value value) {
    preset_.set(member, value, Evidence::datamined);
  }
  template <class Member, class Value>
  void ours(Member& member, Value value) {
    preset_.set(member, value, Evidence::ours);
  }
  void measured(Real<T>& member, Real<T> value) { preset_.set(member, value, Evidence::measured); }

  void feed(AmmunitionFeed kind, SpareUnit unit, const Spares& spares) {
    mined(supply_.feed, kind);
    mined(supply_.spare_unit, unit);
    mined(supply_.spare_start, spares.start);
    mined(supply_.spare_max, spares.most);
    mined(supply_.spare_refill, spares.refill);
  }

  void magazine(int rounds, const Spares& spares) {
    mined(w_.fire.magazine_size, rounds);
    feed(AmmunitionFeed::magazine, SpareUnit::magazine, spares);
  }

  void reload(Real<T> empty, Real<T> tactical) {
    mined(w_.fire.reload_time, empty);
    measured(supply_.tactical_time, tactical);
  }

  void untimed_tactical_reload() {
    ours(supply_.tactical_time, w_.fire.reload_time * quick_reload_share);
  }

  void wind_up(Real<T> time) {
    mined(w_.wind_up.enabled, true);
    mined(w_.wind_up.up_time, time);
  }

  void charge_pair(std::size_t index, Real<T> left, Real<T> right) {
    mined(w_.charge.pairs[index].left, left);
    mined(w_.charge.pairs[index].right, right);
  }

  void tag_effects(const HitEffects& effects) {
    preset_.tag(Evidence::datamined, effects.demolition, effects.stagger, effects.push,
                effects.element);
  }

  void damage(const HitDamage& numbers) {
    HitDamage& hit = round_.hit = numbers;
    preset_.tag(Evidence::datamined, hit.damage, hit.durable_damage);
    for (const std::int32_t& band : hit.penetration) preset_.tag(Evidence::datamined, band);
    tag_effects(hit.effects);
  }

  void bullet(std::uint32_t type, const HitDamage& numbers) {
    mined(w_.projectile_type, type);
    mined(round_.projectile_type, type);
    mined(round_.penetration_slowdown, 0.25);
    mined(round_.max_ricochets, 1);
    damage(numbers);
  }

  void explosion(const ExplosionConfig<T>& numbers) {
    w_.payload.explosions = {numbers};
    const ExplosionConfig<T>& blast = w_.payload.explosions[0];
    preset_.tag(Evidence::datamined, w_.payload.explosions, blast.number, blast.inner_radius,
                blast.outer_radius, blast.stagger_radius, blast.damage, blast.penetration);
    tag_effects(blast.effects);
  }

  /// The game gives every charged weapon this explosion. Which can set it off is not known.
  void overload_explosion(std::uint32_t number) {
    mined(w_.payload.overload_explosion, number);
    explosion({number, 0.4, 2, 3, 300, 3, {20, 5, 40}});
  }

  std::size_t index_;
  presets::WeaponPreset<T> preset_;
  WeaponConfig<T>& w_ = preset_.config;
  AmmunitionConfig<T>& supply_ = w_.fire.ammunition;
  RoundConfig<T>& round_ = w_.payload.round;
};

}  // namespace aimstep::detail

namespace aimstep::presets {

/// Nothing if `name` has no `weapon_index`.
template <class T = float>
std::optional<WeaponPreset<T>> find_soldier_weapon(std::string_view name) {
  const std::optional<std::size_t> index = weapon_index(name);
  if (!index) return std::nullopt;
  return detail::SoldierWeaponBuilder<T>(*index).build();
}

/// For a name that is written in the program: an unknown one asserts, and gives the default weapon.
template <class T = float>
WeaponConfig<T> soldier_weapon(std::string_view name) {
  const std::optional<WeaponPreset<T>> preset = find_soldier_weapon<T>(name);
  AIMSTEP_ASSERT(preset.has_value());
  return preset ? preset->config : WeaponConfig<T>{};
}

}  // namespace aimstep::presets
