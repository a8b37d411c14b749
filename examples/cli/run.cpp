#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdio>
#include <nlohmann/json.hpp>
#include <optional>

#include "aimstep/io/toml.hpp"
#include "cli/bad_input.hpp"
#include "cli/commands.hpp"
#include "cli/match/match_summary.hpp"
#include "cli/output/output_stream.hpp"
#include "cli/scenario/command_line.hpp"
#include "cli/scenario/run_plot.hpp"
#include "cli/scenario/trace.hpp"
#include "cli/traces/trace_comparer.hpp"
#include "cli/warnings.hpp"

namespace aimstep::tool {
namespace {

std::string outcome_json(const Outcome& outcome) {
  using nlohmann::ordered_json;
  const auto or_null = [](const auto& value) {
    return value ? ordered_json(*value) : ordered_json();
  };
  ordered_json object{{"ticks", outcome.ticks},
                      {"hash", fmt::format("{:016x}", outcome.hash)},
                      {"players", ordered_json::array()},
                      {"targets", ordered_json::array()}};
  for (const Standing& player : outcome.players) {
    object["players"].push_back(ordered_json{{"name", player.name},
                                             {"shots", player.shots},
                                             {"hits", player.hits},
                                             {"health", or_null(player.health)},
                                             {"damage_dealt", player.damage_dealt},
                                             {"death_tick", or_null(player.death_tick)}});
  }
  for (const Standing& target : outcome.targets) {
    object["targets"].push_back(ordered_json{{"name", target.name},
                                             {"hits", target.hits},
                                             {"health", or_null(target.health)},
                                             {"death_tick", or_null(target.death_tick)}});
  }
  if (outcome.network) {
    object["network"] = ordered_json::object();
    for (const NetStanding& client : *outcome.network) {
      object["network"][client.name] = {{"corrections", client.corrections},
                                        {"hits_predicted", client.hits_predicted},
                                        {"hits_confirmed", client.hits_confirmed},
                                        {"up_bytes_per_s", client.up_bytes_per_s},
                                        {"down_bytes_per_s", client.down_bytes_per_s}};
    }
  }
  return object.dump() + "\n";
}

/// Everything that the options ask to be made of a run.
template <class T>
class RunOutputs {
 public:
  RunOutputs(const RunOptions& options, const Scenario<T>& scenario)
      : in_json_(options.json),
        names_players_(scenario.names_players()),
        files_(files_read(options, scenario)),
        trace_(open(options.csv)),
        events_(open(options.events)),
        svg_(open(options.plot)) {
    const bool is_match = scenario.match != nullptr;
    const TraceCells columns = trace_columns(is_match, names_players_);
    if (options.record) recording_.emplace(recording_file_.emplace(*open(options.record)).stream());
    if (trace_ != nullptr) trace_->write(trace_line(columns, names_players_));
    if (events_ != nullptr) events_->write(event_header(is_match));
    if (svg_ != nullptr) plot_.emplace(scenario);
    if (options.expect) comparer_.emplace(*options.expect, "this run", columns, options.tolerance);
  }

  /// It is a Runner or a MatchRunner.
  template <class AnyRunner>
  ExitStatus play(AnyRunner runner) {
    if (recording_) runner.record_to(*recording_);
    runner.play([&](const auto& now) { return add(now); });
    if (!in_json_) return finish(summarise(runner));
    for (const auto& [name, tick] : runner.faults()) {
      print_warnings({fmt::format("the fault {}, first at tick {}", name, tick)});
    }
    return finish(outcome_json(runner.outcome()));
  }

 private:
  /// False once the rest of the run is of no use: it has differed, and nothing is being written.
  template <class Now>
  bool add(const Now& now) {
    const auto compares = [&] { return comparer_ && !difference_; };
    if (trace_ != nullptr || compares()) {
      for (TraceCells& cells : trace_rows(now)) {
        if (compares()) difference_ = comparer_->compare(cells);
        if (trace_ != nullptr) trace_->write(trace_line(std::move(cells), names_players_));
      }
    }
    if (events_ != nullptr) events_->write(event_lines(now));
    if (plot_) plot_->add(now);
    return !difference_ || !written_.empty() || in_json_;
  }

  /// JSON has its stream to itself, unless an output has taken standard output.
  ExitStatus finish(const std::string& summary) {
    if (comparer_ && !difference_) difference_ = comparer_->finish();
    if (plot_) svg_->write(plot_->finish());
    if (recording_ && !recording_->finish()) recording_file_->fail();
    std::FILE* const report = files_.uses_standard_output() ? stderr : stdout;
    std::FILE* const notes = in_json_ ? stderr : report;
    files_.commit();
    if (!difference_ || in_json_) fmt::print(report, "{}", summary);
    if (!written_.empty() && !in_json_) fmt::print(notes, "wrote {}\n", fmt::join(written_, ", "));
    if (comparer_)
      fmt::print(notes, "{}", difference_ ? difference_->report : comparer_->summary());
    return difference_ ? ExitStatus::comparison_failed : ExitStatus::done;
  }

  static std::vector<std::string> files_read(const RunOptions& options,
                                             const Scenario<T>& scenario) {
    std::vector<std::string> files = scenario.files;
    if (options.expect) files.push_back(*options.expect);
    return files;
  }

  OutputFile* open(const std::optional<std::string>& path) {
    if (!path) return nullptr;
    written_.push_back(io::printable(*path));
    return &files_.open(*path);
  }

  bool in_json_;
  bool names_players_;
  OutputFiles files_;
  std::vector<std::string> written_;
  OutputFile* trace_;
  OutputFile* events_;
  OutputFile* svg_;
  std::optional<OutputStream> recording_file_;
  std::optional<RecordingWriter> recording_;
  std::optional<RunPlot<T>> plot_;
  std::optional<TraceComparer> comparer_;
  std::optional<TraceDifference> difference_;
};

template <class T>
ExitStatus run_in(const RunOptions& options) {
  io::Setting root = or_throw(io::read_toml(options.scenario));
  for (const std::string& assignment : options.assignments) set_key(root, assignment);
  if (options.seed) set_key(root, "seed=" + *options.seed);
  if (options.pose_at) set_key(root, "pose_at_s=" + *options.pose_at);
  const Scenario<T> scenario = read_scenario<T>(root, options.scenario);
  print_warnings(scenario.warnings);

  RunOutputs<T> outputs(options, scenario);
  return scenario.match ? outputs.play(MatchRunner<T>(scenario))
                        : outputs.play(Runner<T>(scenario));
}

}  // namespace

ExitStatus run_command(const RunOptions& options) {
  return options.in_double ? run_in<double>(options) : run_in<float>(options);
}

}  // namespace aimstep::tool
