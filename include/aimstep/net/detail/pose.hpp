// A body in whole numbers: all that anyone but its owner is sent of it.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "aimstep/match/tick_parts.hpp"
#include "aimstep/net/detail/quantum.hpp"
#include "aimstep/net/seen.hpp"

namespace aimstep::detail {

// Steps to the metre, or to 1.
inline constexpr int position_steps = 256;
inline constexpr int velocity_steps = 32;
inline constexpr int size_steps = 100;
inline constexpr int reach_steps = 4;
inline constexpr int blend_steps = 64;
inline constexpr int rotation_steps = 8192;
inline constexpr unsigned pose_angle_bits = 12;

/// What seldom changes, so that it costs one bit.
struct PoseBuild {
  std::uint8_t life = 0;  ///< 0 while it is not present
  std::uint8_t team = 0;
  std::uint8_t kind = 0;
  std::uint16_t radius = 0;
  std::uint16_t height = 0;
  std::uint16_t reach = 0;  ///< from half its height up: all of it lies within

  template <class F>
  static constexpr void fields(F&& f) {
    f("life", &PoseBuild::life);
    f("team", &PoseBuild::team);
    f("kind", &PoseBuild::kind);
    f("radius", &PoseBuild::radius);
    f("height", &PoseBuild::height);
    f("reach", &PoseBuild::reach);
  }
};

struct BodyPose {
  PoseBuild build{};
  std::array<std::int32_t, 3> position{};
  std::array<std::int16_t, 3> velocity{};
  std::array<std::int16_t, 4> angles{};  ///< yaw, pitch, facing, heading; or a target's quaternion
  std::array<std::int8_t, 4> blends{};   ///< crouch, lowered, raised, fold
  std::array<std::int8_t, 5> lying{};    ///< the shift's x and y; the ground's x, y and height
  BodyActions actions{};
  std::uint32_t shots = 0;
  std::array<std::int16_t, 2> last_shot{};  ///< its yaw and pitch

  bool present() const { return build.life != 0; }

  template <class F>
  static constexpr void fields(F&& f) {
    using S = BodyPose;
    f("build", &S::build);
    f("position", &S::position);
    f("velocity", &S::velocity);
    f("angles", &S::angles);
    f("blends", &S::blends);
    f("lying", &S::lying);
    f("actions", &S::actions);
    f("shots", &S::shots);
    f("last_shot", &S::last_shot);
  }
};

template <class T>
std::int16_t pose_angle(Real<T> angle) {
  return static_cast<std::int16_t>(turn_steps(wrap(angle), pose_angle_bits));
}

template <class Whole, class T>
std::array<Whole, 3> steps_of(const Vec3<T>& v, int per_unit) {
  return {steps_of<Whole>(v.x, per_unit), steps_of<Whole>(v.y, per_unit),
          steps_of<Whole>(v.z, per_unit)};
}

template <class T>
BodyPose pose_of(const MatchBody<T>& body, std::uint8_t life) {
  constexpr double slack = 0.5;  // m, for what lies between two poses
  const Vec3<T> middle = body.position + Vec3<T>::up() * (body.height / 2);
  const Real<T> reach = maximum(distance(body.center(), middle) + body.reach, body.radius);
  BodyPose pose;
  pose.build = {life,
                body.team,
                body.kind,
                steps_of<std::uint16_t>(body.radius, size_steps),
                steps_of<std::uint16_t>(body.height, size_steps),
                steps_of<std::uint16_t>(reach + slack, reach_steps)};
  pose.position = steps_of<std::int32_t>(body.position, position_steps);
  pose.velocity = steps_of<std::int16_t>(body.velocity, velocity_steps);
  return pose;
}

template <class T>
BodyPose pose_of(const MatchTarget<T>& target, std::uint8_t life) {
  BodyPose pose = pose_of(target.body, life);
  const auto part = [](Real<T> value) { return steps_of<std::int16_t>(value, rotation_steps); };
  const Quat<T>& turn = target.rotation;
  pose.angles = {part(turn.x), part(turn.y), part(turn.z), part(turn.w)};
  return pose;
}

template <class T>
BodyActions actions_of(const CharacterOutput<T>& out, const FiringState<T>& firing) {
  BodyActions actions;
  actions.stance = out.posture.stance.stance;
  actions.dive = out.posture.dive.phase;
  actions.weapon = firing.slot;
  actions.grounded = out.walk.grounded;
  actions.aiming = out.aim.ready;
  actions.climbing = out.climb.kind != ClimbKind::none;
  actions.sliding = out.slide.move.playing || out.walk.sliding;
  actions.unarmed = out.unarmed;
  actions.reloading = out.firing.reloading;
  actions.streaming = out.firing.laser.beam || out.firing.spray.births > 0;
  return actions;
}

/// `last_shot` is its direction.
template <class T>
BodyPose pose_of(const MatchPlayer<T>& player, const MatchPlayerOutput<T>& out, std::uint8_t life,
                 const Vec3<T>& last_shot) {
  BodyPose pose = pose_of(player.body, life);
  FigurePosture<T> posture;
  posture.facing = player.character.yaw;
  if (out.stepped) {
    posture = figure_posture(out.character, player.crouch);
    pose.actions = actions_of(out.character, player.character.firing);
  }
  const auto blend = [](Real<T> value) { return steps_of<std::int8_t>(value, blend_steps); };
  pose.angles = {pose_angle(player.character.yaw), pose_angle(posture.pitch),
                 pose_angle(posture.facing), pose_angle(posture.heading - posture.facing)};
  pose.blends = {blend(posture.crouch), blend(posture.lowered), blend(posture.raised),
                 blend(posture.fold)};
  if (may_overhang(posture)) {
    const GroundPlane<T>& ground = posture.ground;
    pose.lying = {blend(posture.shift.x), blend(posture.shift.y), blend(ground.normal.x),
                  blend(ground.normal.y), blend(ground.height)};
  }
  pose.shots = player.character.firing.fire.sequence;
  pose.last_shot = {pose_angle(yaw_of(last_shot)), pose_angle(pitch_of(last_shot))};
  return pose;
}

/// A share of the way from one pose to the next. A body that has gone, or has jumped further than
/// it could move, stays at the first.
template <class T>
class PoseBlend {
 public:
  /// `seconds` lie between the two.
  PoseBlend(const BodyPose& from, const BodyPose& to, Real<T> share, Real<T> seconds)
      : from_(from), to_(follows(from, to, seconds) ? to : from), share_(share) {}

