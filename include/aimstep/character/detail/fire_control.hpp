// What every path with a rate of fire shares: the charge, the magazine, spread and recoil.
#pragma once

#include <cstdint>
#include <utility>

#include "aimstep/character/detail/upkeep.hpp"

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

/// Normal, high, low and round again, passing over what the weapon lacks or has twice.
template <class T, class Scene, class Shared>
void select_rate(FiringTurn<T, Scene, Shared>& firing) {
  if (!firing.turn.pressed.next_fire_rate) return;
  const FireConfig<T>& fire = firing.weapon.fire;
  FireRate& rate = firing.state.carried[firing.state.slot].rate;
  FireRate next = FireRate::normal;
  if (rate != FireRate::low && fire.rpm_at(FireRate::low) != fire.rpm) next = FireRate::low;
  if (rate == FireRate::normal && fire.rpm_at(FireRate::high) != fire.rpm) next = FireRate::high;
  if (next == std::exchange(rate, next)) return;
  Event<T> event = firing.turn.events.make(EventKind::fire_rate_changed, next);
  event.position = firing.turn.out.walk.position;
  event.value = fire.rpm_at(next);
  firing.turn.events.add(event);
}

template <class T, class Scene, class Shared>
void run_charge(FiringTurn<T, Scene, Shared>& firing) {
  const WeaponConfig<T>& weapon = firing.weapon;
  ChargeConfig<T> config = weapon.charge;
  config.overcharge &= !weapon.charge_safety[firing.out.selector];
  if (config.default_projectile == 0) config.default_projectile = weapon.projectile_type;
  ChargeInput<T> asked;
  asked.trigger = firing.trigger && firing.state.draw_ticks == 0;
  asked.forbidden = !firing.turn.input.modifiers.can_fire;
  asked.weapon = weapon.key;
  asked.mode = firing.out.selector;
  firing.turn.run(firing.out.charge, firing.state.charge, config, asked, firing.turn.tick);
  firing.refuse(firing.out.charge.refusal);
}

template <class T, class Scene, class Shared, class Send>
void send_pellets(FiringTurn<T, Scene, Shared>& firing, const DueShot<T>& due, Send& send) {
  const Ray<T>& shot = firing.out.muzzle.shot;
  SpreadConfig<T> spread = firing.weapon.spread;
  Real<T> scale = firing.turn.input.modifiers.spread_scale;
  if (firing.weapon.bloom.enabled) {
    scale *= 1 + bloom_after(firing.state.bloom, firing.weapon.bloom, firing.rounds_fired);
  }
  spread.width_x_mrad *= scale;
  spread.width_y_mrad *= scale;
  const ShotInfo<T> info = firing.shot_info(due.sequence);
  for (std::int32_t i = 0; i < spread.pellets * due.rounds; ++i) {
    const Vec3<T> direction =
        firing.turn.noted(draw_pellet(firing.state.spread, spread, shot.direction)).direction;
    const Vec3<T> end = send(Ray<T>{shot.origin, direction}, info);
    push_or_report(firing.out.pellets, {direction, end}, firing.turn.out.faults);
  }
}

/// An overload takes its round and its cooldown from fire control, and nothing in the way stops it.
template <class T, class Scene, class Shared>
void overload(FiringTurn<T, Scene, Shared>& firing, std::uint32_t sequence) {
  CharacterTurn<T>& turn = firing.turn;
  Event<T> event = turn.events.make(EventKind::overloaded);
  event.number = sequence;
  event.position = turn.out.muzzle.origin;
  event.direction = turn.out.muzzle.direction;
  event.shot = firing.shot_info(sequence);
  // A muzzle that is through a wall must not put the blast on its far side.
  firing.muzzle_refusal();
  const MuzzleOutput<T>& muzzle = firing.out.muzzle;
  const Vec3<T> barrel = event.position - turn.out.shoulder;
  if (muzzle.cover.hit && dot(muzzle.cover.point - event.position, barrel) <= 0) {
    event.position =
        muzzle.cover.point - clamp_length(muzzle.cover.point - turn.out.shoulder, 0.05);
  }
  turn.events.add(event);
  firing.out.handled = true;
}

/// Every reason to refuse a shot is found before its first draw.
template <class T, class Scene, class Shared, class Reason, class Send>
void fire_shots(FiringTurn<T, Scene, Shared>& firing, Reason&& path_refusal, Send&& send) {
  CharacterTurn<T>& turn = firing.turn;
  const WeaponConfig<T>& weapon = firing.weapon;
  FiringState<T>& state = firing.state;
  FiringOutput<T>& out = firing.out;
  if (weapon.charged) run_charge(firing);

  FireInput<T> asked = fire_input(firing);
  asked.trigger = firing.trigger && !weapon.charged;
  asked.charge_release = out.charge.released || out.charge.overloaded;
  run_reload(firing, asked);
  ready_to_fire(firing, asked, 1);

  const auto why_not = [&] {
    if (out.charge.overloaded) return Refusal::none;
    Refusal refusal = spread_refusal(weapon.spread);
    if (refusal == Refusal::none) refusal = path_refusal();
    return refusal == Refusal::none ? firing.muzzle_refusal() : refusal;
  };
  const auto fire = [&](const DueShot<T>& shot) {
    if (out.charge.overloaded) {
      overload(firing, shot.sequence);
    } else {
      commit_shot(firing, shot);
      send_pellets(firing, shot, send);
    }
    firing.rounds_fired += shot.rounds;
    if (weapon.heat.enabled) asked.sink = sink_wear(firing.heat(), weapon.heat);
    reset_wind_up(state.wind_up, weapon.wind_up);
    asked.waits = weapon.wind_up.enabled && weapon.wind_up.resets;
    return Refusal::none;
  };
  const bool was_reloading = state.fire.reloading;
  pull_trigger(state.fire, weapon.fire, asked, turn.tick, out.fire, why_not, fire);
  if (out.charge.overloaded) out.fire.shots.clear();
  turn.noted(out.fire);
  firing.refuse(out.fire.refusal);
  out.handled |= out.refusal != Refusal::none;
  report_late_reload(turn, was_reloading);
}

}  // namespace aimstep::detail
