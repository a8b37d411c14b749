// The state and the output of a character's weapons.
#pragma once

#include <cstddef>
#include <cstdint>

#include "aimstep/character/loose_weapon.hpp"
#include "aimstep/character/weapon_config.hpp"
#include "aimstep/weapon/muzzle.hpp"

namespace aimstep {

/// What stays with a weapon. While it is put away, only a heat sink cools.
template <class T = float>
struct CarriedWeapon {
  WeaponKey key{};
  std::uint8_t selector = 0;
  bool overheated = false;  ///< this and the next two are as it was put away
  Real<T> heat_x60 = 0;
  Magazine magazine{};
  std::uint32_t attachments = 0;  ///< as in WeaponFitting
  FireRate rate = FireRate::normal;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = CarriedWeapon;
    f("key", &S::key);
    f("selector", &S::selector);
    f("overheated", &S::overheated);
    f("heat_x60", &S::heat_x60);
    f("magazine", &S::magazine);
    f("attachments", &S::attachments, AddedIn(2));
    f("rate", &S::rate, AddedIn(2));
  }
};

template <class T = float>
struct FiringState {
  BoundedArray<CarriedWeapon<T>, max_weapons> carried{};  ///< by slot, up to the highest held yet
  std::uint8_t slot = 0;
  bool awaiting_release = false;     ///< a trigger held through a swap does not fire
  Refusal reported = Refusal::none;  ///< last, in this pull of a spray's trigger
  EntityId beam_entity = no_entity;
  FireState<T> fire{};
  SpreadState<T> spread{};
  ChargeState<T> charge{};
  LaserState<T> laser{};
  LockState<T> lock{};
  SprayEmitterState<T> spray{};
  std::uint16_t missing = 0;    ///< bit n: it does not carry the weapon of slot n
  bool unarmed = false;         ///< the weapon of `slot` is holstered or missing
  std::uint8_t own_path = 0;    ///< of the weapon in hand, in the last tick
  std::int32_t draw_ticks = 0;  ///< left
  HeatState<T> heat{};
  WindUpState wind_up{};
  SpreadBloomState<T> bloom{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = FiringState;
    f("carried", &S::carried);
    f("slot", &S::slot);
    f("awaiting_release", &S::awaiting_release);
    f("reported", &S::reported);
    f("beam_entity", &S::beam_entity);
    f("fire", &S::fire);
    f("spread", &S::spread);
    f("charge", &S::charge);
    f("laser", &S::laser);
    f("lock", &S::lock);
    f("spray", &S::spray);
    f("missing", &S::missing, AddedIn(2));
    f("unarmed", &S::unarmed, AddedIn(2));
    f("own_path", &S::own_path, AddedIn(2));
    f("draw_ticks", &S::draw_ticks, AddedIn(2, {"ticks", Evidence::ours, at_least(0)}));
    f("heat", &S::heat, AddedIn(2));
    f("wind_up", &S::wind_up, AddedIn(2));
    f("bloom", &S::bloom, AddedIn(2));
  }
};

template <class T = float>
struct Pellet {
  Vec3<T> direction{};  ///< after spread; before it, see `FiringOutput::muzzle`
  Vec3<T> end{};        ///< of a hitscan's tracer; on other paths, the muzzle

  template <class F>
  static constexpr void fields(F&& f) {
    f("direction", &Pellet::direction);
    f("end", &Pellet::end, world_position);
  }
};

/// The parts that belong to other paths keep their defaults.
template <class T = float>
struct FiringOutput {
  FiringPath path = FiringPath::hitscan;
  bool handled = false;             ///< this path took a request, so no other acts on it
  bool fired = false;               ///< a shot left; keeping up a beam or a stream is not one
  Refusal refusal = Refusal::none;  ///< each reason once per press
  std::uint8_t selector = 0;
  MuzzleOutput<T> muzzle{};  ///< filled in when something tried to fire
  BoundedArray<Pellet<T>, max_pellets_per_tick> pellets{};
  FireOutput<T> fire{};
  ChargeOutput<T> charge{};
  LaserOutput<T> laser{};
  LockOutput<T> lock{};
  SprayEmitterOutput<T> spray{};
  BoundedArray<LooseWeapon<T>, max_weapons> dropped{};  ///< in this tick
  AmmunitionCount ammunition{};  ///< this and the rest: of the weapon in hand, after its shots
  Real<T> rpm = 0;               ///< as selected
  bool reloading = false;
  Real<T> reload_left = 0;  ///< until the magazine, the sink or the next load is in
  Real<T> draw_left = 0;    ///< above 0 in each tick in which it is being drawn
  HeatOutput<T> heat{};
  WindUpOutput<T> wind_up{};
  SpreadBloomOutput<T> bloom{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = FiringOutput;
    f("path", &S::path);
    f("handled", &S::handled);
    f("fired", &S::fired);
    f("refusal", &S::refusal);
    f("selector", &S::selector);
    f("muzzle", &S::muzzle);
    f("pellets", &S::pellets);
    f("fire", &S::fire);
    f("charge", &S::charge);
    f("laser", &S::laser);
    f("lock", &S::lock);
    f("spray", &S::spray);
    f("dropped", &S::dropped, AddedIn(2));
    f("ammunition", &S::ammunition, unhashed(AddedIn(2)));
    f("rpm", &S::rpm, unhashed(AddedIn(2, {"1/min"})));
    f("reloading", &S::reloading, unhashed(AddedIn(2)));
    f("reload_left", &S::reload_left, unhashed(AddedIn(2, {"s"})));
    f("draw_left", &S::draw_left, AddedIn(2, {"s"}));
    f("heat", &S::heat, AddedIn(2));
    f("wind_up", &S::wind_up, AddedIn(2));
    f("bloom", &S::bloom, AddedIn(2));
  }
};

}  // namespace aimstep
