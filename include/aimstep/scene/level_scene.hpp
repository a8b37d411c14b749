// A scene of real geometry, whose answers have the same bits on every platform: a level, and
// whatever moves in it. Queries only; it allocates nothing.
#pragma once

#include <algorithm>
#include <bitset>
#include <cstddef>
#include <cstdint>

#include "aimstep/scene/detail/level_query.hpp"
#include "aimstep/scene/detail/moving_sweep.hpp"
#include "aimstep/scene/level.hpp"
#include "aimstep/scene/moving_colliders.hpp"

namespace aimstep {

namespace detail {

inline void sweep_level(const LevelContent& level, const SweptShape& swept,
                        const QueryFilter& filter, FirstContact& first) {
  level.for_each_near(BoxSweep::of(swept), first.limit, [&](const PlacedShape& placed) {
    if (placed.is_seen_by(filter)) sweep_shape(level.surfaces, placed, swept, first);
  });
}

template <class T>
Motion motion_of(const MovingCollider<T>& collider) {
  return {scene_cast<double>(collider.shape.position), scene_cast<double>(collider.velocity),
          scene_cast<double>(collider.spin)};
}

AIMSTEP_NOINLINE inline void sweep_in_motion(const LevelSurfaces& surfaces, LevelCollider collider,
                                             const Motion& motion, const SweptShape& swept,
                                             SceneReal from_ago, SceneReal to_ago,
                                             FirstContact& first) {
  collider.shape.position = motion.position_at(to_ago);
  collider.shape.rotation = motion.turn_in(-to_ago) * collider.shape.rotation;
  const PlacedShape placed(collider.shape, collider.label);
  const ShapeContact contact =
      contact_in_motion(motion, swept, from_ago, to_ago, [&](const SweptShape& piece) {
        FirstContact on_piece(piece.travel);
        sweep_shape(surfaces, placed, piece, on_piece);
        collider.label = on_piece.label;
        return on_piece.contact;
      });
  if (contact.hit) first.offer(contact, collider.label);
}

}  // namespace detail

/// A view of a level and its moving colliders, which must outlive it. Any number of threads may ask
/// it while nothing is being moved. A query with a number that is not finite misses.
template <class T = float, std::size_t Capacity = 64>
class LevelScene {
 public:
  explicit LevelScene(const Level& level) : level_(&content_of(level)) {}
  LevelScene(const Level& level, const MovingColliders<T, Capacity>& moving)
      : level_(&content_of(level)), moving_(&moving) {}

  explicit LevelScene(const Level&&) = delete;
  LevelScene(const Level&&, const MovingColliders<T, Capacity>&) = delete;
  LevelScene(const Level&, const MovingColliders<T, Capacity>&&) = delete;

  /// Where the level's own origin is. `shift_origin` on the scene changes it.
  Vec3<double> level_position{};

  AIMSTEP_FLATTEN AIMSTEP_NOINLINE SceneHit<T> sweep(Sweep<T> query) const {
    if (!admit(query)) return {};
    detail::SweptShape in_level(query);
    in_level.from -= level_position;
    detail::FirstContact first(in_level.travel);
    detail::sweep_level(*level_, in_level, query.filter, first);
    first.contact.point += level_position;
    const Moving* moved = has_moving() ? sweep_moving(query, first) : nullptr;
    if (!first.contact.hit) return {};

    SceneHit<T> hit = detail::scene_hit_of<T>(first.contact, first.label.id, first.label.layers);
    hit.root = first.label.root;
    hit.surface = first.label.surface;
    hit.fixed = moved == nullptr;
    if (moved != nullptr) {
      hit.velocity = detail::scene_cast<T>(detail::motion_of(*moved).velocity_at(
          first.contact.point, real_cast<double>(query.to_ago)));
      hit.spin = moved->spin;
    }
    return hit;
  }

