// Riding, being pushed and being crushed, for the walk step alone.
#include "locomotion/moving_boxes.hpp"
#include "locomotion/walker.hpp"
#include "support/catch.hpp"

namespace aimstep::test::platforms {

constexpr double radius = 0.42;

template <class T>
struct Rider : Walker<T, MovingBoxes<T>> {
  explicit Rider(Reports reports, const Vec3<T>& feet = {})
      : Walker<T, MovingBoxes<T>>(world, feet), world(reports) {}

  const WalkOutput<T>& play(double seconds) {
    for (auto i = std::max(1L, std::lround(seconds * this->rate)); i > 0; --i) {
      const Vec3<T> from = this->state.position;
      world.advance(1.0 / this->rate);
      this->tick();
      yaw += this->out.turned;
      crushes += this->out.crush_began ? 1 : 0;
      fastest = std::max(fastest, gap(this->out.position, from) * this->rate);
      REQUIRE_FALSE(this->out.faults);
    }
    return this->out;
  }

  void leap() {
    this->input.jump = true;
    play(0);
    this->input.jump = false;
  }

  /// Walls 2 cm thick round a 3 m room, but for the side toward -X.
  void build_room() {
    world.add({{1.51, 0, 1.5}, {0.01, 1.6, 1.5}});
    world.add({{0, 1.51, 1.5}, {9, 0.01, 1.5}});
    world.add({{0, -1.51, 1.5}, {9, 0.01, 1.5}});
    world.add({{0, 0, 3.01}, {9, 1.6, 0.01}});
  }

