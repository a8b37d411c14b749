// The figure of a run, in bounded memory. It has only the panels that the run has data for.
#pragma once

#include <string>

#include "cli/scenario/plot_body.hpp"
#include "cli/scenario/plot_curves.hpp"
#include "cli/scenario/plot_level.hpp"
#include "cli/scenario/plot_shots.hpp"
#include "cli/scenario/summary.hpp"

namespace aimstep::tool {

template <class T>
class RunPlot {
 public:
  /// The scenario must outlive the plot.
  explicit RunPlot(const Scenario<T>& scenario)
      : figure_(scenario.name, describe_scenario(scenario)),
        level_(figure_, scenario),
        curves_(figure_, scenario),
        camera_(figure_),
        pattern_(figure_),
        flights_(figure_, scenario),
        walk_(figure_, scenario),
        poses_(figure_, scenario) {}

  void add(const Moment<T>& moment) {
    level_.add(moment);
    curves_.add(moment);
    camera_.add(moment);
    pattern_.add(moment);
    flights_.add(moment);
    walk_.add(moment);
    poses_.add(moment);
  }

  /// The SVG. Call it once.
  std::string finish() {
    camera_.finish();
    level_.finish();
    flights_.finish(level_.map());
    walk_.finish(level_.map());
    return figure_.svg();
  }

 private:
  Figure figure_;
  LevelPanel<T> level_;
  CurvePanels<T> curves_;
  CameraPanels<T> camera_;
  PatternPanels<T> pattern_;
  FlightPanels<T> flights_;
  WalkPanels<T> walk_;
  PosePanels<T> poses_;
};

}  // namespace aimstep::tool
