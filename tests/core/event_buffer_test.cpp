#include "aimstep/core/event_buffer.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "support/catch.hpp"

namespace aimstep::test::event_buffer {

struct Event {
  std::int64_t tick = 0;
  int value = 0;
};

using Values = std::vector<int>;

template <class Buffer>
Values drained(Buffer& buffer, std::int64_t final_tick) {
  Values values;
  buffer.drain(final_tick, [&](const Event& event) { values.push_back(event.value); });
  return values;
}

TEST_CASE("events wait until their tick is final, and leave in order", "[core]") {
  EventBuffer<Event> buffer;
  REQUIRE(buffer.push_all(std::vector<Event>{{0, 1}, {2, 2}, {1, 3}, {1, 4}}));
  CHECK(drained(buffer, 1) == Values{1, 3, 4});
  CHECK(drained(buffer, 0).empty());
  REQUIRE(buffer.push({1, 3}));  // a repeat
  CHECK(buffer.pending().size() == 1);
  CHECK(drained(buffer, 9) == Values{2});
}

TEST_CASE("under random rollbacks each true event arrives once, and no mispredicted one",
          "[core]") {
  constexpr int delay = 4;  // ticks until an input is known
  EventBuffer<Event, 8> buffer;
  Random random{1};
  Values delivered;
  for (int now = 0; now < 500 + delay; ++now) {
    const int from = std::max(0, now - static_cast<int>(uniform(random, delay, 12)));
    buffer.rewind(from);
    for (int tick = from; tick <= now; ++tick) {
      REQUIRE(buffer.push({tick, tick <= now - delay ? tick : -1}));
    }
    for (const int value : drained(buffer, now - delay)) delivered.push_back(value);
  }
  Values expected(500);
  std::iota(expected.begin(), expected.end(), 0);
  CHECK(delivered == expected);
}

TEST_CASE("a full event buffer says so and keeps what it had", "[core]") {
  EventBuffer<Event, 2> buffer;
  REQUIRE(buffer.push({0, 1}));
  CHECK_FALSE(buffer.push_all(std::vector<Event>{{0, 2}, {0, 3}}));
  CHECK(buffer.push({0, 4}));
  CHECK_FALSE(buffer.push({0, 5}));
  CHECK(drained(buffer, 0) == Values{1, 4});
}

TEST_CASE("an event pushed during a drain is not lost", "[core]") {
  EventBuffer<Event> buffer;
  REQUIRE(buffer.push({0, 1}));
  int calls = 0;
  buffer.drain(0, [&](const Event& event) {
    ++calls;
    if (event.value == 1) REQUIRE(buffer.push_all(std::vector<Event>{{1, 3}, {0, 2}}));
  });
  CHECK(calls == 2);
  CHECK(drained(buffer, 1) == Values{3});
}

}  // namespace aimstep::test::event_buffer
