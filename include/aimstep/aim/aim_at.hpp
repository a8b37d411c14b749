// Aiming at a point or an entity (O), for a character that no player steers. It only makes a look,
// so lag, sway and recoil follow as they do a player's.
#pragma once

#include "aimstep/core/angles.hpp"
#include "aimstep/core/quaternion.hpp"
#include "aimstep/scene/detail/track.hpp"

namespace aimstep {

/// What to aim at, and how well. It stands in the place of a configuration, and may change on any
/// tick.
template <class T = float>
struct AimAt {
  bool active = false;
  EntityId entity = no_entity;  ///< as the scene locates it
  Vec3<T> point{};              ///< without an entity
  Vec3<T> offset{};             ///< from either, along the world's axes
  Real<T> turn_rate_deg = 360;  ///< at most, in yaw and in pitch
  Real<T> recovery_rate = 8;    ///< at which it learns to pull against recoil; 0 is never
  bool lead = false;            ///< in a character: allow for a projectile's drop and time
  bool lob = false;             ///< with `lead`: on the high arc

  template <class F>
  static constexpr void fields(F&& f) {
    f("active", &AimAt::active);
    f("entity", &AimAt::entity);
    f("point", &AimAt::point, world_position);
    f("offset", &AimAt::offset, {"m"});
    f("turn_rate_deg", &AimAt::turn_rate_deg, {"deg/s", Evidence::ours, at_least(0)});
    f("recovery_rate", &AimAt::recovery_rate, {"1/s", Evidence::ours, at_least(0)});
    f("lead", &AimAt::lead);
    f("lob", &AimAt::lob);
  }
};

namespace detail {

/// A character's look comes before its camera, so it is made from the view of the tick before.
/// The points are from the feet.
template <class T>
struct LastView {
  bool known = false;
  Vec3<T> camera{};
  Vec3<T> pivot{};
  Vec3<T> shoulder{};
  Vec3<T> velocity{};  ///< of the feet, with the ground's
  Real<T> turned = 0;  ///< by the ground, in that tick

  template <class F>
  static constexpr void fields(F&& f) {
    using S = LastView;
    f("known", &S::known);
    f("camera", &S::camera, {"m"});
    f("pivot", &S::pivot, {"m"});
    f("shoulder", &S::shoulder, {"m"});
    f("velocity", &S::velocity, {"m/s"});
    f("turned", &S::turned, {"rad"});
  }
};

template <class T>
struct LearntParallax {
  Vec2<T> offset{};   ///< the view ray passes this far to the right of the pivot, and above it
  Vec2<T> trend{};    ///< of its recent errors
  Real<T> trust = 1;  ///< in the next measurement

  template <class F>
  static constexpr void fields(F&& f) {
    f("offset", &LearntParallax::offset, {"m"});
    f("trend", &LearntParallax::trend, {"m"});
    f("trust", &LearntParallax::trust, {""});
  }
};

/// Among walls a turn moves the camera, which calls for a turn back. So that the two do not ring,
/// an error that reverses cuts the trust, which then takes a second or two to return.
template <class T>
void learn_parallax(LearntParallax<T>& learnt, const Vec2<T>& measured, Real<T> dt) {
  const Vec2<T> error = measured - learnt.offset;
  if (dot(error, learnt.trend) < -1e-5) {
    learnt.trust = maximum(learnt.trust / 5, 0.005);
    learnt.trend = error;
  } else {
    learnt.trust = minimum(learnt.trust * (1 + 2 * dt), 1);
    learnt.trend = lerp(learnt.trend, error, minimum(4 * dt, 0.5));
  }
  learnt.offset = learnt.offset + error * (learnt.trust * minimum(20 * dt, 0.5));
}

}  // namespace detail

template <class T = float>
struct AimAtState {
  detail::LearntParallax<T> parallax{};
  Vec2<T> pull{};  ///< the recoil that it is pulling against
  detail::TargetTrack<T> track{};
  detail::LastView<T> last_view{};  ///< a character's own, for this input and for aim assist's

  template <class F>
  static constexpr void fields(F&& f) {
    using S = AimAtState;
    f("parallax", &S::parallax);
    f("pull", &S::pull, {"rad"});
    f("track", &S::track);
    f("last_view", &S::last_view);
  }
};

/// The view as it was last placed.
template <class T = float>
struct AimAtInput {
  Real<T> yaw = 0;  ///< the control angles
  Real<T> pitch = 0;
  Vec3<T> camera{};
  Vec3<T> pivot{};     ///< that the camera turns about; itself, for a view from the eyes
  Vec3<T> velocity{};  ///< of the pivot
  Vec2<T> recoil{};    ///< how far it has thrown the weapon: right, up

