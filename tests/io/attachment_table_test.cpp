#include "aimstep/io/attachment_table.hpp"

#include "aimstep/io/weapon_table.hpp"
#include "aimstep/presets/soldier_weapons.hpp"
#include "io/sample_tables.hpp"
#include "support/data.hpp"

namespace aimstep::test::sample_tables {

using io::AttachmentTable;

TEST_BOTH("an attachment's cells reach its fields, and an empty one changes nothing", "[io]") {
  using Part = WeaponAttachment<TestType>;
  const auto table = must(AttachmentTable::from_text(resaved(text_of("attachments.csv"))));
  const auto box = must(table.attachment<TestType>("Long Box"));
  const Part expected{
      AttachmentSlot::magazine, -7.5, 1.1, {0.9, 0.8}, {0.7, 0.6}, {1.2, 1.3}, 50, 3.25, 0, 3, 5};
  CHECK(difference(box.config, expected).empty());
  CHECK(box.rifle_default);

  const auto glass = must(table.attachment<TestType>("glass_4x"));
  Part scope{AttachmentSlot::optics, -2};
  scope.magnification = 4;
  CHECK(difference(glass.config, scope).empty());
  CHECK(assumption(glass.assumed, "magnification") == "magnification=4 [O] (from its name)");
}

TEST_CASE("a bad attachment is refused by its cell", "[io]") {
  const auto refused = [](const char* from, const char* to) {
    const auto table = AttachmentTable::from_text(edited(text_of("attachments.csv"), from, to));
    return refusal(must(table).attachment("long_box"));
  };
  CHECK(refused(",magazine,", ",stock,") ==
        "attachments.csv:2: column 'slot': 'stock' is not one of magazine, muzzle, optics, "
        "underbarrel, or 0 to 3");
  CHECK(refused("50,3,5", "50,6,5") ==
        "attachments.csv:2: column 'spare_start': spare_start must be at most spare_max");
}

TEST_CASE("the game's default attachments make its bare rifle the soldier's", "[io]") {
  const auto path = data_file("attachments.csv");
  if (!path) return;
  const AttachmentTable table = must(AttachmentTable::open(*path));
  CHECK(table.unused_columns().empty());
  REQUIRE(table.names().size() == 14);
  AttachmentCatalogue<> defaults;
  for (const std::string& name : table.names()) {
    const auto part = must(table.attachment(name));
    if (part.rifle_default) REQUIRE(defaults.push_back(part.config));
  }
  const auto weapons = must(io::WeaponTables::open(*data_file("weapons.csv")));
  const WeaponConfig<> bare = must(weapons.weapon("assault_rifle")).config;
  const WeaponConfig<> rifle = with_attachments(bare, defaults);
  const WeaponConfig<> carried = presets::soldier_weapon("assault_rifle");
  CHECK(bare.handling == 65);
  CHECK(rifle.handling == 59);
  CHECK(rifle.handling == carried.handling);
  CHECK(rifle.fire.magazine_size == carried.fire.magazine_size);
  CHECK(difference(rifle.scope, carried.scope).empty());
}

}  // namespace aimstep::test::sample_tables
