#include "game.hpp"

#include <aimstep/interop/fmt.hpp>
#include <aimstep/io/level.hpp>
#include <aimstep/presets/match.hpp>

namespace game {

bool load(const std::string& path, aimstep::Level& level, aimstep::NetConfig<>& config) {
  const auto source = aimstep::io::read_level(path);
  if (!source.ok()) {
    fmt::print(stderr, "{}\n", source.problem().message());
    return false;
  }
  config.match.kits = {aimstep::presets::kit("soldier")};
  config.match.rules.respawns = true;
  aimstep::Validation error = build_level(level, *source);
  if (!error) error = validate(config);
  if (error) fmt::print(stderr, "{}: {} {}\n", path, error->field.view(), error->reason.view());
  config.level = level.hash();
  return !error;
}

}  // namespace game
