#pragma once

namespace aimstep::test {

/// Calls of `operator new` by this thread, in a program that has allocations.cpp.
extern thread_local int allocations;

}  // namespace aimstep::test
