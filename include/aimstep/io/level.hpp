// A level from an OBJ, glTF, GLB or baked file. It needs tinyobjloader and
// tinygltf. It is slow to compile, so include it in few files.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <system_error>
#include <vector>

#include "aimstep/io/level_from_memory.hpp"

namespace aimstep::io {

/// For `build_level`. A model becomes one mesh and one collider, with the id 1; a large mesh that
/// several glTF nodes use stays shared, as more colliders with that root. Materials become surface
/// tags, and no image or .mtl file is opened. `files` gains those that are, for a game to watch.
inline Result<LevelSource> read_level(const std::string& path, const LevelImport& how = {},
                                      std::vector<std::string>* files = nullptr) {
  const Result<NamedText> file = detail::read_file(path, largest_file_size);
  if (!file.ok()) return file.problem();
  if (files) files->push_back(path);
  const auto from_folder = [&](const std::string& name, std::size_t room) -> Result<NamedText> {
    const std::filesystem::path beside = std::filesystem::path(path).parent_path() / name;
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(beside, error);  // no pipe or device
    if (error) return problem("cannot be read: " + error.message());
    if (size > room) return problem("takes the buffers over the limit of 1 GiB");
    if (files) files->push_back(beside.string());
    return detail::read_file(beside.string(), room);
  };
  return detail::read_named_level(file->text, path, how, from_folder);
}

}  // namespace aimstep::io
