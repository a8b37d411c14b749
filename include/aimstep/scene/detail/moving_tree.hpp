// A tree of boxes that change, in fixed storage. It is always full from the left, so a change
// refits one path, and now and then the leaves are sorted by place again.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "aimstep/scene/detail/walk_tree.hpp"

namespace aimstep::detail {

constexpr std::size_t nodes_over(std::size_t children) {
  return (children + 3) / 4;
}

constexpr std::size_t tree_size(std::size_t leaves) {
  return nodes_over(leaves) + (leaves > 4 ? tree_size(nodes_over(leaves)) : 0);
}

struct MovingBounds {
  Bounds bounds{};
  Real<float> speed = 0;  ///< the most of any point in it
};

template <std::size_t Capacity>
class MovingTree {
  static_assert(Capacity >= 1 && Capacity <= 16384, "the capacity is 1 to 16,384");

 public:
  /// `item` is one that it has, or the next.
  void set(std::size_t item, const MovingBounds& box) {
    const bool added = item == size_;
    if (added) slots_[item] = static_cast<std::uint16_t>(size_++);
    refit(slots_[item], box, leaf_of(item));
    // Sorting costs about as much as changing each box a few times.
    changes_ += added ? 128 : 1;
    if (changes_ > 16 * size_) sort();
  }

  /// The items from `item` on have moved up by one, and `set` must now give that one its box.
  void insert(std::size_t item) {
    std::copy_backward(&slots_[item], slots_.data() + size_, slots_.data() + size_ + 1);
    slots_[item] = static_cast<std::uint16_t>(size_++);
    renumber_from(item);
  }

  /// The later items move down by one. The last leaf takes the place of this one's.
  void erase(std::size_t item) {
    const std::size_t last = --size_;
    const std::size_t moved = TreeLeaf::of(nodes_[last / 4].children[last % 4]).first;
    refit(slots_[item], box_at(last), leaf_of(moved));
    slots_[moved] = slots_[item];
    refit(last, {}, TreeLeaf{0, 0}.child());
    std::copy(&slots_[item] + 1, slots_.data() + size_ + 1, &slots_[item]);
    renumber_from(item);
  }

  Real<float> top_speed() const { return fastest(speeds_.back()); }

  /// Calls `visit(item)` for each that the box may meet.
  template <class Visit>
  void for_each_near(const BoxSweep& box, const SceneReal& limit, Visit&& visit) const {
    std::size_t root = 0;
    std::size_t width = nodes_over(Capacity);
    for (std::size_t held = 4; held < size_; held *= 4) {
      root += width;
      width = nodes_over(width);
    }
    walk_tree(nodes_.data(), static_cast<std::uint32_t>(root), box, limit,
              [&](TreeLeaf leaf) { visit(leaf.first); });
  }

 private:
  static std::uint32_t leaf_of(std::size_t item) {
    return TreeLeaf{static_cast<std::uint32_t>(item), 1}.child();
  }

  static Real<float> fastest(const FourFloats& speeds) {
    return maximum(maximum(speeds[0], speeds[1]), maximum(speeds[2], speeds[3]));
  }

  MovingBounds box_at(std::size_t slot) const {
    return {nodes_[slot / 4].bounds_of(slot % 4), speeds_[slot / 4][slot % 4]};
  }

  void renumber_from(std::size_t item) {
    for (; item < size_; ++item)
      nodes_[slots_[item] / 4].children[slots_[item] % 4] = leaf_of(item);
  }

  /// Nodes are stored level by level, from the one that holds the leaves.
  void refit(std::size_t slot, MovingBounds box, std::uint32_t child) {
    std::size_t level = 0;
    for (std::size_t width = nodes_over(Capacity);; width = nodes_over(width)) {
      const std::size_t node = level + slot / 4;
      nodes_[node].set(slot % 4, box.bounds, child);
      speeds_[node][slot % 4] = box.speed;
      if (width == 1) return;
      box = {nodes_[node].bounds(), fastest(speeds_[node])};
      child = static_cast<std::uint32_t>(node);
      slot /= 4;
      level += width;
    }
  }

  void sort() {
    changes_ = 0;
    std::array<std::uint16_t, Capacity> order;
    for (std::size_t i = 0; i < size_; ++i) order[i] = static_cast<std::uint16_t>(i);
    sort_items(order.data(), size_);
    for (std::size_t slot = 0; slot < size_; ++slot) {
      const std::size_t item = order[slot];
      const std::size_t from = slots_[item];
      if (from == slot) continue;
      const std::size_t displaced = TreeLeaf::of(nodes_[slot / 4].children[slot % 4]).first;
      const MovingBounds box = box_at(from);
      refit(from, box_at(slot), leaf_of(displaced));
      refit(slot, box, leaf_of(item));
      std::swap(slots_[item], slots_[displaced]);
    }
  }

  /// Parts them along their longest axis at a power of two, where the nodes part too.
  void sort_items(std::uint16_t* items, std::size_t count) const {
    if (count <= 4) return;
    Bounds all;
    for (std::size_t i = 0; i < count; ++i) all.include(box_at(slots_[items[i]]).bounds);
    const std::size_t axis = all.longest_axis();
    const auto place = [&](std::uint16_t item) {
      const TreeNode& node = nodes_[slots_[item] / 4];
      return node.faces[axis][slots_[item] % 4] + node.faces[axis + 3][slots_[item] % 4];
    };
    std::size_t half = 4;
    while (2 * half < count) half *= 2;
    std::nth_element(items, items + half, items + count,
                     [&](std::uint16_t a, std::uint16_t b) { return place(a) < place(b); });
    sort_items(items, half);
    sort_items(items + half, count - half);
  }

  std::array<TreeNode, tree_size(Capacity)> nodes_{};
  std::array<FourFloats, tree_size(Capacity)> speeds_{};
  std::array<std::uint16_t, Capacity> slots_{};  ///< of each item's leaf
  std::size_t size_ = 0;
  std::size_t changes_ = 0;  ///< since the last sort
};

}  // namespace aimstep::detail
