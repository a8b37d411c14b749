#include "cli/match/kill_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "aimstep/io/csv_line.hpp"
#include "cli/output/plot.hpp"
#include "cli/output/plot_scale.hpp"
#include "cli/text_table.hpp"

namespace aimstep::tool {
namespace {

using KillTrials = std::vector<KillTrial>;
using KillMeasure = std::optional<double> KillRun::*;

std::string other_endings(const KillTrial& trial) {
  std::vector<std::string> parts;
  const auto add = [&](KillEnding ending, const char* words) {
    if (const std::size_t count = trial.count(ending))
      parts.push_back(fmt::format("{} {}", count, words));
  };
  add(KillEnding::too_slow, "only wounded");
  add(KillEnding::unhurt, "did no damage");
  add(KillEnding::shooter_died, "killed the shooter");
  return fmt::format("{}", fmt::join(parts, ", "));
}

io::CsvLine trial_cells(const KillTrial& trial) {
  io::CsvLine line;
  line.text(trial.weapon).text(trial.stance).number(trial.range_m);
  return line;
}

void add_if_any(io::CsvLine& line, const std::optional<double>& value) {
  value ? line.number(*value) : line.text("");
}

std::vector<std::string> each_once(const KillTrials& trials, std::string KillTrial::*name) {
  std::vector<std::string> names;
  for (const KillTrial& trial : trials) {
    if (std::count(names.begin(), names.end(), trial.*name) == 0) names.push_back(trial.*name);
  }
  return names;
}

/// A line through the medians, and a bar over the runs that killed. Weapons stand a little apart,
/// so that their bars do not hide one another. Every stance has the same scale.
void draw_kills(Panel& panel, const KillTrials& trials, const std::string& stance,
                KillMeasure measure) {
  const std::vector<std::string> weapons = each_once(trials, &KillTrial::weapon);
  Interval ranges;
  for (const KillTrial& trial : trials) {
    ranges.include(trial.range_m);
    panel.reach({trial.range_m, trial.spread(measure).most_of_kills.value_or(0)});
  }
  if (weapons.size() > most_plotted_weapons / 2) panel.tall();
  const double gap = std::max(ranges.size(), 1.0) * 0.008;
  for (std::size_t i = 0; i < weapons.size(); ++i) {
    const auto is_drawn = [&](const KillTrial& trial) {
      return trial.weapon == weapons[i] && trial.stance == stance;
    };
    const bool always_kills =
        std::none_of(trials.begin(), trials.end(), [&](const KillTrial& trial) {
          return is_drawn(trial) && trial.count(KillEnding::killed) < trial.runs.size();
        });
    const Colour colour = nth_colour(i);
    Series& line = panel.line(weapons[i] + (always_kills ? "" : "*")).colour(colour);
    if (i >= most_plotted_weapons / 2) line.dashed();
    Series& bars = panel.paths().colour(colour);
    Series& medians = panel.scatter().colour(colour);
    std::uint64_t stretch = 0;
    for (const KillTrial& trial : trials) {
      if (!is_drawn(trial)) continue;
      const KillSpread spread = trial.spread(measure);
      const double x = trial.range_m +
                       gap * (static_cast<double>(i) - static_cast<double>(weapons.size() - 1) / 2);
      if (spread.least && spread.most_of_kills)
        bars.segment({x, *spread.least}, {x, *spread.most_of_kills});
      if (spread.median) {
        line.add_to(stretch, x, *spread.median);
        medians.add(x, *spread.median);
      } else {
        ++stretch;
      }
    }
  }
}

/// The weapons of which nothing is drawn.
std::string never_killed(const KillTrials& trials) {
  std::vector<std::string> names;
  for (const std::string& weapon : each_once(trials, &KillTrial::weapon)) {
    const auto kills = [&](const KillTrial& trial) {
      return trial.weapon == weapon && trial.count(KillEnding::killed) > 0;
    };
    if (std::none_of(trials.begin(), trials.end(), kills)) names.push_back(weapon);
  }
  return names.empty() ? "" : fmt::format(" No kill at all: {}.", fmt::join(names, ", "));
}

}  // namespace

std::string kill_table(const KillTrials& trials) {
  TextRows rows{
      {"weapon", "stance", "range", "kills", "shots", "least", "most", "time", "least", "most"}};
  for (const KillTrial& trial : trials) {
    std::vector<std::string>& row = rows.emplace_back();
    row = {io::printable(trial.weapon), trial.stance, fmt::format("{:g} m", trial.range_m),
           fmt::format("{}/{}", trial.count(KillEnding::killed), trial.runs.size())};
    for (const KillMeasure measure : {&KillRun::shots, &KillRun::seconds}) {
      const KillSpread spread = trial.spread(measure);
      const bool is_time = measure == &KillRun::seconds;
      for (const std::optional<double>& value : {spread.median, spread.least, spread.most}) {
        row.push_back(value ? fmt::format(is_time ? "{:.2f} s" : "{:.0f}", *value) : "-");
      }
    }
    row.push_back(other_endings(trial));
  }
  return text_table(rows, "<<>>>>>>>><");
}

std::string kill_csv(const KillTrials& trials) {
  std::string text =
      "weapon,stance,range_m,runs,kills,shots_median,shots_least,shots_most,time_median_s,"
      "time_least_s,time_most_s\n";
  for (const KillTrial& trial : trials) {
    io::CsvLine line = trial_cells(trial);
    line.number(trial.runs.size()).number(trial.count(KillEnding::killed));
    for (const KillMeasure measure : {&KillRun::shots, &KillRun::seconds}) {
      const KillSpread spread = trial.spread(measure);
      for (const auto& value : {spread.median, spread.least, spread.most}) add_if_any(line, value);
    }
    text += line.finish();
  }
  return text;
}

std::string kill_runs_csv(const KillTrials& trials) {
  std::string text = "weapon,stance,range_m,seed,ending,shots,time_s,fired,hits,reloads\n";
  for (const KillTrial& trial : trials) {
    for (const KillRun& run : trial.runs) {
      io::CsvLine line = trial_cells(trial);
      line.number(run.seed).text(name_of(run.ending));
      add_if_any(line, run.shots);
      add_if_any(line, run.seconds);
      text += line.number(run.fired).number(run.hits).number(run.reloads).finish();
    }
  }
  return text;
}

std::string kill_plot(const KillTrials& trials, const std::string& title,
                      const std::string& subtitle) {
  Figure figure(title, subtitle +
                           " Dot: the median. Bar: the runs that killed. *: not all did; no dot "
                           "unless most did." +
                           never_killed(trials));
  for (const std::string& stance : each_once(trials, &KillTrial::stance)) {
    const Axis range{"range", "m", 0};
    draw_kills(figure.panel("Time to kill: " + stance, range, {"from the first pull", "s", 0}),
               trials, stance, &KillRun::seconds);
    draw_kills(figure.panel("Shots to kill: " + stance, range, {"shots", "", 0}), trials, stance,
               &KillRun::shots);
  }
  return figure.svg();
}

}  // namespace aimstep::tool
