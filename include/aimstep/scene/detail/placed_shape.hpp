// A collider as queries use it: in double, with its rotation as axes.
#pragma once

#include <cstdint>

#include "aimstep/scene/detail/solids.hpp"
#include "aimstep/scene/detail/walk_tree.hpp"
#include "aimstep/scene/level_shape.hpp"

namespace aimstep::detail {

struct PlacedShape {
  PlacedShape(const LevelShape<double>& given, const ColliderLabel& name)
      : shape(given), label(name), axes(Axes::of(given.rotation)) {
    if (label.root == no_entity) label.root = label.id;
    as_given = same_bits(shape, LevelShape<double>::mesh(shape.index));
  }

  LevelShape<double> shape;
  ColliderLabel label;
  Axes axes;
  bool as_given = false;  ///< a mesh that is not moved, turned or scaled

  bool is_seen_by(const QueryFilter& filter) const {
    return passes_filter(filter, label.id, label.root, label.layers);
  }

  /// Of a mesh or a height field.
  SceneVector to_world(const SceneVector& vertex) const {
    return shape.position + axes.to_world(times_parts(vertex, shape.size));
  }

  /// In the order that keeps the front, under a mirror too.
  AIMSTEP_INLINE Corners corners_from(const SceneVector& origin, const Vec3<float>& a,
                                      const Vec3<float>& b, const Vec3<float>& c) const {
    const Corners own{scene_cast<double>(a), scene_cast<double>(b), scene_cast<double>(c)};
    if (as_given) return {own[0] - origin, own[1] - origin, own[2] - origin};
    const bool mirrored = shape.size.x * shape.size.y * shape.size.z < 0;
    return {to_world(own[0]) - origin, to_world(own[mirrored ? 2 : 1]) - origin,
            to_world(own[mirrored ? 1 : 2]) - origin};
  }

  /// A box in the frame of a mesh or a height field that holds the world's all along its way.
  BoxSweep to_local(const BoxSweep& box) const {
    const SceneVector shrink{1 / shape.size.x, 1 / shape.size.y, 1 / shape.size.z};
    return {times_parts(axes.to_local(box.from - shape.position), shrink),
            times_parts(axes.to_local(box.travel), shrink),
            times_parts(axes.for_sizes().to_local(box.half_size), abs_parts(shrink))};
  }

  /// `own` are the bounds of its mesh or height field. A solid needs none.
  SceneVector center(const Bounds& own) const {
    return shape.is_solid() || own.empty() ? shape.position : to_world(own.center());
  }

  Bounds bounds(const Bounds& own) const {
    const SceneVector& size = shape.size;
    SceneVector half_size{size.x, size.x, size.x};
    if (shape.kind == LevelShapeKind::box) {
      half_size = axes.for_sizes().to_world(size);
    } else if (shape.is_solid()) {
      half_size += abs_parts(axes.z * half_length());
    } else if (own.empty()) {
      return {};
    } else {
      half_size = axes.for_sizes().to_world(times_parts(own.half_size(), abs_parts(size)));
    }
    return Bounds::around(center(own), half_size);
  }

  /// Calls `use` with the solid, stretched by half of a query's axis.
  template <class Use>
  auto as_solid(SceneReal stretch, Use&& use) const {
    if (shape.kind == LevelShapeKind::box) return use(StretchedBox(axes, shape.size, stretch));
    return use(StretchedCapsule(axes, shape.size.x, half_length(), stretch));
  }

 private:
  SceneReal half_length() const {
    return shape.kind == LevelShapeKind::capsule ? shape.size.z - shape.size.x : SceneReal(0);
  }
};

}  // namespace aimstep::detail
