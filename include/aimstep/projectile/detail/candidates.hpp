#pragma once

#include "aimstep/scene/detail/candidates.hpp"
