// What the tests of every scene need to run the conformance suites.
#pragma once

#include <algorithm>

#include "aimstep/locomotion/walk_conformance.hpp"
#include "aimstep/scene/conformance.hpp"
#include "support/catch.hpp"

namespace aimstep::test {

inline void check_passed(const ConformanceReport& report, int skipped = 0) {
  for (const ConformanceFailure& failure : report.failures) {
    FAIL_CHECK(failure.name << ": " << failure.reason.c_str());
  }
  CHECK(report.cases > 0);
  CHECK(report.skipped == skipped);
}

/// The boxes and spheres of `conformance_scene`.
inline LevelSource basic_conformance_level() {
  const auto scene = conformance_scene<double>();
  LevelSource level;
  for (const SceneShape<double>& shape : scene.shapes()) {
    const auto kind = shape.kind == ShapeKind::box ? LevelShapeKind::box : LevelShapeKind::sphere;
    level.add(
        LevelShape<double>{kind, shape.center, look_rotation(shape.direction), shape.half_size},
        {shape.id, shape.layers, shape.root});
  }
  return level;
}

inline LevelSource in_order(LevelSource level, bool reversed) {
  if (reversed) std::reverse(level.colliders.begin(), level.colliders.end());
  return level;
}

}  // namespace aimstep::test
