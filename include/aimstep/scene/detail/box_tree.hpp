// A tree of boxes, four to a node. It only culls: no answer depends on its shape.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "aimstep/core/lanes.hpp"
#include "aimstep/scene/detail/parts.hpp"

namespace aimstep::detail {

using FourFloats = std::array<Real<float>, 4>;

inline namespace AIMSTEP_LANE_SET {

using Four = Real<Lanes<float, 4>>;

AIMSTEP_INLINE Four load_four(const FourFloats& numbers) {
  return load_lanes<Lanes<float, 4>>(numbers.data());
}

}  // namespace AIMSTEP_LANE_SET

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
    store_lanes(low.data(), minimum(load_four(low), load_four(other.low)));
    store_lanes(high.data(), maximum(load_four(high), load_four(other.high)));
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

  static bool is(std::uint32_t child) { return (child & flag) != 0; }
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

}  // namespace aimstep::detail
