// Says where a sweep truly stops, and what is wrong with another answer. It measures the distance
// from triangles to all that the shape has swept, and shares no geometry with either contestant.
#pragma once

#include <algorithm>
#include <limits>
#include <vector>

#include "levels/referee.hpp"

namespace aimstep::test::referee {

/// How far a sweep went before it hit.
using Reach = double;
inline constexpr Reach missed = std::numeric_limits<double>::infinity();

inline bool are_within(Reach one, Reach other, double tolerance) {
  return one == other || std::abs(one - other) <= tolerance;
}

class SweepReferee {
 public:
  SweepReferee(const Triangles& level, const Sweep<double>& query)
      : path_{query.from, query.to},
        length_((path_.to - path_.from).size()),
        radius_(query.radius),
        axis_{0, 0, std::max<double>(query.half_height - query.radius, 0)},
        nearby_(level.near(path_, radius_ + axis_.z + 0.1)) {}

  /// By bisection, since what has been swept only grows.
  Reach truth() const {
    const auto touched = [&](Reach reach) { return least_gap(0, reach) <= 0; };
    if (!touched(length_)) return missed;
    Reach clear = 0;
    Reach blocked = length_;
    while (blocked - clear > 1e-8) {
      const Reach middle = (clear + blocked) / 2;
      (touched(middle) ? blocked : clear) = middle;
    }
    return clear;
  }

  /// How far surfaces would have to move for an answer to be right: the gap at which it stops, or
  /// the depth to which it has gone in by then.
  double error_of(Reach answer) const {
    const Reach end = std::min(answer, length_);
    const double short_by = answer == missed ? 0 : std::min(least_gap(end, end), 0.1);
    if (answer == 0) return std::max(short_by, 0.0);
    return std::max({short_by, radius_ > 0 ? -least_gap(0, end) : ray_depth(end), 0.0});
  }

 private:
  Point at(Reach reach) const { return path_.at(reach / length_); }

  /// The axis sweeps a parallelogram. Its nearest point is on its rim, or faces a triangle's edge.
  double least_gap(Reach begin, Reach end) const {
    const std::array<Point, 4> rim{at(begin) - axis_, at(end) - axis_, at(end) + axis_,
                                   at(begin) + axis_};
    const bool has_area = (rim[1] - rim[0]).cross(axis_).size() > 1e-9;
    double least = missed;
    for (const Triangle* triangle : nearby_) {
      for (std::size_t i = 0; i < (axis_.z > 0 ? 4 : 1); ++i) {
        least = std::min(least, triangle->distance({rim[i], rim[(i + 1) % 4]}));
      }
      for (std::size_t i = 0; has_area && i < 3; ++i) {
        least = std::min({least, Triangle(rim[0], rim[1], rim[2]).distance(triangle->edge(i)),
                          Triangle(rim[0], rim[2], rim[3]).distance(triangle->edge(i))});
      }
    }
    return least - radius_;
  }

  /// A ray is through a triangle by as much as its ends are from the plane, and it is from the
  /// edges.
  double ray_depth(Reach end) const {
    const Segment ray{path_.from, at(end)};
    double deepest = 0;
    for (const Triangle* triangle : nearby_) {
      if (!triangle->is_crossed_by(ray)) continue;
      deepest = std::max(
          deepest, std::min({std::abs(triangle->height_of(ray.from)),
                             std::abs(triangle->height_of(ray.to)), triangle->edge(0).distance(ray),
                             triangle->edge(1).distance(ray), triangle->edge(2).distance(ray)}));
    }
    return deepest;
  }

  Segment path_;
  double length_;
  double radius_;
  Point axis_;  ///< from the centre to its upper end
  std::vector<const Triangle*> nearby_;
};

}  // namespace aimstep::test::referee
