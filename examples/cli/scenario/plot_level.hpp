// The whole level from above, with what moves in it. Use it through run_plot.hpp.
#pragma once

#include "cli/scenario/level_map.hpp"
#include "cli/scenario/plot_views.hpp"

namespace aimstep::tool {

/// Empty if there is neither a mesh nor a moving box.
template <class T>
class LevelPanel {
 public:
  LevelPanel(Figure& figure, const Scenario<T>& scenario)
      : panel_(figure.panel("Level from above", {"x", "m"}, {"y", "m"}).equal_aspect().large()),
        scenery_(scenario.scenery),
        highest_floor_(scenario.start.character.walk.position.z) {
    if (!is_shown()) return;
    const PlotPoint start = above_(scenario.start.character.walk.position);
    feet_.add(start.x, start.y);
    starts_.add(start.x, start.y);
    for (const SceneShape<T>& shape : scenery_.shapes.shapes()) {
      if (shape.kind == ShapeKind::sphere) {
        (shape.layers == layer::target ? targets_ : solids_)
            .circle(above_(shape.center), shape.half_size.x.raw());
      } else if (shape.kind != ShapeKind::plane) {
        solids_.polygon(outline_of(shape, above_));
      }
    }
  }

  void add(const CharacterMoment<T>& moment) {
    if (!is_shown()) return;
    const Vec3<T>& feet = moment.out.walk.position;
    feet_.add(feet.x.raw(), feet.y.raw());
    if (moment.out.walk.grounded) highest_floor_ = maximum(highest_floor_, feet.z);
    for (const MovingCollider<T>& box : moment.scene.boxes()) boxes_.see(box);
  }

  /// Cut at about the head's height over the highest floor that the character stood on.
  Backdrop map() const { return level_map(scenery_.levels, highest_floor_.raw() + 1.5); }

  void finish() {
    boxes_.draw(first_boxes_, last_boxes_, above_);
    panel_.backdrop(map());
    for (const PlacedLevel& placed : scenery_.levels) {
      for (const Vec3<double>& corner : {placed.extent.low, placed.extent.high}) {
        panel_.reach({corner.x.raw(), corner.y.raw()});
      }
    }
  }

 private:
  bool is_shown() const { return !scenery_.levels.empty() || !scenery_.boxes.empty(); }

  Panel& panel_;
  const Scenery<T>& scenery_;
  Real<T> highest_floor_;
  PlotView<T> above_{Vec3<T>::right(), Vec3<T>::forward()};
  SeenBoxes<T> boxes_;
  Series& solids_ = panel_.shapes("scenery").colour(Colour::grey);
  Series& targets_ = panel_.shapes("target").colour(Colour::green);
  Series& first_boxes_ = panel_.paths("moving box at first").colour(Colour::vermilion).dashed();
  Series& last_boxes_ = panel_.shapes("at last").colour(Colour::vermilion);
  Series& feet_ = panel_.line("feet").colour(Colour::blue);
  Series& starts_ = panel_.scatter("start").colour(Colour::green);
};

}  // namespace aimstep::tool
