// Reads levels from text, and looks at what came of them.
#pragma once

#include <fmt/format.h>

#include <cmath>
#include <filesystem>
#include <string>

#include "aimstep/io/level.hpp"
#include "aimstep/scene/level_scene.hpp"
#include "support/catch.hpp"
#include "support/generated_level.hpp"
#include "support/scratch_folder.hpp"

namespace aimstep::test::level_files {

inline constexpr io::LevelImport as_it_is{io::UpAxis::z};

inline io::Result<LevelSource> read(const std::string& name, const std::string& content,
                                    const io::LevelImport& how = as_it_is) {
  return io::read_level(ScratchFolder().write(name, content), how);
}

inline LevelSource accepted(const io::Result<LevelSource>& result) {
  INFO((result.ok() ? "" : result.problem().message()));
  REQUIRE(result.ok());
  return *result;
}

/// The message, less the file's folder.
inline std::string refusal(const io::Result<LevelSource>& result) {
  if (result.ok()) return "accepted";
  io::Problem problem = result.problem();
  problem.file = std::filesystem::path(problem.file).filename().string();
  return problem.message();
}

/// The corners of the first mesh, such as `0 0 0, 1 0 0, 0 1 0; ...`, to 5 places.
inline std::string corners(const io::Result<LevelSource>& result) {
  const LevelMesh mesh = accepted(result).meshes.at(0);
  const auto round = [](Real<float> x) { return std::round(double{x.raw()} * 1e5) / 1e5 + 0.0; };
  std::string text;
  for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
    const Vec3<float>& v = mesh.vertices.at(mesh.indices[i]);
    if (i > 0) text += i % 3 == 0 ? "; " : ", ";
    text += fmt::format("{:g} {:g} {:g}", round(v.x), round(v.y), round(v.z));
  }
  return text;
}

}  // namespace aimstep::test::level_files
