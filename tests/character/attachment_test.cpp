#include "support/catch.hpp"
#include "support/random_play.hpp"

namespace aimstep::test::attachment {

enum Part : std::uint32_t { short_magazine = 1, drum = 2, red_dot = 4, laser = 8, brake = 16 };

/// The game's numbers.
template <class T>
AttachmentCatalogue<T> catalogue() {
  const auto magazine = [](int ergonomics, int size, int start, int most, double reload_time) {
    WeaponAttachment<T> part{AttachmentSlot::magazine, ergonomics};
    part.magazine_size = size;
    part.spare_start = start;
    part.spare_max = most;
    part.reload_time = reload_time;
    return part;
  };
  WeaponAttachment<T> sight{AttachmentSlot::optics, -1};
  sight.magnification = 2;
  return {magazine(10, 30, 7, 12, 2.5),
          magazine(-15, 60, 4, 6, 3.5),
          sight,
          {AttachmentSlot::underbarrel, -5},
          {AttachmentSlot::muzzle, -5, 1.2, {0.6, 1}, {0.6, 1}}};
}

template <class T>
Playground<T> rifleman() {
  Playground<T> world;
  world.config.character.attachments = catalogue<T>();
  world.weapon().handling = 65;
  FireConfig<T>& fire = world.weapon().fire;
  fire.magazine_size = 45;
  fire.reload_time = 3;
  fire.ammunition = {AmmunitionFeed::magazine, true, SpareUnit::magazine, 6, 8, 8};
  fire.ammunition.tactical_time = 1.95;
  return world;
}

template <class T>
AmmunitionCount fit(Playground<T>& world, std::uint32_t set) {
  world.input.fit = {{0, set}};
  world.run();
  world.input.fit = {};
  return world.out.firing.ammunition;
}

TEST_BOTH("the rifle's default attachments turn ergonomics 65 into 59", "[character]") {
  const WeaponConfig<TestType> bare = rifleman<TestType>().weapon();
  const auto parts = catalogue<TestType>();
  const auto usual = with_attachments(bare, parts, red_dot | laser);
  CHECK((usual.handling == 59 && usual.aim_stat == 65 && usual.scope.enabled));
  CHECK(difference(with_attachments(bare, {{}}), bare).empty());

  const auto heavy = with_attachments(bare, {parts[1], parts[4]});
  CHECK((heavy.handling == 45 && heavy.fire.magazine_size == 60 && heavy.fire.reload_time == 3.5));
  CHECK(gap(heavy.fire.ammunition.tactical_time, 0.65 * 3.5) < 1e-6);
  CHECK(gap(heavy.sway, 1.2) < 1e-6);
  CHECK(gap(heavy.recoil.drift.horizontal_deg, 0.6 * 7) < 1e-6);
  CHECK(gap(heavy.recoil.climb.horizontal_deg, 0.6 * 5) < 1e-6);
  CHECK(heavy.recoil.climb.vertical_deg == 20);
}

TEST_BOTH("valid attachments keep a weapon valid", "[character]") {
  Random random{11};
  for (int round = 0; round < 50; ++round) {
    auto parts = catalogue<TestType>();
    for (auto& part : parts) perturb(part, random, 0.3);
    REQUIRE(refused_field(with_attachments(rifleman<TestType>().weapon(), parts)) == std::string());
  }
}

TEST_BOTH("a weapon fitted in play behaves as one that was configured so", "[character]") {
  constexpr std::uint32_t set = drum | red_dot | brake;
  Playground<TestType> fitted = rifleman<TestType>();
  Playground<TestType> configured = fitted;
  configured.weapon() = with_attachments(fitted.weapon(), catalogue<TestType>(), set);
  CHECK(difference(fit(fitted, set), {60, 60, 4, 240}).empty());
  configured.run();
  Random random{3};
  for (int tick = 0; tick < 150; ++tick) {
    play_randomly(fitted, random);
    fitted.input.scope = tick > 100;
    configured.input = fitted.input;
    REQUIRE(difference(fitted.run(), configured.run()) == std::string());
  }
}

TEST_BOTH("another magazine repacks the rounds, and goes with a dropped weapon", "[character]") {
  Playground<TestType> world = rifleman<TestType>();
  world.press(&CharacterInput<TestType>::fire);
  CHECK(difference(fit(world, drum), {44, 60, 5, 270}).empty());
  CHECK(difference(fit(world, short_magazine), {31, 30, 10, 283}).empty());
  world.input.drop = {0};
  const LooseWeapon<TestType> loose = world.run().firing.dropped[0];
  CHECK(difference(ammunition_of(world.state.character.firing, world.config.character, 0), {})
            .empty());

  Playground<TestType> taker = rifleman<TestType>();
  taker.input.pick_up = {loose};
  CHECK(difference(taker.run().firing.ammunition, {31, 30, 10, 283}).empty());

  Playground<TestType> endless = rifleman<TestType>();
  endless.weapon().fire.ammunition = {};
  endless.config.character.attachments[1].spare_max = -1;
  endless.run();
  CHECK(fit(endless, drum).rounds == 45);
}

TEST_BOTH("attachments that cannot be fitted are bad input, and change nothing", "[character]") {
  Playground<TestType> world = rifleman<TestType>();
  const auto before = world.state;
  const std::uint32_t set = GENERATE(3U, 32U, 1U << 31U);
  SECTION("fitted") {
    world.input.fit = {{0, set}};
  }
  SECTION("picked up") {
    world.input.pick_up = {{0, 0, 0, false, -1, -1, false, set}};
  }
  CHECK(world.run().faults.bad_input);
  CHECK(difference(world.state, before).empty());
}

/// A rifle, a shotgun, a backpack gun, a spray and a beam, which all reload quickly.
template <class T>
Playground<T> quartermaster() {
  Playground<T> world = rifleman<T>();
  for (const char* name : {"pump_shotgun", "heavy_mg", "flamethrower", "laser_cannon"})
    world.carry(name);
  auto& weapons = world.config.character.weapons;
  for (WeaponConfig<T>& weapon : weapons) {
    weapon.fire.rpm = 1200;
    weapon.fire.magazine_size = 6;
    weapon.fire.reload_time = 0.1;
    weapon.fire.ammunition = {AmmunitionFeed::magazine, true, SpareUnit::magazine, 4, 5, 2};
    weapon.fire.ammunition.load_time = 0.05;
  }
  weapons[1].fire.ammunition.feed = AmmunitionFeed::rounds;
  weapons[2].fire.ammunition.feed = AmmunitionFeed::backpack;
  weapons[3].spray.fuel_per_particle = 1;
  weapons[4].fire.ammunition.feed = AmmunitionFeed::heat;
  weapons[4].heat = {true, 1};
  weapons[4].laser.warmup_threshold = 0;
  for (auto& part : world.config.character.attachments) part.reload_time = 0;
  return world;
}

TEST_BOTH("no swap, drop, pick-up, attachment or tuning makes ammunition", "[character]") {
  int all_fired = 0;
  int all_picked_up = 0;
  for (std::size_t seed = 0; seed < property_rounds; ++seed) {
    Random random = make_stream(seed, Stream::visual);
    const auto below = [&](std::size_t n) {
      return static_cast<std::uint8_t>(uniform(random, 0, static_cast<double>(n) - 0.01));
    };
    Playground<TestType> world = quartermaster<TestType>();
    CharacterConfig<TestType>& config = world.config.character;
    CharacterInput<TestType>& input = world.input;
    std::vector<LooseWeapon<TestType>> ground;
    const auto total = [&] {
      int sum = 0;
      const auto add = [&](const AmmunitionCount& count) { sum += count.rounds + count.reserve; };
      for (std::size_t i = 0; i < 5; ++i)
        add(ammunition_of(world.state.character.firing, config, i));
      for (const auto& loose : ground) add(ammunition_of(loose, config));
      return sum;
    };
    const int at_start = total();
    world.run();
    REQUIRE(total() == at_start);
    for (int tick = 0; tick < 200; ++tick) {
      INFO("seed " << seed << ", tick " << tick);
      int expected = total();
      if (below(10) == 0) {
        FireConfig<TestType>& fire = config.weapons[below(5)].fire;
        fire.magazine_size = 1 + below(20);
        fire.ammunition.spare_start = fire.ammunition.spare_max = below(9);
        fire.ammunition.chambered = below(2) == 0;
      }
      if (ground.empty() && below(20) == 0)
        std::swap(config.weapons[0], config.weapons[1 + below(4)]);
      input = {};
      input.weapon = below(12) == 0 ? below(5) : world.state.character.firing.slot;
      input.fire = below(6) != 0;
      input.reload = below(10) == 0;
      input.holster = below(40) == 0;
      if (below(15) == 0) input.fit = {{below(5), below(3) | (below(8) * 4U)}};
      if (below(25) == 0) input.drop = {below(5)};
      if (below(40) == 0) input.refill = below(32);
      if (!ground.empty() && below(8) == 0) {
        input.pick_up = {ground.back()};
        ground.pop_back();
        ++all_picked_up;
      }
      const auto& out = world.run();
      REQUIRE_FALSE(out.faults.bad_input);
      ground.insert(ground.end(), out.firing.dropped.begin(), out.firing.dropped.end());
      const int fired = static_cast<int>(out.firing.fire.shots.size()) + out.firing.spray.fuel_used;
      all_fired += fired;
      expected -= fired;
      for (const auto& event : out.events) {
        if (event.kind == EventKind::refilled)
          expected += static_cast<int>(to_integer(event.value));
      }
      REQUIRE((out.firing.fire.reload_finished ? total() <= expected : total() == expected));
    }
  }
  CHECK((all_fired > 100 && all_picked_up > 10));
}

}  // namespace aimstep::test::attachment
