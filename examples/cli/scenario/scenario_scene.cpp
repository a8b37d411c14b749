#include "cli/scenario/scenario_scene.hpp"

#include <algorithm>

#include "aimstep/scene/level_scene.hpp"

namespace aimstep::tool {

template <class T>
ScenarioScene<T>::ScenarioScene(const Scenery<T>& scenery)
    : scenery_(scenery), shapes_(scenery.shapes), levels_(scenery.levels) {
  // The reader has checked that each fits, from the first tick to the last.
  for (const MovingBox& box : scenery.boxes) (void)boxes_.add(box.at<T>(0), {box.id});
}

template <class T>
void ScenarioScene<T>::set_time(Tick tick) {
  shapes_.set_time(tick);
  for (const MovingBox& box : scenery_.boxes) {
    const LevelShape<T> shape = box.at<T>(seconds_of<double>(tick.index + 1, tick.rate));
    boxes_.place(box.id, {shape.position, shape.rotation}, in_precision<T>(box.velocity),
                 {0, 0, real_cast<T>(-box.yaw_rate)});
  }
}

template <class T>
void ScenarioScene<T>::remove(EntityId id) {
  if (shapes_.remove(id) || boxes_.remove(id)) return;
  const auto is_it = [&](const PlacedLevel& placed) { return placed.id == id; };
  levels_.erase(std::remove_if(levels_.begin(), levels_.end(), is_it), levels_.end());
}

/// In order of id.
template <class T>
template <class Ask>
void ScenarioScene<T>::ask_each(const Ask& ask) const {
  using Part = LevelScene<T, most_scenario_shapes>;
  ask(shapes_);
  if (!boxes_.empty()) ask(Part(no_level_, boxes_));
  for (const PlacedLevel& placed : levels_) ask(Part(*placed.level));
}

template <class T>
SceneHit<T> ScenarioScene<T>::sweep(const Sweep<T>& query) const {
  SceneHit<T> first;
  ask_each([&](const auto& part) {
    if (first.started_inside) return;
    const SceneHit<T> hit = part.sweep(query);
    if (hit.hit && (!first.hit || hit.started_inside || hit.fraction < first.fraction)) first = hit;
  });
  return first;
}

template <class T>
void ScenarioScene<T>::overlap(const Overlap<T>& query,
                               const std::function<void(const Collider<T>&)>& visit) const {
  ask_each([&](const auto& part) { part.overlap(query, visit); });
}

template <class T>
Location<T> ScenarioScene<T>::locate(EntityId id) const {
  Location<T> location;
  ask_each([&](const auto& part) {
    if (!location.found) location = part.locate(id);
  });
  return location;
}

template class ScenarioScene<float>;
template class ScenarioScene<double>;

}  // namespace aimstep::tool