  template <class F>
  static constexpr void fields(F&& f) {
    using S = AimAtInput;
    f("yaw", &S::yaw, {"rad"});
    f("pitch", &S::pitch, {"rad"});
    f("camera", &S::camera, world_position);
    f("pivot", &S::pivot, world_position);
    f("velocity", &S::velocity, {"m/s"});
    f("recoil", &S::recoil, {"rad"});
  }
};

template <class T = float>
struct AimAtOutput {
  bool found = false;  ///< if not, the view is held
  /// Right, up. In a character it is the `look` that a player would have sent to do the same.
  Vec2<T> look{};
  Vec3<T> point{};            ///< that the view is turning to
  Real<T> error = 0;          ///< the turn that the rate has left for later
  bool out_of_reach = false;  ///< `lead` has no solution, so it aims straight
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = AimAtOutput;
    f("found", &S::found);
    f("look", &S::look, {"rad"});
    f("point", &S::point, world_position);
    f("error", &S::error, {"rad"});
    f("out_of_reach", &S::out_of_reach);
    f("faults", &S::faults);
  }
};

namespace detail {

/// The turn from the present angles that puts the view ray on a point, `offset` from the pivot.
/// The ray is a tangent to a circle about the pivot, first in plan and then in elevation. No angle
/// reaches a point inside that circle, so the circle shrinks to keep the point outside it.
template <class T>
Vec2<T> turn_onto(const Vec3<T>& offset, const Vec2<T>& parallax, const AimAtInput<T>& view) {
  constexpr double no_bearing = 0.02;  // metres
  const auto tangent = [](Real<T> radius, Real<T> range) {
    return asin(clamp(radius / maximum(range, no_bearing), -0.95, 0.95));
  };
  const Real<T> level = length(flat(offset));
  const Real<T> aside = tangent(parallax.x, level);
  const Vec3<T> ahead{0, level * cos(aside), offset.z};
  const Real<T> pitch = pitch_of(ahead) - tangent(parallax.y, length(ahead));
  return {level > no_bearing ? wrap(yaw_of(offset) - aside - view.yaw) : Real<T>(0),
          length(offset) > no_bearing ? pitch - view.pitch : Real<T>(0)};
}

/// `allow(velocity, out)` may move `out.point`, for a target that has that velocity.
template <class T, class Scene, class Allow>
AimAtOutput<T> steer_view(AimAtState<T>& state, AimAt<T> aim, AimAtInput<T> input, Real<T> dt,
                          Scene& scene, const Allow& allow) {
  if (!admit(aim) || !admit(input, dt) || aim.turn_rate_deg < 0 || aim.recovery_rate < 0) {
    return rejected<AimAtOutput<T>>();
  }
  AimAtOutput<T> out;
  if (dt <= 0) return out;
  if (!aim.active) {
    state = {};
    return out;
  }
  const Vec3<T> eye =
      inverse(yaw_pitch_rotation(input.yaw, input.pitch)) * (input.camera - input.pivot);
  learn_parallax(state.parallax, {eye.x, eye.z}, dt);
  state.pull = {smooth(state.pull.x, input.recoil.x, aim.recovery_rate, dt),
                smooth(state.pull.y, input.recoil.y, aim.recovery_rate, dt)};
  if (aim.recovery_rate == 0) state.pull = {};

  const bool is_entity = aim.entity != no_entity;
  const Location<T> target =
      is_entity ? checked_locate<T>(scene, aim.entity, out.faults) : Location<T>{true, aim.point};
  state.track = is_entity && target.found ? sighted(state.track, aim.entity, target.position, dt)
                                          : TargetTrack<T>{};
  admit(state);
  if (!target.found) return out;

  out.found = true;
  out.point = target.position + aim.offset;
  allow(state.track.velocity, out);
  const Vec3<T> offset = (out.point - input.pivot) - input.velocity * dt;
  const Vec2<T> turn = turn_onto(offset, state.parallax.offset, input) - state.pull;
  const Real<T> rate = radians(aim.turn_rate_deg);
  out.look = {approach(Real<T>(0), turn.x, rate, dt), approach(Real<T>(0), turn.y, rate, dt)};
  out.error = length(turn - out.look);
  settle(out);
  return out;
}

}  // namespace detail

/// Add `look` to the control angles, and then place the camera. It asks only where the entity is.
template <class T, class Scene>
AimAtOutput<T> step(AimAtState<T>& state, const AimAt<T>& aim, const AimAtInput<T>& input,
                    RealArg<T> dt, Scene& scene) {
  return detail::steer_view(state, aim, input, dt, scene,
                            [](const Vec3<T>& /*velocity*/, AimAtOutput<T>& /*out*/) {});
}

}  // namespace aimstep
