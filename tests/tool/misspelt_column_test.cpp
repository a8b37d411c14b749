// A column that is meant to be read, and is not, is named. One of the user's own is left in peace.
#include <fmt/format.h>

#include "aimstep/io/weapon_export.hpp"
#include "aimstep/presets/weapons.hpp"
#include "support/data.hpp"
#include "tool/tool_runner.hpp"

namespace aimstep::test::misspelt_column {

using namespace aimstep::io;
using tool::or_throw;
using Lines = std::vector<std::string>;

WeaponTables with_column(const std::string& column) {
  return or_throw(WeaponTables::from_text({"w.csv", "name,rpm," + column + "\ngun,600,3\n"}));
}

TEST_CASE("a misspelt column is named, with the nearest", "[tool]") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"magazin", "magazine"},
      {"laser.heat_limt", "laser.heat_limit"},
      {"Caliber (mm)", "calibre_mm"},
      {"brust", "burst"},
      {"mag_size", "magazine_size"},
      {"reload", "reload_s"},
      {"Speed (m/s)", "speed_mps"},
      {"mass_kg", "mass_g"},
      {"heat_limit", "laser.heat_limit"},
      {"charge.pairs[1].rigth", "charge.pairs[1].right"}};
  for (const auto& [typed, meant] : cases) {
    CHECK(with_column(typed).warnings() ==
          Lines{fmt::format("w.csv:1: column '{}' is not read; did you mean '{}'?", typed, meant)});
  }
  CHECK(with_column("laser.tint_of_the_beam").warnings() ==
        Lines{"w.csv:1: column 'laser.tint_of_the_beam' is not read"});
  CHECK(with_column("kp").warnings() ==
        Lines{"w.csv:1: column 'kp' is not read; it belongs in the missile table"});
  CHECK(or_throw(WeaponTables::from_text({"w.csv", "name\ngun"}, {"m.csv", "weapon,lifetme_s"},
                                         {"a.csv", "weapon,max_chain_lenght"}))
            .warnings() ==
        Lines{"m.csv:1: column 'lifetme_s' is not read; did you mean 'lifetime_s'?",
              "a.csv:1: column 'max_chain_lenght' is not read; did you mean 'max_chain_length'?"});
}

TEST_CASE("a misspelt weapon in the missile or arc table is named", "[tool]") {
  CHECK(or_throw(WeaponTables::from_text({"w.csv", "name\nseeker\nzapper1\n"},
                                         {"m.csv", "weapon\nturret\nseekr\n"},
                                         {"a.csv", "weapon\nzapper1\nzapper2\n"}))
            .warnings() ==
        Lines{"m.csv:3: column 'weapon': no weapon is named 'seekr'; did you mean 'seeker'?"});
}

TEST_CASE("a column of the user's own changes nothing and gets no warning", "[tool]") {
  const auto plain = or_throw(with_column("").weapon("gun")).config;
  for (const char* own : {"notes", "Price", "patch", "model", "game", "weapon", "time", "No.",
                          "rpm_lo", "display_name", "damage_hp"}) {
    const WeaponTables tables = with_column(own);
    CHECK(tables.warnings().empty());
    CHECK(tables.unused_columns() == Lines{own});
    CHECK(difference(or_throw(tables.weapon("gun")).config, plain).empty());
  }
}

TEST_CASE("no column that is read counts as unused", "[tool]") {
  CHECK(or_throw(WeaponTables::open(sample_table("weapons.csv"))).unused_columns().empty());
  CHECK(with_column("fire.modes[2]").unused_columns().empty());
  for (const char* name : presets::weapon_names) {
    const std::string table = or_throw(weapon_as_table(name, presets::weapon<float>(name)));
    CHECK(or_throw(WeaponTables::from_text({"w.csv", table})).unused_columns().empty());
  }
}

TEST_CASE("the game's tables get no warning", "[tool]") {
  if (const auto path = data_file("weapons.csv")) {
    CHECK(or_throw(WeaponTables::open(*path)).warnings().empty());
  }
}

TEST_CASE("every command that reads a weapon table warns, and goes on", "[tool]") {
  const ScratchFolder folder;
  const std::string table = folder.write("w.csv", "name,rpm,magazin,price\ngun,600,3,9\n");
  const std::string scenario =
      folder.write("s.toml", "duration_s = 0.1\nweapon_table = 'w.csv'\nweapon = 'gun'");
  for (const Lines& words : {Lines{"run", scenario}, Lines{"run", scenario, "--double"},
                             Lines{"weapons", table}, Lines{"weapons", table, "--export", "gun"}}) {
    const ToolRun run = run_tool(words);
    CHECK(run.status == 0);
    CHECK(run.err == "aimstep: warning: " + table +
                         ":1: column 'magazin' is not read; did you mean 'magazine'?\n");
  }
  CHECK_CONTAINS(run_tool({"weapons", table}).out, "columns not used\n  magazin, price\n");
}

TEST_CASE("the refusal of a missing column names its misspelling", "[tool]") {
  const auto tables = or_throw(WeaponTables::from_text({"w.csv", "name,RMP\ngun,600\n"}));
  CHECK_CONTAINS(refusal_of([&] { or_throw(tables.weapon("gun")); }), "(is 'RMP' meant for it?)");
  CHECK_CONTAINS(refusal_of([] {
                   or_throw(WeaponTables::from_text({"w.csv", "nmae,rpm\n"}));
                 }),
                 "no column 'name' (is 'nmae' meant for it?)");
}

TEST_CASE("check names a misspelt column, and each column that it expects once", "[tool]") {
  const ScratchFolder folder;
  const auto check = [&](const char* formula, const char* text) {
    return run_tool({"check", formula, folder.write("m.csv", text)});
  };
  const ToolRun run = check("recoil.step", "p,v,scael,measured_p\n0,0,2,0\n");
  CHECK(run.status == 0);
  CHECK_CONTAINS(run.err, "m.csv:1: column 'scael' is not read; did you mean 'scale'?");
  CHECK_CONTAINS(check("fire.interval", "rpm,intervall\n60,1\n").err,
                 "name one interval (is 'intervall' meant for it?)");
  CHECK_CONTAINS(check("recoil.step", "a,b\n1,2\n").err, "such as p, v, k, scale, steps, ");
}

}  // namespace aimstep::test::misspelt_column
