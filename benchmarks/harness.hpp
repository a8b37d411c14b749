// Any file in this folder adds figures to the table like this:
//
//   const Suite sums([](Figures& figures) {
//     const Timing ours{"sum", 1000, time_sum};
//     const Timing theirs{"sum_baseline", 1000, time_baseline_sum};
//     figures.add_ratio({"sum_of_baseline", "time over the baseline's", no_more_than(1.3)}, ours,
//                       theirs);
//     figures.add_time({"sum_ns", "ns per term"}, ours);
//   });
#pragma once

#include <benchmark/benchmark.h>

#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace aimstep::bench {

/// One thing to time. Its result is the least CPU time per item, in ns, of many repetitions that
/// are shuffled among those of all others. Figures that name the same one share that result.
struct Timing {
  std::string name;
  double items = 1;                             ///< in one pass of the body's loop
  std::function<void(benchmark::State&)> body;  ///< called afresh for each repetition
  const char* skip = nullptr;                   ///< why it cannot run here
  std::int64_t passes = 0;                      ///< per repetition; 0 fills a few milliseconds
};

/// For Timing::skip: null where the code of a *_avx2.cpp file can run.
const char* skip_without_avx2();

struct Target {
  enum class Kind : std::uint8_t { none, floor, ceiling };
  Kind kind = Kind::none;
  double value = 0;
};

constexpr Target no_less_than(double value) {
  return {Target::Kind::floor, value};
}
constexpr Target no_more_than(double value) {
  return {Target::Kind::ceiling, value};
}

struct Label {
  std::string key;  ///< in the JSON file: letters, digits and underscores
  std::string description;
  Target target{};
};

/// Takes the result of each of a figure's timings, in their order.
using Formula = std::function<double(const std::vector<double>& ns)>;

struct Figure {
  Label label;
  std::vector<Timing> timings;
  Formula formula;
};

struct Figures {
  /// With no timings, the formula gives something that is not a time, such as a size.
  void add(Label label, std::vector<Timing> timings, Formula formula) {
    all.push_back({std::move(label), std::move(timings), std::move(formula)});
  }

  /// One time per item over another. For a speed-up, put the baseline first.
  void add_ratio(Label label, const Timing& numerator, const Timing& denominator) {
    add(std::move(label), {numerator, denominator}, [](const auto& ns) { return ns[0] / ns[1]; });
  }

  /// Nanoseconds per item.
  void add_time(Label label, const Timing& timing) {
    add(std::move(label), {timing}, [](const auto& ns) { return ns[0]; });
  }

  std::vector<Figure> all;
};

/// Define one at namespace scope, in a file built with the plain flags. `main` calls `describe`.
struct Suite {
  explicit Suite(void (*describe)(Figures&)) noexcept;
};

}  // namespace aimstep::bench
