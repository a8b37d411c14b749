#include <array>
#include <thread>
#include <vector>

#include "support/batches.hpp"

namespace aimstep::test::batch_threads {

TEST_BOTH("ranges of a batch on threads give the bits of one pass", "[threads]") {
  const auto run = [](BatchItems<TestType>& items, BatchRange range) {
    for (int i = 0; i < 10; ++i) {
      step_batch(items.projectiles(), range, frame, 2);
      step_batch(items.particles(), range, {}, i % 2 == 0 ? 1.0 / 120 : 0.011);
    }
  };
  const BatchItems<TestType> before(503);
  auto whole = before;
  run(whole, {0, 503});

  auto shared = before;
  const std::array<std::size_t, 6> cuts{0, 3, 130, 130, 389, 503};  // inside groups of lanes
  std::vector<std::thread> threads;
  for (std::size_t i = 1; i < cuts.size(); ++i) {
    threads.emplace_back([&, i] { run(shared, {cuts[i - 1], cuts[i]}); });
  }
  for (std::thread& thread : threads) thread.join();

  CHECK_FALSE(whole.same_bits(before));
  CHECK(shared.same_bits(whole));
}

}  // namespace aimstep::test::batch_threads
