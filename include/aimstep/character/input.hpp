// What a player sends, what the game does to a character, and the input that holds both.
#pragma once

#include <cstdint>
#include <string_view>
#include <type_traits>
#include <utility>

#include "aimstep/aim/aim_at.hpp"
#include "aimstep/body/stance.hpp"
#include "aimstep/camera/choice.hpp"
#include "aimstep/character/loose_weapon.hpp"
#include "aimstep/locomotion/walk.hpp"
#include "aimstep/weapon/heat.hpp"

namespace aimstep {

/// What the game does to the character for now, such as an injury. It is never weapon data.
template <class T = float>
struct Modifiers {
  static constexpr int largest_scale = 100;  ///< beyond it, or below 0, a scale is bad input

  Real<T> recoil_gain = 1;
  std::uint8_t recoil_slot = 0;
  Vec2<T> sway_amplitude{1, 1};
  Vec2<T> sway_frequency{1, 1};
  Real<T> reticle_multiplier = 1;
  bool can_aim = true;
  bool can_fire = true;          ///< clear it to forbid fire, in a dive for example
  bool interrupted = false;      ///< ends a dive, a climb, a slide or an interaction
  std::uint32_t conditions = 0;  ///< the bits that interaction steps ask for
  bool hold_allows_aim = true;   ///< as `can_aim`, but for what the hands hold, not what they do
  bool stop_guidance = false;    ///< for good, for its missiles now in flight
  Real<T> speed_scale = 1;       ///< of each of `MoveSpeeds`; not of a clip, a dive or a script
  Real<T> spread_scale = 1;      ///< of the weapon's spread, or of its spray's cone
  bool scoped = false;           ///< behind a scope: recoil and sway follow `steadiness.scoped`
  Climate climate = Climate::temperate;  ///< scales the cooling of heat sinks

  template <class F>
  static constexpr void fields(F&& f) {
    using S = Modifiers;
    f("recoil_gain", &S::recoil_gain, {"", Evidence::prototype, between(0, 100)});
    f("recoil_slot", &S::recoil_slot, {"", Evidence::prototype, between(0, 4)});
    f("sway_amplitude", &S::sway_amplitude, {"", Evidence::ours, between(0, 100)});
    f("sway_frequency", &S::sway_frequency, {"", Evidence::ours, between(0, 100)});
    f("reticle_multiplier", &S::reticle_multiplier, {"", Evidence::ours, between(0, 100)});
    f("can_aim", &S::can_aim);
    f("can_fire", &S::can_fire);
    f("interrupted", &S::interrupted);
    f("conditions", &S::conditions);
    f("hold_allows_aim", &S::hold_allows_aim, AddedIn(2));
    f("stop_guidance", &S::stop_guidance, AddedIn(2));
    f("speed_scale", &S::speed_scale, AddedIn(2, {"", Evidence::ours, between(0, largest_scale)}));
    f("spread_scale", &S::spread_scale,
      AddedIn(2, {"", Evidence::ours, between(0, largest_scale)}));
    f("scoped", &S::scoped, AddedIn(2));
    f("climate", &S::climate, AddedIn(2));
  }
};

/// The walk clip's own displacement over the tick, if the engine has one.
template <class T = float>
struct ClipMotion {
  bool playing = false;
  Vec3<T> displacement{};  ///< in the actor's frame
  Real<T> phase = 0;

  template <class F>
  static constexpr void fields(F&& f) {
    f("playing", &ClipMotion::playing);
    f("displacement", &ClipMotion::displacement, {"m"});
    f("phase", &ClipMotion::phase);
  }
};

/// A view that the game has placed itself. No camera is then stepped, and `look` does nothing.
template <class T = float>
struct SuppliedView {
  static constexpr int narrowest_deg = 1;
  static constexpr int widest_deg = 179;

  bool supplied = false;
  Vec3<T> position{};
  Real<T> yaw = 0;  ///< these become the control angles; recoil's climb is added to the view
  Real<T> pitch = 0;
  Real<T> fov_deg = 60;  ///< vertical

  template <class F>
  static constexpr void fields(F&& f) {
    using S = SuppliedView;
    f("supplied", &S::supplied);
    f("position", &S::position, world_position);
    f("yaw", &S::yaw, {"rad"});
    f("pitch", &S::pitch, {"rad"});
    f("fov_deg", &S::fov_deg, {"deg", Evidence::ours, between(narrowest_deg, widest_deg)});
  }
};

/// Buttons are true while they are down; the character finds the presses.
template <class T = float>
struct CharacterInput {
  Vec2<T> look{};  ///< turned in this tick: right, up
  Vec2<T> move{};  ///< the stick: right, forward
  bool aim = false;
  bool fire = false;
  bool sprint = false;
  bool jump = false;
  bool dive = false;
  bool reload = false;
  bool interact = false;
  bool swap_shoulder = false;
  bool next_fire_mode = false;
  StanceRequest stance = StanceRequest::none;
  std::uint8_t weapon = 0;  ///< the slot to hold; one that the configuration lacks is bad input
  bool teleport = false;
  Vec3<T> teleport_to{};
  ClipMotion<T> clip{};
  Modifiers<T> modifiers{};
  CameraRequests camera{};
  bool holster = false;                            ///< hold no weapon
  Vec3<T> impulse{};                               ///< added to the velocity, once
  ScriptedMove<T> scripted{};                      ///< it ends a dive
  BoundedArray<std::uint8_t, max_weapons> drop{};  ///< slots
  BoundedArray<LooseWeapon<T>, max_weapons>
      pick_up{};  ///< after the drops; it drops what it replaces
  SuppliedView<T> view{};
  AimAt<T> aim_at{};
  bool assisted = false;  ///< `look` comes from a stick, and gets aim assist
  bool next_fire_rate = false;
  bool scope = false;  ///< aim, through the weapon's scope; with none it does nothing
  BoundedArray<WeaponFitting, max_weapons> fit{};  ///< after the pick-ups
  std::uint16_t refill = 0;  ///< after those; bit n: the weapon of slot n gets its `spare_refill`

