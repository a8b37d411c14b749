#pragma once

#include <cstddef>
#include <cstdint>

#include "aimstep/core/fields.hpp"

namespace aimstep {

inline constexpr std::size_t max_weapons = 10;

/// A weapon as it is dropped or picked up. With only a slot, it is full and cold.
template <class T = float>
struct LooseWeapon {
  std::uint8_t slot = 0;   ///< in `CharacterConfig::weapons`
  std::int32_t spent = 0;  ///< of its magazine
  Real<T> heat_x60 = 0;    ///< as in LaserState
  bool overheated = false;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = LooseWeapon;
    f("slot", &S::slot);
    f("spent", &S::spent, {"shots", Evidence::ours, at_least(0)});
    f("heat_x60", &S::heat_x60, {"", Evidence::ours, at_least(0)});
    f("overheated", &S::overheated);
  }
};

}  // namespace aimstep
