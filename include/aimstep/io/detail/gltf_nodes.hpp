// Where the nodes of a glTF file are.
#pragma once

#include <fmt/format.h>
#include <tiny_gltf.h>

#include <cstddef>
#include <optional>
#include <vector>

#include "aimstep/io/detail/affine.hpp"
#include "aimstep/io/detail/gltf_accessor.hpp"

namespace aimstep::io::detail {

/// Nothing if a list has the wrong length or a number is too large.
inline std::optional<Affine> own_transform(const tinygltf::Node& node) {
  const auto has = [](const auto& list, std::size_t n) { return list.empty() || list.size() == n; };
  const auto three = [](const std::vector<double>& list, std::size_t at = 0) {
    return Vec3<double>{list[at], list[at + 1], list[at + 2]};
  };
  if (!has(node.matrix, 16) || !has(node.translation, 3) || !has(node.rotation, 4) ||
      !has(node.scale, 3)) {
    return std::nullopt;
  }
  Affine own;
  if (const auto& m = node.matrix; !m.empty()) {
    own = {three(m, 0), three(m, 4), three(m, 8), three(m, 12)};
  } else {
    Quat<double> turn;
    if (!node.rotation.empty()) turn = {three(node.rotation), node.rotation[3]};
    Vec3<double> scale = node.scale.empty() ? Vec3<double>{1, 1, 1} : three(node.scale);
    if (!admit(turn) || !admit(scale)) return std::nullopt;
    turn = normalize(turn);
    own = {turn * own.x * scale.x, turn * own.y * scale.y, turn * own.z * scale.z};
    if (!node.translation.empty()) own.origin = three(node.translation);
  }
  return admit(own) ? std::optional(own) : std::nullopt;
}

/// Those that are no child.
inline std::vector<int> top_nodes(const tinygltf::Model& model) {
  std::vector<bool> is_child(model.nodes.size());
  for (const tinygltf::Node& node : model.nodes) {
    for (const int child : node.children) {
      if (item_at(model.nodes, child)) is_child[static_cast<std::size_t>(child)] = true;
    }
  }
  std::vector<int> found;
  for (std::size_t i = 0; i < is_child.size(); ++i) {
    if (!is_child[i]) found.push_back(static_cast<int>(i));
  }
  return found;
}

inline Problem node_cycle() {
  return problem("its nodes form a cycle");
}

struct PlacedNode {
  int index = 0;
  int parent = -1;
  Affine place;
};

/// `roots` and all that is below them, parents first.
inline Result<std::vector<PlacedNode>> placed_nodes(const tinygltf::Model& model,
                                                    const std::vector<int>& roots,
                                                    const Affine& to_ours) {
  std::vector<PlacedNode> queue;  // each has its parent's place until its turn comes
  queue.reserve(model.nodes.size());
  for (const int root : roots) queue.push_back({root, -1, to_ours});
  std::vector<bool> seen(model.nodes.size());
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const int index = queue[next].index;
    const tinygltf::Node* node = item_at(model.nodes, index);
    if (node == nullptr) return no_such("node", index);
    const auto refuse = [&](const char* cause) {
      return problem(fmt::format("node {} {}", index, cause));
    };
    if (seen[static_cast<std::size_t>(index)]) return refuse("is in a cycle, or has two parents");
    seen[static_cast<std::size_t>(index)] = true;

    const std::optional<Affine> own = own_transform(*node);
    if (!own) return refuse("has a transform with a wrong count of numbers, or one beyond 2^30");
    Affine place = queue[next].place * *own;
    if (!admit(place)) return refuse("is moved or scaled beyond 2^30");
    queue[next].place = place;
    for (const int child : node->children) queue.push_back({child, index, place});
  }
  return queue;
}

}  // namespace aimstep::io::detail
