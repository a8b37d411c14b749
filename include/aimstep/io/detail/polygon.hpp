// Cuts polygons into triangles, by clipping ears. Every choice is made in Real.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "aimstep/scene/level_source.hpp"

namespace aimstep::io::detail {

/// Unless it is strictly convex: the search for ears is slow beyond this.
inline constexpr std::size_t most_concave_corners = 4096;

class PolygonCutter {
 public:
  /// Adds `count - 2` triangles with the polygon's winding; a convex one gives a fan from its first
  /// corner. One that crosses itself is cut somehow. False if it has too many corners.
  bool cut(LevelMesh& mesh, const std::uint32_t* corners, std::size_t count) {
    ring_.clear();
    for (std::size_t i = 0; i < count; ++i) ring_.push_back({corners[i]});
    const auto emit = [&](std::size_t a, std::size_t b, std::size_t c) {
      for (const std::size_t i : {a, b, c}) mesh.indices.push_back(ring_[i].index);
    };
    if (count > 3 && !project(mesh.vertices)) {
      if (count > most_concave_corners) return false;
      for (std::size_t at = 1, misses = 0; ring_.size() > 3 && misses < ring_.size();) {
        if (!is_ear(at)) {
          at = after(at);
          ++misses;
          continue;
        }
        emit(before(at), at, after(at));
        ring_.erase(ring_.begin() + static_cast<std::ptrdiff_t>(at));
        at %= ring_.size();
        classify(at);
        classify(before(at));
        misses = 0;
      }
    }
    for (std::size_t i = 2; i < ring_.size(); ++i) emit(0, i - 1, i);
    return true;
  }

 private:
  struct Corner {
    std::uint32_t index = 0;
    Vec2<double> point{};
    bool convex = false;
  };

  /// Above 0 for a turn to the left.
  static Real<double> turn(const Vec2<double>& a, const Vec2<double>& b, const Vec2<double>& c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
  }

  std::size_t before(std::size_t i) const { return (i == 0 ? ring_.size() : i) - 1; }
  std::size_t after(std::size_t i) const { return i + 1 == ring_.size() ? 0 : i + 1; }

  void classify(std::size_t i) {
    ring_[i].convex = turn(ring_[before(i)].point, ring_[i].point, ring_[after(i)].point) > 0;
  }

  /// Looks along the axis nearest its normal, so that it runs anticlockwise. True if it is convex.
  bool project(const std::vector<Vec3<float>>& vertices) {
    const auto offset = [&](std::size_t i) {
      using aimstep::detail::scene_cast;
      return scene_cast<double>(vertices[ring_[i].index]) -
             scene_cast<double>(vertices[ring_[0].index]);
    };
    Vec3<double> n;
    for (std::size_t i = 2; i < ring_.size(); ++i) n += cross(offset(i - 1), offset(i));
    const bool along_x = abs(n.x) > maximum(abs(n.y), abs(n.z));
    const bool along_y = !along_x && abs(n.y) > abs(n.z);
    const auto rolled = [&](const Vec3<double>& v) {
      if (along_x) return Vec3<double>{v.y, v.z, v.x};
      return along_y ? Vec3<double>{v.z, v.x, v.y} : v;
    };
    for (std::size_t i = 0; i < ring_.size(); ++i) {
      const Vec3<double> v = rolled(offset(i));
      ring_[i].point = {v.x, rolled(n).z < 0 ? -v.y : v.y};
    }
    for (std::size_t i = 0; i < ring_.size(); ++i) classify(i);
    return std::all_of(ring_.begin(), ring_.end(), [](const Corner& c) { return c.convex; });
  }

  /// A corner on the cut spoils it too, or it would be left in the middle of an edge. One that is
  /// at a corner of the ear does not: that is how a polygon reaches a hole.
  bool is_ear(std::size_t i) const {
    const Vec2<double>& a = ring_[before(i)].point;
    const Vec2<double>& b = ring_[i].point;
    const Vec2<double>& c = ring_[after(i)].point;
    return ring_[i].convex && std::none_of(ring_.begin(), ring_.end(), [&](const Corner& other) {
             const Vec2<double>& p = other.point;
             const auto is_at = [&](const Vec2<double>& q) { return p.x == q.x && p.y == q.y; };
             return !other.convex && turn(c, a, p) >= 0 && turn(a, b, p) >= 0 &&
                    turn(b, c, p) >= 0 && !is_at(a) && !is_at(b) && !is_at(c);
           });
  }

  std::vector<Corner> ring_;
};

}  // namespace aimstep::io::detail
