// Feels along the ground from the capsule, to find how far a lying body may reach and what it would
// rest on.
#pragma once

#include <algorithm>

#include "aimstep/core/blend.hpp"
#include "aimstep/core/bounded_array.hpp"
#include "aimstep/scene/query.hpp"

namespace aimstep::detail {

/// Points of the ground: x along the body's line, y above the feet.
template <class T>
using GroundProfile = BoundedArray<Vec2<T>, 24>;

/// A sphere that walks out in strides. It goes up slopes and steps, and under what a body can.
template <class T, class Scene>
class Whisker {
 public:
  static constexpr double radius = 0.12;
  static constexpr double height = 0.27;  ///< of its centre over the ground
  static constexpr double stride = 0.25;
  static constexpr double step_height = 0.2;  ///< besides the gap under it

  /// It starts inside the capsule, which stands at `feet`. `along` is level and unit.
  Whisker(const Vec3<T>& feet, Real<T> capsule_radius, const Vec3<T>& along, QueryFilter filter,
          Scene& scene, Faults& faults)
      : feet_(feet),
        along_(along),
        filter_(filter),
        scene_(scene),
        faults_(faults),
        radius_(minimum(capsule_radius * 0.9, radius)),
        at_(0, minimum(capsule_radius, height)) {}

  GroundProfile<T> ground;
  bool blocked = false;

  Real<T> room() const { return at_.x + radius_; }

  /// Goes on until it has found that much room, or a wall.
  void reach(Real<T> wanted) {
    for (std::size_t i = 0; i < ground.capacity() && !blocked && room() < wanted; ++i) {
      Vec2<T> next = moved(at_, {stride, 0});
      if (next.x < at_.x + stride) {
        const Vec2<T> over = moved(moved(at_, {0, step_height}), {stride, 0});
        if (over.x > next.x + 0.01) next = over;
      }
      blocked = next.x < at_.x + stride;
      at_ = next;
      touch_ground();
    }
  }

  /// Where there is none within a step, it stays at its height.
  void touch_ground() {
    const Real<T> depth = height - radius_ + step_height + stride;
    const SceneHit<T> hit = sweep(at_, {0, -depth});
    if (!hit.hit || hit.started_inside || hit.normal.z < 0.5) return;
    const Vec3<T> point = hit.point - feet_;
    const Real<T> out = dot(point, along_);
    const Vec3<T> beside = flat(point) - along_ * out;  // on a hillside it touches off its line
    (void)ground.push_back({out, point.z + dot(beside, hit.normal) / hit.normal.z});
    const Real<T> rise = height - radius_ - depth * hit.fraction;
    at_ = rise > 0.01 ? moved(at_, {0, rise}) : at_ + Vec2<T>{0, rise};
  }

 private:
  SceneHit<T> sweep(const Vec2<T>& from, const Vec2<T>& by) {
    const auto place = [&](const Vec2<T>& at) {
      return feet_ + (along_ * at.x + Vec3<T>{0, 0, at.y});
    };
    return checked_sweep(scene_, Sweep<T>{place(from), place(from + by), filter_, radius_},
                         faults_);
  }

  Vec2<T> moved(const Vec2<T>& from, const Vec2<T>& by) {
    const SceneHit<T> hit = sweep(from, by);
    return hit.hit ? from + by * maximum(hit.fraction - 0.005 / length(by), 0) : from + by;
  }

  Vec3<T> feet_;
  Vec3<T> along_;
  QueryFilter filter_;
  Scene& scene_;
  Faults& faults_;
  Real<T> radius_;
  Vec2<T> at_;  ///< out, and up from the feet
};

/// The height at `x` of a string pulled tight over the points, which must lie on both sides of it.
template <class T>
Real<T> taut_height(const GroundProfile<T>& ground, Real<T> x) {
  Real<T> highest = -largest_size;
  for (const Vec2<T>& a : ground) {
    for (const Vec2<T>& b : ground) {
      if (a.x > x || b.x < x) continue;
      highest = maximum(highest, lerp(a.y, b.y, (x - a.x) / maximum(b.x - a.x, 1e-3)));
    }
  }
  return highest;
}

/// How a plank with its middle at x = 0 rests on the points: its rise per metre, and its height
/// there. Ground within a centimetre of level is level.
template <class T>
Vec2<T> resting_line(const GroundProfile<T>& ground, Real<T> steepest) {
  const auto is_level = [](const Vec2<T>& point) { return abs(point.y) < 0.01; };
  if (std::all_of(ground.begin(), ground.end(), is_level)) return {};
  Real<T> first = largest_size;
  Real<T> last = -largest_size;
  for (const Vec2<T>& point : ground) {
    first = minimum(first, point.x);
    last = maximum(last, point.x);
  }
  const Real<T> from = clamp(Real<T>(-0.25), first, last);
  const Real<T> to = clamp(Real<T>(0.25), first, last);
  const Real<T> rise =
      (taut_height(ground, to) - taut_height(ground, from)) / maximum(to - from, 0.1);
  Vec2<T> line{clamp(rise, -steepest, steepest), -largest_size};
  for (const Vec2<T>& point : ground) line.y = maximum(line.y, point.y - line.x * point.x);
  return line;
}

}  // namespace aimstep::detail
