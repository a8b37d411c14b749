#pragma once

#include <type_traits>

#include "aimstep/body/skeleton.hpp"
#include "aimstep/character/parts.hpp"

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

}  // namespace detail
}  // namespace aimstep
