// Runs a scenario with the built tool, and reads what it wrote.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "aimstep/io/toml.hpp"
#include "cli/scenario/command_line.hpp"
#include "cli/traces/trace_comparer.hpp"
#include "tool/tool_runner.hpp"

namespace aimstep::test {

inline std::string example_scenario(const std::string& name) {
  return AIMSTEP_SOURCE_DIR "/examples/scenarios/" + name + ".toml";
}

class ScenarioRun {
 public:
  explicit ScenarioRun(const std::string& scenario, const std::vector<std::string>& settings = {},
                       std::vector<std::string> arguments = {}) {
    const ScratchFolder folder;
    const std::string trace_path = folder.path("trace.csv");
    const std::string events_path = folder.path("events.csv");
    arguments.insert(arguments.begin(),
                     {"run", scenario, "--csv", trace_path, "--events", events_path});
    for (const std::string& setting : settings)
      arguments.insert(arguments.end(), {"--set", setting});
    printed = run_tool(arguments);
    INFO(printed.err);
    REQUIRE(printed.status == 0);
    trace = read_file(trace_path);
    rows = tool::or_throw(io::read_table(tool::open_trace(trace_path))).rows;
    event_rows_ = tool::or_throw(io::read_table(tool::open_trace(events_path))).rows;
  }

  static ScenarioRun of_text(const std::string& text,
                             const std::vector<std::string>& settings = {}) {
    return ScenarioRun(ScratchFolder().write("scenario.toml", text), settings);
  }

  ToolRun printed;
  std::string trace;
  std::vector<io::Row> rows;

  std::string text(std::size_t tick, const char* column) const {
    return std::string(rows.at(tick).text(column));
  }
  double at(std::size_t tick, const char* column) const {
    return tool::or_throw(rows.at(tick).number(column));
  }
  double last(const char* column) const { return at(rows.size() - 1, column); }
  std::string last_text(const char* column) const { return text(rows.size() - 1, column); }

  double highest(const char* column) const {
    double most = -HUGE_VAL;
    for (const io::Row& row : rows) {
      if (row.has(column)) most = std::max(most, tool::or_throw(row.number(column)));
    }
    return most;
  }

  /// One column of the events of a kind, with spaces between.
  std::string events(const char* kind, const char* column = "detail") const {
    std::string cells;
    for (const io::Row& row : event_rows_) {
      if (row.text("kind") != kind) continue;
      cells += cells.empty() ? "" : " ";
      cells += row.text(column);
    }
    return cells;
  }

 private:
  std::vector<io::Row> event_rows_;
};

}  // namespace aimstep::test
