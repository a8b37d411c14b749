// From a visitor's model file to a baked level.
#pragma once

#include <string>

#include "aimstep/io/level_import.hpp"
#include "aimstep/io/result.hpp"
#include "aimstep/io/text.hpp"

namespace aimstep::range {

/// The level has only meshes, and no more triangles than the page can draw.
io::Result<std::string> bake(const io::NamedText& file, const io::LevelImport& how);

}  // namespace aimstep::range
