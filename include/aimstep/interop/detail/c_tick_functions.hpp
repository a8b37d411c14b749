// The C functions that step a simulation, read what it did, and save it.
#pragma once

#ifdef AIMSTEP_IMPLEMENTATION

#include <cstring>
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
  s.scene.built_in.set_time(tick);
  const auto source = [&](const CharacterOutput<>& out, Tick now) {
    return s.pose.source(out, now);
  };
  // Built in place, since it is large.
  ::new (&s.output) SimulationOutput<>(aimstep::step(
      s.state, s.config, input, s.scene, Posing{&s.pose.skeleton, source, s.pose.solved.begin()}));

  aimstep_output c = describe(s.output.character, tick.index);
  c.faults = to_c(s.output.faults() |= s.scene.faults);
  c.reloading = to_c(s.state.character.firing.fire.reloading);
  c.event_count = to_c(s.output.character.events.size() + s.output.shared.events.size());
  c.projectile_count = to_c(count_in_flight(s.state.shared));
  return c;
}

extern "C" {

AIMSTEP_API aimstep_status aimstep_step(aimstep_simulation* simulation, const aimstep_input* input,
                                        aimstep_output* output) {
  return call(simulation, {given("input", input), wanted("output", output)}, [&] {
    const aimstep_input c = read_struct(input);
    const Tick tick = next_tick(simulation->state, simulation->config);
    Outcome outcome = examine_input(c, simulation->config.character, tick);
    if (outcome.status != AIMSTEP_OK) return outcome;
    return write_struct(output, run_tick(*simulation, from_c(c), tick));
  });
}

AIMSTEP_API aimstep_status aimstep_get_output(aimstep_simulation* simulation, const char* path,
                                              double* value) {
  return call(simulation, {{"path", path}, {"value", value}},
              [&] { return read_field(simulation->output.character, path, *value); });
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
  return call(simulation, {wanted("pellet", pellet)}, [&] {
    const auto& pellets = simulation->output.character.firing.pellets;
    if (index >= pellets.size()) return past_the_end("pellet", index, pellets.size());
    return write_struct(pellet, to_c(pellets[index]));
  });
}

AIMSTEP_API aimstep_status aimstep_get_projectile(aimstep_simulation* simulation, uint32_t index,
                                                  aimstep_projectile* projectile) {
  return call(simulation, {wanted("projectile", projectile)}, [&] {
    const std::size_t count = count_in_flight(simulation->state.shared);
    if (index >= count) return past_the_end("projectile", index, count);
    return write_struct(projectile, in_flight(simulation->state.shared, index));
  });
}

AIMSTEP_API aimstep_status aimstep_get_pose(aimstep_simulation* simulation, aimstep_transform* pose,
                                            uint32_t capacity) {
  return call(simulation, {{"pose", pose}}, [&]() -> Outcome {
    const HostPose::Joints& solved = simulation->pose.solved;
    if (solved.empty()) return {AIMSTEP_OUT_OF_RANGE, "there is no skeleton"};
    if (capacity < solved.size()) {
      return {AIMSTEP_TOO_SHORT, Text("capacity must be at least ") << solved.size()};
    }
    for (std::size_t i = 0; i < solved.size(); ++i) pose[i] = to_c(solved[i]);
    return {};
  });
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
  return call(simulation, {{"bytes", bytes}, {"written", written}}, [&]() -> Outcome {
    const Bytes snapshot = save_snapshot(simulation->state);
    if (capacity < snapshot.size()) {
      return {AIMSTEP_TOO_SHORT, Text("capacity must be at least ") << snapshot.size()};
    }
    std::memcpy(bytes, snapshot.data(), snapshot.size());
    *written = to_c(snapshot.size());
    return {};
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
    if (!admit(origin)) return {AIMSTEP_BAD_VALUE, "new_origin must be finite and within 2^30"};
    shift_origin(simulation->state, origin);
    shift_origin(simulation->scene.built_in, origin);
    return {};
  });
}
}
}  // namespace aimstep::detail::c_api
// NOLINTEND(misc-definitions-in-headers)

#endif
