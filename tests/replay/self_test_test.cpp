#include "aimstep/replay/self_test.hpp"

#include <cfenv>

#include "support/catch.hpp"

namespace aimstep::test::self {

TEST_CASE("the self-test passes, and names what differs under another rounding mode", "[replay]") {
  const SelfTestResult sound = self_test<float, float>();
  CHECK(sound);
  CHECK(sound.checks == 23);

  REQUIRE(std::fesetround(FE_TOWARDZERO) == 0);
  const SelfTestResult broken = self_test<float, float>();
  std::fesetround(FE_TONEAREST);
  CHECK_FALSE(broken);
  CHECK(broken.mechanic == std::string("elementary functions"));
  CHECK(broken.precision == std::string("float"));
}

}  // namespace aimstep::test::self
