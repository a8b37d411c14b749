// Fire control: when shots are due, and whether the magazine allows them. What a shot does is up to
// the caller's path, which may refuse it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "aimstep/core/bounded_array.hpp"
#include "aimstep/core/faults.hpp"
#include "aimstep/core/refuse_once.hpp"
#include "aimstep/core/validate.hpp"
#include "aimstep/core/values.hpp"
#include "aimstep/weapon/deadline.hpp"

namespace aimstep {

inline constexpr std::size_t max_shots_per_step = 4;

/// The game's modes 1, 2 and 3 (R).
enum class FireMode : std::uint8_t { automatic, single, burst };
constexpr auto enum_names(FireMode /*tag*/) {
  return std::array{"automatic", "single", "burst"};
}

template <class T = float>
struct FireConfig {
  Real<T> rpm = 640;                                     ///< counted to the nearest 0.001
  BoundedArray<FireMode, 3> modes{FireMode::automatic};  ///< the selector's positions
  std::int32_t burst = 3;
  std::int32_t magazine_size = 0;  ///< 0: it never runs out
  Real<T> reload_time = 2.5;
  bool auto_reload = true;  ///< a shot refused for an empty magazine starts the reload

  Validation broken_rule() const {
    if (!modes.empty()) return {};
    return ConfigError{"modes", "needs at least one fire mode"};
  }

  template <class F>
  static constexpr void fields(F&& f) {
    using S = FireConfig;
    f("rpm", &S::rpm, {"1/min", Evidence::recovered, between(0.1, 14400)});
    f("modes", &S::modes, {"", Evidence::ours});
    f("burst", &S::burst, {"shots", Evidence::recovered, between(1, 100)});
    f("magazine_size", &S::magazine_size, {"shots", Evidence::ours, between(0, 10000)});
    f("reload_time", &S::reload_time, {"s", Evidence::ours, between(0, 60)});
    f("auto_reload", &S::auto_reload, {"", Evidence::ours});
  }
};

/// What stays with a weapon while it is put away. `{}` is full.
struct Magazine {
  std::int32_t spent = 0;
  FireDeadline next_shot{};  ///< as it was put away: a swap does not shorten its interval

  template <class F>
  static constexpr void fields(F&& f) {
    f("spent", &Magazine::spent, {"shots", Evidence::ours, at_least(0)});
    f("next_shot", &Magazine::next_shot, AddedIn(2));
  }
};

/// One pull of the trigger.
struct TriggerPress {
  bool held = false;
  bool spent = false;          ///< it will not fire again
  bool clock_running = false;  ///< deadlines that have passed are still owed
  std::uint32_t shots = 0;
  std::uint32_t reported = 0;  ///< one bit per Refusal

  template <class F>
  static constexpr void fields(F&& f) {
    using S = TriggerPress;
    f("held", &S::held);
    f("spent", &S::spent);
    f("clock_running", &S::clock_running);
    f("shots", &S::shots);
    f("reported", &S::reported);
  }
};

template <class T = float>
struct FireState {
  FireDeadline next_shot{};
  FireDeadline next_single{};  ///< between single shots; it survives a swap
  std::int64_t reload_end = 0;
  bool reloading = false;
  Magazine magazine{};
  TriggerPress press{};
  std::uint32_t sequence = 0;  ///< shots fired so far, by any weapon

  template <class F>
  static constexpr void fields(F&& f) {
    using S = FireState;
    f("next_shot", &S::next_shot);
    f("next_single", &S::next_single);
    f("reload_end", &S::reload_end, {"ticks"});
    f("reloading", &S::reloading);
    f("magazine", &S::magazine);
    f("press", &S::press);
    f("sequence", &S::sequence);
  }
};

template <class T = float>
struct FireInput {
  bool trigger = false;
  bool reload = false;
  bool forbidden = false;       ///< refuses shots for as long as it is set
  std::uint32_t selector = 0;   ///< which of the modes; it wraps round
  bool charge_release = false;  ///< asks for one shot now, as a new press in single mode does

  template <class F>
  static constexpr void fields(F&& f) {
    using S = FireInput;
    f("trigger", &S::trigger);
    f("reload", &S::reload);
    f("forbidden", &S::forbidden);
    f("selector", &S::selector);
    f("charge_release", &S::charge_release);
  }
};

template <class T = float>
struct DueShot {
  Tick tick{};           ///< that it was due in; an earlier one when catching up
  Real<T> fraction = 0;  ///< of the way through that tick
  std::uint32_t sequence = 0;

  template <class F>
  static constexpr void fields(F&& f) {
    f("tick", &DueShot::tick);
    f("fraction", &DueShot::fraction, {""});
    f("sequence", &DueShot::sequence);
  }
};

template <class T = float>
struct FireOutput {
  BoundedArray<DueShot<T>, max_shots_per_step> shots{};  ///< that fired
  Refusal refusal = Refusal::none;                       ///< each reason once per press
  FireMode mode = FireMode::automatic;
  std::int32_t rounds = 0;  ///< left; 0 with no magazine size
  bool reload_started = false;
  bool reload_finished = false;
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = FireOutput;
    f("shots", &S::shots);
    f("refusal", &S::refusal);
    f("mode", &S::mode);
    f("rounds", &S::rounds, {"shots"});
    f("reload_started", &S::reload_started);
    f("reload_finished", &S::reload_finished);
    f("faults", &S::faults);
  }
};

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
  state.reloading = false;
  return std::exchange(state.magazine, next);
}

