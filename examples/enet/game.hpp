// What the server and the bot must agree on.
#pragma once

#include <aimstep/net/config.hpp>
#include <aimstep/scene/level.hpp>
#include <string>

namespace game {

/// Soldiers with rifles, in the level of that file. Prints why, and gives false, if it is unusable.
bool load(const std::string& path, aimstep::Level& level, aimstep::NetConfig<>& config);

}  // namespace game
