// The released path to CharacterState.
#pragma once

#include "aimstep/character/parts.hpp"
