// Laser: warm-up (R), and heat that is kept apart from it (R) at the game's rates (D) by a law of
// ours (O). Stepping at 60 Hz and finding the beam by two queries are P.
#pragma once

#include <array>
#include <cstdint>

#include "aimstep/core/refuse_once.hpp"
#include "aimstep/core/time.hpp"
#include "aimstep/scene/detail/sight.hpp"

namespace aimstep {

inline constexpr std::int32_t laser_step_rate = 60;  ///< Hz

template <class T = float>
struct LaserConfig {
  Real<T> warmup_threshold = 100;
  Real<T> warmup_growth = 200;
  Real<T> warmup_decay = 500;
  Real<T> heat_growth = 8;
  Real<T> heat_limit = 100;
  Real<T> cooling = 5;
  Real<T> overheat_cooling = 20;
  Real<T> hold_time = 0.5;  ///< after firing, before normal cooling starts
  Real<T> range = 200;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = LaserConfig;
    f("warmup_threshold", &S::warmup_threshold, {"", Evidence::recovered, between(0, 1000)});
    f("warmup_growth", &S::warmup_growth, {"1/s", Evidence::recovered, between(0.1, 10000)});
    f("warmup_decay", &S::warmup_decay, {"1/s", Evidence::datamined, between(0, 10000)});
    f("heat_growth", &S::heat_growth, {"1/s", Evidence::datamined, between(0, 1000)});
    f("heat_limit", &S::heat_limit, {"", Evidence::datamined, between(0.1, 1000)});
    f("cooling", &S::cooling, {"1/s", Evidence::datamined, between(0, 1000)});
    f("overheat_cooling", &S::overheat_cooling, {"1/s", Evidence::ours, between(0.1, 1000)});
    f("hold_time", &S::hold_time, {"s", Evidence::ours, between(0, 60)});
    f("range", &S::range, {"m", Evidence::ours, between(0, 10000)});
  }
};

/// What the heat is doing. The game has these three coolings; when each applies is ours (O).
enum class LaserPhase : std::uint8_t { cooling, firing, holding, overheated };
constexpr auto enum_names(LaserPhase /*tag*/) {
  return std::array{"cooling", "firing", "holding", "overheated"};
}

/// Warm-up and heat are stored times 60, so a step adds a rate as it is: whole rates never round.
template <class T = float>
struct LaserState {
  Real<T> warmup_x60 = 0;
  Real<T> heat_x60 = 0;
  std::int32_t hold_steps = 0;
  LaserPhase phase = LaserPhase::cooling;
  Refusal reported = Refusal::none;  ///< last, in this press
  bool held = false;
  bool cancelled = false;  ///< until the trigger is released
  bool beam = false;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = LaserState;
    f("warmup_x60", &S::warmup_x60, {""});
    f("heat_x60", &S::heat_x60, {""});
    f("hold_steps", &S::hold_steps, {"steps"});
    f("phase", &S::phase);
    f("reported", &S::reported);
    f("held", &S::held);
    f("cancelled", &S::cancelled);
    f("beam", &S::beam);
  }
};

template <class T = float>
struct LaserInput {
  bool trigger = false;
  Ray<T> view{};
  Vec3<T> muzzle{};
  EntityId owner = no_entity;
  Refusal gate = Refusal::none;  ///< the caller's reason, if any, why it may not fire now
  ShotLayers layers{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = LaserInput;
    f("trigger", &S::trigger);
    f("view", &S::view);
    f("muzzle", &S::muzzle, world_position);
    f("owner", &S::owner);
    f("gate", &S::gate);
    f("layers", &S::layers, AddedIn(2));
  }
};

template <class T = float>
struct LaserOutput {
  Real<T> warmup = 0;
  Real<T> heat = 0;
  LaserPhase phase = LaserPhase::cooling;
  bool beam = false;
  bool started = false;  ///< the beam began in this tick; later ticks only refresh it
  bool ended = false;
  std::int32_t firing_steps = 0;  ///< of 1/60 s in this tick: the measure for damage
  Vec3<T> focus{};                ///< what the view rests on
  Vec3<T> end{};                  ///< of the beam
  bool hit = false;
  Impact<T> impact{};
  Refusal refusal = Refusal::none;  ///< when the reason is new in this press
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = LaserOutput;
    f("warmup", &S::warmup, {"", Evidence::recovered});
    f("heat", &S::heat, {"", Evidence::ours});
    f("phase", &S::phase);
    f("beam", &S::beam);
    f("started", &S::started);
    f("ended", &S::ended);
    f("firing_steps", &S::firing_steps, {"steps"});
    f("focus", &S::focus, world_position);
    f("end", &S::end, world_position);
    f("hit", &S::hit);
    f("impact", &S::impact);
    f("refusal", &S::refusal);
    f("faults", &S::faults);
  }
};

