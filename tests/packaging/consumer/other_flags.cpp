// Linked beside game.cpp but compiled with other flags. It runs the same job before main.
#include <cstdio>
#include <cstdlib>

#include "support/main_job.hpp"

namespace {

[[maybe_unused]] const bool same_bits = [] {
  if (aimstep::test::main_job_hash() == aimstep::test::main_job_golden) return true;
  std::puts("the file with other flags DIFFERS");
  std::exit(EXIT_FAILURE);
}();

}  // namespace
