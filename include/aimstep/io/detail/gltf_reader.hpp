// The triangles of a glTF model's default scene, where its nodes put them.
#pragma once

#include <fmt/format.h>
#include <tiny_gltf.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "aimstep/io/detail/affine.hpp"
#include "aimstep/io/detail/gltf_accessor.hpp"
#include "aimstep/io/detail/gltf_file.hpp"
#include "aimstep/io/detail/gltf_nodes.hpp"

namespace aimstep::io::detail {

/// Copies of a smaller mesh are asked faster than instances of it.
inline constexpr std::size_t least_shared_triangles = 256;

class GltfReader {
 public:
  explicit GltfReader(const tinygltf::Model& model) : model_(model), uses_(model.meshes.size()) {}

  /// A problem has no file.
  Result<LevelSource> read(const Affine& to_ours) {
    std::optional<Problem> error = place_nodes(to_ours);
    if (!error) error = plan();
    for (std::size_t i = 0; !error && i < uses_.size(); ++i) error = add_mesh(i);
    if (error) return *error;

    constexpr EntityId root = 1;
    if (!flat_.indices.empty()) {
      instances_.insert(instances_.begin(),
                        LevelShape<double>::mesh(source_.keep(std::move(flat_))));
    }
    for (const auto& shape : instances_) source_.add(shape, {no_entity, layer::environment, root});
    for (const tinygltf::Material& material : model_.materials) {
      const std::string unnamed = fmt::format("material {}", source_.surface_names.size());
      source_.surface_names.push_back(material.name.empty() ? unnamed : printable(material.name));
    }
    return std::move(source_);
  }

 private:
  /// Of one mesh.
  struct Uses {
    std::vector<Affine> copies;
    std::vector<LevelShape<double>> instances;
  };

  /// The default scene's, else the first scene's, else every node that is no child.
  Result<std::vector<int>> roots() const {
    if (!model_.scenes.empty()) {
      const tinygltf::Scene* scene = item_at(model_.scenes, std::max<int>(model_.defaultScene, 0));
      if (scene == nullptr) return no_such("scene", model_.defaultScene);
      return scene->nodes;
    }
    return top_nodes(model_);
  }

  std::optional<Problem> place_nodes(const Affine& to_ours) {
    const Result<std::vector<int>> first = roots();
    if (!first.ok()) return first.problem();
    const Result<std::vector<PlacedNode>> nodes = placed_nodes(model_, *first, to_ours);
    if (!nodes.ok()) return nodes.problem();
    for (const PlacedNode& placed : *nodes) {
      const tinygltf::Node& node = *item_at(model_.nodes, placed.index);
      // Even where it is optional: without it, all copies but one would be lost.
      constexpr const char* instancing = "EXT_mesh_gpu_instancing";
      if (node.extensions.count(instancing) != 0) return unread_extension(instancing);
      if (node.mesh == -1) continue;
      if (item_at(model_.meshes, node.mesh) == nullptr) return no_such("mesh", node.mesh);
      uses_[static_cast<std::size_t>(node.mesh)].copies.push_back(placed.place);
    }
    if (model_.scenes.empty() && nodes->size() < model_.nodes.size()) return node_cycle();
    return std::nullopt;
  }

  /// 0 for points and lines.
  Result<std::size_t> triangles_in(const tinygltf::Primitive& primitive) const {
    const auto positions = primitive.attributes.find("POSITION");
    const int mode = primitive.mode;
    if (mode < TINYGLTF_MODE_POINTS || mode > TINYGLTF_MODE_TRIANGLE_FAN) {
      return problem(fmt::format("a primitive has the unknown mode {}", mode));
    }
    if (positions == primitive.attributes.end() || mode < TINYGLTF_MODE_TRIANGLES) return {0};
    const int index = primitive.indices != -1 ? primitive.indices : positions->second;
    const tinygltf::Accessor* corners = item_at(model_.accessors, index);
    if (corners == nullptr) return no_such("accessor", index);
    const bool is_list = mode == TINYGLTF_MODE_TRIANGLES;
    const std::size_t count = corners->count;
    const std::size_t triangles = is_list ? count / 3 : std::max<std::size_t>(count, 2) - 2;
    if (triangles > most_level_triangles) return too_many_triangles();
    if (is_list && count % 3 != 0) {
      return problem(fmt::format("accessor {} has {} corners: not 3 to a triangle", index, count));
    }
    return triangles;
  }

  /// Chooses what is shared, and counts the triangles before any is read.
  std::optional<Problem> plan() {
    std::uint64_t total = 0;
    for (std::size_t i = 0; i < uses_.size(); ++i) {
      Uses& uses = uses_[i];
      if (uses.copies.empty()) continue;
      std::uint64_t each = 0;
      for (const tinygltf::Primitive& primitive : model_.meshes[i].primitives) {
        const Result<std::size_t> count = triangles_in(primitive);
        if (!count.ok()) return count.problem();
        each += *count;
        if (each > most_level_triangles) return too_many_triangles();
      }
      if (each >= least_shared_triangles) {
        Uses shared;
        for (const Affine& place : uses.copies) {
          const auto shape = as_instance(place);
          shape ? shared.instances.push_back(*shape) : shared.copies.push_back(place);
        }
        if (shared.instances.size() > 1) uses = std::move(shared);
      }
      total += each * (uses.copies.size() + (uses.instances.empty() ? 0 : 1));
      if (total > most_level_triangles) return too_many_triangles();
    }
    return total == 0 ? std::optional(no_triangles()) : std::nullopt;
  }

