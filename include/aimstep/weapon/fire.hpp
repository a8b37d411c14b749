// Fire control: when shots are due, and whether the magazine allows them. What a shot does is up to
// the caller's path, which may refuse it.
#pragma once

#include <cstdint>
#include <utility>

#include "aimstep/core/refuse_once.hpp"
#include "aimstep/weapon/detail/reload.hpp"

namespace aimstep {

/// Ends this press, with no catch-up. The cooldown and a reload go on.
template <class T>
void cancel_fire(FireState<T>& state) {
  state.press.spent = true;
  state.press.clock_running = false;
}

/// Takes up another weapon's magazine and returns the old one's. The press and an unfinished reload
/// are dropped, the automatic clock goes with the old magazine, and the deadline between single
/// shots is kept.
template <class T>
Magazine swap_weapon(FireState<T>& state, Magazine next = {}) {
  cancel_fire(state);
  if (state.magazine.next_shot < state.next_shot) state.magazine.next_shot = state.next_shot;
  state.next_shot = {};
  detail::stop_reload(state);
  return std::exchange(state.magazine, next);
}

namespace detail {

/// Why the weapon is in no condition to fire, whatever it has in it.
template <class T>
Refusal condition_refusal(const FireState<T>& state, const FireInput<T>& input) {
  if (input.forbidden) return Refusal::forbidden;
  if (input.drawing) return Refusal::drawing;
  if (state.reloading) return Refusal::reloading;
  const bool hot = input.sink == SinkWear::overheated || input.sink == SinkWear::burnt;
  return hot ? Refusal::overheated : Refusal::none;
}

/// What a shot in this mode would take now; 0 if the weapon is empty.
template <class T>
std::int32_t rounds_of_shot(const Magazine& magazine, const FireConfig<T>& config, FireMode mode) {
  return rounds_up_to(mode == FireMode::all_barrels ? config.burst : 1, magazine, config);
}

constexpr bool fires_once(FireMode mode) {
  return mode == FireMode::single || mode == FireMode::all_barrels;
}

template <class T>
FireMode mode_of(const FireConfig<T>& config, const FireInput<T>& input) {
  const FireMode selected = config.modes[input.selector % config.modes.size()];
  return input.charge_release && !fires_once(selected) ? FireMode::single : selected;
}

constexpr bool press_may_fire(const TriggerPress& press, FireMode mode, std::int32_t burst) {
  if (press.spent) return false;
  if (mode == FireMode::automatic) return true;
  return std::int64_t{press.shots} < (fires_once(mode) ? 1 : burst);
}

/// A stopped clock starts again from now: an idle trigger banks no shots. Nor are shots that were
/// owed at one rate of fire paid at another.
template <class T>
FireDeadline fire_due_time(const FireState<T>& state, Real<T> rpm, FireMode mode, Tick tick) {
  FireDeadline due = state.next_shot;
  if (due < state.magazine.next_shot) due = state.magazine.next_shot;
  if (fires_once(mode) && due < state.next_single) due = state.next_single;
  if (due.tick >= tick.index) return due;
  const bool owed = state.press.clock_running && due.parts == fire_deadline_parts(rpm);
  return owed ? due : FireDeadline{tick.index};
}

/// Fires what is due before tick `end`, and says what stopped it.
template <class T, class Reason, class Path>
Refusal fire_due_shots(FireState<T>& state, const FireConfig<T>& config, const FireInput<T>& input,
                       Tick tick, std::int64_t end, FireOutput<T>& out, Reason& why_not,
                       Path& fire) {
  const bool single = fires_once(out.mode);
  const Real<T> rpm = config.rpm_at(input.rate);
  while (!out.shots.full() && press_may_fire(state.press, out.mode, config.burst)) {
    Refusal refusal = condition_refusal(state, input);
    if (refusal != Refusal::none) return refusal;
    const std::int32_t rounds = rounds_of_shot(state.magazine, config, out.mode);
    if (input.waits && rounds > 0) {
      state.press.clock_running = false;
      break;
    }
    const FireDeadline due = fire_due_time(state, rpm, out.mode, tick);
    if (due.tick >= end) return single ? Refusal::cooldown : Refusal::none;

    const DueShot<T> shot{
        {due.tick, tick.rate}, Real<T>(due.part) / due.parts, state.sequence, rounds};
    refusal = rounds > 0 ? why_not() : Refusal::empty_magazine;
    if (refusal != Refusal::none) return refusal;
    if (out.mode != FireMode::automatic && state.press.reported != 0) {
      cancel_fire(state);  // a press is one chance (P), and this one was refused
      break;
    }
    if (refusal = fire(shot); refusal != Refusal::none) return refusal;

    push_or_report(out.shots, shot, out.faults);
    ++state.sequence;
    ++state.press.shots;
    spend_rounds(state.magazine, config, rounds);
    state.next_shot = next_fire_deadline(due, rpm, tick.rate);
    if (single) state.next_single = state.next_shot;
    state.press.clock_running = press_may_fire(state.press, out.mode, config.burst);
  }
  return Refusal::none;
}

/// Stops the clock. A single shot or a burst does not wait for a cooldown or a magazine.
template <class T>
void refuse_press(TriggerPress& press, Refusal refusal, FireOutput<T>& out) {
  press.clock_running = false;
  press.spent |= out.mode != FireMode::automatic &&
                 (refusal == Refusal::cooldown || refusal == Refusal::reloading ||
                  refusal == Refusal::empty_magazine);
  out.refusal = refuse_once(press.reported, true, refusal);
}

/// The part of a tick that follows `advance_reload`. `why_not()` gives the reason why no shot could
/// leave now. A refused press goes on asking it for as long as there is one, so that a new reason
/// is reported too. `input` is read again for each shot, so `fire` may change it for the next.
template <class T, class Reason, class Path>
void pull_trigger(FireState<T>& state, const FireConfig<T>& config, const FireInput<T>& input,
                  Tick tick, FireOutput<T>& out, Reason&& why_not, Path&& fire) {
  out.mode = mode_of(config, input);
  TriggerPress& press = state.press;
  const bool pulled = input.trigger || input.charge_release;
  if (input.charge_release || (pulled && !press.held)) press = {};
  if (!press_may_fire(press, out.mode, config.burst)) {
    press.clock_running = false;
  } else if (pulled || press.clock_running) {
    // A release comes at the start of its tick, so it is owed only what was due before that.
    const std::int64_t end = pulled ? tick.index + 1 : tick.index;
    const Refusal refusal = fire_due_shots(state, config, input, tick, end, out, why_not, fire);
    if (refusal != Refusal::none && pulled) refuse_press(press, refusal, out);
    const Refusal no_reload = reload_if_spent(state, config, input, refusal, tick, out);
    if (no_reload != Refusal::none && out.refusal != Refusal::none) out.reload_refusal = no_reload;
  }
  press.held = input.trigger;
  if (!press.held) press = {};
  out.rounds = rounds_left(state.magazine, config);
}

}  // namespace detail

/// Calls `Refusal fire(const DueShot<T>&)` for each shot due within the tick, at most four. A shot
/// that it refuses costs no round and no time. In automatic mode a held trigger tries it again on
/// the next tick; a single shot or a burst needs a new press.
template <class T, class Path>
FireOutput<T> step(FireState<T>& state, const FireConfig<T>& config, FireInput<T> input, Tick tick,
                   Path&& fire) {
  FireOutput<T> out;
  out.faults.bad_input = !admit(input) || !is_valid(tick) || config.modes.empty();
  if (out.faults.bad_input) return out;

  detail::advance_reload(state, config, input, tick, out);
  detail::pull_trigger(
      state, config, input, tick, out, [] { return Refusal::none; }, fire);
  return out;
}

/// The same with a path that never refuses.
template <class T>
FireOutput<T> step(FireState<T>& state, const FireConfig<T>& config, FireInput<T> input,
                   Tick tick) {
  return step(state, config, input, tick, [](const DueShot<T>&) { return Refusal::none; });
}

}  // namespace aimstep
