// The one C++ source file that a user of the C interface compiles.
#define AIMSTEP_IMPLEMENTATION
#include "aimstep/interop/c_api.h"
