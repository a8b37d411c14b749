#include <cstddef>
#include <set>
#include <tuple>
#include <utility>

#include "aimstep/version.hpp"
#include "c_api/session.hpp"

namespace aimstep::test::c_arguments {

template <class Pointer, class = void>
constexpr bool has_size = false;
template <class Struct>
constexpr bool has_size<Struct*, std::void_t<decltype(Struct::size)>> = true;

template <class Struct>
constexpr std::uint32_t first_size = std::is_same_v<Struct, aimstep_input>    ? 128
                                     : std::is_same_v<Struct, aimstep_event>  ? 72
                                     : std::is_same_v<Struct, aimstep_output> ? 344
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
  refuses(aimstep_shift_origin, s.handle, &joint.position);

  CHECK(s.error() == "new_origin is null");
  CHECK(std::string(aimstep_last_error(nullptr)) == "simulation is null");
  CHECK(created == nullptr);
  CHECK(s.hash() == before);
  CHECK(s.setting(path) == 60);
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
  s.input.buttons = AIMSTEP_BUTTON_HOLSTER << 1;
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
  C_STRUCT_ENDS(hit, root, 56);
  C_STRUCT_ENDS(overlap, radius, 28);
  C_STRUCT_ENDS(move_request, skin, 60);
  C_STRUCT_ENDS(move_result, stuck, 44);
  C_STRUCT_GREW(input, camera_type, hold_forbids_aim, 128);
  C_STRUCT_GREW(input, stop_guidance, impulse, 136);
  C_STRUCT_ENDS(input, view_fov_deg, 232);
  C_STRUCT_GREW(output, projectile_count, unarmed, 344);
  C_STRUCT_ENDS(output, reserved, 352);
  C_STRUCT_ENDS(frame, ratio, 24);
  C_STRUCT_GREW(event, reserved, root, 72);
  C_STRUCT_ENDS(event, charge_factor_5, 128);
  C_STRUCT_ENDS(pellet, end, 28);
  C_STRUCT_ENDS(projectile, velocity, 36);
  if (sizeof(void*) != 8) return;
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
