// The figure of a run, in bounded memory. It has only the panels that the run has data for.
#pragma once

#include <memory>
#include <string>

#include "cli/match/plot_match.hpp"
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
      : figure_(scenario.name, subtitle(scenario)),
        match_(scenario.match ? std::make_unique<MatchPanels<T>>(figure_, scenario) : nullptr),
        level_(figure_, scenario),
        curves_(figure_, scenario),
        camera_(figure_),
        pattern_(figure_),
        flights_(figure_, scenario),
        walk_(figure_, scenario),
        poses_(figure_, scenario) {}

  void add(const CharacterMoment<T>& moment) {
    level_.add(moment);
    curves_.add(moment);
    camera_.add(moment);
    pattern_.add(moment);
    flights_.add(moment);
    walk_.add(moment);
    poses_.add(moment);
  }

  void add(const MatchRunner<T>& now) {
    match_->add(now);
    const std::size_t plotted = now.stage().scenario.match->plotted;
    if (now.players()[plotted].id != no_entity) add(now.moment_of(plotted));
  }

  /// The SVG. Call it once.
  std::string finish() {
    if (match_) match_->finish(level_.map());
    curves_.finish();
    camera_.finish();
    level_.finish();
    flights_.finish(level_.map());
    walk_.finish(level_.map());
    return figure_.svg();
  }

 private:
  static std::string subtitle(const Scenario<T>& scenario) {
    std::string text = describe_scenario(scenario);
    if (!scenario.names_players()) return text;
    return text + "; the panels of one character show " +
           scenario.match->players[scenario.match->plotted].name;
  }

  Figure figure_;
  std::unique_ptr<MatchPanels<T>> match_;
  LevelPanel<T> level_;
  CurvePanels<T> curves_;
  CameraPanels<T> camera_;
  PatternPanels<T> pattern_;
  FlightPanels<T> flights_;
  WalkPanels<T> walk_;
  PosePanels<T> poses_;
};

}  // namespace aimstep::tool
