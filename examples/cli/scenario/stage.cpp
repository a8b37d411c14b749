#include "cli/scenario/stage.hpp"

namespace aimstep::tool {

template <class T>
SimulationOutput<T> Stage<T>::step(const CharacterInput<T>& input) {
  const auto source = [&](const CharacterOutput<T>& out, Tick tick) {
    return scripted_pose(scenario, animator, out, tick);
  };
  scene.set_time(next_tick(state, scenario.config));
  const Posing posing{&scenario.skeleton, source, pose.data()};
  return recorder ? recorder->step(state, scenario.config, input, scene, posing)
                  : aimstep::step(state, scenario.config, input, scene, posing);
}

template struct Stage<float>;
template struct Stage<double>;

}  // namespace aimstep::tool
