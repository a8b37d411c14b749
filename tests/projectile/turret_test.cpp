#include "aimstep/projectile/turret.hpp"

#include "aimstep/core/origin.hpp"
#include "aimstep/projectile/projectiles.hpp"
#include "projectile/special_paths.hpp"

namespace aimstep::test::turret {

template <class T>
struct Sentry {
  ShuffledScene<T> scene{};
  TurretConfig<T> config{};
  TurretState<T> state{};
  TurretInput<T> input{};
  Tick tick{};

  EntityId place(double yaw_deg, double range, double pitch_deg = 0) {
    return scene.add_sphere(direction_of(Real<T>(yaw_deg * degree), pitch_deg * degree) * range,
                            0.3);
  }

  TurretOutput<T> run(int ticks = 1) {
    TurretOutput<T> out;
    for (int i = 0; i < ticks; ++i, ++tick.index) {
      scene.set_time(tick);
      out = step(state, config, input, tick, scene);
    }
    return out;
  }

  double seconds_until_fire() {
    while (tick.index < 20 * std::int64_t{tick.rate} && !run().fire) continue;
    return static_cast<double>(tick.index) / tick.rate;
  }
};

TEST_BOTH("a turret turns at its rates, and fires once it is on its target", "[projectile]") {
  Sentry<TestType> sentry;
  sentry.tick.rate = GENERATE(10, 60, 250);
  const EntityId id = sentry.place(-120, 50, 40);
  const auto turning = sentry.run(sentry.tick.rate / 2);
  CHECK(turning.target == id);
  CHECK(gap(turning.yaw, -40 * degree) < 1e-4);
  CHECK(gap(turning.pitch, 25 * degree) < 1e-4);
  CHECK_FALSE(turning.fire);
  CHECK(gap(sentry.seconds_until_fire(), 1.5) < 0.01);
  CHECK(gap(sentry.run(2).direction * 50, sentry.scene.locate(id).position) < 1e-3);
}

TEST_BOTH("each turret of the table takes as long to come round as its rates say", "[projectile]") {
  const auto path = data_file("turrets.csv");
  if (!path) return;
  std::ifstream file(*path);
  std::string line;
  std::getline(file, line);
  int rows = 0;
  for (; std::getline(file, line); ++rows) {
    INFO(line);
    std::replace(line.begin(), line.end(), ',', ' ');
    std::istringstream cells(line.substr(line.find(' ')));
    std::array<double, 7> n{};
    for (double& number : n) cells >> number;
    Sentry<TestType> sentry;
    sentry.config = {n[0], n[1], n[2], n[3], n[4], n[5], n[6]};
    REQUIRE(refused_field(sentry.config).empty());
    sentry.place(10, n[6] + 1, 60);
    sentry.place(100, n[6] - 1, 60);
    const double seconds = std::max(100 / n[0], (60 - std::max(n[2], 0.0)) / n[1]);
    CHECK(gap(sentry.seconds_until_fire(), seconds) < 0.04);
  }
  CHECK(rows == 7);
}

TEST_BOTH("a turret goes the short way round, but never through the gap in its limits",
          "[projectile]") {
  Sentry<TestType> sentry;
  const bool limited = GENERATE(false, true);
  if (limited) sentry.config.yaw_min_deg = -170;
  sentry.input.base_yaw = 90 * degree;
  sentry.state.yaw = 160 * degree;
  sentry.place(90 - 160, 60);
  CHECK(gap(sentry.seconds_until_fire(), limited ? 4 : 0.5) < 0.02);
  CHECK(gap(sentry.run().yaw, -70 * degree) < 1e-4);
}

TEST_BOTH("a turret takes the nearest foe that it can see and point at", "[projectile]") {
  constexpr std::uint32_t foe = 1U << 5U;
  Sentry<TestType> sentry;
  auto& scene = sentry.scene;
  sentry.config.yaw_min_deg = -90;
  sentry.config.yaw_max_deg = 90;
  sentry.input.owner = sentry.place(0, 0);
  sentry.input.layers.targets |= foe;
  sentry.input.layers.foes = foe;
  const auto add_foe = [&](const Vec3<TestType>& at) { return scene.add_sphere(at, 0.3, {}, foe); };
  add_foe({0, -5, 0});  // beyond the yaw limits
  add_foe({0, 1, -5});  // below the pitch limit
  add_foe({0, 75.1, 0});
  scene.add_box({-10, 10, 0}, {3, 0.1, 3});
  for (int i = 0; i < 20; ++i) add_foe({-12 - i, 12 + i, 0});
  sentry.place(45, 5);  // a friend, and a foe behind it
  add_foe({10, 10, 0});
  CHECK(sentry.run().target == no_entity);

  add_foe({30, 50, 0});
  const EntityId nearest = add_foe({10, 40, 0});
  add_foe({-10, 40, 0});  // as near, with a higher id
  scene.random.state = GENERATE(1U, 2U, 3U);
  CHECK(sentry.run(5).target == no_entity);  // it searches ten times a second
  const auto found = sentry.run();
  CHECK(found.target == nearest);
  CHECK(found.acquired);

  const EntityId nearer = add_foe({0, 8, 0});
  const auto kept = sentry.run(60);
  CHECK(kept.target == nearest);
  CHECK(kept.fire);
  CHECK_FALSE(kept.acquired);
  scene.add_box({5, 20, 0}, {1, 0.1, 1});
  const auto changed = sentry.run();
  CHECK(changed.target == nearer);
  CHECK((changed.lost && changed.acquired && !changed.fire));
}

TEST_BOTH("a turret aims at the chest, or else at what shows", "[projectile]") {
  Sentry<TestType> sentry;
  auto& scene = sentry.scene;
  const EntityId chest = scene.add_sphere({0, 20, 0}, 0.2);
  scene.add_sphere({0, 19.7, 0}, 0.1, {}, layer::target, chest);  // a hand in front of it
  scene.add_sphere({0, 19.5, -1}, 0.1, {}, layer::target, chest);
  scene.add_sphere({0, 20, 0.5}, 0.1, {}, layer::target, chest);
  CHECK(gap(sentry.run(10).meeting, {0, 20, 0}) < 1e-4);
  scene.add_box({0, 19, -1}, {2, 0.1, 1.3});
  const auto over_cover = sentry.run(10);
  CHECK(over_cover.target == chest);
  CHECK(over_cover.fire);
  CHECK(gap(over_cover.meeting, {0, 20, 0.5}) < 1e-4);
  scene.add_box({0, 18, 0}, {2, 0.1, 2});
  const auto hidden = sentry.run();
  CHECK((hidden.lost && !hidden.fire));
  CHECK(sentry.run(30).pitch == over_cover.pitch);
}

TEST_BOTH("a turret's shots hit a runner only if it leads", "[projectile]") {
  using T = TestType;
  const LeadArc arc = GENERATE(LeadArc::low, LeadArc::high);
  const bool leads = GENERATE(true, false);
  const BallisticsConfig<T> shell{30, 2, 0.002, 1, 1, 10};
  Sentry<T> sentry;
  sentry.tick.rate = 20;
  sentry.config.arc = arc;
  sentry.input.leads = leads;
  sentry.input.ballistics = shell;
  sentry.scene.add_sphere({-20, 40, 0}, 0.4, {3.2, 0.5, 0});
  ProjectilePool<T, 16> pool;
  std::size_t shots = 0;
  std::size_t hits = 0;
  for (int i = 0; i < 200; ++i) {
    const Tick tick = sentry.tick;
    sentry.input.active = i < 70;
    const TurretOutput<T> out = sentry.run();
    if (out.fire && i % 5 == 0) shots += launch(pool, shell, {{}, out.direction}) == Refusal::none;
    hits += step(pool, tick, sentry.scene).hits.size();
  }
  CHECK(shots >= 6);
  CHECK(hits == (leads ? shots : 0));
}

TEST_BOTH("a mortar passes over what its shells cannot reach", "[projectile]") {
  Sentry<TestType> sentry;
  sentry.config = {55, 55, 35, 80, -180, 180, 125, LeadArc::high};
  sentry.input.leads = true;
  sentry.input.ballistics = {30, 2, 0, 1, 1, 10};  // 91.6 m at most, and 31.3 m at 80 degrees
  sentry.place(0, 30);
  sentry.place(20, 93);
  sentry.scene.add_sphere({-50, 0, 0}, 0.3, {-25, 0, 0});
  const auto idle = sentry.run();
  CHECK(idle.target == no_entity);
  CHECK(gap(idle.pitch, 35 * degree) < 1e-6);
  const EntityId id = sentry.place(40, 90);
  CHECK(sentry.run(6).target == id);
}

TEST_BOTH("a turret's lead is not thrown by a jump of the target or of the origin",
          "[projectile]") {
  using T = TestType;
  Sentry<T> sentry;
  sentry.input.leads = true;
  const EntityId id = sentry.place(0, 30);
  REQUIRE(sentry.run(5).fire);
  const Vec3<T> shift{0.5, 0, 0};
  shift_origin(static_cast<ReferenceScene<T>&>(sentry.scene), shift);
  shift_origin(sentry.state, shift);
  shift_origin(sentry.input, shift);
  CHECK(gap(sentry.run().meeting, sentry.scene.locate(id).position) < 1e-4);
  shift_origin(static_cast<ReferenceScene<T>&>(sentry.scene), Vec3<T>{0, 10, 0});
  CHECK(gap(sentry.run().meeting, sentry.scene.locate(id).position) < 1e-4);
}

TEST_BOTH("a turret refuses bad input and bad limits", "[projectile]") {
  Sentry<TestType> sentry;
  sentry.place(30, 20);
  sentry.run(3);
  const auto before = sentry.state;
  sentry.input.leads = true;
  sentry.input.ballistics.mass = 0;
  CHECK(sentry.run().faults.bad_input);
  sentry.input = {{not_a_number, 0, 0}};
  CHECK(sentry.run().faults.bad_input);
  CHECK(difference(sentry.state, before).empty());
  CHECK(refused_field(TurretConfig<TestType>{80, 50, 10, 5}) == "pitch_max_deg");
  CHECK(refused_field(TurretConfig<TestType>{80, 50, 0, 5, 10, 5}) == "yaw_max_deg");
}

}  // namespace aimstep::test::turret
