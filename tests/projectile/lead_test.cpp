#include "aimstep/projectile/lead.hpp"

#include <algorithm>

#include "aimstep/projectile/projectiles.hpp"
#include "support/catch.hpp"

namespace aimstep::test::lead {

template <class T>
BallisticsConfig<T> grenade() {
  return {100, 0.05, ballistic_drag(Real<T>(40), 1.2), 1, 1, 30};
}

template <class T>
BallisticsConfig<T> in_vacuum(double speed) {
  return {speed, 1, 0, 1, 1, 30};
}

/// How near a real projectile comes to the target, in the first `duration` seconds.
template <class T>
double nearest_pass(const BallisticsConfig<T>& config, const Vec3<T>& direction,
                    const Vec3<T>& offset, const Vec3<T>& velocity, double duration) {
  ProjectilePool<T, 1> pool;
  REQUIRE(launch(pool, config, Ray<T>{{}, direction}) == Refusal::none);
  double nearest = infinity;
  Vec3<T> before = offset;
  for (int i = 0; i < duration * ballistic_rate; ++i) {
    step(pool, Tick{i, ballistic_rate}, EmptyScene<T>{});
    const Vec3<T> after =
        offset + velocity * seconds_of<T>(i + 1, ballistic_rate) - pool.get(0).position;
    const Vec3<T> stride = after - before;
    const Real<T> share = clamp(-dot(before, stride) / dot(stride, stride), 0, 1);
    nearest = std::min(nearest, gap(before + stride * share, {}));
    before = after;
  }
  return nearest;
}

TEST_BOTH("a straight lead gives the worked value", "[projectile]") {
  const auto solution = straight_lead(Vec3<TestType>{0, 40, 0}, {30, 0, 0}, 50);
  REQUIRE(solution.found);
  CHECK(gap(solution.time, 1) < 1e-6);
  CHECK(gap(solution.direction, {0.6, 0.8, 0}) < 1e-6);
  CHECK(gap(solution.meeting, {30, 40, 0}) < 1e-4);
}

TEST_BOTH("a straight lead is the quadratic's least positive root", "[projectile]") {
  Random random{1};
  int solved = 0;
  for (int i = 0; i < 400; ++i) {
    const Vec3<TestType> offset = random_point<TestType>(random, 50);
    const Vec3<TestType> velocity = random_point<TestType>(random, 30);
    const double a = static_cast<double>(dot(velocity, velocity).raw()) - 25 * 25;
    const double b = dot(offset, velocity).raw();
    const double c = dot(offset, offset).raw();
    double least = infinity;
    for (const double sign : {-1, 1}) {
      const double root = (-b + sign * std::sqrt(b * b - a * c)) / a;
      if (root > 0) least = std::min(least, root);
    }
    const auto solution = straight_lead(offset, velocity, 25);
    REQUIRE(solution.found == (least < infinity));
    if (solution.found) CHECK(gap(solution.time, least) < 1e-3 * least);
    solved += solution.found;
  }
  CHECK(solved > 100);
  CHECK(solved < 300);
}

TEST_BOTH("a straight lead at its edges", "[projectile]") {
  const Vec3<TestType> ahead{0, 40, 0};
  CHECK(gap(straight_lead(ahead, {0, -20, 0}, 20).time, 1) < 1e-6);  // the equation is linear
  CHECK_FALSE(straight_lead(ahead, {0, 20, 0}, 20).found);
  CHECK_FALSE(straight_lead(ahead, {20, 0, 0}, 20).found);
  CHECK_FALSE(straight_lead(ahead, {}, 0).found);
  CHECK_FALSE(straight_lead(Vec3<TestType>{}, {}, 20).found);
  CHECK(straight_lead(ahead, {}, -1).faults.bad_input);
  CHECK(straight_lead(ahead, {not_a_number, 0, 0}, 20).faults.bad_input);
}

TEST_BOTH("in a vacuum the two arcs are the textbook's", "[projectile]") {
  const double range = GENERATE(20, 90, 160);
  const double height = GENERATE(-30, 0, 25);
  const double up = GENERATE(1, -1);
  auto config = in_vacuum<TestType>(40);
  config.gravity_scale = up;
  const double g = ballistic_gravity;
  const double root = std::sqrt(1600 * 1600 - g * (g * range * range + 2 * height * 1600));
  for (const LeadArc arc : {LeadArc::low, LeadArc::high}) {
    const auto solution = ballistic_lead(config, {range, 0, height * up}, {}, arc);
    REQUIRE(solution.found == !std::isnan(root));
    if (!solution.found) continue;
    const double pitch = std::atan2(arc == LeadArc::low ? 1600 - root : 1600 + root, g * range);
    CHECK(gap(solution.direction, {std::cos(pitch), 0, std::sin(pitch) * up}) < 2e-4);
    CHECK(gap(solution.time, range / (40 * std::cos(pitch))) < 2e-3);
  }
}

TEST_BOTH("a led projectile meets its target", "[projectile]") {
  using T = TestType;
  Random random{2};
  const auto fly = [&](const BallisticsConfig<T>& config, LeadArc arc, double extent,
                       double speed) {
    for (int i = 0; i < 8; ++i) {
      Vec3<T> offset = random_point<T>(random, extent);
      offset.z *= 0.3;
      const Vec3<T> velocity = random_point<T>(random, speed);
      const auto solution = ballistic_lead(config, offset, velocity, arc);
      REQUIRE(solution.found);
      const double time = solution.time.raw();
      CHECK(nearest_pass(config, solution.direction, offset, velocity, time + 0.02) <
            0.002 + 2e-5 * time * config.speed.raw());
      CHECK(gap(solution.meeting, offset + velocity * solution.time) < 1e-3);
    }
  };
  fly({}, LeadArc::low, 400, 30);
  fly(grenade<T>(), LeadArc::low, 50, 6);
  fly(grenade<T>(), LeadArc::high, 40, 3);
  fly({60, 2, 0.002, 1.5, 3, 30}, LeadArc::high, 70, 3);
  fly({60, 2, 0.02, 0, 1, 30}, LeadArc::low, 70, 6);
}

TEST_BOTH("a lead is found out to the greatest range, and no further", "[projectile]") {
  using T = TestType;
  double greatest = 0;
  for (int pitch_deg = 20; pitch_deg < 40; ++pitch_deg) {
    BallisticMotion<T> motion{{}, direction_of(Real<T>(0), pitch_deg * degree) * 100};
    while (motion.position.z >= 0) motion = ballistic_flight(motion, grenade<T>(), frame / 2);
    const Real<T> beyond = motion.position.z * motion.velocity.y / motion.velocity.z;
    greatest = std::max<double>(greatest, (motion.position.y - beyond).raw());
  }
  const LeadArc arc = GENERATE(LeadArc::low, LeadArc::high);
  CHECK(ballistic_lead(grenade<T>(), {0, greatest - 0.05, 0}, {}, arc).found);
  CHECK(difference(ballistic_lead(grenade<T>(), {0, greatest + 0.05, 0}, {}, arc), {}).empty());
}

TEST_BOTH("a ballistic lead at its edges", "[projectile]") {
  auto config = in_vacuum<TestType>(40);
  const double g = ballistic_gravity;
  const double root = std::sqrt(1600 - 2 * g * 30);
  CHECK(gap(ballistic_lead(config, {0, 0, 30}, {}).time, (40 - root) / g) < 1e-3);
  CHECK(gap(ballistic_lead(config, {0, 0, 30}, {}, LeadArc::high).time, (40 + root) / g) < 1e-3);
  CHECK(gap(ballistic_lead(config, {0, 0, -30}, {}).direction, {0, 0, -1}) < 1e-6);
  CHECK_FALSE(ballistic_lead(config, {0, 0, 90}, {}).found);
  CHECK_FALSE(ballistic_lead(config, {0, 30, 0}, {0, 41, 0}).found);
  CHECK_FALSE(ballistic_lead(config, {}, {}).found);

  config.lifetime = 7;  // straight up takes 8.1 s
  CHECK(ballistic_lead(config, {0, 160, 0}, {}, LeadArc::high).found);
  CHECK_FALSE(ballistic_lead(config, {0, 60, 0}, {}, LeadArc::high).found);
  config.gravity_scale = 0;
  CHECK_FALSE(ballistic_lead(config, {0, 60, 0}, {}, LeadArc::high).found);

  CHECK(ballistic_lead(config, {infinity, 0, 0}, {}).faults.bad_input);
  config.mass = 0;
  CHECK(ballistic_lead(config, {0, 60, 0}, {}).faults.bad_input);
}

}  // namespace aimstep::test::lead
