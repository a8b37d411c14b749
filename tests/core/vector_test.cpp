#include "aimstep/core/vector.hpp"

#include "aimstep/core/angles.hpp"
#include "aimstep/interop/eigen.hpp"
#include "support/catch.hpp"

namespace aimstep::test::vectors {

template <class T>
Eigen::Vector3d exact(const Vec3<T>& v) {
  return to_eigen(v).template cast<double>();
}

TEST_BOTH("vector arithmetic agrees with Eigen", "[core]") {
  using V = Vec3<TestType>;
  const double tolerance = 8.0 * std::numeric_limits<TestType>::epsilon();
  Random random{1};
  for (int i = 0; i < 100; ++i) {
    const V a = random_point<TestType>(random, 1);
    const V b = random_point<TestType>(random, 1);
    const Eigen::Vector3d ea = exact(a);
    const Eigen::Vector3d eb = exact(b);
    const Eigen::Hyperplane<double, 3> plane(eb.normalized(), 0);
    CHECK((exact(-a + b * 2 - 3 * a / 4) - (-ea + eb * 2 - 3 * ea / 4)).norm() < tolerance);
    CHECK((exact(cross(a, b)) - ea.cross(eb)).norm() < tolerance);
    CHECK((exact(normalize_or(a, {})) - ea.normalized()).norm() < tolerance);
    CHECK((exact(project_on_plane(a, normalize_or(b, {}))) - plane.projection(ea)).norm() <
          tolerance);
    CHECK(gap(dot(a, b), ea.dot(eb)) < tolerance);
    CHECK(gap(distance(a, b), (ea - eb).norm()) < tolerance);
    CHECK(gap(std::cos(double{angle_between(a, b)}), ea.normalized().dot(eb.normalized())) <
          tolerance);
  }
}

TEST_BOTH("a dot product is summed left to right", "[core]") {
  CHECK(dot(Vec3<TestType>{0x1p60, -0x1p60, 1}, {1, 1, 1}) == 1);
  CHECK(dot(Vec3<TestType>{1, 0x1p60, -0x1p60}, {1, 1, 1}) == 0);
}

TEST_BOTH("clamp_length shortens only what is too long", "[core]") {
  const Vec2<TestType> v{3, 4};
  CHECK(difference(clamp_length(v, 5), v).empty());
  CHECK(difference(clamp_length(v, 2.5), {1.5, 2}).empty());
  CHECK(length(clamp_length(v, 0)) == 0);
  CHECK(length(clamp_length(Vec3<TestType>{}, 0)) == 0);
}

TEST_BOTH("vectors with no direction take the stated fallbacks", "[core]") {
  using V = Vec3<TestType>;
  CHECK(gap(normalize_or(V{1e-12, 0, 0}, V::up()), V::up()) == 0);
  CHECK(gap(right_of(V::up()), V::right()) == 0);
  CHECK(yaw_of(V{-0.0, -0.0, 1}) == 0);
  CHECK(pitch_of(V{}) == 0);
  CHECK(angle_between(V{}, V{-1, -1, -1}) == 0);
  CHECK(gap(angle_between(V::up(), -V::up()), pi) < 1e-6);
}

TEST_BOTH("yaw grows to the right of +Y and pitch grows upward", "[core]") {
  using V = Vec3<TestType>;
  const V direction = direction_of(radians(Real<TestType>(90)), 30 * degree);
  CHECK(gap(direction, {std::sqrt(0.75), 0, 0.5}) < 1e-6);
  CHECK(gap(degrees(yaw_of(V{-2, -2, 7})), -135) < 1e-4);
  CHECK(gap(degrees(pitch_of(V{3, 4, -5})), -45) < 1e-4);
  CHECK(gap(right_of(direction), {0, -1, 0}) < 1e-6);
  CHECK(gap(Ray<TestType>{{1, 1, 1}}.at(2), {1, 3, 1}) == 0);
}

TEST_BOTH("the angle between nearly equal vectors keeps its digits", "[core]") {
  CHECK(gap(angle_between(Vec3<TestType>{1e-6, 1, 0}, {0, 1, 0}), 1e-6) < 1e-12);
}

}  // namespace aimstep::test::vectors
