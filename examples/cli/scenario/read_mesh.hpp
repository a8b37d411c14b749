// A scenario's `[[mesh]]`. Use it through scenario.hpp.
#pragma once

#include <string>
#include <vector>

#include "aimstep/io/setting.hpp"
#include "cli/scenario/scenery.hpp"

namespace aimstep::tool {

/// `path` is that of its `file`. Its colliders take the ids from `id` on.
PlacedLevel read_mesh(const io::Setting& mesh, const std::string& path, EntityId id,
                      std::vector<std::string>& files);

}  // namespace aimstep::tool