/// For a swap or a cancel: drops the warm-up and keeps the heat. The next step reports the beam's
/// end, and the trigger must be released before another starts.
template <class T>
void cancel_laser(LaserState<T>& state) {
  state.warmup_x60 = 0;
  state.cancelled = state.held;
}

namespace detail {

/// One step of 1/60 s. True if it fired.
template <class T>
bool advance_laser(LaserState<T>& state, const LaserConfig<T>& config, bool wanted) {
  const bool overheated = state.phase == LaserPhase::overheated;
  const bool active = wanted && !overheated;
  const Real<T> threshold = config.warmup_threshold * laser_step_rate;
  state.warmup_x60 = active ? minimum(state.warmup_x60 + config.warmup_growth, threshold)
                            : maximum(state.warmup_x60 - config.warmup_decay, 0);
  if (active && state.warmup_x60 >= threshold) {
    const Real<T> limit = config.heat_limit * laser_step_rate;
    state.heat_x60 = minimum(state.heat_x60 + config.heat_growth, limit);
    state.phase = state.heat_x60 < limit ? LaserPhase::firing : LaserPhase::overheated;
    state.hold_steps = static_cast<std::int32_t>(ticks_of(config.hold_time, laser_step_rate));
    return true;
  }
  if (!overheated && state.hold_steps > 0) {
    --state.hold_steps;
    state.phase = LaserPhase::holding;
    return false;
  }
  state.hold_steps = 0;
  state.heat_x60 =
      maximum(state.heat_x60 - (overheated ? config.overheat_cooling : config.cooling), 0);
  if (!overheated || state.heat_x60 <= 0) state.phase = LaserPhase::cooling;
  return false;
}

template <class T, class Scene>
void trace_laser(const LaserConfig<T>& config, const LaserInput<T>& input, Scene& scene,
                 LaserOutput<T>& out) {
  const QueryFilter filter{input.layers.shootable(), input.owner};
  const Ray<T> view{input.view.origin, normalize_or(input.view.direction, {})};
  // The first query starts level with the muzzle, or the beam could turn back toward the camera.
  const Real<T> behind = maximum(dot(input.muzzle - view.origin, view.direction), 0);
  const Sweep<T> look{view.at(behind), view.at(behind + config.range), filter};
  const SceneHit<T> seen = checked_sweep(scene, look, out.faults);
  out.focus = seen.hit ? seen.point : look.to;

  // The second goes 5 cm past the focus: one that stopped on the surface could round to a miss.
  const Vec3<T> past = out.focus + normalize_or(out.focus - input.muzzle, view.direction) * 0.05;
  const SceneHit<T> hit = checked_sweep(scene, Sweep<T>{input.muzzle, past, filter}, out.faults);
  out.hit = hit.hit;
  out.end = hit.hit ? hit.point : out.focus;
  if (hit.hit) out.impact = impact_of(input.owner, hit, past - input.muzzle);
}

}  // namespace detail

/// Step it on idle ticks too, so that it cools. It queries the scene only while there is a beam.
template <class T, class Scene>
LaserOutput<T> step(LaserState<T>& state, const LaserConfig<T>& config, LaserInput<T> input,
                    Tick tick, Scene& scene) {
  if (!admit(input) || !is_valid(tick)) return rejected<LaserOutput<T>>();

  LaserOutput<T> out;
  state.held = input.trigger;
  state.cancelled &= input.trigger;
  const bool pulled = input.trigger && !state.cancelled;
  Refusal refusal = input.gate;
  if (length(input.view.direction) <= negligible_length) refusal = Refusal::no_direction;
  const bool wanted = pulled && refusal == Refusal::none;
  if (state.phase == LaserPhase::overheated) refusal = Refusal::overheated;
  out.refusal = refuse_once(state.reported, pulled, refusal);

  for (std::int32_t i = steps_in(tick, laser_step_rate); i > 0; --i) {
    if (detail::advance_laser(state, config, wanted)) ++out.firing_steps;
  }
  out.beam = out.firing_steps > 0 || (state.beam && wanted && state.phase == LaserPhase::firing);
  out.started = out.beam && !state.beam;
  out.ended = state.beam && !out.beam;
  state.beam = out.beam;
  if (out.beam) detail::trace_laser(config, input, scene, out);
  out.warmup = state.warmup_x60 / laser_step_rate;
  out.heat = state.heat_x60 / laser_step_rate;
  out.phase = state.phase;
  settle(out);
  return out;
}

}  // namespace aimstep
