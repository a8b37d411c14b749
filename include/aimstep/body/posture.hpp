// Posture: move intent, dive, stance, facing and crawl as one step, to call before the mover.
#pragma once

#include "aimstep/body/crawl.hpp"
#include "aimstep/body/dive.hpp"
#include "aimstep/body/facing.hpp"
#include "aimstep/body/move_intent.hpp"
#include "aimstep/body/prone.hpp"
#include "aimstep/body/stance.hpp"

namespace aimstep {

template <class T = float>
struct PostureConfig {
  MoveIntentConfig<T> intent{};
  DiveConfig<T> dive{};
  StanceConfig<T> stance{};
  FacingConfig<T> facing{};
  CrawlConfig<T> crawl{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = PostureConfig;
    f("intent", &S::intent);
    f("dive", &S::dive);
    f("stance", &S::stance);
    f("facing", &S::facing);
    f("crawl", &S::crawl);
  }
};

template <class T = float>
struct PostureState {
  MoveIntentState<T> intent{};
  DiveState<T> dive{};
  StanceState<T> stance{};
  FacingState<T> facing{};
  CrawlState<T> crawl{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = PostureState;
    f("intent", &S::intent);
    f("dive", &S::dive);
    f("stance", &S::stance);
    f("facing", &S::facing);
    f("crawl", &S::crawl);
  }
};

template <class T = float>
struct PostureInput {
  Vec2<T> move{};  ///< right, forward; after any dead zone
  Real<T> control_yaw = 0;
  StanceRequest stance = StanceRequest::none;
  bool dive = false;
  bool aiming = false;
  bool move_sampled = true;  ///< false if no move input arrived for this tick
  Vec3<T> feet{};            ///< the mover's last report, as are the next three
  Vec3<T> velocity{};
  bool grounded = true;
  bool landed = false;
  bool teleported = false;  ///< ends a dive, as does the next
  bool interrupted = false;
  QueryFilter filter{};  ///< what counts as a ceiling

  template <class F>
  static constexpr void fields(F&& f) {
    using S = PostureInput;
    f("move", &S::move, {""});
    f("control_yaw", &S::control_yaw, {"rad"});
    f("stance", &S::stance);
    f("dive", &S::dive);
    f("aiming", &S::aiming);
    f("move_sampled", &S::move_sampled);
    f("feet", &S::feet, world_position);
    f("velocity", &S::velocity, {"m/s"});
    f("grounded", &S::grounded);
    f("landed", &S::landed);
    f("teleported", &S::teleported);
    f("interrupted", &S::interrupted);
    f("filter", &S::filter);
  }
};

/// For the mover: `stance.radius`, `stance.half_height`, `can_move`, and `dive.velocity` when
/// `dive.sets_velocity`.
template <class T = float>
struct PostureOutput {
  MoveIntentOutput<T> intent{};
  DiveOutput<T> dive{};
  StanceOutput<T> stance{};
  FacingOutput<T> facing{};
  CrawlOutput<T> crawl{};
  bool can_move = false;  ///< false in a dive, where move input is recorded but moves nothing
  bool aiming = false;    ///< the intent, in a dive too
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = PostureOutput;
    f("intent", &S::intent);
    f("dive", &S::dive);
    f("stance", &S::stance);
    f("facing", &S::facing);
    f("crawl", &S::crawl);
    f("can_move", &S::can_move);
    f("aiming", &S::aiming);
    f("faults", &S::faults);
  }
};

/// A dive wins over a stance request in the same tick.
template <class T, class Scene>
PostureOutput<T> step(PostureState<T>& state, const PostureConfig<T>& config, PostureInput<T> input,
                      Tick tick, Scene& scene) {
  if (!admit(input) || !is_valid(tick)) return rejected<PostureOutput<T>>();

  const auto intent =
      step(state.intent, config.intent, {input.move, input.control_yaw, input.move_sampled}, tick);
  const auto dive = step(state.dive, config.dive,
                         {input.dive, intent.steers_dive ? intent.direction : Vec3<T>(),
                          state.facing.yaw, state.stance.stance, input.velocity, input.grounded,
                          input.landed, input.teleported, input.interrupted},
                         tick);
  const bool diving = dive.phase != DivePhase::none;
  const auto stance = step(
      state.stance, config.stance,
      {input.stance, input.feet, input.filter, diving, dive.end == DiveEnd::landed}, tick, scene);
  const Vec3<T> heading = input.move_sampled && state.intent.held ? intent.direction : Vec3<T>();
  const auto facing = step(state.facing, config.facing,
                           {input.control_yaw, heading, stance.stance, dive.phase, input.aiming},
                           seconds_of<T>(1, tick.rate));
  const auto crawl = step(state.crawl, config.crawl,
                          {stance.stance, dive.phase, intent.recent,
                           dive.sets_velocity ? dive.velocity : input.velocity},
                          tick);
  return {intent, dive, stance, facing, crawl, !diving, input.aiming, stance.faults};
}

/// The prone step's input, from this tick's posture, look angles and velocity after the move.
template <class T>
ProneInput<T> prone_input(const PostureOutput<T>& posture, RealArg<T> control_yaw,
                          RealArg<T> control_pitch, const Vec3<T>& velocity) {
  return {posture.stance.stance, posture.dive.phase, posture.crawl.crawling,
          posture.aiming,        control_yaw,        control_pitch,
          posture.facing.yaw,    posture.dive.yaw,   velocity};
}

}  // namespace aimstep
