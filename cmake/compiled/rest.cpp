#include "rest.hpp"

AIMSTEP_TICK(, double)
AIMSTEP_REST(, float)
AIMSTEP_REST(, double)
#if defined(AIMSTEP_COMPILED_FOR_TESTS)
template aimstep::SelfTestResult aimstep::self_test<float, double>();
#endif
