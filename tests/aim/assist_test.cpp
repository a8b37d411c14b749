#include "aimstep/aim/assist.hpp"

#include "projectile/special_paths.hpp"

namespace aimstep::test::assist {

template <class T>
struct Pad {
  ShuffledScene<T> scene{};
  AimAssistConfig<T> config{};
  AimAssistState<T> state{};
  AimAssistInput<T> input{};
  Tick tick{};
  Real<T> yaw = 0;

  AimAssistOutput<T> run(int ticks = 1) {
    AimAssistOutput<T> out;
    for (int i = 0; i < ticks; ++i, ++tick.index) {
      scene.set_time(tick);
      input.view.direction = direction_of(yaw, 0);
      out = step(state, config, input, seconds_of<T>(1, tick.rate), scene);
      yaw += out.look.x;
    }
    return out;
  }
};

TEST_BOTH("assist slows the stick by its depth in the zone", "[aim]") {
  const double range = GENERATE(3, 12, 50);
  const double zone = std::clamp(1.0, range * std::tan(2 * degree), range * std::tan(10 * degree));
  for (const auto& [share, kept] : {std::pair{0.0, 0.5}, {0.5, 0.75}, {1.01, 1.0}}) {
    Pad<TestType> pad;
    pad.scene.add_sphere({-share * zone, range, 0}, 0.2);
    pad.input.look = {0.01, 0};  // away from it, so there is no pull
    CHECK(gap(pad.run().look.x, 0.01 * kept) < 1e-7);
  }
}

TEST_BOTH("assist pulls only while a stick is pushed, and alike at any rate", "[aim]") {
  Pad<TestType> pad;
  pad.tick.rate = GENERATE(30, 60, 240);
  const EntityId id = pad.scene.add_sphere({0.05, 10, 0}, 0.2);
  CHECK(pad.run(10).target == id);
  CHECK(pad.yaw == 0);
  pad.input.moving = true;
  pad.run(pad.tick.rate / 2);
  CHECK(gap(pad.yaw, 0.005 * (1 - std::exp(-1))) < 1e-4);
}

TEST_BOTH("assist follows a share of the motion across the view, up to its limit", "[aim]") {
  Pad<TestType> pad;
  pad.config.centering_rate = 0;
  pad.input.moving = true;
  const double speed = GENERATE(2, 20);
  pad.scene.add_sphere({-speed * frame, 10, 0}, 0.2, {speed, 0, 0});
  pad.input.velocity = {-1, 0, 0};
  const double rate = std::min(0.6 * (speed + 1) / 10, 30 * degree);
  CHECK(gap(pad.run(2).pull.x, rate * frame) < 1e-6);
}

TEST_BOTH("the lightest push of the stick leaves an assisted target", "[aim]") {
  Pad<TestType> pad;
  pad.config.centering_rate = 100;
  pad.scene.add_sphere({0, 20, 0}, 0.2);
  pad.input.look = {0.001, 0};
  CHECK(pad.run(101).target == no_entity);
}

TEST_BOTH("assist takes no friend, nothing hidden and nothing behind the shooter", "[aim]") {
  constexpr std::uint32_t foe = 1U << 5U;
  Pad<TestType> pad;
  auto& scene = pad.scene;
  pad.input.look = {1e-6, 0};
  pad.input.behind = 2;
  pad.input.layers.targets |= foe;
  pad.input.layers.foes = foe;
  const auto add_foe = [&](const Vec3<TestType>& at) { return scene.add_sphere(at, 0.2, {}, foe); };
  pad.input.owner = add_foe({0, 2.5, 0});
  add_foe({0, 1.5, 0});
  add_foe({0, -10, 0});
  add_foe({0, 60.1, 0});
  CHECK(pad.run().target == no_entity);

  const EntityId id = add_foe({0.5, 20, 0});
  CHECK(pad.run().target == id);
  const int blocker = GENERATE(0, 1, 2, 3);
  if (blocker == 0) scene.add_sphere({0.25, 10, 0}, 0.2);
  if (blocker == 1) scene.add_box({0, 19, 0}, {2, 0.01, 2});
  if (blocker == 2) scene.add_box({0, 1, 0}, {2, 0.01, 2});  // behind the shooter
  if (blocker == 3) scene.add_box({}, {0.1, 0.1, 0.1});      // about the camera
  const auto out = pad.run();
  CHECK(out.target == no_entity);
  CHECK(difference(out.look, pad.input.look).empty());
  CHECK(difference(pad.state, {}).empty());
}

TEST_BOTH("assist keeps to one of two bodies, and to the part of it that is aimed at", "[aim]") {
  Pad<TestType> pad;
  auto& scene = pad.scene;
  scene.random.state = GENERATE(1U, 2U, 3U);
  const EntityId left = scene.add_sphere({-0.3, 10, -0.5}, 0.1);
  scene.add_sphere({-0.3, 10, 0}, 0.1, {}, layer::target, left);
  const EntityId right = scene.add_sphere({0.3, 10, 0}, 0.1);
  CHECK(pad.run().target == left);
  pad.yaw = 0.005;
  pad.input.moving = true;
  const auto kept = pad.run();
  CHECK(kept.target == left);
  CHECK((kept.pull.x < 0 && kept.pull.y == 0));
  pad.yaw = 0.02;
  CHECK(pad.run().target == right);
}

TEST_BOTH("assist refuses bad input and a bad zone", "[aim]") {
  Pad<TestType> pad;
  const EntityId id = pad.scene.add_sphere({0, 10, 0}, 0.2);
  pad.run();
  pad.input.look.x = infinity;
  CHECK(pad.run().faults.bad_input);
  CHECK(pad.state.target == id);
  pad.config.widest_deg = 1;
  CHECK(refused_field(pad.config) == "widest_deg");
}

}  // namespace aimstep::test::assist
