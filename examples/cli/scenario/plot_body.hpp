// The body's path, and stick figures. Use it through run_plot.hpp.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "cli/scenario/plot_views.hpp"

namespace aimstep::tool {

/// Empty if the character stays where it is.
template <class T>
class WalkPanels {
 public:
  WalkPanels(Figure& figure, const Scenario<T>& scenario)
      : views_(figure, scenario, "Path"), start_(scenario.start.character.walk.position) {}

  void add(const CharacterMoment<T>& moment) {
    const Vec3<T>& feet = moment.out.walk.position;
    if (feet_.empty()) {
      if (length(feet - start_) < 0.05) return;
      starts_.add(start_);
      feet_.add(start_);
    }
    if (length(moment.out.head - last_head_) < 0.01) return;
    last_head_ = moment.out.head;
    feet_.add(feet);
    head_.add(last_head_);
    views_.visit(moment.scene, feet, 3);
  }

  void finish(const Backdrop& map) { views_.finish(true, map); }

 private:
  WorldViews<T> views_;
  Vec3<T> start_;
  Vec3<T> last_head_;
  ViewedSeries<T> head_ = views_.add(&Panel::line, "head", Colour::orange);
  ViewedSeries<T> feet_ = views_.add(&Panel::line, "feet", Colour::blue);
  ViewedSeries<T> starts_ = views_.add(&Panel::scatter, "start", Colour::green);
};

/// The figures stand in a row, each turned so that it aims to the right.
template <class T>
class PosePanels {
 public:
  PosePanels(Figure& figure, const Scenario<T>& scenario)
      : side_(row(figure,
                  scenario.animated ? "Poses from their right, 2.5 m apart"
                                    : "Poses from their right, 2.5 m apart. The source is the rest "
                                      "pose, so the body stays upright",
                  "above the feet")),
        above_(row(figure, "Poses from above", "to their left")) {}

  void add(const CharacterMoment<T>& moment) {
    const std::vector<std::int64_t>& ticks = moment.scenario.pose_ticks;
    const CharacterOutput<T>& out = moment.out;
    if (!out.posed || std::find(ticks.begin(), ticks.end(), moment.tick) == ticks.end()) return;

    const Vec3<T> ahead = direction_of(out.yaw, 0);
    const Vec3<T> origin = out.walk.position - ahead * (Real<T>(drawn_) * 2.5);
    const std::array<PlotView<T>, 2> views{
        {{ahead, Vec3<T>::up(), origin}, {ahead, cross(Vec3<T>::up(), ahead), origin}}};

    const std::string name = fmt::format("{:.2f} s, {}", moment.seconds, doing(out.posture));
    const auto colour = static_cast<Colour>(drawn_++);
    draw_body({{&side_.line(name).colour(colour), &above_.line().colour(colour)}, views}, moment);
    draw_gun({{&side_.line().colour(Colour::black), &above_.line().colour(Colour::black)}, views},
             out.upper_body.gun, moment.weapon.gun);
  }

 private:
  static std::string doing(const PostureOutput<T>& posture) {
    if (posture.dive.phase != DivePhase::none) return name_of(posture.dive.phase);
    return (posture.stance.in_transition ? "to " : "") + std::string(name_of(posture.stance.goal));
  }

  static Panel& row(Figure& figure, const char* title, const char* vertical) {
    return figure.panel(title, {"along the aim", "m"}, {vertical, "m", 0})
        .equal_aspect()
        .full_width();
  }

  /// A ball stands for the head and all that is on it. A root on the ground is no part of a body.
  static void draw_body(const ViewedSeries<T>& lines, const CharacterMoment<T>& moment) {
    const CharacterOutput<T>& out = moment.out;
    const Skeleton<T>& skeleton = moment.scenario.skeleton;
    const Transform<T> world{out.walk.position, yaw_rotation(out.posture.facing.yaw)};
    for (std::size_t joint = 0; joint < skeleton.size(); ++joint) {
      const JointIndex parent = skeleton.joints[joint].parent;
      if (parent == no_joint || parent == skeleton.head) continue;
      if (length(skeleton.rest[parent].position) < 0.05) continue;
      lines.segment(world * moment.pose[parent].position, world * moment.pose[joint].position);
    }
    lines.ball(out.upper_body.head * Vec3<T>{0, 0.01, 0.09}, 0.1);
  }

  /// A barrel from a stock behind the right grip, and a post down to each grip.
  static void draw_gun(const ViewedSeries<T>& lines, const Transform<T>& gun,
                       const GunGeometry<T>& geometry) {
    const auto on_barrel = [&](Real<T> y) {
      return gun * Vec3<T>{geometry.muzzle.x, y, geometry.muzzle.z};
    };
    const Real<T> stock = (geometry.muzzle.y - geometry.right_grip.y) / 3;
    lines.segment(on_barrel(geometry.right_grip.y - stock), gun * geometry.muzzle);
    for (const Vec3<T>& grip : {geometry.right_grip, geometry.left_grip}) {
      lines.segment(gun * grip, on_barrel(grip.y));
    }
  }

  Panel& side_;
  Panel& above_;
  int drawn_ = 0;
};

}  // namespace aimstep::tool
