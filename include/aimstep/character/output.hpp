// The released path to CharacterOutput.
#pragma once

#include "aimstep/character/parts.hpp"
