// The tick as a list of stages, of which a game may replace or wrap any.
#pragma once

#include "aimstep/character/stages/aim.hpp"
#include "aimstep/character/stages/fire.hpp"
#include "aimstep/character/stages/interact.hpp"
#include "aimstep/character/stages/look.hpp"
#include "aimstep/character/stages/move.hpp"
#include "aimstep/character/stages/pose.hpp"
#include "aimstep/character/stages/ready.hpp"
#include "aimstep/character/stages/reticle.hpp"
#include "aimstep/character/stages/steer.hpp"
#include "aimstep/character/stages/view.hpp"
#include "aimstep/scene/detail/scene_ref.hpp"

namespace aimstep {

/// The whole of a tick.
template <class Stages, class T, class Scene, class Shared, class Pose>
void run_stages(Stages& stages, CharacterTurn<T>& turn, Scene& scene, Shared& shared,
                Pose& posing) {
  stages.steer(turn, scene);
  stages.look(turn);
  stages.move(turn, scene);
  stages.ready(turn);
  stages.view(turn, scene);
  stages.aim(turn, scene);
  stages.pose(turn, scene, posing);
  stages.fire(turn, scene, shared);
  stages.interact(turn, scene, shared);
  stages.reticle(turn);
}

/// The library's stages. Derive from it and hide one to replace it; call the hidden one to wrap it.
/// Each comment names what the stage leaves in `turn.out` for those that follow.
struct CharacterStages {
  /// `aim_at`, `aim_assist`; and the input's `look`. It works from the view that `aim` last saw.
  template <class T, class Scene>
  static void steer(CharacterTurn<T>& turn, Scene& scene) {
    const detail::SceneRef<T> any(scene);
    detail::steer_stage(turn, any);
  }

  /// Nothing, but `turn.pressed`, `turn.engaged`, and the state's `yaw` and `pitch`.
  template <class T>
  static void look(CharacterTurn<T>& turn) {
    detail::look_stage(turn);
  }

  /// `stick`, `climb`, `posture`, `slide`, `walk`, `stamina`, `turn_in_place`.
  template <class T, class Scene>
  static void move(CharacterTurn<T>& turn, Scene& scene) {
    const detail::SceneRef<T> any(scene);
    detail::move_stage(turn, any);
  }

  /// `unarmed`, `shoulder`, `aim`, `recoil`, `steadiness`; and `turn.body` and the weapon in hand.
  template <class T>
  static void ready(CharacterTurn<T>& turn) {
    detail::ready_stage(turn);
  }

  /// `camera`, `yaw`, `pitch`. `turn.set_view` fills in all three.
  template <class T, class Scene>
  static void view(CharacterTurn<T>& turn, Scene& scene) {
    const detail::SceneRef<T> any(scene);
    detail::view_stage(turn, any);
  }

  /// `follow`, `sway`, `target`; and `turn.view_on_target`.
  template <class T, class Scene>
  static void aim(CharacterTurn<T>& turn, Scene& scene) {
    const detail::SceneRef<T> any(scene);
    detail::aim_stage(turn, any);
  }

  /// `prone`, `gait`, `grip_weight`, `lying`, `upper_body`, `body_fit`, `head`, `muzzle`,
  /// `displayed_camera`.
  template <class T, class Scene, class Pose>
  static void pose(CharacterTurn<T>& turn, Scene& scene, Pose& posing) {
    const detail::SceneRef<T> any(scene);
    detail::with_any_pose(posing, [&](auto& pose) { detail::pose_stage(turn, any, pose); });
  }

  /// `firing`.
  template <class T, class Scene, class Shared>
  static void fire(CharacterTurn<T>& turn, Scene& scene, Shared& shared) {
    const detail::SceneRef<T> any(scene);
    fire_weapon(turn, any, shared);
  }

  /// `interaction`.
  template <class T, class Scene, class Shared>
  static void interact(CharacterTurn<T>& turn, Scene& scene, Shared& shared) {
    const detail::SceneRef<T> any(scene);
    detail::interact_stage(turn, any, shared.interactables);
  }

  /// `reticle`.
  template <class T>
  static void reticle(CharacterTurn<T>& turn) {
    detail::reticle_stage(turn);
  }
};

}  // namespace aimstep
