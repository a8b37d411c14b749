// What including a header costs, and calling a step. It runs the compiler that built this program.
#include <algorithm>
#include <string>
#include <vector>

#include "harness.hpp"
#include "process.hpp"

namespace aimstep::bench {
namespace {

/// The least of `runs`. The file is named from the top of the project.
double seconds_to_compile(const std::string& file, std::vector<std::string> words, int runs = 5) {
  const std::string top = AIMSTEP_SOURCE_DIR "/";
  words.insert(words.begin(),
               {AIMSTEP_COMPILER, "-std=c++17", "-w", "-I" + top + "include", top + file});
  double least = run_program(words);
  while (--runs > 0) least = std::min(least, run_program(words));
  return least;
}

double seconds_to_build(const std::string& example, int runs = 5) {
  return seconds_to_compile("examples/compile_once/" + example, {"-O2", "-c", "-o", "/dev/null"},
                            runs);
}

const Suite compile_suite([](Figures& figures) {
  const auto add = [&](const char* key, const std::string& header, Target target) {
    figures.add({key, "CPU seconds to compile " + header + " alone", target}, {}, [=](const auto&) {
      return seconds_to_compile("include/aimstep/" + header, {"-fsyntax-only"});
    });
  };
  add("compile_mechanic_s", "projectile/spray_emitter.hpp", no_more_than(1));
  add("compile_everything_s", "aimstep.hpp", {});
  figures.add(
      {"compile_caller_s", "a file that steps a character or a match, the slower", no_more_than(1)},
      {}, [](const auto&) {
        return std::max(seconds_to_build("solo.cpp"), seconds_to_build("match.cpp"));
      });
  figures.add({"compile_steps_s", "the one file that compiles both of those steps"}, {},
              [](const auto&) { return seconds_to_build("steps.cpp", 1); });
});

}  // namespace
}  // namespace aimstep::bench
