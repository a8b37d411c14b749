#include "cli/formulas/measurements.hpp"
#include "support/data.hpp"
#include "tool/tool_runner.hpp"

namespace aimstep::test::check_command {

using namespace aimstep::tool;

Fit fit_table(const char* name, const std::string& text, const std::vector<std::string>& given,
              const std::vector<std::string>& fitted) {
  const ScratchFolder folder;
  const Formula& formula = find_formula(name, Precision::in_double);
  return Measurements(formula, folder.write("m.csv", text), parse_arguments(formula, given), fitted)
      .fit();
}

TEST_CASE("check reports residuals, and the tolerance sets its exit status", "[tool]") {
  const std::string table = sample_table("intervals.csv");
  const ToolRun plain = run_tool({"check", "fire.interval", table, "--double"});
  CHECK(plain.status == 0);
  CHECK_CONTAINS(plain.out, "mean 0.000125, rms 0.00075");
  CHECK_CONTAINS(plain.out, "0.079         0.08       -0.001  brisk");

  const ToolRun tight = run_tool({"check", "fire.interval", table, "--tolerance", "0.0007"});
  CHECK(tight.status == 1);
  CHECK_CONTAINS(tight.out, "failed: 2 of 4 within 0.0007");
  CHECK(run_tool({"check", "fire.interval", table, "--tolerance=0.002"}).status == 0);
}

TEST_CASE("check puts 49 of the 51 falloff readings within 0.01", "[tool]") {
  const auto table = data_file("measured-falloff.csv");
  if (!table) return;
  const ToolRun run = run_tool({"check", "ballistics.falloff", *table});
  CHECK(run.status == 0);
  CHECK_CONTAINS(run.out, "49 of 51 within 0.01\n");
}

TEST_CASE("check reads vectors, shared names, gaps and a row of totals", "[tool]") {
  const ScratchFolder folder;
  const std::string table =
      folder.write("m.csv",
                   "run;velocity_x;velocity_y;velocity_z;measured_velocity_x;measured_velocity_z\n"
                   "a;10;0;-5;5,5;0,25\nb;1;0;2;1;\nTotal;11;0;-3;6,5;0,25\n");
  const ToolRun run = run_tool({"check", "spray.contact", table, "normal=0,0,1", "friction=0.9",
                                "restitution=0.05", "--tolerance", "1e-6"});
  CHECK_CONTAINS(run.out, "line 4 holds totals");
  CHECK_CONTAINS(run.out, "1 of 2 cells are empty");
  CHECK_CONTAINS(run.out, "passed: 3 of 3");
}

TEST_CASE("a fit of a line matches the textbook's values and standard errors", "[tool]") {
  // Mean age 2, Sxx 10, slope 1.97; the squared residuals sum to 0.091 on 3 degrees of freedom.
  const Fit fit = fit_table("homing.speed_target", "age,target\n0,1.1\n1,2.9\n2,5.2\n3,6.8\n4,9\n",
                            {"limit=100"}, {"initial", "growth"});
  CHECK(gap(fit.values[0], 1.06) < 1e-6);
  CHECK(gap(fit.values[1], 1.97) < 1e-6);
  CHECK(gap(fit.standard_errors[0], std::sqrt(0.091 / 3 * (0.2 + 0.4))) < 1e-6);
  CHECK(gap(fit.standard_errors[1], std::sqrt(0.091 / 3 / 10)) < 1e-6);
}

TEST_CASE("a fit finds the drag behind readings from the exact drag equation", "[tool]") {
  const std::string text = read_file(sample_table("falloff.csv"));
  const std::vector<std::string> given{"speed_mps=400", "calibre_mm=8", "mass_g=11"};
  const Fit fit = fit_table("ballistics.falloff", text, given, {"drag_cd"});
  CHECK(gap(fit.values[0], 0.45) < 0.005);  // the steps overshoot a distance by about 0.5%
  CHECK(fit.standard_errors[0] < 0.005);
  CHECK_CONTAINS(refusal_of([&] {
                   fit_table("ballistics.falloff", text, given, {"drag_cd", "mass_g"});
                 }),
                 "cannot tell drag_cd and mass_g apart");
}

TEST_CASE("check names the cause of bad input, and then writes no plot", "[tool]") {
  const ScratchFolder folder;
  const auto refusal = [&](const std::string& text, std::vector<std::string> words) {
    words.insert(words.begin(), {"check", "homing.speed_target", folder.write("m.csv", text),
                                 "--plot", folder.path("p.svg"), "initial=1"});
    return tool_refusal(words);
  };
  const std::string table = "age,limit,growth,target\n1,9,2,3\n2,9,2,5\n";
  CHECK_CONTAINS(refusal("age,growth,target\n1,2,3\n", {}),
                 "m.csv:1: the header has no column 'limit'");
  CHECK_CONTAINS(refusal("age,limit,growth\n1,2,3\n", {}),
                 "no column holds a measurement; name one target");
  CHECK_CONTAINS(refusal("age,limit,growth,target\n", {}), "no row holds a measurement");
  CHECK_CONTAINS(refusal(table + "x,9,2,5\n", {}), "m.csv:4: column 'age': 'x' is not a number");
  CHECK_CONTAINS(refusal(table + "1e20,9,2,5\n", {}), "m.csv:4: age must be at most 2^30");
  CHECK_CONTAINS(refusal(table, {"--fit", "limit"}), "limit has no effect");
  CHECK_CONTAINS(refusal(table, {"--fit", "growt"}), "did you mean 'growth'?");
  CHECK_CONTAINS(refusal(table, {"--fit", "growth,initial"}), "needs more measurements");
  CHECK_CONTAINS(refusal(table, {"--tolerance", "nan"}), "--tolerance: 'nan' is not finite");
  CHECK(folder.file_count() == 1);
}

TEST_CASE("check draws to a file or to standard output, never over its table", "[tool]") {
  const ScratchFolder folder;
  const std::string table = folder.write("m.csv", read_file(sample_table("intervals.csv")));
  CHECK(run_tool({"check", "fire.interval", table, "--plot", folder.path("p.svg")}).status == 0);
  const ToolRun piped = run_tool({"check", "fire.interval", table, "--plot", "/dev/stdout"});
  CHECK(piped.out == read_file(folder.path("p.svg")));
  CHECK_CONTAINS(piped.out, ">interval (s)<");
  CHECK_CONTAINS(piped.err, "worst rows");
  CHECK_CONTAINS(tool_refusal({"check", "fire.interval", table, "--plot", table}), "also an input");
}

}  // namespace aimstep::test::check_command
