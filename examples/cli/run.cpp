#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdio>
#include <optional>

#include "aimstep/io/toml.hpp"
#include "cli/bad_input.hpp"
#include "cli/commands.hpp"
#include "cli/output/output_stream.hpp"
#include "cli/scenario/command_line.hpp"
#include "cli/scenario/run_plot.hpp"
#include "cli/scenario/summary.hpp"
#include "cli/scenario/trace.hpp"
#include "cli/traces/trace_comparer.hpp"
#include "cli/warnings.hpp"

namespace aimstep::tool {
namespace {

std::string trace_line(const std::vector<std::string>& cells) {
  return fmt::format("{}\n", fmt::join(cells, ","));
}

/// Everything that the options ask to be made of a run.
template <class T>
class RunOutputs {
 public:
  RunOutputs(const RunOptions& options, const Scenario<T>& scenario)
      : files_(files_read(options, scenario)),
        trace_(open(options.csv)),
        events_(open(options.events)),
        svg_(open(options.plot)) {
    if (options.record) recording_.emplace(recording_file_.emplace(*open(options.record)).stream());
    if (trace_ != nullptr) trace_->write(trace_line(trace_columns()));
    if (events_ != nullptr) events_->write(event_header);
    if (svg_ != nullptr) plot_.emplace(scenario);
    if (options.expect) {
      comparer_.emplace(*options.expect, "this run", trace_columns(), options.tolerance);
    }
  }

  void record(Runner<T>& runner) {
    if (recording_) runner.record_to(*recording_);
  }

  /// False once the rest of the run is of no use: it has differed, and no file is being written.
  bool add(const Moment<T>& moment) {
    const bool compares = comparer_ && !difference_;
    if (trace_ != nullptr || compares) {
      const std::vector<std::string> cells = trace_cells(moment);
      if (trace_ != nullptr) trace_->write(trace_line(cells));
      if (compares) difference_ = comparer_->compare(cells);
    }
    if (events_ != nullptr) events_->write(event_lines(moment));
    if (plot_) plot_->add(moment);
    return !difference_ || !written_.empty();
  }

  ExitStatus finish(const Runner<T>& runner) {
    if (comparer_ && !difference_) difference_ = comparer_->finish();
    if (plot_) svg_->write(plot_->finish());
    if (recording_ && !recording_->finish()) recording_file_->fail();
    std::FILE* const report = files_.uses_standard_output() ? stderr : stdout;
    files_.commit();
    if (!difference_) fmt::print(report, "{}", summarise(runner));
    if (!written_.empty()) fmt::print(report, "wrote {}\n", fmt::join(written_, ", "));
    if (comparer_)
      fmt::print(report, "{}", difference_ ? difference_->report : comparer_->summary());
    return difference_ ? ExitStatus::comparison_failed : ExitStatus::done;
  }

 private:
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
  if (options.pose_at) set_key(root, "pose_at_s=" + *options.pose_at);
  const Scenario<T> scenario = read_scenario<T>(root, options.scenario);
  print_warnings(scenario.warnings);

  RunOutputs<T> outputs(options, scenario);
  Runner<T> runner(scenario);
  outputs.record(runner);
  runner.play([&](const Moment<T>& moment) { return outputs.add(moment); });
  return outputs.finish(runner);
}

}  // namespace

ExitStatus run_command(const RunOptions& options) {
  return options.in_double ? run_in<double>(options) : run_in<float>(options);
}

}  // namespace aimstep::tool
