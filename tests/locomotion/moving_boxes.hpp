// Boxes that move and turn over level ground, as a scene that reports their motion and as one that
// does not.
#pragma once

#include <algorithm>
#include <vector>

#include "aimstep/scene/level_scene.hpp"
#include "aimstep/scene/reference_scene.hpp"

namespace aimstep::test {

struct MovingBox {
  Vec3<double> center;
  Vec3<double> half_size;
  Vec3<double> velocity{};
  double yaw_rate = 0;
  double yaw = 0;
};

enum class Reports { motion, nothing, new_ids };

/// A box's id is its place in the list, from 1. The floor's top is at 0.
template <class T>
class MovingBoxes {
 public:
  explicit MovingBoxes(Reports what) : reports_(what) {}

  std::vector<MovingBox> boxes{{{0, 0, -1}, {60, 60, 1}}};

  EntityId add(const MovingBox& box) {
    boxes.push_back(box);
    return static_cast<EntityId>(boxes.size());
  }
  MovingBox& operator[](EntityId id) { return boxes.at(id - 1); }

  /// To the end of the next tick.
  void advance(double dt) {
    const auto cast = [](const Vec3<double>& v) { return detail::scene_cast<T>(v); };
    moving_ = {};
    if (reports_ != Reports::new_ids) silent_ = {};
    ids_.resize(boxes.size());
    for (EntityId id = 1; id <= boxes.size(); ++id) {
      MovingBox& box = (*this)[id];
      box.center += box.velocity * dt;
      box.yaw += box.yaw_rate * dt;
      if (reports_ == Reports::motion) {
        const Transform<T> pose{cast(box.center), yaw_rotation<T>(box.yaw)};
        (void)moving_.add(LevelShape<T>::box(pose.position, cast(box.half_size)), {id});
        moving_.place(id, pose, cast(box.velocity), {0, 0, -box.yaw_rate});
      } else {
        if (reports_ == Reports::new_ids) silent_.remove(ids_[id - 1]);
        ids_[id - 1] = silent_.add_box(cast(box.center), cast(box.half_size), box.yaw);
      }
    }
  }

  SceneHit<T> sweep(const Sweep<T>& query) const {
    return reports_ == Reports::motion ? told().sweep(query) : silent_.sweep(query);
  }
  template <class Visitor>
  void overlap(const Overlap<T>& query, Visitor&& visit) const {
    reports_ == Reports::motion ? told().overlap(query, visit) : silent_.overlap(query, visit);
  }
  Location<T> locate(EntityId id) const {
    return reports_ == Reports::motion ? told().locate(id) : silent_.locate(id);
  }

 private:
  LevelScene<T, 12> told() const { return {level_, moving_}; }

  Reports reports_;
  Level level_;
  MovingColliders<T, 12> moving_;
  ReferenceScene<T, 12> silent_;
  std::vector<EntityId> ids_;
};

}  // namespace aimstep::test
