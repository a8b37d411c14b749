// A skeleton from the nodes of a glTF file.
#pragma once

#include <fmt/format.h>
#include <tiny_gltf.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "aimstep/io/detail/gltf_bodies.hpp"
#include "aimstep/io/detail/rig_joints.hpp"
#include "aimstep/io/text.hpp"

namespace aimstep::io::detail {

/// Without scale, shear or mirroring. Y is kept, as most tools point it along the bone.
template <class T>
Transform<T> rigid_part(const Affine& place) {
  const Vec3<double> y = normalize_or(place.y, Vec3<double>::forward());
  const Vec3<double> x =
      -aimstep::detail::hinge_across(normalize_or(place.z, Vec3<double>::up()), y);
  const Quat<double> turn = rotation_to_axes(x, y, cross(x, y));
  return {aimstep::detail::scene_cast<T>(place.origin),
          {aimstep::detail::scene_cast<T>(turn.vector()), real_cast<T>(turn.w)}};
}

class GltfRigReader {
 public:
  GltfRigReader(const tinygltf::Model& model, const SkeletonRoles& given)
      : model_(model), given_(given), tree_(model), bones_(vrm_bones(model)) {}

  /// A problem has no file.
  template <class T>
  Result<TableSkeleton<T>> read(const RigImport& how) {
    if (model_.nodes.empty()) return problem("it has no nodes");
    if (const auto error = tree_.read()) return *error;
    const Result<int> top = choose_body(how.skin);
    if (!top.ok()) return top.problem();
    take_body(*top);

    TableSkeleton<T> file;
    RigJoints<T> joints = listed<T>(file.nodes);
    if (!bones_.empty() && roles_.neck.empty()) add_neck(joints, file.nodes);
    file.notes = notes_;
    const auto error = build_converted(file, std::move(joints), roles_, how.scale);
    if (error) return problem(printable(error->message.view()));
    return file;
  }

 private:
  Result<int> choose_body(int skin) {
    if (skin != -1) {
      if (item_at(model_.skins, skin) == nullptr)
        return problem(fmt::format("it has no skin {}", skin));
      return tree_.body_of_skin(static_cast<std::size_t>(skin));
    }
    if (bones_.empty()) return first_whole_body();
    std::vector<int> mapped;
    mapped.reserve(bones_.size());
    for (const auto& bone : bones_) mapped.push_back(bone.first);
    const Result<int> hips = tree_.top_of(mapped);
    return hips.ok() ? tree_.body_of(*hips) : hips;
  }

  /// If none is whole, the largest: its problem is the likeliest to help.
  int first_whole_body() {
    std::set<int> seen;
    std::vector<std::size_t> whole;
    std::pair<std::size_t, int> largest{0, GltfTree::whole_file};
    for (std::size_t skin = 0; skin < model_.skins.size(); ++skin) {
      const int top = tree_.body_of_skin(skin);
      if (model_.skins[skin].joints.empty() || !seen.insert(top).second) continue;
      take_body(top);
      if (aimstep::detail::missing_roles(roles_).empty() && node_named(roles_.head) != -1)
        whole.push_back(skin);
      largest = std::max(largest, {nodes_.size(), top});
    }
    if (whole.size() > 1) {
      notes_.push_back(
          fmt::format("it has {} bodies: that of skin {} was taken, and the next has skin {}",
                      whole.size(), whole[0], whole[1]));
    }
    return whole.empty() ? largest.second : tree_.body_of_skin(whole[0]);
  }

  /// A VRM file's own map says which node is which, so there names need not differ or mean
  /// anything.
  void take_body(int top) {
    nodes_ = tree_.joints_under(top);
    names_.clear();
    std::vector<std::string> labels;
    std::set<std::string_view> taken;
    for (const int node : nodes_) {
      const std::string& name = item_at(model_.nodes, node)->name;
      const bool repeated = !bones_.empty() && !taken.insert(name).second;
      names_.push_back(name.empty() || repeated ? fmt::format("node {}", node) : name);
      const auto bone = bones_.find(node);
      labels.push_back(bone != bones_.end() ? bone->second : "");
    }
    roles_ = aimstep::detail::completed_roles(given_, (bones_.empty() ? names_ : labels).data(),
                                              names_.data(), names_.size());
  }

