#include "aimstep/interop/eigen.hpp"

#include "aimstep/aim/follow.hpp"
#include "aimstep/aim/projection.hpp"
#include "support/catch.hpp"

namespace aimstep::test::eigen_bridge {

template <class T>
using Vector3 = Eigen::Matrix<T, 3, 1>;
template <class T>
using Isometry = Eigen::Transform<T, 3, Eigen::Isometry>;

TEST_CASE("Eigen vectors go into a step and come out of it by assignment", "[interop]") {
  FollowState<> state;
  FollowInput<> input;
  const Eigen::Vector3f eye(1, 2, 3);
  const Eigen::Vector3f target(1, 12, 3);
  input.origin = eye;
  input.desired = target - eye;
  const Eigen::Vector3f offset = step(state, {}, input, frame).offset;
  CHECK(offset == Eigen::Vector3f(0, 10, 0));
}

TEST_BOTH("every kind of Eigen vector converts", "[interop]") {
  using T = TestType;
  std::array<T, 3> raw{1, 2, 3};
  const Eigen::Matrix<T, 4, 1> four(1, 2, 3, 4);
  const Eigen::Matrix<T, 3, 3> twice = 2 * Eigen::Matrix<T, 3, 3>::Identity();
  const std::array<Vec3<T>, 6> all{
      Eigen::Map<const Vector3<T>>(raw.data()), four.template head<3>(),
      Eigen::Matrix<T, 1, 3>(1, 2, 3),          Eigen::Array<T, 3, 1>(1, 2, 3),
      twice * Vector3<T>(0.5, 1, 1.5),          Eigen::Vector3i(1, 2, 3).cast<T>()};
  for (const Vec3<T>& v : all) CHECK(difference(v, {1, 2, 3}).empty());

  const Vec3<T> ours{4, 5, 6};
  Vector3<T> assigned;
  assigned = ours;
  const Eigen::Matrix<T, 1, 3> row = ours;
  Eigen::Map<Vector3<T>>(raw.data()) = to_eigen(ours);
  CHECK(assigned == Vector3<T>(4, 5, 6));
  CHECK(row.transpose() == assigned);
  CHECK(raw == std::array<T, 3>{4, 5, 6});

  const Vec2<T> pair = four.template tail<2>();
  const Eigen::Matrix<T, 2, 1> back = pair;
  CHECK(back == Eigen::Matrix<T, 2, 1>(3, 4));
}

TEST_CASE("Eigen types of another size or scalar do not convert", "[interop]") {
  STATIC_REQUIRE_FALSE(std::is_convertible_v<Eigen::Vector3d, Vec3<float>>);
  STATIC_REQUIRE_FALSE(std::is_convertible_v<Eigen::Vector2f, Vec3<float>>);
  STATIC_REQUIRE_FALSE(std::is_convertible_v<Eigen::VectorXf, Vec3<float>>);
  STATIC_REQUIRE_FALSE(std::is_convertible_v<Eigen::Vector4f, Quat<float>>);
  STATIC_REQUIRE_FALSE(std::is_convertible_v<Eigen::Projective3f, Transform<float>>);
}

TEST_BOTH("quaternions keep their meaning across Eigen's other argument order", "[interop]") {
  using T = TestType;
  const Eigen::Quaternion<T> theirs = yaw_rotation(Real<T>(half_pi));
  CHECK((theirs * Vector3<T>::UnitY() - Vector3<T>::UnitX()).norm() < 1e-6);
  const std::array<T, 4> stored{1, 2, 3, 4};
  const Quat<T> mapped = Eigen::Map<const Eigen::Quaternion<T>>(stored.data());
  CHECK(difference(mapped, {1, 2, 3, 4}).empty());
}

TEST_BOTH("transforms move points as Eigen's do, half turns included", "[interop]") {
  using T = TestType;
  Random random{1};
  for (int i = 0; i < 200; ++i) {
    const Vector3<T> axis =
        i < 3 ? Vector3<T>::Unit(i) : to_eigen(random_point<T>(random, 1)).normalized();
    const auto angle = static_cast<T>(i < 20 ? pi : uniform(random, -pi, pi));
    Isometry<T> theirs(Eigen::AngleAxis<T>(angle, axis));
    theirs.translation() = to_eigen(random_point<T>(random, 5));
    const Vec3<T> point = random_point<T>(random, 5);
    const Transform<T> ours = theirs;
    const Isometry<T> back = ours;
    CHECK(gap(ours * point, Vec3<T>(theirs * to_eigen(point))) < 1e-5);
    CHECK((back.matrix() - theirs.matrix()).norm() < 1e-5);
  }
}

TEST_BOTH("an affine transform loses its scale, and one that is not finite stays so", "[interop]") {
  using T = TestType;
  const Transform<T> ours{{1, 2, 3}, yaw_pitch_rotation(Real<T>(1), 0.5)};
  Eigen::Transform<T, 3, Eigen::Affine> affine = ours;
  const Eigen::Transform<T, 3, Eigen::AffineCompact> compact = ours;
  affine.scale(Vector3<T>(2, 3, 100));
  for (const Transform<T>& back : {Transform<T>(affine), Transform<T>(compact)}) {
    CHECK(gap(back.position, ours.position) == 0);
    CHECK(angle_between(back.rotation, ours.rotation) < 1e-6);
  }
  affine(1, 1) = static_cast<T>(not_a_number);
  CHECK_FALSE(all_finite(Transform<T>(affine)));
}

TEST_CASE("the view and projection matrices agree with the reticle's projection", "[interop]") {
  const Transform<> camera{{3, -2, 1.6}, yaw_pitch_rotation(Real<>(0.7), -0.2)};
  const Vec3<> point{9, 3, 1};
  const Perspective<> lens{60, 16.0 / 9, 0.1, 500};
  const Eigen::Matrix4f world_to_clip = projection_matrix(lens) * view_matrix(camera);
  const Eigen::Vector3f device = (world_to_clip * to_eigen(point).homogeneous()).hnormalized();
  const Vec2<> expected = project(point - camera.position, camera.rotation, 60).position;
  CHECK(gap(device.x() * 960, expected.x) < 1e-3);
  CHECK(gap(device.y() * 540, expected.y) < 1e-3);
}

TEST_BOTH("the frustum's corners land on the corners of clip space", "[interop]") {
  using T = TestType;
  const auto corner = [](ClipDepth depth, T range) -> Vec3<T> {
    const Eigen::Matrix<T, 4, 1> world(2 * range, range, range, 1);
    const Perspective<T> lens{90, 2, 0.5, 100, depth};
    return (projection_matrix(lens) * view_matrix(Transform<T>()) * world).hnormalized();
  };
  CHECK(gap(corner(ClipDepth::minus_one_to_one, 0.5), {1, 1, -1}) < 1e-6);
  CHECK(gap(corner(ClipDepth::minus_one_to_one, 100), {1, 1, 1}) < 1e-6);
  CHECK(gap(corner(ClipDepth::zero_to_one, 0.5), {1, 1, 0}) < 1e-6);
  CHECK(gap(corner(ClipDepth::zero_to_one, 100), {1, 1, 1}) < 1e-6);
  CHECK(gap(corner(ClipDepth::one_to_zero, 0.5), {1, 1, 1}) < 1e-6);
  CHECK(gap(corner(ClipDepth::one_to_zero, 100), {1, 1, 0}) < 1e-6);
  CHECK(refused_field(Perspective<T>{}).empty());
  CHECK(refused_field(Perspective<T>{60, 0}) == "aspect");
  CHECK(refused_field(Perspective<T>{60, 1, 5, 5}) == "far_clip");
}

template <class T>
struct Mote {
  Real<T> age = 0;
  Vec3<T> position{};
  std::uint32_t id = 0;

