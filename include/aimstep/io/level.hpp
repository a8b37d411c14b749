// A level from an OBJ, glTF, GLB or baked file. It needs tinyobjloader and
// tinygltf. It is slow to compile, so include it in few files.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "aimstep/io/detail/gltf_reader.hpp"
#include "aimstep/io/detail/obj_reader.hpp"
#include "aimstep/io/level_import.hpp"
#include "aimstep/io/names.hpp"
#include "aimstep/replay/baked_level.hpp"

namespace aimstep::io {

namespace detail {

inline Problem problem_of_level(const ConfigError& error) {
  return problem(fmt::format("{} {}", error.field.view(), error.reason.view()));
}

inline Result<LevelSource> read_baked(std::string_view file, Real<double> scale) {
  LevelSource source;
  if (const auto error = aimstep::detail::LevelDecoder(as_bytes(file), file.size()).read(source)) {
    return problem(std::string(error->reason.view()));
  }
  if (source.colliders.empty()) return no_triangles();
  for (LevelCollider& collider : source.colliders) {
    collider.shape.position = collider.shape.position * scale;
    collider.shape.size = collider.shape.size * scale;
  }
  return source;
}

/// A binary file is known by its first bytes, and text by the ending of its name.
inline Result<LevelSource> read_by_format(std::string_view file, const std::filesystem::path& path,
                                          const LevelImport& how, std::vector<std::string>* files) {
  if (file.empty()) return problem("it is empty");
  const std::uint64_t magic = aimstep::detail::ByteReader(as_bytes(file), file.size()).word(4);
  if (magic == aimstep::detail::level_file.magic) return read_baked(file, how.scale);

  const std::string ending = name_key(path.extension().string());
  if (is_glb(file) || ending == "gltf") {
    GltfFile gltf;
    if (const auto error = gltf.load(file, path.parent_path())) return *error;
    if (files) files->insert(files->end(), gltf.buffer_files.begin(), gltf.buffer_files.end());
    return GltfReader(gltf.model).read(Affine::of(how));
  }
  if (ending == "obj") return ObjReader(file, Affine::of(how)).read();
  return problem(
      "it is neither a GLB nor a baked level, and its name does not end in .obj or .gltf");
}

}  // namespace detail

/// For `build_level`. A model becomes one mesh and one collider, with the id 1; a large mesh that
/// several glTF nodes use stays shared, as more colliders with that root. Materials become surface
/// tags, and no image or .mtl file is opened. `files` gains those that are, for a game to watch.
inline Result<LevelSource> read_level(const std::string& path, const LevelImport& how = {},
                                      std::vector<std::string>* files = nullptr) {
  const auto in_file = [&](Problem found) {
    found.file = printable(path);
    return found;
  };
  if (const Validation error = validate(how)) return in_file(detail::problem_of_level(*error));
  const Result<NamedText> file = detail::read_file(path, largest_file_size);
  if (!file.ok()) return file.problem();
  if (files) files->push_back(path);
  Result<LevelSource> source = detail::read_by_format(file->text, path, how, files);
  if (!source.ok()) return in_file(source.problem());
  if (const Validation error = aimstep::detail::admit_level(*source)) {
    return in_file(detail::problem_of_level(*error));
  }
  return source;
}

}  // namespace aimstep::io
