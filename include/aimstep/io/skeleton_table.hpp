// Reads a skeleton from a table with one row per joint (docs/rigs.md).
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "aimstep/io/detail/rig_joints.hpp"
#include "aimstep/io/table.hpp"

namespace aimstep::io {

namespace detail {

inline constexpr std::array rest_pose_columns{"x_m", "y_m", "z_m", "qx", "qy", "qz", "qw"};

template <class T>
Result<Transform<T>> rest_pose_of(const Row& row) {
  std::array<T, rest_pose_columns.size()> v{};
  for (std::size_t i = 0; i < v.size(); ++i) {
    const Result<T> number = row.number<T>(rest_pose_columns[i]);
    if (!number.ok()) return number.problem();
    v[i] = *number;
  }
  return Transform<T>{{v[0], v[1], v[2]}, {v[3], v[4], v[5], v[6]}};
}

inline Problem about_joint(Problem found, const Row& row) {
  found.cause = "joint " + in_quotes(row.text("joint")) + ": " + found.cause;
  return found;
}

inline TableOptions skeleton_table_options() {
  TableOptions options{{"joint", "parent"}};
  options.known_columns.insert(options.known_columns.end(), rest_pose_columns.begin(),
                               rest_pose_columns.end());
  options.most_rows = max_skeleton_joints;
  return options;
}

template <class T>
Result<TableSkeleton<T>> skeleton_from(Result<TableReader> reader, const SkeletonRoles& roles,
                                       Real<double> scale = 0) {
  const Result<Table> table = read_table(std::move(reader));
  if (!table.ok()) return table.problem();
  for (const std::string& column : skeleton_table_options().known_columns) {
    if (!table->header.has(column)) return table->header.missing(column);
  }

  RigJoints<T> joints;
  for (const Row& row : table->rows) {
    if (!row.has("joint")) return row.problem("joint", "a joint needs a name");
    const Result<std::int64_t> parent = row.integer("parent");
    if (!parent.ok()) return about_joint(parent.problem(), row);
    const Result<Transform<T>> pose = rest_pose_of<T>(row);
    if (!pose.ok()) return about_joint(pose.problem(), row);
    joints.names.emplace_back(row.text("joint"));
    joints.parents.push_back(*parent);
    joints.rest.push_back(*pose);
  }

  TableSkeleton<T> file;
  const auto error = build_converted(file, joints, roles, scale);
  if (!error) return file;
  const std::size_t line = error->joint == no_joint ? 0 : table->rows[error->joint].line();
  return Problem{table->header.file, line, "", printable(error->message.view())};
}

}  // namespace detail

/// A rest pose in another frame is converted. A problem has the file, and the line and name of the
/// joint at fault.
template <class T = float>
Result<TableSkeleton<T>> read_skeleton(const std::string& path, const SkeletonRoles& roles = {}) {
  return detail::skeleton_from<T>(TableReader::open(path, detail::skeleton_table_options()), roles);
}

template <class T = float>
Result<TableSkeleton<T>> skeleton_from_text(NamedText table, const SkeletonRoles& roles = {}) {
  return detail::skeleton_from<T>(
      TableReader::from_text(std::move(table), detail::skeleton_table_options()), roles);
}

}  // namespace aimstep::io
