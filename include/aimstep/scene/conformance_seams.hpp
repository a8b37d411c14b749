// The conformance suite for seams: the edges that triangles, or colliders, share.
#pragma once

#include "aimstep/scene/detail/conformance_checks.hpp"

namespace aimstep {

/// The world that `run_seam_conformance` and `run_walk_conformance` ask about. A level lane along
/// X, 4 m wide, is two boxes, two meshes and a height field, each 4 m long, with a wall of two
/// meshes beside it. Apart from that is a sloping fan of uneven triangles.
inline LevelSource seam_conformance_level() {
  using Shape = LevelShape<double>;
  LevelMesh grid;
  for (std::uint32_t row = 0; row < 5; ++row) {
    for (std::uint32_t column = 0; column < 5; ++column) {
      grid.vertices.emplace_back(Real<float>(column) - 2, Real<float>(row) - 2, 0);
      const std::uint32_t i = 5 * row + column;
      if (row < 4 && column < 4)
        grid.indices.insert(grid.indices.end(), {i, i + 1, i + 6, i, i + 6, i + 5});
    }
  }
  LevelSource level;
  const std::uint32_t tile = level.keep(grid);
  const std::uint32_t fan = level.keep(LevelMesh{{{0, 0, 0},
                                                  {3.2, 0.7, 2.4},
                                                  {1.2, 2.9, 0.9},
                                                  {-2.8, 1.3, -2.1},
                                                  {-3.2, -1.1, -2.4},
                                                  {0.4, -2.9, 0.3}},
                                                 {0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5, 0, 5, 1}});
  const std::uint32_t lawn = level.keep(HeightField{5, 5, std::vector<Real<float>>(25, 0)});
  const Quat<double> stood_up = detail::quarter_turn(Vec3<double>::right());
  level.add(Shape::box({0, 0, -0.5}, {2, 2, 0.5}));
  level.add(Shape::box({4, 0, -0.5}, {2, 2, 0.5}));
  level.add(Shape::mesh(tile, {8, 0, 0}));
  level.add(Shape::mesh(tile, {12, 0, 0}, detail::quarter_turn(Vec3<double>::up())));
  level.add(Shape::height_field(lawn, {14, -2, 0}));
  level.add(Shape::mesh(tile, {8, 2, 2}, stood_up));
  level.add(Shape::mesh(tile, {12, 2, 2}, stood_up));
  level.add(Shape::mesh(fan, {0, 20, 0}));
  return level;
}

namespace detail {

template <class T, class Scene>
class SeamConformanceRun : ConformanceChecks<T, Scene> {
  using Checks = ConformanceChecks<T, Scene>;
  using Checks::hits, Checks::inside, Checks::misses, Checks::needs;

 public:
  using Checks::Checks;

  ConformanceReport all(const ConformanceClaims& claims) {
    this->know(seam_conformance_level());
    across({"two boxes: no ray leaks", "two boxes: a capsule slides across",
            "two boxes: a capsule lands on the seam", "two boxes: a sphere lands just beyond"},
           2, 1, 2);
    needs(claims.meshes);
    across(
        {"box and mesh: no ray leaks", "box and mesh: a capsule slides across",
         "box and mesh: a capsule lands on the seam", "box and mesh: a sphere lands just beyond"},
        6, 2, 3);
    across(
        {"two triangles: no ray leaks", "two triangles: a capsule slides across",
         "two triangles: a capsule lands on the seam", "two triangles: a sphere lands just beyond"},
        8, 3, 3);
    across({"two meshes: no ray leaks", "two meshes: a capsule slides across",
            "two meshes: a capsule lands on the seam", "two meshes: a sphere lands just beyond"},
           10, 3, 4);
    wall_and_fan();
    needs(claims.height_fields);
    across({"two cells: no ray leaks", "two cells: a capsule slides across",
            "two cells: a capsule lands on the seam", "two cells: a sphere lands just beyond"},
           16, 5, 5);
    needs(claims.meshes && claims.height_fields);
    across({"mesh and field: no ray leaks", "mesh and field: a capsule slides across",
            "mesh and field: a capsule lands on the seam",
            "mesh and field: a sphere lands just beyond"},
           14, 4, 5);
    return this->report();
  }

