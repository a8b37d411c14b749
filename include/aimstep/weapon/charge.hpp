// Charge (R): hold the trigger, and release it to ask for a shot whose strength the time decides.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "aimstep/core/blend.hpp"
#include "aimstep/core/faults.hpp"
#include "aimstep/core/time.hpp"
#include "aimstep/core/validate.hpp"
#include "aimstep/core/values.hpp"

namespace aimstep {

/// A factor is `left` at the minimum, 1 at the ordinary time and `right` at the upper one.
template <class T = float>
struct ChargePair {
  Real<T> left = 1;
  Real<T> right = 1;

  template <class F>
  static constexpr void fields(F&& f) {
    f("left", &ChargePair::left, {"", Evidence::ours, between(0, 100)});
    f("right", &ChargePair::right, {"", Evidence::ours, between(0, 100)});
  }
};

/// The default times are the railgun's.
template <class T = float>
struct ChargeConfig {
  Real<T> minimum = 0.45;
  Real<T> ordinary = 0.5;
  Real<T> upper = 3;
  bool overcharge = false;  ///< the timer may pass `ordinary`, and then has no cap
  /// Speed, damage, penetration, and an arc's reach, extra splits and extra chains (D).
  std::array<ChargePair<T>, charge_pair_count> pairs{};
  std::uint32_t default_projectile = 0;
  std::uint32_t lower_projectile = 0;  ///< up to and including `ordinary`; 0 means the default
  std::uint32_t upper_projectile = 0;  ///< beyond it
  bool arc_extras = false;  ///< pairs 4 and 5 pass through 0, and add to an arc's splits and hops
  bool overloads = false;   ///< an overcharge that is held until `upper` ends in an overload

  Validation broken_rule() const {
    if (ordinary < minimum) return ConfigError{"ordinary", "must be at least minimum"};
    if (upper < ordinary) return ConfigError{"upper", "must be at least ordinary"};
    return {};
  }

  template <class F>
  static constexpr void fields(F&& f) {
    using S = ChargeConfig;
    f("minimum", &S::minimum, {"s", Evidence::recovered, between(0, 60)});
    f("ordinary", &S::ordinary, {"s", Evidence::recovered, between(0, 60)});
    f("upper", &S::upper, {"s", Evidence::recovered, between(0, 60)});
    f("overcharge", &S::overcharge, {"", Evidence::ours});
    f("pairs", &S::pairs);
    f("default_projectile", &S::default_projectile, {"", Evidence::ours});
    f("lower_projectile", &S::lower_projectile, {"", Evidence::ours});
    f("upper_projectile", &S::upper_projectile, {"", Evidence::ours});
    f("arc_extras", &S::arc_extras, AddedIn(2));
    f("overloads", &S::overloads, AddedIn(2));
  }
};

enum class ChargePhase : std::uint8_t {
  idle,
  charging,
  cancelled,  ///< until the trigger is released
};
constexpr auto enum_names(ChargePhase /*tag*/) {
  return std::array{"idle", "charging", "cancelled"};
}

template <class T = float>
struct ChargeState {
  std::int64_t ticks = 0;  ///< that the trigger has been held
  Real<T> latched = 0;     ///< the timer at the last release that passed the gate
  WeaponKey weapon{};      ///< at the press
  std::uint32_t mode = 0;  ///< at the press
  ChargePhase phase = ChargePhase::idle;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = ChargeState;
    f("ticks", &S::ticks, {"ticks"});
    f("latched", &S::latched, {"s"});
    f("weapon", &S::weapon);
    f("mode", &S::mode);
    f("phase", &S::phase);
  }
};

template <class T = float>
struct ChargeInput {
  bool trigger = false;
  bool forbidden = false;  ///< cancels the charge
  WeaponKey weapon{};      ///< a change cancels it
  std::uint32_t mode = 0;  ///< any number for the fire mode; a change cancels it
  /// Why a release now could not fire. Leave it `none` if the release goes on to fire control.
  Refusal gate = Refusal::none;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = ChargeInput;
    f("trigger", &S::trigger);
    f("forbidden", &S::forbidden);
    f("weapon", &S::weapon);
    f("mode", &S::mode);
    f("gate", &S::gate);
  }
};

/// What a release hands to the weapon's own path.
template <class T = float>
struct ChargeShot {
  Real<T> latched = 0;
  Real<T> weight = 0;  ///< within its band
  std::array<Real<T>, charge_pair_count> factors{};
  Real<T> recoil_factor = 1;
  std::uint32_t projectile = 0;
  bool overcharged = false;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = ChargeShot;
    f("latched", &S::latched, {"s"});
    f("weight", &S::weight, {"", Evidence::recovered});
    f("factors", &S::factors, {"", Evidence::recovered});
    f("recoil_factor", &S::recoil_factor, {"", Evidence::recovered});
    f("projectile", &S::projectile);
    f("overcharged", &S::overcharged);
  }
};

template <class T = float>
struct ChargeOutput {
  ChargePhase phase = ChargePhase::idle;
  Real<T> time = 0;       ///< the running timer
  bool released = false;  ///< the gate was passed and `shot` is filled in; nothing has fired yet
  ChargeShot<T> shot{};
  Refusal refusal = Refusal::none;  ///< at most once per press
  Faults faults{};
  bool overloaded = false;  ///< in place of a release, and `shot` is filled in: it costs a round

