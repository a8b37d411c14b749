#pragma once

// Guards against misuse by the calling program, such as an index out of range; bad data is
// reported instead. Define AIMSTEP_ASSERT(condition) before any aimstep header to use your own.
#ifndef AIMSTEP_ASSERT
#include <cassert>
#define AIMSTEP_ASSERT(condition) assert(condition)
#endif
