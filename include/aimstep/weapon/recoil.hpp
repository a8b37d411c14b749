// Recoil (R): five slots of two springs. Shots queue kicks; a step injects them and integrates.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "aimstep/core/bounded_array.hpp"
#include "aimstep/core/faults.hpp"
#include "aimstep/core/random.hpp"
#include "aimstep/core/validate.hpp"
#include "aimstep/core/values.hpp"
#include "aimstep/weapon/recoil_clock.hpp"
#include "aimstep/weapon/recoil_spring.hpp"

namespace aimstep {

inline constexpr std::size_t recoil_slot_count = 5;

enum class RecoilSchedule : std::uint8_t {
  timeline,  ///< O: each kick before the step that its time falls in
  batched,   ///< P: all kicks, then the whole frame; a long frame loses most of the kick
};
constexpr auto enum_names(RecoilSchedule /*tag*/) {
  return std::array{"timeline", "batched"};
}

/// The shooter's part of recoil. The weapon's part, a RecoilProfile, travels with each kick.
template <class T = float>
struct RecoilConfig {
  RecoilSchedule schedule = RecoilSchedule::timeline;
  Real<T> scale = 1;  ///< divides a displaced spring's stiffness; it is not a kick's scale
  bool limit_negative_vertical = false;  ///< stops a spring from going below level

  Validation broken_rule() const {
    if (detail::recoil_active_stiffness(scale) < 10200) return {};
    return ConfigError{"scale", "is so small that the springs diverge: use more than 0.0148"};
  }

  template <class F>
  static constexpr void fields(F&& f) {
    using S = RecoilConfig;
    f("schedule", &S::schedule, {"", Evidence::ours});
    f("scale", &S::scale, {"", Evidence::ours, between(-10, 10)});
    f("limit_negative_vertical", &S::limit_negative_vertical, {"", Evidence::ours});
  }
};

/// One shot's recoil. It has its weapon's numbers, so a swap cannot change it.
template <class T = float>
struct RecoilKick {
  RecoilProfile<T> profile{};
  Real<T> scale = 1;      ///< injury, charge and the like
  std::int64_t time = 0;  ///< from `recoil_time`; one in the past means the next step
  WeaponKey weapon{};
  std::uint32_t sequence = 0;
  std::uint8_t slot = 0;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = RecoilKick;
    f("profile", &S::profile);
    f("scale", &S::scale, {""});
    f("time", &S::time, {"steps"});
    f("weapon", &S::weapon);
    f("sequence", &S::sequence);
    f("slot", &S::slot);
  }
};

template <class T = float>
struct RecoilSlot {
  RecoilSpring<T> climb{};
  RecoilSpring<T> drift{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("climb", &RecoilSlot::climb);
    f("drift", &RecoilSlot::drift);
  }
};

/// The default capacity holds a tick's four shots, and two more whose step has not come.
template <class T = float, std::size_t Capacity = 6>
struct RecoilState {
  std::array<RecoilSlot<T>, recoil_slot_count> slots{};
  BoundedArray<RecoilKick<T>, Capacity> queue{};
  RecoilClock clock{};
  Random random{};  ///< six draws per kick, when it is injected

  template <class F>
  static constexpr void fields(F&& f) {
    using S = RecoilState;
    f("slots", &S::slots);
    f("queue", &S::queue);
    f("clock", &S::clock);
    f("random", &S::random);
  }
};

template <class T = float>
struct RecoilOutput {
  Vec2<T> climb{};  ///< per axis, the displacement largest in size over the slots
  Vec2<T> drift{};
  std::int32_t steps = 0;
  std::int32_t kicks = 0;  ///< injected by this call
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = RecoilOutput;
    f("climb", &S::climb, {"rad", Evidence::recovered});
    f("drift", &S::drift, {"rad", Evidence::recovered});
    f("steps", &S::steps);
    f("kicks", &S::kicks);
    f("faults", &S::faults);
  }
};

