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
  bool room_to_lie =
      true;  ///< from `has_room_to_lie`; without it a dive and lying down are refused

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
    f("room_to_lie", &S::room_to_lie, AddedIn(2));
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

namespace detail {

template <class T>
DiveInput<T> dive_input(const PostureState<T>& state, const PostureInput<T>& input,
                        const MoveIntentOutput<T>& intent) {
  DiveInput<T> asked;
  asked.requested = input.dive;
  if (intent.steers_dive) asked.direction = intent.direction;
  asked.actor_yaw = state.facing.yaw;
  asked.stance = state.stance.stance;
  asked.velocity = input.velocity;
  asked.grounded = input.grounded;
  asked.landed = input.landed;
  asked.teleported = input.teleported;
  asked.interrupted = input.interrupted;
  asked.room_to_lie = input.room_to_lie;
  return asked;
}

}  // namespace detail

/// A dive wins over a stance request in the same tick.
template <class T, class Scene>
PostureOutput<T> step(PostureState<T>& state, const PostureConfig<T>& config, PostureInput<T> input,
                      Tick tick, Scene& scene) {
  if (!admit(input) || !is_valid(tick)) return rejected<PostureOutput<T>>();

  MoveIntentInput<T> wishing;
  wishing.move = input.move;
  wishing.control_yaw = input.control_yaw;
  wishing.sampled = input.move_sampled;
  const auto intent = step(state.intent, config.intent, wishing, tick);
  const auto dive = step(state.dive, config.dive, detail::dive_input(state, input, intent), tick);
  const bool diving = dive.phase != DivePhase::none;

  StanceInput<T> lowering;
  lowering.request = input.stance;
  lowering.feet = input.feet;
  lowering.filter = input.filter;
  lowering.diving = diving;
  lowering.room_to_lie = input.room_to_lie;
  lowering.dive_landed = dive.end == DiveEnd::landed;
  const auto stance = step(state.stance, config.stance, lowering, tick, scene);

  FacingInput<T> turning;
  turning.control_yaw = input.control_yaw;
  if (input.move_sampled && state.intent.held) turning.wish = intent.direction;
  turning.stance = stance.stance;
  turning.dive_phase = dive.phase;
  turning.aiming = input.aiming;
  const auto facing = step(state.facing, config.facing, turning, seconds_of<T>(1, tick.rate));

  CrawlOutput<T> crawl;
  if (stance.stance == Stance::prone) {
    CrawlInput<T> crawling;
    crawling.stance = stance.stance;
    crawling.dive_phase = dive.phase;
    crawling.recent_move = intent.recent;
    crawling.velocity = dive.sets_velocity ? dive.velocity : input.velocity;
    crawl = step(state.crawl, config.crawl, crawling, tick);
  } else {
    state.crawl = {};
  }

  return {intent, dive, stance, facing, crawl, !diving, input.aiming, stance.faults};
}

/// The prone step's input, from this tick's posture, look angles and velocity after the move.
template <class T>
ProneInput<T> prone_input(const PostureOutput<T>& posture, RealArg<T> control_yaw,
                          RealArg<T> control_pitch, const Vec3<T>& velocity) {
  ProneInput<T> input;
  input.stance = posture.stance.stance;
  input.dive_phase = posture.dive.phase;
  input.crawling = posture.crawl.crawling;
  input.aiming = posture.aiming;
  input.control_yaw = control_yaw;
  input.control_pitch = control_pitch;
  input.actor_yaw = posture.facing.yaw;
  input.dive_yaw = posture.dive.yaw;
  input.velocity = velocity;
  return input;
}

}  // namespace aimstep
