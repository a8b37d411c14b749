// The character's configuration, state and output: in each, one member for each mechanic.
#pragma once

#include <cstdint>

#include "aimstep/aim/aim_at.hpp"
#include "aimstep/aim/assist.hpp"
#include "aimstep/aim/follow.hpp"
#include "aimstep/aim/progress.hpp"
#include "aimstep/aim/steadiness.hpp"
#include "aimstep/aim/sway.hpp"
#include "aimstep/aim/target.hpp"
#include "aimstep/body/body_fit.hpp"
#include "aimstep/body/lying.hpp"
#include "aimstep/body/posture.hpp"
#include "aimstep/body/turn_in_place.hpp"
#include "aimstep/body/upper_body.hpp"
#include "aimstep/camera/camera.hpp"
#include "aimstep/character/attachment.hpp"
#include "aimstep/character/events.hpp"
#include "aimstep/character/firing_parts.hpp"
#include "aimstep/character/wielder_config.hpp"
#include "aimstep/interaction/interaction.hpp"
#include "aimstep/locomotion/climb.hpp"
#include "aimstep/locomotion/gait.hpp"
#include "aimstep/locomotion/orbit_camera.hpp"
#include "aimstep/locomotion/root_motion.hpp"
#include "aimstep/locomotion/sprint_slide.hpp"
#include "aimstep/locomotion/stamina.hpp"
#include "aimstep/locomotion/stick.hpp"
#include "aimstep/locomotion/walk.hpp"
#include "aimstep/weapon/recoil.hpp"

namespace aimstep {

/// Read only, so any number of characters may share one. `validate` it before the first step.
template <class T = float>
struct CharacterConfig {
  BoundedArray<WeaponConfig<T>, max_weapons> weapons{WeaponConfig<T>{}};
  StickConfig<T> stick{};
  MoveSpeeds<T> speeds{};
  WalkConfig<T> walk{};
  RootMotionConfig<T> root_motion{};
  GaitConfig<T> gait{};
  PostureConfig<T> posture{};
  AimConfig<T> aim{};
  RecoilConfig<T> recoil{};
  CameraKind camera_kind = CameraKind::shoulder;
  CameraConfig<T> camera{};
  OrbitConfig<T> orbit{};
  ProneConfig<T> prone{};
  BodyConfig<T> body{};
  SlopeFitConfig<T> slope_fit{};
  UpperBodyConfig<T> upper_body{};
  MuzzleConfig<T> muzzle{};
  Real<T> guidance_event = 0.25;  ///< the age at which a missile that waits is told to home
  InteractionConfig<T> interaction{};
  /// As published, interaction looks where the body faces; corrected, along the camera.
  Formulation interaction_facing = Formulation::corrected;
  std::uint32_t wall_layers = layer::environment;  ///< that the body stands on and runs into
  LyingConfig<T> lying{};
  BodyFitConfig<T> body_fit{};
  ClimbConfig<T> climb{};
  SlideConfig<T> slide{};
  StaminaConfig<T> stamina{};
  TurnInPlaceConfig<T> turn_in_place{};
  SteadinessConfig<T> steadiness{};
  AimAssistConfig<T> aim_assist{};
  AttachmentCatalogue<T> attachments{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = CharacterConfig;
    f("weapons", &S::weapons);
    f("stick", &S::stick);
    f("speeds", &S::speeds);
    f("walk", &S::walk);
    f("root_motion", &S::root_motion);
    f("gait", &S::gait);
    f("posture", &S::posture);
    f("aim", &S::aim);
    f("recoil", &S::recoil);
    f("camera_kind", &S::camera_kind);
    f("camera", &S::camera);
    f("orbit", &S::orbit);
    f("prone", &S::prone);
    f("body", &S::body);
    f("slope_fit", &S::slope_fit);
    f("upper_body", &S::upper_body);
    f("muzzle", &S::muzzle);
    f("guidance_event", &S::guidance_event, {"s", Evidence::ours, between(0, 10)});
    f("interaction", &S::interaction);
    f("interaction_facing", &S::interaction_facing, AddedIn(2));
    f("wall_layers", &S::wall_layers, AddedIn(2));
    f("lying", &S::lying, AddedIn(2));
    f("body_fit", &S::body_fit, AddedIn(2));
    f("climb", &S::climb, AddedIn(2));
    f("slide", &S::slide, AddedIn(2));
    f("stamina", &S::stamina, AddedIn(2));
    f("turn_in_place", &S::turn_in_place, AddedIn(2));
    f("steadiness", &S::steadiness, AddedIn(2));
    f("aim_assist", &S::aim_assist, AddedIn(2));
    f("attachments", &S::attachments, AddedIn(2));
  }

  Validation broken_rule() const {
    if (!weapons.empty()) return {};
    return ConfigError{"weapons", "must not be empty"};
  }
};

/// The buttons that act once per press.
struct Presses {
  bool jump = false;
  bool dive = false;
  bool reload = false;
  bool swap_shoulder = false;
  bool next_fire_mode = false;
  bool next_fire_rate = false;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = Presses;
    f("jump", &S::jump);
    f("dive", &S::dive);
    f("reload", &S::reload);
    f("swap_shoulder", &S::swap_shoulder);
    f("next_fire_mode", &S::next_fire_mode);
    f("next_fire_rate", &S::next_fire_rate, AddedIn(2));
  }
};

