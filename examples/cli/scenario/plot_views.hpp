// The world from above and from the side, with its scenery. Use it through run_plot.hpp.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "cli/output/plot.hpp"
#include "cli/scenario/runner.hpp"

namespace aimstep::tool {

/// A parallel projection.
template <class T>
struct PlotView {
  Vec3<T> right;
  Vec3<T> up;
  Vec3<T> origin{};

  PlotPoint operator()(const Vec3<T>& point) const {
    return {dot(point - origin, right).raw(), dot(point - origin, up).raw()};
  }
};

/// The convex hull, by Andrew's monotone chain.
inline std::vector<PlotPoint> outline_of(std::vector<PlotPoint> points) {
  std::sort(points.begin(), points.end(),
            [](PlotPoint a, PlotPoint b) { return std::tie(a.x, a.y) < std::tie(b.x, b.y); });
  const auto turns_left = [](PlotPoint a, PlotPoint b, PlotPoint c) {
    return (b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x);
  };
  std::vector<PlotPoint> hull;
  for (int half = 0; half < 2; ++half) {
    const std::size_t kept = hull.size() + 1;
    for (const PlotPoint point : points) {
      while (hull.size() > kept && !turns_left(hull[hull.size() - 2], hull.back(), point)) {
        hull.pop_back();
      }
      hull.push_back(point);
    }
    hull.pop_back();
    std::reverse(points.begin(), points.end());
  }
  return hull;
}

/// Of a box or a ramp.
template <class T>
std::vector<PlotPoint> outline_of(const SceneShape<T>& shape, const PlotView<T>& view) {
  const Quat<T> turn = yaw_rotation(yaw_of(shape.direction));
  const Vec3<T>& size = shape.half_size;
  std::vector<PlotPoint> corners;
  for (const int x : {-1, 1}) {
    for (const auto& [y, z] : {std::pair(-1, -1), {1, -1}, {1, 1}, {-1, 1}}) {
      if (shape.kind == ShapeKind::ramp && z > y) continue;
      corners.push_back(view(shape.center + turn * Vec3<T>{size.x * x, size.y * y, size.z * z}));
    }
  }
  return outline_of(corners);
}

/// One series, drawn in both views.
template <class T>
struct ViewedSeries {
  std::array<Series*, 2> series;
  std::array<PlotView<T>, 2> views;

  bool empty() const { return series[0]->empty(); }

  template <class Draw>
  void in_both(const Draw& draw) const {
    for (std::size_t i = 0; i < 2; ++i) draw(*series.at(i), views.at(i));
  }
  void add(const Vec3<T>& point) const {
    in_both([&](Series& s, const PlotView<T>& view) { s.add(view(point).x, view(point).y); });
  }
  void add_to(std::uint64_t path, const Vec3<T>& point) const {
    in_both(
        [&](Series& s, const PlotView<T>& view) { s.add_to(path, view(point).x, view(point).y); });
  }
  void segment(const Vec3<T>& from, const Vec3<T>& to) const {
    in_both([&](Series& s, const PlotView<T>& view) { s.segment(view(from), view(to)); });
  }
  void ball(const Vec3<T>& center, Real<T> radius) const {
    in_both([&](Series& s, const PlotView<T>& view) { s.circle(view(center), radius.raw()); });
  }
};

/// Two panels. The side view looks across the direction that the character starts in.
template <class T>
class WorldViews {
 public:
  WorldViews(Figure& figure, const Scenario<T>& played, const std::string& subject)
      : above_(figure.panel(subject + " from above", {"x", "m"}, {"y", "m"})),
        side_(
            figure.panel(subject + " from the side", {"along the starting yaw", "m"}, {"z", "m"})),
        scenario_(played) {}

  ViewedSeries<T> add(Series& (Panel::*kind)(std::string), const char* name, Colour colour) {
    return {{&(above_.*kind)(name).colour(colour), &(side_.*kind)(name).colour(colour)},
            {{{Vec3<T>::right(), Vec3<T>::forward()},
              {direction_of(scenario_.start.character.yaw, 0), Vec3<T>::up()}}}};
  }

  /// Scenery is drawn only if it is close to such a point, so that it does not set the scale.
  void visit(const Vec3<T>& point, Real<T> reach) {
    const ScenarioScene<T>& scene = scenario_.scene;
    scene.overlap({point, reach, {~0U}},
                  [&](const Collider<T>& seen) { is_close_.at(seen.id) = true; });
  }

  /// Draws the scenery.
  void finish(bool equal_aspect) {
    if (equal_aspect) {
      above_.equal_aspect();
      side_.equal_aspect();
    }
    for (const SceneShape<T>& shape : scenario_.scene.shapes()) {
      if (!is_close_.at(shape.id) || shape.kind == ShapeKind::plane) continue;
      if (shape.kind != ShapeKind::sphere) {
        solids_.in_both(
            [&](Series& s, const PlotView<T>& view) { s.polygon(outline_of(shape, view)); });
      } else if (shape.layers == layer::interactable) {
        objects_.ball(shape.center, shape.half_size.x);
      }
    }
  }

 private:
  Panel& above_;
  Panel& side_;
  const Scenario<T>& scenario_;
  ViewedSeries<T> solids_ = add(&Panel::shapes, "scenery", Colour::grey);
  ViewedSeries<T> objects_ = add(&Panel::shapes, "interactable", Colour::purple);
  std::array<bool, most_scenario_shapes + 1> is_close_{};  ///< by id
};

}  // namespace aimstep::tool
