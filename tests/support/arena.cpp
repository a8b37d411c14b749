#include "support/arena.hpp"

#include "aimstep/replay/match_recording.hpp"

namespace aimstep::test {

template <class T>
struct Arena<T>::Large {
  MatchConfig<T> config;
  MatchState<T> state;
  MatchInput<T> input;
  MatchOutput<T> out;
  Recorder<MatchState<T>> recorder;
};

template <class T>
Arena<T>::Arena()
    : large_(std::make_unique<Large>()),
      config(large_->config),
      state(large_->state),
      input(large_->input),
      out(large_->out) {
  LevelSource floor;
  floor.colliders.push_back({LevelShape<double>::box({0, 0, -1}, {2000, 2000, 1}), {1}});
  [[maybe_unused]] const auto error = build_level(level, floor);
  large_->recorder.set_paused(true);
}

template <class T>
Arena<T>::~Arena() = default;

template <class T>
EntityId Arena<T>::add_ball(const Vec3<T>& center, Real<T> radius, const HealthConfig<T>& health,
                            std::uint8_t zone) {
  const auto kind = static_cast<std::uint8_t>(config.target_kinds.size());
  if (!config.target_kinds.push_back({health, {{{}, {}, radius, zone}}})) return no_entity;
  return add_target(state, config, {center, kind}).id;
}

template <class T>
EntityId Arena<T>::add_wall(const Vec3<T>& center, const Vec3<T>& half_size) {
  const auto id = static_cast<EntityId>(1'000'000 + state.movers.size());
  return state.movers.add(LevelShape<T>::box(center, half_size), {id}) ? id : no_entity;
}

template <class T>
void Arena<T>::step_only() {
  const auto source = [this](std::size_t slot, const CharacterOutput<T>& so_far, Tick tick) {
    return animators[slot].animate(so_far, tick);
  };
  large_->recorder.step(state, config, input, LevelScene(level, state.movers), out,
                        Posing<T, decltype(source), Transform<T>>{&skeleton, source, nullptr});
}

template <class T>
void Arena<T>::run(int ticks) {
  for (int i = 0; i < ticks; ++i) {
    step_only();
    input.orders = {};
    log.insert(log.end(), out.events.begin(), out.events.end());
    out.for_each_event([&](const Event<T>& event) { events.push_back(event); });
    faults |= out.faults;
  }
}

template <class T>
void Arena<T>::record(bool on) {
  large_->recorder.set_paused(!on);
}

template <class T>
Bytes Arena<T>::recording() const {
  return large_->recorder.save();
}

template <class T>
ReplayResult Arena<T>::replay(const Bytes& file) {
  return aimstep::replay<MatchState<T>>(file.data(), file.size());
}

template class Arena<float>;
template class Arena<double>;

}  // namespace aimstep::test
