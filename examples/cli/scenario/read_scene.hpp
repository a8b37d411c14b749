// The scene's keys. Use it through scenario.hpp.
#pragma once

#include <algorithm>

#include "cli/scenario/keys.hpp"
#include "cli/scenario/scenario.hpp"

namespace aimstep::tool {

template <class T>
class SceneReader {
 public:
  explicit SceneReader(Scenario<T>& scenario) : scenario_(scenario), scene_(scenario.scene) {}

  void read(const Setting& root) {
    if (value_or(root, "ground", true)) {
      scene_.add_plane({}, Vec3<T>::up());
      scenario_.entity_names.emplace_back("ground");
    }
    read_all(root, "plane", &SceneReader::add_plane);
    read_all(root, "box", &SceneReader::add_box);
    read_all(root, "ramp", &SceneReader::add_ramp);
    read_all(root, "target", &SceneReader::add_target);
    read_all(root, "interactable", &SceneReader::add_interactable);
    std::sort(scenario_.removals.begin(), scenario_.removals.end(),
              [](Removal a, Removal b) { return a.tick < b.tick; });
  }

 private:
  void read_all(const Setting& root, const char* kind,
                EntityId (SceneReader::*add)(const Setting&)) {
    for (const Setting& shape : items_under(root, kind, most_scenario_shapes)) {
      if (scene_.shapes().full()) {
        refuse(shape, fmt::format("a scene may have at most {} shapes", most_scenario_shapes));
      }
      const EntityId id = (this->*add)(shape);
      if (id == no_entity) refuse(shape, "the scene cannot hold this shape");
      scenario_.entity_names.push_back(shape.key);
      if (const Setting* until = shape.find("until_s")) {
        scenario_.removals.push_back(
            {scenario_.tick_at(or_throw(until->as_number(at_least(0)))), id});
      }
    }
  }

  static Vec3<T> vector(const Setting& shape, const char* name) {
    return value_of<Vec3<T>>(shape, name);
  }

  static Vec3<T> half_size(const Setting& shape) {
    allow(shape, {"center", "half_size", "yaw_deg", "until_s"});
    const Vec3<T> size = vector(shape, "half_size");
    if (size.x > 0 && size.y > 0 && size.z > 0) return size;
    refuse(need(shape, "half_size"), "each part must be above 0");
  }

  static Real<T> yaw(const Setting& shape) {
    return radians(Real<T>(number_or(shape, "yaw_deg", 0, between(-360, 360))));
  }

  EntityId add_plane(const Setting& shape) {
    allow(shape, {"point", "normal", "until_s"});
    const Vec3<T> normal = vector(shape, "normal");
    if (length(normal) <= negligible_length) refuse(need(shape, "normal"), "must not be zero");
    return scene_.add_plane(vector(shape, "point"), normal);
  }

  EntityId add_box(const Setting& shape) {
    const Vec3<T> size = half_size(shape);
    return scene_.add_box(vector(shape, "center"), size, yaw(shape));
  }

  EntityId add_ramp(const Setting& shape) {
    const Vec3<T> size = half_size(shape);
    return scene_.add_ramp(vector(shape, "center"), size, yaw(shape));
  }

  EntityId add_target(const Setting& shape) {
    allow(shape, {"position", "radius", "velocity", "until_s"});
    return scene_.add_sphere(vector(shape, "position"), number_or(shape, "radius", 0.5, above(0)),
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
  ScenarioScene<T>& scene_;
};

}  // namespace aimstep::tool
