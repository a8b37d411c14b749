// The conformance suite for triangle meshes and height fields.
#pragma once

#include "aimstep/scene/detail/conformance_checks.hpp"

namespace aimstep {

/// The world that `run_mesh_conformance` asks about. Its slopes are those of 3-4-5 and 7-24-25
/// triangles, and each mesh's bounds are centred on its origin.
inline LevelSource mesh_conformance_level() {
  using Shape = LevelShape<double>;
  const auto tagged = [](std::uint32_t surface) {
    return ColliderLabel{no_entity, layer::environment, no_entity, surface};
  };
  LevelSource level;
  const std::uint32_t tent = level.keep(
      LevelMesh{{{4, -4, -1.5}, {4, 4, -1.5}, {-4, 4, -1.5}, {-4, -4, -1.5}, {0, 0, 1.5}},
                {0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4},
                {11, 12, 13, 0}});
  const std::uint32_t ramp = level.keep(
      LevelMesh{{{-2, -2, -1.5}, {2, -2, 1.5}, {2, 2, 1.5}, {-2, 2, -1.5}}, {0, 1, 2, 0, 2, 3}});
  const std::uint32_t terrace =
      level.keep(HeightField{5,
                             4,
                             {0, 0, 1, 1, 1, 0, 0, 1, 1, 1, 0, 0, 1, 1, 1, 0, 0, 1, 1, 0},
                             {0, 21, 0, 0, 0, 21, 0, 0, 0, 21, 0, 22}});
  const Quat<double> quarter = detail::quarter_turn(Vec3<double>::up());
  level.add(Shape::mesh(tent, {0, 0, 1.5}), tagged(7));
  level.add(Shape::mesh(ramp, {20, 0, 2}, {}, {0.5625, 1, 1}), tagged(2));
  level.add(Shape::mesh(ramp, {30, 0, 2}, {}, {-1, 1, 1}), tagged(3));
  level.add(Shape::mesh(ramp, {40, 0, 2}, quarter));
  level.add(Shape::mesh(ramp, {50, 0, 2}, quarter, {-0.5625, 1, 1}), {5, layer::target, 100});
  level.add(Shape::height_field(terrace, {60, 0, 0}, {}, {1.2, 1.2, 0.35}), tagged(9));
  level.add(Shape::box({70, 0, 1}, {1, 1, 1}), tagged(5));
  return level;
}

namespace detail {

template <class T, class Scene>
class MeshConformanceRun : ConformanceChecks<T, Scene> {
  using Checks = ConformanceChecks<T, Scene>;
  using Checks::finds, Checks::hits, Checks::inside, Checks::locates, Checks::misses, Checks::needs;

 public:
  using Checks::Checks;

  ConformanceReport all(const ConformanceClaims& claims) {
    this->know(mesh_conformance_level());
    needs(claims.meshes);
    faces();
    edges();
    starts();
    instances();
    overlaps();
    needs(claims.height_fields);
    height_field();
    needs(claims.meshes && claims.surfaces);
    hits("surface: is the triangle's", down(0.5, 2), {tent, 3.5, {0, 0.6, 0.8}, {0.5, 2, 1.5}, 12});
    hits("surface: is the collider's where a triangle has none", down(0.5, -2),
         {tent, 3.5, {0, -0.6, 0.8}, {0.5, -2, 1.5}, 7});
    needs(claims.surfaces);
    hits("surface: of a solid", down(70, 0), {crate, 3, {0, 0, 1}, {70, 0, 2}, 5});
    return this->report();
  }

 private:
  using Vector = Vec3<T>;

  static constexpr EntityId tent = 1, scaled = 2, mirrored = 3, turned = 4, all_three = 5;
  static constexpr EntityId terrace = 6, crate = 7;

