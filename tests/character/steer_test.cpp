#include "aimstep/presets/characters.hpp"
#include "aimstep/projectile/turret.hpp"
#include "support/catch.hpp"
#include "support/playground.hpp"

namespace aimstep::test::steer {

template <class T>
struct Bot : Playground<T> {
  explicit Bot(std::string_view weapon = "assault_rifle") {
    this->config.character = presets::character<T>("soldier");
    this->config.character.weapons = {presets::weapon<T>(weapon)};
    this->input.aim = true;
  }

  EntityId aim_at_chest(const Vec3<T>& place, const Vec3<T>& velocity = {}) {
    const EntityId id = this->scene.add_sphere(place, 0.17, velocity);
    this->input.aim_at = {true, id};
    return id;
  }

  void run_for(double seconds) { this->run(static_cast<int>(seconds * this->config.tick_rate)); }

  /// From the entity to the view ray: the most over the next ticks.
  double worst_miss(int ticks) {
    double worst = 0;
    for (int i = 0; i < ticks; ++i) {
      const CameraOutput<T>& camera = this->run().camera;
      const Vec3<T> target = this->scene.locate(this->input.aim_at.entity).position;
      const Vec3<T> seen = inverse(camera.rotation) * (target - camera.position);
      worst = std::max(worst, seen.y > 0 ? gap(seen, {0, seen.y, 0}) : infinity);
    }
    return worst;
  }

  int hits_on(EntityId id) const {
    int hits = 0;
    for (const Event<T>& hit : this->all(EventKind::hit)) hits += hit.entity == id;
    return hits;
  }
};

TEST_BOTH("aim_at rests either camera's view on an entity, near or far, at any rate",
          "[character]") {
  Bot<TestType> bot;
  bot.config.character.camera_kind = GENERATE(CameraKind::shoulder, CameraKind::orbit);
  bot.config.character.orbit.sensitivity = 0.3;
  bot.config.tick_rate = GENERATE(10, 60, 144);
  const double range = GENERATE(0.65, 12, 400);
  CAPTURE(bot.config.character.camera_kind, bot.config.tick_rate, range);
  bot.aim_at_chest({-0.6 * range, -0.8 * range, 1.3});
  bot.run_for(2);
  CHECK(bot.worst_miss(5) < 0.005);
  CHECK_FALSE(bot.faults);
}

TEST_CASE("aim_at is steady in every stance, with walls about the camera", "[character]") {
  Bot<float> bot;
  bot.config.character.camera_kind = GENERATE(CameraKind::shoulder, CameraKind::orbit);
  bot.input.stance = GENERATE(StanceRequest::stand, StanceRequest::prone);
  const int walls = GENERATE(0, 1, 2, 3);
  const double range = GENERATE(1.6, 30);
  CAPTURE(bot.config.character.camera_kind, bot.input.stance, walls, range);
  if (walls % 2 == 1) bot.scene.add_box({0, -1.6, 2}, {9, 0.5, 2}, 0.3);
  if (walls >= 2) bot.scene.add_box({0.95, 0, 2}, {0.5, 9, 2});
  bot.aim_at_chest({-0.3 * range, range, 1});
  bot.run_for(3);
  // Here the orbit camera meets the foot of the wall, and stands off the floor or the wall by
  // turns. That jump leaves no angle whose ray is on the centre.
  const bool cornered = bot.config.character.camera_kind == CameraKind::orbit &&
                        bot.input.stance == StanceRequest::prone && walls % 2 == 1 && range < 2;
  CHECK(bot.worst_miss(20) < (cornered ? 0.04 : 0.005));
}

TEST_CASE("aim_at finds its entity again over the other shoulder, and through a scope",
          "[character]") {
  Bot<float> bot;
  bot.weapon().scope.enabled = true;
  bot.aim_at_chest({3, 6, 1.3});
  bot.run(60);
  for (bool CharacterInput<>::*button :
       {&CharacterInput<>::swap_shoulder, &CharacterInput<>::scope}) {
    const Vec3<> before = bot.out.camera.position;
    bot.input.*button = true;
    bot.run(50);
    CHECK(gap(bot.out.camera.position, before) > 0.5);
    CHECK(bot.worst_miss(5) < 0.01);
  }
}

TEST_CASE("aim_at keeps the view on a runner while the shooter strafes", "[character]") {
  Bot<float> bot;
  bot.config.character.camera_kind = GENERATE(CameraKind::shoulder, CameraKind::orbit);
  bot.config.tick_rate = GENERATE(20, 60, 144);
  bot.input.move = {-1, 0};
  bot.aim_at_chest({-6, 8, 1.3}, {3.2, 0, 0});
  bot.run_for(1.5);
  CHECK(bot.worst_miss(bot.config.tick_rate / 2) < 0.02);
  CHECK(bot.out.follow.lag > 0.001);
}

TEST_CASE("most of a soldier's automatic fire hits the chest that it aims at", "[character]") {
  const bool strafes = GENERATE(false, true);
  int shots = 0;
  int hits = 0;
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    Bot<float> bot;
    bot.state.character.seed = seed;
    const EntityId id =
        strafes ? bot.aim_at_chest({-8, 10, 1.3}, {3.2, 0, 0}) : bot.aim_at_chest({0, 12, 1.3});
    bot.run_for(1);
    bot.input.fire = true;
    bot.run_for(2.5);
    CHECK(bot.worst_miss(30) > 0.03);  // recoil still throws the view
    shots += bot.count(EventKind::shot);
    hits += bot.hits_on(id);
  }
  CAPTURE(strafes);
  CHECK(shots >= 120);
  CHECK(hits > 0.8 * shots);
}

