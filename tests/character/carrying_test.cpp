// Holstering, dropping and picking up.
#include "support/catch.hpp"
#include "support/playground.hpp"

namespace aimstep::test::carrying {

template <class T>
constexpr auto fire = &CharacterInput<T>::fire;

/// One tick with these, and the weapons that it let go of.
template <class T>
auto exchange(Playground<T>& world, std::initializer_list<std::uint8_t> drop,
              std::initializer_list<LooseWeapon<T>> pick_up = {}) {
  world.input.drop = drop;
  world.input.pick_up = pick_up;
  const auto dropped = world.run().firing.dropped;
  world.input.drop = {};
  world.input.pick_up = {};
  return dropped;
}

TEST_BOTH("with no weapon nothing fires or aims, on any path", "[character]") {
  for (const char* name : presets::weapon_names) {
    INFO(name);
    Playground<TestType> world(name);
    world.skeleton = humanoid_skeleton<TestType>();
    world.add_target();
    world.input.holster = world.input.aim = true;
    world.fire_a_volley();
    CHECK(world.events.empty());
    CHECK((world.out.unarmed && !world.out.aim.ready && world.out.grip_weight == 0));
    world.input.holster = false;
    world.fire_a_volley();
    CHECK(world.count(EventKind::hit) > 0);
    CHECK_FALSE((world.out.unarmed || world.faults));
  }
}

TEST_BOTH("with no weapon the trigger neither slows nor turns the body", "[character]") {
  Playground<TestType> world;
  world.input.move = {1, 0};
  world.input.holster = world.input.sprint = world.input.aim = world.input.fire = true;
  CHECK(gap(world.run(120).walk.speed, 5.5) < 1e-4);
  CHECK(gap(world.out.posture.facing.yaw, 90 * degree) < 1e-3);
  CHECK_FALSE(world.out.firing.handled);
  world.input.stance = StanceRequest::prone;
  CHECK(world.run(120).grip_weight == 0);
}

TEST_BOTH("holstering ends what a swap ends, and what flies goes on", "[character]") {
  const auto holstered_while_firing = [](const char* name) {
    Playground<TestType> world(name);
    world.add_target(40);
    world.input.fire = true;
    world.run(32);
    world.input.holster = true;
    world.run(80);
    CHECK(world.count(EventKind::weapon_put_away) == 1);
    CHECK(world.count(EventKind::weapon_swapped) == 0);
    return world;
  };
  CHECK(holstered_while_firing("railgun").count(EventKind::shot) == 0);
  CHECK(holstered_while_firing("laser_cannon").count(EventKind::beam_ended) == 1);
  CHECK(holstered_while_firing("flamethrower").count(EventKind::spray_ended) == 1);
  const auto homing = holstered_while_firing("missile_launcher");
  CHECK(homing.count(EventKind::lock_lost) == 1);
  CHECK(homing.count(EventKind::hit, "homing") == 1);
}

TEST_BOTH("a holstered weapon keeps its rounds, and needs a new press", "[character]") {
  Playground<TestType> world;
  world.weapon().fire.magazine_size = 10;
  world.press(fire<TestType>);
  world.input.holster = true;
  world.press(&CharacterInput<TestType>::reload, 200);
  world.input.fire = true;
  world.run();
  world.input.holster = false;
  CHECK(world.run(30).firing.fire.rounds == 9);
  CHECK(world.count(EventKind::weapon_swapped) == 1);
}

TEST_BOTH("a dropped weapon passes to another character as it was", "[character]") {
  Playground<TestType> giver;
  giver.weapon().fire.magazine_size = 10;
  giver.carry("laser_cannon");
  Playground<TestType> taker = giver;
  taker.state.character.firing.missing = 0b11;
  taker.fire_a_volley();
  CHECK(taker.events.empty());

  giver.press(fire<TestType>, 12);  // three shots
  giver.input.weapon = 1;
  giver.run();
  giver.input.fire = true;
  const Real<TestType> heat = giver.run(90).firing.laser.heat;
  const auto dropped = exchange(giver, {0, 1, 0});
  REQUIRE(dropped.size() == 2);
  CHECK(giver.count(EventKind::weapon_dropped) == 2);
  CHECK((giver.out.unarmed && giver.count(EventKind::beam_ended) == 1));

  CHECK(exchange(taker, {}, {dropped[0], dropped[1]}).empty());
  CHECK(taker.count(EventKind::weapon_picked_up) == 2);
  CHECK(taker.out.firing.fire.rounds == 7);
  taker.input.weapon = 1;
  REQUIRE(heat > 5);
  CHECK(gap(taker.run().firing.laser.heat, heat - 5 * frame) < 1e-4);  // a step of cooling
}

TEST_BOTH("dropping a weapon that is not in hand disturbs no shot", "[character]") {
  Playground<TestType> world;
  world.carry("standard_pistol");
  world.input.fire = true;
  world.run(3);
  Playground<TestType> undisturbed = world;
  CHECK(exchange(world, {1}).size() == 1);
  CHECK(difference(world.run(30), undisturbed.run(31)).empty());
  world.input.weapon = 1;
  CHECK(world.run().unarmed);
  CHECK(world.first(EventKind::weapon_put_away).number == 0);
}

TEST_BOTH("picking up over a weapon drops it, and does not hurry the next shot", "[character]") {
  Playground<TestType> world("pump_shotgun");
  world.weapon().fire.magazine_size = 5;
  world.press(fire<TestType>);
  const auto dropped = exchange<TestType>(world, {}, {{0, 1 << 30}});
  REQUIRE(dropped.size() == 1);
  CHECK(dropped[0].spent == 1);
  CHECK(world.out.firing.fire.rounds == 0);
  CHECK(exchange<TestType>(world, {}, {{0}})[0].spent == 5);
  world.run();
  world.press(fire<TestType>);
  CHECK(world.count(EventKind::refusal, "cooldown") == 1);
  CHECK(world.out.firing.fire.rounds == 5);
}

TEST_BOTH("a weapon can be picked up or dropped in the first tick", "[character]") {
  Playground<TestType> picks;
  picks.weapon().fire.magazine_size = 10;
  Playground<TestType> drops = picks;
  picks.state.character.firing.missing = 1;
  CHECK(exchange<TestType>(picks, {}, {{0, 4}}).empty());
  CHECK(picks.out.firing.fire.rounds == 6);
  CHECK(exchange(drops, {0}).size() == 1);
  CHECK(drops.run().unarmed);
}

}  // namespace aimstep::test::carrying
