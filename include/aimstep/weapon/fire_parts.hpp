// The configuration, state, input and output of fire control.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "aimstep/core/bounded_array.hpp"
#include "aimstep/core/faults.hpp"
#include "aimstep/core/values.hpp"
#include "aimstep/weapon/feed.hpp"
#include "aimstep/weapon/heat.hpp"

namespace aimstep {

inline constexpr std::size_t max_shots_per_step = 4;

/// The game's modes 1, 2 and 3 (R), and 4 (D).
enum class FireMode : std::uint8_t { automatic, single, burst, all_barrels };
constexpr auto enum_names(FireMode /*tag*/) {
  return std::array{"automatic", "single", "burst", "all_barrels"};
}

enum class FireRate : std::uint8_t { normal, high, low };
constexpr auto enum_names(FireRate /*tag*/) {
  return std::array{"normal", "high", "low"};
}

template <class T = float>
struct FireConfig {
  Real<T> rpm = 640;                                     ///< counted to the nearest 0.001
  BoundedArray<FireMode, 3> modes{FireMode::automatic};  ///< the selector's positions
  std::int32_t burst = 3;                                ///< also the number of barrels
  std::int32_t magazine_size = 0;                        ///< 0: it never runs out
  Real<T> reload_time = 2.5;
  bool auto_reload = true;  ///< a shot refused for an empty magazine starts the reload
  Real<T> rpm_low = 0;      ///< the other rates that can be selected; 0 if there is none
  Real<T> rpm_high = 0;
  AmmunitionConfig<T> ammunition{};

  /// A rate that the weapon lacks is its normal one.
  Real<T> rpm_at(FireRate rate) const {
    if (rate == FireRate::normal) return rpm;
    const Real<T> other = rate == FireRate::high ? rpm_high : rpm_low;
    return other > 0 ? other : rpm;
  }

  Validation broken_rule() const {
    if (modes.empty()) return ConfigError{"modes", "needs at least one fire mode"};
    if (rpm_low > 0 && rpm_low < 0.1) return ConfigError{"rpm_low", "must be 0 or at least 0.1"};
    if (rpm_high > 0 && rpm_high < 0.1) return ConfigError{"rpm_high", "must be 0 or at least 0.1"};
    return {};
  }

  template <class F>
  static constexpr void fields(F&& f) {
    using S = FireConfig;
    f("rpm", &S::rpm, {"1/min", Evidence::recovered, between(0.1, 14400)});
    f("modes", &S::modes, {"", Evidence::ours});
    f("burst", &S::burst, {"shots", Evidence::recovered, between(1, 100)});
    f("magazine_size", &S::magazine_size,
      {"shots", Evidence::ours, between(0, detail::largest_magazine)});
    f("reload_time", &S::reload_time, {"s", Evidence::ours, between(0, 60)});
    f("auto_reload", &S::auto_reload, {"", Evidence::ours});
    const AddedIn other_rate(2, {"1/min", Evidence::ours, between(0, 14400)});
    f("rpm_low", &S::rpm_low, other_rate);
    f("rpm_high", &S::rpm_high, other_rate);
    f("ammunition", &S::ammunition, AddedIn(2));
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
  std::uint16_t loads = 0;     ///< put in so far, by a reload that goes load by load
  bool tops_up = false;  ///< that reload began before the weapon was empty, and fills its chamber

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
    f("loads", &S::loads, AddedIn(2));
    f("tops_up", &S::tops_up, AddedIn(2));
  }
};

template <class T = float>
struct FireInput {
  bool trigger = false;
  bool reload = false;
  bool forbidden = false;       ///< refuses shots for as long as it is set
  std::uint32_t selector = 0;   ///< which of the modes; it wraps round
  bool charge_release = false;  ///< asks for one shot now, as a new press in single mode does
  FireRate rate = FireRate::normal;
  bool moving = false;   ///< stops a reload, unless `reload_moving`
  bool drawing = false;  ///< refuses shots and reloads
  bool waits = false;    ///< for a wind-up: the press is kept, and nothing is refused
  SinkWear sink = SinkWear::fresh;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = FireInput;
    f("trigger", &S::trigger);
    f("reload", &S::reload);
    f("forbidden", &S::forbidden);
    f("selector", &S::selector);
    f("charge_release", &S::charge_release);
    f("rate", &S::rate, AddedIn(2));
    f("moving", &S::moving, AddedIn(2));
    f("drawing", &S::drawing, AddedIn(2));
    f("waits", &S::waits, AddedIn(2));
    f("sink", &S::sink, AddedIn(2));
  }
};

template <class T = float>
struct DueShot {
  Tick tick{};           ///< that it was due in; an earlier one when catching up
  Real<T> fraction = 0;  ///< of the way through that tick
  std::uint32_t sequence = 0;
  std::int32_t rounds = 1;  ///< more from all barrels at once

  template <class F>
  static constexpr void fields(F&& f) {
    f("tick", &DueShot::tick);
    f("fraction", &DueShot::fraction, {""});
    f("sequence", &DueShot::sequence);
    f("rounds", &DueShot::rounds, AddedIn(2, {"rounds"}));
  }
};

template <class T = float>
struct FireOutput {
  BoundedArray<DueShot<T>, max_shots_per_step> shots{};  ///< that fired
  Refusal refusal = Refusal::none;                       ///< each reason once per press
  FireMode mode = FireMode::automatic;
  std::int32_t rounds = 0;  ///< left; 0 if they are endless
  bool reload_started = false;
  bool reload_finished = false;
  Faults faults{};
  bool reload_interrupted = false;
  bool sink_changed = false;               ///< give the weapon a new HeatState
  Refusal reload_refusal = Refusal::none;  ///< of a reload that it needed
  std::int32_t loaded = 0;                 ///< in this tick, by a reload that goes load by load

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
    f("reload_interrupted", &S::reload_interrupted, AddedIn(2));
    f("sink_changed", &S::sink_changed, AddedIn(2));
    f("reload_refusal", &S::reload_refusal, AddedIn(2));
    f("loaded", &S::loaded, AddedIn(2, {"rounds"}));
  }
};

}  // namespace aimstep