namespace detail {

template <class T>
void start_reload(FireState<T>& state, const FireConfig<T>& config, Tick tick, FireOutput<T>& out) {
  if (state.reloading || state.magazine.spent <= 0 || config.magazine_size == 0) return;
  state.reloading = out.reload_started = true;
  state.reload_end = tick.index + ticks_of(config.reload_time, tick.rate);
  state.press.clock_running = false;
}

template <class T>
Refusal magazine_refusal(const FireState<T>& state, const FireConfig<T>& config) {
  if (state.reloading) return Refusal::reloading;
  const bool empty = config.magazine_size > 0 && state.magazine.spent >= config.magazine_size;
  return empty ? Refusal::empty_magazine : Refusal::none;
}

constexpr bool press_may_fire(const TriggerPress& press, FireMode mode, std::int32_t burst) {
  if (press.spent) return false;
  if (mode == FireMode::automatic) return true;
  return std::int64_t{press.shots} < (mode == FireMode::single ? 1 : burst);
}

/// A stopped clock starts again from now: an idle trigger banks no shots. Nor are shots that were
/// owed at one rate of fire paid at another.
template <class T>
FireDeadline fire_due_time(const FireState<T>& state, Real<T> rpm, FireMode mode, Tick tick) {
  FireDeadline due = state.next_shot;
  if (due < state.magazine.next_shot) due = state.magazine.next_shot;
  if (mode == FireMode::single && due < state.next_single) due = state.next_single;
  if (due.tick >= tick.index) return due;
  const bool owed = state.press.clock_running && due.parts == fire_deadline_parts(rpm);
  return owed ? due : FireDeadline{tick.index};
}

/// Fires what is due before tick `end`, and says what stopped it.
template <class T, class Reason, class Path>
Refusal fire_due_shots(FireState<T>& state, const FireConfig<T>& config, Tick tick,
                       std::int64_t end, FireOutput<T>& out, Reason& why_not, Path& fire) {
  const bool single = out.mode == FireMode::single;
  while (!out.shots.full() && press_may_fire(state.press, out.mode, config.burst)) {
    if (state.reloading) return Refusal::reloading;
    const FireDeadline due = fire_due_time(state, config.rpm, out.mode, tick);
    if (due.tick >= end) return single ? Refusal::cooldown : Refusal::none;

    const DueShot<T> shot{{due.tick, tick.rate}, Real<T>(due.part) / due.parts, state.sequence};
    Refusal refusal = magazine_refusal(state, config);
    if (refusal == Refusal::none) refusal = why_not();
    if (refusal != Refusal::none) return refusal;
    if (out.mode != FireMode::automatic && state.press.reported != 0) {
      cancel_fire(state);  // a press is one chance (P), and this one was refused
      break;
    }
    if (refusal = fire(shot); refusal != Refusal::none) return refusal;

    push_or_report(out.shots, shot, out.faults);
    ++state.sequence;
    ++state.press.shots;
    if (config.magazine_size > 0) ++state.magazine.spent;
    state.next_shot = next_fire_deadline(due, config.rpm, tick.rate);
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

/// `why_not()` gives the reason why no shot could leave now. A refused press goes on asking it for
/// as long as there is one, so that a new reason is reported too.
template <class T, class Reason, class Path>
FireOutput<T> control_fire(FireState<T>& state, const FireConfig<T>& config, FireInput<T> input,
                           Tick tick, Reason&& why_not, Path&& fire) {
  FireOutput<T> out;
  out.faults.bad_input = !is_valid(tick) || config.modes.empty();
  if (out.faults.bad_input) return out;

  out.mode =
      input.charge_release ? FireMode::single : config.modes[input.selector % config.modes.size()];
  if (input.reload) start_reload(state, config, tick, out);
  if (state.reloading && tick.index >= state.reload_end) {
    state.reloading = false;
    state.magazine.spent = 0;
    out.reload_finished = true;
  }

  TriggerPress& press = state.press;
  const bool pulled = input.trigger || input.charge_release;
  if (input.charge_release || (pulled && !press.held)) press = {};
  if (!press_may_fire(press, out.mode, config.burst)) {
    press.clock_running = false;
  } else if (pulled || press.clock_running) {
    // A release comes at the start of its tick, so it is owed only what was due before that.
    const std::int64_t end = pulled ? tick.index + 1 : tick.index;
    const Refusal refusal = input.forbidden
                                ? Refusal::forbidden
                                : fire_due_shots(state, config, tick, end, out, why_not, fire);
    if (refusal != Refusal::none && pulled) refuse_press(press, refusal, out);
    if (refusal == Refusal::empty_magazine && config.auto_reload) {
      start_reload(state, config, tick, out);
    }
  }
  press.held = input.trigger;
  if (!press.held) press = {};
  if (config.magazine_size > state.magazine.spent) {
    out.rounds = config.magazine_size - state.magazine.spent;
  }
  return out;
}

}  // namespace detail

/// Calls `Refusal fire(const DueShot<T>&)` for each shot due within the tick, at most four. A shot
/// that it refuses costs no round and no time. In automatic mode a held trigger tries it again on
/// the next tick; a single shot or a burst needs a new press.
template <class T, class Path>
FireOutput<T> step(FireState<T>& state, const FireConfig<T>& config, FireInput<T> input, Tick tick,
                   Path&& fire) {
  return detail::control_fire(
      state, config, input, tick, [] { return Refusal::none; }, fire);
}

/// The same with a path that never refuses.
template <class T>
FireOutput<T> step(FireState<T>& state, const FireConfig<T>& config, FireInput<T> input,
                   Tick tick) {
  return step(state, config, input, tick, [](const DueShot<T>&) { return Refusal::none; });
}

}  // namespace aimstep