  template <class F>
  static constexpr void fields(F&& f) {
    using S = CharacterInput;
    f("look", &S::look, {"rad"});
    f("move", &S::move, {""});
    f("aim", &S::aim);
    f("fire", &S::fire);
    f("sprint", &S::sprint);
    f("jump", &S::jump);
    f("dive", &S::dive);
    f("reload", &S::reload);
    f("interact", &S::interact);
    f("swap_shoulder", &S::swap_shoulder);
    f("next_fire_mode", &S::next_fire_mode);
    f("stance", &S::stance);
    f("weapon", &S::weapon);
    f("teleport", &S::teleport);
    f("teleport_to", &S::teleport_to, world_position);
    f("clip", &S::clip);
    f("modifiers", &S::modifiers);
    f("camera", &S::camera);
    f("holster", &S::holster, AddedIn(2));
    f("impulse", &S::impulse, AddedIn(2, {"m/s"}));
    f("scripted", &S::scripted, AddedIn(2));
    f("drop", &S::drop, AddedIn(2));
    f("pick_up", &S::pick_up, AddedIn(2));
    f("view", &S::view, AddedIn(2));
    f("aim_at", &S::aim_at, AddedIn(2));
    f("assisted", &S::assisted, AddedIn(2));
    f("next_fire_rate", &S::next_fire_rate, AddedIn(2));
    f("scope", &S::scope, AddedIn(2));
    f("fit", &S::fit, AddedIn(2));
    f("refill", &S::refill, AddedIn(2));
  }
};

/// The part of the input that a player may send.
template <class T = float>
struct CharacterCommand {
  Vec2<T> look{};
  Vec2<T> move{};
  bool aim = false;
  bool fire = false;
  bool sprint = false;
  bool jump = false;
  bool dive = false;
  bool reload = false;
  bool interact = false;
  bool swap_shoulder = false;
  bool next_fire_mode = false;
  StanceRequest stance = StanceRequest::none;
  std::uint8_t weapon = 0;
  bool holster = false;
  bool assisted = false;
  bool next_fire_rate = false;
  bool scope = false;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = CharacterCommand;
    f("look", &S::look, {"rad"});
    f("move", &S::move, {""});
    f("aim", &S::aim);
    f("fire", &S::fire);
    f("sprint", &S::sprint);
    f("jump", &S::jump);
    f("dive", &S::dive);
    f("reload", &S::reload);
    f("interact", &S::interact);
    f("swap_shoulder", &S::swap_shoulder);
    f("next_fire_mode", &S::next_fire_mode);
    f("stance", &S::stance);
    f("weapon", &S::weapon);
    f("holster", &S::holster);
    f("assisted", &S::assisted);
    f("next_fire_rate", &S::next_fire_rate);
    f("scope", &S::scope);
  }
};

/// The rest of the input, which only the game may set.
template <class T = float>
struct CharacterEffects {
  bool teleport = false;
  Vec3<T> teleport_to{};
  ClipMotion<T> clip{};
  Modifiers<T> modifiers{};
  CameraRequests camera{};
  Vec3<T> impulse{};
  ScriptedMove<T> scripted{};
  BoundedArray<std::uint8_t, max_weapons> drop{};
  BoundedArray<LooseWeapon<T>, max_weapons> pick_up{};
  SuppliedView<T> view{};
  AimAt<T> aim_at{};
  BoundedArray<WeaponFitting, max_weapons> fit{};
  std::uint16_t refill = 0;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = CharacterEffects;
    f("teleport", &S::teleport);
    f("teleport_to", &S::teleport_to, world_position);
    f("clip", &S::clip);
    f("modifiers", &S::modifiers);
    f("camera", &S::camera);
    f("impulse", &S::impulse, {"m/s"});
    f("scripted", &S::scripted);
    f("drop", &S::drop);
    f("pick_up", &S::pick_up);
    f("view", &S::view);
    f("aim_at", &S::aim_at);
    f("fit", &S::fit);
    f("refill", &S::refill);
  }
};

namespace detail {

template <class From, class To>
AIMSTEP_FLATTEN void copy_namesakes(const From& from, To& to) {
  for_each_field<From>([&](std::string_view name, auto source, const FieldInfo& = {}) {
    for_each_field<To>([&](std::string_view other, auto place, const FieldInfo& = {}) {
      if constexpr (std::is_same_v<decltype(from.*source), decltype(std::as_const(to).*place)>) {
        if (name == other) to.*place = from.*source;
      }
    });
  });
}

}  // namespace detail

template <class T>
CharacterInput<T> input_of(const CharacterCommand<T>& command,
                           const CharacterEffects<T>& effects = {}) {
  CharacterInput<T> input;
  detail::copy_namesakes(command, input);
  detail::copy_namesakes(effects, input);
  return input;
}

template <class T>
CharacterCommand<T> command_of(const CharacterInput<T>& input) {
  CharacterCommand<T> command;
  detail::copy_namesakes(input, command);
  return command;
}

}  // namespace aimstep