  MovingBoxes<T> world;
  double yaw = 0;
  double fastest = 0;
  int crushes = 0;
};

Reports any_scene() {
  return GENERATE(Reports::motion, Reports::nothing, Reports::new_ids);
}

TEST_BOTH("a deck that moves and turns takes its rider along", "[locomotion]") {
  const Reports reports = any_scene();
  Rider<TestType> rider(reports, {0, 1, 1});
  rider.rate = GENERATE(20, 60, 240);
  rider.world.add({{0, 0, 0.9}, {2, 2, 0.1}, {1, 0, 0}, 22.5 * degree});
  // A scene that reports nothing has no motion to show in its first tick.
  if (reports != Reports::motion) {
    rider.world.advance(0);
    rider.tick();
  }
  CAPTURE(reports, rider.rate);
  CHECK(gap(rider.play(4).position, {5, 0, 1}) < 2e-5);
  CHECK(gap(rider.yaw, 90 * degree) < 1e-5);
  CHECK(length(rider.out.velocity) == 0);
  CHECK(rider.airborne == 0);
}

TEST_BOTH("a turntable that is sunk in the floor of a room turns its rider", "[locomotion]") {
  Rider<TestType> rider(Reports::nothing, {0, 0.6, 0.002});
  rider.build_room();
  rider.world.add({{0, 0, -0.098}, {1, 1, 0.1}, {}, -90 * degree});
  rider.world.advance(0);
  rider.tick();
  CHECK(gap(rider.play(5).position, {-0.6, 0, 0.002}) < 1e-3);
}

TEST_BOTH("a jump on a lift clears 1.03 m, and comes down where it began", "[locomotion]") {
  const Reports reports = any_scene();
  const double rise = GENERATE(3, -3, 9, 0);
  Rider<TestType> rider(reports, {0, 0, 30});
  const Vec3<double> velocity{GENERATE(0, 6), 0, rise};
  const EntityId lift = rider.world.add({{0, 0, 29.9}, {1, 1, 0.1}});
  const EntityId rail = rider.world.add({{-0.48, 0, 31}, {0.05, 1, 1}});
  rider.play(0.1);
  rider.world[lift].velocity = rider.world[rail].velocity = velocity;
  rider.play(0.5);
  rider.leap();
  const auto over_lift = [&] {
    return detail::scene_cast<double>(rider.out.position) - rider.world[lift].center;
  };
  double cleared = 0;
  for (int i = 0; i < 120; ++i) {
    rider.play(0);
    cleared = std::max<double>(cleared, over_lift().z - 0.1);
  }
  CAPTURE(reports, rise, velocity.x.raw());
  CHECK(gap(cleared, 4.5 * 4.5 / (2 * 9.82)) < 2e-3);
  CHECK(gap(over_lift(), {0, 0, 0.1}) < 2e-3);
  CHECK(rider.landings == 1);
  CHECK(rider.crushes == 0);
}

TEST_BOTH("a deck lends its velocity to a launch, and to a walk off its edge", "[locomotion]") {
  Rider<TestType> rider(any_scene(), {0, 0, 5});
  rider.world.add({{0, 0, 4.9}, {1, 1, 0.1}, {4, 0, 0}});
  rider.play(0.2);
  SECTION("launch") {
    rider.input.launch = rider.input.coast = true;
    rider.input.launch_velocity = {0, 5.8, 3.3};
    rider.play(0);
    rider.input.launch = false;
  }
  SECTION("walk") {
    rider.input = {{0, 1, 0}, 1};
    while (rider.play(0).grounded) REQUIRE(rider.out.position.y < 2);
  }
  const double from = rider.out.position.x;
  CHECK(gap(rider.play(0.8).position.x - from, 4 * 0.8) < 1e-3);
  while (!rider.play(0).grounded) REQUIRE(rider.out.position.z > -1);
  const double landed = rider.out.position.x;
  CHECK(gap(rider.play(1).position.x - landed, 4.0 * 4 / (2 * 20)) < 1e-3);
}

TEST_BOTH("a wall holds back a rider, and a deck that jumps leaves it", "[locomotion]") {
  Rider<TestType> rider(any_scene(), {0, 0, 1});
  const EntityId deck = rider.world.add({{0, 0, 0.9}, {9, 9, 0.1}, {2, 1, 0}});
  rider.world.add({{1.01, 0, 3}, {0.01, 9, 1.9}});
  const Vec3<TestType> held = rider.play(2).position;
  CHECK(gap(held, {1 - radius, 2, 1}) < 0.02);
  CHECK(rider.crushes == 0);
  rider.world[deck].velocity = {};
  rider.world[deck].center.y += 3;
  CHECK(gap(rider.play(0.2).position, held) == 0);
}

/// An engine's controller, which says nothing of what it met.
template <class T>
struct OwnMover : MovingBoxes<T> {
  using MovingBoxes<T>::MovingBoxes;
  MoveResult<T> move(const MoveRequest<T>& request) {
    const MoveResult<T> moved = move_capsule(request, *this);
    return {moved.position, moved.below, moved.sides, moved.above, moved.ground_normal};
  }
};

TEST_CASE("a scene with its own mover is ridden too, unless riding is off", "[locomotion]") {
  OwnMover<float> world(any_scene());
  world.add({{0, 0, 0.9}, {2, 2, 0.1}, {1, 0, 0}, 22.5 * degree});
  Walker<float, OwnMover<float>> walker(world, {0, 1, 1});
  walker.config.rides = GENERATE(true, false);
  for (int i = 0; i < 240; ++i) {
    world.advance(frame);
    walker.tick();
  }
  if (walker.config.rides) {
    CHECK(gap(walker.out.position, {5, 0, 1}) < 0.03);
  } else {
    CHECK(walker.out.position.z < 1e-3);  // left behind, and dropped
  }
}

TEST_CASE("a scene with its own mover is crushed in too", "[locomotion]") {
  OwnMover<float> world(any_scene());
  world.add({{1.01, 0, 1.5}, {0.01, 3, 1.5}});
  world.add({{-2, 0, 1.5}, {1, 3, 1.5}, {1, 0, 0}});
  Walker<float, OwnMover<float>> walker(world);
  for (int i = 0; i < 102; ++i) {
    world.advance(frame);
    walker.tick();
  }
  CHECK(gap(walker.out.position, {1 - radius, 0, 0}) < 2e-3);
  CHECK(walker.out.crushed);
}

TEST_BOTH("a piston pushes the body to the wall at its own speed, and crushes it there",
          "[locomotion]") {
  const Reports reports = any_scene();
  const double speed = GENERATE(0.25, 1, 10);
  const double thickness = GENERATE(0.05, 2);
  Rider<TestType> rider(reports);
  rider.build_room();
  const EntityId piston = rider.world.add({{-1.3 - thickness, 0, 1.5}, {thickness, 1.49, 1.49}});
  // A body that is a collider of the scene itself takes up the filter's one skip.
  const EntityId self = reports != Reports::new_ids && GENERATE(false, true)
                            ? rider.world.add({{0.5, 0, 1}, {0.9, 0.2, 0.2}})
                            : no_entity;
  rider.input.filter.skip = self;
  CAPTURE(reports, speed, thickness, self);
  rider.play(0.1);
  rider.world[piston].velocity.x = speed;
  rider.play(2.5 / speed);
  rider.world[piston].velocity.x = 0;
  CHECK(gap(rider.play(1).position, {1.5 - radius, 0, 0}) < 3e-3);
  CHECK(rider.out.crushed);
  if (reports != Reports::new_ids) CHECK(rider.out.crushed_by == piston);

  rider.world[piston].velocity.x = -speed;
  CHECK(gap(rider.play(1 / speed).position, {1.5 - radius, 0, 0}) < 3e-3);
  CHECK_FALSE(rider.out.crushed);
  CHECK(rider.crushes == 1);
  CHECK(rider.fastest < speed + 0.04);  // a skin a tick
}

TEST_BOTH("a press leaves the body on the floor", "[locomotion]") {
  Rider<TestType> rider(any_scene());
  const double half = GENERATE(0.2, 3);
  const EntityId press = rider.world.add({{0.1, 0, 2.4}, {half, half, 0.1}, {0, 0, -1}});
  rider.play(2);
  CHECK(rider.out.crushed);
  rider.world[press].velocity.z = 1;
  CHECK_FALSE(rider.play(2).crushed);
  CHECK(rider.fastest < 0.04);
  CHECK(rider.crushes == 1);
}

TEST_BOTH("a lift crushes its rider against a ceiling, and brings it down again", "[locomotion]") {
  Rider<TestType> rider(any_scene(), {0, 0, 0.5});
  rider.build_room();
  const EntityId lift = rider.world.add({{0, 0, 0.4}, {1, 1, 0.1}, {0, 0, 1}});
  CHECK(gap(rider.play(2).position, {0, 0, 1.2}) < 3e-3);
  CHECK(rider.out.crushed);
  rider.world[lift].velocity.z = -1;
  CHECK(gap(rider.play(2).position, {0, 0, 0.5}) < 3e-3);
  CHECK(rider.crushes == 1);
}

TEST_BOTH("a door that closes on the body moves it no faster than itself", "[locomotion]") {
  const Reports reports = any_scene();
  const double aside = GENERATE(0, 0.1, 0.3);
  const bool swings = GENERATE(false, true);
  Rider<TestType> rider(reports, {0.7, aside, 0});
  rider.build_room();
  // The one that swings turns about its middle, which is on the wall.
  const double speed = 1.5;
  swings ? rider.world.add({{1.5, -0.8, 1.5}, {1.5, 0.03, 1.4}, {}, speed / 1.5})
         : rider.world.add({{-1.85, 0, 1.5}, {1, 0.03, 1.4}, {speed, 0, 0}});
  CAPTURE(reports, aside, swings);
  for (int i = 0; i < 90; ++i) {
    REQUIRE(rider.play(0).position.x < 1.5 - radius + 1e-3);
    REQUIRE(abs(rider.out.position.y) < 1.5 - radius + 1e-3);
    REQUIRE(abs(rider.out.position.z) < 1e-3);
  }
  CHECK(rider.fastest < speed + 0.04);
  if (swings || aside == 0) CHECK(rider.crushes >= 1);
}

TEST_BOTH("a body that is caught can walk out, and a teleport frees it", "[locomotion]") {
  Rider<TestType> rider(any_scene());
  rider.world.add({{1, 0, 1.5}, {0.1, 9, 1.4}});
  const EntityId piston = rider.world.add({{-1.5, 0, 1.5}, {0.5, 0.5, 1.4}, {1, 0, 0}});
  rider.play(1.2);
  rider.world[piston].velocity = {};
  REQUIRE(rider.play(0.1).crushed);
  SECTION("walk") {
    rider.input = {{0, 1, 0}, 1};
    CHECK(rider.play(1).position.y > 2);
  }
  SECTION("teleport, into a wall") {
    rider.input.teleport = true;
    rider.input.teleport_to = {0.95, 5, 0};
    rider.play(0);
  }
  CHECK_FALSE(rider.out.crushed);
  CHECK_FALSE(rider.is_inside(1e-4));
  CHECK(rider.out.position.x < 0.9 - radius);
}

TEST_BOTH("a slanted plough pushes the body along a wall without crushing it", "[locomotion]") {
  Rider<TestType> rider(any_scene(), {0, 1, 0});
  rider.world.add({{0, 1.51, 1.5}, {30, 0.01, 1.5}});
  rider.world.add({{-1, 1, 1.5}, {0.1, 1, 1.4}, {1, 0, 0}, 0, -30 * degree});
  CHECK(rider.play(5).position.x > 4);
  CHECK(rider.crushes == 0);
  CHECK(rider.fastest < 1.04);
}

TEST_BOTH("random play among boxes that come and go never leaves a sealed room", "[locomotion]") {
  const Reports reports = GENERATE(Reports::motion, Reports::nothing);
  const int seed = GENERATE(range(0, 12));
  Random random{static_cast<std::uint64_t>(seed)};
  Rider<TestType> rider(reports);
  rider.build_room();
  rider.world.add({{-1.51, 0, 1.5}, {0.01, 1.6, 1.5}});
  const std::size_t walls = rider.world.boxes.size();
  for (int i = 0; i < 3; ++i) {
    const double angle = uniform(random, -3, 3);
    const Vec3<double> center{3 * std::cos(angle), 3 * std::sin(angle), uniform(random, -0.5, 2.5)};
    const Vec3<double> half_size = random_point<double>(random, 0.45) + Vec3<double>{0.5, 0.8, 0.5};
    const Vec3<double> velocity = (random_point<double>(random, 0.8) - flat(center)) / 2;
    rider.world.add({center, half_size, velocity, i == 0 ? 0 : uniform(random, -1, 1), angle});
  }
  for (int i = 0; i < 480; ++i) {
    if (i % 30 == 0) rider.input = {random_point<TestType>(random, 1), i % 90 == 0 ? 1 : 0};
    rider.input.jump = i % 100 == 99;
    for (std::size_t box = walls; box < rider.world.boxes.size() && i == 220; ++box) {
      rider.world.boxes[box].velocity = -rider.world.boxes[box].velocity;
    }
    const Vec3<TestType> from = rider.state.position;
    const Vec3<TestType> feet = rider.play(0).position;
    CAPTURE(reports, seed, i);
    REQUIRE((abs(feet.x) < 1.51 - radius && abs(feet.y) < 1.51 - radius));
    REQUIRE((feet.z > -0.01 && feet.z < 1.21));
    REQUIRE(gap(flat(feet), flat(from)) < 0.15);
    REQUIRE((rider.out.crushed || !rider.is_inside(0.03)));
  }
}

}  // namespace aimstep::test::platforms
