// What else most of them would compile: the walks over large structs, the presets and the probes.
#pragma once

#include "aimstep/aimstep.hpp"
#include "tick.hpp"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a keyword and a type
#define AIMSTEP_LAYOUT(linkage, ...) \
  linkage template void show_members<__VA_ARGS__>(void*, bool, const MemberVisit&);

// An optimised file inlines these walks whatever it is told.
#if defined(AIMSTEP_NO_INLINE_UNOPTIMISED) && !defined(__OPTIMIZE__)
#define AIMSTEP_WALK(linkage, ...) linkage template void MemberWalk<__VA_ARGS__>::run() const;
#else
#define AIMSTEP_WALK(linkage, ...)
#endif

#define AIMSTEP_WALKS(linkage, Struct) \
  AIMSTEP_LAYOUT(linkage, Struct) AIMSTEP_WALK(linkage, const Struct, Hasher)

#define AIMSTEP_REST(linkage, T)                                                                  \
  namespace aimstep::detail {                                                                     \
  AIMSTEP_WALKS(linkage, CharacterConfig<T>)                                                      \
  AIMSTEP_WALKS(linkage, CharacterState<T>)                                                       \
  AIMSTEP_WALKS(linkage, CharacterInput<T>)                                                       \
  AIMSTEP_WALKS(linkage, CharacterOutput<T>)                                                      \
  AIMSTEP_WALKS(linkage, WeaponConfig<T>)                                                         \
  AIMSTEP_WALKS(linkage, WeaponPayload<T>)                                                        \
  AIMSTEP_WALKS(linkage, SharedState<T>)                                                          \
  AIMSTEP_WALKS(linkage, Projectile<T>)                                                           \
  AIMSTEP_WALKS(linkage, Missile<T>)                                                              \
  AIMSTEP_WALKS(linkage, Skeleton<T>)                                                             \
  AIMSTEP_WALKS(linkage, HealthConfig<T>)                                                         \
  AIMSTEP_WALKS(linkage, MatchKit<T>)                                                             \
  AIMSTEP_WALKS(linkage, MatchPlayer<T>)                                                          \
  AIMSTEP_WALKS(linkage, MatchTarget<T>)                                                          \
  AIMSTEP_WALKS(linkage, MovingCollider<T>)                                                       \
  AIMSTEP_WALK(linkage, CharacterInput<T>, Admission)                                             \
  AIMSTEP_WALK(linkage, SceneHit<T>, Admission)                                                   \
  linkage template bool put_delta(BitWriter&, const MatchPlayer<T>&, const MatchPlayer<T>&);      \
  linkage template bool put_delta(BitWriter&, const Controls<T>&, const Controls<T>&);            \
  linkage template void get_delta(BitReader&, MatchPlayer<T>&, const Range&);                     \
  linkage template void get_delta(BitReader&, Controls<T>&, const Range&);                        \
  linkage template void copy_namesakes(const CharacterInput<T>&, WireButtons&);                   \
  linkage template void copy_namesakes(const WireButtons&, CharacterInput<T>&);                   \
  }                                                                                               \
  namespace aimstep::presets {                                                                    \
  linkage template std::optional<WeaponPreset<T>> find_weapon<T>(std::string_view);               \
  linkage template std::optional<WeaponPreset<T>> find_soldier_weapon<T>(std::string_view);       \
  linkage template std::optional<Preset<CharacterConfig<T>>> find_character<T>(std::string_view); \
  linkage template std::optional<MatchKit<T>> find_kit<T>(std::string_view);                      \
  }                                                                                               \
  namespace aimstep {                                                                             \
  linkage template Skeleton<T> humanoid_skeleton<T>();                                            \
  linkage template HumanoidPose<T> humanoid_pose(HumanoidBlend<T>);                               \
  linkage template class ReferenceScene<T>;                                                       \
  linkage template class LevelScene<T>;                                                           \
  }
// NOLINTEND(bugprone-macro-parentheses)

AIMSTEP_REST(extern, float)
AIMSTEP_REST(extern, double)
#if defined(AIMSTEP_COMPILED_FOR_TESTS)
extern template aimstep::SelfTestResult aimstep::self_test<float, double>();
#endif
