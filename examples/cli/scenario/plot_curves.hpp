// The panels of values over time. Use it through run_plot.hpp.
#pragma once

#include <fmt/format.h>

#include <cmath>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "cli/output/plot.hpp"
#include "cli/scenario/moment.hpp"

namespace aimstep::tool {

template <class T>
class CurvePanels {
 public:
  CurvePanels(Figure& figure, const Scenario<T>& scenario) : figure_(figure) {
    add_aim();
    add_weapon(scenario);
    add_body(scenario);
  }

  void add(const CharacterMoment<T>& moment) {
    for (Curve& curve : curves_) {
      const std::optional<Real<T>> reading = curve.value(moment);
      if (reading) {
        curve.add(moment.seconds, reading->raw());
      } else {
        curve.end_level_stretch();
      }
    }
  }

  void finish() {
    for (Curve& curve : curves_) curve.end_level_stretch();
  }

 private:
  using Now = const CharacterMoment<T>&;
  using Reading = std::function<std::optional<Real<T>>(Now)>;

  /// A level stretch takes two points, and a curve that stays at 0 takes none.
  struct Curve {
    Series* series;
    Reading value;
    double level = 0;
    std::optional<double> level_until{};  ///< in seconds

    void add(double seconds, double now) {
      const bool is_level = std::abs(now - level) < (series->empty() ? least_shown : 1e-6);
      if (is_level) {
        level_until = seconds;
        return;
      }
      if (level_until && series->empty()) series->add(0, 0);
      if (level_until) series->add(*level_until, level);
      series->add(seconds, now);
      level = now;
      level_until.reset();
    }

    void end_level_stretch() {
      if (level_until && !series->empty()) series->add(*std::exchange(level_until, {}), level);
    }
  };

  Panel& panel(const char* title, const char* label, const char* unit) {
    panel_ = &figure_.panel(title, {"time", "s", 0}, {label, unit, 0});
    return *panel_;
  }

  Series& curve(const char* name, Reading value) {
    curves_.push_back({&panel_->line(name), std::move(value)});
    return *curves_.back().series;
  }

  void add_aim() {
    panel("Follow lag", "camera to gun", "deg");
    curve("", [](Now now) { return degrees(now.out.follow.lag); });
    panel("Recoil", "angle", "deg");
    curve("climb, up", [](Now now) { return degrees(now.out.recoil.climb.y); });
    curve("drift, up", [](Now now) { return degrees(now.out.recoil.drift.y); });
    curve("climb, right", [](Now now) { return degrees(now.out.recoil.climb.x); }).dashed();
    curve("drift, right", [](Now now) { return degrees(now.out.recoil.drift.x); }).dashed();
  }

  void add_weapon(const Scenario<T>& scenario) {
    const auto& weapons = scenario.config.character.weapons;
    panel("Magazine", "rounds left", "");
    curve("", [](Now now) {
      return now.has_magazine() ? std::optional(Real<T>(now.rounds())) : std::nullopt;
    });

    Panel& charge = panel("Charge", "time charged", "s");
    curve("", [](Now now) { return now.out.firing.charge.time; });
    if (weapons.size() == 1 && weapons[0].charged) {
      const ChargeConfig<T>& times = weapons[0].charge;
      const auto mark = [&](const char* name, Real<T> time, Colour colour) {
        charge.level(time.raw(), fmt::format("{} {:g} s", name, time.raw())).colour(colour);
      };
      mark("minimum", times.minimum, Colour::green);
      mark("ordinary", times.ordinary, Colour::orange);
      if (times.overcharge) mark("upper", times.upper, Colour::vermilion);
    }

    panel(weapons[0].path == FiringPath::laser ? "Laser" : "Heat and warm-up", "share of the limit",
          "%");
    curve("heat", [](Now now) {
      return percent(now.heat(), now.heat_limit());
    }).colour(Colour::vermilion);
    curve("warm-up", [](Now now) {
      return percent(now.warmup(), now.full_warmup());
    }).colour(Colour::blue);

    panel("Lock-on", "progress", "%");
    curve("", [](Now now) { return now.out.firing.lock.progress * 100; });
    panel("Spray", "particles alive", "");
    curve("", [](Now now) { return Real<T>(now.log.particles.size()); });
    panel("Interaction", "progress of the step", "%");
    curve("", [](Now now) { return now.out.interaction.progress * 100; });
  }

  void add_body(const Scenario<T>& scenario) {
    panel("Speed", "speed", "m/s");
    curve("level", [](Now now) { return length(flat(now.out.walk.velocity)); });
    curve("upward", [](Now now) { return now.out.walk.velocity.z; });
    panel("Prone look, against the body's reference", "angle", "deg");
    curve("yaw, either way", [](Now now) { return abs(degrees(now.out.prone.yaw)); });
    curve("pitch", [](Now now) { return degrees(now.out.prone.pitch); });
    panel("Body", "weight", "");
    curve("lying", [](Now now) { return now.out.posture.stance.lowered; });
    curve("prone pose", [](Now now) { return now.out.prone.pose_weight; }).dashed();
    if (!scenario.skeleton.empty())
      curve("grip", [](Now now) { return now.out.grip_weight; }).dashed();
  }

  static Real<T> percent(Real<T> value, Real<T> limit) {
    return limit > 0 ? value / limit * 100 : Real<T>(0);
  }

  Figure& figure_;
  Panel* panel_ = nullptr;  ///< that takes the next curve
  std::vector<Curve> curves_;
};

/// Every run moves the camera, so these appear only if it meets something or changes shoulder.
template <class T>
class CameraPanels {
 public:
  explicit CameraPanels(Figure& figure)
      : place_(figure.panel("Camera, from its pivot", {"time", "s", 0}, {"distance", "m", 0})),
        lens_(figure.panel("Field of view", {"time", "s", 0}, {"vertical angle", "deg"})) {}

  void add(const CharacterMoment<T>& moment) {
    const CameraOutput<T>& camera = moment.out.camera;
    const Vec3<T> offset = camera.position - camera.pivot;
    corrected_.add(moment.seconds, length(offset).raw());
    free_.add(moment.seconds, length(camera.free_position - camera.pivot).raw());
    right_.add(moment.seconds, dot(offset, camera.rotation * Vec3<T>::right()).raw());
    fov_.add(moment.seconds, camera.fov_deg.raw());
    eventful_ |= camera.blocked || moment.state.held.swap_shoulder;
  }

  void finish() {
    if (!eventful_) return;
    for (Series* series : {&corrected_, &free_.dashed(), &right_}) place_.line() = *series;
    lens_.line() = fov_;
  }

 private:
  Panel& place_;
  Panel& lens_;
  Series corrected_{Mark::line, "after collision", Colour::blue};
  Series free_{Mark::line, "free", Colour::vermilion};
  Series right_{Mark::line, "to the right", Colour::green};
  Series fov_{Mark::line, "", Colour::blue};
  bool eventful_ = false;
};

}  // namespace aimstep::tool
