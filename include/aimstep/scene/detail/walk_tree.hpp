// Finds the leaves of a tree that a query may meet. It works in float, and errs toward more of
// them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "aimstep/scene/detail/box_tree.hpp"

namespace aimstep::detail {

/// A box that moves along a segment, in a tree's frame.
struct BoxSweep {
  /// How much wider than its shape a query's box is, in metres: more than any contact's tolerance.
  static constexpr double margin = 1e-4;

  SceneVector from{};
  SceneVector travel{};
  SceneVector half_size{};

  static BoxSweep of(const SweptShape& swept) {
    return BoxSweep{swept.from, swept.travel, {0, 0, swept.stretch}}.grown(swept.radius + margin);
  }

  static BoxSweep around(const SceneVector& center, SceneReal radius) {
    return BoxSweep{center}.grown(radius + margin);
  }

  BoxSweep grown(SceneReal by) const { return {from, travel, half_size + SceneVector{by, by, by}}; }
};

/// A half size along one axis, and several times what working in float can lose there.
AIMSTEP_INLINE SceneReal with_rounding(SceneReal from, SceneReal travel, SceneReal half_size) {
  return half_size + (abs(from) + abs(travel) + half_size) * 0x1p-20;
}

/// All that a box covers on its way.
AIMSTEP_INLINE Bounds covered_by(const BoxSweep& box) {
  Bounds all;
  const auto along = [&](std::size_t axis, SceneReal from, SceneReal travel, SceneReal half_size) {
    const SceneReal reach = with_rounding(from, travel, half_size);
    all.low[axis] = converted<float>(from + minimum(travel, 0) - reach);
    all.high[axis] = converted<float>(from + maximum(travel, 0) + reach);
  };
  along(0, box.from.x, box.travel.x, box.half_size.x);
  along(1, box.from.y, box.travel.y, box.half_size.y);
  along(2, box.from.z, box.travel.z, box.half_size.z);
  return all;
}

inline namespace AIMSTEP_LANE_SET {

/// When a moving box is between two faces of each of four others, along one axis.
class Slab {
 public:
  AIMSTEP_INLINE Slab(std::size_t axis, SceneReal from, SceneReal travel, SceneReal half_size) {
    const std::size_t backward = bits_of(travel) >> 63U;
    near_face_ = axis + 3 * backward;
    far_face_ = axis + 3 - 3 * backward;
    const SceneReal lead = copy_sign(with_rounding(from, travel, half_size), travel);
    front_ = converted<float>(from + lead);
    back_ = converted<float>(from - lead);
    per_metre_ = 1 / converted<float>(copy_sign(maximum(abs(travel), 1e-12), travel));
  }

  AIMSTEP_INLINE Four enters(const TreeNode& node) const {
    return (load_four(node.faces[near_face_]) - front_) * per_metre_;
  }
  AIMSTEP_INLINE Four leaves(const TreeNode& node) const {
    return (load_four(node.faces[far_face_]) - back_) * per_metre_;
  }

 private:
  std::size_t near_face_ = 0;
  std::size_t far_face_ = 0;
  Four front_{};
  Four back_{};
  Four per_metre_{};
};

/// A box, to test against each of four others.
class Extent {
 public:
  AIMSTEP_INLINE explicit Extent(const Bounds& box)
      : low_{box.low[0], box.low[1], box.low[2]}, high_{box.high[0], box.high[1], box.high[2]} {}

  /// A bit for each child.
  AIMSTEP_INLINE std::uint32_t meets(const TreeNode& node) const {
    return lane_bits(meets(node, 0) && meets(node, 1) && meets(node, 2));
  }

 private:
  AIMSTEP_INLINE Mask<Lanes<float, 4>> meets(const TreeNode& node, std::size_t axis) const {
    return load_four(node.faces[axis]) <= high_[axis] &&
           load_four(node.faces[axis + 3]) >= low_[axis];
  }

  std::array<Four, 3> low_;
  std::array<Four, 3> high_;
};

}  // namespace AIMSTEP_LANE_SET

inline bool is_short(const SceneVector& travel) {
  return largest_part(travel) <= 1.5;
}

inline constexpr std::size_t most_waiting = 3 * deepest_tree + 4;

/// For a long way: the nearer leaves come first, and those beyond the limit not at all.
template <class Visit>
void walk_along(const TreeNode* nodes, std::uint32_t root, const BoxSweep& box,
                const SceneReal& limit, Visit& visit) {
  const Slab x(0, box.from.x, box.travel.x, box.half_size.x);
  const Slab y(1, box.from.y, box.travel.y, box.half_size.y);
  const Slab z(2, box.from.z, box.travel.z, box.half_size.z);

  struct Waiting {
    std::uint32_t child;
    Real<float> enters;
  };
  std::array<Waiting, most_waiting> stack;
  std::size_t waiting = 0;
  Real<float> reach = converted<float>(limit);
  for (std::uint32_t child = root;;) {
    if (TreeLeaf::is(child)) {
      visit(TreeLeaf::of(child));
      reach = converted<float>(limit);
    } else {
      const TreeNode& node = nodes[child];
      const Four enters =
          maximum(maximum(x.enters(node), y.enters(node)), maximum(z.enters(node), 0));
      const Four leaves =
          minimum(minimum(x.leaves(node), y.leaves(node)), minimum(z.leaves(node), reach));
      std::uint32_t met = lane_bits(enters <= leaves);
      // The lowest set bit of each of the 16 masks, two bits apiece.
      const auto take = [&met] {
        const std::uint32_t slot = 0x12131210U >> 2 * met & 3U;
        met &= met - 1;
        return slot;
      };
      if (met != 0) {
        const std::uint32_t first = take();
        child = node.children[first];
        if (met == 0) continue;
        FourFloats when;
        store_lanes(when.data(), enters);
        const std::size_t bottom = waiting;
        stack[waiting++] = {child, when[first]};
        while (met != 0) {
          const std::uint32_t slot = take();
          std::size_t at = waiting++;
          for (; at > bottom && stack[at - 1].enters < when[slot]; --at) stack[at] = stack[at - 1];
          stack[at] = {node.children[slot], when[slot]};
        }
        child = stack[--waiting].child;
        continue;
      }
    }
    do {
      if (waiting == 0) return;
    } while (stack[--waiting].enters > reach);
    child = stack[waiting].child;
  }
}

/// For a short way: every leaf in the box about all of it, which is quicker to test.
template <class Visit>
void walk_around(const TreeNode* nodes, std::uint32_t root, const Extent& extent,
                 const SceneReal& limit, Visit& visit) {
  std::array<std::uint32_t, most_waiting> stack;
  stack[0] = root;
  for (std::size_t waiting = 1; waiting > 0;) {
    const std::uint32_t child = stack[--waiting];
    if (TreeLeaf::is(child)) {
      visit(TreeLeaf::of(child));
      if (limit < 0) return;
      continue;
    }
    const TreeNode& node = nodes[child];
    const std::uint32_t met = extent.meets(node);
    const auto push = [&](std::uint32_t slot) {
      stack[waiting] = node.children[slot];
      waiting += met >> slot & 1U;
    };
    push(0);
    push(1);
    push(2);
    push(3);
  }
}

/// Calls `visit(leaf)` for each leaf that the box may reach before the fraction `limit`. A visit
/// may lower the limit, and ends the walk by taking it below 0.
template <class Visit>
void walk_tree(const TreeNode* nodes, std::uint32_t root, const BoxSweep& box,
               const SceneReal& limit, Visit&& visit) {
  if (is_short(box.travel)) {
    walk_around(nodes, root, Extent(covered_by(box)), limit, visit);
  } else {
    walk_along(nodes, root, box, limit, visit);
  }
}

}  // namespace aimstep::detail
