// Where a soldier can stand and walk, by asking the scene.
#pragma once

#include <optional>

#include "aimstep/core/random.hpp"
#include "range/game/site.hpp"

namespace aimstep::range {

/// The ground within a step of `feet`, if it is gentle and a soldier has room to stand on it.
std::optional<Point> footing_at(const Scene& scene, const Point& feet);

/// Where a straight walk in a random direction ends: after `reach`, or before a wall or a drop.
Point wander(const Scene& scene, const Point& from, Number reach, Random& random);

}  // namespace aimstep::range
