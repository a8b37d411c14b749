#include <stdexcept>

#include "c_api/match_session.hpp"
#include "c_api/rig.hpp"

namespace aimstep::test::c_match {

TEST_CASE("C: a damage event says who, with what, where and how much", "[c_api]") {
  CMatch m;
  const std::uint32_t red = m.join({}, 0, 1);
  const std::uint32_t blue = m.join({0, 10, 0}, 3, 2);
  CHECK((red == aimstep_player_id(0) && blue == aimstep_player_id(1)));
  CHECK(m.player(red).stepped == 0);
  m.shoot(red, blue).weapon = 1;
  m.inputs[red].buttons = AIMSTEP_BUTTON_AIM;
  m.run(90);
  const aimstep_body before = m.body(blue);
  CHECK((before.health == 125 && before.alive == 1 && before.team == 2 && before.slot == 1));
  m.shoot(red, blue).weapon = 1;
  m.run();
  CHECK(m.get<aimstep_pellet>(aimstep_match_get_pellet, red, 0U).direction.y > 0.99F);
  m.inputs.clear();
  m.run(5);

  REQUIRE(!m.log.empty());
  const aimstep_match_event wound = m.log[0];
  CHECK(
      (wound.kind == AIMSTEP_MATCH_EVENT_DAMAGE && wound.attacker == red && wound.victim == blue));
  CHECK((wound.weapon == 1 && wound.projectile_type == 266 && wound.penetration == 4));
  CHECK(gap(vector_of(wound.position), vector_of(before.center)) < 0.4);
  CHECK((wound.dealt > 125 && wound.dealt <= 150 && wound.health == 0));
  CHECK(m.log.back().kind == AIMSTEP_MATCH_EVENT_DIED);

  const aimstep_body dead = m.body(blue);
  CHECK((dead.alive == 0 && dead.death_tick == wound.tick && dead.hitbox_count == 0));
  CHECK((m.player(blue).stepped == 0 && m.player(blue).id == blue));
  CHECK(m.player(red).weapon == 1);  // with no input, it keeps it
  const auto belt = m.get<aimstep_ammunition>(aimstep_match_get_ammunition, red, 1U);
  CHECK((belt.capacity == 100 && belt.rounds == m.player(red).rounds));
  CHECK(m.faults == 0);
}

TEST_CASE("C: players respawn and leave, and a newcomer inherits nothing", "[c_api]") {
  CMatch m;
  const std::uint32_t first = m.join({});
  aimstep_spawn_place place{sizeof place, 0, {30, 0, 0}, 1};
  m.must(aimstep_match_add_spawn_point(m.handle, &place));
  m.must(aimstep_match_change_health(m.handle, first, 0, 25, 0));
  m.run(2);
  CHECK((m.body(first).health == 100 && m.log[0].weapon == -1));
  CHECK(m.log[0].source == AIMSTEP_SOURCE_GAME);
  m.must(aimstep_match_respawn(m.handle, first));
  CHECK((m.body(first).health == 125 && m.body(first).position.x == 30));
  place = {sizeof place, 4, {-8, 0, 0}, 0};
  m.must(aimstep_match_respawn_at(m.handle, first, &place));
  CHECK((m.body(first).team == 4 && m.body(first).position.x == -8));

  auto turn = blank<aimstep_input>();
  turn.look.x = 0.5;
  m.must(aimstep_match_set_input(m.handle, first, &turn));
  m.run(3);
  CHECK(gap(m.player(first).yaw, 0.5) < 1e-6);

  m.must(aimstep_match_set_input(m.handle, first, &turn));
  m.must(aimstep_match_change_health(m.handle, first, 0, 25, 0));
  m.must(aimstep_match_leave(m.handle, first));
  CHECK(aimstep_match_leave(m.handle, first) == AIMSTEP_OUT_OF_RANGE);
  REQUIRE(m.join({}) == first);
  CHECK(m.player(first).stepped == 0);
  m.run();
  CHECK((m.body(first).health == 125 && m.player(first).yaw == 0 && m.faults == 0));
}

TEST_CASE("C: running out of room in a match is an error that says so", "[c_api]") {
  CMatch m;
  m.set("target_kinds", 1);
  m.add_hazard();
  std::uint32_t id = 0;
  const auto fill = [&](const std::string& what, auto add) {
    int count = 0;
    while (count < 1000 && add(count) == AIMSTEP_OK) ++count;
    CHECK(m.error() == "there is room for " + std::to_string(count) + " " + what +
                           ": raise AIMSTEP_MATCH_PLAYERS for more");
    CHECK(add(count) == AIMSTEP_NO_ROOM);
    return count;
  };
  const auto spot = [](int i, float y) { return aimstep_vec3{static_cast<float>(3 * i), y, 0}; };
  CHECK(64 == fill("players", [&](int i) {
          const aimstep_player_entry entry{sizeof entry, 0, 0, spot(i, 0), 0, 0, 0};
          return aimstep_match_join(m.handle, &entry, &id);
        }));
  CHECK(64 == fill("targets", [&](int i) {
          const aimstep_target_entry entry{sizeof entry, 0, 0, spot(i, 20), 0, {}, 0};
          return aimstep_match_add_target(m.handle, &entry, &id);
        }));
  CHECK(64 == fill("movers", [&](int i) {
          const aimstep_level_shape box =
              c_box(spot(i, 40), {1, 1, 1}, static_cast<std::uint32_t>(10 + i));
          return aimstep_match_add_mover(m.handle, &box);
        }));
  const auto place = blank<aimstep_spawn_place>();
  const aimstep_vec3 away = spot(0, 99);
  CHECK(64 ==
        fill("spawn points", [&](int) { return aimstep_match_add_spawn_point(m.handle, &place); }));
  CHECK(64 ==
        fill("blasts in a tick", [&](int) { return aimstep_match_blast(m.handle, 9, &away, 0); }));
  CHECK(128 == fill("changes of health in a tick",
                    [&](int) { return aimstep_match_change_health(m.handle, id, 1, 0, 0); }));
  m.run(2);
  CHECK((m.out.player_slots == 64 && m.out.target_slots == 64 && m.faults == 0));
  CHECK(m.player(aimstep_player_id(63)).feet.x == 189);

  for (std::uint32_t kit = 1; kit < 8; ++kit)
    m.must(aimstep_match_set_kit(m.handle, kit, "sentry"));
  CHECK(aimstep_match_set_kit(m.handle, 8, "sentry") == AIMSTEP_NO_ROOM);
}

TEST_CASE("C: a match refuses bad values by name, and stands still", "[c_api]") {
  CMatch m;
  const std::uint32_t player = m.join({});
  const std::uint64_t before = m.hash();
  const auto nan = static_cast<float>(not_a_number);
  const auto refusal = [&](aimstep_status status, aimstep_status expected = AIMSTEP_BAD_VALUE) {
    CHECK(status == expected);
    return m.error();
  };
  const auto join = [&](const aimstep_player_entry& entry) {
    std::uint32_t id = 0;
    return aimstep_match_join(m.handle, &entry, &id);
  };
  const auto add_mover = [&](const aimstep_level_shape& box) {
    return aimstep_match_add_mover(m.handle, &box);
  };
  constexpr std::uint32_t size = sizeof(aimstep_player_entry);
  constexpr aimstep_status none = AIMSTEP_OUT_OF_RANGE;
  auto input = blank<aimstep_input>();
  input.weapon = 10;
  const aimstep_vec3 here{};
  const auto placement = blank<aimstep_placement>();
  auto scene = blank<aimstep_scene>();
  scene.move = [](void*, const aimstep_move_request*, aimstep_move_result*) {};

  CHECK(refusal(join({size, 256, 0, {}, 0, 0, 0}), none) == "there is no kit 256, of 1");
  CHECK(refusal(join({size, 0, 256, {}, 0, 0, 0})) == "team must be at most 255");
  CHECK(refusal(join({size, 0, 0, {}, nan, 0, 0})) ==
        "the position and the yaw must be finite and within 2^30");
  CHECK(refusal(aimstep_match_set_input(m.handle, player, &input)) ==
        "weapon: there is no slot 10");
  CHECK(refusal(aimstep_match_set_input(m.handle, 0, &input), none) ==
        "there is no player with the id 0");
  refusal(aimstep_match_respawn(m.handle, player + 1), none);
  refusal(aimstep_match_remove_target(m.handle, player), none);
  refusal(aimstep_match_place(m.handle, &placement), none);
  refusal(aimstep_match_set_scene(m.handle, &scene));
  CHECK(refusal(aimstep_match_blast(m.handle, 9, &here, 0), none) ==
        "none of hazards.explosions has the number 9");
  CHECK(refusal(aimstep_match_change_health(m.handle, player, -1, 0, 0)) ==
        "heal must be at least 0");
  CHECK(refusal(add_mover(c_box({}, {1, 1, 1}, 1))) == "the id 1 is taken");
  CHECK(refusal(add_mover(c_box({}, {1, 1, 1}, player))) == "id must be from 1 to 0xEFFFFFFF");
  CHECK(refusal(aimstep_match_set_number(m.handle, "rules.respawn_delay", -1)) ==
        "rules.respawn_delay must be at least 0");
  CHECK(refusal(aimstep_match_set_state(m.handle, "players[0].crouch", 2)) ==
        "players[0].crouch must be at most 1");
  refusal(aimstep_match_set_state(m.handle, "players[1].crouch", 0), AIMSTEP_UNKNOWN_NAME);
  refusal(aimstep_match_set_kit(m.handle, 0, "sailor"), AIMSTEP_UNKNOWN_NAME);
  CHECK(refusal(aimstep_match_set_weapon(m.handle, 0, 0, "railgun")).find("weapons[5].key") !=
        std::string::npos);
  const CLevel level;
  level.add(c_box({}, {1, 1, 1}, player));
  level.build();
  CHECK(refusal(aimstep_match_set_level(m.handle, level.handle)) ==
        "the level's ids must be below 0xF0000000");
  CHECK(m.hash() == before);

  m.must(aimstep_match_set_state(m.handle, "players[0].body.kind", 3));
  CHECK(refusal(aimstep_match_step(m.handle, &m.out)) ==
        "players[0].body.kind is 3, and the configuration has 1");
  refusal(aimstep_match_respawn(m.handle, player));
  CHECK(m.state("tick") == 0);
}

TEST_CASE("C: a lift carries a player, and a sweep finds movers, targets and hitboxes", "[c_api]") {
  CMatch m;
  const aimstep_level_shape lift = c_box({0, 0, 0.5}, {2, 2, 0.5}, 7);
  m.must(aimstep_match_add_mover(m.handle, &lift));
  const std::uint32_t rider = m.join({0, 0, 1.001F});
  m.set("target_kinds", 1);
  const aimstep_target_entry entry{sizeof entry, 0, 0, {10, 0, 1}, 0, {0, 2, 0}, 0};
  std::uint32_t ball = 0;
  m.must(aimstep_match_add_target(m.handle, &entry, &ball));
  CHECK(ball == aimstep_target_id(0));
  m.run(10);
  aimstep_placement up{sizeof up, 7, {0, 0, 9}, {}, {0, 0, 1}, {}};
  m.must(aimstep_match_place(m.handle, &up));
  up.position.z = 0.5F + 1.0F / 60;  // the later one counts
  m.must(aimstep_match_place(m.handle, &up));
  m.run(60);
  CHECK(gap(m.body(rider).position.z, 2) < 0.01);
  CHECK(gap(vector_of(m.body(ball).position), {10, 70.0 / 30, 1}) < 1e-3);

  const aimstep_hit deck = m.sweep(c_ray({1.5, 0, 9}, {1.5, 0, 0}));
  CHECK((deck.id == 7 && deck.velocity.z == 1 && deck.fixed == 0));
  const auto head = m.get<aimstep_hitbox>(aimstep_match_get_hitbox, rider, 1U);
  const aimstep_hit crown = m.sweep(c_ray({head.from.x, head.from.y, 9}, head.from));
  CHECK((crown.id == head.id && crown.root == rider && crown.surface == head.zone));
  CHECK(gap(crown.point.z, head.from.z + head.radius) < 0.001);
  CHECK(head.health > 0);

  const aimstep_sweep at_ball = c_ray({10, 0, 1}, {10, 9, 1});
  CHECK(m.sweep(at_ball).root == ball);
  m.must(aimstep_match_remove_target(m.handle, ball));
  CHECK(m.sweep(at_ball).hit == 0);
  m.must(aimstep_match_place(m.handle, &up));
  m.must(aimstep_match_remove_mover(m.handle, 7));
  m.run(60);
  CHECK((m.body(rider).position.z < 0.01 && m.faults == 0));
}

TEST_CASE("C: a match in the game's callbacks has the bits of one in the level", "[c_api]") {
  const CLevel level;
  level.add(c_box({3, 6, 1}, {1, 1, 1}));
  level.build();
  auto scene = blank<aimstep_scene>();
  scene.user = level.handle;
  scene.sweep = [](void* user, const aimstep_sweep* query, aimstep_hit* hit) {
    aimstep_level_sweep(static_cast<aimstep_level*>(user), query, hit);
  };
  scene.locate = [](void* user, std::uint32_t id, aimstep_vec3* center) -> std::uint32_t {
    return aimstep_level_locate(static_cast<aimstep_level*>(user), id, center) == AIMSTEP_OK;
  };
  CMatch own;
  CMatch hosted;
  own.must(aimstep_match_set_level(own.handle, level.handle));
  hosted.must(aimstep_match_set_scene(hosted.handle, &scene));
  for (CMatch* m : {&own, &hosted}) {
    const std::uint32_t red = m->join({});
    m->shoot(red, 2).move.y = 1;
    m->run(150);
    CHECK(gap(m->body(red).position.y, 4.6) < 0.5);
  }
  CHECK(hosted.hash() == own.hash());

  scene.user = &hosted;
  scene.locate = nullptr;
  scene.sweep = [](void* user, const aimstep_sweep*, aimstep_hit*) {
    CHECK(aimstep_match_destroy(static_cast<CMatch*>(user)->handle) == AIMSTEP_BUSY);
    throw std::runtime_error("no");
  };
  hosted.must(aimstep_match_set_scene(hosted.handle, &scene));
  hosted.run();
  CHECK(hosted.faults == AIMSTEP_FAULT_BAD_ANSWER);
  CHECK(hosted.error() == "a callback may not call its own match");
}

TEST_CASE("C: a copy and a snapshot roll a match back, the copy across an origin shift",
          "[c_api]") {
  CMatch m(5);
  const std::uint32_t red = m.join({});
  m.shoot(red, m.join({0, 30, 0})).weapon = 4;
  m.inputs[red].buttons = 0;
  m.run(40);
  m.inputs[red].buttons = AIMSTEP_BUTTON_FIRE;
  m.run(3);
  REQUIRE(m.out.projectile_count == 1);
  CHECK(m.get<aimstep_projectile>(aimstep_match_get_projectile, 0U).number == 271);
  const CMatch spare;
  m.must(aimstep_match_copy(spare.handle, m.handle));
  std::vector<std::uint8_t> snapshot = m.save();
  m.run(60);
  const std::uint64_t end = m.hash();
  CHECK(!m.log.empty());

  const aimstep_vec3 origin{100, 200, 50};
  m.must(aimstep_match_shift_origin(m.handle, &origin));
  m.run(20);
  CHECK(gap(vector_of(m.body(red).position), -vector_of(origin)) < 0.01);
  m.must(aimstep_match_change_health(m.handle, red, 0, 1, 0));
  m.must(aimstep_match_copy(m.handle, spare.handle));
  CHECK(m.player(red).stepped == 0);
  m.run(60);
  CHECK(m.hash() == end);

  m.must(aimstep_match_load(m.handle, snapshot.data(), count_of(snapshot)));
  m.run(60);
  CHECK(m.hash() == end);
  CHECK(aimstep_match_load(m.handle, snapshot.data(), count_of(snapshot) - 1) ==
        AIMSTEP_BAD_SNAPSHOT);
  snapshot = CSession().save();
  CHECK(aimstep_match_load(m.handle, snapshot.data(), count_of(snapshot)) == AIMSTEP_BAD_SNAPSHOT);
  CHECK(m.hash() == end);
}

TEST_CASE("C: each player of a match has a pose of its own", "[c_api]") {
  CMatch m;
  CRig rig;
  rig.skeleton.animate = [](void*, const aimstep_output* so_far, aimstep_transform* pose,
                            std::uint32_t) {
    pose[CRig::left_foot].position.y += so_far->id == aimstep_player_id(1) ? 0.25F : 0.125F;
  };
  const std::uint32_t first = m.join({});
  CRig::Pose pose{};
  CHECK(aimstep_match_get_pose(m.handle, first, pose.data(), count_of(pose)) ==
        AIMSTEP_OUT_OF_RANGE);
  m.must(aimstep_match_set_skeleton(m.handle, &rig.skeleton));
  const std::uint32_t second = m.join({5, 0, 0});
  const auto foot_of = [&](std::uint32_t id) {
    m.must(aimstep_match_get_pose(m.handle, id, pose.data(), count_of(pose)));
    return pose[CRig::left_foot].position.y;
  };
  CHECK(foot_of(second) == 0);
  m.run(5);
  CHECK(gap(foot_of(first), 0.125) < 0.01);
  CHECK(gap(foot_of(second), 0.25) < 0.01);
  CHECK((m.player(second).posed == 1 && m.faults == 0));
  CHECK(aimstep_match_get_pose(m.handle, first, pose.data(), count_of(pose) - 1) ==
        AIMSTEP_TOO_SHORT);
}

TEST_CASE("C: a match has levers, and a sentry that fights by itself", "[c_api]") {
  CMatch m;
  aimstep_level_shape handle = c_box({0.2F, 1, 1.45F}, {0.2F, 0.2F, 0.2F}, 7);
  handle.layers = AIMSTEP_LAYER_INTERACTABLE;
  m.must(aimstep_match_add_mover(m.handle, &handle));
  const aimstep_interactable lever{sizeof lever, 7, 0, 0, 0, nullptr};
  m.must(aimstep_match_add_interactable(m.handle, &lever));
  const std::uint32_t player = m.join({}, 0, 1);
  m.run(5);
  CHECK(m.player(player).interactable == 7);
  m.must(aimstep_match_remove_interactable(m.handle, 7));

  m.must(aimstep_match_set_kit(m.handle, 1, "sentry"));
  const std::uint32_t sentry = m.join({0, -15, 0}, 0, 2, 1);
  m.run(5);
  double target = 0;
  m.must(aimstep_match_get_output(m.handle, "players[1].turret.target", &target));
  CHECK(target == player);
  m.run(180);
  REQUIRE(m.body(player).alive == 0);
  CHECK(m.log.back().attacker == sentry);
}

}  // namespace aimstep::test::c_match
