// Judges each move of a capsule against the level's own triangles.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include "aimstep/scene/move.hpp"
#include "levels/referee.hpp"

namespace aimstep::test::referee {

struct Verdicts {
  std::int64_t moves = 0;
  std::int64_t open_moves = 0;  ///< over ground with nothing in the way
  std::int64_t wall_moves = 0;  ///< on level ground, pressed against one flat upright wall
  std::int64_t falls = 0;       ///< the centre went through a triangle
  std::int64_t catches = 0;     ///< an open move or a wall move that lost a tenth of its length
  std::int64_t sinkings = 0;    ///< it ended over 1 mm into a triangle, or stuck
  double deepest = 0;           ///< m

  std::int64_t faults() const { return falls + catches + sinkings; }
};

class MoveJudge {
 public:
  explicit MoveJudge(const Triangles& triangles) : triangles_(triangles) {}

  Verdicts verdicts;

  void judge(const MoveRequest<>& request, const MoveResult<>& result) {
    ++verdicts.moves;
    const Point lift{0, 0, request.half_height};
    const Segment path{Point(request.position) + lift, Point(result.position) + lift};
    for (const Triangle* triangle : triangles_.near(path, 1e-6)) {
      verdicts.falls += triangle->is_crossed_by(path) ? 1 : 0;
    }

    const Segment axis = axis_at(request, result.position);
    double depth = 0;
    for (const Triangle* triangle : triangles_.near(axis, request.radius)) {
      depth = std::max(depth, request.radius.raw() - triangle->distance(axis));
    }
    verdicts.deepest = std::max(verdicts.deepest, depth);
    verdicts.sinkings += depth > 0.001 || result.stuck ? 1 : 0;

    if (const std::optional<Point> due = due_progress(request)) {
      // Far from the origin, a float's last bit is worth allowing for.
      const double rounding = Point(request.position).size() * 0x1p-22;
      const double made = (path.to - path.from).dot(*due) / due->size();
      verdicts.catches += made < 0.9 * due->size() - rounding ? 1 : 0;
    }
  }

 private:
  static Segment axis_at(const MoveRequest<>& request, const Point& feet) {
    const double radius = request.radius;
    return {feet + Point{0, 0, radius}, feet + Point{0, 0, 2 * request.half_height.raw() - radius}};
  }

  /// The level way that a walk must make, where the triangles near it leave no doubt.
  std::optional<Point> due_progress(const MoveRequest<>& request) {
    const Point wish = Point(request.displacement).level();
    if (!request.on_ground || wish.size() < 0.005) return std::nullopt;
    const double cosine = request.walkable_cosine;
    const double radius = request.radius;
    const Segment axis = axis_at(request, request.position);
    const double rise = wish.size() * std::sqrt(1 - cosine * cosine) / cosine + 0.002;
    const Segment ahead = axis_at(request, Point(request.position) + wish + Point{0, 0, rise});

    const Triangle* wall = nullptr;
    for (const Triangle* triangle : triangles_.near(axis, radius + wish.size() + rise + 0.005)) {
      const bool is_ground = std::abs(triangle->normal.z) > cosine + 0.001;
      if (is_ground && triangle->distance(ahead) > radius && is_beneath(*triangle, axis, radius)) {
        continue;
      }
      if (wall == nullptr) wall = triangle;
      if (std::abs(triangle->normal.z) > 1e-4 || !is_in_plane(*triangle, *wall))
        return std::nullopt;
    }
    if (wall == nullptr) {
      ++verdicts.open_moves;
      return wish;
    }
    const double side = wall->height_of(axis.from);
    const Point along = wish - wall->normal * wish.dot(wall->normal);
    const bool pressed =
        std::abs(std::abs(side) - radius) < 0.002 && wish.dot(wall->normal) * side < 0;
    if (!pressed || along.size() < 0.005) return std::nullopt;
    ++verdicts.wall_moves;
    return along;
  }

  /// The round foot is on its plane or over it, so no edge of it is a kerb.
  static bool is_beneath(const Triangle& triangle, const Segment& axis, double radius) {
    return triangle.height_of(axis.from) * std::copysign(1, triangle.normal.z) > radius - 0.05;
  }

  static bool is_in_plane(const Triangle& triangle, const Triangle& plane) {
    return std::all_of(triangle.corners.begin(), triangle.corners.end(),
                       [&](const Point& p) { return std::abs(plane.height_of(p)) < 1e-4; });
  }

  const Triangles& triangles_;
};

}  // namespace aimstep::test::referee
