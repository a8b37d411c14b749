// A sweep against a collider that moved while the sweep was made. It is done in the collider's
// frame, where the collider stands still as it was at the sweep's end.
#pragma once

#include <cstdint>

#include "aimstep/core/quaternion.hpp"
#include "aimstep/scene/detail/advance.hpp"

namespace aimstep::detail {

/// How a collider came to be at `position`: at a steady velocity, and a steady spin about it.
struct Motion {
  SceneVector position{};
  SceneVector velocity{};
  SceneVector spin{};

  bool is_still() const { return dot(velocity, velocity) + dot(spin, spin) == 0; }

  SceneVector position_at(SceneReal ago) const { return position - velocity * ago; }

  /// The turn that it makes in this time.
  Quat<double> turn_in(SceneReal seconds) const {
    const SceneReal rate = length(spin);
    const bool turns = rate * abs(seconds) > closed_gap;
    return turns ? rotation_about(spin / rate, rate * seconds) : Quat<double>{};
  }

  SceneVector velocity_at(const SceneVector& point, SceneReal ago) const {
    return velocity + cross(spin, point - position_at(ago));
  }
};

/// How far a path that a spin bends may be from the straight pieces that stand for it, in metres.
inline constexpr double bent_path_tolerance = 1e-3;

/// `first_on(piece)` is the first contact of a straight piece with the collider as it was `to_ago`.
template <class FirstOn>
ShapeContact contact_in_motion(const Motion& motion, const SweptShape& swept, SceneReal from_ago,
                               SceneReal to_ago, FirstOn&& first_on) {
  const SceneReal duration = from_ago - to_ago;
  const SceneVector center = motion.position_at(to_ago);
  const SceneVector start = swept.from - motion.position_at(from_ago);
  const SceneVector travel = swept.travel - motion.velocity * duration;
  const auto point_at = [&](SceneReal fraction) {
    return center + motion.turn_in(duration * (1 - fraction)) * (start + travel * fraction);
  };

  // A chord is an eighth of the second derivative from its arc.
  const SceneReal angle = length(motion.spin) * abs(duration);
  const SceneReal bend = angle * (2 * length(travel) + angle * (length(start) + length(travel)));
  const std::int64_t pieces = 1 + to_integer(minimum(sqrt(bend / 8 / bent_path_tolerance), 255));
  SweptShape piece = swept;
  piece.from = point_at(0);
  for (std::int64_t done = 0; done < pieces; ++done) {
    const SceneVector to = point_at(SceneReal(done + 1) / pieces);
    piece.travel = to - piece.from;
    ShapeContact contact = first_on(piece);
    if (contact.hit) {
      contact.fraction = (done + contact.fraction) / pieces;
      if (done > 0) contact.depth = 0;
      return contact;
    }
    piece.from = to;
  }
  return {};
}

}  // namespace aimstep::detail
