// A skeleton from a glTF, GLB or VRM file, or from a table. It needs tinygltf, and is slow to
// compile, so include it in few files.
#pragma once

#include <fmt/format.h>

#include <filesystem>
#include <string>
#include <system_error>

#include "aimstep/io/detail/gltf_file.hpp"
#include "aimstep/io/detail/gltf_rig.hpp"
#include "aimstep/io/names.hpp"
#include "aimstep/io/rig_import.hpp"
#include "aimstep/io/skeleton_table.hpp"

namespace aimstep::io {

namespace detail {

template <class T>
Result<TableSkeleton<T>> rig_from_model(const std::string& path, const SkeletonRoles& roles,
                                        const RigImport& how) {
  std::error_code no_size;  // `read_file` says why
  if (std::filesystem::file_size(path, no_size) > largest_file_size && !no_size) {
    return larger_than(largest_file_size, path);
  }
  const Result<NamedText> file = read_file(path, largest_file_size);
  if (!file.ok()) return file.problem();
  if (file->text.empty()) return problem("it is empty");
  GltfFile gltf;
  if (const auto error = gltf.load_nodes(file->text)) return *error;
  return GltfRigReader(gltf.model, roles).read<T>(how);
}

}  // namespace detail

/// A file whose name ends in .gltf, .glb or .vrm is a model, and any other is a table. Of a model
/// only the nodes are read, so its buffers and images need not be there. Show the user the `notes`.
template <class T = float>
Result<TableSkeleton<T>> read_rig(const std::string& path, const SkeletonRoles& roles = {},
                                  const RigImport& how = {}) {
  const auto refusal = [&](const std::string& cause) {
    return Problem{printable(path), 0, "", cause};
  };
  if (const Validation error = validate(how)) {
    return refusal(fmt::format("{} {}", error->field.view(), error->reason.view()));
  }
  const std::string ending = name_key(std::filesystem::path(path).extension().string());
  if (ending == "fbx" || ending == "blend" || ending == "dae") {
    return refusal("this format is not read; export it as glTF");
  }
  if (ending != "gltf" && ending != "glb" && ending != "vrm") {
    return detail::skeleton_from<T>(TableReader::open(path, detail::skeleton_table_options()),
                                    roles, how.scale);
  }
  Result<TableSkeleton<T>> rig = detail::rig_from_model<T>(path, roles, how);
  if (!rig.ok()) return refusal(rig.problem().cause);
  return rig;
}

}  // namespace aimstep::io
