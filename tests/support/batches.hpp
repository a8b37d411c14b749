// Seeded columns for the batch tests.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include "aimstep/projectile/ballistics.hpp"
#include "aimstep/projectile/spray.hpp"
#include "support/catch.hpp"

namespace aimstep::test {

/// Every seventh item is at rest, and every fifth all but so along X.
template <class T>
class BatchItems {
 public:
  explicit BatchItems(std::size_t count) {
    Random random{count};
    const auto fill = [&](std::size_t column, double low, double high) {
      for (std::size_t i = 0; i < count; ++i) {
        cells_.at(column).push_back(static_cast<T>(uniform(random, low, high)));
      }
    };
    for (std::size_t column = 0; column < 6; ++column) fill(column, -300, 300);
    fill(mass, 0.01, 1);
    fill(drag, 0, 1e-3);
    fill(gravity_scale, -1, 3);
    fill(age, 0, 1);
    fill(life, 0.5, 1);
    for (std::size_t i = 0; i < count; i += 5) cells_[3][i] = static_cast<T>(1.001e-9);
    for (std::size_t i = 0; i < count; i += 7) cells_[3][i] = cells_[4][i] = cells_[5][i] = 0;
  }

  BallisticColumns<T> projectiles() {
    return {vectors(0), vectors(3), cells_[mass].data(), cells_[drag].data(),
            cells_[gravity_scale].data()};
  }

  SprayColumns<T> particles() {
    return {vectors(0), vectors(3), cells_[age].data(), cells_[life].data()};
  }

  BallisticMotion<T> motion(std::size_t i) const {
    return {{cells_[0][i], cells_[1][i], cells_[2][i]}, {cells_[3][i], cells_[4][i], cells_[5][i]}};
  }

  bool same_bits(const BatchItems& other) const {
    return std::equal(cells_.begin(), cells_.end(), other.cells_.begin(), [](auto& a, auto& b) {
      return a.empty() || std::memcmp(a.data(), b.data(), a.size() * sizeof(T)) == 0;
    });
  }

 private:
  enum Column : std::uint8_t { mass = 6, drag, gravity_scale, age, life, column_count };

  Vec3Columns<T> vectors(std::size_t first) {
    return {cells_[first].data(), cells_[first + 1].data(), cells_[first + 2].data()};
  }

  std::array<std::vector<T>, column_count> cells_;
};

}  // namespace aimstep::test
