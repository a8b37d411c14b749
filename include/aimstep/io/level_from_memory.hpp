// A level from the bytes of an OBJ, glTF, GLB or baked file, on a platform with or without files.
// It needs tinyobjloader and tinygltf. It is slow to compile, so include it in few files.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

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
                                          const LevelImport& how, const BufferReader& buffers) {
  if (const Validation error = validate(how)) return problem_of_level(*error);
  if (file.size() > largest_file_size) return larger_than(largest_file_size, "");
  if (file.empty()) return problem("it is empty");
  const std::uint64_t magic = aimstep::detail::ByteReader(as_bytes(file), file.size()).word(4);
  if (magic == aimstep::detail::level_file.magic) return read_baked(file, how.scale);

  const std::string ending = name_key(path.extension().string());
  if (is_glb(file) || ending == "gltf") {
    GltfFile gltf;
    if (const auto error = gltf.load(file, buffers)) return *error;
    return GltfReader(gltf.model).read(Affine::of(how));
  }
  if (ending == "obj") return ObjReader(file, Affine::of(how)).read();
  return problem(
      "it is neither a GLB nor a baked level, and its name does not end in .obj or .gltf");
}

inline Result<LevelSource> read_named_level(std::string_view file, const std::string& name,
                                            const LevelImport& how, const BufferReader& buffers) {
  Result<LevelSource> source = read_by_format(file, name, how, buffers);
  const Validation error = source.ok() ? aimstep::detail::admit_level(*source) : Validation();
  if (source.ok() && !error) return source;
  Problem found = error ? problem_of_level(*error) : source.problem();
  found.file = printable(name);
  return found;
}

}  // namespace detail

/// As `read_level`, but it opens no file: a glTF's buffers must be embedded.
inline Result<LevelSource> level_from_memory(const NamedText& file, const LevelImport& how = {}) {
  return detail::read_named_level(file.text, file.name, how, detail::no_buffer_files);
}

}  // namespace aimstep::io