/// `{}` stands at the origin. Before the first step, set `id`, `seed`, `yaw` and `walk.position`.
template <class T = float>
struct CharacterState {
  EntityId id = 0xFFFFFFFF;  ///< queries skip it; characters that share anything need their own
  std::uint64_t seed = 0;    ///< the first step derives every random stream from it
  bool started = false;
  Real<T> yaw = 0;  ///< the control angles
  Real<T> pitch = 0;
  bool left_shoulder = false;
  Presses held{};
  bool landed = false;                                 ///< in the last tick
  StanceRefusal stance_refusal = StanceRefusal::none;  ///< likewise
  std::int32_t hip_ticks = 0;                          ///< left of `AimConfig::hip_fire_hold`
  Real<T> upright_grip = 0;
  Vec3<T> head{};  ///< from the feet, at the end of the last tick
  PostureState<T> posture{};
  RootMotionState<T> root_motion{};
  WalkState<T> walk{};
  AimProgressState<T> aim{};
  RecoilState<T> recoil{};
  CameraState<T> camera{};
  OrbitState<T> orbit{};
  FollowState<T> follow{};
  SwayState<T> sway{};
  ProneState<T> prone{};
  GaitState<T> gait{};
  SlopeFitState<T> slope_fit{};
  UpperBodyState<T> upper_body{};
  FiringState<T> firing{};
  InteractionState<T> interaction{};
  ReticleState<T> reticle{};
  Vec2<T> turn_ahead{};  ///< the view's yaw and pitch, ahead of follow's 60 Hz clock
  LyingState<T> lying{};
  BodyFitState<T> body_fit{};
  ClimbState<T> climb{};
  SlideState<T> slide{};
  StaminaState<T> stamina{};
  TurnInPlaceState<T> turn_in_place{};
  AimAtState<T> aim_at{};
  AimAssistState<T> aim_assist{};
  ScopeState<T> scope{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = CharacterState;
    f("id", &S::id);
    f("seed", &S::seed);
    f("started", &S::started);
    f("yaw", &S::yaw, {"rad"});
    f("pitch", &S::pitch, {"rad"});
    f("left_shoulder", &S::left_shoulder);
    f("held", &S::held);
    f("landed", &S::landed);
    f("stance_refusal", &S::stance_refusal);
    f("hip_ticks", &S::hip_ticks, {"ticks"});
    f("upright_grip", &S::upright_grip);
    f("head", &S::head, {"m"});
    f("posture", &S::posture);
    f("root_motion", &S::root_motion);
    f("walk", &S::walk);
    f("aim", &S::aim);
    f("recoil", &S::recoil);
    f("camera", &S::camera);
    f("orbit", &S::orbit);
    f("follow", &S::follow);
    f("sway", &S::sway);
    f("prone", &S::prone);
    f("gait", &S::gait);
    f("slope_fit", &S::slope_fit);
    f("upper_body", &S::upper_body);
    f("firing", &S::firing);
    f("interaction", &S::interaction);
    f("reticle", &S::reticle);
    f("turn_ahead", &S::turn_ahead, AddedIn(2, {"rad"}));
    f("lying", &S::lying, AddedIn(2));
    f("body_fit", &S::body_fit, unhashed(AddedIn(2)));
    f("climb", &S::climb, AddedIn(2));
    f("slide", &S::slide, AddedIn(2));
    f("stamina", &S::stamina, AddedIn(2));
    f("turn_in_place", &S::turn_in_place, AddedIn(2));
    f("aim_at", &S::aim_at, AddedIn(2));
    f("aim_assist", &S::aim_assist, AddedIn(2));
    f("scope", &S::scope, AddedIn(2));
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
  FiringOutput<T> firing;      ///< no braces: with them g++ zeroes the pellets' spare room
  InteractionOutput<T> interaction{};
  ReticleOutput<T> reticle{};
  BoundedArray<Event<T>, max_pellets_per_tick + 40> events{};
  Faults faults{};       ///< of all the stages
  bool unarmed = false;  ///< draw no weapon
  LyingOutput<T> lying{};
  BodyFitOutput<T> body_fit{};
  ClimbOutput<T> climb{};
  SlideOutput<T> slide{};
  StaminaOutput<T> stamina{};
  TurnInPlaceOutput<T> turn_in_place{};
  SteadinessOutput<T> steadiness{};
  AimAtOutput<T> aim_at{};
  AimAssistOutput<T> aim_assist{};
  ScopeOutput<T> scope{};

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
    f("unarmed", &S::unarmed, AddedIn(2));
    f("lying", &S::lying, AddedIn(2));
    f("body_fit", &S::body_fit, AddedIn(2));
    f("climb", &S::climb, AddedIn(2));
    f("slide", &S::slide, AddedIn(2));
    f("stamina", &S::stamina, AddedIn(2));
    f("turn_in_place", &S::turn_in_place, AddedIn(2));
    f("steadiness", &S::steadiness, AddedIn(2));
    f("aim_at", &S::aim_at, AddedIn(2));
    f("aim_assist", &S::aim_assist, AddedIn(2));
    f("scope", &S::scope, AddedIn(2));
  }
};

}  // namespace aimstep
