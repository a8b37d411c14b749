// A run whose state has added fields, against the files that other versions would write of it.
#include <fmt/format.h>

#include "cli/scenario/runner.hpp"
#include "support/stored_file.hpp"
#include "tool/scenario_run.hpp"

namespace aimstep::test::other_version {

/// Grenades in flight carry their shot, which version 1 did not have.
struct Grenades {
  std::string path;
  std::vector<std::uint64_t> hashes;
  std::vector<std::uint64_t> first_hashes;

  explicit Grenades(std::string file = example_scenario("projectile")) : path(std::move(file)) {
    auto scenario = tool::read_scenario<float>(tool::or_throw(io::read_toml(path)), path);
    tool::Runner<float>(scenario).play([&](const tool::Moment<float>& moment) {
      hashes.push_back(state_hash(moment.stage.state));
      first_hashes.push_back(state_hash_as_of(1, moment.stage.state));
      return true;
    });
    REQUIRE(hashes != first_hashes);
  }
};

std::string trace_of(const std::vector<std::uint64_t>& hashes) {
  std::string text = "tick,hash\n";
  for (std::size_t i = 0; i < hashes.size(); ++i) text += fmt::format("{},{:016x}\n", i, hashes[i]);
  return text;
}

std::string word(std::uint64_t value, std::size_t width) {
  Bytes bytes;
  detail::put_word(bytes, value, width);
  return {bytes.begin(), bytes.end()};
}

std::string resealed(std::string file, std::uint32_t version) {
  file.replace(8, 4, word(version, 4));
  file.resize(file.size() - detail::envelope_trailer_size);
  return file +
         word(detail::checksum(reinterpret_cast<const std::uint8_t*>(file.data()), file.size()), 8);
}

TEST_CASE("a trace of version 1 passes, while the same run writes a new one", "[run]") {
  const Grenades run;
  const ScratchFolder folder;
  const std::string old = folder.write("old.csv", trace_of(run.first_hashes));
  const std::string fresh = folder.path("new.csv");
  CHECK(run_tool({"run", run.path, "--expect", old, "--csv", fresh}).status == 0);
  CHECK(run_tool({"diff", old, fresh}).status == 0);
  CHECK(run_tool({"diff", folder.write("cut.csv", trace_of(run.hashes)), fresh}).status == 0);

  const ToolRun other = run_tool({"run", run.path, "--expect", old, "--set", "seed=5"});
  CHECK(other.status == 1);
  CHECK_CONTAINS(other.out, "old.csv is from simulation version 1, older than this run");
  CHECK_CONTAINS(other.out, "docs/upgrading.md");
}

TEST_CASE("a recording is checked and reported by its own version's hash", "[run]") {
  const std::string released = AIMSTEP_SOURCE_DIR "/tests/released/1/runs/projectile";
  const Grenades run(released + ".toml");
  REQUIRE(run.hashes.back() != run.first_hashes.back());
  const std::string fresh = run_tool({"run", run.path, "--record", "-"}).out;
  const Bytes stored = stored_file("released/1/runs/projectile.recording");
  const std::string old(stored.begin(), stored.end());
  const ScratchFolder folder;
  const auto replayed = [&](const std::string& file, std::uint32_t version) {
    const ToolRun ran = run_tool({"replay", folder.write("a.rec", resealed(file, version))});
    return std::to_string(ran.status) + " " + ran.out + ran.err;
  };
  CHECK(replayed(old, 1) ==
        fmt::format("0 replayed 48 ticks in float, all as recorded\nfinal hash {:016x}\n",
                    run.first_hashes.back()));
  CHECK_CONTAINS(replayed(old, simulation_version), "1 diverged at tick ");
  CHECK_CONTAINS(replayed(fresh, 1), "a.rec is from simulation version 1, older than this tool");
  CHECK_CONTAINS(replayed(fresh, 1), "docs/upgrading.md");

  const std::string unreadable = replayed(replaced(fresh, "tick_rate", "tick_pace"), 99);
  CHECK_CONTAINS(unreadable, "2 aimstep: ");
  CHECK_CONTAINS(unreadable, "a.rec is from simulation version 99, newer than this tool");
}

}  // namespace aimstep::test::other_version
