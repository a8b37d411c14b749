// The scene's keys. Use it through scenario.hpp.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "cli/scenario/folder.hpp"
#include "cli/scenario/read_mesh.hpp"
#include "cli/scenario/scenario.hpp"

namespace aimstep::tool {

inline constexpr double default_target_radius = 0.5;

/// Such a target is one of a match's bodies, and no part of the scenery.
inline bool has_health(const Setting& target) {
  return has_any(target, std::array{"entity", "health"});
}

/// Of a player or a target: its `name`, or else its place in the file, such as `target[0]`.
inline std::string read_name(const Setting& keys, const std::vector<NamedAim>& taken) {
  constexpr std::size_t longest = 64;
  const Setting* given = keys.find("name");
  const Setting& place = given != nullptr ? *given : keys;
  const std::string& name = given != nullptr ? text_of(*given) : keys.key;
  if (name.empty() || name.size() > longest) {
    refuse(place, fmt::format("must have from 1 to {} bytes", longest));
  }
  if (io::trimmed(io::printable(name)) != name) {
    refuse(place, "must have no control character, and no space at either end");
  }
  const auto has_it = [&](const NamedAim& other) { return other.name == name; };
  if (std::any_of(taken.begin(), taken.end(), has_it)) {
    refuse(place, io::in_quotes(name) + " is also the name of another player or target");
  }
  return name;
}

template <class T>
class SceneReader {
 public:
  explicit SceneReader(Scenario<T>& scenario)
      : scenario_(scenario), scenery_(scenario.scenery), scene_(scenario.scenery.shapes) {}

  void read(const Setting& root, const ScenarioFolder& folder) {
    if (value_or(root, "ground", true)) {
      scenery_.names[scene_.add_plane({}, Vec3<T>::up())] = "ground";
    }
    read_all(root, "plane", &SceneReader::add_plane);
    read_all(root, "box", &SceneReader::add_box);
    read_all(root, "ramp", &SceneReader::add_ramp);
    read_all(root, "target", &SceneReader::add_target);
    read_all(root, "interactable", &SceneReader::add_interactable);
    for (const Setting& mesh : items_under(root, "mesh", most_scenario_meshes)) {
      allow(mesh, {"file", "up", "scale", "position", "yaw_deg", "layer", "until_s"});
      note(mesh, add_mesh(mesh, folder.file(&need(mesh, "file"))));
    }
    std::sort(scenario_.removals.begin(), scenario_.removals.end(),
              [](Removal a, Removal b) { return a.tick < b.tick; });
  }

 private:
  void read_all(const Setting& root, const char* kind,
                EntityId (SceneReader::*add)(const Setting&)) {
    for (const Setting& shape : items_under(root, kind, most_scenario_shapes)) {
      if (scene_.shapes().size() + scenery_.boxes.size() == most_scenario_shapes) {
        refuse(shape, fmt::format("a scene may have at most {} shapes", most_scenario_shapes));
      }
      const EntityId id = (this->*add)(shape);
      if (id == no_entity) refuse(shape, "the scene cannot hold this shape");
      note(shape, id);
    }
  }

  void note(const Setting& shape, EntityId id) {
    scenery_.names.emplace(id, shape.key);
    if (const Setting* until = shape.find("until_s")) {
      scenario_.removals.push_back(
          {scenario_.tick_at(or_throw(until->as_number(at_least(0)))), id});
    }
  }

  static Vec3<T> vector(const Setting& shape, const char* name) {
    return value_of<Vec3<T>>(shape, name);
  }

  static Vec3<T> half_size(const Setting& shape) {
    const Vec3<T> size = vector(shape, "half_size");
    if (size.x > 0 && size.y > 0 && size.z > 0) return size;
    refuse(need(shape, "half_size"), "each part must be above 0");
  }

  static double yaw_deg(const Setting& shape) {
    return number_or(shape, "yaw_deg", 0, between(-360, 360));
  }

  static Real<T> yaw(const Setting& shape) { return radians(Real<T>(yaw_deg(shape))); }

