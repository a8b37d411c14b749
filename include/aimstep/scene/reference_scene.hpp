// A small deterministic world for examples and tests. Every query looks at every shape.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "aimstep/core/angles.hpp"
#include "aimstep/core/bounded_array.hpp"
#include "aimstep/core/time.hpp"
#include "aimstep/scene/detail/geometry.hpp"
#include "aimstep/scene/detail/moving_sweep.hpp"
#include "aimstep/scene/query.hpp"
#include "aimstep/scene/shape.hpp"

namespace aimstep {

/// It is state like any other: it can be copied, hashed, saved and given to `shift_origin`.
///
/// Each `add_` returns the new shape's id; ids count from 1 and are never used again. It returns
/// `no_entity` and adds nothing when the scene is full, a number is not finite or is beyond
/// `largest_size`, a size is not above 0, a normal is zero, or `layers` is 0.
template <class T = float, std::size_t Capacity = 64>
class ReferenceScene {
 public:
  /// Everything behind the plane is solid. The normal may have any length.
  EntityId add_plane(const Vec3<T>& point, const Vec3<T>& normal,
                     std::uint32_t layers = layer::environment, EntityId root = no_entity) {
    return add({ShapeKind::plane, no_entity, root, layers, point, {}, normalize_or(normal, {})});
  }

  EntityId add_box(const Vec3<T>& center, const Vec3<T>& half_size, Real<T> yaw = 0,
                   std::uint32_t layers = layer::environment, EntityId root = no_entity) {
    return add({ShapeKind::box, no_entity, root, layers, center, half_size, direction_of(yaw, 0)});
  }

  /// Refuses to compile a layer mask that is given in the yaw's place.
  template <class Layers, std::enable_if_t<std::is_same_v<Layers, std::uint32_t>, int> = 0>
  EntityId add_box(const Vec3<T>&, const Vec3<T>&, Layers, EntityId = no_entity) = delete;

  /// That box, cut by a slope from its bottom to its top that rises toward `yaw` (0 is +Y).
  EntityId add_ramp(const Vec3<T>& center, const Vec3<T>& half_size, Real<T> yaw = 0,
                    std::uint32_t layers = layer::environment, EntityId root = no_entity) {
    return add({ShapeKind::ramp, no_entity, root, layers, center, half_size, direction_of(yaw, 0)});
  }

  /// `center` is where it is at the scene's present time.
  EntityId add_sphere(const Vec3<T>& center, Real<T> radius, const Vec3<T>& velocity = {},
                      std::uint32_t layers = layer::target, EntityId root = no_entity) {
    return add({ShapeKind::sphere,
                no_entity,
                root,
                layers,
                center,
                {radius, radius, radius},
                Vec3<T>::forward(),
                velocity});
  }

  /// False if there is no such shape.
  bool remove(EntityId id) {
    const SceneShape<T>* shape = find(id);
    if (shape == nullptr) return false;
    const auto index = static_cast<std::size_t>(shape - shapes_.begin());
    shapes_.erase(index);
    starts_.erase(index);
    return true;
  }

  /// Puts the moving spheres where they are at the start of `tick`, which may be an earlier one.
  /// False, and nothing moves, if the tick is not valid.
  bool set_time(Tick tick) {
    if (!is_valid(tick)) return false;
    time_ = tick;
    for (std::size_t i = 0; i < shapes_.size(); ++i) {
      SceneShape<T>& shape = shapes_[i];
      if (dot(shape.velocity, shape.velocity) == 0) continue;
      starts_[i] += detail::scene_cast<double>(shift_);
      shape.center = detail::scene_cast<T>(starts_[i] + travelled(shape));
    }
    shift_ = {};
    return true;
  }

  /// For a change of tick rate: from here on the same tick count has the spheres where they are
  /// now, so none jumps. False, and nothing changes, if the rate is not valid.
  bool set_rate(std::int32_t rate) {
    if (!is_valid({time_.index, rate})) return false;
    for (std::size_t i = 0; i < shapes_.size(); ++i) starts_[i] += travelled(shapes_[i]);
    time_.rate = rate;
    for (std::size_t i = 0; i < shapes_.size(); ++i) starts_[i] -= travelled(shapes_[i]);
    return true;
  }

  Tick time() const { return time_; }

  /// In order of id.
  const BoundedArray<SceneShape<T>, Capacity>& shapes() const { return shapes_; }

  /// Null if there is no such shape.
  const SceneShape<T>* find(EntityId id) const {
    for (const SceneShape<T>& shape : shapes_) {
      if (shape.id == id) return &shape;
    }
    return nullptr;
  }