TEST_CASE("aim_at hits at point-blank range", "[character]") {
  Bot<float> bot;
  const EntityId id = bot.aim_at_chest({0, GENERATE(0.6, 0.9, 1.5), 1.3});
  bot.run_for(1);
  bot.press(&CharacterInput<>::fire, 30);
  CHECK(bot.count(EventKind::shot) >= 5);
  CHECK(bot.hits_on(id) == bot.count(EventKind::shot));
}

TEST_CASE("aim_at holds the view when its entity is gone, and then leaves no state",
          "[character]") {
  Bot<float> bot;
  bot.config.character.camera_kind = GENERATE(CameraKind::shoulder, CameraKind::orbit);
  bot.input.look = {0.1, 0.1};
  const EntityId id = bot.aim_at_chest({10, 0, 1.3});
  const Real<float> yaw = bot.run(5).yaw;
  CHECK(gap(yaw, 30 * degree) < 1e-5);
  bot.scene.remove(id);
  CHECK(gap(bot.run(20).yaw, yaw) < 1e-5);
  CHECK_FALSE(bot.out.aim_at.found);
  bot.input.aim_at = {};
  bot.run();
  CHECK(difference(bot.state.character.aim_at, {}).empty());
}

TEST_CASE("a led grenade hits a runner, and a straight one falls short", "[character]") {
  Bot<float> bot("grenade_launcher");
  bot.weapon().spread = {0, 0};
  bot.config.character.aim.sway = false;
  const bool leads = GENERATE(true, false);
  const bool backdrop = GENERATE(true, false);
  if (backdrop) bot.scene.add_box({0, 45, 0}, {50, 1, 50});
  const EntityId id = bot.aim_at_chest({-5, 40, 1.3}, {3.2, 0, 0});
  bot.input.aim_at.lead = leads;
  bot.run_for(1.5);
  bot.press(&CharacterInput<>::fire);
  bot.run_for(1);
  CHECK(bot.hits_on(id) == (leads ? 1 : 0));

  bot.input.aim_at.offset.y = 200;
  CHECK(bot.run().aim_at.out_of_reach == leads);
}

TEST_CASE("a lobbed grenade comes down near its point", "[character]") {
  Bot<float> bot("grenade_launcher");
  bot.weapon().spread = {0, 0};
  bot.weapon().ballistics.lifetime = 20;
  bot.config.character.aim.sway = false;
  bot.input.aim_at = {true, no_entity, {30, 40, 0}};
  bot.input.aim_at.lead = bot.input.aim_at.lob = true;
  bot.run_for(1);
  CHECK(bot.out.pitch > 50 * degree);
  bot.press(&CharacterInput<>::fire);
  bot.input.aim_at = {};
  bot.run_for(10);
  CHECK(gap(bot.first(EventKind::hit).position, {30, 40, 0}) < 1);
}

