// Prone direction (P): on the belly, side or back, by where the player looks against a stored yaw.
#pragma once

#include <array>
#include <cstdint>

#include "aimstep/body/crawl.hpp"
#include "aimstep/body/facing.hpp"
#include "aimstep/core/curves.hpp"

namespace aimstep {

/// The branch that an animation graph should take. Its blend may lag: read the weights for that.
enum class BodyAnimation : std::uint8_t {
  inactive,  ///< upright
  diving,
  landing,
  crawling,
  crawling_aim,
  lying,  ///< the direction pose is wanted
  lying_aim,
  prone_idle,
  prone_idle_aim,
};

constexpr auto enum_names(BodyAnimation /*tag*/) {
  return std::array{"inactive", "diving",    "landing",    "crawling",      "crawling_aim",
                    "lying",    "lying_aim", "prone_idle", "prone_idle_aim"};
}

template <class T = float>
struct ProneConfig {
  Real<T> angle_rate = 10;
  Real<T> full_pose_yaw_deg = 45;
  Real<T> pose_rate = 5;
  Real<T> grip_rate = 8;
  Real<T> faded_weight = 0.01;  ///< a pose weight up to this counts as none
  bool grip_in_dive = true;     ///< the prototype lets go
  /// As published, the end of a crawl resets the reference at once, which spins a pose that still
  /// shows. Corrected, the roll onto the belly finishes first.
  Formulation crawl_reset = Formulation::corrected;
  /// As published, the angles and the pose weight ease in from the actor's yaw after a dive.
  /// Corrected, they start at their goals, measured from the dive's direction.
  Formulation after_dive = Formulation::corrected;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = ProneConfig;
    f("angle_rate", &S::angle_rate, {"rad/s", Evidence::prototype, between(0.1, 100)});
    f("full_pose_yaw_deg", &S::full_pose_yaw_deg, {"deg", Evidence::prototype, between(1, 180)});
    f("pose_rate", &S::pose_rate, {"1/s", Evidence::prototype, between(0.1, 100)});
    f("grip_rate", &S::grip_rate, {"1/s", Evidence::prototype, between(0.1, 100)});
    f("faded_weight", &S::faded_weight, {"", Evidence::ours, between(0, 0.5)});
    f("grip_in_dive", &S::grip_in_dive);
    f("crawl_reset", &S::crawl_reset);
    f("after_dive", &S::after_dive, AddedIn(2));
  }
};

template <class T = float>
struct ProneState {
  BodyAnimation animation = BodyAnimation::inactive;
  bool rolling_over = false;  ///< a crawl, or the end of one, holds the direction pose off
  Real<T> reference_yaw = 0;
  Real<T> yaw = 0;  ///< filtered, as is the pitch
  Real<T> pitch = 0;
  Real<T> pose_weight = 0;
  Real<T> grip_weight = 0;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = ProneState;
    f("animation", &S::animation);
    f("rolling_over", &S::rolling_over);
    f("reference_yaw", &S::reference_yaw, {"rad"});
    f("yaw", &S::yaw, {"rad"});
    f("pitch", &S::pitch, {"rad"});
    f("pose_weight", &S::pose_weight, {""});
    f("grip_weight", &S::grip_weight, {""});
  }
};

template <class T = float>
struct ProneInput {
  Stance stance = Stance::stand;
  DivePhase dive_phase = DivePhase::none;
  bool crawling = false;
  bool aiming = false;
  Real<T> control_yaw = 0;  ///< never the camera's, which has recoil in it
  Real<T> control_pitch = 0;
  Real<T> actor_yaw = 0;
  Real<T> dive_yaw = 0;  ///< of the last dive's direction
  Vec3<T> velocity{};
  bool unarmed = false;  ///< the hands have nothing to grip

  template <class F>
  static constexpr void fields(F&& f) {
    using S = ProneInput;
    f("stance", &S::stance);
    f("dive_phase", &S::dive_phase);
    f("crawling", &S::crawling);
    f("aiming", &S::aiming);
    f("control_yaw", &S::control_yaw, {"rad"});
    f("control_pitch", &S::control_pitch, {"rad"});
    f("actor_yaw", &S::actor_yaw, {"rad"});
    f("dive_yaw", &S::dive_yaw, {"rad"});
    f("velocity", &S::velocity, {"m/s"});
    f("unarmed", &S::unarmed, AddedIn(2));
  }
};

