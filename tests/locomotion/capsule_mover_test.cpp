#include "aimstep/locomotion/capsule_mover.hpp"

#include "aimstep/scene/reference_scene.hpp"
#include "locomotion/walker.hpp"
#include "support/catch.hpp"

namespace aimstep::test::capsule_mover {

constexpr double radius = 0.42;

/// Ground and a walker, all placed relative to an origin that may be far away.
template <class T>
struct Yard : Walker<T, ReferenceScene<T, 24>> {
  explicit Yard(double away = 0, const Vec3<T>& feet = {})
      : Walker<T, ReferenceScene<T, 24>>(world, Vec3<T>{away, -away, 0} + feet),
        origin(away, -away, 0),
        close(away > 0 ? 8e-3 : 1e-3) {
    world.add_plane({}, Vec3<T>::up());
  }

  /// A wide block whose face is at `y`.
  void block(double y, double top, double depth = 40, double bottom = 0) {
    world.add_box(origin + Vec3<T>{0, y + depth / 2, (top + bottom) / 2},
                  {40, depth / 2, (top - bottom) / 2});
  }
  /// A slope that starts at `y` and rises along +Y for 4 m, or against it.
  void slope(double y, double angle_deg, double yaw = 0) {
    const double half_rise = 2 * std::tan(angle_deg * degree);
    world.add_ramp(origin + Vec3<T>{0, y + 2, half_rise}, {40, 2, half_rise}, yaw);
  }
  Vec3<T> feet() const { return this->state.position - origin; }

