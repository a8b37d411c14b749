#include "aimstep/locomotion/stick.hpp"

#include "support/catch.hpp"

namespace aimstep::test::stick {

TEST_BOTH("a stick's diagonal is no faster, and a slow walk is kept", "[locomotion]") {
  const StickConfig<TestType> linear{0.1, 1};
  const auto diagonal = read_stick(linear, {{1, 1}});
  CHECK(diagonal.magnitude == 1);
  CHECK(gap(diagonal.direction, {std::sqrt(0.5), std::sqrt(0.5), 0}) < 1e-6);
  CHECK(gap(read_stick(linear, {{0.3, 0}}).magnitude, 0.3) < 1e-6);
}

TEST_BOTH("a stick is zero below its dead zone, and not at its edge", "[locomotion]") {
  const StickConfig<TestType> config{0.25};
  CHECK(difference(read_stick(config, {{0.2499, 0}}), {}).empty());
  CHECK(gap(read_stick(config, {{0.25, 0}}).magnitude, 0.5) < 1e-6);
  CHECK(difference(read_stick(StickConfig<TestType>{0}, {}), {}).empty());
  CHECK(read_stick(config, {{not_a_number, 0}}).faults.bad_input);
  CHECK(refused_field(StickConfig<TestType>{0.1, 0}) == "exponent");
}

TEST_BOTH("the move direction follows the camera, even when it looks straight down",
          "[locomotion]") {
  const double pitch = GENERATE(-90, -45, 0, 90) * degree;
  const Real<TestType> yaw = steering_yaw(yaw_pitch_rotation(Real<TestType>(90 * degree), pitch));
  CHECK(gap(read_stick<TestType>({}, {{0, 1}, yaw}).direction, {1, 0, 0}) < 1e-6);
  CHECK(gap(read_stick<TestType>({}, {{1, 0}, yaw}).direction, {0, -1, 0}) < 1e-6);
}

}  // namespace aimstep::test::stick
