#include "cli/output/plot_scale.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace aimstep::tool {

void Interval::include(double value) {
  low = std::min(low, value);
  high = std::max(high, value);
}

Interval Interval::padded(double margin) const {
  if (low > high) return {0, 1};
  const double magnitude = std::max(std::abs(low), std::abs(high));
  if (magnitude < 1e-200) return {-1, 1};
  if (size() < 1e-12 * magnitude) return resized(magnitude);
  return resized(size() * (1 + 2 * margin));
}

Interval Interval::resized(double new_size) const {
  const double growth = (new_size - size()) / 2;
  return {low - growth, high + growth};
}

std::vector<AxisTick> nice_ticks(Interval range, int most) {
  const double least_step = range.size() / most;
  int exponent = static_cast<int>(std::floor(std::log10(least_step)));
  const double ratio = least_step / std::pow(10.0, exponent);
  if (ratio > 5) ++exponent;
  const double multiple = ratio <= 1 || ratio > 5 ? 1 : (ratio <= 2 ? 2 : 5);
  const double step = multiple * std::pow(10.0, exponent);

  const double magnitude = std::max(std::abs(range.low), std::abs(range.high));
  const bool is_plain = magnitude < 1e6 && magnitude >= 1e-3;
  const int digits = std::max(1, static_cast<int>(std::log10(magnitude) - exponent) + 1);
  const double first = std::ceil(range.low / step - 1e-9);
  std::vector<AxisTick> ticks;
  for (int i = 0; i <= most && first + i <= range.high / step + 1e-9; ++i) {
    const double value = (first + i) * step;
    ticks.push_back({value, is_plain ? fmt::format("{:.{}f}", value, std::max(0, -exponent))
                                     : fmt::format("{:.{}g}", value, digits)});
  }
  return ticks;
}

}  // namespace aimstep::tool
