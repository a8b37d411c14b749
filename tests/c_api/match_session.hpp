// A level and a match behind the C interface.
#pragma once

#include <map>

#include "aimstep/interop/c_match.h"
#include "c_api/session.hpp"

namespace aimstep::test {

inline aimstep_level_shape c_box(aimstep_vec3 center, aimstep_vec3 half_size,
                                 std::uint32_t id = 0) {
  auto box = blank<aimstep_level_shape>();
  box.id = id;
  box.position = center;
  box.half_size = half_size;
  return box;
}

inline aimstep_sweep c_ray(aimstep_vec3 from, aimstep_vec3 to) {
  return {
      sizeof(aimstep_sweep), AIMSTEP_LAYER_ENVIRONMENT | AIMSTEP_LAYER_TARGET, 0, from, to, 0, 0};
}

/// It starts built, with a floor whose top is at 0.
struct CLevel {
  aimstep_level* handle = nullptr;

  CLevel() {
    REQUIRE(aimstep_level_create(&handle) == AIMSTEP_OK);
    add(c_box({0, 0, -1}, {2000, 2000, 1}));
    build();
  }
  CLevel(const CLevel&) = delete;
  CLevel& operator=(const CLevel&) = delete;
  ~CLevel() { aimstep_level_destroy(handle); }

  std::string error() const { return aimstep_level_last_error(handle); }

  void must(aimstep_status status) const {
    if (status != AIMSTEP_OK) FAIL(error());
  }

  std::uint32_t add(const aimstep_level_shape& shape) const {
    std::uint32_t id = 0;
    must(aimstep_level_add_shape(handle, &shape, &id));
    return id;
  }

  void build() const { must(aimstep_level_build(handle)); }
};

/// Of soldiers, on that floor.
struct CMatch {
  aimstep_match* handle = nullptr;
  std::map<std::uint32_t, aimstep_input> inputs;  ///< by id; given on every tick
  aimstep_match_output out = blank<aimstep_match_output>();
  std::vector<aimstep_match_event> log;
  std::vector<aimstep_event> events;
  std::uint32_t faults = 0;

  explicit CMatch(std::uint64_t seed = 0,
                  decltype(aimstep_match_create) create = aimstep_match_create) {
    REQUIRE(create(seed, &handle) == AIMSTEP_OK);
    must(aimstep_match_set_kit(handle, 0, "soldier"));
    must(aimstep_match_set_level(handle, CLevel().handle));
  }
  CMatch(const CMatch&) = delete;
  CMatch& operator=(const CMatch&) = delete;
  ~CMatch() { aimstep_match_destroy(handle); }

  std::string error() const { return aimstep_match_last_error(handle); }

  void must(aimstep_status status) const {
    if (status != AIMSTEP_OK) FAIL(error());
  }

  /// The struct that `function` fills in.
  template <class Struct, class Function, class... Arguments>
  Struct get(Function function, Arguments... arguments) const {
    auto value = blank<Struct>();
    must(function(handle, arguments..., &value));
    return value;
  }

  std::uint32_t join(aimstep_vec3 feet, float yaw = 0, std::uint32_t team = 0,
                     std::uint32_t kit = 0) const {
    const aimstep_player_entry entry{sizeof entry, kit, team, feet, yaw, 0, 0};
    std::uint32_t id = 0;
    must(aimstep_match_join(handle, &entry, &id));
    return id;
  }

  aimstep_input& shoot(std::uint32_t shooter, std::uint32_t foe) {
    aimstep_input& input = inputs[shooter] = blank<aimstep_input>();
    input.buttons = AIMSTEP_BUTTON_AIM | AIMSTEP_BUTTON_FIRE;
    input.aim_at = 1;
    input.aim_at_entity = foe;
    return input;
  }

  void run(int ticks = 1) {
    for (int i = 0; i < ticks; ++i) {
      for (const auto& [id, input] : inputs) must(aimstep_match_set_input(handle, id, &input));
      must(aimstep_match_step(handle, &out));
      faults |= out.faults;
      for (std::uint32_t k = 0; k < out.event_count; ++k) {
        log.push_back(get<aimstep_match_event>(aimstep_match_get_event, k));
      }
      for (std::uint32_t k = 0; k < out.character_event_count; ++k) {
        events.push_back(get<aimstep_event>(aimstep_match_get_character_event, k));
      }
    }
  }

  aimstep_body body(std::uint32_t id) const {
    return get<aimstep_body>(aimstep_match_get_body, id);
  }
  aimstep_output player(std::uint32_t id) const {
    return get<aimstep_output>(aimstep_match_get_player, id);
  }
  aimstep_hit sweep(const aimstep_sweep& query) const {
    return get<aimstep_hit>(aimstep_match_sweep, &query);
  }

  void set(const char* path, double value) const {
    must(aimstep_match_set_number(handle, path, value));
  }

  double state(const char* path) const {
    double value = 0;
    must(aimstep_match_get_state(handle, path, &value));
    return value;
  }

  std::uint64_t hash() const {
    std::uint64_t value = 0;
    must(aimstep_match_get_hash(handle, &value));
    return value;
  }

  std::vector<std::uint8_t> save() const {
    return bytes_from(handle, aimstep_match_get_snapshot_size, aimstep_match_save);
  }
  std::vector<std::uint8_t> recording() const {
    return bytes_from(handle, aimstep_match_get_recording_size, aimstep_match_save_recording);
  }

  /// Number 9, which deals 50 within 2 m.
  void add_hazard() const {
    set("hazards.explosions", 1);
    set("hazards.explosions[0].number", 9);
    set("hazards.explosions[0].outer_radius", 3);
    set("hazards.explosions[0].inner_radius", 2);
    set("hazards.explosions[0].damage", 50);
    set("hazards.explosions[0].penetration", 5);
  }
};

}  // namespace aimstep::test
