#include "aimstep/combat/explosion.hpp"

#include <map>
#include <vector>

#include "aimstep/character/payload.hpp"
#include "aimstep/scene/reference_scene.hpp"
#include "support/catch.hpp"

using namespace aimstep;
using namespace aimstep::test;

namespace {

template <class T>
ExplosionConfig<T> impact_grenade() {
  return {326, 2.5, 7, 8, 400, 4, {30, 30, 40}};
}

}  // namespace

TEST_BOTH("a blast deals the worked values", "[explosion]") {
  using T = TestType;
  const ExplosionConfig<T> grenade = impact_grenade<T>();
  HealthConfig<T> body{{{125}}};
  CHECK(blast_strength(grenade, 3.625).penetration == 3);
  CHECK(blast_wound(grenade, 3.625, 0, body).dealt == 200);
  CHECK(blast_wound(grenade, 3.625, 0, body, {0.65, BlastCurve::linear}).dealt == 300);
  CHECK(blast_wound(grenade, 2.5, 0, body).dealt == 400);
  CHECK(blast_wound(grenade, 7, 0, body).dealt == 0);

  body.zones[0].armour = 3;
  CHECK(blast_wound(grenade, 3.625, 0, body).dealt == 130);
  body.zones[0] = {125};
  body.zones[0].explosion_scale = 0.5;
  body.rating_factor = armour_rating_factor(Real<T>(50));
  CHECK(blast_wound(grenade, 1, 0, body).to_main == 266);

  ExplosionConfig<T> weak = grenade;
  weak.penetration = 2;
  CHECK(blast_strength(weak, 5).penetration == 2);
  CHECK(blast_push(grenade, 2) == 40);
  CHECK(blast_push(grenade, 5.25) == 20);
  CHECK(blast_push(grenade, 8) == 0);
}

TEST_BOTH("a blast reaches each zone once, at its nearest point in sight", "[explosion]") {
  using T = TestType;
  HealthConfig<T> body{{{1000}, {100}, {100}, {100}}};
  body.zones[3].takes_explosions = true;
  const std::vector<ZoneHitbox<T>> hitboxes{{{0, 6, -1}, {0, 6, 1}, 0.5, 1},
                                            {{0, 4.125, -1}, {0, 4.125, 1}, 0.5, 2},
                                            {{0, -2, 0}, {0, -2, 0}, 0.5, 3},
                                            {{0, -5, 0}, {0, -5, 0}, 0.5, 3}};
  ReferenceScene<T> scene;
  using Dealt = std::multimap<int, int>;
  const auto blast = [&] {
    Dealt dealt;
    CHECK(!for_each_blast_wound(
        impact_grenade<T>(), {}, hitboxes, body, {}, scene,
        [&](const ZoneWound& wound, const Vec3<T>&) { dealt.emplace(wound.zone, wound.dealt); }));
    return dealt;
  };
  CHECK(blast() == Dealt{{0, 200}, {3, 400}});

  scene.add_box({0, 1, 0}, {9, 0.1, 9});
  scene.add_box({0, -1, 0}, {9, 0.1, 9});
  CHECK(blast() == Dealt{{3, 400}});  // only within the inner radius
  body.zones[3].explosion_sight = BlastSight::all;
  CHECK(blast().empty());
  body.zones[0].explosion_sight = BlastSight::none;
  CHECK(blast() == Dealt{{0, 200}});
}

TEST_BOTH("shrapnel is uniform over the sphere", "[explosion]") {
  Random random{5};
  constexpr int pieces = 4000;
  std::array<int, 3> in_cap{};
  for (int i = 0; i < pieces; ++i) {
    const Vec3<TestType> way = shrapnel_direction<TestType>(random);
    REQUIRE(gap(length(way), 1) < 1e-6);
    in_cap[0] += way.x > 0.5 ? 1 : 0;
    in_cap[1] += way.y < -0.5 ? 1 : 0;
    in_cap[2] += way.z > 0.5 ? 1 : 0;
  }
  // A cap of half the radius is a quarter of the sphere; three standard errors are 82.
  for (const int count : in_cap) CHECK(std::abs(count - pieces / 4) < 82);
}

TEST_CASE("a payload must have all that it names, and come to an end", "[explosion]") {
  WeaponPayload<> payload;
  payload.round.impact_explosion = 326;
  CHECK(refused_field(payload) == "round.impact_explosion");
  payload.explosions = {impact_grenade<float>()};
  CHECK(refused_field(payload).empty());
  payload.explosions[0].shrapnel_count = 3;
  payload.explosions[0].shrapnel_type = 196;
  CHECK(refused_field(payload) == "explosions[0].shrapnel_type");
  payload.others = {{RoundUse::explosion, 0, {196}}};
  CHECK(refused_field(payload).empty());
  payload.others[0].round.expiry_explosion = 326;
  CHECK(refused_field(payload) == "explosions[0]");
}
