// Which of a glTF file's nodes make up a body.
#pragma once

#include <fmt/format.h>
#include <tiny_gltf.h>

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "aimstep/body/skeleton.hpp"
#include "aimstep/io/detail/gltf_nodes.hpp"

namespace aimstep::io::detail {

/// The VRM humanoid bone of each node that has one. Version 0.x has a list, and 1.0 an object.
inline std::map<int, std::string> vrm_bones(const tinygltf::Model& model) {
  const auto member = [](const tinygltf::Value& object, const char* key) {
    return object.Has(key) ? object.Get(key) : tinygltf::Value();
  };
  std::map<int, std::string> bones;
  const auto add = [&](const tinygltf::Value& bone, const std::string& name) {
    const tinygltf::Value node = member(bone, "node");
    // 0.x writes -1 for a bone that the model lacks.
    if (node.IsInt() && node.GetNumberAsInt() != -1) bones[node.GetNumberAsInt()] = name;
  };
  for (const char* extension : {"VRMC_vrm", "VRM"}) {
    const auto found = model.extensions.find(extension);
    if (found == model.extensions.end() || !bones.empty()) continue;
    const tinygltf::Value list = member(member(found->second, "humanoid"), "humanBones");
    for (const std::string& name : list.Keys()) add(list.Get(name), name);
    for (std::size_t i = 0; i < list.ArrayLen(); ++i) {
      const tinygltf::Value& bone = list.Get(static_cast<int>(i));
      add(bone, member(bone, "bone").Get<std::string>());
    }
  }
  return bones;
}

/// All nodes of a file, under one more that stands for the file itself.
class GltfTree {
 public:
  static constexpr int whole_file = -1;

  explicit GltfTree(const tinygltf::Model& model) : model_(model), nodes_(model.nodes.size() + 1) {}

  std::optional<Problem> read() {
    const Result<std::vector<PlacedNode>> placed = placed_nodes(model_, top_nodes(model_), {});
    if (!placed.ok()) return placed.problem();
    if (placed->size() < model_.nodes.size()) return node_cycle();
    for (const PlacedNode& node : *placed) {
      at(node.index) = {node.parent, at(node.parent).depth + 1, node.place};
      if (at(node.index).depth <= max_skeleton_joints) continue;
      return problem(fmt::format("its nodes are nested over {} deep", max_skeleton_joints));
    }
    for (const tinygltf::Skin& skin : model_.skins) {
      const Result<int> top = top_of(skin.joints);
      if (!top.ok()) return top.problem();
      for (const int joint : skin.joints) at(joint).is_joint = true;
      at(*top).tops_skin |= !skin.joints.empty();
      skin_tops_.push_back(*top);
    }
    return std::nullopt;
  }

  int parent(int node) const { return at(node).parent; }
  const Affine& place(int node) const { return at(node).place; }

  /// The lowest node that is, or is above, each of these.
  Result<int> top_of(const std::vector<int>& nodes) const {
    int top = nodes.empty() ? whole_file : nodes[0];
    for (int node : nodes) {
      if (item_at(model_.nodes, node) == nullptr) return no_such("node", node);
      while (node != top) {
        int& lower = at(node).depth > at(top).depth ? node : top;
        lower = parent(lower);
      }
    }
    return top;
  }

  /// The top of the body that a node is in. Skins of the face, the hair or clothes share one.
  int body_of(int node) const {
    int top = node;
    while (node != whole_file) {
      node = parent(node);
      if (at(node).tops_skin) top = node;
    }
    return top;
  }

  int body_of_skin(std::size_t skin) const { return body_of(skin_tops_[skin]); }

  /// Parents first. What only hangs on a skinned body, such as a hat or its own mesh, is left out.
  std::vector<int> joints_under(int top) const {
    std::vector<int> joints = top == whole_file ? top_nodes(model_) : std::vector<int>{top};
    for (std::size_t next = 0; next < joints.size(); ++next) {
      const std::vector<int>& children = item_at(model_.nodes, joints[next])->children;
      joints.insert(joints.end(), children.begin(), children.end());
    }
    const auto only_hangs = [&](int index) {
      const tinygltf::Node& node = *item_at(model_.nodes, index);
      return !model_.skins.empty() && !at(index).is_joint && node.children.empty() &&
             (node.mesh != -1 || node.camera != -1);
    };
    joints.erase(std::remove_if(joints.begin(), joints.end(), only_hangs), joints.end());
    return joints;
  }

 private:
  struct Node {
    int parent = whole_file;
    std::size_t depth = 0;
    Affine place{};
    bool is_joint = false;  ///< of some skin
    bool tops_skin = false;
  };

  Node& at(int node) { return nodes_[static_cast<std::size_t>(node) + 1]; }
  const Node& at(int node) const { return nodes_[static_cast<std::size_t>(node) + 1]; }

  const tinygltf::Model& model_;
  std::vector<Node> nodes_;
  std::vector<int> skin_tops_;
};

}  // namespace aimstep::io::detail
