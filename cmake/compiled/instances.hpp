// What the project's own programs would each compile of a tick. cmake/compiled.cmake puts this
// ahead of their source files, and compiles it once for each precision.
#pragma once

#include "aimstep/character/simulation.hpp"
#include "aimstep/match/match.hpp"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a keyword and a type
#define AIMSTEP_INSTANCES(linkage, T)                                                      \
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
  }                                                                                        \
  namespace aimstep {                                                                      \
  linkage template MoveResult<T> move_capsule(MoveRequest<T>, const detail::SceneRef<T>&); \
  linkage template void fire_weapon(CharacterTurn<T>&, const detail::SceneRef<T>&,         \
                                    SharedState<T>&);                                      \
  linkage template struct CompiledStep<CharacterState<T>, SharedState<T>>;                 \
  linkage template struct CompiledStep<SharedState<T>>;                                    \
  }

#define AIMSTEP_MATCH_INSTANCES(linkage, T) \
  linkage template struct aimstep::CompiledStep<aimstep::MatchState<T>>;
// NOLINTEND(bugprone-macro-parentheses)

AIMSTEP_INSTANCES(extern, float)
AIMSTEP_INSTANCES(extern, double)
#if defined(AIMSTEP_COMPILED_MATCH)
AIMSTEP_MATCH_INSTANCES(extern, float)
#endif
