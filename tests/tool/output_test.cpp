#include <algorithm>

#include "cli/output/output_files.hpp"
#include "cli/output/plot.hpp"
#include "cli/output/plot_scale.hpp"
#include "tool/tool_runner.hpp"

namespace aimstep::test::output {

using namespace aimstep::tool;

TEST_CASE("outputs appear together or not at all", "[tool]") {
  const bool commits = GENERATE(false, true);
  const ScratchFolder folder;
  const std::string old = folder.write("old.csv", "before");
  {
    OutputFiles outputs;
    outputs.open(old).write("after");
    outputs.open(folder.path("new.csv")).write("fresh");
    CHECK(read_file(old) == "before");
    if (commits) outputs.commit();
  }
  CHECK(read_file(old) == (commits ? "after" : "before"));
  CHECK(read_file(folder.path("new.csv")) == (commits ? "fresh" : ""));
  CHECK(folder.file_count() == (commits ? 2 : 1));
}

TEST_CASE("an output never replaces an input or another output", "[tool]") {
  const ScratchFolder folder;
  const std::string input = folder.write("in.csv", "data");
  std::filesystem::create_symlink(input, folder.path("link.csv"));
  {
    OutputFiles outputs({input});
    const auto refusal = [&](const char* name) {
      return refusal_of([&] { outputs.open(folder.path(name)); });
    };
    CHECK_CONTAINS(refusal("./in.csv"), "it is also an input");
    CHECK_CONTAINS(refusal("link.csv"), "it is also an input");
    CHECK(refusal("out.csv") == "accepted");
    CHECK_CONTAINS(refusal("./out.csv"), "it is named for two outputs");
    CHECK_CONTAINS(refusal("absent/out.csv"), "cannot be written");
    CHECK_CONTAINS(refusal("."), "it is a folder");
  }
  CHECK(read_file(input) == "data");
  CHECK(folder.file_count() == 2);
}

TEST_CASE("a long line keeps its peaks and its ends in few points", "[tool]") {
  constexpr int count = 100000;
  Stroke stroke(64);
  for (int i = 0; i < count; ++i) stroke.add({1.0 * i, i % 9973 == 5000 ? 7.0 : std::sin(i)});
  const std::vector<PlotPoint> points = stroke.points();
  CHECK(points.size() <= 4 * 64 + 2);
  CHECK(std::count_if(points.begin(), points.end(), [](PlotPoint p) { return p.y == 7; }) == 10);
  CHECK(std::is_sorted(points.begin(), points.end(),
                       [](PlotPoint a, PlotPoint b) { return a.x < b.x; }));
  CHECK(points.front().x == 0);
  CHECK(points.back().x == count - 1);
}

TEST_CASE("ticks are round numbers", "[tool]") {
  const auto labels = [](Interval range) {
    std::string text;
    for (const AxisTick& tick : nice_ticks(range, 5)) text += tick.label + " ";
    return text;
  };
  CHECK(labels({0, 10}) == "0 2 4 6 8 10 ");
  CHECK(labels({-0.13, 0.31}) == "-0.1 0.0 0.1 0.2 0.3 ");
  CHECK(labels({10000.01, 10000.2}) == "10000.05 10000.10 10000.15 10000.20 ");
  CHECK(labels({0, 2.2e-7}) == "0 5e-08 1e-07 1.5e-07 2e-07 ");
}

TEST_CASE("a figure escapes its text and survives any data", "[tool]") {
  Figure figure("<script>&\"\x01\xFF");
  figure.panel("flat", {"time", "s"}, {"lag", "deg"})
      .line("a<b")
      .add(1, 5)
      .add(not_a_number, 1)
      .add(2, infinity);
  figure.panel("huge", {"x"}, {"y"}).equal_aspect().paths().segment({-1e299, 0}, {1e299, 1e-300});
  figure.panel("unused", {"x"}, {"y"}).level(1);
  Series& dots = figure.panel("many", {"x"}, {"y"}).scatter("hits");
  for (int i = 0; i < 20000; ++i) dots.add(i, i % 7);

  const std::string svg = figure.svg();
  CHECK_CONTAINS(svg, "&#60;script&#62;&#38;&#34; \xEF\xBF\xBD<");
  CHECK_CONTAINS(svg, ">a&#60;b<");
  CHECK_CONTAINS(svg, ">time (s)<");
  CHECK_CONTAINS(svg, "hits (1 in 8 shown)");
  for (const char* absent : {"nan", "inf", "unused"}) CHECK(svg.find(absent) == std::string::npos);
}

}  // namespace aimstep::test::output
