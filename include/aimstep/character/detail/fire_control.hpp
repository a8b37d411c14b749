// What every path with a rate of fire shares: the charge, the magazine, spread and recoil.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "aimstep/character/firing_turn.hpp"

namespace aimstep::detail {

template <class Firing>
void select_mode(Firing& firing) {
  const auto& modes = firing.weapon.fire.modes;
  const bool advances = firing.turn.pressed.next_fire_mode && modes.size() > 1;
  std::uint8_t& selector = firing.state.carried[firing.state.slot].selector;
  selector = static_cast<std::uint8_t>((selector + (advances ? 1U : 0U)) % modes.size());
  firing.out.selector = selector;
  if (!advances) return;
  cancel_fire(firing.state.fire);
  firing.turn.events.add(EventKind::fire_mode_changed, firing.turn.out.walk.position,
                         modes[selector], selector);
}

template <class T, class Scene, class Shared>
void run_charge(FiringTurn<T, Scene, Shared>& firing) {
  const WeaponConfig<T>& weapon = firing.weapon;
  ChargeConfig<T> config = weapon.charge;
  config.overcharge &= !weapon.charge_safety[firing.out.selector];
  if (config.default_projectile == 0) config.default_projectile = weapon.projectile_type;
  ChargeInput<T> asked;
  asked.trigger = firing.trigger;
  asked.forbidden = !firing.turn.input.modifiers.can_fire;
  asked.weapon = weapon.key;
  asked.mode = firing.out.selector;
  firing.turn.run(firing.out.charge, firing.state.charge, config, asked, firing.turn.tick);
  firing.refuse(firing.out.charge.refusal);
}

template <class T, class Scene, class Shared, class Send>
void send_pellets(FiringTurn<T, Scene, Shared>& firing, std::uint32_t sequence, Send& send) {
  const Ray<T>& shot = firing.out.muzzle.shot;
  SpreadConfig<T> spread = firing.weapon.spread;
  spread.width_x_mrad *= firing.turn.input.modifiers.spread_scale;
  spread.width_y_mrad *= firing.turn.input.modifiers.spread_scale;
  for (std::int32_t i = 0; i < spread.pellets; ++i) {
    const Vec3<T> direction =
        firing.turn.noted(draw_pellet(firing.state.spread, spread, shot.direction)).direction;
    const Vec3<T> end = send(Ray<T>{shot.origin, direction}, firing.shot_info(sequence));
    push_or_report(firing.out.pellets, {direction, end}, firing.turn.out.faults);
  }
}

/// In the order they happened: a reload ends before the tick's shots, and starts after them.
template <class T>
void report_reloads(CharacterTurn<T>& turn, bool was_reloading, std::size_t first_event) {
  const FireOutput<T>& fire = turn.out.firing.fire;
  auto& events = turn.out.events;
  Event<T>* const after_shots = events.end();
  if (fire.reload_finished && !was_reloading) turn.events.add(EventKind::reload_started);
  if (fire.reload_finished) turn.events.add(EventKind::reload_finished);
  std::rotate(events.begin() + first_event, after_shots, events.end());
  if (fire.reload_started && turn.state.firing.fire.reloading) {
    turn.events.add(EventKind::reload_started);
  }
}

/// Every reason to refuse a shot is found before its first draw.
template <class T, class Scene, class Shared, class Reason, class Send>
void fire_shots(FiringTurn<T, Scene, Shared>& firing, Reason&& path_refusal, Send&& send) {
  CharacterTurn<T>& turn = firing.turn;
  const WeaponConfig<T>& weapon = firing.weapon;
  FiringOutput<T>& out = firing.out;
  if (weapon.charged) run_charge(firing);

  FireInput<T> asked;
  asked.trigger = firing.trigger && !weapon.charged;
  asked.reload = turn.pressed.reload;
  asked.forbidden = !turn.input.modifiers.can_fire;
  asked.selector = out.selector;
  asked.charge_release = out.charge.released;
  const auto why_not = [&] {
    Refusal refusal = spread_refusal(weapon.spread);
    if (refusal == Refusal::none) refusal = path_refusal();
    return refusal == Refusal::none ? firing.muzzle_refusal() : refusal;
  };
  const auto fire = [&](const DueShot<T>& shot) {
    commit_shot(firing, shot);
    send_pellets(firing, shot.sequence, send);
    return Refusal::none;
  };
  const bool was_reloading = firing.state.fire.reloading;
  const std::size_t first_event = turn.out.events.size();
  out.fire =
      turn.noted(control_fire(firing.state.fire, weapon.fire, asked, turn.tick, why_not, fire));
  firing.refuse(out.fire.refusal);
  out.handled |= out.refusal != Refusal::none;
  report_reloads(turn, was_reloading, first_event);
}

}  // namespace aimstep::detail
