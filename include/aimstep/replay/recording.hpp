// Records a simulation's inputs, scene answers and source poses, so that it can be replayed with no
// scene and no animation. See replay.hpp, and stream.hpp for long recordings.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>

#include "aimstep/replay/detail/entries.hpp"

namespace aimstep {
namespace detail {

template <class T>
class EntryWriter {
 public:
  Bytes bytes;
  RecordedValues<T> last;
  bool paused = false;

  void put(Entry entry) {
    if (!paused) bytes.push_back(static_cast<std::uint8_t>(entry));
  }

  /// What is written next depends on nothing that was written before.
  void forget() {
    seen_ = {};
    last.pose.clear();
  }

  bool has_seen(Entry entry) const { return seen_[static_cast<std::size_t>(entry)]; }

  /// The first of each kind is whole, so that a recording never depends on a default.
  template <class V>
  V put_change(Entry entry, const V& value, V& previous) {
    if (paused) return value;
    bool& seen = seen_[static_cast<std::size_t>(entry)];
    put(entry);
    encode(bytes, value, seen ? &previous : nullptr);
    seen = true;
    return previous = value;
  }

  template <class Source>
  const Transform<T>* put_pose(const Source* source, std::size_t count) {
    if (source == nullptr) {
      put(Entry::no_pose);
      return nullptr;
    }
    const std::uint64_t before = paused ? 0 : state_hash(last.pose);
    last.pose.resize(count);
    for (std::size_t i = 0; i < count; ++i) last.pose[i] = source[i];
    if (paused) return last.pose.begin();
    const bool same = state_hash(last.pose) == before;
    put(same ? Entry::same_pose : Entry::pose);
    auto put_leaf = [&](Real<T> leaf) { put_word(bytes, word_of(leaf), sizeof(T)); };
    for (std::size_t i = 0; i < count && !same; ++i) for_each_leaf(last.pose[i], put_leaf);
    return last.pose.begin();
  }

 private:
  std::array<bool, 128> seen_{};
};

template <class T, class Scene>
struct RecordingScene {
  Scene& scene;
  EntryWriter<T>& writer;

  SceneHit<T> sweep(const Sweep<T>& query) {
    const SceneHit<T> answer = scene.sweep(query);
    if (answer.hit) return writer.put_change(Entry::hit, answer, writer.last.hit);
    writer.put(Entry::miss);
    return {};
  }

  template <class Visitor>
  void overlap(const Overlap<T>& query, Visitor&& visit) {
    scene.overlap(query, [&](const Collider<T>& collider) {
      visit(writer.put_change(Entry::collider, collider, writer.last.collider));
    });
    writer.put(Entry::end_of_overlap);
  }

  Location<T> locate(EntityId id) {
    return writer.put_change(Entry::location, scene.locate(id), writer.last.location);
  }

  template <class Own = Scene, std::enable_if_t<minds_asker<Own>, int> = 0>
  void ask_for(EntityId asker) {
    scene.ask_for(asker);
  }

  template <class Own = Scene, std::enable_if_t<has_own_mover<Own, T>, int> = 0>
  MoveResult<T> move(const MoveRequest<T>& request) {
    return writer.put_change(Entry::move, scene.move(request), writer.last.move);
  }
};

/// What every recorder does with whole ticks.
template <class T>
class TickLog {
 public:
  /// While paused it only steps. A replay jumps over the ticks of a pause.
  void set_paused(bool paused) {
    if (paused != writer_.paused) writer_.forget();
    writer_.paused = paused;
  }

  std::int64_t ticks() const { return ticks_; }

  /// The bytes that it holds. In memory, `replay` refuses more than `largest_file_size`.
  std::size_t size() const { return whole_bytes_; }

  /// The file, up to now. Recording may go on. Empty if a writer has taken the ticks.
  Bytes save() const {
    if (sink_ != nullptr) return {};
    return seal(recording_file, writer_.bytes.data(), whole_bytes_);
  }

 protected:
  TickLog(ByteSink* sink, bool of_match) : sink_(sink) {
    writer_.bytes = {content_byte<T>(of_match)};
    keep_written();
  }

  EntryWriter<T>& writer() { return writer_; }

  /// The input comes next.
  template <class State, class Config>
  void begin_tick(const State& state, const Config& config, const Skeleton<T>* skeleton) {
    if (std::exchange(in_tick_, true)) {
      writer_.bytes.resize(whole_bytes_);
      writer_.forget();
      config_hash_ = skeleton_hash_ = state_hash_ = std::nullopt;
    }
    put_if_changed(Entry::config, config, config_hash_);
    put_if_changed(Entry::skeleton, skeleton ? *skeleton : no_skeleton_, skeleton_hash_);
    put_if_changed(Entry::state, state, state_hash_);
  }

