#include "aimstep/locomotion/sprint_slide.hpp"

#include "support/catch.hpp"

namespace aimstep::test::sprint_slide {

template <class T>
struct Slider {
  Slider() {
    config.enabled = input.requested = true;
    input.velocity = {5.5, 0, 0};
  }

  SlideOutput<T> tick(double dt = frame) {
    const SlideOutput<T> out = step(state, config, input, dt);
    input.requested = false;
    if (out.move.playing) input.velocity = out.move.velocity;
    return out;
  }

  SlideConfig<T> config;
  SlideState<T> state;
  SlideInput<T> input;
};

TEST_BOTH("a slide goes its mean speed times its time, at any tick rate", "[slide]") {
  const int rate = GENERATE(20, 60, 240);
  const auto slid = [&](double slope_deg) {
    Slider<TestType> slider;
    slider.input.ground_normal = {-std::sin(slope_deg * degree), 0, std::cos(slope_deg * degree)};
    Vec3<TestType> moved;
    for (int tick = 0; tick < 2 * rate; ++tick)
      moved += slider.tick(1.0 / rate).move.velocity / rate;
    return moved;
  };
  CHECK(gap(slid(0), {(5.5 + 3) / 2 * 0.5, 0, 0}) < 1e-4);
  CHECK(gap(slid(25), {(5.5 + 2.9) / 2 * 0.1, 0, 0}) < 1e-4);
  CHECK(gap(slid(-25), {(5.5 + 3.6) / 2 * 1, 0, 0}) < 1e-4);
  CHECK((slid(-10).x > slid(0).x && slid(-10).x < slid(-25).x));
}

TEST_CASE("a slide says why it is refused, and why it ends", "[slide]") {
  const auto after = [](int ticks, auto change) {
    Slider<float> slider;
    for (int tick = 0; tick < ticks; ++tick) slider.tick();
    change(slider.input);
    const SlideOutput<> out = slider.tick();
    CHECK_FALSE(out.move.playing);
    CHECK(difference(slider.state, SlideState<>{}).empty());
    return out;
  };
  using In = SlideInput<>;
  CHECK(after(0, [](In& in) { in.velocity.x = 3.2; }).refusal == SlideRefusal::too_slow);
  CHECK(after(0, [](In& in) { in.grounded = false; }).refusal == SlideRefusal::airborne);
  CHECK(after(0, [](In& in) { in.exhausted = true; }).refusal == SlideRefusal::exhausted);
  CHECK(after(0, [](In& in) { in.interrupted = true; }).refusal == SlideRefusal::interrupted);
  CHECK(after(0, [](In& in) { in.velocity.x = not_a_number; }).faults.bad_input);
  CHECK(after(5, [](In& in) { in.velocity = {1, 2, 0}; }).end == SlideEnd::blocked);
  CHECK(after(5, [](In& in) { in.grounded = false; }).end == SlideEnd::airborne);
  CHECK(after(5, [](In& in) { in.cancelled = true; }).end == SlideEnd::cancelled);
  CHECK(after(5, [](In& in) { in.interrupted = true; }).end == SlideEnd::interrupted);
  CHECK(after(30, [](In& /*in*/) {}).end == SlideEnd::finished);
}

}  // namespace aimstep::test::sprint_slide
