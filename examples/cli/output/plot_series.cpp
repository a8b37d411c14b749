#include "cli/output/plot_series.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace aimstep::tool {
namespace {

constexpr std::size_t runs_per_line = 2048;
constexpr std::size_t runs_per_path = 64;
constexpr std::size_t most_paths = 512;
constexpr std::size_t most_dots = 4096;
constexpr double largest_plotted = 1e300;  // leaves room for an axis's margins

}  // namespace

Stroke::Run Stroke::merged(const Run& a, const Run& b) {
  return {b[0].point.x < a[0].point.x ? b[0] : a[0], b[1].point.x > a[1].point.x ? b[1] : a[1],
          b[2].point.y < a[2].point.y ? b[2] : a[2], b[3].point.y > a[3].point.y ? b[3] : a[3]};
}

void Stroke::add(PlotPoint point) {
  if (count_ == most_runs_ * run_length_) {
    for (std::size_t i = 0; i < most_runs_ / 2; ++i)
      runs_[i] = merged(runs_[2 * i], runs_[2 * i + 1]);
    runs_.resize(most_runs_ / 2);
    run_length_ *= 2;
  }
  last_ = {count_, point};
  if (count_ == 0) first_ = last_;
  const Run alone{last_, last_, last_, last_};
  if (count_++ % run_length_ == 0) {
    runs_.push_back(alone);
  } else {
    runs_.back() = merged(runs_.back(), alone);
  }
}

std::vector<PlotPoint> Stroke::points() const {
  if (count_ == 0) return {};
  std::map<std::uint64_t, PlotPoint> ordered{{0, first_.point}, {last_.index, last_.point}};
  for (const Run& run : runs_) {
    for (const Sample& sample : run) ordered.emplace(sample.index, sample.point);
  }
  std::vector<PlotPoint> result(ordered.size());
  std::transform(ordered.begin(), ordered.end(), result.begin(),
                 [](const auto& entry) { return entry.second; });
  return result;
}

Series& Series::add(double x, double y) {
  return add_to(mark_ == Mark::dots ? next_path_ : 0, x, y);
}

Series& Series::add_to(std::uint64_t path, double x, double y) {
  const bool can_be_drawn = std::abs(x) < largest_plotted && std::abs(y) < largest_plotted;
  if (!can_be_drawn) return *this;
  next_path_ = std::max(next_path_, path + 1);
  extremes_.add({x, y});
  if (path % stride_ != 0) return *this;
  const std::size_t runs = mark_ == Mark::line ? runs_per_line : runs_per_path;
  strokes_.try_emplace(path, runs).first->second.add({x, y});
  while (strokes_.size() > (mark_ == Mark::dots ? most_dots : most_paths)) {
    stride_ *= 2;
    for (auto stroke = strokes_.begin(); stroke != strokes_.end();) {
      stroke = stroke->first % stride_ != 0 ? strokes_.erase(stroke) : std::next(stroke);
    }
  }
  return *this;
}

Series& Series::polygon(const std::vector<PlotPoint>& corners) {
  const std::uint64_t path = next_path_;
  for (const PlotPoint corner : corners) add_to(path, corner.x, corner.y);
  return corners.size() > 2 ? add_to(path, corners[0].x, corners[0].y) : *this;
}

Series& Series::segment(PlotPoint from, PlotPoint to) {
  return polygon({from, to});
}

Series& Series::rectangle(PlotPoint corner, PlotPoint opposite) {
  return polygon({corner, {opposite.x, corner.y}, opposite, {corner.x, opposite.y}});
}

Series& Series::circle(PlotPoint centre, double radius) {
  constexpr int sides = 48;
  std::vector<PlotPoint> corners;
  corners.reserve(sides);
  for (int i = 0; i < sides; ++i) {
    const double angle = 2 * std::acos(-1.0) * i / sides;
    corners.push_back({centre.x + radius * std::cos(angle), centre.y + radius * std::sin(angle)});
  }
  return polygon(corners);
}

}  // namespace aimstep::tool
