#include "aimstep/core/quaternion.hpp"

#include "aimstep/core/angles.hpp"
#include "aimstep/core/transform.hpp"
#include "aimstep/interop/eigen.hpp"
#include "support/catch.hpp"

namespace aimstep::test::quaternions {

template <class T>
constexpr double tolerance = 16.0 * std::numeric_limits<T>::epsilon();

template <class T>
Eigen::Quaterniond exact(const Quat<T>& q) {
  return to_eigen(q).template cast<double>();
}

/// Between the coefficients, so a result that is not unit fails too. q and -q are one rotation.
template <class T>
double apart(const Quat<T>& ours, const Eigen::Quaterniond& theirs) {
  const double sign = exact(ours).dot(theirs) < 0 ? -1 : 1;
  return (exact(ours).coeffs() - sign * theirs.coeffs()).norm();
}

template <class T>
Quat<T> random_rotation(Random& random) {
  const Vec3<T> vector = random_point<T>(random, 1);
  return normalize(Quat<T>(vector, uniform(random, -1, 1)));
}

template <class T>
Vec3<T> random_direction(Random& random) {
  return normalize_or(random_point<T>(random, 1), {});
}

TEST_BOTH("quaternion algebra agrees with Eigen", "[core]") {
  using T = TestType;
  Random random{1};
  for (int i = 0; i < 100; ++i) {
    const Quat<T> a = random_rotation<T>(random);
    const Quat<T> b = random_rotation<T>(random);
    const Vec3<T> v = random_direction<T>(random);
    const Eigen::Vector3d ev = to_eigen(v).template cast<double>();
    const Real<T> t = uniform(random, 0, 1);
    const Eigen::Vector3d turned = exact(a) * ev;
    CHECK(apart(a * b, exact(a) * exact(b)) < tolerance<T>);
    CHECK(apart(inverse(a), exact(a).inverse()) < tolerance<T>);
    CHECK(gap(a * v, {turned.x(), turned.y(), turned.z()}) < tolerance<T>);
    CHECK(apart(slerp(a, b, t), exact(a).slerp(t, exact(b))) < tolerance<T>);
    CHECK(gap(angle_between(a, b), exact(a).angularDistance(exact(b))) < tolerance<T>);
    CHECK(apart(rotation_about(v, t * 8), Eigen::Quaterniond(Eigen::AngleAxisd(t * 8, ev))) <
          tolerance<T>);
  }
}

TEST_BOTH("a look rotation is a yaw to the right, then a pitch, with no roll", "[core]") {
  using T = TestType;
  for (int yaw_deg = -180; yaw_deg <= 180; yaw_deg += 45) {
    for (const double pitch_deg : {-89.9, -30.0, 0.0, 60.0, 89.9}) {
      const Real<T> yaw = yaw_deg * degree;
      const Real<T> pitch = pitch_deg * degree;
      const Eigen::Quaterniond expected = Eigen::AngleAxisd(-yaw, Eigen::Vector3d::UnitZ()) *
                                          Eigen::AngleAxisd(pitch, Eigen::Vector3d::UnitX());
      CHECK(apart(yaw_pitch_rotation(yaw, pitch), expected) < tolerance<T>);
      CHECK(apart(look_rotation(direction_of(yaw, pitch) * 1000), expected) < tolerance<T>);
    }
  }
}

TEST_BOTH("at the poles a look rotation has yaw 0, and a zero vector gives none", "[core]") {
  using V = Vec3<TestType>;
  for (const V& pole : {V::up(), -V::up()}) {
    CHECK(gap(look_rotation(pole) * V::forward(), pole) < tolerance<TestType>);
    CHECK(gap(look_rotation(pole) * V::right(), V::right()) < tolerance<TestType>);
  }
  CHECK(difference(look_rotation(V{}), {}).empty());
  CHECK(difference(normalize(Quat<TestType>{0, 0, 0, 0}), {}).empty());
}

TEST_BOTH("the turn between two vectors is the shortest, and arrives", "[core]") {
  using T = TestType;
  Random random{2};
  for (int i = 0; i < 100; ++i) {
    const Vec3<T> from = random_direction<T>(random);
    const Vec3<T> to = random_direction<T>(random);
    const Quat<T> turn = rotation_between(from, to);
    CHECK(gap(turn * from, to) < 4 * tolerance<T>);
    CHECK(gap(angle_between(turn, Quat<T>{}), angle_between(from, to)) < 4 * tolerance<T>);
    CHECK(angle_between(rotation_between(from, from), Quat<T>{}) < tolerance<T>);
  }
}

TEST_BOTH("the turn between opposite or nearly opposite vectors arrives", "[core]") {
  using V = Vec3<TestType>;
  const double offset = GENERATE(0, 1e-9, 1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2);
  Random random{3};
  double worst = 0;
  for (int i = 0; i < 200; ++i) {
    const std::array axes{V::right(), V::forward(), V::up(), -V::up()};
    const V from = i < 4 ? axes[static_cast<std::size_t>(i)] : random_direction<TestType>(random);
    const V to = normalize_or(random_direction<TestType>(random) * offset - from, {});
    const Quat<TestType> turn = rotation_between(from, to);
    REQUIRE(all_finite(turn));
    worst = std::fmax(worst, gap(turn * from, to));
  }
  INFO(offset);
  CHECK(worst < 2e-6);
}

TEST_BOTH("rotations whose dot product rounds above 1 blend without a NaN", "[core]") {
  using T = TestType;
  Random random{4};
  int above_one = 0;
  for (int i = 0; i < 100; ++i) {
    const Quat<T> q = random_rotation<T>(random);
    const Quat<T> negated(-q.vector(), -q.w);
    above_one += dot(q, q) > 1 ? 1 : 0;
    CHECK(apart(slerp(q, q, 0.5), exact(q)) < tolerance<T>);
    CHECK(apart(slerp(q, negated, 0.5), exact(q)) < tolerance<T>);
    CHECK(apart(rotate_toward(q, negated, 0), exact(q)) < tolerance<T>);
    CHECK(angle_between(q, negated) < tolerance<T>);
  }
  CHECK(above_one > 0);
}

TEST_BOTH("rotate_toward turns by its limit the short way, and lands on the goal", "[core]") {
  using T = TestType;
  const Quat<T> from = yaw_rotation(Real<T>(170 * degree));
  const Quat<T> to = yaw_rotation(Real<T>(-150 * degree));
  const Quat<T> expected = yaw_rotation(Real<T>(185 * degree));
  CHECK(apart(rotate_toward(from, to, 15 * degree), exact(expected)) < tolerance<T>);
  CHECK(difference(rotate_toward(from, to, 41 * degree), to).empty());
}

TEST_BOTH("transforms compose and invert as Eigen's do", "[core]") {
  using T = TestType;
  Random random{5};
  const auto isometry = [](const Transform<T>& t) {
    return Eigen::Translation<T, 3>(to_eigen(t.position)) * to_eigen(t.rotation);
  };
  for (int i = 0; i < 20; ++i) {
    const Transform<T> a{random_point<T>(random, 1), random_rotation<T>(random)};
    const Transform<T> b{random_point<T>(random, 1), random_rotation<T>(random)};
    const Vec3<T> point = random_point<T>(random, 1);
    const Vec3<T> expected = isometry(a).inverse() * isometry(b) * to_eigen(point);
    CHECK(gap(inverse(a) * b * point, expected) < 2 * tolerance<T>);
  }
}

}  // namespace aimstep::test::quaternions
