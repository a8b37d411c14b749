// What the C interface's simulation holds.
#pragma once

#include <cstddef>

#include "aimstep/character/driver.hpp"
#include "aimstep/interop/detail/c_built_in_scene.hpp"
#include "aimstep/interop/detail/c_handle.hpp"
#include "aimstep/interop/detail/c_recorder.hpp"
#include "aimstep/interop/detail/c_scene.hpp"

struct aimstep_simulation : aimstep::detail::c_api::Guarded {
  static constexpr const char* name = "simulation";
  /// The driver catches up a quarter of a second at most.
  static constexpr std::size_t most_ticks_per_frame = aimstep::highest_tick_rate / 4;

  aimstep::SimulationConfig<> config;
  aimstep::SimulationState<> state;
  aimstep::SimulationOutput<> output;  ///< of the last tick
  aimstep::detail::c_api::HostScene<aimstep::detail::c_api::BuiltInScene> scene;
  aimstep::detail::c_api::HostPose pose;
  aimstep::BoundedArray<aimstep::Transform<>, aimstep::max_skeleton_joints> solved;
  aimstep::detail::c_api::HostRecording<aimstep::detail::c_api::SimulationRecorder> recording;
  aimstep::FrameDriver<> driver;
  aimstep::BoundedArray<aimstep_input, most_ticks_per_frame> tick_inputs;  ///< of the last frame

  void configure(const aimstep::SimulationConfig<>& valid) {
    if (valid.tick_rate != config.tick_rate) {
      driver = aimstep::FrameDriver<>({valid.tick_rate});
      scene.built_in.reference.set_time(next_tick(state, config));
      scene.built_in.reference.set_rate(valid.tick_rate);
    }
    config = valid;
  }
};

namespace aimstep::detail::c_api {

inline aimstep_output describe_last_tick(const aimstep_simulation& s) {
  aimstep_output c = describe(s.output.character, s.state.tick - 1, s.state.character);
  c.faults = to_c(s.output.faults() |= s.scene.faults);
  c.event_count += to_c(s.output.shared.events.size());
  c.projectile_count = to_c(count_in_flight(s.state.shared));
  return c;
}

}  // namespace aimstep::detail::c_api
