// A second opinion on a level's triangles, in plain double. It shares no geometry with the library.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "aimstep/scene/level_source.hpp"
#include "support/field_mesh.hpp"

namespace aimstep::test::referee {

struct Point {
  double x = 0;
  double y = 0;
  double z = 0;

  Point() = default;
  Point(double east, double north, double up) : x(east), y(north), z(up) {}
  template <class T>
  Point(const Vec3<T>& v) : x(v.x.raw()), y(v.y.raw()), z(v.z.raw()) {}

  Point operator+(const Point& o) const { return {x + o.x, y + o.y, z + o.z}; }
  Point operator-(const Point& o) const { return {x - o.x, y - o.y, z - o.z}; }
  Point operator*(double s) const { return {x * s, y * s, z * s}; }
  double dot(const Point& o) const { return x * o.x + y * o.y + z * o.z; }
  Point cross(const Point& o) const {
    return {y * o.z - z * o.y, z * o.x - x * o.z, x * o.y - y * o.x};
  }
  double size() const { return std::sqrt(dot(*this)); }
  Point level() const { return {x, y, 0}; }
};

struct Segment {
  Point from;
  Point to;

  Point at(double share) const { return from + (to - from) * share; }

  double distance(const Point& point) const {
    const Point along = to - from;
    const double squared = along.dot(along);
    const double share = squared > 0 ? (point - from).dot(along) / squared : 0;
    return (at(std::clamp(share, 0.0, 1.0)) - point).size();
  }

  /// From an end of either, or else along the line that is square to both.
  double distance(const Segment& other) const {
    const double by_ends = std::min(
        {distance(other.from), distance(other.to), other.distance(from), other.distance(to)});
    const Point square = (to - from).cross(other.to - other.from);
    if (square.dot(square) < 1e-24) return by_ends;
    const double share =
        (other.from - from).cross(other.to - other.from).dot(square) / square.dot(square);
    return std::min(by_ends, other.distance(at(std::clamp(share, 0.0, 1.0))));
  }
};

struct Triangle {
  std::array<Point, 3> corners;
  Point normal;  ///< unit

  Triangle(const Point& a, const Point& b, const Point& c)
      : corners{a, b, c}, normal((b - a).cross(c - a) * (1 / (b - a).cross(c - a).size())) {}

  Segment edge(std::size_t i) const { return {corners[i], corners[(i + 1) % 3]}; }
  double height_of(const Point& point) const { return (point - corners[0]).dot(normal); }

  bool is_under(const Point& point) const {
    for (std::size_t i = 0; i < 3; ++i) {
      if ((edge(i).to - corners[i]).cross(point - corners[i]).dot(normal) < 0) return false;
    }
    return true;
  }

  bool is_crossed_by(const Segment& segment) const {
    const double before = height_of(segment.from);
    const double after = height_of(segment.to);
    return before * after < 0 && is_under(segment.at(before / (before - after)));
  }

  double distance(const Segment& segment) const {
    if (is_crossed_by(segment)) return 0;
    double least =
        std::min({edge(0).distance(segment), edge(1).distance(segment), edge(2).distance(segment)});
    for (const Point& end : {segment.from, segment.to}) {
      if (is_under(end)) least = std::min(least, std::abs(height_of(end)));
    }
    return least;
  }
};

inline LevelMesh mesh_of(const LevelSource& source, const LevelShape<double>& shape) {
  return shape.kind == LevelShapeKind::mesh ? source.meshes[shape.index]
                                            : test::mesh_of(source.height_fields[shape.index]);
}

/// Every triangle of a built level in the world, filed by the squares of ground that it is over.
class Triangles {
 public:
  std::vector<Triangle> all;
  Point low{1e30, 1e30, 1e30};
  Point high = low * -1;

  explicit Triangles(const LevelSource& source) {
    for (const auto& [shape, label] : source.colliders) {
      if (shape.is_solid()) continue;
      const LevelMesh mesh = mesh_of(source, shape);
      const auto corner = [&, &placed = shape](std::size_t i) {
        const Point p = mesh.vertices[mesh.indices[i]];
        const Vec3<double> scaled{p.x * placed.size.x, p.y * placed.size.y, p.z * placed.size.z};
        return Point(placed.position + normalize(placed.rotation) * scaled);
      };
      for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        add({corner(i), corner(i + 1), corner(i + 2)});
      }
    }
  }

  /// Those within `reach` of a segment.
  std::vector<const Triangle*> near(const Segment& segment, double reach) const {
    const Box box = Box::of({segment.from, segment.to, segment.to}, reach);
    std::vector<std::size_t> found;
    for_each_square(box, [&](const Square& square) {
      const auto filed = squares_.find(square);
      if (filed == squares_.end()) return;
      for (const std::size_t i : filed->second) {
        if (boxes_[i].meets(box)) found.push_back(i);
      }
    });
    std::sort(found.begin(), found.end());
    found.erase(std::unique(found.begin(), found.end()), found.end());
    std::vector<const Triangle*> within;
    for (const std::size_t i : found) {
      if (all[i].distance(segment) < reach) within.push_back(&all[i]);
    }
    return within;
  }

 private:
  using Square = std::pair<long, long>;

  struct Box {
    Point low;
    Point high;

    static Box of(const std::array<Point, 3>& p, double margin = 0) {
      const auto [x0, x1] = std::minmax({p[0].x, p[1].x, p[2].x});
      const auto [y0, y1] = std::minmax({p[0].y, p[1].y, p[2].y});
      const auto [z0, z1] = std::minmax({p[0].z, p[1].z, p[2].z});
      const Point more{margin, margin, margin};
      return {Point{x0, y0, z0} - more, Point{x1, y1, z1} + more};
    }

    bool meets(const Box& o) const {
      return low.x <= o.high.x && low.y <= o.high.y && low.z <= o.high.z && o.low.x <= high.x &&
             o.low.y <= high.y && o.low.z <= high.z;
    }
  };

  template <class Visit>
  static void for_each_square(const Box& box, Visit&& visit) {
    for (long x = std::lround(box.low.x / 2); x <= std::lround(box.high.x / 2); ++x) {
      for (long y = std::lround(box.low.y / 2); y <= std::lround(box.high.y / 2); ++y)
        visit({x, y});
    }
  }

  void add(const Triangle& triangle) {
    const Box box = Box::of(triangle.corners);
    for_each_square(box, [&](const Square& square) { squares_[square].push_back(all.size()); });
    all.push_back(triangle);
    boxes_.push_back(box);
    low = Box::of({low, box.low, box.low}).low;
    high = Box::of({high, box.high, box.high}).high;
  }

  std::vector<Box> boxes_;
  std::map<Square, std::vector<std::size_t>> squares_;
};

}  // namespace aimstep::test::referee
