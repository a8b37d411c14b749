#include "aimstep/body/lying.hpp"

#include "aimstep/body/stance.hpp"
#include "aimstep/scene/reference_scene.hpp"
#include "support/catch.hpp"

namespace aimstep::test::lying {

template <class T>
struct Floor {
  ReferenceScene<T> scene;
  LyingState<T> state;
  LyingInput<T> input;

  explicit Floor(const Vec3<T>& normal = Vec3<T>::up()) { scene.add_plane({}, normal); }

  /// A wall whose face is that far along `outward`, a unit vector.
  void add_wall(const Vec3<T>& outward, double away) { scene.add_plane(outward * away, -outward); }

  LyingOutput<T> settled() {
    LyingOutput<T> out;
    for (int tick = 0; tick < 90; ++tick) out = step(state, {}, input, frame, scene);
    return out;
  }

  bool has_room() {
    Faults faults;
    return has_room_to_lie({}, input, scene, faults);
  }
};

TEST_BOTH("on open, level ground a lying body is left as it is", "[lying]") {
  Floor<TestType> floor;
  floor.input.feet.z = 0.0005;
  floor.input.heading = 2;
  CHECK(difference(floor.settled(), {}).empty());
  CHECK(difference(floor.state, {}).empty());
}

TEST_BOTH("a lying body shifts by what a wall takes of its length, and then folds", "[lying]") {
  using V = Vec3<TestType>;
  Floor<TestType> behind;
  behind.add_wall(-V::forward(), 0.45);
  CHECK(gap(behind.settled().shift, {0, 1 - 0.45, 0}) < 0.01);

  Floor<TestType> ahead;
  ahead.add_wall(V::forward(), 0.6);
  CHECK(gap(ahead.settled().shift, {0, 0.6 - 0.8, 0}) < 0.01);
  CHECK(ahead.settled().fold == 0);

  // 1.7 m for a body of 1.8 m, whose legs can give 0.5 m.
  ahead.add_wall(-V::forward(), 1.1);
  CHECK(gap(ahead.settled().fold, 0.1 / 0.5) < 0.03);
  CHECK(ahead.settled().turn == 0);

  ahead.input.lowered = 0;
  ahead.settled();
  CHECK(difference(ahead.state, {}).empty());
}

TEST_BOTH("in a corridor a lying body turns no further than its length allows", "[lying]") {
  using V = Vec3<TestType>;
  Floor<TestType> floor;
  floor.add_wall(V::right(), 0.5);
  floor.add_wall(-V::right(), 0.5);
  // Between the walls its line, which is 0.12 m thick either way, spans 1.65 m at this angle.
  const double widest = std::asin((1 - 0.24) / (1.65 - 0.24));
  LyingOutput<TestType> out;
  for (int tick = 0; tick <= 150; ++tick) {
    floor.input.heading = tick * degree;
    out = step(floor.state, {}, floor.input, frame, floor.scene);
  }
  CHECK(gap(floor.input.heading + out.turn, widest) < 3 * degree);
  CHECK_FALSE(out.cramped);

  floor.input.heading = 0.2;
  CHECK(floor.settled().turn == 0);

  floor.input.heading = 90 * degree;
  floor.state = {};
  CHECK(floor.has_room());
  CHECK(std::abs(std::cos(90 * degree + floor.settled().turn.raw())) >
        std::cos(widest + 5 * degree));

  floor.add_wall(V::forward(), 0.45);
  floor.add_wall(-V::forward(), 0.45);
  CHECK_FALSE(floor.has_room());
  CHECK(floor.settled().cramped);
}

TEST_BOTH("a lying body takes the slope of a hill, and that of stairs", "[lying]") {
  using V = Vec3<TestType>;
  const V normal = normalize_or(V{0.3, -0.5, 1}, {});
  Floor<TestType> hill(normal);
  hill.input.feet.z = 0.42 / normal.z - 0.42;  // where a capsule's tip rests
  for (const double heading : {0.0, 1.0, -2.5}) {
    hill.input.heading = heading;
    const LyingOutput<TestType> out = hill.settled();
    CHECK(gap(out.ground.normal, normal) < 0.01);
    CHECK(gap(out.ground.height, -hill.input.feet.z) < 0.01);
    CHECK(length(out.shift) == 0);
  }

  Floor<TestType> stairs;
  for (int i = 1; i <= 12; ++i) stairs.scene.add_box({0, 0.3 * i + 2, 0.09 * i}, {2, 2, 0.09 * i});
  stairs.input.feet = {0, 1.8, 1.15};
  const LyingOutput<TestType> out = stairs.settled();
  CHECK(gap(-out.ground.normal.y / out.ground.normal.z, 0.18 / 0.3) < 0.1);
  CHECK(length(out.shift) == 0);

  // With only its head over an edge, it stays level.
  Floor<TestType> deck;
  deck.scene.add_box({0, -2, 0.2}, {2, 2.45, 0.2});
  deck.input.feet.z = 0.4;
  CHECK(gap(deck.settled().ground.normal, V::up()) < 1e-4);
}

TEST_BOTH("the lying step refuses bad input, and no time changes nothing", "[lying]") {
  Floor<TestType> floor;
  floor.add_wall(Vec3<TestType>::forward(), 0.5);
  step(floor.state, {}, floor.input, 0, floor.scene);
  floor.input.radius = 0;
  CHECK(step(floor.state, {}, floor.input, frame, floor.scene).faults.bad_input);
  floor.input = {{not_a_number, 0, 0}};
  CHECK(step(floor.state, {}, floor.input, frame, floor.scene).faults.bad_input);
  CHECK_FALSE(floor.has_room());
  CHECK(difference(floor.state, {}).empty());

  LyingConfig<TestType> config;
  config.folded_back = 1.5;
  CHECK(refused_field(config) == "folded_back");
}

TEST_BOTH("a thin prone capsule widens as it rises, and only where it has the width", "[lying]") {
  using V = Vec3<TestType>;
  StanceConfig<TestType> config;
  config.prone_radius = config.prone_half_height = 0.28;
  Floor<TestType> floor;
  floor.add_wall(V::right(), 0.29);
  StanceState<TestType> state{Stance::prone};
  StanceInput<TestType> input{StanceRequest::none, {0, 0, 0.0005}};
  StanceOutput<TestType> out = step(state, config, input, {}, floor.scene);
  CHECK((gap(out.radius, 0.28) < 1e-6 && gap(out.half_height, 0.28) < 1e-6));

  input.request = StanceRequest::stand;
  for (int tick = 0; tick < 18; ++tick) out = step(state, config, input, {}, floor.scene);
  CHECK(gap(out.radius, (0.28 + 0.42) / 2) < 1e-6);

  state = {Stance::prone};
  floor.add_wall(-V::right(), 0.5);
  CHECK(step(state, config, input, {}, floor.scene).refusal == StanceRefusal::no_headroom);
}

}  // namespace aimstep::test::lying
