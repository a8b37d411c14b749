// What every path shares around its shots: the draw, reloads, wind-up, heat and bloom.
#pragma once

#include <cstddef>
#include <cstdint>

#include "aimstep/character/detail/swap.hpp"
#include "aimstep/character/firing_turn.hpp"

namespace aimstep::detail {

/// Of its own accord: being carried or pushed does not count.
template <class T>
bool is_on_the_move(const CharacterTurn<T>& turn) {
  const CharacterOutput<T>& out = turn.out;
  return out.stick.magnitude > 0 || out.walk.jumped || out.posture.dive.phase != DivePhase::none ||
         turn.input.scripted.playing || out.climb.move.playing || out.slide.move.playing;
}

/// A weapon is taken up with its heat in the laser's state, where a sink takes it over.
template <class T>
void hand_heat_to_sink(FiringState<T>& state) {
  state.heat.heat_x60 = maximum(state.heat.heat_x60, state.laser.heat_x60);
  state.laser.heat_x60 = 0;
  if (state.laser.phase != LaserPhase::overheated) return;
  state.heat.overheated = true;
  state.laser.phase = LaserPhase::cooling;
}

template <class T, class Scene, class Shared>
FireInput<T> fire_input(FiringTurn<T, Scene, Shared>& firing) {
  const CharacterTurn<T>& turn = firing.turn;
  FiringState<T>& state = firing.state;
  if (firing.weapon.heat.enabled) hand_heat_to_sink(state);
  FireInput<T> asked;
  asked.reload = turn.pressed.reload;
  asked.forbidden = !turn.input.modifiers.can_fire;
  asked.selector = firing.out.selector;
  asked.rate = state.carried[state.slot].rate;
  asked.moving = !firing.weapon.fire.ammunition.reload_moving && is_on_the_move(turn);
  asked.drawing = state.draw_ticks > 0;
  asked.sink = sink_wear(state.heat, firing.weapon.heat);
  return asked;
}

template <class T, class Scene, class Shared>
void run_reload(FiringTurn<T, Scene, Shared>& firing, FireInput<T>& asked) {
  CharacterTurn<T>& turn = firing.turn;
  FireOutput<T>& out = firing.out.fire;
  advance_reload(firing.state.fire, firing.weapon.fire, asked, turn.tick, out);
  if (out.sink_changed) firing.state.heat = {};
  if (out.reload_started) turn.events.add(EventKind::reload_started);
  if (out.loaded > 0) {
    turn.events.add(EventKind::rounds_loaded, turn.out.walk.position, 0,
                    static_cast<std::uint32_t>(out.loaded));
  }
  if (out.reload_finished) turn.events.add(EventKind::reload_finished);
  if (out.reload_interrupted) turn.events.add(EventKind::reload_interrupted);
}

/// Of a reload that the tick's trigger started, or that anything asked for in vain.
template <class T>
void report_late_reload(CharacterTurn<T>& turn, bool was_reloading) {
  if (turn.state.firing.fire.reloading && !was_reloading) {
    turn.events.add(EventKind::reload_started);
  }
  const Refusal refusal = turn.out.firing.fire.reload_refusal;
  if (refusal == Refusal::none) return;
  turn.events.add(EventKind::reload_refused, turn.out.walk.position, refusal);
}

/// Finds `firing.unfit`, and winds the weapon up if that is `none`.
template <class T, class Scene, class Shared>
void ready_to_fire(FiringTurn<T, Scene, Shared>& firing, FireInput<T>& asked,
                   std::int32_t rounds_needed) {
  FiringState<T>& state = firing.state;
  const WeaponConfig<T>& weapon = firing.weapon;
  firing.unfit = condition_refusal(state.fire, asked);
  if (firing.unfit == Refusal::none &&
      rounds_up_to(rounds_needed, state.fire.magazine, weapon.fire) < rounds_needed) {
    firing.unfit = Refusal::empty_magazine;
  }
  if (!weapon.wind_up.enabled) return;
  const WindUpInput winding{firing.trigger && firing.unfit == Refusal::none};
  firing.turn.run(firing.out.wind_up, state.wind_up, weapon.wind_up, winding, firing.turn.tick);
  asked.waits = firing.out.wind_up.waits;
}

/// What fire control does for shots, for a beam or a stream. It comes before the path's own work.
template <class T, class Scene, class Shared>
void tend_continuous(FiringTurn<T, Scene, Shared>& firing) {
  FiringState<T>& state = firing.state;
  const WeaponConfig<T>& weapon = firing.weapon;
  const bool fed = feeds_continuously(weapon);
  const bool was_wound = state.wind_up.level == fully_wound;
  FireInput<T> asked = fire_input(firing);
  if (fed) run_reload(firing, asked);
  if (!fed) stop_reload(state.fire);  // nothing would finish it
  ready_to_fire(firing, asked, fed ? weapon.spray.fuel_per_particle : 0);
  if (was_wound && (!firing.trigger || firing.unfit != Refusal::none)) {
    reset_wind_up(state.wind_up, weapon.wind_up);
  }
  if (!fed) return;

  const bool was_reloading = state.fire.reloading;
  if (firing.trigger) {
    const Refusal no_reload = reload_if_spent(state.fire, weapon.fire, asked, firing.unfit,
                                              firing.turn.tick, firing.out.fire);
    const Refusal reported =
        weapon.path == FiringPath::laser ? state.laser.reported : state.reported;
    const bool is_new = no_reload != Refusal::none && reported != firing.unfit;
    if (is_new) firing.out.fire.reload_refusal = no_reload;
  }
  report_late_reload(firing.turn, was_reloading);
}

template <class T, class Scene, class Shared>
void run_heat(FiringTurn<T, Scene, Shared>& firing, bool continuous) {
  CharacterTurn<T>& turn = firing.turn;
  FiringOutput<T>& out = firing.out;
  HeatConfig<T> config = firing.weapon.heat;
  // A beam with no heat of its own is a train of pulses at the weapon's rate of fire (O).
  if (config.per_second == 0) config.per_second = config.per_shot * out.rpm / 60;
  HeatInput asked;
  asked.shots = firing.rounds_fired;
  asked.beam_steps = firing.beam_steps;
  asked.between_shots = !continuous && firing.state.fire.next_shot.tick >= turn.tick.index;
  asked.climate = turn.input.modifiers.climate;
  turn.run(out.heat, firing.state.heat, config, asked, turn.tick);
  if (out.heat.reached_limit) turn.events.add(EventKind::overheated, turn.out.muzzle.origin);
  if (firing.weapon.path != FiringPath::laser) return;
  out.laser.heat = out.heat.heat;
  if (out.heat.overheated) out.laser.phase = LaserPhase::overheated;
}

/// After the tick's shots.
template <class T, class Scene, class Shared>
void tend_after_shots(FiringTurn<T, Scene, Shared>& firing, bool continuous) {
  CharacterTurn<T>& turn = firing.turn;
  FiringState<T>& state = firing.state;
  FiringOutput<T>& out = firing.out;
  const WeaponConfig<T>& weapon = firing.weapon;
  out.rpm = weapon.fire.rpm_at(state.carried[state.slot].rate);
  if (weapon.heat.enabled) run_heat(firing, continuous);
  if (weapon.bloom.enabled) {
    turn.run(out.bloom, state.bloom, weapon.bloom, SpreadBloomInput{firing.rounds_fired}, turn.dt);
  }
  if (continuous && !feeds_continuously(weapon)) {
    out.ammunition.endless_rounds = out.ammunition.endless_reserve = true;
  } else {
    out.ammunition = ammunition_of(state.fire.magazine, weapon.fire);
    out.fire.rounds = out.ammunition.rounds;
  }
  out.reloading = state.fire.reloading;
  if (out.reloading) {
    out.reload_left = seconds_of<T>(state.fire.reload_end - turn.tick.index, turn.tick.rate);
  }
  if (state.draw_ticks > 0) out.draw_left = seconds_of<T>(state.draw_ticks--, turn.tick.rate);
}

template <class T>
void cool_stowed_sinks(CharacterTurn<T>& turn) {
  FiringState<T>& state = turn.state.firing;
  for (std::size_t slot = 0; slot < state.carried.size(); ++slot) {
    CarriedWeapon<T>& stowed = state.carried[slot];
    if (bits_of(stowed.heat_x60) == 0 && !stowed.overheated) continue;
    if (is_in_hand(state, slot) || !is_in_place(state, turn.config, slot)) continue;
    HeatState<T> sink{stowed.heat_x60, stowed.overheated};
    HeatInput resting;
    resting.climate = turn.input.modifiers.climate;
    step(sink, turn.config.weapons[slot].heat, resting, turn.tick);
    stowed.heat_x60 = sink.heat_x60;
    stowed.overheated = sink.overheated;
  }
}

}  // namespace aimstep::detail
