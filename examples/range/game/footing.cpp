#include "range/game/footing.hpp"

namespace aimstep::range {
namespace {

const Number stride = 0.5;

/// Of the body above its knees, so that a step or a slope does not stop it.
bool has_room(const Scene& scene, const Point& from, const Point& to) {
  const Point middle{0, 0, 1.15};
  return !scene.sweep({from + middle, to + middle, {}, 0.46, 0.7}).hit;
}

}  // namespace

std::optional<Point> footing_at(const Scene& scene, const Point& feet) {
  const Point step{0, 0, 0.4};
  const SceneHit<float> ground = scene.sweep({feet + step, feet - step});
  if (!ground.hit || ground.started_inside || ground.normal.z < 0.8) return std::nullopt;
  if (!has_room(scene, ground.point, ground.point)) return std::nullopt;
  return ground.point;
}

Point wander(const Scene& scene, const Point& from, Number reach, Random& random) {
  const Point step = yaw_rotation(draw<float>(random) * two_pi) * Point{0, stride, 0};
  Point at = from;
  for (Number left = reach; left >= stride; left -= stride) {
    const std::optional<Point> next = footing_at(scene, at + step);
    if (!next || !has_room(scene, at, *next)) break;
    at = *next;
  }
  return at;
}

}  // namespace aimstep::range
