#include "aimstep/projectile/ballistics.hpp"

#include <array>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "support/data.hpp"

namespace aimstep::test::ballistics {

template <class T>
BallisticMotion<T> flown(const BallisticsConfig<T>& config, const Vec3<T>& direction, int steps,
                         double seconds) {
  BallisticMotion<T> motion{{}, direction * config.speed};
  for (int i = 0; i < steps; ++i) motion = ballistic_flight(motion, config, seconds / steps);
  return motion;
}

TEST_BOTH("ballistics without drag follows the parabola", "[projectile]") {
  BallisticsConfig<TestType> config;
  config.speed = 50;
  config.drag = 0;
  config.gravity_scale = 0.5;
  config.substeps = GENERATE(1U, 3U);
  const auto motion = flown<TestType>(config, {0, 0.6, 0.8}, 240, 2);
  CHECK(gap(motion.position, {0, 60, 80 - 0.5 * 4.91 * 4}) < 2e-3);
  CHECK(gap(motion.velocity, {0, 30, 40 - 4.91 * 2}) < 2e-3);
}

TEST_BOTH("ballistics converges on the exact drag solution at first order", "[projectile]") {
  BallisticsConfig<TestType> config;
  config.gravity_scale = 0;
  const double k = 4.27649e-6 / 0.0045;
  const double range = std::log(1 + k * 900) / k;
  const double speed = 900 / (1 + k * 900);
  const auto errors = [&](int steps) {
    const auto motion = flown<TestType>(config, {0.6, 0, -0.8}, steps, 1);
    return std::array{gap(motion.position, {0.6 * range, 0, -0.8 * range}),
                      gap(length(motion.velocity), speed)};
  };
  for (const int steps : {30, 60, 120, 240}) {
    CHECK(gap(errors(steps)[0] / errors(2 * steps)[0], 2) < 0.05);
    CHECK(gap(errors(steps)[1] / errors(2 * steps)[1], 2) < 0.05);
  }
  CHECK(errors(480)[0] < 1e-3 * range);
}

TEST_BOTH("a body dropped from rest reaches its terminal speed", "[projectile]") {
  const BallisticsConfig<TestType> config{0, 0.05, 0.01};
  const auto motion = flown<TestType>(config, {}, 960, 8);
  CHECK(gap(motion.velocity, {0, 0, -std::sqrt(9.82 * 0.05 / 0.01)}) < 1e-4);
}

TEST_BOTH("a sideways drift comes to rest and does not turn subnormal", "[projectile]") {
  const BallisticsConfig<TestType> config{1, 0.01, 1};
  REQUIRE(refused_field(config).empty());
  const auto motion = flown<TestType>(config, {0.6, -0.8, 0}, 240, 2);
  CHECK(bits_of(motion.velocity.x) == 0);
  CHECK(bits_of(motion.velocity.y) == 0);
}

TEST_BOTH("substeps divide the step and do not repeat it", "[projectile]") {
  BallisticsConfig<TestType> config;
  const auto many_steps = flown(config, Vec3<TestType>::forward(), 4, 0.25);
  config.substeps = 4;
  CHECK(difference(flown(config, Vec3<TestType>::forward(), 1, 0.25), many_steps).empty());
  CHECK(difference(ballistic_flight(many_steps, config, 0), many_steps).empty());
}

TEST_BOTH("drag that would reverse a projectile names the substeps needed", "[projectile]") {
  BallisticsConfig<TestType> config{1000, 0.001, 0.0003, 0};  // 2.5 times its speed in one step
  CHECK(flown(config, Vec3<TestType>::forward(), 1, 1.0 / 120).velocity.y < 0);
  config.substeps = 2;
  REQUIRE(refused_field(config) == "substeps");
  CHECK(validate(config)->reason.view() == "must be at least 3, or drag reverses the velocity");
  config.substeps = 3;
  CHECK(refused_field(config).empty());
  CHECK(flown(config, Vec3<TestType>::forward(), 1, 1.0 / 120).velocity.y > 0);

  CHECK(refused_field(BallisticsConfig<TestType>{120, 1, 1}) == "substeps");   // exactly to zero
  CHECK(refused_field(BallisticsConfig<TestType>{0, 1e-4, 1}) == "substeps");  // once it falls
  CHECK(
      validate(BallisticsConfig<TestType>{9000, 0.001, 1})->reason.view().find("lower the drag") !=
      std::string_view::npos);
  CHECK(refused_field(BallisticsConfig<TestType>{900, 0}) == "mass");
}

TEST_BOTH("every valid ballistics configuration flies with bounded speed", "[projectile]") {
  Random random{3};
  for (int trial = 0; trial < 60; ++trial) {
    BallisticsConfig<TestType> config;
    config.speed = std::pow(10, uniform(random, -3, 4));
    config.mass = std::pow(10, uniform(random, -6, 1));
    config.drag = std::pow(10, uniform(random, -6, 0));
    config.gravity_scale = uniform(random, -100, 100);
    config.substeps = static_cast<std::uint32_t>(ballistic_substeps_needed(config));
    if (validate(config)) continue;
    const double terminal = std::sqrt(9.82 * abs(config.gravity_scale) * config.mass / config.drag);
    const auto direction = normalize_or(random_point<TestType>(random, 1), {});
    CHECK(length(flown(config, direction, 120, 1).velocity) < config.speed + 2 * terminal);
  }
}

TEST_BOTH("drag from a calibre matches the rifle's published drag", "[projectile]") {
  CHECK(gap(ballistic_drag<TestType>(5.5, 0.3), 4.27649e-6) < 1e-11);
}

TEST_BOTH("falloff at its limits", "[projectile]") {
  BallisticsConfig<TestType> config;
  CHECK(ballistic_falloff(config, 0).damage_fraction == 1);
  CHECK(ballistic_falloff(config, 100).reached);
  CHECK_FALSE(ballistic_falloff(config, 1e6).reached);
  CHECK(ballistic_falloff(config, 1e6).damage_fraction > 0.25);
  CHECK(ballistic_falloff(config, -1).faults.bad_input);
  CHECK(ballistic_falloff(config, not_a_number).faults.bad_input);
  CHECK(ballistic_falloff(BallisticsConfig<TestType>{900, 0}, 1).faults.bad_input);
  CHECK(ballistic_damage_fraction<TestType>(20, 10) == 1);
  config.speed = 0;
  CHECK_FALSE(ballistic_falloff(config, 1).reached);
  CHECK(all_finite(ballistic_falloff(config, 1)));
}

TEST_BOTH("falloff fits 49 of the 51 measurements", "[projectile]") {
  const auto path = data_file("measured-falloff.csv");
  if (!path) return;
  std::ifstream file(*path);
  std::string line;
  std::getline(file, line);
  REQUIRE(line == "series,label,distance_m,speed_mps,mass_g,calibre_mm,drag_cd,damage_fraction");

  int rows = 0;
  std::vector<std::string> outliers;
  for (; std::getline(file, line); ++rows) {
    std::istringstream stream(line);
    std::array<std::string, 8> cells;
    for (std::string& cell : cells) std::getline(stream, cell, ',');
    const auto number = [&](std::size_t column) { return std::stod(cells[column]); };
    const BallisticsConfig<TestType> config{number(3), number(4) / 1000,
                                            ballistic_drag<TestType>(number(5), number(6))};
    if (gap(ballistic_falloff(config, number(2)).damage_fraction, number(7)) > 0.01) {
      outliers.push_back(cells[1]);
    }
  }
  CHECK(rows == 51);
  CHECK(outliers == std::vector<std::string>{"1.5x Drag", "GP-31 Grenade Pistol"});
}

}  // namespace aimstep::test::ballistics
