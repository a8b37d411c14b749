// A lying body is longer than its capsule (O). This finds where it has room, and what it rests on.
// It moves the drawn body, never the capsule.
#pragma once

#include "aimstep/body/detail/whisker.hpp"
#include "aimstep/body/facing.hpp"
#include "aimstep/body/slope_fit.hpp"
#include "aimstep/core/curves.hpp"
#include "aimstep/core/validate.hpp"

namespace aimstep {

/// Lengths are from the hips, and suit a person 1.8 m tall.
template <class T = float>
struct LyingConfig {
  bool enabled = true;
  Real<T> front = 0.8;  ///< to the hands
  Real<T> back = 1;     ///< to the toes
  Real<T> folded_back = 0.5;
  Real<T> shift_speed = 2.5;
  Real<T> turn_rate_deg = 360;
  Real<T> tilt_limit_deg = 45;
  Real<T> settle_rate = 10;  ///< of the tilt and the height

  template <class F>
  static constexpr void fields(F&& f) {
    using S = LyingConfig;
    const FieldInfo extent{"m", Evidence::ours, between(0.1, 2.5)};
    f("enabled", &S::enabled);
    f("front", &S::front, extent);
    f("back", &S::back, extent);
    f("folded_back", &S::folded_back, extent);
    f("shift_speed", &S::shift_speed, {"m/s", Evidence::ours, between(0.1, 100)});
    f("turn_rate_deg", &S::turn_rate_deg, {"deg/s", Evidence::ours, between(1, 10000)});
    f("tilt_limit_deg", &S::tilt_limit_deg, {"deg", Evidence::ours, between(0, 80)});
    f("settle_rate", &S::settle_rate, {"1/s", Evidence::ours, between(0.1, 1000)});
  }

  Validation broken_rule() const {
    if (folded_back > back) return ConfigError{"folded_back", "must be at most back"};
    return {};
  }
};

/// It stays `{}` on open, level ground.
template <class T = float>
struct LyingState {
  bool held = false;  ///< walls keep the body along `heading`
  Real<T> heading = 0;
  Vec3<T> shift{};
  SlopeFitState<T> slope{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = LyingState;
    f("held", &S::held);
    f("heading", &S::heading, {"rad"});
    f("shift", &S::shift, {"m"});
    f("slope", &S::slope);
  }
};

template <class T = float>
struct LyingInput {
  Vec3<T> feet{};
  Real<T> radius = 0.42;  ///< of the capsule
  Real<T> heading = 0;    ///< from the hips to the head, if there were room
  Real<T> lowered = 1;    ///< 0 upright, which asks the scene nothing, to 1 lying
  Vec3<T> velocity{};
  bool grounded = true;
  Real<T> ground_turn = 0;  ///< by which a platform turned in this step
  QueryFilter filter{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = LyingInput;
    f("feet", &S::feet, world_position);
    f("radius", &S::radius, {"m"});
    f("heading", &S::heading, {"rad"});
    f("lowered", &S::lowered, {""});
    f("velocity", &S::velocity, {"m/s"});
    f("grounded", &S::grounded);
    f("ground_turn", &S::ground_turn, {"rad"});
    f("filter", &S::filter);
  }
};

template <class T = float>
struct LyingOutput {
  Real<T> turn = 0;         ///< add it to the heading
  Vec3<T> shift{};          ///< level, from the feet to the hips
  GroundPlane<T> ground{};  ///< its height is at the hips
  Real<T> fold = 0;         ///< how far the legs must be drawn up, 0..1
  bool cramped = false;     ///< even so, it is too long
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = LyingOutput;
    f("turn", &S::turn, {"rad"});
    f("shift", &S::shift, {"m"});
    f("ground", &S::ground);
    f("fold", &S::fold, {""});
    f("cramped", &S::cramped);
    f("faults", &S::faults);
  }
};

namespace detail {

template <class T, class Scene>
class LyingRoom {
 public:
  LyingRoom(const LyingConfig<T>& config, const LyingInput<T>& input, Scene& scene, Faults& faults)
      : config_(config), input_(input), scene_(scene), faults_(faults) {}

