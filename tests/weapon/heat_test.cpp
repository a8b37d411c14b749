// Heat sinks, wind-up and bloom, each alone.
#include "aimstep/weapon/heat.hpp"

#include "aimstep/weapon/bloom.hpp"
#include "aimstep/weapon/wind_up.hpp"
#include "support/catch.hpp"

namespace aimstep::test::heat {

template <class T>
struct Sink {
  HeatConfig<T> config{true};
  HeatState<T> state{};
  Tick tick{};

  HeatOutput<T> run(const HeatInput& input = {}, int ticks = 1) {
    HeatOutput<T> out;
    for (; ticks > 0; --ticks, ++tick.index) out = step(state, config, input, tick);
    return out;
  }
};

TEST_BOTH("the pulse cannon cools in 15.02 s, and by the climate's scale", "[weapon]") {
  const int rate = GENERATE(20, 60, 144);
  const auto seconds_to_cool = [&](Climate climate) {
    Sink<TestType> sink;
    sink.tick.rate = rate;
    sink.config.per_shot = 100;
    sink.config.overheated_cooling = 6.66;
    sink.config.hot_scale = 0.858;
    sink.config.cold_scale = 1.2;
    REQUIRE(sink.run({1}).reached_limit);
    int ticks = 1;
    while (sink.run({0, 0, true, climate}).overheated) ++ticks;
    return static_cast<double>(ticks) / rate;
  };
  const double step_and_tick = frame + 1.0 / rate;
  CHECK(gap(seconds_to_cool(Climate::temperate), 15.02) < (rate == 60 ? 0.005 : step_and_tick));
  CHECK(gap(seconds_to_cool(Climate::hot), 100 / (6.66 * 0.858)) < step_and_tick);
  CHECK(gap(seconds_to_cool(Climate::cold), 100 / (6.66 * 1.2)) < step_and_tick);
}

TEST_BOTH("a beam heats by the second, and a burnt sink stays burnt when it is cold", "[weapon]") {
  Sink<TestType> sink;
  sink.config.needs_new_sink = true;
  sink.config.reload_min_heat = 50;
  CHECK(sink.run({0, 1}, 374).sink == SinkWear::fresh);
  CHECK(sink.run({0, 1}).sink == SinkWear::worn);
  CHECK(sink.run({}, 120).heat == 40);
  CHECK(sink.run({0, 0, true}, 120).heat == 40);
  CHECK_FALSE(sink.run({0, 1}, 449).overheated);
  CHECK(sink.run({0, 1}).reached_limit);
  const auto cold = sink.run({}, 15);
  CHECK((cold.heat == 0 && cold.sink == SinkWear::burnt && !cold.reached_limit));
  CHECK(sink.run({-1}).faults.bad_input);
}

TEST_BOTH("a wind-up takes its time at any tick rate, and less from part way", "[weapon]") {
  const int rate = GENERATE(20, 60, 1000);
  WindUpConfig<TestType> config{true, GENERATE(0.5, 30.0)};
  config.down_time = config.up_time;
  WindUpState state;
  const auto ticks_to_wind = [&] {
    int ticks = 1;
    while (step(state, config, {true}, {0, rate}).waits) ++ticks;
    return ticks;
  };
  const auto rest = [&](int ticks) {
    for (; ticks > 0; --ticks) step(state, config, {}, {0, rate});
  };
  const int whole = static_cast<int>(static_cast<double>(config.up_time) * rate);
  CHECK(ticks_to_wind() == whole);
  rest(whole / 2);
  CHECK(ticks_to_wind() == whole / 2);

  config.stay_time = 10;
  config.down_time = 0;
  ticks_to_wind();
  rest(10 * rate);
  CHECK(ticks_to_wind() == 1);
  rest(10 * rate + 1);
  CHECK(ticks_to_wind() == whole);

  reset_wind_up(state, config);
  CHECK(ticks_to_wind() == 1);
  config.resets = true;
  reset_wind_up(state, config);
  CHECK(ticks_to_wind() == whole);
}

TEST_BOTH("bloom grows by the shot up to its limit, and recovers by the second", "[weapon]") {
  SpreadBloomConfig<TestType> config;
  SpreadBloomState<TestType> state;
  CHECK(step(state, config, {5}, 0.1).scale == 1);
  config.enabled = true;
  CHECK(step(state, config, {5}, 0).scale == 1);
  CHECK(gap(step(state, config, {5}, 0.1).scale, 1 + 5 * 0.4 - 0.2) < 1e-6);
  CHECK(gap(step(state, config, {50}, 0.5).scale, 1 + 3 - 1) < 1e-6);
  CHECK(step(state, config, {}, 1.01).scale == 1);
  CHECK(step(state, config, {}, not_a_number).faults.bad_input);
}

}  // namespace aimstep::test::heat