  template <class F>
  static constexpr void fields(F&& f) {
    f("age", &Mote::age);
    f("position", &Mote::position);
    f("id", &Mote::id);
  }
};

TEST_BOTH("a pool's columns are viewed, not copied", "[interop]") {
  using T = TestType;
  Pool<Mote, T, 5> pool;
  CHECK(eigen_map<&Mote<T>::position>(pool).rows() == 0);
  REQUIRE(pool.push_back({1, {1, 2, 3}, 7}));
  REQUIRE(pool.push_back({2, {3, 6, 9}, 8}));
  const auto& seen = pool;
  CHECK(gap(Vec3<T>(eigen_map<&Mote<T>::position>(seen).colwise().mean()), {2, 4, 6}) == 0);
  CHECK(eigen_map<&Mote<T>::age>(seen).sum() == 3);
  CHECK(eigen_map<&Mote<T>::id>(seen).sum() == 15);
  eigen_map<&Mote<T>::position>(pool).col(2).setZero();
  CHECK(gap(pool.get(1).position, {3, 6, 0}) == 0);
}

TEST_BOTH("arrays are viewed as Eigen matrices, and Eigen matrices as columns", "[interop]") {
  using T = TestType;
  std::array<Vec3<T>, 2> points{{{1, 2, 3}, {4, 5, 6}}};
  eigen_map(points.data(), points.size()).row(1) *= 10;
  CHECK(gap(points[1], {4, 50, 6}) == 0);
  const std::array<Real<T>, 3> numbers{1, 2, 4};
  CHECK(eigen_map(numbers.data(), numbers.size()).sum() == 7);

  Eigen::Matrix<T, Eigen::Dynamic, 3> batch = eigen_map(points.data(), points.size()).transpose();
  const Vec3Columns<T> columns = columns_of(batch);
  CHECK(gap(Vec3<T>{columns.x[1], columns.y[1], columns.z[1]}, points[1]) == 0);
}

}  // namespace aimstep::test::eigen_bridge
