// Stance: the capsule's size (P), with a headroom check and timed ways into and out of prone (O).
#pragma once

#include <array>
#include <cstdint>

#include "aimstep/core/deprecated.hpp"
#include "aimstep/core/time.hpp"
#include "aimstep/core/validate.hpp"
#include "aimstep/scene/query.hpp"

namespace aimstep {

enum class StanceRequest : std::uint8_t { none, stand, crouch, prone };
constexpr auto enum_names(StanceRequest /*tag*/) {
  return std::array{"none", "stand", "crouch", "prone"};
}

/// A refused request is dropped; hold it to keep trying.
enum class StanceRefusal : std::uint8_t { none, no_headroom, diving, no_room };
constexpr auto enum_names(StanceRefusal /*tag*/) {
  return std::array{"none", "no_headroom", "diving", "no_room"};
}

template <class T = float>
struct StanceConfig {
  Real<T> radius = 0.42;  ///< also the least that a half-height can be
  Real<T> stand_half_height = 0.9;
  Real<T> crouch_half_height = 0.6;
  Real<T> prone_half_height = 0.42;
  Real<T> lie_down_duration = 0.5;
  Real<T> get_up_duration = 0.6;
  Real<T> headroom_skin = 0.01;  ///< narrows the probe, so a touching wall is no ceiling
  Real<T> prone_radius = 2;      ///< in place of `radius`, if it is less: for crawling under things

  template <class F>
  static constexpr void fields(F&& f) {
    using S = StanceConfig;
    const FieldInfo half_height{"m", Evidence::ours, between(0, 5)};
    f("radius", &S::radius, {"m", Evidence::prototype, between(0.05, 2)});
    f("stand_half_height", &S::stand_half_height, half_height);
    f("crouch_half_height", &S::crouch_half_height, half_height);
    f("prone_half_height", &S::prone_half_height, half_height);
    f("lie_down_duration", &S::lie_down_duration, {"s", Evidence::ours, between(0, 10)});
    f("get_up_duration", &S::get_up_duration, {"s", Evidence::ours, between(0, 10)});
    f("headroom_skin", &S::headroom_skin, {"m", Evidence::ours, between(0, 0.04)});
    f("prone_radius", &S::prone_radius, AddedIn(2, {"m", Evidence::ours, between(0.05, 2)}));
  }

  Validation broken_rule() const {
    if (crouch_half_height > stand_half_height) {
      return ConfigError{"crouch_half_height", "must be at most stand_half_height"};
    }
    if (prone_half_height > crouch_half_height) {
      return ConfigError{"prone_half_height", "must be at most crouch_half_height"};
    }
    return {};
  }
};

template <class T = float>
struct StanceState {
  Stance stance = Stance::stand;  ///< changes when a transition completes
  Stance toward = Stance::stand;  ///< the transition's other end, while `elapsed` is above 0
  bool cancelled = false;         ///< the transition is running backward
  std::int32_t elapsed = 0;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = StanceState;
    f("stance", &S::stance);
    f("toward", &S::toward);
    f("cancelled", &S::cancelled);
    f("elapsed", &S::elapsed, {"ticks"});
  }
};

template <class T = float>
struct StanceInput {
  StanceRequest request = StanceRequest::none;
  Vec3<T> feet{};
  QueryFilter filter{};      ///< what counts as a ceiling
  bool diving = false;       ///< or landing: cancels a transition and refuses requests
  bool dive_landed = false;  ///< prone at once
  bool room_to_lie = true;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = StanceInput;
    f("request", &S::request);
    f("feet", &S::feet, world_position);
    f("filter", &S::filter);
    f("diving", &S::diving);
    f("dive_landed", &S::dive_landed);
    f("room_to_lie", &S::room_to_lie, AddedIn(2));
  }
};

template <class T = float>
struct StanceOutput {
  Stance stance = Stance::stand;
  Stance previous = Stance::stand;  ///< before this step
  Stance goal = Stance::stand;      ///< where it will come to rest
  StanceRefusal refusal = StanceRefusal::none;
  bool in_transition = false;
  Real<T> lowered = 0;  ///< 0 upright to 1 prone: the phase of a lie-down or get-up clip
  Real<T> radius = 0;
  Real<T> half_height = 0;   ///< in a transition the taller end's, so cancelling always fits
  Real<T> center_shift = 0;  ///< how far to raise the capsule's centre so that the feet stay put
  Real<T> mesh_offset = 0;   ///< the mesh's height from that centre
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = StanceOutput;
    f("stance", &S::stance);
    f("previous", &S::previous);
    f("goal", &S::goal);
    f("refusal", &S::refusal);
    f("in_transition", &S::in_transition);
    f("lowered", &S::lowered, {""});
    f("radius", &S::radius, {"m", Evidence::prototype});
    f("half_height", &S::half_height, {"m"});
    f("center_shift", &S::center_shift, {"m", Evidence::prototype});
    f("mesh_offset", &S::mesh_offset, {"m", Evidence::prototype});
    f("faults", &S::faults);
  }
};

