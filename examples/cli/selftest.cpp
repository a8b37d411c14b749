#include <fmt/format.h>

#include "aimstep/replay/self_test.hpp"
#include "aimstep/version.hpp"
#include "cli/commands.hpp"

namespace aimstep::tool {

ExitStatus selftest_command(const SelftestOptions& /*options*/) {
  const SelfTestResult result = self_test();
  if (!result) {
    fmt::print("self-test failed: {} in {} differs from the known bits\n", result.mechanic,
               result.precision);
    return ExitStatus::comparison_failed;
  }
  fmt::print("self-test passed: {} checks give the bits of simulation version {}\n", result.checks,
             simulation_version);
  return ExitStatus::done;
}

}  // namespace aimstep::tool
