// How stance and speed change recoil and sway. The table is D, and so is the formula for sway's
// amplitude; using it for sway's frequency and for recoil is O.
#pragma once

#include "aimstep/core/blend.hpp"
#include "aimstep/core/faults.hpp"
#include "aimstep/core/values.hpp"

namespace aimstep {

/// `still` at rest, and `moving` from the stance's aiming speed up. A stance with no aiming speed
/// is always still.
template <class T>
Real<T> stance_modifier(Real<T> still, RealArg<T> moving, RealArg<T> speed,
                        RealArg<T> aiming_speed) {
  if (aiming_speed <= negligible_length) return still;
  return lerp(still, moving, clamp(speed / aiming_speed, 0, 1));
}

template <class T = float>
struct StillAndMoving {
  Real<T> still = 1;
  Real<T> moving = 1;

  template <class F>
  static constexpr void fields(F&& f) {
    f("still", &StillAndMoving::still, {"", Evidence::ours, between(0, 100)});
    f("moving", &StillAndMoving::moving, {"", Evidence::ours, between(0, 100)});
  }
};

template <class T = float>
struct SteadinessRow {
  StillAndMoving<T> recoil{};              ///< scales a shot's kick
  StillAndMoving<T> sway{};                ///< SwayDrive's amplitude
  StillAndMoving<T> sway_frequency{3, 3};  ///< and its frequency

  template <class F>
  static constexpr void fields(F&& f) {
    f("recoil", &SteadinessRow::recoil);
    f("sway", &SteadinessRow::sway);
    f("sway_frequency", &SteadinessRow::sway_frequency);
  }
};

template <class T = float>
struct SteadinessTable {
  SteadinessRow<T> stand{};
  SteadinessRow<T> crouch{};
  SteadinessRow<T> prone{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("stand", &SteadinessTable::stand);
    f("crouch", &SteadinessTable::crouch);
    f("prone", &SteadinessTable::prone);
  }
};

/// The defaults change nothing; the soldier preset has the game's table.
template <class T = float>
struct SteadinessConfig {
  bool enabled = false;
  SteadinessTable<T> open{};
  SteadinessTable<T> scoped{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("enabled", &SteadinessConfig::enabled);
    f("open", &SteadinessConfig::open);
    f("scoped", &SteadinessConfig::scoped);
  }
};

template <class T = float>
struct SteadinessInput {
  Stance stance = Stance::stand;
  Real<T> speed = 0;
  Real<T> aiming_speed = 0;  ///< of this stance
  bool scoped = false;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = SteadinessInput;
    f("stance", &S::stance);
    f("speed", &S::speed, {"m/s"});
    f("aiming_speed", &S::aiming_speed, {"m/s"});
    f("scoped", &S::scoped);
  }
};

template <class T = float>
struct SteadinessOutput {
  Real<T> recoil = 1;
  Real<T> sway = 1;
  Real<T> sway_frequency = 3;
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = SteadinessOutput;
    f("recoil", &S::recoil, {""});
    f("sway", &S::sway, {"", Evidence::datamined});
    f("sway_frequency", &S::sway_frequency, {"rad/s"});
    f("faults", &S::faults);
  }
};

/// It keeps no state, so it is not a `step`.
template <class T>
SteadinessOutput<T> read_steadiness(const SteadinessConfig<T>& config, SteadinessInput<T> input) {
  SteadinessOutput<T> out;
  out.faults.bad_input = !admit(input);
  if (out.faults.bad_input || !config.enabled) return out;

  const SteadinessTable<T>& table = input.scoped ? config.scoped : config.open;
  const SteadinessRow<T>& row = input.stance == Stance::stand    ? table.stand
                                : input.stance == Stance::crouch ? table.crouch
                                                                 : table.prone;
  const auto at_speed = [&](const StillAndMoving<T>& ends) {
    return stance_modifier(ends.still, ends.moving, input.speed, input.aiming_speed);
  };
  out.recoil = at_speed(row.recoil);
  out.sway = at_speed(row.sway);
  out.sway_frequency = at_speed(row.sway_frequency);
  settle(out);
  return out;
}

}  // namespace aimstep
