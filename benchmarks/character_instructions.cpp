// The instructions of a tick, as callgrind counts them in tick_counter.cpp.
#include <fstream>
#include <stdexcept>
#include <string>

#include "character_crowd.hpp"
#include "harness.hpp"
#include "process.hpp"

namespace aimstep::bench {
namespace {

double instructions_of(int ticks) {
  const std::string report = AIMSTEP_TICK_COUNTER ".callgrind";
  run_program({AIMSTEP_VALGRIND, "-q", "--tool=callgrind", "--callgrind-out-file=" + report,
               AIMSTEP_TICK_COUNTER, std::to_string(ticks)});
  std::ifstream file(report);
  for (std::string word; file >> word;) {
    if (double total = 0; word == "summary:" && file >> total) return total;
  }
  throw std::runtime_error(report + " has no summary");
}

const Suite instructions_suite([](Figures& figures) {
  constexpr int ticks = 90;  // two rounds of the rifle's rhythm
  Figure figure{{"tick_instructions", "tick_ns in instructions, by callgrind", no_more_than(9500)},
                {},
                [](const auto&) {
                  return (instructions_of(ticks) - instructions_of(0)) / (ticks * usual_crowd);
                }};
  if (std::string(AIMSTEP_VALGRIND).empty()) figure.timings = {{"", 1, {}, "needs valgrind"}};
  figures.all.push_back(figure);
});

}  // namespace
}  // namespace aimstep::bench
