// The C interface's input, as the character's.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "aimstep/interop/detail/c_values.hpp"

namespace aimstep::detail::c_api {

/// In the order of their bits.
inline constexpr std::array buttons{&CharacterInput<>::aim,
                                    &CharacterInput<>::fire,
                                    &CharacterInput<>::sprint,
                                    &CharacterInput<>::jump,
                                    &CharacterInput<>::dive,
                                    &CharacterInput<>::reload,
                                    &CharacterInput<>::interact,
                                    &CharacterInput<>::swap_shoulder,
                                    &CharacterInput<>::next_fire_mode,
                                    &CharacterInput<>::holster,
                                    &CharacterInput<>::next_fire_rate,
                                    &CharacterInput<>::scope};

inline Modifiers<> modifiers_of(const aimstep_input& c) {
  Modifiers<> modifiers;
  modifiers.can_aim = c.forbid_aim == 0;
  modifiers.can_fire = c.forbid_fire == 0;
  modifiers.interrupted = c.interrupted != 0;
  modifiers.hold_allows_aim = c.hold_forbids_aim == 0;
  modifiers.stop_guidance = c.stop_guidance != 0;
  modifiers.conditions = c.conditions;
  modifiers.scoped = c.scoped != 0;
  modifiers.climate = to_byte<Climate>(c.climate);
  modifiers.recoil_slot = to_byte(c.recoil_slot);
  if (c.speed_scaled != 0) modifiers.speed_scale = c.speed_scale;
  if (c.spread_scaled != 0) modifiers.spread_scale = c.spread_scale;
  if (c.scaled == 0) return modifiers;
  modifiers.recoil_gain = c.recoil_gain;
  modifiers.reticle_multiplier = c.reticle_multiplier;
  modifiers.sway_amplitude = from_c(c.sway_amplitude);
  modifiers.sway_frequency = from_c(c.sway_frequency);
  return modifiers;
}

inline AimAt<> aim_at_of(const aimstep_input& c) {
  if (c.aim_at == 0) return {};
  AimAt<> aim{true, c.aim_at_entity, from_c(c.aim_at_point), from_c(c.aim_at_offset)};
  aim.lead = c.aim_at_lead != 0;
  aim.lob = c.aim_at_lob != 0;
  if (c.aim_at_tuned == 0) return aim;
  aim.turn_rate_deg = c.aim_at_turn_rate_deg;
  aim.recovery_rate = c.aim_at_recovery_rate;
  return aim;
}

inline void read_exchanges(const aimstep_input& c, CharacterInput<>& input) {
  LooseWeapon<> loose;
  loose.spent = c.pick_up_spent;
  loose.heat_x60 = c.pick_up_heat_x60;
  loose.overheated = c.pick_up_overheated != 0;
  loose.chambered = c.pick_up_chambered != 0;
  loose.attachments = c.pick_up_attachments;
  if (c.pick_up_stocked != 0) {
    loose.reserve = c.pick_up_reserve;
    // What does not fit stays out of the field's range, and so is refused.
    loose.capacity = static_cast<std::int16_t>(
        std::clamp<std::int32_t>(c.pick_up_capacity, INT16_MIN, INT16_MAX));
  }
  input.refill = static_cast<std::uint16_t>(c.refill_slots);
  for (; loose.slot < max_weapons; ++loose.slot) {
    if ((c.drop_slots >> loose.slot & 1U) != 0) (void)input.drop.push_back(loose.slot);
    if ((c.pick_up_slots >> loose.slot & 1U) != 0) (void)input.pick_up.push_back(loose);
    if ((c.fit_slots >> loose.slot & 1U) != 0)
      (void)input.fit.push_back({loose.slot, c.fit_attachments});
  }
}

inline void write_exchanges(aimstep_input& c, const CharacterInput<>& input) {
  c.drop_slots = c.pick_up_slots = c.fit_slots = 0;
  c.refill_slots = input.refill;
  for (const std::uint8_t slot : input.drop) c.drop_slots |= 1U << slot;
  for (const LooseWeapon<>& loose : input.pick_up) {
    c.pick_up_slots |= 1U << loose.slot;
    c.pick_up_spent = loose.spent;
    c.pick_up_heat_x60 = to_c(loose.heat_x60);
    c.pick_up_overheated = to_c(loose.overheated);
    c.pick_up_stocked = 1;
    c.pick_up_reserve = loose.reserve;
    c.pick_up_capacity = loose.capacity;
    c.pick_up_chambered = to_c(loose.chambered);
    c.pick_up_attachments = loose.attachments;
  }
  for (const WeaponFitting& fitting : input.fit) {
    c.fit_slots |= 1U << fitting.slot;
    c.fit_attachments = fitting.attachments;
  }
}

inline CharacterInput<> from_c(const aimstep_input& c) {
  CharacterInput<> input;
  input.look = from_c(c.look);
  input.move = from_c(c.move);
  for (std::size_t i = 0; i < buttons.size(); ++i) input.*buttons[i] = (c.buttons >> i & 1U) != 0;
  input.stance = to_byte<StanceRequest>(c.stance_request);
  input.weapon = to_byte(c.weapon);
  input.teleport = c.teleport != 0;
  input.teleport_to = from_c(c.teleport_to);
  input.clip = {c.clip_playing != 0, from_c(c.clip_displacement), c.clip_phase};
  input.modifiers = modifiers_of(c);
  if (c.special_camera != 0) {
    input.camera.special_state = {static_cast<std::int16_t>(c.camera_profile),
                                  static_cast<std::int16_t>(c.camera_type)};
  }
  input.impulse = from_c(c.impulse);
  if (c.scripted != 0) input.scripted = {true, from_c(c.script_velocity), c.script_flies == 0};
  read_exchanges(c, input);
  input.assisted = c.assisted != 0;
  input.aim_at = aim_at_of(c);
  if (c.view_supplied != 0) {
    input.view = {true, from_c(c.view_position), c.view_yaw, c.view_pitch, c.view_fov_deg};
  }
  return input;
}

/// The frame's input, with what the driver has made of it for one tick.
inline aimstep_input tick_input_of(aimstep_input c, const CharacterInput<>& tick) {
  c.look = to_c(tick.look);
  c.buttons = 0;
  for (std::size_t i = 0; i < buttons.size(); ++i) c.buttons |= to_c(tick.*buttons[i]) << i;
  c.stance_request = to_c(tick.stance);
  c.teleport = to_c(tick.teleport);
  c.teleport_to = to_c(tick.teleport_to);
  c.forbid_aim = to_c(!tick.modifiers.can_aim);
  c.forbid_fire = to_c(!tick.modifiers.can_fire);
  c.interrupted = to_c(tick.modifiers.interrupted);
  c.hold_forbids_aim = to_c(!tick.modifiers.hold_allows_aim);
  c.stop_guidance = to_c(tick.modifiers.stop_guidance);
  c.scoped = to_c(tick.modifiers.scoped);
  c.assisted = to_c(tick.assisted);
  c.impulse = to_c(tick.impulse);
  write_exchanges(c, tick);
  return c;
}

/// Why a step would refuse this input, if it would.
inline Outcome examine_input(const aimstep_input& c, const CharacterConfig<>& config, Tick tick) {
  const auto bad = [](const Text& cause) { return Outcome{AIMSTEP_BAD_VALUE, cause}; };
  if (c.buttons >> buttons.size() != 0) return {AIMSTEP_UNSUPPORTED, "buttons has an unknown bit"};
  if ((c.drop_slots | c.pick_up_slots) >> config.weapons.size() != 0) {
    return bad("drop_slots or pick_up_slots has a slot that is not there");
  }
  if (c.fit_slots >> config.weapons.size() != 0)
    return bad("fit_slots has a slot that is not there");
  if ((c.fit_slots != 0 && !fit_together(config.attachments, c.fit_attachments)) ||
      (c.pick_up_slots != 0 && !fit_together(config.attachments, c.pick_up_attachments))) {
    return bad(
        "fit_attachments or pick_up_attachments has one that is not there, or two for one place");
  }
  CharacterInput<> input = from_c(c);
  const CameraSelection camera = input.camera.special_state;
  if (c.special_camera != 0 &&
      (camera.profile != c.camera_profile || camera.type != c.camera_type)) {
    return bad("camera_profile and camera_type must fit in 16 bits");
  }
  if (admit_tick(config, input, tick)) {
    const bool backward = input.aim_at.turn_rate_deg < 0 || input.aim_at.recovery_rate < 0;
    return backward ? outcome_of(validate(input)) : Outcome{};
  }
  if (c.weapon >= config.weapons.size()) return bad(Text("weapon: there is no slot ") << c.weapon);
  if (const Validation error = validate(input)) return outcome_of(error);
  if (!is_valid(tick)) return bad("the state's tick is out of range");
  return bad(Text("camera_profile: there is no profile ") << c.camera_profile);
}

}  // namespace aimstep::detail::c_api