  /// A shape that only touches a collider is not inside it, and hits it only by moving into it.
  /// A query with a number that is not finite misses.
  SceneHit<T> sweep(Sweep<T> query) const {
    if (!admit(query)) return {};
    const detail::SweptShape swept(query);
    SceneHit<T> first;
    Real<double> limit = 1;
    for (const SceneShape<T>& shape : shapes_) {
      if (!passes_filter(query.filter, shape.id, shape.root, shape.layers)) continue;
      detail::ShapeContact contact = contact_with(shape, shape.center, swept, limit);
      if (!contact.hit && query.from_ago > 0) contact = head_on(shape, query, swept, limit);
      const bool earlier = !first.hit || contact.fraction < limit - detail::closed_gap;
      if (!contact.hit || !(contact.depth > 0 || earlier)) continue;
      limit = contact.fraction;
      first = detail::scene_hit_of<T>(contact, shape.id, shape.layers);
      first.root = shape.root;
      first.velocity = shape.velocity;
      if (first.started_inside) break;
    }
    return first;
  }

  template <class Visitor>
  void overlap(Overlap<T> query, Visitor&& visit) const {
    if (!admit(query)) return;
    for (const SceneShape<T>& shape : shapes_) {
      if (!passes_filter(query.filter, shape.id, shape.root, shape.layers)) continue;
      const detail::SceneVector point =
          detail::scene_cast<double>(query.center) - detail::scene_cast<double>(shape.center);
      const Real<double> away = detail::StretchedShape(shape, 0).separation(point).distance;
      if (away <= real_cast<double>(query.radius)) {
        visit(Collider<T>{shape.id, shape.root, shape.center});
      }
    }
  }

  Location<T> locate(EntityId id) const {
    const SceneShape<T>* shape = find(id);
    return shape != nullptr ? Location<T>{true, shape->center} : Location<T>{};
  }

  template <class F>
  static constexpr void fields(F&& f) {
    using S = ReferenceScene;
    f("shapes", &S::shapes_);
    f("starts", &S::starts_, {"m"});
    f("shift", &S::shift_, world_position);
    f("time", &S::time_);
    f("last_id", &S::last_id_);
  }

 private:
  /// With the shape at `place`.
  template <class Precision>
  static detail::ShapeContact contact_with(const SceneShape<T>& shape, const Vec3<Precision>& place,
                                           const detail::SweptShape& swept, Real<double> limit) {
    const detail::SceneVector center = detail::scene_cast<double>(place);
    if (detail::is_out_of_reach(shape, swept.from - center, swept)) return {};
    return detail::sweep_solid_at(detail::StretchedShape(shape, swept.stretch), center, swept,
                                  limit);
  }

  /// A sphere that was ahead of a shot, and has jumped behind it, is met as it moved.
  static detail::ShapeContact head_on(const SceneShape<T>& shape, const Sweep<T>& query,
                                      const detail::SweptShape& swept, Real<double> limit) {
    const detail::Motion motion{detail::scene_cast<double>(shape.center),
                                detail::scene_cast<double>(shape.velocity)};
    const Real<double> from_ago = real_cast<double>(query.from_ago);
    const auto was_ahead = [&](Real<double> ago) {
      return dot(motion.position_at(ago) - swept.from, swept.travel) > 0;
    };
    if (was_ahead(0) || !was_ahead(from_ago)) return {};
    const Real<double> to_ago = real_cast<double>(query.to_ago);
    return detail::contact_in_motion(
        motion, swept, from_ago, to_ago, [&](const detail::SweptShape& piece) {
          return contact_with(shape, motion.position_at(to_ago), piece, limit);
        });
  }

  static bool is_solid(const SceneShape<T>& shape) {
    if (shape.kind == ShapeKind::plane) return length(shape.direction) > 0.5;
    return shape.half_size.x > 0 && shape.half_size.y > 0 && shape.half_size.z > 0;
  }

  EntityId add(SceneShape<T> shape) {
    shape.id = last_id_ + 1;
    if (shape.root == no_entity) shape.root = shape.id;
    const bool usable = admit(shape) && is_solid(shape) && shape.layers != 0;
    if (!usable || shape.id == no_entity || !shapes_.push_back(shape)) return no_entity;
    (void)starts_.push_back(detail::scene_cast<double>(shape.center) - travelled(shape) -
                            detail::scene_cast<double>(shift_));
    last_id_ = shape.id;
    return shape.id;
  }

  detail::SceneVector travelled(const SceneShape<T>& shape) const {
    return detail::scene_cast<double>(shape.velocity) * seconds_of<double>(time_.index, time_.rate);
  }

  BoundedArray<SceneShape<T>, Capacity> shapes_;
  /// Where each moving shape was at tick 0. In double, since that may be thousands of km away.
  BoundedArray<detail::SceneVector, Capacity> starts_;
  Vec3<T> shift_{};  ///< what `shift_origin` has done that `starts_` has yet to follow
  Tick time_{};
  EntityId last_id_ = no_entity;
};

}  // namespace aimstep
