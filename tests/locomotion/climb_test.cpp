#include "aimstep/locomotion/climb.hpp"

#include "aimstep/core/hash.hpp"
#include "aimstep/core/origin.hpp"
#include "aimstep/scene/level_scene.hpp"
#include "aimstep/scene/reference_scene.hpp"
#include "locomotion/walker.hpp"
#include "support/generated_level.hpp"

namespace aimstep::test::climbing {

/// The climb and the walk, with no character around them.
template <class T, class Scene>
struct Climber {
  explicit Climber(Scene& world, const Vec3<T>& feet = {}) : walker(world, feet) {
    config.enabled = true;
  }

  const ClimbOutput<T>& tick() {
    input.feet = walker.state.position;
    input.velocity = walker.state.velocity;
    input.grounded = walker.state.grounded;
    input.stopped = walker.out.sides;
    out = step(state, config, input, Tick{ticks++, walker.rate}, walker.scene);
    walker.input.scripted = out.move;
    if (out.ducks) walker.input.half_height = input.crouch_half_height;
    walker.input.direction = input.wish;
    walker.input.magnitude = length(input.wish);
    walker.input.jump = std::exchange(input.jump, false);
    walker.tick();
    return out;
  }

  const ClimbOutput<T>& jump() {
    input.jump = true;
    return tick();
  }

  ClimbEnd finish() {
    for (int i = 0; i < 3 * walker.rate + 3 && tick().end == ClimbEnd::none; ++i) {
      REQUIRE_FALSE(walker.is_inside(0.002));
    }
    return out.end;
  }

  /// Walks ahead until a climb starts.
  ClimbKind push_on(int most_ticks = 120) {
    input.wish = Vec3<T>::forward();
    for (int i = 0; i < most_ticks && !out.started; ++i) tick();
    return out.kind;
  }

  const Vec3<T>& feet() const { return walker.state.position; }

  Walker<T, Scene> walker;
  ClimbConfig<T> config;
  ClimbState<T> state;
  ClimbInput<T> input;
  ClimbOutput<T> out;
  std::int64_t ticks = 0;
};

template <class T>
struct Yard {
  Yard() { scene.add_plane({}, Vec3<T>::up()); }

  /// Across the way, from `near` ahead.
  EntityId wall(double low, double high, double depth, double near = 0.8) {
    return scene.add_box({0, near + depth / 2, (low + high) / 2}, {5, depth / 2, (high - low) / 2});
  }

