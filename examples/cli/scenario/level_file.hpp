// Levels from files, for `bake` and `[[mesh]]`. The readers are slow to compile, so they have a
// source file to themselves.
#pragma once

#include <string>
#include <vector>

#include "aimstep/io/level_import.hpp"
#include "aimstep/io/result.hpp"
#include "aimstep/scene/level.hpp"

namespace aimstep::tool {

/// Adds the files that it read to `files`.
io::Result<LevelSource> read_level_file(const std::string& path, const io::LevelImport& how,
                                        std::vector<std::string>& files);

/// `path` is for a problem. A level in which nothing is left is one.
io::Result<Level> level_of(LevelSource source, const std::string& path);

/// The box round a level, or a little more where a part is turned.
struct LevelExtent {
  Vec3<double> low{largest_size, largest_size, largest_size};
  Vec3<double> high = -low;

  void include(const Vec3<double>& point);
};

/// Of a source that `read_level_file` gave.
LevelExtent extent_of(const LevelSource& source);

}  // namespace aimstep::tool
