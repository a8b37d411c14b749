// Lock-on (P): a target that stays in view for long enough becomes locked.
#pragma once

#include <cstdint>
#include <optional>

#include "aimstep/core/angles.hpp"
#include "aimstep/core/time.hpp"
#include "aimstep/scene/detail/candidates.hpp"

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
  EntityId root = no_entity;  ///< the object that the candidate is part of, if it is not the whole

  template <class F>
  static constexpr void fields(F&& f) {
    using S = LockState;
    f("ticks", &S::ticks, {"ticks"});
    f("weapon", &S::weapon);
    f("candidate", &S::candidate);
    f("locked", &S::locked);
    f("root", &S::root, AddedIn(2));
  }
};

template <class T = float>
struct LockInput {
  Ray<T> view{};
  EntityId owner = no_entity;
  WeaponKey weapon{};     ///< a change resets the lock
  bool searching = true;  ///< false resets it, and asks the scene nothing
  Real<T> behind = 0;  ///< how much of the view ray lies behind the shooter; nothing there counts
  ShotLayers layers{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = LockInput;
    f("view", &S::view);
    f("owner", &S::owner);
    f("weapon", &S::weapon);
    f("searching", &S::searching);
    f("behind", &S::behind, AddedIn(2, {"m"}));
    f("layers", &S::layers, AddedIn(2));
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
  EntityId root =
      no_entity;  ///< the candidate's; the lock may pass from one of its parts to another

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
    f("root", &S::root, AddedIn(2));
  }
};

namespace detail {

/// The present candidate for as long as it qualifies, and then another part of the same object;
/// otherwise the one nearest the view ray (O).
template <class T, class Scene>
std::optional<TargetCandidate<T>> find_lock_candidate(const LockConfig<T>& config,
                                                      const LockInput<T>& input,
                                                      const Collider<T>& present, Scene& scene,
                                                      Faults& faults) {
  const Ray<T>& view = input.view;
  if (!input.searching || length(view.direction) <= negligible_length) return std::nullopt;
  const Vec3<T> forward = normalize_or(view.direction, {});
  const auto rank_of = [&](const Collider<T>& collider) -> std::optional<Real<T>> {
    const Vec3<T> offset = collider.center - view.origin;
    const Real<T> angle = angle_between(forward, normalize_or(offset, forward));
    if (angle > radians(config.cone_deg) || length(offset) > config.range) return std::nullopt;
    if (input.behind > 0 && dot(offset, forward) < input.behind) return std::nullopt;
    if (collider.id == present.id) return Real<T>(-8);
    return collider.root == present.root ? angle - 4 : angle;
  };
  const Overlap<T> region{view.origin, config.range, {input.layers.sought(), input.owner}};
  SeenThrough<T> through{input.layers, input.owner, present.root};
  if (input.behind > 0) through.behind = input.behind;
  return first_visible_candidate(scene, region, through, faults, rank_of);
}

}  // namespace detail

template <class T, class Scene>
LockOutput<T> step(LockState<T>& state, const LockConfig<T>& config, LockInput<T> input, Tick tick,
                   Scene& scene) {
  if (!admit(input) || !is_valid(tick)) return rejected<LockOutput<T>>();

  LockOutput<T> out;
  Collider<T> present;
  if (input.weapon == state.weapon) {
    present = {state.candidate, state.root != no_entity ? state.root : state.candidate};
  }
  const auto found = detail::find_lock_candidate(config, input, present, scene, out.faults);
  if (found) {
    out.candidate = found->collider.id;
    out.root = found->collider.root;
  }
  if (!found || (out.candidate != present.id && out.root != present.root)) {
    out.lost = state.locked;
    state = {0, input.weapon};
  }
  if (!found) return out;

  state.candidate = out.candidate;
  state.root = out.root != out.candidate ? out.root : no_entity;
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
  settle(out);
  return out;
}

}  // namespace aimstep
