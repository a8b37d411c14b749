// Reads a skeleton from a table with one row per joint (docs/upper-body.md).
#pragma once

#include <string>
#include <vector>

#include "aimstep/body/build_skeleton.hpp"
#include "common/result.hpp"
#include "common/table.hpp"

namespace aimstep::tool {

template <class T = float>
struct SkeletonFile {
  std::vector<std::string> names;  ///< of the joints, which a Skeleton does not keep
  Skeleton<T> skeleton;
};

/// For opening a skeleton's table yourself, such as from text.
TableOptions skeleton_table_options();

/// T is float or double. A problem has the file, and the line and name of the joint at fault.
template <class T = float>
Result<SkeletonFile<T>> read_skeleton(Result<TableReader> reader, const SkeletonRoles& roles);

template <class T = float>
Result<SkeletonFile<T>> read_skeleton(const std::string& path, const SkeletonRoles& roles) {
  return read_skeleton<T>(TableReader::open(path, skeleton_table_options()), roles);
}

}  // namespace aimstep::tool
