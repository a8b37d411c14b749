// The conformance suite for bodies that move.
#pragma once

#include "aimstep/scene/detail/conformance_checks.hpp"

namespace aimstep {

/// The world that `run_moving_conformance` asks about. Build all of it so that it can be moved.
/// Each shape is centred on its position.
inline LevelSource moving_conformance_level() {
  using Shape = LevelShape<double>;
  LevelSource level;
  const std::uint32_t leaf =
      level.keep(LevelMesh{{{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}}, {0, 1, 2, 0, 2, 3}});
  level.add(Shape::sphere({0, 5, 1}, 0.5));
  level.add(Shape::box({10, 5, 2}, {2, 0.025, 2}));
  level.add(Shape::box({20, 0, -0.25}, {3, 3, 0.25}));
  level.add(Shape::capsule({30, 5, 0.2}, {30, 5, 1.8}, 0.2));
  level.add(Shape::mesh(leaf, {40, 5, 1}));
  return level;
}

namespace detail {

template <class T, class Scene, class Place>
class MovingConformanceRun : ConformanceChecks<T, Scene> {
  using Checks = ConformanceChecks<T, Scene>;
  using Checks::finds, Checks::hits, Checks::inside, Checks::locates, Checks::misses, Checks::needs;

 public:
  MovingConformanceRun(Scene& scene, Place& place, const ConformanceClaims& claims,
                       const ConformanceTolerance<T>& tolerance)
      : Checks(scene, claims, tolerance), place_(place), claims_(claims) {}

  ConformanceReport all() {
    const LevelSource level = moving_conformance_level();
    this->know(level);
    const auto put_back = [&] {
      for (const LevelCollider& each : level.colliders) {
        put(each.label.id, {scene_cast<T>(each.shape.position), {}});
      }
    };
    put_back();
    places();
    velocities();
    spins();
    shots_at_a_plate();
    shots_at_other_shapes();
    put_back();
    return this->report();
  }

 private:
  using Vector = Vec3<T>;

  static constexpr EntityId ball = 1, plate = 2, deck = 3, limb = 4, door = 5;
  static constexpr Vector facing{0, -1, 0};

  void put(EntityId id, const Transform<T>& pose, const Vector& velocity = {},
           const Vector& spin = {}) {
    if ((id == limb && !claims_.capsules) || (id == door && !claims_.meshes)) return;
    place_(id, pose, velocity, spin);
    this->moved(id, pose.position);
  }

  static Sweep<T> ahead(Real<T> x) { return {{x, 0, 1}, {x, 10, 1}}; }

  /// Along Y, in the last 50 ms.
  static Sweep<T> shot(Real<T> x, Real<T> from, Real<T> to, Real<T> radius = 0) {
    return {{x, from, 1}, {x, to, 1}, {}, radius, 0, 0.05, 0};
  }

  void places() {
    hits("place: a body starts at rest", ahead(0), {ball, 4.5, facing, {0, 4.5, 1}});
    put(ball, {{-100, 7, 1}, {}});
    hits("place: it is seen where it went", ahead(-100), {ball, 6.5, facing, {-100, 6.5, 1}});
    misses("place: it is not seen where it was", ahead(0));
    finds("place: an overlap finds it where it went", {{-100, 6, 1}, 0.6}, {ball});
    finds("place: an overlap does not find it where it was", {{0, 5, 1}, 0.6}, {});
    locates("place: it is located where it went", ball);
    put(plate, {{10, 5, 2}, rotation_about(Vector::up(), atan2(Real<T>(3), 4))});
    hits("place: a box turns", ahead(10), {plate, 4.96875, {0.6, -0.8, 0}, {10, 4.96875, 1}});
    needs(claims_.capsules);
    put(limb, {{30, 6, 1}, quarter_turn(Vector::forward())});
    hits("place: a capsule lies down", ahead(30.7), {limb, 5.8, facing, {30.7, 5.8, 1}});
    hits("place: a capsule's end is round", ahead(30.92),
         {limb, 5.84, {0.6, -0.8, 0}, {30.92, 5.84, 1}});
    needs(claims_.meshes);
    put(door, {{44, 7, 1}, {}});
    hits("place: a mesh moves", ahead(44.5), {door, 7, facing, {44.5, 7, 1}});
    locates("place: a mesh is located where it went", door);
  }

  void velocities() {
    const Vector velocity{6, 0, -2};
    needs(true);
    put(ball, {{0, 5, 1}, {}}, velocity);
    hits("velocity: a sweep with no times sees a body where it is", ahead(0.3),
         {ball, 4.6, {0.6, -0.8, 0}, {0.3, 4.6, 1}, 0, velocity});
    needs(claims_.velocity);
    inside("velocity: is given from inside", {{0, 4.3, 1}, {0, 0, 1}, {}, 0.3},
           {ball, 0.1, facing, {}, 0, velocity});
    put(ball, {{0, 5, 1}, {}});
    hits("velocity: ends when the body stops", ahead(0), {ball, 4.5, facing, {0, 4.5, 1}});
  }

