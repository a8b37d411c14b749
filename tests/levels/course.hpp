// A walled yard, 20 m square, that is crowded with what a body or a camera can catch on.
#pragma once

#include "aimstep/scene/moving_colliders.hpp"
#include "support/generated_level.hpp"

namespace aimstep::test {

/// One mesh, so every block is hollow.
inline LevelSource course_level() {
  LevelMesh mesh;
  const auto block = [&](const Vec3<>& base, const Vec3<>& size, double yaw = 0, double pitch = 0) {
    add_block(mesh, {base + Vec3<>{0, 0, size.z / 2}, yaw_pitch_rotation(Real<float>(yaw), pitch)},
              size / 2);
  };
  block({0, 0, -1}, {22, 22, 1});
  for (const int side : {-1, 1}) {
    block({10 * side, 0, 0}, {0.3, 20, 4});
    block({0, 10 * side, 0}, {20, 0.3, 4});
    block({-7 + 0.6 * side, 6, 0}, {0.2, 4, 1});      // a tunnel 1 m wide and high
    block({1.75 * side, 7, 0}, {2.5, 0.2, 2.6});      // a doorway 1 m wide, 2 m high, with a sill
    block({7.5 + 0.6 * side, -1, 0}, {0.2, 3, 2.5});  // a corridor 1 m wide
    block({-2 + side, -2.5, 0}, {0.06, 0.06, 3});     // poles
  }
  block({-7, 6, 1}, {1.4, 4, 0.2});
  block({0, 7, 0}, {1, 0.2, 0.05});
  block({0, 7, 2.05}, {1, 0.2, 0.55});
  block({-7, 0, 0.6}, {3, 2.5, 0.2});  // gaps to crawl under and to crouch under
  block({7, 6.5, 1.25}, {3, 2.5, 0.2});
  block({0, 3, 0}, {2, 0.3, 1});  // cover, thin and thick
  block({3.5, 3, 0}, {1.5, 1.5, 1.3}, 0.5);
  block({3, -1, 0}, {0.05, 2, 2.5}, 0.3);
  for (int step = 1; step <= 6; ++step) {  // two flights of stairs and a ramp, up to one deck
    block({-8.5, -3.6 - 0.3 * step, 0}, {2, 0.3, 0.18 * step});
    block({-2.5 - 0.5 * step, -7.5, 0}, {0.5, 2, 0.2 * step});
  }
  block({-7.8, -7.7, 0}, {4.1, 4.3, 1.2});
  block({-6.6, -4.2, 0.4}, {1.6, 3.2, 0.2}, 0, -0.4);
  return level_of(mesh);
}

/// A deck that turns and slides, and a lift, where they are at the end of a tick.
inline void place_platforms(MovingColliders<>& moving, Tick tick) {
  const auto pose_at = [&](EntityId id, std::int64_t index) -> Transform<> {
    const Real<float> time = seconds_of<float>(index, tick.rate);
    if (id == 100) return {{2 + sin(time / 2), -6.5, 0.1}, yaw_rotation(time * 0.6)};
    return {{7.5, -7, 1 - cos(time)}, {}};
  };
  for (const EntityId id : {100U, 101U}) {
    const Transform<> before = pose_at(id, tick.index);
    const Vec3<> half_size = id == 100 ? Vec3<>{1.6, 1.6, 0.1} : Vec3<>{1.2, 1.2, 0.1};
    if (moving.find(id) == nullptr) (void)moving.add(LevelShape<>::box({}, half_size), {id});
    moving.place(id, before);
    moving.move(id, pose_at(id, tick.index + 1), seconds_of<float>(1, tick.rate));
  }
}

}  // namespace aimstep::test
