// Characters with the game's own numbers. Every number that a preset sets carries its evidence tag;
// the rest are the defaults, whose tags are in the field lists.
//
// The D values are Arrowhead's, as read by the Filediver project.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

#include "aimstep/character/parts.hpp"
#include "aimstep/presets/soldier_weapons.hpp"

namespace aimstep::detail {

/// `mined` is for a number whose field in the game means what ours does. `read` is for one of the
/// game's numbers whose meaning is our reading, and tags it as ours.
template <class T>
class SoldierPresetBuilder {
 public:
  presets::Preset<CharacterConfig<T>> build() {
    set_slopes();
    set_prone();
    ours(config_.camera.collision.calm.wake_speed, 6);
    set_speeds();
    set_turning();
    set_climb();
    set_slide();
    set_stamina();
    set_aim();
    set_weapons();
    return soldier_;
  }

 private:
  /// Still, then moving: recoil, sway, and sway's frequency.
  using Row = std::array<double, 6>;

  void mined(Real<T>& member, double value) { soldier_.set(member, value, Evidence::datamined); }
  void ours(Real<T>& member, double value) { soldier_.set(member, value, Evidence::ours); }
  void read(Real<T>& member, double value) { ours(member, value); }
  void turn_on(bool& enabled) { soldier_.set(enabled, true, Evidence::ours); }

  void set_slopes() {
    WalkConfig<T>& walk = config_.walk;
    const auto set_curve = [&](SlopeCurve<T>& curve, double start_deg, double end_scale) {
      mined(curve.start_deg, start_deg);
      mined(curve.end_deg, 55);
      mined(curve.end_scale, end_scale);
    };
    set_curve(walk.uphill, 10, 0.01);
    set_curve(walk.downhill, 30, 0.02);
    // The curves replace the tutorial's slope factor, and ground ends where they do.
    read(walk.slope_effect, 0);
    soldier_.set(walk.walkable_cosine, cos(radians(Real<T>(55))), Evidence::ours);
    turn_on(walk.slope_slide.enabled);
    mined(walk.slope_slide.enter_deg, 45);
    mined(walk.slope_slide.exit_deg, 40);
    mined(walk.slope_slide.delay, 0.3);
    mined(walk.slope_slide.speed, 3);
    mined(walk.slope_slide.least_time, 0.3);
    read(walk.slope_slide.stall_time, 0.2);
  }

  /// Thin enough for a gap of 0.6 m, with the head inside it.
  void set_prone() {
    ours(config_.posture.stance.prone_radius, 0.28);
    ours(config_.posture.stance.prone_half_height, 0.28);
    ours(config_.body.prone.head.y, 0.2);
  }

  void set_speeds() {
    MoveSpeeds<T>& speeds = config_.speeds;
    mined(speeds.aiming, 2);
    mined(speeds.walk, 2);
    mined(speeds.jog, 3.2);
    mined(speeds.sprint, 5.5);
    mined(speeds.crouch_aiming, 1.2);
    mined(speeds.crouch_walk, 1.5);
    mined(speeds.crouch, 2.25);
    read(speeds.crouch_sprint, 4);  // the game's is for the start of a crouched sprint
    mined(speeds.prone, 1.5);
    mined(speeds.backward_scale, 0.75);
  }

  /// The game has one rate of turn. While aiming it is given to the feet, since a trunk that slow
  /// would be left with its back to the gun.
  void set_turning() {
    read(config_.posture.facing.move_rate_deg, 200);
    read(config_.posture.facing.prone_rate_deg, 130);  // 0.65 of it
    mined(config_.speeds.sprint_turn_scale, 1.2);
    TurnInPlaceConfig<T>& feet = config_.turn_in_place;
    turn_on(feet.enabled);
    read(feet.rate_deg, 200);
    read(feet.acceleration_deg, 2000);
    mined(feet.stand_scale, 1);
    mined(feet.crouch_scale, 1);
  }

  void set_climb() {
    ClimbConfig<T>& climb = config_.climb;
    turn_on(climb.enabled);
    mined(climb.max_height_ground, 1.95);
    mined(climb.max_height_air, 1.4);
    mined(climb.min_height_falling, 1.2);
    mined(climb.reach_ground, 0.6);
    mined(climb.reach_air, 0.5);
    mined(climb.reach_per_speed, 0.05);
    mined(climb.auto_step_height, 0.8);
    mined(climb.cooldown, 0.5);
  }

