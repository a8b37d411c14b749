// The predicted events that a client has delivered, so that a replay repeats none of them, even
// where it moves one to a neighbouring tick.
#pragma once

#include <cstdint>

#include "aimstep/character/events.hpp"
#include "aimstep/match/roster.hpp"

namespace aimstep::detail {

class EventLedger {
 public:
  /// Before a replay from `tick`: these may now happen again.
  void reopen(std::int64_t tick, std::int32_t rate) {
    for (Entry& entry : entries_) entry.open |= entry.tick >= tick - window(rate);
  }

  /// False if it is one that was delivered already.
  template <class T>
  bool is_new(const Event<T>& event, std::int32_t rate) {
    const std::uint64_t key =
        state_hash(event.kind, event.detail, event.number, event.shot.sequence,
                   event.root != no_entity ? event.root : event.entity);
    const auto gap = [&](const Entry& entry) {
      return entry.tick > event.tick ? entry.tick - event.tick : event.tick - entry.tick;
    };
    Entry* same = nullptr;
    for (Entry& entry : entries_) {
      if (!entry.open || entry.key != key || gap(entry) > window(rate)) continue;
      if (same == nullptr || gap(entry) < gap(*same)) same = &entry;
    }
    if (same != nullptr) {
      *same = {event.tick, key};
      return false;
    }
    if (event.tick <= unsure_through_) return false;
    if (!entries_.push_back({event.tick, key})) newest_unlisted_ = event.tick;
    return true;
  }

  /// After each tick. One whose events had no room is not delivered again by a replay.
  void close_tick() { unsure_through_ = newest_unlisted_; }

  /// No replay will start before `tick`.
  void forget_before(std::int64_t tick, std::int32_t rate) {
    erase_where(entries_, [&](const Entry& entry) { return entry.tick < tick - window(rate); });
  }

 private:
  struct Entry {
    std::int64_t tick = 0;
    std::uint64_t key = 0;
    bool open = false;
  };

  /// Like events that are within a quarter of a second are taken for one.
  static std::int64_t window(std::int32_t rate) { return rate / 4 + 1; }

  BoundedArray<Entry, 512> entries_;
  std::int64_t newest_unlisted_ = -1;
  std::int64_t unsure_through_ = -1;
};

}  // namespace aimstep::detail
