// What the page is told, as JSON objects.
#pragma once

#include <cstddef>

#include "range/game/json.hpp"
#include "range/game/session.hpp"

namespace aimstep::range {

/// What does not change in a match: the blocks, the stations, the kinds of target and the joints.
Json level_view(const Site& site);

/// Of everyone but the player, at the last tick.
Json hitboxes_view(const Session& session);

/// Everything to draw now, blended between the last two ticks.
Json frame_view(const Session& session);

/// The marks that show now, leaving out the first `known`.
Json marks_view(const Session& session, std::size_t known);

/// Lag and springs over the last four seconds, in degrees.
Json plots_view(const Session& session);

}  // namespace aimstep::range
