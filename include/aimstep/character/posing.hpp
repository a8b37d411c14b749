#pragma once

#include <type_traits>

#include "aimstep/body/skeleton.hpp"
#include "aimstep/character/parts.hpp"
#include "aimstep/core/detail/call_ref.hpp"

namespace aimstep {

/// For a character with no skeleton: the head and the muzzle come from `BodyConfig`.
struct NoPose {};

/// The caller's pose arrays, each of `skeleton->size()` component-space transforms.
///
/// `source` is a pointer to the first. Or it is called as `source(output, tick)` and returns that
/// pointer: the output is then filled in up to `grip_weight`, so the animation can follow this
/// very tick. An empty or null skeleton means no pose. A pose that cannot be used is reported as a
/// bad scene answer, and `result` is left alone.
template <class T, class Source, class Result>
struct Posing {
  const Skeleton<T>* skeleton;
  Source source;
  Result* result;
};

template <class T, class Source, class Result>
Posing(const Skeleton<T>*, Source, Result*) -> Posing<T, Source, Result>;

namespace detail {

template <class T, class Source, class Result>
const auto* source_pose(Posing<T, Source, Result>& posing, const CharacterOutput<T>& out,
                        Tick tick) {
  if constexpr (std::is_pointer_v<Source>) {
    return posing.source;
  } else {
    return posing.source(out, tick);
  }
}

/// Any pose of the library's own transforms, as a SceneRef is any scene.
template <class T>
using PoseRef =
    Posing<T, CallRef<const Transform<T>*(const CharacterOutput<T>&, Tick)>, Transform<T>>;

/// Gives `use(pose)`, with a PoseRef in place of whatever can be one.
template <class Pose, class Use>
auto with_any_pose(Pose& posing, const Use& use) {
  return use(posing);
}

template <class T, class Source, class Use>
auto with_any_pose(Posing<T, Source, Transform<T>>& posing, const Use& use) {
  using AnySource = decltype(PoseRef<T>::source);
  const auto source = [&](const CharacterOutput<T>& out, Tick tick) {
    return source_pose(posing, out, tick);
  };
  using Given = std::invoke_result_t<decltype(source), const CharacterOutput<T>&, Tick>;
  if constexpr (std::is_same_v<Given, const Transform<T>*> && !std::is_same_v<Source, AnySource>) {
    PoseRef<T> any{posing.skeleton, AnySource(&source), posing.result};
    return use(any);
  } else {
    return use(posing);
  }
}

}  // namespace detail
}  // namespace aimstep
