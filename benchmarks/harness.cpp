#include "harness.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <exception>
#include <filesystem>
#include <fstream>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <set>
#include <stdexcept>
#include <string_view>

namespace aimstep::bench {
namespace {

constexpr int repetitions = 60;
constexpr double seconds_per_repetition = 0.003;
constexpr const char* usage =
    "usage: aimstep_bench [--json FILE] [--only TEXT]\n"
    "  --json FILE  also write the figures as {\"key\": number}\n"
    "  --only TEXT  measure only the figures whose key contains TEXT\n"
    "A missed target is shown in the table; it does not change the exit status.\n";

std::vector<void (*)(Figures&)>& suites() {
  static std::vector<void (*)(Figures&)> registered;
  return registered;
}

struct Options {
  bool help = false;
  std::optional<std::string> json;
  std::string only;
};

Options parse_options(const std::vector<std::string>& arguments) {
  Options options;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string& name = arguments[i];
    if (name == "--help" || name == "-h") {
      options.help = true;
    } else if (name != "--json" && name != "--only") {
      throw std::runtime_error("unknown argument '" + name + "'; see --help");
    } else if (++i == arguments.size()) {
      throw std::runtime_error(name + " needs a value");
    } else if (name == "--json") {
      options.json = arguments[i];
    } else {
      options.only = arguments[i];
    }
  }
  return options;
}

std::vector<Figure> chosen_figures(const std::string& only) {
  Figures figures;
  for (const auto describe : suites()) describe(figures);
  std::vector<Figure> chosen;
  for (Figure& figure : figures.all) {
    if (figure.label.key.find(only) != std::string::npos) chosen.push_back(std::move(figure));
  }
  if (chosen.empty()) throw std::runtime_error("no figure's key contains '" + only + "'");
  return chosen;
}

const char* reason_to_skip(const Figure& figure) {
  for (const Timing& timing : figure.timings) {
    if (timing.skip != nullptr) return timing.skip;
  }
  return nullptr;
}

/// Keeps each timing's best repetition: on a busy machine, noise only ever adds time.
class BestTimes : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& context) override {
    GetOutputStream() << fmt::format(
                             "Best CPU time of {} runs; {} CPUs at {:.0f} MHz; compiler {}\n",
                             repetitions, context.cpu_info.num_cpus,
                             context.cpu_info.cycles_per_second / 1e6, __VERSION__)
                      << std::flush;
    return true;
  }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type != Run::RT_Iteration) continue;
      const double ns = run.GetAdjustedCPUTime();
      double& best = ns_per_pass_.try_emplace(run.run_name.function_name, ns).first->second;
      best = std::min(best, ns);
    }
  }

  double ns_per_item(const Timing& timing) const {
    const auto found = ns_per_pass_.find(timing.name);
    if (found == ns_per_pass_.end()) throw std::runtime_error(timing.name + " was not measured");
    return found->second / timing.items;
  }

 private:
  std::map<std::string, double> ns_per_pass_;
};

void register_timing(const Timing& timing) {
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): Google Benchmark owns it
  auto* entry = benchmark::RegisterBenchmark(timing.name.c_str(), timing.body);
  entry->Repetitions(repetitions)->Unit(benchmark::kNanosecond);
  if (timing.passes > 0) {
    entry->Iterations(timing.passes);
  } else {
    entry->MinTime(seconds_per_repetition);
  }
}

void run_timings(const std::vector<Figure>& figures, BestTimes& times) {
  static std::string program = "aimstep_bench";  // Google Benchmark keeps this pointer
  std::string interleave = "--benchmark_enable_random_interleaving=true";
  std::vector<char*> arguments{program.data(), interleave.data()};
  auto count = static_cast<int>(arguments.size());
  benchmark::Initialize(&count, arguments.data());

  std::set<std::string> names;
  for (const Figure& figure : figures) {
    if (reason_to_skip(figure) != nullptr) continue;
    for (const Timing& timing : figure.timings) {
      if (names.insert(timing.name).second) register_timing(timing);
    }
  }
  if (!names.empty()) benchmark::RunSpecifiedBenchmarks(&times);
  benchmark::Shutdown();
}

std::string target_text(const Target& target) {
  if (target.kind == Target::Kind::none) return "";
  return fmt::format("{} {:g}", target.kind == Target::Kind::floor ? ">=" : "<=", target.value);
}

std::string_view verdict(const Target& target, double value) {
  if (target.kind == Target::Kind::none) return "";
  const bool met =
      target.kind == Target::Kind::floor ? value >= target.value : value <= target.value;
  return met ? "met" : "MISSED";
}

/// Prints the table, and returns the same figures as JSON. A skipped figure has no key.
std::string report(const std::vector<Figure>& figures, const BestTimes& times) {
  const auto print_row = [](const auto&... cells) {
    fmt::print("{:<32} {:>9} {:>9} {:<8} {:<18} {}\n", cells...);
  };
  fmt::print("\n");
  print_row("key", "figure", "target", "", "ns per item", "what is measured");
  auto json = nlohmann::ordered_json::object();
  for (const Figure& figure : figures) {
    const Label& label = figure.label;
    if (const char* reason = reason_to_skip(figure)) {
      print_row(label.key, "", target_text(label.target), "skipped", "", reason);
      continue;
    }
    std::vector<double> ns;
    for (const Timing& timing : figure.timings) ns.push_back(times.ns_per_item(timing));
    const double value = figure.formula(ns);
    if (!std::isfinite(value)) throw std::runtime_error(label.key + " is not a finite number");
    print_row(label.key, fmt::format("{:.2f}", value), target_text(label.target),
              verdict(label.target, value), fmt::format("{:.2f}", fmt::join(ns, " / ")),
              label.description);
    json[label.key] = value;
  }
  return json.dump(2) + "\n";
}

/// Goes through a second file, so that a failure leaves the earlier figures whole.
void replace_file(const std::string& path, const std::string& text) {
  if (std::filesystem::exists(path) && !std::filesystem::is_regular_file(path)) {
    throw std::runtime_error("'" + path + "' is not a regular file");
  }
  const std::string partial = path + ".partial";
  std::ofstream file(partial);
  file << text;
  file.close();
  if (file && std::rename(partial.c_str(), path.c_str()) == 0) return;
  static_cast<void>(std::remove(partial.c_str()));
  throw std::runtime_error("cannot write '" + path + "'");
}

void run_benchmarks(const Options& options) {
  if (options.help) return fmt::print("{}", usage);
  const std::vector<Figure> figures = chosen_figures(options.only);
  BestTimes times;
  run_timings(figures, times);
  const std::string json = report(figures, times);
  if (options.json) replace_file(*options.json, json);
}

}  // namespace

Suite::Suite(void (*describe)(Figures&)) noexcept {
  suites().push_back(describe);
}

const char* skip_without_avx2() {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return nullptr;
#endif
  return "needs an x86-64 processor with AVX2";
}

}  // namespace aimstep::bench

int main(int argc, char** argv) try {
  aimstep::bench::run_benchmarks(aimstep::bench::parse_options({argv + 1, argv + argc}));
  return 0;
} catch (const std::exception& error) {
  static_cast<void>(std::fprintf(stderr, "aimstep_bench: %s\n", error.what()));
  return 2;
}
