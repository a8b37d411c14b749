#include "aimstep/weapon/ammunition.hpp"

#include <vector>

#include "aimstep/weapon/fire.hpp"
#include "support/catch.hpp"

namespace aimstep::test::ammunition {

template <class T>
struct Armoury {
  FireConfig<T> config;
  FireState<T> state;
  FireInput<T> input;
  FireOutput<T> out;
  Tick tick;
  int fired = 0;  ///< rounds

  Armoury(AmmunitionFeed feed, int capacity, int spare_start, int spare_max) {
    config.rpm = 3600;  // a round a tick
    config.magazine_size = capacity;
    config.auto_reload = false;
    supply().feed = feed;
    supply().spare_start = spare_start;
    supply().spare_max = spare_max;
  }

  AmmunitionConfig<T>& supply() { return config.ammunition; }
  AmmunitionCount count() const { return ammunition_of(state.magazine, config); }

  void run(int ticks = 1) {
    for (; ticks > 0; --ticks, ++tick.index) {
      out = step(state, config, input, tick);
      for (const DueShot<T>& shot : out.shots) fired += shot.rounds;
    }
  }

  void shoot(int ticks) {
    input.trigger = true;
    run(ticks);
    input.trigger = false;
    run();
  }

  void ask_to_reload() {
    input.reload = true;
    run();
    input.reload = false;
  }

