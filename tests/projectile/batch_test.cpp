#include <vector>

#include "support/batches.hpp"

namespace aimstep::test::batch {

/// Both kinds of batch; the spray once by the square root and once by the general power.
template <class L, class T>
BatchItems<T> stepped(BatchItems<T> items, BatchRange range) {
  Faults faults = step_batch<T, L>(items.projectiles(), range, frame, 2);
  faults |= step_batch<T, L>(items.particles(), range, {}, 1.0 / 120);
  faults |= step_batch<T, L>(items.particles(), range, {}, 0.011);
  REQUIRE_FALSE(faults);
  return items;
}

TEST_BOTH("every lane width gives the scalar's bits, for any count and start", "[projectile]") {
  using T = TestType;
  for (std::size_t count = 0; count <= 35; ++count) {
    const BatchItems<T> items(count);
    for (const BatchRange range :
         {BatchRange{0, count}, BatchRange{count / 4, count - count / 5}}) {
      CAPTURE(count, range.first);
      const auto scalar = stepped<T>(items, range);
      CHECK(scalar.same_bits(items) == (count == 0));
      CHECK(stepped<Lanes<T, 2>>(items, range).same_bits(scalar));
      CHECK(stepped<Lanes<T, 4>>(items, range).same_bits(scalar));
      CHECK(stepped<Lanes<T, 8>>(items, range).same_bits(scalar));
      CHECK(stepped<Lanes<T, 16>>(items, range).same_bits(scalar));
    }
  }
}

TEST_BOTH("a batch flies each item of its range as one body, and no other", "[projectile]") {
  const BatchItems<TestType> before(40);
  auto items = before;
  const auto columns = items.projectiles();
  step_batch(columns, {3, 30}, frame, 3);
  for (std::size_t i = 0; i < 40; ++i) {
    const BallisticsConfig<TestType> config{0, columns.mass[i], columns.drag[i],
                                            columns.gravity_scale[i], 3};
    const double dt = i >= 3 && i < 30 ? frame : 0;
    CHECK(difference(items.motion(i), ballistic_flight(before.motion(i), config, dt)).empty());
  }
}

TEST_BOTH("a batch changes nothing when its step is zero or unusable", "[projectile]") {
  const BatchItems<TestType> before(9);
  auto items = before;
  CHECK_FALSE(step_batch(items.projectiles(), {0, 9}, 0));
  CHECK_FALSE(step_batch(items.particles(), {0, 9}, {}, 0));
  for (const double dt : {-frame, not_a_number, infinity}) {
    CHECK(step_batch(items.projectiles(), {0, 9}, dt).bad_input);
    CHECK(step_batch(items.particles(), {0, 9}, {}, dt).bad_input);
  }
  CHECK(step_batch(items.projectiles(), {5, 4}, frame).bad_input);
  CHECK(step_batch(items.particles(), {5, 4}, {}, frame).bad_input);
  CHECK(step_batch(items.projectiles(), {0, 9}, frame, 0).bad_input);
  CHECK(step_batch(items.projectiles(), {0, 9}, frame, 65).bad_input);
  CHECK(items.same_bits(before));
}

TEST_CASE("a batch steps a game's own arrays", "[projectile]") {
  constexpr std::size_t count = 100;
  using Column = std::vector<float>;
  Column x(count);
  Column y(count);
  Column z(count);
  Column vx(count);
  Column vy(count, 900);
  Column vz(count);
  const Column mass(count, 0.0045F);
  const Column drag(count, 0);
  const Column gravity_scale(count, 1);

  BallisticColumns<float> columns;
  columns.position = {x.data(), y.data(), z.data()};
  columns.velocity = {vx.data(), vy.data(), vz.data()};
  columns.mass = mass.data();
  columns.drag = drag.data();
  columns.gravity_scale = gravity_scale.data();
  const Faults faults = step_batch(columns, {0, count}, 1.0 / 120);

  CHECK_FALSE(faults);
  CHECK(gap(y.back(), 7.5) < 1e-6);
  CHECK(gap(vz.front(), -9.82 / 120) < 1e-6);
}

}  // namespace aimstep::test::batch
