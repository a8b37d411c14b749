// What including a header costs. It runs the compiler that built this program.
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string>

#include "harness.hpp"

#if defined(AIMSTEP_COMPILER) && defined(AIMSTEP_INCLUDE_DIR)

extern "C" char** environ;  // NOLINT(readability-redundant-declaration): only glibc declares it

namespace aimstep::bench {
namespace {

double cpu_seconds_to_parse(const std::string& header) {
  std::array<std::string, 6> words{AIMSTEP_COMPILER,
                                   "-std=c++17",
                                   "-fsyntax-only",
                                   "-w",
                                   std::string("-I") + AIMSTEP_INCLUDE_DIR,
                                   std::string(AIMSTEP_INCLUDE_DIR) + "/aimstep/" + header};
  std::array<char*, 7> arguments{};
  std::transform(words.begin(), words.end(), arguments.begin(),
                 [](std::string& word) { return word.data(); });
  pid_t child = 0;
  int status = 0;
  rusage used{};
  if (posix_spawn(&child, arguments[0], nullptr, nullptr, arguments.data(), environ) != 0 ||
      wait4(child, &status, 0, &used) != child || status != 0) {
    throw std::runtime_error(words.front() + " could not compile " + words.back());
  }
  const auto seconds = [](timeval time) {
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
  };
  return seconds(used.ru_utime) + seconds(used.ru_stime);
}

const Suite compile_suite([](Figures& figures) {
  const auto add = [&](const char* key, const std::string& header, Target target) {
    figures.add({key, "CPU seconds to compile " + header + " alone", target}, {}, [=](const auto&) {
      return std::min({cpu_seconds_to_parse(header), cpu_seconds_to_parse(header),
                       cpu_seconds_to_parse(header)});
    });
  };
  add("compile_mechanic_s", "projectile/spray_emitter.hpp", no_more_than(1));
  add("compile_everything_s", "aimstep.hpp", {});
});

}  // namespace
}  // namespace aimstep::bench

#endif