 private:
  using Vector = Vec3<T>;

  static constexpr EntityId last_box = 2, tile = 3, fan = 8;

  /// The seam of the lane at `x`, which has the collider `before` on its -X side.
  void across(const std::array<const char*, 4>& names, Real<T> x, EntityId before, EntityId after) {
    const Vector up = Vector::up();
    this->run(names[0], [&] { return leak({x, -1, 0}, {x, 1, 0}, up, before, after); });
    misses(names[1], {{x - 1.5, -0.3, 0.901}, {x + 1.5, 0.4, 0.901}, {}, 0.4, 0.9});
    hits(names[2], {{x, 0.3, 2}, {x, 0.3, 0}, {}, 0.4, 0.9}, {before, 1.1, up, {x, 0.3, 0}});
    hits(names[3], {{x - 0.91, 0.3, 0.78}, {x + 1.01, 0.3, 0.22}, {}, 0.5},
         {after, 1, up, {x + 0.05, 0.3, 0}});
  }

  // The fan is in the plane z = 0.75 x.
  void wall_and_fan() {
    const Vector hub{0, 20, 0};
    const Vector normal{-0.6, 0, 0.8};
    this->run("slope: no ray leaks through an edge", [&] {
      return this->first_of({leak(hub, hub + Vector{2.88, 0.63, 2.16}, normal, fan, fan),
                             leak(hub, hub + Vector{-2.52, 1.17, -1.89}, normal, fan, fan),
                             leak(hub, hub + Vector{0.36, -2.61, 0.27}, -normal, fan, fan)});
    });
    this->run("slope: no ray leaks through a corner",
              [&] { return leak(hub, hub, normal, fan, fan); });
    const Vector above = hub + normal * 0.501;
    const Vector uphill{1.6, 0.2, 1.2};
    misses("slope: a sphere slides across", {above - uphill, above + uphill, {}, 0.5});
    hits("slope: a sphere lands on a corner", {{-0.24, 20, 3}, {-0.24, 20, -1}, {}, 0.4},
         {fan, 2.68, normal, hub});
    misses("wall: a capsule slides along", {{6.5, 1.599, 1}, {13.5, 1.599, 1}, {}, 0.4, 0.9});
    inside("floor: a capsule that is sunk by a seam is freed upward",
           {{8.1, 0.05, 0.85}, {9, 0, 0.85}, {}, 0.4, 0.9}, {tile, 0.05, Vector::up()});
  }

  /// Aims rays from all round the normal at points from `start` to `end`.
  Text leak(const Vector& start, const Vector& end, const Vector& normal, EntityId one,
            EntityId other) {
    constexpr int count = 200;
    for (int i = 0; i <= count; ++i) {
      const Vector aim = start + (end - start) * (Real<T>(i) / count);
      const Vector aside = Vector{i * 7 % 11 - 5, i * 5 % 13 - 6, i * 3 % 7 - 3} * 0.13;
      const Vector from = aim + normal * 1.7 + aside;
      const Sweep<T> ray{from, aim + (aim - from) * 0.37};
      const Real<T> reach = distance(from, aim);
      const Text problem = this->wrong_hit(ray, {one, reach, normal, aim, 0, {}, {}, other});
      if (problem.empty()) continue;
      // A box's edge is also on its side, and a ray that meets it may take either normal.
      const EntityId faced = aside.x > 0 ? one : other;
      const Vector side{copy_sign(1, aside.x), 0, 0};
      if (faced <= last_box && this->wrong_hit(ray, {faced, reach, side, aim}).empty()) continue;
      return Text("ray ") << i << ": " << problem.view();
    }
    return {};
  }
};

}  // namespace detail

/// Asks a scene that holds `seam_conformance_level` whether its seams let rays through, catch a
/// shape that slides, or tilt one that lands.
template <class T = float, class Scene>
ConformanceReport run_seam_conformance(Scene& scene, const ConformanceClaims& claims = {},
                                       const ConformanceTolerance<T>& tolerance = {}) {
  return detail::SeamConformanceRun<T, Scene>(scene, claims, tolerance).all(claims);
}

}  // namespace aimstep
