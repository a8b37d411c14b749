// Doors, lifts, decks and hitboxes: colliders that are placed anew on any tick.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "aimstep/core/bounded_array.hpp"
#include "aimstep/scene/detail/moving_tree.hpp"
#include "aimstep/scene/detail/placed_shape.hpp"

namespace aimstep {

class Level;  // level.hpp is slow to compile, and a match may be played without one

/// Its velocity and spin say how it came to be where it is, over the tick that is being stepped.
template <class T = float>
struct MovingCollider {
  LevelShape<T> shape{};
  ColliderLabel label{};
  Vec3<T> velocity{};  ///< of the shape's position
  Vec3<T> spin{};      ///< about it: the axis in the world, times counter-clockwise rad/s
  Vec3<T> own_low{};   ///< the bounds of a mesh or a height field, in its own frame
  Vec3<T> own_high{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = MovingCollider;
    f("shape", &S::shape);
    f("label", &S::label);
    f("velocity", &S::velocity, {"m/s"});
    f("spin", &S::spin, {"rad/s"});
    f("own_low", &S::own_low, {""});
    f("own_high", &S::own_high, {""});
  }
};

namespace detail {

template <class T>
Bounds own_bounds(const MovingCollider<T>& collider) {
  return {Bounds::of(scene_cast<float>(collider.own_low)).low,
          Bounds::of(scene_cast<float>(collider.own_high)).low};
}

/// How far from `position` anything in the bounds is, at most.
inline SceneReal reach_of(const Bounds& bounds, const SceneVector& position) {
  return length(abs_parts(bounds.center() - position) + bounds.half_size());
}

/// The spin that makes this turn in one second, the short way round.
template <class T>
Vec3<T> spin_of(const Quat<T>& turn) {
  const Real<T> sine = length(turn.vector());
  if (sine <= negligible_length) return {};
  return turn.vector() * (copy_sign(2, turn.w) * atan2(sine, abs(turn.w)) / sine);
}

}  // namespace detail

/// Plain state, which never allocates: it can be copied, hashed, saved and given to `shift_origin`.
/// Its tree is no part of a hash or a snapshot, and no answer depends on it.
///
/// Each change returns false and changes nothing if there is no such id, or if a number is not
/// finite or is beyond `largest_size`.
template <class T = float, std::size_t Capacity = 64>
class MovingColliders {
 public:
  using Item = MovingCollider<T>;

  /// A box, a sphere or a capsule, at rest. Its id must be one that neither these colliders nor the
  /// level have. Also false if it is full, the id or the layers are 0, or `validate(shape)` fails.
  [[nodiscard]] bool add(const LevelShape<T>& shape, const ColliderLabel& label) {
    return shape.is_solid() && insert({shape, label});
  }

  /// Any shape, with the meshes and height fields of the level that it will be asked with.
  [[nodiscard]] bool add(const LevelShape<T>& shape, const ColliderLabel& label,
                         const std::conditional_t<true, Level, T>& level) {
    if (shape.is_solid()) return add(shape, label);
    const detail::Bounds own = content_of(level).surfaces.bounds_of(shape.kind, shape.index);
    const auto corner = [](const detail::FourFloats& four) {
      return detail::scene_cast<T>(Vec3<float>{four[0], four[1], four[2]});
    };
    return !own.empty() && insert({shape, label, {}, {}, corner(own.low), corner(own.high)});
  }

  bool remove(EntityId id) {
    const Item* item = find(id);
    if (item == nullptr) return false;
    tree_.erase(index_of(item));
    items_.erase(index_of(item));
    return true;
  }

  /// Puts it somewhere, and states how it is moving. With no velocity that is a jump, or a stop.
  bool place(EntityId id, const Transform<T>& pose, const Vec3<T>& velocity = {},
             const Vec3<T>& spin = {}) {
    const Item* item = find(id);
    if (item == nullptr) return false;
    Item placed = *item;
    placed.shape.position = pose.position;
    placed.shape.rotation = pose.rotation;
    placed.velocity = velocity;
    placed.spin = spin;
    if (!is_usable(placed)) return false;
    store(index_of(item), placed);
    return true;
  }

  /// Takes it there from where it was, in `dt` seconds, which must be above 0. Its velocity and
  /// spin stay until it is next placed or moved, so move it on the tick when it stops too.
  bool move(EntityId id, Transform<T> pose, RealArg<T> dt) {
    const Item* item = find(id);
    if (item == nullptr || !admit(pose, dt) || dt <= 0) return false;
    return place(id, pose, (pose.position - item->shape.position) / dt,
                 detail::spin_of(pose.rotation * inverse(item->shape.rotation)) / dt);
  }

  /// Null if there is no such collider.
  const Item* find(EntityId id) const {
    const Item* item = first_from(id);
    return item != end() && item->label.id == id ? item : nullptr;
  }

  /// In order of id.
  const Item* begin() const { return items_.begin(); }
  const Item* end() const { return items_.end(); }
  std::size_t size() const { return items_.size(); }
  bool empty() const { return items_.empty(); }
  static constexpr std::size_t capacity() { return Capacity; }

  // What hashes and snapshots use. `set` can also change a size or a label, but not the ids' order.

  const Item& get(std::size_t index) const { return items_[index]; }

  /// No query sees an item that `add` would refuse.
  void set(std::size_t index, const Item& item) {
    if (Item admitted = item; is_usable(admitted)) return store(index, admitted);
    items_[index] = item;
    tree_.set(index, {});
  }

  void resize(std::size_t count) {
    for (std::size_t i = size(); i > count; --i) tree_.erase(i - 1);
    const std::size_t before = size();
    items_.resize(count);
    for (std::size_t i = before; i < size(); ++i) tree_.set(i, {});
  }

 private:
  friend const detail::MovingTree<Capacity>& tree_of(const MovingColliders& moving) {
    return moving.tree_;
  }

  static bool is_usable(Item& item) {
    return admit(item) && !item.shape.broken_rule() && item.label.id != no_entity &&
           item.label.layers != 0;
  }

  std::size_t index_of(const Item* item) const { return static_cast<std::size_t>(item - begin()); }

  const Item* first_from(EntityId id) const {
    return std::partition_point(begin(), end(), [&](const Item& i) { return i.label.id < id; });
  }

  bool insert(Item item) {
    if (item.label.root == no_entity) item.label.root = item.label.id;
    if (!is_usable(item) || find(item.label.id) != nullptr) return false;
    const std::size_t index = index_of(first_from(item.label.id));
    if (!items_.push_back(item)) return false;
    if (index + 1 < size()) {
      std::copy_backward(items_.begin() + index, items_.end() - 1, items_.end());
      tree_.insert(index);
    }
    store(index, item);
    return true;
  }

  void store(std::size_t index, const Item& item) {
    using detail::scene_cast;
    items_[index] = item;
    const detail::PlacedShape placed(detail::in_double(item.shape), item.label);
    const detail::Bounds bounds = placed.bounds(detail::own_bounds(item));
    if (bounds.empty()) return tree_.set(index, {});
    const Real<double> speed =
        length(scene_cast<double>(item.velocity)) +
        length(scene_cast<double>(item.spin)) * detail::reach_of(bounds, placed.shape.position);
    tree_.set(index, {bounds, real_cast<float>(speed)});
  }

  BoundedArray<Item, Capacity> items_;
  detail::MovingTree<Capacity> tree_;
};

}  // namespace aimstep
