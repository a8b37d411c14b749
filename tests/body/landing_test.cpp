#include "aimstep/body/landing.hpp"

#include "support/stand_in.hpp"

namespace aimstep::test::landing {

TEST_BOTH("the landing hand's candidate moves 1.8 m/s and 480 deg/s, for 1/30 s at most",
          "[body]") {
  const Transform<TestType> desired{{1, 0, 0}, yaw_rotation(Real<TestType>(2))};
  const double dt = GENERATE(0.0, frame, 1.0);
  const auto goal = landing_hand_goal({}, {}, desired, dt);
  CHECK(gap(goal.position, {1.8 * std::min(dt, 1.0 / 30), 0, 0}) < 1e-6);
  CHECK(gap(angle_between(goal.rotation, {}), 480 * degree * std::min(dt, 1.0 / 30)) < 1e-6);
}

struct Steps {
  double hand = 0;
  double elbow = 0;
  double after = 0;  ///< of the hand, from the end of the landing on
  HoldErrors errors;
};

/// The largest moves per tick, in the world, in a dive whose landing starts with a cut to a clip
/// that has the chest lower.
Steps dive(const Vec2<float>& direction, bool aiming, bool crawl, bool continuity) {
  StandIn<float> person;
  TestBody<float>& body = person.body;
  body.config.landing.enabled = continuity;
  person.controls.aiming = aiming;
  person.controls.move = direction;
  person.controls.dive = true;
  UpperBodyState<float> state;
  Steps steps;
  std::array<Vec3<float>, 2> last;
  int landing_ticks = 0;
  for (int tick = 0; tick < 100; ++tick) {
    person.tick();
    person.controls.move = {0, crawl ? 1 : 0};
    if (person.posture.dive.phase == DivePhase::diving) {
      person.blend.lowered = minimum(person.blend.lowered, 0.85);
      body.take(humanoid_pose(person.blend));
    }
    const auto solved = body.advance(state);
    const auto& arm = body.skeleton.right_arm;
    const std::array now{body.input.component * solved.pose[arm.hand].position,
                         body.input.component * solved.pose[arm.elbow].position};
    if (body.input.landing) {
      ++landing_ticks;
      steps.hand = std::max(steps.hand, gap(now[0], last[0]));
      steps.elbow = std::max(steps.elbow, gap(now[1], last[1]));
      steps.errors.add(body, solved);
    } else if (landing_ticks > 0) {
      steps.after = std::max(steps.after, gap(now[0], last[0]));
    }
    last = now;
  }
  CHECK(landing_ticks >= 40);
  return steps;
}

TEST_CASE("continuity shortens the largest hand step of back and side landings", "[body]") {
  const Vec2<float> direction = GENERATE(Vec2<float>{0, -1}, Vec2<float>{1, 0}, Vec2<float>{-1, 0});
  const auto [aiming, crawl] =
      GENERATE(std::pair{true, false}, std::pair{false, false}, std::pair{false, true});
  const Steps with = dive(direction, aiming, crawl, true);
  const Steps without = dive(direction, aiming, crawl, false);
  CAPTURE(direction.x, direction.y, aiming, crawl);
  CHECK(without.hand > 0.07);
  // The candidate moves 0.03; in a dive to the left, reach and clearance then move it further.
  CHECK(with.hand < (direction.x < 0 ? 0.06 : 0.032));
  CHECK(with.elbow < without.elbow);
  CHECK(with.after < without.after + 1e-3);
  CHECK(with.errors.grip < 1e-5);
  CHECK(with.errors.miss_per_metre < 1e-5);
}

TEST_BOTH("landing arms continue in the world, then meet the plain solution", "[body]") {
  TestBody<TestType> body;
  const auto& arm = body.skeleton.right_arm;
  body.aim(-40, 0);
  UpperBodyState<TestType> state;
  const auto before = body.advance(state).pose;

  body.input.component = {{0.06, 0.02, 0}, yaw_rotation(Real<TestType>(15 * degree))};
  body.input.landing = true;
  const auto after = body.advance(state);
  const auto& pose = after.pose;
  const auto moved = [&](JointIndex joint) { return body.input.component * pose[joint]; };
  CHECK(after.out.continued);
  CHECK(gap(angle_between(moved(arm.clavicle).rotation, before[arm.clavicle].rotation),
            8 * degree) < 1e-5);
  CHECK(gap(gap(moved(arm.hand).position, before[arm.hand].position), 1.8 * frame) < 1e-5);
  CHECK(largest_bone_change(body.skeleton, pose) < 1e-5);
  CHECK(after.out.muzzle_miss < 1e-4);

  for (int i = 0; i < 20; ++i) body.advance(state);
  const auto settled = body.advance(state).pose;
  const auto plain = body.solve();  // a landing with no history has nothing to continue from
  CHECK_FALSE(plain.out.continued);
  for (std::size_t i = 0; i < settled.size(); ++i) {
    CHECK(gap(settled[i].position, plain.pose[i].position) < 2e-4);
    CHECK(angle_between(settled[i].rotation, plain.pose[i].rotation) < 1e-3);
  }
}

TEST_BOTH("a landing elbow swivels, and its bones twist, at the limited rate", "[body]") {
  TestBody<TestType> body;
  const auto& arm = body.skeleton.right_arm;
  body.config.hands.steady_elbows = false;
  body.aim(-20, 0);
  body.source[arm.elbow].position = {0.18, 0, 1.16};
  body.source[arm.hand].position = {0.18, 0.3, 1.16};
  UpperBodyState<TestType> state;
  const auto before = body.advance(state).pose;
  SECTION("the source elbow jumps") {
    const Transform<TestType> shoulder{body.source[arm.shoulder].position, {}};
    const Transform<TestType> raised{{}, rotation_about(Vec3<TestType>::forward(), -2)};
    for (const JointIndex joint : {arm.shoulder, arm.elbow, arm.hand}) {
      body.source[joint] = shoulder * raised * inverse(shoulder) * body.source[joint];
    }
  }
  SECTION("the source bone twists") {
    body.source[arm.shoulder].rotation = yaw_rotation(Real<TestType>(1));
  }
  body.input.landing = true;
  const auto turned = [&](const SolvedBody<TestType>& solved) {
    return angle_between(solved.pose[arm.shoulder].rotation, before[arm.shoulder].rotation);
  };
  CHECK(turned(body.solve()) > 0.9);
  CHECK(gap(turned(body.advance(state)), 8 * degree) < 1e-3);
}

}  // namespace aimstep::test::landing
