// The presses and the control angles.
#pragma once

#include <cstdint>

#include "aimstep/character/detail/swap.hpp"

namespace aimstep::detail {

template <class T>
inline AimProgressInput aim_gates(const CharacterTurn<T>& turn) {
  AimProgressInput gates;
  gates.aim = turn.input.aim;
  gates.weapon_allows = turn.weapon().can_aim && !ends_unarmed(turn);
  gates.configuration_allows = turn.config.aim.enabled;
  gates.action_allows = turn.input.modifiers.can_aim;
  gates.hold_allows = turn.input.modifiers.hold_allows_aim;
  return gates;
}

template <class T>
void read_buttons(CharacterTurn<T>& turn) {
  CharacterState<T>& state = turn.state;
  const CharacterInput<T>& input = turn.input;
  const auto see = [&](bool Presses::*button, bool down) {
    turn.pressed.*button = down && !(state.held.*button);
    state.held.*button = down;
  };
  see(&Presses::jump, input.jump);
  see(&Presses::dive, input.dive);
  see(&Presses::reload, input.reload);
  see(&Presses::swap_shoulder, input.swap_shoulder);
  see(&Presses::next_fire_mode, input.next_fire_mode);
  see(&Presses::next_fire_rate, input.next_fire_rate);
  state.left_shoulder ^= turn.pressed.swap_shoulder;

  if (ends_unarmed(turn)) {
    state.hip_ticks = 0;
    return;
  }
  turn.engaged = aim_gates(turn).ready() || input.fire || state.hip_ticks > 0;
  if (input.fire) {
    state.hip_ticks =
        static_cast<std::int32_t>(ticks_of(turn.config.aim.hip_fire_hold, turn.tick.rate));
  } else if (state.hip_ticks > 0) {
    --state.hip_ticks;
  }
}

template <class T>
void turn_by_look(CharacterState<T>& state, const CharacterConfig<T>& config, const Vec2<T>& look) {
  const Real<T> limit = radians(config.aim.pitch_limit_deg);
  state.yaw = wrap(state.yaw + look.x);
  state.pitch = clamp(state.pitch + look.y, -limit, limit);
  if (config.aim.pitch_range == Formulation::as_published) {
    const CameraProfile<T>& profile =
        profile_or_first(config.camera, state.camera.transitions.current);
    state.pitch =
        clamp(state.pitch, radians(profile.pitch_low_deg), radians(profile.pitch_high_deg));
  }
}

template <class T>
void look_stage(CharacterTurn<T>& turn) {
  CharacterState<T>& state = turn.state;
  const SuppliedView<T>& view = turn.input.view;
  read_buttons(turn);
  if (view.supplied) {
    const Real<T> upright = radians(Real<T>(90));
    state.yaw = wrap(view.yaw);
    state.pitch = clamp(view.pitch, -upright, upright);
  } else if (turn.config.camera_kind != CameraKind::orbit) {  // that one damps the look itself
    turn_by_look(state, turn.config, turn.input.look);
  }
}

}  // namespace aimstep::detail
