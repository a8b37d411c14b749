#pragma once

// Marks a helper that was released by accident. It keeps working. To silence the warning, define
// AIMSTEP_DEPRECATED as nothing before any aimstep header.
#ifndef AIMSTEP_DEPRECATED
#define AIMSTEP_DEPRECATED [[deprecated("a part of one mechanic: call that mechanic's step")]]
#endif
