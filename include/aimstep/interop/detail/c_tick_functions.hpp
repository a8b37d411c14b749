// The C functions that step a simulation, read what it did, and save it.
#pragma once

#ifdef AIMSTEP_IMPLEMENTATION

#include <new>

#include "aimstep/core/hash.hpp"
#include "aimstep/core/origin.hpp"
#include "aimstep/interop/detail/c_fields.hpp"
#include "aimstep/interop/detail/c_input.hpp"
#include "aimstep/interop/detail/c_simulation.hpp"
#include "aimstep/replay/snapshot.hpp"

// NOLINTBEGIN(misc-definitions-in-headers): only one source file sees them
namespace aimstep::detail::c_api {

inline aimstep_output run_tick(aimstep_simulation& s, const CharacterInput<>& input, Tick tick) {
  s.scene.faults = {};
  s.scene.built_in.reference.set_time(tick);
  s.recording.recorder().step(s.state, s.config, input, s.scene, s.pose, s.solved.begin(),
                              s.output);
  return describe_last_tick(s);
}

extern "C" {

AIMSTEP_API aimstep_status aimstep_step(aimstep_simulation* simulation, const aimstep_input* input,
                                        aimstep_output* output) {
  return call(simulation, {given("input", input), wanted("output", output)}, [&] {
    const aimstep_input c = read_struct(input);
    const Tick tick = next_tick(simulation->state, simulation->config);
    Outcome outcome = examine_input(c, simulation->config.character, tick);
    if (!outcome.failed()) outcome = simulation->recording.examine_room();
    if (outcome.failed()) return outcome;
    return write_struct(output, run_tick(*simulation, from_c(c), tick));
  });
}

AIMSTEP_API aimstep_status aimstep_get_output(aimstep_simulation* simulation, const char* path,
                                              double* value) {
  return call(simulation, {{"path", path}, {"value", value}},
              [&] { return read_field(simulation->output.character, path, *value); });
}

AIMSTEP_API aimstep_status aimstep_get_ammunition(aimstep_simulation* simulation, uint32_t slot,
                                                  aimstep_ammunition* ammunition) {
  return call(simulation, {wanted("ammunition", ammunition)}, [&] {
    return write_ammunition(ammunition, simulation->state.character.firing,
                            simulation->config.character, slot);
  });
}

AIMSTEP_API aimstep_status aimstep_split_frame(aimstep_simulation* simulation, double seconds,
                                               const aimstep_input* input, aimstep_frame* frame) {
  return call(simulation, {given("input", input), wanted("frame", frame)}, [&]() -> Outcome {
    const aimstep_input c = read_struct(input);
    Outcome outcome = examine_input(c, simulation->config.character, {});
    if (outcome.status != AIMSTEP_OK) return outcome;
    Real<double> elapsed = seconds;
    if (!admit(elapsed) || elapsed < 0)
      return {AIMSTEP_BAD_VALUE, "seconds must be from 0 to 2^30"};
    simulation->tick_inputs.clear();
    const DriverOutput out =
        simulation->driver.advance(elapsed, from_c(c), [&](const CharacterInput<>& tick) {
          (void)simulation->tick_inputs.push_back(tick_input_of(c, tick));
        });
    return write_struct(frame, {0, to_c(out.ticks), out.dropped_ticks, out.ratio.raw()});
  });
}

AIMSTEP_API aimstep_status aimstep_get_tick_input(aimstep_simulation* simulation, uint32_t index,
                                                  aimstep_input* input) {
  return call(simulation, {wanted("input", input)}, [&] {
    const auto& inputs = simulation->tick_inputs;
    if (index >= inputs.size()) return past_the_end("tick", index, inputs.size());
    return write_struct(input, inputs[index]);
  });
}

AIMSTEP_API aimstep_status aimstep_get_event(aimstep_simulation* simulation, uint32_t index,
                                             aimstep_event* event) {
  return call(simulation, {wanted("event", event)}, [&] {
    const auto& own = simulation->output.character.events;
    const auto& shared = simulation->output.shared.events;
    const std::size_t count = own.size() + shared.size();
    if (index >= count) return past_the_end("event", index, count);
    return write_struct(event, to_c(index < own.size() ? own[index] : shared[index - own.size()]));
  });
}

AIMSTEP_API const char* aimstep_event_name(uint32_t kind) {
  return name_of(to_byte<EventKind>(kind));
}

AIMSTEP_API const char* aimstep_detail_name(uint32_t kind, uint32_t detail) {
  return detail_name(Event<>{0, to_byte<EventKind>(kind), to_byte(detail)});
}

AIMSTEP_API aimstep_status aimstep_get_pellet(aimstep_simulation* simulation, uint32_t index,
                                              aimstep_pellet* pellet) {
  return call(simulation, {wanted("pellet", pellet)},
              [&] { return write_pellet(pellet, simulation->output.character.firing, index); });
}

AIMSTEP_API aimstep_status aimstep_get_projectile(aimstep_simulation* simulation, uint32_t index,
                                                  aimstep_projectile* projectile) {
  return call(simulation, {wanted("projectile", projectile)},
              [&] { return write_projectile(projectile, simulation->state.shared, index); });
}

AIMSTEP_API aimstep_status aimstep_get_pose(aimstep_simulation* simulation, aimstep_transform* pose,
                                            uint32_t capacity) {
  return call(simulation, {{"pose", pose}},
              [&] { return simulation->pose.write(pose, capacity, simulation->solved.begin()); });
}

AIMSTEP_API aimstep_status aimstep_get_hash(aimstep_simulation* simulation, uint64_t* hash) {
  return call(simulation, {{"hash", hash}}, [&] {
    *hash = state_hash(simulation->state);
    return Outcome{};
  });
}

AIMSTEP_API aimstep_status aimstep_get_hash_as_of(aimstep_simulation* simulation, uint32_t version,
                                                  uint64_t* hash) {
  return call(simulation, {{"hash", hash}}, [&]() -> Outcome {
    if (version < 1 || version > simulation_version) {
      return {AIMSTEP_BAD_VALUE, Text("version must be from 1 to ") << simulation_version};
    }
    *hash = state_hash_as_of(static_cast<int>(version), simulation->state);
    return {};
  });
}

AIMSTEP_API aimstep_status aimstep_get_snapshot_size(aimstep_simulation* simulation,
                                                     uint32_t* size) {
  return call(simulation, {{"size", size}}, [&] {
    *size = to_c(save_snapshot(simulation->state).size());
    return Outcome{};
  });
}

AIMSTEP_API aimstep_status aimstep_save(aimstep_simulation* simulation, void* bytes,
                                        uint32_t capacity, uint32_t* written) {
  return call(simulation, {{"bytes", bytes}, {"written", written}}, [&] {
    return write_bytes(bytes, capacity, *written, save_snapshot(simulation->state));
  });
}

AIMSTEP_API aimstep_status aimstep_load(aimstep_simulation* simulation, const void* bytes,
                                        uint32_t size) {
  return call(simulation, {{"bytes", bytes}}, [&]() -> Outcome {
    const auto error = load_snapshot(simulation->state, static_cast<const uint8_t*>(bytes), size);
    if (error) return {AIMSTEP_BAD_SNAPSHOT, error->reason};
    ::new (&simulation->output) SimulationOutput<>;
    return {};
  });
}

AIMSTEP_API aimstep_status aimstep_shift_origin(aimstep_simulation* simulation,
                                                const aimstep_vec3* new_origin) {
  return call(simulation, {{"new_origin", new_origin}}, [&]() -> Outcome {
    Vec3<> origin = from_c(*new_origin);
    if (!admit(origin)) return unusable("new_origin");
    shift_origin(simulation->state, origin);
    shift_origin(simulation->scene.built_in.reference, origin);
    simulation->scene.built_in.level.shift(origin);
    return {};
  });
}
}
}  // namespace aimstep::detail::c_api
// NOLINTEND(misc-definitions-in-headers)

#endif
