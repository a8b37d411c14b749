#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <utility>

#include "aimstep/character/input.hpp"
#include "aimstep/character/inventory.hpp"

namespace aimstep {
namespace detail {

template <class T>
bool is_field_of_view(Real<T> deg) {
  return deg >= SuppliedView<T>::narrowest_deg && deg <= SuppliedView<T>::widest_deg;
}

}  // namespace detail

/// Everything that a stage could refuse is checked here, so that a tick is whole or not at all.
template <class T>
bool admit_tick(const CharacterConfig<T>& config, CharacterInput<T>& input, Tick tick) {
  const auto known = [&](CameraSelection wanted) {
    return wanted.type >= unspecified_camera &&
           (!wanted.is_set() || config.camera.find(wanted) != nullptr);
  };
  const auto is_scale = [](Real<T> scale) {
    return scale >= 0 && scale <= Modifiers<T>::largest_scale;
  };
  const std::size_t slots = config.weapons.size();
  const Modifiers<T>& modifiers = input.modifiers;
  bool usable = admit(input) && is_valid(tick) && input.weapon < slots &&
                modifiers.recoil_slot < recoil_slot_count && is_scale(modifiers.speed_scale) &&
                is_scale(modifiers.spread_scale) && known(input.camera.global_mode) &&
                known(input.camera.special_state);
  for (const CameraOverride& entry : input.camera.overrides) usable &= known(entry.selection);
  for (const std::uint8_t slot : input.drop) usable &= slot < slots;
  for (const LooseWeapon<T>& loose : input.pick_up) {
    usable &= loose.slot < slots && loose.spent >= 0 && loose.heat_x60 >= 0 &&
              loose.reserve >= -1 && loose.reserve <= detail::largest_reserve &&
              loose.capacity >= -1 && loose.capacity <= detail::largest_magazine &&
              detail::fit_together(config.attachments, loose.attachments);
  }
  for (const WeaponFitting& fitting : input.fit) {
    usable &= fitting.slot < slots && detail::fit_together(config.attachments, fitting.attachments);
  }
  if (input.view.supplied) usable &= detail::is_field_of_view(input.view.fov_deg);
  return usable && !config.weapons[input.weapon].fire.modes.empty();
}

/// What the stages of one character's tick share. Each leaves its results in `out`.
template <class T = float>
class CharacterTurn {
 public:
  /// The input must have passed `admit_tick`. A character's first turn seeds its random streams.
  CharacterTurn(CharacterState<T>& character, const CharacterConfig<T>& numbers,
                CharacterInput<T>& admitted, Tick now, CharacterOutput<T>& output)
      : state(character), config(numbers), input(admitted), tick(now), out(output) {
    refit();
    input.aim |= input.scope && weapon().scope.enabled;
    if (!first) return;
    state.started = true;
    state.sway.random = make_stream(state.seed, Stream::sway);
    state.recoil.random = make_stream(state.seed, Stream::recoil);
    state.firing.spread.random = make_stream(state.seed, Stream::spread);
    state.firing.spray.random = make_stream(state.seed, Stream::spray);
    state.posture.facing.yaw = wrap(state.yaw);
  }

  CharacterState<T>& state;
  const CharacterConfig<T>& config;
  /// A stage may change it for those that follow, to values that `admit_tick` would pass. A change
  /// of `weapon` does nothing.
  CharacterInput<T>& input;
  const Tick tick;
  CharacterOutput<T>& out;

  const bool first = !state.started;
  const std::uint8_t slot = input.weapon;
  const Real<T> dt = seconds_of<T>(1, tick.rate);
  Vec2<T> last_angles{state.yaw, state.pitch};  ///< turned with the ground, once it has moved
  const EventSink<decltype(CharacterOutput<T>::events)> events{out.events, out.faults, tick.index,
                                                               state.id};

  Presses pressed{};             ///< from `look`: the buttons that went down in this tick
  bool engaged = false;          ///< likewise: aiming, or firing from the hip
  BodyPoints<T> body{};          ///< from `ready`; the head and the shoulder along the world's axes
  bool target_is_stale = false;  ///< likewise: the last one was another weapon's, or is old
  bool view_on_target = false;   ///< from `aim`

  /// Of `slot`, with its attachments, even while the character is unarmed.
  const WeaponConfig<T>& weapon() const { return fitted_.empty() ? *weapon_ : fitted_[0]; }

  /// Brings `weapon()` up to date with the attachments in the state. With none, nothing is copied.
  void refit() {
    if (config.attachments.empty()) return;
    const std::uint32_t set = detail::attachments_of(state.firing, config, slot);
    if (set == attachments_) return;
    attachments_ = set;
    fitted_.clear();
    if (set != 0 && fitted_.push_back(*weapon_))
      detail::attach_set(fitted_[0], config.attachments, set);
  }

  QueryFilter walls() const { return {config.wall_layers, state.id}; }

  /// How much of the view ray lies behind the shoulder, once the view is placed.
  Real<T> view_behind() const {
    return dot(out.shoulder - out.camera.position, out.camera.rotation * Vec3<T>::forward());
  }

  /// Passes a mechanic's output through, and collects its faults.
  template <class Output>
  const Output& noted(const Output& result) {
    out.faults |= result.faults;
    return result;
  }

  /// Calls a mechanic's `step(arguments...)`, builds its output in `result`, and collects its
  /// faults.
  template <class Output, class... Arguments>
  void run(Output& result, Arguments&&... arguments) {
    noted(*::new (static_cast<void*>(&result)) Output(step(std::forward<Arguments>(arguments)...)));
  }

  /// All that a `view` stage has to do. The view looks along the control angles, and recoil's
  /// climb. An unusable position or field of view is bad input, and gives way to the head and 60.
  void set_view(Vec3<T> position, Real<T> fov_deg) {
    if (!admit(position) || !admit(fov_deg) || !detail::is_field_of_view(fov_deg)) {
      out.faults.bad_input = true;
      position = out.walk.position + body.head;
      fov_deg = SuppliedView<T>{}.fov_deg;
    }
    out.yaw = state.yaw;
    out.pitch = state.pitch;
    out.camera = {};
    out.camera.position = out.camera.free_position = out.camera.pivot = position;
    out.camera.rotation =
        yaw_pitch_rotation(state.yaw + out.recoil.climb.x, state.pitch + out.recoil.climb.y);
    out.camera.fov_deg = fov_deg;
    settle(out.camera);
    state.camera.started = state.orbit.started = false;
  }

 private:
  const WeaponConfig<T>* weapon_ = &config.weapons[slot];
  std::uint32_t attachments_ = 0;
  BoundedArray<WeaponConfig<T>, 1> fitted_;
};

namespace detail {

/// Calls `step_once(dt)` for each step of 1/60 s in this tick, or with 0 if there is none.
template <class T, class Step>
void at_60_hz(Tick tick, Step&& step_once) {
  const std::int32_t steps = steps_in(tick, 60);
  const Real<T> step_dt = seconds_of<T>(steps > 0 ? 1 : 0, 60);
  for (std::int32_t i = 0; i < steps || i == 0; ++i) step_once(step_dt);
}

}  // namespace detail
}  // namespace aimstep
