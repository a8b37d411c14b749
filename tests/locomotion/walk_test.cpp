#include "aimstep/locomotion/walk.hpp"

#include <utility>

#include "aimstep/core/hash.hpp"
#include "aimstep/core/origin.hpp"
#include "aimstep/scene/reference_scene.hpp"
#include "locomotion/walker.hpp"
#include "support/catch.hpp"

namespace aimstep::test::walk {

/// Level ground that counts the sweeps made against it.
template <class T>
struct Field : ReferenceScene<T, 4> {
  explicit Field(const Vec3<T>& normal = Vec3<T>::up()) { this->add_plane({}, normal); }
  SceneHit<T> sweep(const Sweep<T>& query) {
    ++sweeps;
    SceneHit<T> hit = ReferenceScene<T, 4>::sweep(query);
    hit.fixed = fixed;
    return hit;
  }
  bool fixed = false;
  int sweeps = 0;
};

template <class T>
using FieldWalker = Walker<T, Field<T>>;

/// The distance that `ticks` ticks from rest cover at 60 Hz: a geometric series.
double distance_from_rest(double speed, int ticks) {
  return speed * frame * (ticks - 5 * (1 - std::pow(5.0 / 6, ticks)));
}

TEST_BOTH("standing still keeps the feet put, grounded, for one sweep a tick", "[locomotion]") {
  Field<TestType> field;
  field.fixed = GENERATE(false, true);
  FieldWalker<TestType> walker(field);
  walker.tick();
  CHECK(std::exchange(field.sweeps, 0) == (field.fixed ? 2 : 3));  // to see if the ground moves
  walker.run(1);
  CHECK(state_hash(walker.state) == state_hash(WalkState<TestType>{}));
  CHECK(walker.airborne == 0);
  CHECK(walker.landings == 0);
  CHECK(field.sweeps == 60);
}

TEST_BOTH("walking gathers speed by the closed form, and comes to rest", "[locomotion]") {
  Field<TestType> field;
  FieldWalker<TestType> walker(field);
  CHECK(gap(walker.go({0, 7, 3}, 0.5).speed, 3.2 * (1 - std::pow(5.0 / 6, 30))) < 1e-5);
  CHECK(gap(walker.out.position, {0, distance_from_rest(3.2, 30), 0}) < 1e-5);
  CHECK(gap(walker.out.velocity, {0, walker.out.speed, 0}) == 0);
  CHECK(field.sweeps == 2 + 60);

  walker.go({}, 3);
  CHECK(gap(walker.out.position.y, 3.2 * 0.5) < 1e-5);  // the run-out repays the run-up
  const auto rested = walker.state;
  CHECK(walker.tick().speed == 0);
  CHECK(difference(walker.state, rested).empty());
}

TEST_BOTH("the goal speed follows the stick, up to the limit", "[locomotion]") {
  Field<TestType> field;
  FieldWalker<TestType> walker(field);
  walker.input = {{1, 0, 0}, 0.3, 5.5};
  CHECK(gap(walker.tick().goal_speed, 1.65) < 1e-6);
  walker.input.magnitude = 9;
  CHECK(gap(walker.tick().goal_speed, 5.5) < 1e-6);
  walker.input.base_speed = 50;
  CHECK(gap(walker.tick().goal_speed, 6.4) < 1e-6);
}

TEST_BOTH("only the corrected slope factor is slower uphill", "[locomotion]") {
  const double angle = 20 * degree;
  const auto pace = [&](Formulation formulation, const Vec3<TestType>& direction) {
    Field<TestType> hill({0, -std::sin(angle), std::cos(angle)});
    FieldWalker<TestType> walker(hill, {0, 0, 0.1});
    walker.config.slope_formulation = formulation;
    const Vec3<TestType> from = walker.go(direction, 2).position;
    const double covered = gap(walker.run(1).position, from);
    CHECK(walker.airborne == 0);
    return covered / 3.2;
  };
  CHECK(gap(pace(Formulation::corrected, {0, 1, 0}), 1 - 0.3 * std::sin(angle)) < 1e-3);
  CHECK(gap(pace(Formulation::corrected, {0, -1, 0}), 1 + 0.3 * std::sin(angle)) < 1e-3);
  CHECK(gap(pace(Formulation::corrected, {1, 0, 0}), 1) < 1e-3);
  CHECK(gap(pace(Formulation::as_published, {0, 1, 0}), 1.3 - 0.3 * std::cos(angle)) < 1e-3);
}

TEST_BOTH("a jump follows its parabola at any tick rate, and lands once", "[locomotion]") {
  Field<TestType> field;
  FieldWalker<TestType> walker(field);
  walker.rate = GENERATE(30, 60, 1000);
  walker.jump();
  CHECK(walker.out.jumped);
  walker.jump();
  CHECK_FALSE(walker.out.jumped);
  walker.run(1.5);
  CHECK(gap(walker.highest, 4.5 * 4.5 / (2 * 9.82)) < 2e-3);
  CHECK(gap(walker.airborne, 2 * 4.5 / 9.82 * walker.rate) <= 1);
  CHECK(walker.landings == 1);
  CHECK(abs(walker.out.position.z) < 1e-3);
}

TEST_BOTH("a fall reaches its top speed", "[locomotion]") {
  EmptyScene<TestType> nothing;
  Walker<TestType, EmptyScene<TestType>> walker(nothing);
  CHECK(gap(walker.run(1).position.z, -9.82 / 2) < 1e-4);
  CHECK(walker.run(6).velocity.z == -55);
}

template <class T>
void dive(FieldWalker<T>& walker, const Vec3<T>& velocity) {
  walker.input.coast = true;
  walker.input.launch = true;
  walker.input.launch_velocity = velocity;
  walker.tick();
  walker.input.launch = false;
  for (int i = 0; i < 200 && !walker.out.landed; ++i) walker.tick();
}

TEST_BOTH("a dive replaces the velocity, ignores the stick and flies 3.9 m", "[locomotion]") {
  Field<TestType> field;
  FieldWalker<TestType> walker(field);
  const Vec3<TestType> from = walker.go({1, 0, 0}, 1).position;
  walker.input.jump = true;
  walker.input.root_motion_weight = 1;
  dive(walker, {0, -5.8, 3.3});
  const Vec3<TestType> landing = walker.out.position;
  CHECK(gap(landing, from + Vec3<TestType>{0, -5.8 * 2 * 3.3 / 9.82, 0}) < 5.8 * frame);

  SECTION("a stop ends it there") {
    walker.input.stop = true;
    CHECK(gap(walker.run(1).position, landing) == 0);
  }
  SECTION("friction ends it after v^2 / 2a") {
    walker.input.slide_friction = 20;
    CHECK(gap(gap(walker.run(1).position, landing), 5.8 * 5.8 / 40) < 5.8 * frame);
  }
  CHECK(length(walker.out.velocity) == 0);
}

TEST_BOTH("a dive loses the part of its velocity that goes into a wall", "[locomotion]") {
  Field<TestType> field;
  field.add_box({0, 2, 2}, {1.5, 0.5, 2});
  FieldWalker<TestType> walker(field);
  dive(walker, {4, 4, 3.3});
  CHECK(walker.out.position.x > 2);  // past the wall's end
  CHECK(gap(walker.out.velocity, {4, 0, 0}) < 0.05);
}

TEST_BOTH("root motion is blended with the move, never added to it", "[locomotion]") {
  Field<TestType> field;
  FieldWalker<TestType> walker(field);
  const double weight = GENERATE(0.0, 0.25, 1.0);
  const Vec3<TestType> from = walker.go({0, 1, 0}, 2).position;
  walker.input.root_motion = {0, 2 * frame, 0};
  walker.input.root_motion_weight = weight;
  CHECK(gap(gap(walker.run(1).position, from), 3.2 - 1.2 * weight) < 1e-4);
}

TEST_BOTH("a teleport arrives at rest, on the ground or falling", "[locomotion]") {
  Field<TestType> field;
  field.add_box({0, 10, 0}, {50, 1, 50});
  FieldWalker<TestType> walker(field);
  walker.go({1, 0, 0}, 1);
  walker.jump();
  const double height = GENERATE(0, 5);
  walker.input = {};
  walker.input.jump = true;
  walker.input.teleport = true;
  walker.input.teleport_to = {0, 20, height};
  const auto out = walker.tick();
  CHECK(gap(out.position, {0, 20, height}) < 2e-3);
  CHECK(out.grounded == (height == 0));
  CHECK_FALSE(out.landed);
  CHECK(length(flat(out.velocity)) == 0);
}

TEST_BOTH("a slow walk keeps its speed and heading 10 km from the origin", "[locomotion]") {
  const Vec3<TestType> start{10000, -10000, 0};
  Field<TestType> field;
  FieldWalker<TestType> walker(field, start);
  walker.input.base_speed = 0.02;  // a third of the position's last bit each tick
  const double covered = distance_from_rest(0.02, 600);
  CHECK(gap(walker.go({0.6, 0.8, 0}, 10).position - start, {0.6 * covered, 0.8 * covered, 0}) <
        1e-3);

  shift_origin(walker.state, start);
  CHECK(gap(length(walker.tick().position), covered) < 2e-3);
}

TEST_BOTH("walking keeps its state on a zero step or a bad input", "[locomotion]") {
  Field<TestType> field;
  FieldWalker<TestType> walker(field);
  walker.go({0, 1, 0}, 0.5);
  const auto before = walker.state;
  const auto paused = step(walker.state, walker.config, walker.input, 0, field);
  CHECK_FALSE(paused.faults);
  CHECK(difference(paused.velocity, before.velocity).empty());

  SECTION("not finite") {
    walker.input.direction.x = not_a_number;
  }
  SECTION("no radius") {
    walker.input.radius = 0;
  }
  SECTION("negative friction") {
    walker.input.slide_friction = -1;
  }
  SECTION("out of range") {
    walker.input.teleport = walker.input.launch = true;
    walker.input.teleport_to = walker.input.launch_velocity = {largest_size, 0, 0};
  }
  CHECK(walker.tick().faults.bad_input);
  CHECK(difference(walker.out.position, before.position).empty());
  CHECK(difference(walker.state, before).empty());
  CHECK(refused_field(walker.config).empty());
}

/// Every sweep hits half way, with this normal.
template <class T>
struct FaultyScene {
  SceneHit<T> sweep(const Sweep<T>& /*query*/) const { return {true, false, 0.5, 0, {}, normal}; }
  Vec3<T> normal;
};

TEST_BOTH("walking survives a scene's bad normals", "[locomotion]") {
  const auto walked = [](double size) {
    FaultyScene<TestType> scene{{0, size, 0}};
    Walker<TestType, FaultyScene<TestType>> walker(scene);
    walker.config.air_acceleration = 100;  // it finds no ground, and runs as if it did
    return walker.go({0, -1, 0}, 0.5);
  };
  CHECK(difference(walked(1e9), walked(1)).empty());
  CHECK(all_finite(walked(0)));
  const auto missed = walked(not_a_number);
  CHECK(missed.faults.bad_scene_answer);
  CHECK(gap(missed.position, {0, -distance_from_rest(3.2, 30), -9.82 / 8}) < 1e-5);
}

/// An engine's controller over a floor at z = 0. It has no sweeps to fall back on.
template <class T>
struct EngineScene {
  MoveResult<T> move(const MoveRequest<T>& request) {
    MoveResult<T> result;
    result.position = request.position + request.displacement;
    result.below = result.position.z < floor_height;
    if (result.below) result.position.z = floor_height;
    return result;
  }
  Real<T> floor_height = 0;
};

TEST_BOTH("an engine's own mover gives the same walk and jump", "[locomotion]") {
  Field<TestType> field;
  EngineScene<TestType> engine;
  FieldWalker<TestType> ours(field);
  Walker<TestType, EngineScene<TestType>> theirs(engine);
  ours.input = theirs.input = {{1, 1, 0}, 1};
  for (int i = 0; i < 150; ++i) {
    ours.input.jump = theirs.input.jump = i == 40;
    REQUIRE(gap(ours.tick().position, theirs.tick().position) < 1e-3);
    REQUIRE(ours.out.grounded == theirs.out.grounded);
  }
  CHECK(theirs.landings == 1);

  const Vec3<TestType> before = theirs.state.position;
  engine.floor_height = infinity;
  CHECK(theirs.tick().faults.bad_scene_answer);
  CHECK(gap(theirs.out.position, before) == 0);
  CHECK(theirs.out.grounded);
}

template <class T>
struct ForwardingField : Field<T> {
  using Field<T>::Field;
  MoveResult<T> move(const MoveRequest<T>& request) { return move_capsule(request, *this); }
};

TEST_BOTH("a scene whose mover is the built-in one changes no bit", "[locomotion]") {
  Random random{5};
  for (int round = 0; round < 10; ++round) {
    const Vec3<TestType> normal = random_point<TestType>(random, 0.2) + Vec3<TestType>::up();
    Field<TestType> plain(normal);
    ForwardingField<TestType> forwarding(normal);
    FieldWalker<TestType> first(plain);
    Walker<TestType, ForwardingField<TestType>> second(forwarding);
    CHECK(difference(first.go({1, 2, 0}, 0.5), second.go({1, 2, 0}, 0.5)).empty());
    CHECK(difference(first.state, second.state).empty());
  }
}

}  // namespace aimstep::test::walk