  EntityId add_plane(const Setting& shape) {
    allow(shape, {"point", "normal", "until_s"});
    const Vec3<T> normal = vector(shape, "normal");
    if (length(normal) <= negligible_length) refuse(need(shape, "normal"), "must not be zero");
    return scene_.add_plane(vector(shape, "point"), normal);
  }

  EntityId add_box(const Setting& shape) {
    allow(shape, {"center", "half_size", "yaw_deg", "velocity", "yaw_rate_deg", "until_s"});
    const Vec3<T> size = half_size(shape);
    const Vec3<double> velocity = value_or(shape, "velocity", Vec3<double>{});
    const Real<double> rate = number_or(shape, "yaw_rate_deg", 0, between(-36000, 36000));
    if (length(velocity) == 0 && rate == 0) {
      return scene_.add_box(vector(shape, "center"), size, yaw(shape));
    }
    const MovingBox box{next_id_++,
                        value_of<Vec3<double>>(shape, "center"),
                        in_precision<double>(size),
                        radians(Real<double>(yaw_deg(shape))),
                        velocity,
                        radians(rate)};
    LevelShape<T> last = box.at<T>(seconds_of<double>(scenario_.ticks, scenario_.config.tick_rate));
    if (!admit(last)) refuse(shape, "its velocity takes it beyond 2^30 m");
    scenery_.boxes.push_back(box);
    return box.id;
  }

  EntityId add_mesh(const Setting& mesh, const std::string& path) {
    const PlacedLevel placed = read_mesh(mesh, path, next_id_, scenario_.files);
    next_id_ += static_cast<EntityId>(placed.level->collider_count());
    triangles_ += placed.level->triangle_count();
    if (triangles_ > most_level_triangles) {
      refuse(mesh, fmt::format("a scene may have at most {} triangles", most_level_triangles));
    }
    scenery_.levels.push_back(placed);
    return placed.id;
  }

  EntityId add_ramp(const Setting& shape) {
    allow(shape, {"center", "half_size", "yaw_deg", "until_s"});
    const Vec3<T> size = half_size(shape);
    return scene_.add_ramp(vector(shape, "center"), size, yaw(shape));
  }

  EntityId add_target(const Setting& shape) {
    allow(shape, {"position", "radius", "velocity", "until_s", "name", "entity", "health", "zone",
                  "armour_rating", "team", "invulnerable"});
    const EntityId id = has_health(shape) ? next_body(shape) : add_ball(shape);
    scenario_.targets.push_back({read_name(shape, scenario_.targets), id});
    scenery_.names.emplace(id, scenario_.targets.back().name);
    return id;
  }

  EntityId next_body(const Setting& shape) {
    if (bodies_ == ToolMatchSize::targets) {
      refuse(shape, fmt::format("at most {} targets may have health", bodies_));
    }
    return target_id(bodies_++);
  }

  EntityId add_ball(const Setting& shape) {
    for (const char* key : {"zone", "armour_rating", "team", "invulnerable"}) {
      if (const Setting* given = shape.find(key)) {
        refuse(*given, "needs a target that can be hurt: give it an entity, or health");
      }
    }
    return scene_.add_sphere(vector(shape, "position"),
                             number_or(shape, "radius", default_target_radius, above(0)),
                             value_or(shape, "velocity", Vec3<T>{}));
  }

  EntityId add_interactable(const Setting& shape) {
    allow(shape, {"position", "radius", "steps", "repeatable", "keeps_progress", "result_duration",
                  "until_s"});
    Interactables<T>& all = scenario_.start.shared.interactables;
    if (all.items.full()) {
      refuse(shape, fmt::format("a scene may have at most {} interactables", all.items.size()));
    }
    Interactable<T> item;
    assign_fields(item, shape);
    item.id = scene_.add_sphere(vector(shape, "position"),
                                number_or(shape, "radius", 0.2, above(0)), {}, layer::interactable);
    refuse_if(shape, all.add(item));
    return item.id;
  }

  Scenario<T>& scenario_;
  Scenery<T>& scenery_;
  ReferenceScene<T, most_scenario_shapes>& scene_;
  EntityId next_id_ = most_scenario_shapes + 1;  ///< past any of `scene_`
  std::size_t triangles_ = 0;
  std::size_t bodies_ = 0;
};

}  // namespace aimstep::tool
