#include <aimstep/aimstep.hpp>
#include <aimstep/interop/eigen.hpp>
#include <aimstep/interop/fmt.hpp>

int main() {
  aimstep::SimulationConfig<> config;
  config.character = aimstep::presets::character("soldier");  // with the rifle in hand
  aimstep::SimulationState<> state;                           // all that a rollback has to copy

  aimstep::ReferenceScene<> scene;  // or your engine's physics, behind three queries
  scene.add_plane(Eigen::Vector3f::Zero(), Eigen::Vector3f::UnitZ());
  scene.add_box({0, 25, 5}, {10, 0.5, 5});

  aimstep::CharacterInput<> input;
  input.aim = input.fire = true;
  for (int tick = 0; tick < 30; ++tick) {
    step(state, config, input, scene).for_each_event([](const aimstep::Event<>& event) {
      if (event.kind == aimstep::EventKind::hit) fmt::print("hit at {:.3f}\n", event.position);
    });
  }
  fmt::print("state hash {:016x}\n", aimstep::state_hash(state));
}
