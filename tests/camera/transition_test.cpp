#include "aimstep/camera/transition.hpp"

#include "support/catch.hpp"

namespace aimstep::test::transition {

/// A queue whose pose is just the selected profile's number, held in the FOV.
template <class T>
struct Queue {
  TransitionState<T> state;
  TransitionConfig<T> config{{}, {0, 0.5, CurveShape::linear}};

  double toward(int profile, int steps = 1) {
    CameraPose<T> pose;
    for (int i = 0; i < steps; ++i) {
      pose = advance_transitions(state, config, {static_cast<std::int16_t>(profile)}, frame,
                                 [](CameraSelection s) {
                                   return CameraPose<T>{{}, {}, {}, s.profile};
                                 });
    }
    return pose.fov_deg;
  }
};

TEST_CASE("the camera's levels decide in order", "[camera]") {
  const CameraTable table{{0, Stance::stand, {10}, {11}}, {3, Stance::stand, {30}, {31}}};
  CameraRequests requests{false, true, {1}, {2}, {{{3}, 1}, {{4}, 5}, {{5}, 5}}};
  const auto chosen = [&](std::uint8_t hold, Stance stance, bool ready) {
    const CameraChoice choice = choose_camera({99}, requests, table, hold, stance, ready);
    return std::string(name_of(choice.level)) + " " + std::to_string(choice.selection.profile);
  };
  CHECK(chosen(0, Stance::stand, false) == "kept 99");
  requests.writable = true;
  CHECK(chosen(0, Stance::stand, false) == "global_mode 1");
  requests.global_mode = {};
  CHECK(chosen(0, Stance::stand, false) == "special_state 2");
  requests.special_state = {};
  CHECK(chosen(0, Stance::stand, false) == "overridden 4");
  requests.overrides.clear();
  CHECK(chosen(3, Stance::stand, true) == "base_table 31");
  CHECK(chosen(7, Stance::stand, false) == "base_table 10");
  CHECK(chosen(0, Stance::prone, false) == "kept 99");
  requests.eligible = false;
  CHECK(chosen(0, Stance::stand, false) == "kept 99");
}

TEST_BOTH("an exact transition rule beats wildcards, then specificity, then order", "[camera]") {
  const CameraSelection any{unspecified_camera, unspecified_camera};
  const TransitionConfig<TestType> config{{{any, {2, unspecified_camera}, {0, 1}},
                                           {{1, unspecified_camera}, any, {0, 2}},
                                           {any, {2, 7}, {0, 3}},
                                           {{1, 0}, {2, 7}, {0, 4}}},
                                          {0, 5}};
  CHECK(transition_timing(config, {1, 0}, {2, 7}).duration == 4);
  CHECK(transition_timing(config, {1, 1}, {2, 7}).duration == 3);
  CHECK(transition_timing(config, {1, 0}, {2, 0}).duration == 1);
  CHECK(transition_timing(config, {1, 0}, {3, 0}).duration == 2);
  CHECK(transition_timing(config, {4, 0}, {3, 0}).duration == 5);
}

TEST_BOTH("a transition waits for its delay and ends on the tick", "[camera]") {
  Queue<TestType> queue;
  queue.config.otherwise = {0.25, 1,
                            GENERATE(CurveShape::linear, CurveShape::bezier, CurveShape::quintic)};
  queue.toward(0);
  CHECK(gap(queue.toward(60, 15), 0) < 1e-4);
  CHECK(gap(queue.toward(60, 30), 30) < 1e-3);  // all three curves are symmetric
  CHECK(queue.toward(60, 30) == 60);
  CHECK(queue.state.records.empty());
}

TEST_BOTH("a step curve cuts when its duration ends", "[camera]") {
  Queue<TestType> queue;
  queue.config.otherwise = {0, 0.1, CurveShape::step};
  queue.toward(0);
  CHECK(queue.toward(60, 5) == 0);
  CHECK(queue.toward(60) == 60);
  queue.config.otherwise.duration = 0;
  CHECK(queue.toward(7) == 7);
}

TEST_BOTH("a reversed transition turns round where it stands", "[camera]") {
  Queue<TestType> queue;
  queue.toward(0);
  CHECK(gap(queue.toward(30, 10), 10) < 1e-4);
  CHECK(gap(queue.toward(0, 4), 6) < 1e-4);
  CHECK(gap(queue.toward(30), 7) < 1e-4);
  CHECK(queue.state.records.size() == 1);
  CHECK(queue.toward(0, 7) == 0);
  CHECK(queue.state.records.empty());
}

TEST_BOTH("mashing never makes the pose jump, and it still arrives", "[camera]") {
  Random random{7};
  bool folded = false;
  for (int round = 0; round < 100; ++round) {
    Queue<TestType> queue;
    double pose = queue.toward(0);
    double largest_step = 0;
    int wanted = 0;
    for (int i = 0; i < 40; ++i) {
      if (uniform(random, 0, 1) < 0.5) wanted = static_cast<int>(uniform(random, 0, 3.99));
      const double next = queue.toward(wanted);
      largest_step = std::fmax(largest_step, gap(next, pose));
      pose = next;
      folded |= !queue.state.base.is_set();
    }
    REQUIRE(largest_step <= 4 * 3.0 / 30);  // four records, each over a span of 3 in 30 steps
    REQUIRE(queue.toward(wanted, 31) == wanted);
  }
  CHECK(folded);
}

}  // namespace aimstep::test::transition