  template <class State>
  void end_tick(const State& state) {
    state_hash_ = state_hash(state);
    writer_.put(Entry::hash);
    put_word(writer_.bytes, *state_hash_, 8);
    keep_written();
    in_tick_ = false;
    ++ticks_;
  }

 private:
  void keep_written() {
    if (sink_ != nullptr) {
      sink_->write(writer_.bytes);
      writer_.bytes.clear();
    }
    whole_bytes_ = writer_.bytes.size();
  }

  template <class V>
  void put_if_changed(Entry entry, const V& value, std::optional<std::uint64_t>& known) {
    const std::uint64_t hash = state_hash(value);
    if (known == hash) return;
    known = hash;
    writer_.put(entry);
    encode(writer_.bytes, value);
  }

  EntryWriter<T> writer_;
  Skeleton<T> no_skeleton_;
  std::optional<std::uint64_t> config_hash_;
  std::optional<std::uint64_t> skeleton_hash_;
  std::optional<std::uint64_t> state_hash_;
  std::int64_t ticks_ = 0;
  ByteSink* sink_;
  std::size_t whole_bytes_ = 0;  ///< up to the end of the last whole tick
  bool in_tick_ = false;         ///< between steps: the last one threw
};

}  // namespace detail

/// Call its `step` in place of the simulation's. It notices when the game has changed the
/// configuration, the skeleton or the state between ticks, as tuning, a rewind or an origin shift
/// do, and records that too. A tick that an exception cuts short is left out.
/// `Game` is float, double, an Extension, or a MatchState (match_recording.hpp).
template <class Game = float>
class Recorder : public detail::TickLog<typename detail::PartsOf<Game>::Scalar> {
  using T = typename detail::PartsOf<Game>::Scalar;
  using Config = typename detail::PartsOf<Game>::Config;
  using State = typename detail::PartsOf<Game>::State;
  using Input = typename detail::PartsOf<Game>::Input;

 public:
  /// It grows on the heap, until `save` gives the file.
  Recorder() : detail::TickLog<T>(nullptr, false) {}

  /// It hands each tick to a `RecordingWriter` (stream.hpp), and keeps none.
  explicit Recorder(detail::ByteSink& sink) : detail::TickLog<T>(&sink, false) {}

  template <class Scene>
  SimulationOutput<T> step(State& state, const Config& config, const Input& input, Scene& scene,
                           NoPose /*none*/ = {}) {
    return step(state, config, input, scene, Posing<T, const Transform<T>*, Transform<T>>{});
  }

  template <class Scene, class Source, class Result>
  SimulationOutput<T> step(State& state, const Config& config, Input input, Scene& scene,
                           Posing<T, Source, Result> posing) {
    const bool counts =
        admit_tick(config.character, input, next_tick(state, config)) && detail::admit_own(input);
    if (!counts) return {rejected<CharacterOutput<T>>()};

    detail::EntryWriter<T>& entries = this->writer();
    if (!entries.paused) this->begin_tick(state, config, posing.skeleton);
    entries.put_change(detail::Entry::input, input, last_input_);
    detail::RecordingScene<T, Scene> recorded{scene, entries};
    const auto source = [&](const CharacterOutput<T>& out, Tick tick) {
      return entries.put_pose(detail::source_pose(posing, out, tick), posing.skeleton->size());
    };
    return run_tick(state, config, input, recorded, Posing{posing.skeleton, source, posing.result});
  }

  /// It would skip that extension: use a `Recorder<Other>`.
  template <class Other, class... Rest, std::enable_if_t<!std::is_same_v<Other, Game>, int> = 0>
  void step(ExtendedState<Other>& state, Rest&&... rest) = delete;

 private:
  /// It has one `return`, so that the large output is built in the caller's place.
  template <class Scene, class Pose>
  SimulationOutput<T> run_tick(State& state, const Config& config, Input& input, Scene& scene,
                               Pose posing) {
    auto stages = detail::stages_of(state, config, input);
    SimulationOutput<T> out = detail::step_admitted(state, config, input, scene, posing, stages);
    if (!this->writer().paused) this->end_tick(state);
    return out;
  }

  Input last_input_;
};

}  // namespace aimstep
