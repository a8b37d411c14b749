#pragma once

#include <cstdint>

#include "aimstep/core/values.hpp"

namespace aimstep {

/// What a round has been through since it left. A damage system sets it; flight only counts
/// `unarmed` down, and spares `passed`.
template <class T = float>
struct RoundPassage {
  Real<T> unarmed = 0;          ///< how far it must still fly before it can explode
  EntityId passed = no_entity;  ///< if set, it passes through this one in place of its owner
  std::uint32_t penetration_spent = 0;
  std::uint32_t ricochets = 0;

  void fly(Real<T> metres) { unarmed = unarmed - metres > 1e-6 ? unarmed - metres : Real<T>(0); }

  template <class F>
  static constexpr void fields(F&& f) {
    f("unarmed", &RoundPassage::unarmed, {"m", Evidence::ours, at_least(0)});
    f("passed", &RoundPassage::passed);
    f("penetration_spent", &RoundPassage::penetration_spent);
    f("ricochets", &RoundPassage::ricochets);
  }
};

}  // namespace aimstep