  /// From a height of 5 to -1.
  static Sweep<T> down(Real<T> x, Real<T> y, Real<T> radius = 0, Real<T> half_height = 0) {
    return {{x, y, 5}, {x, y, -1}, {layer::shootable}, radius, half_height};
  }
  static Sweep<T> up(Real<T> x, Real<T> y, Real<T> radius = 0, Real<T> half_height = 0) {
    return {{x, y, -1}, {x, y, 5}, {layer::shootable}, radius, half_height};
  }

  // On the tent's +X face, z = 3 - 0.75 x. A ball of radius 0.4 rests 0.5 above that.
  void faces() {
    const Vector front{0.6, 0, 0.8};
    hits("face: a ray hits the front", down(2, 0.5), {tent, 3.5, front, {2, 0.5, 1.5}, 11});
    hits("face: a ray hits the back", up(2, 0.5), {tent, 2.5, -front, {2, 0.5, 1.5}, 11});
    hits("face: a sphere hits the front", down(2, 0.5, 0.4),
         {tent, 3, front, {1.76, 0.5, 1.68}, 11});
    hits("face: a sphere hits the back", up(2, 0.5, 0.4), {tent, 2, -front, {2.24, 0.5, 1.32}, 11});
    hits("face: a capsule hits the front", down(2, 0.5, 0.4, 0.9),
         {tent, 2.5, front, {1.76, 0.5, 1.68}, 11});
    hits("face: a capsule hits the back", up(2, 0.5, 0.4, 0.9),
         {tent, 1.5, -front, {2.24, 0.5, 1.32}, 11});
    hits("face: a ray takes the nearer of two", {{-8, 0.5, 1.5}, {8, 0.5, 1.5}},
         {tent, 6, {-0.6, 0, 0.8}, {-2, 0.5, 1.5}, 13});
    misses("face: a ray stops at its end", {{2, 0.5, 5}, {2, 0.5, 1.52}});
  }

  void edges() {
    misses("edge: a ray passes it", down(4.02, 0));
    misses("edge: a sphere passes it", down(4.52, 0, 0.5));
    hits("edge: a sphere goes round it", down(4.4, 0, 0.5),
         {tent, 4.7, {0.8, 0, 0.6}, {4, 0, 0}, 11});
    hits("edge: meets a capsule's side", {{8, 1, 0.2}, {0, 1, 0.2}, {}, 0.4, 0.9},
         {tent, 3.6, {1, 0, 0}, {4, 1, 0}, 11});
    // The normal is (0.6, 0.6, 1.6), the sum of the two faces', over its length of 1.811077.
    hits("edge: a sphere lands on a ridge", down(2, 2, 0.5),
         {tent,
          2.934038,
          {0.331295, 0.331295, 0.883452},
          {1.834353, 1.834353, 1.624235},
          any_surface});
    hits("corner: a sphere lands on it", down(0.14, 0, 0.5),
         {tent, 1.52, {0.28, 0, 0.96}, {0, 0, 3}, any_surface});
    hits("corner: meets a capsule's side", {{8, 4.3, 0.2}, {0, 4.3, 0.2}, {}, 0.5, 0.9},
         {tent, 3.6, {0.8, 0.6, 0}, {4, 4, 0}, any_surface});
  }

  void starts() {
    const Vector front{0.6, 0, 0.8};
    const Vector sunk{2, 0.5, 2.25};
    inside("inside: a sphere that leaves a face", {{2, 0.5, 1.875}, {2, 0.5, 5}, {}, 0.5},
           {tent, 0.2, front, {}, 11});
    inside("inside: a sphere behind a face", {{2, 0.5, 1.125}, {2, 0.5, 5}, {}, 0.5},
           {tent, 0.2, -front, {}, 11});
    inside("inside: a capsule that does not move", {sunk, sunk, {}, 0.4, 0.9},
           {tent, 0.2, front, {}, 11});
    inside("inside: a sphere on an edge", {{4.24, 0, -0.18}, {8, 0, 0}, {}, 0.5},
           {tent, 0.2, {0.8, 0, -0.6}, {}, 11});
    misses("inside: a mesh is hollow", {{0, 0, 1}, {0.2, 0, 1}, {}, 0.5});
  }

