// `Recorder<MatchState<>>` and `replay<MatchState<>>`. A recording replays at any capacities that
// hold it, unless the match ran out of its own.
#pragma once

#include <algorithm>
#include <cstddef>
#include <type_traits>

#include "aimstep/match/match.hpp"
#include "aimstep/replay/recording.hpp"
#include "aimstep/replay/replay.hpp"

namespace aimstep {

/// As the recorder of one character. A join, a leave or any other change between ticks is recorded
/// as a whole state.
template <class T, class Size>
class Recorder<MatchState<T, Size>> : public detail::TickLog<T> {
 public:
  Recorder() : detail::TickLog<T>(nullptr, true) {}
  explicit Recorder(detail::ByteSink& sink) : detail::TickLog<T>(&sink, true) {}

  template <class Scene>
  void step(MatchState<T, Size>& state, const MatchConfig<T, Size>& config,
            const MatchInput<T, Size>& input, Scene&& scene, MatchOutput<T, Size>& out,
            NoPose /*none*/ = {}) {
    const auto none = [](std::size_t, const CharacterOutput<T>&, Tick) -> const Transform<T>* {
      return nullptr;
    };
    step(state, config, input, scene, out,
         Posing<T, decltype(none), Transform<T>>{nullptr, none, nullptr});
  }

  template <class Scene, class Source>
  void step(MatchState<T, Size>& state, const MatchConfig<T, Size>& config,
            const MatchInput<T, Size>& input, Scene&& scene, MatchOutput<T, Size>& out,
            const Posing<T, Source, Transform<T>>& posing) {
    if (!detail::admit_match(state, config, out)) return;
    detail::EntryWriter<T>& entries = this->writer();
    if (!entries.paused) {
      this->begin_tick(state, config, posing.skeleton);
      put_input(input, state.players.size());
    }
    detail::RecordingScene<T, std::remove_reference_t<Scene>> recorded{scene, entries};
    const auto source = [&](std::size_t slot, const CharacterOutput<T>& so_far, Tick tick) {
      return entries.put_pose(posing.source(slot, so_far, tick), posing.skeleton->size());
    };
    aimstep::step(state, config, input, recorded, out,
                  Posing{posing.skeleton, source, posing.result});
    if (!entries.paused) this->end_tick(state);
  }

 private:
  void put_input(const MatchInput<T, Size>& input, std::size_t players) {
    detail::EntryWriter<T>& entries = this->writer();
    if (!entries.has_seen(detail::Entry::input)) written_ = 0;
    entries.put_change(detail::Entry::input, input.orders, last_.orders);
    for (std::size_t slot = 0; slot < players; ++slot) {
      entries.put(detail::Entry::player);
      detail::encode(entries.bytes, input.players[slot],
                     slot < written_ ? &last_.players[slot] : nullptr);
      last_.players[slot] = input.players[slot];
    }
    written_ = std::max<std::size_t>(written_, players);
  }

  MatchInput<T, Size> last_;
  std::size_t written_ = 0;  ///< the slots whose last input the file holds
};

namespace detail {

template <class T, class Size>
class RecordedGame<MatchState<T, Size>> {
 public:
  using Scalar = T;
  static constexpr bool is_match = true;

  MatchConfig<T, Size> config;
  MatchState<T, Size> state;

  void read_input(RecordedWorld<T>& world) {
    world.read_change(input_.orders);
    for (std::size_t slot = 0; slot < state.players.size(); ++slot) {
      if (!world.next_is(Entry::player)) world.reader.fail("a player has no input");
      world.read_change(input_.players[slot]);
    }
  }

  const MatchOutput<T, Size>& play(RecordedWorld<T>& world, const Skeleton<T>& skeleton) {
    const auto source = [&](std::size_t, const CharacterOutput<T>&, Tick) {
      return world.pose(skeleton.size());
    };
    step(state, config, input_, world, out_,
         Posing<T, decltype(source), Transform<T>>{&skeleton, source, nullptr});
    return out_;
  }

 private:
  MatchInput<T, Size> input_;
  MatchOutput<T, Size> out_;
};

}  // namespace detail
}  // namespace aimstep