  void spins() {
    const Vector up = Vector::up();
    needs(claims_.spin);
    put(deck, {{20, 0, -0.25}, {}}, up, up * 2);
    hits("spin: adds to the velocity at the point", {{22, 0, 2}, {22, 0, -2}},
         {deck, 2, up, {22, 0, 0}, 0, {0, 4, 1}, up * 2});
    put(deck, {{20, 0, -0.25}, quarter_turn(up)}, {}, {2, 0, 0});
    hits("spin: is about an axis of the world, at the contact",
         {{20, 1, 2}, {20, 1, -2}, {}, 0.4, 0.9},
         {deck, 1.1, up, {20, 1, 0}, 0, {0, -0.5, 2}, {2, 0, 0}});
    needs(claims_.spin && claims_.meshes);
    put(door, {{40, 5, 1}, {}}, {}, up);
    hits("spin: of a mesh", ahead(40.5), {door, 5, facing, {40.5, 5, 1}, 0, {0, 0.5, 0}, up});
  }

  // The 5 cm plate was at y = 5.5, ahead of the shot, and is now at y = 5, behind all of its path.
  void shots_at_a_plate() {
    const Vector velocity{0, -10, 0};
    needs(true);
    put(plate, {{10, 5, 2}, {}});
    hits("timed: a body at rest is met as usual", shot(10, 4, 6),
         {plate, 0.975, facing, {10, 4.975, 1}});
    needs(claims_.timed_sweeps);
    put(plate, {{10, 5, 2}, {}}, velocity);
    hits("timed: a ray meets a plate that comes toward it", shot(10, 5.2, 7.2),
         {plate, 0.22, facing, {10, 4.975, 1}, 0, velocity});
    hits("timed: so does a sphere", shot(10, 5.2, 7.2, 0.1),
         {plate, 0.14, facing, {10, 4.975, 1}, 0, velocity});
    Sweep<T> first_half = shot(10, 5.2, 6.2);
    first_half.to_ago = 0.025;
    hits("timed: the point is as of the sweep's end", first_half,
         {plate, 0.22, facing, {10, 5.225, 1}, 0, velocity});
    inside("timed: a start inside is as of the sweep's start", shot(10, 5.4, 7.4, 0.1),
           {plate, 0.025, facing, {}, 0, velocity});
    put(plate, {{10, 5, 2}, {}}, -velocity);
    misses("timed: a plate that follows a shot does not meet it", shot(10, 4.7, 6.7));
  }

  void shots_at_other_shapes() {
    const Vector across{40, 0, 0};
    put(ball, {{0, 5, 1}, {}}, across);
    misses("timed: a ball that came too late is missed", shot(0, 4, 14));
    put(ball, {{2, 5, 1}, {}}, across);
    hits("timed: a ball that has since left the path is met", shot(0, 3.1, 13.1),
         {ball, 1.5, {-0.6, -0.8, 0}, {1.7, 4.6, 1}, 0, across});
    needs(claims_.timed_sweeps && claims_.meshes);
    put(door, {{40, 5, 1}, {}}, facing * 10);
    hits("timed: a mesh that comes toward a shot is met", shot(40.5, 5.2, 7.2),
         {door, 0.24, facing, {40.5, 5, 1}, 0, facing * 10});
    // Half way through, the door had atan(7 / 24) still to turn, and was at (40.72, 5.21).
    const Real<T> rate = atan2(Real<T>(7), 24) / 0.025;
    put(door, {{40, 5, 1}, {}}, {}, {0, 0, -rate});
    hits("timed: a door that swings at a shot is met", shot(40.72, 5.11, 5.31),
         {door, 0.1, facing, {40.75, 5, 1}, 0, facing * (0.75 * rate), {0, 0, -rate}});
  }

  Place& place_;
  ConformanceClaims claims_;
};

}  // namespace detail

/// Asks a scene that holds `moving_conformance_level` where its bodies are and how they move.
/// `place(id, Transform<T>, velocity, spin)` must put one there at once, as having come at that
/// velocity and spin. The suite ends by putting them all back.
template <class T = float, class Scene, class Place>
ConformanceReport run_moving_conformance(Scene& scene, Place place,
                                         const ConformanceClaims& claims = {},
                                         const ConformanceTolerance<T>& tolerance = {}) {
  return detail::MovingConformanceRun<T, Scene, Place>(scene, place, claims, tolerance).all();
}

}  // namespace aimstep
