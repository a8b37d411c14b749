// Makes a site of a visitor's level, by finding places for everyone in it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "range/game/site.hpp"

namespace aimstep::range {

/// Three for each triangle of its meshes, in the world.
std::vector<Point> corners_of(const LevelSource& source);

/// Nothing if there is too little ground to stand on.
std::optional<Site> survey(std::string name, Level level);

}  // namespace aimstep::range
