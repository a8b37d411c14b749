#include "cli/scenario/stage.hpp"

namespace aimstep::tool {

template <class T>
SimulationOutput<T> Stage<T>::step(const CharacterInput<T>& input) {
  const Skeleton<T>& skeleton = scenario.skeleton;
  const auto source = [&](const CharacterOutput<T>& out, Tick tick) {
    return scenario.animated ? animator.posing(skeleton).source(out, tick) : skeleton.rest.begin();
  };
  scene.set_time(next_tick(state, scenario.config));
  return recorder.step(state, scenario.config, input, scene,
                       Posing{&skeleton, source, pose.data()});
}

template struct Stage<float>;
template struct Stage<double>;

}  // namespace aimstep::tool