  template <class F>
  static constexpr void fields(F&& f) {
    using S = ChargeOutput;
    f("phase", &S::phase);
    f("time", &S::time, {"s"});
    f("released", &S::released);
    f("shot", &S::shot);
    f("refusal", &S::refusal);
    f("faults", &S::faults);
    f("overloaded", &S::overloaded, AddedIn(2));
  }
};

namespace detail {

inline constexpr std::size_t arc_splits_pair = 4;
inline constexpr std::size_t arc_chains_pair = 5;

/// 1 in a band with no width (O).
template <class T>
Real<T> charge_share(Real<T> time, RealArg<T> from, RealArg<T> to) {
  return to - from >= smallest_size ? clamp((time - from) / (to - from), 0, 1) : Real<T>(1);
}

template <class T>
Real<T> charge_timer(const ChargeConfig<T>& config, std::int64_t ticks, std::int32_t rate) {
  const Real<T> held = seconds_of<T>(ticks, rate);
  return config.overcharge ? held : minimum(held, config.ordinary);
}

}  // namespace detail

/// How far `latched` is through its band. The ordinary time itself is in the lower band (O).
template <class T>
Real<T> charge_weight(const ChargeConfig<T>& config, RealArg<T> latched) {
  return latched <= config.ordinary ? detail::charge_share(latched, config.minimum, config.ordinary)
                                    : detail::charge_share(latched, config.ordinary, config.upper);
}

/// `middle` is its value at the ordinary time: 1 for a factor, 0 for a pair that adds (O).
template <class T>
Real<T> charge_factor(const ChargeConfig<T>& config, const ChargePair<T>& pair, RealArg<T> latched,
                      RealArg<T> middle = 1) {
  const Real<T> w = charge_weight(config, latched);
  return latched <= config.ordinary ? lerp(pair.left, middle, w)
                                    : lerp(Real<T>(middle), pair.right, w);
}

template <class T>
Real<T> charge_recoil_factor(Real<T> current, RealArg<T> ordinary) {
  return 1 + detail::charge_share(current, 0, ordinary);
}

/// The shot that a release at `time` would give; also for a preview while charging.
template <class T>
ChargeShot<T> charge_shot(const ChargeConfig<T>& config, RealArg<T> time) {
  ChargeShot<T> shot;
  shot.latched = time;
  shot.weight = charge_weight(config, time);
  for (std::size_t i = 0; i < charge_pair_count; ++i) {
    const bool adds = config.arc_extras && i >= detail::arc_splits_pair;
    shot.factors[i] = charge_factor(config, config.pairs[i], time, adds ? 0 : 1);
  }
  shot.recoil_factor = charge_recoil_factor(time, config.ordinary);
  shot.overcharged = time > config.ordinary;
  const std::uint32_t named = shot.overcharged ? config.upper_projectile : config.lower_projectile;
  shot.projectile = named != 0 ? named : config.default_projectile;
  return shot;
}

/// Drops a charge in progress. The trigger must be released before another starts.
template <class T>
void cancel_charge(ChargeState<T>& state) {
  if (state.phase == ChargePhase::charging) state.phase = ChargePhase::cancelled;
  state.ticks = 0;
}

template <class T>
ChargeOutput<T> step(ChargeState<T>& state, const ChargeConfig<T>& config, ChargeInput<T> input,
                     Tick tick) {
  if (!admit(input) || !is_valid(tick)) return rejected<ChargeOutput<T>>();

  ChargeOutput<T> out;
  if (state.phase == ChargePhase::idle && input.trigger) {
    state = {0, state.latched, input.weapon, input.mode, ChargePhase::charging};
  }
  if (state.phase == ChargePhase::charging) {
    const bool usable = is_finite(config.upper) && config.upper >= config.ordinary &&
                        config.ordinary >= config.minimum && config.minimum >= 0;
    if (!usable || input.forbidden || input.weapon != state.weapon || input.mode != state.mode) {
      const bool at_press = input.forbidden && state.ticks == 0;
      out.refusal = at_press ? Refusal::forbidden : Refusal::charge_cancelled;
      cancel_charge(state);
    } else if (input.trigger) {
      out.time = detail::charge_timer(config, ++state.ticks, tick.rate);
      out.overloaded =
          config.overloads && config.overcharge && state.ticks >= ticks_of(config.upper, tick.rate);
    } else {
      const bool enough = state.ticks >= ticks_of(config.minimum, tick.rate);
      out.refusal = enough ? input.gate : Refusal::undercharged;
      out.released = out.refusal == Refusal::none;
    }
  }
  if (out.released || out.overloaded) {
    state.latched = detail::charge_timer(config, state.ticks, tick.rate);
    out.shot = charge_shot(config, state.latched);
  }
  if (out.overloaded) cancel_charge(state);
  if (!input.trigger) state = {0, state.latched};
  out.phase = state.phase;
  settle(out);
  return out;
}

}  // namespace aimstep
