// The scene queries of the capsule mover, in terms of the feet.
#pragma once

#include <array>
#include <limits>
#include <optional>

#include "aimstep/scene/move.hpp"

namespace aimstep::detail {

/// How a straight move ended.
template <class T>
struct CapsuleContact {
  bool hit = false;
  Real<T> done = 1;      ///< the share of the move that was made
  Real<T> crowding = 0;  ///< how much nearer than its skin the capsule is
  Vec3<T> point{};
  Vec3<T> normal{};
};

template <class T>
struct WalkableGround {
  Real<T> height = 0;
  Vec3<T> normal{};
};

/// Wider far from the origin, where rounding alone would close a fixed gap.
template <class T>
Real<T> skin_at(Real<T> skin, const Vec3<T>& feet, const Vec3<T>& normal) {
  const Real<T> extent = abs(normal.x * feet.x) + abs(normal.y * feet.y) + abs(normal.z * feet.z);
  return skin + maximum(extent, 1) * 2 * std::numeric_limits<T>::epsilon();
}

/// Where a move by `delta` that met `hit` stops, to keep the gap `wanted`.
template <class T>
CapsuleContact<T> stop_short(const SceneHit<T>& hit, const Vec3<T>& delta, Real<T> wanted) {
  const Real<T> closing = maximum(-dot(hit.normal, delta), 0);
  const Real<T> gap = closing * hit.fraction;
  // The slack lets a capsule at rest keep its bits.
  const Real<T> done = gap > wanted * 1.5 ? (gap - wanted) / closing : Real<T>(0);
  return {true, done, maximum(wanted - gap, 0), hit.point, hit.normal};
}

template <class T, class Scene>
class CapsuleProbe {
 public:
  CapsuleProbe(const MoveRequest<T>& request, Scene& scene) : request_(request), scene_(scene) {}

  const Faults& faults() const { return faults_; }
  bool stuck() const { return stuck_; }
  bool was_inside() const { return was_inside_; }
  bool can_ask(int version) const { return aimstep::can_ask(scene_, version); }
  /// The answer behind the last contact of `advance`.
  const SceneHit<T>& last_hit() const { return last_hit_; }

  Real<T> skin(const Vec3<T>& feet, const Vec3<T>& normal) const {
    return skin_at(request_.skin, feet, normal);
  }

  /// Moves `feet` by `delta`, or stops a skin short of the first thing in the way. It backs off
  /// along its own path, which is known to be free. A capsule inside something gets out first.
  CapsuleContact<T> advance(Vec3<T>& feet, const Vec3<T>& delta) {
    SceneHit<T> hit = sweep_capsule(feet, delta);
    was_inside_ |= hit.started_inside;
    if (hit.started_inside && get_out(feet)) hit = sweep_capsule(feet, delta);
    if (!hit.hit) {
      feet += delta;
      return {};
    }
    stuck_ |= hit.started_inside;
    last_hit_ = hit;
    const CapsuleContact<T> contact = stop_short(hit, delta, skin(feet, hit.normal));
    feet += delta * contact.done;
    off_path_ |= contact.done > 0 && (delta.x != 0 || delta.y != 0);
    return contact;
  }

  /// Far from the origin, a stop part way is rounded off its path, perhaps into a wall beside it.
  void undo_rounding(Vec3<T>& feet) {
    if (off_path_) advance(feet, {});
  }

  /// Walkable ground from `above` over `point` to `below` under it.
  std::optional<WalkableGround<T>> ground_at(const Vec3<T>& point, Real<T> above, Real<T> below) {
    const SceneHit<T> hit = ray(point + Vec3<T>::up() * above, point - Vec3<T>::up() * below);
    if (hit.started_inside || hit.normal.z < request_.walkable_cosine) return std::nullopt;
    return WalkableGround<T>{hit.point.z, hit.normal};
  }

  SceneHit<T> ray(const Vec3<T>& from, const Vec3<T>& to) {
    return ask({from, to, request_.filter});
  }

 private:
  SceneHit<T> ask(const Sweep<T>& query) {
    SceneHit<T> hit = checked_sweep(scene_, query, faults_);
    if (hit.hit) hit.normal = normalize_or(hit.normal, Vec3<T>::up());
    return hit;
  }

  Vec3<T> center(const Vec3<T>& feet) const {
    return {feet.x, feet.y, feet.z + request_.half_height};
  }

  SceneHit<T> sweep_capsule(const Vec3<T>& feet, const Vec3<T>& delta) {
    return ask({center(feet), center(feet + delta), request_.filter, request_.radius,
                request_.half_height});
  }

  bool get_out(Vec3<T>& feet) {
    constexpr int most_pushes = 8;
    if (stuck_) return false;
    std::optional<Vec3<T>> place = pushed_free(feet, feet, most_pushes);
    if (!place) place = free_place_around(feet);
    if (place) feet = *place;
    return place.has_value();
  }

  /// `place`, pushed out of what it is in, if that frees it and it can be reached from `feet`.
  std::optional<Vec3<T>> pushed_free(const Vec3<T>& feet, Vec3<T> place, int pushes) {
    SceneHit<T> inside = sweep_capsule(place, {});
    for (; pushes > 0 && inside.started_inside; --pushes) {
      place += inside.normal * (maximum(inside.depth, 0) + skin(place, inside.normal));
      inside = sweep_capsule(place, {});
    }
    if (inside.started_inside || crosses_a_wall(feet, place)) return std::nullopt;
    return place;
  }

  /// For when two colliders push the capsule into each other. Looks up to 16 radii away.
  std::optional<Vec3<T>> free_place_around(const Vec3<T>& feet) {
    const Real<T> diagonal = 0.70710678118654752;
    const std::array<Vec3<T>, 9> ways{{{1, 0, 0},
                                       {-1, 0, 0},
                                       {0, 1, 0},
                                       {0, -1, 0},
                                       {diagonal, diagonal, 0},
                                       {-diagonal, diagonal, 0},
                                       {diagonal, -diagonal, 0},
                                       {-diagonal, -diagonal, 0},
                                       {0, 0, 1}}};
    for (const int quarters : {1, 2, 4, 8, 16, 32, 64}) {
      for (const Vec3<T>& way : ways) {
        const Vec3<T> place = feet + way * (request_.radius * quarters / 4);
        if (const auto freed = pushed_free(feet, place, 1)) return freed;
      }
    }
    return std::nullopt;
  }

  /// A centre that is in the open must stay on its side of every wall.
  bool crosses_a_wall(const Vec3<T>& from, const Vec3<T>& to) {
    const SceneHit<T> hit = ray(center(from), center(to));
    return hit.hit && !hit.started_inside;
  }

  const MoveRequest<T>& request_;
  Scene& scene_;
  Faults faults_{};
  SceneHit<T> last_hit_{};
  bool was_inside_ = false;
  bool stuck_ = false;
  bool off_path_ = false;
};

}  // namespace aimstep::detail