  /// The order is the same on every platform. The centre of a mesh is that of its own bounds.
  template <class Visitor>
  void overlap(Overlap<T> query, Visitor&& visit) const {
    if (!admit(query)) return;
    const Real<double> radius = maximum(real_cast<double>(query.radius), 0);
    const Real<double> whole = 1;
    const Vec3<double> center = detail::scene_cast<double>(query.center);
    const Vec3<double> in_level = center - level_position;
    const auto touches = [&](const detail::PlacedShape& placed, const Vec3<double>& point) {
      return placed.is_seen_by(query.filter) &&
             detail::touches(level_->surfaces, placed, point, radius);
    };
    level_->for_each_near(detail::BoxSweep::around(in_level, radius), whole,
                          [&](const detail::PlacedShape& placed) {
                            if (touches(placed, in_level)) visit(collider_of(placed));
                          });
    if (!has_moving()) return;
    std::bitset<Capacity> found;
    tree_of(*moving_).for_each_near(
        detail::BoxSweep::around(center, radius), whole,
        [&](std::size_t index) { found[index] = touches(place(moving_->get(index)), center); });
    for (std::size_t index = 0; index < moving_->size(); ++index) {
      if (found[index]) visit(collider_of(moving_->get(index)));
    }
  }

  Location<T> locate(EntityId id) const {
    const Moving* moved = has_moving() && id != no_entity ? moving_->find(id) : nullptr;
    if (moved != nullptr) return {true, collider_of(*moved).center};
    const auto& all = level_->colliders;
    const auto placed = std::partition_point(
        all.begin(), all.end(), [&](const detail::PlacedShape& p) { return p.label.id < id; });
    if (placed == all.end() || placed->label.id != id) return {};
    return {true, collider_of(*placed).center};
  }

  template <class F>
  static constexpr void fields(F&& f) {
    f("level_position", &LevelScene::level_position, world_position);
  }

 private:
  using Moving = MovingCollider<T>;

  bool has_moving() const { return moving_ != nullptr && !moving_->empty(); }

  static detail::PlacedShape place(const Moving& collider) {
    return {detail::in_double(collider.shape), collider.label};
  }

  Collider<T> collider_of(const detail::PlacedShape& placed) const {
    const Vec3<double> center = placed.center(level_->own_bounds(placed)) + level_position;
    return {placed.label.id, placed.label.root, detail::scene_cast<T>(center)};
  }

  static Collider<T> collider_of(const Moving& collider) {
    const detail::PlacedShape placed = place(collider);
    const Vec3<double> center = placed.center(detail::own_bounds(collider));
    return {placed.label.id, placed.label.root, detail::scene_cast<T>(center)};
  }

  /// Returns the one that wins, if any does.
  AIMSTEP_NOINLINE const Moving* sweep_moving(const Sweep<T>& query,
                                              detail::FirstContact& first) const {
    const detail::SweptShape swept(query);
    const Real<double> from_ago = real_cast<double>(query.from_ago);
    const Real<double> to_ago = real_cast<double>(query.to_ago);
    const Real<double> longest_ago = maximum(abs(from_ago), abs(to_ago));
    const Real<double> whole = 1;
    detail::BoxSweep box = detail::BoxSweep::of(swept);
    if (longest_ago > 0) {
      const Real<double> moved = real_cast<double>(tree_of(*moving_).top_speed()) * longest_ago;
      const Real<double> more = minimum(moved + detail::bent_path_tolerance, largest_size);
      box = box.grown(more);
    }
    const Moving* winner = nullptr;
    const auto meet = [&](std::size_t index) {
      const Moving& collider = moving_->get(index);
      const ColliderLabel& label = collider.label;
      if (!passes_filter(query.filter, label.id, label.root, label.layers)) return;
      const detail::Motion motion = detail::motion_of(collider);
      const std::uint32_t wins = first.wins;
      if (longest_ago > 0 && !motion.is_still()) {
        detail::sweep_in_motion(level_->surfaces, {detail::in_double(collider.shape), label},
                                motion, swept, from_ago, to_ago, first);
      } else {
        detail::sweep_shape(level_->surfaces, place(collider), swept, first);
      }
      if (first.wins != wins) winner = &collider;
    };
    // A bent path is only near its pieces, so there a nearer hit must not cull any.
    tree_of(*moving_).for_each_near(box, longest_ago > 0 ? whole : first.limit, meet);
    return winner;
  }

  const detail::LevelContent* level_;
  const MovingColliders<T, Capacity>* moving_ = nullptr;
};

}  // namespace aimstep
