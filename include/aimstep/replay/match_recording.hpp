// `Recorder<MatchState<>>` and `replay<MatchState<>>`. A recording replays at any capacities that
// hold it, unless the match ran out of its own.
#pragma once

#include <algorithm>
#include <cstddef>
#include <type_traits>

#include "aimstep/match/extension.hpp"
#include "aimstep/replay/recording.hpp"
#include "aimstep/replay/replay.hpp"

namespace aimstep {
namespace detail {

template <class Game, class Size>
class MatchRecorder : public TickLog<typename MatchParts<Game, Size>::Scalar> {
  using Parts = MatchParts<Game, Size>;
  using T = typename Parts::Scalar;
  using Config = typename Parts::Config;
  using State = typename Parts::State;
  using Input = typename Parts::Input;

 public:
  MatchRecorder() : TickLog<T>(nullptr, true) {}
  explicit MatchRecorder(ByteSink& sink) : TickLog<T>(&sink, true) {}

  template <class Scene>
  void step(State& state, const Config& config, const Input& input, Scene&& scene,
            MatchOutput<T, Size>& out, NoPose /*none*/ = {}) {
    const auto none = [](std::size_t, const CharacterOutput<T>&, Tick) -> const Transform<T>* {
      return nullptr;
    };
    step(state, config, input, scene, out,
         Posing<T, decltype(none), Transform<T>>{nullptr, none, nullptr});
  }

  template <class Scene, class Source>
  void step(State& state, const Config& config, const Input& input, Scene&& scene,
            MatchOutput<T, Size>& out, const Posing<T, Source, Transform<T>>& posing) {
    if (!admit_match(state, config, out)) return;
    state.scene_has_bodies = has_bodies<Scene>.value_or(state.scene_has_bodies);
    EntryWriter<T>& entries = this->writer();
    if (!entries.paused) {
      this->begin_tick(state, config, posing.skeleton);
      put_input(input, state.players.size());
    }
    RecordingScene<T, std::remove_reference_t<Scene>> recorded{scene, entries};
    const auto source = [&](std::size_t slot, const CharacterOutput<T>& so_far, Tick tick) {
      return entries.put_pose(posing.source(slot, so_far, tick), posing.skeleton->size());
    };
    aimstep::step(state, config, input, recorded, out,
                  Posing{posing.skeleton, source, posing.result});
    if (!entries.paused) this->end_tick(state);
  }

 private:
  void put_input(const Input& input, std::size_t players) {
    EntryWriter<T>& entries = this->writer();
    if (!entries.has_seen(Entry::input)) written_ = 0;
    entries.put_change(Entry::input, input.orders, last_.orders);
    for (std::size_t slot = 0; slot < players; ++slot) {
      const auto put = [&](const auto& now, auto& last) {
        encode(entries.bytes, now[slot], slot < written_ ? &last[slot] : nullptr);
        last[slot] = now[slot];
      };
      entries.put(Entry::player);
      put(input.players, last_.players);
      if constexpr (Parts::extended) put(input.own, last_.own);
    }
    written_ = std::max<std::size_t>(written_, players);
  }

  Input last_;
  std::size_t written_ = 0;  ///< the slots whose last input the file holds
};

template <class Game, class Size>
class RecordedMatch {
  using Parts = MatchParts<Game, Size>;

 public:
  using Scalar = typename Parts::Scalar;
  static constexpr bool is_match = true;

  typename Parts::Config config;
  typename Parts::State state;

  void read_input(RecordedWorld<Scalar>& world) {
    world.read_change(input_.orders);
    for (std::size_t slot = 0; slot < state.players.size(); ++slot) {
      if (!world.next_is(Entry::player)) world.reader.fail("a player has no input");
      world.read_change(input_.players[slot]);
      if constexpr (Parts::extended) world.read_change(input_.own[slot]);
    }
  }

  const MatchOutput<Scalar, Size>& play(RecordedWorld<Scalar>& world,
                                        const Skeleton<Scalar>& skeleton) {
    const auto source = [&](std::size_t, const CharacterOutput<Scalar>&, Tick) {
      return world.pose(skeleton.size());
    };
    step(state, config, input_, world, out_,
         Posing<Scalar, decltype(source), Transform<Scalar>>{&skeleton, source, nullptr});
    return out_;
  }

 private:
  typename Parts::Input input_;
  MatchOutput<Scalar, Size> out_;
};

template <class T, class Size>
class RecordedGame<MatchState<T, Size>> : public RecordedMatch<T, Size> {};

template <class Game, class Size>
class RecordedGame<ExtendedMatchState<Game, Size>> : public RecordedMatch<Game, Size> {};

}  // namespace detail

/// As the recorder of one character, with the match's `step`. A join, a leave or any other change
/// between ticks is recorded as a whole state.
template <class T, class Size>
class Recorder<MatchState<T, Size>> : public detail::MatchRecorder<T, Size> {
 public:
  using detail::MatchRecorder<T, Size>::MatchRecorder;
};

template <class Game, class Size>
class Recorder<ExtendedMatchState<Game, Size>> : public detail::MatchRecorder<Game, Size> {
 public:
  using detail::MatchRecorder<Game, Size>::MatchRecorder;
};

}  // namespace aimstep