TEST_CASE("the look that was made, sent as a player's, gives the same character", "[character]") {
  Bot<float> steered;
  steered.config.character.camera_kind = GENERATE(CameraKind::shoulder, CameraKind::orbit);
  steered.config.character.orbit.sensitivity = 0.7;
  steered.scene.add_box({0, -2, 2}, {9, 0.5, 2});
  steered.scene.add_sphere({0.2, 10, 1.6}, 0.3, {1, 0, 0});
  steered.input.fire = true;
  steered.input.move = {0.5, 0};
  Bot<float> played = steered;
  const bool assisted = GENERATE(false, true);
  steered.input.aim_at = {!assisted, 3};
  steered.input.assisted = true;
  for (int tick = 0; tick < 60; ++tick) {
    const CharacterOutput<>& out = steered.run();
    played.input.look = assisted ? out.aim_assist.look : out.aim_at.look;
    played.run();
  }
  CHECK(played.out.pitch != 0);
  steered.state.character.aim_at = {};
  steered.state.character.aim_assist = {};
  CHECK(difference(steered.state, played.state).empty());
}

TEST_BOTH("assist holds a sweeping view on the foe in the open, and on no other", "[character]") {
  using T = TestType;
  Bot<T> bot;
  bot.config.character.camera_kind = GENERATE(CameraKind::shoulder, CameraKind::orbit);
  const auto place = [&](double yaw_deg, double range) {
    return direction_of(Real<T>(yaw_deg * degree), 0) * range + Vec3<T>{0, 0, 1.65};
  };
  bot.scene.add_box(place(15, 8), {1.5, 0.1, 2});
  bot.scene.add_sphere(place(15, 10), 0.3);
  const EntityId open = bot.scene.add_sphere(place(45, 10), 0.3);
  bot.scene.add_sphere({0.3, -1, 1.65}, 0.3);  // between the camera and the shooter
  bot.run(30);
  Bot<T> unaided = bot;
  bot.input.look = unaided.input.look = {0.5 * degree, 0};
  bot.input.assisted = true;
  int helped = 0;
  for (int tick = 0; tick < 150; ++tick) {
    const EntityId target = bot.run().aim_assist.target;
    unaided.run();
    REQUIRE((target == open || target == no_entity));
    helped += target == open;
    if (helped == 0) REQUIRE(bot.out.yaw == unaided.out.yaw);
  }
  CHECK(helped > 20);
  CHECK(bot.out.aim_assist.target == no_entity);
  CHECK(bot.out.yaw < unaided.out.yaw - 2 * degree);
}

TEST_CASE("a turret, mounted on a character, shoots a runner between two walls", "[character]") {
  Playground<float> world;
  CharacterConfig<>& mount = world.config.character;
  mount.aim.follow = mount.aim.sway = false;
  mount.aim.recoil_gain = 0;
  mount.body.stand.shoulder = {0, 0, 1.45};
  world.scene.add_box({-6, 10, 2}, {4, 0.1, 2});
  world.scene.add_box({7, 10, 2}, {4, 0.1, 2});
  const EntityId runner = world.scene.add_sphere({-8, 20, 1.3}, 0.17, {5, 0, 0});
  TurretState<> turret;
  const TurretConfig<> config;
  const TurretInput<> placed{mount.body.stand.shoulder, 0, world.state.character.id};
  CharacterInput<>& input = world.input;
  for (Tick tick; tick.index < 240; ++tick.index) {
    ReferenceScene<>& scene = world.scene;
    scene.set_time(tick);
    const TurretOutput<> aimed = step(turret, config, placed, tick, scene);
    input.view = {true, placed.position, aimed.yaw, aimed.pitch};
    input.fire = aimed.fire;
    world.run();
  }
  CHECK(world.count(EventKind::shot) >= 17);
  CHECK(world.count(EventKind::hit) == world.count(EventKind::shot));
  for (const Event<float>& hit : world.all(EventKind::hit)) CHECK(hit.entity == runner);
}

}  // namespace aimstep::test::steer
