#include "tick.hpp"

AIMSTEP_TICK(, float)
#if defined(AIMSTEP_COMPILED_FOR_TESTS)
template struct aimstep::CompiledStep<aimstep::MatchState<>>;
#endif
