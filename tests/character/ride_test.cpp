// The whole character on moving ground, and in a closing room.
#include "aimstep/character/simulation.hpp"
#include "aimstep/presets/characters.hpp"
#include "aimstep/presets/humanoid_animator.hpp"
#include "aimstep/presets/weapons.hpp"
#include "locomotion/moving_boxes.hpp"
#include "support/catch.hpp"

namespace aimstep::test::ride {

struct Voyage {
  explicit Voyage(Reports reports, const Vec3<>& feet = {}) : world(reports) {
    config.character.weapons = {presets::weapon<float>("heavy_mg")};
    state.character.walk.position = feet;
  }

  void tick(double world_dt) {
    world.advance(world_dt);
    const SimulationOutput<> stepped = step(state, config, input, world, animator.posing(skeleton));
    REQUIRE_FALSE(stepped.faults());
    out = stepped.character;
    for (const Event<>& event : out.events) {
      if (event.kind == EventKind::crushed) crushers.push_back(event.entity);
    }
  }

  const CharacterOutput<>& run(int ticks = 1) {
    for (int i = 0; i < ticks; ++i) tick(1.0 / config.tick_rate);
    return out;
  }

  MovingBoxes<float> world;
  SimulationConfig<> config;
  SimulationState<> state;
  CharacterInput<> input;
  Skeleton<> skeleton = humanoid_skeleton<float>();
  HumanoidAnimator<> animator;
  CharacterOutput<> out;
  std::vector<EntityId> crushers;
};

TEST_CASE("a deck turns the character and its view a quarter round", "[character]") {
  Voyage voyage(Reports::motion, {0, 1, 1});
  if (GENERATE(false, true)) voyage.config.character = presets::character("soldier");
  voyage.config.character.camera_kind = GENERATE(CameraKind::shoulder, CameraKind::orbit);
  voyage.world.add({{0, 0, 0.9}, {2, 2, 0.1}, {1, 0, 0}, 22.5 * degree});
  CHECK(gap(voyage.run(240).walk.position, {5, 0, 1}) < 2e-6);
  CHECK(gap(voyage.out.yaw, 90 * degree) < 1e-5);
  CHECK(gap(voyage.out.posture.facing.yaw, 90 * degree) < 1e-5);
}

TEST_CASE("seen from a moving deck, play is what it is on a still one", "[character]") {
  const Reports reports = GENERATE(Reports::motion, Reports::nothing);
  // Nothing but the deck is in sight, and a flight over one that turns is bent.
  const bool turns = GENERATE(false, true);
  const int rate = GENERATE(60, 120);
  Voyage still(reports, {0, 1, 1});
  Voyage moving(reports, {0, 1, 1});
  const Vec3<double> velocity{3, -2, 1};
  still.world.boxes = {{{0, 0, 0.9}, {30, 30, 0.1}}};
  moving.world.boxes = {{{0, 0, 0.9}, {30, 30, 0.1}}};
  for (Voyage* voyage : {&still, &moving}) {
    voyage->config.tick_rate = rate;
    voyage->run(2);
  }
  moving.world[1].velocity = velocity;
  moving.world[1].yaw_rate = turns ? 0.5 : 0;
  for (int i = 0; i < 5 * rate; ++i) {
    const int time = i * 60 / rate;
    for (Voyage* voyage : {&still, &moving}) {
      voyage->input.aim = true;
      voyage->input.look.x = time > 30 && time < 50 ? 0.6 / rate : 0;
      voyage->input.jump = !turns && time == 20;
      voyage->input.dive = !turns && time == 100;
      voyage->input.stance = turns && time == 100 ? StanceRequest::prone : StanceRequest::none;
      voyage->run();
    }
    const MovingBox& deck = moving.world[1];
    const Quat<> back = yaw_rotation<float>(-deck.yaw);
    const auto on_deck = [&](const Vec3<>& point) {
      return back * (point - detail::scene_cast<float>(deck.center)) + Vec3<>{0, 0, 0.9};
    };
    CAPTURE(reports, turns, rate, i);
    REQUIRE(gap(on_deck(moving.out.walk.position), still.out.walk.position) < 2e-3);
    REQUIRE(gap(on_deck(moving.out.camera.position), still.out.camera.position) < 5e-3);
    REQUIRE(gap(on_deck(moving.out.head), still.out.head) < 5e-3);
    REQUIRE(gap(back * moving.out.muzzle.direction, still.out.muzzle.direction) < 2e-3);
    REQUIRE(gap(moving.out.follow.lag, still.out.follow.lag) < 1e-3);
    REQUIRE(gap(moving.state.character.turn_ahead.x, still.state.character.turn_ahead.x) < 1e-4);
  }
  CHECK(moving.out.posture.stance.stance == Stance::prone);
}

TEST_CASE("a crush is one event, and the character stays in the room", "[character]") {
  Voyage voyage(GENERATE(Reports::motion, Reports::nothing));
  voyage.input.stance = GENERATE(StanceRequest::none, StanceRequest::prone);
  voyage.input.move = GENERATE(Vec2<>{}, Vec2<>{-1, 0}, Vec2<>{0.7, 0.7});
  voyage.world.add({{1.51, 0, 1.5}, {0.01, 1.6, 1.5}});
  voyage.world.add({{0, 1.51, 1.5}, {9, 0.01, 1.5}});
  voyage.world.add({{0, -1.51, 1.5}, {9, 0.01, 1.5}});
  const EntityId piston = voyage.world.add({{-2.5, 0, 1.5}, {1, 1.5, 1.5}, {1, 0, 0}});
  for (int i = 0; i < 240; ++i) {
    if (i == 162) voyage.world[piston].velocity = {};
    const Vec3<> feet = voyage.run().walk.position;
    REQUIRE((feet.x < 1.1 && abs(feet.y) < 1.3 && abs(feet.z) < 1e-3));
  }
  CHECK(voyage.crushers == std::vector<EntityId>{piston});
}

}  // namespace aimstep::test::ride
