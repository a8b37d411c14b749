// Throughput of the float functions on uniformly random arguments, beside libm's and SLEEF's.
#include "aimstep/core/elementary.hpp"

#include <cmath>
#include <memory>
#include <string>

#include "aimstep/core/random.hpp"
#include "elementary_kernels.hpp"
#include "harness.hpp"

namespace aimstep::bench {
namespace {

/// Of the first argument. A second one is always from -1 to 1.
struct ArgumentRange {
  const char* text;
  double low;
  double high;
};

constexpr ArgumentRange any_angle{"[-2 pi, 2 pi]", -two_pi, two_pi};
constexpr ArgumentRange slight_angle{"[-0.7, 0.7]", -0.7, 0.7};
constexpr ArgumentRange unit_range{"[-1, 1]", -1, 1};
constexpr ArgumentRange damping_range{"[0.5, 1]", 0.5, 1};

template <class Pass>
Timing elementary_timing(const std::string& name, ArgumentRange range, Pass pass,
                         const char* skip = nullptr) {
  const auto body = [=](benchmark::State& state) {
    const auto table = std::make_unique<ElementaryTable>();
    Random random{1};
    for (Real<float>& x : table->first) x = range.low + (range.high - range.low) * draw(random);
    for (Real<float>& y : table->second) y = 2 * draw(random) - 1;
    benchmark::DoNotOptimize(table.get());
    for ([[maybe_unused]] auto each : state) {
      pass(*table);
      benchmark::ClobberMemory();
    }
  };
  return {name, ElementaryTable::size, body, skip};
}

template <class Ours, class Theirs>
void add_against_libm(Figures& figures, const std::string& name, ArgumentRange range, Target target,
                      Ours ours, Theirs theirs) {
  const auto our_pass = [=](ElementaryTable& table) { fill_results<float>(table, ours); };
  const auto their_pass = [=](ElementaryTable& table) {
    fill_results<float>(table,
                        [=](float x, float y) { return Real<float>::exactly(theirs(x, y)); });
  };
  figures.add_ratio(
      {name + "_of_libm", std::string("one float in ") + range.text + ": time over libm's", target},
      elementary_timing(name, range, our_pass),
      elementary_timing(name + "_libm", range, their_pass));
}

void add_against_sleef(Figures& figures, const std::string& name, ArgumentRange range,
                       Target target, LanePasses passes) {
  const char* skip = passes.sleef == nullptr ? "needs SLEEF on x86-64" : skip_without_avx2();
  figures.add_ratio({name + "_lanes_of_sleef",
                     std::string("eight in ") + range.text + ": time over SLEEF's 1-ulp", target},
                    elementary_timing(name + "_lanes", range, passes.ours, skip),
                    elementary_timing(name + "_sleef", range, passes.sleef, skip));
}

const Suite elementary_suite([](Figures& figures) {
  const auto our_sin = [](auto x, auto) { return sin(x); };
  const auto libm_sin = [](float x, float) { return std::sin(x); };
  const auto our_both = [](auto x, auto) {
    const SinCos<float> both = sin_cos(x);
    return both.sin + both.cos;
  };
  const auto libm_both = [](float x, float) { return std::sin(x) + std::cos(x); };
  const auto our_acos = [](auto x, auto) { return acos(x); };
  const auto libm_acos = [](float x, float) { return std::acos(x); };
  const auto our_atan2 = [](auto y, auto x) { return atan2(y, x); };
  const auto libm_atan2 = [](float y, float x) { return std::atan2(y, x); };
  const auto our_pow = [](auto x, auto y) { return pow(x, y); };
  const auto libm_pow = [](float x, float y) { return std::pow(x, y); };

  add_against_libm(figures, "sin", any_angle, no_more_than(1.3), our_sin, libm_sin);
  add_against_libm(figures, "slight_sin", slight_angle, {}, our_sin, libm_sin);
  add_against_libm(figures, "sin_cos", any_angle, no_more_than(1.3), our_both, libm_both);
  add_against_libm(figures, "acos", unit_range, no_more_than(1.3), our_acos, libm_acos);
  add_against_libm(figures, "atan2", unit_range, {}, our_atan2, libm_atan2);
  add_against_libm(figures, "pow", damping_range, {}, our_pow, libm_pow);
  add_against_sleef(figures, "sin", any_angle, no_more_than(1.25), sin_lane_passes);
  add_against_sleef(figures, "acos", unit_range, {}, acos_lane_passes);
  add_against_sleef(figures, "atan2", unit_range, {}, atan2_lane_passes);
  add_against_sleef(figures, "pow", damping_range, {}, pow_lane_passes);
});

}  // namespace
}  // namespace aimstep::bench
