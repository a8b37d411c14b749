// The one slow file. It changes only when the library does.
#include "match.hpp"
#include "solo.hpp"

template struct aimstep::CompiledStep<aimstep::CharacterState<>, aimstep::SharedState<>>;
template struct aimstep::CompiledStep<aimstep::SharedState<>>;
template struct aimstep::CompiledStep<aimstep::MatchState<>>;
