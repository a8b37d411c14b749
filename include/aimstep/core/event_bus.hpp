#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>

namespace aimstep {

/// Hands each event to the subscribers, oldest first. The subscriptions are the list, so there is
/// no allocation and no limit, and either they or the bus may be destroyed first. For one thread.
template <class Event>
class EventBus {
 public:
  /// Listens until it is destroyed, overwritten or unsubscribed.
  class Subscription {
   public:
    Subscription() = default;
    Subscription(const Subscription&) = delete;
    Subscription& operator=(const Subscription&) = delete;
    Subscription(Subscription&& other) noexcept { take_place_of(other); }
    Subscription& operator=(Subscription&& other) noexcept {
      if (this != &other) {
        unsubscribe();
        take_place_of(other);
      }
      return *this;
    }
    ~Subscription() { unsubscribe(); }

    bool active() const { return bus_ != nullptr; }

    void unsubscribe() {
      if (active()) bus_->relink(this, next_);
      bus_ = nullptr;
    }

   private:
    friend EventBus;

    struct Listener {
      alignas(std::max_align_t) std::array<std::byte, 4 * sizeof(std::uint64_t)> handler{};
      void (*call)(const void* handler, const Event& event) = nullptr;
      std::uint64_t serial = 0;
    };

    template <class Handler>
    Subscription(EventBus& bus, const Handler& handler) : bus_(&bus) {
      static_assert(std::is_trivially_copyable_v<Handler> &&
                        sizeof(Handler) <= sizeof(listener_.handler) &&
                        alignof(Handler) <= alignof(std::max_align_t),
                    "a handler may capture up to four references or plain values");
      ::new (static_cast<void*>(listener_.handler.data())) Handler(handler);
      listener_.call = [](const void* stored, const Event& event) {
        // A copy, since the handler may destroy its own subscription.
        const Handler copy = *std::launder(static_cast<const Handler*>(stored));
        copy(event);
      };
      listener_.serial = ++bus.changes_;
      bus.relink(nullptr, this);
    }

    void take_place_of(Subscription& other) {
      listener_ = other.listener_;
      bus_ = other.bus_;
      next_ = other.next_;
      if (active()) bus_->relink(&other, this);
      other.bus_ = nullptr;
    }

    Listener listener_;
    EventBus* bus_ = nullptr;
    Subscription* next_ = nullptr;
  };

  EventBus() = default;
  EventBus(const EventBus&) = delete;
  EventBus& operator=(const EventBus&) = delete;
  EventBus(EventBus&&) = delete;
  EventBus& operator=(EventBus&&) = delete;
  ~EventBus() {
    for (Subscription* each = first_; each != nullptr; each = each->next_) each->bus_ = nullptr;
  }

  /// The handler is called as `handler(event)`. It may subscribe, unsubscribe and publish, but must
  /// not destroy the bus. One added during an event first hears the next.
  template <class Handler>
  [[nodiscard]] Subscription subscribe(Handler handler) {
    return Subscription(*this, handler);
  }

  void publish(const Event& event) {
    const std::uint64_t newest = changes_;
    const Subscription* each = first_;
    while (each != nullptr && each->listener_.serial <= newest) {
      const std::uint64_t serial = each->listener_.serial;
      const std::uint64_t changes = changes_;
      each->listener_.call(each->listener_.handler.data(), event);
      each = changes == changes_ ? each->next_ : first_after(serial);
    }
  }

  bool empty() const { return first_ == nullptr; }

 private:
  /// Points the link that leads to `old_target`, or the last link if that is null, elsewhere.
  void relink(const Subscription* old_target, Subscription* new_target) {
    Subscription** link = &first_;
    while (*link != old_target) link = &(*link)->next_;
    *link = new_target;
    ++changes_;
  }

  const Subscription* first_after(std::uint64_t serial) const {
    const Subscription* each = first_;
    while (each != nullptr && each->listener_.serial <= serial) each = each->next_;
    return each;
  }

  Subscription* first_ = nullptr;
  std::uint64_t changes_ = 0;
};

}  // namespace aimstep
