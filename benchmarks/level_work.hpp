// The work that the level scene and Jolt are both given, in one level.
#pragma once

#include <benchmark/benchmark.h>

#include <cstddef>
#include <functional>
#include <vector>

#include "aimstep/scene/level_source.hpp"
#include "aimstep/scene/move.hpp"

namespace aimstep::bench {

struct LevelWork {
  static constexpr std::size_t queries = 2048;
  static constexpr std::size_t walkers = 100;
  static constexpr std::size_t ticks = 40;

  LevelMesh triangles;  ///< the whole level as one mesh, which is the quickest for Jolt to ask
  std::vector<Sweep<>> rays;
  std::vector<Sweep<>> spheres;
  std::vector<MoveRequest<>> moves;  ///< what the walkers asked for: tick by tick, each in turn
};

/// Each does one pass over its part of the work, and returns how many queries hit, or how many
/// moves ended on the ground.
struct LevelPasses {
  std::function<std::size_t()> rays;
  std::function<std::size_t()> spheres;
  std::function<std::size_t()> moves;
  std::function<std::size_t()> build;
};

/// Defined only where there is Jolt. The work must outlive the passes.
LevelPasses jolt_passes(const LevelWork& work);

}  // namespace aimstep::bench
