// Replays a recording with no scene, and checks the state's hash after every tick.
#pragma once

#include <algorithm>
#include <array>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <optional>
#include <utility>

#include "aimstep/replay/detail/entries.hpp"

namespace aimstep {

struct ReplayResult {
  std::optional<LoadError> error;             ///< the file cannot be used
  std::optional<std::int64_t> diverged_tick;  ///< the first that did not go as it was recorded
  std::int64_t ticks = 0;                     ///< that did
  std::uint64_t hash = 0;                     ///< after the last of them, as its version took it
  std::uint32_t simulation_version = 0;       ///< the recorder's

  explicit operator bool() const { return !error && !diverged_tick; }
};

namespace detail {

/// The scene and the animation of a replay. A question that the recording did not ask at that
/// point gets an empty answer, and marks the replay as diverged.
template <class T>
class RecordedWorld {
 public:
  explicit RecordedWorld(const ByteReader& body, int version = aimstep::simulation_version)
      : reader(body), simulation_version(version) {}

  ByteReader reader;
  RecordedValues<T> last;
  bool diverged = false;
  int simulation_version;  ///< the file's: it has no answers to what later versions ask

  /// Consumes the next tag if it is this one.
  bool next_is(Entry entry) {
    if (!next_ && !reader.at_end()) next_ = static_cast<Entry>(reader.word(1));
    if (next_ != entry) return false;
    next_.reset();
    return true;
  }

  bool expect(Entry entry) {
    const bool found = next_is(entry);
    diverged |= !found;
    return found;
  }

  bool at_end() const { return !next_ && reader.at_end(); }

  SceneHit<T> sweep(const Sweep<T>& /*query*/) {
    return next_is(Entry::miss) || !expect(Entry::hit) ? SceneHit<T>{} : read_change(last.hit);
  }

  template <class Visitor>
  void overlap(const Overlap<T>& /*query*/, Visitor&& visit) {
    while (next_is(Entry::collider)) visit(read_change(last.collider));
    expect(Entry::end_of_overlap);
  }

  Location<T> locate(EntityId /*id*/) {
    return expect(Entry::location) ? read_change(last.location) : Location<T>{};
  }

  MoveResult<T> move(const MoveRequest<T>& request) {
    const SceneRef<T> any(*this);
    return next_is(Entry::move) ? read_change(last.move) : move_capsule(request, any);
  }

  const Transform<T>* pose(std::size_t count) {
    if (next_is(Entry::no_pose)) return nullptr;
    last.pose.resize(count);
    if (next_is(Entry::same_pose) || !expect(Entry::pose)) return last.pose.begin();
    auto read_leaf = [&](Real<T>& leaf) {
      leaf = from_bits<T>(static_cast<typename Strict<T>::Bits>(reader.word(sizeof(T))));
    };
    for (Transform<T>& joint : last.pose) for_each_leaf(joint, read_leaf);
    return last.pose.begin();
  }

  template <class V>
  V read_change(V& previous) {
    Decoder(reader, false).read(previous);
    return previous;
  }

 private:
  std::optional<Entry> next_;
};

/// How one tick of a kind of game is read and stepped. A match has its own.
template <class Game>
class RecordedGame {
 public:
  using Scalar = typename PartsOf<Game>::Scalar;
  static constexpr bool is_match = false;

  typename PartsOf<Game>::Config config;
  typename PartsOf<Game>::State state;

  void read_input(RecordedWorld<Scalar>& world) { world.read_change(input_); }

  SimulationOutput<Scalar> play(RecordedWorld<Scalar>& world, const Skeleton<Scalar>& skeleton) {
    const auto source = [&](const CharacterOutput<Scalar>&, Tick) {
      return world.pose(skeleton.size());
    };
    return step(state, config, input_, world, Posing{&skeleton, source, solved_.data()});
  }

 private:
  typename PartsOf<Game>::Input input_;
  std::array<Transform<Scalar>, max_skeleton_joints> solved_;
};

template <class Game>
class Replayer {
  using T = typename RecordedGame<Game>::Scalar;

 public:
  Replayer(const ByteReader& body, int version) : world_(body, version) {}

  template <class Visit>
  void run(ReplayResult& result, Visit& visit) {
    while (!world_.at_end() && !result.diverged_tick) {
      read_changes();
      if (!world_.next_is(Entry::input)) world_.reader.fail("a tick has no input");
      game_.read_input(world_);
      if (world_.reader.error()) break;

      const std::int64_t tick = game_.state.tick;
      const auto& out = game_.play(world_, skeleton_);
      const std::uint64_t hash = state_hash_as_of(world_.simulation_version, game_.state);
      if (world_.expect(Entry::hash) && world_.reader.word(8) == hash && !world_.diverged) {
        ++result.ticks;
        result.hash = hash;
        visit(std::as_const(game_.state), out);
      } else {
        result.diverged_tick = tick;
      }
    }
    result.error = world_.reader.error();
  }

 private:
  template <class V>
  bool read_whole(Entry entry, V& value) {
    if (!world_.next_is(entry)) return false;
    ::new (static_cast<void*>(&value)) V();  // a large match as a temporary would not fit a stack
    Decoder(world_.reader).read(value);
    return true;
  }

  void refuse_if_invalid(const Validation& error) {
    if (error) world_.reader.fail(Text(error->field) << " " << error->reason.view());
  }

  void read_changes() {
    if (read_whole(Entry::config, game_.config)) refuse_if_invalid(validate(game_.config));
    if (read_whole(Entry::skeleton, skeleton_)) refuse_if_invalid(validate(skeleton_));
    read_whole(Entry::state, game_.state);
  }

  RecordedWorld<T> world_;
  RecordedGame<Game> game_;
  Skeleton<T> skeleton_;
};

/// The body is past its first byte, which is `content`.
template <class Game, class Visit>
ReplayResult replay_entries(Unsealed file, std::uint64_t content, Visit& visit) {
  using Recorded = RecordedGame<Game>;
  if (((content & match_mark) != 0) != Recorded::is_match) {
    file.body.fail(Recorded::is_match ? "it is a recording of one character, not of a match"
                                      : "it is a recording of a match, not of one character");
  } else if (content != content_byte<typename Recorded::Scalar>(Recorded::is_match)) {
    file.body.fail("it was recorded in the other precision");
  }
  ReplayResult result;
  result.simulation_version = file.simulation_version;
  const auto version = static_cast<int>(std::min<std::uint32_t>(file.simulation_version, INT_MAX));
  std::make_unique<Replayer<Game>>(file.body, version)->run(result, visit);
  return result;
}

}  // namespace detail

/// Whether these bytes are a recording made in double.
inline bool is_double_recording(const std::uint8_t* data, std::size_t size) {
  return detail::names_double(detail::unseal(detail::recording_file, data, size).body.word(1));
}

inline bool is_match_recording(const std::uint8_t* data, std::size_t size) {
  return (detail::unseal(detail::recording_file, data, size).body.word(1) & detail::match_mark) !=
         0;
}

/// Calls `visit(state, output)` after each tick that agrees, and stops at the first that does not.
/// `Game` is the recorder's.
template <class Game = float, class Visit>
ReplayResult replay(const std::uint8_t* data, std::size_t size, Visit&& visit) {
  detail::Unsealed file = detail::unseal(detail::recording_file, data, size);
  const std::uint64_t content = file.body.word(1);
  return detail::replay_entries<Game>(file, content, visit);
}

template <class Game = float>
ReplayResult replay(const std::uint8_t* data, std::size_t size) {
  return replay<Game>(data, size, [](const auto& /*state*/, const auto& /*output*/) {});
}

}  // namespace aimstep
