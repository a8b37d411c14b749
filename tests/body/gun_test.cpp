#include "aimstep/body/gun.hpp"

#include <algorithm>

#include "aimstep/core/angles.hpp"
#include "support/catch.hpp"

namespace aimstep::test::gun {

template <class T>
double barrel_miss(const GunAim<T>& aim, const Vec3<T>& target, const Vec3<T>& offset) {
  const Vec3<T> seen = inverse(aim.rotation) * target - offset;
  return std::hypot(gap(seen.x, 0), gap(seen.z, 0));
}

/// The published form, with trigonometry.
Quat<double> by_angles(const Vec3<double>& d, const Vec3<double>& o) {
  const double a = std::sqrt(std::max<double>(0, dot(d, d) - o.x * o.x - o.z * o.z));
  const double sine = d.z / std::max(std::hypot(a, o.z.raw()), 1e-12);
  const double pitch = std::asin(std::clamp(sine, -1.0, 1.0)) - std::atan2(o.z.raw(), a);
  const double level = a * std::cos(pitch) - o.z * std::sin(pitch);
  const double yaw = std::atan2(d.x.raw(), d.y.raw()) - std::atan2(o.x.raw(), level);
  return yaw_pitch_rotation(Real<double>(yaw), pitch);
}

TEST_CASE("the gun's rotation equals the form with angles, clamps included", "[body]") {
  Random random{3};
  double worst = 0;
  int clamped = 0;
  for (int i = 0; i < 2000; ++i) {
    const auto target = random_point<double>(random, i % 2 == 0 ? 5 : 0.2);
    const auto offset = random_point<double>(random, 0.2);
    const auto aim = aim_gun(target, offset);
    clamped += aim.inexact ? 1 : 0;
    worst = std::max<double>(worst, angle_between(aim.rotation, by_angles(target, offset)));
  }
  CHECK(worst < 1e-9);
  CHECK(clamped > 100);
}

TEST_BOTH("the barrel's line meets the target, and the gun stays level with up", "[body]") {
  using V = Vec3<TestType>;
  Random random{4};
  const V offset{0.02, 0.6, 0.08};
  const double range = GENERATE(1, 1e4);
  const V up = GENERATE(V::up(), V{0.6, 0, -0.8}, V{0, 0, -1});
  double worst = 0;
  for (int i = 0; i < 300; ++i) {
    const V target = normalize_or(random_point<TestType>(random, 1), {}) * range;
    const auto aim = aim_gun(target, offset, up);
    if (aim.inexact && length(cross(target, up)) < 0.021) continue;
    worst = std::max({worst, barrel_miss(aim, target, offset) / range,
                      gap(dot(aim.rotation * V::right(), up), 0)});
  }
  CHECK(worst < 2e-6);
}

TEST_BOTH("the gun reports a target too near, overhead or behind its muzzle", "[body]") {
  using V = Vec3<TestType>;
  const V offset{0.02, 0.6, 0.08};
  for (const V& target : {V{}, V{0, 0.05, 0}, V{0, 0, 5}, V{0.01, 0, -5}}) {
    const auto aim = aim_gun(target, offset);
    CHECK(aim.inexact);
    CHECK(gap(dot(aim.rotation, aim.rotation), 1) < 1e-6);
  }
  const auto inside = aim_gun(V{0, 0.5, 0}, offset);
  CHECK((inside.behind_muzzle && !inside.inexact));
  CHECK_FALSE(aim_gun(V{0, 0.7, 0}, offset).behind_muzzle);
}

TEST_BOTH("a gun's hand rotations must be unit", "[body]") {
  GunGeometry<TestType> geometry;
  CHECK(refused_field(geometry).empty());
  geometry.left_hand.w = 0;
  CHECK(refused_field(geometry) == "left_hand");
}

}  // namespace aimstep::test::gun
