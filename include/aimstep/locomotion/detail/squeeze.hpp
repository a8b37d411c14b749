// Gives way to a collider that has moved into the capsule: by a swept move, at the pusher's pace.
// What the capsule cannot give stays as a squeeze.
#pragma once

#include <cstddef>
#include <optional>

#include "aimstep/locomotion/detail/slide.hpp"
#include "aimstep/locomotion/detail/surroundings.hpp"
#include "aimstep/locomotion/walk_memory.hpp"

namespace aimstep::detail {

/// In m. A squeeze that is deeper is a crush.
inline constexpr double crush_depth = 0.02;

template <class T, class Scene>
class Yielding {
 public:
  Yielding(Squeeze<T>& squeeze, const Surroundings<T, Scene>& around, Real<T> walkable_cosine,
           Real<T> dt)
      : squeeze_(squeeze), around_(around), walkable_cosine_(walkable_cosine), dt_(dt) {}

  /// The new place of the feet. Nothing if the mover can be left to it: the capsule is clear, one
  /// push with nothing in its way frees it, or what it is in did not get there by moving.
  std::optional<Vec3<T>> give_way(const Vec3<T>& feet) {
    const SceneHit<T> inside = overlap_at(feet);
    const bool was_squeezed = squeeze_.active;
    if (!inside.started_inside || (!was_squeezed && !has_moved_in(inside))) {
      squeeze_ = {};
      return std::nullopt;
    }
    note_pusher(inside);
    const Vec3<T> place = pushed(feet);
    const SceneHit<T> left = overlap_at(place);
    if (left.started_inside) {
      if (!engulfed_) squeeze_.depth = left.depth;
      squeeze_.crushed |= engulfed_ || deepest_ > crush_depth;
      return place;
    }
    squeeze_ = {};
    return was_squeezed || obstructed_ ? std::optional(place) : std::nullopt;
  }

 private:
  /// The sine of the sharpest wedge that the capsule slides out of.
  static constexpr double jamming_sine = 0.3;

  /// A scene names one of the colliders that the capsule is in, so it is asked for a second. Of the
  /// two, the pusher comes first.
  SceneHit<T> overlap_at(const Vec3<T>& feet) {
    const SceneHit<T> hit = around_.capsule(feet);
    if (!hit.started_inside || !squeeze_.active) return hit;
    const SceneHit<T> other = around_.capsule_past(hit.id, feet);
    deepest_ = maximum(hit.depth, other.depth);
    return other.started_inside && other.id == squeeze_.pusher ? other : hit;
  }

  bool has_moved_in(const SceneHit<T>& inside) const {
    return !inside.fixed &&
           inside.depth <= (fastest_unreported_motion + length(inside.velocity)) * dt_;
  }

  /// Deep in a pusher, the shortest way out is through it. The push then keeps its direction.
  ///
  /// A first depth is how far the pusher came. A later one also holds the body's own moves, and
  /// that of a second pusher may have grown unseen, so those raise the pace only by degrees.
  void note_pusher(const SceneHit<T>& inside) {
    constexpr double greatest_gain = 0.25;  // m/s in a step
    fresh_ = !squeeze_.active;
    const bool same =
        !fresh_ && (inside.id == squeeze_.pusher || !around_.locate(squeeze_.pusher).found);
    engulfed_ = same && dot(inside.normal, squeeze_.normal) < 0.7;
    if (fresh_) advance_ = inside.depth;
    if (same && !engulfed_) {
      advance_ = clamp(inside.depth - squeeze_.depth, 0, (squeeze_.pace + greatest_gain) * dt_);
    }
    Real<T> pace = maximum(advance_ / dt_, length(inside.velocity));
    const Location<T> center = around_.locate(inside.id);
    if (same && center.found && squeeze_.center.found) {
      const Real<T> seen = distance(center.position, squeeze_.center.position) / dt_;
      if (seen <= fastest_unreported_motion) pace = maximum(pace, seen);
    }
    squeeze_.active = true;
    squeeze_.pusher = inside.id;
    squeeze_.center = center;
    squeeze_.pace = maximum(squeeze_.pace, pace);
    squeeze_.depth = engulfed_ ? 2 * around_.half_height : inside.depth;
    if (!engulfed_) squeeze_.normal = inside.normal;
  }

