// usage: aimstep_tick_counter TICKS
// Settles the crowd of `tick_ns`, and steps it that many times. It is for callgrind to run.
#include <cstdlib>

#include "character_crowd.hpp"

int main(int argc, char** argv) {
  aimstep::bench::Crowd crowd(aimstep::bench::usual_crowd, false);
  for (long left = argc > 1 ? std::strtol(argv[1], nullptr, 10) : 0; left > 0; --left) crowd.tick();
  return 0;
}
