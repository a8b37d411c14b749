#pragma once

#include <cstddef>
#include <cstdint>

#include "aimstep/aim/target.hpp"
#include "aimstep/character/events.hpp"
#include "aimstep/character/state.hpp"

namespace aimstep {

/// Four shots of 32.
inline constexpr std::size_t max_pellets_per_tick = 128;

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
  }
};

/// Every stage's result, in the order of the tick, so that an error can be traced to where it
/// began.
template <class T = float>
struct CharacterOutput {
  Real<T> yaw = 0;  ///< the control angles
  Real<T> pitch = 0;
  StickOutput<T> stick{};
  PostureOutput<T> posture{};
  WalkOutput<T> walk{};
  AimProgressOutput<T> aim{};
  RecoilOutput<T> recoil{};
  CameraOutput<T> camera{};  ///< of either kind
  Real<T> lens_distortion = 0;
  FollowOutput<T> follow{};
  SwayOutput<T> sway{};
  TargetSnapshot<T> target{};
  ProneOutput<T> prone{};
  GaitOutput<T> gait{};
  Real<T> grip_weight = 0;
  bool posed = false;  ///< a pose was solved, and `upper_body` describes it
  UpperBodyOutput<T> upper_body{};
  Vec3<T> head{};
  Vec3<T> shoulder{};
  Ray<T> muzzle{};
  Vec3<T> displayed_camera{};  ///< draw from here: the camera, moved with the final head
  FiringOutput<T> firing{};
  InteractionOutput<T> interaction{};
  ReticleOutput<T> reticle{};
  BoundedArray<Event<T>, max_pellets_per_tick + 40> events{};
  Faults faults{};  ///< of all the stages

  template <class F>
  static constexpr void fields(F&& f) {
    using S = CharacterOutput;
    f("yaw", &S::yaw, {"rad"});
    f("pitch", &S::pitch, {"rad"});
    f("stick", &S::stick);
    f("posture", &S::posture);
    f("walk", &S::walk);
    f("aim", &S::aim);
    f("recoil", &S::recoil);
    f("camera", &S::camera);
    f("lens_distortion", &S::lens_distortion);
    f("follow", &S::follow);
    f("sway", &S::sway);
    f("target", &S::target);
    f("prone", &S::prone);
    f("gait", &S::gait);
    f("grip_weight", &S::grip_weight);
    f("posed", &S::posed);
    f("upper_body", &S::upper_body);
    f("head", &S::head, world_position);
    f("shoulder", &S::shoulder, world_position);
    f("muzzle", &S::muzzle);
    f("displayed_camera", &S::displayed_camera, world_position);
    f("firing", &S::firing);
    f("interaction", &S::interaction);
    f("reticle", &S::reticle);
    f("events", &S::events);
    f("faults", &S::faults);
  }
};

}  // namespace aimstep