namespace detail {

template <class T>
inline Vec2<T> recoil_larger_axes(const Vec2<T>& old, const Vec2<T>& offered) {
  return {abs(offered.x) > abs(old.x) ? offered.x : old.x,
          abs(offered.y) > abs(old.y) ? offered.y : old.y};
}

template <class T>
Vec2<T> draw_recoil_impulse(Random& random, const RecoilCoefficients<T>& coefficients,
                            Real<T> scale, Real<T> displacement_x) {
  const Real<T> u0 = draw<T>(random);
  const Real<T> u1 = draw<T>(random);
  const Real<T> u2 = draw<T>(random);
  Vec2<T> impulse = recoil_impulse(coefficients, scale, u0, u1, u2);
  if (abs(displacement_x) > 0.01 && (impulse.x < 0) != (displacement_x < 0)) impulse.x *= 0.0625;
  return impulse;
}

/// Injects the kicks due by step `time`, in the order they were queued, and counts them.
template <class T, std::size_t Capacity>
std::int32_t inject_recoil(RecoilState<T, Capacity>& state, std::int64_t time) {
  std::int32_t count = 0;
  for (std::size_t i = 0; i < state.queue.size();) {
    const RecoilKick<T>& kick = state.queue[i];
    if (kick.time > time) {
      ++i;
      continue;
    }
    auto& [climb, drift] = state.slots[kick.slot % recoil_slot_count];
    drift.velocity = recoil_larger_axes(
        drift.velocity,
        draw_recoil_impulse(state.random, kick.profile.drift, kick.scale, drift.displacement.x));
    climb.velocity =
        draw_recoil_impulse(state.random, kick.profile.climb, kick.scale, climb.displacement.x);
    state.queue.erase(i);
    ++count;
  }
  return count;
}

template <class T>
inline bool recoil_is_idle(const RecoilSpring<T>& spring) {
  return (bits_of(spring.displacement.x) | bits_of(spring.displacement.y) |
          bits_of(spring.velocity.x) | bits_of(spring.velocity.y)) == 0 &&
         same_bits(spring.stiffness, Real<T>(recoil_idle_stiffness));
}

template <class T>
void advance_recoil_spring(RecoilSpring<T>& spring, const RecoilConfig<T>& config) {
  spring = recoil_spring_step(spring, config.scale);
  if (config.limit_negative_vertical && spring.displacement.y < 0) {
    spring.displacement.y = 0;
    spring.velocity.y = maximum(spring.velocity.y, 0);
  }
}

template <class T, std::size_t Capacity>
RecoilOutput<T> read_recoil(const RecoilState<T, Capacity>& state, RecoilOutput<T> out = {}) {
  const auto offer = [](Vec2<T>& largest, const Vec2<T>& offered) {
    if ((bits_of(offered.x) | bits_of(offered.y)) != 0)
      largest = recoil_larger_axes(largest, offered);
  };
  for (const RecoilSlot<T>& slot : state.slots) {
    offer(out.climb, slot.climb.displacement);
    offer(out.drift, slot.drift.displacement);
  }
  settle(out);
  return out;
}

template <class T, std::size_t Capacity>
RecoilOutput<T> run_recoil(RecoilState<T, Capacity>& state, const RecoilConfig<T>& config,
                           std::int32_t steps) {
  RecoilOutput<T> out;
  out.steps = steps;
  if (config.schedule == RecoilSchedule::batched) out.kicks = inject_recoil(state, INT64_MAX);
  for (std::int32_t i = 0; i < steps; ++i) {
    out.kicks += inject_recoil(state, state.clock.steps++);
    for (RecoilSlot<T>& slot : state.slots) {
      if (!recoil_is_idle(slot.climb)) advance_recoil_spring(slot.climb, config);
      if (!recoil_is_idle(slot.drift)) advance_recoil_spring(slot.drift, config);
    }
  }
  return read_recoil(state, out);
}

}  // namespace detail

/// Call it once for each shot that really fired, however many pellets that had.
template <class T, std::size_t Capacity>
[[nodiscard]] Faults queue_recoil(RecoilState<T, Capacity>& state, RecoilKick<T> kick) {
  Faults faults;
  faults.bad_input = !admit(kick) || kick.slot >= recoil_slot_count;
  if (!faults) push_or_report(state.queue, kick, faults);
  return faults;
}

/// One frame, clamped to 0..1 s.
template <class T, std::size_t Capacity>
RecoilOutput<T> step(RecoilState<T, Capacity>& state, const RecoilConfig<T>& config,
                     RealArg<T> dt) {
  if (!admit(dt)) return rejected<RecoilOutput<T>>();
  if (dt <= 0) return detail::read_recoil(state);
  const std::int64_t steps = detail::accumulate_recoil_frame(state.clock, minimum(dt, 1));
  return detail::run_recoil(state, config, static_cast<std::int32_t>(steps));
}

/// One tick: it takes `steps_in(tick, 60)` steps, in phase with everything else that does.
template <class T, std::size_t Capacity>
RecoilOutput<T> step(RecoilState<T, Capacity>& state, const RecoilConfig<T>& config, Tick tick) {
  if (!is_valid(tick)) return rejected<RecoilOutput<T>>();
  const std::int64_t now = recoil_time<T>(tick);
  // A higher tick rate sets the clock back, and a queued kick must not wait for it to return.
  if (now < state.clock.steps) {
    for (RecoilKick<T>& kick : state.queue) kick.time -= state.clock.steps - now;
  }
  state.clock = {now};
  return detail::run_recoil(state, config, steps_in(tick, recoil_step_rate));
}

}  // namespace aimstep