  std::optional<Problem> add_primitive(LevelMesh& mesh,
                                       const tinygltf::Primitive& primitive) const {
    const std::size_t triangles = *triangles_in(primitive);
    if (triangles == 0) return std::nullopt;
    if (primitive.material != -1 && item_at(model_.materials, primitive.material) == nullptr) {
      return no_such("material", primitive.material);
    }
    using Use = GltfAccessor::Use;
    const int holder = primitive.attributes.find("POSITION")->second;
    const auto positions = GltfAccessor::open(model_, holder, Use::positions);
    if (!positions.ok()) return positions.problem();
    const bool indexed = primitive.indices != -1;
    const auto corners =
        indexed ? GltfAccessor::open(model_, primitive.indices, Use::indices) : positions;
    if (!corners.ok()) return corners.problem();

    // Many primitives may each use a little of one accessor. Then only that little is copied.
    const bool whole = positions->size() <= corners->size();
    const std::size_t base = mesh.vertices.size();
    std::vector<std::uint32_t> own(corners->size());
    for (std::size_t i = 0; i < own.size(); ++i) {
      own[i] = indexed ? corners->index(i) : static_cast<std::uint32_t>(i);
      if (own[i] < positions->size()) continue;
      return problem(fmt::format("accessor {} has the index {}, and there are {} vertices",
                                 primitive.indices, own[i], positions->size()));
    }
    for (std::size_t i = 0; i < (whole ? positions->size() : own.size()); ++i) {
      const std::size_t vertex = whole ? i : own[i];
      if (admit(mesh.vertices.emplace_back(positions->position(vertex)))) continue;
      return problem(
          fmt::format("vertex {} of accessor {} is not finite, or is beyond 2^30", vertex, holder));
    }

    const auto emit = [&](std::size_t a, std::size_t b, std::size_t c) {
      for (const std::size_t i : {a, b, c}) {
        mesh.indices.push_back(static_cast<std::uint32_t>(base + (whole ? own[i] : i)));
      }
    };
    for (std::size_t i = 0; i < triangles; ++i) {
      if (primitive.mode == TINYGLTF_MODE_TRIANGLES) emit(3 * i, 3 * i + 1, 3 * i + 2);
      if (primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP) emit(i, i + 1 + i % 2, i + 2 - i % 2);
      if (primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN) emit(i + 1, i + 2, 0);
    }
    if (!model_.materials.empty()) {
      mesh.surfaces.resize(mesh.indices.size() / 3,
                           static_cast<std::uint32_t>(primitive.material + 1));
    }
    return std::nullopt;
  }

  /// False if a vertex ends beyond `largest_size`.
  bool add_copy(const LevelMesh& mesh, const Affine& place) {
    const auto base = static_cast<std::uint32_t>(flat_.vertices.size());
    for (const Vec3<float>& given : mesh.vertices) {
      const auto vertex = place.vertex(aimstep::detail::scene_cast<double>(given));
      if (!vertex) return false;
      flat_.vertices.push_back(*vertex);
    }
    const std::size_t flip = place.mirrors() ? 1 : 0;  // so that its front stays its front
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
      for (const std::size_t k : {i, i + 1 + flip, i + 2 - flip}) {
        flat_.indices.push_back(base + mesh.indices[k]);
      }
    }
    flat_.surfaces.insert(flat_.surfaces.end(), mesh.surfaces.begin(), mesh.surfaces.end());
    return true;
  }

  std::optional<Problem> add_mesh(std::size_t index) {
    const Uses& uses = uses_[index];
    if (uses.copies.empty() && uses.instances.empty()) return std::nullopt;
    LevelMesh mesh;
    for (const tinygltf::Primitive& primitive : model_.meshes[index].primitives) {
      if (auto error = add_primitive(mesh, primitive)) return error;
    }
    for (const Affine& place : uses.copies) {
      if (!add_copy(mesh, place)) return problem(fmt::format("mesh {} is beyond 2^30 m", index));
    }
    if (uses.instances.empty()) return std::nullopt;
    const std::uint32_t kept = source_.keep(std::move(mesh));
    for (const LevelShape<double>& shape : uses.instances)
      instances_.emplace_back(shape).index = kept;
    return std::nullopt;
  }

  const tinygltf::Model& model_;
  std::vector<Uses> uses_;  ///< by mesh
  LevelMesh flat_;          ///< all that is not shared
  std::vector<LevelShape<double>> instances_;
  LevelSource source_;
};

}  // namespace aimstep::io::detail
