// Compiling a step once, for all the source files that call it. See docs/building.md.
#pragma once

namespace aimstep {

/// All of a `step` through the library's stages, for any scene and with or without a pose. `State`
/// is what that step changes: a MatchState, a SharedState, or a CharacterState and its SharedState.
/// A SimulationState takes the last two.
///
///   extern template struct aimstep::CompiledStep<aimstep::MatchState<>>;  // in a header of yours
///   template struct aimstep::CompiledStep<aimstep::MatchState<>>;         // in one source file
///
/// Its members are not for calling. They are defined outside it, or a caller would compile them
/// all the same.
template <class... State>
struct CompiledStep;

}  // namespace aimstep
