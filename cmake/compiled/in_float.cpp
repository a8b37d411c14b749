#include "instances.hpp"

AIMSTEP_INSTANCES(, float)
#if defined(AIMSTEP_COMPILED_MATCH)
AIMSTEP_MATCH_INSTANCES(, float)
#endif
