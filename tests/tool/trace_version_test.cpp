// Traces of other simulation versions.
#include "cli/traces/trace_version.hpp"

#include "tool/scenario_run.hpp"

namespace aimstep::test::trace_version {

struct Grown {
  int count = 0;
  int added = 0;

  template <class F>
  static constexpr void fields(F&& f) {
    f("count", &Grown::count);
    f("added", &Grown::added, AddedIn(2));
  }
};

std::string old_trace(int count) {
  return fmt::format("tick,hash\n0,{:016x}\n", state_hash(count));
}

std::string new_trace(Grown state) {
  const std::uint64_t hash = state_hash(state);
  return fmt::format("tick,hash,_\n0,{:016x},{}\n", hash, tool::version_cell(state, hash));
}

/// The exit status, then all that the tool printed.
std::string diff(const std::string& first, const std::string& second) {
  const ScratchFolder folder;
  const ToolRun run =
      run_tool({"diff", folder.write("a.csv", first), folder.write("b.csv", second)});
  return replaced(std::to_string(run.status) + " " + run.out + run.err, folder.path(""), "");
}

TEST_CASE("diff compares hashes as the older version took them", "[tool]") {
  REQUIRE(state_hash(Grown{5, 1}) != state_hash(5));
  const std::string same =
      "0 the traces are the same: 1 ticks, 2 columns\n"
      "hashes are as of simulation version 1, without the state added since\n";
  CHECK(diff(old_trace(5), new_trace({5, 1})) == same);
  CHECK(diff(new_trace({5, 1}), old_trace(5)) == same);
  CHECK(diff(old_trace(5), new_trace({5, 0})) == same);

  const std::string differs = diff(old_trace(5), new_trace({6, 1}));
  CHECK_CONTAINS(differs, "1 first difference at tick 0, column hash");
  CHECK_CONTAINS(differs, fmt::format("{:016x}", state_hash(6)));
  CHECK_CONTAINS(differs, "a.csv is from simulation version 1, older than b.csv");
  CHECK_CONTAINS(differs, "docs/upgrading.md");
}

TEST_CASE("traces of one version are compared in full", "[tool]") {
  const std::string report = diff(new_trace({5, 1}), new_trace({5, 2}));
  CHECK_CONTAINS(report, "1 first difference at tick 0, column hash");
  CHECK(report.find("version") == std::string::npos);
}

TEST_CASE("a trace's version survives editing, and its hashes the loss of it", "[tool]") {
  const std::string trace = new_trace({5, 1});
  const std::string indexed = "," + replaced(trace, "\n0,", "\n0,0,");
  CHECK_CONTAINS(diff(old_trace(5), indexed), "0 the traces are the same");
  CHECK_CONTAINS(diff(old_trace(5), replaced(trace, ",", ";")), "0 the traces are the same");
  const std::string cut = fmt::format("tick,hash\n0,{:016x}\n", state_hash(Grown{5, 1}));
  CHECK_CONTAINS(diff(cut, trace), "0 the traces are the same");
  CHECK_CONTAINS(diff(cut, new_trace({5, 2})), "a.csv names no simulation version");
  CHECK_CONTAINS(diff(old_trace(5), cut), "neither names its simulation version");
}

TEST_CASE("a trace from a newer version is called so", "[tool]") {
  const std::string trace = new_trace({5, 0});
  const std::string newer =
      fmt::format("tick,hash,_\n0,ab,simulation version 99 (as {}: {:016x})\n", simulation_version,
                  state_hash(5));
  CHECK_CONTAINS(diff(newer, trace), "0 the traces are the same");
  CHECK_CONTAINS(diff(newer, new_trace({6, 0})), "a.csv is from simulation version 99, newer than");
  const std::string wider = diff(replaced(newer, "hash", "stamina"), trace);
  CHECK_CONTAINS(wider, "2 aimstep: a.csv:1: column 'stamina'");
  CHECK_CONTAINS(wider, "simulation version 99, newer than this tool");
}

TEST_CASE("a trace gives its version in a column that has no name for older readers", "[run]") {
  const ScenarioRun run = ScenarioRun::of_text("duration_s = 0.05");
  CHECK(run.trace.rfind("tick,", 0) == 0);
  const std::vector<std::string>& columns = run.rows[0].header().columns;
  CHECK(columns.back().empty());
  for (const io::Row& row : run.rows) {
    CHECK(tool::TraceVersion::from_cell(row.text_at(columns.size() - 1))
              .value_or(tool::TraceVersion{})
              .number == simulation_version);
  }
}

}  // namespace aimstep::test::trace_version
