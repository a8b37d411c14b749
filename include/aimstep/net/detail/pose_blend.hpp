// A body between two of its poses.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "aimstep/net/detail/pose.hpp"

namespace aimstep::detail {

/// A share of the way from one pose to the next. A body that has gone, or has jumped further than
/// it could move, stays at the first.
template <class T>
class PoseBlend {
 public:
  /// `seconds` lie between the two, and `age` between the blend and now.
  PoseBlend(const BodyPose& from, const BodyPose& to, Real<T> share, Real<T> seconds, Real<T> age)
      : from_(from), to_(follows(from, to, seconds) ? to : from), share_(share) {
    if (from_.ride.moves() || to_.ride.moves()) ride_for(age);
  }

  Vec3<T> position() const {
    return vector(from_.position, to_.position, position_steps) + carried_;
  }
  Vec3<T> velocity() const { return turned(vector(from_.velocity, to_.velocity, velocity_steps)); }
  /// The part of `position` that its ground has added since.
  const Vec3<T>& carried() const { return carried_; }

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
    return direction_of(angle_of_steps<T>(to_.last_shot[0], pose_angle_bits) + turn_,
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
      body.yaw = wrap(angle(0) + turn_);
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

  /// A client shows movers as they are now, so a rider is carried on round its arc. The motion is
  /// the poses' and not the mover's, which a client may have guessed wrongly.
  void ride_for(Real<T> age) {
    turn_ = mix(from_.ride.spin, to_.ride.spin, spin_steps) * age;
    carried_ = vector(from_.ride.velocity, to_.ride.velocity, velocity_steps) * age;
    if (turn_ == 0) return;
    const Real<T> half = turn_ / 2;
    const Vec3<T> chord = yaw_rotation(half) * flat(carried_) * (sin(half) / half);
    carried_ = {chord.x, chord.y, carried_.z};
  }

  Vec3<T> turned(const Vec3<T>& v) const { return turn_ == 0 ? v : yaw_rotation(turn_) * v; }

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
  Vec3<T> vector(const Array& from, const Array& to, int per_unit) const {
    return {mix(from[0], to[0], per_unit), mix(from[1], to[1], per_unit),
            mix(from[2], to[2], per_unit)};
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
    posture.facing = wrap(angle(2) + turn_);
    posture.heading = posture.facing + angle(3);
    posture.crouch = blend(0);
    posture.lowered = blend(1);
    posture.raised = blend(2);
    posture.fold = blend(3);
    posture.shift = turned({lying(0), lying(1), 0});
    const Vec2<T> tilt{lying(2), lying(3)};
    posture.ground = {turned({tilt.x, tilt.y, sqrt(maximum(1 - dot(tilt, tilt), 0))}), lying(4)};
    return posture;
  }

  const BodyPose& from_;
  const BodyPose& to_;
  Real<T> share_;
  Vec3<T> carried_{};
  Real<T> turn_ = 0;
};

}  // namespace aimstep::detail