namespace detail {

/// Or on its way to a crouch.
template <class T>
bool is_crouched(const StanceOutput<T>& out) {
  return out.stance == Stance::crouch || out.goal == Stance::crouch;
}

template <class T>
Real<T> stance_radius(const StanceConfig<T>& config, Stance stance) {
  return stance == Stance::prone ? minimum(config.prone_radius, config.radius) : config.radius;
}

template <class T>
Real<T> stance_half_height(const StanceConfig<T>& config, Stance stance) {
  if (stance == Stance::stand) return maximum(config.stand_half_height, config.radius);
  if (stance == Stance::crouch) return maximum(config.crouch_half_height, config.radius);
  return maximum(config.prone_half_height, stance_radius(config, stance));
}

template <class T>
Real<T> stance_capsule(const StanceState<T>& state, const StanceConfig<T>& config) {
  return maximum(detail::stance_half_height(config, state.stance),
                 detail::stance_half_height(config, state.toward));
}

/// Whether a capsule that is `gain` wider fits here, or once it is pushed aside by about that much.
template <class T, class Scene>
bool stance_has_width(const StanceConfig<T>& config, const StanceInput<T>& input, Real<T> gain,
                      Real<T> half_height, Scene& scene, Faults& faults) {
  const Vec3<T> center = input.feet + Vec3<T>{0, 0, half_height};
  Vec3<T> aside;
  for (int pushes = 0; pushes < 6 && length(aside) <= 2 * gain; ++pushes) {
    const Sweep<T> query{center + aside, center + aside, input.filter, config.radius, half_height};
    const SceneHit<T> hit = checked_sweep(scene, query, faults);
    if (!hit.hit) return true;
    aside += hit.normal * (hit.depth + 0.001);
  }
  return false;
}

/// Sweeps the capsule's top sphere up to where it would be. Only that space is new, unless the
/// capsule also widens.
template <class T, class Scene>
bool stance_has_headroom(const StanceConfig<T>& config, const StanceInput<T>& input, Real<T> radius,
                         Real<T> from, Real<T> to, Scene& scene, Faults& faults) {
  if (to <= from) return true;
  const Real<T> probe = radius - config.headroom_skin;
  const Sweep<T> query{input.feet + Vec3<T>{0, 0, 2 * from - radius},
                       input.feet + Vec3<T>{0, 0, 2 * to - probe}, input.filter, probe};
  if (checked_sweep(scene, query, faults).hit) return false;
  return radius == config.radius ||
         stance_has_width(config, input, config.radius - radius, to, scene, faults);
}

template <class T>
void stance_accept(StanceState<T>& state, Stance wanted) {
  const bool needs_transition = (wanted == Stance::prone) != (state.stance == Stance::prone);
  (needs_transition ? state.toward : state.stance) = wanted;
  state.cancelled = !needs_transition;
}

/// Runs the transition for one tick and gives its progress, 0 if there is none left.
template <class T>
Real<T> stance_advance(StanceState<T>& state, const StanceConfig<T>& config, std::int32_t rate) {
  if (state.toward != state.stance) {
    const std::int64_t duration = ticks_of(
        state.stance == Stance::prone ? config.get_up_duration : config.lie_down_duration, rate);
    state.elapsed += state.cancelled ? -1 : 1;
    if (state.elapsed > 0 && state.elapsed < duration) {
      return Real<T>(state.elapsed) / Real<T>(duration);
    }
    if (!state.cancelled) state.stance = state.toward;
  }
  state = {state.stance, state.stance};
  return 0;
}

}  // namespace detail

/// Standing and crouching swap at once. Asking for the stance that a transition began in cancels
/// it.
template <class T, class Scene>
StanceOutput<T> step(StanceState<T>& state, const StanceConfig<T>& config, StanceInput<T> input,
                     Tick tick, Scene& scene) {
  StanceOutput<T> out;
  out.faults.bad_input = !admit(input) || !is_valid(tick);
  if (out.faults.bad_input) return out;

  if (state.elapsed == 0) state.toward = state.stance;  // callers may set `stance` alone
  out.previous = state.stance;
  const Real<T> old_half_height = detail::stance_capsule(state, config);
  if (input.dive_landed) state = {Stance::prone, Stance::prone};
  if (input.diving) state.cancelled = true;

  if (input.request != StanceRequest::none) {
    const auto wanted = static_cast<Stance>(static_cast<int>(input.request) - 1);
    if (input.diving) {
      out.refusal = StanceRefusal::diving;
    } else if (wanted == Stance::prone && state.stance != Stance::prone && !input.room_to_lie) {
      out.refusal = StanceRefusal::no_room;
    } else if (detail::stance_has_headroom(
                   config, input, detail::stance_radius(config, state.stance), old_half_height,
                   detail::stance_half_height(config, wanted), scene, out.faults)) {
      detail::stance_accept(state, wanted);
    } else {
      out.refusal = StanceRefusal::no_headroom;
    }
  }

  const Real<T> progress = detail::stance_advance(state, config, tick.rate);
  out.stance = state.stance;
  out.goal = state.cancelled ? state.stance : state.toward;
  out.in_transition = state.elapsed > 0;
  out.lowered = state.stance == Stance::prone ? 1 - progress : progress;
  // It grows as the body gets up, so that the mover eases it off a wall.
  const Real<T> radius = detail::stance_radius(config, state.stance);
  out.radius = radius + (config.radius - radius) * progress;
  out.half_height = detail::stance_capsule(state, config);
  out.center_shift = out.half_height - old_half_height;
  out.mesh_offset = -out.half_height;
  settle(out);
  return out;
}

template <class T>
AIMSTEP_DEPRECATED Real<T> stance_half_height(const StanceConfig<T>& config, Stance stance) {
  return detail::stance_half_height(config, stance);
}

}  // namespace aimstep
