// A tree of boxes, four to a node. It only culls: no answer depends on its shape.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "aimstep/core/lanes.hpp"
#include "aimstep/scene/detail/advance.hpp"

namespace aimstep::detail {

using FourFloats = std::array<Real<float>, 4>;

/// Along the axes of its frame, and empty at first. The fourth numbers only fill a register.
struct Bounds {
  static constexpr float nowhere = 1e18F;

  FourFloats low{nowhere, nowhere, nowhere, 0};
  FourFloats high{-nowhere, -nowhere, -nowhere, 0};

  static Bounds of(const Vec3<float>& point) {
    return {{point.x, point.y, point.z, 0}, {point.x, point.y, point.z, 0}};
  }

  /// Wider by more than its rounding to float.
  static Bounds around(const SceneVector& center, const SceneVector& half_size) {
    const SceneReal rounding = (length(center) + length(half_size)) * 0x1p-22;
    const SceneVector reach = half_size + SceneVector{rounding, rounding, rounding};
    return {of(scene_cast<float>(center - reach)).low, of(scene_cast<float>(center + reach)).low};
  }

  bool empty() const { return low[0] > high[0]; }
  SceneVector center() const { return (corner(low) + corner(high)) / 2; }
  SceneVector half_size() const { return (corner(high) - corner(low)) / 2; }

  AIMSTEP_INLINE void include(const Bounds& other) {
    const auto load = [](const FourFloats& four) {
      return load_lanes<Lanes<float, 4>>(four.data());
    };
    store_lanes(low.data(), minimum(load(low), load(other.low)));
    store_lanes(high.data(), maximum(load(high), load(other.high)));
  }

  /// Twice that of its centre.
  Real<float> place_along(std::size_t axis) const { return low[axis] + high[axis]; }

  std::size_t longest_axis() const {
    std::size_t longest = 0;
    for (std::size_t axis = 1; axis < 3; ++axis) {
      if (high[axis] - low[axis] > high[longest] - low[longest]) longest = axis;
    }
    return longest;
  }

 private:
  static SceneVector corner(const FourFloats& four) {
    return scene_cast<double>(Vec3<float>{four[0], four[1], four[2]});
  }
};

/// A child is a node's index, or else a leaf: `count` items from `first`.
struct TreeLeaf {
  static constexpr std::uint32_t flag = 1U << 31U;

  std::uint32_t first;
  std::uint32_t count;  ///< below 8

  static TreeLeaf of(std::uint32_t child) { return {(child & ~flag) >> 3U, child & 7U}; }
  std::uint32_t child() const { return flag | first << 3U | count; }
};

struct TreeNode {
  std::array<FourFloats, 6> faces{};  ///< low X, Y and Z, then high: one number for each child
  std::array<std::uint32_t, 4> children{};

  TreeNode() {
    for (std::size_t slot = 0; slot < 4; ++slot) set(slot, {}, TreeLeaf{0, 0}.child());
  }

  void set(std::size_t slot, const Bounds& bounds, std::uint32_t child) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      faces[axis][slot] = bounds.low[axis];
      faces[axis + 3][slot] = bounds.high[axis];
    }
    children[slot] = child;
  }

  Bounds bounds_of(std::size_t slot) const {
    return {{faces[0][slot], faces[1][slot], faces[2][slot], 0},
            {faces[3][slot], faces[4][slot], faces[5][slot], 0}};
  }

  Bounds bounds() const {
    Bounds all;
    for (std::size_t slot = 0; slot < 4; ++slot) all.include(bounds_of(slot));
    return all;
  }
};

inline constexpr std::size_t deepest_tree = 48;

/// A box that moves along a segment, in a tree's frame.
struct BoxSweep {
  /// How much wider than its shape a query's box is, in metres: more than any contact's tolerance.
  static constexpr double margin = 1e-4;

  SceneVector from;
  SceneVector travel;
  SceneVector half_size;

  static BoxSweep of(const SweptShape& swept) {
    const SceneReal side = swept.radius + margin;
    return {swept.from, swept.travel, {side, side, side + swept.stretch}};
  }
};

inline SceneReal largest_part(const SceneVector& v) {
  return maximum(maximum(abs(v.x), abs(v.y)), abs(v.z));
}

inline namespace AIMSTEP_LANE_SET {

/// When a moving box is between two faces of each of four others, along one axis.
class Slab {
 public:
  using Four = Real<Lanes<float, 4>>;

  AIMSTEP_INLINE Slab(std::size_t axis, SceneReal from, SceneReal travel, SceneReal half_size)
      : near_face_(travel < 0 ? axis + 3 : axis), far_face_(travel < 0 ? axis : axis + 3) {
    const SceneReal way = travel < 0 ? -1 : 1;
    const SceneReal lead = half_size * way;
    front_ = converted<float>(from + lead);
    back_ = converted<float>(from - lead);
    per_metre_ = 1 / converted<float>(maximum(abs(travel), 1e-12) * way);
  }

  AIMSTEP_INLINE Four enters(const TreeNode& node) const {
    return (load_lanes<Lanes<float, 4>>(node.faces[near_face_].data()) - front_) * per_metre_;
  }
  AIMSTEP_INLINE Four leaves(const TreeNode& node) const {
    return (load_lanes<Lanes<float, 4>>(node.faces[far_face_].data()) - back_) * per_metre_;
  }

 private:
  std::size_t near_face_;
  std::size_t far_face_;
  Four front_{};
  Four back_{};
  Four per_metre_{};
};

}  // namespace AIMSTEP_LANE_SET

/// Calls `visit(leaf)` for each leaf that the box reaches before the fraction `limit`, the nearer
/// ones first. A visit may lower the limit.
template <class Visit>
void walk_tree(const TreeNode* nodes, std::uint32_t root, const BoxSweep& box,
               const SceneReal& limit, Visit&& visit) {
  // Several times what working in float can lose.
  const SceneReal rounding =
      (largest_part(box.from) + largest_part(box.travel) + largest_part(box.half_size)) * 0x1p-20;
  const Slab x(0, box.from.x, box.travel.x, box.half_size.x + rounding);
  const Slab y(1, box.from.y, box.travel.y, box.half_size.y + rounding);
  const Slab z(2, box.from.z, box.travel.z, box.half_size.z + rounding);

  struct Waiting {
    std::uint32_t child;
    Real<float> enters;
  };
  std::array<Waiting, 3 * deepest_tree + 1> stack;
  std::size_t waiting = 0;
  Real<float> reach = converted<float>(limit);
  for (std::uint32_t child = root;;) {
    if ((child & TreeLeaf::flag) != 0) {
      visit(TreeLeaf::of(child));
      reach = converted<float>(limit);
    } else {
      const TreeNode& node = nodes[child];
      const Slab::Four enters =
          maximum(maximum(x.enters(node), y.enters(node)), maximum(z.enters(node), 0));
      const Slab::Four leaves =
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

}  // namespace aimstep::detail
