// Sway (R): two oscillators and filtered noise move the followed target, along with recoil's drift.
#pragma once

#include "aimstep/core/blend.hpp"
#include "aimstep/core/elementary.hpp"
#include "aimstep/core/faults.hpp"
#include "aimstep/core/random.hpp"
#include "aimstep/core/values.hpp"

namespace aimstep {

template <class T = float>
struct SwayConfig {
  Real<T> handling = 59;         ///< the weapon's; from 128 the amplitude would freeze
  Real<T> weapon_amplitude = 1;  ///< the weapon's coefficient
  bool enabled = true;           ///< off: only the spring moves the target

  template <class F>
  static constexpr void fields(F&& f) {
    using S = SwayConfig;
    f("handling", &S::handling, {"", Evidence::recovered, between(0, 100)});
    f("weapon_amplitude", &S::weapon_amplitude, {"", Evidence::datamined, between(0, 10)});
    f("enabled", &S::enabled, {"", Evidence::prototype});
  }
};

/// One axis of noise: a bounded random walk, and its low-pass filter.
template <class T = float>
struct SwayNoise {
  Real<T> raw = 0;
  Real<T> filtered = 0;

  template <class F>
  static constexpr void fields(F&& f) {
    f("raw", &SwayNoise::raw);
    f("filtered", &SwayNoise::filtered);
  }
};

template <class T = float>
struct SwayState {
  Vec2<T> amplitude{};
  Vec2<T> frequency{};
  Vec2<T> phase{};  ///< wrapped, so that precision holds for days
  SwayNoise<T> noise_x{};
  SwayNoise<T> noise_y{};
  Random random{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = SwayState;
    f("amplitude", &S::amplitude);
    f("frequency", &S::frequency, {"rad/s"});
    f("phase", &S::phase, {"rad"});
    f("noise_x", &S::noise_x);
    f("noise_y", &S::noise_y);
    f("random", &S::random);
  }
};

/// How hard the wielder sways.
template <class T = float>
struct SwayDrive {
  Real<T> amplitude = 1;
  Real<T> frequency = 3;
  Vec2<T> wielder_amplitude{1, 1};
  Vec2<T> wielder_frequency{1, 1};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = SwayDrive;
    f("amplitude", &S::amplitude, {"", Evidence::recovered});
    f("frequency", &S::frequency, {"rad/s (O)", Evidence::recovered});
    f("wielder_amplitude", &S::wielder_amplitude);
    f("wielder_frequency", &S::wielder_frequency);
  }
};

/// Picks within each stance's range by `effort`, 0..1, such as normalised speed. The standing and
/// crouched ranges are R, the picking is P, and prone is O.
template <class T>
SwayDrive<T> sway_drive(Stance stance, Real<T> effort) {
  const Vec2<T> range = stance == Stance::stand    ? Vec2<T>{1, 4}
                        : stance == Stance::crouch ? Vec2<T>{0.75, 3}
                                                   : Vec2<T>{0.5, 2};
  const Real<T> t = clamp(effort, 0, 1);
  return {lerp(range.x, range.y, t), lerp(Real<T>(3), 12, t)};
}

template <class T = float>
struct SwayInput {
  Vec3<T> followed{};    ///< the followed target, from any origin
  Real<T> distance = 0;  ///< to it; may be measured from the muzzle
  Vec3<T> right = Vec3<T>::right();
  Vec3<T> up = Vec3<T>::up();
  Vec2<T> spring{};  ///< recoil's drift
  SwayDrive<T> drive{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = SwayInput;
    f("followed", &S::followed, {"m"});
    f("distance", &S::distance, {"m"});
    f("right", &S::right);
    f("up", &S::up);
    f("spring", &S::spring, {"rad"});
    f("drive", &S::drive);
  }
};

