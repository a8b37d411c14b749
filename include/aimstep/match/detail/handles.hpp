// The game's scene and animation behind plain function pointers. The match's tick is then compiled
// once, whatever it is played in, recorded by or replayed from.
#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>

#include "aimstep/character/posing.hpp"
#include "aimstep/core/detail/call_ref.hpp"
#include "aimstep/scene/move.hpp"
#include "aimstep/version.hpp"

namespace aimstep::detail {

template <class T>
struct SceneHandle {
  using Visit = CallRef<void(const Collider<T>&)>;

  CallRef<SceneHit<T>(const Sweep<T>&)> sweep;
  CallRef<void(const Overlap<T>&, Visit)> overlap;
  CallRef<Location<T>(EntityId)> locate;
  CallRef<MoveResult<T>(const MoveRequest<T>&)> move;  ///< stuck, if the scene has none
  CallRef<void(EntityId)> ask_for;
  int simulation_version;  ///< as `can_ask` reads it
};

/// Calls `use(handle)`.
template <class T, class Scene, class Use>
void with_scene_handle(Scene& scene, Use&& use) {
  using Handle = SceneHandle<T>;
  const auto sweep = [&](const Sweep<T>& query) { return scene.sweep(query); };
  const auto overlap = [&](const Overlap<T>& query, typename Handle::Visit visit) {
    scene.overlap(query, visit);
  };
  const auto locate = [&](EntityId id) { return scene.locate(id); };
  const auto move = [&](const MoveRequest<T>& request) -> MoveResult<T> {
    if constexpr (has_own_mover<Scene, T>) {
      return scene.move(request);
    } else {
      return {request.position, false, false, false, Vec3<T>::up(), true};
    }
  };
  const auto tell = [&](EntityId asker) { ask_for(scene, asker); };
  int version = simulation_version;
  if constexpr (is_recorded<Scene>) version = scene.simulation_version;
  use(Handle{decltype(Handle::sweep)(&sweep), decltype(Handle::overlap)(&overlap),
             decltype(Handle::locate)(&locate), decltype(Handle::move)(&move),
             decltype(Handle::ask_for)(&tell), version});
}

template <class T>
using MatchPoseSource = CallRef<const Transform<T>*(std::size_t, const CharacterOutput<T>&, Tick)>;

template <class T>
using PoseHandle = Posing<T, MatchPoseSource<T>, Transform<T>>;

template <class T>
NoPose pose_handle(NoPose none) {
  return none;
}

template <class T, class Source>
PoseHandle<T> pose_handle(const Posing<T, Source, Transform<T>>& posing) {
  static_assert(std::is_invocable_v<const Source&, std::size_t, const CharacterOutput<T>&, Tick>,
                "a match calls a pose's source as source(slot, output, tick)");
  return {posing.skeleton, MatchPoseSource<T>(std::addressof(posing.source)), posing.result};
}

}  // namespace aimstep::detail
