// The released path to CharacterConfig.
#pragma once

#include "aimstep/character/parts.hpp"
