// Levels as a floor plan, for the back of a plot.
#pragma once

#include <vector>

#include "cli/output/plot.hpp"
#include "cli/scenario/scenery.hpp"

namespace aimstep::tool {

/// Seen from above and cut at the height `cut`, so that no roof hides what is under it. It is made
/// by rays, so its size does not depend on the triangles. Empty if there are no levels.
Backdrop level_map(const std::vector<PlacedLevel>& levels, double cut);

}  // namespace aimstep::tool
