// Runs another program, for the figures that are not times of this one.
#pragma once

#include <string>
#include <vector>

namespace aimstep::bench {

/// The processor seconds that it took, its children's too. Throws if it cannot run, or fails.
double run_program(std::vector<std::string> words);

}  // namespace aimstep::bench
