// Figures as SVG, from series of any length in bounded memory.
//
//   Figure figure("assault_rifle", "12 s at 60 ticks a second");
//   Series& lag = figure.panel("Follow lag", {"time", "s"}, {"lag", "deg"}).line("rifle");
//   lag.add(time, degrees);
//   file.write(figure.svg());
//
// References to panels and series last as long as their figure.
#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cli/output/plot_series.hpp"

namespace aimstep::tool {

struct Axis {
  std::string label;
  std::string unit{};                ///< empty for a pure number
  std::optional<double> includes{};  ///< a value, such as 0, that the axis must reach
};

/// A picture behind a panel's series, in cells of a few pixels.
struct Backdrop {
  struct Shade {
    std::string colour;
    std::string name;  ///< if it is to be in the legend
  };
  std::vector<Shade> shades;
  /// Which shade a cell has, if any, by its centre and its size.
  std::function<std::optional<std::size_t>(PlotPoint, PlotPoint)> shade_at;
};

class Panel {
 public:
  Panel(std::string title, Axis x, Axis y)
      : title_(std::move(title)), x_(std::move(x)), y_(std::move(y)) {}

  /// A series with a name appears in the legend. Later series are drawn over earlier ones.
  Series& line(std::string name = {}) { return add(Mark::line, std::move(name)); }
  Series& scatter(std::string name = {}) { return add(Mark::dots, std::move(name)); }
  /// Many thin lines, such as trajectories: see `Series::add_to` and `segment`.
  Series& paths(std::string name = {}) { return add(Mark::paths, std::move(name)); }
  /// Filled outlines: see `Series::rectangle` and `circle`.
  Series& shapes(std::string name = {}) { return add(Mark::shapes, std::move(name)); }
  /// A grey dashed line across the panel, such as a threshold.
  Series& level(double y, std::string name = {});

  /// A unit is as long on one axis as on the other.
  Panel& equal_aspect() {
    equal_aspect_ = true;
    return *this;
  }
  /// Takes a whole row of the figure.
  Panel& full_width() {
    full_width_ = true;
    return *this;
  }
  /// Has room for a long legend. Its row is as high as its first panel.
  Panel& tall() {
    rows_ = 1.3;
    return *this;
  }
  /// Takes two whole rows.
  Panel& large() {
    rows_ = 2;
    return full_width();
  }

  /// It fills whatever the axes come to cover, and by itself is no data.
  void backdrop(Backdrop picture) { backdrop_ = std::move(picture); }
  /// The axes must reach this point.
  void reach(PlotPoint point) { reached_.push_back(point); }

 private:
  friend class Figure;
  friend class PanelDrawing;
  Series& add(Mark mark, std::string name);

  std::string title_;
  Axis x_;
  Axis y_;
  bool equal_aspect_ = false;
  bool full_width_ = false;
  double rows_ = 1;
  Backdrop backdrop_;
  std::vector<PlotPoint> reached_;
  std::deque<Series> series_;
};

class Figure {
 public:
  explicit Figure(std::string title, std::string subtitle = {}, int columns = 2)
      : title_(std::move(title)), subtitle_(std::move(subtitle)), columns_(columns) {}

  /// Panels fill the grid row by row.
  Panel& panel(std::string title, Axis x, Axis y) {
    return panels_.emplace_back(std::move(title), std::move(x), std::move(y));
  }
  void set_subtitle(std::string subtitle) { subtitle_ = std::move(subtitle); }

  /// A panel in which no series has a point is left out, unless all are like that.
  std::string svg() const;

 private:
  std::string title_;
  std::string subtitle_;
  int columns_;
  std::deque<Panel> panels_;
};

}  // namespace aimstep::tool
