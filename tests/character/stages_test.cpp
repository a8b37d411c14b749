// Stages and firing paths of a game's own.
#include "aimstep/core/hash.hpp"
#include "support/catch.hpp"
#include "support/random_play.hpp"

namespace aimstep::test::staging {

using World = Playground<float>;
using Turn = CharacterTurn<float>;

template <class Stages>
const CharacterOutput<>& run_with(World& world, Stages&& stages, int ticks = 1) {
  for (int i = 0; i < ticks; ++i) {
    world.scene.set_time(next_tick(world.state, world.config));
    const auto out = step(world.state, world.config, world.input, world.scene,
                          world.animator.posing(world.skeleton), stages);
    out.for_each_event([&](const Event<>& event) { world.events.push_back(event); });
    world.out = out.character;
  }
  return world.out;
}

#define WRAP_STAGE(name)                  \
  template <class... Rest>                \
  void name(Turn& turn, Rest&... rest) {  \
    order += #name " ";                   \
    CharacterStages::name(turn, rest...); \
  }
struct Watcher : CharacterStages {
  std::string order;
  WRAP_STAGE(look)
  WRAP_STAGE(move)
  WRAP_STAGE(ready)
  WRAP_STAGE(view)
  WRAP_STAGE(aim)
  WRAP_STAGE(pose)
  WRAP_STAGE(fire)
  WRAP_STAGE(interact)
  WRAP_STAGE(reticle)
};
#undef WRAP_STAGE

TEST_CASE("every stage can be wrapped, and that changes no bit", "[character]") {
  World plain;
  plain.carry("flamethrower");
  plain.skeleton = humanoid_skeleton<float>();
  furnish(plain);
  World wrapped = plain;
  Random random{3};
  for (int tick = 0; tick < 200; ++tick) {
    play_randomly(plain, random);
    wrapped.input = plain.input;
    Watcher watcher;
    REQUIRE(difference(run_with(wrapped, watcher), plain.run()).empty());
    REQUIRE(watcher.order == "look move ready view aim pose fire interact reticle ");
  }
  CHECK(difference(wrapped.state, plain.state).empty());
}

TEST_CASE("a stage can be called alone", "[character]") {
  World whole;
  furnish(whole);
  whole.input = {{0.01, 0}, {1, 0.2}};
  CharacterState<> state = whole.state.character;
  for (int tick = 0; tick < 90; ++tick) {
    CharacterOutput<> out;
    REQUIRE(admit_tick(whole.config.character, whole.input, Tick{tick}));
    Turn turn(state, whole.config.character, whole.input, Tick{tick}, out);
    CharacterStages::look(turn);
    CharacterStages::move(turn, whole.scene);
    REQUIRE(difference(out.walk, whole.run().walk).empty());
  }
  CHECK(whole.out.walk.position.x > 2);
}

struct Frozen : CharacterStages {
  static void look(Turn& turn) {
    turn.input.modifiers.can_aim = false;
    turn.input.weapon = 200;
    CharacterStages::look(turn);
  }
  static void ready(Turn& /*turn*/) {}
};

TEST_CASE("a stage's change to the input reaches the rest, and one may be left out",
          "[character]") {
  World world;
  world.input.aim = world.input.fire = true;
  world.input.move = {0, 1};
  CHECK(gap(run_with(world, Frozen{}, 120).walk.speed, 3.2) < 1e-4);  // not the aiming speed
  CHECK(world.events.empty());                                        // no weapon was ever taken up
}

struct Eyes : CharacterStages {
  Vec3<> position;
  Real<float> fov_deg;

  template <class Scene>
  void view(Turn& turn, Scene& /*scene*/) const {
    turn.set_view(position, fov_deg);
  }
};

TEST_CASE("a supplied view aims the shots, feels recoil and steps no camera", "[character]") {
  World world;
  world.config.character.camera_kind = GENERATE(CameraKind::shoulder, CameraKind::orbit);
  world.config.character.aim.sway = false;
  world.weapon().spread = {0, 0};
  world.scene.add_box({11, 0, 0}, {1, 50, 50});
  world.input.view = {true, {0, 0, 1.6}, 90 * degree, std::atan(0.2), 70};
  world.input.look = {1, 1};
  world.run(30);
  world.press(&CharacterInput<>::fire);
  CHECK(gap(world.first(EventKind::hit).position, {10, 0, 3.6}) < 1e-3);
  const CharacterOutput<>& out = world.run(3);
  REQUIRE(out.recoil.climb.y > 1e-3);
  CHECK(gap(pitch_of(out.camera.rotation * Vec3<>::forward()),
            std::atan(0.2) + out.recoil.climb.y) < 1e-6);
  CHECK((out.camera.fov_deg == 70 && gap(out.yaw, 90 * degree) < 1e-6));
  CHECK(difference(world.state.character.camera, {}).empty());
  CHECK(difference(world.state.character.orbit, {}).empty());
}

TEST_CASE("a view stage of one's own gives what a supplied view gives", "[character]") {
  World supplied;
  furnish(supplied);
  supplied.input.fire = true;
  World staged = supplied;
  supplied.input.view = {true, {0, 0, 1.6}, 0, 0, 70};
  CHECK(difference(run_with(staged, Eyes{{}, {0, 0, 1.6}, 70}, 40), supplied.run(40)).empty());

  const CharacterOutput<>& out = run_with(staged, Eyes{{}, {not_a_number, 0, 0}, 70});
  CHECK((out.faults.bad_input && all_finite(out) && all_finite(staged.state)));
  CHECK(gap(out.camera.position, out.head) < 1e-6);
}

TEST_CASE("the camera takes over from a supplied view with no trail", "[character]") {
  World world;
  world.run(5);
  world.input.view = {true, {0, 0, 1.6}};
  world.input.scripted = {true, {30, 0, 0}};
  world.run(20);
  world.input = {};
  World fresh;
  fresh.state.character.walk.position = world.out.walk.position;
  CHECK(gap(world.run().camera.position, fresh.run().camera.position) < 1e-4);
}

/// Counts what it is asked, and refuses when told to.
struct Tally : BasicPath {
  Refusal reason = Refusal::none;
  int pellets = 0;
  int ticks_held = 0;
  int ticks_idle = 0;

