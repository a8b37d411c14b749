// The command line that the soak programs share: TICKS SEED [LEVEL...].
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <exception>
#include <stdexcept>
#include <string>
#include <vector>

#include "aimstep/interop/fmt.hpp"
#include "aimstep/io/level.hpp"
#include "support/generated_level.hpp"

namespace aimstep::test {

inline constexpr const char* generated_name = "generated";

/// Calls `play(name, level, ticks, seed)` for each file, or with none for the level that `generate`
/// makes. Returns the exit status: 1 if a play returned false, and 2 for bad arguments.
template <class Generate, class Play>
int run_soak(const std::vector<std::string>& arguments, Generate&& generate, Play&& play) try {
  if (arguments.size() < 3)
    throw std::runtime_error("usage: " + arguments[0] + " TICKS SEED [LEVEL...]");
  const std::int64_t ticks = std::stoll(arguments[1]);
  const std::uint64_t seed = std::stoull(arguments[2]);
  bool sound = arguments.size() > 3 || play(generated_name, built(generate()), ticks, seed);
  for (std::size_t i = 3; i < arguments.size(); ++i) {
    const io::Result<LevelSource> source = io::read_level(arguments[i]);
    if (!source.ok()) throw std::runtime_error(source.problem().message());
    sound &= play(arguments[i], built(*source), ticks, seed);
  }
  return sound ? 0 : 1;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}

}  // namespace aimstep::test
