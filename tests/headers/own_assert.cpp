// A host's assert replaces ours, and the standard one is then not used.
#include <cstdlib>

namespace {

bool misuse_expected = false;

void host_assert(bool holds) {
  if (!holds) std::exit(misuse_expected ? EXIT_SUCCESS : EXIT_FAILURE);
}

}  // namespace

#define AIMSTEP_ASSERT(condition) host_assert(condition)
#include "aimstep/core/bounded_array.hpp"

int main() {
  aimstep::BoundedArray<int, 4> numbers;
  if (!numbers.push_back(1)) return EXIT_FAILURE;
  numbers[0] = 2;
  misuse_expected = true;
  numbers[1] = 3;
  return EXIT_FAILURE;
}
