#include "aimstep/io/weapon_table.hpp"

#include "aimstep/io/weapon_export.hpp"
#include "aimstep/presets/weapons.hpp"
#include "support/data.hpp"
#include "tool/tool_runner.hpp"

namespace aimstep::test::weapon_table {

using namespace aimstep::io;
using tool::or_throw;

template <class T = float>
TableWeapon<T> sample(const char* name) {
  return or_throw(or_throw(WeaponTables::open(sample_table("weapons.csv"))).weapon<T>(name));
}

template <class T = float>
TableWeapon<T> first_of(const std::string& text) {
  return or_throw(or_throw(WeaponTables::from_text({"w.csv", text})).weapon_at<T>(0));
}

template <class T>
std::string assumptions(const TableWeapon<T>& weapon) {
  std::string text;
  for (const Assumption& assumption : weapon.assumed) text += assumption.text() + "\n";
  return text;
}

template <class T>
std::string round_trip_difference(const std::string& name, const WeaponConfig<T>& config) {
  const TableWeapon<T> copy = first_of<T>(or_throw(weapon_as_table(name, config)));
  return copy.name == name ? difference(copy.config, config) : copy.name;
}

TEST_CASE("a row with no name is refused at its line, by position or from the names", "[tool]") {
  const auto tables = or_throw(WeaponTables::from_text({"w.csv", "name,rpm\na,1\n,2\n,3\n"}));
  const std::string cause = ": column 'name': the weapon has no name";
  CHECK(tables.weapon(tables.names()[1]).problem().message() == "w.csv:3" + cause);
  CHECK(tables.weapon_at(2).problem().message() == "w.csv:4" + cause);
}

TEST_CASE("an empty name is never offered as a choice", "[tool]") {
  const auto refusal = [](const char* table) {
    return or_throw(WeaponTables::from_text({"w.csv", table})).weapon("rifle").problem().message();
  };
  CHECK(refusal("name,rpm\n,1\n,2\n,3\n") ==
        "w.csv: unknown weapon 'rifle': all the table's names are empty");
  CHECK(refusal("name,rpm\n,1\nmg,2\n,3\n") == "w.csv: unknown weapon 'rifle'. The choices are mg");
}

TEST_BOTH("a row's cells reach the weapon's fields", "[tool]") {
  using T = TestType;
  const WeaponConfig<T> carbine = sample<T>("carbine").config;
  CHECK(carbine.aim_stat == 70);
  CHECK(carbine.handling == 70);
  CHECK(carbine.spread.width_y_mrad == 2.5);
  CHECK(carbine.recoil.drift.vertical_deg == 12);
  CHECK(carbine.recoil.climb.bias == -0.25);
  CHECK(carbine.fire.rpm == 1200);
  CHECK(carbine.fire.modes[1] == FireMode::burst);
  CHECK(carbine.fire.magazine_size == 30);
  CHECK(gap(carbine.ballistics.mass, 0.005125) < 1e-9);
  CHECK(gap(carbine.ballistics.drag, 0.6 * 0.28 * 3.14159265 * 9e-6) < 1e-11);

  const HomingConfig<T> homing = sample<T>("seeker").config.homing;
  CHECK(homing.targeting == HomingTargeting::lock);
  CHECK(homing.start_speed == 25);
  CHECK(homing.initial == 15);
  CHECK(homing.gain0 == 14);
  CHECK(homing.gain1 == 9);
  const ArcConfig<T> arc = sample<T>("zapper").config.arc;
  CHECK(arc.speed == 250);
  CHECK(arc.first.spread_angle_deg == 4.5);
  CHECK(arc.chain.spread_distance == 12);
  CHECK(arc.hops == 3);
}

TEST_CASE("a weapon's path is named, or else inferred in order", "[tool]") {
  CHECK(path_label(sample("seeker").config) == "homing");
  CHECK(path_label(sample("zapper").config) == "arc");
  CHECK(path_label(sample("coil_gun").config) == "charge+hitscan");
  CHECK(path_label(sample("mining_laser").config) == "laser");
  CHECK(path_label(sample("Flame Lance").config) == "spray");
  const auto path_of = [](const std::string& row) {
    return path_label(
        first_of("name,path,rpm,speed_mps,charge_min_s,charge_full_s\n" + row).config);
  };
  CHECK(path_of("a,,60,299.9,,") == "projectile");
  CHECK(path_of("laser,,60,300,,") == "hitscan");
  CHECK(path_of("a,,60,,0,0") == "hitscan");
  CHECK(path_of("a,Projectile,60,900,,") == "projectile");
  CHECK(path_of("a,charge,,100,1,2") == "charge+projectile");
  CHECK(path_of("a,laser,junk,junk,junk,junk") == "laser");
}

TEST_CASE("every assumption about a weapon is recorded", "[tool]") {
  const TableWeapon<float> coil = sample("coil_gun");
  CHECK(coil.config.charge.overcharge);
  CHECK(coil.config.charge_safety == std::array{true, false, false});
  CHECK_CONTAINS(assumptions(coil), "fire.modes[0]=charge [O] (mode 5 is not understood)");
  CHECK_CONTAINS(assumptions(sample("mortar")), "fire.modes[1]=single [O] (mode 4");
  CHECK_CONTAINS(assumptions(sample("zapper")), "fire.rpm=60");
  CHECK_CONTAINS(assumptions(sample("zapper")), "chains do not fork");
  CHECK_CONTAINS(assumptions(sample("mining_laser")), "laser.heat_limit=100");
  CHECK_FALSE(first_of("name,mode1,charge_min_s,charge_full_s\na,5,1,2").config.charge.overcharge);

  const std::string bare = assumptions(first_of("name,rpm,handling\na,60,10"));
  for (const char* field :
       {"path=", "aim_stat=", "fire.modes=", "spread.pellets=1", "recoil.drift.bias="}) {
    CHECK_CONTAINS(bare, field);
  }
  CHECK(bare.find("rpm") == std::string::npos);
  CHECK(bare.find("handling") == std::string::npos);
}

TEST_CASE("a list's length is its size or its count", "[tool]") {
  for (const std::string length : {"size", "count"}) {
    const std::string text = "name,rpm,fire.modes[2],fire.modes." + length + "\na,60,burst,3";
    const auto modes = first_of(text).config.fire.modes;
    CHECK((modes.size() == 3 && modes[2] == FireMode::burst));
    CHECK(or_throw(WeaponTables::from_text({"w.csv", text})).unused_columns().empty());
  }
}

TEST_CASE("a cell past the end of its list is named", "[tool]") {
  const auto assumed = [](const std::string& columns, const std::string& cells) {
    return assumptions(first_of("name,rpm," + columns + "\na,60," + cells));
  };
  CHECK_CONTAINS(assumed("fire.modes[2]", "burst"),
                 "fire.modes.size=1 [O] (fire.modes[2] is past the end, and is not read)");
  CHECK_CONTAINS(assumed("reticle.ticks[4].outline", "2"),
                 "reticle.ticks.size=4 [O] (reticle.ticks[4] is past the end");
  CHECK(assumed("fire.modes[2]", "").find("past the end") == std::string::npos);
  CHECK(assumed("fire.modes[2],fire.modes.size", "burst,3").find("past the end") ==
        std::string::npos);
}

TEST_CASE("a bad row is refused by its cell, and spoils no other", "[tool]") {
  const WeaponTables tables = or_throw(WeaponTables::from_text(
      {"w.csv",
       "name,path,rpm,mode1,speed_mps,mass_g,calibre_mm,drag_cd,pellets\n"
       "good,,60,1,,,,,\nzero,,0,1,,,,,\nnone,,,1,,,,,\nmode,,60,8,,,,,\nlight,,60,1,900,0,,,\n"
       "draggy,,60,1,900,1,40,1,\ntypo,hitscn,60,1,,,,,\nslow,projectile,60,1,,,,,\n"
       "half,,60,1,,,,,1.5\nshort,,60\ntwin,,60,1,,,,,\ntwin,,60,1,,,,,\nblank,,60,1,,,,,0\n"}));
  const auto refusal = [&](const char* name) {
    return refusal_of([&] { or_throw(tables.weapon(name)); });
  };
  CHECK(refusal("good") == "accepted");
  CHECK_CONTAINS(refusal("zero"), "w.csv:3: column 'rpm': fire.rpm must be");
  CHECK_CONTAINS(refusal("none"), "w.csv:4: column 'rpm': the cell is empty");
  CHECK_CONTAINS(refusal("mode"), "w.csv:5: column 'mode1'");
  CHECK_CONTAINS(refusal("light"), "w.csv:6: column 'mass_g'");
  CHECK_CONTAINS(refusal("draggy"), "ballistics.substeps must be at least 6");
  CHECK_CONTAINS(refusal("typo"), "did you mean 'hitscan'?");
  CHECK_CONTAINS(refusal("slow"), "column 'speed_mps'");
  CHECK_CONTAINS(refusal("half"), "'1.5' is not a whole number");
  CHECK_CONTAINS(refusal("short"), "w.csv:11: column 'mode1': the row has 3 cells");
  CHECK_CONTAINS(refusal("twin"), "w.csv:13: column 'name': 'twin' is on line 12 too");
  CHECK_CONTAINS(refusal("god"), "did you mean 'good'?");
  CHECK_CONTAINS(or_throw(tables.weapon("blank")).cannot_fire, "pellet count of 0");
}

TEST_BOTH("a weapon written as a row reads back the same", "[tool]") {
  using T = TestType;
  for (const char* name : presets::weapon_names) {
    CHECK(round_trip_difference(name, presets::weapon<T>(name)).empty());
  }
  WeaponConfig<T> odd = presets::weapon<T>("laser_cannon");
  odd.aim_stat = 150;
  odd.ballistics.mass = 1.0 / 3;
  odd.fire.modes = {FireMode::burst, FireMode::automatic, FireMode::single};
  odd.reticle.ticks.resize(7);
  odd.reticle.ticks[6].outline = 2.5;
  CHECK(round_trip_difference("=odd, \"one\"", odd).empty());
  odd.handling = 101;
  CHECK_CONTAINS(weapon_as_table("odd", odd).problem().cause, "handling must be at most 100");
}

TEST_CASE("the real tables load, and agree with the presets", "[tool]") {
  const auto path = data_file("weapons.csv");
  if (!path) return;
  const WeaponTables tables = or_throw(WeaponTables::open(*path));
  REQUIRE(tables.names().size() == 98);
  for (const std::string& name : tables.names()) {
    CAPTURE(name);
    const TableWeapon<float> weapon = or_throw(tables.weapon(name));
    CHECK(weapon.cannot_fire.empty());
    CHECK(round_trip_difference(name, weapon.config).empty());
  }
  for (const char* name :
       {"heavy_mg", "pump_shotgun", "arc_thrower", "laser_cannon", "flamethrower"}) {
    const WeaponConfig<float> preset = presets::weapon(name);
    WeaponConfig<float> read = or_throw(tables.weapon(name)).config;
    read.key = preset.key;
    read.projectile_type = preset.projectile_type;
    read.fire.burst = preset.fire.burst;
    CHECK(difference(read, preset).empty());
  }
}

TEST_CASE("aimstep weapons lists presets and tables", "[tool]") {
  CHECK_CONTAINS(run_tool({"weapons"}).out, "[R]  aim_stat=65, handling=59");
  CHECK_CONTAINS(tool_refusal({"weapons", "--export", "railgn"}), "did you mean 'railgun'?");

  const ToolRun listed = run_tool({"weapons", sample_table("weapons.csv")});
  CHECK(listed.status == 0);
  CHECK_CONTAINS(listed.out, "7 of 7 weapons can fire");
  CHECK_CONTAINS(listed.out, "of no weapon\n  sentry, pylon\n");

  const ScratchFolder folder;
  const std::string saved =
      replaced(replaced(read_file(sample_table("weapons.csv")), ",", ";"), ".", ",");
  const std::string moved = folder.write("w.csv", "\xEF\xBB\xBFMy weapons\r\n" + saved);
  CHECK(run_tool({"weapons", moved, "--missiles", sample_table("missiles.csv"), "--arcs",
                  sample_table("arcs.csv")})
            .out == listed.out);

  const ToolRun alone = run_tool({"weapons", moved});
  CHECK(alone.status == 2);
  CHECK_CONTAINS(alone.out, "6 of 7 weapons can fire");
  CHECK_CONTAINS(alone.err, "w.csv:7: column 'rpm'");
}

}  // namespace aimstep::test::weapon_table
