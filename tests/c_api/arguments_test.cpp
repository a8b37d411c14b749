#include <cstddef>
#include <set>
#include <tuple>
#include <utility>

#include "aimstep/version.hpp"
#include "c_api/match_session.hpp"

namespace aimstep::test::c_arguments {

template <class Pointer, class = void>
constexpr bool has_size = false;
template <class Struct>
constexpr bool has_size<Struct*, std::void_t<decltype(Struct::size)>> = true;

template <class Struct>
constexpr std::uint32_t first_size = std::is_same_v<Struct, aimstep_input>    ? 128
                                     : std::is_same_v<Struct, aimstep_event>  ? 72
                                     : std::is_same_v<Struct, aimstep_output> ? 344
                                     : std::is_same_v<Struct, aimstep_hit>    ? 52
                                                                              : sizeof(Struct);

template <std::size_t I, class Function, class Arguments>
void spoil(Function function, Arguments arguments) {
  auto& argument = std::get<I>(arguments);
  using Type = std::decay_t<decltype(argument)>;
  CAPTURE(I);
  if constexpr (has_size<Type>) {
    auto copy = *argument;
    argument = &copy;
    for (const std::uint32_t size : {0U, first_size<decltype(copy)> - 1}) {
      copy.size = size;
      CHECK(std::apply(function, arguments) == AIMSTEP_TOO_SHORT);
    }
    copy.size = 0xCDCDCDCD;
    CHECK(std::apply(function, arguments) == AIMSTEP_UNSUPPORTED);
  }
  if constexpr (std::is_pointer_v<Type>) {
    argument = nullptr;
    CHECK(std::apply(function, arguments) == AIMSTEP_NULL_ARGUMENT);
  }
}

template <class Function, class Arguments, std::size_t... I>
void spoil_each(Function function, Arguments arguments, std::index_sequence<I...>) {
  (spoil<I>(function, arguments), ...);
}

/// Calls it with each pointer null in turn, and with each struct's size wrong.
template <class... Parameters, class... Arguments>
void refuses(aimstep_status (*function)(Parameters...), Arguments... arguments) {
  spoil_each(function, std::tuple<Parameters...>(arguments...),
             std::index_sequence_for<Parameters...>{});
}

TEST_CASE("C: every null or short argument gets its code and changes nothing", "[c_api]") {
  CSession s;
  s.run();
  const std::uint64_t before = s.hash();
  aimstep_simulation* created = nullptr;
  auto versions = blank<aimstep_versions>();
  auto spawn = blank<aimstep_spawn>();
  auto shape = blank<aimstep_shape>();
  auto scene = blank<aimstep_scene>();
  auto interactable = blank<aimstep_interactable>();
  auto frame_ticks = blank<aimstep_frame>();
  auto event = blank<aimstep_event>();
  auto pellet = blank<aimstep_pellet>();
  auto projectile = blank<aimstep_projectile>();
  auto skeleton = blank<aimstep_skeleton>();
  auto ammunition = blank<aimstep_ammunition>();
  aimstep_transform joint{};
  const char* path = "tick_rate";
  double number = 30;
  std::uint32_t word = 0;
  std::uint64_t hash = 0;

  refuses(aimstep_get_versions, &versions);
  refuses(aimstep_create, &spawn, &created);
  refuses(aimstep_destroy, s.handle);
  refuses(aimstep_set_weapon, s.handle, 0U, "heavy_mg");
  refuses(aimstep_set_number, s.handle, path, number);
  refuses(aimstep_get_number, s.handle, path, &number);
  refuses(aimstep_set_numbers, s.handle, &path, &number, 1U);
  refuses(aimstep_set_choice, s.handle, "character.camera_kind", "orbit");
  refuses(aimstep_add_shape, s.handle, &shape, &word);
  refuses(aimstep_remove_shape, s.handle, 1U);
  refuses(aimstep_set_scene, s.handle, &scene);
  refuses(aimstep_get_conformance_shape, 0U, &shape);
  refuses(aimstep_run_conformance, s.handle);
  refuses(aimstep_add_interactable, s.handle, &interactable);
  refuses(aimstep_remove_interactable, s.handle, 1U);
  refuses(aimstep_step, s.handle, &s.input, &s.out);
  refuses(aimstep_get_output, s.handle, "yaw", &number);
  refuses(aimstep_split_frame, s.handle, 0.1, &s.input, &frame_ticks);
  refuses(aimstep_get_tick_input, s.handle, 0U, &s.input);
  refuses(aimstep_get_event, s.handle, 0U, &event);
  refuses(aimstep_get_pellet, s.handle, 0U, &pellet);
  refuses(aimstep_get_projectile, s.handle, 0U, &projectile);
  refuses(aimstep_set_skeleton, s.handle, &skeleton);
  refuses(aimstep_get_pose, s.handle, &joint, 1U);
  refuses(aimstep_get_hash, s.handle, &hash);
  refuses(aimstep_get_snapshot_size, s.handle, &word);
  refuses(aimstep_save, s.handle, &hash, 8U, &word);
  refuses(aimstep_load, s.handle, &hash, 8U);
  refuses(aimstep_set_character, s.handle, "soldier");
  refuses(aimstep_get_ammunition, s.handle, 0U, &ammunition);
  refuses(aimstep_set_recording, s.handle, 1U);
  refuses(aimstep_get_recording_size, s.handle, &word);
  refuses(aimstep_save_recording, s.handle, &hash, 8U, &word);
  refuses(aimstep_shift_origin, s.handle, &joint.position);

  CHECK(s.error() == "new_origin is null");
  CHECK(std::string(aimstep_last_error(nullptr)) == "simulation is null");
  CHECK(created == nullptr);
  CHECK(s.hash() == before);
  CHECK(s.setting(path) == 60);
}

TEST_CASE("C: so does every one of a level, a match and a replay", "[c_api]") {
  const CSession s;
  const CLevel yard;
  CMatch m;
  const std::uint32_t id = m.join({});
  m.run();
  const std::uint64_t before = m.hash();
  aimstep_level* level = yard.handle;
  aimstep_match* match = m.handle;
  auto mesh = blank<aimstep_mesh>();
  auto field = blank<aimstep_height_field>();
  auto shape = blank<aimstep_level_shape>();
  auto info = blank<aimstep_level_info>();
  auto sweep = blank<aimstep_sweep>();
  auto hit = blank<aimstep_hit>();
  auto overlap = blank<aimstep_overlap>();
  auto skeleton = blank<aimstep_skeleton>();
  auto scene = blank<aimstep_scene>();
  auto interactable = blank<aimstep_interactable>();
  auto player = blank<aimstep_player_entry>();
  auto place = blank<aimstep_spawn_place>();
  auto target = blank<aimstep_target_entry>();
  auto placement = blank<aimstep_placement>();
  auto wound = blank<aimstep_match_event>();
  auto event = blank<aimstep_event>();
  auto output = blank<aimstep_output>();
  auto pellet = blank<aimstep_pellet>();
  auto projectile = blank<aimstep_projectile>();
  auto body = blank<aimstep_body>();
  auto hitbox = blank<aimstep_hitbox>();
  auto ammunition = blank<aimstep_ammunition>();
  auto result = blank<aimstep_replay_result>();
  aimstep_collider collider{};
  aimstep_transform joint{};
  const char* path = "tick_rate";
  double number = 30;
  std::uint32_t word = 0;
  std::uint64_t bytes = 0;

  refuses(aimstep_level_create, &level);
  refuses(aimstep_level_destroy, level);
  refuses(aimstep_level_add_mesh, level, &mesh, &word);
  refuses(aimstep_level_add_height_field, level, &field, &word);
  refuses(aimstep_level_add_shape, level, &shape, &word);
  refuses(aimstep_level_build, level);
  refuses(aimstep_level_load, level, &bytes, 8U);
  refuses(aimstep_level_get_baked_size, level, &word);
  refuses(aimstep_level_save, level, &bytes, 8U, &word);
  refuses(aimstep_level_get_info, level, &info);
  refuses(aimstep_level_sweep, level, &sweep, &hit);
  refuses(aimstep_level_overlap, level, &overlap, &collider, 1U, &word);
  refuses(aimstep_level_locate, level, 1U, &joint.position);
  refuses(aimstep_set_level, s.handle, level);

  refuses(aimstep_match_create, 1U, &match);
  refuses(aimstep_match_destroy, match);
  refuses(aimstep_match_set_kit, match, 0U, "soldier");
  refuses(aimstep_match_set_weapon, match, 0U, 0U, "railgun");
  refuses(aimstep_match_set_number, match, path, number);
  refuses(aimstep_match_get_number, match, path, &number);
  refuses(aimstep_match_set_numbers, match, &path, &number, 1U);
  refuses(aimstep_match_set_choice, match, "rules.respawns", "true");
  refuses(aimstep_match_set_skeleton, match, &skeleton);
  refuses(aimstep_match_set_level, match, level);
  refuses(aimstep_match_set_scene, match, &scene);
  refuses(aimstep_match_add_mover, match, &shape);
  refuses(aimstep_match_remove_mover, match, 1U);
  refuses(aimstep_match_add_interactable, match, &interactable);
  refuses(aimstep_match_remove_interactable, match, 1U);
  refuses(aimstep_match_sweep, match, &sweep, &hit);
  refuses(aimstep_match_join, match, &player, &word);
  refuses(aimstep_match_leave, match, id);
  refuses(aimstep_match_add_spawn_point, match, &place);
  refuses(aimstep_match_respawn, match, id);
  refuses(aimstep_match_respawn_at, match, id, &place);
  refuses(aimstep_match_add_target, match, &target, &word);
  refuses(aimstep_match_remove_target, match, id);
  refuses(aimstep_match_set_input, match, id, &s.input);
  refuses(aimstep_match_place, match, &placement);
  refuses(aimstep_match_blast, match, 1U, &joint.position, 0U);
  refuses(aimstep_match_change_health, match, id, 0, 1, 0U);
  refuses(aimstep_match_step, match, &m.out);
  refuses(aimstep_match_get_event, match, 0U, &wound);
  refuses(aimstep_match_get_character_event, match, 0U, &event);
  refuses(aimstep_match_get_player, match, id, &output);
  refuses(aimstep_match_get_pellet, match, id, 0U, &pellet);
  refuses(aimstep_match_get_pose, match, id, &joint, 1U);
  refuses(aimstep_match_get_output, match, "events", &number);
  refuses(aimstep_match_get_body, match, id, &body);
  refuses(aimstep_match_get_hitbox, match, id, 0U, &hitbox);
  refuses(aimstep_match_get_ammunition, match, id, 0U, &ammunition);
  refuses(aimstep_match_get_projectile, match, 0U, &projectile);
  refuses(aimstep_match_get_state, match, "tick", &number);
  refuses(aimstep_match_set_state, match, "tick", number);
  refuses(aimstep_match_get_hash, match, &bytes);
  refuses(aimstep_match_copy, match, match);
  refuses(aimstep_match_get_snapshot_size, match, &word);
  refuses(aimstep_match_save, match, &bytes, 8U, &word);
  refuses(aimstep_match_load, match, &bytes, 8U);
  refuses(aimstep_match_shift_origin, match, &joint.position);
  refuses(aimstep_match_set_recording, match, 1U);
  refuses(aimstep_match_get_recording_size, match, &word);
  refuses(aimstep_match_save_recording, match, &bytes, 8U, &word);

  using Result = aimstep_replay_result;
  refuses(
      +[](aimstep_simulation* own, const void* file, Result* end) {
        return aimstep_replay(own, file, 8, nullptr, nullptr, end);
      },
      s.handle, &bytes, &result);
  refuses(
      +[](aimstep_match* own, const void* file, Result* end) {
        return aimstep_match_replay(own, file, 8, nullptr, nullptr, end);
      },
      match, &bytes, &result);

  CHECK(m.error() == "result is null");
  CHECK(std::string(aimstep_match_last_error(nullptr)) == "match is null");
  CHECK(std::string(aimstep_level_last_error(nullptr)) == "level is null");
  CHECK((level == yard.handle && match == m.handle));
  CHECK(m.hash() == before);
}

TEST_CASE("C: a newer caller works until it sets a field that is not known", "[c_api]") {
  CSession s;
  struct {
    aimstep_input known;
    std::uint32_t added;
  } input{};
  struct {
    aimstep_output known;
    std::uint64_t added;
  } output{};
  input.known.size = sizeof input;
  output.known.size = sizeof output;
  output.added = 77;
  REQUIRE(aimstep_step(s.handle, &input.known, &output.known) == AIMSTEP_OK);
  CHECK(output.known.size == sizeof output);
  CHECK(output.known.fov_deg > 0);
  CHECK(output.added == 77);

  input.added = 1;
  CHECK(aimstep_step(s.handle, &input.known, &output.known) == AIMSTEP_UNSUPPORTED);
  s.input.buttons = AIMSTEP_BUTTON_SCOPE << 1;
  CHECK(aimstep_step(s.handle, &s.input, &s.out) == AIMSTEP_UNSUPPORTED);
}

// Each struct's first size, which callers that are already built pass. None may end in padding.
#define C_STRUCT_ENDS(name, last, bytes)                                           \
  CHECK(offsetof(aimstep_##name, last) + sizeof(aimstep_##name::last) == (bytes)); \
  CHECK(sizeof(aimstep_##name) == (bytes))
#define C_STRUCT_GREW(name, last, next, bytes)                                     \
  CHECK(offsetof(aimstep_##name, last) + sizeof(aimstep_##name::last) == (bytes)); \
  CHECK(offsetof(aimstep_##name, next) == (bytes))

TEST_CASE("C: the layout of each version is frozen", "[c_api]") {
  C_STRUCT_ENDS(versions, snapshot_format, 24);
  C_STRUCT_ENDS(spawn, yaw, 32);
  C_STRUCT_ENDS(shape, velocity, 72);
  C_STRUCT_ENDS(sweep, half_height, 44);
  C_STRUCT_GREW(hit, layers, root, 52);
  C_STRUCT_GREW(hit, root, surface, 56);
  C_STRUCT_ENDS(hit, fixed, 88);
  C_STRUCT_ENDS(overlap, radius, 28);
  C_STRUCT_ENDS(move_request, skin, 60);
  C_STRUCT_ENDS(move_result, stuck, 44);
  C_STRUCT_GREW(input, camera_type, hold_forbids_aim, 128);
  C_STRUCT_GREW(input, stop_guidance, impulse, 136);
  C_STRUCT_GREW(input, view_fov_deg, assisted, 232);
  C_STRUCT_ENDS(input, aim_at_recovery_rate, 328);
  C_STRUCT_GREW(output, projectile_count, unarmed, 344);
  C_STRUCT_GREW(output, reserved, id, 352);
  C_STRUCT_ENDS(output, assist_target, 408);
  C_STRUCT_ENDS(frame, ratio, 24);
  C_STRUCT_GREW(event, reserved, root, 72);
  C_STRUCT_GREW(event, charge_factor_5, surface, 128);
  C_STRUCT_ENDS(event, reserved_2, 136);
  C_STRUCT_ENDS(pellet, end, 28);
  C_STRUCT_ENDS(projectile, velocity, 36);
  C_STRUCT_ENDS(ammunition, attachments, 32);
  C_STRUCT_ENDS(level_shape, scale, 88);
  C_STRUCT_ENDS(level_info, hash, 24);
  C_STRUCT_ENDS(replay_result, hash, 32);
  C_STRUCT_ENDS(player_entry, not_issued, 36);
  C_STRUCT_ENDS(spawn_place, yaw, 24);
  C_STRUCT_ENDS(target_entry, invulnerable, 44);
  C_STRUCT_ENDS(placement, spin, 60);
  C_STRUCT_ENDS(match_output, reserved, 40);
  C_STRUCT_ENDS(match_event, explosion, 112);
  C_STRUCT_ENDS(body, hitbox_count, 88);
  C_STRUCT_ENDS(hitbox, health, 44);
  if (sizeof(void*) != 8) return;
  CHECK((offsetof(aimstep_mesh, surfaces) == 32 && sizeof(aimstep_mesh) == 40));
  CHECK((offsetof(aimstep_height_field, holes) == 32 && sizeof(aimstep_height_field) == 40));
  C_STRUCT_ENDS(scene, move, 48);
  C_STRUCT_ENDS(skeleton, animate, 160);
  CHECK(offsetof(aimstep_interactable, steps) == 24);
  CHECK(sizeof(aimstep_interactable) == 32);
}

#undef C_STRUCT_ENDS
#undef C_STRUCT_GREW

TEST_CASE("C: statuses, events and versions have names", "[c_api]") {
  std::set<std::string> texts;
  for (int status = -1; status <= AIMSTEP_BUSY; ++status) texts.insert(aimstep_status_text(status));
  CHECK(texts.size() == 11);

  const auto name = [](std::uint32_t kind) { return std::string(aimstep_event_name(kind)); };
  CHECK(name(AIMSTEP_EVENT_SHOT) == "shot");
  CHECK(name(AIMSTEP_EVENT_LOCK_LOST) == "lock_lost");
  CHECK(name(AIMSTEP_EVENT_JUMPED) == "jumped");
  CHECK(name(AIMSTEP_EVENT_DIVE_REFUSED) == "dive_refused");
  CHECK(name(AIMSTEP_EVENT_CLIMB_STARTED) == "climb_started");
  CHECK(name(AIMSTEP_EVENT_SLIDE_ENDED) == "slide_ended");
  CHECK(name(AIMSTEP_EVENT_EXHAUSTED) == "exhausted");
  CHECK(name(AIMSTEP_EVENT_RELOAD_REFUSED) == "reload_refused");
  CHECK(name(AIMSTEP_EVENT_REFILLED) == "refilled");
  CHECK(std::string(aimstep_match_event_name(AIMSTEP_MATCH_EVENT_RESPAWNED)) == "respawned");
  CHECK(std::string(aimstep_damage_source_name(AIMSTEP_SOURCE_BLEEDING)) == "bleeding");
  CHECK(std::string(aimstep_damage_source_name(256)) == "unknown");
  CHECK(name(256) == "unknown");
  CHECK(std::string(aimstep_detail_name(AIMSTEP_EVENT_HIT, AIMSTEP_PATH_HOMING)) == "homing");
  CHECK(std::string(aimstep_detail_name(AIMSTEP_EVENT_HIT, 256)) == "unknown");
  CHECK(std::string(aimstep_detail_name(AIMSTEP_EVENT_JUMPED, 0)).empty());

  auto versions = blank<aimstep_versions>();
  REQUIRE(aimstep_get_versions(&versions) == AIMSTEP_OK);
  CHECK(std::to_string(versions.major) + "." + std::to_string(versions.minor) + "." +
            std::to_string(versions.patch) ==
        library_version);
  CHECK(versions.simulation == simulation_version);
}

TEST_CASE("C: bad input is refused by name, and the tick stands still", "[c_api]") {
  CSession s;
  const std::uint64_t before = s.hash();
  const auto refusal = [&](auto spoil_input) {
    aimstep_input input = s.input;
    spoil_input(input);
    CHECK(aimstep_step(s.handle, &input, &s.out) == AIMSTEP_BAD_VALUE);
    return s.error();
  };
  const auto nan = static_cast<float>(not_a_number);
  CHECK(refusal([&](aimstep_input& c) { c.look.y = nan; }) == "look.y must be finite");
  CHECK(refusal([](aimstep_input& c) { c.weapon = 256; }) == "weapon: there is no slot 256");
  CHECK(refusal([](aimstep_input& c) { c.stance_request = 257; }) == "stance is not a known value");
  CHECK(refusal([](aimstep_input& c) { c.recoil_slot = 5; }) ==
        "modifiers.recoil_slot must be at most 4");
  s.input.special_camera = 1;
  CHECK(refusal([](aimstep_input& c) { c.camera_profile = 999; }) ==
        "camera_profile: there is no profile 999");
  CHECK(refusal([](aimstep_input& c) { c.camera_profile = 65536; }).find("16 bits") !=
        std::string::npos);
  CHECK(s.hash() == before);

  auto spawn = blank<aimstep_spawn>();
  spawn.feet.x = nan;
  aimstep_simulation* created = nullptr;
  CHECK(aimstep_create(&spawn, &created) == AIMSTEP_BAD_VALUE);
  CHECK(aimstep_shift_origin(s.handle, &spawn.feet) == AIMSTEP_BAD_VALUE);
}

}  // namespace aimstep::test::c_arguments
