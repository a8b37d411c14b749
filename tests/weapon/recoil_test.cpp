#include "aimstep/weapon/recoil.hpp"

#include <algorithm>

#include "aimstep/weapon/fire.hpp"
#include "support/catch.hpp"

namespace aimstep::test::recoil {

/// With no randomness the multiplier is 2, so 0.75 of a coefficient kicks as draws of 0.5 do.
template <class T>
RecoilKick<T> steady_kick(double vertical, double horizontal = 0, double bias = 1) {
  const RecoilCoefficients<T> c{horizontal, 0.75 * vertical, bias, 0, 0};
  return {{c, c}};
}

template <class T>
RecoilState<T> kicked(const RecoilKick<T>& kick = {}) {
  RecoilState<T> state;
  REQUIRE_FALSE(queue_recoil(state, kick));
  return state;
}

/// Injects what is queued without integrating: the frame is too short for a step.
template <class T>
void inject(RecoilState<T>& state) {
  REQUIRE(step(state, {RecoilSchedule::batched}, 1e-4).steps == 0);
}

TEST_BOTH("recoil reproduces a separate prototype's peaks and means", "[weapon]") {
  struct Row {
    double vertical, rpm, peak, mean;
  };
  const Row row =
      GENERATE(Row{10, 640, 0.162, 0.50}, Row{20, 640, 0.324, 1.01}, Row{80, 600, 1.295, 3.75});
  auto state = kicked(steady_kick<TestType>(row.vertical));
  double peak = 0;
  for (int i = 0; i < 60; ++i) peak = std::max<double>(peak, step(state, {}, frame).drift.y);
  CHECK(gap(peak / degree, row.peak) < 0.001);

  state = {};
  FireState<TestType> fire;
  double sum = 0;
  for (Tick tick; tick.index < 1200; ++tick.index) {
    const auto out = step(state, {}, tick);
    if (tick.index >= 300) sum += out.climb.y;
    if (step(fire, {row.rpm}, {true}, tick).shots.empty()) continue;
    REQUIRE_FALSE(queue_recoil(state, steady_kick<TestType>(row.vertical)));
  }
  CHECK(gap(sum / 900 / degree, row.mean) < 0.01);
}

TEST_BOTH("a hitch of 0.25 s gives recoil the bits of 15 frames", "[weapon]") {
  const RecoilConfig<TestType> config{GENERATE(RecoilSchedule::timeline, RecoilSchedule::batched)};
  auto hitch = kicked<TestType>();
  auto steady = hitch;
  const auto out = step(hitch, config, 0.25);
  for (int i = 0; i < 15; ++i) CHECK(step(steady, config, frame).steps == 1);
  CHECK(out.steps == 15);
  CHECK(out.climb.y > 0);
  CHECK(difference(hitch.slots, steady.slots).empty());
}

TEST_BOTH("recoil's frame clock stays in phase with ticks at every rate", "[weapon]") {
  int wrong = 0;
  for (std::int32_t rate = 1; rate <= highest_tick_rate; ++rate) {
    RecoilClock clock;
    for (Tick tick{0, rate}; tick.index < rate; ++tick.index) {
      wrong += detail::accumulate_recoil_frame(clock, Real<TestType>(1.0 / rate)) !=
               steps_in(tick, recoil_step_rate);
    }
    wrong += clock.remainder != 0;  // so every later second is the same as this one
  }
  CHECK(wrong == 0);
}

TEST_BOTH("recoil takes 60 steps in a second of day 30", "[weapon]") {
  const std::int32_t rate = GENERATE(1, 7, 50, 144, 1000);
  const std::int64_t start = std::int64_t{30} * 86400;
  RecoilState<TestType> state;
  int steps = 0;
  for (int i = 0; i < rate; ++i) steps += step(state, {}, Tick{start * rate + i, rate}).steps;
  CHECK(steps == 60);
  CHECK(state.clock.steps == (start + 1) * 60);
}

TEST_BOTH("recoil accumulates uneven frames and clamps long ones", "[weapon]") {
  RecoilState<TestType> state;
  Random random;
  double total = 0;
  for (int i = 0; i < 500; ++i) {
    const double dt = i % 3 == 0 ? 1.0 / (30 + i) : uniform(random, 0.001, 0.05);
    total += dt;
    step(state, {}, dt);
    REQUIRE(gap(static_cast<double>(state.clock.steps) + 0.5, total * 60) < 0.501);
  }
  CHECK(step(state, {}, 5).steps == 60);
}

TEST_BOTH("the timeline keeps the kicks that a batched long frame loses", "[weapon]") {
  RecoilState<TestType> timeline;
  RecoilState<TestType> short_frames;
  auto kick = steady_kick<TestType>(20);
  for (int i = 0; i < 15; ++i) {
    if (i % 6 == 0) {
      kick.time = recoil_time(timeline.clock, Real<TestType>((i + 0.5) * frame));
      REQUIRE_FALSE(queue_recoil(timeline, kick));
      REQUIRE_FALSE(queue_recoil(short_frames, steady_kick<TestType>(20)));
    }
    step(short_frames, {}, frame);
  }
  auto batched = timeline;
  const auto kept = step(timeline, {}, 0.25);
  const auto lost = step(batched, {RecoilSchedule::batched}, 0.25);
  CHECK(difference(timeline.slots, short_frames.slots).empty());
  CHECK(lost.kicks == 3);
  CHECK(lost.climb.y < 0.4 * kept.climb.y);
}

TEST_BOTH("a kick waits for the step that its time falls in", "[weapon]") {
  RecoilKick<TestType> kick;
  kick.time = recoil_time(Tick{1, 30}, Real<TestType>(0.5));
  CHECK(kick.time == 3);
  auto state = kicked(kick);
  for (Tick tick; tick.index < 5; ++tick.index) {
    CHECK(step(state, {}, tick).kicks == (tick.index == 3 ? 1 : 0));
  }
}

TEST_BOTH("a kick draws three numbers for drift and then three for climb", "[weapon]") {
  RecoilKick<TestType> kick;
  kick.scale = 1.5;
  auto state = kicked(kick);
  inject(state);
  Random random;
  std::array<double, 6> u{};
  for (double& value : u) value = draw<double>(random);
  CHECK(state.random.state == random.state);
  CHECK(gap(state.slots[0].drift.velocity.y, 15 * (1 + u[1]) * degree) < 1e-6);
  CHECK(gap(state.slots[0].climb.velocity.y, 30 * (1 + u[4]) * degree) < 1e-6);
  CHECK(gap(state.slots[0].climb.velocity.x,
            (u[5] <= 0.5 ? 7.5 : -7.5) * (1.9 + 0.1 * u[3]) * degree) < 1e-6);
}

TEST_BOTH("a weaker kick replaces climb's velocity but not drift's", "[weapon]") {
  auto state = kicked(steady_kick<TestType>(40, 1));
  REQUIRE_FALSE(queue_recoil(state, steady_kick<TestType>(10, 5)));
  inject(state);
  CHECK(gap(state.slots[0].climb.velocity.y, 15 * degree) < 1e-6);
  CHECK(gap(state.slots[0].drift.velocity.y, 60 * degree) < 1e-6);
  CHECK(gap(state.slots[0].drift.velocity.x, 10 * degree) < 1e-6);
}

TEST_BOTH("a kick against a large displacement is cut to a sixteenth", "[weapon]") {
  const double displacement = GENERATE(-0.02, -0.005, 0.02);
  auto state = kicked(steady_kick<TestType>(0, 8));
  state.slots[0].climb.displacement.x = state.slots[0].drift.displacement.x = displacement;
  inject(state);
  const double expected = (displacement < -0.01 ? 1 : 16) * degree;
  CHECK(gap(state.slots[0].climb.velocity.x, expected) < 1e-6);
  CHECK(gap(state.slots[0].drift.velocity.x, expected) < 1e-6);
}

TEST_BOTH("recoil outputs the largest slot on each axis, not a sum", "[weapon]") {
  const auto upward = steady_kick<TestType>(40, 2);
  auto leftward = steady_kick<TestType>(10, 9, -1);
  leftward.slot = 4;
  auto first = kicked(upward);
  auto second = kicked(leftward);
  auto both = first;
  REQUIRE_FALSE(queue_recoil(both, leftward));
  const auto out = step(both, {}, 0.1);
  CHECK(out.climb.y == step(first, {}, 0.1).climb.y);
  CHECK(out.climb.x == step(second, {}, 0.1).climb.x);
  CHECK(out.climb.x < 0);
}

TEST_BOTH("a recoil spring stiffens while displaced and softens when not", "[weapon]") {
  using Spring = RecoilSpring<TestType>;
  CHECK(gap(recoil_spring_step(Spring{{0.002, 0}}).stiffness, 75.833333) < 1e-5);
  CHECK(gap(recoil_spring_step(Spring{{0.001, 0.001}, {}, 100}).stiffness, 98.333333) < 1e-5);
  CHECK(recoil_spring_step(Spring{{0, 0.002}, {}, 50.5}, 3).stiffness == 50);
  CHECK(recoil_spring_step(Spring{{0, 0.002}, {}, 149.5}, -1).stiffness == 150);
}

TEST_BOTH("recoil comes exactly to rest, even at the stiffest valid scale", "[weapon]") {
  RecoilConfig<TestType> config;
  config.scale = GENERATE(1.0, 0.0148);
  CHECK(refused_field(config).empty());
  auto state = kicked(steady_kick<TestType>(450, 200));
  for (int second = 0; second < 15; ++second) step(state, config, 1);
  CHECK(difference(state.slots, RecoilState<TestType>{}.slots).empty());
  config.scale = 0.0147;
  CHECK(refused_field(config) == "scale");
}

TEST_BOTH("recoil can be kept from going below level", "[weapon]") {
  RecoilConfig<TestType> config;
  config.limit_negative_vertical = GENERATE(false, true);
  auto state = kicked(steady_kick<TestType>(-20, 5));
  const auto out = step(state, config, 0.1);
  CHECK((out.climb.y < 0) != config.limit_negative_vertical);
  CHECK(out.climb.x > 0);
}

TEST_BOTH("recoil reports bad input and a full queue, and keeps its state", "[weapon]") {
  auto state = kicked<TestType>();
  while (!state.queue.full()) REQUIRE_FALSE(queue_recoil(state, {}));
  const auto before = state;
  RecoilKick<TestType> kick;
  CHECK(queue_recoil(state, kick).out_of_capacity);
  kick.slot = 5;
  CHECK(queue_recoil(state, kick).bad_input);
  CHECK(queue_recoil(state, steady_kick<TestType>(not_a_number)).bad_input);
  CHECK(step(state, {}, infinity).faults.bad_input);
  CHECK(step(state, {}, Tick{0, 0}).faults.bad_input);
  CHECK_FALSE(step(state, {RecoilSchedule::batched}, 0).faults);
  CHECK(step(state, {}, -1).steps == 0);
  CHECK(difference(state, before).empty());
}

}  // namespace aimstep::test::recoil