  /// The ground ahead of the feet along a heading, and behind them.
  struct Line {
    Vec3<T> along;
    Whisker<T, Scene> ahead;
    Whisker<T, Scene> behind;

    Real<T> span() const { return ahead.room() + behind.room(); }
  };

  Real<T> shortest() const { return config_.front + config_.folded_back; }
  /// With less than this the body would rather turn than fold its legs further.
  Real<T> roomy() const { return config_.front + lerp(config_.folded_back, config_.back, 0.7); }

  /// Each end is felt as far as the body needs: further, if the other meets a wall.
  AIMSTEP_NOINLINE Line line(Real<T> heading) {
    const Vec3<T> along = direction_of(heading, 0);
    Line found{along, whisker(along), whisker(-along)};
    const Real<T> whole = config_.front + config_.back;
    found.ahead.reach(config_.front + lead(along));
    found.behind.reach(maximum(config_.back + lead(-along), whole - found.ahead.room()));
    found.ahead.reach(whole - found.behind.room());
    return found;
  }

  /// The heading nearest `from` that is roomy, or else the best: x is the heading, y its span.
  Vec2<T> best_heading(Real<T> from, Real<T> span) {
    Vec2<T> best{from, span};
    for (int i = 2; i <= 12 && best.y < roomy(); ++i) {
      const Real<T> heading = from + radians(Real<T>(i % 2 == 0 ? 15 : -15) * (i >> 1));
      const Real<T> room = line(heading).span();
      if (room > best.y + 0.05) best = {heading, room};
    }
    return best;
  }

  /// Turns toward the input's heading while that leaves room, and away from where there is none.
  Real<T> steer(Real<T> heading, Real<T> span, Real<T> dt) {
    const Real<T> rate = radians(config_.turn_rate_deg);
    if (span < roomy() - 0.1) {
      return approach_angle(heading, best_heading(heading, span).x, rate, dt);
    }
    if (heading == input_.heading) return heading;
    for (const Real<T> time : {dt, dt / 3}) {
      const bool arrives = abs(wrap(input_.heading - heading)) <= rate * time;
      const Real<T> next =
          arrives ? input_.heading : approach_angle(heading, input_.heading, rate, time);
      if (line(next).span() >= minimum(roomy(), span)) return next;
    }
    return heading;
  }

  /// How far along the line the hips should be. The head has the first claim to room.
  Real<T> shift_along(const Line& line) const {
    const Real<T> behind = line.behind.room() - lead(-line.along);
    const Real<T> most = line.ahead.room() - lead(line.along) - config_.front;
    const Real<T> least = config_.folded_back - behind;
    if (least > most) return (least + most) / 2;
    return minimum(maximum(config_.back - behind, 0), most);
  }

  /// The plane under the knees, hips and elbows of a body whose hips are at `shift`.
  SlopeFitState<T> slope_under(const Line& line, Real<T> shift) {
    Whisker<T, Scene> middle = whisker(line.along);
    middle.touch_ground();
    GroundProfile<T> ground;
    const auto gather = [&](const GroundProfile<T>& points, Real<T> way) {
      for (const Vec2<T>& point : points) {
        const Real<T> x = point.x * way - shift;
        if (x >= -0.75 * config_.back && x <= 0.75 * config_.front)
          (void)ground.push_back({x, point.y});
      }
    };
    gather(middle.ground, 1);
    gather(line.ahead.ground, 1);
    gather(line.behind.ground, -1);
    const Real<T> steepest = tan(radians(config_.tilt_limit_deg));
    const Vec2<T> rest = resting_line(ground, steepest);

    const Vec3<T> right = right_of(line.along);
    const Vec3<T> gradient =
        line.along * rest.x + right * rise_across(right, middle.ground, steepest);
    return {clamp_length(Vec2<T>{gradient.x, gradient.y}, steepest), rest.y};
  }

 private:
  Whisker<T, Scene> whisker(const Vec3<T>& along) {
    return {input_.feet, input_.radius, along, input_.filter, scene_, faults_};
  }

