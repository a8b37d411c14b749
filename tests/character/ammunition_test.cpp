// Reloads, heat, fuel, wind-up and the rest, inside the character's tick.
#include "support/catch.hpp"
#include "support/random_play.hpp"

namespace aimstep::test::supplies {

template <class T>
using Button = CharacterInput<T>;

template <class T>
void limit(WeaponConfig<T>& weapon, int capacity, int spares) {
  weapon.fire.magazine_size = capacity;
  weapon.fire.reload_time = 0.5;
  weapon.fire.ammunition.spare_start = spares;
  weapon.fire.ammunition.spare_max = spares + 1;
}

template <class T>
void give_sinks(WeaponConfig<T>& weapon, int spares) {
  limit(weapon, 0, spares);
  weapon.fire.ammunition.feed = AmmunitionFeed::heat;
  weapon.fire.ammunition.tactical_time = 1;
  weapon.heat.enabled = weapon.heat.needs_new_sink = true;
}

template <class T>
std::int64_t tick_of(const Playground<T>& world, EventKind kind) {
  REQUIRE(world.count(kind) > 0);
  return world.first(kind).tick;
}

TEST_BOTH("a beam burns out its sinks, and a refill brings it back", "[character]") {
  Playground<TestType> world("laser_cannon");
  give_sinks(world.weapon(), 1);
  world.weapon().heat.per_second = 100;
  REQUIRE(refused_field(world.config).empty());
  world.add_target();
  world.input.fire = true;
  int beam_steps = 0;
  for (int tick = 0; tick < 260; ++tick) beam_steps += world.run().firing.laser.firing_steps;
  CHECK(beam_steps == 2 * 60);
  CHECK(world.count(EventKind::overheated) == 2);
  CHECK(world.count(EventKind::beam_ended) == 2);
  CHECK(world.count(EventKind::reload_refused, "no_spares") == 1);
  CHECK(world.count(EventKind::weapon_swapped) == 0);
  CHECK(tick_of(world, EventKind::reload_finished) - tick_of(world, EventKind::reload_started) ==
        30);
  CHECK(world.out.firing.laser.phase == LaserPhase::overheated);

  world.input.refill = every_weapon_slot;
  world.run();
  world.input.refill = 0;
  CHECK(world.run(70).firing.laser.beam);
  CHECK(world.count(EventKind::refilled) == 1);
  CHECK(world.out.firing.laser.heat == world.out.firing.heat.heat);
}

TEST_BOTH("shots heat a sink, which is slower to change early", "[character]") {
  Playground<TestType> world;
  world.config.tick_rate = GENERATE(5, 60);
  const int second = world.config.tick_rate;
  give_sinks(world.weapon(), 2);
  world.weapon().fire.auto_reload = false;
  world.weapon().heat.per_shot = 15;
  world.weapon().heat.reload_min_heat = 20;
  world.press(&Button<TestType>::reload);
  CHECK_FALSE(world.out.firing.reloading);
  Playground<TestType> early = world;

  world.press(&Button<TestType>::fire, second);
  CHECK(world.count(EventKind::shot) == 7);  // 105 of 100
  CHECK(world.count(EventKind::refusal, "overheated") == 1);

  early.press(&Button<TestType>::fire, second / 5);
  early.press(&Button<TestType>::reload, second + 1);
  CHECK(tick_of(early, EventKind::reload_finished) - tick_of(early, EventKind::reload_started) ==
        second);
  CHECK((early.out.firing.heat.heat == 0 && early.out.firing.ammunition.spares == 1));
}

TEST_BOTH("a pulse cannon warms up, fires once, and cools while it is put away", "[character]") {
  Playground<TestType> world("standard_pistol");
  world.carry("assault_rifle");
  world.weapon().wind_up = {true, 0.5, 0.2, 0, true};
  world.weapon().heat = {true, 100, 100, 0, 50, 50};
  world.press(&Button<TestType>::fire, 20);
  CHECK(world.events.empty());
  world.run(12);
  world.press(&Button<TestType>::fire, 30);
  CHECK(tick_of(world, EventKind::shot) == 33 + 29);
  CHECK(world.out.firing.wind_up.progress == 0);
  world.input.weapon = 1;
  world.run(117);
  world.input.weapon = 0;
  CHECK(world.run().firing.heat.overheated);
  CHECK_FALSE(world.run().firing.heat.overheated);  // 2 s after the shot
}

TEST_BOTH("barrels spin up with no shots banked, and a beam's warm-up is replaced", "[character]") {
  Playground<TestType> minigun;
  minigun.weapon().fire.rpm = 1800;
  minigun.weapon().wind_up.enabled = true;
  minigun.press(&Button<TestType>::fire, 29 + 20);
  CHECK(tick_of(minigun, EventKind::shot) == 29);
  CHECK(minigun.count(EventKind::shot) == 10);
  CHECK(minigun.count(EventKind::refusal) == 0);

  Playground<TestType> beam("laser_cannon");
  beam.weapon().wind_up = {true, 0.25, 10, 0, true};
  beam.press(&Button<TestType>::fire, 20);
  CHECK(tick_of(beam, EventKind::shot) == 14);
  beam.press(&Button<TestType>::fire, 14);
  CHECK(beam.count(EventKind::shot) == 1);
}

TEST_BOTH("a spray burns its fuel, reloads and stays warm", "[character]") {
  Playground<TestType> world("flamethrower");
  limit(world.weapon(), 21, 1);
  Playground<TestType> needs_none = world;
  world.weapon().spray.fuel_per_particle = 2;
  world.weapon().wind_up = {true, 0.7, 0, 10};
  world.input.fire = true;
  std::uint32_t births = 0;
  for (int tick = 0; tick < 100; ++tick) births += world.run().firing.spray.births;
  CHECK(tick_of(world, EventKind::shot) == 41);
  CHECK(births == 2 * 10);
  CHECK(world.count(EventKind::reload_finished) == 1);
  CHECK(world.count(EventKind::reload_refused, "no_spares") == 1);
  CHECK(world.count(EventKind::weapon_swapped) == 0);
  CHECK(difference(world.out.firing.ammunition, {1, 21}).empty());

  needs_none.input.fire = true;
  CHECK(needs_none.run(15).firing.spray.births == 2);
}

TEST_BOTH("no path fires or reloads until its weapon is drawn", "[character]") {
  for (const char* name : every_path) {
    INFO(name);
    Playground<TestType> world;
    world.carry(name);
    WeaponConfig<TestType>& drawn = world.config.character.weapons[1];
    drawn.key.instance = 1;
    drawn.draw_time = 0.75;
    drawn.laser.warmup_threshold = drawn.charge.minimum = drawn.lock.time = 0;
    world.add_target();
    world.run();
    world.input.weapon = 1;
    CHECK(gap(world.run().firing.draw_left, 0.75) < 1e-6);
    world.press(&Button<TestType>::fire, 46);
    CHECK(tick_of(world, EventKind::shot) == (drawn.charged ? 48 : 1 + 45));
    CHECK(world.count(EventKind::refusal, "drawing") == (drawn.charged ? 0 : 1));
  }
  Playground<TestType> world;
  limit(world.weapon(), 10, 1);
  world.weapon().draw_time = 1;
  world.press(&Button<TestType>::fire);
  world.press(&Button<TestType>::holster);
  world.press(&Button<TestType>::reload);
  CHECK(world.count(EventKind::reload_refused, "drawing") == 1);
}

TEST_BOTH("a heavy weapon reloads only while its owner stands still", "[character]") {
  Playground<TestType> world("heavy_mg");
  limit(world.weapon(), 2, 1);
  world.weapon().fire.ammunition.reload_moving = false;
  world.input.fire = true;
  world.input.move = {0, 1};
  world.run(40);
  CHECK(world.count(EventKind::reload_refused, "moving") == 1);
  world.input.move = {};
  CHECK(gap(world.run(7).firing.reload_left, 0.4) < 1e-6);
  world.press(&Button<TestType>::jump);
  CHECK(world.count(EventKind::reload_interrupted) == 1);
  world.run(50);
  CHECK(world.count(EventKind::shot) == 4);
}

TEST_BOTH("the rate goes round, and stays with its weapon", "[character]") {
  Playground<TestType> world("heavy_mg");
  world.carry("assault_rifle");
  world.weapon().fire.rpm_low = 450;
  world.weapon().fire.rpm_high = 750;
  for (const int rpm : {750, 450, 600, 750}) {
    world.press(&Button<TestType>::next_fire_rate, 2);
    CHECK(world.out.firing.rpm == rpm);
  }
  world.input.weapon = 1;
  world.press(&Button<TestType>::next_fire_rate);
  CHECK(world.count(EventKind::fire_rate_changed) == 4);
  world.input.weapon = 0;
  world.run();
  world.press(&Button<TestType>::fire, 48);
  CHECK(world.count(EventKind::shot) == 10);
}

TEST_BOTH("all barrels send all their pellets, and kick as hard as they add up to", "[character]") {
  Playground<TestType> one("pump_shotgun");
  one.add_target(6);
  limit(one.weapon(), 2, 0);
  Playground<TestType> both = one;
  both.weapon().fire.modes = {FireMode::all_barrels};
  one.input.fire = both.input.fire = true;
  one.run(2);
  both.run(2);
  CHECK((both.count(EventKind::shot) == 1 && both.count(EventKind::hit) == 18));
  CHECK(both.out.firing.ammunition.rounds == 0);
  REQUIRE(one.out.recoil.climb.y > 0);
  CHECK(gap(both.out.recoil.climb.y, 2 * one.out.recoil.climb.y) < 1e-6);
  both.weapon().fire.burst = 15;
  CHECK(refused_field(both.weapon()) == "fire.burst");
}

TEST_BOTH("bloom widens the spread and the reticle alike", "[character]") {
  Playground<TestType> plain;
  plain.weapon().spread.width_x_mrad = plain.weapon().spread.width_y_mrad = 100;
  plain.weapon().fire.rpm = 3600;
  plain.weapon().recoil = {{0, 0}, {0, 0}};
  Playground<TestType> bloomed = plain;
  bloomed.weapon().bloom = {true, 1, 2, 0};
  plain.input.fire = bloomed.input.fire = true;
  const auto off_axis = [](const FiringOutput<TestType>& out) {
    return length(out.pellets[0].direction - out.muzzle.shot.direction);
  };
  for (const int scale : {1, 2, 3, 3}) {
    const Real<TestType> usual = off_axis(plain.run().firing);
    CHECK(gap(off_axis(bloomed.run().firing), scale * usual) < 0.01 * static_cast<double>(usual));
  }
  CHECK(gap(bloomed.run(25).reticle.layout.extent, 3 * 32) < 0.01);
}

TEST_BOTH("heat or a charge picks the last round that it qualifies for", "[character]") {
  const auto round_from = [](RoundUse use, double from, std::uint32_t type) {
    OtherRound<TestType> other{use, from};
    other.round.projectile_type = type;
    other.ballistics.speed = 10 * type;
    other.ballistics.drag = 0;
    return other;
  };
  Playground<TestType> hot;
  hot.add_target();
  hot.weapon().heat = {true, 100, 25};
  hot.weapon().projectile_type = 1;
  hot.weapon().payload.others = {
      round_from(RoundUse::heat, 50, 20), round_from(RoundUse::heat, 75, 30),
      round_from(RoundUse::charge, 0, 40), round_from(RoundUse::explosion, 0, 50)};
  hot.press(&Button<TestType>::fire, 25);
  std::vector<std::uint32_t> types;
  for (const auto& hit : hot.all(EventKind::hit)) types.push_back(hit.shot.projectile_type);
  REQUIRE(types == std::vector<std::uint32_t>{1, 1, 20, 30});
  CHECK(gap(hot.all(EventKind::hit)[3].speed, 300) < 1);

  Playground<TestType> charged("railgun");
  charged.weapon().path = FiringPath::projectile;
  charged.weapon().payload.others = {round_from(RoundUse::charge, 0.45, 20),
                                     round_from(RoundUse::charge, 0.5, 30)};
  const int held = GENERATE(29, 30);
  charged.add_target();
  charged.press(&Button<TestType>::fire, held);
  charged.run(10);
  CHECK(charged.first(EventKind::hit).number == (held == 30 ? 30 : 20));
  CHECK(gap(charged.first(EventKind::hit).speed, held == 30 ? 300 : 200 * 0.9) < 1);
}

TEST_BOTH("an overload spends the round, sends nothing, and stays this side of a wall",
          "[character]") {
  Playground<TestType> world("railgun");
  limit(world.weapon(), 1, 0);
  world.weapon().charge.upper = 1;
  world.weapon().charge.overloads = true;
  const bool walled = GENERATE(false, true);
  if (walled) world.scene.add_box({0, 0.55, 1}, {3, 0.05, 2});
  world.press(&Button<TestType>::next_fire_mode);
  world.press(&Button<TestType>::fire, 70);
  REQUIRE(world.count(EventKind::overloaded) == 1);
  const Event<TestType> event = world.first(EventKind::overloaded);
  CHECK(event.tick == 2 + 59);
  CHECK((event.shot.weapon == world.weapon().key && event.shot.charge_factors[1] == 2.5));
  CHECK(gap(event.position.y, walled ? 0.45 : 0.8) < 0.05);
  CHECK(world.out.firing.ammunition.rounds == 0);
  world.press(&Button<TestType>::fire, 70);  // an empty weapon has nothing to overload
  CHECK((world.count(EventKind::overloaded) == 1 && world.count(EventKind::shot) == 0));
}

TEST_BOTH("an overcharge adds splits and hops to an arc, if it is asked to", "[character]") {
  const auto struck = [](bool extras, int held) {
    Playground<TestType> world("arc_thrower");
    world.scene.add_sphere({0.5, 10, 1.7}, 0.3);
    for (int row = 1; row <= 2; ++row) {
      for (int i = 0; i < 4; ++i) world.scene.add_sphere({i - 1, 10 + 8 * row, 1.7 + row}, 0.1);
    }
    ChargeConfig<TestType>& charge = world.weapon().charge;
    charge.arc_extras = extras;
    charge.pairs[4] = charge.pairs[5] = {0.7, 1.5};
    world.press(&Button<TestType>::next_fire_mode);
    world.press(&Button<TestType>::fire, held);
    world.run(20);
    return world.count(EventKind::hit);
  };
  CHECK(struck(false, 72) == 2);
  CHECK(struck(true, 66) == 2);
  CHECK(struck(true, 72) == 1 + 2 + 4);
}

TEST_BOTH("a scope aims from the eye, steadies, and comes down for a reload", "[character]") {
  Playground<TestType> world;
  limit(world.weapon(), 10, 1);
  world.config.character.steadiness.enabled = true;
  world.config.character.steadiness.scoped.stand.sway = {0.25, 0.25};
  const EntityId target = world.scene.add_sphere({0, 40, 1.65}, 0.25);
  world.input.scope = true;
  CHECK_FALSE(world.run().aim.ready);
  world.weapon().scope = {true, false, 4};
  const auto& out = world.run(60);
  CHECK((out.scope.scoped && out.camera.fade == 1 && out.steadiness.sway == 0.25));
  CHECK(gap(out.camera.fov_deg, 16.426) < 0.001);
  CHECK(gap(out.displayed_camera, out.head) < 0.11);
  world.press(&Button<TestType>::fire);
  CHECK(world.first(EventKind::hit).entity == target);
  world.press(&Button<TestType>::reload, 12);
  CHECK((out.scope.weight == 0 && out.steadiness.sway == 1 && out.camera.position.y < -1));
}

TEST_BOTH("a scope's view stays outside walls", "[character]") {
  for (std::size_t seed = 0; seed < property_rounds; ++seed) {
    Random random = make_stream(seed, Stream::visual);
    Playground<TestType> world;
    furnish(world);
    if (seed % 2 == 1) world.skeleton = humanoid_skeleton<TestType>();
    world.weapon().scope = {true, true, 3, 0.15, {0, 0.4, 0}};
    world.state.character.walk.position = {2, -2.2, 0};  // in a corner
    int scoped = 0;
    for (int tick = 0; tick < 120; ++tick) {
      INFO("seed " << seed << ", tick " << tick);
      play_randomly(world, random);
      world.input.scope = tick % 40 < 20;
      const auto& out = world.run();
      scoped += out.scope.scoped ? 1 : 0;
      for (const Vec3<TestType>& view : {out.camera.position, out.displayed_camera}) {
        REQUIRE(world.scene.sweep({view, view, {}, 0.15}).depth <= 1e-3);
        REQUIRE_FALSE(world.scene.sweep({view, out.shoulder, {}}).hit);
      }
    }
    CHECK(scoped > 0);
  }
}

}  // namespace aimstep::test::supplies
