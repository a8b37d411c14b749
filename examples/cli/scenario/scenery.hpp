// What a scenario's character is among. Ids rise through its parts, in the order of the members.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "aimstep/scene/reference_scene.hpp"
#include "cli/scenario/level_file.hpp"
#include "cli/scenario/precision.hpp"

namespace aimstep::tool {

inline constexpr std::size_t most_scenario_shapes = 256;
inline constexpr std::size_t most_scenario_meshes = 64;

/// It keeps its velocity and its rate of turn.
struct MovingBox {
  EntityId id = no_entity;
  Vec3<double> center;  ///< at time 0
  Vec3<double> half_size;
  Real<double> yaw = 0;  ///< likewise
  Vec3<double> velocity;
  Real<double> yaw_rate = 0;  ///< rad/s, to the right

  template <class T>
  LevelShape<T> at(Real<double> seconds) const {
    const Quat<double> turn = yaw_rotation(yaw + yaw_rate * seconds);
    return LevelShape<T>::box(in_precision<T>(center + velocity * seconds),
                              in_precision<T>(half_size),
                              {in_precision<T>(turn.vector()), real_cast<T>(turn.w)});
  }
};

struct PlacedLevel {
  EntityId id = no_entity;  ///< of its first collider; the others' follow
  std::shared_ptr<const Level> level;
  LevelExtent extent;
};

template <class T>
struct Scenery {
  ReferenceScene<T, most_scenario_shapes> shapes;
  std::vector<MovingBox> boxes;
  std::vector<PlacedLevel> levels;
  std::map<EntityId, std::string> names{{no_entity, ""}};  ///< each up to the next id

  /// Such as `target[0]`.
  const std::string& name_of(EntityId id) const { return std::prev(names.upper_bound(id))->second; }
};

}  // namespace aimstep::tool
