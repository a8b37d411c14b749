#include "aimstep/core/refuse_once.hpp"

#include "support/catch.hpp"

namespace aimstep::test::refusing {

/// 'a' and 'b' are reasons and '-' is none, with the trigger down; ' ' lets go of it.
template <class Memory>
std::string reports(std::string ticks) {
  Memory memory{};
  for (char& tick : ticks) {
    const Refusal reason = tick == 'a' ? Refusal::forbidden : Refusal::muzzle_blocked;
    if (refuse_once(memory, tick != ' ', tick == '-' ? Refusal::none : reason) == Refusal::none) {
      tick = '.';
    }
  }
  return ticks;
}

TEST_CASE("a press reports a reason once, and the next press again", "[core]") {
  CHECK(reports<std::uint32_t>("aa-abba ab") == "a...b...ab");
  CHECK(reports<Refusal>("aa-abba ab") == "a...b.a.ab");
}

}  // namespace aimstep::test::refusing
