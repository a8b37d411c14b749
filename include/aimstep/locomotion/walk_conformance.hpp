// The conformance suite's walks, which need the mover and so are not in scene/.
#pragma once

#include "aimstep/locomotion/capsule_mover.hpp"
#include "aimstep/scene/conformance_seams.hpp"

namespace aimstep {

/// Walks `move_capsule` over the seams of a scene that holds `seam_conformance_level`. Each step
/// must go its whole way, and end on level ground.
template <class T = float, class Scene>
ConformanceReport run_walk_conformance(Scene& scene, const ConformanceClaims& claims = {},
                                       const ConformanceTolerance<T>& tolerance = {}) {
  detail::ConformanceChecks<T, Scene> suite(scene, claims, tolerance);
  // `push` is the part of each step that goes into a wall.
  const auto walk = [&](const char* name, const Vec3<T>& from, const Vec3<T>& stride,
                        const Vec3<T>& push = {}) {
    suite.run(name, [&] {
      MoveRequest<T> request{from, stride + push - Vec3<T>{0, 0, 0.003}};
      request.on_ground = true;
      for (int i = 1; i <= 60; ++i) {
        const MoveResult<T> moved = move_capsule(request, scene);
        const Text problem = suite.first_of(
            {moved.faults ? "a fault" : "", moved.stuck ? "stuck" : "",
             moved.below ? "" : "left the ground",
             moved.sides && dot(push, push) == 0 ? "met a wall" : "",
             suite.differs("feet", moved.position, from + stride * i, tolerance.distance),
             suite.differs("normal", moved.ground_normal, Vec3<T>::up(), tolerance.normal)});
        if (!problem.empty()) return Text("step ") << i << ": " << problem.view();
        request.position = moved.position;
      }
      return Text();
    });
  };
  const Vec3<T> onward{0.05, 0.01, 0};
  walk("walk: from box to box", {0.5, -0.3, 0}, onward);
  suite.needs(claims.meshes);
  walk("walk: from a box to a mesh", {4.5, -0.3, 0}, onward);
  walk("walk: from a mesh to a box", {7.5, 0.3, 0}, -onward);
  walk("walk: from mesh to mesh", {8.5, -0.3, 0}, onward);
  walk("walk: along an edge, and over corners", {6.5, 0, 0}, {0.05, 0, 0});
  walk("walk: along the seam of two meshes", {10, -1.5, 0}, {0, 0.04, 0});
  walk("walk: pressed against a wall", {8.5, 1.5795, 0}, {0.05, 0, 0}, {0, 0.03, 0});
  suite.needs(claims.height_fields);
  walk("walk: over a height field", {14.5, -0.3, 0}, onward);
  suite.needs(claims.meshes && claims.height_fields);
  walk("walk: from a mesh to a height field", {12.5, -0.3, 0}, onward);
  return suite.report();
}

}  // namespace aimstep