  Vec3<T> position() const { return vector(&BodyPose::position, position_steps); }
  Vec3<T> velocity() const { return vector(&BodyPose::velocity, velocity_steps); }

  Vec3<T> middle() const {
    return position() + Vec3<T>::up() * (Real<T>(from_.build.height) / (2 * size_steps));
  }
  Real<T> reach() const {
    return Real<T>(std::max<int>(from_.build.reach, to_.build.reach)) / reach_steps;
  }

  std::uint32_t shots() const {
    const std::uint32_t fired = to_.shots - from_.shots;
    return from_.shots + static_cast<std::uint32_t>(nearest_whole(share_ * fired));
  }
  Vec3<T> last_shot() const {
    return direction_of(angle_of_steps<T>(to_.last_shot[0], pose_angle_bits),
                        angle_of_steps<T>(to_.last_shot[1], pose_angle_bits));
  }

  template <class Size>
  SeenBody<T> seen(EntityId id, const MatchConfig<T, Size>& config) const {
    SeenBody<T> body{id, from_.build.life, from_.build.team, from_.build.kind, position()};
    body.velocity = velocity();
    body.radius = mix(from_.build.radius, to_.build.radius, size_steps);
    body.height = mix(from_.build.height, to_.build.height, size_steps);
    if (id >= target_id(0)) {
      body.rotation = slerp(rotation_of(from_), rotation_of(to_), share_);
    } else {
      body.yaw = angle(0);
      body.posture = posture();
      body.posture.size = figure_size(config.kits[body.kind]);
      body.actions = share_ < 0.5 ? from_.actions : to_.actions;
    }
    return body;
  }

 private:
  static bool follows(const BodyPose& from, const BodyPose& to, Real<T> seconds) {
    constexpr int spare_speed = 20;  // m/s, for a change of speed between the two
    bool in_reach = from.build.life == to.build.life;
    for (std::size_t axis = 0; axis < 3 && in_reach; ++axis) {
      const std::int64_t moved = std::int64_t{to.position[axis]} - from.position[axis];
      if (moved >= -position_steps && moved <= position_steps) continue;
      const Real<T> speed =
          maximum(abs(Real<T>(from.velocity[axis])), abs(Real<T>(to.velocity[axis]))) /
          velocity_steps;
      in_reach = abs(Real<T>(moved)) / position_steps <= 1 + (speed + spare_speed) * seconds;
    }
    return in_reach;
  }

  static Quat<T> rotation_of(const BodyPose& pose) {
    const auto part = [&](std::size_t i) { return Real<T>(pose.angles[i]) / rotation_steps; };
    return normalize(Quat<T>(part(0), part(1), part(2), part(3)));
  }

  Real<T> mix(std::int64_t from, std::int64_t to, int per_unit) const {
    return (from + share_ * (to - from)) / per_unit;
  }

  template <class Array>
  Real<T> mix(Array BodyPose::*numbers, std::size_t index, int per_unit) const {
    return mix((from_.*numbers)[index], (to_.*numbers)[index], per_unit);
  }

  template <class Array>
  Vec3<T> vector(Array BodyPose::*numbers, int per_unit) const {
    return {mix(numbers, 0, per_unit), mix(numbers, 1, per_unit), mix(numbers, 2, per_unit)};
  }

  Real<T> angle(std::size_t index) const {
    const std::int64_t turn =
        shorter_way(word_of(from_.angles[index]), word_of(to_.angles[index]), pose_angle_bits);
    return wrap(angle_of_steps<T>(from_.angles[index] + share_ * turn, pose_angle_bits));
  }

  FigurePosture<T> posture() const {
    const auto blend = [&](std::size_t i) { return mix(&BodyPose::blends, i, blend_steps); };
    const auto lying = [&](std::size_t i) { return mix(&BodyPose::lying, i, blend_steps); };
    FigurePosture<T> posture;
    posture.pitch = angle(1);
    posture.facing = angle(2);
    posture.heading = posture.facing + angle(3);
    posture.crouch = blend(0);
    posture.lowered = blend(1);
    posture.raised = blend(2);
    posture.fold = blend(3);
    posture.shift = {lying(0), lying(1), 0};
    const Vec2<T> tilt{lying(2), lying(3)};
    posture.ground = {{tilt.x, tilt.y, sqrt(maximum(1 - dot(tilt, tilt), 0))}, lying(4)};
    return posture;
  }

  const BodyPose& from_;
  const BodyPose& to_;
  Real<T> share_;
};

}  // namespace aimstep::detail
