// The soldier's moves, gaits and steadiness in the whole character.
#include <memory>

#include "aimstep/presets/characters.hpp"
#include "support/catch.hpp"
#include "support/playground.hpp"

namespace aimstep::test::moves {

template <class T>
struct Soldier : Playground<T> {
  Soldier() {
    CharacterConfig<T>& character = this->config.character;
    const auto weapons = character.weapons;
    character = presets::character<T>("soldier");
    character.weapons = weapons;
  }

  void wall(double low, double high, double depth, double near = 0.8) {
    this->scene.add_box({0, near + depth / 2, (low + high) / 2}, {5, depth / 2, (high - low) / 2});
  }

  void jump() { this->press(&CharacterInput<T>::jump); }

  void ask(StanceRequest stance) {
    this->input.stance = stance;
    this->run();
    this->input.stance = StanceRequest::none;
  }

  /// It then is 4.9 m ahead.
  void slide() {
    this->input.move = {0, 1};
    this->input.sprint = true;
    this->run(58);
    ask(StanceRequest::crouch);
  }

  Vec3<T> joint(std::size_t index) const {
    return this->out.walk.position +
           yaw_rotation(this->out.posture.facing.yaw) * this->animator.pose[index].position;
  }
};

constexpr std::size_t chest = 3;
constexpr std::size_t left_hand = 10;
constexpr std::size_t right_hand = 14;
constexpr std::size_t left_foot = 17;
constexpr std::size_t right_foot = 21;

TEST_BOTH("a climb has both hands on the ledge and none on the trigger", "[moves]") {
  Soldier<TestType> world;
  world.skeleton = humanoid_skeleton<TestType>();
  world.wall(0, 1.8, 3);
  world.jump();
  world.input.aim = world.input.fire = true;
  int held = 0;
  while (world.run().climb.move.playing) {
    REQUIRE_FALSE(world.out.aim.ready);
    REQUIRE(world.count(EventKind::shot) == 0);
    const bool left = gap(world.joint(left_hand), {-0.27, 0.84, 1.85}) < 0.03;
    held += left && gap(world.joint(right_hand), {0.27, 0.84, 1.85}) < 0.03 ? 1 : 0;
  }
  CHECK(held >= 30);  // half a second
  CHECK(gap(world.run(30).walk.position, {0, 1.22, 1.8}) < 0.002);
  CHECK(world.count(EventKind::climb_started, "mantle") == 1);
  CHECK(world.count(EventKind::climb_ended, "arrived") == 1);
  CHECK(world.count(EventKind::refusal, "forbidden") == 1);
  CHECK(world.count(EventKind::jumped) == 0);
  CHECK(world.out.aim.ready);
  CHECK_FALSE(world.faults);
}

TEST_CASE("a vault ducks through a window and stands again; a crawl space keeps it low",
          "[moves]") {
  Soldier<float> world;
  const double depth = GENERATE(0.2, 3.0);
  world.wall(0, 1, depth);
  world.wall(2.3, 4, depth);
  world.jump();
  CHECK(world.out.posture.stance.stance == Stance::crouch);
  world.ask(StanceRequest::prone);
  world.press(&CharacterInput<>::dive);
  CHECK(world.run(90).posture.stance.stance == (depth < 1 ? Stance::stand : Stance::crouch));
  CHECK(world.count(EventKind::climb_ended, "arrived") == 1);
  CHECK(world.count(EventKind::dive_refused, "interrupted") == 1);
}

TEST_CASE("the game interrupts a climb or a slide", "[moves]") {
  Soldier<float> world;
  const bool climbs = GENERATE(false, true);
  if (climbs) world.wall(0, 1.8, 3);
  climbs ? world.jump() : world.slide();
  world.run(10);
  const CharacterInput<> before = world.input;
  SECTION("a modifier") {
    world.input.modifiers.interrupted = true;
  }
  SECTION("a teleport") {
    world.input.teleport = true;
  }
  SECTION("a script") {
    world.input.scripted.playing = true;
  }
  SECTION("an impulse") {
    world.input.impulse = {3, 0, 0};
  }
  const bool pushed = world.input.impulse.x > 0;
  world.run();
  CHECK(world.count(climbs ? EventKind::climb_ended : EventKind::slide_ended, "interrupted") == 1);
  world.input = before;
  CHECK(world.run(90).walk.grounded);
  CHECK((world.out.walk.position.x > 0.1) == pushed);
}

TEST_CASE("a low ledge is stepped up, unless it is cover or the moves are off", "[moves]") {
  Soldier<float> world;
  world.wall(0, 0.7, 9);
  double height = 0;
  SECTION("walking") {
    height = 0.7;
  }
  SECTION("aiming") {
    world.input.aim = true;
  }
  SECTION("crouched") {
    world.input.stance = StanceRequest::crouch;
  }
  SECTION("the default character") {
    world.config.character = {};
  }
  world.input.move = {0, 1};
  CHECK(gap(world.run(90).walk.position.z, height) < 0.002);
}

TEST_BOTH("a sprint slides under a low roof, and is stopped by a wall", "[moves]") {
  Soldier<TestType> world;
  world.wall(1.25, 2, 4, 5.5);
  const bool walled = GENERATE(false, true);
  if (walled) world.wall(0, 2, 1, 6.5);
  world.slide();
  world.input.move = {1, 0};  // it cannot be steered
  world.run(8);
  world.ask(StanceRequest::stand);
  Vec3<TestType> end;
  while (world.run().slide.move.playing) end = world.out.walk.position;
  CHECK(world.count(EventKind::slide_ended, walled ? "blocked" : "finished") == 1);
  CHECK(abs(end.x) < 1e-4);
  if (walled) CHECK(gap(end.y, 6.5 - 0.42) < 0.002);
  if (!walled)
    CHECK(gap(end.y - world.first(EventKind::slide_started).position.y, 2.125 - 5.46 * frame) <
          0.01);
  CHECK(world.out.posture.stance.stance == Stance::crouch);
}

TEST_CASE("a slide gives way to a jump, a dive, standing up or a fall", "[moves]") {
  Soldier<float> world;
  world.slide();
  world.run(5);
  const char* end = "cancelled";
  SECTION("a jump") {
    world.jump();
    CHECK(world.count(EventKind::jumped) == 1);
    CHECK(world.out.walk.velocity.y > 4.5);
  }
  SECTION("a dive") {
    world.press(&CharacterInput<>::dive);
    CHECK(world.count(EventKind::dive_started) == 1);
  }
  SECTION("standing up") {
    world.ask(StanceRequest::stand);
  }
  SECTION("a fall") {
    world.scene.remove(1);
    CHECK(world.run(2).walk.velocity.y > 4.5);
    end = "airborne";
  }
  CHECK(world.count(EventKind::slide_ended, end) == 1);
}

TEST_CASE("the soldier's speed follows its stance and gait", "[moves]") {
  const auto speed = [](StanceRequest stance, Vec2<> move, bool aim = false, bool sprint = false) {
    const auto world = std::make_unique<Soldier<float>>();
    world->ask(stance);
    world->input.move = move;
    world->input.aim = aim;
    world->input.sprint = sprint;
    return Approx(length(world->run(120).walk.velocity).raw()).margin(1e-3);
  };
  for (const bool low : {false, true}) {
    const StanceRequest stance = low ? StanceRequest::crouch : StanceRequest::stand;
    CHECK(speed(stance, {0, 1}, true) == (low ? 1.2 : 2));
    CHECK(speed(stance, {0, -1}, true) == (low ? 1.2 : 2) * 0.75);
    CHECK(speed(stance, {0, 0.5}) == (low ? 1.5 : 2));
    CHECK(speed(stance, {0, -1}) == (low ? 2.25 : 3.2));  // once it has turned round
    CHECK(speed(stance, {0, 1}, false, true) == (low ? 4 : 5.5));
  }
  CHECK(speed(StanceRequest::prone, {0, 1}, false, true) == 1.5);
}

TEST_CASE("a long sprint exhausts the soldier, who slows, sways and cannot slide", "[moves]") {
  Soldier<float> world;
  world.input.move = {0, 1};
  world.input.sprint = true;
  world.jump();
  world.run(20 * 60);
  CHECK(gap(static_cast<double>(world.first(EventKind::exhausted).tick) * frame, 0.8 * 23) < 0.04);
  CHECK(gap(world.out.walk.speed, 4.25) < 1e-3);
  CHECK(gap(world.state.character.sway.amplitude.y, 4 * 1.6 * 0.5 * world.weapon().sway) < 1e-3);
  world.ask(StanceRequest::crouch);
  CHECK(world.count(EventKind::slide_refused, "exhausted") == 1);
  world.input.move = {};
  CHECK(world.run(8 * 60).stamina.left == 1);
  CHECK(world.count(EventKind::recovered) == 1);
}

TEST_BOTH("lying prone leaves 0.4 of the recoil, and moving adds half", "[moves]") {
  const auto kick = [](StanceRequest stance, double move = 0, bool scoped = false) {
    const auto world = std::make_unique<Soldier<TestType>>();
    world->ask(stance);
    world->input.move.y = move;
    world->input.aim = true;
    world->input.modifiers.scoped = scoped;
    world->run(90);
    world->press(&CharacterInput<TestType>::fire);
    return world->out.recoil.climb
        .y;  // after one step, before the spring stiffens with its stretch
  };
  const Real<TestType> standing = kick(StanceRequest::stand);
  REQUIRE(standing > 0);
  CHECK(gap(kick(StanceRequest::prone) / standing, 0.4) < 1e-4);
  CHECK(gap(kick(StanceRequest::prone, 1) / standing, 0.4) < 1e-4);
  CHECK(gap(kick(StanceRequest::crouch) / standing, 0.6) < 1e-4);
  CHECK(gap(kick(StanceRequest::crouch, 0.25) / standing, 0.8) < 1e-4);  // at 0.6 of 1.2 m/s
  CHECK(gap(kick(StanceRequest::stand, 1) / standing, 1.5) < 1e-4);
  CHECK(gap(kick(StanceRequest::stand, 0, true) / standing, 0.9) < 1e-4);
}

TEST_CASE("the feet stay planted under a turning aim, and step one at a time", "[moves]") {
  Soldier<float> world;
  world.skeleton = humanoid_skeleton<float>();
  world.wall(0, 3, 1, -1.5);
  world.ask(GENERATE(StanceRequest::stand, StanceRequest::crouch));
  world.input.aim = true;
  world.run(30);
  world.input.look.x = GENERATE(-1, 1) * degree;
  for (int tick = 1; tick <= 180; ++tick) {
    const Vec3<> left = world.joint(left_foot);
    const Vec3<> right = world.joint(right_foot);
    const bool was_early = world.out.turn_in_place.step_phase < 0.5;
    const bool changes_feet = was_early && world.run().turn_in_place.step_phase >= 0.5;
    if (!was_early) world.run();
    const double left_moved = gap(world.joint(left_foot), left);
    const double right_moved = gap(world.joint(right_foot), right);
    CAPTURE(tick);
    if (tick < 45) REQUIRE(std::max(left_moved, right_moved) < 0.001);
    if (!changes_feet) REQUIRE(std::min(left_moved, right_moved) < 0.001);
  }
  CHECK(world.count(EventKind::turn_started) == 3);
}

TEST_CASE("ground that turns takes the stand-in's remembered angles with it", "[moves]") {
  HumanoidAnimator<> animator;
  CharacterOutput<> out;
  animator.animate(out, {0, 60});
  const HumanoidPose<> before = animator.pose;
  out.posture.facing.yaw = out.walk.turned = 1;  // more than it could follow in a tick
  animator.animate(out, {1, 60});
  CHECK(gap(animator.pose[right_hand].position, before[right_hand].position) < 1e-5);
}

inline void play_at_random(CharacterInput<>& input, Random& random) {
  const auto sometimes = [&](double chance) { return draw(random) < chance; };
  const auto any = [&](double size) { return uniform(random, -size, size); };
  if (sometimes(0.04)) input.look = sometimes(0.6) ? Vec2<>{} : Vec2<>{any(0.1), 0};
  if (sometimes(0.03)) input.move = sometimes(0.7) ? Vec2<>{0, 1} : Vec2<>{any(1), any(1)};
  if (sometimes(0.004)) input.move = {};
  input.aim ^= sometimes(input.aim ? 0.03 : 0.005);
  input.sprint ^= sometimes(input.sprint ? 0.005 : 0.03);
  input.jump = sometimes(0.015);
  input.dive = sometimes(0.001);
  input.modifiers.interrupted = sometimes(0.002);
  input.stance = sometimes(0.03) ? StanceRequest::stand : StanceRequest::none;
  if (sometimes(0.01)) input.stance = StanceRequest::crouch;
}

TEST_CASE("in random play among ledges every move ends, and the pose never jumps", "[moves]") {
  Soldier<float> world;
  Random random{GENERATE(1U, 2U, 3U)};
  world.config.character.stamina.enabled = false;
  for (int side = 0; side < 4; ++side) {
    const Vec3<> outward = direction_of(Real<float>(side) * half_pi, 0);
    world.scene.add_plane(outward * 9, -outward);
  }
  for (int i = 0; i < 16; ++i) {
    const Vec3<> half{uniform(random, 0.5, 1.2), i % 2 == 0 ? 0.1 : 0.8, uniform(random, 0.2, 1)};
    world.scene.add_box({i % 4 * 4 - 6, (i - i % 4) - 6, half.z}, half, uniform(random, -3, 3));
  }

  HumanoidAnimator<> source;
  int busy = 0;
  double joint_step = 0;
  double hand_step = 0;
  double hand_turn = 0;
  for (int tick = 0; tick < 4000; ++tick) {
    play_at_random(world.input, random);
    const Vec3<> feet = flat(world.out.walk.position);
    if (length(feet) > 7) world.input.look.x = wrap(yaw_of(-feet) - world.out.yaw) / 10;
    const HumanoidPose<> last = source.pose;
    const CharacterOutput<>& out = world.run();
    source.animate(out, {tick, 60});
    CAPTURE(tick);
    busy = out.climb.move.playing || out.slide.move.playing ? busy + 1 : 0;
    REQUIRE(busy < 120);
    const StanceOutput<>& capsule = out.posture.stance;
    const Vec3<> center = out.walk.position + Vec3<>{0, 0, capsule.half_height};
    REQUIRE_FALSE(
        world.scene.sweep({center, center, {}, capsule.radius - 0.002, capsule.half_height - 0.002})
            .hit);

    const HumanoidMoveBlend<>& shown = source.moves.blend;
    if (tick == 0 || (shown.climb == 0 && shown.slide == 0 && shown.twist == 0)) continue;
    if (source.motion.blend.lowered > 0 || out.prone.pose_yaw != 0) continue;
    const HumanoidPose<>& pose = source.pose;
    for (std::size_t i = 0; i < pose.size(); ++i)
      joint_step = std::max(joint_step, gap(pose[i].position, last[i].position));
    for (const std::size_t hand : {left_hand, right_hand}) {
      const Transform<> is = inverse(pose[chest]) * pose[hand];
      const Transform<> was = inverse(last[chest]) * last[hand];
      hand_step = std::max(hand_step, gap(is.position, was.position));
      hand_turn = std::max<double>(hand_turn, angle_between(is.rotation, was.rotation));
    }
  }
  CHECK(joint_step < 0.2);
  CHECK(hand_step < 0.09);
  CHECK(hand_turn < 18 * degree);
  CHECK(world.count(EventKind::climb_ended, "arrived") > 5);
  CHECK(world.count(EventKind::climb_ended, "blocked") == 0);
  CHECK(world.count(EventKind::slide_started) > 0);
  CHECK_FALSE(world.faults);
}

}  // namespace aimstep::test::moves
