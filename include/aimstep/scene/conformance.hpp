// Tests a scene adapter, with no test framework. Build the shapes of `conformance_scene` in your
// engine, under the same ids, roots and layers, and give your adapter to `run_conformance`.
// The suites for meshes, seams and moving bodies, which this includes, work alike.
#pragma once

#include <cstdint>

#include "aimstep/scene/conformance_meshes.hpp"
#include "aimstep/scene/conformance_moving.hpp"
#include "aimstep/scene/conformance_seams.hpp"
#include "aimstep/scene/reference_scene.hpp"

namespace aimstep {

namespace detail {

/// In the order in which `conformance_scene` adds them.
struct ConformanceIds {
  static constexpr EntityId ground = 1, wall = 2, back_wall = 3, ball = 4;
  static constexpr EntityId handle = 5, hinge = 6, crate = 7;  // the first two are parts of `door`
  static constexpr EntityId narrow_twin = 8, wide_twin = 10;   // each shares a face with the next
  static constexpr EntityId turned = 12, ceiling = 13, pane = 14, speck = 15;
  static constexpr EntityId door = 100;
  static constexpr std::uint32_t game_layer = 1U << 20U;
};

}  // namespace detail

/// The world that the suite asks about: boxes and spheres only, none of them moving.
template <class T = float>
ReferenceScene<T, 16> conformance_scene() {
  using Ids = detail::ConformanceIds;
  ReferenceScene<T, 16> scene;
  scene.add_box({0, 0, -0.5}, {40, 40, 0.5});
  scene.add_box({0, 5.5, 2}, {2, 0.5, 2});
  scene.add_box({0, 10.5, 2}, {2, 0.5, 2});
  scene.add_sphere({0, 3, 3}, 0.5);
  scene.add_sphere({10, 3, 1}, 0.5, {}, layer::interactable, Ids::door);
  scene.add_sphere({10, 5, 1}, 0.5, {}, layer::interactable, Ids::door);
  scene.add_sphere({10, 7, 1}, 0.5, {}, layer::interactable | Ids::game_layer);
  scene.add_box({-10, 5.5, 2}, {1, 0.5, 1});
  scene.add_box({-10, 6, 2}, {2, 1, 1});
  scene.add_box({-20, 6, 2}, {2, 1, 1});
  scene.add_box({-20, 5.5, 2}, {1, 0.5, 1});
  scene.add_box({20, 5, 2}, {2, 0.4, 1}, atan2(Real<T>(3), 4));
  scene.add_box({0, -10, 3.5}, {2, 2, 0.5});
  scene.add_box({30, 7.01, 2}, {2, 0.01, 2});
  scene.add_sphere({0, 990, 50}, 0.1);
  return scene;
}

namespace detail {

template <class T, class Scene>
class ConformanceRun : ConformanceIds, ConformanceChecks<T, Scene> {
  using Checks = ConformanceChecks<T, Scene>;
  using Checks::cannot_locate, Checks::finds, Checks::hits, Checks::inside, Checks::locates,
      Checks::misses;

 public:
  ConformanceRun(Scene& scene, const ConformanceTolerance<T>& tolerance)
      : Checks(scene, no_optional_answers(), tolerance) {
    const auto world = conformance_scene<T>();
    for (const SceneShape<T>& shape : world.shapes()) {
      this->know({shape.id, shape.layers, shape.root}, shape.center);
    }
  }

  ConformanceReport all() {
    rays();
    shapes();
    starts();
    filters();
    ties();
    overlaps();
    locations();
    return this->report();
  }

 private:
  using Vector = Vec3<T>;
  using Expected = ExpectedContact<T>;

  static ConformanceClaims no_optional_answers() {
    ConformanceClaims claims;
    claims.surfaces = claims.velocity = claims.spin = false;
    return claims;
  }

  static constexpr QueryFilter anything{~0U};

  void rays() {
    hits("ray: hits a face", {{0, 0, 1}, {0, 8, 1}}, {wall, 5, {0, -1, 0}, {0, 5, 1}});
    hits("ray: takes the nearer of two", {{0, 15, 1}, {0, 0, 1}},
         {back_wall, 4, {0, 1, 0}, {0, 11, 1}});
    hits("ray: hits a 2 cm wall", {{30, 0, 2}, {30, 15, 2}}, {pane, 7, {0, -1, 0}, {30, 7, 2}});
    hits("ray: hits a small sphere 990 m away", {{0, 0, 50}, {0, 1000, 50}, anything},
         {speck, 989.9, {0, -1, 0}, {0, 989.9, 50}});
    misses("ray: stops at its end", {{0, 0, 1}, {0, 4.98, 1}});
    misses("ray: passes an edge", {{2.02, 0, 1}, {2.02, 15, 1}});
    hits("normal: of a slanting hit is the face's", {{0, -6, 4}, {0, 0, -4}},
         {ground, 5, {0, 0, 1}, {0, -3, 0}});
    hits("normal: of a sphere is its radius", {{0.3, 0, 3}, {0.3, 4, 3}, anything},
         {ball, 2.6, {0.6, -0.8, 0}, {0.3, 2.6, 3}});
    hits("normal: of a yawed box is in the world", {{20, 0, 2}, {20, 8, 2}},
         {turned, 4.5, {-0.6, -0.8, 0}, {20, 4.5, 2}});
  }

