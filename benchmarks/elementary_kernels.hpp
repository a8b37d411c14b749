#pragma once

#include <array>
#include <cstddef>

#include "aimstep/core/real.hpp"

namespace aimstep::bench {

/// Arguments and results that together fit in the first or second level of cache.
struct ElementaryTable {
  static constexpr std::size_t size = 4096;

  alignas(64) std::array<Real<float>, size> first;
  alignas(64) std::array<Real<float>, size> second;
  alignas(64) std::array<Real<float>, size> results;
};

template <class L, class Function>
void fill_results(ElementaryTable& table, Function function) {
  for (std::size_t i = 0; i < ElementaryTable::size; i += lane_count<L>) {
    store_lanes<L>(&table.results[i],
                   function(load_lanes<L>(&table.first[i]), load_lanes<L>(&table.second[i])));
  }
}

using ElementaryPass = void (*)(ElementaryTable&);

/// Eight lanes at a time. `sleef` is null in a build without SLEEF.
struct LanePasses {
  ElementaryPass ours;
  ElementaryPass sleef;
};

extern const LanePasses sin_lane_passes;
extern const LanePasses acos_lane_passes;
extern const LanePasses atan2_lane_passes;
extern const LanePasses pow_lane_passes;

}  // namespace aimstep::bench
