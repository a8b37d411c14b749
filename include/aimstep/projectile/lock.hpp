// Lock-on (P): a target that stays in view for long enough becomes locked.
#pragma once

#include <cstdint>
#include <optional>

#include "aimstep/core/angles.hpp"
#include "aimstep/core/time.hpp"
#include "aimstep/projectile/detail/candidates.hpp"

namespace aimstep {

template <class T = float>
struct LockConfig {
  Real<T> cone_deg = 5;  ///< a half angle about the view ray, to a target's centre
  Real<T> range = 500;
  Real<T> time = 0.5;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = LockConfig;
    f("cone_deg", &S::cone_deg, {"deg", Evidence::prototype, between(0, 180)});
    f("range", &S::range, {"m", Evidence::prototype, between(0, 10000)});
    f("time", &S::time, {"s", Evidence::prototype, between(0, 60)});
  }
};

template <class T = float>
struct LockState {
  std::int64_t ticks = 0;  ///< spent on the candidate, up to the lock time
  WeaponKey weapon{};
  EntityId candidate = no_entity;
  bool locked = false;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = LockState;
    f("ticks", &S::ticks, {"ticks"});
    f("weapon", &S::weapon);
    f("candidate", &S::candidate);
    f("locked", &S::locked);
  }
};

template <class T = float>
struct LockInput {
  Ray<T> view{};
  EntityId owner = no_entity;
  WeaponKey weapon{};     ///< a change resets the lock
  bool searching = true;  ///< false resets it, and asks the scene nothing

  template <class F>
  static constexpr void fields(F&& f) {
    using S = LockInput;
    f("view", &S::view);
    f("owner", &S::owner);
    f("weapon", &S::weapon);
    f("searching", &S::searching);
  }
};

template <class T = float>
struct LockOutput {
  EntityId candidate = no_entity;
  EntityId target = no_entity;  ///< the candidate, once it is locked
  Vec3<T> position{};           ///< the candidate's
  Real<T> progress = 0;         ///< 0..1
  bool acquired = false;        ///< a lock began in this tick
  bool lost = false;            ///< one ended
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = LockOutput;
    f("candidate", &S::candidate);
    f("target", &S::target);
    f("position", &S::position, world_position);
    f("progress", &S::progress, {""});
    f("acquired", &S::acquired);
    f("lost", &S::lost);
    f("faults", &S::faults);
  }
};

namespace detail {

/// The present candidate for as long as it qualifies; otherwise the one nearest the view ray (O).
template <class T, class Scene>
std::optional<TargetCandidate<T>> find_lock_candidate(const LockConfig<T>& config,
                                                      const LockInput<T>& input, EntityId present,
                                                      Scene& scene, Faults& faults) {
  const Ray<T>& view = input.view;
  if (!input.searching || length(view.direction) <= negligible_length) return std::nullopt;
  const Vec3<T> forward = normalize_or(view.direction, {});
  const auto rank_of = [&](const Collider<T>& collider) -> std::optional<Real<T>> {
    const Vec3<T> offset = collider.center - view.origin;
    const Real<T> angle = angle_between(forward, normalize_or(offset, forward));
    if (angle > radians(config.cone_deg) || length(offset) > config.range) return std::nullopt;
    return collider.id == present ? Real<T>(-1) : angle;
  };
  const Overlap<T> region{view.origin, config.range, {layer::target, input.owner}};
  return first_visible_candidate(scene, region, input.owner, faults, rank_of);
}

}  // namespace detail

template <class T, class Scene>
LockOutput<T> step(LockState<T>& state, const LockConfig<T>& config, LockInput<T> input, Tick tick,
                   Scene& scene) {
  if (!detail::admit(input) || !is_valid(tick)) return detail::rejected<LockOutput<T>>();

  LockOutput<T> out;
  const EntityId present = input.weapon == state.weapon ? state.candidate : no_entity;
  const auto found = detail::find_lock_candidate(config, input, present, scene, out.faults);
  if (found) out.candidate = found->collider.id;
  if (!found || out.candidate != present) {
    out.lost = state.locked;
    state = {0, input.weapon, out.candidate};
  }
  if (!found) return out;

  if (!state.locked) {
    const std::int64_t needed = ticks_of(config.time, tick.rate);
    state.locked = out.acquired = ++state.ticks >= needed;
    if (!state.locked) out.progress = Real<T>(state.ticks) / needed;
  }
  if (state.locked) {
    out.target = out.candidate;
    out.progress = 1;
  }
  out.position = found->collider.center;
  return out;
}

}  // namespace aimstep
