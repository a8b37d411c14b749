#include "aimstep/body/posture.hpp"

#include "aimstep/locomotion/walk.hpp"
#include "aimstep/scene/reference_scene.hpp"
#include "support/catch.hpp"

namespace aimstep::test::posture {

/// Posture, the built-in mover and the prone direction, wired as a game would.
template <class T>
struct Body {
  Body() { ground = scene.add_plane({}, Vec3<T>::up()); }

  void tick() {
    const Real<T> dt = seconds_of<T>(1, now.rate);
    input.feet = mover.position;
    input.velocity = mover.velocity;
    input.grounded = mover.grounded;
    input.landed = moved.landed;
    out = step(state, config, input, now, scene);

    WalkInput<T> walk;
    walk.direction = out.intent.wish;
    walk.magnitude = length(out.intent.wish);
    walk.base_speed = out.stance.stance == Stance::prone ? 1.5 : 3.2;
    walk.half_height = out.stance.half_height;
    walk.coast = !out.can_move;
    walk.launch = out.dive.sets_velocity;
    walk.launch_velocity = out.dive.velocity;
    moved = step(mover, {}, walk, dt, scene);

    prone = step(prone_state, {}, prone_input(out, input.control_yaw, 0, moved.velocity), dt);
    ++now.index;
  }

  void run(double seconds) {
    for (auto i = std::lround(seconds * now.rate); i > 0; --i) tick();
  }

  void ask(StanceRequest request) {
    input.stance = request;
    tick();
    input.stance = StanceRequest::none;
  }

  void dive(const Vec2<T>& move) {
    input.move = move;
    input.dive = true;
    tick();
    input.move = {};
    input.dive = false;
  }

  DiveEnd finish_dive() {
    for (int i = 0; i < 20 * now.rate && out.dive.phase != DivePhase::none; ++i) tick();
    return out.dive.end;
  }

