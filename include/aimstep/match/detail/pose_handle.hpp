// The game's animation behind a plain function pointer, as a SceneRef holds its scene.
#pragma once

#include <cstddef>
#include <type_traits>

#include "aimstep/character/posing.hpp"

namespace aimstep::detail {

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
  return {posing.skeleton, MatchPoseSource<T>(__builtin_addressof(posing.source)), posing.result};
}

}  // namespace aimstep::detail