  // The ramp is z = 0.75 x in its own frame.
  void instances() {
    hits("scaled: a ray", down(20.3, 1), {scaled, 2.6, {-0.8, 0, 0.6}, {20.3, 1, 2.4}, 2});
    hits("scaled: a sphere stays round", down(20.3, 1, 0.3),
         {scaled, 2.1, {-0.8, 0, 0.6}, {20.54, 1, 2.72}, 2});
    misses("scaled: ends where it is scaled to", down(21.15, 1));
    hits("mirrored: a ray", down(31, 0.5), {mirrored, 3.75, {0.6, 0, 0.8}, {31, 0.5, 1.25}, 3});
    hits("mirrored: a sphere from behind", up(31, 0.5, 0.4),
         {mirrored, 1.75, {-0.6, 0, -0.8}, {31.24, 0.5, 1.07}, 3});
    hits("turned: a ray", down(40.5, 1), {turned, 2.25, {0, -0.6, 0.8}, {40.5, 1, 2.75}});
    hits("turned: a capsule stays upright", down(40.5, 1, 0.4, 0.9),
         {turned, 1.25, {0, -0.6, 0.8}, {40.5, 1.24, 2.93}});
    hits("instance: is scaled before it is turned", down(51.5, 0.3),
         {all_three, 3.4, {0, 0.8, 0.6}, {51.5, 0.3, 1.6}});
    misses("instance: has layers of its own", {{51.5, 0.3, 5}, {51.5, 0.3, -1}});
    misses("instance: is skipped by its root",
           {{51.5, 0.3, 5}, {51.5, 0.3, -1}, {layer::shootable, 100}});
  }

  void overlaps() {
    finds("overlap: visits a mesh once", {{0, 0, 3.2}, 0.5}, {tent});
    finds("overlap: reaches a mesh from behind", {{2, 0.5, 1.125}, 0.32}, {tent});
    finds("overlap: needs a triangle, not the bounds", {{3, 0, 2.5}, 1.38}, {});
    locates("locate: gives an instance's centre", mirrored);
  }

  // It rises by 0.35 from x = 61.2 to 62.4, and its last sample dips again.
  void height_field() {
    const Vector slope{-0.28, 0, 0.96};
    hits("height field: a ray", down(61.8, 0.4), {terrace, 4.825, slope, {61.8, 0.4, 0.175}, 21});
    hits("height field: a ray from below", up(61.8, 0.4),
         {terrace, 1.175, -slope, {61.8, 0.4, 0.175}, 21});
    hits("height field: a sphere", down(61.8, 0.4, 0.48),
         {terrace, 4.325, slope, {61.9344, 0.4, 0.2142}, 21});
    hits("height field: a capsule", down(63, 0.9, 0.4, 0.9),
         {terrace, 3.75, {0, 0, 1}, {63, 0.9, 0.35}, 9});
    hits("height field: a cell is cut from its first corner", down(64.5, 2.7),
         {terrace, 4.7375, {0, 0.28, 0.96}, {64.5, 2.7, 0.2625}, 22});
    inside("height field: a sunken capsule", {{63, 0.9, 1.15}, {64, 0.9, 1.15}, {}, 0.4, 0.9},
           {terrace, 0.1, {0, 0, 1}, {}, 9});
    misses("height field: ends at its last row", down(63, 3.62));
  }
};

}  // namespace detail

/// Asks a scene that holds `mesh_conformance_level` about faces, edges, corners, instances, a
/// height field and surface tags.
template <class T = float, class Scene>
ConformanceReport run_mesh_conformance(Scene& scene, const ConformanceClaims& claims = {},
                                       const ConformanceTolerance<T>& tolerance = {}) {
  return detail::MeshConformanceRun<T, Scene>(scene, claims, tolerance).all(claims);
}

}  // namespace aimstep