template <class T = float>
struct ProneOutput {
  BodyAnimation previous = BodyAnimation::inactive;
  BodyAnimation animation = BodyAnimation::inactive;
  Real<T> reference_yaw = 0;
  Real<T> raw_yaw = 0;  ///< against the reference; 0 unless prone, as is the pitch
  Real<T> raw_pitch = 0;
  Real<T> yaw = 0;  ///< filtered, as is the pitch
  Real<T> pitch = 0;
  Real<T> horizontal = 0.5;  ///< the phase in a clip that rolls once round; 0 and 1 are the back
  Real<T> vertical = 0.5;
  Real<T> pose_goal = 0;
  Real<T> pose_weight = 0;
  Real<T> grip_goal = 0;
  Real<T> grip_weight = 0;
  Real<T> pose_yaw = 0;        ///< turns the pose from the actor back to the reference
  Real<T> move_direction = 0;  ///< the velocity's angle to the actor, right positive
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = ProneOutput;
    const FieldInfo angle{"rad", Evidence::prototype};
    const FieldInfo ratio{"", Evidence::prototype};
    f("previous", &S::previous);
    f("animation", &S::animation);
    f("reference_yaw", &S::reference_yaw, angle);
    f("raw_yaw", &S::raw_yaw, angle);
    f("raw_pitch", &S::raw_pitch, angle);
    f("yaw", &S::yaw, angle);
    f("pitch", &S::pitch, angle);
    f("horizontal", &S::horizontal, ratio);
    f("vertical", &S::vertical, ratio);
    f("pose_goal", &S::pose_goal, ratio);
    f("pose_weight", &S::pose_weight, ratio);
    f("grip_goal", &S::grip_goal, ratio);
    f("grip_weight", &S::grip_weight, ratio);
    f("pose_yaw", &S::pose_yaw, angle);
    f("move_direction", &S::move_direction, angle);
    f("faults", &S::faults);
  }
};

template <class T>
Real<T> prone_horizontal(Real<T> yaw) {
  const Real<T> turns = 1.5 + yaw / two_pi;
  return turns - floor(turns);
}

template <class T>
Real<T> prone_vertical(Real<T> pitch) {
  return 0.5 + pitch / two_pi;
}

template <class T>
Real<T> prone_pose_goal(Real<T> yaw, RealArg<T> full_pose_yaw_deg) {
  const Real<T> goal = smoothstep(clamp(abs(degrees(yaw)) / full_pose_yaw_deg, 0, 1));
  return goal < rest_threshold ? Real<T>(0) : goal;  // it rests, as a smoother does
}

