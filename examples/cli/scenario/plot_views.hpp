// The world from above and from the side, with its scenery. Use it through run_plot.hpp.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "cli/output/plot.hpp"
#include "cli/scenario/moment.hpp"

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

/// Of a box, or of the ramp that is cut from it.
template <class T>
std::vector<PlotPoint> outline_of(const LevelShape<T>& box, const PlotView<T>& view,
                                  bool is_ramp = false) {
  const Vec3<T>& size = box.size;
  std::vector<PlotPoint> corners;
  for (const int x : {-1, 1}) {
    for (const auto& [y, z] : {std::pair(-1, -1), {1, -1}, {1, 1}, {-1, 1}}) {
      if (is_ramp && z > y) continue;
      corners.push_back(
          view(box.position + box.rotation * Vec3<T>{size.x * x, size.y * y, size.z * z}));
    }
  }
  return outline_of(corners);
}

template <class T>
std::vector<PlotPoint> outline_of(const SceneShape<T>& shape, const PlotView<T>& view) {
  const Quat<T> turn = yaw_rotation(yaw_of(shape.direction));
  return outline_of(LevelShape<T>::box(shape.center, shape.half_size, turn), view,
                    shape.kind == ShapeKind::ramp);
}

/// Where each moving box was first seen, and last.
template <class T>
class SeenBoxes {
 public:
  void see(const MovingCollider<T>& box) {
    places_.try_emplace(box.label.id, box.shape, box.shape).first->second.second = box.shape;
  }

  /// A line from the one place to the other goes with the first.
  void draw(Series& firsts, Series& lasts, const PlotView<T>& view) const {
    for (const auto& entry : places_) {
      const auto& [first, last] = entry.second;
      firsts.polygon(outline_of(first, view)).segment(view(first.position), view(last.position));
      lasts.polygon(outline_of(last, view));
    }
  }

 private:
  std::map<EntityId, std::pair<LevelShape<T>, LevelShape<T>>> places_;
};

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

  ViewedSeries<T> add(Series& (Panel::*kind)(std::string), const std::string& name, Colour colour) {
    return {{&(above_.*kind)(name).colour(colour), &(side_.*kind)(name).colour(colour)},
            {{{Vec3<T>::right(), Vec3<T>::forward()},
              {direction_of(scenario_.start.character.yaw, 0), Vec3<T>::up()}}}};
  }

  /// Scenery is drawn only if it is close to such a point, so that it does not set the scale.
  void visit(const ScenarioScene<T>& scene, const Vec3<T>& point, Real<T> reach) {
    scenario_.scenery.shapes.overlap(
        {point, reach, {~0U}}, [&](const Collider<T>& seen) { is_close_.at(seen.id) = true; });
    for (const MovingCollider<T>& box : scene.boxes()) {
      if (distance(point, box.shape.position) < reach + length(box.shape.size)) boxes_.see(box);
    }
  }

  /// Draws the scenery, over a map of the levels.
  void finish(bool equal_aspect, Backdrop map) {
    above_.backdrop(std::move(map));
    for (std::size_t i = 0; i < 2; ++i) {
      boxes_.draw(first_boxes_.series.at(i)->dashed(), *last_boxes_.series.at(i),
                  last_boxes_.views.at(i));
    }
    if (equal_aspect) {
      above_.equal_aspect();
      side_.equal_aspect();
    }
    for (const SceneShape<T>& shape : scenario_.scenery.shapes.shapes()) {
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
  ViewedSeries<T> first_boxes_ = add(&Panel::paths, "moving box, first near", Colour::vermilion);
  ViewedSeries<T> last_boxes_ = add(&Panel::shapes, "last near", Colour::vermilion);
  SeenBoxes<T> boxes_;
  std::array<bool, most_scenario_shapes + 1> is_close_{};  ///< by id
};

}  // namespace aimstep::tool