  static bool takes(const WeaponConfig<>& weapon) { return weapon.own_path == 7; }
  template <class Firing>
  Refusal refusal(Firing& /*firing*/) const {
    return reason;
  }
  template <class Firing>
  Vec3<> send(Firing& /*firing*/, const Ray<>& pellet, const ShotInfo<>& /*shot*/) {
    ++pellets;
    return pellet.at(3);
  }
  template <class Firing>
  void after_shots(Firing& /*firing*/, bool held) {
    ++(held ? ticks_held : ticks_idle);
  }
};

/// A beam that needs nothing but a clear muzzle.
struct Torch : BasicPath {
  static constexpr bool continuous = true;
  bool lit = false;
  Refusal reported = Refusal::none;

  static bool takes(const WeaponConfig<>& weapon) { return weapon.own_path == 8; }
  template <class Firing>
  void before_shots(Firing& firing, bool held) {
    const bool pulled = held && firing.trigger;
    const Refusal reason = pulled ? firing.muzzle_refusal() : Refusal::none;
    firing.refuse(refuse_once(reported, pulled, reason));
    const bool was_lit = std::exchange(lit, pulled && reason == Refusal::none);
    if (lit && !was_lit) firing.count_shot();
  }
};

struct Armoury : CharacterStages {
  Tally tally;
  Torch torch;

  template <class Scene, class Shared>
  void fire(Turn& turn, Scene& scene, Shared& shared) {
    fire_weapon(turn, scene, shared, tally, torch);
  }
};

TEST_CASE("an own path shares the rate, magazine, charge, spread and recoil", "[character]") {
  World ours(GENERATE("assault_rifle", "pump_shotgun", "railgun"));
  ours.weapon().fire.magazine_size = 3;
  World own = ours;
  own.weapon().own_path = 7;
  Armoury armoury;
  for (int tick = 0; tick < 400; ++tick) {
    own.input.fire = ours.input.fire = tick % 60 < 50;
    const auto& pellets = run_with(own, armoury).firing.pellets;
    REQUIRE(pellets.size() == ours.run().firing.pellets.size());
    for (std::size_t i = 0; i < pellets.size(); ++i) {
      REQUIRE(difference(pellets[i].direction, ours.out.firing.pellets[i].direction).empty());
      REQUIRE(gap(distance(pellets[i].end, own.out.firing.muzzle.shot.origin), 3) < 1e-5);
    }
  }
  CHECK(difference(own.state.character.recoil, ours.state.character.recoil).empty());
  CHECK(own.count(EventKind::reload_finished) > 0);
  CHECK(armoury.tally.pellets == ours.count(EventKind::shot) * ours.weapon().spread.pellets);
  CHECK(own.count(EventKind::hit) == 0);  // the library's path did not act too
}

TEST_CASE("an own path's refusal, or a wall's, costs nothing and comes once", "[character]") {
  World world;
  world.weapon().own_path = 7;
  world.input.fire = true;
  Armoury armoury;
  armoury.tally.reason = Refusal::overheated;
  run_with(world, armoury, 30);
  armoury.tally.reason = Refusal::none;
  world.scene.add_box({0, 0.7, 2}, {5, 0.05, 2});
  run_with(world, armoury, 30);
  CHECK(world.count(EventKind::refusal, "overheated") == 1);
  CHECK(world.count(EventKind::refusal, "muzzle_blocked") == 1);
  CHECK((world.events.size() == 2 && armoury.tally.pellets == 0));
}

TEST_CASE("an own path may be continuous, and learns when it is put away", "[character]") {
  World world(GENERATE("assault_rifle", "laser_cannon"));
  world.weapon().own_path = 8;
  world.input.fire = true;
  Armoury armoury;
  run_with(world, armoury, 60);
  CHECK((armoury.torch.lit && world.events.size() == 1 && world.count(EventKind::shot) == 1));
  world.input.modifiers.can_fire = false;
  run_with(world, armoury, 10);
  CHECK(world.count(EventKind::refusal, "forbidden") == 1);

  world.input.modifiers.can_fire = true;
  world.weapon().own_path = 7;
  run_with(world, armoury, 5);
  CHECK((world.count(EventKind::weapon_swapped) == 1 && !armoury.torch.lit));
  CHECK((armoury.tally.ticks_idle == 70 && armoury.tally.ticks_held == 5));
  CHECK(armoury.tally.pellets == 0);  // the trigger was held through the change
}

TEST_CASE("a weapon whose own path is not there is refused as unsupported", "[character]") {
  for (const char* name : every_path) {
    World world(name);
    world.weapon().own_path = 9;
    world.add_target();
    world.fire_a_volley();
    CHECK(world.count(EventKind::refusal, "unsupported") == 1);
    CHECK(world.events.size() == 1);
  }
}

}  // namespace aimstep::test::staging
