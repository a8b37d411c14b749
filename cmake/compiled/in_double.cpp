#include "instances.hpp"

AIMSTEP_INSTANCES(, double)
