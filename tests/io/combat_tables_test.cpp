#include "aimstep/io/combat_tables.hpp"

#include "aimstep/io/weapon_export.hpp"
#include "aimstep/presets/weapons.hpp"
#include "io/sample_tables.hpp"

namespace aimstep::test::sample_tables {

using io::CombatTables;
using io::WeaponTables;

inline const std::string weapons_path = AIMSTEP_SOURCE_DIR "/tests/tool/tables/weapons.csv";

struct Sheets {
  io::NamedText ammunition = text_of("ammunition.csv");
  io::NamedText damage = text_of("damage.csv");
  io::NamedText explosions = text_of("explosions.csv");
  io::NamedText charges = text_of("charges.csv");
  WeaponTables weapons = must(WeaponTables::open(weapons_path));

  io::Result<CombatTables> combat() const {
    return CombatTables::from_text(ammunition, damage, explosions, charges);
  }

  template <class T = float>
  io::Result<io::TableWeapon<T>> weapon(const std::string& name) const {
    const io::Result<CombatTables> tables = combat();
    if (!tables.ok()) return tables.problem();
    return tables->weapon<T>(weapons, name);
  }
};

/// The refusal of a weapon after one change to one table.
inline std::string spoilt(const char* weapon, io::NamedText Sheets::*table, const char* from,
                          const char* to) {
  Sheets sheets;
  sheets.*table = edited(sheets.*table, from, to);
  return refusal(sheets.weapon(weapon));
}

TEST_BOTH("a damage row gives the round, and wins over the weapon's own row", "[io]") {
  using T = TestType;
  const auto carbine = must(Sheets().weapon<T>("carbine"));
  const WeaponConfig<T>& config = carbine.config;
  const RoundConfig<T> round{11, {70, 18, {4, 3, 2, 1}, {5, 12, 8}}, 0.35, 2, 78, 45};
  CHECK(difference(config.payload.round, round).empty());
  CHECK(config.projectile_type == 11);
  CHECK(config.spread.pellets == 2);
  CHECK(config.ballistics.speed == 640);
  CHECK(config.ballistics.gravity_scale == 0.5);
  CHECK(config.ballistics.lifetime == 2.5);
  CHECK(gap(config.ballistics.mass, 0.0065) < 1e-9);
  CHECK(gap(config.ballistics.drag, 0.6 * 0.25 * 3.14159265 * 0.0035 * 0.0035) < 1e-11);
  CHECK(assumption(carbine.assumed, "ballistics.lifetime").empty());
  CHECK(config.aim_stat == 70);

  REQUIRE(config.payload.others.size() == 2);
  CHECK(config.payload.others[0].use == RoundUse::heat);
  CHECK(config.payload.others[0].from == 30);
  CHECK(config.payload.others[1].from == 60);
  CHECK(config.payload.round_of(13).hit.effects.element == DamageElement::fire);
}

TEST_BOTH("an ammunition row gives the feed, the spares and the reloads", "[io]") {
  using T = TestType;
  using Supply = AmmunitionConfig<T>;
  using Feed = AmmunitionFeed;
  const Sheets sheets;
  const auto carbine = must(sheets.weapon<T>("carbine"));
  CHECK(carbine.config.fire.magazine_size == 36);
  CHECK(carbine.config.fire.reload_time == 2.75);
  CHECK(difference(carbine.config.fire.ammunition,
                   Supply{Feed::magazine, true, SpareUnit::magazine, 4, 7, 3, 30, true, 1.5})
            .empty());
  CHECK(assumption(carbine.assumed, "fire.ammunition.tactical_time") ==
        "fire.ammunition.tactical_time=1.5 [M] (as players timed it)");

  // Three loads of two: 1.5 s for the first, and 5.5 s for all.
  const FireConfig<T> mortar = must(sheets.weapon<T>("mortar")).config.fire;
  CHECK(mortar.magazine_size == 6);
  CHECK(difference(mortar.ammunition,
                   Supply{Feed::rounds, false, SpareUnit::round, 10, 18, 6, 0, false, 0, 2, 2, 1.5})
            .empty());
  CHECK(mortar.modes[1] == FireMode::all_barrels);

  const auto coil = must(sheets.weapon<T>("coil_gun"));
  CHECK(coil.config.fire.reload_time == 4);
  CHECK(gap(coil.config.fire.ammunition.tactical_time, 2.8) < 1e-6);
  CHECK(assumption(coil.assumed, "fire.ammunition.spare_start") ==
        "fire.ammunition.spare_start=5 [O] (its spare_max)");
  CHECK(ammunition_of({}, must(sheets.weapon<T>("seeker")).config.fire).rounds == 40);
  CHECK(ammunition_of({}, must(sheets.weapon<T>("zapper")).config.fire).endless_rounds);
}

TEST_CASE("an ammunition row gives heat, wind-up and fuel", "[io]") {
  const Sheets sheets;
  const auto laser = must(sheets.weapon("mining_laser"));
  CHECK(difference(laser.config.heat, HeatConfig<>{true, 120, 3, 15, 9, 300, 0.5, 1.25, true, 20})
            .empty());
  CHECK(difference(laser.config.wind_up, WindUpConfig<>{true, 0.5, 0.25, 0, true}).empty());
  CHECK(laser.config.fire.reload_time == 2.5);
  CHECK(laser.config.fire.ammunition.tactical_time == 4);
  CHECK(assumption(laser.assumed, "laser.heat_limit").empty());

  const WeaponConfig<> lance = must(sheets.weapon("flame_lance")).config;
  CHECK(difference(lance.wind_up, WindUpConfig<>{true, 0.5, 0, 6}).empty());
  CHECK(lance.spray.fuel_per_particle == 2);
  CHECK(difference(must(sheets.weapon("seeker")).config.wind_up, WindUpConfig<>{true, 0.25, 0.75})
            .empty());
}

TEST_CASE("other rates and an arc's splits count only with a combat table", "[io]") {
  Sheets sheets;
  CHECK(must(sheets.weapon("zapper")).config.arc.splits == 2);
  CHECK(must(sheets.weapons.weapon("zapper")).config.arc.splits == 0);
  sheets.weapons = must(
      WeaponTables::from_text({"w.csv", "name,rpm_lo,rpm,rpm_hi,price\ncarbine,400,600,600,9"}));
  const FireConfig<> fire = must(sheets.weapon("carbine")).config.fire;
  CHECK((fire.rpm_low == 400 && fire.rpm_high == 0));
  CHECK(must(sheets.weapons.weapon("carbine")).config.fire.rpm_low == 0);
  CHECK(must(sheets.combat()).unused_columns(sheets.weapons) == std::vector<std::string>{"price"});
}

TEST_CASE("a bad ammunition row is refused by its cell", "[io]") {
  const auto table = &Sheets::ammunition;
  CHECK(spoilt("carbine", table, "magazine,36", "belt,36") ==
        "ammunition.csv:2: column 'feed': 'belt' is not one of magazine, rounds, backpack, heat, "
        "unlimited, or 0 to 4");
  CHECK(spoilt("carbine", table, "magazine,36", "magazine,") ==
        "ammunition.csv:2: column 'capacity_rounds': the cell is empty, and the magazine feed "
        "needs it");
  CHECK(spoilt("carbine", table, "4,7,3", "8,7,3") ==
        "ammunition.csv:2: column 'spare_start': fire.ammunition.spare_start must be at most "
        "spare_max");
  CHECK(spoilt("carbine", table, "2.8,1.5", "2.8,150") ==
        "ammunition.csv:2: column 'measured_tactical_s': fire.ammunition.tactical_time must be at "
        "most 60");
  CHECK(spoilt("mining_laser", table, "80,160", "80,0") ==
        "ammunition.csv:7: column 'warmup_gain_per_s': it must be above 0");
  CHECK(spoilt("mining_laser", table, ",heat,,", ",magazine,9,") ==
        "ammunition.csv:7: column 'feed': a beam has no rounds: its feed is heat or unlimited");
}

TEST_CASE("charge rows begin at no charge, the full one and the upper one", "[io]") {
  const WeaponConfig<> coil = must(Sheets().weapon("coil_gun")).config;
  const auto& others = coil.payload.others;
  REQUIRE(others.size() == 3);
  CHECK((others[0].from == 0 && others[1].from == 0.6 && others[2].from == 2.5));
  CHECK((others[0].ballistics.speed == 900 && others[2].ballistics.speed == 2200));
  CHECK(others[2].use == RoundUse::charge);
  CHECK(others[2].round.hit.damage == 700);
  const std::array<ChargePair<>, 6> pairs{
      {{0.6, 1.1}, {0.7, 2.2}, {0.8, 1.3}, {0.9, 1.4}, {0.2, 1.5}, {0.3, 1.6}}};
  CHECK(difference(coil.charge.pairs, pairs).empty());
  CHECK(coil.charge.overloads);
  REQUIRE(coil.payload.overload_explosion == 4);
  CHECK(coil.payload.explosion(4)->damage == 280);
}

TEST_CASE("a weapon has every explosion, shrapnel and arc that it reaches", "[io]") {
  const Sheets sheets;
  const WeaponConfig<> mortar = must(sheets.weapon("mortar")).config;
  CHECK(mortar.path == FiringPath::projectile);  // though at 420 m/s
  CHECK(mortar.payload.round.arming_distance == 5.5);
  const ExplosionConfig<> shell{1, 2.5, 6.5, 9, 340, 4, {25, 30, 35, DamageElement::fire}, 12, 51};
  REQUIRE(mortar.payload.explosions.size() == 2);
  CHECK(difference(mortar.payload.explosions[0], shell).empty());
  CHECK(difference(must(must(sheets.combat()).explosion(1)), shell).empty());
  CHECK(mortar.payload.explosions[1].number == 2);
  REQUIRE(mortar.payload.other(51) != nullptr);
  CHECK(mortar.payload.other(51)->use == RoundUse::explosion);
  CHECK(mortar.payload.other(51)->ballistics.speed == 35);

  const WeaponConfig<> seeker = must(sheets.weapon("seeker")).config;
  CHECK(seeker.path == FiringPath::homing);
  CHECK(seeker.payload.explosions[0].arc_distance == 12.5);
  CHECK(seeker.payload.round_of(9).hit.damage == 90);
}

TEST_CASE("a damage row's kind gives the path, whatever the weapon's name", "[io]") {
  const auto weapons = must(WeaponTables::from_text(
      {"w.csv", "name,rpm,path\ncutter,,\ntorch,,\nprod,,\nlaser_carbine,60,\nodd,60,hitscan\n"}));
  const auto combat = must(CombatTables::from_text(
      {}, {"d.csv",
           "name,kind,damage_hp,range_m,speed_mps\ncutter,beam,9,450,\ntorch,spray,9,,\n"
           "prod,arc,9,28,\nlaser_carbine,projectile,9,,250\nodd,beam,9,,\n"}));
  const auto cutter = must(combat.weapon(weapons, "cutter"));
  CHECK(cutter.config.path == FiringPath::laser);
  CHECK(cutter.config.laser.range == 450);
  CHECK(assumption(cutter.assumed, "path").empty());
  CHECK(assumption(cutter.assumed, "payload.round.hit.durable_damage") ==
        "payload.round.hit.durable_damage=9 [O] (its damage)");
  CHECK(must(combat.weapon(weapons, "torch")).config.path == FiringPath::spray);
  CHECK(must(combat.weapon(weapons, "prod")).config.arc.distance == 28);
  CHECK(assumption(must(combat.weapon(weapons, "laser_carbine")).assumed, "path") ==
        "path=projectile [O] (under 300 m/s)");
  CHECK(refusal(combat.weapon(weapons, "odd")) ==
        "d.csv:6: column 'kind': 'beam' does not go with the weapon's path, hitscan");
}

TEST_CASE("a column that is named by a field's path wins over the combat tables", "[io]") {
  Sheets sheets;
  sheets.weapons = must(WeaponTables::from_text(
      {"w.csv",
       "name,rpm,projectile_type,ballistics.speed,payload.round.hit.damage\n"
       "carbine,60,5,777,1\n"}));
  const WeaponConfig<> config = must(sheets.weapon("carbine")).config;
  CHECK(config.ballistics.speed == 777);
  CHECK(config.payload.round.hit.damage == 1);
  CHECK(config.payload.round.hit.durable_damage == 18);
  CHECK(config.projectile_type == 11);
}

TEST_CASE("the combat tables read the same however they were saved", "[io]") {
  const Sheets plain;
  const Sheets saved{resaved(plain.ammunition), resaved(plain.damage), resaved(plain.explosions),
                     resaved(plain.charges)};
  const auto opened = must(CombatTables::open(path_of("ammunition.csv"), path_of("damage.csv"),
                                              path_of("explosions.csv")));
  CHECK(opened.files().back() == path_of("charges.csv"));
  CHECK(opened.unused_columns().empty());
  CHECK(opened.names() == plain.weapons.names());
  for (const std::string& name : opened.names()) {
    CAPTURE(name);
    const WeaponConfig<> config = must(opened.weapon(plain.weapons, name)).config;
    CHECK(difference(must(saved.weapon(name)).config, config).empty());
    const auto copy =
        must(WeaponTables::from_text({"c.csv", must(io::weapon_as_table(name, config))}));
    CHECK(difference(must(copy.weapon(name)).config, config).empty());
  }
}

TEST_CASE("a table that is not named is not read, even beside another", "[io]") {
  const Sheets sheets;
  CHECK(must(CombatTables::open(path_of("ammunition.csv"))).files().size() == 1);
  const CombatTables none = must(CombatTables::open(""));
  CHECK(none.empty());
  for (const std::string& name : sheets.weapons.names()) {
    CHECK(difference(must(none.weapon(sheets.weapons, name)).config,
                     must(sheets.weapons.weapon(name)).config)
              .empty());
  }
}

TEST_CASE("what needs an absent table is left out with a warning, or kept", "[io]") {
  const Sheets sheets;
  const auto no_blasts = must(CombatTables::from_text({}, sheets.damage));
  const auto dud = must(no_blasts.weapon(sheets.weapons, "mortar"));
  CHECK(dud.config.payload.explosions.empty());
  CHECK(dud.warnings.at(0) ==
        "damage.csv:5: column 'impact_explosion': explosion 1 needs an explosion table, so it is "
        "left out");

  const WeaponConfig<> whole = must(sheets.weapon("mortar")).config;
  const auto kept = must(no_blasts.weapon("mortar", whole));
  CHECK(difference(kept.config, whole).empty());
  CHECK(kept.warnings.empty());

  const auto stronger =
      must(CombatTables::from_text({}, {}, edited(sheets.explosions, ",40,40,", ",45,45,")));
  WeaponConfig<> expected = whole;
  expected.payload.explosions[1].damage = 45;
  CHECK(difference(must(stronger.weapon("mortar", whole)).config, expected).empty());
}

TEST_CASE("the tables go over a preset, which keeps its key and the rest", "[io]") {
  const WeaponConfig<> preset = presets::weapon("standard_pistol");
  const auto armed = must(must(Sheets().combat()).weapon("CB-7 Wren", preset));
  CHECK(armed.name == "carbine");
  CHECK(armed.config.key == preset.key);
  CHECK(armed.config.fire.rpm == preset.fire.rpm);
  CHECK(armed.config.has_ballistics);
  CHECK(armed.config.payload.round.hit.damage == 70);
}

TEST_CASE("a weapon is found by its display name, and has a key of its own", "[io]") {
  Sheets sheets;
  CHECK(must(sheets.weapon("cb 7 wren")).name == "carbine");
  CHECK(must(sheets.weapon("carbine")).display_name == "CB-7 Wren");
  CHECK(refusal(sheets.weapon("Wren")) ==
        weapons_path + ": unknown weapon 'Wren'; did you mean 'CB-7 Wren'?");
  sheets.ammunition = edited(sheets.ammunition, "M-2 Heron", "CB-7 Wren");
  CHECK(refusal(sheets.weapon("CB-7 Wren")) ==
        "ammunition.csv:3: column 'display_name': 'CB-7 Wren' is on line 2 too; rename one");

  const auto twins = must(WeaponTables::from_text({"w.csv", "name,rpm\ngun,60\nGun,90\n"}));
  const auto combat = must(CombatTables::from_text({}, {"d.csv", "name,damage_hp\ngun,1\nGun,2"}));
  const WeaponConfig<> second = must(combat.weapon(twins, "Gun")).config;
  CHECK(second.payload.round.hit.damage == 2);
  CHECK(second.key != must(combat.weapon(twins, "gun")).config.key);
}

TEST_CASE("a join that fails is refused at the cell that names it", "[io]") {
  CHECK(spoilt("mortar", &Sheets::explosions, "\n1,2.5", "\n8,2.5") ==
        "damage.csv:5: column 'impact_explosion': explosion 1 is not in explosions.csv");
  CHECK(spoilt("coil_gun", &Sheets::charges, ",4\n", ",5\n") ==
        "charges.csv:2: column 'overload_explosion': explosion 5 is not in explosions.csv");
  CHECK(spoilt("mortar", &Sheets::explosions, "12,51", "12,52") ==
        "explosions.csv:2: column 'shrapnel_projectile_type': damage.csv has no shrapnel row with "
        "the projectile type 52");
  CHECK(spoilt("seeker", &Sheets::damage, "seeker,explosion_arc", "other,explosion_arc") ==
        "explosions.csv:4: column 'arc_type': damage.csv has no explosion_arc row for the weapon");
  CHECK(spoilt("mortar", &Sheets::explosions, "\n4,", "\n2,") ==
        "explosions.csv:5: column 'explosion': 2 is on line 3 too; remove one");
  CHECK(spoilt("mortar", &Sheets::damage, "20,2,,\n", "20,1,,\n") ==
        "explosions.csv:2: payload.explosions[0] sends rounds whose explosions send more, without "
        "end");
  CHECK(spoilt("zapper", &Sheets::damage, "zapper", "zaper") ==
        "damage.csv: unknown weapon 'zapper'; did you mean 'zaper'?");
  CHECK(spoilt("zapper", &Sheets::ammunition, "zapper", "zaper") ==
        "ammunition.csv: unknown weapon 'zapper'; did you mean 'zaper'?");
}

TEST_CASE("a bad cell of a combat table is refused, and spoils no other weapon", "[io]") {
  const auto damage = &Sheets::damage;
  CHECK(spoilt("carbine", damage, "11,70,18", "11,-70,18") ==
        "damage.csv:2: column 'damage_hp': payload.round.hit.damage must be at least 0");
  CHECK(spoilt("mortar", damage, "11,70,18", "11,-70,18") == "accepted");
  CHECK(spoilt("carbine", damage, "13,95,30", "13,95.5,30") ==
        "damage.csv:3: column 'damage_hp': '95.5' is not a whole number");
  CHECK(spoilt("carbine", damage, "13,95,30", "11,95,30") ==
        "damage.csv:3: column 'projectile_type': another of the weapon's rounds has the type 11 "
        "too, so a hit could not tell them apart");
  CHECK(spoilt("carbine", damage, "heat_30", "primary") ==
        "damage.csv:4: column 'role': the primary row of 'carbine' is on line 2 too; remove one");
  CHECK(spoilt("coil_gun", damage, "charge_full", "charge_ful") ==
        "damage.csv:9: column 'role': unknown role 'charge_ful'; did you mean 'charge_full'?");
  CHECK(
      spoilt("mining_laser", damage, "beam,second", "beam,strike") ==
      "damage.csv:13: column 'per': the laser path deals its damage per second, not per 'strike'");
  CHECK(spoilt("mortar", &Sheets::explosions, "2.5,6.5", "2.5,1.5") ==
        "explosions.csv:2: column 'outer_radius_m': payload.explosions[0].outer_radius must be at "
        "least inner_radius");
  CHECK(spoilt("mortar", &Sheets::explosions, "outer_radius_m", "outer_radius") ==
        "explosions.csv:1: the header has no column 'outer_radius_m' (is 'outer_radius' meant for "
        "it?)");
}

TEST_CASE("a misspelt column or name in a combat table is named", "[io]") {
  Sheets sheets;
  sheets.damage = edited(sheets.damage, "max_ricochets", "max_richochets");
  sheets.damage = edited(sheets.damage, "carbine,heat_30", ",heat_30");
  sheets.charges = edited(sheets.charges, "coil_gun", "coil_gnu");
  CHECK(must(sheets.weapon("coil_gun")).warnings.at(0) ==
        "charges.csv: 'coil_gun' has no row, so its charge pairs stay as they are");
  CHECK(must(sheets.combat()).warnings() ==
        std::vector<std::string>{
            "damage.csv:1: column 'max_richochets' is not read; did you mean 'max_ricochets'?",
            "damage.csv:4: column 'name': the cell is empty, so this row is not read",
            "charges.csv:2: column 'name': no weapon is named 'coil_gnu'; did you mean "
            "'coil_gun'?"});
}

}  // namespace aimstep::test::sample_tables
