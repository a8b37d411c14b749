// Where to stand in any level, and what to do there, from a seed.
#pragma once

#include <stdexcept>

#include "aimstep/character/input.hpp"
#include "aimstep/core/random.hpp"
#include "aimstep/scene/level_scene.hpp"

namespace aimstep::test {

class LevelArea {
 public:
  explicit LevelArea(const Level& level)
      : scene_(level), bounds_(content_of(level).tree.bounds()) {}

  bool is_below(const Vec3<>& point) const { return point.z < bounds_.low[2] - 5; }

  /// In the level's bounds, or up to 3 m over them.
  Vec3<> any_point(Random& random) const {
    const auto along = [&](std::size_t axis, Real<float> more) {
      return bounds_.low[axis] + (bounds_.high[axis] + more - bounds_.low[axis]) * draw(random);
    };
    return {along(0, 0), along(1, 0), along(2, 3)};
  }

  /// Feet on any floor that is under 25 degrees, where the default capsule is clear.
  Vec3<> standing_place(Random& random) const {
    for (int attempt = 0; attempt < 100'000; ++attempt) {
      const Vec3<> from = any_point(random);
      const SceneHit<> hit = scene_.sweep({from, from - Vec3<>{0, 0, 5}, {}, 0.43, 0.91});
      if (!hit.hit || hit.started_inside || hit.normal.z < 0.91) continue;
      return from - Vec3<>{0, 0, 5 * hit.fraction + 0.9};
    }
    throw std::runtime_error("the level has nowhere to stand");
  }

 private:
  LevelScene<> scene_;
  detail::Bounds bounds_;
};

/// Mostly keeps going, so that it gets to walls and slides along them. Now and then it does the
/// rest.
inline void wander(CharacterInput<>& input, Random& random) {
  const auto sometimes = [&](double chance) { return draw(random) < chance; };
  const auto any = [&](double size) { return (2 * draw(random) - 1) * size; };
  if (sometimes(0.04)) input.look = sometimes(0.5) ? Vec2<>{} : Vec2<>{any(0.06), any(0.01)};
  if (sometimes(0.02)) input.move = sometimes(0.6) ? Vec2<>{0, 1} : Vec2<>{any(1), any(1)};
  input.aim ^= sometimes(input.aim ? 0.03 : 0.01);
  input.fire ^= sometimes(input.fire ? 0.05 : 0.01);
  input.sprint ^= sometimes(0.02);
  input.jump = sometimes(0.005);
  input.dive = sometimes(0.002);
  input.stance = sometimes(0.02) ? StanceRequest::stand : StanceRequest::none;
  if (sometimes(0.004))
    input.stance = sometimes(0.6) ? StanceRequest::crouch : StanceRequest::prone;
  input.impulse = sometimes(0.001) ? Vec3<>{any(25), any(25), any(10)} : Vec3<>{};
}

}  // namespace aimstep::test
