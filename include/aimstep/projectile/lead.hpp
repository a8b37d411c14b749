// Where to shoot so as to meet a moving target (O): in a straight line, or under gravity and drag.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "aimstep/core/angles.hpp"
#include "aimstep/projectile/ballistics.hpp"

namespace aimstep {

/// Under gravity, a point in reach can be hit in two ways. A mortar takes the high one.
enum class LeadArc : std::uint8_t { low, high };
constexpr auto enum_names(LeadArc /*tag*/) {
  return std::array{"low", "high"};
}

template <class T = float>
struct LeadSolution {
  bool found = false;   ///< if not, the rest is zero
  Real<T> time = 0;     ///< of the flight
  Vec3<T> direction{};  ///< unit, to shoot along
  Vec3<T> meeting{};    ///< from the muzzle to where the target will be
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = LeadSolution;
    f("found", &S::found);
    f("time", &S::time, {"s"});
    f("direction", &S::direction, {""});
    f("meeting", &S::meeting, {"m"});
    f("faults", &S::faults);
  }
};

/// The least positive root of `|offset + velocity * t| = speed * t`. The shot matches the target's
/// speed across the line between them, and closes the range with what it has left.
template <class T>
LeadSolution<T> straight_lead(Vec3<T> offset, Vec3<T> velocity, RealArg<T> speed) {
  if (!admit(offset) || !admit(velocity) || !admit(speed) || speed < 0) {
    return rejected<LeadSolution<T>>();
  }
  const Real<T> range = length(offset);
  if (range <= negligible_length || speed <= negligible_length) return {};
  const Vec3<T> line = offset / range;
  const Real<T> across = length(cross(line, velocity));
  if (across > speed) return {};
  const Real<T> closing = sqrt((speed - across) * (speed + across)) - dot(line, velocity);
  if (closing * largest_size <= range) return {};

  LeadSolution<T> out;
  out.found = true;
  out.time = range / closing;
  out.meeting = offset + velocity * out.time;
  out.direction = normalize_or(out.meeting, line);
  settle(out);
  return out;
}

namespace detail {

/// A shot's closest approach to its target.
template <class T>
struct LeadPass {
  Real<T> time = 0;
  Real<T> over = 0;  ///< the distance; negative if the shot went under the target, or fell short
};

/// A flight stays in one upright plane, which can be turned to wherever the target will be. So only
/// the pitch is sought, and the target is taken as a level range and a height.
template <class T>
struct LeadProblem {
  BallisticsConfig<T> shot;
  Vec3<T> offset;
  Vec3<T> velocity;
  LeadArc arc;

  Vec3<T> target_at(Real<T> time) const { return offset + velocity * time; }

  /// The first closest approach; on the high arc, the closest on the way down to the target's
  /// height. A trial may outlast the lifetime, since a flatter one that follows it may not.
  std::optional<LeadPass<T>> fly(Real<T> pitch) const {
    const Real<T> dt = seconds_of<T>(1, ballistic_rate);
    const std::int64_t most_steps = 3 * ticks_of(shot.lifetime, ballistic_rate);
    BallisticMotion<T> motion{{}, direction_of(Real<T>(0), pitch) * shot.speed};
    Vec2<T> gap{length(flat(offset)), offset.z};
    LeadPass<T> closest{0, largest_size};
    for (std::int64_t steps = 0; steps < most_steps; ++steps) {
      motion = ballistic_flight(motion, shot, dt);
      const Vec3<T> target = target_at(seconds_of<T>(steps + 1, ballistic_rate));
      const Vec2<T> next{length(flat(target)) - motion.position.y, target.z - motion.position.z};
      const Vec2<T> gained = gap - next;
      const bool climbing = arc == LeadArc::high && motion.velocity.z > 0;
      if (!climbing && dot(next, gained) <= 0) {
        const Real<T> share =
            clamp(dot(gap, gained) / maximum(dot(gained, gained), smallest_size), 0, 1);
        const Vec2<T> miss = gap - gained * share;
        const bool under = gained.x * miss.y > gained.y * miss.x;
        const Real<T> apart = length(miss);
        if (apart < abs(closest.over)) closest = {(share + steps) * dt, under ? -apart : apart};
        if (arc == LeadArc::low || next.y >= 0) return closest;
      }
      gap = next;
    }
    return std::nullopt;
  }

  /// By secants, from a pitch that falls short. The miss rises to one hump between the two arcs, so
  /// a secant that slopes the wrong way has gone over it, and the target is out of reach.
  LeadSolution<T> solve(Real<T> pitch) const {
    constexpr int most_flights = 24;
    const Real<T> upright = radians(Real<T>(90));
    const Real<T> way = arc == LeadArc::low ? 1 : -1;
    Real<T> turned = 0;
    Real<T> last_over = 0;
    for (int flight = 0; flight < most_flights; ++flight) {
      const std::optional<LeadPass<T>> pass = fly(pitch);
      if (!pass) break;
      const Real<T> path = shot.speed * pass->time;
      if (abs(pass->over) <= 0.001 + 1e-5 * path) {
        if (pass->time > shot.lifetime) break;
        const Vec3<T> meeting = target_at(pass->time);
        return {true, pass->time, direction_of(yaw_of(meeting), pitch), meeting};
      }
      // No turn moves a shot by more than its path for each radian, so the first is never too far.
      const Real<T> slope = flight == 0 ? path * way : (pass->over - last_over) / turned;
      if (slope * way <= negligible_length) break;
      const Real<T> next = clamp(pitch - clamp(pass->over / slope, -0.5, 0.5), -upright, upright);
      turned = next - pitch;
      if (abs(turned) <= negligible_length) break;
      last_over = pass->over;
      pitch = next;
    }
    return {};
  }
};

}  // namespace detail

/// For a projectile with these ballistics, corrected against its own integrator until it passes
/// within 1 mm, plus 1e-5 of its launch speed times its time. Nothing is found for a target that is
/// out of reach or not met within the lifetime, nor for a high arc without gravity.
template <class T>
LeadSolution<T> ballistic_lead(BallisticsConfig<T> config, Vec3<T> offset, Vec3<T> velocity,
                               LeadArc arc = LeadArc::low) {
  if (!detail::admit_ballistics(config) || !admit(offset) || !admit(velocity) || !admit(arc)) {
    return rejected<LeadSolution<T>>();
  }
  if (length(offset) <= negligible_length) return {};
  if (arc == LeadArc::high && config.gravity_scale == 0) return {};

  const Real<T> up = config.gravity_scale < 0 ? -1 : 1;  // what falls upward is solved in a mirror
  config.gravity_scale *= up;
  offset.z *= up;
  velocity.z *= up;
  const LeadSolution<T> straight = straight_lead(offset, velocity, config.speed);
  const Real<T> first_pitch = arc == LeadArc::high
                                  ? radians(Real<T>(90))
                                  : pitch_of(straight.found ? straight.direction : offset);
  LeadSolution<T> out = detail::LeadProblem<T>{config, offset, velocity, arc}.solve(first_pitch);
  out.direction.z *= up;
  out.meeting.z *= up;
  settle(out);
  return out;
}

}  // namespace aimstep