  int node_named(std::string_view name) const {
    const auto found = std::find(names_.begin(), names_.end(), name);
    return found == names_.end() ? -1 : nodes_[static_cast<std::size_t>(found - names_.begin())];
  }

  std::vector<int> nodes_with_roles() const {
    std::set<std::string_view> wanted(roles_.spine.begin(), roles_.spine.end());
    for (const std::string_view* name : aimstep::detail::single_roles(roles_)) wanted.insert(*name);
    std::vector<int> found;
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      if (wanted.count(names_[i]) != 0) found.push_back(nodes_[i]);
    }
    return found;
  }

  /// Joints with roles and those above them, and then the nearest others while there is room.
  /// With no skin to say where the body starts, it starts where the roles meet.
  std::set<int> kept_nodes() {
    const std::vector<int> with_roles = nodes_with_roles();
    const int top = *tree_.top_of(model_.skins.empty() ? with_roles : nodes_);
    std::set<int> kept;
    for (int node : with_roles) {
      while (node != GltfTree::whole_file && kept.insert(node).second && node != top)
        node = tree_.parent(node);
    }
    std::map<int, std::size_t> steps;  // from the nearest of those
    std::vector<std::pair<std::size_t, int>> others;
    for (const int node : nodes_) {
      const auto above = steps.find(tree_.parent(node));
      if (kept.count(node) != 0) {
        steps[node] = 0;
      } else if (above != steps.end()) {
        others.emplace_back(steps[node] = above->second + 1, node);
      }
    }
    std::sort(others.begin(), others.end());
    const std::size_t room = max_skeleton_joints - (roles_.neck.empty() ? 1 : 0);
    std::size_t used = 0;
    while (used < others.size() && kept.size() < room) kept.insert(others[used++].second);
    if (used < others.size()) {
      notes_.push_back(fmt::format("its {} outermost joints were left out, as the limit is {}",
                                   others.size() - used, max_skeleton_joints));
    }
    return kept;
  }

  /// In the file's order.
  template <class T>
  RigJoints<T> listed(std::vector<int>& nodes) {
    const std::set<int> kept = kept_nodes();
    nodes.assign(kept.begin(), kept.end());
    std::map<int, std::string_view> names;
    for (std::size_t i = 0; i < nodes_.size(); ++i) names[nodes_[i]] = names_[i];
    RigJoints<T> joints;
    for (const int node : nodes) {
      const auto parent = std::lower_bound(nodes.begin(), nodes.end(), tree_.parent(node));
      joints.names.emplace_back(names[node]);
      joints.parents.push_back(kept.count(tree_.parent(node)) != 0 ? parent - nodes.begin() : -1);
      joints.rest.push_back(rigid_part<T>(tree_.place(node)));
    }
    joints.usual.up = {0, 1, 0};
    joints.usual.forward = {0, 0, model_.extensions.count("VRM") != 0 ? -1 : 1};
    return joints;
  }

  /// VRM 1.0 does not require one.
  template <class T>
  void add_neck(RigJoints<T>& joints, std::vector<int>& nodes) {
    const auto found = std::find(joints.names.begin(), joints.names.end(), roles_.head);
    const auto head = static_cast<std::size_t>(found - joints.names.begin());
    if (found == joints.names.end() || joints.parents[head] < 0) return;
    const Transform<T> skull = joints.rest[head];
    const std::int64_t chest =
        std::exchange(joints.parents[head], static_cast<std::int64_t>(nodes.size()));
    const Vec3<T> down = joints.rest[static_cast<std::size_t>(chest)].position - skull.position;
    roles_.neck = "(neck)";
    joints.names.emplace_back(roles_.neck);
    joints.parents.push_back(chest);
    joints.rest.push_back({skull.position + down * 0.1, skull.rotation});
    nodes.push_back(-1);
    notes_.emplace_back("it has no neck, so one was added just below the head");
  }

  const tinygltf::Model& model_;
  const SkeletonRoles& given_;
  GltfTree tree_;
  std::map<int, std::string> bones_;
  std::vector<std::string> notes_;
  std::vector<int> nodes_;  ///< of the body in hand, as are the next two
  std::vector<std::string> names_;
  SkeletonRoles roles_;
};

}  // namespace aimstep::io::detail
