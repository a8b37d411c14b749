#include "cli/scenario/read_mesh.hpp"

#include <map>
#include <memory>
#include <optional>
#include <utility>

#include "cli/scenario/keys.hpp"

namespace aimstep::tool {

PlacedLevel read_mesh(const Setting& mesh, const std::string& path, EntityId id,
                      std::vector<std::string>& files) {
  io::LevelImport how;
  assign_fields(how, mesh);
  refuse_if(mesh, validate(how));
  const Transform<double> place{
      value_or(mesh, "position", Vec3<double>{}),
      yaw_rotation(radians(Real<double>(number_or(mesh, "yaw_deg", 0, between(-360, 360)))))};
  std::optional<std::uint32_t> layers;
  if (const Setting* name = mesh.find("layer")) {
    const bool is_target = or_throw(name->as_choice("layer", {"environment", "target"})) == 1;
    layers = is_target ? layer::target : layer::environment;
  }

  const Setting& file = need(mesh, "file");
  LevelSource source = or_refuse(read_level_file(path, how, files), file);
  std::map<EntityId, EntityId> roots;  // the first collider that has each stands for it
  EntityId next = id;
  for (auto& [shape, label] : source.colliders) {
    shape.position = place * shape.position;
    shape.rotation = place.rotation * shape.rotation;
    label.id = next++;
    label.root = roots.emplace(label.root, label.id).first->second;
    label.layers = layers.value_or(label.layers);
  }
  const LevelExtent extent = extent_of(source);
  return {id, std::make_shared<Level>(or_refuse(level_of(std::move(source), path), file)), extent};
}

}  // namespace aimstep::tool