  void set_slide() {
    const auto set_pace = [&](SlidePace<T>& pace, double duration, double speed) {
      mined(pace.duration, duration);
      read(pace.end_speed, speed);
    };
    turn_on(config_.slide.enabled);
    set_pace(config_.slide.level, 0.5, 3);
    set_pace(config_.slide.uphill, 0.1, 2.9);
    set_pace(config_.slide.downhill, 1, 3.6);
  }

  void set_stamina() {
    StaminaConfig<T>& stamina = config_.stamina;
    turn_on(stamina.enabled);
    mined(stamina.sprint_drain, 23);
    mined(stamina.jog_drain, 300);
    mined(stamina.recovery_delay, 1.5);
    mined(stamina.stand_recovery, 7);
    mined(stamina.crouch_recovery, 6);
    mined(stamina.prone_recovery, 5);
    mined(stamina.exhausted_sprint, 4.25);
    mined(stamina.costs.jump, 0.2);
    mined(stamina.costs.dive, 0.1);
    mined(stamina.costs.vault, 0);
    mined(stamina.costs.climb, 0);
    mined(stamina.costs.slide, 0.05);
    const std::array exertion_sway{1.0, 1.1, 1.2, 1.3, 1.4, 1.5, 1.6};
    for (std::size_t i = 0; i < exertion_sway.size(); ++i)
      read(stamina.exertion_sway[i], exertion_sway[i]);
  }

  void set_row(SteadinessRow<T>& row, const Row& numbers) {
    mined(row.recoil.still, numbers[0]);
    mined(row.recoil.moving, numbers[1]);
    mined(row.sway.still, numbers[2]);
    mined(row.sway.moving, numbers[3]);
    mined(row.sway_frequency.still, numbers[4]);
    mined(row.sway_frequency.moving, numbers[5]);
  }

  void set_aim() {
    AimConfig<T>& aim = config_.aim;
    mined(aim.hip_fire_hold, 0.5);
    mined(aim.recoil_gain, 1);
    mined(aim.sway_amplitude.x, 1);
    mined(aim.sway_amplitude.y, 0.5);
    mined(aim.sway_frequency.x, 1);
    mined(aim.sway_frequency.y, 1);

    SteadinessConfig<T>& steadiness = config_.steadiness;
    turn_on(steadiness.enabled);
    set_row(steadiness.open.stand, {1, 1.5, 1, 4, 3, 12});
    set_row(steadiness.open.crouch, {0.6, 1, 0.75, 3, 3, 12});
    set_row(steadiness.open.prone, {0.4, 0.4, 0.4, 0.4, 3, 3});
    set_row(steadiness.scoped.stand, {0.9, 1.1, 0.75, 3, 3, 12});
    set_row(steadiness.scoped.crouch, {0.6, 0.9, 0.5, 2, 3, 12});
    set_row(steadiness.scoped.prone, {0.4, 0.4, 0.1, 0.1, 2, 2});
  }

  void set_weapons() {
    config_.weapons.resize(presets::weapon_names.size());
    soldier_.tag(Evidence::ours, config_.weapons);
    for (std::size_t i = 0; i < config_.weapons.size(); ++i) {
      soldier_.set(config_.weapons[i], SoldierWeaponBuilder<T>(i).build());
    }
  }

  presets::Preset<CharacterConfig<T>> soldier_;
  CharacterConfig<T>& config_ = soldier_.config;
};

}  // namespace aimstep::detail

namespace aimstep::presets {

inline constexpr std::array character_names{"soldier"};

/// Nothing if `name` is not one of `character_names`.
template <class T = float>
std::optional<Preset<CharacterConfig<T>>> find_character(std::string_view name) {
  if (name != "soldier") return std::nullopt;
  return detail::SoldierPresetBuilder<T>().build();
}

/// For a name that is written in the program: an unknown one asserts, and gives the default.
template <class T = float>
CharacterConfig<T> character(std::string_view name) {
  const std::optional<Preset<CharacterConfig<T>>> preset = find_character<T>(name);
  AIMSTEP_ASSERT(preset.has_value());
  return preset ? preset->config : CharacterConfig<T>{};
}

}  // namespace aimstep::presets