  ReferenceScene<T> scene;
  Climber<T, ReferenceScene<T>> body{scene};
};

TEST_BOTH("a climb ends a radius onto the ledge, at any tick rate", "[climb]") {
  Yard<TestType> yard;
  const double height = GENERATE(0.35, 0.79, 1.2, 1.94);
  yard.body.walker.rate = GENERATE(1, 20, 60, 240);
  CAPTURE(height, yard.body.walker.rate);
  yard.wall(0, height, 3);
  CHECK(yard.body.jump().kind == (height < 0.8 ? ClimbKind::step : ClimbKind::mantle));
  CHECK(gap(yard.body.out.height, height) < 1e-4);
  CHECK(yard.body.finish() == ClimbEnd::arrived);
  CHECK(gap(yard.body.feet(), {0, 0.8 + 0.42, height}) < 0.002);
  CHECK(yard.body.walker.out.grounded);
}

TEST_BOTH("a vault crosses thin cover and lands behind it", "[climb]") {
  Yard<TestType> yard;
  const double depth = GENERATE(0.01, 0.3, 0.59);
  yard.body.walker.rate = GENERATE(2, 60);
  yard.wall(0, 1.1, depth);
  CHECK(yard.body.jump().kind == ClimbKind::vault);
  CHECK(yard.body.finish() == ClimbEnd::arrived);
  CHECK(gap(yard.body.feet(), {0, 0.8 + depth + 0.45 + 0.42, 0}) < 0.002);
  CHECK(yard.body.walker.out.grounded);
}

TEST_CASE("the height, the reach and the angle each have their limit", "[climb]") {
  const auto jump_at = [](double height, double near, double yaw_deg = 0, double speed = 0) {
    Yard<float> yard;
    yard.wall(0, height, 3, near);
    yard.body.input.actor_yaw = yaw_deg * degree;
    yard.body.walker.state.velocity.y = speed;
    return yard.body.jump();
  };
  CHECK(jump_at(1.97, 0.8).refusal == ClimbRefusal::too_high);
  CHECK(jump_at(1, 0.42 + 0.59).started);
  CHECK_FALSE(jump_at(1, 0.42 + 0.61).started);
  CHECK(jump_at(1, 0.42 + 0.84, 0, 5).started);  // 0.6 + 5 * 0.05
  CHECK_FALSE(jump_at(1, 0.42 + 0.86, 0, 5).started);
  CHECK(jump_at(1, 0.5, 48).started);
  CHECK_FALSE(jump_at(1, 0.5, 52).started);
  CHECK(difference(jump_at(0.25, 0.8), ClimbOutput<>{}).empty());  // the walk's own step
}

TEST_CASE("a route with no room is refused, and one with little is taken crouched", "[climb]") {
  Yard<float> yard;
  SECTION("a low roof over the ledge") {
    yard.wall(0, 1, 3);
    yard.wall(2.1, 3, 3);
    CHECK(yard.body.jump().refusal == ClimbRefusal::no_room);
    CHECK(yard.body.walker.out.jumped);
  }
  SECTION("a roof over the climber") {
    yard.wall(0, 1.5, 3);
    yard.wall(1.9, 3, 2.7, -2);
    CHECK_FALSE(yard.body.jump().started);
  }
  SECTION("a fence at a cliff") {
    yard.wall(0, 1, 0.05);
    yard.body.config.vault_drop = 0.9;
    CHECK(yard.body.jump().refusal == ClimbRefusal::no_landing);
  }
  SECTION("a wall close behind a fence") {
    yard.wall(0, 1, 0.05);
    yard.wall(0, 4, 1, 1.5);
    CHECK(yard.body.jump().refusal == ClimbRefusal::no_room);
  }
  SECTION("a window") {
    const double sill = GENERATE(0.5, 1.1);
    yard.wall(0, sill, 0.2);
    yard.wall(sill + 1.3, 4, 0.2);
    CHECK(yard.body.jump().ducks);
    CHECK(yard.body.finish() == ClimbEnd::arrived);
    CHECK(yard.body.feet().y > 1.4);
  }
  SECTION("a narrow shelf, with nothing under it") {
    yard.wall(1.85, 1.9, 0.6);
    yard.wall(0, 5, 1, 1.4);
    CHECK_FALSE(yard.body.jump().ducks);
    CHECK(yard.body.finish() == ClimbEnd::arrived);
    CHECK(gap(yard.body.feet().z, 1.9) < 0.002);
  }
}

TEST_CASE("walking into a low ledge climbs it, but not a parapet or a higher one", "[climb]") {
  const auto walk_into = [](double height, double depth) {
    Yard<float> yard;
    yard.wall(0, height, depth);
    return yard.body.push_on();
  };
  CHECK(walk_into(0.78, 3) == ClimbKind::step);
  CHECK(walk_into(0.83, 3) == ClimbKind::none);
  CHECK(walk_into(0.6, 0.3) == ClimbKind::none);

  Yard<float> yard;
  yard.wall(0, 0.6, 5);
  yard.wall(0, 1.2, 4, 1.8);
  yard.body.push_on();
  REQUIRE(yard.body.finish() == ClimbEnd::arrived);
  const std::int64_t arrived = yard.body.ticks;
  CHECK(yard.body.push_on() == ClimbKind::step);
  CHECK(yard.body.ticks - arrived == 31);  // the tick after the cooldown's 30
}

TEST_CASE("a jump on stairs stays a jump", "[climb]") {
  Yard<float> yard;
  for (int i = 1; i <= 8; ++i) yard.wall(0, 0.18 * i, 4, 0.2 + 0.28 * i);
  CHECK(difference(yard.body.jump(), ClimbOutput<>{}).empty());
}

TEST_CASE("a ledge is caught in the air, up to a jump's height and an arm's", "[climb]") {
  const double limit = 4.5 * 4.5 / (2 * 9.82) + 1.4;
  for (const double height : {limit - 0.02, limit + 0.02}) {
    Yard<float> yard;
    yard.wall(0, height, 3);
    yard.body.jump();
    CHECK((yard.body.push_on() == ClimbKind::mantle) == (height < limit));
  }

  Yard<float> yard;
  yard.wall(0, 5, 3, 0.45);
  yard.body.walker.state.position.z = 4.5;
  yard.body.walker.state.velocity.z = yard.body.walker.state.vertical_speed = -0.1;
  yard.body.walker.state.grounded = false;
  REQUIRE(yard.body.push_on() == ClimbKind::mantle);
  CHECK((yard.body.out.height >= 1.2 && yard.body.out.height < 1.3));  // a fall waits for that
}

TEST_CASE("a climb that cannot go on ends, with the reason", "[climb]") {
  Yard<float> yard;
  const EntityId ledge = yard.wall(0, 1.8, 3);
  yard.body.jump();
  for (int i = 0; i < 10; ++i) yard.body.tick();
  ClimbEnd expected = ClimbEnd::interrupted;
  SECTION("interrupted") {
    yard.body.input.interrupted = true;
  }
  SECTION("pulling back") {
    yard.body.input.wish = {0.3, -1, 0};
    expected = ClimbEnd::let_go;
  }
  SECTION("the ledge goes") {
    yard.scene.remove(ledge);
    expected = ClimbEnd::ledge_lost;
  }
  SECTION("a hatch closes") {
    yard.wall(2.8, 3, 4, -2);
    expected = ClimbEnd::blocked;
  }
  CHECK(yard.body.finish() == expected);
  CHECK(yard.body.walker.run(1.5).grounded);
  CHECK(yard.body.feet().z < 0.01);
}

TEST_CASE("hollow blocks of triangles are climbed, at any yaw and lean", "[climb]") {
  Random random{3};
  for (int trial = 0; trial < 60; ++trial) {
    const bool thin = trial % 2 == 0;
    const bool tall = trial % 10 >= 8;
    const double height = tall ? 3 : uniform(random, 0.9, thin ? 1.2 : 1.7);
    const double depth = thin ? 0.1 : 1.5;
    const Real<float> yaw = uniform(random, -3, 3);
    const Quat<> lean = yaw_pitch_rotation(yaw, uniform(random, -0.15, 0.1));
    LevelMesh mesh;
    add_block(mesh, {{0, 0, -1}, {}}, {10, 10, 1});
    add_block(mesh, {direction_of(yaw, 0) * 0.75 + lean * Vec3<>{0, depth, 0}, lean},
              {3, depth, height}, 2);
    const Level level = built(level_of(mesh));
    LevelScene<> scene(level);
    Climber<float, LevelScene<>> body(scene);
    body.input.actor_yaw = yaw + uniform(random, -0.4, 0.4);
    CAPTURE(trial);
    if (tall) {
      CHECK(body.jump().refusal == ClimbRefusal::too_high);
      continue;
    }
    REQUIRE(body.jump().kind == (thin ? ClimbKind::vault : ClimbKind::mantle));
    CHECK(body.finish() == ClimbEnd::arrived);
    CHECK(body.walker.out.grounded);
    CHECK((body.feet().z < 0.01) == thin);
  }
}

TEST_CASE("a climb goes with a moving deck, whether or not the scene gives speeds", "[climb]") {
  const Level empty;
  MovingColliders<> moving;
  REQUIRE(moving.add(LevelShape<>::box({}, {5, 5, 0.5}), {8}));
  REQUIRE(moving.add(LevelShape<>::box({}, {1.5, 1.5, 0.75}), {9}));
  LevelScene scene(empty, moving);
  Climber<float, decltype(scene)> body(scene);
  const bool says = GENERATE(true, false);
  const Vec3<> velocity = GENERATE(Vec3<>{1, 3, 0.5}, Vec3<>{0, -3, -1});
  CAPTURE(says, velocity.y);
  Transform<> deck;
  const auto advance = [&] {
    deck = {velocity * frame * body.ticks, yaw_rotation(Real<float>(says ? body.ticks : 0) / 120)};
    for (const auto& [id, place] :
         {std::pair{8U, Vec3<>{0, 0, -0.5}}, std::pair{9U, Vec3<>{0, says ? 1.93 : 2.1, 0.75}}}) {
      const Transform<> pose{deck * place, deck.rotation};
      says&& body.ticks > 0 ? moving.move(id, pose, frame) : moving.place(id, pose);
    }
    return body.tick();
  };
  for (int tick = 0; tick < 5; ++tick) advance();
  body.input.jump = true;
  REQUIRE(advance().started);
  while (advance().end == ClimbEnd::none) REQUIRE(body.ticks < 120);
  CHECK(body.out.end == ClimbEnd::arrived);
  CHECK(gap(inverse(deck) * body.feet(), {0, (says ? 0.43 : 0.6) + 0.42, 1.5}) < 0.1);
}

TEST_CASE("bad input changes nothing, and an unused climb has nothing to shift", "[climb]") {
  Yard<float> yard;
  yard.wall(0, 1, 3);
  shift_origin(yard.body.state, Vec3<>{100, 0, 0});
  CHECK(state_hash(yard.body.state) == state_hash(ClimbState<>{}));
  yard.body.jump();
  const ClimbState<> before = yard.body.state;
  SECTION("not a number") {
    yard.body.input.wish.x = not_a_number;
  }
  SECTION("no radius") {
    yard.body.input.radius = 0;
  }
  CHECK(yard.body.tick().faults.bad_input);
  CHECK(difference(before, yard.body.state).empty());
}

}  // namespace aimstep::test::climbing
