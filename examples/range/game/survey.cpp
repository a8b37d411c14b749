#include "range/game/survey.hpp"

#include <algorithm>
#include <utility>

#include "range/game/footing.hpp"

namespace aimstep::range {
namespace {

using Places = std::vector<Point>;

/// Points on the triangles that face up, or else down, as many to each as its area deserves.
Places places_to_stand(const Scene& scene, const Places& corners, Number side, Random& random) {
  std::vector<Real<double>> areas;  // summed, as seen from that side
  Real<double> total = 0;
  for (std::size_t i = 0; i < corners.size(); i += 3) {
    const Point normal = cross(corners[i + 1] - corners[i], corners[i + 2] - corners[i]);
    areas.push_back(total += real_cast<double>(maximum(side * normal.z, 0)));
  }
  Places places;
  for (int trial = 0; trial < 2000 && places.size() < 24 && total > 0; ++trial) {
    const auto found = std::lower_bound(areas.begin(), areas.end(), draw<double>(random) * total);
    const Point* corner = &corners[3 * static_cast<std::size_t>(found - areas.begin())];
    const Point on_edge = lerp(corner[1], corner[2], draw<float>(random));
    const auto feet = footing_at(scene, lerp(corner[0], on_edge, sqrt(draw<float>(random))));
    if (feet) places.push_back(*feet);
  }
  return places;
}

/// Places that can be walked to from the first, over 1.5 m apart.
Places explore(const Scene& scene, const Point& start, Random& random) {
  Places reached{start};
  for (int trial = 0; trial < 200; ++trial) {
    const auto from = to_integer(sqrt(draw<float>(random)) * Number(reached.size() - 1) + 0.5);
    const Point next =
        wander(scene, reached[static_cast<std::size_t>(from)], 2 + 8 * draw<float>(random), random);
    const auto is_close = [&](const Point& known) { return distance(known, next) < 1.5; };
    if (std::none_of(reached.begin(), reached.end(), is_close)) reached.push_back(next);
  }
  return reached;
}

/// The most ground that hangs together. Of a floor and a roof that are alike, it is the floor.
Places largest_region(const Scene& scene, const Places& corners) {
  Random random = make_stream(1, Stream::player);
  Places starts = places_to_stand(scene, corners, 1, random);
  if (starts.empty()) starts = places_to_stand(scene, corners, -1, random);
  std::sort(starts.begin(), starts.end(), [](const Point& a, const Point& b) { return a.z < b.z; });
  Places best;
  for (const Point& start : starts) {
    Places region = explore(scene, start, random);
    if (4 * region.size() > 5 * best.size()) best = std::move(region);
  }
  return best;
}

/// Takes the place for which `cost` is least out of the list.
template <class Cost>
Point take_best(Places& places, const Cost& cost) {
  const auto best =
      std::min_element(places.begin(), places.end(),
                       [&](const auto& a, const auto& b) { return cost(a) < cost(b); });
  const Point taken = *best;
  places.erase(best);
  return taken;
}

Station facing(const Point& feet, const Point& other) {
  return {"Start", feet + Point{0, 0, 0.1}, degrees(yaw_of(other - feet))};
}

}  // namespace

std::vector<Point> corners_of(const LevelSource& source) {
  Places corners;
  for (const LevelCollider& collider : source.colliders) {
    const LevelShape<double>& shape = collider.shape;
    const LevelMesh& mesh = source.meshes[shape.index];
    for (const std::uint32_t index : mesh.indices) {
      const Point& own = mesh.vertices[index];
      const Vec3<double> sized{real_cast<double>(own.x) * shape.size.x,
                               real_cast<double>(own.y) * shape.size.y,
                               real_cast<double>(own.z) * shape.size.z};
      const Vec3<double> placed = shape.position + shape.rotation * sized;
      corners.emplace_back(real_cast<float>(placed.x), real_cast<float>(placed.y),
                           real_cast<float>(placed.z));
    }
  }
  return corners;
}

std::optional<Site> survey(std::string name, Level level) {
  Site site;
  site.name = std::move(name);
  site.level = std::move(level);
  const Movers none;
  const Scene scene(site.level, none);
  const Places corners = corners_of(site.level.source());
  Places free = largest_region(scene, corners);
  if (free.size() < Size::players) return std::nullopt;

  site.lowest = largest_size;
  for (const Point& corner : corners) site.lowest = minimum(site.lowest, corner.z);
  Point middle;
  for (const Point& place : free) middle += place / Number(free.size());

  // Each place is taken apart from those before it.
  Places taken;
  const auto take = [&](const auto& cost) {
    taken.push_back(take_best(free, [&](const Point& place) {
      Number apart = 12;
      for (const Point& other : taken) apart = minimum(apart, distance(place, other));
      return cost(place) - 2 * apart;
    }));
    return facing(taken.back(), middle);
  };
  const Point eye{0, 0, 1.5};
  const auto is_cramped = [&](const Point& place) {
    const Point back = normalize_or(flat(place - middle), Point::forward()) * 3;
    return scene.sweep({place + eye, place + eye + back, {}, 0.9}).hit;
  };
  const auto as_start = [&](const Point& place) {
    return (is_cramped(place) ? 30 : 0) - minimum(distance(place, middle), 12);
  };
  site.return_points = site.stations = {take(as_start)};
  const Point start = taken[0];
  const auto as_post = [&](const Point& place) {
    return abs(distance(place, start) - 35) -
           (scene.sweep({start + eye, place + eye}).hit ? 15 : 0);
  };
  site.turret_post = take(as_post);
  for (Station& post : site.bot_posts) post = take(as_post);
  // The match picks the one that is furthest from any foe.
  while (site.return_points.size() < 6 && !free.empty())
    site.return_points.push_back(take(as_start));
  return site;
}

}  // namespace aimstep::range