  Vec3<T> pushed(const Vec3<T>& feet) {
    const Vec3<T>& normal = squeeze_.normal;
    const Real<T> skin = around_.skin(feet, normal);
    const Real<T> needed = squeeze_.depth + skin;
    Real<T> allowed = squeeze_.pace * dt_ + skin;
    Vec3<T> place = feet;
    Vec3<T> delta = normal * minimum(needed, allowed);
    SlidePlanes<T> planes;
    for (;;) {
      const SceneHit<T> hit = around_.capsule_past(squeeze_.pusher, place, delta);
      if (!hit.hit) return place + delta;
      obstructed_ = true;
      if (hit.started_inside) return out_of_several(place, fresh_ ? allowed + hit.depth : allowed);
      place += delta * stop_short(hit, delta, around_.skin(place, hit.normal)).done;
      if (!planes.push_back(hit.normal)) return place;
      const Vec3<T> along = slide_along(normal, planes);
      const Real<T> sine = length(along);
      if (sine < jamming_sine) return place;
      // Over ground, a leaning face has come farther than its depth shows.
      if (planes.size() == 1 && hit.normal.z >= walkable_cosine_ && sine > 0.71) {
        allowed = maximum(allowed, (advance_ + skin) / sine);
      }
      const Real<T> wanted = (needed - dot(place - feet, normal)) / sine;
      delta = along * (clamp(allowed - distance(place, feet), 0, maximum(wanted, 0)) / sine);
    }
  }

  /// Out of pushers that do not oppose each other, such as two parts of one piston.
  Vec3<T> out_of_several(const Vec3<T>& feet, Real<T> allowed) const {
    Vec3<T> place = feet;
    for (std::size_t i = 0; i < most_slides && distance(place, feet) <= allowed; ++i) {
      const SceneHit<T> inside = around_.capsule(place);
      if (!inside.started_inside) {
        return around_.crosses_a_wall(feet, place, squeeze_.pusher) ? feet : place;
      }
      if (dot(inside.normal, squeeze_.normal) < -jamming_sine) break;
      place += inside.normal * (maximum(inside.depth, 0) + around_.skin(place, inside.normal));
    }
    return feet;
  }

  Squeeze<T>& squeeze_;
  const Surroundings<T, Scene>& around_;
  Real<T> walkable_cosine_;
  Real<T> dt_;
  Real<T> advance_ = 0;  ///< of the pusher along its normal, in this step
  Real<T> deepest_ = 0;  ///< of the last overlaps
  bool fresh_ = false;
  bool engulfed_ = false;
  bool obstructed_ = false;
};

/// The request for the part of a squeezed capsule that is still clear, so that it can walk out.
/// Nothing if it is pinned.
template <class T>
std::optional<MoveRequest<T>> clear_part(MoveRequest<T> request, const Squeeze<T>& squeeze) {
  if (squeeze.depth > request.radius || squeeze.normal.z > 0.7) return std::nullopt;
  const Real<T> less = squeeze.depth / 2 + 2 * request.skin;
  if (squeeze.normal.z < -0.7) {
    request.half_height -= less / -squeeze.normal.z;
    request.radius = minimum(request.radius, request.half_height);
  } else {
    request.position += flat(squeeze.normal) * less;
    request.radius -= less;
    request.half_height -= less * maximum(-squeeze.normal.z, 0);
  }
  request.step_height = 0;
  return request.radius > 0 ? std::optional(request) : std::nullopt;
}

}  // namespace aimstep::detail
