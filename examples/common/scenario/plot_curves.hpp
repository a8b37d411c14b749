// The panels of values over time. Use it through run_plot.hpp.
#pragma once

#include <fmt/format.h>

#include <cmath>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "common/plot.hpp"
#include "common/scenario/runner.hpp"

namespace aimstep::tool {

template <class T>
class CurvePanels {
 public:
  CurvePanels(Figure& figure, const Scenario<T>& scenario) : figure_(figure) {
    add_aim();
    add_weapon(scenario);
    add_body(scenario);
  }

  void add(const Moment<T>& moment) {
    for (Curve& curve : curves_) {
      const double value = curve.value(moment).raw();
      if (curve.series->empty()) {
        if (std::abs(value) < least_shown_deg && !curve.always) continue;
        if (moment.tick > 0) curve.series->add(0, 0).add(previous_seconds_, 0);
      }
      curve.series->add(moment.seconds, value);
    }
    previous_seconds_ = moment.seconds;
  }

 private:
  using Now = const Moment<T>&;
  using Reading = std::function<Real<T>(Now)>;

  /// One that stays at 0 is never drawn.
  struct Curve {
    Series* series;
    Reading value;
    bool always;
  };

  Panel& panel(const char* title, const char* label, const char* unit) {
    panel_ = &figure_.panel(title, {"time", "s", 0}, {label, unit, 0});
    return *panel_;
  }

  Series& curve(const char* name, Reading value, bool always = false) {
    curves_.push_back({&panel_->line(name), std::move(value), always});
    return *curves_.back().series;
  }

  void add_aim() {
    panel("Follow lag", "camera to gun", "deg");
    curve(
        "", [](Now now) { return degrees(now.out.follow.lag); }, true);
    panel("Recoil", "angle", "deg");
    curve("climb, up", [](Now now) { return degrees(now.out.recoil.climb.y); });
    curve("drift, up", [](Now now) { return degrees(now.out.recoil.drift.y); });
    curve("climb, right", [](Now now) { return degrees(now.out.recoil.climb.x); }).dashed();
    curve("drift, right", [](Now now) { return degrees(now.out.recoil.drift.x); }).dashed();
  }

  void add_weapon(const Scenario<T>& scenario) {
    const auto& weapons = scenario.config.character.weapons;
    panel("Magazine", "rounds left", "");
    curve("", [](Now now) { return Real<T>(now.out.firing.fire.rounds); });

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

    panel("Laser", "share of the limit", "%");
    curve("heat", [](Now now) {
      return percent(now.out.firing.laser.heat, now.weapon.laser.heat_limit);
    }).colour(Colour::vermilion);
    curve("warm-up", [](Now now) {
      return percent(now.out.firing.laser.warmup, now.weapon.laser.warmup_threshold);
    }).colour(Colour::blue);

    panel("Lock-on", "progress", "%");
    curve("", [](Now now) { return now.out.firing.lock.progress * 100; });
    panel("Spray", "particles alive", "");
    curve("", [](Now now) { return Real<T>(now.shared.spray.size()); });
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
    curve("prone pose", [](Now now) { return now.out.prone.pose_weight; });
    if (!scenario.skeleton.empty())
      curve("grip", [](Now now) { return now.out.grip_weight; }).dashed();
  }

  static Real<T> percent(Real<T> value, Real<T> limit) {
    return limit > 0 ? value / limit * 100 : Real<T>(0);
  }

  Figure& figure_;
  Panel* panel_ = nullptr;  ///< that takes the next curve
  std::vector<Curve> curves_;
  double previous_seconds_ = 0;
};

}  // namespace aimstep::tool
