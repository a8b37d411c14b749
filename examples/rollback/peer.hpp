// One machine in a match. It does not wait for the other player's input: it guesses, and goes back
// when the guess proves wrong.
#pragma once

#include <aimstep/core/copy_state.hpp>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "aimstep/core/event_buffer.hpp"
#include "aimstep/core/hash.hpp"
#include "match.hpp"

namespace example {

class Peer {
 public:
  /// The most ticks that it runs ahead of the other player's input.
  static constexpr std::int64_t window = 8;

  std::vector<Event<>> delivered;     ///< each once, when its tick is final
  std::vector<std::uint64_t> hashes;  ///< after each final tick: what peers compare
  int rollbacks = 0;
  int ticks_stepped = 0;
  int events_predicted = 0;  ///< repeats and mistakes included

  explicit Peer(std::size_t player) : local_(player), remote_(1 - player) {}

  std::int64_t now() const { return now_; }
  bool must_wait() const { return now_ - confirmed_ >= window; }
  Faults faults() const { return match_.faults; }

  void advance(const CharacterInput<>& input) {
    record(now_).inputs[local_] = input;
    simulate(now_++);
  }

  /// The other player's inputs so far, by tick.
  void receive(const std::vector<CharacterInput<>>& remote) {
    const std::int64_t old = confirmed_;
    std::int64_t first_wrong = now_;
    for (; confirmed_ < now_ && confirmed_ < static_cast<std::int64_t>(remote.size());
         ++confirmed_) {
      guess_ = remote[static_cast<std::size_t>(confirmed_)];
      CharacterInput<>& used = record(confirmed_).inputs[remote_];
      if (first_wrong == now_ && state_hash(used) != state_hash(guess_)) first_wrong = confirmed_;
      used = guess_;
    }
    if (first_wrong < now_) roll_back(first_wrong);
    for (std::int64_t tick = old; tick < confirmed_; ++tick) hashes.push_back(record(tick).hash);
    events_.drain(confirmed_ - 1, [&](const Event<>& event) { delivered.push_back(event); });
  }

 private:
  struct Record {
    MatchState before;
    Inputs inputs;
    std::uint64_t hash = 0;  ///< after
  };

  Record& record(std::int64_t tick) { return records_[static_cast<std::size_t>(tick % window)]; }

  void roll_back(std::int64_t first_wrong) {
    copy_state(match_.state, record(first_wrong).before);
    events_.rewind(first_wrong);
    for (std::int64_t tick = first_wrong; tick < now_; ++tick) simulate(tick);
    ++rollbacks;
  }

  void simulate(std::int64_t tick) {
    Record& entry = record(tick);
    if (tick >= confirmed_) entry.inputs[remote_] = guess_;
    copy_state(entry.before, match_.state);
    match_.advance(entry.inputs, tick, [&](const Event<>& event) {
      if (!events_.push(event)) match_.faults.out_of_capacity = true;
      ++events_predicted;
    });
    entry.hash = state_hash(match_.state);
    ++ticks_stepped;
  }

  std::size_t local_;
  std::size_t remote_;
  Match match_;
  EventBuffer<Event<>> events_;
  std::vector<Record> records_{window};
  CharacterInput<> guess_;      ///< the other player goes on as last seen
  std::int64_t now_ = 0;        ///< the next tick to step
  std::int64_t confirmed_ = 0;  ///< both inputs are known for the ticks before this
};

}  // namespace example
