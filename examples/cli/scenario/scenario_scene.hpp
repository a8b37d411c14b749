// The scenery as it is at one tick: its shapes, moving boxes and levels, asked as one scene.
#pragma once

#include <functional>
#include <vector>

#include "aimstep/scene/moving_colliders.hpp"
#include "cli/scenario/scenery.hpp"

namespace aimstep::tool {

/// T is float or double. The scenery must outlive it.
template <class T>
class ScenarioScene {
 public:
  using Boxes = MovingColliders<T, most_scenario_shapes>;

  explicit ScenarioScene(const Scenery<T>& scenery);

  /// Targets go where they are at the start of the tick, and boxes where they are at its end.
  void set_time(Tick tick);
  void remove(EntityId id);

  /// A start inside comes first, then the nearest hit, then the lowest id.
  SceneHit<T> sweep(const Sweep<T>& query) const;
  void overlap(const Overlap<T>& query, const std::function<void(const Collider<T>&)>& visit) const;
  Location<T> locate(EntityId id) const;

  const ReferenceScene<T, most_scenario_shapes>& shapes() const { return shapes_; }
  const Boxes& boxes() const { return boxes_; }

 private:
  template <class Ask>
  void ask_each(const Ask& ask) const;

  const Scenery<T>& scenery_;
  ReferenceScene<T, most_scenario_shapes> shapes_;
  Boxes boxes_;
  std::vector<PlacedLevel> levels_;
  Level no_level_;
};

}  // namespace aimstep::tool