  /// The ticks that it took; 0 if it did not start.
  int reload() {
    ask_to_reload();
    int ticks = 0;
    for (; state.reloading; ++ticks) run();
    return ticks;
  }
};

/// 45 rounds and 6 of 8 magazines; 3 s empty and 1.95 s tactical.
template <class T>
Armoury<T> rifle() {
  Armoury<T> gun(AmmunitionFeed::magazine, 45, 6, 8);
  gun.config.reload_time = 3;
  gun.supply().tactical_time = 1.95;
  gun.supply().chambered = true;
  return gun;
}

/// Two tubes of 8; players timed one shell at 0.75 s, and all at 6.85 s.
template <class T>
Armoury<T> shotgun() {
  Armoury<T> gun(AmmunitionFeed::rounds, 8 + 8, 32, 60);
  gun.supply().spare_unit = SpareUnit::round;
  gun.supply().chambered = true;
  gun.supply().first_load_time = 0.75;
  gun.supply().load_time = (6.85 - 0.75) / 15;
  return gun;
}

TEST_BOTH("a tactical reload is quicker, keeps a round and loses the rest", "[weapon]") {
  auto gun = rifle<TestType>();
  CHECK(difference(gun.count(), {45, 45, 6, 270}).empty());
  CHECK(gun.reload() == 0);
  gun.shoot(10);
  CHECK(gun.reload() == 117);
  CHECK(difference(gun.count(), {46, 45, 5, 225}).empty());
  gun.shoot(1);
  CHECK(gun.reload() == 0);  // 45 is not below the capacity
  gun.shoot(100);
  CHECK(gun.fired == 10 + 46);
  CHECK(gun.reload() == 180);
  CHECK(difference(gun.count(), {45, 45, 4, 180}).empty());

  gun.supply().chambered = false;
  gun.shoot(1);
  gun.reload();
  CHECK(gun.count().rounds == 45);
}

TEST_BOTH("a held trigger fires every magazine, and then says once that none is left", "[weapon]") {
  auto gun = rifle<TestType>();
  gun.config.auto_reload = true;
  gun.shoot(1600);
  CHECK(gun.fired == 7 * 45);
  gun.input.trigger = true;
  gun.run();
  CHECK(gun.out.refusal == Refusal::empty_magazine);
  CHECK(gun.out.reload_refusal == Refusal::no_spares);
  gun.run();
  CHECK(gun.out.reload_refusal == Refusal::none);
  CHECK(refill_ammunition(gun.state.magazine, gun.config) == 45);
  gun.run(300);
  CHECK(gun.fired == 8 * 45);
}

TEST_BOTH("refills stop at the most spares", "[weapon]") {
  auto gun = rifle<TestType>();
  gun.supply().spare_refill = 8;
  CHECK(refill_ammunition(gun.state.magazine, gun.config) == 2 * 45);
  CHECK(refill_ammunition(gun.state.magazine, gun.config) == 0);
  CHECK(difference(gun.count(), {45, 45, 8, 360}).empty());
  gun.supply().spare_start = 9;
  CHECK(refused_field(gun.config) == "ammunition.spare_start");
}

TEST_BOTH("loose rounds top a magazine up, and none is lost", "[weapon]") {
  Armoury<TestType> gun(AmmunitionFeed::magazine, 30, 14, 90);
  gun.supply().spare_unit = SpareUnit::round;
  gun.shoot(10);
  gun.reload();
  CHECK(difference(gun.count(), {30, 30, 4, 4}).empty());
  gun.shoot(10);
  gun.reload();
  CHECK(difference(gun.count(), {24, 30, 0, 0}).empty());
}

TEST_BOTH("shells go in one by one, in the time that was measured", "[weapon]") {
  auto gun = shotgun<TestType>();
  gun.shoot(20);
  CHECK(gun.reload() == 411);
  CHECK(difference(gun.count(), {16, 16, 16, 16}).empty());

  gun.shoot(1);
  gun.ask_to_reload();
  gun.run(44);
  CHECK(gun.count().rounds == 15);
  gun.run();
  CHECK((gun.out.loaded == 1 && gun.out.rounds == 16 && !gun.out.reload_finished));
  gun.run(25);
  CHECK((gun.out.rounds == 17 && gun.out.reload_finished));
  CHECK(gun.count().reserve == 14);
}

TEST_BOTH("a new press interrupts shells, once there is one to fire", "[weapon]") {
  auto gun = shotgun<TestType>();
  gun.shoot(16);
  gun.ask_to_reload();
  gun.input.trigger = true;
  gun.run();
  CHECK(gun.out.refusal == Refusal::reloading);
  gun.run(100);  // held, it lets the reload go on
  gun.input.trigger = false;
  gun.run();
  REQUIRE(gun.count().rounds == 3);
  gun.input.trigger = true;
  gun.run();
  CHECK((gun.out.reload_interrupted && gun.out.shots.size() == 1 && !gun.state.reloading));
  CHECK(difference(gun.count(), {2, 16, 29, 29}).empty());
}

TEST_BOTH("clips go in while the weapon is below its threshold", "[weapon]") {
  const int left = GENERATE(0, 1, 5, 6);
  Armoury<TestType> gun(AmmunitionFeed::rounds, 10, 10, 10);
  gun.supply().spare_unit = SpareUnit::backpack_load;
  gun.supply().load_rounds = 5;
  gun.supply().reload_below = 6;
  gun.shoot(10 - left);
  gun.reload();
  const int clips = left == 0 ? 2 : left == 6 ? 0 : 1;
  CHECK(gun.count().rounds == left + 5 * clips);
  CHECK(gun.count().spares == 10 - clips);
}

TEST_BOTH("a speed loader fills an empty revolver sooner than five rounds go in", "[weapon]") {
  Armoury<TestType> gun(AmmunitionFeed::rounds, 6, 32, 40);
  gun.config.reload_time = 2.8;
  gun.supply().fills_when_empty = true;
  gun.supply().first_load_time = 2.25;
  gun.supply().load_time = 0.625;
  gun.shoot(6);
  CHECK(gun.reload() == 168);
  gun.shoot(5);
  CHECK(gun.reload() == 285);
  CHECK(difference(gun.count(), {6, 6, 21, 21}).empty());
}

TEST_BOTH("moving refuses or ends a reload that needs standing still", "[weapon]") {
  auto gun = rifle<TestType>();
  gun.supply().reload_moving = false;
  gun.shoot(10);
  gun.input.moving = true;
  gun.ask_to_reload();
  CHECK(gun.out.reload_refusal == Refusal::moving);
  gun.input.moving = false;
  gun.ask_to_reload();
  gun.run(100);
  gun.input.moving = true;
  gun.run();
  CHECK(gun.out.reload_interrupted);
  CHECK(difference(gun.count(), {35, 45, 6, 270}).empty());
  gun.supply().reload_moving = true;
  CHECK(gun.reload() == 117);
}

TEST_BOTH("a backpack and an unlimited feed never reload", "[weapon]") {
  Armoury<TestType> pack(AmmunitionFeed::backpack, 0, 120, 120);
  pack.supply().spare_refill = 60;
  pack.shoot(200);
  CHECK((pack.fired == 120 && pack.reload() == 0));
  refill_ammunition(pack.state.magazine, pack.config);
  CHECK(difference(pack.count(), {60, 120}).empty());

  Armoury<TestType> arc(AmmunitionFeed::unlimited, 5, 0, -1);
  arc.shoot(200);
  CHECK((arc.fired == 200 && arc.reload() == 0 && arc.count().endless_rounds));
}

TEST_BOTH("each selectable rate is kept exactly", "[weapon]") {
  const auto shots_in_4_s = [](FireRate rate, int rpm_low) {
    Armoury<TestType> gun(AmmunitionFeed::unlimited, 0, 0, -1);
    gun.config.rpm = 600;
    gun.config.rpm_low = rpm_low;
    gun.config.rpm_high = 750;
    gun.input.rate = rate;
    gun.shoot(240);
    return gun.fired;
  };
  CHECK(shots_in_4_s(FireRate::low, 450) == 30);
  CHECK(shots_in_4_s(FireRate::normal, 450) == 40);
  CHECK(shots_in_4_s(FireRate::high, 450) == 50);
  CHECK(shots_in_4_s(FireRate::low, 0) == 40);
}

TEST_BOTH("all barrels fire as one shot for each press, or as many as are loaded", "[weapon]") {
  Armoury<TestType> gun(AmmunitionFeed::magazine, 10, 0, 0);
  gun.config.modes = {FireMode::all_barrels};
  gun.config.burst = 7;
  gun.shoot(30);
  CHECK((gun.fired == 7 && gun.state.sequence == 1));
  gun.shoot(30);
  CHECK((gun.fired == 10 && gun.state.sequence == 2));
}

TEST_BOTH("tuning a limited weapon neither makes nor loses a round", "[weapon]") {
  constexpr std::array feeds{AmmunitionFeed::magazine, AmmunitionFeed::rounds,
                             AmmunitionFeed::backpack};
  Random random{5};
  const auto below = [&](int n) { return static_cast<int>(uniform(random, 0, n - 0.01)); };
  for (int round = 0; round < 20; ++round) {
    auto gun = rifle<TestType>();
    gun.config.reload_time = gun.supply().tactical_time = gun.supply().load_time = 0.05;
    gun.run();
    const auto total = [&] { return gun.count().rounds + gun.count().reserve + gun.fired; };
    for (int tick = 0; tick < 300; ++tick) {
      const int before = total();
      if (below(8) == 0) {
        gun.config.magazine_size = 1 + below(60);
        gun.supply().feed = feeds[static_cast<std::size_t>(below(3))];
        gun.supply().spare_unit = static_cast<SpareUnit>(below(4));
        gun.supply().chambered = below(2) == 0;
        gun.supply().fills_when_empty = below(2) == 0;
        gun.supply().load_rounds = 1 + below(6);
        gun.supply().spare_start = gun.supply().spare_max = below(50);
        REQUIRE(total() == before);
      }
      gun.input.trigger = below(3) == 0;
      gun.input.reload = below(10) == 0;
      gun.run();
      const bool may_lose = gun.supply().spare_unit != SpareUnit::round &&
                            (gun.out.reload_finished || gun.out.loaded > 0);
      REQUIRE((may_lose ? total() <= before : total() == before));
      REQUIRE(refused_field(gun.state).empty());
    }
    CHECK(gun.fired > 10);
  }
}

}  // namespace aimstep::test::ammunition
