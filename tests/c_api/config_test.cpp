#include <array>

#include "c_api/session.hpp"

namespace aimstep::test::c_config {

TEST_CASE("C: a field set by its path takes effect", "[c_api]") {
  CSession s;
  s.set("character.weapons[0].fire.rpm", 300);
  s.set("character.weapons[0].fire.magazine_size", 8);
  s.set("tick_rate", 30);
  s.input.buttons = AIMSTEP_BUTTON_FIRE;
  CHECK(s.run(30).rounds == 3);
  CHECK(s.count("shot") == 5);

  s.set("character.weapons[0].fire.modes", 2);
  s.must(aimstep_set_choice(s.handle, "character.weapons[0].fire.modes[1]", "burst"));
  s.input.buttons = AIMSTEP_BUTTON_NEXT_FIRE_MODE;
  s.run();
  CHECK(s.count("fire_mode_changed:burst") == 1);
  CHECK(s.out.fire_mode == AIMSTEP_MODE_BURST);
  CHECK(s.setting("character.weapons[0].fire.modes") == 2);
  CHECK(s.setting("character.weapons[0].fire.modes[1]") == 2);
}

TEST_CASE("C: a bad setting is refused by name, and the old value stays", "[c_api]") {
  CSession s;
  const auto refusal = [&](const char* path, double value) {
    const double before = s.setting(path);
    CHECK(aimstep_set_number(s.handle, path, value) == AIMSTEP_BAD_VALUE);
    CHECK(s.setting(path) == before);
    REQUIRE(s.error().rfind(path, 0) == 0);
    return s.error().substr(std::string(path).size() + 1);
  };
  CHECK(refusal("character.speeds.jog", 21) == "must be at most 20");
  CHECK(refusal("character.speeds.jog", not_a_number) == "must be finite");
  CHECK(refusal("character.speeds.jog", 1e300).rfind("is too large", 0) == 0);
  CHECK(refusal("character.speeds.jog", 1e-300).rfind("is too small", 0) == 0);
  CHECK(refusal("tick_rate", 0) == "must be at least 1");
  CHECK(refusal("tick_rate", 59.5).rfind("must be a whole number", 0) == 0);
  CHECK(refusal("character.weapons[0].hold_type", 256) == "must be a whole number from 0 to 255");
  CHECK(refusal("character.aim.sway", 2) == "must be a whole number from 0 to 1");
  CHECK(refusal("character.camera_kind", -1) == "must be a whole number from 0 to 1");
  CHECK(refusal("character.weapons", 11) == "must be a whole number from 0 to 10");
  CHECK(refusal("character.weapons", 0) == "must not be empty");

  for (const char* path : {"", "jog", "character.speeds", "character.weapons[1].sway"}) {
    CHECK(aimstep_set_number(s.handle, path, 1) == AIMSTEP_UNKNOWN_NAME);
  }
  CHECK(s.error() == "character.weapons[1].sway is not a field");
  CHECK(aimstep_set_choice(s.handle, "character.camera_kind", "drone") == AIMSTEP_UNKNOWN_NAME);
  CHECK(s.error() == "character.camera_kind must be one of: shoulder orbit");
  CHECK(aimstep_set_choice(s.handle, "tick_rate", "orbit") == AIMSTEP_BAD_VALUE);
}

TEST_CASE("C: fields with a rule between them are set all at once or not at all", "[c_api]") {
  const CSession s("railgun");
  const std::array paths{"character.weapons[0].charge.ordinary",
                         "character.weapons[0].charge.upper"};
  const double before = s.setting(paths[0]);
  CHECK(aimstep_set_numbers(s.handle, paths.data(), std::array{8.0, 7.0}.data(), 2) ==
        AIMSTEP_BAD_VALUE);
  CHECK(s.error() == "character.weapons[0].charge.upper must be at least ordinary");
  CHECK(s.setting(paths[0]) == before);
  s.must(aimstep_set_numbers(s.handle, paths.data(), std::array{8.0, 9.0}.data(), 2));
  CHECK(s.setting(paths[0]) == 8);
}

TEST_CASE("C: every preset can be carried, and fires", "[c_api]") {
  CSession s;
  CHECK(aimstep_set_weapon(s.handle, 0, "musket") == AIMSTEP_UNKNOWN_NAME);
  CHECK(s.error() == "there is no preset 'musket'");
  CHECK(aimstep_set_weapon(s.handle, 2, "railgun") == AIMSTEP_OUT_OF_RANGE);
  s.add_ball({0.5F, 10, 1.7F}, 2);
  std::uint32_t slot = 0;
  for (; *aimstep_preset_name(slot) != 0; ++slot) {
    CAPTURE(slot);
    s.must(aimstep_set_weapon(s.handle, slot, aimstep_preset_name(slot)));
    const int shots = s.count("shot");
    s.input.weapon = slot;
    for (const int trigger : {0, 1, 0}) {
      s.input.buttons = trigger == 1 ? AIMSTEP_BUTTON_FIRE : 0;
      s.input.look.y = -s.out.pitch / 90;
      s.run(90);
    }
    CHECK(s.count("shot") > shots);
  }
  CHECK(slot == 10);
  CHECK(aimstep_set_weapon(s.handle, slot, "railgun") == AIMSTEP_NO_ROOM);
}

TEST_CASE("C: the built-in scene refuses bad shapes, and says when it is full", "[c_api]") {
  const CSession s;
  auto shape = blank<aimstep_shape>();
  std::uint32_t id = 0;
  for (shape.kind = 0; shape.kind < 5; ++shape.kind) {
    CHECK(aimstep_add_shape(s.handle, &shape, &id) == AIMSTEP_BAD_VALUE);
  }
  for (std::uint32_t next = 2; next <= 64; ++next) CHECK(s.add_ball({}, 1) == next);
  CHECK(aimstep_add_shape(s.handle, &shape, &id) == AIMSTEP_NO_ROOM);
  s.must(aimstep_remove_shape(s.handle, 7));
  CHECK(aimstep_remove_shape(s.handle, 7) == AIMSTEP_OUT_OF_RANGE);
  CHECK(s.add_ball({}, 1) == 65);
}

}  // namespace aimstep::test::c_config
