// Where shots went, and how they got there. Use it through run_plot.hpp.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "cli/scenario/plot_views.hpp"

namespace aimstep::tool {

/// An arc and a missile find their own way, and a beam reports only its first touch, so these have
/// no pattern.
template <class T>
class PatternPanels {
 public:
  explicit PatternPanels(Figure& figure)
      : directions_(figure
                        .panel("Shot directions, from the control angles", {"right", "deg", 0},
                               {"up", "deg", 0})
                        .equal_aspect()
                        .scatter()),
        hits_(figure
                  .panel("Hit pattern, facing as the first shot did", {"right of it", "m"},
                         {"z", "m"})
                  .equal_aspect()) {}

  void add(const CharacterMoment<T>& moment) {
    const CharacterOutput<T>& out = moment.out;
    for (const Pellet<T>& pellet : out.firing.pellets) {
      if (!has_pattern(out.firing.path)) break;
      const Vec3<T> seen = inverse(yaw_pitch_rotation(out.yaw, out.pitch)) * pellet.direction;
      directions_.add(degrees(yaw_of(seen)).raw(), degrees(pitch_of(seen)).raw());
    }
    for (const Event<T>& event : moment.log.events) {
      if (event.kind == EventKind::shot && !view_) {
        const Vec3<T> right = yaw_rotation(yaw_of(event.vector)) * Vec3<T>::right();
        view_ = PlotView<T>{right, Vec3<T>::up(), flat(event.position)};
      }
      if (event.kind != EventKind::hit || !view_) continue;
      const auto path = static_cast<FiringPath>(event.detail);
      const bool seen_from_above = path != FiringPath::hitscan && event.vector.z > 0.99;
      if (!has_pattern(path) || seen_from_above) continue;
      const PlotPoint point = (*view_)(event.position);
      (is_target_hit(event) ? on_targets_ : on_scenery_).add(point.x, point.y);
    }
  }

 private:
  static bool has_pattern(FiringPath path) {
    return path == FiringPath::hitscan || path == FiringPath::projectile ||
           path == FiringPath::spray;
  }

  Series& directions_;
  Panel& hits_;
  Series& on_scenery_ = hits_.scatter("on scenery");
  Series& on_targets_ = hits_.scatter("on a target");
  std::optional<PlotView<T>> view_;
};

/// Numbers the things in a pool, which have no identity of their own, from tick to tick.
template <class T>
class FlightTracker {
 public:
  struct Flight {
    std::int64_t birth;  ///< the pellets of one shot share it
    Vec3<T> expected;    ///< at the next tick
    std::uint64_t path;
    bool is_new;
  };

  Flight follow(std::int64_t birth, const Vec3<T>& position, const Vec3<T>& next_move) {
    const Flight* match = nullptr;
    for (const Flight& old : before_) {
      if (old.birth != birth) continue;
      if (match == nullptr ||
          length(old.expected - position) < length(match->expected - position)) {
        match = &old;
      }
    }
    const std::uint64_t path = match != nullptr ? match->path : paths_++;
    now_.push_back({birth, position + next_move, path, match == nullptr});
    return now_.back();
  }

  void end_tick() { before_ = std::exchange(now_, {}); }

 private:
  std::vector<Flight> before_;
  std::vector<Flight> now_;
  std::uint64_t paths_ = 0;
};

/// For every path but hitscan, whose straight lines would add nothing to the hit pattern.
template <class T>
class FlightPanels {
 public:
  FlightPanels(Figure& figure, const Scenario<T>& scenario)
      : speed_(figure.panel("Missile speed", {"time since launch", "s", 0}, {"speed", "m/s", 0})),
        views_(figure, scenario, "Shots") {}

  void add(const CharacterMoment<T>& moment) {
    add_projectiles(moment);
    add_missiles(moment);
    const std::int32_t ticks_between_samples = 1 + moment.scenario.config.tick_rate * 2 / 5;
    if (moment.tick % ticks_between_samples == 0 || moment.out.firing.laser.started) {
      add_streams(moment);
    }
    for (const Event<T>& event : moment.log.events) add_event(moment, event);
  }

