#include "aimstep/body/prone.hpp"

#include "support/catch.hpp"

namespace aimstep::test::prone {

/// Lies down facing yaw 0; the actor follows each look at once.
template <class T>
struct Lying {
  explicit Lying(double look_deg = 0) {
    run(1);
    look(look_deg);
    run(60);
  }

  void look(double yaw_deg) { input.actor_yaw = input.control_yaw = yaw_deg * degree; }

  ProneOutput<T> run(int ticks) {
    ProneOutput<T> out;
    for (int i = 0; i < ticks; ++i) out = step(state, config, input, frame);
    return out;
  }

  ProneConfig<T> config;
  ProneState<T> state;
  ProneInput<T> input{Stance::prone};
};

TEST_BOTH("lying down takes the control yaw as the reference, which then stays", "[body]") {
  ProneState<TestType> state;
  ProneInput<TestType> input{Stance::prone, DivePhase::none, false, false, 1, 0.5, -2, 3};
  const auto first = step(state, {}, input, frame);
  CHECK(first.reference_yaw == 1);
  CHECK(first.previous == BodyAnimation::inactive);
  CHECK(gap(first.raw_pitch, 0.5) < 1e-6);
  CHECK(gap(first.pitch, 10 * frame) < 1e-6);
  input.actor_yaw = input.control_yaw = 2.5;
  ProneOutput<TestType> out;
  for (int i = 0; i < 30; ++i) out = step(state, {}, input, frame);
  CHECK(gap(out.yaw, 1.5) < 1e-6);
  CHECK(gap(out.pose_yaw, -1.5) < 1e-6);
}

TEST_BOTH("while crawling the reference follows the actor, but not until the fade ends", "[body]") {
  Lying<TestType> body(120);
  body.config.crawl_reset = GENERATE(Formulation::corrected, Formulation::as_published);
  body.input.crawling = true;
  for (int i = 1; i <= 12; ++i) {
    const auto out = body.run(1);
    CHECK(out.reference_yaw == 0);
    CHECK(gap(out.pose_weight, 1 - i / 12.0) < 1e-6);
  }
  CHECK(gap(body.run(1).reference_yaw, 120 * degree) < 1e-6);
  body.look(-40);
  CHECK(gap(body.run(1).reference_yaw, -40 * degree) < 1e-6);
}

TEST_BOTH("the end of a crawl resets the reference to the actor's yaw, once", "[body]") {
  Lying<TestType> body;
  body.config.crawl_reset = GENERATE(Formulation::corrected, Formulation::as_published);
  body.input.crawling = true;
  body.run(30);
  body.input.crawling = false;
  body.look(5);
  CHECK(gap(body.run(1).reference_yaw, 5 * degree) < 1e-6);
  body.look(95);
  const auto out = body.run(30);
  CHECK(gap(out.reference_yaw, 5 * degree) < 1e-6);
  CHECK(out.pose_weight == 1);
}

TEST_BOTH("a tap of the stick spins the published pose, and not the corrected one", "[body]") {
  const auto largest_turn_deg = [](Formulation formulation) {
    Lying<TestType> body(170);
    body.config.crawl_reset = formulation;
    double largest = 0;
    double before = body.run(1).pose_yaw;
    for (int i = 0; i < 60; ++i) {
      body.input.crawling = i < 2;
      const auto out = body.run(1);
      largest = std::fmax(largest, gap(out.pose_yaw, before) / degree);
      before = out.pose_yaw;
      if (formulation == Formulation::corrected) CHECK(out.pose_goal < 1e-6);
    }
    CHECK(gap(body.state.reference_yaw, 170 * degree) < 1e-6);
    CHECK_FALSE(body.state.rolling_over);
    return largest;
  };
  CHECK(largest_turn_deg(Formulation::as_published) > 140);
  CHECK(largest_turn_deg(Formulation::corrected) < 170.01 / 12);
}

TEST_BOTH("the direction pose is continuous across the seam behind the back", "[body]") {
  Lying<TestType> body(170);
  auto before = body.run(1);
  for (int yaw_deg = 171; yaw_deg <= 190; ++yaw_deg) {
    body.look(yaw_deg);
    const auto out = body.run(1);
    CHECK(gap(std::remainder(double{out.horizontal - before.horizontal}, 1.0), 1.0 / 360) < 1e-6);
    CHECK(gap(wrap(out.pose_yaw - before.pose_yaw), -degree) < 1e-5);
    CHECK((out.horizontal >= 0 && out.horizontal < 1));
    CHECK(out.pose_weight == 1);
    before = out;
  }
  CHECK(gap(before.horizontal, 10.0 / 360) < 1e-6);
}

TEST_BOTH("looking straight up or down keeps the prone yaw", "[body]") {
  Lying<TestType> body(60);
  body.input.control_pitch = GENERATE(half_pi, -half_pi);
  const auto out = body.run(30);
  CHECK(gap(out.yaw, 60 * degree) < 1e-5);
  CHECK(gap(out.pitch, body.input.control_pitch) < 1e-5);
}

TEST_BOTH("the animation state and the grip goal follow their priorities", "[body]") {
  using A = BodyAnimation;
  struct Row {
    double look_deg;
    ProneInput<TestType> input;
    A animation;
    int grip_goal;
  };
  const DivePhase none = DivePhase::none;
  for (Row row : {Row{90, {Stance::prone, DivePhase::diving, true, true}, A::diving, 1},
                  Row{90, {Stance::prone, DivePhase::landing, true, false}, A::landing, 1},
                  Row{90, {Stance::crouch, none, true, true}, A::inactive, 0},
                  Row{90, {Stance::prone, none, true, false}, A::crawling, 0},
                  Row{90, {Stance::prone, none, true, true}, A::crawling_aim, 1},
                  Row{90, {Stance::prone, none, false, false}, A::lying, 1},
                  Row{90, {Stance::prone, none, false, true}, A::lying_aim, 1},
                  Row{0, {Stance::prone, none, false, false}, A::prone_idle, 1},
                  Row{0, {Stance::prone, none, false, true}, A::prone_idle_aim, 1}}) {
    Lying<TestType> body(row.look_deg);
    body.input = row.input;
    body.look(row.look_deg);
    const auto out = body.run(1);
    CHECK(out.animation == row.animation);
    CHECK(out.grip_goal == row.grip_goal);
    CHECK(gap(out.grip_weight, row.grip_goal == 1 ? 1 : 1 - 8 * frame) < 1e-6);
    body.config.grip_in_dive = false;
    if (row.input.dive_phase != none) CHECK(body.run(1).grip_goal == 0);
  }
}

TEST_BOTH("the move direction is against the actor, and 0 on a plain walk", "[body]") {
  ProneState<TestType> state;
  ProneInput<TestType> input;
  input.actor_yaw = 0.5;
  input.velocity = {2, 0, -1};
  CHECK(step(state, {}, input, frame).move_direction == 0);
  input.aiming = true;
  CHECK(gap(step(state, {}, input, frame).move_direction, half_pi - 0.5) < 1e-6);
  input.velocity = {};
  CHECK(step(state, {}, input, frame).move_direction == 0);
}

TEST_BOTH("the prone state rests after getting up, and ignores a zero or bad step", "[body]") {
  Lying<TestType> body(135);
  const auto before = body.state;
  body.input.stance = Stance::stand;
  CHECK(step(body.state, {}, body.input, 0).pose_weight == 1);
  CHECK(step(body.state, {}, body.input, not_a_number).faults.bad_input);
  CHECK(difference(body.state, before).empty());
  body.run(30);
  CHECK(difference(body.state, {}).empty());
}

}  // namespace aimstep::test::prone
