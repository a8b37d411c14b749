// Keeps the parts of a pose out of the scene. Each joint is a small sphere that must be in sight of
// its parent's, so a joint is never across a wall or inside a hollow mesh.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "aimstep/core/angles.hpp"
#include "aimstep/core/blend.hpp"
#include "aimstep/core/bounded_array.hpp"
#include "aimstep/core/transform.hpp"
#include "aimstep/scene/query.hpp"

namespace aimstep::detail {

inline constexpr double joint_radius = 0.05;

/// A limb's spheres are this far above its joints, so that a pose made for level ground, whose toes
/// and elbows touch it, is left alone. A joint can then sink by 1.7 cm.
inline constexpr double limb_lift = 0.067;

/// `angle_between(a, b) > angle`, with no trigonometry where the answer is plain.
template <class T>
bool differ_by_more(const Quat<T>& a, const Quat<T>& b, Real<T> angle) {
  const Vec3<T> half_sine = (b * inverse(a)).vector();
  return dot(half_sine, half_sine) * 10 > angle * angle && angle_between(a, b) > angle;
}

/// A point of a rigid part.
template <class T>
struct Link {
  Vec3<T> offset{};       ///< from the part's pivot
  Real<T> lift = 0;       ///< of its sphere
  std::uint8_t from = 0;  ///< the earlier link that it must be in sight of
};

/// The first link is the pivot, which is taken to be clear.
template <class T>
using RigidPart = BoundedArray<Link<T>, 6>;

template <class T>
struct Obstruction {
  Vec3<T> normal{};
  Real<T> depth = 0;  ///< of the sweep's end, behind the plane that it met
  Vec3<T> offset{};   ///< of the link at that end, from the pivot
  EntityId id = no_entity;
};

/// The scene, in component space.
template <class T, class Scene>
class Clearance {
 public:
  Clearance(const Transform<T>& component, QueryFilter filter, Scene& scene, Faults& faults)
      : component_(component), filter_(filter), scene_(scene), faults_(faults) {}

  bool wedged = false;           ///< some part found no clear place
  EntityId touched = no_entity;  ///< the last thing that a part was turned from

  /// If this sphere is empty, nothing inside it is asked again.
  void survey(const Vec3<T>& center, Real<T> radius) {
    if (sweep(center, center, radius).hit) return;
    open_center_ = center;
    open_radius_ = radius;
  }

  /// The hit's point is left in the world.
  AIMSTEP_NOINLINE SceneHit<T> sweep(const Vec3<T>& from, const Vec3<T>& to, Real<T> radius) {
    if (is_open(from, radius) && is_open(to, radius)) return {};
    SceneHit<T> hit = checked_sweep(
        scene_, Sweep<T>{component_ * from, component_ * to, filter_, radius}, faults_);
    if (hit.hit) hit.normal = inverse(component_.rotation) * hit.normal;
    return hit;
  }

  /// Between two spheres. One that starts in something looks with a ray instead.
  std::optional<Obstruction<T>> between(const Vec3<T>& from, const Vec3<T>& to) {
    SceneHit<T> hit = sweep(from, to, joint_radius);
    Real<T> margin = 0.002;
    if (hit.started_inside) {
      hit = sweep(from, to, 0);
      margin = joint_radius;
    }
    if (!hit.hit || hit.started_inside) return std::nullopt;
    const Real<T> depth = maximum(dot(from - to, hit.normal), 0) * (1 - hit.fraction);
    return Obstruction<T>{hit.normal, depth + margin, {}, hit.id};
  }

  /// The first thing in the way of a part that is put at `place`.
  AIMSTEP_NOINLINE std::optional<Obstruction<T>> test(const RigidPart<T>& part,
                                                      const Transform<T>& place) {
    std::array<Vec3<T>, RigidPart<T>::capacity()> centers;
    const bool turned = dot(place.rotation.vector(), place.rotation.vector()) > 0;
    for (std::size_t i = 0; i < part.size(); ++i) {
      const Vec3<T> offset = turned ? place.rotation * part[i].offset : part[i].offset;
      centers[i] = place.position + offset + Vec3<T>{0, 0, part[i].lift};
      const Vec3<T>& from = centers[part[i].from];
      if (i == 0 || (is_open(from, joint_radius) && is_open(centers[i], joint_radius))) continue;
      std::optional<Obstruction<T>> met = between(from, centers[i]);
      if (!met) continue;
      met->offset = offset;
      return met;
    }
    return std::nullopt;
  }