  /// A body that is faster than it can shift must start early.
  Real<T> lead(const Vec3<T>& along) const {
    return clamp((dot(input_.velocity, along) - config_.shift_speed) * 0.2, 0, 1);
  }

  Real<T> rise_across(const Vec3<T>& right, GroundProfile<T> ground, Real<T> steepest) {
    for (Vec2<T>& point : ground) point.x = 0;
    for (const int way : {-1, 1}) {
      Whisker<T, Scene> side = whisker(right * way);
      side.reach(side.room() + 0.01);
      for (const Vec2<T>& point : side.ground) (void)ground.push_back({point.x * way, point.y});
    }
    return resting_line(ground, steepest).x;
  }

  const LyingConfig<T>& config_;
  const LyingInput<T>& input_;
  Scene& scene_;
  Faults& faults_;
};

/// Where the body wants to be. Its heading is already that of this step.
template <class T, class Scene>
LyingState<T> lying_goal(const LyingState<T>& state, const LyingConfig<T>& config,
                         const LyingInput<T>& input, Real<T> dt, Scene& scene,
                         LyingOutput<T>& out) {
  LyingRoom<T, Scene> room(config, input, scene, out.faults);
  const Real<T> heading = state.held ? wrap(state.heading + input.ground_turn) : input.heading;
  const auto line = room.line(heading);
  const Real<T> shift = room.shift_along(line);
  const Real<T> lack = config.back - line.behind.room() - shift;
  out.fold = clamp(lack / maximum(config.back - config.folded_back, 0.01), 0, 1);
  out.cramped = line.span() < room.shortest();

  LyingState<T> goal;
  const Real<T> steered = room.steer(heading, line.span(), dt);
  goal.held = steered != input.heading;
  if (goal.held) goal.heading = steered;
  // A body is at its full length a little before it is all the way down.
  goal.shift = line.along * (shift * smoothstep(minimum(1.25 * input.lowered, 1)));
  if (input.grounded) {
    const SlopeFitState<T> slope = room.slope_under(line, shift);
    const Real<T> weight = smoothstep(input.lowered);
    goal.slope = {slope.gradient * weight, slope.height * weight};
  }
  admit(goal);
  return goal;
}

}  // namespace detail

/// Whether a body could lie at `input.feet` along any heading, with its legs folded.
template <class T, class Scene>
bool has_room_to_lie(const LyingConfig<T>& config, LyingInput<T> input, Scene& scene,
                     Faults& faults) {
  if (!admit(input) || input.radius <= 0) {
    faults.bad_input = true;
    return false;
  }
  if (!config.enabled) return true;
  detail::LyingRoom<T, Scene> room(config, input, scene, faults);
  const Real<T> span = room.line(input.heading).span();
  return room.best_heading(input.heading, span).y >= room.shortest();
}

/// A radius that is not above 0 is bad input.
template <class T, class Scene>
LyingOutput<T> step(LyingState<T>& state, const LyingConfig<T>& config, LyingInput<T> input,
                    RealArg<T> dt, Scene& scene) {
  LyingOutput<T> out;
  out.faults.bad_input = !admit(input, dt) || input.radius <= 0;
  if (out.faults.bad_input) return out;
  input.heading = wrap(input.heading);
  input.lowered = clamp(input.lowered, 0, 1);

  LyingState<T> next;
  if (config.enabled && input.lowered > 0)
    next = detail::lying_goal(state, config, input, dt, scene, out);
  const Vec3<T> gap = next.shift - state.shift;
  if (length(gap) > config.shift_speed * dt)
    next.shift = state.shift + clamp_length(gap, config.shift_speed * dt);
  next.slope = detail::eased_slope(state.slope, next.slope, config.settle_rate, dt);
  admit(next);
  if (dt > 0) state = next;

  if (next.held) out.turn = wrap(next.heading - input.heading);
  out.shift = next.shift;
  out.ground = detail::plane_of(next.slope);
  settle(out);
  return out;
}

}  // namespace aimstep
