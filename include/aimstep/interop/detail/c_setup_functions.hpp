// The C functions that make a simulation, configure it and give it a world.
#pragma once

#ifdef AIMSTEP_IMPLEMENTATION

#include <array>

#include "aimstep/interop/detail/c_fields.hpp"
#include "aimstep/interop/detail/c_lists.hpp"
#include "aimstep/interop/detail/c_simulation.hpp"
#include "aimstep/presets/characters.hpp"
#include "aimstep/replay/snapshot.hpp"
#include "aimstep/scene/conformance.hpp"
#include "aimstep/version.hpp"

// With C linkage the namespace plays no part in a name: these define what c_api.h declares.
// NOLINTBEGIN(misc-definitions-in-headers): only one source file sees them
namespace aimstep::detail::c_api {
extern "C" {

AIMSTEP_API aimstep_status aimstep_get_versions(aimstep_versions* versions) {
  const aimstep_status status = examine(wanted("versions", versions)).status;
  if (status != AIMSTEP_OK) return status;
  write_struct(versions, {0, AIMSTEP_VERSION_MAJOR, AIMSTEP_VERSION_MINOR, AIMSTEP_VERSION_PATCH,
                          simulation_version, snapshot_format_version});
  return AIMSTEP_OK;
}

AIMSTEP_API const char* aimstep_status_text(aimstep_status status) {
  constexpr std::array texts{"success",
                             "an argument is null",
                             "a struct or a buffer is too short",
                             "that needs a newer library",
                             "there is no such name",
                             "a value is not valid",
                             "there is no such index, slot or id",
                             "the snapshot was refused",
                             "there is no room",
                             "called from one of its own callbacks"};
  static_assert(texts.size() == AIMSTEP_BUSY + 1);
  return to_c(status) < texts.size() ? texts[to_c(status)] : "unknown status";
}

AIMSTEP_API const char* aimstep_last_error(const aimstep_simulation* simulation) {
  return simulation != nullptr ? simulation->last_error.c_str() : "simulation is null";
}

AIMSTEP_API aimstep_status aimstep_create(const aimstep_spawn* spawn,
                                          aimstep_simulation** created) {
  const aimstep_status status = examine({given("spawn", spawn), {"created", created}}).status;
  if (status != AIMSTEP_OK) return status;
  const aimstep_spawn c = read_struct(spawn);
  CharacterState<> character;
  if (c.id != no_entity) character.id = c.id;
  character.seed = c.seed;
  character.yaw = c.yaw;
  character.walk.position = from_c(c.feet);
  if (!admit(character.yaw) || !admit(character.walk.position)) return AIMSTEP_BAD_VALUE;
  auto* simulation = make_handle<aimstep_simulation>();
  if (simulation == nullptr) return AIMSTEP_NO_ROOM;
  simulation->state.character = character;
  *created = simulation;
  return AIMSTEP_OK;
}

AIMSTEP_API aimstep_status aimstep_destroy(aimstep_simulation* simulation) {
  return destroy(simulation);
}

AIMSTEP_API aimstep_status aimstep_set_character(aimstep_simulation* simulation,
                                                 const char* preset) {
  const auto change = [&](SimulationConfig<>& config) {
    const auto found = presets::find_character(preset);
    if (!found) return no_preset(preset);
    config.character = found->config;
    return Outcome{};
  };
  return call(simulation, {{"preset", preset}}, [&] { return reconfigure(*simulation, change); });
}

AIMSTEP_API const char* aimstep_preset_name(uint32_t index) {
  return index < presets::weapon_names.size() ? presets::weapon_names[index] : "";
}

AIMSTEP_API aimstep_status aimstep_set_weapon(aimstep_simulation* simulation, uint32_t slot,
                                              const char* preset) {
  const auto change = [&](SimulationConfig<>& config) {
    const auto found = presets::find_weapon(preset);
    return found ? put_weapon(config.character, slot, found->config) : no_preset(preset);
  };
  return call(simulation, {{"preset", preset}}, [&] { return reconfigure(*simulation, change); });
}

AIMSTEP_API aimstep_status aimstep_set_numbers(aimstep_simulation* simulation,
                                               const char* const* paths, const double* values,
                                               uint32_t count) {
  const auto change = [&](SimulationConfig<>& config) {
    return write_fields(config, paths, values, count);
  };
  return call(simulation, {{"paths", paths}, {"values", values}},
              [&] { return reconfigure(*simulation, change); });
}

AIMSTEP_API aimstep_status aimstep_set_number(aimstep_simulation* simulation, const char* path,
                                              double value) {
  return aimstep_set_numbers(simulation, &path, &value, 1);
}

AIMSTEP_API aimstep_status aimstep_set_choice(aimstep_simulation* simulation, const char* path,
                                              const char* name) {
  const auto change = [&](SimulationConfig<>& config) { return write_field(config, path, name); };
  return call(simulation, {{"path", path}, {"name", name}},
              [&] { return reconfigure(*simulation, change); });
}

AIMSTEP_API aimstep_status aimstep_get_number(aimstep_simulation* simulation, const char* path,
                                              double* value) {
  return call(simulation, {{"path", path}, {"value", value}},
              [&] { return read_field(simulation->config, path, *value); });
}

AIMSTEP_API aimstep_status aimstep_add_shape(aimstep_simulation* simulation,
                                             const aimstep_shape* shape, uint32_t* id) {
  return call(simulation, {given("shape", shape), {"id", id}}, [&]() -> Outcome {
    BuiltInScene& scene = simulation->scene.built_in;
    if (scene.level.is_set())
      return {AIMSTEP_BAD_VALUE, "a level answers in place of the built-in scene"};
    if (scene.reference.shapes().full()) return {AIMSTEP_NO_ROOM, "the built-in scene is full"};
    // Its centre is for the next tick, and the last step left the scene one before that.
    scene.reference.set_time(next_tick(simulation->state, simulation->config));
    const EntityId added = scene.add(read_struct(shape));
    if (added == no_entity) {
      return {
          AIMSTEP_BAD_VALUE,
          "shape needs a known kind, finite numbers, and a normal, half_size or radius above 0"};
    }
    *id = added;
    return {};
  });
}

AIMSTEP_API aimstep_status aimstep_remove_shape(aimstep_simulation* simulation, uint32_t id) {
  return call(simulation, {}, [&]() -> Outcome {
    if (simulation->scene.built_in.reference.remove(id)) return {};
    return {AIMSTEP_OUT_OF_RANGE, Text("there is no shape ") << id};
  });
}

AIMSTEP_API aimstep_status aimstep_set_scene(aimstep_simulation* simulation,
                                             const aimstep_scene* scene) {
  return call(simulation, {given("scene", scene)}, [&] {
    simulation->scene.callbacks = read_struct(scene);
    return Outcome{};
  });
}

AIMSTEP_API aimstep_status aimstep_get_conformance_shape(uint32_t index, aimstep_shape* shape) {
  const aimstep_status status = examine(wanted("shape", shape)).status;
  if (status != AIMSTEP_OK) return status;
  const auto scene = conformance_scene<float>();
  if (index >= scene.shapes().size()) return AIMSTEP_OUT_OF_RANGE;
  return write_struct(shape, to_c(scene.shapes()[index])).status;
}

AIMSTEP_API aimstep_status aimstep_run_conformance(aimstep_simulation* simulation) {
  return call(simulation, {}, [&]() -> Outcome {
    const ConformanceReport report = run_conformance(simulation->scene);
    if (report.passed()) return {};
    const ConformanceFailure& first = report.failures[0];
    return {AIMSTEP_BAD_VALUE, Text() << report.failures.size() << " failed; " << first.name << ": "
                                      << first.reason.view()};
  });
}

AIMSTEP_API aimstep_status aimstep_add_interactable(aimstep_simulation* simulation,
                                                    const aimstep_interactable* interactable) {
  return call(simulation, {given("interactable", interactable)}, [&] {
    return add_interactable(simulation->state.shared, read_struct(interactable));
  });
}

AIMSTEP_API aimstep_status aimstep_remove_interactable(aimstep_simulation* simulation,
                                                       uint32_t id) {
  return call(simulation, {}, [&] { return remove_interactable(simulation->state.shared, id); });
}

AIMSTEP_API aimstep_status aimstep_set_skeleton(aimstep_simulation* simulation,
                                                const aimstep_skeleton* skeleton) {
  return call(simulation, {given("skeleton", skeleton)}, [&] {
    Outcome outcome = simulation->pose.set(read_struct(skeleton));
    if (!outcome.failed()) simulation->solved = simulation->pose.skeleton.rest;
    return outcome;
  });
}
}
}  // namespace aimstep::detail::c_api
// NOLINTEND(misc-definitions-in-headers)

#endif
