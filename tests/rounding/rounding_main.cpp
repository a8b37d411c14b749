// Checks the elementary functions against MPFR: on a seeded sample, or at every float.
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <limits>
#include <string_view>
#include <vector>

#include "aimstep/core/elementary.hpp"
#include "oracle.hpp"
#include "sampler.hpp"

namespace aimstep::test::rounding {

enum class Symmetry { odd, even, none };

struct Unary {
  const char* name;
  Real<float> (*single)(Real<float>);
  Real<double> (*wide)(Real<double>);
  UnaryOracle oracle;
  double (*libm)(double);
  Symmetry symmetry;
  bool takes_angle;
  Real<float> (*twin)(Real<float>) = nullptr;  ///< the same, from `sin_cos`
};

const std::array<Unary, 5> unary_functions{{
    {"sin", sin<float>, sin<double>, mpfr_sin, std::sin, Symmetry::odd, true,
     [](Real<float> x) { return sin_cos(x).sin; }},
    {"cos", cos<float>, cos<double>, mpfr_cos, std::cos, Symmetry::even, true,
     [](Real<float> x) { return sin_cos(x).cos; }},
    {"tan", tan<float>, tan<double>, mpfr_tan, std::tan, Symmetry::odd, true},
    {"asin", asin<float>, asin<double>, mpfr_asin, std::asin, Symmetry::odd, false},
    {"acos", acos<float>, acos<double>, mpfr_acos, std::acos, Symmetry::none, false},
}};

struct Trial {
  double ulps = 0;
  double first = 0;
  double second = 0;
};

/// Prints the worst of `count` trials, and says whether it is within `limit`.
template <class T, class Run>
bool worst_within(const char* name, double limit, std::uint64_t count, Run run) {
  Sampler<T> sampler;
  Trial worst;
  for (std::uint64_t i = 0; i < count; ++i) {
    const Trial trial = run(sampler);
    if (trial.ulps > worst.ulps) worst = trial;
  }
  const bool passed = worst.ulps <= limit;
  std::printf("%-4s %-5s %-6s worst %.3f ulp of %.1f allowed, at %a %a\n", passed ? "ok" : "FAIL",
              name, std::is_same_v<T, float> ? "float" : "double", worst.ulps, limit, worst.first,
              worst.second);
  return passed;
}

template <class T>
bool sample_unary(const char* name, Real<T> (*function)(Real<T>), UnaryOracle oracle,
                  bool takes_angle, double limit, std::uint64_t count) {
  return worst_within<T>(name, limit, count, [&](Sampler<T>& sampler) {
    const T x = takes_angle ? sampler.angle() : sampler.sine();
    BigNumber truth(conventional(x));
    oracle(truth.get(), truth.get(), MPFR_RNDN);
    return Trial{ulps_from(truth, function(Real<T>::exactly(x)).raw()), x};
  });
}

template <class T>
bool sample_binary(const char* name, Real<T> (*function)(Real<T>, Real<T>), BinaryOracle oracle,
                   std::array<T, 2> (Sampler<T>::*draw)(), double limit, std::uint64_t count) {
  return worst_within<T>(name, limit, count, [&](Sampler<T>& sampler) {
    const auto [a, b] = (sampler.*draw)();
    BigNumber truth(conventional(a));
    oracle(truth.get(), truth.get(), BigNumber(conventional(b)).get(), MPFR_RNDN);
    return Trial{ulps_from(truth, function(Real<T>::exactly(a), Real<T>::exactly(b)).raw()), a, b};
  });
}

/// At the seam, either end of the interval is the same angle, so only the size is compared.
template <class T>
bool sample_wrap(double limit, std::uint64_t count) {
  return worst_within<T>("wrap", limit, count, [](Sampler<T>& sampler) {
    const T x = conventional(sampler.angle());
    BigNumber truth(x);
    mpfr_wrap(truth.get(), truth.get(), MPFR_RNDN);
    const T result = wrap(Real<T>::exactly(x)).raw();
    if (result == static_cast<T>(pi)) mpfr_abs(truth.get(), truth.get(), MPFR_RNDN);
    return Trial{ulps_from(truth, result), x};
  });
}

template <class T>
bool sample_others(double limit, std::uint64_t count) {
  bool passed = sample_binary<T>("atan2", atan2<T>, mpfr_atan2, &Sampler<T>::point, limit, count);
  passed &= sample_binary<T>("pow", pow<T>, mpfr_pow, &Sampler<T>::base_and_exponent, limit, count);
  passed &= sample_wrap<T>(limit, count);
  return passed;
}

bool check_sample(std::uint64_t count) {
  bool passed = true;
  for (const Unary& f : unary_functions) {
    passed &= sample_unary(f.name, f.single, f.oracle, f.takes_angle, 0.5, count);
    passed &= sample_unary(f.name, f.wide, f.oracle, f.takes_angle, 4, count);
  }
  passed &= sample_others<float>(1, count);
  passed &= sample_others<double>(4, count);
  return passed;
}

/// MPFR is asked only where libm's double, trusted to 16 ulp, leaves the float in doubt.
float expected_float(const Unary& f, float x) {
  if (!std::isfinite(x) || (!f.takes_angle && std::abs(x) > 1))
    return std::numeric_limits<float>::quiet_NaN();
  const double estimate = f.libm(conventional(x));
  const auto low = static_cast<float>(estimate * (1 - 0x1p-48));
  const auto high = static_cast<float>(estimate * (1 + 0x1p-48));
  return low == high ? conventional(low) : correctly_rounded(f.oracle, x);
}

bool check_every_float(const Unary& f) {
  constexpr unsigned long long most_shown = 20;
  unsigned long long checked = 0;
  unsigned long long wrong = 0;
  const auto compare = [&](float x, float expected) {
    const float result = f.single(Real<float>::exactly(x)).raw();
    ++checked;
    const bool twin_agrees =
        f.twin == nullptr || same_bits(f.twin(Real<float>::exactly(x)).raw(), result);
    if (!(twin_agrees && same_bits(result, expected)) && ++wrong <= most_shown) {
      std::printf("%s(%a) is %a, not %a%s\n", f.name, x, expected, result,
                  twin_agrees ? "" : ", and sin_cos differs");
    }
  };
  for (std::uint32_t bits = 0; bits < 0x80000000; ++bits) {
    const float x = from_bits<float>(bits).raw();
    const float expected = expected_float(f, x);
    compare(x, expected);
    if (f.symmetry == Symmetry::none) {
      compare(-x, expected_float(f, -x));
    } else {
      compare(-x, f.symmetry == Symmetry::odd ? conventional(-expected) : expected);
    }
  }
  std::printf("%-4s %-5s %llu of %llu floats wrong\n", wrong == 0 ? "ok" : "FAIL", f.name, wrong,
              checked);
  std::fflush(stdout);
  return wrong == 0;
}

int usage() {
  std::fputs("usage: aimstep_rounding [--samples COUNT | --exhaustive [sin|cos|tan|asin|acos]]\n",
             stderr);
  return 2;
}

int run_exhaustive(std::string_view only) {
  bool found = false;
  bool passed = true;
  for (const Unary& f : unary_functions) {
    if (!only.empty() && only != f.name) continue;
    found = true;
    passed &= check_every_float(f);
  }
  if (!found) return usage();
  return passed ? 0 : 1;
}

int run(const std::vector<std::string_view>& arguments) {
  if (arguments.size() > 2) return usage();
  const std::string_view value = arguments.size() == 2 ? arguments[1] : "";
  std::uint64_t count = 20000;
  if (!arguments.empty()) {
    if (arguments[0] == "--exhaustive") return run_exhaustive(value);
    const char* last = value.data() + value.size();
    const auto [end, error] = std::from_chars(value.data(), last, count);
    if (arguments[0] != "--samples" || error != std::errc{} || end != last || count == 0)
      return usage();
  }
  return check_sample(count) ? 0 : 1;
}

}  // namespace aimstep::test::rounding

int main(int argc, char** argv) {
  return aimstep::test::rounding::run({argv + 1, argv + argc});
}
