// Bodies block one another (O). Each may take half of the gap that a tick began with, so two never
// cross and neither has the better of the order. They are never ground, and push nobody into a
// wall.
#pragma once

#include "aimstep/locomotion/capsule_mover.hpp"
#include "aimstep/match/state.hpp"

namespace aimstep::detail {

/// The world for one move, with an upright wall half way to each body that is near.
template <class T, class World>
class BlockedScene {
 public:
  BlockedScene(World& world, const MoveRequest<T>& request, Real<T> dt)
      : simulation_version(world.simulation_version), world_(world), request_(request), dt_(dt) {}

  int simulation_version;

  /// `feet` are the mover's as the tick began: a deck has carried it since, but not yet the other.
  void add(const Vec3<T>& feet, EntityId id, const MatchBody<T>& other) {
    constexpr double brushing = 0.05;    // m of height that do not count
    constexpr double parting_speed = 2;  // m/s, of each of two that are in one another
    const Vec3<T> apart = feet - other.position;
    const Real<T> wanted = request_.radius + other.radius;
    const Real<T> within = wanted + 2 * length(flat(request_.displacement)) + brushing;
    if (other.radius <= 0 || dot(flat(apart), flat(apart)) > within * within ||
        apart.z > other.height - brushing || -apart.z > 2 * request_.half_height - brushing) {
      return;
    }
    const Real<T> away = length(flat(apart));
    const Vec3<T> normal =
        away > 1e-4 ? flat(apart) / away
                    : normalize_or(way_of(request_.filter.skip) - way_of(id), Vec3<T>::right());
    const Real<T> gap = away - wanted;
    if (gap < -4 * request_.skin) parting_ += normal * minimum(-gap / 2, parting_speed * dt_);
    (void)walls_.push_back({id, normal, maximum(gap, 0) / 2});
  }

  MoveResult<T> move_mover() {
    MoveRequest<T> request = request_;
    if (dot(parting_, parting_) > 0) {
      request.displacement += clamp_length(parting_, 4 * dt_);
      // In a heap, the walls of those on every side would hold it still.
      for (Wall& wall : walls_) wall.room += maximum(-dot(parting_, wall.normal), 0);
    }
    return move_capsule(request, *this);
  }

  SceneHit<T> sweep(const Sweep<T>& query) {
    SceneHit<T> first = world_.sweep(query);
    if (query.radius <= 0 || first.started_inside) return first;
    for (const Wall& wall : walls_) {
      const Real<T> closing = -dot(query.to - query.from, wall.normal);
      const Real<T> room = maximum(wall.room + dot(query.from - request_.position, wall.normal), 0);
      if (closing <= 1e-6 || room >= closing * (first.hit ? first.fraction : Real<T>(1))) continue;
      const Real<T> fraction = room / closing;
      const Vec3<T> point = lerp(query.from, query.to, fraction) - wall.normal * query.radius;
      first = {true, false, fraction, 0, point, wall.normal, wall.id, query.filter.layers};
    }
    return first;
  }

 private:
  struct Wall {
    EntityId id;
    Vec3<T> normal;
    Real<T> room;
  };

  /// A way of its own for each body, so that those on one spot part. The step is the golden angle.
  static Vec3<T> way_of(EntityId id) {
    return direction_of(Real<T>(2.39996) * static_cast<int>(body_number(id) % 1024), 0);
  }

  World& world_;
  const MoveRequest<T>& request_;
  Real<T> dt_;
  BoundedArray<Wall, 16> walls_;  ///< only a heap has more neighbours
  Vec3<T> parting_{};
};

}  // namespace aimstep::detail
