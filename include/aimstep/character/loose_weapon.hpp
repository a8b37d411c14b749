#pragma once

#include <cstddef>
#include <cstdint>

#include "aimstep/weapon/feed.hpp"

namespace aimstep {

inline constexpr std::size_t max_weapons = 10;
inline constexpr std::uint16_t every_weapon_slot = 0xFFFF;  ///< as a mask

/// A weapon as it is dropped or picked up. With only a slot, it is full and cold, with its
/// starting reserve.
template <class T = float>
struct LooseWeapon {
  std::uint8_t slot = 0;   ///< in `CharacterConfig::weapons`
  std::int32_t spent = 0;  ///< of its magazine
  Real<T> heat_x60 = 0;    ///< as in LaserState
  bool overheated = false;
  std::int32_t reserve = -1;  ///< these three are as in Magazine: the spares go with the weapon
  std::int16_t capacity = -1;
  bool chambered = false;
  std::uint32_t attachments = 0;  ///< as in WeaponFitting

  template <class F>
  static constexpr void fields(F&& f) {
    using S = LooseWeapon;
    f("slot", &S::slot);
    f("spent", &S::spent, {"shots", Evidence::ours, at_least(0)});
    f("heat_x60", &S::heat_x60, {"", Evidence::ours, at_least(0)});
    f("overheated", &S::overheated);
    f("reserve", &S::reserve,
      AddedIn(2, {"rounds", Evidence::ours, between(-1, detail::largest_reserve)}));
    f("capacity", &S::capacity,
      AddedIn(2, {"rounds", Evidence::ours, between(-1, detail::largest_magazine)}));
    f("chambered", &S::chambered, AddedIn(2));
    f("attachments", &S::attachments, AddedIn(2));
  }
};

/// All that a weapon is to have fitted from now on.
struct WeaponFitting {
  std::uint8_t slot = 0;
  std::uint32_t attachments = 0;  ///< bit n: entry n of `CharacterConfig::attachments`

  template <class F>
  static constexpr void fields(F&& f) {
    f("slot", &WeaponFitting::slot);
    f("attachments", &WeaponFitting::attachments);
  }
};

}  // namespace aimstep