  /// A long flight would look straight if its axes had one scale.
  void finish(const Backdrop& map) {
    views_.finish(projectiles_.empty() && missiles_.empty(), map);
  }

 private:
  void extend(const ViewedSeries<T>& series, const typename FlightTracker<T>::Flight& flight,
              const Vec3<T>& position, const CharacterMoment<T>& moment) {
    if (flight.is_new) series.add_to(flight.path, moment.out.muzzle.origin);
    series.add_to(flight.path, position);
    views_.visit(moment.scene, position, 10);
  }

  void add_projectiles(const CharacterMoment<T>& moment) {
    const std::int32_t rate = moment.scenario.config.tick_rate;
    const std::int64_t steps = (moment.tick + 1) * ballistic_rate / rate;
    for (const Projectile<T>& item : moment.log.projectiles) {
      const auto flight =
          projectile_tracker_.follow(steps - item.age_steps, item.position, item.velocity / rate);
      extend(projectiles_, flight, item.position, moment);
    }
    projectile_tracker_.end_tick();
  }

  void add_missiles(const CharacterMoment<T>& moment) {
    const std::int32_t rate = moment.scenario.config.tick_rate;
    for (const Missile<T>& missile : moment.log.missiles) {
      const auto flight = missile_tracker_.follow(missile.sequence, missile.position,
                                                  missile.heading() * (missile.speed / rate));
      extend(missiles_, flight, missile.position, moment);
      if (missile.tracking) tracked_.add_to(flight.path, missile.target_point);
      const double age = missile.age().raw();
      actual_speed_.add_to(flight.path, age, missile.speed.raw());
      if (missile.guided_steps == 0) continue;
      goal_speed_.add_to(flight.path, age, homing_speed_target(missile.config, age).raw());
    }
    missile_tracker_.end_tick();
  }

  void add_streams(const CharacterMoment<T>& moment) {
    const LaserOutput<T>& laser = moment.out.firing.laser;
    if (laser.beam) beams_.segment(moment.out.muzzle.origin, laser.end);
    for (const Vec3<T>& particle : moment.log.particles) particles_.add(particle);
  }

  /// A target is drawn where it was when it was first hit.
  void add_event(const CharacterMoment<T>& moment, const Event<T>& event) {
    if (event.kind == EventKind::arc_leg)
      arcs_.segment(event.position, event.position + event.vector);
    const bool flew = event.detail != static_cast<std::uint8_t>(FiringPath::hitscan);
    if (event.kind != EventKind::hit || !flew) return;
    hits_.add(event.position);
    views_.visit(moment.scene, event.position, 2);
    const SceneShape<T>* target = moment.scene.shapes().find(event.entity);
    if (is_target_hit(event) && target != nullptr && struck_.insert(event.entity).second) {
      targets_.ball(target->center, target->half_size.x);
    }
  }

  Panel& speed_;
  Series& actual_speed_ = speed_.line("the PID's output");
  Series& goal_speed_ = speed_.line("its goal").dashed();
  WorldViews<T> views_;
  ViewedSeries<T> targets_ = views_.add(&Panel::shapes, "target", Colour::green);
  ViewedSeries<T> tracked_ = views_.add(&Panel::paths, "its track", Colour::green);
  ViewedSeries<T> projectiles_ = views_.add(&Panel::paths, "projectile", Colour::blue);
  ViewedSeries<T> missiles_ = views_.add(&Panel::paths, "missile", Colour::black);
  ViewedSeries<T> arcs_ = views_.add(&Panel::paths, "arc", Colour::blue);
  ViewedSeries<T> beams_ = views_.add(&Panel::paths, "beam", Colour::purple);
  ViewedSeries<T> particles_ = views_.add(&Panel::scatter, "particle", Colour::orange);
  ViewedSeries<T> hits_ = views_.add(&Panel::scatter, "hit", Colour::vermilion);
  FlightTracker<T> projectile_tracker_;
  FlightTracker<T> missile_tracker_;
  std::set<EntityId> struck_;
};

}  // namespace aimstep::tool
