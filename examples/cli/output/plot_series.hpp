// The data of a plot. Use it through plot.hpp.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace aimstep::tool {

struct PlotPoint {
  double x = 0;
  double y = 0;
};

enum class Mark : std::uint8_t { line, dots, paths, shapes, level };

/// From Okabe and Ito's palette for colour-blind readers, in the order that series take them.
enum class Colour : std::uint8_t { blue, vermilion, green, purple, orange, sky, black, grey };

/// They come round again, and never to grey, which is for what is not data.
constexpr Colour nth_colour(std::size_t n) {
  return static_cast<Colour>(n % static_cast<std::size_t>(Colour::grey));
}

/// One line. Past its budget, runs of points give way to their extremes, so no peak is lost.
class Stroke {
 public:
  explicit Stroke(std::size_t most_runs) : most_runs_(most_runs) {}

  void add(PlotPoint point);
  /// In the order they were added, with the first and the last.
  std::vector<PlotPoint> points() const;

 private:
  struct Sample {
    std::uint64_t index = 0;
    PlotPoint point;
  };
  using Run = std::array<Sample, 4>;  ///< leftmost, rightmost, lowest, highest
  static Run merged(const Run& a, const Run& b);

  std::size_t most_runs_;
  std::uint64_t run_length_ = 1;
  std::uint64_t count_ = 0;
  Sample first_;
  Sample last_;
  std::vector<Run> runs_;
};

class Series {
 public:
  Series(Mark mark, std::string name, Colour colour)
      : mark_(mark), name_(std::move(name)), colour_(colour) {}

  /// The next point of a line, or a dot. A point that is not finite is skipped.
  Series& add(double x, double y);
  /// The next point of one of many paths. Number them 0, 1, 2...: when there are too many, every
  /// second is dropped, and the legend says so. Dots and shapes are thinned likewise.
  Series& add_to(std::uint64_t path, double x, double y);
  Series& segment(PlotPoint from, PlotPoint to);
  Series& rectangle(PlotPoint corner, PlotPoint opposite);
  Series& circle(PlotPoint centre, double radius);
  Series& polygon(const std::vector<PlotPoint>& corners);

  Series& colour(Colour colour) {
    colour_ = colour;
    return *this;
  }
  Series& dashed() {
    dashed_ = true;
    return *this;
  }

  bool empty() const { return strokes_.empty(); }

 private:
  friend class Figure;
  friend class Panel;
  friend class PanelDrawing;

  Mark mark_;
  std::string name_;
  Colour colour_;
  bool dashed_ = false;
  std::map<std::uint64_t, Stroke> strokes_;
  Stroke extremes_{2};  ///< of every point, kept or not
  std::uint64_t next_path_ = 0;
  std::uint64_t stride_ = 1;  ///< one path in this many is kept
};

}  // namespace aimstep::tool
