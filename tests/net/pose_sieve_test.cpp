#include "aimstep/net/detail/pose_sieve.hpp"

#include "aimstep/net/detail/pose_blend.hpp"
#include "support/catch.hpp"

namespace aimstep::test::pose_sieves {

TEST_CASE("the sieve passes every body whose blend is near, and few others", "[net]") {
  Random random{6};
  const auto any = [&](double size) {
    return Vec3<>{uniform(random, -size, size), uniform(random, -size, size), 0};
  };
  int near_ones = 0;
  int passed = 0;
  constexpr int trials = 4000;
  for (int i = 0; i < trials; ++i) {
    MatchBody<> body;
    body.position = any(12);
    body.velocity = any(10);
    body.radius = 0.4;
    const detail::BodyPose from = detail::pose_of(body, 1);
    body.position += body.velocity * 0.1;
    detail::BodyPose to = detail::pose_of(body, 1);
    if (i % 50 == 0) to.ride.velocity = {900, 900, 0};
    const Real<float> age = i % 2 == 0 ? 0.2 : 0;
    const detail::PoseBlend<float> blend(from, to, draw(random), 0.1, age);

    const Vec3<> center = any(12);
    const Real<float> radius = uniform(random, 0, 3);
    const bool passes = detail::PoseSieve(detail::Vicinity::around(center, radius),
                                          real_cast<double>(age))(from, to);
    const Real<float> reach =
        blend.reach() + length(blend.velocity()) * age + length(blend.carried());
    const bool is_near = length(flat(blend.middle() - center)) <= radius + reach;
    REQUIRE((passes || !is_near));
    near_ones += is_near ? 1 : 0;
    passed += passes ? 1 : 0;
  }
  CHECK(near_ones > trials / 50);
  CHECK(passed < trials / 4);
}

}  // namespace aimstep::test::pose_sieves