  /// Turns a part from `last` toward `goal`: by at most `stride` if it is `held` or blocked. Then
  /// it goes along the obstacle, or if that is too far, takes the clear turn nearest `last`.
  AIMSTEP_NOINLINE Quat<T> swing(const RigidPart<T>& part, const Vec3<T>& pivot,
                                 const Quat<T>& last, const Quat<T>& goal, bool held,
                                 Real<T> stride) {
    const Quat<T> wanted = held ? rotate_toward(last, goal, stride) : goal;
    const std::optional<Obstruction<T>> met = test(part, {pivot, wanted});
    if (!met) return wanted;
    touched = met->id;
    Quat<T> best = last;
    Real<T> least = largest_size;
    const auto consider = [&](const std::optional<Quat<T>>& clear) {
      if (!clear || angle_between(last, *clear) >= least) return;
      least = angle_between(last, *clear);
      best = *clear;
    };
    consider(swung_out(part, pivot, rotate_toward(last, goal, stride)));
    if (least > 1.25 * stride) consider(swung_out(part, pivot, last));
    if (least > 1.25 * stride) consider(found_around(part, pivot, last, least));
    wedged |= least == largest_size;
    return best;
  }

  /// The place nearest `wanted` for a part that does not turn, and must be in sight of `anchor`.
  Vec3<T> slide(const RigidPart<T>& part, const Vec3<T>& anchor, const Vec3<T>& wanted) {
    const auto in_the_way = [&](const Vec3<T>& place) {
      const std::optional<Obstruction<T>> met = between(anchor, place);
      return met ? met : test(part, {place, {}});
    };
    Vec3<T> clear = wanted;
    int pushes = 0;
    for (auto met = in_the_way(clear); met && pushes <= most_pushes; met = in_the_way(clear)) {
      clear = ++pushes <= most_pushes ? clear + met->normal * met->depth : anchor;
    }
    if (pushes == 0) return wanted;
    return lerp(wanted, clear,
                least_share([&](Real<T> t) { return !in_the_way(lerp(wanted, clear, t)); }));
  }

 private:
  static constexpr int most_pushes = 6;

  bool is_open(const Vec3<T>& center, Real<T> radius) const {
    const Vec3<T> away = center - open_center_;
    const Real<T> room = open_radius_ - radius;
    return room > 0 && dot(away, away) < room * room;
  }

  /// The plane that a sweep meets at an edge pushes much too far. This takes back what it can.
  template <class IsClear>
  static Real<T> least_share(IsClear&& is_clear) {
    Real<T> clear = 1;
    Real<T> stride = 0.5;
    for (int i = 0; i < 5; ++i, stride *= 0.5) {
      if (is_clear(clear - stride)) clear -= stride;
    }
    return clear;
  }

  Quat<T> least_turn(const RigidPart<T>& part, const Vec3<T>& pivot, const Quat<T>& blocked,
                     const Quat<T>& clear) {
    if (angle_between(blocked, clear) < 0.02) return clear;
    const Real<T> share = least_share([&](Real<T> t) {
      return !test(part, {pivot, slerp(blocked, clear, t)});
    });
    return share < 1 ? slerp(blocked, clear, share) : clear;
  }

  /// The least turn about the pivot that brings the link out from behind the plane.
  static Quat<T> turn_out(const Obstruction<T>& met) {
    const Vec3<T> from = normalize_or(met.offset, met.normal);
    const Real<T> out =
        minimum(dot(from, met.normal) + met.depth / maximum(length(met.offset), 0.01), 1);
    const Vec3<T> aside = normalize_or(project_on_plane(from, met.normal), right_of(met.normal));
    return rotation_between(from, met.normal * out + aside * sqrt(maximum(1 - out * out, 0)));
  }

  std::optional<Quat<T>> swung_out(const RigidPart<T>& part, const Vec3<T>& pivot,
                                   const Quat<T>& from) {
    Quat<T> turn = from;
    for (int pushes = 0; pushes <= most_pushes; ++pushes) {
      const std::optional<Obstruction<T>> met = test(part, {pivot, turn});
      if (!met) return least_turn(part, pivot, from, turn);
      turn = normalize(turn_out(*met) * turn);
    }
    return std::nullopt;
  }

  /// Tries eight ways at each of several angles, up to `limit`.
  std::optional<Quat<T>> found_around(const RigidPart<T>& part, const Vec3<T>& pivot,
                                      const Quat<T>& from, Real<T> limit) {
    const Vec3<T> length_way = normalize_or(from * part.back().offset, Vec3<T>::up());
    const Quat<T> eighth = rotation_about(length_way, radians(Real<T>(45)));
    for (const int angle_deg : {8, 16, 28, 45, 70, 100, 140}) {
      if (radians(Real<T>(angle_deg)) >= limit) break;
      Vec3<T> axis = right_of(length_way);
      for (int way = 0; way < 8; ++way, axis = eighth * axis) {
        const Quat<T> turn = normalize(rotation_about(axis, radians(Real<T>(angle_deg))) * from);
        if (!test(part, {pivot, turn})) return least_turn(part, pivot, from, turn);
      }
    }
    return std::nullopt;
  }

  const Transform<T>& component_;
  QueryFilter filter_;
  Scene& scene_;
  Faults& faults_;
  Vec3<T> open_center_;
  Real<T> open_radius_ = 0;
};

}  // namespace aimstep::detail
