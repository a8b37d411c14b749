#include "support/data.hpp"
#include "tool/tool_runner.hpp"

namespace aimstep::test::check_damage {

std::string sample() {
  return sample_table("damage-readings.csv");
}

TEST_CASE("check sorts readings of damage by how well they agree", "[tool]") {
  const ToolRun run = run_tool({"check", "damage", sample()});
  CHECK(run.status == 0);
  // The calibration gives 1.2, which the head does not get. A zone of 200 takes 30 a hit, or 39.
  for (const char* line :
       {"3 of 6 are exact with no falloff", "4 of 6 are exact with at most one point",
        "5 of 6 are that, or within 2%", "8       489       500  invented: too low, leg",
        "4 player rows have another", "1 of 1 are exact with equal = 0.5\n",
        "0 of 1 are exact with equal = 0.65", "This is weak evidence"}) {
    CHECK_CONTAINS(run.out, line);
  }
  CHECK(run_tool({"check", "damage.hit", sample()}).out == run.out);
  CHECK(run_tool({"check", sample()}).out == run.out);
  CHECK(run_tool({"check", "damage", sample(), "--tolerance", "11"}).status == 0);
  CHECK(run_tool({"check", "damage", sample(), "--tolerance", "10"}).status == 1);
  CHECK_CONTAINS(run_tool({"check", "damage", sample(), "equal=1"}).out,
                 "0 of 1 are exact with equal = 1");
  CHECK_CONTAINS(run_tool({"check", "damage", sample(), "--plot", "-"}).out, "</svg>");
}

TEST_CASE("a table of damage.hit's own arguments is checked like any other", "[tool]") {
  const ScratchFolder folder;
  const std::string table = folder.write(
      "hits.csv", "damage,durable_damage,ap,armour,durable_share,dealt\n90,22,2,2,0.6,31\n");
  CHECK_CONTAINS(run_tool({"check", "damage.hit", table, "--tolerance", "0"}).out,
                 "passed: 1 of 1");
}

TEST_CASE("check names the line of a bad reading of damage", "[tool]") {
  const ScratchFolder folder;
  const auto refusal = [&](const char* from, const char* to) {
    return tool_refusal(
        {"check", "damage", folder.write("r.csv", replaced(read_file(sample()), from, to))});
  };
  CHECK_CONTAINS(refusal("enemy,", "enemi,"), "r.csv:9");
  CHECK_CONTAINS(refusal("enemy,", "enemi,"), "did you mean 'enemy'?");
  CHECK_CONTAINS(refusal("chest,200", "chest,-200"), "-200 must be from 0");
  CHECK_CONTAINS(refusal("75,0.5,", "75,,"), "main_share");
  CHECK_CONTAINS(refusal(",explosion_hp", ",blast"), "a calibration needs a blast");
  CHECK_CONTAINS(tool_refusal({"check", "damage", sample(), "ap=2"}), "no argument but equal");
  CHECK_CONTAINS(tool_refusal({"check", "damage.hit"}), "TABLE are required");
}

TEST_CASE("check gives the model's known agreement with players' readings", "[tool]") {
  const auto readings = data_file("measured-damage.csv");
  if (!readings) return;
  for (const auto& more : {std::vector<std::string>{}, {"--double"}}) {
    std::vector<std::string> words{"check", "damage", *readings};
    words.insert(words.end(), more.begin(), more.end());
    const std::string report = run_tool(words).out;
    for (const char* line : {"34 of 90 are exact with no", "50 of 90 are exact with at most",
                             "86 of 90 are that, or", "4 of 4 are exact with equal = 0.5"}) {
      CHECK_CONTAINS(report, line);
    }
  }
}

}  // namespace aimstep::test::check_damage
