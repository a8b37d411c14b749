// The stages of a tick, which each of the project's programs would otherwise compile.
#pragma once

#include "aimstep/character/simulation.hpp"
#include "aimstep/match/match.hpp"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a keyword and a type
#define AIMSTEP_TICK(linkage, T)                                                           \
  namespace aimstep::detail {                                                              \
  linkage template void steer_stage(CharacterTurn<T>&, const SceneRef<T>&);                \
  linkage template void look_stage(CharacterTurn<T>&);                                     \
  linkage template void move_stage(CharacterTurn<T>&, const SceneRef<T>&);                 \
  linkage template void ready_stage(CharacterTurn<T>&);                                    \
  linkage template void view_stage(CharacterTurn<T>&, const SceneRef<T>&);                 \
  linkage template void aim_stage(CharacterTurn<T>&, const SceneRef<T>&);                  \
  linkage template void pose_stage(CharacterTurn<T>&, const SceneRef<T>&, NoPose&);        \
  linkage template void pose_stage(CharacterTurn<T>&, const SceneRef<T>&, PoseRef<T>&);    \
  linkage template void reticle_stage(CharacterTurn<T>&);                                  \
  linkage template void copy_namesakes(const CharacterInput<T>&, CharacterCommand<T>&);    \
  linkage template void copy_namesakes(const CharacterCommand<T>&, CharacterInput<T>&);    \
  linkage template void copy_namesakes(const CharacterEffects<T>&, CharacterInput<T>&);    \
  }                                                                                        \
  namespace aimstep {                                                                      \
  linkage template bool admit_tick(const CharacterConfig<T>&, CharacterInput<T>&, Tick);   \
  linkage template MoveResult<T> move_capsule(MoveRequest<T>, const detail::SceneRef<T>&); \
  linkage template void fire_weapon(CharacterTurn<T>&, const detail::SceneRef<T>&,         \
                                    SharedState<T>&);                                      \
  linkage template struct CompiledStep<CharacterState<T>, SharedState<T>>;                 \
  linkage template struct CompiledStep<SharedState<T>>;                                    \
  }
// NOLINTEND(bugprone-macro-parentheses)

AIMSTEP_TICK(extern, float)
AIMSTEP_TICK(extern, double)
#if defined(AIMSTEP_COMPILED_FOR_TESTS)
extern template struct aimstep::CompiledStep<aimstep::MatchState<>>;
#endif