  ReferenceScene<T, 4> scene;
  EntityId ground;
  Tick now;
  PostureConfig<T> config;
  PostureState<T> state;
  PostureInput<T> input;
  PostureOutput<T> out;
  WalkState<T> mover;
  WalkOutput<T> moved;
  ProneState<T> prone_state;
  ProneOutput<T> prone;
};

TEST_BOTH("a back dive flies 3.9 m, lies on the back, and turns onto the side", "[body]") {
  Body<TestType> body;
  body.now.rate = GENERATE(30, 60, 144);
  body.input.aiming = true;
  body.dive({0, -1});
  REQUIRE(body.finish_dive() == DiveEnd::landed);
  CHECK(gap(body.mover.position, {0, -5.8 * 2 * 3.3 / 9.82, 0}) < 0.2);
  CHECK(body.out.stance.stance == Stance::prone);
  CHECK(gap(body.out.stance.center_shift, 0.42 - 0.9) < 1e-6);
  CHECK(body.prone.previous == BodyAnimation::landing);
  CHECK(body.prone.animation == BodyAnimation::lying_aim);
  CHECK(body.prone.pose_weight == 1);
  CHECK(abs(body.prone.yaw) > 170 * degree);

  for (int i = 1; i <= 90; ++i) {
    body.input.control_yaw = i * degree;
    body.tick();
    CHECK(body.prone.pose_weight == 1);
  }
  CHECK(gap(body.prone.yaw, -90 * degree) < 1e-5);
  CHECK(gap(body.out.facing.yaw, 90 * degree) < 1e-5);
}

TEST_BOTH("a side dive lands on the side and a front dive on the belly", "[body]") {
  const double right = GENERATE(-1, 0, 1);
  Body<TestType> body;
  body.input.aiming = true;
  body.dive({right, 0});
  CHECK(gap(body.out.dive.blend, 0.5 + right / 4) < 1e-6);
  body.finish_dive();
  CHECK(gap(body.prone.yaw, -right * 90 * degree) < 1e-5);
  CHECK(body.prone.pose_weight == std::abs(right));
}

TEST_BOTH("past 0.4 s the dive's clip stops while the height still changes", "[body]") {
  Body<TestType> body;
  body.dive({0, 1});
  for (int i = 1; i < 40; ++i) {
    const double height = body.mover.position.z;
    body.tick();
    REQUIRE(body.out.dive.phase == DivePhase::diving);
    CHECK(body.out.dive.play_rate == (i < 24 ? 1 : 0));
    CHECK(gap(body.out.dive.clip_time, std::fmin(i * frame, 0.4)) < 1e-6);
    if (i >= 24) CHECK(body.mover.position.z < height - 0.01);
  }
}

TEST_BOTH("on a reversal the dive follows the input and replaces the velocity", "[body]") {
  Body<TestType> body;
  body.input.move = {0, 1};
  body.run(1);
  REQUIRE(body.mover.velocity.y > 3);
  body.dive({0, -0.3});
  CHECK(gap(body.out.dive.velocity, {0, -5.8, 3.3}) < 1e-6);
  CHECK(gap(body.mover.velocity.y, -5.8) < 1e-6);
}

TEST_BOTH("a dive records move and aim input, but neither steers nor turns it", "[body]") {
  Body<TestType> body;
  body.dive({});
  body.input.move = {1, 0};
  body.input.aiming = true;
  body.input.control_yaw = 1;
  body.run(1);
  REQUIRE(body.out.dive.phase == DivePhase::landing);
  CHECK(body.out.intent.recent);
  CHECK(body.out.aiming);
  CHECK(body.out.facing.yaw == 0);
  CHECK(body.mover.position.x == 0);
  CHECK_FALSE(body.out.crawl.crawling);

  body.finish_dive();
  CHECK(body.prone.animation == BodyAnimation::crawling_aim);
  CHECK(body.prone.pose_weight == 0);
  body.run(0.5);
  CHECK(gap(body.out.facing.yaw, 1) < 1e-6);
}

TEST_BOTH("pushing at a wall still counts as crawling", "[body]") {
  Body<TestType> body;
  body.scene.add_box({0, 2, 1}, {5, 1, 1});
  body.state.stance.stance = Stance::prone;
  body.input.move = {0, 1};
  body.run(2);
  CHECK(length(body.mover.velocity) < 0.03);
  CHECK(body.prone.animation == BodyAnimation::crawling);
}

TEST_BOTH("standing up under a ceiling is refused, and allowed once clear", "[body]") {
  Body<TestType> body;
  body.scene.add_box({0, 4, 1.6}, {3, 2, 0.2});
  body.ask(StanceRequest::prone);
  body.run(1);
  const auto crawl = [&] {
    body.input.move = {0, 1};
    body.run(2.5);
    body.input.move = {};
    body.run(0.5);
  };
  crawl();
  body.ask(StanceRequest::stand);
  CHECK(body.out.stance.refusal == StanceRefusal::no_headroom);
  crawl();
  CHECK(body.out.stance.stance == Stance::prone);
  body.ask(StanceRequest::stand);
  body.run(1);
  CHECK(body.out.stance.stance == Stance::stand);
}

TEST_BOTH("a dive up or down a slope lands, and the body can get up there", "[body]") {
  const double way = GENERATE(-1, 1);
  Body<TestType> body;
  body.scene.remove(body.ground);
  body.scene.add_plane({0, 0, -0.05}, {0, -0.3, 1});
  body.run(0.5);
  body.dive({0, way});
  REQUIRE(body.finish_dive() == DiveEnd::landed);
  CHECK(gap(body.mover.position.y, way * 5.8 * 2 * (3.3 - 0.3 * 5.8 * way) / 9.82) < 0.2);
  body.ask(StanceRequest::stand);
  body.run(1);
  CHECK(body.out.stance.stance == Stance::stand);
}

TEST_BOTH("a dive under a low ceiling is cut short but still ends prone", "[body]") {
  Body<TestType> body;
  body.scene.add_box({0, 0, 2.85}, {9, 9, 1});
  body.dive({0, 1});
  CHECK(body.finish_dive() == DiveEnd::landed);
  CHECK(body.mover.position.y < 1);
}

TEST_BOTH("a dive off an edge lands below, or times out if there is no below", "[body]") {
  const bool has_floor = GENERATE(true, false);
  Body<TestType> body;
  body.scene.remove(body.ground);
  body.scene.add_box({0, 0, -1}, {1, 1, 1});
  if (has_floor) body.scene.add_plane({0, 0, -10}, Vec3<TestType>::up());
  body.dive({0, 1});
  CHECK(body.finish_dive() == (has_floor ? DiveEnd::landed : DiveEnd::timed_out));
  CHECK(body.out.stance.stance == (has_floor ? Stance::prone : Stance::stand));
  CHECK(body.out.can_move);
}

TEST_BOTH("with slide friction a landing slides v^2 / 2a farther", "[body]") {
  Body<TestType> stopping;
  Body<TestType> sliding;
  sliding.config.dive.slide_friction = 20;
  for (auto* body : {&stopping, &sliding}) {
    body->dive({0, 1});
    body->finish_dive();
    CHECK(length(body->mover.velocity) == 0);
  }
  const double expected = 5.8 * 5.8 / 40 - 5.8 * frame / 2;  // each tick brakes, then moves
  CHECK(gap(sliding.mover.position.y - stopping.mover.position.y, expected) < 0.005);
}

TEST_BOTH("a dive cancels lying down and refuses stance requests", "[body]") {
  Body<TestType> body;
  body.ask(StanceRequest::prone);
  body.run(0.3);
  body.input.stance = StanceRequest::crouch;
  body.dive({});
  CHECK(body.out.stance.refusal == StanceRefusal::diving);
  body.input.stance = StanceRequest::none;
  body.run(0.5);
  CHECK(body.out.stance.stance == Stance::stand);
  CHECK_FALSE(body.out.stance.in_transition);
}

TEST_BOTH("bad input changes no posture", "[body]") {
  Body<TestType> body;
  body.dive({1, 0});
  const PostureState<TestType> before = body.state;
  PostureInput<TestType> input;
  input.interrupted = true;
  CHECK(step(body.state, body.config, input, Tick{1, 0}, body.scene).faults.bad_input);
  input.velocity.z = not_a_number;
  CHECK(step(body.state, body.config, input, body.now, body.scene).faults.bad_input);
  CHECK(difference(body.state, before).empty());
}

TEST_BOTH("posture and prone configurations are refused by field", "[body]") {
  PostureConfig<TestType> config;
  CHECK(refused_field(config).empty());
  CHECK(refused_field(ProneConfig<TestType>{}).empty());
  config.stance.crouch_half_height = 1;
  CHECK(refused_field(config) == "stance.crouch_half_height");
  config.crawl.reference_speed = 0;
  CHECK(refused_field(config) == "crawl.reference_speed");
}

TEST_BOTH("under random input the body never rises into a ceiling or jumps a weight", "[body]") {
  Body<TestType> body;
  body.scene.add_box({0, 12, 1.6}, {50, 10, 0.2});
  Random random{4};
  const auto sometimes = [&](double chance) { return uniform(random, 0, 1) < chance; };
  int landings = 0;
  int refusals = 0;
  for (int i = 0; i < 6000; ++i) {
    if (sometimes(0.02)) {
      const double way = body.mover.position.y > 4 ? -1 : 1;
      body.input.move = sometimes(0.4) ? Vec2<TestType>{} : Vec2<TestType>{0.3, way};
    }
    body.input.control_yaw = uniform(random, -1, 1);
    body.input.stance = static_cast<StanceRequest>(sometimes(0.03) ? 1 + i % 3 : 0);
    body.input.dive = sometimes(0.01);
    body.input.interrupted = sometimes(0.002);
    const auto before = body.prone;
    body.tick();
    landings += body.out.dive.end == DiveEnd::landed ? 1 : 0;
    refusals += body.out.stance.refusal == StanceRefusal::no_headroom ? 1 : 0;
    const double top = body.mover.position.z + 2 * body.out.stance.half_height;
    const bool under_slab = body.mover.position.y > 2 && body.mover.position.z < 1;
    const bool pose_is_steady = gap(body.prone.pose_weight, before.pose_weight) < 5.001 * frame ||
                                body.out.dive.end == DiveEnd::landed;
    REQUIRE((all_finite(body.out) && all_finite(body.prone) && pose_is_steady));
    if (under_slab) REQUIRE(top < 1.401);
  }
  CHECK(landings > 0);
  CHECK(refusals > 0);
}

}  // namespace aimstep::test::posture
