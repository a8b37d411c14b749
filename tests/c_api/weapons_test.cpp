#include "c_api/session.hpp"

namespace aimstep::test::c_weapons {

struct Soldier : CSession {
  Soldier() { must(aimstep_set_character(handle, "soldier")); }

  aimstep_ammunition ammunition(std::uint32_t slot) const {
    auto count = blank<aimstep_ammunition>();
    must(aimstep_get_ammunition(handle, slot, &count));
    return count;
  }

  /// Gives it in a frame too short for a tick, and takes that tick in the next.
  void tap(const aimstep_input& given) {
    auto split = blank<aimstep_frame>();
    must(aimstep_split_frame(handle, 1.0 / 128, &given, &split));
    REQUIRE(split.ticks == 0);
    const aimstep_input held = input;
    must(aimstep_split_frame(handle, 1.0 / 60 - 1.0 / 128, &held, &split));
    must(aimstep_get_tick_input(handle, 0, &input));
    run();
    input = held;
  }
};

TEST_CASE("C: the soldier's rifle empties, reloads and is refilled", "[c_api]") {
  Soldier s;
  CHECK(aimstep_set_character(s.handle, "sailor") == AIMSTEP_UNKNOWN_NAME);
  const aimstep_ammunition issued = s.ammunition(0);
  CHECK((issued.capacity == 45 && issued.spares == 6 && issued.reserve == 270));
  CHECK(s.ammunition(6).endless_rounds == 1);
  auto none = blank<aimstep_ammunition>();
  CHECK(aimstep_get_ammunition(s.handle, 10, &none) == AIMSTEP_OUT_OF_RANGE);

  s.input.buttons = AIMSTEP_BUTTON_FIRE;
  while (s.run().reloading == 0) REQUIRE(s.out.tick < 300);
  CHECK(s.count("shot") == issued.rounds);
  CHECK(gap(s.out.reload_left, 3) < 0.05);
  s.input.buttons = 0;
  CHECK((s.run(200).spares == 5 && s.out.endless_reserve == 0));

  aimstep_input supply = s.input;
  supply.refill_slots = 1;
  s.tap(supply);
  CHECK((s.out.spares == 8 && s.count("refilled") == 1));
}

TEST_CASE("C: a rate is chosen, a sink heats, and a scope magnifies", "[c_api]") {
  Soldier s;
  s.input.buttons = AIMSTEP_BUTTON_SCOPE;
  CHECK((s.run(120).magnification == 2 && s.out.scope_weight == 1));

  s.input.buttons = 0;
  s.input.weapon = 1;
  CHECK((s.run().weapon == 1 && gap(s.out.draw_left, 0.4) < 0.02));
  s.run(30);
  s.input.buttons = AIMSTEP_BUTTON_NEXT_FIRE_RATE;
  CHECK((s.run().rpm == 750 && s.count("fire_rate_changed:high") == 1));

  const auto cooled_in = [](std::uint32_t climate) {
    Soldier gunner;
    gunner.input.weapon = 7;
    gunner.input.climate = climate;
    gunner.run(30);
    gunner.input.buttons = AIMSTEP_BUTTON_FIRE;
    CHECK(gap(gunner.run(15).wind_up, 0.5) < 0.05);
    const float hot = gunner.run(240).sink_heat;
    gunner.input.buttons = 0;
    return hot - gunner.run(60).sink_heat;
  };
  CHECK(gap(cooled_in(AIMSTEP_CLIMATE_TEMPERATE), 0.05) < 0.005);
  CHECK(cooled_in(AIMSTEP_CLIMATE_COLD) > 0.06);

  s.input.climate = 3;
  CHECK(aimstep_step(s.handle, &s.input, &s.out) == AIMSTEP_BAD_VALUE);
  CHECK(s.error() == "modifiers.climate is not a known value");
}

TEST_CASE("C: attachments are fitted, and go with a weapon that is picked up", "[c_api]") {
  Soldier s;
  s.set("character.attachments", 0);
  s.set("character.attachments", 2);
  s.set("character.attachments[1].magazine_size", 60);
  aimstep_input change = s.input;
  change.fit_slots = 1;
  change.fit_attachments = 3;
  CHECK(aimstep_step(s.handle, &change, &s.out) == AIMSTEP_BAD_VALUE);
  CHECK(s.error().find("two for one place") != std::string::npos);
  change.fit_attachments = 2;
  s.tap(change);
  CHECK(s.ammunition(0).attachments == 2);

  change = s.input;
  change.drop_slots = 1;
  s.tap(change);
  CHECK((s.ammunition(0).reserve == 0 && s.ammunition(0).attachments == 0));

  change = s.input;
  change.pick_up_slots = change.pick_up_stocked = change.pick_up_chambered = 1;
  change.pick_up_attachments = 2;
  change.pick_up_spent = 10;
  change.pick_up_reserve = 120;
  change.pick_up_capacity = 65536 + 60;
  CHECK(aimstep_step(s.handle, &change, &s.out) == AIMSTEP_BAD_VALUE);
  change.pick_up_capacity = 60;
  s.tap(change);
  const aimstep_ammunition found = s.ammunition(0);
  CHECK(
      (found.rounds == 51 && found.capacity == 60 && found.spares == 2 && found.attachments == 2));
}

TEST_CASE("C: aim_at turns at its rate and hits, and assist finds a target", "[c_api]") {
  CSession s;
  const std::uint32_t ball = s.add_ball({12, 12, 2}, 0.5);
  s.run();
  s.input.aim_at = s.input.aim_at_tuned = 1;
  s.input.aim_at_entity = ball;
  s.input.aim_at_turn_rate_deg = -1;
  CHECK(aimstep_step(s.handle, &s.input, &s.out) == AIMSTEP_BAD_VALUE);
  CHECK(s.error() == "aim_at.turn_rate_deg must be at least 0");
  s.input.aim_at_turn_rate_deg = 30;
  CHECK(gap(s.run(60).yaw, 30 * degree) < 0.6 * degree);

  s.input.aim_at_tuned = 0;
  s.input.buttons = AIMSTEP_BUTTON_AIM;
  s.run(90);
  s.input.buttons |= AIMSTEP_BUTTON_FIRE;
  s.run();
  CHECK(s.events.back().entity == ball);

  s.input.aim_at = 0;
  s.input.buttons = AIMSTEP_BUTTON_AIM;
  CHECK(s.run(2).assist_target == 0);
  s.input.assisted = 1;
  CHECK(s.run(2).assist_target == ball);
}

}  // namespace aimstep::test::c_weapons
