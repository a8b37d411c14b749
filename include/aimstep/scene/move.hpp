// A scene may have a fourth member, to move the character with the engine's own controller:
//
//   MoveResult<T> move(const MoveRequest<T>& request);
//
// Without it, walking uses `move_capsule`, which needs only sweeps.
#pragma once

#include <type_traits>
#include <utility>

#include "aimstep/scene/query.hpp"

namespace aimstep {

/// One attempt to move an upright capsule. On the ground the displacement includes the pull of
/// gravity, so a mover that only slides along what it meets is enough; the other fields let it do
/// better.
template <class T = float>
struct MoveRequest {
  Vec3<T> position{};  ///< of the feet
  Vec3<T> displacement{};
  Real<T> radius = 0.42;
  Real<T> half_height = 0.9;  ///< from the centre to the tip; no less than the radius
  bool on_ground = false;     ///< it is walking: follow the ground and its steps, up and down
  Real<T> step_height = 0.3;
  Real<T> walkable_cosine = 0.9;  ///< the least `normal.z` of ground
  Real<T> skin = 0.0005;          ///< the gap to keep from surfaces
  QueryFilter filter{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = MoveRequest;
    f("position", &S::position, world_position);
    f("displacement", &S::displacement, {"m"});
    f("radius", &S::radius, {"m"});
    f("half_height", &S::half_height, {"m"});
    f("on_ground", &S::on_ground);
    f("step_height", &S::step_height, {"m"});
    f("walkable_cosine", &S::walkable_cosine, {""});
    f("skin", &S::skin, {"m"});
    f("filter", &S::filter);
  }
};

template <class T = float>
struct MoveResult {
  Vec3<T> position{};  ///< of the feet
  bool below = false;  ///< it ends on ground that holds it
  bool sides = false;  ///< it met a wall, or ground too steep to stand on
  bool above = false;
  Vec3<T> ground_normal = Vec3<T>::up();
  bool stuck = false;  ///< it is inside something and found no way out
  Faults faults{};
  /// Optional: what it stands on, or else the steep ground that it slid down. Left empty, walking
  /// sweeps for it.
  SceneHit<T> ground{};
  bool started_clear = false;  ///< optional: nothing was in the capsule. Likewise

  template <class F>
  static constexpr void fields(F&& f) {
    using S = MoveResult;
    f("position", &S::position, world_position);
    f("below", &S::below);
    f("sides", &S::sides);
    f("above", &S::above);
    f("ground_normal", &S::ground_normal, {""});
    f("stuck", &S::stuck);
    f("faults", &S::faults);
    f("ground", &S::ground, unhashed(AddedIn(2)));
    f("started_clear", &S::started_clear, unhashed(AddedIn(2)));
  }
};

namespace detail {

template <class Scene, class T, class = void>
inline constexpr bool has_own_mover = false;
template <class Scene, class T>
inline constexpr bool has_own_mover<
    Scene, T,
    std::void_t<decltype(std::declval<Scene&>().move(std::declval<const MoveRequest<T>&>()))>> =
    true;

}  // namespace detail
}  // namespace aimstep
