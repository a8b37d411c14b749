// Builds a static tree from the top down, by the surface area heuristic over bins.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "aimstep/scene/detail/box_tree.hpp"

namespace aimstep::detail {

struct TreeItem {
  Bounds bounds;
  std::uint32_t index = 0;
};

class TreeBuilder {
 public:
  /// Puts the items in the order of the leaves. The root is the first node.
  static std::vector<TreeNode> build(std::vector<TreeItem>& items, std::uint32_t leaf_size) {
    TreeBuilder builder(items, leaf_size);
    builder.add_node(builder.span_of(0, static_cast<std::uint32_t>(items.size())), 1);
    builder.nodes_.shrink_to_fit();
    return std::move(builder.nodes_);
  }

  /// For leaves of one item, which then name it by its own index.
  static std::vector<TreeNode> build_by_index(std::vector<TreeItem> items) {
    std::vector<TreeNode> nodes = build(items, 1);
    for (TreeNode& node : nodes) {
      for (std::uint32_t& child : node.children) {
        const TreeLeaf leaf = TreeLeaf::of(child);
        if (!TreeLeaf::is(child) || leaf.count == 0) continue;
        child = TreeLeaf{items[leaf.first].index, 1}.child();
      }
    }
    return nodes;
  }

 private:
  static constexpr std::size_t most_bins = 16;
  /// From this depth on spans are halved as they lie, which ends any level within `deepest_tree`.
  static constexpr std::size_t halving_depth = deepest_tree - 24;

  struct Span {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    Bounds bounds{};

    void include(const Span& other) {
      count += other.count;
      bounds.include(other.bounds);
    }

    Real<double> area() const {
      const auto side = [&](std::size_t axis) {
        return converted<double>(bounds.high[axis] - bounds.low[axis]);
      };
      return side(0) * (side(1) + side(2)) + side(1) * side(2);
    }
    Real<double> cost() const { return area() * count; }
  };

  /// Equal slices of the range of the items' centres along one axis.
  struct Slicing {
    std::size_t axis = 0;
    Real<float> start = 0;
    Real<float> per_length = 0;

    std::size_t bin_of(const TreeItem& item) const {
      return static_cast<std::size_t>(
          to_integer((item.bounds.place_along(axis) - start) * per_length));
    }
  };

  struct Cut {
    Slicing slicing{};
    std::size_t bin = 0;  ///< the first on the far side; 0 if no cut parts the items
    Span before{};
    Span after{};
    Real<double> cost = 0;
  };

  TreeBuilder(std::vector<TreeItem>& items, std::uint32_t leaf_size)
      : items_(items), leaf_size_(leaf_size) {}

  Span span_of(std::uint32_t first, std::uint32_t count) const {
    Span span{first, count};
    for (std::uint32_t i = first; i < first + count; ++i) span.bounds.include(items_[i].bounds);
    return span;
  }

  std::uint32_t add_node(const Span& whole, std::size_t depth) {
    std::array<Span, 4> parts{whole};
    for (std::size_t used = 1; used < parts.size(); ++used) {
      Span& next =
          *std::max_element(parts.data(), parts.data() + used,
                            [&](const Span& a, const Span& b) { return is_less_urgent(a, b); });
      if (next.count < 2) break;
      parts[used] = split(next, depth);
    }
    const auto index = static_cast<std::uint32_t>(nodes_.size());
    nodes_.emplace_back();
    for (std::size_t slot = 0; slot < parts.size(); ++slot) {
      const Span& part = parts[slot];
      const std::uint32_t child = part.count > leaf_size_
                                      ? add_node(part, depth + 1)
                                      : TreeLeaf{part.first, part.count}.child();
      nodes_[index].set(slot, part.bounds, child);
    }
    return index;
  }

  /// What is too much for a leaf is split first. Slots that are left go to halves of leaves.
  bool is_less_urgent(const Span& a, const Span& b) const {
    const auto need = [&](const Span& span) {
      return (span.count > leaf_size_) + (span.count > 1);
    };
    return need(a) != need(b) ? need(a) < need(b) : a.area() < b.area();
  }

  /// Leaves one part in `span`, and returns the other.
  Span split(Span& span, std::size_t depth) {
    const Span whole = span;
    Cut cut = depth < halving_depth && whole.count > 2 ? best_cut(whole) : Cut{};
    if (cut.bin == 0) {
      span = span_of(whole.first, whole.count / 2);
      return span_of(whole.first + span.count, whole.count - span.count);
    }
    // Not std::partition, whose order is the standard library's own.
    std::uint32_t next = whole.first;
    for (std::uint32_t i = whole.first; i < whole.first + whole.count; ++i) {
      if (cut.slicing.bin_of(items_[i]) < cut.bin) std::swap(items_[i], items_[next++]);
    }
    cut.before.first = whole.first;
    cut.after.first = next;
    span = cut.before;
    return cut.after;
  }

  Cut best_cut(const Span& span) const {
    const TreeItem* const begin = items_.data() + span.first;
    const TreeItem* const end = begin + span.count;
    Bounds places;
    for (const TreeItem* item = begin; item != end; ++item) {
      const Bounds& b = item->bounds;
      places.include(Bounds::of({b.place_along(0), b.place_along(1), b.place_along(2)}));
    }
    const std::size_t count = std::min<std::size_t>(span.count, most_bins);
    Cut best;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const Real<float> range = places.high[axis] - places.low[axis];
      if (range < smallest_size) continue;
      const Slicing slicing{axis, places.low[axis], (Real<float>(count) - 0.01) / range};
      std::array<Span, most_bins> bins;
      for (const TreeItem* item = begin; item != end; ++item) {
        bins[slicing.bin_of(*item)].include({0, 1, item->bounds});
      }
      improve(best, slicing, bins, count);
    }
    return best;
  }

  /// The first bin and the last are never empty.
  static void improve(Cut& best, const Slicing& slicing, const std::array<Span, most_bins>& bins,
                      std::size_t count) {
    std::array<Span, most_bins> after = bins;
    for (std::size_t bin = count - 2; bin > 0; --bin) after[bin].include(after[bin + 1]);
    Span before;
    for (std::size_t bin = 1; bin < count; ++bin) {
      if (bins[bin - 1].count == 0) continue;
      before.include(bins[bin - 1]);
      const Real<double> cost = before.cost() + after[bin].cost();
      if (best.bin == 0 || cost < best.cost) best = {slicing, bin, before, after[bin], cost};
    }
  }

  std::vector<TreeItem>& items_;
  std::uint32_t leaf_size_;
  std::vector<TreeNode> nodes_;
};

}  // namespace aimstep::detail
