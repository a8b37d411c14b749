// One axis of a plot: its range and its ticks.
#pragma once

#include <limits>
#include <string>
#include <vector>

namespace aimstep::tool {

struct Interval {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();

  double size() const { return high - low; }
  void include(double value);
  /// With `margin` of its size added at each end. An empty or single value gets some room.
  Interval padded(double margin) const;
  Interval resized(double new_size) const;
};

struct AxisTick {
  double value = 0;
  std::string label;
};

/// At most `most` + 1 round values, a step of 1, 2 or 5 times a power of ten apart.
std::vector<AxisTick> nice_ticks(Interval range, int most);

}  // namespace aimstep::tool
