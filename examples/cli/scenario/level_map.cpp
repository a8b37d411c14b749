#include "cli/scenario/level_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "aimstep/scene/level_scene.hpp"
#include "cli/output/plot_scale.hpp"

namespace aimstep::tool {
namespace {

struct MapTone {
  const char* name;
  std::array<int, 3> darkest;  ///< red, green and blue
};

constexpr std::array<MapTone, 3> map_tones{{{"floor, lighter if higher", {128, 134, 128}},
                                            {"covered floor", {116, 140, 170}},
                                            {"higher ground", {176, 146, 96}}}};
constexpr int shades_in_a_tone = 12;

class LevelMap {
 public:
  LevelMap(std::vector<PlacedLevel> levels, double cut) : levels_(std::move(levels)), cut_(cut) {
    for (const PlacedLevel& placed : levels_) {
      for (const Vec3<double>& corner : {placed.extent.low, placed.extent.high}) {
        z_.include(corner.z.raw());
      }
    }
  }

  /// The shades are each tone's, from dark to light, and then the walls'.
  std::optional<std::size_t> operator()(PlotPoint centre, PlotPoint size) const {
    const Vec3<double> at{centre.x, centre.y, cut_};
    for (const Vec3<double>& half : {Vec3<double>{size.x / 2, 0, 0}, {0, size.y / 2, 0}}) {
      if (ray(at - half, at + half).hit) return map_tones.size() * shades_in_a_tone;
    }
    const auto at_height = [&](double z) { return Vec3<double>{at.x, at.y, z}; };
    const SceneHit<double> below = ray(at, at_height(std::min(z_.low, cut_) - 1));
    const SceneHit<double> above = ray(at_height(std::max(z_.high, cut_) + 1), at);
    if (below.hit) return shade(above.hit ? 1 : 0, below, {z_.low, std::min(z_.high, cut_)});
    if (above.hit) return shade(2, above, {cut_, z_.high});
    return std::nullopt;
  }

 private:
  SceneHit<double> ray(const Vec3<double>& from, const Vec3<double>& to) const {
    SceneHit<double> first;
    for (const PlacedLevel& placed : levels_) {
      const LevelScene<double, most_scenario_shapes> scene(*placed.level);
      const SceneHit<double> hit = scene.sweep({from, to, {~0U}});
      if (hit.hit && hit.fraction <= first.fraction) first = hit;
    }
    return first;
  }

  /// Mostly by height. A light from the top left shows the slopes.
  static std::size_t shade(std::size_t tone, const SceneHit<double>& hit, Interval heights) {
    const double height = (hit.point.z.raw() - heights.low) / std::max(heights.size(), 1.0);
    const double slope = (hit.normal.y - hit.normal.x).raw();
    const double light = std::clamp(0.27 + 0.7 * height + 0.25 * slope, 0.0, 0.999);
    return tone * shades_in_a_tone + static_cast<std::size_t>(light * shades_in_a_tone);
  }

  std::vector<PlacedLevel> levels_;
  double cut_;
  Interval z_;
};

}  // namespace

Backdrop level_map(const std::vector<PlacedLevel>& levels, double cut) {
  if (levels.empty()) return {};
  Backdrop map{{}, LevelMap(levels, cut)};
  for (const MapTone& tone : map_tones) {
    for (int i = 0; i < shades_in_a_tone; ++i) {
      std::string colour = "#";
      for (const int part : tone.darkest) {
        colour += fmt::format("{:02x}", part + (255 - part) * i / (shades_in_a_tone + 2));
      }
      map.shades.push_back({colour, i == shades_in_a_tone / 2 ? tone.name : ""});
    }
  }
  map.shades.push_back({"#3a3a3a", fmt::format("cut at z = {:.1f} m", cut)});
  return map;
}

}  // namespace aimstep::tool