namespace detail {

template <class T>
void prone_measure_look(const ProneInput<T>& input, Real<T> reference_yaw, ProneOutput<T>& out) {
  const Real<T> turn = input.control_yaw - reference_yaw;
  const Vec3<T> local = direction_of(turn, input.control_pitch);
  const bool at_pole = length(flat(local)) < 1e-6;  // where rounding would pick the yaw
  out.raw_yaw = at_pole ? wrap(turn) : atan2(local.x, local.y);
  out.raw_pitch = asin(clamp(local.z, -1, 1));
}

/// Sets the reference from the previous animation state, and measures the look against it.
template <class T>
void prone_refer(ProneState<T>& state, const ProneConfig<T>& config, const ProneInput<T>& input,
                 Real<T> dt, ProneOutput<T>& out) {
  const bool after_dive =
      state.animation == BodyAnimation::diving || state.animation == BodyAnimation::landing;
  const bool snaps = after_dive && config.after_dive == Formulation::corrected;
  const bool faded = state.pose_weight <= config.faded_weight;
  const bool published = config.crawl_reset == Formulation::as_published;
  if (after_dive || state.animation == BodyAnimation::inactive) {
    const Real<T> landed_yaw = snaps ? input.dive_yaw : input.actor_yaw;
    state.reference_yaw = wrap(after_dive ? landed_yaw : input.control_yaw);
  } else if (input.crawling ? faded : state.rolling_over && (faded || published)) {
    state.reference_yaw = wrap(input.actor_yaw);
  }
  prone_measure_look(input, state.reference_yaw, out);

  const bool rolled =
      published || (faded && abs(wrap(out.raw_yaw - state.yaw)) <= config.angle_rate * dt);
  state.rolling_over = input.crawling || (state.rolling_over && !rolled);
  if (snaps) {  // the body is already lying that way
    state.yaw = out.raw_yaw;
    state.pitch = out.raw_pitch;
    if (!input.crawling) state.pose_weight = prone_pose_goal(state.yaw, config.full_pose_yaw_deg);
  }
}

template <class T>
BodyAnimation prone_animation(const ProneInput<T>& input, bool pose_wanted) {
  using A = BodyAnimation;
  if (input.dive_phase == DivePhase::diving) return A::diving;
  if (input.dive_phase == DivePhase::landing) return A::landing;
  if (input.stance != Stance::prone) return A::inactive;
  if (input.crawling) return input.aiming ? A::crawling_aim : A::crawling;
  if (pose_wanted) return input.aiming ? A::lying_aim : A::lying;
  return input.aiming ? A::prone_idle_aim : A::prone_idle;
}

/// Upright, with nothing left to fade: most ticks.
template <class T>
bool prone_is_unused(const ProneState<T>& state, const ProneInput<T>& input) {
  return state.animation == BodyAnimation::inactive &&
         prone_animation(input, false) == BodyAnimation::inactive && state.yaw == 0 &&
         state.pitch == 0 && state.pose_weight == 0 && state.grip_weight == 0;
}

template <class T>
Real<T> prone_move_direction(const ProneInput<T>& input) {
  const bool faces_move =
      input.stance != Stance::prone && input.dive_phase == DivePhase::none && !input.aiming;
  if (faces_move || length(flat(input.velocity)) <= negligible_length) return 0;
  return wrap(yaw_of(input.velocity) - input.actor_yaw);
}

}  // namespace detail

/// With the reference straight behind the actor, `pose_yaw` changes sign; at a part weight it
/// jumps.
template <class T>
ProneOutput<T> step(ProneState<T>& state, const ProneConfig<T>& config, ProneInput<T> input,
                    RealArg<T> dt) {
  ProneOutput<T> out;
  out.faults.bad_input = !admit(input, dt);
  if (out.faults.bad_input) return out;

  out.reference_yaw = state.reference_yaw;
  out.move_direction = detail::prone_move_direction(input);
  if (detail::prone_is_unused(state, input)) return out;

  ProneState<T> next = state;
  const bool prone = is_ordinary_prone(input.stance, input.dive_phase);
  if (prone) {
    detail::prone_refer(next, config, input, dt, out);
  } else {
    next.rolling_over = false;
  }
  out.reference_yaw = next.reference_yaw;
  out.yaw = approach_angle(next.yaw, out.raw_yaw, config.angle_rate, dt);
  out.pitch = approach_angle(next.pitch, out.raw_pitch, config.angle_rate, dt);
  out.horizontal = prone_horizontal(out.yaw);
  out.vertical = prone_vertical(out.pitch);

  const bool grips = prone ? input.aiming || !input.crawling
                           : config.grip_in_dive && input.dive_phase != DivePhase::none;
  if (prone && !next.rolling_over) {
    out.pose_goal = prone_pose_goal(out.yaw, config.full_pose_yaw_deg);
  }
  out.grip_goal = grips && !input.unarmed ? 1 : 0;
  out.pose_weight = approach(next.pose_weight, out.pose_goal, config.pose_rate, dt);
  out.grip_weight = approach(next.grip_weight, out.grip_goal, config.grip_rate, dt);
  out.pose_yaw = wrap(out.reference_yaw - input.actor_yaw) * out.pose_weight;
  out.previous = state.animation;
  out.animation = detail::prone_animation(input, out.pose_goal > config.faded_weight);
  if (dt > 0) {
    state = {out.animation, next.rolling_over, out.reference_yaw, out.yaw,
             out.pitch,     out.pose_weight,   out.grip_weight};
  }
  settle(out);
  return out;
}

}  // namespace aimstep
