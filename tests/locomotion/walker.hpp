// A character that only walks, for tests of the mover on any scene.
#pragma once

#include <algorithm>

#include "aimstep/locomotion/walk.hpp"
#include "support/catch.hpp"

namespace aimstep::test {

template <class T, class Scene>
struct Walker {
  explicit Walker(Scene& world, const Vec3<T>& feet = {}) : scene(world) { state.position = feet; }

  const WalkOutput<T>& tick() {
    out = step(state, config, input, 1.0 / rate, scene);
    airborne += out.grounded ? 0 : 1;
    landings += out.landed ? 1 : 0;
    highest = std::max<double>(highest, out.position.z);
    return out;
  }

  const WalkOutput<T>& run(double seconds) {
    for (auto i = std::lround(seconds * rate); i > 0; --i) tick();
    return out;
  }

  const WalkOutput<T>& go(const Vec3<T>& direction, double seconds) {
    input.direction = direction;
    input.magnitude = 1;
    return run(seconds);
  }

  void jump() {
    input.jump = true;
    tick();
    input.jump = false;
  }

  /// Whether the capsule is more than `allowed` deep in something.
  bool is_inside(double allowed) const {
    const Vec3<T> center = state.position + Vec3<T>{0, 0, input.half_height};
    return scene.sweep({center, center, {}, input.radius - allowed, input.half_height - allowed})
        .started_inside;
  }

  Scene& scene;
  WalkConfig<T> config;
  WalkState<T> state;
  WalkInput<T> input;
  WalkOutput<T> out;
  int rate = 60;
  int airborne = 0;  ///< ticks
  int landings = 0;
  double highest = -infinity;
};

}  // namespace aimstep::test
