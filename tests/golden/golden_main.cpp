// usage: aimstep_golden FOLDER [--write HASHES.hpp | --as-of VERSION]
//
// Compares this build with the golden values in FOLDER, or writes them and the self-test's hashes.
// For an older version's folder, it prints whether each trace agrees, or where it first differs.
// It needs only the standard library, without <fstream>, so that every leg of the matrix can run
// it.
#include <array>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "aimstep/replay/self_test.hpp"
#include "aimstep/replay/snapshot.hpp"
#include "aimstep/version.hpp"
#include "golden/match.hpp"
#include "golden/wire.hpp"
#include "support/main_job.hpp"

namespace aimstep::test {
namespace {

// The precisions in which the match is played: none, float, or both. It is slow to optimise, so the
// legs of the matrix share it out.
#ifndef AIMSTEP_MATCH_PRECISIONS
#define AIMSTEP_MATCH_PRECISIONS 2
#endif
template <class T>
constexpr bool plays_match = AIMSTEP_MATCH_PRECISIONS >= (std::is_same_v<T, float> ? 1 : 2);

using Files = std::vector<std::pair<std::string, std::string>>;

std::string read_file(const std::string& path) {
  std::string text;
  if (std::FILE* file = std::fopen(path.c_str(), "rb")) {
    for (int c = std::fgetc(file); c != EOF; c = std::fgetc(file)) text += static_cast<char>(c);
    std::fclose(file);
  }
  return text;
}

bool write_file(const std::string& path, const std::string& text) {
  std::FILE* file = std::fopen(path.c_str(), "wb");
  const bool whole =
      file != nullptr && std::fwrite(text.data(), 1, text.size(), file) == text.size();
  if (file != nullptr && std::fclose(file) == 0 && whole) return true;
  std::printf("cannot write %s\n", path.c_str());
  return false;
}

template <class T>
void add_traces(Files& files, const char* precision, int version) {
  for (const GoldenScenario<T>& scenario : golden_scenarios<T>) {
    if (scenario.since > version) continue;
    files.emplace_back(std::string(scenario.name) + "." + precision + ".csv",
                       golden_trace(scenario, version));
  }
  if constexpr (plays_match<T>) {
    if (version >= 2)
      files.emplace_back(std::string("match.") + precision + ".csv", golden_match_trace<T>());
  }
}

/// Shows that snapshots are the same bytes everywhere, and open everywhere.
std::string snapshot_checksum() {
  Playground<float> world("grenade_launcher");
  world.input.fire = true;
  world.run(3);
  const Bytes bytes = save_snapshot(world.state.shared.projectiles);
  ProjectilePool<float> loaded;
  if (load_snapshot(loaded, bytes) || loaded.empty()) return "refused";
  return hex(detail::checksum(bytes.data(), bytes.size()) ^ state_hash(loaded));
}

std::string probe_hashes_header() {
  constexpr auto in_float = detail::Probes<float>::all();
  constexpr auto in_double = detail::Probes<double>::all();
  std::string text =
      "// What each probe hashes to, in float and in double. The `golden` build target writes it.\n"
      "#pragma once\n\n#include <array>\n#include <cstdint>\n\nnamespace aimstep::detail {\n\n"
      "inline constexpr std::array<std::array<std::uint64_t, 2>, " +
      std::to_string(in_float.size()) + "> probe_hashes{{\n";
  for (std::size_t i = 0; i < in_float.size(); ++i) {
    text += "    {0x" + hex(detail::Probes<float>::hash_of(in_float[i].second)) + ", 0x" +
            hex(detail::Probes<double>::hash_of(in_double[i].second)) + "},  // " +
            in_float[i].first + "\n";
  }
  return text + "}};\n\n}  // namespace aimstep::detail\n";
}

/// A line of versions.txt: the simulation version, and one digest of all the golden values.
std::string version_line(const Files& files) {
  std::string all = probe_hashes_header();
  for (const auto& file : files) all += file.second;
  const Bytes bytes(all.begin(), all.end());
  return std::to_string(simulation_version) + " " +
         hex(detail::checksum(bytes.data(), bytes.size())) + "\n";
}

bool has_line_starting(const std::string& text, const std::string& start) {
  return ("\n" + text).find("\n" + start) != std::string::npos;
}

constexpr const char* raise_version =
    "the golden values have changed: raise simulation_version in aimstep/version.hpp";

bool write_all(const std::string& folder, const std::string& header, const Files& files) {
  std::string versions = read_file(folder + "versions.txt");
  const std::string line = version_line(files);
  if (!has_line_starting(versions, std::to_string(simulation_version) + " ")) versions += line;
  if (!has_line_starting(versions, line)) {
    std::puts(raise_version);
    return false;
  }
  bool written = write_file(header, probe_hashes_header());
  for (const auto& [name, text] : files) written = written && write_file(folder + name, text);
  return written && write_file(folder + "versions.txt", versions);
}

bool compare_all(const std::string& folder, const Files& files) {
  const SelfTestResult probes = self_test();
  bool same = probes;
  if (!same) std::printf("self-test: %s differs in %s\n", probes.mechanic, probes.precision);
  for (const auto& [name, text] : files) {
    const std::string difference = first_trace_difference(read_file(folder + name), text);
    if (!difference.empty()) std::printf("%s: %s\n", name.c_str(), difference.c_str());
    same &= difference.empty();
  }
  if (same && plays_match<double> &&
      !has_line_starting(read_file(folder + "versions.txt"), version_line(files))) {
    std::puts(raise_version);
    return false;
  }
  if (same)
    std::printf("%d files and %d probes agree\n", static_cast<int>(files.size()), probes.checks);
  return same;
}

void report_all(const std::string& folder, const Files& files) {
  for (const auto& [name, text] : files) {
    const std::string difference = first_trace_difference(read_file(folder + name), text);
    std::printf("%s %s\n", name.c_str(), difference.empty() ? "agrees" : difference.c_str());
  }
}

}  // namespace
}  // namespace aimstep::test

int main(int argc, char** argv) {
  using namespace aimstep::test;
  const bool writes = argc == 4 && std::string_view(argv[2]) == "--write";
  const bool older = argc == 4 && std::string_view(argv[2]) == "--as-of";
  if (argc != 2 && !writes && !older) {
    std::puts("usage: aimstep_golden FOLDER [--write HASHES.hpp | --as-of VERSION]");
    return 2;
  }
  const int version =
      older ? static_cast<int>(std::strtol(argv[3], nullptr, 10)) : aimstep::simulation_version;
  Files files{{"main_job.hash", "0x" + hex(main_job_hash()) + "\n"}};
  if (!older) files.emplace_back("snapshot.hash", "0x" + snapshot_checksum() + "\n");
  if (!older) files.emplace_back("wire.hash", "0x" + hex(wire_checksum()) + "\n");
  add_traces<float>(files, "float", version);
  add_traces<double>(files, "double", version);
  const std::string folder = std::string(argv[1]) + "/";
  if (older) {
    report_all(folder, files);
    return 0;
  }
  return (writes ? write_all(folder, argv[3], files) : compare_all(folder, files)) ? 0 : 1;
}
