// A tree that never changes, with a way past its upper levels for a query that stays in one place.
// Going down those is slow, since each node waits for the one before.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "aimstep/scene/detail/walk_tree.hpp"

namespace aimstep::detail {

template <class Item>
std::size_t bytes_of(const std::vector<Item>& items) {
  return items.capacity() * sizeof(Item);
}

/// The tree is cut into branches, and its bounds into slices along each axis. A slice has a row of
/// bits for the branches that have begun by it, and one for those that have not ended before it.
/// So the branches that a box may meet are those with a bit in each of six rows.
class StaticTree {
 public:
  StaticTree() = default;

  /// The root is the first node.
  explicit StaticTree(std::vector<TreeNode> nodes)
      : nodes_(std::move(nodes)), words_(std::min<std::size_t>(nodes_.size() / 64, most_words)) {
    if (words_ == 0) return;
    const Bounds all = bounds();
    for (std::size_t axis = 0; axis < 3; ++axis) {
      start_[axis] = all.low[axis];
      per_length_[axis] = (slices - 3) / maximum(all.high[axis] - all.low[axis], 1e-6);
    }
    fill_rows(cut(64 * words_));
  }

  Bounds bounds() const { return nodes_.front().bounds(); }
  std::size_t bytes() const { return bytes_of(nodes_) + bytes_of(rows_) + bytes_of(branches_); }

  /// As `walk_tree`.
  template <class Visit>
  void walk(const BoxSweep& box, const SceneReal& limit, Visit&& visit) const {
    if (words_ == 0 || !is_short(box.travel)) return walk_tree(nodes_.data(), 0, box, limit, visit);
    const Bounds covered = covered_by(box);
    const Extent extent(covered);
    const auto rows = [&](std::size_t axis) {
      return std::pair{&rows_[begun_by(axis, slice_of(axis, covered.high[axis]))],
                       &rows_[lasting_to(axis, slice_of(axis, covered.low[axis]))]};
    };
    const auto x = rows(0);
    const auto y = rows(1);
    const auto z = rows(2);
    for (std::size_t word = 0; word < words_; ++word) {
      const auto both = [word](const auto& pair) { return pair.first[word] & pair.second[word]; };
      for (std::uint64_t met = both(x) & both(y) & both(z); met != 0; met &= met - 1) {
        walk_around(nodes_.data(), branches_[place_of(word, met & (0 - met))], extent, limit,
                    visit);
        if (limit < 0) return;
      }
    }
  }

 private:
  static constexpr std::size_t slices = 64;
  /// A word of bits in each row takes 3.3 kB. There is one for every 64 nodes, which take 7.2 kB.
  static constexpr std::size_t most_words = 4;

  struct Branch {
    Bounds bounds;
    std::uint32_t child;
    /// Those with more than one level below them come first, and of those the largest.
    std::pair<int, SceneReal> urgency;
  };

  /// Each single bit gets a place of its own, since the factor is a de Bruijn sequence.
  static std::size_t place_of(std::size_t word, std::uint64_t bit) {
    return 64 * word + static_cast<std::size_t>(bit * 0x03F79D71B4CB0A89 >> 58U);
  }

  /// It never falls as `at` grows, which is all that the rows rely on. The first slice and the last
  /// are beyond the bounds, and so empty.
  std::size_t slice_of(std::size_t axis, Real<float> at) const {
    const Real<float> slice = clamp((at - start_[axis]) * per_length_[axis] + 1, 0, slices - 1);
    return static_cast<std::uint32_t>(slice.raw());
  }

  std::size_t begun_by(std::size_t axis, std::size_t slice) const {
    return (axis * slices + slice) * words_;
  }
  std::size_t lasting_to(std::size_t axis, std::size_t slice) const {
    return begun_by(axis + 3, slice);
  }

  Branch branch_of(const Bounds& bounds, std::uint32_t child) const {
    if (TreeLeaf::is(child)) return {bounds, child, {0, 0}};
    const auto& below = nodes_[child].children;
    const int levels = std::all_of(below.begin(), below.end(), TreeLeaf::is) ? 1 : 2;
    const SceneVector reach = bounds.half_size() + SceneVector{1, 1, 1};  // m: a query's own size
    return {bounds, child, {levels, reach.x * reach.y * reach.z}};
  }

  /// Neighbours stay together, so a query finds most words empty. There are at least `most` nodes,
  /// so a leaf's turn never comes.
  std::vector<Branch> cut(std::size_t most) const {
    std::vector<Branch> branches{branch_of(bounds(), 0)};
    while (branches.size() + 3 <= most) {
      auto next =
          std::max_element(branches.begin(), branches.end(),
                           [](const Branch& a, const Branch& b) { return a.urgency < b.urgency; });
      const TreeNode& node = nodes_[next->child];
      next = branches.erase(next);
      for (std::size_t slot = 0; slot < 4; ++slot) {
        const Bounds part = node.bounds_of(slot);
        if (!part.empty()) next = branches.insert(next, branch_of(part, node.children[slot]));
      }
    }
    return branches;
  }

  void fill_rows(const std::vector<Branch>& branches) {
    rows_.resize(6 * slices * words_);
    branches_.resize(64 * words_);
    for (std::size_t i = 0; i < branches.size(); ++i) {
      const std::size_t word = i / 64;
      const std::uint64_t bit = std::uint64_t{1} << i % 64;
      const Bounds& box = branches[i].bounds;
      branches_[place_of(word, bit)] = branches[i].child;
      for (std::size_t axis = 0; axis < 3; ++axis) {
        for (std::size_t slice = slice_of(axis, box.low[axis]); slice < slices; ++slice) {
          rows_[begun_by(axis, slice) + word] |= bit;
        }
        for (std::size_t slice = slice_of(axis, box.high[axis]) + 1; slice-- > 0;) {
          rows_[lasting_to(axis, slice) + word] |= bit;
        }
      }
    }
  }

  std::vector<TreeNode> nodes_;
  std::size_t words_ = 0;  ///< in a row; a small tree has no rows
  std::array<Real<float>, 3> start_{};
  std::array<Real<float>, 3> per_length_{};
  std::vector<std::uint64_t> rows_;
  std::vector<std::uint32_t> branches_;
};

}  // namespace aimstep::detail
