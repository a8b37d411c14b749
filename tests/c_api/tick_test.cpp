#include <map>
#include <utility>

#include "c_api/session.hpp"

namespace aimstep::test::c_tick {

TEST_CASE("C: each button does what its name says", "[c_api]") {
  CSession s;
  s.set("character.weapons[0].fire.magazine_size", 30);
  const auto hold = [&](std::uint32_t buttons, int ticks) {
    s.input.buttons = buttons;
    return s.run(ticks);
  };
  CHECK(hold(AIMSTEP_BUTTON_AIM, 60).aim_progress == 1);
  CHECK(s.out.camera.position.x > 0);
  CHECK(hold(AIMSTEP_BUTTON_SWAP_SHOULDER, 60).camera.position.x < 0);
  CHECK(hold(AIMSTEP_BUTTON_FIRE, 1).rounds == 29);
  CHECK(hold(AIMSTEP_BUTTON_RELOAD, 1).reloading == 1);
  CHECK(hold(AIMSTEP_BUTTON_JUMP, 5).velocity.z > 0);
  s.input.move.y = 1;
  CHECK(gap(hold(AIMSTEP_BUTTON_SPRINT, 240).velocity.y, 5.5) < 0.01);
  CHECK(hold(AIMSTEP_BUTTON_DIVE, 2).dive_phase == AIMSTEP_DIVE_DIVING);
  s.input.interrupted = 1;
  CHECK(s.run().dive_phase == AIMSTEP_DIVE_NONE);
}

TEST_CASE("C: the spawn and the game's own inputs reach the character", "[c_api]") {
  CSession s("assault_rifle", {sizeof(aimstep_spawn), 42, 1, {3, 4, 0}, 0.5});
  CHECK(gap(vector_of(s.run().feet), {3, 4, 0}) < 0.001);
  CHECK(s.out.yaw == 0.5F);

  s.input.buttons = AIMSTEP_BUTTON_AIM | AIMSTEP_BUTTON_FIRE;
  s.input.forbid_aim = s.input.forbid_fire = 1;
  CHECK(s.run(10).aim_progress == 0);
  CHECK(s.count("refusal:forbidden") == 1);
  CHECK(s.events.back().owner == 42);

  s.input.forbid_fire = 0;
  s.input.scaled = 1;  // with a gain of 0
  s.run(30);
  CHECK(s.output("recoil.climb.y") == 0);
  CHECK(s.count("shot") > 0);
  s.input.scaled = 0;
  s.run(30);
  CHECK(s.output("recoil.climb.y") > 0);

  s.input.teleport = 1;
  s.input.teleport_to = {-20, 9, 0};
  s.input.stance_request = AIMSTEP_REQUEST_CROUCH;
  CHECK(gap(vector_of(s.run().feet), {-20, 9, 0}) < 0.001);
  CHECK(s.out.stance == AIMSTEP_STANCE_CROUCH);
}

std::map<std::string, double> members_by_path(const aimstep_output& c) {
  return {{"yaw", c.yaw},
          {"pitch", c.pitch},
          {"walk.position.y", c.feet.y},
          {"walk.velocity.x", c.velocity.x},
          {"posture.facing.yaw", c.actor_yaw},
          {"posture.stance.radius", c.radius},
          {"posture.stance.half_height", c.half_height},
          {"walk.grounded", c.grounded},
          {"posture.stance.stance", c.stance},
          {"displayed_camera.z", c.camera.position.z},
          {"camera.rotation.z", c.camera.rotation.z},
          {"camera.rotation.w", c.camera.rotation.w},
          {"camera.fov_deg", c.fov_deg},
          {"posture.aiming", c.aiming},
          {"gait.speed", c.gait_speed},
          {"prone.animation", c.animation},
          {"prone.move_direction", c.move_direction},
          {"gait.direction", c.gait_direction},
          {"gait.air_weight", c.air_weight},
          {"posture.stance.lowered", c.lowered},
          {"posture.dive.blend", c.dive_blend},
          {"posture.dive.clip_time", c.dive_clip_time},
          {"prone.horizontal", c.prone_horizontal},
          {"prone.vertical", c.prone_vertical},
          {"prone.pose_weight", c.prone_weight},
          {"prone.pose_yaw", c.pose_yaw},
          {"posture.crawl.clip", c.crawl_clip},
          {"posture.crawl.phase", c.crawl_phase},
          {"grip_weight", c.grip_weight},
          {"head.z", c.head.z},
          {"muzzle.origin.x", c.muzzle.x},
          {"muzzle.direction.y", c.muzzle_direction.y},
          {"reticle.follow.x", c.reticle_follow.x},
          {"reticle.layout.extent", c.reticle_extent},
          {"reticle.center_shown", c.center_shown},
          {"reticle.follow_shown", c.follow_shown},
          {"reticle.ticks_shown", c.ticks_shown},
          {"firing.charge.time", c.charge_time},
          {"firing.laser.warmup", c.warmup},
          {"firing.laser.heat", c.heat},
          {"firing.laser.beam", c.beam},
          {"firing.laser.end.y", c.beam_end.y},
          {"firing.lock.candidate", c.lock_candidate},
          {"firing.lock.progress", c.lock_progress}};
}

TEST_CASE("C: each member of the output is the field that it stands for", "[c_api]") {
  std::map<std::string, double> always_zero = members_by_path({});
  for (const char* weapon : {"railgun", "laser_cannon", "missile_launcher"}) {
    CSession s(weapon);
    s.add_ball({0.5F, 30, 1.7F}, 2);
    s.input.move = {0.3F, 0.7F};
    for (int beat = 0; beat < 16; ++beat) {
      s.input.look = {beat < 8 ? 0.0005F : 0.01F, 0.0001F};
      s.input.buttons = AIMSTEP_BUTTON_AIM | AIMSTEP_BUTTON_FIRE;
      if (beat == 4) s.input.buttons |= AIMSTEP_BUTTON_DIVE;
      if (beat == 12) s.input.move = {};
      for (const auto& member : members_by_path(s.run(20))) {
        CAPTURE(weapon, beat, member.first);
        CHECK(s.output(member.first) == member.second);
        if (member.second != 0) always_zero.erase(member.first);
      }
    }
  }
  for (const auto& member : always_zero) FAIL_CHECK(member.first << " was never put to the test");
}

TEST_CASE("C: pellets end where their hits are", "[c_api]") {
  CSession s("pump_shotgun");
  const std::uint32_t ball = s.add_ball({0, 10, 2}, 4);
  s.input.buttons = AIMSTEP_BUTTON_FIRE;
  s.events.clear();
  REQUIRE(s.run().pellet_count == s.setting("character.weapons[0].spread.pellets"));
  auto pellet = blank<aimstep_pellet>();
  std::uint32_t index = 0;
  for (const aimstep_event& event : s.events) {
    if (event.kind != AIMSTEP_EVENT_HIT) continue;
    s.must(aimstep_get_pellet(s.handle, index++, &pellet));
    CHECK(event.entity == ball);
    CHECK(event.layers == AIMSTEP_LAYER_TARGET);
    CHECK(gap(vector_of(pellet.end), vector_of(event.position)) == 0);
    CHECK(gap(vector_of(event.position), Vec3<>{0, 10, 2} + vector_of(event.vector) * 4) < 1e-4);
  }
  CHECK(index == s.out.pellet_count);
  CHECK(aimstep_get_pellet(s.handle, index, &pellet) == AIMSTEP_OUT_OF_RANGE);
}

TEST_CASE("C: what is in flight moves as its velocity says", "[c_api]") {
  using Case = std::pair<const char*, std::uint32_t>;
  const Case weapon = GENERATE(Case("grenade_launcher", AIMSTEP_PATH_PROJECTILE),
                               Case("missile_launcher", AIMSTEP_PATH_HOMING),
                               Case("flamethrower", AIMSTEP_PATH_SPRAY));
  CSession s(weapon.first);
  s.add_ball({0.5F, 200, 1.7F}, 2);
  s.run(60);
  s.input.buttons = AIMSTEP_BUTTON_FIRE;
  REQUIRE(s.run(6).projectile_count > 0);
  auto before = blank<aimstep_projectile>();
  auto after = before;
  s.must(aimstep_get_projectile(s.handle, 0, &before));
  s.run();
  s.must(aimstep_get_projectile(s.handle, 0, &after));
  CHECK(after.path == weapon.second);
  CHECK(gap((after.position.y - before.position.y) / (after.velocity.y * frame), 1) < 0.1);
  CHECK(aimstep_get_projectile(s.handle, s.out.projectile_count, &after) == AIMSTEP_OUT_OF_RANGE);
}

TEST_CASE("C: an interactable is used by holding the button", "[c_api]") {
  CSession s;
  const aimstep_interaction_step hold{0.5, 4, 1, 0};
  aimstep_interactable lever{
      sizeof lever, s.add_ball({0.2F, 1, 1.45F}, 0.2F, AIMSTEP_LAYER_INTERACTABLE), 1, 0, 1,
      nullptr};
  CHECK(aimstep_add_interactable(s.handle, &lever) == AIMSTEP_NULL_ARGUMENT);
  lever.steps = &hold;
  s.must(aimstep_add_interactable(s.handle, &lever));
  CHECK(aimstep_add_interactable(s.handle, &lever) == AIMSTEP_BAD_VALUE);
  CHECK(s.run(5).interactable == lever.id);

  s.input.conditions = 4;
  s.input.buttons = AIMSTEP_BUTTON_INTERACT;
  CHECK(gap(s.run(15).interaction_progress, 0.5) < 0.05);
  s.run(20);
  CHECK(s.count("interaction:succeeded") == 1);
  s.must(aimstep_remove_interactable(s.handle, lever.id));
  CHECK(aimstep_remove_interactable(s.handle, lever.id) == AIMSTEP_OUT_OF_RANGE);
}

TEST_CASE("C: frames become ticks, and a tap between two ticks is not lost", "[c_api]") {
  CSession s;
  s.set("tick_rate", 50);
  auto split = blank<aimstep_frame>();
  for (int i = 0; i < 200; ++i) {
    auto controls = blank<aimstep_input>();
    controls.look.x = 0.001F;
    controls.buttons = i == 41 ? AIMSTEP_BUTTON_FIRE : 0;
    s.must(aimstep_split_frame(s.handle, 1.0 / 200, &controls, &split));
    for (std::uint32_t k = 0; k < split.ticks; ++k) {
      s.must(aimstep_get_tick_input(s.handle, k, &s.input));
      s.run();
    }
    if (i == 39) CHECK(gap(s.out.yaw, 0.04) < 1e-6);
    if (i == 41) CHECK(gap(split.ratio, 0.5) < 1e-6);
  }
  CHECK(s.out.tick == 49);
  CHECK(s.count("shot") == 1);
  CHECK(aimstep_split_frame(s.handle, -1, &s.input, &split) == AIMSTEP_BAD_VALUE);

  s.set("tick_rate", 1000);
  s.must(aimstep_split_frame(s.handle, 1, &s.input, &split));
  CHECK(split.ticks == 250);
  CHECK(split.dropped_ticks == 750);
  s.must(aimstep_get_tick_input(s.handle, 249, &s.input));
  CHECK(aimstep_get_tick_input(s.handle, 250, &s.input) == AIMSTEP_OUT_OF_RANGE);
}

TEST_CASE("C: a flag that is set for one frame reaches one tick", "[c_api]") {
  using I = aimstep_input;
  for (const auto flag : {&I::interrupted, &I::forbid_aim, &I::forbid_fire, &I::hold_forbids_aim,
                          &I::stop_guidance}) {
    CSession s;
    std::string seen;
    for (int i = 0; i < 12; ++i) {
      s.input.*flag = i == 1 ? 1 : 0;
      auto split = blank<aimstep_frame>();
      s.must(aimstep_split_frame(s.handle, 1.0 / 240, &s.input, &split));
      if (split.ticks == 0) continue;
      auto tick = blank<aimstep_input>();
      s.must(aimstep_get_tick_input(s.handle, 0, &tick));
      seen += tick.*flag != 0 ? "x" : ".";
    }
    CHECK(seen == "x..");
  }
}

TEST_CASE("C: a change of tick rate leaves a moving ball where it is", "[c_api]") {
  CSession s("missile_launcher");
  s.add({sizeof(aimstep_shape),
         AIMSTEP_SHAPE_SPHERE,
         0,
         0,
         {0.5, 30, 1.75},
         {},
         {},
         0,
         1,
         {0, 1, 0}});
  s.run(600);
  s.set("tick_rate", 120);
  s.run();
  CHECK(gap(s.output("firing.lock.position.y"), 40) < 1e-4);
  s.run(120);
  CHECK(gap(s.output("firing.lock.position.y"), 41) < 1e-4);
}

TEST_CASE("C: a hit says what made it, and an older version's hash leaves that out", "[c_api]") {
  CSession s("missile_launcher");
  s.set("character.weapons[0].projectile_type", 42);
  s.set("character.weapons[0].key.instance", 5);
  s.add({sizeof(aimstep_shape), AIMSTEP_SHAPE_SPHERE, 0, 900, {0.5, 12, 1.75}, {}, {}, 0, 1, {}});
  s.input.buttons = AIMSTEP_BUTTON_FIRE | AIMSTEP_BUTTON_AIM;
  s.input.hold_forbids_aim = 1;
  CHECK(s.run(40).aiming == 1);  // firing from the hip
  CHECK(s.out.aim_progress == 0);
  std::uint64_t hash = 0;
  s.must(aimstep_get_hash_as_of(s.handle, 1, &hash));
  CHECK(hash != s.hash());
  s.must(aimstep_get_hash_as_of(s.handle, 2, &hash));
  CHECK(hash == s.hash());
  CHECK(aimstep_get_hash_as_of(s.handle, 0, &hash) == AIMSTEP_BAD_VALUE);

  s.input = blank<aimstep_input>();
  s.input.stop_guidance = 1;
  s.run(90);
  CHECK(s.count("missile:guidance_stopped") == 2);
  aimstep_event hit{};
  for (const aimstep_event& event : s.events) {
    if (event.kind == AIMSTEP_EVENT_HIT && event.sequence == 1) hit = event;
  }
  CHECK(hit.root == 900);
  CHECK(hit.direction.y > 0.99F);
  CHECK(hit.weapon_mapping == s.setting("character.weapons[0].key.mapping"));
  CHECK(hit.weapon_instance == 5);
  CHECK(hit.projectile_type == 42);
  CHECK(hit.charge_factor_5 == 1);
}

TEST_CASE("C: a snapshot moves to another simulation, and a damaged one is refused", "[c_api]") {
  CSession s("flamethrower");
  s.input.buttons = AIMSTEP_BUTTON_FIRE;
  s.run(10);
  const std::vector<std::uint8_t> snapshot = s.save();
  CSession other("flamethrower");
  other.input = s.input;
  REQUIRE(other.run().event_count > 0);

  const std::uint64_t before = other.hash();
  std::vector<std::uint8_t> damaged = snapshot;
  damaged[damaged.size() / 2] ^= 1U;
  CHECK(other.load(damaged) == AIMSTEP_BAD_SNAPSHOT);
  CHECK(other.load({snapshot.begin(), snapshot.end() - 1}) == AIMSTEP_BAD_SNAPSHOT);
  CHECK(other.hash() == before);

  other.must(other.load(snapshot));
  auto event = blank<aimstep_event>();
  CHECK(aimstep_get_event(other.handle, 0, &event) == AIMSTEP_OUT_OF_RANGE);
  std::vector<std::uint8_t> too_few(snapshot.size() - 1);
  std::uint32_t written = 0;
  CHECK(aimstep_save(s.handle, too_few.data(), static_cast<std::uint32_t>(too_few.size()),
                     &written) == AIMSTEP_TOO_SHORT);
  CHECK(too_few == std::vector<std::uint8_t>(too_few.size()));
  s.run(10);
  other.run(10);
  CHECK(other.hash() == s.hash());
}

TEST_CASE("C: an origin shift moves the character and the built-in scene together", "[c_api]") {
  CSession s;
  s.add_ball({0.5F, 15, 1.7F}, 2);
  s.run(5);
  const aimstep_vec3 origin{100, -200, 50};
  s.must(aimstep_shift_origin(s.handle, &origin));
  s.run(30);
  s.input.buttons = AIMSTEP_BUTTON_FIRE;
  CHECK(gap(vector_of(s.run().feet), -vector_of(origin)) < 0.001);
  REQUIRE(s.count("hit:hitscan") == 1);
  CHECK(gap(s.events.back().position.y, 213) < 0.1);
}

TEST_CASE("C: a game can shove, slow, script and view the character", "[c_api]") {
  CSession s;
  s.input.impulse = {6, -8, 0};
  auto split = blank<aimstep_frame>();
  s.must(aimstep_split_frame(s.handle, 1, &s.input, &split));
  for (std::uint32_t i = 0; i < 45; ++i) {
    s.must(aimstep_get_tick_input(s.handle, std::min(i, split.ticks - 1), &s.input));
    s.run();
  }
  CHECK(gap(flat(vector_of(s.out.feet)), {1.5, -2, 0}) < 1e-4);

  s.input.move.y = 1;
  s.input.speed_scaled = s.input.spread_scaled = 1;
  s.input.speed_scale = 0.5F;
  CHECK(gap(s.run(120).velocity.y, 1.6) < 1e-4);
  s.input.buttons = AIMSTEP_BUTTON_FIRE;
  s.run();
  CHECK(gap(s.output("firing.pellets[0].direction.x"), s.output("firing.muzzle.shot.direction.x")) <
        1e-7);

  s.input.scripted = s.input.script_flies = s.input.view_supplied = 1;
  s.input.script_velocity.z = 2;
  s.input.view_position = {1, 2, 3};
  s.input.view_yaw = 0.5F;
  s.input.view_pitch = -0.25F;
  s.input.view_fov_deg = 80;
  CHECK(gap(s.run(60).feet.z, 2) < 1e-3);
  CHECK(gap(vector_of(s.out.camera.position), {1, 2, 3}) == 0);
  CHECK((gap(s.out.yaw, 0.5) < 1e-6 && s.out.pitch == -0.25F && s.out.fov_deg == 80));

  s.input.view_fov_deg = 0;
  CHECK(aimstep_step(s.handle, &s.input, &s.out) == AIMSTEP_BAD_VALUE);
  CHECK(s.error() == "view.fov_deg must be at least 1");
}

TEST_CASE("C: a weapon is holstered, dropped and picked up", "[c_api]") {
  CSession s;
  s.set("character.weapons[0].fire.magazine_size", 10);
  s.input.buttons = AIMSTEP_BUTTON_FIRE;
  s.run();
  s.input.buttons = AIMSTEP_BUTTON_HOLSTER;
  CHECK(s.run().unarmed == 1);
  s.input.buttons = 0;
  s.input.drop_slots = 1;
  CHECK(s.run().unarmed == 1);
  CHECK(s.output("firing.dropped[0].spent") == 1);

  s.input.drop_slots = 0;
  s.input.pick_up_slots = 1;
  s.input.pick_up_spent = 4;
  auto split = blank<aimstep_frame>();
  s.must(aimstep_split_frame(s.handle, 0.001, &s.input, &split));
  s.input = blank<aimstep_input>();
  s.must(aimstep_split_frame(s.handle, 0.02, &s.input, &split));
  s.must(aimstep_get_tick_input(s.handle, 0, &s.input));
  CHECK((s.run().unarmed == 0 && s.out.rounds == 6 && s.count("weapon_picked_up") == 1));

  s.input.pick_up_slots = 1U << 20U;
  CHECK(aimstep_step(s.handle, &s.input, &s.out) == AIMSTEP_BAD_VALUE);
}

}  // namespace aimstep::test::c_tick
