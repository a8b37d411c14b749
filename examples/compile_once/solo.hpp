#pragma once

#include <aimstep/character/simulation.hpp>

extern template struct aimstep::CompiledStep<aimstep::CharacterState<>, aimstep::SharedState<>>;
extern template struct aimstep::CompiledStep<aimstep::SharedState<>>;

/// True if it fired.
bool play_solo(aimstep::SimulationState<>& state, const aimstep::SimulationConfig<>& config,
               const aimstep::CharacterInput<>& input);
