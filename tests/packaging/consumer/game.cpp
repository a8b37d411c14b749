#include <cstdio>

#include "aimstep/version.hpp"
#include "support/main_job.hpp"

int main() {
  const bool same = aimstep::test::main_job_hash() == aimstep::test::main_job_golden;
  std::printf("aimstep %s: %s\n", aimstep::library_version, same ? "the golden hash" : "DIFFERS");
  return same ? 0 : 1;
}