  ReferenceScene<T, 24> world;
  Vec3<T> origin;
  double close;
};

TEST_BOTH("the capsule slides along a wall at the speed that is left", "[locomotion]") {
  Yard<TestType> yard(GENERATE(0, 10000));
  yard.block(1, 3);
  const double from = yard.go({0.6, 0.8, 0}, 2).position.x;
  CHECK(gap(yard.run(1).position.x - from, 0.6 * 3.2) < yard.close);
  CHECK(gap(yard.feet().y, 1 - radius) < yard.close);
  CHECK(yard.out.sides);
  CHECK(gap(yard.out.velocity, {0.6 * 3.2, 0, 0}) < 10 * yard.close);
  CHECK(yard.airborne == 0);
}

TEST_BOTH("the capsule comes to rest in a corner of any angle", "[locomotion]") {
  const double half_angle = GENERATE(10, 45, 75) * degree;
  Yard<TestType> yard(GENERATE(0, 10000));
  const Vec3<TestType> tip = yard.origin + Vec3<TestType>{0, 4, 0};
  yard.world.add_plane(tip, {std::cos(half_angle), -std::sin(half_angle), 0});
  yard.world.add_plane(tip, {-std::cos(half_angle), -std::sin(half_angle), 0});
  const Vec3<TestType> rest = yard.go({0.1, 1, 0}, 3).position;
  CHECK(gap(yard.feet(), {0, 4 - radius / std::sin(half_angle), 0}) < 6 * yard.close);
  for (int i = 0; i < 30; ++i) REQUIRE(gap(yard.tick().position, rest) < yard.close / 4);
}

TEST_BOTH("no speed takes the capsule through a thin wall or floor", "[locomotion]") {
  Yard<TestType> yard;
  yard.block(7, 30, 0.02);
  yard.block(-20, 5.02, 27, 5);
  MoveRequest<TestType> request{{0, 0, 10}, {0, 900, -900}};
  const auto result = move_capsule(request, yard.world);
  CHECK(gap(result.position, {0, 7 - radius, 5.02}) < 2e-3);
  CHECK(result.sides);
  CHECK(result.below);
}

TEST_BOTH("the capsule takes a step up to the step height, and no higher", "[locomotion]") {
  const double height = GENERATE(0.03, 0.15, 0.3, 0.31, 0.41, 0.6);
  const double across = GENERATE(0, 2);
  Yard<TestType> yard(GENERATE(0, 10000));
  yard.block(1, height);
  yard.go({across, 1, 0}, 2);
  CAPTURE(height, across, yard.close);
  CHECK(gap(yard.feet().z, height <= 0.3 ? height : 0) < 1e-3);
  CHECK((yard.feet().y > 2) == (height <= 0.3));
  CHECK(yard.airborne == 0);
}

TEST_BOTH("the capsule takes a step at a creep, at any tick rate, with any radius",
          "[locomotion]") {
  Yard<TestType> yard;
  yard.rate = GENERATE(20, 240);
  yard.input.radius = GENERATE(0.2, 0.42);
  yard.input.base_speed = 0.3;
  yard.block(0.5, 0.25);
  yard.go({0, 1, 0}, 2.5);
  CHECK(gap(yard.feet().z, 0.25) < 1e-3);
  CHECK(yard.airborne == 0);
}

TEST_BOTH("the capsule stays on the ground up and down stairs", "[locomotion]") {
  const double riser = GENERATE(0.18, 0.28);
  Yard<TestType> yard(GENERATE(0, 10000));
  yard.input.base_speed = GENERATE(1.5, 5.5);
  for (int i = 0; i < 6; ++i) yard.block(1 + 0.28 * i, riser * (i + 1));
  CAPTURE(riser, yard.close, yard.input.base_speed.raw());
  yard.go({0, 1, 0}, 2.5);
  CHECK(gap(yard.feet().z, 6 * riser) < 1e-3);
  yard.go({0, -1, 0}, 2.5);
  CHECK(gap(yard.feet().z, 0) < 1e-3);
  CHECK(yard.airborne == 0);
}

TEST_BOTH("the capsule steps over a thin rail", "[locomotion]") {
  Yard<TestType> yard;
  yard.block(1, 0.2, 0.02);
  CHECK(yard.go({0, 1, 0}, 1).position.y > 2.9);
  CHECK(yard.airborne == 0);
}

TEST_BOTH("the capsule can rest on the edge of a stair", "[locomotion]") {
  Yard<TestType> yard(0, {0, 0.7, 0.2});
  yard.block(1, 0.25);
  yard.run(1);
  CHECK(gap(yard.feet(), {0, 0.7, 0.25 + std::sqrt(radius * radius - 0.09) - radius}) < 2e-3);
  CHECK(gap(yard.out.ground_normal, Vec3<TestType>::up()) < 1e-6);
  CHECK(yard.airborne == 0);
}

TEST_BOTH("a step with no headroom is a wall", "[locomotion]") {
  Yard<TestType> yard;
  const double ceiling = GENERATE(1.95, 2.05);
  yard.block(1, 0.2);
  yard.block(-5, 3, 40, ceiling);
  yard.go({0, 1, 0}, 2);
  CHECK((yard.feet().y > 2) == (ceiling > 2));
  CHECK_FALSE(yard.is_inside(1e-5));
}

TEST_BOTH("a doorway with a sill is passed at any headroom that fits", "[locomotion]") {
  const double sill = GENERATE(0.02, 0.05, 0.15, 0.28);
  const double spare = GENERATE(-0.01, 0.01, 0.15);
  const double depth = GENERATE(0.05, 0.4);
  Yard<TestType> yard;
  yard.input.base_speed = GENERATE(0.8, 5.5);
  yard.config.walkable_cosine = GENERATE(0.9, 0.57);
  yard.block(1, sill, depth);
  yard.block(1, 3, depth, sill + 1.8 + spare);
  CAPTURE(sill, spare, depth, yard.input.base_speed.raw());
  yard.go({GENERATE(0, 0.6), 1, 0}, 4);
  CHECK((yard.feet().y > 2) == (spare > 0));
  CHECK_FALSE(yard.is_inside(1e-5));
  CHECK(yard.airborne == 0);
}

TEST_BOTH("a kerb with a sloped face is a step, up and down", "[locomotion]") {
  const double height = GENERATE(0.08, 0.15, 0.29, 0.32, 0.6);
  const double angle = GENERATE(27, 30, 45, 70);
  const double run = height / std::tan(angle * degree);
  Yard<TestType> yard;
  yard.input.base_speed = GENERATE(0.8, 5.5);
  yard.world.add_ramp({0, 1 + run / 2, height / 2}, {40, run / 2, height / 2});
  const bool has_top = GENERATE(true, false);
  if (has_top) yard.block(1 + run, height);
  const double across = GENERATE(0, 0.6);
  CAPTURE(height, angle, has_top, across, yard.input.base_speed.raw());
  yard.go({across, 1, 0}, 4);
  CHECK((yard.feet().y > 2.3) == (height < 0.3));
  CHECK(gap(yard.feet().z, height < 0.3 && has_top ? height : 0) < 1e-3);
  CHECK(yard.go({0, -1, 0}, 4.5).position.y < 0.5);
  CHECK(yard.airborne == 0);
}

TEST_BOTH("a capsule that is lower than two steps crawls up stairs and under a gap",
          "[locomotion]") {
  const double riser = GENERATE(0.18, 0.28, 0.3);
  Yard<TestType> yard(GENERATE(0, 10000));
  yard.rate = GENERATE(30, 240);
  yard.input.radius = yard.input.half_height = 0.28;
  yard.input.base_speed = 0.9;
  yard.config.walkable_cosine = GENERATE(0.9, 0.57);
  for (int i = 0; i < 4; ++i) yard.block(1 + 0.28 * i, riser * (i + 1));
  yard.block(3, 5, 1, 4 * riser + 0.6);
  CAPTURE(riser, yard.close, yard.rate);
  yard.go({0, 1, 0}, 6);
  CHECK(yard.feet().y > 4.5);
  CHECK(gap(yard.feet().z, 4 * riser) < 1e-3);
  yard.go({0, -1, 0}, 6.5);
  CHECK(gap(yard.feet().z, 0) < 1e-3);
  CHECK(yard.airborne == 0);
}

TEST_BOTH("the capsule crosses a ridge at a sprint without leaving the ground", "[locomotion]") {
  Yard<TestType> yard(GENERATE(0, 10000));
  yard.config.step_height = GENERATE(0.0, 0.3);
  yard.input.base_speed = 5.5;
  yard.slope(1, 25);
  yard.slope(5, 25, 180 * degree);
  yard.go({0, 1, 0}, 3);
  CHECK(yard.feet().y > 12);
  CHECK(gap(yard.highest, 4 * std::tan(25 * degree)) < 0.01);
  CHECK(yard.airborne == 0);
}

TEST_BOTH("the capsule does not creep down a walkable slope", "[locomotion]") {
  Yard<TestType> yard(0, {0, 2, 1});
  yard.slope(0, 25);
  const Vec3<TestType> rest = yard.run(0.1).position;
  CHECK(gap(yard.run(2).position, rest) == 0);
  CHECK(rest.y == 2);
  CHECK(gap(yard.out.ground_normal.z, std::cos(25 * degree)) < 1e-6);
}

TEST_BOTH("steep ground cannot be climbed, even by jumping", "[locomotion]") {
  const double angle = GENERATE(27, 45, 70);
  Yard<TestType> yard(GENERATE(0, 10000));
  CAPTURE(angle, yard.close);
  yard.slope(1, angle);
  yard.go({0.3, 1, 0}, 2);
  CHECK(yard.highest < 1e-3);
  CHECK(yard.airborne == 0);
  CHECK(yard.feet().x > 1.7);
  yard.input.jump = true;
  yard.run(5);
  CHECK(yard.highest < 1.1);  // one jump from the level
}

TEST_BOTH("the capsule slides down steep ground at g sin(angle)", "[locomotion]") {
  const double angle = 40 * degree;
  const Vec3<TestType> start{0, 3.5, 3.5 * std::tan(angle) + radius / std::cos(angle) - radius};
  Yard<TestType> yard(0, start);
  yard.slope(0, 40);
  yard.run(1);
  CHECK(gap(gap(yard.feet(), start), 9.82 * std::sin(angle) / 2) < 0.01);
  CHECK(yard.airborne == 60);
  CHECK(yard.run(1).grounded);
}

TEST_BOTH("a gully between steep banks holds the capsule, which can walk along it",
          "[locomotion]") {
  Yard<TestType> yard(0, {0, 0.3, 1});
  yard.slope(0, 50);
  yard.slope(-4, 50, 180 * degree);
  CHECK(yard.run(1).grounded);
  yard.airborne = 0;
  yard.run(1);
  yard.go({1, 0, 0}, 1);
  CHECK(yard.airborne == 0);
  CHECK(yard.feet().x > 2.9);
}

TEST_BOTH("the capsule falls off a ledge instead of being pulled down it", "[locomotion]") {
  Yard<TestType> yard(0, {0, 1, 3});
  yard.block(0, 3);
  yard.go({0, -1, 0}, 0);
  while (yard.tick().grounded && yard.feet().y > -1) CHECK(yard.feet().z > 2.95);
  yard.run(1.5);
  CHECK(gap(yard.airborne * frame, std::sqrt(2 * 3 / 9.82)) < 0.04);
  CHECK(yard.landings == 1);
}

TEST_BOTH("a ceiling ends a jump", "[locomotion]") {
  Yard<TestType> yard;
  yard.block(-5, 3, 10, 2.1);
  yard.jump();
  while (!yard.out.above && !yard.out.grounded) yard.tick();
  CHECK(yard.out.above);
  CHECK(yard.out.velocity.z == 0);
  CHECK(yard.run(0.3).grounded);
  CHECK(gap(yard.highest, 0.3) < 1e-3);
}

TEST_BOTH("the capsule follows the crease of a ramp and a ceiling", "[locomotion]") {
  Yard<TestType> yard;
  yard.slope(1, 20);
  yard.block(-5, 3, 40, 2.3);
  const double from = yard.go({0.6, 0.8, 0}, 2).position.x;
  CHECK(yard.run(1).position.x - from > 1.6);
  CHECK(gap(yard.feet().z, 0.5) < 2e-3);
  CHECK(yard.airborne == 0);
}

TEST_BOTH("only a low capsule passes under a slab", "[locomotion]") {
  Yard<TestType> yard;
  yard.block(2, 1.8, 4, 1.4);
  CHECK(yard.go({0, 1, 0}, 2).position.y < 1.6);
  yard.input.half_height = 0;  // taken as the radius
  CHECK(yard.run(2).position.y > 7);
  CHECK(yard.highest < 1e-3);
}

TEST_BOTH("a capsule that starts inside gets out", "[locomotion]") {
  Yard<TestType> yard(0, {0, 0, -0.2});
  SECTION("of the ground and a wall, by the shortest way") {
    yard.block(0.1, 3);
    CHECK(gap(yard.tick().position, {0, 0.1 - radius, 0}) < 2e-3);
  }
  SECTION("of a block whose nearest face is against the ground") {
    yard.block(-3, 10, 6);
    CHECK(yard.run(1).position.z < 1e-3);
  }
  SECTION("of a wide, low block, by its top") {
    yard.block(-20, 3);
    CHECK(gap(yard.tick().position.z, 3) < 1e-3);
  }
  CHECK_FALSE(yard.is_inside(0));
  CHECK(yard.out.grounded);
  CHECK_FALSE(yard.out.stuck);
}

TEST_BOTH("a capsule with no way out says so, and does not pass the walls", "[locomotion]") {
  Yard<TestType> yard;
  yard.block(0.3, 50, 0.02);
  yard.block(-0.32, 50, 0.02);
  CHECK(yard.go({0, 1, 0}, 0.1).stuck);
  CHECK(gap(yard.feet(), {}) == 0);
  CHECK(length(yard.out.velocity) == 0);
}

TEST_BOTH("the mover refuses a request that makes no sense", "[locomotion]") {
  EmptyScene<TestType> nothing;
  MoveRequest<TestType> request{{1, 2, 3}, {1, 0, 0}};
  SECTION("displacement") {
    request.displacement.z = infinity;
  }
  SECTION("radius") {
    request.radius = 0;
  }
  SECTION("skin") {
    request.skin = 0;
  }
  SECTION("step") {
    request.step_height = -1;
  }
  SECTION("cosine") {
    request.walkable_cosine = GENERATE(0, 2);
  }
  const auto result = move_capsule(request, nothing);
  CHECK(result.faults.bad_input);
  CHECK(gap(result.position, {1, 2, 3}) == 0);
}

TEST_BOTH("a capsule thrown about a cluttered room never ends in or beyond a wall",
          "[locomotion]") {
  using V = Vec3<TestType>;
  const int seed = GENERATE(range(0, 6));
  Random random{static_cast<std::uint64_t>(seed)};
  Yard<TestType> yard(seed % 2 == 0 ? 0 : 10000, {0, 0, 5});
  for (const V& side : {V{1, 0, 0}, V{-1, 0, 0}, V{0, 1, 0}, V{0, -1, 0}}) {
    yard.world.add_box(yard.origin + side * 4, {5, 0.01, 100}, yaw_of(side));
  }
  for (int i = 0; i < 12; ++i) {
    const V center = yard.origin + flat(random_point<TestType>(random, 4)) + V{0, 0, i % 4 * 0.6};
    const V half = random_point<TestType>(random, 0.45) + V{0.7, 0.9, 0.5};
    const double yaw = uniform(random, -3, 3);
    if (i % 6 == 5) {
      yard.world.add_sphere(center, half.x, {}, layer::environment);
    } else {
      i % 3 == 0 ? yard.world.add_box(center, half, yaw) : yard.world.add_ramp(center, half, yaw);
    }
  }

  int touches = 0;
  for (int i = 0; i < 600; ++i) {
    if (i % 20 == 0) yard.input = {random_point<TestType>(random, 1), 1, 5.5};
    yard.input.jump = i % 70 == 0;
    yard.input.launch = i % 110 == 109;
    yard.input.launch_velocity = flat(random_point<TestType>(random, 200)) + V{0, 0, 3};
    touches += yard.tick().sides ? 1 : 0;
    CAPTURE(seed, i);
    REQUIRE_FALSE(yard.is_inside(1e-5));
    REQUIRE((!yard.out.stuck && !yard.out.faults));
    REQUIRE((abs(yard.feet().x) < 3.6 && abs(yard.feet().y) < 3.6));
  }
  CHECK(touches > 100);
}

}  // namespace aimstep::test::capsule_mover
