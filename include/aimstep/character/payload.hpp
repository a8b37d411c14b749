// What a weapon's shots do where they arrive. A match reads it; a game that has its own damage
// system leaves it empty.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "aimstep/combat/explosion.hpp"
#include "aimstep/combat/round.hpp"
#include "aimstep/projectile/ballistics.hpp"

namespace aimstep {

enum class RoundUse : std::uint8_t {
  explosion,  ///< one of the weapon's explosions sends it, as shrapnel or as an arc
  heat,       ///< the weapon fires it from a heat upward
  charge,     ///< likewise, from a charge in seconds
};
constexpr auto enum_names(RoundUse /*tag*/) {
  return std::array{"explosion", "heat", "charge"};
}

/// Of several that a shot qualifies for, the last is fired.
template <class T = float>
struct OtherRound {
  RoundUse use = RoundUse::explosion;
  Real<T> from = 0;
  RoundConfig<T> round{};  ///< a hit finds it by its projectile type
  BallisticsConfig<T> ballistics{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("use", &OtherRound::use);
    f("from", &OtherRound::from, {"", Evidence::ours, at_least(0)});
    f("round", &OtherRound::round);
    f("ballistics", &OtherRound::ballistics);
  }
};

template <class T = float>
struct WeaponPayload {
  RoundConfig<T> round{};  ///< for a hit of any projectile type but those of `others`
  BoundedArray<OtherRound<T>, 4> others{};
  BoundedArray<ExplosionConfig<T>, 4> explosions{};
  std::uint32_t overload_explosion = 0;  ///< at the muzzle, when a charge is held too long

  /// These two give null if there is none.
  const OtherRound<T>* other(std::uint32_t projectile_type) const {
    for (const OtherRound<T>& entry : others) {
      if (entry.round.projectile_type == projectile_type) return &entry;
    }
    return nullptr;
  }
  const ExplosionConfig<T>* explosion(std::uint32_t number) const {
    for (const ExplosionConfig<T>& entry : explosions) {
      if (entry.number == number && number != 0) return &entry;
    }
    return nullptr;
  }

  const RoundConfig<T>& round_of(std::uint32_t projectile_type) const {
    const OtherRound<T>* found = other(projectile_type);
    return found != nullptr ? found->round : round;
  }

  Validation broken_rule() const {
    Validation error;
    const auto need = [&](bool met, const Text& field, const char* reason) {
      if (!met && !error) error = ConfigError{field, reason};
    };
    const auto need_explosion = [&](std::uint32_t number, const Text& field) {
      need(number == 0 || explosion(number) != nullptr, field,
           "is not the number of one of the payload's explosions");
    };
    const auto check_round = [&](const RoundConfig<T>& checked, const Text& path) {
      need_explosion(checked.impact_explosion, Text(path) << ".impact_explosion");
      need_explosion(checked.expiry_explosion, Text(path) << ".expiry_explosion");
    };
    check_round(round, "round");
    need_explosion(overload_explosion, "overload_explosion");
    for (std::size_t i = 0; i < others.size(); ++i) {
      const Text path = Text("others[") << i << "].round";
      need(others[i].round.projectile_type != 0, Text(path) << ".projectile_type", "must not be 0");
      check_round(others[i].round, path);
    }
    for (std::size_t i = 0; i < explosions.size(); ++i) {
      const ExplosionConfig<T>& blast = explosions[i];
      const Text path = Text("explosions[") << i << "]";
      constexpr const char* unknown = "is not the projectile type of one of the payload's others";
      need(blast.shrapnel_count == 0 || other(blast.shrapnel_type) != nullptr,
           Text(path) << ".shrapnel_type", unknown);
      need(blast.arc_type == 0 || other(blast.arc_type) != nullptr, Text(path) << ".arc_type",
           unknown);
      need(!feeds_itself(blast, explosions.size()), path,
           "sends rounds whose explosions send more, without end");
    }
    return error;
  }

  template <class F>
  static constexpr void fields(F&& f) {
    f("round", &WeaponPayload::round);
    f("others", &WeaponPayload::others);
    f("explosions", &WeaponPayload::explosions);
    f("overload_explosion", &WeaponPayload::overload_explosion);
  }

 private:
  /// A chain longer than the list of explosions has come round.
  bool feeds_itself(const ExplosionConfig<T>& blast, std::size_t links_left) const {
    if (links_left == 0) return true;
    for (const std::uint32_t type :
         {blast.shrapnel_count > 0 ? blast.shrapnel_type : 0, blast.arc_type}) {
      const OtherRound<T>* sent = other(type);
      if (sent == nullptr) continue;
      for (const std::uint32_t number :
           {sent->round.impact_explosion, sent->round.expiry_explosion}) {
        const ExplosionConfig<T>* next = explosion(number);
        if (next != nullptr && feeds_itself(*next, links_left - 1)) return true;
      }
    }
    return false;
  }
};

}  // namespace aimstep
