#pragma once

#include <cstddef>
#include <cstdint>

#include "aimstep/core/bounded_array.hpp"

namespace aimstep {

/// Holds events until their tick is final, so each is delivered exactly once however often that
/// tick is simulated. An event is any trivially copyable type with an integer `tick`.
/// Keep the buffer outside the state that is rolled back.
template <class Event, std::size_t Capacity = 256>
class EventBuffer {
 public:
  /// False if the buffer is full. An event of a tick that is already drained is a repeat, and is
  /// left out: push all of a tick's events before draining it.
  [[nodiscard]] bool push(const Event& event) {
    return event.tick <= drained_through_ || pending_.push_back(event);
  }

  /// All of them or, if they do not fit, none.
  template <class Events>
  [[nodiscard]] bool push_all(const Events& events) {
    const std::size_t old_size = pending_.size();
    bool fits = true;
    for (const Event& event : events) fits = fits && push(event);
    if (!fits) pending_.resize(old_size);
    return fits;
  }

  /// Forgets the events of `tick` and later. Call it before simulating from that tick again.
  void rewind(std::int64_t tick) {
    remove_if([&](const Event& event) { return event.tick >= tick; });
  }

  /// Calls `deliver(event)` for the events up to and including `final_tick`, in the order pushed.
  /// Without rollback that is the tick just stepped; with it, the last whose inputs are all known.
  /// `deliver` may push, but must not rewind or drain.
  template <class Deliver>
  void drain(std::int64_t final_tick, Deliver&& deliver) {
    remove_if([&](const Event& event) {
      if (event.tick > final_tick) return false;
      deliver(event);
      return true;
    });
    if (final_tick > drained_through_) drained_through_ = final_tick;
  }

  /// Predicted events: a rollback may still take them back.
  const BoundedArray<Event, Capacity>& pending() const { return pending_; }

 private:
  template <class Predicate>
  void remove_if(Predicate&& leaves) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < pending_.size(); ++i) {
      if (!leaves(pending_.get(i))) pending_[kept++] = pending_[i];
    }
    pending_.resize(kept);
  }

  BoundedArray<Event, Capacity> pending_;
  std::int64_t drained_through_ = -1;
};

}  // namespace aimstep
