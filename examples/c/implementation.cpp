// The one C++ source file that a user of the C interface compiles. This header brings in the other
// four; with c_api.h in its place, only the single simulation is compiled.
#define AIMSTEP_IMPLEMENTATION
#include "aimstep/interop/c_net.h"
