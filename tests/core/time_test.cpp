#include "aimstep/core/time.hpp"

#include "support/catch.hpp"

namespace aimstep::test::ticks {

TEST_BOTH("a duration in milliseconds rounds up to ticks as integers do", "[core]") {
  const std::int32_t rate = GENERATE(1, 30, 60, 144, 1000);
  for (int ms = 0; ms <= 10000; ms += 5) {
    REQUIRE(ticks_of(Real<TestType>(ms / 1000.0), rate) == (ms * rate + 999) / 1000);
  }
}

TEST_BOTH("one microsecond is forgiven, and no more", "[core]") {
  CHECK(ticks_of(Real<TestType>(0.1000009), 60) == 6);
  CHECK(ticks_of(Real<TestType>(0.1000011), 60) == 7);
  CHECK(ticks_of(Real<TestType>(-1), 60) == 0);
  CHECK(seconds_of<TestType>(90, 60) == 1.5);
}

TEST_CASE("an inner clock takes its rate's steps each second, evenly, also after years", "[core]") {
  const std::int32_t rate = GENERATE(7, 30, 60, 144, 1000);
  const std::int64_t start = GENERATE(std::int64_t{0}, (std::int64_t{1} << 40U) - 1001);
  int total = 0;
  for (int i = 0; i < rate; ++i) {
    const std::int32_t steps = steps_in({start + i, rate}, 60);
    REQUIRE(std::abs(steps * rate - 60) < rate);
    total += steps;
  }
  CHECK(total == 60);
}

TEST_CASE("a tick is valid only within its limits", "[core]") {
  CHECK(is_valid(Tick{0, 1}));
  CHECK(is_valid(Tick{(std::int64_t{1} << 40U) - 1, highest_tick_rate}));
  CHECK_FALSE(is_valid(Tick{-1, 60}));
  CHECK_FALSE(is_valid(Tick{std::int64_t{1} << 40U, 60}));
  CHECK_FALSE(is_valid(Tick{0, 0}));
  CHECK_FALSE(is_valid(Tick{0, highest_tick_rate + 1}));
}

}  // namespace aimstep::test::ticks
