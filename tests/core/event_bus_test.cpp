#include "aimstep/core/event_bus.hpp"

#include <memory>
#include <vector>

#include "support/catch.hpp"

namespace aimstep::test::event_bus {

using Bus = EventBus<int>;

struct Listeners {
  Bus::Subscription add(char name) {
    return bus.subscribe([this, name](int /*event*/) { log += name; });
  }

  /// Who hears an event, in order.
  std::string publish(int event = 0) {
    log.clear();
    bus.publish(event);
    return log;
  }

  Bus bus;
  std::string log;
};

TEST_CASE("subscribers hear events oldest first, until their subscription ends", "[core]") {
  Listeners all;
  auto a = all.add('a');
  auto b = all.add('b');
  {
    const auto c = all.add('c');
    CHECK(all.publish() == "abc");
  }
  CHECK(all.publish() == "ab");
  a = all.add('d');
  CHECK(all.publish() == "bd");
  b.unsubscribe();
  b.unsubscribe();
  a = {};
  CHECK(all.bus.empty());
}

TEST_CASE("subscriptions keep their place when a container moves them", "[core]") {
  Listeners all;
  std::vector<Bus::Subscription> kept;
  for (const char name : std::string("abcdefg")) kept.push_back(all.add(name));
  kept.erase(kept.begin() + 2);
  std::swap(kept.front(), kept.back());
  CHECK(all.publish() == "abdefg");
}

TEST_CASE("a subscription may outlive its bus", "[core]") {
  auto all = std::make_unique<Listeners>();
  const auto subscription = all->add('a');
  CHECK(subscription.active());
  all.reset();
  CHECK_FALSE(subscription.active());
}

TEST_CASE("a handler may end itself and others, and add more, during an event", "[core]") {
  Listeners all;
  auto own = std::make_unique<Bus::Subscription>();
  Bus::Subscription victim;
  *own = all.bus.subscribe([&](int /*event*/) {
    own.reset();
    victim = all.add('n');
    all.log += 'x';
  });
  victim = all.add('v');
  const auto last = all.add('z');
  CHECK(all.publish() == "xz");
  CHECK(all.publish() == "zn");
}

TEST_CASE("a handler may publish", "[core]") {
  Listeners all;
  const auto a = all.add('a');
  const auto echo = all.bus.subscribe([&](int depth) {
    if (depth > 0) all.bus.publish(depth - 1);
  });
  const auto b = all.add('b');
  CHECK(all.publish(2) == "aaabbb");
}

}  // namespace aimstep::test::event_bus