  void shapes() {
    hits("sphere: stops a radius short", {{0, 0, 1}, {0, 8, 1}, {}, 0.5},
         {wall, 4.5, {0, -1, 0}, {0, 5, 1}});
    hits("sphere: is round", {{0, 0, 3.6}, {0, 4, 3.6}, anything, 0.5},
         {ball, 2.2, {0, -0.8, 0.6}, {0, 2.6, 3.3}});
    hits("sphere: a lesser half-height changes nothing", {{0, 0, 2}, {0, 0, -2}, {}, 0.5, 0.2},
         {ground, 1.5, {0, 0, 1}, {0, 0, 0}});
    hits("capsule: lands on its lower tip", {{0, 0, 2}, {0, 0, -2}, {}, 0.4, 0.9},
         {ground, 1.1, {0, 0, 1}, {0, 0, 0}});
    hits("capsule: meets a ceiling with its upper tip", {{0, -10, 1}, {0, -10, 5}, {}, 0.4, 0.9},
         {ceiling, 1.1, {0, 0, -1}, {0, -10, 3}});
    hits("capsule: is upright", {{0, 0, 2.6}, {0, 4, 2.6}, anything, 0.4, 0.9},
         {ball, 2.1, {0, -1, 0}, {0, 2.5, 3}});
    misses("capsule: moves along the ground", {{0, 0, 0.91}, {3, -3, 0.91}, {}, 0.4, 0.9});
  }

  void starts() {
    const Vector in_wall{0, 5.1, 2};
    const Vector by_wall{0, 4.7, 2};
    inside("inside: a ray going in", {in_wall, {0, 15, 2}}, {wall, 0.1, {0, -1, 0}});
    inside("inside: a ray going out", {in_wall, {0, 0, 2}}, {wall, 0.1, {0, -1, 0}});
    inside("inside: a sphere going out", {by_wall, {0, 0, 2}, {}, 0.5}, {wall, 0.2, {0, -1, 0}});
    inside("inside: a sunken capsule", {{0, 0, 0.6}, {1, 0, 0.6}, {}, 0.4, 0.9},
           {ground, 0.3, {0, 0, 1}});
    inside("zero length: a point inside", {in_wall, in_wall}, {wall, 0.1, {0, -1, 0}});
    inside("zero length: a capsule inside", {by_wall, by_wall, {}, 0.4, 0.9},
           {wall, 0.1, {0, -1, 0}});
    misses("zero length: a point in the open", {by_wall, by_wall});
    misses("zero length: a capsule in the open", {by_wall, by_wall, {}, 0.28, 0.9});
  }

  void filters() {
    const auto past_ball = [](QueryFilter filter) {
      return Sweep<T>{{0, 0, 3}, {0, 15, 3}, filter};
    };
    const auto past_door = [](QueryFilter filter) {
      return Sweep<T>{{10, 0, 1}, {10, 9, 1}, filter};
    };
    const Vector facing{0, -1, 0};
    const Expected at_crate{crate, 6.5, facing, {10, 6.5, 1}};
    const Expected at_back_wall{back_wall, 10, facing, {0, 10, 3}};
    hits("layers: others are passed through", past_ball({}), {wall, 5, facing, {0, 5, 3}});
    hits("layers: any one of them counts", past_ball({layer::shootable}),
         {ball, 2.5, facing, {0, 2.5, 3}});
    hits("layers: a game's own bit counts", past_door({game_layer}), at_crate);
    misses("layers: none sees nothing", past_ball({0}));
    hits("skip: by id", past_ball({layer::environment, wall}), at_back_wall);
    hits("skip: by root", past_door({layer::interactable, door}), at_crate);
    hits("skip: one part leaves the others", past_door({layer::interactable, handle}),
         {hinge, 4.5, facing, {10, 4.5, 1}});
    misses("skip: also from inside", {{0, 5.5, 2}, {0, 7, 2}, {layer::environment, wall}, 0.2});
  }

  void ties() {
    hits("ties: a ray takes the lowest id", {{-10, 0, 2}, {-10, 8, 2}},
         {narrow_twin, 5, {0, -1, 0}, {-10, 5, 2}});
    hits("ties: a sphere takes the lowest id", {{-20, 0, 2}, {-20, 8, 2}, {}, 0.5},
         {wide_twin, 4.5, {0, -1, 0}, {-20, 5, 2}});
    inside("ties: a start inside takes the lowest id", {{-10, 4.8, 2}, {-10, 0, 2}, {}, 0.5},
           {narrow_twin, 0.3, {0, -1, 0}});
  }

  void overlaps() {
    const QueryFilter things{layer::interactable};
    finds("overlap: visits each collider once", {{10, 5, 1}, 1.6, things}, {handle, hinge, crate});
    finds("overlap: reaches only its radius", {{10, 5, 1}, 1.4, things}, {hinge});
    finds("overlap: is a sphere, not a box", {{11, 4, 1}, 0.8, things}, {});
    finds("overlap: works inside a collider", {{0, 5.5, 2}, 0.1}, {wall});
    finds("overlap: follows the layers", {{10, 5, 1}, 3, {game_layer}}, {crate});
    finds("overlap: skips by root", {{10, 5, 1}, 3, {layer::interactable, door}}, {crate});
    finds("overlap: skips by id", {{10, 5, 1}, 3, {layer::interactable, hinge}}, {handle, crate});
  }

  void locations() {
    locates("locate: gives the centre", ball);
    cannot_locate("locate: an unknown id is not found", 9999);
    cannot_locate("locate: no_entity is not found", no_entity);
  }
};

}  // namespace detail

/// Asks `scene` every case. The expected answers are worked out from the shapes' sizes, not taken
/// from the reference scene.
template <class T = float, class Scene>
ConformanceReport run_conformance(Scene& scene, const ConformanceTolerance<T>& tolerance = {}) {
  return detail::ConformanceRun<T, Scene>(scene, tolerance).all();
}

}  // namespace aimstep
