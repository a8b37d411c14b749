#include "aimstep/combat/health.hpp"
#include "aimstep/combat/round.hpp"
#include "aimstep/weapon/charge.hpp"
#include "support/catch.hpp"

using namespace aimstep;
using namespace aimstep::test;

namespace {

/// Zone 1 is the Brood Commander's face.
template <class T>
HealthConfig<T> commander() {
  ZoneConfig<T> face{200, 300, 75, 2};
  face.durable_share = 0.6;
  face.fatal = true;
  return {{{800}, face}};
}

template <class T>
int hits_to_empty_the_face(const HitDamage& hit, const DamageRules<T>& rules) {
  const HealthConfig<T> config = commander<T>();
  HealthState state;
  int hits = 0;
  for (; health_left(state, config, 1) > 0 && hits < 100; ++hits) {
    inflict(state, config, wound_of(ZoneHit<T>{hit, 1}, config, rules));
  }
  return hits;
}

template <class T>
int ticks_to_bleed_out(HealthState state, const HealthConfig<T>& config, Tick tick) {
  int ticks = 0;
  for (; !state.dead && ticks < 100'000; ++ticks, ++tick.index) step(state, config, {}, tick);
  return ticks;
}

}  // namespace

TEST_BOTH("a hit deals the worked values, and breaks a face on the hit that they say", "[damage]") {
  using T = TestType;
  const HitDamage old_rifle{60, 6, {2, 2, 2, 0}};
  const HitDamage rifle{90, 22, {2, 2, 2, 0}};
  const DamageRules<T> in_2024{0.5};
  CHECK(wound_of(ZoneHit<T>{old_rifle, 1}, commander<T>(), in_2024).dealt == 13);
  CHECK(hits_to_empty_the_face(old_rifle, in_2024) == 16);
  CHECK(wound_of(ZoneHit<T>{rifle, 1}, commander<T>()).dealt == 31);
  CHECK(hits_to_empty_the_face<T>(rifle, {}) == 7);

  const HitDamage pellet{12, 4, {2, 2, 2, 0}};
  const HitDamage fallen = scaled_damage(pellet, Real<T>(0.98));
  CHECK(fallen.damage == 11);
  CHECK(fallen.durable_damage == 3);
  CHECK(16 * wound_of(ZoneHit<T>{pellet, 1, 0.98}, commander<T>(), in_2024).dealt == 48);
}

TEST_BOTH("a whole result never floors one short", "[damage]") {
  for (int share = 0; share <= 100; ++share) {
    const Real<TestType> part = Real<TestType>(share) / 100;
    CHECK(damage_dealt(HitDamage{100, 0}, 1, 0, part, 1) == 100 - share);
    CHECK(damage_dealt(HitDamage{100, 100}, 1, 1, part, part) == share);
    CHECK(scaled_damage(HitDamage{700}, part).damage == 7 * share);
  }
}

TEST_BOTH("penetration follows the angle's band, and an edge is in the lower", "[damage]") {
  using T = TestType;
  HealthConfig<T> config = commander<T>();
  const auto at = [&](double angle_deg) {
    return wound_of(ZoneHit<T>{{100, 100, {4, 3, 2, 1}}, 1, 1, angle_deg}, config);
  };
  CHECK(at(25).penetration == 4);
  CHECK(at(25.01).penetration == 3);
  CHECK(at(60).dealt == 100);
  CHECK(at(80).dealt == 65);
  CHECK(at(80.01).dealt == 0);
  config.zones[1].angle_check = false;
  CHECK(at(89).penetration == 4);
  CHECK(gap(incidence_deg(direction_of(Real<T>(30 * degree), 0), -Vec3<T>::forward()), 30) < 1e-4);
}

TEST_BOTH("a player's rating scales damage, but light armour never raises the head's", "[damage]") {
  using T = TestType;
  HealthConfig<T> config{{{125}, {60}, {85}}, armour_rating_factor(Real<T>(150))};
  config.zones[1].main_share = 0.85;
  config.zones[2].main_share = 2;
  config.zones[2].head = true;
  const auto to_main = [&](std::uint8_t zone) {
    return wound_of(ZoneHit<T>{{275, 0, {3, 3, 3, 3}}, zone}, config).to_main;
  };
  CHECK(to_main(1) == 187);
  CHECK(to_main(2) == 440);
  config.rating_factor = armour_rating_factor(Real<T>(50));
  CHECK(to_main(2) == 550);
  CHECK(to_main(9) == 365);  // no such zone: the main one
  // Players' readings between the four ratings.
  CHECK(gap(armour_rating_factor(Real<T>(70)), 1.198) < 0.003);
  CHECK(gap(armour_rating_factor(Real<T>(129)), 0.8856) < 0.003);
}

TEST_BOTH("a broken face bleeds out in 4 s, and overkill shortens that", "[damage]") {
  using T = TestType;
  const HealthConfig<T> config = commander<T>();
  const int rate = GENERATE(30, 60, 144);
  const std::int64_t start = GENERATE(as<std::int64_t>{}, 0, 7, 999'999'999'999);
  HealthState hurt;
  CHECK(inflict(hurt, config, {1, 200, 200}).bleeding);
  // The tick's number carries the fractions, so the first point may go early.
  const int early = (rate - 1) / 75;
  CHECK(gap(ticks_to_bleed_out(hurt, config, {start, rate}), 4 * rate) <= early);
  inflict(hurt, config, {1, 200, 200});
  CHECK(gap(ticks_to_bleed_out(hurt, config, {start, rate}), 4.0 * rate / 3) <= early);
}

TEST_BOTH("zones pass damage on, cap it, down the whole or never break", "[damage]") {
  using T = TestType;
  HealthConfig<T> config{{{100, 50, 10}, {30}, {0}}};
  ZoneConfig<T>& limb = config.zones[1];
  limb.main_share = 0.5;
  HealthState state;
  const auto strike = [&](int damage, std::uint8_t zone = 1) {
    return inflict(state, config, wound_of(ZoneHit<T>{{damage, 0, {1, 1, 1, 1}}, zone}, config));
  };

  SECTION("uncapped, a destroyed zone still passes on its share") {
    CHECK(strike(41).destroyed == 2);
    CHECK(strike(41).health == 60);
  }
  SECTION("capped, it passes on a share of what it had left") {
    limb.main_share_capped = true;
    CHECK(strike(20).to_main == 10);
    CHECK(strike(500).to_main == 5);
    CHECK(strike(500).to_main == 0);
  }
  SECTION("one with no health only passes on") {
    config.zones[2].fatal = config.zones[2].main_share_capped = true;
    CHECK(strike(40, 2).health == 60);
    CHECK(!state.dead);
  }
  SECTION("an immortal one is never destroyed") {
    limb.immortal = limb.fatal = true;
    CHECK(strike(100).destroyed == 0);
    CHECK(!state.dead);
  }
  SECTION("one that downs starts the main constitution") {
    limb.downs = true;
    limb.main_share = 0;
    CHECK(strike(30).health == 0);
    CHECK(ticks_to_bleed_out(state, config, {}) == 5 * 60);
  }
  SECTION("with no main constitution, that kills") {
    limb.downs = true;
    config.zones[0].constitution = 0;
    CHECK(strike(30).died);
    CHECK(!strike(30).died);
  }
  SECTION("healing stops at full, stops bleeding, and mends nothing that is destroyed") {
    strike(30);
    CHECK(strike(90, main_zone).bleeding);
    CHECK(!step(state, config, {6}, {}).bleeding);
    CHECK(step(state, config, {1000}, {}).health == 100);
    CHECK(health_left(state, config, 1) == 0);
  }
}

TEST_CASE("a beam's second adds up exactly, from any tick and at any rate", "[damage]") {
  const int rate = GENERATE(20, 60, 144, 1000);
  int dealt = 0;
  int to_main = 0;
  for (int tick = 17; tick < 17 + rate; ++tick) {
    dealt += part_in_tick({1, 350, 297}, {tick, rate}).dealt;
    to_main += part_in_tick({1, 350, 297}, {tick, rate}).to_main;
  }
  CHECK(dealt == 350);
  CHECK(to_main == 297);
}

TEST_BOTH("the railgun released at 1.75 s deals 1050 and 393", "[damage]") {
  using T = TestType;
  ChargeConfig<T> railgun;
  railgun.pairs[1].right = 2.5;
  railgun.pairs[2].right = 1.3;
  ShotInfo<T> shot;
  shot.charge_factors = charge_shot(railgun, 1.75).factors;
  const HitDamage hit = charged_damage({600, 225, {5, 3, 0, 4}}, shot);
  CHECK(hit.damage == 1050);
  CHECK(hit.durable_damage == 393);
  CHECK(hit.penetration == std::array{6, 3, 0, 5});  // 5.75, 3.45, 0, 4.6
}

TEST_BOTH("a round passes through only with more penetration than armour left", "[damage]") {
  using T = TestType;
  RoundConfig<T> round;
  round.penetration_slowdown = 0.25;
  round.max_ricochets = 1;
  ZoneConfig<T> zone{100, 0, 0, 1};
  for (const auto& [share, cost] : {std::pair{0.24, 2}, {0.25, 3}, {0.75, 3}, {0.76, 4}}) {
    zone.durable_share = share;
    CHECK(pass_through_cost(zone) == cost);
    CHECK(!passes_through(round, cost + 1, zone));
    CHECK(passes_through(round, cost + 2, zone));
  }
  CHECK(ricochets(round, 84, 61, 0));
  CHECK(!ricochets(round, 83, 61, 0));
  CHECK(!ricochets(round, 84, 60, 0));
  CHECK(!ricochets(round, 84, 61, 1));
}

TEST_BOTH("bad hits and bad zones are refused", "[damage]") {
  using T = TestType;
  HealthState state;
  CHECK(wound_of(ZoneHit<T>{{90}, 0, not_a_number}, commander<T>()).faults.bad_input);
  CHECK(inflict(state, commander<T>(), {2, 10, 10}).faults.bad_input);
  CHECK(inflict(state, commander<T>(), {1, -10, 10}).faults.bad_input);
  CHECK(step(state, commander<T>(), {-1}, {}).faults.bad_input);
  CHECK(difference(state, {}).empty());
  CHECK(refused_field(commander<T>()).empty());
  CHECK(refused_field(HealthConfig<T>{{ZoneConfig<T>{}}}) == "zones[0].health");
}