template <class T = float>
struct SwayOutput {
  Vec2<T> offset{};  ///< per metre of distance, along right and up
  Vec3<T> target{};  ///< from the same origin as `followed`
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = SwayOutput;
    f("offset", &S::offset, {"rad", Evidence::recovered});
    f("target", &S::target, {"m", Evidence::recovered});
    f("faults", &S::faults);
  }
};

template <class T = float>
struct SwayAmplitudeStep {
  Real<T> ratio = 0;  ///< has no lower clamp
  Real<T> blend = 0;
  Real<T> step = 0;  ///< how far the amplitude may move

  template <class F>
  static constexpr void fields(F&& f) {
    f("ratio", &SwayAmplitudeStep::ratio, {"", Evidence::recovered});
    f("blend", &SwayAmplitudeStep::blend, {"", Evidence::recovered});
    f("step", &SwayAmplitudeStep::step, {"", Evidence::recovered});
  }
};

/// `goal` and `current` are the lengths of the two amplitude vectors.
template <class T>
SwayAmplitudeStep<T> sway_amplitude_step(Real<T> goal, RealArg<T> current, RealArg<T> handling,
                                         RealArg<T> dt) {
  const Real<T> ratio = goal == 0 ? Real<T>(0) : minimum((goal - current) / goal, 1);
  const Real<T> blend = (handling / 100) * ratio + (1 - ratio);
  return {ratio, blend, lerp(Real<T>(0.35), 2, blend) * dt};
}

template <class T>
SwayNoise<T> sway_noise(const SwayNoise<T>& noise, RealArg<T> u, RealArg<T> dt) {
  const Real<T> raw = clamp(noise.raw + (2 * u - 1) * 10 * dt, -1, 1);
  return {raw, smooth(noise.filtered, raw, 7, dt)};
}

/// Both axes read the vertical amplitude, as the game does.
template <class T>
Vec2<T> sway_offset(const SwayState<T>& state, const Vec2<T>& spring) {
  const Real<T> k = 0.005555556;
  return {
      spring.x + (0.5 * sin(state.phase.x) + state.noise_x.filtered) * state.amplitude.y * k,
      spring.y + (cos(state.phase.y + pi) + state.noise_y.filtered + 1) * state.amplitude.y * k};
}

namespace detail {

template <class T>
void advance_sway(SwayState<T>& state, const SwayConfig<T>& config, const SwayDrive<T>& drive,
                  Real<T> dt) {
  Vec2<T> goal = drive.wielder_amplitude * drive.amplitude * config.weapon_amplitude;
  admit(goal);  // its length is a divisor
  const Real<T> reach =
      sway_amplitude_step(length(goal), length(state.amplitude), config.handling, dt).step;
  if (reach > 0) {
    const Vec2<T> gap = goal - state.amplitude;
    state.amplitude = length(gap) <= reach ? goal : state.amplitude + clamp_length(gap, reach);
  }

  state.noise_x = sway_noise(state.noise_x, draw<T>(state.random), dt);
  state.noise_y = sway_noise(state.noise_y, draw<T>(state.random), dt);

  state.frequency = {0.5 * drive.frequency * drive.wielder_frequency.x,
                     drive.frequency * drive.wielder_frequency.y};
  const Vec2<T> phase = state.phase + state.frequency * dt;
  state.phase = {wrap(phase.x), wrap(phase.y)};
}

}  // namespace detail

/// Two draws, x first. The prototype steps this at 1/60 s (P).
template <class T>
SwayOutput<T> step(SwayState<T>& state, const SwayConfig<T>& config, SwayInput<T> input,
                   RealArg<T> dt) {
  SwayOutput<T> out;
  out.faults.bad_input = !admit(input, dt);
  if (out.faults.bad_input) return out;

  if (config.enabled && dt > 0) detail::advance_sway(state, config, input.drive, dt);
  const Vec2<T> offset = config.enabled ? sway_offset(state, input.spring) : input.spring;
  out.offset = offset;
  out.target = input.followed + (input.right * offset.x + input.up * offset.y) * input.distance;
  settle(out);
  return out;
}

}  // namespace aimstep
