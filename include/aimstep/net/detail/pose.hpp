// A body in whole numbers: all that anyone but its owner is sent of it.
#pragma once

#include <array>
#include <cstdint>

#include "aimstep/match/tick_parts.hpp"
#include "aimstep/net/detail/quantum.hpp"
#include "aimstep/net/seen.hpp"

namespace aimstep::detail {

// Steps to the metre, or to 1.
inline constexpr int position_steps = 256;
inline constexpr int velocity_steps = 32;
inline constexpr int spin_steps = 512;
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

/// How the ground is moving a player, who keeps its velocity through a jump.
struct PoseRide {
  std::array<std::int16_t, 3> velocity{};
  std::int16_t spin = 0;  ///< about the vertical

  bool moves() const { return (velocity[0] | velocity[1] | velocity[2] | spin) != 0; }

  template <class F>
  static constexpr void fields(F&& f) {
    f("velocity", &PoseRide::velocity);
    f("spin", &PoseRide::spin);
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
  PoseRide ride{};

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
    f("ride", &S::ride);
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
                 const Vec3<T>& last_shot, std::int32_t tick_rate) {
  BodyPose pose = pose_of(player.body, life);
  FigurePosture<T> posture;
  posture.facing = player.character.yaw;
  if (out.stepped) {
    posture = figure_posture(out.character, player.crouch);
    pose.actions = actions_of(out.character, player.character.firing);
    const WalkOutput<T>& walk = out.character.walk;
    pose.ride = {steps_of<std::int16_t>(walk.carried * tick_rate, velocity_steps),
                 steps_of<std::int16_t>(walk.turned * tick_rate, spin_steps)};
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

}  // namespace aimstep::detail
